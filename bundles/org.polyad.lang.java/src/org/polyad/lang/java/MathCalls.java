package org.polyad.lang.java;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/** The methods of Math and StrictMath, and the like of Double.isNaN. */
final class MathCalls {
  private static final Set<String> OWNERS =
      Set.of(
          "java.lang.Math",
          "java.lang.StrictMath",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long");
  private static final Set<String> AS_IN_C =
      Set.of(
          "sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p sqrt cbrt hypot pow floor ceil rint fma"
              .split(" "));
  private static final Map<String, MathFunction> RENAMED =
      Map.of(
          "abs",
          MathFunction.FABS,
          "max",
          MathFunction.FMAXIMUM,
          "min",
          MathFunction.FMINIMUM,
          "copySign",
          MathFunction.COPYSIGN,
          "IEEEremainder",
          MathFunction.REMAINDER,
          "scalb",
          MathFunction.LDEXP,
          "isNaN",
          MathFunction.ISNAN,
          "isInfinite",
          MathFunction.ISINF,
          "isFinite",
          MathFunction.ISFINITE);

  private MathCalls() {}

  static boolean has(IMethodBinding method) {
    return OWNERS.contains(method.getDeclaringClass().getQualifiedName())
        && method.getParameterTypes().length > 0;
  }

  /** Whether it has an expression for a method. */
  static boolean knows(IMethodBinding method) {
    return has(method)
        && Stream.of(method.getParameterTypes())
            .allMatch(type -> type.getName().matches("int|long|float|double"))
        && apply(
                method.getName(),
                Stream.of(method.getParameterTypes())
                    .map(
                        type ->
                            Exprs.constant(
                                1, Type.valueOf(type.getName().toUpperCase(Locale.ROOT))))
                    .toList())
            .isPresent();
  }

  /** The arguments have the types of the method's parameters. */
  static Expr apply(Lowering code, MethodInvocation call, List<Expr> arguments) {
    // Some functions name an argument several times, and nested ones would double again and again.
    return apply(
            call.getName().getIdentifier(),
            arguments.stream()
                .map(
                    number ->
                        Exprs.size(number) > 64
                            ? code.stable("argument", number, Sources.span(call))
                            : number)
                .toList())
        .map(value -> Exprs.cast(Trees.scalarType(call), value))
        .orElseThrow(() -> Calls.unseen(call));
  }

  /** Nothing for a method that is not known. */
  private static Optional<Expr> apply(String name, List<Expr> arguments) {
    Expr first = arguments.getFirst();
    Type type = first.type();
    if (!type.isReal()) {
      return whole(name, first, arguments.getLast());
    }
    Expr floor = Exprs.call(MathFunction.FLOOR, Type.DOUBLE, List.of(first));
    Expr zero = Exprs.constant(0, type);
    return switch (name) {
      case "toRadians" ->
          Optional.of(
              Exprs.binary(BinaryOp.MULTIPLY, first, Exprs.constant(Math.toRadians(1), type)));
      case "toDegrees" ->
          Optional.of(
              Exprs.binary(BinaryOp.MULTIPLY, first, Exprs.constant(Math.toDegrees(1), type)));
      case "clamp" ->
          Optional.of(
              Exprs.call(
                  MathFunction.FMINIMUM,
                  type,
                  List.of(
                      Exprs.call(MathFunction.FMAXIMUM, type, arguments.subList(0, 2)),
                      arguments.getLast())));
      // Halves round up. Adding a half first would round some numbers twice.
      case "round" ->
          Optional.of(
              Exprs.select(
                  Exprs.binary(
                      BinaryOp.GREATER_EQUAL,
                      Exprs.binary(BinaryOp.SUBTRACT, first, floor),
                      Exprs.constant(0.5, Type.DOUBLE)),
                  Exprs.binary(BinaryOp.ADD, floor, Exprs.integer(1)),
                  floor));
      // The last arm keeps a zero or a NaN, with no slope.
      case "signum" ->
          Optional.of(
              Exprs.select(
                  Exprs.binary(BinaryOp.GREATER, first, zero),
                  Exprs.constant(1, type),
                  Exprs.select(
                      Exprs.binary(BinaryOp.LESS, first, zero),
                      Exprs.constant(-1, type),
                      Exprs.call(MathFunction.FLOOR, type, List.of(first)))));
      default ->
          (AS_IN_C.contains(name)
                  ? MathFunction.named(name)
                  : Optional.ofNullable(RENAMED.get(name)))
              .map(function -> Exprs.call(function, type, arguments));
    };
  }

  private static Optional<Expr> whole(String name, Expr first, Expr last) {
    return switch (name) {
      case "abs" ->
          Optional.of(Exprs.binary(BinaryOp.MAX, first, Exprs.unary(UnaryOp.NEGATE, first)));
      case "max" -> Optional.of(Exprs.binary(BinaryOp.MAX, first, last));
      case "min" -> Optional.of(Exprs.binary(BinaryOp.MIN, first, last));
      case "floorDiv" -> Optional.of(Exprs.binary(BinaryOp.FLOOR_DIVIDE, first, last));
      case "floorMod" -> Optional.of(Exprs.binary(BinaryOp.FLOOR_MODULO, first, last));
      default -> Optional.empty();
    };
  }
}
