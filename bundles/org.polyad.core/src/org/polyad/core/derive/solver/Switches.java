package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Leaves a marked loop only where it is switched on, and has it record why it ended.
 *
 * <pre>
 * while (on and k &lt; most and change &gt; tol)        converged = true
 *   step                                     to   if (on and k &lt; most)
 *                                                   while (on and k &lt; most and change &gt; tol)
 *                                                     step
 *                                                     converged = converged and k &lt; most
 * </pre>
 *
 * <p>A loop that is switched off at an exit in its body runs once at most, as plain code.
 */
final class Switches {
  private final While loop;
  private final SolverStep step;
  private final StepTests tests;
  private final Load converged =
      Exprs.load(Variable.scalar("converged", Type.BOOL, Span.NONE).as(Variable.Use.FROZEN));

  /** The first guess, the inputs of the equation, and what has been computed from those. */
  private final Set<Variable> measures = new HashSet<>();

  /** The scalars whose values at that time are known. */
  private final Map<Variable, Expr> constants = new HashMap<>();

  /** The integers that the first iteration has so far copied from what it started with. */
  private final Map<Variable, Expr> copies = new HashMap<>();

  private final Map<Variable, Expr> starts = new HashMap<>();

  /**
   * @param before the statements in front of the loop, in its block
   * @param outside the influences in the procedure, without those of the loop
   */
  Switches(While loop, List<Stmt> before, Influence outside) {
    this.loop = loop;
    this.step = SolverStep.of(loop);
    this.tests = new StepTests(step);
    Influence smooth = Influence.smooth(step.body());
    Set<Variable> equation = new HashSet<>();
    for (Variable variable : tests.state()) {
      equation.addAll(smooth.sources(variable));
      if (tests.recurs(variable)) {
        measures.add(variable);
      }
    }
    equation.stream().filter(input -> !step.written().contains(input)).forEach(measures::add);
    step.written().stream()
        .filter(variable -> !Collections.disjoint(outside.sources(variable), equation))
        .forEach(measures::add);
    before.forEach(this::noteConstant);
  }

  /** Holds after a loop that this pass has made, if its test for convergence has ended it. */
  static Expr converged(SolverStep step, StepTests tests) {
    return step.written().stream()
        .filter(variable -> variable.use() == Variable.Use.FROZEN && variable.type() == Type.BOOL)
        .<Expr>map(Exprs::load)
        .findFirst()
        .orElse(tests.convergence().isEmpty() ? Exprs.FALSE : Exprs.TRUE);
  }

  private void noteConstant(Stmt stmt) {
    constants.keySet().removeAll(Stmts.written(List.of(stmt)));
    if (stmt instanceof Declare(Variable local, Span span) && local.isScalar()) {
      constants.put(local, Exprs.constant(0, local.type()));
    } else if (stmt instanceof Assign(Load target, Expr value, Span span)
        && target.variable().isScalar()
        && (value instanceof IntConst || value instanceof RealConst)) {
      constants.put(target.variable(), value);
    }
  }

  /**
   * @param solver gives the code for the loop that is switched on
   */
  List<Stmt> code(Function<While, List<Stmt>> solver) {
    Span span = loop.span();
    List<Stmt> body = tests.convergence().isEmpty() ? loop.body() : recording();
    List<Stmt> on =
        solver.apply(new While(loop.condition(), body, new Execution.FixedPoint(), span));
    List<Stmt> code = new ArrayList<>();
    if (Stmts.written(body).contains(converged.variable())) {
      Expr unalarmed =
          tests.assuming(
              loop.condition(),
              clause ->
                  !isMeasure(clause) || tests.readsFlag(clause) || tests.showsConvergence(clause));
      code.add(new Declare(converged.variable(), span));
      on = Stmts.concat(List.of(new Assign(converged, unalarmed, span)), on);
    }
    List<Stmt> once = List.of(new If(loop.condition(), loop.body(), List.of(), span));
    code.addAll(
        when(atEntry(loop.condition(), Set.of()), when(passesExits(), on, once), List.of()));
    return code;
  }

  /** Whether a clause tells something of the first guess, and so is no switch. */
  private boolean isMeasure(StepTests.Clause clause) {
    return (tests.readsFlag(clause) || tests.moves(clause.test()))
        && Exprs.reads(clause.test(), measures::contains);
  }

  private List<Stmt> when(Expr test, List<Stmt> yes, List<Stmt> no) {
    return Exprs.is(test, 1) ? yes : List.of(new If(test, yes, no, loop.span()));
  }

  /** Whether a test lets the first iteration go on, supposing that it has not converged. */
  private Expr atEntry(Expr goesOn, Set<Variable> changed) {
    Expr rest =
        tests.assuming(
            Exprs.substitute(tests.expanded(goesOn), copies),
            clause ->
                Exprs.reads(clause.test(), changed::contains)
                    || tests.readsFlag(clause)
                        && !Exprs.reads(clause.test(), one -> one.span().isKnown())
                    || isMeasure(clause));
    return Simplifier.simplify(Exprs.substitute(Exprs.substitute(rest, starts), constants));
  }

  /** Whether the first iteration can get past the exits to which it surely comes. */
  private Expr passesExits() {
    List<Expr> passes = new ArrayList<>();
    addExits(loop.body(), Stmts.declared(loop.body()), passes);
    return Integers.all(passes);
  }

  private void addExits(List<Stmt> block, Set<Variable> changed, List<Expr> passes) {
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      Optional<SolverStep.Fork> fork = SolverStep.Fork.of(stmt, step.flags());
      List<Stmt> rest = block.subList(at + 1, block.size());
      fork.map(SolverStep.Fork::goesOn)
          .or(() -> tests.flagged(stmt))
          .filter(any -> isFinal(stmt, rest))
          .ifPresent(goesOn -> passes.add(atEntry(goesOn, changed)));
      fork.filter(any -> isFinal(stmt, rest))
          .ifPresent(exit -> addExits(exit.staying(), changed, passes));
      Set<Variable> written = Stmts.written(List.of(stmt));
      copies.keySet().removeAll(written);
      if (stmt instanceof Assign(Load target, Load source, Span span)
          && target.variable().isScalar()
          && source.variable().isScalar()
          && !source.type().isReal()
          && !changed.contains(source.variable())) {
        copies.put(target.variable(), source.in(atStart(source.variable())));
      }
      changed.addAll(written);
    }
  }

  /** A stand-in for a variable's first value, which does not count as changed. */
  private Variable atStart(Variable variable) {
    Variable standIn = variable.twin(variable.name());
    starts.put(standIn, Exprs.load(variable));
    return standIn;
  }

  /** Whether the flags that a statement raises are still up when the iteration ends. */
  private boolean isFinal(Stmt stmt, List<Stmt> rest) {
    Set<Variable> raised = Stmts.written(List.of(stmt));
    raised.retainAll(step.flags());
    return Stmts.all(rest).stream()
        .filter(
            later -> Stmts.targets(later).stream().anyMatch(one -> raised.contains(one.variable())))
        .allMatch(
            later ->
                later instanceof Assign assign
                    && assign.value() instanceof IntConst value
                    && value.value() != 0);
  }

  private List<Stmt> recording() {
    List<Stmt> body =
        Stmts.rewrite(
            loop.body(),
            stmt -> {
              Optional<SolverStep.Fork> fork = SolverStep.Fork.of(stmt, step.flags());
              if (fork.isEmpty()) {
                return Stmts.concat(
                    tests.flagged(stmt).map(test -> note(test, stmt)).orElse(List.of()),
                    List.of(stmt));
              }
              SolverStep.Fork exit = fork.get();
              List<Stmt> leaving =
                  Stmts.concat(note(exit.goesOn(), exit.leaving().getFirst()), exit.leaving());
              return List.of(
                  new If(
                      ((If) stmt).condition(),
                      exit.leavesIfTrue() ? leaving : exit.staying(),
                      exit.leavesIfTrue() ? exit.staying() : leaving,
                      stmt.span()));
            });
    return Stmts.concat(body, note(loop.condition(), loop));
  }

  /** The loop has not converged if the test would stop it anyway. */
  private List<Stmt> note(Expr goesOn, Stmt place) {
    Expr anyway =
        tests.assuming(goesOn, clause -> tests.readsFlag(clause) || tests.showsConvergence(clause));
    Set<Variable> changing = Stmts.written(loop.body());
    boolean mayTrap =
        tests.clauses(anyway).stream()
            .map(StepTests.Clause::test)
            .anyMatch(
                test ->
                    !Integers.isHarmless(test)
                        && !tests.moves(test)
                        && Exprs.reads(test, changing::contains));
    return Exprs.is(anyway, 1)
        ? List.of()
        : List.of(
            new Assign(
                converged,
                mayTrap ? Exprs.FALSE : Integers.all(List.of(converged, anyway)),
                place.span()));
  }
}
