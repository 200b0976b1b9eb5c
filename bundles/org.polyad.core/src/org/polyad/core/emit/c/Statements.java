package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.ExpressionPrinter;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/** Prints statements that run in order, as C and CUDA both write them. */
public abstract class Statements {
  private static final Set<BinaryOp> COMPOUND =
      Set.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.DIVIDE);

  /** Blocks this deep and no deeper give source lines, if they hold several loops. */
  private static final int DEEPEST_ANNOTATED = 2;

  protected final CUnit unit;
  protected final ExpressionPrinter printer;
  protected final Code code;
  private int depth;

  protected Statements(CUnit unit) {
    this.unit = unit;
    this.printer = unit.printer();
    this.code = unit.code();
  }

  public CUnit unit() {
    return unit;
  }

  /** Whether a local needs more than a plain declaration. */
  protected abstract boolean onHeap(Variable local);

  /** Makes such locals ready, ahead of the statements that follow them. */
  protected abstract void allocate(List<Variable> locals, List<Stmt> following);

  /** Fails with a requirement's message if a printed condition holds. */
  protected abstract void failIf(String condition, Require require);

  /** Prints a block's statements, and then frees what they allocated. */
  void scope(Runnable print) {
    print.run();
  }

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

  /** Prints any statement but a declaration, which is its block's concern. */
  public void print(Stmt stmt) {
    switch (stmt) {
      case Stmt.OnMemory memory -> throw memory.inKernel();
      case Assign assign -> assign(assign.target(), assign.value());
      case Increment increment ->
          code.line(
              update(unit.dialect().target(increment.target()), BinaryOp.ADD, increment.value())
                  + ";");
      case For loop -> {
        enter(loop);
        block(loop.body());
        leave(loop);
      }
      case While loop -> repeat(loop);
      case If branch -> branch(branch);
      case Require require -> failIf(printer.condition(not(require.condition())).code(), require);
      case Invoke invoke ->
          code.line(
              invoke.result().map(result -> unit.dialect().target(result) + " = ").orElse("")
                  + call(invoke, address -> unit.dialect().address(address.start()))
                  + ";");
      case Note note -> code.comment(note.text());
      case Declare declare -> throw new IllegalArgumentException("a declaration outside a block");
      case Push push -> throw new IllegalArgumentException("this target has no tapes");
      case Pop pop -> throw new IllegalArgumentException("this target has no tapes");
      case Exitable block -> throw new IllegalArgumentException("a routine holds no exit");
      case Exit exit -> throw new IllegalArgumentException("a routine holds no exit");
    }
  }

  /** The value with which a statement can declare its target. */
  Optional<String> initializer(Stmt stmt) {
    return stmt instanceof Assign assign
        ? Optional.of(printer.converted(assign.value()).code())
        : Optional.empty();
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

  void repeat(While loop) {
    code.open("while (" + printer.condition(loop.condition()) + ")");
    block(loop.body());
    code.close();
  }

  /** Prints a loop's head. */
  protected void enter(For loop) {
    enterWhole(loop);
  }

  /** Prints the head of a loop that takes all of the iterations. */
  public final void enterWhole(For loop) {
    String sign = loop.step() < 0 ? "-" : "+";
    enter(
        loop,
        unit.dialect().type(loop.counter().type()),
        loop.first(),
        Math.abs(loop.step()) == 1 ? sign + sign : " " + sign + "= " + Math.abs(loop.step()));
  }

  /**
   * Prints the head of a loop that takes some of the iterations. The step follows the counter's
   * name.
   */
  public void enter(For loop, String type, Expr start, String step) {
    unit.names().open(loop.body());
    Text first = printer.converted(start);
    String counter = unit.declare(loop.counter(), Access.DIRECT);
    Load value = Exprs.load(loop.counter());
    Expr test =
        loop.step() < 0
            ? new Binary(BinaryOp.GREATER_EQUAL, value, loop.last())
            : Idioms.successor(loop.last())
                .map(end -> new Binary(BinaryOp.LESS, value, end))
                .orElse(new Binary(BinaryOp.LESS_EQUAL, value, loop.last()));
    code.open(
        "for ("
            + type
            + " "
            + counter
            + " = "
            + first
            + "; "
            + printer.condition(test)
            + "; "
            + counter
            + step
            + ")");
  }

  void leave(For loop) {
    code.close();
    unit.dialect().unbind(loop.counter());
    unit.names().close();
  }

  private void assign(Load target, Expr value) {
    if (!value.equals(target)) {
      code.line(assignment(unit.dialect().target(target), target, value) + ";");
    }
  }

  /** An assignment without its semicolon, to a place that an expression reads. */
  String assignment(Text place, Expr old, Expr value) {
    return value instanceof Binary binary
            && COMPOUND.contains(binary.op())
            && binary.left().equals(old)
        ? update(place, binary.op(), binary.right())
        : place + " = " + printer.converted(value);
  }

  String update(Text place, BinaryOp op, Expr value) {
    boolean additive = op == BinaryOp.ADD || op == BinaryOp.SUBTRACT;
    Optional<Expr> opposite = additive ? Idioms.withoutMinus(value) : Optional.empty();
    if (opposite.isPresent()) {
      return update(place, op == BinaryOp.ADD ? BinaryOp.SUBTRACT : BinaryOp.ADD, opposite.get());
    }
    return additive
            && !value.type().isReal()
            && Exprs.is(value, 1)
            && place.level() == Text.Level.ATOM
        ? place + op.symbol().repeat(2)
        : place + " " + op.symbol() + "= " + printer.converted(value);
  }

  private void branch(If first) {
    if (first.whenTrue().isEmpty() && first.whenFalse().isEmpty()) {
      return;
    }
    If branch = upright(first);
    code.open("if (" + printer.condition(branch.condition()) + ")");
    block(branch.whenTrue());
    while (branch.whenFalse().size() == 1 && branch.whenFalse().getFirst() instanceof If next) {
      branch = upright(next);
      code.reopen("else if (" + printer.condition(branch.condition()) + ")");
      block(branch.whenTrue());
    }
    if (!branch.whenFalse().isEmpty()) {
      code.reopen("else");
      block(branch.whenFalse());
    }
    code.close();
  }

  private static If upright(If branch) {
    return branch.whenTrue().isEmpty()
        ? new If(not(branch.condition()), branch.whenFalse(), List.of(), branch.span())
        : branch;
  }

  /** The opposite of a condition. That of an ordering of reals stays as it is, for NaN's sake. */
  public static Expr not(Expr condition) {
    if (condition instanceof Unary unary && unary.op() == UnaryOp.NOT) {
      return unary.operand();
    }
    if (condition instanceof Binary test
        && test.op().isComparison()
        && !test.left().type().isReal()) {
      return new Binary(test.op().opposite(), test.left(), test.right());
    }
    return new Unary(UnaryOp.NOT, condition);
  }
}
