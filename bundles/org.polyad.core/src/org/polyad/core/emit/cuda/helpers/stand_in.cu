template <class T> __global__ void polyad_add_part(T *sum, const T *part, ptrdiff_t length) {
  for (ptrdiff_t i = POLYAD_THREAD(x); i < length; i += POLYAD_THREADS(x)) {
    if (part[i] != 0) sum[i] += part[i];
  }
}

/* Zeros that take the place of a derivative if it overlaps one before it in a table. */
template <class T> struct polyad_stand_in {
  ptrdiff_t skipped;
  polyad_zeros<T> zeros;

  static ptrdiff_t count(const polyad_array *arrays, int at) {
    const polyad_array &own = arrays[at];
    for (int i = 0; i < at; i++) {
      if (polyad_meet(&arrays[i], &own)) return polyad_count(own.end - own.begin, own.size / sizeof(T));
    }
    return 0;
  }
  polyad_stand_in(polyad_job &job, const polyad_array *arrays, int at)
      : skipped(arrays[at].begin * (ptrdiff_t)(arrays[at].size / sizeof(T))), zeros(job, count(arrays, at)) {}
  T *or_else(T *sum) const { return zeros.data ? zeros.data - skipped : sum; }
  void add_to(T *sum) {
    const ptrdiff_t length = zeros.bytes / sizeof(T);
    if (length) polyad_launch(zeros.job, polyad_add_part<T>, polyad_threads(length), sum + skipped, zeros.data, length);
  }
};
