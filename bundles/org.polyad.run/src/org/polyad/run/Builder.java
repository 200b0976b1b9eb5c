package org.polyad.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds a harness around a subject, in the target's language. Its text names the compiler. */
interface Builder {
  /** The flags are for a C compiler. */
  static Builder of(Subject subject, Workshop workshop, Settings settings, List<String> flags) {
    return subject.java().isPresent()
        ? new JavaBuilder(workshop, settings, flags.contains(Toolchain.FORCE_THREADS))
        : new Toolchain(workshop, settings, flags);
  }

  void build(Subject subject, Inventory inventory, Map<Slot, String> fills);

  boolean hasThreads();

  /** The GPU that the program is built for, if it is. */
  default Optional<Gpu> gpu() {
    return Optional.empty();
  }

  /** A sentence that users should read beside the results. */
  default Optional<String> caveat() {
    return Optional.empty();
  }
}
