/* The slope of digamma, by the same three steps. */
static inline $T polyad_trigamma$N($T x) {
  const $T pi = 3.14159265358979323846$L;
  $T reflection = 0, sign = 1, sum = 0;
  if (x < 0) {
    const $T sine = sin$F(pi * (x - round$F(x)));
    reflection = pi * pi / (sine * sine);
    sign = -1;
    x = 1 - x;
  }
  for (; x < 12; x += 1) {
    sum += 1 / (x * x);
  }
  const $T w = 1 / (x * x);
  const $T tail = 1.0$L / 30 - w * (5.0$L / 66 - w * (691.0$L / 2730 - w * 7 / 6));
  const $T series = w * (1.0$L / 6 - w * (1.0$L / 30 - w * (1.0$L / 42 - w * tail)));
  return reflection + sign * (sum + (1 + series) / x + w / 2);
}
