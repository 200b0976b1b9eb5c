static inline void *polyad_own(polyad_copies copies) {
  return copies.data + POLYAD_THREAD * copies.stride;
}
