package org.polyad.core.emit.c;

import static org.polyad.core.emit.Programs.USER;
import static org.polyad.core.emit.Programs.at;
import static org.polyad.core.emit.Programs.inout;
import static org.polyad.core.emit.Programs.op;
import static org.polyad.core.emit.Programs.pointer;
import static org.polyad.core.emit.Programs.procedure;
import static org.polyad.core.emit.Programs.routine;
import static org.polyad.core.emit.Programs.set;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.core.emit.Programs;
import org.polyad.core.emit.Toolchain;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/** Holds the sparing printer against one that writes every parenthesis and every cast. */
class RandomExpressionsTest {
  private static final int COUNT = 600;
  private static final List<String> OPERATORS =
      List.of("+", "-", "*", "+", "-", "*", "<", "<=", ">=", "==", "&&", "||");
  private static final List<String> BITS = List.of("&", "|", "^");

  private final Random random = new Random(Long.getLong("polyad.seed", 1));
  private final List<Variable> variables =
      Arrays.stream(Type.values())
          .map(type -> Variable.scalar("v" + type.ordinal(), type, USER))
          .toList();

  @Test
  void printedExpressionsKeepTheirValues(@TempDir Path folder) throws IOException {
    Variable y = pointer("y");
    List<Parameter> parameters = new ArrayList<>(List.of(inout(y)));
    StringBuilder main = new StringBuilder("double y[" + COUNT + "];\n");
    StringJoiner call = new StringJoiner(", ", "f(y, ", ");\n");
    for (Variable variable : variables) {
      Type type = variable.type();
      parameters.add(Programs.value(variable));
      call.add(variable.name());
      String sign = type.isUnsigned() || type.isReal() || random.nextBoolean() ? "" : "-";
      main.append(CTypes.name(type))
          .append(' ')
          .append(variable)
          .append(" = ")
          .append(sign)
          .append(2 + random.nextInt(5))
          .append(".3;\n");
    }
    main.append(call);
    Stmt[] body = new Stmt[COUNT];
    for (int at = 0; at < COUNT; at++) {
      Expr expr = expression(3);
      body[at] = set(at(y, at), expr);
      main.append("assert(y[")
          .append(at)
          .append("] == (double)")
          .append(explicit(expr))
          .append(");\n");
    }
    // Random programs compare what no person would, so compilers have much to say.
    new Toolchain(folder, "-w", "-ffp-contract=off")
        .check(routine(procedure(parameters, body)), main.toString());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A small number that is not zero, and that every type can take. */
  private Expr leaf() {
    return random.nextInt(3) > 0
        ? Exprs.load(any(variables))
        : Exprs.constant(1 + random.nextInt(3), any(variables.subList(1, variables.size())).type());
  }

  private Expr expression(int depth) {
    if (depth == 0) {
      return leaf();
    }
    Expr left = expression(depth - 1);
    Expr right = expression(random.nextInt(depth));
    boolean whole = !left.type().isReal() && !right.type().isReal();
    return switch (random.nextInt(10)) {
      case 0 -> Exprs.unary(UnaryOp.NEGATE, left);
      case 1 -> Exprs.unary(whole && random.nextBoolean() ? UnaryOp.COMPLEMENT : UnaryOp.NOT, left);
      case 2 -> Exprs.select(expression(depth - 1), left, right);
      case 3 -> Exprs.cast(any(variables).type(), whole ? left : leaf());
      case 4 -> op(left, "/", random.nextBoolean() ? leaf() : Exprs.unary(UnaryOp.NEGATE, leaf()));
      case 5 ->
          whole ? op(left, any(BITS), right) : op(left, "-", Exprs.unary(UnaryOp.NEGATE, right));
      default ->
          random.nextBoolean() ? op(left, any(OPERATORS), right) : op(right, any(OPERATORS), left);
    };
  }

  private static String explicit(Expr expr) {
    List<String> parts =
        Exprs.children(expr).stream().map(RandomExpressionsTest::explicit).toList();
    return "(("
        + CTypes.name(expr.type())
        + ")("
        + switch (expr) {
          case IntConst constant -> Long.toString(constant.value());
          case RealConst constant -> Double.toHexString(constant.value());
          case Load load -> load.variable().name();
          case Unary unary ->
              Map.of(UnaryOp.NEGATE, "-", UnaryOp.NOT, "!", UnaryOp.COMPLEMENT, "~").get(unary.op())
                  + parts.getFirst();
          case Binary binary -> String.join(binary.op().symbol(), parts);
          case Select select -> parts.get(0) + "?" + parts.get(1) + ":" + parts.get(2);
          default -> parts.getFirst();
        }
        + "))";
  }
}
