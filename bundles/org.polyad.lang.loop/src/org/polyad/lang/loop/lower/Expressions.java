package org.polyad.lang.loop.lower;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Symbol;
import org.polyad.lang.loop.xtext.tree.Application;
import org.polyad.lang.loop.xtext.tree.Chain;
import org.polyad.lang.loop.xtext.tree.Choice;
import org.polyad.lang.loop.xtext.tree.Conversion;
import org.polyad.lang.loop.xtext.tree.Expression;
import org.polyad.lang.loop.xtext.tree.Group;
import org.polyad.lang.loop.xtext.tree.Literal;
import org.polyad.lang.loop.xtext.tree.Power;
import org.polyad.lang.loop.xtext.tree.Prefixed;
import org.polyad.lang.loop.xtext.tree.Reference;

/**
 * Lowers and types expressions. A call of a kernel is emitted before the statement that holds it.
 *
 * <p>The flag {@code whole} says that the context needs an int. Only there is {@code n^2} or {@code
 * floor(x)} an int: elsewhere they are real, so that {@code 1 / i^2} cannot overflow.
 */
final class Expressions {
  /** After so many operands a chain goes on from a local, which keeps the IR's trees shallow. */
  private static final int LONGEST_CHAIN = 256;

  private static final int LARGEST_EXPANDED_POWER = 8;

  private static final Map<String, BinaryOp> COMPARISONS =
      Map.of(
          "<",
          BinaryOp.LESS,
          "<=",
          BinaryOp.LESS_EQUAL,
          ">",
          BinaryOp.GREATER,
          ">=",
          BinaryOp.GREATER_EQUAL,
          "==",
          BinaryOp.EQUAL,
          "!=",
          BinaryOp.NOT_EQUAL);

  private final Frame frame;

  Expressions(Frame frame) {
    this.frame = frame;
  }

  Expr condition(Expression expression) {
    Expr value = lower(expression, false);
    if (value.type() != Type.BOOL) {
      throw frame.error(
          expression, "this is a number, but a condition is needed", "compare it, as in: x != 0");
    }
    return value;
  }

  Expr number(Expression expression, boolean whole) {
    Expr value = lower(expression, whole);
    if (value.type() == Type.BOOL) {
      throw frame.error(
          expression,
          "this is a condition, but a number is needed",
          "write: if condition then 1 else 0");
    }
    return value;
  }

  Expr whole(Expression expression) {
    Expr value = number(expression, true);
    if (value.type() != Type.INT) {
      boolean quotient =
          Exprs.contains(
              value, part -> part instanceof Expr.Binary binary && binary.op() == BinaryOp.DIVIDE);
      throw frame.error(
          expression,
          frame.text(expression) + " is real, but an int is needed",
          quotient
              ? "/ is real division: write div to round down"
              : "round it with floor, ceil, round or trunc");
    }
    return value;
  }

  Expr extent(Expression expression) {
    Expr value = whole(expression);
    if (Arithmetic.evident(value).orElse(0) < 0) {
      throw frame.error(expression, "this extent is negative", "give the number of elements");
    }
    return value;
  }

  /** A value to store in a variable of a type. */
  Expr converted(Expression expression, Type type) {
    return type == Type.INT
        ? whole(expression)
        : Arithmetic.convert(type, number(expression, false));
  }

  Expr.Load load(Reference reference) {
    Variable variable = frame.variable(reference.getName());
    int given = reference.getSubscripts().size();
    if (given != variable.rank()) {
      throw wrongRank(reference, variable);
    }
    return new Expr.Load(variable, subscripts(reference), frame.span(reference));
  }

  Rejection wrongRank(Reference reference, Variable variable) {
    return variable.isScalar()
        ? frame.error(reference, variable.name() + " is not an array", "remove the brackets")
        : frame.error(
            reference,
            variable.name()
                + " has "
                + Frame.count(variable.rank(), "dimension")
                + " but gets "
                + Frame.count(reference.getSubscripts().size(), "subscript"),
            "give one subscript for each dimension, separated by commas");
  }

  List<Expr> subscripts(Reference reference) {
    return reference.getSubscripts().stream()
        .map(subscript -> frame.deeper(subscript, () -> whole(subscript)))
        .toList();
  }

  void checkWritable(Reference reference) {
    Symbol symbol = frame.symbol(reference.getName());
    if (symbol.isInput()) {
      throw frame.error(
          reference,
          symbol.text() + " is declared in, so it cannot be changed",
          "declare it inout, or change a copy");
    }
    if (symbol.kind() == Symbol.Kind.COUNTER) {
      throw frame.error(
          reference,
          symbol.text() + " counts a loop, so it cannot be changed",
          "use step, or a while loop");
    }
  }

  private Expr lower(Expression expression, boolean whole) {
    return switch (expression) {
      case Literal literal -> literal(literal, whole);
      case Reference reference -> load(reference);
      case Chain chain -> chain(chain, whole);
      default -> frame.deeper(expression, () -> enclosing(expression, whole));
    };
  }

  /** The forms that count as a level of nesting. */
  private Expr enclosing(Expression expression, boolean whole) {
    return switch (expression) {
      case Group group -> lower(group.getInner(), whole);
      case Prefixed prefixed ->
          switch (prefixed.getOperator()) {
            case "not" -> Exprs.unary(UnaryOp.NOT, condition(prefixed.getOperand()));
            case "-" -> Arithmetic.negate(number(prefixed.getOperand(), whole));
            default -> number(prefixed.getOperand(), whole);
          };
      case Power power -> power(power, whole);
      case Choice choice -> choice(choice, whole);
      case Conversion conversion ->
          Arithmetic.convert(
              Frame.typeNamed(conversion.getType()), number(conversion.getOperand(), false));
      case Application call ->
          frame.names().meaning(call.getName()).isPresent()
              ? new Calls(frame, call).value()
              : new Builtins(frame, call).lower(whole);
      default -> throw new IllegalArgumentException(expression.eClass().getName());
    };
  }

  private Expr literal(Literal literal, boolean whole) {
    double value = Double.parseDouble(literal.getText());
    boolean digitsOnly = literal.getText().chars().allMatch(Character::isDigit);
    if (digitsOnly && value <= Integer.MAX_VALUE) {
      return Exprs.integer((long) value);
    }
    if (Double.isInfinite(value) || digitsOnly && whole) {
      throw frame.error(
          literal,
          "this number is too large for " + (whole ? "an int" : "a real"),
          "the largest is " + (whole ? "2147483647" : "about 1.79e308"));
    }
    return Exprs.constant(value, Type.DOUBLE);
  }

  private Expr power(Power power, boolean whole) {
    Expr base = number(power.getBase(), whole);
    Expr exponent = number(power.getExponent(), whole);
    Expr real = Arithmetic.call(MathFunction.POW, List.of(base, exponent));
    if (!whole || base.type() != Type.INT || exponent.type() != Type.INT) {
      return real;
    }
    OptionalLong times = Arithmetic.evident(exponent);
    if (times.orElse(0) < 0) {
      return real;
    }
    if (base instanceof Expr.IntConst constant && times.isPresent()) {
      double value = Math.pow(constant.value(), times.getAsLong());
      if (Math.abs(value) > Integer.MAX_VALUE) {
        throw frame.error(
            power, "this number is too large for an int", "the largest is 2147483647");
      }
      return Exprs.integer((long) value);
    }
    if (times.isEmpty() || times.getAsLong() > LARGEST_EXPANDED_POWER) {
      return Exprs.cast(Type.INT, real);
    }
    return Collections.nCopies((int) times.getAsLong(), frame.repeatable(base, frame.span(power)))
        .stream()
        .reduce((left, right) -> Exprs.binary(BinaryOp.MULTIPLY, left, right))
        .orElse(Exprs.integer(1));
  }

  private Expr choice(Choice choice, boolean whole) {
    Expr condition = condition(choice.getCondition());
    Piece<Expr> yes = frame.capture(() -> lower(choice.getWhenTrue(), whole));
    Piece<Expr> no =
        frame.capture(
            () ->
                yes.value().type() == Type.BOOL
                    ? condition(choice.getWhenFalse())
                    : number(choice.getWhenFalse(), whole));
    Type type = Arithmetic.common(yes.value(), no.value());
    UnaryOperator<Piece<Expr>> converted =
        arm -> new Piece<>(arm.statements(), Arithmetic.convert(type, arm.value()));
    return frame.choose(condition, converted.apply(yes), converted.apply(no), frame.span(choice));
  }

  private Expr chain(Chain chain, boolean whole) {
    List<String> operators = chain.getOperators();
    if (COMPARISONS.containsKey(operators.getFirst())) {
      return comparisons(chain);
    }
    Span span = frame.span(chain);
    // What stands before a div or a mod is one of its operands.
    int lastWhole = Math.max(operators.lastIndexOf("div"), operators.lastIndexOf("mod"));
    boolean isLogical = Set.of("and", "or").contains(operators.getFirst());
    Expr value =
        isLogical
            ? condition(chain.getOperands().getFirst())
            : number(chain.getOperands().getFirst(), whole || lastWhole >= 0);
    for (int at = 0; at < operators.size(); at++) {
      Expression operand = chain.getOperands().get(at + 1);
      String operator = operators.get(at);
      value =
          isLogical
              ? frame.logic(
                  "and".equals(operator) ? BinaryOp.AND : BinaryOp.OR,
                  value,
                  frame.capture(() -> condition(operand)),
                  span)
              : arithmetic(chain, operator, value, number(operand, whole || at <= lastWhole));
      value = shallow(value, at + 1, span);
    }
    return value;
  }

  /** Cuts a long chain of operations short. */
  Expr shallow(Expr value, int operations, Span span) {
    return operations % LONGEST_CHAIN == 0 ? frame.copy("part", value, span) : value;
  }

  private Expr arithmetic(Chain chain, String operator, Expr left, Expr right) {
    return switch (operator) {
      case "+" -> Arithmetic.combine(BinaryOp.ADD, left, right);
      case "-" -> Arithmetic.combine(BinaryOp.SUBTRACT, left, right);
      case "*" -> Arithmetic.combine(BinaryOp.MULTIPLY, left, right);
      case "/" -> Arithmetic.divide(left, right);
      default -> {
        boolean div = "div".equals(operator);
        if (left.type() != Type.INT || right.type() != Type.INT) {
          throw frame.error(
              chain,
              operator + " needs an int on each side",
              div
                  ? "for reals, write floor(a / b)"
                  : "for reals, write a - b * floor(a / b), or fmod(a, b)");
        }
        if (Arithmetic.evident(right).orElse(1) == 0) {
          throw frame.error(chain, "this divides by zero", "correct the divisor");
        }
        yield Exprs.binary(div ? BinaryOp.FLOOR_DIVIDE : BinaryOp.FLOOR_MODULO, left, right);
      }
    };
  }

  /** {@code a < b <= c} means what it does in mathematics. */
  private Expr comparisons(Chain chain) {
    List<String> operators = chain.getOperators();
    if (operators.size() > 1
        && !Set.of("<", "<=").containsAll(operators)
        && !Set.of(">", ">=").containsAll(operators)) {
      throw frame.error(
          chain, "comparisons in a row must all point the same way", "join them with and");
    }
    Span span = frame.span(chain);
    Expr left = number(chain.getOperands().getFirst(), false);
    Expr all = Exprs.TRUE;
    for (int at = 0; at < operators.size(); at++) {
      Expression operand = chain.getOperands().get(at + 1);
      Expr right =
          at + 1 < operators.size()
              ? frame.repeatable(number(operand, false), span)
              : number(operand, false);
      Expr test =
          Arithmetic.combine(
              Objects.requireNonNull(COMPARISONS.get(operators.get(at))), left, right);
      all = at == 0 ? test : shallow(Exprs.binary(BinaryOp.AND, all, test), at, span);
      left = right;
    }
    return all;
  }
}
