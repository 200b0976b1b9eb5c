/* Java's maximum: a NaN wins, and 0 is above -0. */
static inline $T polyad_fmaximum$N($T a, $T b) {
  return a > b || isnan(a) || (a == b && signbit(b)) ? a : b;
}
