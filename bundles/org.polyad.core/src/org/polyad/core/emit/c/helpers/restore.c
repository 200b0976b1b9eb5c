static inline $T polyad_restore$N(polyad_run *run) {
  $T value;
  memcpy(&value, polyad_get(run, sizeof value), sizeof value);
  return value;
}
