package org.polyad.core.derive.solver;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.UnseenFlows;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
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
  private final Cycle cycle;
  private final Ties ties;
  private final List<LineSearch> searches;
  private final List<Stmt> body;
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
    this.written = step.written();
    this.cycle =
        new Cycle(
            guards.body(),
            tests,
            written.stream().filter(this::isActive).collect(Collectors.toSet()));
    this.ties = new Ties(guards.body(), tests);
    List<Stmt> untied = ties.broken();
    this.searches = LineSearch.in(untied, tests);
    this.body =
        cycle.step(
            LineSearch.restarting(
                untied, searches.stream().filter(one -> one.canRestart(tests)).toList(), tests),
            loop.span());
    this.own = new Accesses(body);
    this.dataflow = new Dataflow(solver, own);
  }

  public While loop() {
    return loop;
  }

  /**
   * One {@link Cycle} that takes no exit and skips no update, of the loop's own simple statements.
   */
  public List<Stmt> step() {
    return body;
  }

  /** Those of the step. */
  public Accesses accesses() {
    return own;
  }

  /** Those that say best which elements the step touches. */
  public Accesses footprint() {
    return cycle.unrolled(guards.body(), around).map(Accesses::new).orElse(own);
  }

  /** The same, with only the writes to an array. */
  public Accesses footprintOfWrites(Variable array) {
    return new Accesses(
        Stmts.rewrite(
            cycle.unrolled(guards.body(), around).orElse(body),
            stmt ->
                stmt instanceof Assign || stmt instanceof Increment
                    ? List.of(
                        Stmts.mapExprs(
                            stmt,
                            value ->
                                Exprs.reads(value, array::equals) && value.type().isReal()
                                    ? Exprs.constant(0, value.type())
                                    : value,
                            target -> target))
                    : List.of(stmt)));
  }

  /** Whether a variable may hold nothing of use when the step starts, like the spare buffer. */
  public boolean alternates() {
    return cycle.alternates();
  }

  /** Whether the step has statements that the loop has not. */
  public boolean addsStatements() {
    return ties.exist() || !searches.isEmpty();
  }

  /** How far the breaking of {@link Ties} may move a value that is at its solution. */
  Expr floor(Type type) {
    return Exprs.constant(ties.exist() ? Ties.nudge(type) / Terms.MISS : 0, type);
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
        && Stmts.all(guards.body()).stream()
            .filter(activity::isUseful)
            .anyMatch(stmt -> Stmts.written(List.of(stmt)).contains(variable));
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

  /**
   * Whether the loop damps its next step when it turns one down, as Levenberg's method does. At the
   * solution it turns down all, until a step moves nothing and looks like that of a boundary.
   */
  boolean retreats() {
    Influence smooth = Influence.smooth(step.body());
    return Stmts.all(step.body()).stream()
        .anyMatch(
            stmt ->
                stmt instanceof If branch
                    && tests.moves(branch.condition())
                    && (damps(branch.whenTrue(), branch.whenFalse(), smooth)
                        || damps(branch.whenFalse(), branch.whenTrue(), smooth)));
  }

  private boolean damps(List<Stmt> refusal, List<Stmt> update, Influence smooth) {
    Set<Variable> dampers = Stmts.written(refusal);
    Set<Variable> moved = Stmts.written(update);
    moved.removeAll(dampers);
    moved.retainAll(written);
    dampers.removeIf(one -> !written.contains(one) || !smooth.sources(one).equals(Set.of(one)));
    return moved.stream().anyMatch(one -> !Collections.disjoint(smooth.sources(one), dampers));
  }

  /** The variables to which the loop only adds, and from which it computes nothing. */
  public Set<Variable> sums() {
    Set<Variable> sums = written();
    sums.removeIf(
        variable ->
            !isActive(variable)
                || own.to(variable).stream()
                    .anyMatch(
                        access ->
                            access.kind() != Access.Kind.INCREMENT
                                && (access.writes() || activity.isActive(access.site().stmt()))));
    return sums;
  }

  /** Whether a test follows the state from one iteration to the next. */
  public boolean moves(Expr test) {
    return tests.moves(test);
  }

  /** The elements that a branch or an inner loop may fail to update because they have converged. */
  public List<Load> mayBeSkippedIn(Stmt stmt) {
    if (!(stmt instanceof If || stmt instanceof While)
        || SolverStep.Fork.of(stmt, step.flags()).isPresent()
        || !tests.clauses(Stmts.operands(stmt).getFirst()).stream()
            .allMatch(clause -> stmt instanceof While || tests.moves(clause.test()))) {
      return List.of();
    }
    Accesses inside = new Accesses(List.of(stmt));
    return Stmts.all(List.of(stmt)).stream()
        .flatMap(inner -> Stmts.targets(inner).stream())
        .filter(target -> guards.forced() || guards.doubts().containsKey(target.variable()))
        .filter(target -> target.subscripts().stream().allMatch(inside::isInvariant))
        .distinct()
        .toList();
  }

  Unknowns unknowns() {
    Set<Variable> results = iterated();
    results.removeIf(variable -> !mayBeUsedLater(variable));
    return new Unknowns(guards.body(), tests, iterated(), results);
  }

  private boolean mayBeUsedLater(Variable variable) {
    Site site = around.site(loop);
    return around.declaration(variable).isEmpty()
        || activity.isDependent(variable)
        || around.privateDepth(variable) < site.loops().size()
        || around.to(variable).stream()
            .map(Access::site)
            .anyMatch(
                use ->
                    use.order() > site.order()
                        && !use.isInside(site)
                        && activity.isActive(use.stmt()));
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
    for (LineSearch search : searches) {
      Obstacle.refuse(
          !search.canRestart(tests),
          "the search at line "
              + search.loop().span().line()
              + " shortens "
              + search.length().name()
              + " until nothing is left of it at the solution");
    }
    Obstacle.refuse(
        retreats() && Exprs.is(converged(), 0),
        "it damps each step that follows one that it turns down, until none moves");
    Optional<String> unseen =
        UnseenFlows.obstacleToRepeat(loop, around, variable -> variable.rank() > 0);
    Obstacle.refuse(unseen.isPresent(), unseen.orElse(""));
    requireHarmlessExits(
        variable -> read.contains(variable) || changed.contains(variable) || isActive(variable));
  }

  private void requireSameStep(Set<Variable> read) throws Obstacle {
    Set<Variable> sums = sums();
    for (Variable variable : written) {
      Obstacle.refuse(
          !variable.type().isReal()
              && read.contains(variable)
              && !step.flags().contains(variable)
              && !cycle.covers(variable)
              && isCarried(variable),
          "what an iteration computes depends on "
              + (variable.span().isKnown() ? variable.name() : "a choice")
              + ", which changes from one to the next");
      Obstacle.refuse(
          sums.contains(variable),
          variable.name() + " is a sum over the iterations, and no fixed point");
      Obstacle.refuse(
          isActive(variable) && guards.doubts().containsKey(variable),
          guards.doubts().getOrDefault(variable, ""));
    }
  }

  private void requireNoSteering(Set<Variable> read) throws Obstacle {
    Set<Variable> watched = step.watched();
    watched.removeIf(variable -> activity.isActive(variable) || cycle.covers(variable));
    for (Stmt stmt : Stmts.all(step())) {
      if (stmt instanceof Invoke invoke && !invoke.callee().hasDerivative()) {
        Obstacle.refuse(
            Stmts.written(List.of(stmt)).stream().anyMatch(read::contains),
            invoke.callee().name() + " must not run twice");
      } else if (stmt instanceof If branch
          && searches.stream().noneMatch(search -> Stmts.all(search.loop().body()).contains(stmt))
          && Stmts.all(List.of(stmt)).stream().anyMatch(activity::isActive)) {
        Obstacle.refuse(
            Exprs.reads(branch.condition(), watched::contains)
                || Extremum.in(branch).isEmpty()
                    && Stmts.blocks(branch).stream()
                        .flatMap(List::stream)
                        .flatMap(inner -> Stmts.targets(inner).stream())
                        .anyMatch(
                            target ->
                                watched.contains(target.variable()) && !target.type().isReal()),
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
