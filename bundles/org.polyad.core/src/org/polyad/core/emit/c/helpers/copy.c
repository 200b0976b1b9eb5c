/* Bytes of several types are about to be copied, none of them the caller's. Their reals all have
   one size, and the derivatives of all else are never read. */
static void polyad_copy(polyad_run *run, const void *to, const void *from, size_t bytes, size_t size) {
  const size_t first = (size - (uintptr_t)from % size) % size, count = bytes > first ? (bytes - first) / size : 0;
  const uintptr_t target = (uintptr_t)to + first, source = (uintptr_t)from + first;
  if (count && target % size) polyad_stop(run, POLYAD_SAY("bytes are copied to where their reals are not aligned"));
  for (size_t k = 0; k < count && target != source; k++) {
    const size_t at = (target < source ? k : count - 1 - k) * size;
    void *into = polyad_shadow(run, 0, (const void *)(target + at), 0, 0), *old = polyad_shadow(run, 0, (const void *)(source + at), 0, 0);
    if (run->adjoint) polyad_keep(run, old), polyad_keep(run, into);
    else memcpy(into, old, size * polyad_spread(run, run->plane));
  }
  if (run->adjoint) polyad_keep(run, (void *)(target == source ? 0 : count)), polyad_keep(run, (void *)size);
}

static void polyad_copy_back(polyad_run *run) {
  const size_t size = (uintptr_t)polyad_place(run);
  for (size_t count = (uintptr_t)polyad_place(run); count > 0; count--) {
    void *into = polyad_place(run), *old = polyad_place(run);
    for (size_t k = 0; k < polyad_spread(run, run->plane); k++) {
      if (size == sizeof(float)) ((float *)old)[k] += ((float *)into)[k];
      else if (size == sizeof(double)) ((double *)old)[k] += ((double *)into)[k];
      else ((long double *)old)[k] += ((long double *)into)[k];
    }
    memset(into, 0, size * polyad_spread(run, run->plane));
  }
}
