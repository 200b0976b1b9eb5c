/* An array on the host, until the end of the scope. */
template <class T> struct polyad_host_zeros {
  T *const data;

  polyad_host_zeros(ptrdiff_t count) : data((T *)calloc(count > 0 ? count : 1, sizeof(T))) {
    if (!data) polyad_check(cudaErrorMemoryAllocation);
  }
  polyad_host_zeros(const polyad_host_zeros &) = delete;
  ~polyad_host_zeros() { free(data); }
  operator T *() const { return data; }
};
