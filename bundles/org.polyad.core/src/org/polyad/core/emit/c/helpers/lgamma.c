/* lgamma, without its write to the global signgam, on which threads would race. */
static inline $T polyad_lgamma$N($T x) {
#if defined(__unix__) || defined(__APPLE__)
  extern $T lgamma$F_r($T, int *);
  int sign;
  return lgamma$F_r(x, &sign);
#else
  return lgamma$F(x);
#endif
}
