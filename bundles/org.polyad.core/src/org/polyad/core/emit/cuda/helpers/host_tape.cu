/* A stack on the host, which grows. */
template <class T> struct polyad_host_tape {
  T *data = nullptr;
  size_t length = 0, capacity = 0;

  polyad_host_tape() {}
  polyad_host_tape(const polyad_host_tape &) = delete;
  ~polyad_host_tape() { free(data); }
  void push(T value) {
    if (length == capacity) {
      void *const larger = realloc(data, (2 * capacity + 256) * sizeof(T));
      if (!larger) polyad_check(cudaErrorMemoryAllocation);
      data = (T *)larger, capacity = 2 * capacity + 256;
    }
    data[length++] = value;
  }
  T pop() { return data[--length]; }
};
