static inline $T polyad_pop$N(polyad_tape *tape) {
  return (($T *)tape->data)[--tape->length];
}
