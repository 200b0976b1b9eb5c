/* Each pointer that stems from the caller has a root, by number; any other has the root 0. A root
   knows how far from its data the caller keeps their derivatives, and which of them were used.
   All other derivatives are in pages, by the address of their values. */
enum { POLYAD_ACTIVE = 1, POLYAD_PASSIVE = 2, POLYAD_WRITTEN = 4, POLYAD_OUTPUT = 8, POLYAD_NAMED = 16, POLYAD_TABLE = 256 };
enum { POLYAD_PAGE = 4096 };
typedef struct { uintptr_t base, low, high, shifts[3]; int region, flags, choice; } polyad_root;

/* The members that have derivatives, where not all do. A choice of 0 takes in everything. */
typedef struct { size_t offset, size, period; int parent, pointer; } polyad_choice;

static inline polyad_root *polyad_root_of(polyad_run *run, int root) {
  return (polyad_root *)run->roots.data + (root - 1);
}

/* How many derivatives a number has. The directions of a Hessian share its adjoints. */
static inline size_t polyad_spread(const polyad_run *run, int plane) { return run->hessian && !plane ? 1 : run->width; }

/* The flags count the tables of pointers on the way to the numbers, which alone have directions. */
static inline uintptr_t polyad_stretched(const polyad_run *run, int plane, int flags, uintptr_t at) {
  return flags >= POLYAD_TABLE ? at : at * polyad_spread(run, plane);
}

static int polyad_given(polyad_run *run, const void *data, const void *slopes, int region, int flags, int choice) {
  if (!data) return 0;
  const uintptr_t base = (uintptr_t)data;
  const uintptr_t shift = slopes && (run->directions || run->hessian) ? (uintptr_t)slopes - polyad_stretched(run, 0, flags, base) : 0;
  const polyad_root root = {base, UINTPTR_MAX, 0, {shift, 0, 0}, region, flags, choice};
  *(polyad_root *)polyad_more(run, &run->roots, 1, sizeof root) = root;
  return (int)run->roots.length;
}

/* The choice among the members of a struct of some size. With a size of 0 it takes in all. */
static int polyad_choose(polyad_run *run, int parent, size_t offset, size_t size, size_t period, int pointer) {
  const polyad_choice choice = {offset, size, period, parent, pointer};
  *(polyad_choice *)polyad_more(run, &run->choices, 1, sizeof choice) = choice;
  return (int)run->choices.length;
}

/* Gives -1 for a place that is not chosen, and otherwise the choice within what it points to. */
static int polyad_chosen(polyad_run *run, const polyad_root *root, uintptr_t at) {
  const polyad_choice *all = (polyad_choice *)run->choices.data;
  ptrdiff_t offset = (ptrdiff_t)(at - root->base);
  for (int choice = root->choice; choice;) {
    const ptrdiff_t period = (ptrdiff_t)all[choice - 1].period;
    size_t k = 0;
    offset = (offset % period + period) % period;
    while (k < run->choices.length && (all[k].parent != choice || (size_t)offset - all[k].offset >= all[k].size)) k++;
    if (k == run->choices.length) return -1;
    offset -= (ptrdiff_t)all[k].offset;
    choice = all[k].period ? (int)k + 1 : 0;
    if (all[k].pointer) return choice;
  }
  return 0;
}

static inline polyad_page *polyad_slot(polyad_page *pages, size_t slots, uintptr_t key) {
  size_t k = (size_t)(key * 0x9e3779b97f4a7c15u >> 32) & (slots - 1);
  while (pages[k].key && pages[k].key != key) k = (k + 1) & (slots - 1);
  return pages + k;
}

static polyad_page *polyad_new_page(polyad_run *run, uintptr_t key) {
  if (2 * run->page_count >= run->page_slots) {
    const size_t slots = run->page_slots ? 4 * run->page_slots : 16;
    polyad_page *pages = (polyad_page *)polyad_got(run, calloc(slots, sizeof *pages));
    for (size_t k = 0; k < run->page_slots; k++) {
      if (run->pages[k].key) *polyad_slot(pages, slots, run->pages[k].key) = run->pages[k];
    }
    free(run->pages);
    run->pages = pages, run->page_slots = slots;
  }
  polyad_page *page = polyad_slot(run->pages, run->page_slots, key);
  page->key = key, run->page_count++;
  /* The slack is for a number that a packed struct lays across two pages. Notes far from any address have no directions. */
  page->slopes = (char *)polyad_got(run, calloc(POLYAD_PAGE + sizeof(long double), key >> 50 ? 1 : run->hessian ? 3 * run->width : run->width));
  return page;
}

/* NULL if nothing has used the page yet. */
static inline polyad_page *polyad_old_page(polyad_run *run, uintptr_t at) {
  polyad_page *page = run->pages ? polyad_slot(run->pages, run->page_slots, at / POLYAD_PAGE + 1) : NULL;
  return page && page->key ? page : NULL;
}

static inline polyad_page *polyad_page_of(polyad_run *run, uintptr_t at) {
  polyad_page *page = polyad_old_page(run, at);
  return page ? page : polyad_new_page(run, at / POLYAD_PAGE + 1);
}

static inline void polyad_note(polyad_run *run, int root, const void *place, size_t size, int flags) {
  if (!root || !size) return;
  polyad_root *own = polyad_root_of(run, root);
  const uintptr_t at = (uintptr_t)place;
  if (at < own->low) own->low = at;
  if (at + size > own->high) own->high = at + size;
  own->flags |= flags;
}

/* How far from a place the caller has its derivative, or 0. */
static inline uintptr_t polyad_shift(polyad_run *run, int root, uintptr_t at) {
  const polyad_root *own = root ? polyad_root_of(run, root) : NULL;
  return !own || (own->choice && polyad_chosen(run, own, at) < 0) ? 0 : own->shifts[run->plane];
}

static inline void *polyad_paged(polyad_run *run, uintptr_t at) {
  return polyad_page_of(run, at)->slopes + at % POLYAD_PAGE * polyad_spread(run, run->plane) + run->plane * run->width * (POLYAD_PAGE + sizeof(long double));
}

static inline void *polyad_shadow(polyad_run *run, int root, const void *place, size_t size, int flags) {
  const uintptr_t at = (uintptr_t)place, shift = polyad_shift(run, root, at);
  polyad_note(run, root, place, size, flags);
  return shift ? (void *)(at * polyad_spread(run, run->plane) + shift) : polyad_paged(run, at);
}

static inline void polyad_keep(polyad_run *run, void *place) {
  ((polyad_word *)polyad_put(run, sizeof place))->place = place;
}

/* The adjoint of the place that was last kept. */
static inline void *polyad_place(polyad_run *run) {
  return ((polyad_word *)polyad_get(run, sizeof(void *)))->place;
}

static inline void *polyad_in_plane(polyad_run *run, int plane, int root, const void *place, size_t size, int flags) {
  run->plane = plane;
  void *slope = polyad_shadow(run, root, place, size, flags);
  run->plane = 0;
  return slope;
}

/* A step that is skimmed will not be reversed from this tape. */
static inline void polyad_track(polyad_run *run, int root, const void *place, size_t size, int flags) {
  if (run->skimming) polyad_note(run, root, place, size, flags);
  else polyad_keep(run, polyad_shadow(run, root, place, size, flags));
  if (run->hessian) polyad_keep(run, polyad_in_plane(run, 2, root, place, size, flags));
}

#define polyad_in(run, root, p) polyad_in_plane(run, (run)->hessian, root, p, sizeof *(p), POLYAD_ACTIVE)
#define polyad_out(run, root, p) polyad_in_plane(run, (run)->hessian, root, p, sizeof *(p), POLYAD_ACTIVE | POLYAD_WRITTEN)
#define polyad_reads(run, root, p) polyad_track(run, root, p, sizeof *(p), POLYAD_ACTIVE)
#define polyad_writes(run, root, p) polyad_track(run, root, p, sizeof *(p), POLYAD_ACTIVE | POLYAD_WRITTEN)
#define polyad_sees(run, root, p) polyad_note(run, root, p, sizeof *(p), POLYAD_PASSIVE)
#define polyad_sets(run, root, p) polyad_note(run, root, p, sizeof *(p), POLYAD_PASSIVE | POLYAD_WRITTEN)
