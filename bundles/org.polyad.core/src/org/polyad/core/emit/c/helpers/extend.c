/* Room for an array on top of a tape, or NULL if memory has run out. */
static inline void *polyad_extend(polyad_tape *tape, ptrdiff_t count, size_t size) {
  const size_t more = count > 0 ? (size_t)count : 0;
  if (tape->capacity - tape->length <= more && !polyad_grow(tape, more + 1, size)) return NULL;
  tape->length += more;
  return (char *)tape->data + (tape->length - more) * size;
}
