/* The arrays of a loop nest that has a derivative of its own. That needs them apart, with their
   derivatives in one piece, and in the reverse sweep with the values that they had. */
enum { POLYAD_NEEDED = 32, POLYAD_INTACT = 64, POLYAD_JOINED = 128 };
typedef struct { uintptr_t base, start, shift, values, slopes; size_t bytes, size; int root, flags; } polyad_piece;

static void polyad_part(polyad_run *run, int root, const void *base, long first, long last, size_t size, int flags) {
  const uintptr_t at = (uintptr_t)base;
  const polyad_piece part = {at, at + (uintptr_t)first * size, 0, at, 0, (size_t)(last - first + 1) * size, size, root, flags};
  *(polyad_piece *)polyad_more(run, &run->parts, 1, sizeof part) = part;
}

static inline void *polyad_values(polyad_run *run, int part) {
  return (void *)((polyad_piece *)run->parts.data)[part].values;
}

static inline void *polyad_slopes(polyad_run *run, int part) {
  return (void *)((polyad_piece *)run->parts.data)[part].slopes;
}

static void polyad_add(void *to, const void *from, size_t bytes, size_t size) {
  for (size_t k = 0; size == sizeof(float) && k < bytes / size; k++) ((float *)to)[k] += ((const float *)from)[k];
  for (size_t k = 0; size == sizeof(double) && k < bytes / size; k++) ((double *)to)[k] += ((const double *)from)[k];
}

/* Between a part's piece and the places where its derivatives are kept. The adjoints of what is only
   read start from zero and are added, since several parts may share them. */
static void polyad_carry(polyad_run *run, const polyad_piece *part, int back) {
  const int adds = run->adjoint && !(part->flags & POLYAD_WRITTEN);
  const size_t width = run->width;
  char *piece = (char *)(part->slopes + (part->start - part->base) * width);
  if (adds && !back) memset(piece, 0, part->bytes * width);
  if (back ? !adds && !(part->flags & POLYAD_WRITTEN) : adds) return;
  for (size_t done = 0, size; done < part->bytes; done += size) {
    const uintptr_t at = part->start + done;
    size = part->shift || POLYAD_PAGE - at % POLYAD_PAGE > part->bytes - done ? part->bytes - done : POLYAD_PAGE - at % POLYAD_PAGE;
    void *kept = part->shift ? (void *)(at * width + part->shift) : polyad_paged(run, at);
    if (adds) polyad_add(kept, piece + done * width, size * width, part->size);
    else memcpy(back ? kept : piece + done * width, back ? piece + done * width : kept, size * width);
  }
}

/* Whether the caller's own derivatives serve, since no other part has the same. */
static int polyad_is_direct(const polyad_run *run, const polyad_piece *part) {
  const polyad_piece *all = (polyad_piece *)run->parts.data;
  for (const polyad_piece *other = all; part->shift && other < all + run->parts.length; other++) {
    const uintptr_t own = part->start * run->width + part->shift, theirs = other->start * run->width + other->shift;
    if (other != part && other->shift && own < theirs + other->bytes * run->width && theirs < own + part->bytes * run->width) return 0;
  }
  return part->shift != 0;
}

static inline int polyad_is_gathered(const polyad_run *run, const polyad_piece *part) {
  return (part->flags & (POLYAD_ACTIVE | POLYAD_JOINED)) == POLYAD_ACTIVE && !polyad_is_direct(run, part);
}

/* A part that is joined lies within the written one before it. */
static void polyad_gather(polyad_run *run) {
  polyad_piece *all = (polyad_piece *)run->parts.data, *written = all;
  size_t bytes = 0;
  for (polyad_piece *part = all; part < all + run->parts.length; part++) {
    if (polyad_is_gathered(run, part)) bytes += part->bytes * run->width / 64 * 64 + 64;
  }
  run->room.length = 0;
  uintptr_t room = bytes ? (uintptr_t)polyad_more(run, &run->room, bytes, 1) : 0;
  for (polyad_piece *part = all; part < all + run->parts.length; part++) {
    part->slopes = part->base * run->width + (part->flags & POLYAD_JOINED ? written->slopes - written->base * run->width : part->shift);
    if ((part->flags & POLYAD_ACTIVE) && (part->flags & POLYAD_WRITTEN)) written = part;
    if (!polyad_is_gathered(run, part)) continue;
    part->slopes = room - (part->start - part->base) * run->width;
    room += part->bytes * run->width / 64 * 64 + 64;
    polyad_carry(run, part, 0);
  }
}

static inline int polyad_is_copied(const polyad_piece *part) {
  return (part->flags & POLYAD_NEEDED) && !(part->flags & POLYAD_INTACT) && part->bytes;
}

/* The adjoint's plain products would make NaN of an infinity that the program discards later. */
static int polyad_is_finite(const polyad_piece *part) {
  const int wide = part->size == sizeof(double);
  uint64_t carries = 0;
  if (!(part->flags & POLYAD_NEEDED) || !(part->flags & (POLYAD_ACTIVE | POLYAD_PASSIVE)) || part->size > sizeof(double)) return 1;
  /* An exponent of all ones overflows into the sign. */
  for (size_t k = 0; wide && k < part->bytes / sizeof(double); k++) {
    uint64_t bits;
    memcpy(&bits, (const double *)part->start + k, sizeof bits);
    carries |= (bits & 0x7ff0000000000000u) + 0x10000000000000u;
  }
  for (size_t k = 0; !wide && k < part->bytes / sizeof(float); k++) {
    uint32_t bits;
    memcpy(&bits, (const float *)part->start + k, sizeof bits);
    carries |= (bits & 0x7f800000u) + 0x800000u;
  }
  return !(carries >> (wide ? 63 : 31));
}

static inline int polyad_collide(const polyad_piece *a, const polyad_piece *b) {
  return ((a->flags | b->flags) & POLYAD_WRITTEN) && a->bytes && b->bytes && a->start < b->start + b->bytes && b->start < a->start + a->bytes;
}

static void polyad_open(polyad_run *run) {
  polyad_piece *all = (polyad_piece *)run->parts.data;
  for (polyad_piece *part = all; part < all + run->parts.length; part++) {
    const int kind = part->flags & (POLYAD_ACTIVE | POLYAD_PASSIVE | POLYAD_WRITTEN);
    polyad_note(run, part->root, (const void *)part->start, part->bytes, kind);
    if (part->flags & POLYAD_ACTIVE) part->shift = polyad_shift(run, part->root, part->start);
    if (run->adjoint && !run->skimming && polyad_is_copied(part)) memcpy(polyad_put(run, part->bytes), (const void *)part->start, part->bytes);
  }
  if (!run->adjoint) polyad_gather(run);
  else if (all) memcpy(polyad_put(run, run->parts.length * sizeof *all), all, run->parts.length * sizeof *all);
}

/* Whether the nest's derivative can run, and is worth the trouble. If so, it is made ready. */
static int polyad_fits(polyad_run *run) {
  const polyad_piece *all = (polyad_piece *)run->parts.data;
  size_t elements = 0;
  int apart = 1;
  for (const polyad_piece *a = all; a < all + run->parts.length; a++) {
    elements += a->bytes / a->size;
    apart &= a->start % a->size == 0;
    for (const polyad_piece *b = all; b < a; b++) apart &= !polyad_collide(a, b);
  }
  if (!apart || (elements < 48 && POLYAD_MIN_PARALLEL_WORK > 0)) return run->parts.length = 0, 0;
  for (const polyad_piece *part = all; run->adjoint && part < all + run->parts.length; part++) {
    if (!polyad_is_finite(part)) return run->parts.length = 0, 0;
  }
  polyad_open(run);
  return 1;
}

/* The copies stay where they are on the tape, which only shrinks now. */
static void polyad_reopen(polyad_run *run, size_t count) {
  if (!count) return;
  polyad_piece *all = (polyad_piece *)polyad_more(run, &run->parts, count, sizeof *all);
  memcpy(all, polyad_get(run, count * sizeof *all), count * sizeof *all);
  for (polyad_piece *part = all + count; part-- > all;) {
    if (polyad_is_copied(part)) part->values = (uintptr_t)polyad_get(run, part->bytes) - (part->start - part->base);
  }
  polyad_gather(run);
}

/* What is written goes back first, since the adjoints of what is read may be added among it. */
static void polyad_close(polyad_run *run, int carries) {
  const polyad_piece *all = (polyad_piece *)run->parts.data;
  for (int reads = 0; carries && reads < 2; reads++) {
    for (const polyad_piece *part = all; part < all + run->parts.length; part++) {
      if (reads == !(part->flags & POLYAD_WRITTEN) && polyad_is_gathered(run, part)) polyad_carry(run, part, 1);
    }
  }
  run->parts.length = 0;
}
