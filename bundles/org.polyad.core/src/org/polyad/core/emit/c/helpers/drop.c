static inline void polyad_drop(polyad_tape *tape) {
  if (tape->data) free(tape->data);
  *tape = (polyad_tape){NULL, 0, 0};
}
