package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Makes branches of the choices between reals whose arms may trap, so that code in front of a
 * statement can evaluate each real that its derivative rests on.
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
    code.add(
        switch (stmt) {
          case Assign assign -> new Assign(assign.target(), unfolded(assign.value()), span);
          case Stmt.OnMemory memory -> Stmts.mapOperands(stmt, this::unfolded);
          default -> stmt;
        });
    return code;
  }

  private static boolean mayTrap(Expr arm) {
    return !Integers.isHarmless(arm) || Exprs.contains(arm, Expr.OfMemory.class::isInstance);
  }

  private Expr unfolded(Expr expr) {
    if (!expr.type().isReal()) {
      return expr;
    }
    if (!(expr instanceof Select choice)) {
      return Exprs.mapChildren(expr, this::unfolded);
    }
    if (!mayTrap(choice.whenTrue()) && !mayTrap(choice.whenFalse())) {
      return choice;
    }
    Load chosen = Exprs.load(Variable.scalar("chosen", expr.type(), Span.NONE));
    Function<Expr, List<Stmt>> arm =
        value -> new Unfolding(span).of(new Assign(chosen, value, span));
    code.addAll(
        List.of(
            new Declare(chosen.variable(), span),
            new If(
                choice.condition(),
                arm.apply(choice.whenTrue()),
                arm.apply(choice.whenFalse()),
                span)));
    return chosen;
  }
}
