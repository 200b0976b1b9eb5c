package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Lifetimes;

/** Prints the statements of a function in C, with its threads, heap, tapes and failures. */
final class CStatements extends Statements {
  private final CFailures failures;
  private final CArrays arrays;
  private final CLoops loops;

  CStatements(CUnit unit, CFailures failures) {
    super(unit);
    this.failures = failures;
    this.arrays = new CArrays(unit, failures);
    this.loops = new CLoops(unit, failures, arrays, this);
  }

  /** Prints the function's own block, with any test of overlap that had to wait, and its return. */
  void function(COverlap overlap) {
    List<Stmt> body = withResult(unit.procedure());
    Optional<Expr> returned = unit.procedure().result().map(Exprs::load);
    boolean onHeap =
        body.stream()
            .anyMatch(
                stmt -> stmt instanceof Declare declare && arrays.allocates(declare.variable()));
    if (!onHeap
        && !body.isEmpty()
        && body.getLast() instanceof Assign last
        && returned.equals(Optional.of(last.target()))) {
      returned = Optional.of(last.value());
      body = body.subList(0, body.size() - 1);
    }
    CBlock block = new CBlock(unit, this, body, Optional.of(arrays));
    int next = block.print(true, 0, overlap.awaited(body));
    overlap.afterProbes();
    block.print(true, next, body.size());
    failures.end(
        returned.map(
            value ->
                () -> {
                  if (!onHeap) {
                    code.blank();
                  }
                  Exprs.loads(value).forEach(load -> block.declare(load.variable()));
                  code.line("return " + printer.converted(value) + ";");
                }));
  }

  @Override
  void scope(Runnable print) {
    failures.scope(print);
  }

  @Override
  protected boolean onHeap(Variable local) {
    return Lifetimes.onHeap(local);
  }

  @Override
  protected void allocate(List<Variable> locals, List<Stmt> following) {
    arrays.declare(locals, following);
  }

  @Override
  protected void failIf(String condition, Require require) {
    failures.check(condition, unit.message(require.message()));
  }

  @Override
  public void print(Stmt stmt) {
    switch (stmt) {
      case Increment increment when increment.atomic() && loops.isOnThreads() ->
          loops.atomically(increment.target().variable(), () -> super.print(stmt));
      case While loop -> loops.print(loop);
      case For loop when arrays.blocks().isLeftOut(loop) -> {}
      default -> super.print(stmt);
    }
  }

  @Override
  protected void counted(For loop) {
    loops.print(loop);
  }

  @Override
  protected void invoke(Invoke invoke) {
    unit.preamble().declare(invoke.callee().home());
    super.invoke(invoke);
  }

  @Override
  protected void push(Push push) {
    failures.checkMemory(
        "!"
            + unit.preamble().use(CHelper.PUSH, push.tape().type())
            + "(&"
            + unit.dialect().base(push.tape())
            + ", "
            + printer.converted(push.value())
            + ")");
  }

  @Override
  protected String pop(Pop pop) {
    return unit.preamble().use(CHelper.POP, pop.tape().type())
        + "(&"
        + unit.dialect().base(pop.tape())
        + ")";
  }
}
