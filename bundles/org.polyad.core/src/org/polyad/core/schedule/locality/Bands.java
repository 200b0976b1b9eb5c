package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Overlaps;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/** Finds the loops in one scheduled time step that can form a {@link Band}. */
public record Bands(Overlaps overlaps, Verifier verifier, Consumer<Tiling> report) {
  /** Seams hold a second copy of each loop, so long chains cost more to read than they gain. */
  private static final int MOST_STAGES = 4;

  private static final int WIDEST_STENCIL = 4;

  /** How many other statements, such as a gather's remainders, may have to make way. */
  private static final int MOST_MOVED = 6;

  /**
   * Statements in a new order.
   *
   * @param taken how many of the block's statements they are
   */
  private record Group(List<Stmt> before, List<Band.Stage> stages, List<Stmt> after, int taken) {
    List<Stmt> around(List<Stmt> band) {
      return Stream.of(before, band, after).flatMap(List::stream).toList();
    }
  }

  public List<Stmt> block(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    int at = 0;
    while (at < block.size()) {
      List<Stmt> rest = block.subList(at, block.size());
      Optional<Group> group = group(rest).filter(found -> isRight(found, rest));
      if (group.isPresent()) {
        Band band = new Band(group.get().stages());
        band.tilings().forEach(report);
        result.addAll(group.get().around(Freshen.apply(band.code(), List.of())));
      } else {
        result.add(block.get(at));
      }
      at += group.map(Group::taken).orElse(1);
    }
    return result;
  }

  private boolean isRight(Group group, List<Stmt> block) {
    List<Stmt> after = group.around(new Band(group.stages()).code());
    return verifier.accepts(
        "bands",
        List.of(
            new Reordering.NewLoops(overlaps.outside(), block.subList(0, group.taken()), after)));
  }

  /** The longest that starts with the first statement. */
  private Optional<Group> group(List<Stmt> block) {
    if (!(block.getFirst() instanceof For first && sweepsGrid(first))) {
      return Optional.empty();
    }
    Group group = new Group(List.of(), List.of(new Band.Stage(first, 0)), List.of(), 1);
    List<Stmt> between = new ArrayList<>();
    for (Stmt stmt : block.subList(1, block.size())) {
      if (!isMovable(stmt) || between.size() > MOST_MOVED || group.stages().size() == MOST_STAGES) {
        break;
      }
      if (stmt instanceof For loop && sweepsGrid(loop) && suits(first, loop, group)) {
        Optional<Group> longer = joined(group, between, loop);
        if (longer.isEmpty()) {
          break;
        }
        group = longer.get();
        between.clear();
      } else {
        between.add(stmt);
      }
    }
    return group.stages().size() > 1 ? Optional.of(group) : Optional.empty();
  }

  private static boolean isMovable(Stmt stmt) {
    return !(stmt instanceof Declare || stmt instanceof Note)
        && Stmts.all(List.of(stmt)).stream()
            .noneMatch(
                part ->
                    part instanceof Invoke
                        || part instanceof Require
                        || part instanceof Push
                        || part instanceof Pop);
  }

  /** An innermost loop over a table is only one of its edges, and a grid does not shrink. */
  private boolean sweepsGrid(For loop) {
    return loop.execution() instanceof Execution.Threads threads
        && threads.sums().isEmpty()
        && threads.vouched().equals(Vouched.NOTHING)
        && !threads.uneven()
        && loop.step() == 1
        && isFixed(loop.first())
        && isFixed(loop.last())
        && isMovable(loop)
        && (!Work.isInnermost(loop)
            || Stmts.written(loop.body()).stream().allMatch(variable -> variable.rank() <= 1));
  }

  private boolean isFixed(Expr bound) {
    return Integers.isHarmless(bound)
        && Frame.countedLoops(overlaps.outside()).stream()
            .noneMatch(outer -> Exprs.reads(bound, outer.counter()::equals));
  }

  private static boolean suits(For first, For loop, Group group) {
    return Work.isInnermost(first) == Work.isInnermost(loop)
        && first.counter().type() == loop.counter().type()
        && group.stages().stream()
            .anyMatch(stage -> !Collections.disjoint(arrays(stage.loop()), arrays(loop)));
  }

  private static Set<Variable> arrays(For loop) {
    Set<Variable> found = Stmts.read(loop.body());
    found.addAll(Stmts.written(loop.body()));
    found.removeIf(Variable::isScalar);
    return found;
  }

  /** What stood between the loops goes before all of them, or else after. */
  private Optional<Group> joined(Group group, List<Stmt> between, For loop) {
    List<Stmt> before = new ArrayList<>(group.before());
    List<Stmt> after = new ArrayList<>(group.after());
    for (Stmt stmt : between) {
      boolean early =
          Stream.concat(group.stages().stream().map(Band.Stage::loop), after.stream())
              .allMatch(earlier -> overlaps.commute(earlier, stmt));
      (early ? before : after).add(stmt);
    }
    if (!after.stream().allMatch(stmt -> overlaps.commute(stmt, loop))) {
      return Optional.empty();
    }
    int lag = 0;
    for (Band.Stage stage : group.stages()) {
      OptionalInt distance =
          IntStream.rangeClosed(0, WIDEST_STENCIL)
              .filter(rows -> overlaps.areWithin(stage.loop(), loop, rows))
              .findFirst();
      if (distance.isEmpty()) {
        return Optional.empty();
      }
      lag = Math.max(lag, stage.lag() + distance.getAsInt());
    }
    return Optional.of(
        new Group(
            before,
            Stream.concat(group.stages().stream(), Stream.of(new Band.Stage(loop, lag))).toList(),
            after,
            group.taken() + between.size() + 1));
  }
}
