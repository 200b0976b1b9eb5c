/* CUDA's language extensions in plain C++, so that g++ compiles a .cu file as it is. */
#ifndef EMULATED_CUDA_RUNTIME_H
#define EMULATED_CUDA_RUNTIME_H

#include "cuda_runtime_api.h"

#define __global__
#define __device__
#define __host__
/* One block runs at a time. */
#define __shared__ static

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
};

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  cudaStream_t stream;
};

extern dim3 gridDim, blockDim, blockIdx, threadIdx;

void __syncthreads();
void emulated_atomic(const void *address, size_t bytes);
cudaError_t emulated_launch(const cudaLaunchConfig_t *config, void (*thread)(void *), void *closure);

/* The emulation's own accesses are none of the kernel's. */
#define UNWATCHED __attribute__((no_sanitize("thread")))

#define EMULATE_ATOMIC_ADD(T) \
  UNWATCHED inline T atomicAdd(T *address, T value) { \
    emulated_atomic(address, sizeof value); \
    const T old = *address; \
    *address = old + value; \
    return old; \
  }
EMULATE_ATOMIC_ADD(int)
EMULATE_ATOMIC_ADD(unsigned)
EMULATE_ATOMIC_ADD(unsigned long long)
EMULATE_ATOMIC_ADD(float)
EMULATE_ATOMIC_ADD(double)

UNWATCHED inline void atomicMax(int *address, int value) {
  emulated_atomic(address, sizeof value);
  if (value > *address) *address = value;
}

template <class Closure> UNWATCHED void emulated_thread(void *closure) { (*(Closure *)closure)(); }

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                               Arguments... arguments) {
  auto closure = [=]() UNWATCHED { kernel(arguments...); };
  return emulated_launch(config, emulated_thread<decltype(closure)>, &closure);
}

#endif
