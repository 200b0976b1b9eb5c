static inline int polyad_push$N(polyad_tape *tape, $T value) {
  if (tape->length == tape->capacity && !polyad_grow(tape, 1, sizeof value)) return 0;
  (($T *)tape->data)[tape->length++] = value;
  return 1;
}
