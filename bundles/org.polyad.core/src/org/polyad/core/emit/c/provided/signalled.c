static inline int polyad_signalled(const volatile int *flag) { return *flag; }
