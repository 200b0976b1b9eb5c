/* A loop that is reversed from snapshots. The steps before "end" are still to be reversed, and its
   own marks start at "first". */
typedef struct { int (*step)(polyad_run *, void *); void *state; long end, snapshots; size_t first; } polyad_loop;

static void polyad_snapshot(polyad_run *run, polyad_past *past, long step) {
  const polyad_mark mark = {past->changes.length, step};
  *(polyad_mark *)polyad_more(run, &past->marks, 1, sizeof mark) = mark;
  past->floor = mark.changes;
}

/* Goes back to the latest snapshot, and gives its step. */
static long polyad_undo(polyad_past *past) {
  const polyad_mark mark = ((polyad_mark *)past->marks.data)[past->marks.length - 1];
  while (past->changes.length > mark.changes) polyad_exchange((polyad_change *)past->changes.data + --past->changes.length, 1);
  past->floor = mark.changes;
  return mark.step;
}

/* Takes up to some steps, and keeps no tape of them. */
static long polyad_skim(polyad_run *run, const polyad_loop *loop, long most) {
  const size_t length = run->tape.length;
  long steps = 0;
  for (run->skimming++; steps < most && loop->step(run, loop->state); steps++) run->tape.length = length;
  run->skimming--;
  return steps;
}

/* The first sweep only counts. Within a step that is skimmed, there is nothing to come back to. */
static void polyad_sweep(polyad_run *run, int (*step)(polyad_run *, void *), void *state, long snapshots) {
  polyad_past *past = polyad_past_of(run);
  polyad_loop loop = {step, state, 0, snapshots, past->marks.length};
  if (!run->skimming) polyad_snapshot(run, past, 0);
  loop.end = polyad_skim(run, &loop, LONG_MAX);
  memcpy(polyad_put(run, sizeof loop), &loop, sizeof loop);
}

/* Before anything is taken back, all that has changed is kept as the program leaves it. */
static void polyad_rewind(polyad_run *run) {
  polyad_past *past = (polyad_past *)run->past;
  for (size_t k = 0; !past->replaying && k < past->changes.length; k++) {
    polyad_change *last = (polyad_change *)polyad_more(run, &past->last, 1, sizeof *last);
    *last = ((polyad_change *)past->changes.data)[k];
    polyad_exchange(last, 0);
  }
  past->replaying = run->rewound = 1;
  memcpy(polyad_more(run, &past->loops, 1, sizeof(polyad_loop)), polyad_get(run, sizeof(polyad_loop)), sizeof(polyad_loop));
}

/* Where the binomial schedule has its next snapshot. With s of them and t repeats, it reaches (s + t)! / (s! t!) steps. */
static long polyad_stride(long steps, long snapshots) {
  double reach = 1, before = 1, repeats = 0;
  if (snapshots <= 1) return steps - 1;
  while (reach < (double)steps) before = reach, repeats++, reach = reach * ((double)snapshots + repeats) / repeats;
  const double rest = (double)steps - before * (double)snapshots / ((double)snapshots + repeats - 1);
  const long stride = (long)((before < rest ? before : rest) + 0.5);
  return stride < 1 ? 1 : stride < steps ? stride : steps - 1;
}

/* Puts the last step that has not been reversed on the tape, if there is one. */
static int polyad_retape(polyad_run *run) {
  polyad_past *past = (polyad_past *)run->past;
  polyad_loop *const latest = (polyad_loop *)past->loops.data + (past->loops.length - 1);
  const polyad_loop loop = *latest;
  while (past->marks.length > loop.first + 1 && ((polyad_mark *)past->marks.data)[past->marks.length - 1].step >= loop.end) past->marks.length--;
  long at = polyad_undo(past);
  if (!latest->end--) return past->marks.length--, past->loops.length--, 0;
  while (loop.end - at > 1) {
    const long stride = polyad_stride(loop.end - at, loop.snapshots - (long)(past->marks.length - loop.first) + 1);
    polyad_require_alike(run, polyad_skim(run, &loop, stride) == stride);
    at += stride;
    if (loop.end - at > 1) polyad_snapshot(run, past, at);
  }
  polyad_require_alike(run, loop.step(run, loop.state));
  return 1;
}

static void polyad_finish(polyad_run *run) {
  polyad_past *past = (polyad_past *)run->past;
  for (size_t k = 0; past && k < past->last.length; k++) polyad_exchange((polyad_change *)past->last.data + k, 1);
  if (past) past->replaying = 0;
}
