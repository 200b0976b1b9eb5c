/* For a range with elements that are not used, and so may be another thread's or lie past the
 * array. It brings back just those that have changed. */
template <class T> struct polyad_wary_mirror : polyad_mirror<T> {
  polyad_host_zeros<char> before;

  polyad_wary_mirror(polyad_job &job, const polyad_array &array)
      : polyad_mirror<T>(job, array), before(this->copy.bytes) {}
  void upload() {
    if (this->copy.bytes) memcpy(before, this->host, this->copy.bytes);
    polyad_copy(this->copy.job, this->copy, before, this->copy.bytes, cudaMemcpyHostToDevice);
  }
  void download() {
    const size_t all = this->copy.bytes, piece = all < 1 << 20 ? all : 1 << 20;
    polyad_host_zeros<char> after(piece);
    for (size_t start = 0; start < all; start += piece) {
      const size_t bytes = all - start < piece ? all - start : piece;
      polyad_copy(this->copy.job, after, (char *)this->copy.data + start, bytes, cudaMemcpyDeviceToHost);
      polyad_check(cudaStreamSynchronize(this->copy.job.stream));
      char *const old = before.data + start, *const now = after.data, *const to = this->host + start;
      for (size_t at = 0; at < bytes; at += sizeof(T)) {
        if (memcmp(old + at, now + at, sizeof(T))) memcpy(to + at, now + at, sizeof(T));
      }
    }
  }
};
