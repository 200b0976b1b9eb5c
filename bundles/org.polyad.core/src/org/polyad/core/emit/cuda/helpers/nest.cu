/* The values of one of the arrays that the run holds for a loop nest, or their derivatives. */
inline polyad_array polyad_extent(const polyad_run *run, int number, bool slopes) {
  const polyad_piece &part = ((const polyad_piece *)run->parts.data)[number];
  const ptrdiff_t size = part.size, begin = (ptrdiff_t)(part.start - part.base) / size;
  return {(const void *)(slopes ? part.slopes : part.values), slopes ? size * run->width : part.size,
          begin, begin + (ptrdiff_t)part.bytes / size, nullptr, 0};
}

template <class T> polyad_array polyad_extent(const T *numbers, ptrdiff_t count) {
  return {numbers, sizeof(T), 0, count, nullptr, 0};
}

/* Waits for a nest. A failure ends the run by a jump, which passes no destructor from here. */
template <class Work> void polyad_nest(polyad_run *run, Work work) {
  const char *const failure = polyad_attempt([&](polyad_job &job) {
    work(job);
    polyad_check(cudaStreamSynchronize(job.stream));
    polyad_check(job.error);
  });
  if (failure) polyad_stop(run, failure);
}
