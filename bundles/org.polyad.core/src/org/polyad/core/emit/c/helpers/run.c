/* What one call keeps: the tape, the derivatives for which the caller has no place, and what is
   known of the caller's pointers. */
typedef union { double value; void *place; } polyad_word;
typedef struct { void *data; size_t length, capacity; } polyad_list;
typedef struct { const void *value; int root, watched; } polyad_link;
typedef struct { uintptr_t key; char *slopes; polyad_link *links; size_t change, block; } polyad_page;
typedef struct polyad_run {
  polyad_list tape, roots, choices, watched, spans, parts, room, rows, sides, nodes, entries;
  polyad_page *pages;
  /* A derivative is "width" times as large as its value. */
  size_t page_count, page_slots, width, directions, depth;
  /* A Hessian has three planes of derivatives: adjoints, tangents, and tangents of adjoints. */
  int adjoint, skimming, rewound, hessian, plane;
  const char *failure;
  jmp_buf escape;
  /* Only for checkpoints. */
  void *past;
  void (*log)(struct polyad_run *, const void *, size_t), (*forget)(struct polyad_run *);
} polyad_run;

static void polyad_stop(polyad_run *run, const char *message) {
  run->failure = message;
  longjmp(run->escape, 1);
}

static void *polyad_got(polyad_run *run, void *memory) {
  if (!memory) polyad_stop(run, POLYAD_SAY("out of memory"));
  return memory;
}

static void polyad_widen(polyad_run *run, polyad_list *list, size_t count, size_t size) {
  const size_t capacity = 2 * list->capacity + count + 64;
  list->data = polyad_got(run, capacity < PTRDIFF_MAX / size ? realloc(list->data, capacity * size) : NULL);
  list->capacity = capacity;
}

/* Room for some more elements at the end of a list. */
static inline void *polyad_more(polyad_run *run, polyad_list *list, size_t count, size_t size) {
  if (list->capacity - list->length < count) polyad_widen(run, list, count, size);
  list->length += count;
  return (char *)list->data + (list->length - count) * size;
}

static inline void *polyad_put(polyad_run *run, size_t bytes) {
  return polyad_more(run, &run->tape, (bytes + sizeof(polyad_word) - 1) / sizeof(polyad_word), sizeof(polyad_word));
}

static inline void *polyad_get(polyad_run *run, size_t bytes) {
  run->tape.length -= (bytes + sizeof(polyad_word) - 1) / sizeof(polyad_word);
  return (polyad_word *)run->tape.data + run->tape.length;
}

/* Frees all, and gives the failure if there was one. */
static const char *polyad_end(polyad_run *run) {
  if (!run) return POLYAD_SAY("out of memory");
  const char *failure = run->failure;
  if (run->forget) run->forget(run);
  for (size_t k = 0; k < run->page_slots; k++) free(run->pages[k].slopes), free(run->pages[k].links);
  free(run->tape.data), free(run->roots.data), free(run->choices.data);
  free(run->watched.data), free(run->spans.data), free(run->parts.data), free(run->room.data);
  for (size_t k = 0; k < run->rows.length; k++) free(((void **)run->rows.data)[k]);
  free(run->rows.data), free(run->sides.data), free(run->nodes.data), free(run->entries.data), free(run->pages), free(run);
  return failure;
}
