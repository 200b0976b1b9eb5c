package org.polyad.core.algebra;

import java.util.List;
import java.util.stream.Collectors;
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
import org.polyad.core.ir.Variable;

/** Writes expressions for people: in reports and diagnostics, never in generated code. */
public final class Notation {
  private static final int TIGHTEST = 9;

  private Notation() {}

  public static String of(Expr expr) {
    return write(expr, 0);
  }

  /** A variable with its extents, such as u[n, m]. */
  public static String declaration(Variable variable) {
    return element(
        variable,
        variable.extents().stream().map(extent -> extent.map(Notation::of).orElse("")).toList());
  }

  /** The size of an array, such as "8 * n * (m - 2) bytes". */
  public static String bytes(Variable variable) {
    long factor = variable.type().bytes();
    StringBuilder rest = new StringBuilder();
    for (Expr extent : variable.knownExtents()) {
      if (extent instanceof IntConst size) {
        factor *= Math.max(0, size.value());
      } else {
        rest.append(" * ").append(write(extent, TIGHTEST));
      }
    }
    return (factor + rest.toString()).replaceFirst("^1 \\* ", "")
        + (factor == 1 && rest.isEmpty() ? " byte" : " bytes");
  }

  private static String element(Variable variable, List<String> subscripts) {
    String between = variable.layout() == Variable.Layout.FLAT ? ", " : "][";
    return subscripts.isEmpty()
        ? variable.name()
        : variable.name() + "[" + String.join(between, subscripts) + "]";
  }

  private static String write(Expr expr, int outer) {
    return switch (expr) {
      case Expr.OfMemory memory -> throw memory.inKernel();
      case IntConst whole -> Long.toString(whole.value());
      case RealConst real when !real.isExact() -> (real.value() < 0 ? "-" : "") + real.digits();
      case RealConst real -> Double.toString(real.value()).replaceFirst("\\.0$", "");
      case Load load ->
          element(load.variable(), load.subscripts().stream().map(Notation::of).toList());
      case Cast cast ->
          cast.operand().type().isReal() && !cast.type().isReal()
              ? call("trunc", expr)
              : write(cast.operand(), outer);
      case Call call -> call(call.function().spelling(), expr);
      case Unary unary -> "-!~".charAt(unary.op().ordinal()) + write(unary.operand(), TIGHTEST);
      case Select select ->
          wrap(
              write(select.condition(), 1)
                  + " ? "
                  + write(select.whenTrue(), 1)
                  + " : "
                  + of(select.whenFalse()),
              outer > 0);
      case Binary binary -> {
        int own = precedence(binary.op());
        yield own == TIGHTEST
            ? call(binary.op().symbol(), expr)
            : wrap(
                write(binary.left(), own)
                    + " "
                    + binary.op().symbol()
                    + " "
                    + write(binary.right(), own + 1),
                outer > own);
      }
    };
  }

  private static String call(String name, Expr expr) {
    return Exprs.children(expr).stream()
        .map(Notation::of)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }

  private static String wrap(String text, boolean needed) {
    return needed ? "(" + text + ")" : text;
  }

  private static int precedence(BinaryOp op) {
    return switch (op) {
      case OR -> 1;
      case AND -> 2;
      case BIT_AND, BIT_OR, BIT_XOR -> 3;
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL -> 4;
      case SHIFT_LEFT, SHIFT_RIGHT -> 5;
      case ADD, SUBTRACT -> 6;
      case MULTIPLY, DIVIDE, REMAINDER, FLOOR_DIVIDE, FLOOR_MODULO -> 7;
      case MIN, MAX, SCALE, OVER -> TIGHTEST;
    };
  }
}
