static inline void polyad_select(polyad_run *run, int plane) {
  run->plane = plane, run->adjoint = plane != 1;
}

/* Gives a root the caller's tangents, and the tangents of its adjoints. */
static inline int polyad_also(polyad_run *run, int root, const void *tangents, const void *products) {
  polyad_root *own = root ? polyad_root_of(run, root) : NULL;
  if (own && tangents) own->shifts[1] = (uintptr_t)tangents - own->base;
  if (own && products) own->shifts[2] = (uintptr_t)products - own->base;
  return root;
}
