/* With no direction at all, the work is done for one that the caller never sees. */
static void polyad_widen_to(polyad_run *run, long directions, int adjoint) {
  if (directions > INT_MAX) polyad_got(run, NULL);
  run->directions = directions > 0 ? (size_t)directions : 0, run->width = directions > 0 ? (size_t)directions : 1;
  run->adjoint = adjoint;
}

static inline int polyad_width(const polyad_run *run) {
  return (int)run->width;
}

/* The directions of a local. Such rows are kept for the next function at this depth. */
static inline void *polyad_enter(polyad_run *run, size_t size) {
  if (run->depth == run->rows.length) {
    void **row = (void **)polyad_more(run, &run->rows, 1, sizeof *row);
    *row = NULL;
    *row = polyad_got(run, malloc(run->width * sizeof(long double)));
  }
  return memset(((void **)run->rows.data)[run->depth++], 0, run->width * size);
}

#define polyad_leave(run, count) ((run)->depth -= (count))
#define polyad_wipe(run, row, size) memset(row, 0, (run)->width * (size))
#define polyad_pass(run, to, from, size) memcpy(to, from, (run)->width * (size))
#define polyad_pass_in(run, to, from, size) ((run)->directions ? (void)polyad_pass(run, to, from, size) : (void)0)

/* Between the caller's directions of a member, and the pages. */
static void polyad_lay(polyad_run *run, const void *data, const void *slopes, size_t bytes, int back) {
  for (size_t k = 0; k < bytes && run->directions; k += sizeof(float)) {
    void *kept = polyad_shadow(run, 0, (const char *)data + k, 0, 0), *given = (void *)((uintptr_t)slopes + k * run->width);
    polyad_pass(run, back ? given : kept, back ? kept : given, sizeof(float));
  }
}
