package org.polyad.core.derive.solver;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.UnseenFlows;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.model.Solver;
import org.polyad.core.source.Span;

/**
 * Decides whether a loop that is marked as a fixed-point iteration can get the derivative of its
 * solution, and finds its state. That needs the values at its end to be a fixed point of one step,
 * and the step to be the same each time.
 */
public final class MarkedLoop {
  private final While loop;
  private final Accesses around;
  private final Activity activity;
  private final Predicate<Variable> hasDerivative;
  private final SolverStep step;
  private final StepTests tests;
  private final Guards guards;
  private final Accesses own;
  private final Dataflow dataflow;
  private final Set<Variable> written;

  /**
   * @param around the accesses of a block that holds the loop
   */
  public MarkedLoop(
      While loop,
      Accesses around,
      Solver solver,
      Activity activity,
      Predicate<Variable> hasDerivative) {
    this.loop = loop;
    this.around = around;
    this.activity = activity;
    this.hasDerivative = hasDerivative;
    this.step = SolverStep.of(loop);
    this.tests = new StepTests(step);
    this.guards = Guards.of(step, tests);
    this.own = new Accesses(guards.body());
    this.dataflow = new Dataflow(solver, own);
    this.written = step.written();
  }

  public While loop() {
    return loop;
  }

  /** One iteration that takes no exit and skips no update, of the loop's own simple statements. */
  public List<Stmt> step() {
    return guards.body();
  }

  /** Those of the step. */
  public Accesses accesses() {
    return own;
  }

  /** What the loop writes and does not declare. */
  public Set<Variable> written() {
    return new LinkedHashSet<>(written);
  }

  /** Whether a step reads values of a variable that it has not written. */
  public boolean isCarried(Variable variable) {
    return !dataflow.readsOnlyOwnValues(variable);
  }

  public boolean isActive(Variable variable) {
    return hasDerivative.test(variable)
        && own.writesTo(variable).stream()
            .anyMatch(write -> activity.isUseful(write.site().stmt()));
  }

  /**
   * The variables whose derivatives go from one step to the next. Those of scratch space do not:
   * each step writes the same elements, and before it reads them.
   */
  public Set<Variable> iterated() {
    Set<Variable> iterated = written();
    iterated.removeIf(
        variable ->
            !isActive(variable)
                || !isCarried(variable)
                    && own.writesTo(variable).stream().allMatch(this::isSteady));
    return iterated;
  }

  private boolean isSteady(Access write) {
    List<Frame> frames = write.site().frames();
    return Frame.countedLoops(frames).size() == frames.size()
        && Stream.concat(
                write.load().subscripts().stream(),
                frames.stream().flatMap(frame -> Stmts.operands(frame.owner()).stream()))
            .noneMatch(index -> Exprs.reads(index, own.writtenVariables()::contains));
  }

  /** Holds after the loop if its own test for convergence has ended it. */
  public Expr converged() {
    return guards.forced() ? Exprs.FALSE : Switches.converged(step, tests);
  }

  /** Code that goes before a loop, at the start of its body, and after it. */
  public record Watch(List<Stmt> before, List<Stmt> inside, List<Stmt> after) {}

  /**
   * For a loop whose mark is declined. If it starts converged, there is no iteration that could be
   * differentiated, and the slope would be that of the first guess. So it fails then.
   */
  public Watch againstIdling() {
    Span span = loop.span();
    Load passes = Terms.frozen("passes", Type.LONG);
    boolean leavesFirst =
        Stmts.all(loop.body()).stream()
            .flatMap(stmt -> SolverStep.Fork.of(stmt, step.flags()).stream())
            .anyMatch(exit -> Stmts.all(exit.staying()).stream().anyMatch(activity::isActive));
    // A test of what the last iteration has measured needs one iteration to see a solution.
    boolean testsLast =
        tests.convergence().stream()
            .noneMatch(
                clause ->
                    Exprs.reads(
                        clause.test(),
                        read ->
                            written.contains(read)
                                && tests.recurs(read)
                                && !startsAnew(read)
                                && Exprs.reads(loop.condition(), read::equals)));
    Expr idle =
        Integers.all(
            List.of(
                Switches.converged(step, tests),
                Terms.isWithin(passes, Exprs.integer(leavesFirst || testsLast ? 1 : 0))));
    return Exprs.is(idle, 0)
        ? new Watch(List.of(), List.of(), List.of())
        : new Watch(
            List.of(new Declare(passes.variable(), span)),
            List.of(new Increment(passes, Exprs.constant(1, Type.LONG), span)),
            List.of(
                new Require(
                    Integers.not(idle),
                    Terms.loopAt(span) + " started converged, and its mark is declined",
                    span)));
  }

  /** Whether a step first of all assigns a scalar, as it does to a sum of changes. */
  private boolean startsAnew(Variable variable) {
    return variable.isScalar()
        && own.to(variable).stream().limit(1).anyMatch(first -> first.kind() == Access.Kind.WRITE);
  }

  /** Whether that test sees a variable, and so sets the scale on which it has converged. */
  public boolean isWatched(Variable variable) {
    return tests.convergence().stream()
        .anyMatch(clause -> tests.influence().sources(clause.test()).contains(variable));
  }

  /**
   * Whether a step only adds a multiple of one variable to another, as with a velocity or a
   * residual. The first is then zero at the solution, and has no scale but that of the second.
   */
  public boolean corrects(Variable correction, Variable variable) {
    List<Access> writes = own.writesTo(variable);
    return !correction.equals(variable)
        && writes.size() == 1
        && writes.getFirst().site().stmt() instanceof Increment add
        && isMultiple(add.value(), correction);
  }

  private static boolean isMultiple(Expr value, Variable factor) {
    return switch (value) {
      case Load load -> load.variable().equals(factor);
      case Expr.Cast cast -> isMultiple(cast.operand(), factor);
      case Expr.Unary negation -> isMultiple(negation.operand(), factor);
      case Expr.Binary product when product.op() == BinaryOp.MULTIPLY ->
          isMultiple(product.left(), factor) || isMultiple(product.right(), factor);
      case Expr.Binary quotient when quotient.op() == BinaryOp.DIVIDE ->
          isMultiple(quotient.left(), factor);
      default -> false;
    };
  }

  /** The variables from which a step computes one. */
  public Set<Variable> sources(Variable variable) {
    return Influence.smooth(step()).sources(variable);
  }

  /** Whether the step treats each element by itself, and computes none from another. */
  public boolean isElementwise() {
    return written.stream()
        .allMatch(
            variable ->
                variable.isScalar()
                    ? !iterated().contains(variable)
                    : subscripts(variable).size() <= 1);
  }

  /** Whether an array holds a field, whose elements pass their errors on and share a scale. */
  public boolean isField(Variable variable) {
    return !isElementwise()
        && own.to(variable).stream()
            .anyMatch(
                access ->
                    access.load().subscripts().stream()
                        .anyMatch(index -> Exprs.reads(index, read -> !own.leavesAlone(read))));
  }

  /** The ways in which the step names elements, with each counter replaced by its depth. */
  private Set<List<Expr>> subscripts(Variable array) {
    Set<List<Expr>> found = new HashSet<>();
    for (Access access : own.to(array)) {
      List<For> loops = Frame.countedLoops(access.site().frames());
      Map<Variable, Expr> depths = new HashMap<>();
      loops.forEach(
          counted -> depths.put(counted.counter(), Exprs.integer(-1L - loops.indexOf(counted))));
      found.add(
          access.load().subscripts().stream()
              .map(index -> Exprs.substitute(index, depths))
              .toList());
    }
    return found;
  }

  /**
   * @param code computes the derivative of a step
   * @throws Obstacle if repeating that would not give the derivative of the solution
   */
  public void requireFixedPoint(List<Stmt> code) throws Obstacle {
    Set<Variable> read = Stmts.read(code);
    Set<Variable> changed = Stmts.written(code);
    requireSameStep(read);
    requireNoSteering(read);
    Optional<String> unseen =
        UnseenFlows.obstacleToRepeat(loop, around, variable -> variable.rank() > 0);
    Obstacle.refuse(unseen.isPresent(), unseen.orElse(""));
    requireHarmlessExits(
        variable -> read.contains(variable) || changed.contains(variable) || isActive(variable));
  }

  private void requireSameStep(Set<Variable> read) throws Obstacle {
    for (Variable variable : written) {
      Obstacle.refuse(
          !variable.type().isReal()
              && read.contains(variable)
              && !step.flags().contains(variable)
              && isCarried(variable),
          "what an iteration computes depends on "
              + (variable.span().isKnown() ? variable.name() : "a choice, as of swapped buffers")
              + ", which changes from one to the next");
      Obstacle.refuse(
          isActive(variable)
              && own.to(variable).stream()
                  .allMatch(access -> access.kind() == Access.Kind.INCREMENT),
          variable.name() + " is a sum over the iterations, and no fixed point");
      Obstacle.refuse(
          isActive(variable) && guards.doubts().containsKey(variable),
          guards.doubts().getOrDefault(variable, ""));
    }
  }

  private void requireNoSteering(Set<Variable> read) throws Obstacle {
    Set<Variable> watched = step.watched();
    watched.removeIf(activity::isActive);
    for (Stmt stmt : Stmts.all(step())) {
      if (stmt instanceof Invoke invoke && !invoke.callee().hasDerivative()) {
        Obstacle.refuse(
            Stmts.written(List.of(stmt)).stream().anyMatch(read::contains),
            invoke.callee().name() + " must not run twice");
      } else if (stmt instanceof If branch
          && Stmts.all(List.of(stmt)).stream().anyMatch(activity::isActive)) {
        Obstacle.refuse(
            Exprs.reads(branch.condition(), watched::contains)
                || Stmts.blocks(branch).stream()
                    .flatMap(List::stream)
                    .flatMap(inner -> Stmts.targets(inner).stream())
                    .anyMatch(
                        target -> watched.contains(target.variable()) && !target.type().isReal()),
            "the test for convergence also steers the branch at line " + stmt.span().line());
      }
    }
  }

  /**
   * Where the loop leaves in the middle of a step, each variable must have the value that it would
   * have at the end. At a fixed point it has, if all its writes stand on one side of the exit.
   */
  private void requireHarmlessExits(Predicate<Variable> matters) throws Obstacle {
    Site site = around.site(loop);
    for (List<Stmt> exit : step.exits()) {
      Stmt first =
          Stmts.all(exit).stream()
              .filter(stmt -> Stmts.blocks(stmt).isEmpty())
              .findFirst()
              .orElseThrow();
      String place = " the exit at line " + first.span().line();
      Site there = around.site(first);
      Obstacle.refuse(
          Stmts.written(exit).stream()
              .anyMatch(
                  variable ->
                      variable.type().isReal()
                          && (matters.test(variable) || hasDerivative.test(variable))),
          "a value is computed only on the way to" + place);
      for (Variable variable : written) {
        List<Site> writes =
            around.writesTo(variable).stream()
                .map(Access::site)
                .filter(write -> write.isInside(site))
                .toList();
        Predicate<Site> repeats = write -> write.sharedLoops(there) > site.loops().size() + 1;
        Predicate<Site> before = write -> write.order() < there.order() && !write.excludes(there);
        Obstacle.refuse(
            variable.type().isReal()
                && matters.test(variable)
                && writes.stream().anyMatch(before.or(repeats))
                && writes.stream().anyMatch(before.negate().or(repeats)),
            variable.name() + " is written both before and after" + place);
      }
    }
  }
}
