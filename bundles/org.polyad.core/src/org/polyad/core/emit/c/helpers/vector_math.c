/* Lets gcc call glibc's vector forms of math.h's functions, which are within 4 ulp. */
#if defined(__GLIBC__) && defined(__x86_64__) && __GNUC__ >= 6 && !defined(__clang__) \
    && !defined(__cplusplus) && !defined(__INTEL_COMPILER) && !defined(__NVCOMPILER) \
    && !defined(POLYAD_SCALAR_MATH)
#define POLYAD_VECTOR_MATH __GLIBC_MINOR__
#else
#define POLYAD_VECTOR_MATH 0
#endif
