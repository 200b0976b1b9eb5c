/* Slopes need infinities, NaN and the order of their factors, also under -Ofast. */
#if defined(__clang__) && (defined(__FAST_MATH__) || __FINITE_MATH_ONLY__)
#pragma float_control(precise, on)
#elif !defined(__clang__) && defined(__GCC_IEC_559) && !__GCC_IEC_559
#pragma GCC optimize("no-unsafe-math-optimizations", "no-finite-math-only")
#pragma GCC optimize("no-allow-store-data-races", "no-trapping-math")
#endif
