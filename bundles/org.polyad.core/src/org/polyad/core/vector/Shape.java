package org.polyad.core.vector;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Footprints;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/**
 * The elements of a scalar or an array, in row-major order.
 *
 * @param extents of a local that can hold them all under the same subscripts
 * @param count how many there are, never negative
 * @param setup gives the extents and the count their values
 * @param length of the next dimension, given the subscripts before it
 */
public record Shape(
    Variable variable,
    List<Expr> extents,
    Expr count,
    List<Stmt> setup,
    Function<List<Expr>, Expr> length) {
  /** By the user's count, the declaration or Java's lengths; nothing if none of them tells. */
  public static Optional<Shape> of(Variable variable, Routine routine) {
    if (variable.layout() == Variable.Layout.ROWS) {
      return ragged(variable, routine.procedure());
    }
    if (variable.rank() == 0) {
      return Optional.of(rectangle(variable, List.of()));
    }
    boolean local = !routine.procedure().inScope().contains(variable);
    return Optional.ofNullable(routine.request().extents().get(variable.name()))
        .filter(count -> !local)
        .map(count -> rows(variable, count))
        .or(
            () ->
                variable
                    .extents()
                    .getFirst()
                    .filter(extent -> local || !standsForUnknown(variable, extent, routine)))
        .map(rows -> withRows(variable, rows));
  }

  private static Expr rows(Variable array, Expr count) {
    return array.extents().stream()
        .skip(1)
        .flatMap(Optional::stream)
        .reduce(
            count,
            (rest, width) ->
                Integers.apply(BinaryOp.DIVIDE, rest, Integers.max(width, Exprs.integer(1))));
  }

  /** C lets a parameter be declared with any constant extent, and some write 1 for "unknown". */
  private static boolean standsForUnknown(Variable array, Expr extent, Routine routine) {
    return extent instanceof IntConst known
        && known.value() <= 1
        && array.layout() == Variable.Layout.NESTED
        && Usage.accesses(routine.original().body()).stream()
            .anyMatch(
                load ->
                    load.variable().equals(array) && !Exprs.is(load.subscripts().getFirst(), 0));
  }

  /** The first rows of an array. */
  static Shape withRows(Variable array, Expr rows) {
    return rectangle(
        array,
        Stream.concat(Stream.of(rows), array.extents().stream().skip(1).flatMap(Optional::stream))
            .toList());
  }

  private static Shape rectangle(Variable variable, List<Expr> extents) {
    Expr count =
        extents.stream()
            .map(extent -> Exprs.cast(Type.LONG, Integers.max(signed(extent), Integers.ZERO)))
            .reduce((left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right))
            .orElse(Exprs.integer(1));
    return new Shape(
        variable, extents, count, List.of(), outer -> signed(extents.get(outer.size())));
  }

  private static Expr signed(Expr extent) {
    return extent.type().isExactInteger() ? extent : Exprs.cast(Type.LONG, extent);
  }

  /** The rows of a Java array may differ in length, so a local is as wide as the longest. */
  private static Optional<Shape> ragged(Variable table, Procedure procedure) {
    List<Variable> lengths =
        procedure.globals().stream()
            .filter(
                global ->
                    global instanceof Global.Length one && one.parameter().equals(table.name()))
            .map(Global::variable)
            .sorted(Comparator.comparingInt(Variable::rank))
            .toList();
    if (lengths.size() < table.rank()) {
      return Optional.empty();
    }
    Function<List<Expr>, Expr> length = outer -> Exprs.load(lengths.get(outer.size()), outer);
    Load count = Exprs.load(Variable.scalar(table.name() + "_count", Type.LONG, Span.NONE));
    List<Expr> extents = new ArrayList<>(List.of(length.apply(List.of())));
    List<Stmt> setup = new ArrayList<>(List.of(new Declare(count.variable(), Span.NONE)));
    for (int depth = 1; depth < table.rank(); depth++) {
      Load longest = Exprs.load(Variable.scalar(table.name() + "_longest", Type.INT, Span.NONE));
      boolean last = depth == table.rank() - 1;
      extents.add(longest);
      setup.add(new Declare(longest.variable(), Span.NONE));
      setup.addAll(
          loops(
              length,
              depth,
              List.of(),
              row ->
                  Stream.<Stmt>of(
                          new Assign(longest, Integers.max(longest, length.apply(row)), Span.NONE),
                          new Increment(count, Exprs.cast(Type.LONG, length.apply(row)), Span.NONE))
                      .limit(last ? 2 : 1)
                      .toList()));
    }
    return Optional.of(new Shape(table, extents, count, setup, length));
  }

  /** Whether an element's number follows from its subscripts alone. */
  public boolean isRectangle() {
    return setup.isEmpty();
  }

  /** Runs some code on the subscripts of each element, in order. */
  public List<Stmt> visit(Function<List<Expr>, List<Stmt>> code) {
    return loops(length, extents.size(), List.of(), code);
  }

  private static List<Stmt> loops(
      Function<List<Expr>, Expr> length,
      int depth,
      List<Expr> outer,
      Function<List<Expr>, List<Stmt>> code) {
    if (outer.size() == depth) {
      return code.apply(outer);
    }
    Expr extent = length.apply(outer);
    boolean single = Exprs.is(extent, 1);
    Variable counter =
        Variable.scalar(
            Footprints.counterName(outer.size()),
            extent.type() == Type.INT ? Type.INT : Type.LONG,
            Span.NONE);
    List<Expr> subscripts =
        Stream.concat(outer.stream(), Stream.of(single ? Integers.ZERO : Exprs.load(counter)))
            .toList();
    List<Stmt> body = loops(length, depth, subscripts, code);
    return single
        ? body
        : List.of(
            Integers.loop(counter, Integers.ZERO, Integers.plus(extent, -1), body, Span.NONE));
  }

  /** Makes a block of a routine leave some variables alone, by giving it copies of them. */
  public static List<Stmt> onCopies(List<Shape> shapes, List<Stmt> block, Routine routine) {
    return onCopies(shapes, block, routine.request().device() ? routine.used() : Map.of());
  }

  /** Likewise, where only some rows are sure to exist, as on a device. */
  static List<Stmt> onCopies(
      List<Shape> shapes, List<Stmt> block, Map<Variable, Routine.Range> present) {
    List<Stmt> code = new ArrayList<>();
    Map<Variable, Variable> copies = new HashMap<>();
    for (Shape shape : shapes) {
      Variable source = shape.variable;
      Variable copy =
          Variable.array(source.name() + "_own", source.type(), shape.extents, Span.NONE);
      copies.put(source, copy);
      code.addAll(shape.setup);
      code.add(new Declare(copy, Span.NONE));
      code.addAll(shape.visit(at -> List.of(copy(Exprs.load(source, at), copy, present))));
    }
    return Stmts.concat(code, Stmts.replace(block, copies));
  }

  private static Stmt copy(Load element, Variable to, Map<Variable, Routine.Range> present) {
    Stmt copy = new Assign(element.in(to), element, Span.NONE);
    if (!present.containsKey(element.variable())) {
      return copy;
    }
    Routine.Range used = present.get(element.variable());
    Expr row = element.subscripts().getFirst();
    return new If(
        Integers.all(
            List.of(
                Integers.apply(BinaryOp.GREATER_EQUAL, row, used.first()),
                Integers.apply(BinaryOp.LESS_EQUAL, row, used.last()))),
        List.of(copy),
        List.of(),
        Span.NONE);
  }
}
