/* Frees the blocks from first to just before end, and forgets them. */
static inline void polyad_release(void **held, int first, int end) {
  for (int i = first; i < end; i++) {
    if (held[i]) free(held[i]);
    held[i] = NULL;
  }
}
