package org.polyad.core.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Runs a rectangular nest without a parallel loop as a sequence of diagonals, if its iterations
 * meet only at constant distances, as in Gauss-Seidel sweeps.
 *
 * <p>An iteration's wave is a weighted sum of how far each loop has got. The weights put every
 * iteration in a later wave than all earlier ones that touch the same elements, so those of one
 * wave are independent. Only the outermost loop, which may count sweeps, can have any distance.
 */
final class DiagonalWaves {
  /** Heavier weights give more launches than the threads make up for. */
  private static final long HEAVIEST = 64;

  private final List<For> nest;
  private final Set<Variable> changing;

  /**
   * Between two iterations that touch one element, for each loop: the later's progress less the
   * earlier's.
   */
  private final Set<List<Long>> distances = new HashSet<>();

  DiagonalWaves(List<For> nest) {
    this.nest = nest;
    this.changing = Stmts.changing(List.of(nest.getFirst()));
  }

  static List<Stmt> apply(List<Stmt> block, Verifier verifier) {
    return block.stream()
        .map(
            stmt ->
                (stmt instanceof For loop
                        ? new DiagonalWaves(nest(loop)).skewed(verifier)
                        : Optional.<Stmt>empty())
                    .orElseGet(
                        () ->
                            Loops.isParallel(stmt)
                                ? stmt
                                : Stmts.mapBlocks(stmt, body -> apply(body, verifier))))
        .toList();
  }

  private static List<For> nest(For outermost) {
    List<For> nest = new ArrayList<>(List.of(outermost));
    while (nest.getLast().body().stream().filter(stmt -> !(stmt instanceof Note)).count() == 1
        && nest.getLast().body().getLast() instanceof For inner) {
      nest.add(inner);
    }
    return nest;
  }

  private Optional<Stmt> skewed(Verifier verifier) {
    For root = nest.getFirst();
    boolean suits =
        nest.size() > 1
            && nest.stream().allMatch(this::isPlain)
            && Kernels.fits(root)
            && Stmts.all(List.of(root)).stream()
                .noneMatch(stmt -> Loops.isParallel(stmt) || stmt instanceof Require);
    if (!suits || !measure()) {
      return Optional.empty();
    }
    long[] weights = weights();
    return Arrays.stream(weights).allMatch(weight -> weight <= HEAVIEST)
        ? Optional.of(waves(weights))
            .filter(
                waves ->
                    verifier.accepts(
                        "wavefront",
                        List.of(new Reordering.NewLoops(List.of(), List.of(root), List.of(waves)))))
        : Optional.empty();
  }

  private boolean isPlain(For loop) {
    return Math.abs(loop.step()) == 1
        && !Loops.isShort(loop)
        && isInvariant(loop.first())
        && isInvariant(loop.last());
  }

  private boolean isInvariant(Expr expr) {
    return Integers.isHarmless(expr) && !Exprs.reads(expr, changing::contains);
  }

  /** Finds the distances, and gives whether all are known. */
  private boolean measure() {
    List<Stmt> body = nest.getLast().body();
    Set<Variable> outputs = Loops.outputs(body);
    List<Load> accesses = Usage.accesses(body).stream().distinct().toList();
    return Stmts.all(body).stream()
        .flatMap(stmt -> Stmts.targets(stmt).stream())
        .filter(target -> outputs.contains(target.variable()))
        .allMatch(
            target ->
                accesses.stream()
                    .filter(other -> other.variable().equals(target.variable()))
                    .allMatch(other -> measure(target, other)));
  }

  private boolean measure(Load one, Load other) {
    List<Optional<Long>> found = nest.stream().map(loop -> distance(loop, one, other)).toList();
    // A single recurrence, however often it is swept, is too narrow to pay for its launches.
    if (found.stream().skip(1).anyMatch(Optional::isEmpty)
        || found.stream().filter(Optional::isPresent).count() < 2) {
      return false;
    }
    for (long sign : new long[] {1, -1}) {
      for (long sweeps : new long[] {0, 1}) {
        distances.add(
            found.stream()
                .map(distance -> distance.map(known -> sign * known).orElse(sweeps))
                .toList());
      }
    }
    return true;
  }

  /**
   * How much further a loop has got where one access touches an element than where the other does.
   */
  private Optional<Long> distance(For loop, Load one, Load other) {
    Expr counter = Exprs.load(loop.counter());
    for (int dimension = 0; dimension < one.subscripts().size(); dimension++) {
      Linear subscript = Linear.of(one.subscripts().get(dimension));
      Linear gap = Linear.of(other.subscripts().get(dimension)).minus(subscript);
      long factor = subscript.terms().getOrDefault(counter, 0L);
      if (Math.abs(factor) == 1
          && gap.isConstant()
          && subscript.without(counter).terms().keySet().stream().allMatch(this::isInvariant)) {
        return Optional.of(gap.constant() * factor * loop.step());
      }
    }
    return Optional.empty();
  }

  /** Each loop's weight outweighs what the loops inside it can step back. The innermost has 1. */
  private long[] weights() {
    long[] weights = new long[nest.size()];
    for (int level = nest.size() - 1; level >= 0; level--) {
      weights[level] = 1;
      for (List<Long> distance : distances) {
        if (distance.get(level) > 0
            && distance.subList(0, level).stream().allMatch(outer -> outer == 0)) {
          long inner =
              IntStream.range(level + 1, nest.size())
                  .mapToLong(at -> weights[at] * distance.get(at))
                  .sum();
          weights[level] =
              Math.clamp(
                  Math.ceilDiv(1 - inner, distance.get(level)), weights[level], HEAVIEST + 1);
        }
      }
    }
    return weights;
  }

  /**
   * The wave and the other counters give the innermost counter, which may lie outside its range.
   */
  Stmt waves(long[] weights) {
    For innermost = nest.getLast();
    Span span = innermost.span();
    Variable wave = Variable.scalar("wave", Type.LONG, Span.NONE);
    Linear lastWave = Linear.of(0);
    Linear progress = Linear.of(Exprs.load(wave));
    for (int level = 0; level < nest.size(); level++) {
      For loop = nest.get(level);
      long weight = weights[level] * loop.step();
      lastWave = lastWave.plus(Linear.of(loop.last()).minus(Linear.of(loop.first())).times(weight));
      if (level < nest.size() - 1) {
        progress =
            progress.minus(
                Linear.of(Exprs.load(loop.counter())).minus(Linear.of(loop.first())).times(weight));
      }
    }
    Variable counter = innermost.counter();
    Load place = Exprs.load(Variable.scalar(counter.name() + "_wide", Type.LONG, Span.NONE));
    List<Stmt> inside =
        new ArrayList<>(
            List.of(
                new Declare(counter, span),
                new Assign(Exprs.load(counter), Exprs.cast(counter.type(), place), span)));
    inside.addAll(innermost.body());
    Expr inRange =
        Exprs.binary(
            BinaryOp.AND,
            Exprs.binary(BinaryOp.GREATER_EQUAL, place, innermost.low()),
            Exprs.binary(BinaryOp.LESS_EQUAL, place, innermost.high()));
    List<Stmt> body =
        List.of(
            new Declare(place.variable(), span),
            new Assign(
                place,
                progress
                    .times(innermost.step())
                    .plus(Linear.of(innermost.first()))
                    .toExpr(Type.LONG),
                span),
            new If(inRange, inside, List.of(), span));
    for (For loop : nest.subList(0, nest.size() - 1).reversed()) {
      body = List.of(loop.withBody(body).run(new Execution.Lanes(List.of())));
    }
    return Integers.loop(
        wave, Integers.ZERO, lastWave.toExpr(Type.LONG), body, nest.getFirst().span());
  }
}
