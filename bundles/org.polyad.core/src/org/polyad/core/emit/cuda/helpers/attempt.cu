/* Gives the message with which some work has failed, once it has freed what it holds. */
template <class Work> const char *polyad_attempt(Work work) {
  try {
    polyad_job job = {cudaStreamPerThread, cudaSuccess};
    work(job);
    return nullptr;
  } catch (const polyad_failure &thrown) {
    return thrown.message ? thrown.message : cudaGetErrorString(thrown.error);
  }
}
