static inline void polyad_found(polyad_array *array, ptrdiff_t begin, ptrdiff_t end) {
  array->begin = begin;
  array->end = end;
}
