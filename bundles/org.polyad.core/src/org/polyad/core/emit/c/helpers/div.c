/* The quotient, rounded down. */
static inline $T polyad_div$N($T a, $T b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}
