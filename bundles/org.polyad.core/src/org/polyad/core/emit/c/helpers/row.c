static inline size_t polyad_row(size_t plane, size_t row) {
  return plane * (size_t)0x9e3779b97f4a7c15 + row;
}
