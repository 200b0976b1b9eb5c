package org.polyad.run;

import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** Evaluates integer expressions as C does, as far as the values of their variables are known. */
final class Numbers {
  private Numbers() {}

  static Optional<Long> evaluate(Expr expr, Map<Variable, Long> known) {
    if (expr.type().isReal()) {
      return Optional.empty();
    }
    Optional<Long> value =
        switch (expr) {
          case Expr.OfMemory memory -> Optional.empty();
          case Expr.IntConst constant -> Optional.of(constant.value());
          case Expr.Load load ->
              known.containsKey(load.variable())
                  ? Optional.of(known.getOrDefault(load.variable(), 0L))
                  : Optional.empty();
          case Expr.Cast cast -> evaluate(cast.operand(), known);
          case Expr.Select select ->
              evaluate(select.condition(), known)
                  .flatMap(
                      test -> evaluate(test != 0 ? select.whenTrue() : select.whenFalse(), known));
          case Expr.Unary unary ->
              evaluate(unary.operand(), known)
                  .map(
                      operand ->
                          switch (unary.op()) {
                            case NEGATE -> -operand;
                            case NOT -> truth(operand == 0);
                            case COMPLEMENT -> ~operand;
                          });
          case Expr.Binary binary -> binary(binary, known);
          case Expr.RealConst real -> Optional.empty();
          case Expr.Call call -> Optional.empty();
        };
    return value.map(whole -> wrap(whole, expr.type()));
  }

  private static Optional<Long> binary(Expr.Binary binary, Map<Variable, Long> known) {
    Optional<Long> left = evaluate(binary.left(), known);
    Optional<Long> right = evaluate(binary.right(), known);
    if (binary.op() == BinaryOp.AND || binary.op() == BinaryOp.OR) {
      Optional<Long> deciding = Optional.of(truth(binary.op() == BinaryOp.OR));
      if (left.equals(deciding) || right.equals(deciding)) {
        return deciding;
      }
    }
    if (left.isEmpty() || right.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Integers.compute(binary.op(), left.get(), right.get()));
    } catch (ArithmeticException divisionByZero) {
      return Optional.empty();
    }
  }

  /** The value after conversion to a type. */
  static long wrap(long value, Type type) {
    if (type == Type.BOOL) {
      return truth(value != 0);
    }
    int spare = Long.SIZE - Byte.SIZE * type.bytes();
    return type.isUnsigned() ? value << spare >>> spare : value << spare >> spare;
  }

  private static long truth(boolean test) {
    return test ? 1 : 0;
  }
}
