/* A quotient in which zero wins: a discarded value adds nothing, whatever its divisor. */
static inline $T polyad_over$N($T derivative, $T divisor) {
  const $T quotient = derivative / divisor;
  return derivative == 0 ? 0 : quotient;
}
