package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Makes branches of the choices that guard a real in memory, so that each statement reads all the
 * reals that it names, and code in front of it can do so too.
 *
 * <pre>
 * y = i > 0 ? x[i - 1] : 0;      if (i > 0) chosen = x[i - 1]; else chosen = 0;  y = chosen;
 * </pre>
 */
public final class Unfolding {
  private final Span span;
  private final List<Stmt> code = new ArrayList<>();

  private Unfolding(Span span) {
    this.span = span;
  }

  public static WholeProgram apply(WholeProgram program) {
    return program.map(
        subprogram ->
            subprogram.withBody(
                Stmts.rewrite(subprogram.body(), stmt -> new Unfolding(stmt.span()).of(stmt))));
  }

  private List<Stmt> of(Stmt stmt) {
    if (stmt instanceof While loop && readsReals(loop.condition())) {
      Label done = new Label("done");
      code.add(
          new If(
              Integers.not(unfolded(loop.condition())),
              List.of(new Exit(done, span)),
              List.of(),
              span));
      return List.of(
          new Exitable(
              done,
              List.of(
                  new While(Exprs.TRUE, Stmts.concat(code, loop.body()), loop.fixedPoint(), span)),
              span));
    }
    code.add(
        stmt instanceof While
                || Stmts.operands(stmt).stream()
                    .noneMatch(operand -> Exprs.contains(operand, Unfolding::guards))
            ? stmt
            : Stmts.mapOperands(stmt, this::unfolded));
    return code;
  }

  private static boolean readsReals(Expr expr) {
    return Exprs.contains(expr, part -> part instanceof Fetch && part.type().isReal());
  }

  private static boolean guards(Expr expr) {
    return switch (expr) {
      case Select select ->
          Stream.of(select.whenTrue(), select.whenFalse())
              .anyMatch(
                  arm ->
                      readsReals(arm)
                          || expr.type().isReal()
                              && (!Integers.isHarmless(arm)
                                  || Exprs.contains(arm, Expr.OfMemory.class::isInstance)));
      case Binary logic ->
          (logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR) && readsReals(logic.right());
      default -> false;
    };
  }

  private Expr unfolded(Expr expr) {
    if (!guards(expr)) {
      return Exprs.mapChildren(expr, this::unfolded);
    }
    Select choice =
        expr instanceof Binary logic
            ? logic.op() == BinaryOp.AND
                ? new Select(logic.left(), logic.right(), Exprs.FALSE)
                : new Select(logic.left(), Exprs.TRUE, logic.right())
            : (Select) expr;
    Load chosen =
        Exprs.load(
            Variable.scalar(expr.type() == Type.BOOL ? "holds" : "chosen", expr.type(), Span.NONE));
    Function<Expr, List<Stmt>> arm =
        value ->
            value.equals(Exprs.FALSE)
                ? List.of()
                : new Unfolding(span).of(new Assign(chosen, value, span));
    Expr condition = unfolded(choice.condition());
    code.addAll(
        List.of(
            new Declare(chosen.variable(), span),
            new If(condition, arm.apply(choice.whenTrue()), arm.apply(choice.whenFalse()), span)));
    return chosen;
  }
}
