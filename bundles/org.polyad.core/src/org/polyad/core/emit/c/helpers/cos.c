/* Adding zero keeps gcc from joining this with a sine in one call, which has no vector form. */
static inline $T polyad_cos$N($T x) { return cos$F(x + 0); }
