package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/**
 * Decides where each argument and global of a trial comes from: the set-up, the program, or a
 * recipe.
 */
final class Provisions {
  private final Routine routine;
  private final Anatomy anatomy;
  private final Optional<SetUp> setUp;
  private final Set<String> blank;
  private final Settings settings;
  private final List<Slot> slots = new ArrayList<>();
  private final List<Inventory.Item> items = new ArrayList<>();

  private Provisions(Routine routine, Subject.Declarations known, Settings settings) {
    this.routine = routine;
    this.anatomy = new Anatomy(known.program());
    this.setUp = known.setUp().map(heading -> SetUp.of(heading, known.function()));
    this.blank = known.blank();
    this.settings = settings;
  }

  /**
   * @throws RunFailure if an argument can be had from nowhere
   */
  static Inventory of(Subject subject, Settings settings) {
    Routine routine = subject.routine();
    return subject
        .declarations()
        .map(known -> new Provisions(routine, known, settings).all())
        .orElseGet(() -> Inventory.of(Slot.all(routine, TestedGlobals.of(routine, settings))));
  }

  private Inventory all() {
    for (int at = 0; at < routine.original().parameters().size(); at++) {
      parameter(routine.original().parameters().get(at), anatomy.parameters().get(at));
    }
    setUp.stream()
        .flatMap(one -> one.links().stream())
        .filter(link -> link.kind() == SetUp.Kind.OWN)
        .forEach(
            link -> {
              Parameter.Plain own =
                  Parameter.Plain.byValue(
                      Variable.scalar(
                          link.parameter(), link.formal().number().orElseThrow(), Span.NONE));
              slots.add(
                  new Slot(
                      slots.size(),
                      own.name(),
                      own,
                      own,
                      Optional.empty(),
                      false,
                      false,
                      Slot.Supply.MADE_UP));
            });
    anatomy.globals().forEach(this::global);
    for (Parameter chosen : chosenObjects()) {
      if (slots.stream().noneMatch(slot -> slot.owner().name().equals(chosen.name()))
          && items.stream().noneMatch(item -> item.name().equals(chosen.name()))) {
        throw new RunFailure(
            "a trial cannot vary the global "
                + chosen.name()
                + "; remove any const from it, or leave it out");
      }
    }
    anatomy.result().filter(type -> !(type instanceof DataType.Scalar)).ifPresent(this::result);
    return new Inventory(slots, items, Optional.of(anatomy), setUp);
  }

  private void parameter(Parameter own, Place place) {
    DataType type = anatomy.typeOf(own.name(), place.type());
    Optional<SetUp.Kind> link = setUp.flatMap(one -> one.kindOf(own.name()));
    Parts parts = new Parts(anatomy, own.name(), type, false);
    boolean isKernel = routine.whole().isEmpty();
    boolean canBeMadeUp = isKernel || parts.obstacle().isEmpty();
    Parameter madeUp = isKernel || own instanceof Parameter.Plain ? own : parts.parameter();
    boolean same = link.equals(Optional.of(SetUp.Kind.SAME));
    // The set-up gets room for one struct, unless they are an array without pointers.
    boolean built =
        same
            && type instanceof DataType.PointerTo pointer
            && pointer.target() instanceof DataType.Aggregate struct
            && (!anatomy.hasArraysOf(struct)
                || struct.reaches(DataType.PointerTo.class::isInstance));
    if (built || link.isPresent() && !same || !canBeMadeUp && !anatomy.uses(place)) {
      requireNoSize(own.name());
      add(own.name(), type, Optional.empty(), true, built);
      addSlots(own, Optional.empty(), Slot.Supply.FOUND, part -> part.variable().type().isReal());
    } else if (canBeMadeUp) {
      if (madeUp instanceof Parameter.Struct) {
        add(own.name(), type, Optional.empty(), false, false);
      }
      addSlots(
          madeUp,
          Optional.empty(),
          same && type instanceof DataType.PointerTo ? Slot.Supply.FILLED : Slot.Supply.MADE_UP,
          part -> true);
    } else {
      throw new RunFailure(
          "cannot make up "
              + own.name()
              + " for "
              + routine.original().name()
              + ", since "
              + parts.obstacle().orElseThrow()
              + "; "
              + setUp
                  .map(
                      one ->
                          "let the --setup function "
                              + one.heading().name()
                              + " store it through a pointer called "
                              + own.name())
                  .orElse("write a function that builds it, and name that with --setup"));
    }
  }

  private void requireNoSize(String parameter) {
    settings.sizes().keySet().stream()
        .map(Parameter.Member::dotted)
        .filter(name -> Selection.covers(List.of(parameter), name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new RunFailure(
                  "--size names "
                      + name
                      + ", which the set-up gives; let the set-up take an integer by value, and name that");
            });
  }

  /**
   * What has a value of its own keeps it, and so does a flag or a pointer that the function
   * manages.
   */
  private void global(Resident global) {
    String name = global.cell().name();
    DataType type = anatomy.typeOf(name, global.cell().type());
    Parts parts = new Parts(anatomy, name, type, true);
    Optional<Parameter> chosen =
        chosenObjects().stream().filter(one -> one.name().equals(name)).findFirst();
    Optional<Global.Symbol> symbol =
        Optional.of(
            new Global.Symbol(
                name,
                global.instances(),
                type instanceof DataType.PointerTo,
                blank.contains(name),
                List.of()));
    Optional<SourceFile> file = Optional.of(global.file().source());
    if (isCopied(global) && chosen.isEmpty()) {
      return;
    }
    if (setUp.isEmpty()
        && blank.contains(name)
        && parts.obstacle().isEmpty()
        && (type.isReal() || !anatomy.assigns(global))) {
      add(name, type, file, false, false);
      addSlots(parts.parameter(), symbol, Slot.Supply.MADE_UP, part -> true);
      return;
    }
    int before = slots.size();
    addSlots(
        parts.parameter(),
        symbol,
        Slot.Supply.MADE_UP,
        part ->
            isNamed(settings.sizes().keySet(), part)
                && !(type instanceof DataType.PointerTo)
                && isHeld(parts.parameter(), part));
    chosen.ifPresent(
        one -> addSlots(one, symbol, Slot.Supply.FOUND, part -> part.variable().type().isReal()));
    addSlots(
        parts.parameter(),
        symbol,
        Slot.Supply.FOUND,
        part ->
            part.variable().type().isReal()
                && slots.stream().noneMatch(slot -> slot.name().equals(part.name()))
                && (isNamed(settings.fills().keySet(), part)
                    || isNamed(settings.data().keySet(), part)));
    if (slots.size() > before) {
      add(name, type, file, true, false);
    }
  }

  /**
   * Whether it lies in the object itself, where it can be set before the program has built
   * anything.
   */
  private static boolean isHeld(Parameter owner, Parameter.Plain part) {
    return !(owner instanceof Parameter.Struct struct)
        || struct.members().stream()
            .noneMatch(member -> member.part().equals(part) && member.path().contains("->"));
  }

  /** The derivative has its own copy of such a static, which a trial could not fill. */
  private boolean isCopied(Resident global) {
    String name = global.cell().name();
    return routine
        .whole()
        .map(
            code ->
                code.residents().stream()
                    .anyMatch(
                        one ->
                            one.cell().name().equals(name) && one.reach() == Resident.Reach.COPIED))
        .orElseGet(() -> global.reach() != Resident.Reach.EXPORTED);
  }

  private static boolean isNamed(Set<String> words, Parameter.Plain part) {
    return words.stream()
        .map(Parameter.Member::dotted)
        .anyMatch(word -> ("." + part.name()).endsWith("." + word));
  }

  private List<Parameter> chosenObjects() {
    return routine.roles().stream()
        .flatMap(
            role ->
                role instanceof Routine.Role.Derivative derivative
                    ? Stream.of(derivative.parameter())
                    : Stream.empty())
        .toList();
  }

  /** A struct or a complex number is an output like any other. */
  private void result(DataType type) {
    add(Request.RESULT, type, Optional.empty(), true, false);
    if (!type.reaches(DataType.PointerTo.class::isInstance)) {
      addSlots(
          new Parameter.Plain(
              Variable.scalar(Request.RESULT, Type.DOUBLE, Span.NONE), Intent.OUT, true, false),
          Optional.empty(),
          Slot.Supply.FOUND,
          part -> true);
    }
  }

  private void add(
      String name, DataType type, Optional<SourceFile> file, boolean walked, boolean built) {
    items.add(new Inventory.Item(items.size(), name, type, file, walked, built));
  }

  private void addSlots(
      Parameter owner,
      Optional<Global.Symbol> symbol,
      Slot.Supply supply,
      Predicate<Parameter.Plain> which) {
    owner.parts().stream()
        .filter(which)
        .forEach(part -> slots.add(Slot.of(slots.size(), routine, owner, part, symbol, supply)));
  }
}
