/* Takes the latest array off a tape. It stays in place until more is put on. */
static inline void *polyad_retract(polyad_tape *tape, ptrdiff_t count, size_t size) {
  tape->length -= count > 0 ? (size_t)count : 0;
  return (char *)tape->data + tape->length * size;
}
