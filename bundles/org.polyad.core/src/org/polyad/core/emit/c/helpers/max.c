static inline $T polyad_max$N($T a, $T b) { return a > b ? a : b; }
