package org.polyad.core.jacobian;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.vector.Shape;

/**
 * The whole matrix: from tangents in one direction for each column, or from adjoints in one for
 * each row, whichever are fewer. All directions share one run of the original.
 */
public final class Jacobian {
  private final Matrix matrix;
  private final Request request;
  private final Function<Request, Compilation> compiler;
  private final Variable entries;
  private final List<Compilation> sweeps = new ArrayList<>();

  private Jacobian(Procedure original, Request request, Function<Request, Compilation> compiler) {
    this.matrix = Matrix.of(original, request);
    this.request = request;
    this.compiler = compiler;
    this.entries = entries(matrix);
  }

  private static Variable entries(Matrix matrix) {
    Expr columns = matrix.columns().count();
    return Exprs.is(columns, 1)
        ? Steps.pointer("jacobian", matrix.type())
        : new Variable(
            "jacobian",
            matrix.type(),
            List.of(Optional.empty(), Optional.of(columns)),
            Variable.Layout.FLAT,
            Span.NONE);
  }

  /**
   * @param compiler writes the original's tangent or adjoint, for one direction
   * @throws Rejection if an extent is not known, or there is no derivative in many directions
   */
  public static Compilation of(
      Procedure original, Request request, Function<Request, Compilation> compiler) {
    return new Jacobian(original, request, compiler).compile();
  }

  private Compilation compile() {
    Expr rows = matrix.rows().count();
    Expr columns = matrix.columns().count();
    List<Stmt> body;
    String remark;
    if (Exprs.is(columns, 1) || isAtMost(columns, rows)) {
      body = forward();
      remark = "Each column is one direction of a tangent.";
    } else if (Exprs.is(rows, 1) || isAtMost(rows, columns)) {
      body = reverse();
      remark = "Each row is one direction of an adjoint.";
    } else {
      body =
          List.of(
              new If(
                  Steps.test(columns, BinaryOp.LESS_EQUAL, rows), forward(), reverse(), Span.NONE));
      remark =
          "The sizes decide at run time: tangents if there are no more columns than rows, and else adjoints.";
    }
    Routine routine = routine(matrix, entries, body, sweeps.getFirst().routine());
    return Reports.of(routine, sweeps, remark);
  }

  private static Routine routine(Matrix matrix, Variable entries, List<Stmt> body, Routine sweep) {
    return matrix.routine(
        List.of(
            Matrix.Added.array(
                entries,
                Intent.OUT,
                matrix.rows().count(),
                "the matrix, row after row. " + matrix.describe())),
        body,
        sweep);
  }

  /**
   * The plan of a Jacobian whose code stands elsewhere.
   *
   * @param head without a body
   * @param mode of the sweep that is likely to need fewer directions
   */
  public record Layout(Routine head, List<Shape> rows, List<Shape> columns, Request.Mode mode) {
    /**
     * @throws Rejection if an extent is not known
     */
    public static Layout of(Procedure original, Request request) {
      Matrix matrix = Matrix.of(original, request);
      Expr rows = matrix.rows().count();
      Expr columns = matrix.columns().count();
      boolean fewerRows =
          !isAtMost(columns, rows)
              && (isAtMost(rows, columns)
                  || rows instanceof IntConst && !(columns instanceof IntConst));
      return new Layout(
          routine(matrix, entries(matrix), List.of(), matrix.model()),
          matrix.rows().shapes(),
          matrix.columns().shapes(),
          fewerRows ? Request.Mode.ADJOINT : Request.Mode.TANGENT);
    }
  }

  /** Whatever the sizes. No term of a count is negative. */
  private static boolean isAtMost(Expr count, Expr other) {
    Linear excess = Linear.of(other).minus(Linear.of(count));
    return excess.constant() >= 0
        && excess.terms().values().stream().allMatch(factor -> factor > 0);
  }

  private List<Stmt> forward() {
    return sweep(Request.Mode.TANGENT, matrix.columns(), matrix.rows(), this::entry);
  }

  private List<Stmt> reverse() {
    return sweep(
        Request.Mode.ADJOINT, matrix.rows(), matrix.columns(), (column, row) -> entry(row, column));
  }

  /** The place of an entry is given by the number of the element that is read, and a direction. */
  private List<Stmt> sweep(
      Request.Mode mode, Side seeded, Side read, BiFunction<Expr, Expr, Load> place) {
    List<Stmt> code = new ArrayList<>();
    Expr count = Exprs.cast(Type.INT, seeded.count());
    if (!(count instanceof IntConst)) {
      Load directions = Steps.scalar("directions", Type.INT);
      code.addAll(Steps.define(directions, count));
      count = directions;
    }
    Request part = request.inMode(mode);
    sweeps.add(compiler.apply(Exprs.is(count, 1) ? part : part.untiled()));
    SeededSweep sweep = new SeededSweep(sweeps.getLast().answering(part), matrix, count);
    code.addAll(sweep.run(seeded, number -> number));
    code.add(Steps.note("The matrix"));
    code.addAll(
        read.visit(
            request.parallel(),
            element ->
                sweep.eachDirection(
                    direction ->
                        Steps.set(
                            place.apply(element.number(), direction),
                            sweep.at(element, direction)))));
    return code;
  }

  private Load entry(Expr row, Expr column) {
    return entries.rank() == 1 ? Exprs.load(entries, row) : Exprs.load(entries, row, column);
  }
}
