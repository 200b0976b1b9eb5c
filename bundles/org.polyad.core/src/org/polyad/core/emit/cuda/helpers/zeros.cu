template <class T> struct polyad_zeros : polyad_buffer<T> {
  polyad_zeros(polyad_job &owner, ptrdiff_t count) : polyad_buffer<T>(owner, count) {
    if (this->bytes) polyad_check(cudaMemsetAsync(this->data, 0, this->bytes, owner.stream));
  }
};
