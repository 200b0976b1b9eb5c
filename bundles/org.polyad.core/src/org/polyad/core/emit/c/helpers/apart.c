/* Whether each array lies wholly above or below all those before it, as a vector's elements do. */
static inline int polyad_apart(const polyad_array *arrays, int count) {
  uintptr_t lowest = UINTPTR_MAX, highest = 0;
  for (const polyad_array *a = arrays; a < arrays + count; a++) {
    if (a->end == POLYAD_UNKNOWN) return 0;
    const uintptr_t low = (uintptr_t)a->address + a->begin * a->size;
    const uintptr_t high = (uintptr_t)a->address + a->end * a->size;
    if (low < highest && lowest < high) return 0;
    if (low < lowest) lowest = low;
    if (high > highest) highest = high;
  }
  return 1;
}
