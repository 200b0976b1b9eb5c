/* The slope of lgamma: reflect to x > 0, step up to x >= 12, and sum the asymptotic series. */
static inline $T polyad_digamma$N($T x) {
  const $T pi = 3.14159265358979323846$L;
  $T sum = 0;
  if (x < 0) {
    sum = -pi / tan$F(pi * (x - round$F(x)));
    x = 1 - x;
  }
  for (; x < 12; x += 1) {
    sum -= 1 / x;
  }
  const $T w = 1 / (x * x);
  const $T tail = 1.0$L / 240 - w * (1.0$L / 132 - w * (691.0$L / 32760 - w / 12));
  const $T series = w * (1.0$L / 12 - w * (1.0$L / 120 - w * (1.0$L / 252 - w * tail)));
  return sum + log$F(x) - 1 / (2 * x) - series;
}
