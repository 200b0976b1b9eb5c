/* Lets gcc compute both arms of a branch in a vector loop, as clang does unasked. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
#pragma GCC optimize("no-trapping-math")
#endif
