package org.polyad.core.device;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Stated;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Lifetimes;

/**
 * What the entry point for host pointers copies of one argument: rows from begin to just before
 * end.
 *
 * @param row the extents of one row; none if it is one element
 * @param in false if the routine assigns all of it before it reads any
 * @param out whether the routine writes it
 */
public record Transfer(
    DeviceArgument argument,
    Expr begin,
    Expr end,
    List<Expr> row,
    boolean in,
    boolean out,
    Basis basis) {
  /** What a range rests on. */
  public enum Basis {
    /** The function uses all of it. */
    USED,
    /** It reaches from the first element that is used to the last, and may have gaps. */
    HULL,
    /** The user's count or a C declarator, which may name more elements than there are. */
    STATED
  }

  static Transfer ofScalar(DeviceArgument argument, boolean in, boolean out) {
    return new Transfer(argument, Integers.ZERO, Exprs.integer(1), List.of(), in, out, Basis.USED);
  }

  /** For some rows that are used. */
  static Transfer over(DeviceArgument argument, Interval rows, boolean out) {
    List<Expr> row = Sides.rowOf(argument.variable());
    return new Transfer(
        argument, rows.low(), Integers.plus(rows.high(), 1), row, true, out, Basis.HULL);
  }

  /** No more than some rows, which hold all that is used. A count of elements stays as it is. */
  Transfer within(Interval rows) {
    return row.size() < argument.variable().rank() - 1
        ? this
        : new Transfer(
            argument,
            Integers.max(begin, rows.low()),
            Integers.min(Sides.signed(end), Integers.plus(rows.high(), 1)),
            row,
            true,
            out,
            basis);
  }

  /** Goes by the range that is proven, or else by the user's count, or else by the declaration. */
  static Optional<Transfer> of(Routine routine, DeviceArgument argument, boolean out) {
    Variable variable = argument.variable();
    List<Stmt> body = routine.procedure().body();
    if (variable.isScalar()) {
      return Optional.of(ofScalar(argument, !Lifetimes.isOverwritten(variable, body), out));
    }
    Optional<Routine.Range> used = Optional.ofNullable(routine.used().get(variable));
    Optional<Variable> source = partOf(source(routine, argument), argument.path());
    Optional<Expr> given = source.flatMap(part -> givenCount(routine, part.name()));
    boolean declared = source.filter(Variable::isDeclaredInC).isPresent();
    boolean stated = used.isEmpty() && (given.isPresent() || declared);
    boolean gaps = source.filter(routine.footprint().hulls()::containsKey).isPresent();
    Basis basis = stated ? Basis.STATED : gaps ? Basis.HULL : Basis.USED;
    // Old C writes u[1] for an array of any length.
    if (stated
        && given.isEmpty()
        && Stated.declaredCount(source.get()).isEmpty()
        && !staysWithin(routine, source.get(), source.get().knownExtents().getFirst())) {
      return Optional.empty();
    }
    boolean counted = stated && given.isPresent() && source.get().rank() == variable.rank();
    List<Expr> row = counted ? List.of() : Sides.rowOf(variable);
    Expr begin = used.map(Routine.Range::first).orElse(Integers.ZERO);
    return used.map(range -> Integers.plus(range.last(), 1))
        .or(() -> counted ? given : variable.extents().getFirst())
        .map(
            end -> {
              boolean whole =
                  Exprs.is(begin, 0)
                      && row.size() == variable.rank() - 1
                      && Lifetimes.isOverwritten(
                          variable, Stream.concat(Stream.of(end), row.stream()).toList(), body);
              boolean exact = whole && stated && staysWithin(routine, source.get(), end);
              return new Transfer(
                  argument, begin, end, row, !whole, out, exact ? Basis.USED : basis);
            });
  }

  /** Whether the original plainly keeps to some rows of an array. */
  private static boolean staysWithin(Routine routine, Variable array, Expr rows) {
    return Confinement.isEvident(array, rows, new Accesses(routine.footprint().body()));
  }

  /** The original's parameter that an argument is, or is the derivative of. */
  private static Parameter source(Routine routine, DeviceArgument argument) {
    return switch (routine.roles().get(argument.place())) {
      case Role.Original(Parameter parameter) -> parameter;
      case Role.Derivative derivative -> derivative.parameter();
      default -> routine.procedure().parameters().get(argument.place());
    };
  }

  private static String nameInSource(Routine routine, DeviceArgument argument) {
    return source(routine, argument).name() + argument.path().map(path -> "." + path).orElse("");
  }

  /** The user's count, which speaks of the original's variables, in those of the routine. */
  private static Optional<Expr> givenCount(Routine routine, String name) {
    Map<Variable, Variable> renamed = new HashMap<>();
    for (DeviceArgument argument : DeviceArgument.all(routine)) {
      if (argument.place() < routine.roles().size()
          && routine.roles().get(argument.place()) instanceof Role.Original(Parameter parameter)) {
        partOf(parameter, argument.path())
            .ifPresent(part -> renamed.put(part, argument.variable()));
      }
    }
    return routine.request().extents().entrySet().stream()
        .filter(entry -> entry.getKey().equals(name))
        .findFirst()
        .map(
            entry ->
                Exprs.mapLoads(
                    entry.getValue(),
                    load -> load.in(renamed.getOrDefault(load.variable(), load.variable()))));
  }

  private static Optional<Variable> partOf(Parameter parameter, Optional<String> path) {
    return switch (parameter) {
      case Parameter.Plain plain -> Optional.of(plain.variable());
      case Parameter.Struct struct ->
          struct.members().stream()
              .filter(member -> path.equals(Optional.of(member.path())))
              .map(member -> member.part().variable())
              .findFirst();
    };
  }

  static Rejection unknown(Routine routine, DeviceArgument argument) {
    String name = nameInSource(routine, argument);
    Span span =
        partOf(source(routine, argument), argument.path())
            .map(Variable::span)
            .filter(Span::isKnown)
            .orElse(routine.original().span());
    return Rejection.at(
        span,
        "it is unknown how many elements of " + name + " to copy to the GPU",
        "give their number with --extent " + name + "=COUNT");
  }
}
