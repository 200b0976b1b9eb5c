package org.polyad.core.lower.openmp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Finds a statement that may read what a variable held before some code. It knows the boxes of
 * elements that the code has surely assigned, so scratch space that is filled first does not count.
 */
final class Exposure {
  /** An interval for each dimension, or none for the whole variable. */
  private record Box(List<Interval> sides) {
    static final Box WHOLE = new Box(List.of());

    boolean reads(Predicate<Variable> variables) {
      return sides.stream().anyMatch(side -> Exposure.reads(side, variables));
    }
  }

  private final Variable variable;
  private final Predicate<Variable> aliases;
  private final Predicate<Stmt> ignored;
  private final List<For> loops = new ArrayList<>();
  private final List<Stmt> readers = new ArrayList<>();

  private Exposure(Variable variable, Predicate<Variable> aliases, Predicate<Stmt> ignored) {
    this.variable = variable;
    this.aliases = aliases;
    this.ignored = ignored;
  }

  /**
   * The first such statement in a block.
   *
   * @param aliases the variables whose loads may stand for any element of this one
   */
  static Optional<Stmt> in(
      List<Stmt> block, Variable variable, Predicate<Variable> aliases, Predicate<Stmt> ignored) {
    Exposure exposure = new Exposure(variable, aliases, ignored);
    exposure.block(block, List.of());
    return exposure.readers.stream().findFirst();
  }

  /** What is assigned however the block is left, given what is before it. */
  private List<Box> block(List<Stmt> block, List<Box> before) {
    List<Box> boxes = before;
    Optional<List<Box>> atFirstExit = Optional.empty();
    for (Stmt stmt : block) {
      if (boxes.contains(Box.WHOLE) || !readers.isEmpty()) {
        break;
      }
      if (atFirstExit.isEmpty() && mayExit(stmt)) {
        atFirstExit = Optional.of(unchanged(boxes, block));
      }
      boxes = statement(stmt, boxes);
    }
    return atFirstExit.orElse(boxes);
  }

  /** Whether it holds a jump to somewhere outside it. */
  private static boolean mayExit(Stmt stmt) {
    List<Stmt> all = Stmts.all(List.of(stmt));
    return all.stream()
        .anyMatch(
            inner ->
                inner instanceof Exit exit
                    && all.stream()
                        .noneMatch(
                            one ->
                                one instanceof Stmt.Exitable home
                                    && home.label().equals(exit.label())));
  }

  private List<Box> statement(Stmt stmt, List<Box> before) {
    List<Box> kept = unchanged(before, List.of(stmt));
    if (!ignored.test(stmt) && loads(stmt).anyMatch(load -> isExposed(load, kept))) {
      readers.add(stmt);
    }
    List<Box> more =
        switch (stmt) {
          case Declare declare when declare.variable().equals(variable) -> List.of(Box.WHOLE);
          case Assign assign when assign.target().variable().equals(variable) ->
              List.of(
                  new Box(
                      assign.target().subscripts().stream()
                          .map(at -> new Interval(at, at))
                          .toList()));
          case For loop -> swept(loop, kept);
          case If branch ->
              block(branch.whenTrue(), kept).stream()
                  .filter(block(branch.whenFalse(), kept)::contains)
                  .toList();
          case While loop -> {
            block(loop.body(), kept);
            yield List.of();
          }
          case Stmt.Exitable inner -> block(inner.body(), kept);
          default -> List.of();
        };
    return Stream.concat(kept.stream(), more.stream()).map(this::named).distinct().toList();
  }

  private static Stream<Load> loads(Stmt stmt) {
    return Stream.concat(
        Stmts.operands(stmt).stream().flatMap(operand -> Exprs.loads(operand).stream()),
        stmt instanceof Increment add ? Stream.of(add.target()) : Stream.empty());
  }

  private static List<Box> unchanged(List<Box> boxes, List<Stmt> code) {
    if (boxes.isEmpty()) {
      return boxes;
    }
    Set<Variable> changed = Stmts.changing(code);
    return boxes.stream().filter(box -> !box.reads(changed::contains)).toList();
  }

  private Box named(Box box) {
    boolean whole =
        IntStream.range(0, box.sides().size())
            .allMatch(
                at ->
                    Exprs.is(box.sides().get(at).low(), 0)
                        && variable
                            .extents()
                            .get(at)
                            .filter(
                                extent ->
                                    extent instanceof IntConst size
                                        && Exprs.is(box.sides().get(at).high(), size.value() - 1))
                            .isPresent());
    return whole ? Box.WHOLE : box;
  }

  /** What a loop assigns in all, where each iteration assigns one slice. */
  private List<Box> swept(For loop, List<Box> before) {
    loops.add(loop);
    List<Box> slices = unchanged(block(loop.body(), before), loop.body());
    loops.removeLast();
    if (Math.abs(loop.step()) != 1 || mayExit(loop)) {
      return List.of();
    }
    List<Box> boxes = new ArrayList<>();
    for (Box slice : slices) {
      List<Interval> moving =
          slice.sides().stream().filter(side -> reads(side, loop.counter()::equals)).toList();
      if (moving.size() != 1 || !moving.getFirst().low().equals(moving.getFirst().high())) {
        continue;
      }
      Expr shift = Integers.minus(moving.getFirst().low(), Exprs.load(loop.counter()));
      if (!Exprs.reads(shift, loop.counter()::equals)) {
        Interval all =
            new Interval(Integers.plus(loop.low(), shift), Integers.plus(loop.high(), shift));
        boxes.add(
            new Box(
                slice.sides().stream().map(side -> moving.contains(side) ? all : side).toList()));
      }
    }
    return boxes;
  }

  private static boolean reads(Interval side, Predicate<Variable> variables) {
    return Exprs.reads(side.low(), variables) || Exprs.reads(side.high(), variables);
  }

  private boolean isExposed(Load load, List<Box> boxes) {
    return load.variable().equals(variable)
        ? boxes.stream().noneMatch(box -> holds(box, load))
        : aliases.test(load.variable());
  }

  private boolean holds(Box box, Load load) {
    return IntStream.range(0, box.sides().size())
        .allMatch(
            at ->
                isAtMost(box.sides().get(at).low(), load.subscripts().get(at))
                    && isAtMost(load.subscripts().get(at), box.sides().get(at).high()));
  }

  private boolean isAtMost(Expr one, Expr other) {
    return new Bounds(loops, any -> true)
        .upper(Linear.of(one).minus(Linear.of(other)).toExpr())
        .filter(excess -> excess instanceof IntConst most && most.value() <= 0)
        .isPresent();
  }
}
