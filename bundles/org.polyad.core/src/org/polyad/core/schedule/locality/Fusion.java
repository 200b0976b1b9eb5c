package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Sweep;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.schedule.cleanup.Inverses;
import org.polyad.core.schedule.cleanup.Repeats;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Joins two loops over one range that read the same data and have nothing else in common, such as a
 * sum and its reversal. Each element then passes through the cache once, and what both compute is
 * computed once.
 */
public record Fusion(Solver solver, Verifier verifier, List<Frame> around) {
  /** How many simple statements may stand between the two. */
  private static final int GAP = 24;

  /**
   * Joins the last loop of the forward sweep to the first of the reverse sweep. What stood between
   * them goes before or after the joint loop.
   */
  public List<Stmt> block(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      int at = result.size() - 1;
      while (at >= 0 && result.size() - at < GAP && Stmts.blocks(result.get(at)).isEmpty()) {
        at--;
      }
      List<Stmt> tail = result.subList(Math.max(at, 0), result.size());
      Optional<List<Stmt>> joint =
          at >= 0 && tail.getFirst() instanceof For first && stmt instanceof For second
              ? across(first, tail.subList(1, tail.size()), second)
              : Optional.empty();
      joint.ifPresent(code -> tail.clear());
      result.addAll(joint.orElse(List.of(stmt)));
    }
    return result;
  }

  private Optional<List<Stmt>> across(For first, List<Stmt> between, For second) {
    Set<Variable> shared = Stmts.read(first.body());
    shared.retainAll(Stmts.read(second.body()));
    if (shared.stream().allMatch(Variable::isScalar)
        || between.stream().allMatch(stmt -> Sweep.startedBy(stmt).isEmpty())) {
      return Optional.empty();
    }
    List<Stmt> before = new ArrayList<>();
    List<Stmt> after = new ArrayList<>();
    List<Stmt> behind = new ArrayList<>(List.of(first));
    for (Stmt stmt : between) {
      boolean moves = !(stmt instanceof Note) && commute(List.of(stmt), behind);
      (moves ? before : after).add(stmt);
      if (!moves) {
        behind.add(stmt);
      }
    }
    List<Stmt> both = List.of(first, second);
    return commute(behind, List.of(second))
            && isRight(
                Stmts.concat(Stmts.concat(List.of(first), between), List.of(second)),
                Stmts.concat(before, Stmts.concat(both, after)))
        ? join(first, second)
            .map(Repeats::remove)
            .map(Inverses::share)
            .map(
                loop ->
                    Stmts.concat(
                        before,
                        Stmts.concat(List.of(new Note(Sweep.BOTH, loop.span()), loop), after)))
        : Optional.empty();
  }

  private boolean isRight(List<Stmt> before, List<Stmt> after) {
    return verifier.accepts("fusion", List.of(new Reordering.NewLoops(around, before, after)));
  }

  /** Whether neither changes or declares what the other mentions, and neither has an effect. */
  private static boolean commute(List<Stmt> one, List<Stmt> other) {
    return leavesAlone(one, other) && leavesAlone(other, one);
  }

  private static boolean leavesAlone(List<Stmt> code, List<Stmt> other) {
    Set<Variable> changed = Stmts.changing(code);
    return Collections.disjoint(changed, Stmts.read(other))
        && Collections.disjoint(changed, Stmts.written(other))
        && Stmts.all(code).stream()
            .noneMatch(stmt -> stmt instanceof Invoke || stmt instanceof Require);
  }

  /**
   * The loops must commute. Both must be free to run in any order, so that neither holds the other
   * back.
   */
  Optional<For> join(For first, For second) {
    if (Math.abs(first.step()) != 1
        || Math.abs(second.step()) != 1
        || first.counter().type() != second.counter().type()
        || !first.low().equals(second.low())
        || !first.high().equals(second.high())
        || !isFree(first)
        || !isFree(second)) {
      return Optional.empty();
    }
    List<Stmt> body = Stmts.replace(second.body(), Map.of(second.counter(), first.counter()));
    For renamed =
        new For(first.counter(), second.first(), second.last(), second.step(), body, second.span());
    if (!isRight(
        List.of(first, renamed), List.of(first.withBody(Stmts.concat(first.body(), body))))) {
      return Optional.empty();
    }
    Fusion inner = new Fusion(solver, verifier, Frame.enter(around, first, true, around.size()));
    return Optional.of(first.withBody(inner.interleave(first.body(), body)));
  }

  private boolean isFree(For loop) {
    // Another counter cannot be put into an extent, and a user's word is about one loop.
    return loop.execution() instanceof Execution.InOrder
        && Stmts.declared(loop.body()).stream()
            .allMatch(
                local ->
                    local.knownExtents().stream()
                        .noneMatch(extent -> Exprs.reads(extent, loop.counter()::equals)))
        && Verdicts.of(loop, Races.in(new LoopModel(solver, around, loop), List.of(), List.of()))
                .kind()
            != LoopVerdict.Kind.SEQUENTIAL;
  }

  /** Two blocks that commute, with their first loops joined if they can be. */
  private List<Stmt> interleave(List<Stmt> one, List<Stmt> other) {
    int left = firstLoop(one);
    int right = firstLoop(other);
    List<Stmt> apart = Stmts.concat(one, other);
    if (left < 0 || right < 0) {
      return apart;
    }
    List<Stmt> heads = Stmts.concat(one.subList(0, left), other.subList(0, right));
    List<Stmt> oneTail = one.subList(left + 1, one.size());
    List<Stmt> otherTail = other.subList(right + 1, other.size());
    List<Stmt> sideBySide =
        Stream.of(heads, List.of(one.get(left), other.get(right)), oneTail, otherTail)
            .flatMap(List::stream)
            .toList();
    return joinGuarded(one.get(left), other.get(right))
        .filter(loop -> isRight(apart, sideBySide))
        .map(
            loop ->
                Stmts.concat(Stmts.concat(heads, List.of(loop)), interleave(oneTail, otherTail)))
        .orElse(apart);
  }

  private Optional<Stmt> joinGuarded(Stmt one, Stmt other) {
    if (one instanceof For first && other instanceof For second) {
      return join(first, second).map(Stmt.class::cast);
    }
    if (one instanceof If first
        && other instanceof If second
        && first.condition().equals(second.condition())) {
      return new Fusion(solver, verifier, Frame.enter(around, first, true, around.size()))
          .joinGuarded(first.whenTrue().getFirst(), second.whenTrue().getFirst())
          .map(loop -> new If(first.condition(), List.of(loop), List.of(), first.span()));
    }
    return Optional.empty();
  }

  /** If there is none, the first that stands alone under a test. */
  private static int firstLoop(List<Stmt> block) {
    return IntStream.concat(
            IntStream.range(0, block.size()).filter(at -> block.get(at) instanceof For),
            IntStream.range(0, block.size()).filter(at -> isGuardedLoop(block.get(at))))
        .findFirst()
        .orElse(-1);
  }

  private static boolean isGuardedLoop(Stmt stmt) {
    return stmt instanceof If guard
        && guard.whenFalse().isEmpty()
        && guard.whenTrue().size() == 1
        && guard.whenTrue().getFirst() instanceof For;
  }
}
