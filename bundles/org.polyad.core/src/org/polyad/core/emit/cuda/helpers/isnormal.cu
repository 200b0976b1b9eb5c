template <class T> __host__ __device__ bool polyad_isnormal(T x) {
  return isfinite(x) && fabs(x) >= (sizeof x == sizeof(float) ? 0x1p-126 : 0x1p-1022);
}
