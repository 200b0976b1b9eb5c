static inline int polyad_meet(const polyad_array *a, const polyad_array *b) {
  const int a_known = a->end != POLYAD_UNKNOWN, b_known = b->end != POLYAD_UNKNOWN;
  if (!a->address || !a->size || (a_known && a->begin >= a->end)) return 0;
  if (!b->address || !b->size || (b_known && b->begin >= b->end)) return 0;
  if (!a_known || !b_known) return a->address == b->address;
  const uintptr_t p = (uintptr_t)a->address, q = (uintptr_t)b->address;
  return p + a->begin * a->size < q + b->end * b->size
      && q + b->begin * b->size < p + a->end * a->size;
}
