inline void polyad_copy(polyad_job &job, void *to, const void *from, size_t bytes,
                        cudaMemcpyKind kind) {
  if (bytes) polyad_check(cudaMemcpyAsync(to, from, bytes, kind, job.stream));
}
