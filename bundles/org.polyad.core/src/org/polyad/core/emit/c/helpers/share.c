/* The calling thread's share of the iterations from first to last. Some compilers lose part
 * of a sum where one directive gives a loop both threads and lanes. */
typedef struct {
  long first, last;
} polyad_range;

static inline polyad_range polyad_share(long first, long last, long step) {
  const polyad_range all = {first, last}, none = {step > 0, step < 0};
  const long team = POLYAD_TEAM;
  if (team == 1 || (step > 0 ? first > last : first < last)) return all;
  const long thread = POLYAD_THREAD, count = (last - first) / step + 1;
  const long each = count / team, rest = count % team, length = each + (thread < rest);
  if (length == 0) return none;
  first += (thread * each + (thread < rest ? thread : rest)) * step;
  const polyad_range own = {first, first + (length - 1) * step};
  return own;
}
