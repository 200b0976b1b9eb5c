package org.polyad.run;

import java.util.List;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/** Spells out what Java defines and C does not, or does otherwise, for a method that runs as C. */
final class JavaRules {
  /** Makes signed integers wrap around. */
  static final String FLAG = "-fwrapv";

  private JavaRules() {}

  static Routine spellOut(Routine routine) {
    return routine.withBody(
        Stmts.rewrite(
            routine.procedure().body(),
            stmt -> List.of(Stmts.mapOperands(stmt, JavaRules::spellOut))));
  }

  private static Expr spellOut(Expr original) {
    Expr expr = Exprs.mapChildren(original, JavaRules::spellOut);
    return switch (expr) {
      case Cast cast when cast.operand().type().isReal() && !cast.type().isReal() ->
          saturated(cast);
      case Call call when call.function() == MathFunction.POW -> power(call);
      case Expr.Binary quotient when quotient.type().isExactInteger() -> division(quotient);
      default -> expr;
    };
  }

  /** NaN becomes zero, and a number that does not fit becomes the nearest that does. */
  private static Expr saturated(Cast cast) {
    Expr value = cast.operand();
    long most = cast.type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    Expr size = Exprs.call(MathFunction.FABS, Type.DOUBLE, List.of(value));
    return Exprs.select(
        Exprs.binary(BinaryOp.LESS, size, Exprs.constant(most + 1.0, Type.DOUBLE)),
        cast,
        Exprs.select(
            Exprs.binary(BinaryOp.GREATER, value, Exprs.integer(0)),
            new IntConst(most, cast.type()),
            Exprs.select(
                Exprs.binary(BinaryOp.LESS, value, Exprs.integer(0)),
                new IntConst(-most - 1, cast.type()),
                new IntConst(0, cast.type()))));
  }

  /**
   * In C a base of 1 or -1 gives 1 where the exponent is infinite, and 1 does so where it is NaN.
   */
  private static Expr power(Call call) {
    Expr size = new Call(MathFunction.FABS, call.arguments().subList(0, 1));
    Expr finite = new Call(MathFunction.ISFINITE, call.arguments().subList(1, 2));
    return Exprs.select(
        Exprs.binary(BinaryOp.OR, finite, Exprs.binary(BinaryOp.NOT_EQUAL, size, Exprs.integer(1))),
        call,
        Exprs.constant(Double.NaN, call.type()));
  }

  /** The least integer over -1 wraps around, where the processor would trap. */
  private static Expr division(Expr.Binary binary) {
    if (!Integers.divides(binary)
        || binary.right() instanceof IntConst known && known.value() > 0) {
      return binary;
    }
    boolean quotient = binary.op() == BinaryOp.DIVIDE || binary.op() == BinaryOp.FLOOR_DIVIDE;
    return Exprs.select(
        Exprs.binary(BinaryOp.EQUAL, binary.right(), Exprs.integer(-1)),
        quotient ? Exprs.unary(UnaryOp.NEGATE, binary.left()) : Integers.ZERO,
        binary);
  }
}
