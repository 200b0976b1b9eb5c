package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * What a {@link Door} does with the caller's derivatives where there are many directions. A struct
 * has no room for those, so its members come one by one. For a {@link JacobianDoor} the run holds
 * them all.
 */
final class WideDoor {
  private final Analysis known;
  private final Derived derived;
  private final Roots roots;
  private final Subprogram entry;
  private final Span span;
  private final Entrances entrances;
  private final Map<List<Object>, Place> locals = new LinkedHashMap<>();

  /** The aggregates that the program steps through with pointers. */
  private final Set<DataType> stepped = new HashSet<>();

  /** These need the roots of the arguments, which are made last. */
  private final List<Supplier<Stmt>> bindings = new ArrayList<>();

  /** What runs before, between and after the two sweeps. */
  final List<Stmt> before = new ArrayList<>();

  final List<Stmt> between = new ArrayList<>();
  final List<Stmt> after = new ArrayList<>();

  WideDoor(Analysis known, Derived derived, Entrances entrances, Subprogram entry) {
    this.entrances = entrances;
    known
        .program()
        .walk(
            operand -> {
              if (operand instanceof Address.Moved moved) {
                stepped.add(moved.type().target());
              }
            });
    this.known = known;
    this.derived = derived;
    this.roots = new Roots(known);
    this.entry = entry;
    this.span = entry.span();
  }

  /** The type of a parameter that holds directions. */
  static DataType typeOf(Parameter parameter) {
    Parameter.Plain part = parameter.parts().getFirst();
    DataType type = DataType.of(part.variable().type());
    if (!part.byAddress()) {
      return type;
    }
    type = new DataType.PointerTo(type, part.intent() == Intent.IN);
    for (int level = 1;
        level < part.variable().rank() && part.variable().layout() == Variable.Layout.ROWS;
        level++) {
      type = new DataType.PointerTo(type, part.intent() == Intent.IN);
    }
    return type;
  }

  /** The directions of a parameter that is passed by value, or of the result. */
  Place slopeOf(Place register, Routine.Kind kind) {
    String ending =
        switch (kind) {
          case ADJOINT -> "b";
          case TANGENT -> "d";
          case PRODUCT -> "bd";
        };
    return locals.computeIfAbsent(
        List.of(register, kind),
        key ->
            derived.slope(
                Place.local(register.subject() + ending, register.type(), false, Span.NONE)));
  }

  /** Those of a parameter, as the entry's derivative takes them. */
  Operand argument(Place register, Routine.Kind kind) {
    Place slope = slopeOf(register, kind);
    return derived.hasManyDirections() ? slope.address() : slope.value();
  }

  /** Puts the work on the caller's derivatives around the two sweeps. */
  List<Stmt> around(Expr width, List<Stmt> setup, List<Stmt> forward, List<Stmt> reverse) {
    return Stream.of(
            List.of(
                Support.call(
                    "widen_to",
                    span,
                    Operand.of(width),
                    Support.number(derived.isAdjoint() ? 1 : 0))),
            locals.values().stream().map(local -> local.declaration(span)).toList(),
            setup,
            bindings.stream().map(Supplier::get).toList(),
            before,
            forward,
            between,
            reverse,
            after)
        .flatMap(List::stream)
        .toList();
  }

  /** For a parameter that is passed by value, or the result. */
  void passes(Place register, Routine.Kind kind, Place given) {
    Operand size = Operand.of(new SizeOf(register.type()));
    boolean isResult = entry.result().equals(Optional.of(register));
    boolean backwards = kind != Routine.Kind.TANGENT;
    if (backwards || !isResult) {
      before.add(
          Support.call("pass_in", span, slopeOf(register, kind).address(), given.value(), size));
    }
    if (backwards != isResult) {
      after.add(
          Support.call("pass_in", span, given.value(), slopeOf(register, kind).address(), size));
    }
  }

  /** For one member of a struct. */
  void passesMember(String name, Routine.Kind kind, Place given) {
    if (known.tracking().changesCallersPointers()) {
      throw Rejection.at(
          span,
          entry.name()
              + " changes pointers in its arguments, which derivatives in many directions cannot follow",
          "derive one direction at a time, or a Jacobian");
    }
    Place member = member(name);
    if (member.value() instanceof Address pointer) {
      int tables = Support.tables(pointer.type());
      bindings.add(
          () ->
              present(
                  name,
                  Support.call(
                      "bind",
                      span,
                      Support.number(0),
                      member.address(),
                      pointer,
                      Operand.of(
                          derived.isHessian()
                              ? Entrances.also(
                                  entrances.behind(known.choices().follow(name)),
                                  kind,
                                  given.value(),
                                  tables)
                              : Support.ask(
                                  "given",
                                  Type.INT,
                                  pointer,
                                  given.value(),
                                  roots.region(pointer),
                                  Support.number(tables),
                                  Support.number(0))))));
    } else {
      Function<Integer, Stmt> lay =
          back ->
              present(
                  name,
                  Support.call(
                      "lay",
                      span,
                      member.address(),
                      given.value(),
                      Operand.of(new SizeOf(member.type())),
                      Support.number(derived.isHessian() ? Products.planeOf(kind) : 0),
                      Support.number(back)));
      before.add(lay.apply(0));
      if (!((Address) given.value()).type().readOnly()) {
        after.add(lay.apply(1));
      }
    }
  }

  /**
   * One that stands for all its kind, in an array of structs or in a list, has no place for their
   * directions.
   */
  Place member(String name) {
    List<Place> route = known.choices().follow(name);
    Place last = route.getLast();
    boolean many = route.subList(0, route.size() - 1).stream().anyMatch(this::leadsToMany);
    if (many || !Outline.isNumbers(last.type())) {
      throw Rejection.at(
          span,
          name
              + " is among linked data or in an array of structs, for which a derivative in many directions has no layout",
          "derive one direction at a time, or leave it out of --wrt and --of");
    }
    return last;
  }

  private boolean leadsToMany(Place holder) {
    DataType.Aggregate aggregate = (DataType.Aggregate) Choices.aggregateIn(holder).type();

    return !(holder.type().equals(aggregate)
            || holder.type() instanceof DataType.PointerTo pointer
                && pointer.target().equals(aggregate))
        || aggregate.fields().stream().anyMatch(field -> field.type().reaches(aggregate::equals))
        || holder.type() instanceof DataType.PointerTo && stepped.contains(aggregate);
  }

  /** Runs a statement if the pointers on the way to a member are set. */
  private Stmt present(String name, Stmt stmt) {
    List<Place> route = known.choices().follow(name);
    List<Expr> tests =
        route.subList(0, route.size() - 1).stream()
            .flatMap(
                place ->
                    place.value() instanceof Address pointer
                        ? Stream.<Expr>of(
                            new Relation(
                                BinaryOp.NOT_EQUAL, pointer, new Address.Null(pointer.type())))
                        : Stream.empty())
            .toList();
    return tests.isEmpty() ? stmt : new If(Integers.all(tests), List.of(stmt), List.of(), span);
  }
}
