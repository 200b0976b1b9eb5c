package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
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
 * Checks the invariants that the records of the IR state, so that a fault shows at the pass that
 * made it.
 */
public final class IrCheck {
  private final Set<Variable> inScope;
  private final Set<Variable> declared = new HashSet<>();
  private final Set<Variable> undeclared = new LinkedHashSet<>();
  private final Set<Label> labels = new HashSet<>();
  private final Set<Stmt> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<String> faults = new ArrayList<>();
  private final Set<Rule> rules;

  /** What holds only from some pass on. */
  public enum Rule {
    NO_EXITS,
    /** Each variable is declared once, and no statement object stands twice. */
    FRESH
  }

  private IrCheck(Collection<Variable> outer, Set<Rule> rules) {
    this.inScope = new HashSet<>(outer);
    this.rules = rules;
    declared.addAll(outer);
  }

  /**
   * What is wrong with a block; empty if nothing is.
   *
   * @param outer the variables that it may use without declaring them
   */
  public static List<String> faults(List<Stmt> block, Collection<Variable> outer, Set<Rule> rules) {
    IrCheck check = new IrCheck(outer, rules);
    check.block(block);
    check.undeclared.forEach(variable -> check.faults.add(variable + " is used outside its scope"));
    return check.faults;
  }

  /** The variables that a block uses where it has not declared them. */
  public static Set<Variable> undeclared(List<Stmt> block) {
    IrCheck check = new IrCheck(List.of(), Set.of());
    check.block(block);
    return check.undeclared;
  }

  private void block(List<Stmt> block) {
    List<Variable> locals = new ArrayList<>();
    for (Stmt stmt : block) {
      expect(
          seen.add(stmt) || stmt instanceof Note || !rules.contains(Rule.FRESH),
          stmt,
          "one statement object stands twice");
      Stmts.operands(stmt).forEach(operand -> Exprs.walk(operand, part -> expression(part, stmt)));
      Stmts.targets(stmt).forEach(target -> use(target.variable()));
      statement(stmt);
      if (stmt instanceof Declare declare && declare(declare.variable(), stmt)) {
        locals.add(declare.variable());
      }
    }
    locals.forEach(inScope::remove);
  }

  /** Gives whether the variable was not in scope before. */
  private boolean declare(Variable variable, Stmt stmt) {
    expect(
        declared.add(variable) || !rules.contains(Rule.FRESH),
        stmt,
        variable + " is declared twice");
    return inScope.add(variable);
  }

  private void use(Variable variable) {
    if (!inScope.contains(variable) && undeclared.add(variable)) {
      variable
          .knownExtents()
          .forEach(extent -> Exprs.loads(extent).forEach(load -> use(load.variable())));
    }
  }

  private void statement(Stmt stmt) {
    switch (stmt) {
      case Stmt.OnMemory memory -> expect(false, stmt, "a kernel touches memory");
      case Declare(Variable local, Span span) ->
          expect(
              local.knownExtents().size() == local.rank()
                  && local.knownExtents().stream().noneMatch(extent -> extent.type().isReal()),
              stmt,
              "the local " + local + " lacks a whole extent");
      case Assign assign -> store(assign.target(), assign.value().type(), stmt);
      case Increment add -> store(add.target(), add.value().type(), stmt);
      case For loop -> loop(loop);
      case While loop -> {
        condition(loop.condition(), stmt);
        block(loop.body());
      }
      case If branch -> {
        condition(branch.condition(), stmt);
        block(branch.whenTrue());
        block(branch.whenFalse());
      }
      case Exitable exitable -> {
        expect(!rules.contains(Rule.NO_EXITS), stmt, "a block may still be left early");
        labels.add(exitable.label());
        block(exitable.body());
        labels.remove(exitable.label());
      }
      case Exit exit ->
          expect(labels.contains(exit.label()), stmt, "an exit stands outside its block");
      case Require require -> condition(require.condition(), stmt);
      case Push push -> tape(push.tape(), push.value().type(), stmt);
      case Pop pop -> tape(pop.tape(), pop.target().type(), stmt);
      case Invoke invoke -> {}
      case Note note -> {}
    }
  }

  private void store(Load target, Type value, Stmt stmt) {
    expect(
        target.type() == value,
        stmt,
        target.variable() + " is " + target.type() + " and is given " + value);
    expect(
        target.variable().layout() != Variable.Layout.TAPE,
        stmt,
        "the tape " + target.variable() + " is assigned");
  }

  private void condition(Expr test, Stmt stmt) {
    expect(test.type() == Type.BOOL, stmt, "a condition is " + test.type());
  }

  private void tape(Variable tape, Type value, Stmt stmt) {
    expect(
        tape.layout() == Variable.Layout.TAPE && tape.type() == value,
        stmt,
        tape + " is no tape of " + value);
  }

  private void loop(For loop) {
    Variable counter = loop.counter();
    Type type = counter.type();
    expect(loop.step() != 0, loop, "a loop has no step");
    expect(
        counter.isScalar()
            && type.isExactInteger()
            && loop.first().type() == type
            && loop.last().type() == type,
        loop,
        counter
            + " is "
            + type
            + " and runs from "
            + loop.first().type()
            + " to "
            + loop.last().type());
    expect(
        !Stmts.written(loop.body()).contains(counter),
        loop,
        "the counter " + counter + " is assigned");
    if (loop.execution() instanceof Execution.Threads threads) {
      threads.sums().forEach(this::use);
      Exprs.walk(threads.work(), part -> expression(part, loop));
    } else if (loop.execution() instanceof Execution.Lanes lanes) {
      lanes.sums().forEach(this::use);
      expect(
          lanes.sums().stream().allMatch(Variable::isScalar),
          loop,
          "vector lanes sum into an array");
    }
    boolean fresh = declare(counter, loop);
    block(loop.body());
    if (fresh) {
      inScope.remove(counter);
    }
  }

  /** One node, without its operands. */
  private void expression(Expr expr, Stmt stmt) {
    boolean typed =
        switch (expr) {
          case Expr.OfMemory memory -> false;
          case IntConst whole -> !whole.type().isReal();
          case RealConst real -> real.type().isReal();
          case Load load -> {
            use(load.variable());
            yield load.subscripts().stream().noneMatch(subscript -> subscript.type().isReal());
          }
          case Unary unary -> unary.op() == UnaryOp.NOT == (unary.type() == Type.BOOL);
          case Binary binary -> isTyped(binary);
          case Call call -> call.arguments().getFirst().type().isReal();
          case Select select ->
              select.condition().type() == Type.BOOL
                  && select.whenTrue().type() == select.whenFalse().type();
          case Cast cast -> true;
        };
    if (!typed) {
      expect(
          false,
          stmt,
          "operands have the wrong types: "
              + Exprs.children(expr).stream().map(Expr::type).toList()
              + " in "
              + expr);
    }
  }

  private static boolean isTyped(Binary binary) {
    Type left = binary.left().type();
    Type right = binary.right().type();
    return switch (binary.op()) {
      case AND, OR -> left == Type.BOOL && right == Type.BOOL;
      case SHIFT_LEFT, SHIFT_RIGHT -> !left.isReal() && !right.isReal();
      case REMAINDER, FLOOR_DIVIDE, FLOOR_MODULO, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR ->
          left == right && !left.isReal();
      default -> left == right && binary.type() == (binary.op().isComparison() ? Type.BOOL : left);
    };
  }

  private void expect(boolean holds, Stmt stmt, String fault) {
    if (!holds) {
      faults.add(stmt.span().isKnown() ? "line " + stmt.span().line() + ": " + fault : fault);
    }
  }
}
