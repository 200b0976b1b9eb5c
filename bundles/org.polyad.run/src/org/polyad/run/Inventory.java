package org.polyad.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.polyad.core.emit.c.CTypeNames;
import org.polyad.core.ir.DataType;
import org.polyad.core.source.SourceFile;

/**
 * All that a trial provides for a call.
 *
 * @param items the objects that objects.c holds. The other parameters are passed straight from
 *     their slots.
 * @param anatomy present for a program with state, which objects.c runs
 */
record Inventory(
    List<Slot> slots, List<Item> items, Optional<Anatomy> anatomy, Optional<SetUp> setUp) {
  /**
   * A parameter, a global or the result, as one object of its C type.
   *
   * @param file the source that can name it, if it is a global
   * @param isWalked whether its derivative mirrors what the program has built
   * @param isBuilt whether it starts as a pointer to a struct of zeros
   */
  record Item(
      int index,
      String name,
      DataType type,
      Optional<SourceFile> file,
      boolean isWalked,
      boolean isBuilt) {
    /** The C for its address, or for that of its derivative. */
    String address(boolean derivative) {
      return "polyad_object(" + index + (derivative ? ", 1)" : ", 0)");
    }
  }

  /** For a kernel without a set-up. */
  static Inventory of(List<Slot> slots) {
    return new Inventory(slots, List.of(), Optional.empty(), Optional.empty());
  }

  Optional<Item> item(String name) {
    return items.stream().filter(item -> item.name().equals(name)).findFirst();
  }

  List<Slot> slotsOf(String owner, Predicate<Slot> which) {
    return slots.stream().filter(slot -> slot.owner().name().equals(owner)).filter(which).toList();
  }

  CTypeNames typeNames() {
    return new CTypeNames(items.stream().map(Item::type).toList());
  }
}
