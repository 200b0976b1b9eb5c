/* The device's copy of part of a host array. It takes the same subscripts. */
template <class T> struct polyad_mirror {
  bool given;
  char *host;
  ptrdiff_t skipped;
  polyad_buffer<T> copy;

  polyad_mirror(polyad_job &job, const polyad_array &array)
      : given(array.address), host((char *)array.address + array.begin * (ptrdiff_t)array.size),
        skipped(array.begin * (ptrdiff_t)(array.size / sizeof(T))),
        copy(job, array.address ? polyad_count(array.end - array.begin, array.size / sizeof(T)) : 0) {}
  void upload() { polyad_copy(copy.job, copy, host, copy.bytes, cudaMemcpyHostToDevice); }
  void download() { polyad_copy(copy.job, host, copy, copy.bytes, cudaMemcpyDeviceToHost); }
  /* Where no element is used, the pointer still tells whether the caller has given one. */
  operator T *() const { return copy.data ? copy.data - skipped : (T *)(given ? host : nullptr); }
};
