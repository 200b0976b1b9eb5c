/* The bytes that one array uses, as spans without gaps. */
typedef struct {
  uintptr_t low, high;
  size_t row; /* of a table of rows */
} polyad_span;
typedef struct {
  size_t length, capacity, next;
  polyad_span *spans, furthest;
  size_t *latest; /* by row, the span that the next may extend */
  int failed;
} polyad_spans;

static inline int polyad_order(const void *one, const void *other) {
  const polyad_span *a = one, *b = other;
  return a->low != b->low ? (a->low < b->low ? -1 : 1) : (a->row > b->row) - (a->row < b->row);
}

static inline int polyad_join(polyad_span *a, polyad_span b) {
  if (a->row != b.row || a->high < b.low || b.high < a->low) return 0;
  if (b.low < a->low) a->low = b.low;
  if (b.high > a->high) a->high = b.high;
  return 1;
}

static inline void polyad_sort(polyad_spans *used) {
  size_t i = 1, kept = 0;
  while (i < used->length && used->spans[i - 1].low <= used->spans[i].low) i++;
  if (i < used->length) qsort(used->spans, used->length, sizeof *used->spans, polyad_order);
  for (i = 0; i < used->length; i++) {
    if (kept == 0 || !polyad_join(&used->spans[kept - 1], used->spans[i])) {
      used->spans[kept++] = used->spans[i];
    }
  }
  used->length = kept;
}

/* Makes room. A long list first drops what it holds twice. */
static inline int polyad_widen(polyad_spans *used) {
  if (used->length >= 1 << 20) polyad_sort(used);
  if (used->length < used->capacity / 2) return 1;
  const size_t capacity = used->capacity ? 4 * used->capacity : 32;
  polyad_span *spans = realloc(used->spans, capacity * sizeof *spans);
  if (spans) used->spans = spans;
  free(used->latest);
  used->latest = calloc(capacity, sizeof *used->latest);
  used->capacity = capacity;
  used->failed = !spans || !used->latest;
  for (size_t i = 0; i < used->length && !used->failed; i++) {
    used->latest[spans[i].row & (capacity - 1)] = i;
  }
  return !used->failed;
}

static inline void polyad_add(polyad_spans *used, polyad_span span) {
  if (used->failed || span.low >= span.high) return;
  if (used->length == used->capacity && !polyad_widen(used)) return;
  size_t *latest = &used->latest[span.row & (used->capacity - 1)];
  if (*latest < used->length && polyad_join(&used->spans[*latest], span)) return;
  *latest = used->length;
  used->spans[used->length++] = span;
}
