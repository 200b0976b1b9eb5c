package org.polyad.core.jacobian;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The matrix in compressed rows. The function traces its own dataflow to find the pattern, colours
 * the columns, and runs a tangent in one direction for each colour. The caller keeps the pattern,
 * so that later calls only run the tangent.
 */
public final class SparseJacobian {
  private final Matrix matrix;
  private final Pattern pattern = new Pattern();
  private final Variable values;

  private SparseJacobian(Matrix matrix) {
    this.matrix = matrix;
    this.values = Steps.pointer("value", matrix.type());
  }

  /**
   * @param compiler writes the original's tangent, for one direction
   * @throws Rejection if an extent is not known, or the pattern cannot be found
   */
  public static Compilation of(
      Procedure original, Request request, Function<Request, Compilation> compiler) {
    return new SparseJacobian(Matrix.of(original, request))
        .compile(request.inMode(Request.Mode.TANGENT), compiler);
  }

  /**
   * The plan of one whose code stands elsewhere, and finds the pattern in each call.
   *
   * @throws Rejection if an extent is not known
   */
  public static Jacobian.Layout layout(Procedure original, Request request) {
    Matrix matrix = Matrix.of(original, request);
    return new Jacobian.Layout(
        matrix.routine(new SparseJacobian(matrix).parameters(true), List.of(), matrix.model()),
        matrix.rows().shapes(),
        matrix.columns().shapes(),
        request.mode());
  }

  private Compilation compile(Request request, Function<Request, Compilation> compiler) {
    Compilation tangent = compiler.apply(request.untiled());
    List<Stmt> sweep = sweep(tangent.answering(request));
    // Without isl the rounds of a solver could differ from those of the tangent that counts.
    boolean solves =
        Stmts.all(matrix.model().original().body()).stream().anyMatch(Stmts::isFixedPoint);
    Routine traced = compiler.apply(solves ? request.inOrder() : request.unscheduled()).routine();
    SparsityGraph graph = new SparsityGraph(pattern);
    SparsityTrace.Run trace = new SparsityTrace(traced, matrix, graph).run(tangent.routine());
    List<Stmt> search =
        Steps.joined(
            List.of(Steps.note("What depends on what")),
            graph.declare(trace.code()),
            trace.code(),
            pattern.collect(graph),
            List.of(Steps.when(hasRoom(), pattern.sortAndColour())));
    Expr known = Steps.test(pattern.colours(), BinaryOp.GREATER, Integers.ZERO);
    Load stale = Steps.scalar("stale", Type.BOOL);
    List<Stmt> body =
        Steps.joined(
            sizes(),
            Steps.define(stale, known),
            trace.followsValues()
                ? List.of()
                : List.of(
                    Steps.when(
                        known, new Fit(pattern, stale).test(traced, matrix, tangent.routine()))),
            List.of(
                Steps.when(stale, List.of(Steps.set(pattern.colours(), Integers.ZERO))),
                Steps.when(Integers.not(known), search),
                new Require(
                    Integers.apply(BinaryOp.OR, known, Integers.not(stale)),
                    "the pattern has changed, and has more entries than capacity",
                    Span.NONE),
                Steps.when(known, sweep)));
    return Reports.of(
        matrix.routine(parameters(trace.followsValues()), body, tangent.routine()),
        List.of(tangent),
        "Columns that share no row share a direction of a tangent. "
            + (trace.followsValues()
                ? "Real values steer the pattern, so each call finds it anew."
                : "The pattern depends on integers alone, so calls can share it."));
  }

  private Expr hasRoom() {
    return Steps.test(pattern.entries(), BinaryOp.LESS_EQUAL, pattern.capacity());
  }

  private List<Stmt> sizes() {
    Expr rows = matrix.rows().count();
    Expr columns = matrix.columns().count();
    return Steps.joined(
        Simplifier.simplify(
            List.<Stmt>of(
                new Require(
                    Steps.test(Integers.max(rows, columns), BinaryOp.LESS_EQUAL, Pattern.MOST),
                    "the Jacobian has too many rows or columns for an int",
                    Span.NONE))),
        Steps.define(pattern.rows(), rows),
        Steps.define(pattern.columns(), columns));
  }

  private List<Stmt> sweep(Compilation tangent) {
    Load directions = Steps.scalar("directions", Type.INT);
    SeededSweep sweep = new SeededSweep(tangent, matrix, directions);
    UnaryOperator<Expr> colourOf = column -> Exprs.load(pattern.colour(), column);
    return Steps.joined(
        Steps.define(directions, pattern.colours()),
        sweep.run(matrix.columns(), colourOf),
        List.of(Steps.note("Each entry is in the direction of its column's colour")),
        matrix
            .rows()
            .visit(
                tangent.routine().request().parallel(),
                row ->
                    List.of(
                        pattern.inRow(
                            row.number(),
                            entry ->
                                List.of(
                                    Steps.set(
                                        Exprs.load(values, entry),
                                        sweep.at(
                                            row,
                                            colourOf.apply(
                                                Exprs.load(pattern.column(), entry)))))))));
  }

  private List<Matrix.Added> parameters(boolean followsValues) {
    Load capacity = pattern.capacity();
    return List.of(
        new Matrix.Added(
            Parameter.Plain.byValue(capacity.variable()),
            Optional.empty(),
            "the number of entries that there is room for. If that is too few, the call only fills in the rows' starts"),
        Matrix.Added.array(
            pattern.rowStart(),
            Intent.INOUT,
            Integers.plus(matrix.rows().count(), 1),
            "the first entry of each row, and then the number of entries. " + matrix.describe()),
        Matrix.Added.array(
            pattern.column(),
            Intent.INOUT,
            capacity,
            "the column of each entry, rising in each row"),
        Matrix.Added.array(values, Intent.OUT, capacity, "the value of each entry"),
        Matrix.Added.array(
            pattern.colour(),
            Intent.INOUT,
            matrix.columns().count(),
            "the direction of each column"),
        new Matrix.Added(
            new Parameter.Plain(pattern.colours().variable(), Intent.INOUT, true, false),
            Optional.empty(),
            "the number of directions, or 0 if there was no room. "
                + (followsValues
                    ? "The pattern depends on real values, so each call finds it anew"
                    : "Set it to 0 to have the pattern found. Leave it and the pattern as they are to use them again; if they no longer fit, they are found anew")));
  }
}
