package org.polyad.run;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The result of some comparisons, with lines that tell of it. */
record Verdict(Kind kind, List<String> lines) {
  /** From best to worst. */
  enum Kind {
    AGREES,
    /** But for a few slopes that cannot be judged. */
    AGREES_IN_PART,
    UNDECIDED,
    DIFFERS;

    boolean passes() {
      return compareTo(UNDECIDED) < 0;
    }
  }

  static Verdict of(Kind kind, String... lines) {
    return new Verdict(kind, List.of(lines));
  }

  Verdict and(Verdict other) {
    return new Verdict(
        kind.compareTo(other.kind) > 0 ? kind : other.kind,
        Stream.concat(lines.stream(), other.lines.stream()).toList());
  }

  /** Such as "u[3] is 1.5, expected 1.25 (relative difference 1.7e-01)". */
  static String contrast(String what, double found, double expected) {
    double difference =
        found == expected
            ? 0
            : Math.abs(found - expected) / Math.max(Math.abs(found), Math.abs(expected));
    return String.format(
        Locale.ROOT,
        "%s is %.12g, expected %.12g (relative difference %.1e)",
        what,
        found,
        expected,
        difference);
  }
}
