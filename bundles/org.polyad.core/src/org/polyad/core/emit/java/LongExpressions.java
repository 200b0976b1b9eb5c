package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Gives the parts of a value that is too long for a method statements of their own. No operation
 * changes, and an arm of a choice is still evaluated only where it is chosen.
 *
 * <pre>
 * y = (a + b + ...) + (c ? d + ... : e)      t = a + b + ...
 *                                            if (c) u = d + ... else u = e
 *                                            y = t + u
 * </pre>
 */
final class LongExpressions {
  private static final int PIECE = JavaSizes.LARGE / 4;

  private final Span span;
  private final List<Stmt> before = new ArrayList<>();

  private LongExpressions(Span span) {
    this.span = span;
  }

  static List<Stmt> cut(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            // The test of a loop is evaluated again and again.
            stmt instanceof Stmt.While
                    || Stmts.operands(stmt).stream()
                        .allMatch(value -> Exprs.size(value) <= JavaSizes.LARGE)
                ? List.of(stmt)
                : cut(stmt));
  }

  private static List<Stmt> cut(Stmt stmt) {
    LongExpressions pieces = new LongExpressions(stmt.span());
    Stmt rest = Stmts.mapOperands(stmt, pieces::shorten);
    return Stmts.concat(pieces.before, List.of(rest));
  }

  private Expr shorten(Expr expr) {
    if (expr instanceof Expr.Select choice) {
      return Exprs.size(expr) > PIECE
          ? choose(choice.condition(), choice.whenTrue(), choice.whenFalse())
          : expr;
    }
    if (expr instanceof Expr.Binary test
        && (test.op() == BinaryOp.AND || test.op() == BinaryOp.OR)) {
      boolean both = test.op() == BinaryOp.AND;
      return Exprs.size(expr) > PIECE
          ? choose(test.left(), both ? test.right() : Exprs.TRUE, both ? Exprs.FALSE : test.right())
          : expr;
    }
    Expr rest = Exprs.mapChildren(expr, this::shorten);
    if (Exprs.size(rest) <= PIECE || rest instanceof Expr.Bits) {
      return rest;
    }
    Expr.Load piece = declare(expr.type());
    before.add(new Stmt.Assign(piece, rest, span));
    return piece;
  }

  private Expr choose(Expr condition, Expr whenTrue, Expr whenFalse) {
    Expr test = shorten(condition);
    Expr.Load piece = declare(whenTrue.type());
    before.add(
        new Stmt.If(
            test,
            cut(new Stmt.Assign(piece, whenTrue, span)),
            cut(new Stmt.Assign(piece, whenFalse, span)),
            span));
    return piece;
  }

  private Expr.Load declare(Type type) {
    Variable piece = Variable.scalar("piece", type, Span.NONE);
    before.add(new Stmt.Declare(piece, span));
    return Exprs.load(piece);
  }
}
