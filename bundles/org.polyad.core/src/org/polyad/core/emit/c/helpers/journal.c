/* A call with effects beyond memory runs once. */
static inline int polyad_first_time(polyad_run *run) {
  return !polyad_past_of(run)->replaying;
}

/* Keeps what such a call has given, or gives it again. */
static inline void polyad_recall(polyad_run *run, void *data, size_t bytes) {
  polyad_past *past = polyad_past_of(run);
  if (!past->marks.length || !bytes) return;
  if (!past->replaying) memcpy(polyad_more(run, &past->journal, bytes, 1), data, bytes);
  polyad_require_alike(run, bytes <= past->journal.length - past->recalled);
  memcpy(data, (char *)past->journal.data + past->recalled, bytes);
  polyad_log(run, &past->recalled, sizeof past->recalled);
  past->recalled += bytes;
}
