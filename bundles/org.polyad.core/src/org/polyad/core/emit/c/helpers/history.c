/* A snapshot is a mark in a log, which keeps each byte as it was before its first change since. */
enum { POLYAD_SIZES = 256 };
typedef struct { uintptr_t base; unsigned char seen[POLYAD_PAGE / 8], old[POLYAD_PAGE]; } polyad_change;
typedef struct { size_t changes; long step; } polyad_mark;
typedef struct { void *data; size_t kind, neighbour; } polyad_block;
typedef struct {
  polyad_list changes, marks, last, loops, journal, blocks, doomed;
  size_t floor;
  int replaying;
  /* These are logged too, so that a repeated step finds the same results and the same blocks. */
  size_t recalled, used;
  void *spare[2 * POLYAD_SIZES];
} polyad_past;

static inline polyad_change *polyad_change_of(polyad_run *run, polyad_past *past, uintptr_t base) {
  polyad_page *page = polyad_page_of(run, base);
  polyad_change *all = (polyad_change *)past->changes.data;
  if (page->change >= past->floor && page->change < past->changes.length && all[page->change].base == base) return all + page->change;
  page->change = past->changes.length;
  polyad_change *change = (polyad_change *)polyad_more(run, &past->changes, 1, sizeof *change);
  change->base = base;
  memset(change->seen, 0, sizeof change->seen);
  return change;
}

static void polyad_log(polyad_run *run, const void *start, size_t bytes) {
  polyad_past *past = (polyad_past *)run->past;
  if (!past || !past->marks.length) return;
  for (uintptr_t at = (uintptr_t)start, end = at + bytes; at < end;) {
    polyad_change *change = polyad_change_of(run, past, at - at % POLYAD_PAGE);
    const uintptr_t stop = end - change->base < POLYAD_PAGE ? end : change->base + POLYAD_PAGE;
    while (at < stop) {
      const size_t k = at % POLYAD_PAGE;
      unsigned char *seen = change->seen + k / 8;
      if (k % 8 == 0 && stop - at >= 8 && (*seen == 0 || *seen == 255)) {
        if (!*seen) memcpy(change->old + k, (const void *)at, 8);
        *seen = 255, at += 8;
      } else {
        if (!(*seen >> k % 8 & 1)) change->old[k] = *(const unsigned char *)at;
        *seen |= (unsigned char)(1 << k % 8), at++;
      }
    }
  }
}

/* Copies the bytes that a change has seen, back to their places or from there. */
static void polyad_exchange(polyad_change *change, int back) {
  unsigned char *to = back ? (unsigned char *)change->base : change->old;
  const unsigned char *from = back ? change->old : (const unsigned char *)change->base;
  for (size_t k = 0; k < POLYAD_PAGE; k += 8) {
    const unsigned seen = change->seen[k / 8];
    if (seen == 255) memcpy(to + k, from + k, 8);
    for (size_t bit = 0; seen != 255 && seen >> bit; bit++) {
      if (seen >> bit & 1) to[k + bit] = from[k + bit];
    }
  }
}

/* Blocks that the program has freed wait until here. Those of its locals are of the later kinds. */
static void polyad_forget_past(polyad_run *run) {
  polyad_past *past = (polyad_past *)run->past;
  const polyad_block *blocks = (polyad_block *)past->blocks.data;
  for (size_t kind = 0; kind < POLYAD_SIZES && !past->replaying; kind++) {
    for (void *block = past->spare[kind], *next; block; block = next) next = *(void **)block, free(block);
  }
  for (size_t k = 0; k < past->blocks.length; k++) {
    if (blocks[k].kind >= POLYAD_SIZES) free(blocks[k].data);
  }
  for (size_t k = 0; k < past->doomed.length && !past->replaying; k++) free(((void **)past->doomed.data)[k]);
  free(past->changes.data), free(past->marks.data), free(past->last.data), free(past->loops.data);
  free(past->journal.data), free(past->blocks.data), free(past->doomed.data), free(past);
}

static inline polyad_past *polyad_past_of(polyad_run *run) {
  if (!run->past) run->past = polyad_got(run, calloc(1, sizeof(polyad_past))), run->log = polyad_log, run->forget = polyad_forget_past;
  return (polyad_past *)run->past;
}

static void polyad_require_alike(polyad_run *run, int alike) {
  if (!alike) polyad_stop(run, POLYAD_SAY("a step went another way when it was repeated"));
}
