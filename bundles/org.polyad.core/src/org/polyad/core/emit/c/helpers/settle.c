static int polyad_by_address(const void *one, const void *other) {
  const polyad_root *a = (const polyad_root *)one, *b = (const polyad_root *)other;
  return (a->low > b->low) - (a->low < b->low);
}

static int polyad_differ(const polyad_root *a, const polyad_root *b) {
  return memcmp(a->shifts, b->shifts, sizeof a->shifts);
}

static int polyad_by_kind(const void *one, const void *other) {
  const polyad_root *a = (const polyad_root *)one, *b = (const polyad_root *)other;
  if (a->region != b->region) return a->region < b->region ? -1 : 1;
  return polyad_differ(a, b) ? polyad_differ(a, b) : polyad_by_address(a, b);
}

/* Two ways to one place are right if both lead to one derivative, or if nothing writes there. The
   regions from -1 down are the planes of the caller's derivatives. */
static int polyad_clash(const polyad_root *a, const polyad_root *b, int adjoint) {
  const int flags = a->flags | b->flags, written = flags & POLYAD_WRITTEN;
  if ((a->region < 0) != (b->region < 0)) return written || (adjoint && a->region != -2 && b->region != -2);
  if (a->region < 0 && a->region != b->region) return 1;
  if (polyad_differ(a, b)) return written || (flags & POLYAD_NAMED);
  return written && (flags & POLYAD_PASSIVE);
}

/* Fails if data overlap in a way that the derivative could not follow. */
static void polyad_settle(polyad_run *run) {
  for (size_t k = 0; k < run->roots.length; k++) {
    polyad_root span = *polyad_root_of(run, (int)k + 1);
    if (span.low >= span.high) continue;
    *(polyad_root *)polyad_more(run, &run->spans, 1, sizeof span) = span;
    for (int plane = 0; plane < 3 && (span.flags & POLYAD_ACTIVE); plane++) {
      const uintptr_t shift = span.shifts[plane], width = polyad_spread(run, plane);
      const polyad_root image = {0, span.low * width + shift, span.high * width + shift, {shift, 0, 0}, -1 - plane, span.flags & POLYAD_WRITTEN, 0};
      if (shift) *(polyad_root *)polyad_more(run, &run->spans, 1, sizeof image) = image;
    }
  }
  polyad_root *spans = (polyad_root *)run->spans.data;
  size_t count = 0;
  if (!spans) return;
  qsort(spans, run->spans.length, sizeof *spans, polyad_by_kind);
  for (size_t k = 0; k < run->spans.length; k++) {
    polyad_root *last = spans + (count ? count - 1 : 0);
    if (count && last->region == spans[k].region && !polyad_differ(last, spans + k) && spans[k].low < last->high) {
      if (spans[k].high > last->high) last->high = spans[k].high;
      last->flags |= spans[k].flags;
    } else {
      spans[count++] = spans[k];
    }
  }
  qsort(spans, count, sizeof *spans, polyad_by_address);
  for (size_t k = 0; k < count; k++) {
    for (size_t next = k + 1; next < count && spans[next].low < spans[k].high; next++) {
      if (polyad_clash(spans + k, spans + next, run->adjoint)) polyad_stop(run, POLYAD_SAY("an array overlaps another array"));
    }
  }
}
