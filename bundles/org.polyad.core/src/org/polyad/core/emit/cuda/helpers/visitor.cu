template <class T> struct polyad_portion {
  const T *start;
  ptrdiff_t count;

  /* Grows until it holds more elements of the same array. */
  polyad_portion with(const T *other, ptrdiff_t length) const {
    if (count <= 0 || length <= 0) return count > 0 ? *this : polyad_portion{other, length};
    const T *first = start < other ? start : other;
    return {first, (start + count > other + length ? start + count : other + length) - first};
  }
};

/* The host's copy of part of a device array, for a function that runs on the host. */
template <class T> struct polyad_visitor : polyad_host_zeros<T> {
  polyad_job &job;
  T *device;
  size_t bytes;

  polyad_visitor(polyad_job &owner, polyad_portion<T> part)
      : polyad_host_zeros<T>(part.count), job(owner), device((T *)part.start),
        bytes(part.count > 0 ? part.count * sizeof(T) : 0) {}
  T *at(const T *address) const { return this->data + (address - device); }
  void download() {
    polyad_copy(job, this->data, device, bytes, cudaMemcpyDeviceToHost);
    polyad_check(cudaStreamSynchronize(job.stream));
  }
  void upload() { polyad_copy(job, device, this->data, bytes, cudaMemcpyHostToDevice); }
};
