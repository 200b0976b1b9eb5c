package org.polyad.core.emit.java;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.emit.c.CLiterals;
import org.polyad.core.emit.text.Dialect;
import org.polyad.core.emit.text.ExpressionPrinter;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/**
 * Java's spelling of values. Unsigned types stand for arithmetic that is meant to wrap around, and
 * are printed as the signed types of their size.
 */
sealed class JavaDialect implements Dialect permits WholeDialect {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("_ abstract assert boolean break byte case catch char class const continue default do double else enum"
                  + " extends false final finally float for goto if implements import instanceof int interface long"
                  + " native new null package private protected public return short static strictfp super switch"
                  + " synchronized this throw throws transient true try void volatile while yield")
              .split(" "));

  /** What generated code names, and a variable would hide. */
  private static final Set<String> USED =
      Set.of(
          "Math",
          "Double",
          "Float",
          "IntStream",
          "Arrays",
          "Long",
          "Integer",
          "THREADS",
          "ForkJoinPool",
          "MIN_PARALLEL_WORK",
          "record",
          "var");

  private static final Set<MathFunction> LACKING =
      EnumSet.of(
          MathFunction.ASINH,
          MathFunction.ACOSH,
          MathFunction.ATANH,
          MathFunction.LOGB,
          MathFunction.ILOGB,
          MathFunction.ERF,
          MathFunction.ERFC,
          MathFunction.TGAMMA,
          MathFunction.LGAMMA,
          MathFunction.DIGAMMA,
          MathFunction.TRIGAMMA,
          MathFunction.ISNORMAL,
          MathFunction.SIGNBIT);

  private final JavaHelpers helpers;
  private final ExpressionPrinter printer = new ExpressionPrinter(this);
  private final Map<Variable, String> names = new HashMap<>();
  private final Set<Variable> lengths = new HashSet<>();

  /** Parameters that are one flat array, whatever their rank. */
  private final Set<Variable> flat = new HashSet<>();

  JavaDialect(JavaHelpers helpers) {
    this.helpers = helpers;
  }

  static boolean isKeyword(String name) {
    return KEYWORDS.contains(name);
  }

  static boolean isReserved(String name) {
    return isKeyword(name) || USED.contains(name);
  }

  static void requireFunctions(List<Stmt> body) {
    for (Stmt stmt : Stmts.all(body)) {
      Stmts.operands(stmt)
          .forEach(
              operand ->
                  Exprs.walk(
                      operand,
                      part -> {
                        if (part instanceof Expr.Call call && LACKING.contains(call.function())) {
                          throw Rejection.at(
                              stmt.span(),
                              "this needs " + call.function().spelling() + ", which Java lacks",
                              "write it with other functions, or choose another --target");
                        }
                      }));
    }
  }

  void bind(Variable variable, String name) {
    names.put(variable, name);
  }

  void bindParameter(Parameter.Plain parameter, String name) {
    bind(parameter.variable(), name);
    if (parameter.byAddress() && parameter.variable().layout() != Variable.Layout.ROWS) {
      flat.add(parameter.variable());
    }
  }

  /** The variable stands for the length of an array, or of its rows. */
  void bindLength(Variable variable, String array) {
    bind(variable, array);
    lengths.add(variable);
  }

  String name(Variable variable) {
    if (!names.containsKey(variable)) {
      throw new IllegalArgumentException(variable + " is used but not declared");
    }
    return names.get(variable);
  }

  boolean isLength(Variable variable) {
    return lengths.contains(variable);
  }

  /** The pairs of brackets in its type. */
  int dimensions(Variable variable) {
    return flat.contains(variable) ? 1 : variable.rank();
  }

  String typeOf(Variable variable) {
    return type(variable.type()) + "[]".repeat(dimensions(variable));
  }

  /** What a local starts as. */
  Expr zero(Variable variable) {
    return Exprs.constant(0, variable.type());
  }

  /** A statement on memory without its semicolon, unless it assigns a number as any other does. */
  Optional<String> effect(Stmt.OnMemory stmt) {
    throw stmt.inKernel();
  }

  /** In a place that converts it, such as the right side of an assignment. */
  String converted(Expr expr) {
    return convertedText(expr).code();
  }

  Text convertedText(Expr expr) {
    return printer.converted(explicit(expr));
  }

  Text value(Expr expr) {
    return printer.value(explicit(expr));
  }

  /** As the int that a subscript or a size must be. */
  Text index(Expr expr) {
    Expr bare = Idioms.unconverted(explicit(expr));
    return printer.value(
        bare.type().bytes() > Integer.BYTES ? new Expr.Cast(Type.INT, bare) : bare);
  }

  /** Spells out the conversions that C makes and Java does not. */
  private static Expr explicit(Expr expr) {
    Expr inner = Exprs.mapChildren(expr, JavaDialect::explicit);
    if (inner instanceof Expr.Cast cast && cast.operand().type() == Type.BOOL) {
      return new Expr.Select(
          cast.operand(), Exprs.constant(1, cast.type()), Exprs.constant(0, cast.type()));
    }
    if (inner instanceof Expr.Cast cast
        && cast.operand().type() == Type.UINT
        && cast.type() != Type.INT) {
      Expr bits = new Expr.Cast(Type.LONG, new Expr.Cast(Type.INT, cast.operand()));
      return Exprs.cast(
          cast.type(), new Expr.Binary(BinaryOp.BIT_AND, bits, Exprs.integer(0xffffffffL)));
    }
    return inner;
  }

  @Override
  public Optional<Text> own(Expr expr) {
    return switch (expr) {
      case Expr.Call call ->
          call.function() == MathFunction.CONSTANT ? Optional.empty() : Optional.of(call(call));
      case Expr.Cast cast when type(cast.type()).equals(type(cast.operand().type())) ->
          Optional.of(printer.value(cast.operand()));
      case Expr.Binary binary -> operation(binary);
      default -> Optional.empty();
    };
  }

  private Optional<Text> operation(Expr.Binary binary) {
    BinaryOp op = binary.op();
    boolean unsigned = binary.left().type().isUnsigned() && binary.left().type() != Type.BOOL;
    return switch (op) {
      case SHIFT_RIGHT ->
          unsigned
              ? Optional.of(
                  new Text(
                      printer.value(binary.left()).atLeast(Text.Level.PREFIX)
                          + " >>> "
                          + printer.converted(binary.right()).atLeast(Text.Level.PREFIX),
                      Text.Level.SHIFT))
              : Optional.empty();
      case ADD,
          SUBTRACT,
          MULTIPLY,
          EQUAL,
          NOT_EQUAL,
          AND,
          OR,
          BIT_AND,
          BIT_OR,
          BIT_XOR,
          SHIFT_LEFT ->
          Optional.empty();
      case DIVIDE,
          REMAINDER,
          LESS,
          LESS_EQUAL,
          GREATER,
          GREATER_EQUAL,
          FLOOR_DIVIDE,
          FLOOR_MODULO,
          MIN,
          MAX,
          SCALE,
          OVER -> {
        if (unsigned) {
          throw new IllegalArgumentException("Java has no unsigned " + op);
        }
        // The types of the arguments choose the overload.
        yield op.isComparison() || op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER
            ? Optional.empty()
            : Optional.of(
                Text.call(
                    helper(op, binary.type()),
                    List.of(printer.value(binary.left()), printer.value(binary.right()))));
      }
    };
  }

  private Text call(Expr.Call call) {
    Type type = call.arguments().getFirst().type();
    boolean overloaded =
        switch (call.function()) {
          case FABS, FMAXIMUM, FMINIMUM, FMA, COPYSIGN, NEXTAFTER, LDEXP -> true;
          default -> false;
        };
    Text text =
        Text.call(
            function(call.function(), type),
            call.arguments().stream()
                .map(argument -> overloaded ? printer.value(argument) : printer.converted(argument))
                .toList());
    return call.type() == Type.FLOAT && !overloaded ? text.after("(float)") : text;
  }

  @Override
  public String function(MathFunction function, Type type) {
    return switch (function) {
      case FABS -> "Math.abs";
      case FMAXIMUM -> "Math.max";
      case FMINIMUM -> "Math.min";
      case COPYSIGN -> "Math.copySign";
      case NEXTAFTER -> "Math.nextAfter";
      case LDEXP -> "Math.scalb";
      case REMAINDER -> "Math.IEEEremainder";
      case NEARBYINT -> "Math.rint";
      case ISNAN -> "Double.isNaN";
      case ISINF -> "Double.isInfinite";
      case ISFINITE -> "Double.isFinite";
      case TRUNC, ROUND, FMOD, FDIM, FMAX, FMIN, EXP2, LOG2 -> helpers.function(function);
      default -> "Math." + function.spelling();
    };
  }

  @Override
  public String helper(BinaryOp op, Type type) {
    return switch (op) {
      case MIN -> "Math.min";
      case MAX -> "Math.max";
      case FLOOR_DIVIDE -> "Math.floorDiv";
      case FLOOR_MODULO -> "Math.floorMod";
      case SCALE -> helpers.scale(type(type));
      case OVER -> helpers.over(type(type));
      default -> throw new IllegalArgumentException(op + " has an operator");
    };
  }

  @Override
  public boolean hasOverloads() {
    return true;
  }

  @Override
  public String type(Type type) {
    return switch (type) {
      case BOOL -> "boolean";
      case INT, UINT -> "int";
      case LONG, ULONG, LONG_LONG, ULONG_LONG -> "long";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case CHAR, SCHAR, UCHAR, SHORT, USHORT, LONG_DOUBLE ->
          throw new IllegalArgumentException("Java has no " + type);
    };
  }

  @Override
  public Text integer(Expr.IntConst constant) {
    if (constant.type() == Type.BOOL) {
      return Text.atom(constant.value() == 0 ? "false" : "true");
    }
    String digits =
        constant.type().bytes() > Integer.BYTES
            ? constant.value() + "L"
            : Integer.toString((int) constant.value());
    return new Text(digits, digits.startsWith("-") ? Text.Level.PREFIX : Text.Level.ATOM);
  }

  @Override
  public Text real(Expr.RealConst constant) {
    double value = constant.value();
    if (Double.isFinite(value)) {
      return CLiterals.real(constant);
    }
    return Text.atom(
        (constant.type() == Type.FLOAT ? "Float." : "Double.")
            + (Double.isNaN(value)
                ? "NaN"
                : value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY"));
  }

  @Override
  public Text load(Expr.Load load) {
    Variable variable = load.variable();
    return Text.atom(
        name(variable)
            + subscripts(load).stream()
                .map(subscript -> "[" + index(subscript) + "]")
                .collect(Collectors.joining())
            + (isLength(variable) ? ".length" : ""));
  }

  /** One for each pair of brackets. */
  List<Expr> subscripts(Expr.Load load) {
    return flat.contains(load.variable()) ? List.of(offset(load)) : load.subscripts();
  }

  /** Row-major. An int holds it, since it holds the array's length. */
  private static Expr offset(Expr.Load load) {
    Expr offset = load.subscripts().isEmpty() ? Integers.ZERO : load.subscripts().getFirst();
    for (int at = 1; at < load.subscripts().size(); at++) {
      offset =
          Integers.plus(
              Integers.apply(
                  BinaryOp.MULTIPLY, offset, load.variable().extents().get(at).orElseThrow()),
              load.subscripts().get(at));
    }
    return offset;
  }
}
