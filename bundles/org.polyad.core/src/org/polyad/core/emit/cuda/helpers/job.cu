/* What is thrown to the entry points, freeing memory on the way. CUDA's errors have no message. */
struct polyad_failure {
  cudaError_t error;
  const char *message;
};

inline void polyad_check(cudaError_t error) {
  if (error != cudaSuccess) throw polyad_failure{error, nullptr};
}

/* One call of an entry point. Destructors cannot throw, so they leave their errors here. */
struct polyad_job {
  cudaStream_t stream;
  cudaError_t error;
};
