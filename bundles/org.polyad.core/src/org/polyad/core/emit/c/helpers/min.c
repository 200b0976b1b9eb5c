static inline $T polyad_min$N($T a, $T b) { return a < b ? a : b; }
