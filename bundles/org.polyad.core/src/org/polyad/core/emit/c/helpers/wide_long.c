/* Offsets and counts are computed in long. */
typedef char polyad_long_must_have_64_bits[sizeof(long) == 8 ? 1 : -1];
