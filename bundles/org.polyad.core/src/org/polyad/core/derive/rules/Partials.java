package org.polyad.core.derive.rules;

import static org.polyad.core.algebra.Reals.inverse;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** The one table of derivatives. Choices are not in it: see {@link Carriers#asChoice}. */
public final class Partials {
  /**
   * These can have an infinite slope where the program's result is an ordinary number, as in 1 / (1
   * + exp(1000)).
   */
  private static final Set<MathFunction> STEEP =
      EnumSet.of(
          MathFunction.SQRT,
          MathFunction.CBRT,
          MathFunction.ASIN,
          MathFunction.ACOS,
          MathFunction.ACOSH,
          MathFunction.ATANH,
          MathFunction.ATAN2,
          MathFunction.POW,
          MathFunction.EXP,
          MathFunction.EXP2,
          MathFunction.EXPM1,
          MathFunction.SINH,
          MathFunction.COSH,
          MathFunction.LOG,
          MathFunction.LOG2,
          MathFunction.LOG10,
          MathFunction.LOG1P,
          MathFunction.TGAMMA,
          MathFunction.LGAMMA);

  private final Expr node;
  private final UnaryOperator<Expr> values;
  private final Type type;

  private Partials(Expr node, UnaryOperator<Expr> values) {
    this.node = node;
    this.values = values;
    this.type = node.type();
  }

  /**
   * The slope of an operation in one of its {@link Carriers#operands}, without the {@link
   * #sharedFactor}.
   *
   * @param values says how to get the value of the operation or of an operand; it is asked only for
   *     those that are needed
   */
  public static Expr slope(Expr node, int operand, UnaryOperator<Expr> values) {
    return new Partials(node, values).in(operand);
  }

  /**
   * What all slopes of an operation have in common. It is applied once, so that x / x has a slope
   * of exactly zero.
   */
  public static Expr sharedFactor(Expr node, UnaryOperator<Expr> values) {
    return divisor(node, values).map(Reals::inverse).orElse(Exprs.constant(1, node.type()));
  }

  /**
   * The inverse of the {@link #sharedFactor}, unless that is one. A derivative is divided by it,
   * which gives an ordinary number even where the slope alone would overflow or vanish.
   */
  public static Optional<Expr> divisor(Expr node, UnaryOperator<Expr> values) {
    Partials partials = new Partials(node, values);
    if (node instanceof Binary quotient && quotient.op() == BinaryOp.DIVIDE) {
      return Optional.of(partials.argument(1));
    }
    return node instanceof Call call ? partials.divisor(call.function()) : Optional.empty();
  }

  private Optional<Expr> divisor(MathFunction function) {
    return switch (function) {
      case LOG, LOG2, LOG10 -> Optional.of(argument(0));
      case ATAN -> Optional.of(ifHuge(argument(0), number(1)));
      case ATAN2 -> Optional.of(radius());
      default -> Optional.empty();
    };
  }

  /**
   * A derivative times a slope of an operation.
   *
   * @param mayBeDiscarded whether a zero derivative must win over any slope
   */
  public static Expr apply(Expr node, Expr derivative, Expr slope, boolean mayBeDiscarded) {
    return isSteep(node) || mayBeDiscarded
        ? Reals.scale(derivative, slope)
        : Reals.times(slope, derivative);
  }

  public static boolean isSteep(Expr node) {
    return node instanceof Call call
        && STEEP.contains(call.function())
        && !((call.function() == MathFunction.SQRT || call.function() == MathFunction.LOG)
            && Reals.staysAboveZero(call.arguments().getFirst()));
  }

  /** Whether an operation can have an infinite slope where even its own value is finite. */
  public static boolean isSingular(Expr node) {
    return node instanceof Call call
        && switch (call.function()) {
          case SQRT, CBRT, ASIN, ACOS, ACOSH, ATAN2 -> true;
          case POW ->
              !(call.arguments().getLast() instanceof RealConst power && power.value() >= 1);
          default -> false;
        };
  }

  /**
   * A number that is finite just where a call is smooth in an operand. That is its slope, except
   * where the table gives a finite one by convention.
   */
  static Expr steepest(Call call, int operand) {
    Partials partials = new Partials(call, value -> value);
    return switch (call.function()) {
      case HYPOT, ATAN2 -> Reals.over(partials.argument(operand), partials.radius());
      case POW ->
          operand == 0
              ? partials.in(0)
              : Reals.scale(call, partials.call(MathFunction.LOG, partials.argument(0)));
      default -> partials.in(operand);
    };
  }

  private Expr in(int operand) {
    return switch (node) {
      case Unary negation -> number(-1);
      case Binary binary ->
          switch (binary.op()) {
            case ADD -> number(1);
            case SUBTRACT -> number(operand == 0 ? 1 : -1);
            case DIVIDE -> operand == 0 ? number(1) : Reals.negate(result());
            default -> argument(1 - operand);
          };
      case Call call when call.arguments().size() == 1 -> ofOneArgument(call.function());
      case Call call -> ofSeveralArguments(call.function(), operand);
      default -> number(1);
    };
  }

  private Expr ofOneArgument(MathFunction function) {
    return switch (function) {
      case SIN -> call(MathFunction.COS, argument(0));
      case COS -> Reals.negate(call(MathFunction.SIN, argument(0)));
      case TAN -> Reals.plus(number(1), square(result()));
      case ASIN -> inverse(call(MathFunction.SQRT, oneLessSquare(argument(0))));
      case ACOS -> Reals.negate(ofOneArgument(MathFunction.ASIN));
      case ATAN -> inverse(ifHuge(argument(0), Reals.plus(number(1), square(argument(0)))));
      case SINH -> call(MathFunction.COSH, argument(0));
      case COSH -> call(MathFunction.SINH, argument(0));
      case TANH -> ofTanh();
      case ASINH -> inverse(call(MathFunction.HYPOT, argument(0), number(1)));
      case ACOSH ->
          inverse(
              Reals.times(
                  call(MathFunction.SQRT, Reals.minus(argument(0), number(1))),
                  call(MathFunction.SQRT, Reals.plus(argument(0), number(1)))));
      case ATANH -> inverse(oneLessSquare(argument(0)));
      case EXP -> result();
      case EXP2 -> Reals.times(irrational("0.693147180559945309417232121458176568"), result());
      case EXPM1 -> call(MathFunction.EXP, argument(0));
      case LOG -> number(1);
      case LOG2 -> irrational("1.44269504088896340735992468100189214");
      case LOG10 -> irrational("0.434294481903251827651128918916605082");
      case LOG1P -> inverse(Reals.plus(number(1), argument(0)));
      case SQRT -> Reals.over(number(0.5), result());
      case CBRT -> inverse(Reals.times(number(3), square(result())));
      case ERF ->
          Reals.times(
              irrational("1.12837916709551257389615890312154517"),
              call(MathFunction.EXP, Reals.negate(square(argument(0)))));
      case ERFC -> Reals.negate(ofOneArgument(MathFunction.ERF));
      case TGAMMA -> Reals.times(result(), ofOneArgument(MathFunction.LGAMMA));
      case LGAMMA -> call(MathFunction.DIGAMMA, argument(0));
      case DIGAMMA -> call(MathFunction.TRIGAMMA, argument(0));
      case FABS -> sign(argument(0));
      default -> throw new IllegalArgumentException(function + " has no slope");
    };
  }

  private Expr ofSeveralArguments(MathFunction function, int operand) {
    return switch (function) {
      case ATAN2 -> Reals.over(operand == 0 ? argument(1) : Reals.negate(argument(0)), radius());
      // The zero is the result itself, so that its tangent can say that there is no curvature.
      case HYPOT ->
          new Select(
              new Binary(BinaryOp.EQUAL, result(), number(0)),
              result(),
              Reals.over(argument(operand), result()));
      case POW -> operand == 0 ? powerInBase() : powerInExponent();
      case FMA -> operand == 2 ? number(1) : argument(1 - operand);
      case FMOD, REMAINDER ->
          operand == 0
              ? number(1)
              : Reals.negate(
                  call(
                      MathFunction.ROUND,
                      Reals.over(Reals.minus(argument(0), result()), argument(1))));
      case COPYSIGN ->
          Reals.times(sign(argument(0)), call(MathFunction.COPYSIGN, number(1), argument(1)));
      case LDEXP -> call(MathFunction.LDEXP, number(1), argument(1));
      case NEXTAFTER -> number(1);
      default -> throw new IllegalArgumentException(function + " has no slope");
    };
  }

  /** Never divides by the base, which may be zero. */
  private Expr powerInBase() {
    Expr exponent = argument(1);
    if (Exprs.is(exponent, 1)) {
      return exponent;
    }
    Expr lowered =
        Exprs.is(exponent, 2)
            ? argument(0)
            : call(MathFunction.POW, argument(0), Reals.minus(exponent, number(1)));
    // A test of the exponent would hide the mixed second derivative where that is zero.
    return exponent instanceof RealConst
        ? unlessZero(exponent, Reals.times(exponent, lowered))
        : Reals.scale(exponent, lowered);
  }

  /**
   * Zero at a zero base. A test of the base alone would hide an infinite mixed derivative there.
   */
  private Expr powerInExponent() {
    Expr base = argument(0);
    Expr logarithm = call(MathFunction.LOG, base);
    if (base instanceof RealConst) {
      return unlessZero(base, Reals.times(result(), logarithm));
    }
    Expr jumps =
        new Binary(
            BinaryOp.AND,
            new Binary(BinaryOp.EQUAL, base, number(0)),
            new Binary(BinaryOp.NOT_EQUAL, result(), number(0)));
    return new Select(jumps, number(0), Reals.scale(result(), logarithm));
  }

  private Expr unlessZero(Expr tested, Expr slope) {
    if (tested instanceof RealConst known) {
      return known.value() == 0 ? number(0) : slope;
    }
    return new Select(new Binary(BinaryOp.EQUAL, tested, number(0)), number(0), slope);
  }

  private Expr sign(Expr value) {
    return new Select(
        new Binary(BinaryOp.GREATER, value, number(0)),
        number(1),
        new Select(new Binary(BinaryOp.LESS, value, number(0)), number(-1), number(0)));
  }

  /** In factors, which keep their digits near 1. */
  private Expr oneLessSquare(Expr value) {
    return Reals.times(Reals.minus(number(1), value), Reals.plus(number(1), value));
  }

  /** Where tanh nears one, 1 - tanh^2 has lost its digits. It equals exp(-2|x|) (1 + |tanh|)^2. */
  private Expr ofTanh() {
    Expr size = call(MathFunction.FABS, result());
    Expr decay =
        call(MathFunction.EXP, Reals.times(number(-2), call(MathFunction.FABS, argument(0))));
    return new Select(
        new Binary(BinaryOp.LESS, size, number(type == Type.FLOAT ? 0.96875 : 0.9921875)),
        Reals.minus(number(1), square(result())),
        Reals.times(decay, square(Reals.plus(number(1), size))));
  }

  /** Of the two arguments, without the squares that would overflow or vanish. */
  private Expr radius() {
    return call(MathFunction.HYPOT, argument(0), argument(1));
  }

  /** Chooses by whether one is lost beside the square of the argument. */
  private Expr ifHuge(Expr huge, Expr otherwise) {
    Expr size = call(MathFunction.FABS, argument(0));
    return new Select(new Binary(BinaryOp.GREATER, size, number(1e10)), huge, otherwise);
  }

  private Expr irrational(String digits) {
    return type == Type.LONG_DOUBLE
        ? RealConst.extended(digits)
        : number(Double.parseDouble(digits));
  }

  private static Expr square(Expr value) {
    return Reals.times(value, value);
  }

  private Expr call(MathFunction function, Expr... arguments) {
    return Exprs.call(function, type, List.of(arguments));
  }

  private Expr number(double value) {
    return Exprs.constant(value, type);
  }

  private Expr argument(int at) {
    return values.apply(Exprs.children(node).get(at));
  }

  private Expr result() {
    return values.apply(node);
  }
}
