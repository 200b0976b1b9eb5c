/* While there are snapshots, a block that is freed stays, and serves again for its kind: there are
   four sizes for each power of two. A page lists the blocks that start in it. */
static void *polyad_lease(polyad_run *run, size_t bytes, size_t first_kind) {
  polyad_past *past = polyad_past_of(run);
  size_t kind = first_kind, size = 16;
  if (bytes > PTRDIFF_MAX / 2) polyad_got(run, NULL);
  while (size < bytes) size += (size_t)4 << (kind++ - first_kind) / 4;
  void *data = past->spare[kind];
  if (data) {
    polyad_log(run, past->spare + kind, sizeof data), polyad_log(run, data, size);
    memcpy(past->spare + kind, data, sizeof data);
    return data;
  }
  if (past->used == past->blocks.length) {
    polyad_block *block = (polyad_block *)polyad_more(run, &past->blocks, 1, sizeof *block);
    block->kind = kind, block->data = NULL;
    block->data = polyad_got(run, malloc(size));
    polyad_page *page = polyad_page_of(run, (uintptr_t)block->data);
    block->neighbour = page->block, page->block = past->blocks.length;
  }
  polyad_log(run, &past->used, sizeof past->used);
  const polyad_block *block = (polyad_block *)past->blocks.data + past->used++;
  polyad_require_alike(run, block->kind == kind);
  return block->data;
}

static inline void *polyad_borrow(polyad_run *run, size_t bytes) {
  return polyad_lease(run, bytes, POLYAD_SIZES);
}

static inline void *polyad_acquire(polyad_run *run, size_t bytes) {
  return polyad_past_of(run)->marks.length ? polyad_lease(run, bytes, 0) : malloc(bytes);
}

static inline void *polyad_acquire_zeros(polyad_run *run, size_t count, size_t size) {
  void *data = size && count > PTRDIFF_MAX / size ? NULL : polyad_acquire(run, count * size);
  if (data) polyad_log(run, data, count * size), memset(data, 0, count * size);
  return data;
}

static void polyad_relinquish(polyad_run *run, const void *data) {
  polyad_past *past = polyad_past_of(run);
  const polyad_page *page = polyad_old_page(run, (uintptr_t)data);
  const polyad_block *all = (polyad_block *)past->blocks.data;
  size_t k = page ? page->block : 0;
  while (k && all[k - 1].data != data) k = all[k - 1].neighbour;
  if (k) {
    void **spare = past->spare + all[k - 1].kind;
    polyad_log(run, spare, sizeof *spare), polyad_log(run, data, sizeof *spare);
    memcpy(all[k - 1].data, spare, sizeof *spare);
    *spare = all[k - 1].data;
  } else if (!past->marks.length) {
    free((void *)(uintptr_t)data);
  } else if (data && !past->replaying) {
    *(const void **)polyad_more(run, &past->doomed, 1, sizeof data) = data;
  }
}
