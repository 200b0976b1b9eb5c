/* The adjoint of what a statement has written, which then starts again from zero. */
static inline $T polyad_take$N(polyad_run *run) {
  $T *place = ($T *)polyad_place(run), seed = *place;
  memset(place, 0, sizeof seed * polyad_spread(run, run->plane));
  return seed;
}
