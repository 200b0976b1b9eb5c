package org.polyad.core.algebra;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/**
 * An integer expression as a constant plus multiples of atoms, in their order of appearance. An
 * atom is whatever is no sum and no multiple.
 */
public record Linear(Map<Expr, Long> terms, long constant) {
  /** Keeps sums and products of coefficients far from overflow. */
  private static final long LARGEST = Integer.MAX_VALUE;

  public static Linear of(long constant) {
    return new Linear(Map.of(), constant);
  }

  public static Linear of(Expr expr) {
    Linear form = expr.type().isExactInteger() ? split(expr) : atom(expr);
    return form.isSmall() ? form : atom(expr);
  }

  /** Whether its numbers are so small that a product of two of them cannot overflow. */
  public boolean isSmall() {
    return isSmall(constant) && terms.values().stream().allMatch(factor -> isSmall(factor));
  }

  private static boolean isSmall(long value) {
    return -LARGEST <= value && value <= LARGEST;
  }

  private static Linear atom(Expr expr) {
    return new Linear(Map.of(expr, 1L), 0);
  }

  private static Linear split(Expr expr) {
    return switch (expr) {
      case IntConst whole -> of(whole.value());
      case Unary unary when unary.op() == UnaryOp.NEGATE -> of(unary.operand()).times(-1);
      case Cast cast when widens(cast) -> of(cast.operand());
      case Binary sum when sum.op() == BinaryOp.ADD -> of(sum.left()).plus(of(sum.right()));
      case Binary sum when sum.op() == BinaryOp.SUBTRACT -> of(sum.left()).minus(of(sum.right()));
      case Binary product when product.op() == BinaryOp.MULTIPLY -> {
        Linear left = of(product.left());
        Linear right = of(product.right());
        if (left.isConstant()) {
          yield right.times(left.constant);
        }
        yield right.isConstant() ? left.times(right.constant) : atom(expr);
      }
      default -> atom(expr);
    };
  }

  /** Whether a cast between signed integers keeps every value. */
  public static boolean widens(Cast cast) {
    Type from = cast.operand().type();
    return cast.type().isExactInteger()
        && from.isExactInteger()
        && cast.type().bytes() >= from.bytes();
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public Linear plus(Linear other) {
    Map<Expr, Long> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((atom, factor) -> sum.merge(atom, factor, Long::sum));
    sum.values().removeIf(factor -> factor == 0);
    return new Linear(sum, constant + other.constant);
  }

  public Linear minus(Linear other) {
    return plus(other.times(-1));
  }

  public Linear times(long factor) {
    Map<Expr, Long> scaled = new LinkedHashMap<>();
    if (factor != 0) {
      terms.forEach((atom, old) -> scaled.put(atom, old * factor));
    }
    return new Linear(scaled, constant * factor);
  }

  /** The rest, once an atom is taken out. */
  public Linear without(Expr atom) {
    Map<Expr, Long> rest = new LinkedHashMap<>(terms);
    rest.remove(atom);
    return new Linear(rest, constant);
  }

  /** In the narrowest signed type that holds all atoms. */
  public Expr toExpr() {
    boolean narrow =
        isSmall(constant)
            && terms.keySet().stream()
                .allMatch(atom -> Exprs.common(atom.type(), Type.INT) == Type.INT);
    return toExpr(narrow ? Type.INT : Type.LONG);
  }

  /** Writes what is added before what is subtracted. */
  public Expr toExpr(Type type) {
    List<Expr> added = new ArrayList<>();
    List<Expr> subtracted = new ArrayList<>();
    terms.forEach(
        (atom, factor) -> {
          Expr converted = Exprs.cast(type, atom);
          Expr term =
              Math.abs(factor) == 1
                  ? converted
                  : new Binary(BinaryOp.MULTIPLY, new IntConst(Math.abs(factor), type), converted);
          (factor > 0 ? added : subtracted).add(term);
        });
    boolean leads = added.isEmpty() && (constant > 0 || subtracted.isEmpty());
    Expr sum;
    if (leads) {
      sum = new IntConst(constant, type);
    } else {
      sum =
          added.isEmpty()
              ? new Unary(UnaryOp.NEGATE, subtracted.removeFirst())
              : added.removeFirst();
    }
    for (Expr term : added) {
      sum = new Binary(BinaryOp.ADD, sum, term);
    }
    for (Expr term : subtracted) {
      sum = new Binary(BinaryOp.SUBTRACT, sum, term);
    }
    return leads || constant == 0
        ? sum
        : new Binary(
            constant > 0 ? BinaryOp.ADD : BinaryOp.SUBTRACT,
            sum,
            new IntConst(Math.abs(constant), type));
  }
}
