/* Waits for the device, and reads one value from it. */
template <class T> T polyad_fetch(polyad_job &job, const T *address) {
  T value;
  polyad_copy(job, &value, address, sizeof value, cudaMemcpyDeviceToHost);
  polyad_check(cudaStreamSynchronize(job.stream));
  return value;
}
