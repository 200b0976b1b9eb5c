/* A block has moved. Its old size is not known, so these cover the new one: what lies beyond the
   old end has no value yet, and so no adjoint. Gives the bytes that have a new place. */
static size_t polyad_move_links(polyad_run *run, int root, uintptr_t from, const void *block, size_t bytes) {
  const uintptr_t to = (uintptr_t)block;
  if (polyad_shift(run, root, from)) polyad_stop(run, POLYAD_SAY("realloc cannot resize the caller's derivative"));
  if (!from || !to || from == to) return 0;
  for (size_t k = 0; k < bytes; k += sizeof(void *)) {
    const polyad_page *old = polyad_old_page(run, from + k);
    if (!old || !old->links) continue;
    const polyad_link link = *polyad_link_of(run, from + k);
    *polyad_link_of(run, to + k) = link;
  }
  return bytes;
}

static void polyad_move(polyad_run *run, int root, uintptr_t from, const void *block, size_t size) {
  const uintptr_t to = (uintptr_t)block;
  const size_t bytes = polyad_move_links(run, root, from, block, size);
  for (size_t k = 0; k < bytes && !run->adjoint; k += sizeof(float)) {
    const void *slope = polyad_shadow(run, 0, (const void *)(from + k), 0, 0);
    memmove(polyad_shadow(run, 0, (const void *)(to + k), 0, 0), slope, sizeof(float) * polyad_spread(run, run->plane));
  }
  if (run->adjoint) polyad_keep(run, (void *)from), polyad_keep(run, (void *)to), polyad_keep(run, (void *)bytes);
}

static void polyad_move_back(polyad_run *run) {
  const size_t bytes = (uintptr_t)polyad_place(run), size = sizeof(float) * polyad_spread(run, run->plane);
  const char *to = (const char *)polyad_place(run), *from = (const char *)polyad_place(run);
  for (size_t k = 0; k < bytes; k += sizeof(float)) {
    char *slope = (char *)polyad_shadow(run, 0, (const void *)((uintptr_t)to + k), 0, 0);
    if (!*slope && !memcmp(slope, slope + 1, size - 1)) continue;
    memcpy(polyad_shadow(run, 0, (const void *)((uintptr_t)from + k), 0, 0), slope, size);
    memset(slope, 0, size);
  }
}
