/* Converts as a pointer to void does in C. */
struct polyad_any {
  const void *address;
  template <class T> operator T *() const { return (T *)address; }
};
