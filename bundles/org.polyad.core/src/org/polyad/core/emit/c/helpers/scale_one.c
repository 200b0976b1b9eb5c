/* A product in which zero wins, for a loop that has no vector form. */
static inline $T polyad_scale_one$N($T derivative, $T slope) {
  const $T product = derivative * slope;
  return isnan(product) && derivative == 0 ? 0 : product;
}
