/* Some bytes have become zeros. A page that nothing has used yet needs no clearing. */
static void polyad_erase(polyad_run *run, int root, const void *start, size_t bytes) {
  const size_t piece = root && polyad_root_of(run, root)->choice ? sizeof(float) : POLYAD_PAGE;
  size_t pieces = 0;
  polyad_note(run, root, start, bytes, POLYAD_ACTIVE | POLYAD_WRITTEN);
  for (uintptr_t at = (uintptr_t)start, end = start ? at + bytes : 0, size; at < end; at += size) {
    size = piece - at % piece < end - at ? piece - at % piece : end - at;
    if (!polyad_shift(run, root, at) && !polyad_old_page(run, at)) continue;
    void *place = polyad_shadow(run, root, (const void *)at, 0, 0);
    if (run->adjoint) {
      polyad_keep(run, place), polyad_keep(run, (void *)(size * run->width)), pieces++;
    } else {
      memset(place, 0, size * run->width);
    }
  }
  if (run->adjoint) polyad_keep(run, (void *)pieces);
}

static void polyad_erase_back(polyad_run *run) {
  for (uintptr_t pieces = (uintptr_t)polyad_place(run); pieces > 0; pieces--) {
    const size_t size = (uintptr_t)polyad_place(run);
    memset(polyad_place(run), 0, size);
  }
}
