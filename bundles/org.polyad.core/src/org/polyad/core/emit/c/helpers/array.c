/* The elements of an array that are used, from begin to just before end. */
#define POLYAD_UNKNOWN PTRDIFF_MIN
typedef struct {
  const void *address;
  size_t size;
  ptrdiff_t begin, end;
  const char *complaint; /* NULL if it is only read */
  int sum; /* Derivatives that are only added to may overlap, if this is equal and not 0. */
} polyad_array;
