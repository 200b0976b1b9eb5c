package org.polyad.core.algebra;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/**
 * Simplifies the integer and logical parts of an expression. Real arithmetic stays as it was
 * written.
 */
public final class Simplifier {
  private Simplifier() {}

  public static Expr simplify(Expr original) {
    Expr expr = Exprs.mapChildren(original, Simplifier::simplify);
    Expr folded =
        switch (expr) {
          case Binary binary -> binary(binary);
          case Unary unary -> unary(unary);
          case Select select -> select(select);
          default -> expr;
        };
    boolean arithmetic = folded instanceof Binary || folded instanceof Unary;
    return arithmetic && folded.type().isExactInteger()
        ? Linear.of(folded).toExpr(folded.type())
        : folded;
  }

  /** Simplifies every expression, and drops the branches that are never taken. */
  public static List<Stmt> simplify(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        original -> {
          Stmt stmt = Stmts.mapOperands(original, Simplifier::simplify);
          return switch (stmt) {
            case If branch when branch.condition() instanceof IntConst known ->
                known.value() != 0 ? branch.whenTrue() : branch.whenFalse();
            case If branch when branch.whenTrue().isEmpty() ->
                List.of(
                    new If(
                        Integers.not(branch.condition()),
                        branch.whenFalse(),
                        List.of(),
                        branch.span()));
            case Require require when Exprs.is(require.condition(), 1) -> List.of();
            default -> List.of(stmt);
          };
        });
  }

  /** The opposite of a condition, whose operands stay as they are. */
  public static Expr not(Expr condition) {
    return unary(new Unary(UnaryOp.NOT, condition));
  }

  private static Expr unary(Unary unary) {
    if (unary.op() == UnaryOp.NEGATE && unary.operand() instanceof RealConst real) {
      return real.negated();
    }
    if (unary.op() != UnaryOp.NOT) {
      return unary;
    }
    return switch (unary.operand()) {
      case IntConst known -> truth(known.value() == 0);
      case Unary inner when inner.op() == UnaryOp.NOT -> inner.operand();
      case Binary test when test.op().isComparison() && !test.left().type().isReal() ->
          new Binary(test.op().opposite(), test.left(), test.right());
      default -> unary;
    };
  }

  private static Expr truth(boolean value) {
    return value ? Exprs.TRUE : Exprs.FALSE;
  }

  private static Expr select(Select select) {
    if (select.condition() instanceof IntConst known) {
      return known.value() != 0 ? select.whenTrue() : select.whenFalse();
    }
    if (select.type().isExactInteger() && select.condition() instanceof Binary test) {
      boolean less = test.op() == BinaryOp.LESS || test.op() == BinaryOp.LESS_EQUAL;
      boolean greater = test.op() == BinaryOp.GREATER || test.op() == BinaryOp.GREATER_EQUAL;
      boolean same =
          test.left().equals(select.whenTrue()) && test.right().equals(select.whenFalse());
      boolean swapped =
          test.left().equals(select.whenFalse()) && test.right().equals(select.whenTrue());
      if ((less || greater) && (same || swapped)) {
        return binary(
            new Binary(less == same ? BinaryOp.MIN : BinaryOp.MAX, test.left(), test.right()));
      }
    }
    return select;
  }

  private static Expr binary(Binary binary) {
    if (binary.op() == BinaryOp.AND || binary.op() == BinaryOp.OR) {
      return logical(binary);
    }
    if (!binary.left().type().isExactInteger()) {
      return binary;
    }
    if (Integers.divides(binary)) {
      return binary.right() instanceof IntConst divisor && divisor.value() > 0
          ? division(binary, divisor.value())
          : binary;
    }
    if (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX) {
      return extremum(binary);
    }
    if (binary.op() == BinaryOp.NOT_EQUAL
        && Exprs.is(binary.right(), 0)
        && binary.left() instanceof Cast cast
        && cast.operand().type() == Type.BOOL) {
      return cast.operand();
    }
    if (binary.op() == BinaryOp.SHIFT_LEFT
        && binary.left() instanceof IntConst base
        && binary.right() instanceof IntConst shift
        && base.value() == 1
        && shift.value() >= 0
        && shift.value() < Integer.SIZE - 1) {
      return new IntConst(1L << shift.value(), binary.type());
    }
    return binary.op().isComparison() ? comparison(binary) : binary;
  }

  private static Expr logical(Binary binary) {
    int neutral = binary.op() == BinaryOp.AND ? 1 : 0;
    if (Exprs.is(binary.left(), neutral) || Exprs.is(binary.right(), 1 - neutral)) {
      return binary.right();
    }
    if (binary.left() instanceof Binary left
        && binary.right() instanceof Binary right
        && areOpposed(left, right)) {
      return truth(neutral == 0);
    }
    boolean leftDecides =
        Exprs.is(binary.right(), neutral)
            || Exprs.is(binary.left(), 1 - neutral)
            || binary.left().equals(binary.right());
    return leftDecides ? binary.left() : binary;
  }

  /** Compilers warn of a test beside its opposite. */
  private static boolean areOpposed(Binary one, Binary other) {
    return Set.of(BinaryOp.EQUAL, BinaryOp.NOT_EQUAL).equals(EnumSet.of(one.op(), other.op()))
        && one.left().equals(other.left())
        && one.right().equals(other.right());
  }

  private static Expr comparison(Binary test) {
    Linear difference = Linear.of(test.left()).minus(Linear.of(test.right()));
    return difference.isConstant()
        ? truth(Constants.compute(test.op(), difference.constant(), 0, false) != 0)
        : test;
  }

  private static Expr division(Binary binary, long divisor) {
    Linear dividend = Linear.of(binary.left());
    boolean quotient = binary.op() == BinaryOp.DIVIDE || binary.op() == BinaryOp.FLOOR_DIVIDE;
    boolean floors = binary.op() == BinaryOp.FLOOR_DIVIDE || binary.op() == BinaryOp.FLOOR_MODULO;
    long constant = dividend.constant();
    if (dividend.terms().values().stream().anyMatch(factor -> factor % divisor != 0)
        || !floors && !dividend.isConstant() && constant % divisor != 0) {
      return binary;
    }
    long whole = floors ? Math.floorDiv(constant, divisor) : constant / divisor;
    if (!quotient) {
      return new IntConst(constant - whole * divisor, binary.type());
    }
    Map<Expr, Long> terms = new LinkedHashMap<>();
    dividend.terms().forEach((atom, factor) -> terms.put(atom, factor / divisor));
    return new Linear(terms, whole).toExpr(binary.type());
  }

  /**
   * Of the operands of nested minima or maxima that differ by a constant, keeps the one that wins.
   */
  private static Expr extremum(Binary binary) {
    Map<Map<Expr, Long>, Expr> best = new LinkedHashMap<>();
    for (Expr operand : Integers.operands(binary, binary.op())) {
      best.merge(
          Linear.of(operand).terms(),
          operand,
          (old, fresh) ->
              Linear.of(fresh).constant() < Linear.of(old).constant()
                      == (binary.op() == BinaryOp.MIN)
                  ? fresh
                  : old);
    }
    return best.values().stream()
        .reduce((left, right) -> new Binary(binary.op(), left, right))
        .orElseThrow();
  }
}
