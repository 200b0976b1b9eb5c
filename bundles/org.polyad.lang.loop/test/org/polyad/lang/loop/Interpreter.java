package org.polyad.lang.loop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.UnaryOp;

/** Runs what the front end writes, so that tests can state what a kernel means. */
final class Interpreter {
  private final Map<List<Object>, Double> memory = new HashMap<>();
  private Label leaving;

  /** The result of a procedure whose parameters are scalars. */
  static double run(Procedure procedure, double... arguments) {
    Interpreter interpreter = new Interpreter();
    for (int at = 0; at < arguments.length; at++) {
      interpreter.memory.put(List.of(procedure.parts().get(at).variable()), arguments[at]);
    }
    interpreter.run(procedure.body());
    return interpreter.value(Exprs.load(procedure.result().orElseThrow()));
  }

  private void run(List<Stmt> block) {
    for (Stmt stmt : block) {
      if (leaving == null) {
        run(stmt);
      }
    }
  }

  private void run(Stmt stmt) {
    switch (stmt) {
      case Stmt.Declare declare ->
          memory.keySet().removeIf(cell -> cell.getFirst().equals(declare.variable()));
      case Stmt.Assign assign -> {
        assertEquals(assign.target().type(), assign.value().type());
        memory.put(cell(assign.target()), value(assign.value()));
      }
      case Stmt.Increment add -> {
        assertEquals(add.target().type(), add.value().type());
        memory.merge(cell(add.target()), value(add.value()), Double::sum);
      }
      case Stmt.For loop -> {
        // The bounds are evaluated anew each time, as the IR allows.
        for (double at = value(loop.first());
            (value(loop.last()) - at) * loop.step() >= 0 && leaving == null;
            at += loop.step()) {
          memory.put(List.of(loop.counter()), at);
          run(loop.body());
        }
      }
      case Stmt.While loop -> {
        while (leaving == null && value(loop.condition()) != 0) {
          run(loop.body());
        }
      }
      case Stmt.If branch ->
          run(value(branch.condition()) != 0 ? branch.whenTrue() : branch.whenFalse());
      case Stmt.Exitable block -> {
        run(block.body());
        leaving = block.label().equals(leaving) ? null : leaving;
      }
      case Stmt.Exit exit -> leaving = exit.label();
      case Stmt.Require require -> {
        if (value(require.condition()) == 0) {
          throw new IllegalStateException(require.message());
        }
      }
      default -> throw new AssertionError(stmt);
    }
  }

  private List<Object> cell(Expr.Load load) {
    List<Object> cell = new ArrayList<>(List.of(load.variable()));
    for (int at = 0; at < load.subscripts().size(); at++) {
      double subscript = value(load.subscripts().get(at));
      assertTrue(
          subscript >= 0 && subscript < value(load.variable().knownExtents().get(at)),
          load.span().text());
      cell.add((long) subscript);
    }
    return cell;
  }

  private double value(Expr expr) {
    return switch (expr) {
      case Expr.OfMemory memory -> throw memory.inKernel();
      case Expr.IntConst whole -> whole.value();
      case Expr.RealConst real -> real.value();
      case Expr.Load load -> memory.getOrDefault(cell(load), 0.0);
      case Expr.Unary unary ->
          unary.op() == UnaryOp.NOT ? 1 - value(unary.operand()) : -value(unary.operand());
      case Expr.Select select ->
          value(value(select.condition()) != 0 ? select.whenTrue() : select.whenFalse());
      case Expr.Cast cast ->
          cast.type().isReal() ? value(cast.operand()) : (long) value(cast.operand());
      case Expr.Call call ->
          call(
              call.function(),
              value(call.arguments().getFirst()),
              value(call.arguments().getLast()));
      case Expr.Binary binary -> {
        assertEquals(binary.left().type(), binary.right().type());
        double value = binary(binary.op(), value(binary.left()), value(binary.right()));
        yield binary.type().isReal() ? value : (int) (long) value;
      }
    };
  }

  private static double call(MathFunction function, double first, double last) {
    return switch (function) {
      case POW -> Math.pow(first, last);
      case FLOOR -> Math.floor(first);
      case FABS -> Math.abs(first);
      case FMAX -> Math.max(first, last);
      default -> throw new AssertionError(function);
    };
  }

  private static double binary(BinaryOp op, double left, double right) {
    return switch (op) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case FLOOR_DIVIDE -> Math.floorDiv((long) left, (long) right);
      case FLOOR_MODULO -> Math.floorMod((long) left, (long) right);
      case MIN, AND -> Math.min(left, right);
      case MAX, OR -> Math.max(left, right);
      case LESS -> left < right ? 1 : 0;
      case LESS_EQUAL -> left <= right ? 1 : 0;
      case GREATER -> left > right ? 1 : 0;
      case GREATER_EQUAL -> left >= right ? 1 : 0;
      case EQUAL -> left == right ? 1 : 0;
      case NOT_EQUAL -> left != right ? 1 : 0;
      default -> throw new AssertionError(op);
    };
  }
}
