package org.polyad.core.derive.reverse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.core.analysis.Independence;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Sweep;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;

/**
 * Runs each independent iteration forward and straight back, so that it is neither repeated nor
 * stored. That takes its seeds before its values: what the reverse sweep does ahead of the loop's
 * reversal must not wait for the loop's results, as it does not for a sum of terms.
 *
 * <pre>
 * for (i...) s += f(x[i]);                        sb = resultb;
 * result = s; sb = resultb;           becomes     for (i...) { s += f(x[i]); xb[i] += ...; }
 * for (i...) xb[i] += ...;                        result = s;
 * </pre>
 *
 * <p>A branch is turned in the same way. Each body is differentiated like a function of its own,
 * and so are the loops and branches in it.
 */
public final class Turns {
  private final Context context;
  private final Reach reach;
  private final boolean outermost;
  private final Map<Stmt, Touched> touched = new IdentityHashMap<>();

  /**
   * The statements between a loop and its reversal, by the side of the turned loop that each takes.
   */
  private record Sides(List<Stmt> before, List<Stmt> after) {}

  private Turns(Context context, Reach reach, boolean outermost) {
    this.context = context;
    this.reach = reach;
    this.outermost = outermost;
  }

  /** The adjoint of a function, with some code between its sweeps. */
  public static List<Stmt> adjoint(Context context, Reach reach, List<Stmt> between) {
    return new Turns(context, reach, true).block(between);
  }

  private List<Stmt> block(List<Stmt> between) {
    Adjoint.Sweeps sweeps = new Adjoint(context, reach).sweeps(stmt -> true);
    List<Stmt> code = new ArrayList<>(sweeps.around(between));
    Set<Need> obsolete = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Adjoint.Halves halves : sweeps.halves()) {
      if (gains(halves) && mayRunOnce(halves.original()) && !steersTapes(halves.reverse())) {
        List<Stmt> stretch =
            code.subList(indexOf(code, halves.forward()), indexOf(code, halves.reverse()) + 1);
        sides(halves, stretch.subList(1, stretch.size() - 1))
            .filter(any -> !(halves.original() instanceof For loop) || isIndependent(loop))
            .ifPresent(
                sides -> {
                  stretch.clear();
                  stretch.addAll(sides.before());
                  if (outermost) {
                    stretch.add(new Note(Sweep.BOTH, halves.original().span()));
                  }
                  stretch.add(turned(halves));
                  stretch.addAll(sides.after());
                  obsolete.addAll(halves.needs());
                });
      }
    }
    context.needs().removeIf(obsolete::contains);
    return code;
  }

  private static int indexOf(List<Stmt> code, Stmt stmt) {
    return IntStream.range(0, code.size())
        .filter(at -> code.get(at) == stmt)
        .findFirst()
        .orElseThrow();
  }

  /** A reversal that reads no array of the original and repeats nothing may as well stay apart. */
  private boolean gains(Adjoint.Halves halves) {
    List<Stmt> reverse = List.of(halves.reverse());
    Set<Variable> own = Stmts.written(List.of(halves.forward()));
    return Stmts.read(reverse).stream()
        .anyMatch(
            variable ->
                !context.derivatives().holds(variable)
                    && (!variable.isScalar() || own.contains(variable)));
  }

  /**
   * Whether the caller's arrays decide how much comes off a tape. The test of overlap may have to
   * wait for the forward sweep, and an array that overlap has spoilt must not steer that.
   */
  private boolean steersTapes(Stmt reverse) {
    List<Stmt> all = Stmts.all(List.of(reverse));
    Set<Variable> steering =
        all.stream()
            .filter(
                stmt ->
                    !Stmts.blocks(stmt).isEmpty()
                        && Stmts.all(List.of(stmt)).stream().anyMatch(Pop.class::isInstance))
            .flatMap(stmt -> Stmts.readBy(stmt).stream())
            .collect(Collectors.toSet());
    Function<Variable, List<Variable>> sources =
        variable ->
            all.stream()
                .filter(
                    stmt ->
                        Stmts.targets(stmt).stream()
                            .anyMatch(target -> target.variable().equals(variable)))
                .flatMap(stmt -> Stmts.readBy(stmt).stream())
                .toList();
    return Closure.of(steering, sources).stream()
        .anyMatch(
            variable ->
                variable.rank() > 0
                    && reach.whole().variables().contains(variable)
                    && reach.whole().declaration(variable).isEmpty());
  }

  /** Calls, solvers and checkpoints have their own ways, and a tape has one order. */
  private boolean mayRunOnce(Stmt original) {
    return !(original instanceof While)
        && Stmts.all(List.of(original)).stream()
            .noneMatch(
                stmt ->
                    stmt instanceof Invoke
                        || stmt instanceof Push
                        || stmt instanceof Pop
                        || Stmts.isFixedPoint(stmt)
                        || reach.isCheckpointed(stmt));
  }

  /**
   * Whether the reversed iterations may run in the original's order. Values without derivatives may
   * be carried.
   */
  private boolean isIndependent(For loop) {
    return new LoopModel(reach.solver(), reach.around(reach.accesses().site(loop)), loop)
        .conflicts()
        .filter(
            conflicts ->
                conflicts.stream()
                    .allMatch(
                        conflict ->
                            conflict.kind() == Conflict.Kind.REDUCTION
                                || !context.derivatives().has(conflict.variable())
                                || Independence.rulesOut(loop, conflict)))
        .isPresent();
  }

  /** Nothing if the reversal waits for a statement that in turn waits for the forward half. */
  private Optional<Sides> sides(Adjoint.Halves halves, List<Stmt> between) {
    Touched forward = Touched.by(halves.forward());
    List<Touched> waiting =
        new ArrayList<>(List.of(Touched.by(halves.reverse()).among(context.derivatives()::holds)));
    Deque<Stmt> before = new ArrayDeque<>();
    Deque<Stmt> after = new ArrayDeque<>();
    for (Stmt stmt : between.reversed()) {
      Touched own = touched.computeIfAbsent(stmt, Touched::by);
      if (stmt instanceof Note || waiting.stream().allMatch(own::commutesWith)) {
        after.push(stmt);
      } else if (own.commutesWith(forward)) {
        before.push(stmt);
        waiting.add(own);
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(new Sides(List.copyOf(before), List.copyOf(after)));
  }

  private Stmt turned(Adjoint.Halves halves) {
    if (halves.original() instanceof If branch) {
      return new If(branch.condition(), inner(branch, true), inner(branch, false), branch.span());
    }
    For loop = (For) halves.original();
    Vouched forward = loop.execution().vouched();
    Vouched reverse = Stmts.execution(halves.reverse()).vouched();
    return loop.withBody(inner(loop, true))
        .run(
            loop.execution() instanceof Execution.Independent
                ? new Execution.Independent(forward.and(reverse))
                : Execution.IN_ORDER);
  }

  private List<Stmt> inner(Stmt owner, boolean taken) {
    return new Turns(context, reach.turning(owner, taken), false).block(List.of());
  }
}
