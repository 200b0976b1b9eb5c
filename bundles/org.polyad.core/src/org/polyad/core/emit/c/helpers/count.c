/* The product of two extents: zero if either is negative, and PTRDIFF_MAX if it overflows. */
static inline ptrdiff_t polyad_count(ptrdiff_t a, ptrdiff_t b) {
  return a <= 0 || b <= 0 ? 0 : a > PTRDIFF_MAX / b ? PTRDIFF_MAX : a * b;
}
