static inline void polyad_select(polyad_run *run, int plane) {
  run->plane = plane, run->adjoint = plane != 1;
}

/* Gives a root the caller's tangents, or the tangents of its adjoints. */
static inline int polyad_also(polyad_run *run, int root, int plane, const void *slopes, int tables) {
  if (!root || !slopes || !run->directions) return root;
  polyad_root *own = polyad_root_of(run, root);
  own->flags |= tables;
  own->shifts[plane] = (uintptr_t)slopes - polyad_stretched(run, plane, tables, own->base);
  return root;
}
