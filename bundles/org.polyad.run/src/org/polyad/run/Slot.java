package org.polyad.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;

/**
 * One scalar or array that the caller provides: a parameter, a global, or a member of a struct.
 *
 * @param name such as {@code x} or {@code grid.x}
 */
record Slot(
    int index,
    String name,
    Parameter owner,
    Parameter.Plain part,
    Optional<Global.Symbol> symbol,
    boolean independent,
    boolean dependent,
    Supply supply) {
  /** Where its data come from, unless an option gives them. */
  enum Supply {
    MADE_UP,
    /** The set-up function writes them into the trial's array. */
    FILLED,
    /** They are the reals that lie in the program's own memory, however many those are. */
    FOUND
  }

  static Slot of(
      int index,
      Routine routine,
      Parameter owner,
      Parameter.Plain part,
      Optional<Global.Symbol> symbol,
      Supply supply) {
    boolean real = part.variable().type().isReal();
    return new Slot(
        index,
        part.name(),
        owner,
        part,
        symbol,
        real && Selection.covers(routine.wrt(), part.name()),
        real && part.byAddress() && Selection.covers(routine.of(), part.name()),
        supply);
  }

  /** Those of the parameters. */
  static List<Slot> all(Routine routine) {
    return all(routine, global -> false);
  }

  /** Those of the parameters, and then of the globals that pass a test. */
  static List<Slot> all(Routine routine, Predicate<Global.Extern> wanted) {
    Map<Variable, Global.Extern> globals = new HashMap<>();
    routine.original().externs().forEach(global -> globals.put(global.variable(), global));
    List<Slot> slots = new ArrayList<>();
    for (Parameter parameter : routine.original().objects()) {
      for (Parameter.Plain part : parameter.parts()) {
        Optional<Global.Extern> global = Optional.ofNullable(globals.get(part.variable()));
        if (global.stream().allMatch(wanted)) {
          slots.add(
              of(
                  slots.size(),
                  routine,
                  parameter,
                  part,
                  global.map(Global.Extern::symbol),
                  Supply.MADE_UP));
        }
      }
    }
    return slots;
  }

  /** The slot that an option names. A member may go by its own name, if no other has it. */
  static Slot named(List<Slot> slots, String name, String flag) {
    String wanted = Parameter.Member.dotted(name);
    List<Slot> found =
        slots.stream()
            .filter(
                slot ->
                    slot.name.equals(wanted) || slot.identifier(slots).equals(Optional.of(wanted)))
            .toList();
    if (found.isEmpty()) {
      throw new RunFailure(
          flag
              + " names "
              + name
              + ", which is no parameter; choose among "
              + slots.stream().map(Slot::name).collect(Collectors.joining(", ")));
    }
    return found.getFirst();
  }

  /** What a fill expression may call it. */
  Optional<String> identifier(List<Slot> slots) {
    boolean unique =
        slots.stream().filter(other -> other.lastName().equals(lastName())).count() == 1;
    return (unique || name.equals(lastName())) && lastName().matches("\\w+")
        ? Optional.of(lastName())
        : Optional.empty();
  }

  private String lastName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Its owner must be a struct. */
  Parameter.Member member() {
    return ((Parameter.Struct) owner).members().get(owner.parts().indexOf(part));
  }

  Variable variable() {
    return part.variable();
  }

  boolean isReal() {
    return variable().type().isReal();
  }

  boolean isFound() {
    return supply == Supply.FOUND;
  }

  boolean isSize() {
    return !isReal() && variable().isScalar();
  }

  /** Whether the function may change it for the caller. */
  boolean isOutput() {
    return part.byAddress() && part.intent() != Intent.IN;
  }
}
