/* The remainder, with the sign of the divisor. */
static inline $T polyad_mod$N($T a, $T b) {
  const $T rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}
