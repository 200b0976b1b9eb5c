/* A product in which zero wins: a discarded value adds nothing, whatever its slope. */
static inline $T polyad_scale$N($T derivative, $T slope) {
  const $T product = derivative * slope, safe = derivative == 0 ? 0 : product;
  return isnan(product) ? safe : product;
}
