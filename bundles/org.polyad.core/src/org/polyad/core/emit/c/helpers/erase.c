/* Some bytes have become zeros. A page that nothing has used needs no clearing, but for adjoints only
   the reverse sweep can tell that: the pages of nests and of skimmed steps are not made before it. */
static void polyad_erase(polyad_run *run, int root, const void *start, size_t bytes) {
  const size_t piece = root && polyad_root_of(run, root)->choice ? sizeof(float) : (size_t)POLYAD_PAGE;
  size_t pieces = 0;
  polyad_note(run, root, start, bytes, POLYAD_ACTIVE | POLYAD_WRITTEN);
  for (uintptr_t at = (uintptr_t)start, end = start ? at + bytes : 0, size; at < end; at += size) {
    const uintptr_t shift = polyad_shift(run, root, at);
    size = piece - at % piece < end - at ? piece - at % piece : end - at;
    if (run->adjoint) {
      polyad_keep(run, (void *)at), polyad_keep(run, (void *)shift), polyad_keep(run, (void *)size), pieces++;
    } else if (shift || polyad_old_page(run, at)) {
      memset(polyad_shadow(run, root, (const void *)at, 0, 0), 0, size * polyad_spread(run, run->plane));
    }
  }
  if (run->adjoint) polyad_keep(run, (void *)pieces), polyad_keep(run, (void *)(uintptr_t)run->plane);
}

static void polyad_erase_back(polyad_run *run) {
  const int plane = run->plane;
  run->plane = (int)(uintptr_t)polyad_place(run);
  for (uintptr_t pieces = (uintptr_t)polyad_place(run); pieces > 0; pieces--) {
    const size_t size = (uintptr_t)polyad_place(run) * polyad_spread(run, run->plane);
    const uintptr_t shift = (uintptr_t)polyad_place(run), at = (uintptr_t)polyad_place(run);
    if (shift) memset((void *)(at * polyad_spread(run, run->plane) + shift), 0, size);
    else if (polyad_old_page(run, at)) memset(polyad_paged(run, at), 0, size);
  }
  run->plane = plane;
}
