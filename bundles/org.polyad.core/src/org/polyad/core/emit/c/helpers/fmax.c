/* fmax, in a form that compilers can vectorise. */
static inline $T polyad_fmax$N($T a, $T b) { return a >= b || isnan(b) ? a : b; }
