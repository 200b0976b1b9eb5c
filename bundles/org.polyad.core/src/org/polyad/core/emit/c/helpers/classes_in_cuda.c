/* The tests of C++ are inline functions, which the host's -Ofast has already made constant. */
#if __FINITE_MATH_ONLY__ && !defined(__CUDA_ARCH__)
static inline unsigned long polyad_magnitude(double x) {
  unsigned long bits;
  memcpy(&bits, &x, sizeof bits);
  return bits << 1;
}
#define isnan(x) (polyad_magnitude(x) > 0x7ffUL << 53)
#define isinf(x) (polyad_magnitude(x) == 0x7ffUL << 53)
#define isfinite(x) (polyad_magnitude(x) < 0x7ffUL << 53)
#endif
