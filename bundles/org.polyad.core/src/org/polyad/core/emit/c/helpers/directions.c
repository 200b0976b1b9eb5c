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

static inline void polyad_leave(polyad_run *run, size_t count) { run->depth -= count; }
static inline void polyad_wipe(polyad_run *run, void *row, size_t size) { memset(row, 0, run->width * size); }
static inline void polyad_pass(polyad_run *run, void *to, const void *from, size_t size) { memcpy(to, from, run->width * size); }
static inline void polyad_push_row(polyad_run *run, const void *row, size_t size) { polyad_pass(run, polyad_put(run, run->width * size), row, size); }
static inline void polyad_pop_row(polyad_run *run, void *row, size_t size) { polyad_pass(run, row, polyad_get(run, run->width * size), size); }

static inline void polyad_pass_in(polyad_run *run, void *to, const void *from, size_t size) {
  if (run->directions) polyad_pass(run, to, from, size);
}

/* Between the caller's directions of a member, and the pages. */
static void polyad_lay(polyad_run *run, const void *data, const void *slopes, size_t bytes, int plane, int back) {
  for (size_t k = 0; k < bytes && run->directions; k += sizeof(float)) {
    void *kept = polyad_in_plane(run, plane, 0, (const char *)data + k, 0, 0), *given = (void *)((uintptr_t)slopes + k * run->width);
    polyad_pass(run, back ? given : kept, back ? kept : given, sizeof(float));
  }
}
