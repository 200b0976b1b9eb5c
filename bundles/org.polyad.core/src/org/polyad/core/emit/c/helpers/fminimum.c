/* Java's minimum: a NaN wins, and -0 is below 0. */
static inline $T polyad_fminimum$N($T a, $T b) {
  return a < b || isnan(a) || (a == b && signbit(a)) ? a : b;
}
