package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Frame;
import org.polyad.core.source.Span;

/** What must not happen if the iterations of a loop run at the same time. */
final class RaceCheck {
  private final For loop;
  private final Pairs pairs;

  /** Whether an atomic increment stays one, as it does not in vector lanes. */
  private final boolean atomics;

  private RaceCheck(For loop) {
    this.loop = loop;
    this.pairs = Pairs.in(List.of(loop));
    this.atomics = loop.execution() instanceof Execution.Threads;
  }

  /**
   * @param sums the variables of which each thread or lane has a copy to add to
   */
  static Optional<Finding> of(Situation situation, List<Variable> sums, Prover prover) {
    For loop = (For) Stmts.mapBlocks(situation.stmt(), SumOrigins::trace);
    for (Stmt stmt : Stmts.all(loop.body())) {
      if (stmt instanceof Invoke invoke) {
        return Optional.of(new Finding.Fault("it calls " + invoke.callee().name()));
      }
    }
    Set<Variable> written = Stmts.written(loop.body());
    // The loop's own bounds are read before it starts.
    Map<Variable, List<Touch>> byVariable =
        Touch.allIn(situation.with(loop)).stream()
            .filter(
                touch ->
                    written.contains(touch.variable()) && !touch.access().site().frames().isEmpty())
            .collect(
                Collectors.groupingBy(Touch::variable, LinkedHashMap::new, Collectors.toList()));
    RaceCheck check = new RaceCheck(loop);
    Rows rows = new Rows(prover, check.pairs::differs);
    List<Suspicion> suspicions = new ArrayList<>();
    for (Map.Entry<Variable, List<Touch>> entry : byVariable.entrySet()) {
      if (!sums.contains(entry.getKey())) {
        suspicions.addAll(rows.suspicions(Touch.distinct(entry.getValue()), check::collisions));
      } else if (!isReduction(entry.getValue())) {
        return Optional.of(
            new Finding.Fault(
                "it does more to the sum " + entry.getKey().name() + " than add to it"));
      }
    }
    return prover.examine(suspicions);
  }

  /** Whether all accesses of a variable fold values into it, by one operation that commutes. */
  private static boolean isReduction(List<Touch> touches) {
    List<Optional<BinaryOp>> operations =
        touches.stream().map(touch -> fold(touch.access())).distinct().toList();
    return operations.size() == 1 && operations.getFirst().isPresent();
  }

  private static Optional<BinaryOp> fold(Access access) {
    if (access.kind() == Access.Kind.INCREMENT) {
      return Optional.of(BinaryOp.ADD);
    }
    return access.site().stmt() instanceof Assign(Load target, Binary value, Span span)
            && (value.op() == BinaryOp.MIN || value.op() == BinaryOp.MAX)
            && target.variable().isScalar()
            && target.equals(access.load())
            && target.equals(value.left())
            && !Exprs.reads(value.right(), target.variable()::equals)
        ? Optional.of(value.op())
        : Optional.empty();
  }

  private List<Suspicion> collisions(List<Touch> touches) {
    List<Frame> frames = Frame.enter(List.of(), loop, true, 0);
    List<List<Expr>> earlier = pairs.earlier(frames);
    List<List<Expr>> apart = Stream.concat(earlier.stream(), pairs.later(frames).stream()).toList();
    List<Suspicion> suspicions = new ArrayList<>();
    for (int at = 0; at < touches.size(); at++) {
      Touch one = touches.get(at);
      for (Touch other : touches.subList(at, touches.size())) {
        if ((one.access().writes() || other.access().writes())
            && !(atomics && one.access().isAtomic() && other.access().isAtomic())
            && !Pairs.areVouchedFor(loop, one, other)) {
          suspicions.add(
              new Suspicion(
                  pairs.meet(one, other, List.of()),
                  one.access().equals(other.access()) ? earlier : apart,
                  "two iterations may touch one element of " + one.variable().name() + " at once"));
        }
      }
    }
    return suspicions;
  }
}
