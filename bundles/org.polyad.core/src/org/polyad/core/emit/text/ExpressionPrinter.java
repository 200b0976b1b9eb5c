package org.polyad.core.emit.text;

import java.util.List;
import java.util.StringJoiner;
import org.polyad.core.emit.text.Text.Level;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/**
 * Prints expressions with the parentheses and casts that their meaning, or a compiler's warnings,
 * call for.
 */
public final class ExpressionPrinter {
  private final Dialect dialect;

  public ExpressionPrinter(Dialect dialect) {
    this.dialect = dialect;
  }

  /** An expression that has exactly its type. */
  public Text value(Expr expr) {
    return dialect.own(expr).orElseGet(() -> exact(expr));
  }

  private Text exact(Expr expr) {
    Text text = asInC(expr);
    // The classification macros give any number but zero for true.
    return expr instanceof Call && expr.type() == Type.BOOL
        ? new Text(text + " != 0", Level.COMPARISON)
        : text;
  }

  /** An expression in a place that converts it, such as the right side of an assignment. */
  public Text converted(Expr expr) {
    return value(Idioms.unconverted(expr));
  }

  /** An expression of which only the truth matters. */
  public Text condition(Expr expr) {
    return dialect.own(expr).orElseGet(() -> asInC(expr));
  }

  private Text asInC(Expr expr) {
    return switch (expr) {
      case Expr.OfMemory memory -> throw memory.inKernel();
      case IntConst constant -> dialect.integer(constant);
      case RealConst constant -> dialect.real(constant);
      case Load load -> dialect.load(load);
      case Unary unary -> unary(unary);
      case Binary binary -> binary(binary);
      case Call call ->
          call.function() == MathFunction.CONSTANT
              ? value(call.arguments().getFirst())
              : call(call);
      case Select select -> select(select);
      case Cast cast -> value(cast.operand()).after("(" + dialect.type(cast.type()) + ")");
    };
  }

  private Text unary(Unary unary) {
    return switch (unary.op()) {
      case NEGATE -> value(unary.operand()).after("-");
      case COMPLEMENT -> value(unary.operand()).after("~");
      case NOT -> condition(unary.operand()).after("!");
    };
  }

  private Text binary(Binary binary) {
    return switch (binary.op()) {
      case ADD, SUBTRACT -> sum(binary);
      case MULTIPLY, DIVIDE, REMAINDER ->
          arithmetic(binary.op(), Level.PRODUCT, binary.left(), binary.right());
      case FLOOR_DIVIDE, FLOOR_MODULO ->
          binary.type().isUnsigned()
              ? arithmetic(
                  binary.op() == BinaryOp.FLOOR_DIVIDE ? BinaryOp.DIVIDE : BinaryOp.REMAINDER,
                  Level.PRODUCT,
                  binary.left(),
                  binary.right())
              : helper(binary);
      case MIN, MAX, SCALE, OVER -> helper(binary);
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL -> comparison(binary);
      case AND -> logic(binary, Level.AND);
      case OR -> logic(binary, Level.OR);
      case BIT_AND -> bits(binary, Level.BIT_AND);
      case BIT_OR -> bits(binary, Level.BIT_OR);
      case BIT_XOR -> bits(binary, Level.BIT_XOR);
      case SHIFT_LEFT, SHIFT_RIGHT ->
          new Text(
              value(binary.left()).atLeast(Level.PREFIX)
                  + " "
                  + binary.op().symbol()
                  + " "
                  + converted(binary.right()).atLeast(Level.PREFIX),
              Level.SHIFT);
    };
  }

  private Text sum(Binary sum) {
    BinaryOp opposite = sum.op() == BinaryOp.ADD ? BinaryOp.SUBTRACT : BinaryOp.ADD;
    return Idioms.withoutMinus(sum.right())
        .map(right -> sum(new Binary(opposite, sum.left(), right)))
        .orElseGet(() -> arithmetic(sum.op(), Level.SUM, sum.left(), sum.right()));
  }

  private Text arithmetic(BinaryOp op, Level level, Expr left, Expr right) {
    List<Expr> operands = Idioms.unconverted(left, right);
    return value(operands.get(0)).combine(op.symbol(), level, value(operands.get(1)));
  }

  private Text helper(Binary binary) {
    return Text.call(
        dialect.helper(binary.op(), binary.type()),
        List.of(converted(binary.left()), converted(binary.right())));
  }

  private Text comparison(Binary original) {
    Expr plain = Idioms.comparison(original);
    if (!(plain instanceof Binary test)) {
      return value(plain);
    }
    List<Expr> operands = Idioms.unconverted(test.left(), test.right());
    return new Text(
        operand(operands.get(0), Level.SHIFT)
            + " "
            + test.op().symbol()
            + " "
            + operand(operands.get(1), Level.SHIFT),
        Level.COMPARISON);
  }

  private Text bits(Binary binary, Level level) {
    List<Expr> operands = Idioms.unconverted(binary.left(), binary.right());
    boolean chained = operands.get(0) instanceof Binary inner && inner.op() == binary.op();
    return new Text(
        operand(operands.get(0), chained ? level : Level.PREFIX)
            + " "
            + binary.op().symbol()
            + " "
            + operand(operands.get(1), Level.PREFIX),
        level);
  }

  /** Compilers take {@code !a == b} and {@code !a & b} for slips. */
  private String operand(Expr expr, Level needed) {
    return value(expr)
        .atLeast(expr instanceof Unary unary && unary.op() == UnaryOp.NOT ? Level.ATOM : needed);
  }

  private Text logic(Binary binary, Level level) {
    StringJoiner joined = new StringJoiner(" " + binary.op().symbol() + " ");
    for (Expr operand : Exprs.children(binary)) {
      Text text = condition(operand);
      joined.add(text.level() == level ? text.code() : text.atLeast(Level.COMPARISON));
    }
    return new Text(joined.toString(), level);
  }

  private Text call(Call call) {
    Type type = call.arguments().getFirst().type();
    // Macros go by the type that they are given, and compilers warn of fabs on an integer.
    boolean converts =
        !dialect.hasOverloads()
            && type == Type.DOUBLE
            && call.type() != Type.BOOL
            && call.function() != MathFunction.FABS;
    List<Text> arguments =
        call.arguments().stream()
            .map(
                argument ->
                    converts && !Idioms.unconverted(argument).type().isReal()
                        ? converted(argument)
                        : value(argument))
            .toList();
    return Text.call(dialect.function(call.function(), type), arguments);
  }

  private Text select(Select select) {
    List<Expr> arms = Idioms.unconverted(select.whenTrue(), select.whenFalse());
    Text test = condition(select.condition());
    return new Text(
        test.atLeast(Level.OR)
            + " ? "
            + value(arms.get(0)).atLeast(Level.OR)
            + " : "
            + value(arms.get(1)),
        Level.CONDITIONAL);
  }
}
