package org.polyad.lang.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.algebra.Constants;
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
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * Runs what the front end writes, and fails where that breaks a rule of the IR. Integers are Longs
 * and reals are Doubles.
 */
final class Interpreter {
  private final Map<Variable, Cells> memory = new HashMap<>();
  private Label leaving;

  private record Cells(List<Long> extents, Number[] values) {}

  /** Gives the result, and leaves in each array parameter what the procedure wrote. */
  static Number run(Procedure procedure, List<Number[]> arguments) {
    Interpreter interpreter = new Interpreter();
    Set<Variable> declared = new HashSet<>();
    Stmts.walk(
        procedure.body(),
        stmt -> {
          assertTrue(
              !(stmt instanceof Declare declare) || declared.add(declare.variable()),
              "declared twice");
          assertTrue(
              !(stmt instanceof For loop) || declared.add(loop.counter()), "counter of two loops");
        });
    for (int at = 0; at < arguments.size(); at++) {
      Parameter.Plain part = procedure.parts().get(at);
      assertFalse(
          !part.byAddress()
              && !part.variable().type().isReal()
              && Stmts.written(procedure.body()).contains(part.variable()));
      interpreter.memory.put(
          part.variable(),
          new Cells(
              Collections.nCopies(part.variable().rank(), (long) arguments.get(at).length),
              arguments.get(at)));
    }
    for (Global global : procedure.globals()) {
      interpreter.declare(global.variable());
      Arrays.setAll(
          interpreter.memory.get(global.variable()).values(),
          at -> interpreter.value(((Global.Table) global).elements().get(at)));
    }
    interpreter.declare(procedure.result().orElseThrow());
    interpreter.run(procedure.body());
    return interpreter.value(Exprs.load(procedure.result().orElseThrow()));
  }

  private void declare(Variable variable) {
    List<Long> extents =
        variable.knownExtents().stream().map(extent -> Math.max(0, whole(extent))).toList();
    Number[] values = new Number[extents.stream().reduce(1L, Math::multiplyExact).intValue()];
    Arrays.fill(values, value(Exprs.constant(0, variable.type())));
    memory.put(variable, new Cells(extents, values));
  }

  private void run(List<Stmt> block) {
    block.stream().takeWhile(stmt -> leaving == null).forEach(this::run);
    block.stream()
        .filter(Declare.class::isInstance)
        .forEach(stmt -> memory.remove(((Declare) stmt).variable()));
  }

  private void run(Stmt stmt) {
    switch (stmt) {
      case Declare declare -> declare(declare.variable());
      case Assign assign -> store(assign.target(), assign.value());
      case Increment add ->
          store(add.target(), new Binary(BinaryOp.ADD, add.target(), add.value()));
      case For loop -> count(loop);
      case While loop -> {
        while (leaving == null && holds(loop.condition())) {
          run(loop.body());
        }
      }
      case If branch -> run(holds(branch.condition()) ? branch.whenTrue() : branch.whenFalse());
      case Exitable block -> {
        run(block.body());
        leaving = block.label().equals(leaving) ? null : leaving;
      }
      case Exit exit -> leaving = exit.label();
      case Require require -> assertTrue(holds(require.condition()), require.message());
      case Invoke test when Set.of("polyad_given", "polyad_team").contains(test.callee().name()) ->
          store(test.result().orElseThrow(), Exprs.integer(1));
      default -> throw new AssertionError(stmt);
    }
  }

  private void count(For loop) {
    assertTrue(Set.of(Type.INT, Type.LONG).contains(loop.counter().type()));
    assertEquals(
        List.of(loop.counter().type(), loop.counter().type()),
        List.of(loop.first().type(), loop.last().type()));
    long first = whole(loop.first());
    long last = whole(loop.last());
    for (long at = first;
        leaving == null && (loop.step() > 0 ? at <= last : at >= last);
        at += loop.step()) {
      memory.put(loop.counter(), new Cells(List.of(), new Number[] {at}));
      run(loop.body());
      assertEquals(
          List.of(first, last, at),
          List.of(whole(loop.first()), whole(loop.last()), whole(Exprs.load(loop.counter()))));
    }
    memory.remove(loop.counter());
  }

  private void store(Load target, Expr value) {
    assertEquals(target.type(), value.type());
    int position = position(target);
    memory.get(target.variable()).values()[position] = value(value);
  }

  private int position(Load load) {
    assertTrue(
        memory.containsKey(load.variable()),
        () -> load.variable() + " is not in scope in line " + load.span().line());
    long position = 0;
    for (int at = 0; at < load.subscripts().size(); at++) {
      long subscript = whole(load.subscripts().get(at));
      long extent = memory.get(load.variable()).extents().get(at);
      assertTrue(
          subscript >= 0 && subscript < extent, () -> load.span().text() + " is out of bounds");
      position = position * extent + subscript;
    }
    return (int) position;
  }

  private boolean holds(Expr condition) {
    assertEquals(Type.BOOL, condition.type());
    return whole(condition) != 0;
  }

  private long whole(Expr expr) {
    return (Long) value(expr);
  }

  private Expr constant(Expr expr) {
    return expr.type().isReal()
        ? new RealConst((Double) value(expr), expr.type())
        : new IntConst(whole(expr), expr.type());
  }

  private Number value(Expr expr) {
    Number value =
        switch (expr) {
          case Expr.OfMemory memory -> throw memory.inKernel();
          case IntConst constant -> (Number) constant.value();
          case RealConst constant -> (Number) constant.value();
          case Load load -> {
            int position = position(load);
            yield memory.get(load.variable()).values()[position];
          }
          case Select select -> {
            assertEquals(select.whenTrue().type(), select.whenFalse().type());
            yield value(holds(select.condition()) ? select.whenTrue() : select.whenFalse());
          }
          case Cast cast -> convert(value(cast.operand()), cast.operand().type(), cast.type());
          case Call call ->
              call(
                  call.function(),
                  value(call.arguments().getFirst()).doubleValue(),
                  value(call.arguments().getLast()).doubleValue());
          case Unary unary when unary.type().isReal() ->
              (Number) (-(Double) value(unary.operand()));
          case Unary unary ->
              (Number)
                  Constants.value(new Unary(unary.op(), constant(unary.operand()))).orElseThrow();
          case Binary binary -> binary(binary);
        };
    return expr.type() == Type.FLOAT ? (Number) (double) value.floatValue() : value;
  }

  private static Number convert(Number value, Type from, Type to) {
    if (to.isReal()) {
      return from.isUnsigned()
          ? Double.parseDouble(Long.toUnsignedString((Long) value))
          : value.doubleValue();
    }
    return Constants.value(new Cast(to, new IntConst(value.longValue(), Type.LONG))).orElseThrow();
  }

  private Number binary(Binary binary) {
    BinaryOp op = binary.op();
    if (op == BinaryOp.AND || op == BinaryOp.OR) {
      return holds(binary.left()) == (op == BinaryOp.OR)
          ? truth(op == BinaryOp.OR)
          : truth(holds(binary.right()));
    }
    assertTrue(
        binary.left().type() == binary.right().type() || op.name().startsWith("SHIFT"),
        binary::toString);
    if (!binary.left().type().isReal()) {
      return Constants.value(new Binary(op, constant(binary.left()), constant(binary.right())))
          .orElseThrow();
    }
    double left = (Double) value(binary.left());
    double right = (Double) value(binary.right());
    return switch (op) {
      case ADD -> (Number) (left + right);
      case SUBTRACT -> (Number) (left - right);
      case MULTIPLY -> (Number) (left * right);
      case DIVIDE -> (Number) (left / right);
      case LESS -> truth(left < right);
      case LESS_EQUAL -> truth(left <= right);
      case GREATER -> truth(left > right);
      case GREATER_EQUAL -> truth(left >= right);
      case EQUAL -> truth(left == right);
      case NOT_EQUAL -> truth(left != right);
      default -> throw new AssertionError(op);
    };
  }

  private static Number truth(boolean value) {
    return value ? 1L : 0L;
  }

  private static Number call(MathFunction function, double first, double last) {
    return switch (function) {
      case ISNAN -> truth(Double.isNaN(first));
      case ISINF -> truth(Double.isInfinite(first));
      case ISFINITE -> truth(Double.isFinite(first));
      case ISNORMAL -> truth(Double.isFinite(first) && Math.abs(first) >= Double.MIN_NORMAL);
      case ILOGB -> (Number) (long) Math.getExponent(first);
      default -> (Number) real(function, first, last);
    };
  }

  private static double real(MathFunction function, double first, double last) {
    return switch (function) {
      case SIN -> Math.sin(first);
      case COS -> Math.cos(first);
      case SQRT -> Math.sqrt(first);
      case POW -> Math.pow(first, last);
      case FMAX -> Math.max(first, last);
      case FMIN -> Math.min(first, last);
      case FABS -> Math.abs(first);
      case TRUNC -> (long) first;
      case RINT -> Math.rint(first);
      case ROUND -> Math.copySign(Math.floor(Math.abs(first) + 0.5), first);
      case FMOD -> first % last;
      case REMAINDER -> Math.IEEEremainder(first, last);
      case LDEXP -> Math.scalb(first, (int) last);
      default -> throw new AssertionError(function);
    };
  }
}
