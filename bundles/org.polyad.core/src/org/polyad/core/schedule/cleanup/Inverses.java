package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Lets a sum multiply by an inverse that the reverse sweep needs right after it, which saves a
 * division.
 */
public final class Inverses {
  private Inverses() {}

  public static List<Stmt> share(List<Stmt> body) {
    return body.stream()
        .map(
            stmt -> stmt instanceof For loop ? share(loop) : Stmts.mapBlocks(stmt, Inverses::share))
        .toList();
  }

  private static Stmt share(For loop) {
    Set<Variable> read = Stmts.read(loop.body());
    return Stmts.rewrite(
            List.of(loop), stmt -> List.of(Stmts.mapBlocks(stmt, block -> share(block, read))))
        .getFirst();
  }

  /** The loop must not look at the sum, as a test would have to see what the original saw. */
  private static List<Stmt> share(List<Stmt> block, Set<Variable> read) {
    List<Stmt> result = new ArrayList<>(block);
    for (int at = 0; at + 2 < result.size(); at++) {
      if (result.get(at) instanceof Increment sum
          && !read.contains(sum.target().variable())
          && result.get(at + 1) instanceof Declare declare
          && result.get(at + 2) instanceof Assign define
          && define.target().variable().equals(declare.variable())
          && declare.variable().isScalar()
          && define.value() instanceof Binary inverse
          && inverse.op() == BinaryOp.DIVIDE
          && Exprs.is(inverse.left(), 1)
          && Magnitudes.hasSafeInverse(inverse.right())) {
        Expr product = multiplied(sum.value(), inverse.right(), define.target());
        if (!product.equals(sum.value())) {
          result.remove(at);
          result.add(at + 2, new Increment(sum.target(), product, sum.atomic(), sum.span()));
        }
      }
    }
    return result;
  }

  /** Not within a test or a step function. */
  private static Expr multiplied(Expr value, Expr divisor, Load inverse) {
    if (!value.type().isReal() || value instanceof Call) {
      return value;
    }
    return value instanceof Binary quotient
            && quotient.op() == BinaryOp.DIVIDE
            && quotient.right().equals(divisor)
        ? Reals.times(quotient.left(), inverse)
        : Exprs.mapChildren(value, child -> multiplied(child, divisor, inverse));
  }
}
