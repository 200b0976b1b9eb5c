package org.polyad.core.device;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.device.Kernel.Axis;
import org.polyad.core.device.Kernel.Grid;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Lifetimes;

/** Makes kernels of statements, and chooses their grids. */
final class Kernels {
  private static final int AXES = 3;

  private Kernels() {}

  /** Whether a statement needs nothing of the host once it has started. */
  static boolean fits(Stmt stmt) {
    List<Stmt> block = List.of(stmt);
    Set<Variable> changing = Stmts.changing(block);
    return Stmts.all(block).stream().noneMatch(Invoke.class::isInstance)
        && Loops.largeLocals(block).stream()
            .allMatch(array -> Lifetimes.isSizedWithout(array, changing));
  }

  /** Whether a statement is a parallel loop that can fill a grid. */
  static boolean spreads(Stmt stmt) {
    if (!(stmt instanceof For loop && Loops.isParallel(loop) && fits(loop))) {
      return false;
    }
    boolean narrowAtomic =
        Stmts.all(loop.body()).stream()
            .anyMatch(
                inner ->
                    inner instanceof Increment add
                        && add.atomic()
                        && add.target().type().bytes() < Integer.BYTES);
    return !narrowAtomic
        && Loops.sums(loop).stream().allMatch(sum -> sum.knownExtents().size() == sum.rank())
        && (!nest(loop).stream().allMatch(Loops::isShort)
            || Loops.holdsLongLoop(loop.body())
                && Stmts.all(loop.body()).stream().noneMatch(Kernels::spreads));
  }

  static Kernel single(List<Stmt> statements) {
    Scratch scratch = new Scratch();
    List<Stmt> body =
        Stmts.rewrite(
            scratch.takeLarge(statements),
            stmt ->
                List.of(
                    stmt instanceof Increment add
                        ? new Increment(add.target(), add.value(), add.span())
                        : stmt));
    return new Kernel(new Grid.Single(), unmarked(body), List.of(), scratch.arrays());
  }

  /** The kernel of a loop that {@link #spreads}. */
  static Kernel of(For root) {
    return build(root, false);
  }

  /** Where {@link #of} gives each iteration a thread, a kernel that gives it a team. */
  static Optional<Kernel> forFewIterations(For root) {
    List<For> nest = nest(root);
    List<For> candidates = new Team(nest, Loops.sums(root), new Scratch()).candidates();
    boolean helps =
        !candidates.isEmpty()
            && !mayFail(root)
            && !prefersTeams(nest, candidates, Loops.sums(root));
    return helps ? Optional.of(build(root, true)) : Optional.empty();
  }

  /** A thread that fails would leave its team waiting at a barrier. */
  private static boolean mayFail(For loop) {
    return Stmts.all(loop.body()).stream().anyMatch(Require.class::isInstance);
  }

  private static Kernel build(For root, boolean alwaysTeams) {
    List<For> nest = nest(root);
    For innermost = nest.getLast();
    List<Variable> sums = Loops.sums(root);
    Scratch scratch = new Scratch();
    Team team = new Team(nest, sums, scratch);
    boolean teams = alwaysTeams || !mayFail(root) && prefersTeams(nest, team.candidates(), sums);
    For changed = innermost.withBody(teams ? team.share() : scratch.takeLarge(innermost.body()));
    List<Stmt> body = unmarked(Loops.replace(List.of(root), innermost, List.of(changed)));
    List<Axis> axes = axes(nest);
    return new Kernel(
        teams ? team.grid(axes) : new Grid.Threads(axes), body, sums, scratch.arrays());
  }

  /** The parallel loops that lie directly in one another, outermost first. */
  private static List<For> nest(For root) {
    List<For> nest = new ArrayList<>(List.of(root));
    List<Variable> sums = Loops.sums(root);
    // More threads would only mean more copies of the arrays.
    boolean copiesArrays = !sums.stream().allMatch(Variable::isScalar);
    while (!copiesArrays) {
      Optional<For> inner =
          Loops.soleLoop(nest.getLast().body())
              .filter(
                  loop ->
                      Loops.isParallel(loop)
                          && sums.containsAll(Loops.sums(loop))
                          && Loops.mostTrips(loop, nest).isPresent());
      if (inner.isEmpty()) {
        break;
      }
      nest.add(inner.get());
    }
    return nest;
  }

  /** Gives x to the loop that runs along memory, and y and z to long loops, inner ones first. */
  private static List<Axis> axes(List<For> nest) {
    List<Stmt> body = nest.getLast().body();
    List<For> innerFirst = nest.reversed();
    For along =
        innerFirst.stream()
            .max(Comparator.comparingDouble(loop -> Loops.coalescing(loop.counter(), body)))
            .orElseThrow();
    Stream<For> others =
        innerFirst.stream()
            .filter(loop -> !loop.counter().equals(along.counter()))
            .sorted(Comparator.comparing(Loops::isShort));
    return Stream.concat(Stream.of(along), others)
        .limit(AXES)
        .map(
            loop -> {
              List<For> around =
                  nest.stream()
                      .takeWhile(outer -> !outer.counter().equals(loop.counter()))
                      .toList();
              return new Axis(
                  loop.counter(),
                  around.isEmpty()
                      ? Integers.trips(loop)
                      : Loops.mostTrips(loop, around).orElseThrow());
            })
        .toList();
  }

  /**
   * Teams pay where an inner loop runs along memory better than the nest, or the nest is too
   * narrow.
   */
  private static boolean prefersTeams(List<For> nest, List<For> candidates, List<Variable> sums) {

    boolean narrow = nest.stream().filter(loop -> !Loops.isShort(loop)).count() < 2;
    return candidates.stream()
        .anyMatch(
            inner -> {
              double own = Loops.coalescing(inner.counter(), inner.body());
              double best =
                  nest.stream()
                      .mapToDouble(loop -> Loops.coalescing(loop.counter(), inner.body()))
                      .max()
                      .orElseThrow();
              return (narrow ? own >= best : own > best && best < 0)
                  || !sums.stream().allMatch(Variable::isScalar);
            });
  }

  private static List<Stmt> unmarked(List<Stmt> block) {
    return Stmts.rewrite(
        block, stmt -> List.of(stmt instanceof For loop ? loop.run(Execution.IN_ORDER) : stmt));
  }
}
