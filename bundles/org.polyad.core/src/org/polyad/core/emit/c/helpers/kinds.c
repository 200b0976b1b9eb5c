/* Where memory has integers as well as reals, each pair of bytes has the kind of number that it
   holds, in pages far from any address. The kind of a real is its size. */
enum { POLYAD_NO_KIND = 0, POLYAD_ZEROS = 2, POLYAD_KIND = 31, POLYAD_NOT_LEFT = 32 };

static inline char *polyad_kind(polyad_run *run, uintptr_t at, int makes) {
  const uintptr_t key = (uintptr_t)1 << 62 | at / 2;
  polyad_page *page = makes ? polyad_page_of(run, key) : polyad_old_page(run, key);
  return page ? page->slopes + key % POLYAD_PAGE : NULL;
}

static inline void polyad_holds(polyad_run *run, const void *start, size_t bytes, int kind) {
  for (size_t k = 0; start && k < bytes; k += 2) {
    char *held = polyad_kind(run, (uintptr_t)start + k, kind != POLYAD_NO_KIND);
    if (held) *held = (char)(kind & POLYAD_KIND);
  }
}

/* realloc may have freed the source, or lack either block. */
static void polyad_holds_moved(polyad_run *run, const void *to, uintptr_t from, size_t bytes) {
  for (size_t k = 0; to && k < bytes; k += 2) {
    const size_t at = (uintptr_t)to < from ? k : (bytes - 1) / 2 * 2 - k;
    const char kind = *polyad_kind(run, from + at, 1);
    *polyad_kind(run, (uintptr_t)to + at, 1) = kind;
  }
}

static inline void polyad_holds_same(polyad_run *run, const void *to, const void *from, size_t bytes) {
  polyad_holds_moved(run, to, (uintptr_t)from, bytes);
}

/* Whether some bytes may count as a kind, which they then do. Repeated steps have been tested. */
static inline int polyad_claim(polyad_run *run, const void *start, size_t bytes, int kind) {
  for (size_t k = 0; k < bytes && !run->rewound; k += 2) {
    const char held = *polyad_kind(run, (uintptr_t)start + k, 1);
    if (held == POLYAD_NO_KIND ? kind & POLYAD_NOT_LEFT : held != POLYAD_ZEROS && held != (kind & POLYAD_KIND)) return 0;
  }
  polyad_holds(run, start, bytes, kind);
  return 1;
}

static inline void *polyad_as(polyad_run *run, const void *place, size_t bytes, int kind) {
  if (!polyad_claim(run, place, bytes, kind)) polyad_stop(run, POLYAD_SAY("memory is read as another type than it has"));
  return (void *)(uintptr_t)place;
}

/* The reals that some bytes lie in are no more. */
static inline void polyad_erase_reals(polyad_run *run, int root, const void *place, size_t bytes, size_t size) {
  const size_t before = (uintptr_t)place % size;
  polyad_erase(run, root, (const char *)place - before, (before + bytes + size - 1) / size * size);
}
