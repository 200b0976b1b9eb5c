static int polyad_same(const void *one, const void *other) { return one == other; }
