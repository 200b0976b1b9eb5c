package org.polyad.core.lower.loops;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/**
 * Writes a loop that counts from first to last inclusive. The IR has only constant steps, so the
 * iterations of any other loop are numbered:
 *
 * <pre>
 * for i_step = 0 to (last - first) div stride { i = first + i_step * stride; ... }
 * </pre>
 *
 * @param stride the size of a step, which the body does not change
 */
public record CountedLoop(Variable counter, Expr first, Expr last, Expr stride, boolean up) {
  /** With a constant step. */
  public CountedLoop(Variable counter, Expr first, Expr last, long step) {
    this(counter, first, last, Exprs.integer(Math.abs(step)), step > 0);
  }

  /**
   * Adds the loop. Its ends are evaluated once, whatever the body does.
   *
   * @param finish may say how the loop runs
   * @param survivor a variable that gets the first value that is not counted. With one, the stride
   *     need be positive only where the loop is entered, as in C.
   */
  public void write(
      BlockBuilder code,
      List<Stmt> body,
      UnaryOperator<For> finish,
      Optional<Variable> survivor,
      Span span) {
    new CountedLoop(
            counter,
            code.stableOver(body, counter.name() + "_first", first, span),
            code.stableOver(body, counter.name() + "_last", last, span),
            stride,
            up)
        .writeWithStableEnds(code, body, finish, survivor.map(Exprs::load), span);
  }

  private void writeWithStableEnds(
      BlockBuilder code,
      List<Stmt> body,
      UnaryOperator<For> finish,
      Optional<Expr.Load> survivor,
      Span span) {
    if (stride instanceof Expr.IntConst size) {
      long step = up ? size.value() : -size.value();
      code.add(finish.apply(new For(counter, first, last, step, body, span)));
      survivor.ifPresent(
          target ->
              code.assign(
                  target,
                  size.value() == 1
                      ? Exprs.binary(
                          up ? BinaryOp.MAX : BinaryOp.MIN, first, Sums.shifted(last, step))
                      : Exprs.select(isEntered(), after(), first),
                  span));
    } else if (survivor.isPresent()) {
      code.when(
          isEntered(),
          () -> {
            code.add(finish.apply(numbered(BinaryOp.DIVIDE, body, span)));
            code.assign(survivor.get(), after(), span);
          },
          span);
    } else {
      code.add(finish.apply(numbered(BinaryOp.FLOOR_DIVIDE, body, span)));
    }
  }

  private For numbered(BinaryOp division, List<Stmt> body, Span span) {
    Variable number = Variable.scalar(counter.name() + "_step", counter.type(), Span.NONE);
    return Integers.loop(
        number,
        Integers.ZERO,
        lastNumber(division),
        Stmts.concat(Stmts.define(counter, moved(Exprs.load(number)), span), body),
        span);
  }

  private Expr isEntered() {
    return Exprs.binary(up ? BinaryOp.LESS_EQUAL : BinaryOp.GREATER_EQUAL, first, last);
  }

  private Expr lastNumber(BinaryOp division) {
    Expr low = up ? first : last;
    Expr high = up ? last : first;
    return Exprs.binary(
        division, Exprs.is(low, 0) ? high : Exprs.binary(BinaryOp.SUBTRACT, high, low), stride);
  }

  private Expr moved(Expr steps) {
    Expr distance = Exprs.binary(BinaryOp.MULTIPLY, steps, stride);
    return up && Exprs.is(first, 0)
        ? distance
        : Exprs.binary(up ? BinaryOp.ADD : BinaryOp.SUBTRACT, first, distance);
  }

  /** The value after the last of at least one iteration. */
  private Expr after() {
    return moved(Sums.shifted(lastNumber(BinaryOp.DIVIDE), 1));
  }
}
