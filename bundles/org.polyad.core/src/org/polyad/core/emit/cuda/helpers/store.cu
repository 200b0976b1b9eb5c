template <class T> void polyad_store(polyad_job &job, T *address, T value) {
  polyad_copy(job, address, &value, sizeof value, cudaMemcpyHostToDevice);
}
