/* A product in which zero wins: a discarded value adds nothing, whatever its slope. */
static inline $T polyad_scale$N($T derivative, $T slope) {
  const $T product = derivative * slope;
  return derivative == 0 ? 0 : product;
}
