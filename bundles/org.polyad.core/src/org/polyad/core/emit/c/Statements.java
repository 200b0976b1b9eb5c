package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.text.ExpressionPrinter;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.emit.text.StatementPrinter;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Variable;

/** Prints statements that run in order, as C and CUDA both write them. */
public abstract class Statements extends StatementPrinter {
  /** Blocks this deep and no deeper give source lines, if they hold several loops. */
  private static final int DEEPEST_ANNOTATED = 2;

  protected final CUnit unit;
  protected final ExpressionPrinter printer;
  private int depth;

  protected Statements(CUnit unit) {
    super(unit.code());
    this.unit = unit;
    this.printer = unit.printer();
  }

  public CUnit unit() {
    return unit;
  }

  /** Whether a local needs more than a plain declaration. */
  protected abstract boolean onHeap(Variable local);

  /** Makes such locals ready, ahead of the statements that follow them. */
  protected abstract void allocate(List<Variable> locals, List<Stmt> following);

  /** Prints a block's statements, and then frees what they allocated. */
  void scope(Runnable print) {
    print.run();
  }

  @Override
  public void block(List<Stmt> body) {
    unit.names().open(body);
    depth++;
    boolean annotated =
        depth <= DEEPEST_ANNOTATED
            && body.stream()
                    .filter(
                        stmt ->
                            stmt instanceof For
                                || stmt instanceof While
                                || stmt instanceof Exitable)
                    .map(loop -> SourceLines.of(List.of(loop)))
                    .distinct()
                    .count()
                > 1;
    scope(() -> new CBlock(unit, this, body, Optional.empty()).print(annotated));
    depth--;
    for (Stmt stmt : body) {
      if (stmt instanceof Declare declare) {
        unit.dialect().unbind(declare.variable());
      }
    }
    unit.names().close();
  }

  @Override
  protected Text target(Load load) {
    return unit.dialect().target(load);
  }

  @Override
  protected Text converted(Expr value) {
    return printer.converted(value);
  }

  @Override
  protected Text condition(Expr test) {
    return printer.condition(test);
  }

  @Override
  protected void counted(For loop) {
    enter(loop);
    block(loop.body());
    leave(loop);
  }

  @Override
  protected void invoke(Invoke invoke) {
    code.line(
        invoke.result().map(result -> target(result) + " = ").orElse("")
            + call(invoke, address -> unit.dialect().address(address.start()))
            + ";");
  }

  /** The value with which a statement can declare its target. */
  Optional<String> initializer(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> Optional.of(printer.converted(assign.value()).code());
      case Stmt.Pop pop -> Optional.of(pop(pop));
      default -> Optional.empty();
    };
  }

  public String call(Invoke invoke, Function<Argument.Address, String> addresses) {
    StringJoiner call = new StringJoiner(", ", invoke.callee().name() + "(", ")");
    for (Argument argument : invoke.arguments()) {
      switch (argument) {
        case Argument.Value value -> call.add(printer.value(value.value()).code());
        case Argument.Verbatim verbatim -> call.add(verbatim.text());
        case Argument.Address address -> call.add(addresses.apply(address));
        case Argument.Unseen unseen -> {}
      }
    }
    return call.toString();
  }

  /** Prints a loop's head. */
  protected void enter(For loop) {
    enterWhole(loop);
  }

  /** Prints the head of a loop that takes all of the iterations. */
  public final void enterWhole(For loop) {
    enter(loop, unit.dialect().type(loop.counter().type()), loop.first(), step(loop));
  }

  /**
   * Prints the head of a loop that takes some of the iterations. The step follows the counter's
   * name.
   */
  public void enter(For loop, String type, Expr start, String step) {
    unit.names().open(loop.body());
    Text first = printer.converted(start);
    openLoop(loop, type, unit.declare(loop.counter(), Access.DIRECT), first, step);
  }

  void leave(For loop) {
    code.close();
    unit.dialect().unbind(loop.counter());
    unit.names().close();
  }
}
