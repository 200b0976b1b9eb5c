package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Subscripting;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.lower.loops.Count;
import org.polyad.core.lower.loops.CountedLoop;
import org.polyad.core.lower.loops.Ends;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;

/**
 * Writes one loop that counts. The body sees a signed counter in place of the user's variable,
 * which gets its value when the loop ends.
 */
final class CountingLoop {
  private final Lowering lowering;
  private final Code code;
  private final Loops.Source source;
  private final Head head;
  private final Count count;
  private final Label done;
  private final Span span;
  private final Variable counter;
  private final Expr first;
  private final Expr last;

  CountingLoop(Lowering lowering, Loops.Source source, Head head, Label done) {
    this.lowering = lowering;
    this.code = lowering.code;
    this.source = source;
    this.head = head;
    this.count = head.count();
    this.done = done;
    this.span = lowering.span(source.whole());
    Ends ends = count.ends();
    Variable variable = count.variable();

    this.counter = Variable.scalar(variable.name(), count.counterType(), variable.span());
    this.first = Exprs.cast(counter.type(), Sums.shifted(ends.first(), lag()));
    this.last = Exprs.cast(counter.type(), Sums.shifted(ends.last(), lag()));
  }

  /** How far the value that the body sees is ahead of the one that was tested. */
  private long lag() {
    return head.inCondition() && head.step().isPostfix() ? ((IntConst) count.stride()).value() : 0;
  }

  void lower() {
    KnownIntegers facts = lowering.facts;
    lowering.counting.note(counter, count, first, last);
    if (!lowering.memory.isExposed(count.variable())) {
      lowering.leftovers.track(count.variable());
    }
    boolean fixed = lowering.counting.isFixed(count);
    Optional<For> range =
        fixed
                && count.stride() instanceof IntConst step
                && facts.isStable(first)
                && facts.isStable(last)
            ? Optional.of(new For(counter, first, last, step.value(), List.of(), span))
            : Optional.empty();
    List<Stmt> tests =
        inside(
            Optional.empty(),
            Exprs.load(counter),
            () ->
                head.rest()
                    .forEach(
                        test ->
                            code.leaveUnless(lowering.expressions.condition(test), done, span)));
    Supplier<List<Stmt>> lowerBody =
        () ->
            inside(
                range,
                Exprs.load(counter),
                () -> lowering.statements.round(source.body(), done, span));
    List<Stmt> body =
        count.up() && !count.leaves() && !count.ends().wrapped() && fixed && facts.isStable(last)
            ? lowering.signs.below(Sums.shifted(last, 1), lowerBody)
            : lowerBody.get();
    List<Stmt> iteration = Stream.of(tests, body, otherSteps()).flatMap(List::stream).toList();

    if (code.mayChange(iteration, count.invariants())) {
      lowering.loops.repeat(
          source,
          () -> {
            code.add(new Declare(counter, span));
            code.add(
                new Assign(
                    Exprs.load(counter),
                    Exprs.cast(counter.type(), Exprs.load(count.variable())),
                    span));
            code.addAll(body);
          },
          done,
          false);
    } else {
      code.addAll(count.prelude());
      if (count.mayTurn()) {
        checkDirection();
      }
      Expr guard = count.ends().guard().or(() -> emptinessTest(iteration)).orElse(Exprs.TRUE);
      code.branch(guard, () -> write(iteration), this::skip, span);
    }
  }

  /**
   * An empty range may be written as INT_MAX to INT_MIN, where the step back from the end wraps
   * around. If no subscript confines the counter, nothing would show that the loop ran.
   */
  private Optional<Expr> emptinessTest(List<Stmt> iteration) {
    long ahead = count.up() ? 1 : -1;
    Expr end = Sums.shifted(last, ahead);
    return !count.leaves()
            && Stream.of(first, end).allMatch(this::mayBeMark)
            && !Subscripting.confines(iteration, counter, first)
        ? Optional.of(Exprs.binary(count.up() ? BinaryOp.LESS : BinaryOp.GREATER, first, end))
        : Optional.empty();
  }

  private boolean mayBeMark(Expr end) {
    return end instanceof Expr.Load load
        && load.type() == Type.INT
        && !load.variable().equals(count.variable())
        && lowering.facts.constant(end).isEmpty()
        && lowering.loops.enclosing().stream()
            .flatMap(outer -> outer.range().stream())
            .noneMatch(outer -> outer.counter().equals(load.variable()));
  }

  private List<Stmt> inside(Optional<For> range, Expr value, Runnable work) {
    Value seen = new Numeric(Exprs.cast(count.variable().type(), value));
    return lowering
        .loops
        .inside(
            range,
            span,
            () ->
                lowering.globals.whileCounting(
                    count.variable(),
                    () ->
                        code.block(
                            () ->
                                lowering.frame().with(Map.of(head.step().binding(), seen), work))))
        .value();
  }

  /** Those that follow the counter's own step see its next value. */
  private List<Stmt> otherSteps() {
    List<Stmt> steps = new ArrayList<>();
    Expr value = Exprs.load(counter);
    for (IASTExpression step : source.steps()) {
      if (step == head.step().whole()) {
        value = Exprs.binary(BinaryOp.ADD, value, count.stride());
      } else {
        steps.addAll(inside(Optional.empty(), value, () -> lowering.expressions.discard(step)));
      }
    }
    return steps;
  }

  /** The first test fails, but a step in it still happens. */
  private void skip() {
    if (head.inCondition()) {
      lowering.expressions.discard(head.step().whole());
    }
  }

  private void write(List<Stmt> iteration) {
    Variable variable = count.variable();
    List<Stmt> body =
        count.leaves()
            ? Stmts.concat(
                List.of(
                    new Assign(
                        Exprs.load(variable),
                        Exprs.cast(variable.type(), Exprs.load(counter)),
                        span)),
                iteration)
            : iteration;
    new CountedLoop(counter, first, last, count.size(), count.up())
        .write(code, body, this::upwardsIfUnread, Optional.of(variable), span);
  }

  /** What only counts its iterations does so upwards, like the pointers that it usually moves. */
  private For upwardsIfUnread(For loop) {
    return loop.step() == -1 && !Stmts.read(loop.body()).contains(counter)
        ? new For(counter, loop.last(), loop.first(), 1, loop.body(), span)
        : loop;
  }

  /** A check inside a loop would hold that loop's work in place, so it goes on entry if it can. */
  private void checkDirection() {

    Type type = count.variable().type().bytes() == Long.BYTES ? Type.LONG : Type.INT;
    Require check =
        new Require(
            Exprs.binary(BinaryOp.GREATER_EQUAL, Exprs.cast(type, count.size()), Integers.ZERO),
            "the step of the unsigned loop in line "
                + span.line()
                + " wraps around; use signed types",
            span);
    if (lowering.loops.enclosing().isEmpty() || !lowering.sizes.checkOnEntry(check)) {
      code.add(check);
    }
  }
}
