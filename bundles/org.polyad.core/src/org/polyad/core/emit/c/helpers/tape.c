/* A stack that grows. */
typedef struct {
  void *data;
  size_t length, capacity;
} polyad_tape;

static inline int polyad_grow(polyad_tape *tape, size_t more, size_t size) {
  const size_t limit = PTRDIFF_MAX / size / 4, least = more < 256 ? 256 : more;
  const size_t capacity = tape->capacity + (tape->capacity < least ? least : tape->capacity);
  void *data = more < limit && capacity < limit ? realloc(tape->data, capacity * size) : NULL;
  if (!data) return 0;
  polyad_huge_pages(data, capacity * size);
  tape->data = data;
  tape->capacity = capacity;
  return 1;
}
