package org.polyad.core.emit.cuda;

import java.util.List;
import java.util.Locale;

/** The definitions that generated CUDA may need beyond C's, each after those that it uses. */
enum CudaHelper {
  JOB(
      """
      /* What is thrown to the entry points, freeing memory on the way. CUDA's errors have no message. */
      struct polyad_failure {
        cudaError_t error;
        const char *message;
      };

      inline void polyad_check(cudaError_t error) {
        if (error != cudaSuccess) throw polyad_failure{error, nullptr};
      }

      /* One call of an entry point. Destructors cannot throw, so they leave their errors here. */
      struct polyad_job {
        cudaStream_t stream;
        cudaError_t error;
      };
      """),
  EXACT_FLOAT(
      """
      /* With --use_fast_math, powf is NaN at a negative base and a quotient by a huge float is 0.
       * With -ftz=true, tiny floats are 0. No macro tells of either, so this asks the compiler, and
       * stops it with an instruction that does not exist. */
      #if defined(__NVCC__) && defined(__CUDA_ARCH__)
      extern "C" __device__ int __nvvm_reflect(const char *);
      __device__ __attribute__((used)) void polyad_exact_float() {
        if (__nvvm_reflect("__CUDA_USE_FAST_MATH")) asm("polyad_compile_this_file_without_use_fast_math;");
        if (__nvvm_reflect("__CUDA_FTZ")) asm("polyad_compile_this_file_without_ftz;");
      }
      #endif
      """),
  BUFFER(
      """
      /* An array on the device, until the end of the scope. */
      template <class T> struct polyad_buffer {
        polyad_job &job;
        T *data = nullptr;
        size_t bytes;

        polyad_buffer(polyad_job &owner, ptrdiff_t count)
            : job(owner), bytes(count > 0 ? count * sizeof(T) : 0) {
          if (count >= PTRDIFF_MAX / (ptrdiff_t)sizeof(T)) polyad_check(cudaErrorMemoryAllocation);
          if (bytes) polyad_check(cudaMallocAsync((void **)&data, bytes, job.stream));
        }
        polyad_buffer(const polyad_buffer &) = delete;
        ~polyad_buffer() {
          const cudaError_t error = data ? cudaFreeAsync(data, job.stream) : cudaSuccess;
          if (error != cudaSuccess) job.error = error;
        }
        operator T *() const { return data; }
      };
      """,
      JOB),
  ZEROS(
      """
      template <class T> struct polyad_zeros : polyad_buffer<T> {
        polyad_zeros(polyad_job &owner, ptrdiff_t count) : polyad_buffer<T>(owner, count) {
          if (this->bytes) polyad_check(cudaMemsetAsync(this->data, 0, this->bytes, owner.stream));
        }
      };
      """,
      BUFFER),
  COPY(
      """
      inline void polyad_copy(polyad_job &job, void *to, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
        if (bytes) polyad_check(cudaMemcpyAsync(to, from, bytes, kind, job.stream));
      }
      """,
      JOB),
  MIRROR(
      """
      /* The device's copy of part of a host array. It takes the same subscripts. */
      template <class T> struct polyad_mirror {
        bool given;
        char *host;
        ptrdiff_t skipped;
        polyad_buffer<T> copy;

        polyad_mirror(polyad_job &job, const polyad_array &array)
            : given(array.address), host((char *)array.address + array.begin * (ptrdiff_t)array.size),
              skipped(array.begin * (ptrdiff_t)(array.size / sizeof(T))),
              copy(job, array.address ? polyad_count(array.end - array.begin, array.size / sizeof(T)) : 0) {}
        void upload() { polyad_copy(copy.job, copy, host, copy.bytes, cudaMemcpyHostToDevice); }
        void download() { polyad_copy(copy.job, host, copy, copy.bytes, cudaMemcpyDeviceToHost); }
        /* Where no element is used, the pointer still tells whether the caller has given one. */
        operator T *() const { return copy.data ? copy.data - skipped : (T *)(given ? host : nullptr); }
      };
      """,
      BUFFER,
      COPY),
  FETCH(
      """
      /* Waits for the device, and reads one value from it. */
      template <class T> T polyad_fetch(polyad_job &job, const T *address) {
        T value;
        polyad_copy(job, &value, address, sizeof value, cudaMemcpyDeviceToHost);
        polyad_check(cudaStreamSynchronize(job.stream));
        return value;
      }
      """,
      COPY),
  STORE(
      """
      template <class T> void polyad_store(polyad_job &job, T *address, T value) {
        polyad_copy(job, address, &value, sizeof value, cudaMemcpyHostToDevice);
      }
      """,
      COPY),
  HOST_ZEROS(
      """
      /* An array on the host, until the end of the scope. */
      template <class T> struct polyad_host_zeros {
        T *const data;

        polyad_host_zeros(ptrdiff_t count) : data((T *)calloc(count > 0 ? count : 1, sizeof(T))) {
          if (!data) polyad_check(cudaErrorMemoryAllocation);
        }
        polyad_host_zeros(const polyad_host_zeros &) = delete;
        ~polyad_host_zeros() { free(data); }
        operator T *() const { return data; }
      };
      """,
      JOB),
  VISITOR(
      """
      template <class T> struct polyad_part {
        const T *start;
        ptrdiff_t count;

        /* Grows until it holds more elements of the same array. */
        polyad_part with(const T *other, ptrdiff_t length) const {
          if (count <= 0 || length <= 0) return count > 0 ? *this : polyad_part{other, length};
          const T *first = start < other ? start : other;
          return {first, (start + count > other + length ? start + count : other + length) - first};
        }
      };

      /* The host's copy of part of a device array, for a function that runs on the host. */
      template <class T> struct polyad_visitor : polyad_host_zeros<T> {
        polyad_job &job;
        T *device;
        size_t bytes;

        polyad_visitor(polyad_job &owner, polyad_part<T> part)
            : polyad_host_zeros<T>(part.count), job(owner), device((T *)part.start),
              bytes(part.count > 0 ? part.count * sizeof(T) : 0) {}
        T *at(const T *address) const { return this->data + (address - device); }
        void download() {
          polyad_copy(job, this->data, device, bytes, cudaMemcpyDeviceToHost);
          polyad_check(cudaStreamSynchronize(job.stream));
        }
        void upload() { polyad_copy(job, device, this->data, bytes, cudaMemcpyHostToDevice); }
      };
      """,
      HOST_ZEROS,
      COPY),
  WARY_MIRROR(
      """
      /* For a range with elements that are not used, and so may be another thread's or lie past the
       * array. It brings back just those that have changed. */
      template <class T> struct polyad_wary_mirror : polyad_mirror<T> {
        polyad_host_zeros<char> before;

        polyad_wary_mirror(polyad_job &job, const polyad_array &array)
            : polyad_mirror<T>(job, array), before(this->copy.bytes) {}
        void upload() {
          if (this->copy.bytes) memcpy(before, this->host, this->copy.bytes);
          polyad_copy(this->copy.job, this->copy, before, this->copy.bytes, cudaMemcpyHostToDevice);
        }
        void download() {
          const size_t all = this->copy.bytes, piece = all < 1 << 20 ? all : 1 << 20;
          polyad_host_zeros<char> after(piece);
          for (size_t start = 0; start < all; start += piece) {
            const size_t bytes = all - start < piece ? all - start : piece;
            polyad_copy(this->copy.job, after, (char *)this->copy.data + start, bytes, cudaMemcpyDeviceToHost);
            polyad_check(cudaStreamSynchronize(this->copy.job.stream));
            char *const old = before.data + start, *const now = after.data, *const to = this->host + start;
            for (size_t at = 0; at < bytes; at += sizeof(T)) {
              if (memcmp(old + at, now + at, sizeof(T))) memcpy(to + at, now + at, sizeof(T));
            }
          }
        }
      };
      """,
      MIRROR,
      HOST_ZEROS),
  TAPES(
      """
      /* How many values a tape holds, and how many where each thread has its own. */
      #ifndef POLYAD_TAPE_LENGTH
      #define POLYAD_TAPE_LENGTH 4194304
      #endif
      #ifndef POLYAD_THREAD_TAPE_LENGTH
      #define POLYAD_THREAD_TAPE_LENGTH 4096
      #endif
      """),
  LAUNCH(
      """
      struct polyad_grid {
        dim3 blocks, threads;
      };

      inline ptrdiff_t polyad_size(dim3 box) { return (ptrdiff_t)box.x * box.y * box.z; }

      template <class... Parameters, class... Arguments>
      void polyad_launch(polyad_job &job, void (*kernel)(Parameters...), polyad_grid grid,
                         const Arguments &...arguments) {
        if (polyad_size(grid.blocks) == 0) return;
        cudaLaunchConfig_t config = {};
        config.gridDim = grid.blocks;
        config.blockDim = grid.threads;
        config.stream = job.stream;
        polyad_check(cudaLaunchKernelEx(&config, kernel, (Parameters)arguments...));
      }
      """,
      JOB),
  ONE_THREAD(
      """
      inline polyad_grid polyad_one_thread() { return {dim3(1), dim3(1)}; }
      """,
      LAUNCH),
  GRIDS(
      """
      /* The most threads in a block, and the most blocks along one axis of a grid. */
      #ifndef POLYAD_BLOCK_SIZE
      #define POLYAD_BLOCK_SIZE 256
      #endif
      #ifndef POLYAD_MAX_BLOCKS
      #define POLYAD_MAX_BLOCKS 65535
      #endif
      static_assert((POLYAD_BLOCK_SIZE & (POLYAD_BLOCK_SIZE - 1)) == 0, "not a power of two");

      #define POLYAD_BLOCK(axis) ((ptrdiff_t)blockIdx.axis)
      #define POLYAD_BLOCKS(axis) ((ptrdiff_t)gridDim.axis)
      #define POLYAD_THREAD(axis) (POLYAD_BLOCK(axis) * blockDim.axis + threadIdx.axis)
      #define POLYAD_THREADS(axis) (POLYAD_BLOCKS(axis) * blockDim.axis)
      /* A block's number in the grid, and a thread's in its block. */
      #define POLYAD_TEAM ((POLYAD_BLOCK(z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x)
      #define POLYAD_LANE ((int)((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x))
      #define POLYAD_LANES ((int)(blockDim.x * blockDim.y * blockDim.z))

      /* The least power of two that reaches count, but no more than most. */
      inline unsigned polyad_fit(ptrdiff_t count, unsigned most) {
        unsigned size = 1;
        while (size < count && size < most) size *= 2;
        return size;
      }

      inline unsigned polyad_cover(ptrdiff_t count, ptrdiff_t size) {
        if (count <= 0) return 0;
        return (count - 1) / size < POLYAD_MAX_BLOCKS ? (count - 1) / size + 1 : POLYAD_MAX_BLOCKS;
      }
      """,
      LAUNCH),
  THREADS(
      """
      /* A thread for each point of a box. Few points get small blocks, to reach more processors. */
      inline polyad_grid polyad_threads(ptrdiff_t x, ptrdiff_t y = 1, ptrdiff_t z = 1) {
        const unsigned size = polyad_fit((double)x * y * z < 65536 ? 64 : 1024, POLYAD_BLOCK_SIZE);
        dim3 block(polyad_fit(x, size / polyad_fit(y, 4)));
        block.y = polyad_fit(y, size / block.x);
        block.z = polyad_fit(z < 64 ? z : 64, size / block.x / block.y);
        return {dim3(polyad_cover(x, block.x), polyad_cover(y, block.y), polyad_cover(z, block.z)), block};
      }
      """,
      GRIDS),
  MEASURE(
      """
      struct polyad_range {
        long first, last;
      };

      inline __host__ __device__ polyad_range polyad_hull(polyad_range a, polyad_range b) {
        return {a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
      }

      /* Stores, as a block's part of one measure, the range that holds those of its threads. */
      inline __device__ void polyad_report(polyad_range *ranges, int measure, long first, long last) {
        __shared__ polyad_range tree[POLYAD_BLOCK_SIZE];
        tree[POLYAD_LANE] = {first, last};
        __syncthreads();
        for (int half = POLYAD_LANES / 2; half > 0; half /= 2) {
          if (POLYAD_LANE < half) tree[POLYAD_LANE] = polyad_hull(tree[POLYAD_LANE], tree[POLYAD_LANE + half]);
          __syncthreads();
        }
        if (POLYAD_LANE == 0) ranges[measure * POLYAD_BLOCKS(x) + POLYAD_BLOCK(x)] = tree[0];
      }

      /* Runs a kernel that reports some ranges, waits for it, and joins what its blocks have seen. */
      template <int COUNT> struct polyad_measure {
        polyad_range of[COUNT];

        template <class Kernel, class... Arguments>
        polyad_measure(polyad_job &job, Kernel kernel, const Arguments &...arguments) {
          const polyad_grid grid = polyad_threads(262144);
          const ptrdiff_t blocks = grid.blocks.x;
          polyad_buffer<polyad_range> there(job, COUNT * blocks);
          polyad_host_zeros<polyad_range> here(COUNT * blocks);
          polyad_launch(job, kernel, grid, there, arguments...);
          polyad_copy(job, here, there, there.bytes, cudaMemcpyDeviceToHost);
          polyad_check(cudaStreamSynchronize(job.stream));
          for (int at = 0; at < COUNT; at++) {
            of[at] = here.data[at * blocks];
            for (ptrdiff_t k = 1; k < blocks; k++) of[at] = polyad_hull(of[at], here.data[at * blocks + k]);
            if (of[at].last < of[at].first) of[at] = {0, -1};
          }
        }
      };
      """,
      THREADS,
      BUFFER,
      HOST_ZEROS,
      COPY),
  TEAMS(
      """
      /* Too few to fill a GPU with a thread for each. */
      #define POLYAD_FEW_ITERATIONS (64 * POLYAD_BLOCK_SIZE)

      /* A block for each point of a box, whose threads share loops of up to width iterations. */
      inline polyad_grid polyad_teams(ptrdiff_t width, ptrdiff_t x, ptrdiff_t y = 1, ptrdiff_t z = 1) {
        const ptrdiff_t lanes = (double)x * y * z < 4096 ? width : width / 8;
        return {dim3(polyad_cover(x, 1), polyad_cover(y, 1), polyad_cover(z, 1)),
                dim3(polyad_fit(lanes > 32 ? lanes : 32, POLYAD_BLOCK_SIZE))};
      }
      """,
      GRIDS),
  SHRINK(
      """
      /* The most bytes that the blocks and threads of one launch keep for themselves. */
      #ifndef POLYAD_MAX_SCRATCH
      #define POLYAD_MAX_SCRATCH 268435456
      #endif

      inline void polyad_halve(dim3 &box) {
        unsigned &longest = box.x > box.y && box.x > box.z ? box.x : box.y > box.z ? box.y : box.z;
        longest = (longest + 1) / 2;
      }

      /* Cuts a grid down to what fills a GPU, and until the bytes of its blocks and threads fit. */
      inline polyad_grid polyad_shrink(polyad_grid grid, double per_block, double per_thread) {
        const ptrdiff_t lanes = polyad_size(grid.threads);
        while (polyad_size(grid.blocks) > 1
               && (polyad_size(grid.blocks) * lanes > 524288
                   || polyad_size(grid.blocks) * (per_block + lanes * per_thread) > POLYAD_MAX_SCRATCH)) {
          polyad_halve(grid.blocks);
        }
        while (polyad_size(grid.threads) > 1 && polyad_size(grid.threads) * per_thread > POLYAD_MAX_SCRATCH) {
          polyad_halve(grid.threads);
        }
        return grid;
      }
      """,
      GRIDS),
  BLOCK_SUM(
      """
      /* Gives every thread of a block the sum of their values, added up as a tree. */
      template <class T> __device__ T polyad_block_sum(T value) {
        __shared__ T tree[POLYAD_BLOCK_SIZE];
        tree[POLYAD_LANE] = value;
        __syncthreads();
        for (int half = POLYAD_LANES / 2; half > 0; half /= 2) {
          if (POLYAD_LANE < half) tree[POLYAD_LANE] += tree[POLYAD_LANE + half];
          __syncthreads();
        }
        value = tree[0];
        __syncthreads();
        return value;
      }
      """,
      GRIDS),
  ADD_COPIES(
      """
      template <class T>
      __global__ void polyad_second_pass(T *sum, const T *copies, ptrdiff_t count, ptrdiff_t length) {
        for (ptrdiff_t i = POLYAD_BLOCK(x); i < length; i += POLYAD_BLOCKS(x)) {
          T part = 0;
          for (ptrdiff_t k = POLYAD_LANE; k < count; k += POLYAD_LANES) part += copies[k * length + i];
          part = polyad_block_sum(part);
          if (POLYAD_LANE == 0) sum[i] += part;
        }
      }

      /* Adds to a scalar or an array what a launch has gathered in copies of it. */
      template <class T>
      void polyad_add_copies(polyad_job &job, T *sum, const T *copies, ptrdiff_t count, ptrdiff_t length) {
        const polyad_grid grid = polyad_teams(count, count > 0 ? length : 0);
        polyad_launch(job, polyad_second_pass<T>, grid, sum, copies, count, length);
      }
      """,
      TEAMS,
      BLOCK_SUM),
  STAND_IN(
      """
      template <class T> __global__ void polyad_add_part(T *sum, const T *part, ptrdiff_t length) {
        for (ptrdiff_t i = POLYAD_THREAD(x); i < length; i += POLYAD_THREADS(x)) {
          if (part[i] != 0) sum[i] += part[i];
        }
      }

      /* Zeros that take the place of a derivative if it overlaps one before it in a table. */
      template <class T> struct polyad_stand_in {
        ptrdiff_t skipped;
        polyad_zeros<T> zeros;

        static ptrdiff_t count(const polyad_array *arrays, int at) {
          const polyad_array &own = arrays[at];
          for (int i = 0; i < at; i++) {
            if (polyad_meet(&arrays[i], &own)) return polyad_count(own.end - own.begin, own.size / sizeof(T));
          }
          return 0;
        }
        polyad_stand_in(polyad_job &job, const polyad_array *arrays, int at)
            : skipped(arrays[at].begin * (ptrdiff_t)(arrays[at].size / sizeof(T))), zeros(job, count(arrays, at)) {}
        T *or_else(T *sum) const { return zeros.data ? zeros.data - skipped : sum; }
        void add_to(T *sum) {
          const ptrdiff_t length = zeros.bytes / sizeof(T);
          if (length) polyad_launch(zeros.job, polyad_add_part<T>, polyad_threads(length), sum + skipped, zeros.data, length);
        }
      };
      """,
      ZEROS,
      THREADS),
  ISNORMAL(
      """
      template <class T> __host__ __device__ bool polyad_isnormal(T x) {
        return isfinite(x) && fabs(x) >= (sizeof x == sizeof(float) ? 0x1p-126 : 0x1p-1022);
      }
      """);

  private final String text;
  private final List<CudaHelper> needs;

  CudaHelper(String text, CudaHelper... needs) {
    this.text = text;
    this.needs = List.of(needs);
  }

  String text() {
    return text;
  }

  List<CudaHelper> needs() {
    return needs;
  }

  /** The name of the function or the type that it is for. */
  String word() {
    return "polyad_" + name().toLowerCase(Locale.ROOT);
  }
}
