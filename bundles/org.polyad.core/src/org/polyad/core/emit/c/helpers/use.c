/* The tests around a use come from the source, and need not all hold together. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wtautological-overlap-compare"
#endif

/* Notes the elements from first to last, each of one size. */
static inline void polyad_use(polyad_spans *used, size_t row, const void *first,
    const void *last, size_t size) {
  polyad_add(used, (polyad_span){(uintptr_t)first, (uintptr_t)last + size, row});
}
