package org.polyad.lang.c.common;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.lower.integers.Sums;

/** The functions and macros of math.h, in terms of those that the IR has. */
public record MathCalls<V>(MathSite<V> site) {
  private static final Map<String, MathFunction> SYNONYMS =
      Map.of(
          "scalbn",
          MathFunction.LDEXP,
          "scalbln",
          MathFunction.LDEXP,
          "nexttoward",
          MathFunction.NEXTAFTER,
          "finite",
          MathFunction.ISFINITE,
          "drem",
          MathFunction.REMAINDER);
  private static final Map<String, BinaryOp> COMPARISONS =
      Map.of(
          "isless",
          BinaryOp.LESS,
          "islessequal",
          BinaryOp.LESS_EQUAL,
          "isgreater",
          BinaryOp.GREATER,
          "isgreaterequal",
          BinaryOp.GREATER_EQUAL);

  /** Nothing if it is no such function, and zero for one without a value. */
  public Optional<Expr> lower() {
    String name = site.name();
    String stem = name.substring(0, name.length() - 1);
    return generic(name)
        .or(() -> variant(name, Type.DOUBLE))
        .or(
            () ->
                name.endsWith("f")
                    ? variant(stem, Type.FLOAT)
                    : name.endsWith("l") ? variant(stem, Type.LONG_DOUBLE) : Optional.empty());
  }

  /** Those that have no variants. */
  private Optional<Expr> generic(String name) {
    if (COMPARISONS.containsKey(name)) {
      List<Expr> operands = site.numbers(2);
      return Optional.of(
          Exprs.binary(COMPARISONS.get(name), operands.getFirst(), operands.getLast()));
    }
    return switch (name) {
      case "abs" -> Optional.of(absolute(Type.INT));
      case "labs", "imaxabs" -> Optional.of(absolute(Type.LONG));
      case "llabs" -> Optional.of(absolute(Type.LONG_LONG));
      case "islessgreater" -> Optional.of(lessOr(BinaryOp.GREATER));
      case "isunordered" -> Optional.of(Exprs.unary(UnaryOp.NOT, lessOr(BinaryOp.GREATER_EQUAL)));
      case "fpclassify" -> Optional.of(classify(kept(site.numbers(1).getFirst())));
      default -> Optional.empty();
    };
  }

  private Expr lessOr(BinaryOp other) {
    List<Expr> operands = site.numbers(2);
    return Exprs.binary(
        BinaryOp.OR,
        Exprs.binary(BinaryOp.LESS, operands.getFirst(), operands.getLast()),
        Exprs.binary(other, operands.getFirst(), operands.getLast()));
  }

  private Expr kept(Expr value) {
    return site.stable(site.name() + "_argument", value);
  }

  private Expr absolute(Type type) {
    Expr converted = Exprs.cast(type, site.numbers(1).getFirst());
    Expr value = Exprs.contains(converted, Select.class::isInstance) ? kept(converted) : converted;
    return Exprs.select(
        Exprs.binary(BinaryOp.LESS, value, Integers.ZERO),
        Exprs.unary(UnaryOp.NEGATE, value),
        value);
  }

  /** With the numbers that StandardHeaders gives FP_NAN and its kin. */
  private static Expr classify(Expr value) {
    return Exprs.select(
        call(MathFunction.ISNAN, value),
        Exprs.integer(0),
        Exprs.select(
            call(MathFunction.ISINF, value),
            Exprs.integer(1),
            Exprs.select(
                call(MathFunction.ISNORMAL, value),
                Exprs.integer(4),
                Exprs.select(value, Exprs.integer(3), Exprs.integer(2)))));
  }

  private static Expr call(MathFunction function, Expr... arguments) {
    return Exprs.call(
        function,
        arguments[0].type().isReal() ? arguments[0].type() : Type.DOUBLE,
        List.of(arguments));
  }

  private Optional<Expr> variant(String name, Type type) {
    Optional<MathFunction> function =
        MathFunction.named(name).or(() -> Optional.ofNullable(SYNONYMS.get(name)));
    if (function.isPresent()) {
      List<Expr> arguments = site.numbers(function.get().arity());
      return Optional.of(
          Exprs.call(function.get(), precision(function.get(), type, arguments), arguments));
    }
    if ("sincos".equals(name)) {
      List<V> arguments = site.arguments(3);
      Expr angle = kept(real(arguments.getFirst(), type));
      site.store(arguments.get(1), call(MathFunction.SIN, angle));
      site.store(arguments.get(2), call(MathFunction.COS, angle));
      return Optional.of(Integers.ZERO);
    }
    return composed(name, type);
  }

  private Optional<Expr> composed(String name, Type type) {
    return switch (name) {
      case "__builtin_inf", "__builtin_huge_val" ->
          Optional.of(Exprs.constant(Double.POSITIVE_INFINITY, type));
      case "nan" -> Optional.of(Exprs.constant(Double.NaN, type));
      case "lround", "llround", "lrint", "llrint" ->
          Optional.of(
              Exprs.cast(
                  name.startsWith("ll") ? Type.LONG_LONG : Type.LONG,
                  Exprs.call(
                      name.endsWith("rint") ? MathFunction.RINT : MathFunction.ROUND,
                      type,
                      site.numbers(1))));
      case "exp10" ->
          Optional.of(call(MathFunction.POW, Exprs.constant(10, type), site.numbers(1).getFirst()));
      case "modf" -> Optional.of(fraction(site.arguments(2), type));
      case "frexp" -> Optional.of(mantissa(site.arguments(2), type));
      case "remquo" -> Optional.of(remainder(site.arguments(3), type));
      default -> Optional.empty();
    };
  }

  /**
   * The macros that classify take the type of their argument, and with tgmath.h all functions do.
   */
  private Type precision(MathFunction function, Type named, List<Expr> arguments) {
    boolean generic =
        function.resultType(named) == Type.BOOL || named == Type.DOUBLE && site.isTypeGeneric();
    return !generic
        ? named
        : arguments.stream()
            .limit(function == MathFunction.LDEXP ? 1 : arguments.size())
            .map(argument -> argument.type().isReal() ? argument.type() : Type.DOUBLE)
            .reduce(Type.FLOAT, Exprs::common);
  }

  private Expr real(V argument, Type type) {
    return Exprs.cast(type, site.number(argument));
  }

  private Expr fraction(List<V> arguments, Type type) {
    Expr value = kept(real(arguments.getFirst(), type));
    Expr whole = call(MathFunction.TRUNC, value);
    site.store(arguments.getLast(), whole);
    return Exprs.select(
        call(MathFunction.ISINF, value),
        Exprs.constant(0, type),
        Exprs.binary(BinaryOp.SUBTRACT, value, whole));
  }

  private Expr mantissa(List<V> arguments, Type type) {
    Expr value = kept(real(arguments.getFirst(), type));
    Expr exponent =
        site.stable(
            "exponent",
            Exprs.select(
                Exprs.binary(BinaryOp.AND, value, call(MathFunction.ISFINITE, value)),
                Sums.shifted(call(MathFunction.ILOGB, value), 1),
                Integers.ZERO));
    site.store(arguments.getLast(), exponent);
    return call(MathFunction.LDEXP, value, Exprs.unary(UnaryOp.NEGATE, exponent));
  }

  /** It stores the sign and the lowest three bits of the quotient, which is what C promises. */
  private Expr remainder(List<V> arguments, Type type) {
    Expr dividend = kept(real(arguments.get(0), type));
    Expr divisor = kept(real(arguments.get(1), type));
    Expr reduced =
        call(
            MathFunction.FMOD,
            dividend,
            Exprs.binary(BinaryOp.MULTIPLY, Exprs.constant(8, type), divisor));
    Expr rest = call(MathFunction.REMAINDER, dividend, divisor);
    Expr quotient =
        call(
            MathFunction.ROUND,
            Exprs.binary(BinaryOp.DIVIDE, Exprs.binary(BinaryOp.SUBTRACT, reduced, rest), divisor));
    site.store(
        arguments.get(2),
        Exprs.binary(BinaryOp.REMAINDER, Exprs.cast(Type.INT, quotient), Exprs.integer(8)));
    return rest;
  }
}
