package org.polyad.core.device;

import java.util.ArrayList;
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
import org.polyad.core.ranges.Stated;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/**
 * What the entry point for host pointers copies of one argument: rows from begin to just before
 * end.
 *
 * @param row the extents of one row; none if it is one element
 * @param in false if the routine assigns all of it before it reads any
 * @param out whether the routine writes it
 * @param declared whether the range is only what C declares
 */
public record Transfer(
    DeviceArgument argument,
    Expr begin,
    Expr end,
    List<Expr> row,
    boolean in,
    boolean out,
    boolean declared) {
  /**
   * One for each pointer that the routine uses.
   *
   * @throws Rejection if the size of an array is unknown
   */
  public static List<Transfer> all(Routine routine) {
    Usage usage = new Usage(routine.procedure().body());
    List<Transfer> all = new ArrayList<>();
    for (DeviceArgument argument : DeviceArgument.all(routine)) {
      Variable variable = argument.variable();
      if (argument.place() == routine.roles().size()) {
        all.add(
            new Transfer(argument, Integers.ZERO, Exprs.integer(1), List.of(), false, true, false));
      } else if (argument.byAddress() && usage.mentions(variable)) {
        all.add(
            of(routine, argument, usage.writes(variable) > 0)
                .orElseThrow(() -> unknown(routine, argument)));
      }
    }
    return all;
  }

  /** The same for some rows that are used. */
  Transfer over(Interval rows) {
    return new Transfer(argument, rows.low(), Integers.plus(rows.high(), 1), row, true, out, false);
  }

  /** Goes by the range that is used, or else by the user's count, or else by the declaration. */
  public static Optional<Transfer> of(Routine routine, DeviceArgument argument, boolean out) {
    Variable variable = argument.variable();
    List<Stmt> body = routine.procedure().body();
    if (variable.isScalar()) {
      return Optional.of(
          new Transfer(
              argument,
              Integers.ZERO,
              Exprs.integer(1),
              List.of(),
              !Lifetimes.isOverwritten(variable, body),
              out,
              false));
    }
    List<Expr> row = variable.extents().stream().skip(1).map(Optional::orElseThrow).toList();
    Optional<Routine.Range> used = Optional.ofNullable(routine.used().get(variable));
    Optional<Variable> source = partOf(source(routine, argument), argument.path());
    Optional<Expr> given = source.flatMap(part -> givenCount(routine, part.name()));
    if (used.isEmpty() && given.isPresent() && source.get().rank() == variable.rank()) {
      boolean whole =
          row.isEmpty() && Lifetimes.isOverwritten(variable, List.of(given.get()), body);
      return Optional.of(
          new Transfer(argument, Integers.ZERO, given.get(), List.of(), !whole, out, false));
    }
    boolean declared =
        used.isEmpty() && given.isEmpty() && source.filter(Variable::isDeclaredInC).isPresent();
    // Old C writes u[1] for an array of any length.
    if (declared
        && Stated.declaredCount(source.get()).isEmpty()
        && !staysWithin(routine, source.get())) {
      return Optional.empty();
    }
    Expr begin = used.map(Routine.Range::first).orElse(Integers.ZERO);
    return used.map(range -> Integers.plus(range.last(), 1))
        .or(() -> variable.extents().getFirst())
        .map(
            end -> {
              boolean whole =
                  Exprs.is(begin, 0)
                      && Lifetimes.isOverwritten(
                          variable, Stream.concat(Stream.of(end), row.stream()).toList(), body);
              boolean exact = whole && declared && staysWithin(routine, source.get());
              return new Transfer(argument, begin, end, row, !whole, out, declared && !exact);
            });
  }

  /** Whether the original plainly keeps to the extent that it declares for an array. */
  private static boolean staysWithin(Routine routine, Variable array) {
    return Confinement.isEvident(
        array, array.knownExtents().getFirst(), new Accesses(routine.footprint().body()));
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

  private static Rejection unknown(Routine routine, DeviceArgument argument) {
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
