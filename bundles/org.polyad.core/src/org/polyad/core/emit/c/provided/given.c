static int polyad_given(const void *array) { return array != 0; }
