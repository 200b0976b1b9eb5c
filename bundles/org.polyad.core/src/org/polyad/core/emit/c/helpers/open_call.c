/* Makes the derivative of a call ready. The operands of a library's routine may be panels of one
   matrix, which lie among each other. Two that it writes then have their derivatives in one piece. */
static void polyad_open_call(polyad_run *run, int panels) {
  const int both = POLYAD_ACTIVE | POLYAD_WRITTEN;
  polyad_piece *all = (polyad_piece *)run->parts.data;
  for (polyad_piece *b = all; b < all + run->parts.length; b++) {
    for (polyad_piece *a = all; a < b; a++) {
      const int joined = (a->flags & b->flags & both) == both;
      if (!polyad_collide(a, b)) continue;
      if (!panels || (joined && polyad_shift(run, a->root, a->start) != polyad_shift(run, b->root, b->start))) {
        polyad_stop(run, POLYAD_SAY("an array overlaps another array"));
      }
      if (!joined) continue;
      const uintptr_t end = a->start + a->bytes > b->start + b->bytes ? a->start + a->bytes : b->start + b->bytes;
      if (b->start < a->start) a->start = b->start;
      a->bytes = end - a->start, b->flags |= POLYAD_JOINED;
    }
  }
  polyad_open(run);
}
