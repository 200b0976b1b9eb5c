/* A stack that grows. */
typedef struct {
  void *data;
  size_t length, capacity;
} polyad_tape;

static inline int polyad_grow(polyad_tape *tape, size_t size) {
  const size_t capacity = tape->capacity ? 2 * tape->capacity : 256;
  void *data = capacity < PTRDIFF_MAX / size ? realloc(tape->data, capacity * size) : NULL;
  if (!data) return 0;
  tape->data = data;
  tape->capacity = capacity;
  return 1;
}
