package org.polyad.core.jacobian;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;

/**
 * Tests exactly whether the pattern that a caller has kept is still the function's, without a graph
 * and without a real number.
 *
 * <p>It traces once for each colour. A column of that colour gets a code that holds its number and
 * the complement of that, and a join is a bitwise or. So no two columns join to the code of one,
 * and each row must end with just the code of its own column of that colour.
 */
final class Fit implements SparsityTrace.Nodes {
  private final Pattern pattern;
  private final Load stale;
  private final Load shades = Steps.scalar("shades", Type.INT);
  private final Load shade = Steps.scalar("shade", Type.INT);
  private final Load misfits = Steps.scalar("misfits", Type.LONG);

  /** For each colour and row, one more than the row's column of that colour, or else 0. */
  private final Variable expected;

  /**
   * @param stale gets the answer
   */
  Fit(Pattern pattern, Load stale) {
    this.pattern = pattern;
    this.stale = stale;
    this.expected =
        Variable.array("expected", Type.INT, List.of(shades, pattern.rows()), Span.NONE);
  }

  /** The routines are as {@link SparsityTrace} wants them. */
  List<Stmt> test(Routine tangent, Matrix matrix, Routine scheduled) {
    For traces =
        Integers.loop(
            shade.variable(),
            Integers.ZERO,
            Integers.plus(shades, -1),
            new SparsityTrace(tangent, matrix, this).run(scheduled).code(),
            Span.NONE);
    Request request = scheduled.request();
    Stmt spread =
        request.parallel() && !request.device()
            ? traces.run(new Execution.Threads(List.of(misfits.variable()), Work.of(traces), false))
            : traces;
    List<Stmt> test =
        Steps.joined(
            Steps.define(shades, pattern.colours()),
            List.of(
                Steps.declare(misfits.variable()),
                Steps.declare(expected),
                Steps.count(
                    "row",
                    Integers.ZERO,
                    pattern.rows(),
                    row -> List.of(pattern.inRow(row, entry -> expect(row, entry)))),
                spread,
                Steps.set(stale, Steps.test(misfits, BinaryOp.NOT_EQUAL, Integers.ZERO))));
    return Steps.joined(
        List.of(Steps.note("Whether the pattern still fits")),
        bounds(),
        List.of(Steps.when(Integers.not(stale), test)));
  }

  /** No row may have two columns of one colour. */
  private List<Stmt> expect(Expr row, Expr entry) {
    Expr column = Exprs.load(pattern.column(), entry);
    Load slot = Exprs.load(expected, Exprs.load(pattern.colour(), column), row);
    return List.of(
        Steps.add(misfits, Steps.test(slot, BinaryOp.NOT_EQUAL, Integers.ZERO)),
        Steps.set(slot, Integers.plus(column, 1)));
  }

  /** After a size has changed, the arrays may hold anything. */
  private List<Stmt> bounds() {
    Function<Expr, Load> start = row -> Exprs.load(pattern.rowStart(), row);
    Expr overall =
        Integers.all(
            List.of(
                Steps.test(start.apply(Integers.ZERO), BinaryOp.EQUAL, Integers.ZERO),
                Steps.test(pattern.entries(), BinaryOp.LESS_EQUAL, pattern.capacity()),
                Steps.test(
                    pattern.colours(), BinaryOp.LESS_EQUAL, Integers.plus(pattern.columns(), 1))));
    return List.of(
        Steps.set(stale, Integers.not(overall)),
        each(
            "row",
            pattern.rows(),
            row ->
                Steps.test(
                    start.apply(row), BinaryOp.LESS_EQUAL, start.apply(Integers.plus(row, 1)))),
        each(
            "j",
            pattern.columns(),
            at -> isBelow(Exprs.load(pattern.colour(), at), pattern.colours())),
        Steps.when(
            Integers.not(stale),
            List.of(
                each(
                    "entry",
                    pattern.entries(),
                    at -> isBelow(Exprs.load(pattern.column(), at), pattern.columns())))));
  }

  private Stmt each(String name, Expr count, UnaryOperator<Expr> holds) {
    return Steps.count(name, Integers.ZERO, count, at -> List.of(unless(holds.apply(at))));
  }

  private static Expr isBelow(Expr number, Expr end) {
    return Integers.all(
        List.of(
            Steps.test(number, BinaryOp.GREATER_EQUAL, Integers.ZERO),
            Steps.test(number, BinaryOp.LESS, end)));
  }

  private Stmt unless(Expr fits) {
    return Steps.when(Integers.not(fits), List.of(Steps.set(stale, Exprs.TRUE)));
  }

  private Expr hasShade(Expr column) {
    return Steps.test(Exprs.load(pattern.colour(), column), BinaryOp.EQUAL, shade);
  }

  private static Expr code(Expr column) {
    Expr number = Exprs.cast(Type.LONG, column);
    Expr complement = Exprs.binary(BinaryOp.SUBTRACT, Exprs.integer(Integer.MAX_VALUE), number);
    return Exprs.binary(
        BinaryOp.BIT_OR,
        Exprs.binary(BinaryOp.SHIFT_LEFT, complement, Exprs.integer(Integer.SIZE)),
        number);
  }

  @Override
  public Expr of(Expr column) {
    return Exprs.select(hasShade(column), code(column), Exprs.constant(0, Type.LONG));
  }

  @Override
  public List<Stmt> join(Load target, List<Expr> parents, Span span) {
    Expr union =
        parents.stream()
            .reduce((left, right) -> Exprs.binary(BinaryOp.BIT_OR, left, right))
            .orElse(Exprs.constant(0, Type.LONG));
    return List.of(new Assign(target, union, span));
  }

  @Override
  public List<Stmt> finish(Expr row, Load node) {
    Load slot = Exprs.load(expected, shade, row);
    Expr wanted =
        Exprs.select(
            Steps.test(slot, BinaryOp.EQUAL, Integers.ZERO),
            Exprs.constant(0, Type.LONG),
            code(Integers.plus(slot, -1)));
    return List.of(Steps.add(misfits, Exprs.binary(BinaryOp.NOT_EQUAL, node, wanted)));
  }

  @Override
  public List<Variable> outputs() {
    return List.of(misfits.variable());
  }
}
