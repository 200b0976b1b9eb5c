package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Box;
import org.polyad.core.normalize.Flattening;

/** The subscripts that one run of an access touches: one element, or all that a callee is given. */
public final class Sides {
  private Sides() {}

  /** For each dimension. Nothing for an address without a count. */
  public static Optional<List<Interval>> all(Access access) {
    Variable array = access.variable();
    List<Interval> sides = new ArrayList<>();
    access.load().subscripts().forEach(subscript -> sides.add(point(subscript)));
    if (!access.anywhere()) {
      return Optional.of(sides);
    }
    if (count(access).isEmpty()) {
      return Optional.empty();
    }
    if (array.rank() == 1 || array.layout() == Variable.Layout.ROWS) {
      sides.add(run(sides.removeLast().low(), access));
      return Optional.of(sides);
    }
    Expr end = run(signed(Flattening.offset(access.load())), access).high();
    List<Interval> rows = new ArrayList<>(Box.whole(rowOf(array)).sides());
    rows.addFirst(
        new Interval(
            sides.getFirst().low(), Flattening.element(array, end).subscripts().getFirst()));
    return Optional.of(rows);
  }

  /**
   * For each dimension. An address without a count reaches all that is declared, if anything is.
   */
  static List<Interval> likely(Access access) {
    List<Expr> extents = access.variable().knownExtents();
    return all(access)
        .orElseGet(
            () ->
                extents.size() == access.variable().rank()
                    ? Box.whole(extents.stream().map(Sides::signed).toList()).sides()
                    : access.load().subscripts().stream().map(Sides::point).toList());
  }

  /** For the first dimension, and for each of a table of rows: those that no type bounds. */
  public static Optional<List<Interval>> unbounded(Access access) {
    return all(access)
        .map(
            sides ->
                access.variable().layout() == Variable.Layout.ROWS ? sides : sides.subList(0, 1));
  }

  /** One side, which counts elements from the start of a contiguous array. */
  public static Optional<List<Interval>> flat(Access access) {
    Expr offset = signed(Flattening.offset(access.load()));
    return access.anywhere()
        ? count(access).map(any -> List.of(run(offset, access)))
        : Optional.of(List.of(point(offset)));
  }

  /** The extents of all dimensions of a contiguous array but the first. */
  public static List<Expr> rowOf(Variable array) {
    return array.extents().stream().skip(1).map(Optional::orElseThrow).toList();
  }

  /** What must hold within its statement for an access to touch anything. */
  static List<Expr> conditions(Access access) {
    return Stream.concat(
            access.guards().stream(),
            count(access)
                .map(count -> Integers.apply(BinaryOp.GREATER, count, Integers.ZERO))
                .stream())
        .toList();
  }

  private static Optional<Expr> count(Access access) {
    if (!access.anywhere() || !(access.site().stmt() instanceof Invoke invoke)) {
      return Optional.empty();
    }
    List<Optional<Expr>> counts =
        Stmts.addresses(invoke).stream()
            .filter(address -> address.start().equals(access.load()))
            .map(Argument.Address::count)
            .toList();
    return counts.contains(Optional.empty())
        ? Optional.empty()
        : counts.stream().flatMap(Optional::stream).map(Sides::signed).reduce(Integers::max);
  }

  private static Interval run(Expr start, Access access) {
    return new Interval(
        start, Integers.plus(Integers.plus(start, count(access).orElseThrow()), -1));
  }

  private static Interval point(Expr subscript) {
    return new Interval(signed(subscript), signed(subscript));
  }

  /** As an INT or a LONG, whose arithmetic is that of whole numbers. */
  public static Expr signed(Expr whole) {
    return Exprs.cast(
        Exprs.common(whole.type(), Type.INT) == Type.INT ? Type.INT : Type.LONG, whole);
  }
}
