/* A pointer in memory has its root beside it, in the page of its own address. */
static inline polyad_link *polyad_link_of(polyad_run *run, uintptr_t cell) {
  polyad_page *page = polyad_page_of(run, cell);
  if (!page->links) page->links = (polyad_link *)polyad_got(run, calloc(POLYAD_PAGE / sizeof(void *), sizeof(polyad_link)));
  return page->links + cell % POLYAD_PAGE / sizeof(void *);
}

static inline const void *polyad_pointer(uintptr_t cell) {
  const void *value;
  memcpy(&value, (const void *)cell, sizeof value);
  return value;
}

/* One that the caller has set finds its derivatives through the same member of the caller's. */
static void polyad_discover(polyad_run *run, int owner, uintptr_t cell, int region, polyad_link *link) {
  const int choice = owner ? polyad_chosen(run, polyad_root_of(run, owner), cell) : -1;
  polyad_root outer = {0, 0, 0, {0, 0, 0}, 0, 0, 0};
  if (choice >= 0) outer = *polyad_root_of(run, owner);
  const int flags = (outer.flags & POLYAD_OUTPUT) + (outer.flags >= POLYAD_TABLE ? outer.flags / POLYAD_TABLE - 1 : 0) * POLYAD_TABLE;
  if (run->log) run->log(run, link, sizeof *link);
  link->value = polyad_pointer(cell);
  link->root = polyad_given(run, link->value, NULL, region, flags, choice < 0 ? 0 : choice);
  for (int plane = 0; link->root && plane < 3; plane++) {
    const void *slopes = outer.shifts[plane] ? polyad_pointer(cell + outer.shifts[plane]) : NULL;
    if (slopes) polyad_root_of(run, link->root)->shifts[plane] = (uintptr_t)slopes - polyad_stretched(run, plane, flags, (uintptr_t)link->value);
  }
}

static inline int polyad_follow(polyad_run *run, int owner, const void *cell, int region) {
  polyad_link *link = polyad_link_of(run, (uintptr_t)cell);
  if (link->value != polyad_pointer((uintptr_t)cell)) polyad_discover(run, owner, (uintptr_t)cell, region, link);
  return link->root;
}

typedef struct { uintptr_t cell; int owner; } polyad_watch;

static inline void polyad_bind(polyad_run *run, int owner, const void *cell, const void *value, int root) {
  const polyad_watch watch = {(uintptr_t)cell, owner};
  polyad_link *link = polyad_link_of(run, watch.cell);
  if (run->log) run->log(run, link, offsetof(polyad_link, watched));
  link->value = value, link->root = root;
  if (link->watched || !polyad_shift(run, owner, watch.cell)) return;
  link->watched = 1;
  *(polyad_watch *)polyad_more(run, &run->watched, 1, sizeof watch) = watch;
}

static int polyad_is_seeded(const polyad_run *run, const polyad_root *root) {
  for (uintptr_t at = root->low * polyad_spread(run, run->plane); at < root->high * polyad_spread(run, run->plane); at++) {
    if (*(const char *)(at + root->shifts[run->plane])) return 1;
  }
  return 0;
}

/* For the caller's pointers that now lead elsewhere. A tangent's follow them. An adjoint's seeds
   were laid out before anybody knew where they would lead. */
static void polyad_follow_up(polyad_run *run) {
  for (size_t k = 0; k < run->watched.length; k++) {
    const polyad_watch watch = ((polyad_watch *)run->watched.data)[k];
    const polyad_root *owner = polyad_root_of(run, watch.owner);
    const polyad_link link = *polyad_link_of(run, watch.cell);
    const polyad_root *root = link.root ? polyad_root_of(run, link.root) : NULL;
    const void *given = owner->shifts[run->plane] ? polyad_pointer(watch.cell + owner->shifts[run->plane]) : NULL;
    const void *due = root && root->shifts[run->plane] ? (const char *)(polyad_stretched(run, run->plane, root->flags, (uintptr_t)link.value) + root->shifts[run->plane]) : NULL;
    if (!link.value || !given || given == due) continue;
    if (due && !run->adjoint) {
      memcpy((void *)(watch.cell + owner->shifts[run->plane]), &due, sizeof due);
    } else if ((owner->flags & POLYAD_OUTPUT) && (!due || ((root->flags & POLYAD_WRITTEN) && polyad_is_seeded(run, root)))) {
      polyad_stop(run, POLYAD_SAY("a pointer in an output now leads to other data than its derivative is for"));
    }
  }
}
