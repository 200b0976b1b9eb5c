/* The graph of a sparse Jacobian. Nodes count from 1, and the first are the columns. Their arcs are
   on the tape, and "nodes" has the end of each one's. A real's derivative is its node, or 0. */
typedef struct { long double slope; size_t from; } polyad_arc;

/* A float holds the number in its bits, as a normal one. */
enum { POLYAD_FIRST_FLOAT = 0x800000, POLYAD_MOST_NODES = 0x7e000000 };

static inline size_t polyad_node_in(const void *slope, size_t size) {
  uint32_t bits;
  if (size != sizeof bits) return (size_t)polyad_real(slope, size);
  memcpy(&bits, slope, sizeof bits);
  return bits ? bits - POLYAD_FIRST_FLOAT : 0;
}

static inline void polyad_join(polyad_run *run, size_t from, long double slope) {
  const polyad_arc arc = {slope, from};
  if (from) *(polyad_arc *)polyad_more(run, &run->tape, 1, sizeof arc) = arc;
}

static inline void polyad_name_node(size_t node, void *slope, size_t size) {
  const uint32_t bits = node ? (uint32_t)node + POLYAD_FIRST_FLOAT : 0;
  if (size == sizeof bits) memcpy(slope, &bits, sizeof bits);
  else polyad_set_real(slope, size, (long double)node);
}

static inline size_t polyad_new_node(polyad_run *run) {
  if (run->nodes.length > POLYAD_MOST_NODES) polyad_got(run, NULL);
  *(size_t *)polyad_more(run, &run->nodes, 1, sizeof(size_t)) = run->tape.length;
  return run->nodes.length - 1;
}

/* The node of the latest arcs. A constant has none, and a copy needs none of its own. */
static inline size_t polyad_close_node(polyad_run *run) {
  const size_t first = ((size_t *)run->nodes.data)[run->nodes.length - 1];
  const polyad_arc *arcs = (const polyad_arc *)run->tape.data;
  if (run->tape.length == first + 1 && arcs[first].slope == 1) return arcs[--run->tape.length].from;
  return run->tape.length == first ? 0 : polyad_new_node(run);
}

#define polyad_edge(run, p, slope) polyad_join(run, polyad_node_in(p, sizeof *(p)), slope)
#define polyad_node(run, p) polyad_name_node(polyad_close_node(run), p, sizeof *(p))

static void polyad_open_graph(polyad_run *run) {
  const polyad_stretch *all = (const polyad_stretch *)run->sides.data;
  polyad_new_node(run);
  for (const polyad_stretch *side = all; side < all + run->sides.length; side++) {
    for (size_t k = 0; k < side->count; k++) polyad_name_node(polyad_new_node(run), polyad_element(run, side, k, 0), side->size);
  }
  polyad_snapshot(run, polyad_past_of(run), 0);
}

/* The nodes that a row has reached, in a heap with the latest on top, and its slope in each. */
typedef struct { long double *sums; size_t *heap, length; char *queued; } polyad_front;

static void polyad_reach(polyad_front *front, size_t node, long double slope) {
  front->sums[node] += slope;
  if (front->queued[node]) return;
  size_t at = front->length++;
  for (; at && front->heap[(at - 1) / 2] < node; at = (at - 1) / 2) front->heap[at] = front->heap[(at - 1) / 2];
  front->heap[at] = node, front->queued[node] = 1;
}

static polyad_arc polyad_latest(polyad_front *front) {
  size_t *heap = front->heap, at = 0;
  const polyad_arc top = {front->sums[heap[0]], heap[0]};
  const size_t last = heap[--front->length];
  for (size_t next = 1; next < front->length; at = next, next = 2 * at + 1) {
    next += next + 1 < front->length && heap[next + 1] > heap[next];
    if (heap[next] < last) break;
    heap[at] = heap[next];
  }
  heap[at] = last, front->sums[top.from] = 0, front->queued[top.from] = 0;
  return top;
}

/* Adds a row's entries, from the last column to the first. A zero wins over an infinity. */
static void polyad_read_row(polyad_run *run, polyad_front *front, size_t root, size_t columns) {
  const size_t *ends = (const size_t *)run->nodes.data;
  const polyad_arc *arcs = (const polyad_arc *)run->tape.data;
  if (root) polyad_reach(front, root, 1);
  while (front->length) {
    const polyad_arc top = polyad_latest(front);
    if (top.from <= columns) *(polyad_arc *)polyad_more(run, &run->entries, 1, sizeof top) = top;
    for (size_t k = ends[top.from - 1]; k < ends[top.from]; k++) {
      polyad_reach(front, arcs[k].from, top.slope == 0 || arcs[k].slope == 0 ? 0 : top.slope * arcs[k].slope);
    }
  }
  if (run->entries.length > INT_MAX - 2) polyad_stop(run, POLYAD_SAY("the Jacobian has too many entries for an int"));
}

static void *polyad_scratch(polyad_run *run, size_t bytes) {
  run->room.length = 0;
  return memset(polyad_more(run, &run->room, bytes, 1), 0, bytes);
}

/* Gives each column in turn the first colour that its rows lack. The entries of a column are linked. */
static int polyad_colour(polyad_run *run, int rows, int columns, const int *row_start, const int *column, int *colour) {
  const size_t entries = (size_t)row_start[rows];
  int *head = (int *)polyad_scratch(run, (2 * (entries + (size_t)columns) + 1) * sizeof *head), colours = 1;
  int *barred = head + columns, *next = barred + columns + 1, *row_of = next + entries;
  for (int row = 0; row < rows; row++) {
    for (int k = row_start[row]; k < row_start[row + 1]; k++) row_of[k] = row, next[k] = head[column[k]], head[column[k]] = k + 1;
  }
  for (int own = 0; own < columns; own++) {
    for (int entry = head[own]; entry; entry = next[entry - 1]) {
      for (int k = row_start[row_of[entry - 1]]; k < entry - 1; k++) barred[colour[column[k]]] = own + 1;
    }
    for (colour[own] = 0; barred[colour[own]] == own + 1;) colour[own]++;
    if (colour[own] >= colours) colours = colour[own] + 1;
  }
  return colours;
}

/* Takes back all that the program has done. Its new blocks go with those of its locals. */
static void polyad_retract(polyad_past *past) {
  polyad_undo(past);
  past->doomed.length = 0;
  for (size_t k = 0; k < past->blocks.length; k++) ((polyad_block *)past->blocks.data)[k].kind = POLYAD_SIZES;
}

static void polyad_fill_rows(polyad_run *run, int capacity, int *row_start, int *column, void *value, int *colour, int *colours,
    size_t size, void *result, size_t result_size) {
  const polyad_stretch *all = (const polyad_stretch *)run->sides.data, *end = all + run->sides.length;
  const size_t nodes = run->nodes.length;
  size_t columns = 0;
  int rows = 0;
  polyad_front front;
  front.sums = (long double *)polyad_scratch(run, nodes * (sizeof *front.sums + sizeof *front.heap + 1));
  front.heap = (size_t *)(front.sums + nodes), front.queued = (char *)(front.heap + nodes), front.length = 0;
  for (const polyad_stretch *side = all; side < end; side++) columns += side->is_row ? 0 : side->count;
  row_start[0] = 0;
  for (const polyad_stretch *side = all; side < end; side++) {
    for (size_t k = 0; side->is_row && k < side->count; k++) {
      if (rows > INT_MAX - 2) polyad_stop(run, POLYAD_SAY("the Jacobian has too many rows or columns for an int"));
      polyad_read_row(run, &front, polyad_node_in(polyad_element(run, side, k, 0), side->size), columns);
      row_start[++rows] = (int)run->entries.length;
    }
  }
  if (row_start[rows] > capacity) {
    polyad_retract(polyad_past_of(run));
    if (result) memset(result, 0, result_size);
    if (*colours > 0) *colours = 0, polyad_stop(run, POLYAD_SAY("the pattern has changed, and has more entries than capacity"));
    return;
  }
  for (int row = 0; row < rows; row++) {
    for (int k = row_start[row]; k < row_start[row + 1]; k++) {
      const polyad_arc entry = ((const polyad_arc *)run->entries.data)[row_start[row + 1] - 1 - (k - row_start[row])];
      column[k] = (int)entry.from - 1;
      polyad_set_real((char *)value + (size_t)k * size, size, entry.slope);
    }
  }
  *colours = polyad_colour(run, rows, (int)columns, row_start, column, colour);
}
