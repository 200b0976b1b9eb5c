package org.polyad.core.emit.text;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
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
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.source.Span;

/**
 * The one walker of statements for the targets that have C's syntax. It prints assignments,
 * branches and the heads of loops. A target says how it spells values, declares locals and runs
 * loops.
 */
public abstract class StatementPrinter {
  private static final Set<BinaryOp> COMPOUND =
      Set.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.DIVIDE);

  protected final Code code;

  protected StatementPrinter(Code code) {
    this.code = code;
  }

  /** The body, with a declaration of the result. */
  public static List<Stmt> withResult(Procedure procedure) {
    return Stream.concat(
            procedure.result().stream().<Stmt>map(result -> new Declare(result, Span.NONE)),
            procedure.body().stream())
        .toList();
  }

  /** The left side of an assignment. */
  protected abstract Text target(Load load);

  /** A value in a place that converts it. */
  protected abstract Text converted(Expr value);

  protected abstract Text condition(Expr test);

  /** Prints statements in a scope of their own, with their declarations. */
  public abstract void block(List<Stmt> body);

  protected abstract void counted(For loop);

  /** Fails with a requirement's message if a printed condition holds. */
  protected abstract void failIf(String condition, Require require);

  protected abstract void invoke(Invoke invoke);

  protected void push(Push push) {
    throw new IllegalArgumentException("this target has no tapes");
  }

  /** The call that takes a value off a tape. */
  protected String pop(Pop pop) {
    throw new IllegalArgumentException("this target has no tapes");
  }

  /** Whether a branch that stands alone in another's second block may be printed as "else if". */
  protected boolean chainsBranches() {
    return true;
  }

  /** Prints any statement but a declaration, which is its block's concern. */
  public void print(Stmt stmt) {
    switch (stmt) {
      case Assign assign -> assign(assign.target(), assign.value());
      case Increment increment ->
          code.line(update(target(increment.target()), BinaryOp.ADD, increment.value()) + ";");
      case For loop -> counted(loop);
      case While loop -> repeat(loop);
      case If branch -> branch(branch);
      case Require require -> failIf(condition(Idioms.not(require.condition())).code(), require);
      case Invoke invoke -> invoke(invoke);
      case Note note -> code.comment(note.text());
      case Push push -> push(push);
      case Pop pop -> code.line(target(pop.target()) + " = " + pop(pop) + ";");
      case Stmt.OnMemory memory -> throw memory.inKernel();
      case Declare declare -> throw new IllegalArgumentException("a declaration outside a block");
      case Exitable block -> throw new IllegalArgumentException("a routine holds no exit");
      case Exit exit -> throw new IllegalArgumentException("a routine holds no exit");
    }
  }

  public final void repeat(While loop) {
    code.open("while (" + condition(loop.condition()) + ")");
    block(loop.body());
    code.close();
  }

  /** What follows the counter's name where a loop takes all of its iterations. */
  protected static String step(For loop) {
    String sign = loop.step() < 0 ? "-" : "+";
    return Math.abs(loop.step()) == 1 ? sign + sign : " " + sign + "= " + Math.abs(loop.step());
  }

  /** Prints the head of a loop whose counter has been named. */
  protected final void openLoop(For loop, String type, String counter, Text first, String step) {
    Load value = Exprs.load(loop.counter());
    Expr test =
        loop.step() < 0
            ? new Binary(BinaryOp.GREATER_EQUAL, value, loop.last())
            : Idioms.successor(loop.last())
                .map(end -> new Binary(BinaryOp.LESS, value, end))
                .orElse(new Binary(BinaryOp.LESS_EQUAL, value, loop.last()));
    code.open(
        "for (%s %s = %s; %s; %s%s)"
            .formatted(type, counter, first, condition(test), counter, step));
  }

  private void assign(Load target, Expr value) {
    if (!value.equals(target)) {
      code.line(assignment(target(target), target, value) + ";");
    }
  }

  /** An assignment without its semicolon, to a place that an expression reads. */
  protected final String assignment(Text place, Expr old, Expr value) {
    return value instanceof Binary binary
            && COMPOUND.contains(binary.op())
            && binary.left().equals(old)
        ? update(place, binary.op(), binary.right())
        : place + " = " + converted(value);
  }

  protected final String update(Text place, BinaryOp op, Expr value) {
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
        : place + " " + op.symbol() + "= " + converted(value);
  }

  private void branch(If first) {
    if (first.whenTrue().isEmpty() && first.whenFalse().isEmpty()) {
      return;
    }
    If branch = upright(first);
    code.open("if (" + condition(branch.condition()) + ")");
    block(branch.whenTrue());
    while (branch.whenFalse().size() == 1
        && branch.whenFalse().getFirst() instanceof If next
        && chainsBranches()) {
      branch = upright(next);
      code.reopen("else if (" + condition(branch.condition()) + ")");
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
        ? new If(Idioms.not(branch.condition()), branch.whenFalse(), List.of(), branch.span())
        : branch;
  }
}
