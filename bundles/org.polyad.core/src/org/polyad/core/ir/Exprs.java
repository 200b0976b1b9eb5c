package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.source.Span;

/**
 * Builds well-typed expressions. It converts operands as C does, and simplifies nothing but casts.
 */
public final class Exprs {
  public static final Expr TRUE = new IntConst(1, Type.BOOL);
  public static final Expr FALSE = new IntConst(0, Type.BOOL);

  private Exprs() {}

  /** An INT, or a LONG if it does not fit. */
  public static Expr integer(long value) {
    return new IntConst(value, value == (int) value ? Type.INT : Type.LONG);
  }

  /** A constant of any type. */
  public static Expr constant(double value, Type type) {
    return type.isReal()
        ? new RealConst(type == Type.FLOAT ? (float) value : value, type)
        : new IntConst((long) value, type);
  }

  /** Whether the expression is this very constant. */
  public static boolean is(Expr expr, double value) {
    return expr instanceof RealConst real && real.value() == value
        || expr instanceof IntConst whole && whole.value() == value;
  }

  public static Load load(Variable variable, Expr... subscripts) {
    return new Load(variable, List.of(subscripts), Span.NONE);
  }

  public static Load load(Variable variable, List<Expr> subscripts) {
    return new Load(variable, subscripts, Span.NONE);
  }

  /** Converts, and folds the conversion of a constant where that is exact. */
  public static Expr cast(Type type, Expr operand) {
    if (operand.type() == type) {
      return operand;
    }
    if (type == Type.BOOL) {
      return binary(BinaryOp.NOT_EQUAL, operand, integer(0));
    }
    if (operand instanceof IntConst whole && fits(whole, type)) {
      return constant(whole.value(), type);
    }
    if (operand instanceof RealConst real
        && type.isReal()
        && (float) real.value() == real.value()) {
      return new RealConst(real.value(), type);
    }
    if (type.isExactInteger()
        && operand instanceof Cast inner
        && inner.operand().type().isExactInteger()
        && inner.type().isExactInteger()
        && inner.type().bytes() >= inner.operand().type().bytes()) {
      return cast(type, inner.operand());
    }
    return new Cast(type, operand);
  }

  private static boolean fits(IntConst whole, Type type) {
    long value = whole.value();
    if (value < 0 && (type.isUnsigned() || type == Type.CHAR || whole.type().isUnsigned())) {
      return false;
    }
    long limit =
        type.bytes() < Integer.BYTES
            ? Byte.MAX_VALUE
            : type == Type.FLOAT ? 1 << 24 : Integer.MAX_VALUE;
    return -limit <= value && value <= limit;
  }

  /** The type in which C combines two operands. */
  public static Type common(Type left, Type right) {
    Type larger = Collections.max(List.of(left, right, Type.INT));
    return larger == Type.LONG_LONG && (left == Type.ULONG || right == Type.ULONG)
        ? Type.ULONG_LONG
        : larger;
  }

  public static Expr binary(BinaryOp op, Expr left, Expr right) {
    if (op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT) {
      return new Binary(op, promote(left), promote(right));
    }
    Type type =
        op == BinaryOp.AND || op == BinaryOp.OR ? Type.BOOL : common(left.type(), right.type());
    return new Binary(op, cast(type, left), cast(type, right));
  }

  private static Expr promote(Expr operand) {
    return cast(common(operand.type(), Type.INT), operand);
  }

  public static Expr unary(UnaryOp op, Expr operand) {
    return new Unary(op, op == UnaryOp.NOT ? cast(Type.BOOL, operand) : promote(operand));
  }

  public static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    Type type =
        whenTrue.type() == whenFalse.type()
            ? whenTrue.type()
            : common(whenTrue.type(), whenFalse.type());
    return new Select(cast(Type.BOOL, condition), cast(type, whenTrue), cast(type, whenFalse));
  }

  /** Calls the variant of a function for one real type, converting the arguments to it. */
  public static Expr call(MathFunction function, Type type, List<Expr> arguments) {
    List<Expr> converted = new ArrayList<>();
    for (Expr argument : arguments) {
      boolean exponent = function == MathFunction.LDEXP && !converted.isEmpty();
      converted.add(cast(exponent ? Type.INT : type, argument));
    }
    return new Call(function, converted);
  }

  /** The operands, with the subscripts of a load. */
  public static List<Expr> children(Expr expr) {
    return switch (expr) {
      case IntConst constant -> List.of();
      case RealConst constant -> List.of();
      case Load load -> load.subscripts();
      case Unary unary -> List.of(unary.operand());
      case Binary binary -> List.of(binary.left(), binary.right());
      case Call call -> call.arguments();
      case Select select -> List.of(select.condition(), select.whenTrue(), select.whenFalse());
      case Cast cast -> List.of(cast.operand());
      case Expr.OfMemory memory -> Operands.numbers(memory);
    };
  }

  /** The same operation on changed operands, which keep their types. */
  public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
    return switch (expr) {
      case IntConst constant -> expr;
      case RealConst constant -> expr;
      case Load load -> load.at(load.subscripts().stream().map(change).toList());
      case Unary unary -> new Unary(unary.op(), change.apply(unary.operand()));
      case Binary binary ->
          new Binary(binary.op(), change.apply(binary.left()), change.apply(binary.right()));
      case Call call -> new Call(call.function(), call.arguments().stream().map(change).toList());
      case Select select ->
          new Select(
              change.apply(select.condition()),
              change.apply(select.whenTrue()),
              change.apply(select.whenFalse()));
      case Cast cast -> cast(cast.type(), change.apply(cast.operand()));
      case Expr.OfMemory memory -> Rewriter.ofNumbers(change).parts(memory);
    };
  }

  /** Replaces each load, innermost first. */
  public static Expr mapLoads(Expr expr, Function<Load, Expr> change) {
    Expr inner = mapChildren(expr, child -> mapLoads(child, change));
    return inner instanceof Load load ? change.apply(load) : inner;
  }

  /** Replaces parts by others, outermost first. */
  public static Expr replace(Expr expr, Map<? extends Expr, ? extends Expr> others) {
    Expr other = others.get(expr);
    return other == null ? mapChildren(expr, child -> replace(child, others)) : other;
  }

  /** Replaces scalars by expressions. */
  public static Expr substitute(Expr expr, Map<Variable, Expr> values) {
    return mapLoads(expr, load -> cast(load.type(), values.getOrDefault(load.variable(), load)));
  }

  /** Visits the expression and all its parts, outermost first. */
  public static void walk(Expr expr, Consumer<Expr> visitor) {
    visitor.accept(expr);
    children(expr).forEach(child -> walk(child, visitor));
  }

  /** Whether the expression or any of its parts passes a test. */
  public static boolean contains(Expr expr, Predicate<Expr> test) {
    return test.test(expr) || children(expr).stream().anyMatch(child -> contains(child, test));
  }

  /** The number of nodes. */
  public static int size(Expr expr) {
    return 1 + children(expr).stream().mapToInt(Exprs::size).sum();
  }

  /** Every load, with those in subscripts. */
  public static List<Load> loads(Expr expr) {
    List<Load> found = new ArrayList<>();
    walk(
        expr,
        part -> {
          if (part instanceof Load load) {
            found.add(load);
          }
        });
    return found;
  }

  public static boolean reads(Expr expr, Predicate<Variable> variables) {
    return contains(expr, part -> part instanceof Load load && variables.test(load.variable()));
  }
}
