package org.polyad.core.inspect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/**
 * Bounds the integers of a function in its parameters, for reports: with {@code k} from 0 to {@code
 * n - 1}, the highest {@code n - k} is {@code n}.
 */
final class IntegerBounds {
  /** A longer formula says less than the name of the local that holds it. */
  private static final int LONGEST = 40;

  private final Set<Variable> given;
  private final Map<Variable, Expr> lowest = new HashMap<>();
  private final Map<Variable, Expr> highest = new HashMap<>();

  IntegerBounds(Procedure procedure, List<Stmt> body) {
    Usage usage = new Usage(body);
    given = procedure.inScope();
    given.removeIf(variable -> usage.writes(variable) > 0);
    for (Stmt stmt : Stmts.all(body)) {
      if (stmt instanceof Stmt.For loop) {
        learn(loop.counter(), loop.low(), loop.high());
      } else if (stmt instanceof Stmt.Assign(Expr.Load target, Expr value, Span span)
          && target.variable().isScalar()
          && !target.type().isReal()
          && usage.writes(target.variable()) == 1) {
        learn(target.variable(), value, value);
      }
    }
  }

  /** Whether the caller knows its value. */
  boolean isGiven(Variable variable) {
    return given.contains(variable);
  }

  Optional<Expr> highest(Expr expr) {
    return bound(expr, true);
  }

  private void learn(Variable variable, Expr low, Expr high) {
    brief(bound(low, false)).ifPresent(bound -> lowest.put(variable, bound));
    brief(bound(high, true)).ifPresent(bound -> highest.put(variable, bound));
  }

  private static Optional<Expr> brief(Optional<Expr> bound) {
    return bound.map(Simplifier::simplify).filter(formula -> Exprs.size(formula) <= LONGEST);
  }

  private Optional<Expr> bound(Expr expr, boolean upper) {
    if (!Exprs.reads(expr, read -> !isExact(read))) {
      return Optional.of(Exprs.substitute(expr, highest));
    }
    return switch (expr) {
      case Expr.Load load ->
          Optional.of(upper ? highest : lowest)
              .filter(known -> known.containsKey(load.variable()))
              .map(known -> Exprs.substitute(load, known));
      case Expr.Cast cast when !cast.operand().type().isReal() -> bound(cast.operand(), upper);
      case Expr.Binary binary -> bound(binary, upper);
      default -> Optional.empty();
    };
  }

  private Optional<Expr> bound(Expr.Binary binary, boolean upper) {
    BinaryOp op = binary.op();
    Optional<Expr> left = bound(binary.left(), upper);
    Optional<Expr> right = bound(binary.right(), upper ^ op == BinaryOp.SUBTRACT);
    Optional<Expr> both = left.flatMap(one -> right.map(other -> Integers.apply(op, one, other)));
    return switch (op) {
      case ADD, SUBTRACT -> both;
      case MIN, MAX -> op == BinaryOp.MIN == upper ? both.or(() -> left).or(() -> right) : both;
      case MULTIPLY ->
          both.filter(
                  any ->
                      Stream.of(binary.left(), binary.right()).anyMatch(IntegerBounds::isPositive))
              .or(() -> left.filter(least -> !upper && Exprs.is(least, 0)));
      case DIVIDE, FLOOR_DIVIDE -> both.filter(any -> isPositive(binary.right()));
      default -> Optional.empty();
    };
  }

  private boolean isExact(Variable variable) {
    return isGiven(variable)
        || highest.containsKey(variable)
            && highest.getOrDefault(variable, Integers.ZERO).equals(lowest.get(variable));
  }

  private static boolean isPositive(Expr expr) {
    return expr instanceof Expr.IntConst constant && constant.value() > 0;
  }
}
