package org.polyad.core.derive.reverse;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Overwrites;
import org.polyad.core.model.Site;
import org.polyad.core.model.Solver;

/**
 * Says which values of a block the reverse sweep can reach without storing them.
 *
 * <p>Note on levels. Level 0 is the forward sweep. A reversed iteration may start by repeating the
 * part of its body that computes the body's own variables; that repeat has the level of the loop's
 * depth. Each variable has a provider: the deepest level that computes it. A provider leaves the
 * final values of its block's variables in memory, and stores any others that are needed.
 */
public final class Reach {
  private final Solver solver;
  private final List<Frame> outside;
  private final Accesses accesses;
  private final List<Stmt> body;
  private final Set<Variable> unwritten;
  private final Predicate<Stmt> checkpointed;
  private final Accesses whole;
  private final boolean inTurnedLoop;
  private final Overwrites lifetimes;
  private final Map<Stmt, Boolean> repeatable = new IdentityHashMap<>();

  /** The forward sweep skips its writes to the variables that are {@code unwritten}. */
  public Reach(
      Solver solver,
      List<Frame> outside,
      Accesses accesses,
      List<Stmt> body,
      Set<Variable> unwritten) {
    this(
        solver,
        outside,
        accesses,
        body,
        unwritten,
        loop -> Stmts.execution(loop) instanceof Execution.Checkpointed,
        accesses,
        false);
  }

  /** Of a whole function, with a test for the loops that are to be reversed from snapshots. */
  public Reach(Solver solver, Accesses accesses, List<Stmt> body, Predicate<Stmt> checkpointed) {
    this(solver, List.of(), accesses, body, Set.of(), checkpointed, accesses, false);
  }

  private Reach(
      Solver solver,
      List<Frame> outside,
      Accesses accesses,
      List<Stmt> body,
      Set<Variable> unwritten,
      Predicate<Stmt> checkpointed,
      Accesses whole,
      boolean inTurnedLoop) {
    this.inTurnedLoop = inTurnedLoop;
    this.checkpointed = checkpointed;
    this.whole = whole;
    this.solver = solver;
    this.outside = outside;
    this.accesses = accesses;
    this.body = body;
    this.unwritten = unwritten;
    this.lifetimes = new Overwrites(solver, outside, accesses);
  }

  /** Of one step of a loop, which keeps the simple statements and the loops of its body. */
  public Reach ofStep(Stmt loop, List<Stmt> step, Set<Variable> skipped) {
    return within(loop, true, step, skipped, false);
  }

  /** Of a block directly inside a statement that {@link Turns} runs forward and straight back. */
  Reach turning(Stmt owner, boolean taken) {
    return within(
        owner,
        taken,
        Stmts.blocks(owner).get(taken ? 0 : 1),
        Set.of(),
        inTurnedLoop || owner instanceof For);
  }

  private Reach within(
      Stmt owner, boolean taken, List<Stmt> block, Set<Variable> skipped, boolean turned) {
    Site site = accesses.site(owner);
    return new Reach(
        solver,
        Frame.enter(around(site), owner, taken, site.order()),
        new Accesses(block),
        block,
        skipped,
        checkpointed,
        whole,
        turned);
  }

  /** Whether what the block stores lasts only for one iteration. */
  boolean isInTurnedLoop() {
    return inTurnedLoop;
  }

  boolean isCheckpointed(Stmt loop) {
    return checkpointed.test(loop);
  }

  /** Those of the block, or of the one that it is {@link #ofStep a step} in. */
  public Accesses whole() {
    return whole;
  }

  public Accesses accesses() {
    return accesses;
  }

  public List<Stmt> body() {
    return body;
  }

  public Solver solver() {
    return solver;
  }

  /** All that encloses a site, within the block and around it. */
  public List<Frame> around(Site site) {
    return Stream.concat(outside.stream(), site.frames().stream()).toList();
  }

  /** The block in which a site stands. */
  List<Stmt> blockOf(Site site) {
    return site.frames().isEmpty()
        ? body
        : Stmts.blocks(site.frames().getLast().owner())
            .get(site.frames().getLast().taken() ? 0 : 1);
  }

  public boolean isCounter(Variable variable) {
    return accesses.declaration(variable).filter(site -> site.stmt() instanceof For).isPresent();
  }

  public int provider(Variable variable) {
    return accesses.declaration(variable).map(this::deepestLevel).orElse(0);
  }

  /** The deepest level that runs a site. */
  int deepestLevel(Site site) {
    List<Frame> loops = site.loops();
    int level = loops.size();
    while (level > 0 && !isRepeatable(loops.get(level - 1).owner())) {
      level--;
    }
    return level;
  }

  /**
   * Whether the value that an access reads or writes is in its variable, and in scope, when the
   * reverse sweep needs it.
   */
  public boolean isIntact(Access access) {
    Variable variable = access.variable();
    if (isCounter(variable)) {
      return true;
    }
    boolean inScope =
        accesses
            .declaration(variable)
            .filter(site -> !site.frames().isEmpty())
            .map(
                site ->
                    site.frames().getLast().isLoop()
                        && isRepeatable(site.frames().getLast().owner()))
            .orElse(true);
    return inScope
        && (unwritten.contains(variable) ? !access.writes() : lifetimes.survives(access));
  }

  /** Whether the reverse sweep, to run a loop again, works on a copy and not on the variable. */
  public boolean isPrivate(Variable variable) {
    return variable.isScalar() || isNested(variable);
  }

  /** Whether a variable is declared in a loop or in a branch. */
  public boolean isNested(Variable variable) {
    return accesses.declaration(variable).filter(site -> !site.frames().isEmpty()).isPresent();
  }

  /**
   * A call must not run twice, and a repeat runs forwards, so it cannot take values off a tape. Nor
   * may it need values of each step of a loop that has checkpoints.
   */
  boolean isRepeatable(Stmt loop) {
    return Optional.ofNullable(repeatable.get(loop))
        .orElseGet(
            () -> {
              int level = accesses.site(loop).loops().size() + 1;
              boolean answer =
                  Stmts.all(Stmts.blocks(loop).getFirst()).stream()
                      .flatMap(stmt -> accesses.of(stmt).stream())
                      .allMatch(
                          access ->
                              accesses.privateDepth(access.variable()) >= level
                                  ? !(access.writes() && runsOnce(access.site().stmt()))
                                  : access.writes()
                                      || fitsArray(access.site(), level)
                                      || isIntact(access));
              repeatable.put(loop, answer);
              return answer;
            });
  }

  private boolean fitsArray(Site site, int level) {
    return box(site, level).isPresent()
        && site.loops().stream().skip(level).map(Frame::owner).noneMatch(checkpointed);
  }

  private static boolean runsOnce(Stmt stmt) {
    return stmt instanceof Invoke || stmt instanceof Push || stmt instanceof Pop;
  }

  /**
   * The most iterations of each loop around a site from a depth on, if they are known before the
   * first of them starts.
   */
  Optional<List<Expr>> box(Site site, int depth) {
    List<Frame> loops = site.loops();
    List<For> counted = Frame.countedLoops(loops.subList(depth, loops.size()));
    if (counted.size() < loops.size() - depth) {
      return Optional.empty();
    }
    Bounds bounds = bounds(site, depth);
    List<Expr> extents =
        counted.stream()
            .flatMap(
                loop ->
                    bounds
                        .upper(Integers.plus(Stores.position(loop, loop.low(), loop.high()), 1))
                        .stream())
            .toList();
    return extents.size() == counted.size() ? Optional.of(extents) : Optional.empty();
  }

  /**
   * Bounds over the loops around a site from a depth on, in terms that both sweeps can evaluate
   * before those loops.
   */
  public Bounds bounds(Site site, int depth) {
    List<Frame> loops = site.loops();
    return new Bounds(
        Frame.countedLoops(loops.subList(depth, loops.size())), expr -> isLasting(expr, site));
  }

  /**
   * Whether an expression reads only counters, and what has its final value before the outermost
   * statement around a site.
   */
  public boolean isLasting(Expr expr, Site site) {
    int start = site.enclosing(0).order();
    return Integers.isHarmless(expr)
        && !Exprs.reads(
            expr,
            variable -> {
              List<Access> writes = accesses.writesTo(variable);
              return !isCounter(variable)
                  && (!writes.isEmpty() && writes.getLast().site().order() >= start
                      || isNested(variable));
            });
  }

  /** Whether loops over the elements of an array read nothing else that is not lasting. */
  boolean isLasting(List<Stmt> loops, Variable array, Site site) {
    Set<Variable> counters = Stmts.declared(loops);
    return Stmts.read(loops).stream()
        .allMatch(
            variable ->
                variable.equals(array)
                    || counters.contains(variable)
                    || isLasting(Exprs.load(variable), site));
  }
}
