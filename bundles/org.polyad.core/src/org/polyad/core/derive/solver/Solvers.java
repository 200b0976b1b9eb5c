package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.analysis.Selection;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.tidy.Freshen;

/**
 * Prepares the marked loops of a normalised procedure for every mode. Those that keep their marks
 * are switched on whenever they are reached, and keep no bracket.
 */
public final class Solvers {
  /** Differentiates a block. */
  @FunctionalInterface
  public interface Slopes {
    /** The block, which then also assigns the slope of one scalar in another. */
    List<Stmt> code(List<Stmt> block, Variable input, Variable output, Load slope);
  }

  private final Procedure procedure;
  private final Selection selection;
  private final Activity activity;
  private final int order;
  private final Slopes slopes;

  private Solvers(Procedure procedure, Selection selection, int order, Slopes slopes) {
    this.procedure = procedure;
    this.selection = selection;
    this.activity = selection.activity(procedure);
    this.order = order;
    this.slopes = slopes;
  }

  /**
   * @param order of the derivatives that will be taken
   * @throws Rejection if a loop finds its solution by tests in which no equation can be made out
   */
  public static Procedure prepare(
      Procedure procedure, Selection selection, int order, Slopes slopes) {
    if (Stmts.all(procedure.body()).stream().noneMatch(Stmts::isFixedPoint)) {
      return procedure;
    }
    List<Stmt> body = new Solvers(procedure, selection, order, slopes).block(procedure.body());
    return procedure.withBody(Freshen.apply(body, procedure.inScope()));
  }

  private List<Stmt> block(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      Stmt inner = Stmts.mapBlocks(stmt, this::block);
      code.addAll(
          stmt instanceof While loop && loop.fixedPoint()
              ? marked(loop, (While) inner, List.copyOf(code))
              : List.of(inner));
    }
    return code;
  }

  /** The first form of the loop is the one that stands in the procedure. */
  private List<Stmt> marked(While original, While loop, List<Stmt> before) {
    Set<Stmt> inside = inside(original);
    Set<Variable> results = results(original, procedure, selection, activity);
    if (results.isEmpty() || Stmts.read(List.of(loop)).stream().noneMatch(this::isVaried)) {
      return List.of(new While(loop.condition(), loop.body(), loop.span()));
    }
    Influence outside =
        Influence.of(
            Stmts.rewrite(
                procedure.body(), stmt -> inside.contains(stmt) ? List.of() : List.of(stmt)));
    return new Switches(ShortCircuits.join(loop), before, outside).code(on -> solver(on, results));
  }

  private List<Stmt> solver(While loop, Set<Variable> results) {
    Optional<Bracket> bracket = Bracket.in(loop).or(() -> Secants.in(loop, results));
    if (bracket.isPresent()) {
      return new BracketRoot(bracket.get()).code(results, order, slopes);
    }
    While plain = Ties.withNames(Guards.withBranches(loop));
    requireSmoothPaths(plain, results);
    return List.of(plain);
  }

  private boolean isVaried(Variable variable) {
    VariableFacts.Status status = activity.status(variable);
    return status == VariableFacts.Status.ACTIVE || status == VariableFacts.Status.VARIED;
  }

  private static Set<Stmt> inside(While loop) {
    Set<Stmt> inside = Collections.newSetFromMap(new IdentityHashMap<>());
    inside.addAll(Stmts.all(loop.body()));
    return inside;
  }

  /** The variables that a loop writes, and on which a dependent depends smoothly after it. */
  public static Set<Variable> results(
      While loop, Procedure procedure, Selection selection, Activity activity) {
    Set<Stmt> inside = inside(loop);
    Flow useful =
        Flow.backward(
            procedure.body(),
            new Variables(selection.dependents(procedure)),
            (stmt, facts) -> {
              if (inside.contains(stmt)) {
                return;
              }
              facts.removeReplacedBy(stmt);
              if (activity.isUseful(stmt)) {
                Carriers.inputs(stmt).forEach(input -> facts.add(input.variable()));
              }
            });
    Set<Variable> results = SolverStep.of(loop).written();
    results.removeIf(variable -> !variable.type().isReal() || !useful.holdsAround(loop, variable));
    return results;
  }

  /**
   * A search such as the golden section's moves with its inputs, though they only enter its tests.
   * Its iterations would give the slope zero.
   */
  private void requireSmoothPaths(While loop, Set<Variable> results) {
    SolverStep step = SolverStep.of(loop);
    StepTests tests = new StepTests(step);
    Influence smooth = Influence.smooth(step.body());
    boolean skips = !Guards.of(step, tests).doubts().isEmpty();
    Set<Variable> steering = new LinkedHashSet<>();
    for (Stmt stmt : Stmts.all(step.body())) {
      for (Expr operand : stmt instanceof While ? List.<Expr>of() : Stmts.operands(stmt)) {
        Exprs.walk(
            operand,
            test -> {
              if (test.type() == Type.BOOL && tests.moves(test)) {
                steering.addAll(tests.influence().sources(test));
              }
            });
      }
    }
    Set<Variable> changing = Stmts.written(loop.body());
    Predicate<Variable> isInput = variable -> isVaried(variable) && !changing.contains(variable);
    for (Variable result : results) {
      Set<Variable> paths = smooth.sources(result);
      Optional<Variable> lost =
          tests.influence().sources(result).stream()
              .filter(
                  input ->
                      steering.contains(input) && isInput.test(input) && !paths.contains(input))
              .min(Comparator.comparing(Variable::name));
      if (lost.isPresent() && (skips || paths.stream().noneMatch(isInput))) {
        throw Bracket.refusal(
            loop,
            "finds "
                + result.name()
                + " by tests that depend on "
                + lost.get().name()
                + ", and no slope passes through a test");
      }
    }
  }
}
