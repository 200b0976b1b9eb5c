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
