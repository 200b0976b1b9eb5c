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
