/* Some rows or columns of a Jacobian. A direct one is the directions of a local. */
typedef struct { uintptr_t data; size_t count, size; int is_row, direct; } polyad_stretch;

static void polyad_side(polyad_run *run, const void *data, long count, size_t size, int is_row, int direct) {
  const polyad_stretch own = {(uintptr_t)data, (size_t)count, size, is_row, direct}, *all = (polyad_stretch *)run->sides.data;
  for (size_t k = 0; k < run->sides.length && count && !is_row; k++) {
    if (!direct && !all[k].direct && all[k].count && own.data < all[k].data + all[k].count * all[k].size && all[k].data < own.data + own.count * size) {
      polyad_stop(run, POLYAD_SAY("an array overlaps another array"));
    }
  }
  *(polyad_stretch *)polyad_more(run, &run->sides, 1, sizeof own) = own;
}

static char *polyad_element(polyad_run *run, const polyad_stretch *side, size_t element, size_t direction) {
  char *first = side->direct ? (char *)side->data : (char *)polyad_shadow(run, 0, (const void *)(side->data + element * side->size), 0, 0);
  return first + direction * side->size;
}

static void polyad_set_real(void *to, size_t size, long double value) {
  if (size == sizeof(float)) *(float *)to = (float)value;
  else if (size == sizeof(double)) *(double *)to = (double)value;
  else *(long double *)to = value;
}

static long double polyad_real(const void *from, size_t size) {
  return size == sizeof(float) ? *(const float *)from : size == sizeof(double) ? *(const double *)from : *(const long double *)from;
}

/* Each row of an adjoint, and each column of a tangent, has a direction. */
static void polyad_seed_side(polyad_run *run) {
  const polyad_stretch *all = (polyad_stretch *)run->sides.data;
  size_t direction = 0;
  for (const polyad_stretch *side = all; side < all + run->sides.length; side++) {
    for (size_t k = 0; side->is_row == run->adjoint && k < side->count; k++) {
      polyad_set_real(polyad_element(run, side, k, direction++), side->size, 1);
    }
  }
}

static void polyad_fill_matrix(polyad_run *run, void *matrix, size_t size) {
  const polyad_stretch *all = (polyad_stretch *)run->sides.data, *end = all + run->sides.length;
  size_t columns = 0, number = 0;
  for (const polyad_stretch *side = all; side < end; side++) columns += side->is_row ? 0 : side->count;
  for (const polyad_stretch *side = all; side < end; side++) {
    for (size_t k = 0; side->is_row != run->adjoint && k < side->count; k++, number++) {
      const char *from = polyad_element(run, side, k, 0);
      for (size_t d = 0; d < run->directions; d++, from += side->size) {
        polyad_set_real((char *)matrix + (run->adjoint ? d * columns + number : number * columns + d) * size, size, polyad_real(from, side->size));
      }
    }
  }
}
