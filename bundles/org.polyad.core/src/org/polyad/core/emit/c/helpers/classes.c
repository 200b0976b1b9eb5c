/* Clang still takes the results of calls for finite there, so these go by the bits. */
#if defined(__clang__) && __FINITE_MATH_ONLY__
#undef isnan
#undef isinf
#undef isfinite
#define isnan(x) (((union { double real; unsigned long bits; }){x}.bits << 1) > 0x7ffUL << 53)
#define isinf(x) (!isfinite(x) && !isnan(x))
#define isfinite(x) (!isnan((x) * 0))
#endif
