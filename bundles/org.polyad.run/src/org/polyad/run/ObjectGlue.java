package org.polyad.run;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.polyad.core.emit.c.CTypeNames;
import org.polyad.core.source.SourceFile;

/** Writes the C that tells objects.c of a program's objects, and the call of its set-up. */
final class ObjectGlue {
  private static final String NO_SET_UP =
      "void polyad_set_up(void **values, void **derivatives, double *scalars) {}\n";

  private ObjectGlue() {}

  /** A file of its own. */
  static String tables(Inventory inventory) {
    CTypeNames names = inventory.typeNames();
    TypeTable types = new TypeTable(inventory.anatomy().orElseThrow(), names);
    StringBuilder roots = new StringBuilder();
    StringBuilder globals = new StringBuilder();
    for (Inventory.Item item : inventory.items()) {
      roots.append(
          "{%d, %d, %d}, "
              .formatted(
                  types.index(item.type()), item.isWalked() ? 1 : 0, item.isBuilt() ? 1 : 0));
      item.file()
          .ifPresent(
              any ->
                  globals.append(
                      "  { void *polyad_global%1$d(void); if (polyad_root == %1$d) return polyad_global%1$d(); }\n"
                          .formatted(item.index())));
    }
    String text =
        """
        const long polyad_root_count = %d, polyad_roots[][3] = {%s{0}};
        const long polyad_found[] = {%s-1};
        void *polyad_global(int polyad_root) {
        %s  return 0;
        }
        """
                .formatted(inventory.items().size(), roots, found(inventory, types), globals)
            + types.print()
            + Glue.items(inventory, names)
            + (inventory.setUp().isPresent() ? "" : NO_SET_UP);
    return names.declarations() + text;
  }

  /** A real that several slots reach goes to the first, so the chosen ones lead. */
  private static String found(Inventory inventory, TypeTable types) {
    StringBuilder text = new StringBuilder();
    inventory.slots().stream()
        .filter(Slot::isFound)
        .sorted(
            Comparator.comparing((Slot slot) -> !slot.independent())
                .thenComparing(slot -> !slot.dependent()))
        .forEach(
            slot -> {
              List<String> path = List.of(slot.name().split("\\."));
              text.append(
                  "%d, %d, %d, "
                      .formatted(
                          slot.index(),
                          inventory.item(path.getFirst()).orElseThrow().index(),
                          path.size() - 1));
              path.stream()
                  .skip(1)
                  .forEach(member -> text.append(types.member(member)).append(", "));
            });
    return text.toString();
  }

  /** What follows the text of a source, where its statics can be named. */
  static String after(SourceFile source, Inventory inventory) {
    return inventory.items().stream()
            .filter(
                item -> item.file().filter(file -> file.name().equals(source.name())).isPresent())
            .map(
                item ->
                    "void *polyad_global%d(void) { return (void *)&%s; }\n"
                        .formatted(item.index(), item.name()))
            .collect(Collectors.joining())
        + inventory
            .setUp()
            .filter(one -> one.heading().file().name().equals(source.name()))
            .map(one -> Glue.setUp(one, inventory))
            .orElse("");
  }
}
