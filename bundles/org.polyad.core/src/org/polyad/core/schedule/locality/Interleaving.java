package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.usage.Lifetimes;

/**
 * Runs several independent recurrences side by side, such as columns or paths. One alone waits for
 * each of its results in turn; together they fill the vector lanes.
 *
 * <pre>
 * for (c...) {                              for (c = 0; c &lt; n; c += 16) {
 *   s = 0;                                    for (lane...) s[lane] = 0;
 *   for (l...) s = f(s, a[c][l]);   becomes   for (l...) for (lane...) s[lane] = f(s[lane], a[c + lane][l]);
 * }                                         }
 * </pre>
 */
public final class Interleaving {

  /** With this much work for each iteration, the threshold for threads asks for a dozen blocks. */
  private static final double WEIGHT = 256;

  private final LoopModel model;
  private final For loop;
  private final Set<Variable> varying;

  private Interleaving(LoopModel model) {
    this.model = model;
    this.loop = model.loop();
    this.varying = Stmts.written(loop.body());
    Stmts.declared(loop.body()).stream()
        .filter(
            local -> model.accesses().declaration(local).orElseThrow().stmt() instanceof Declare)
        .forEach(varying::add);
    varying.add(loop.counter());
  }

  /**
   * The loop over blocks of iterations, if those are independent and either mostly recurrences or
   * walks down neighbouring columns.
   */
  public static Optional<For> of(LoopModel model) {
    For loop = model.loop();
    if (!suitsBlocks(loop) || Work.isInnermost(loop)) {
      return Optional.empty();
    }
    Interleaving pass = new Interleaving(model);
    return pass.keepsInStep()
            && (pass.walksColumns() || pass.isMostlyRecurrences())
            && isFree(model)
        ? Optional.of(LaneBlocks.inStep(loop))
        : Optional.empty();
  }

  /** A loop whose end is the least of two is a tile or a block already. */
  static boolean suitsBlocks(For loop) {
    Expr trips = Integers.trips(loop);
    return Math.abs(loop.step()) == 1
        && Integers.isHarmless(trips)
        && !Exprs.contains(
            trips, part -> part instanceof Binary least && least.op() == BinaryOp.MIN)
        && !(trips instanceof IntConst known && known.value() < LaneBlocks.LANES);
  }

  /** Whether each lane would have arrays of its own, which a few iterations do not repay. */
  public static boolean holdsArrays(For loop) {
    return Stmts.declared(loop.body()).stream().anyMatch(Lifetimes::onHeap);
  }

  /** Whether a loop has so few iterations that blocks would leave threads idle. */
  public static Expr isShort(For loop) {
    return Exprs.binary(
        BinaryOp.LESS,
        Exprs.binary(BinaryOp.MULTIPLY, Exprs.constant(WEIGHT, Type.DOUBLE), Integers.trips(loop)),
        Exprs.load(Tunables.LEAST_WORK.variable()));
  }

  /** Whether all iterations run the same inner loops, and scatter nothing. */
  private boolean keepsInStep() {
    return Stmts.all(loop.body()).stream()
        .allMatch(
            stmt ->
                switch (stmt) {
                  case For inner -> isUniform(inner);
                  case If branch -> !LaneBlocks.holdsLoop(branch) || isUniform(branch);
                  case Declare declare -> LaneBlocks.mayWiden(declare, varying);
                  case Assign assign -> isDirect(assign.target());
                  case Increment add -> !add.atomic() && isDirect(add.target());
                  case Note note -> true;
                  default -> false;
                });
  }

  private boolean isUniform(Stmt stmt) {
    return Stmts.readBy(stmt).stream().noneMatch(varying::contains);
  }

  private static boolean isDirect(Load target) {
    return target.subscripts().stream()
        .noneMatch(subscript -> Exprs.reads(subscript, read -> !read.isScalar()));
  }

  /** An author's word would not hold for the blocks. */
  static boolean isFree(LoopModel model) {
    return model
        .conflicts()
        .filter(
            all -> all.stream().allMatch(conflict -> conflict.kind() == Conflict.Kind.REDUCTION))
        .isPresent();
  }

  /**
   * Among the deepest loops, those that cannot have lanes of their own must have a third of the
   * work.
   */
  private boolean isMostlyRecurrences() {
    Map<Integer, List<For>> byDepth =
        Stmts.all(loop.body()).stream()
            .flatMap(
                stmt ->
                    stmt instanceof For inner
                            && Work.depth(List.of(inner)) == 1
                            && !Work.hasFewIterations(inner)
                        ? Stream.of(inner)
                        : Stream.empty())
            .collect(
                Collectors.groupingBy(
                    inner ->
                        (int)
                            Frame.countedLoops(model.accesses().site(inner).frames()).stream()
                                .filter(outer -> !Work.hasFewIterations(outer))
                                .count()));
    List<For> deepest =
        byDepth.entrySet().stream()
            .max(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .orElse(List.of());
    int waiting = deepest.stream().filter(this::isRecurrence).mapToInt(Interleaving::cost).sum();
    return waiting > 0 && 3 * waiting >= deepest.stream().mapToInt(Interleaving::cost).sum();
  }

  private boolean isRecurrence(For inner) {
    List<Frame> around =
        Stream.concat(model.outside().stream(), model.accesses().site(inner).frames().stream())
            .toList();
    return new LoopModel(model.solver(), around, inner)
        .conflicts().orElse(List.of()).stream()
            .anyMatch(
                conflict ->
                    conflict.kind() == Conflict.Kind.TRUE
                        && conflict.certain()
                        && conflict.variable().type().isReal());
  }

  private static int cost(For inner) {
    return Stmts.all(inner.body()).stream()
        .flatMap(stmt -> Stmts.operands(stmt).stream())
        .filter(operand -> operand.type().isReal())
        .mapToInt(operand -> 1 + Reals.cost(operand))
        .sum();
  }

  /** Whether the inner loops stride through some table, and the lanes would through none. */
  private boolean walksColumns() {
    List<Access> moved =
        model.accesses().variables().stream()
            .flatMap(variable -> model.accesses().to(variable).stream())
            .filter(
                access ->
                    access.site().loops().size() > 1
                        && access.variable().rank() > 0
                        && Exprs.reads(access.load(), loop.counter()::equals))
            .toList();
    return moved.stream().allMatch(this::isAlongRow)
        && moved.stream()
            .anyMatch(
                access ->
                    access.variable().rank() > 1
                        && !model
                            .accesses()
                            .isInvariant(
                                access.load().subscripts().get(access.variable().rank() - 2)));
  }

  private boolean isAlongRow(Access access) {
    List<Expr> subscripts = new ArrayList<>(access.load().subscripts());
    subscripts.add(Integers.minus(subscripts.removeLast(), Exprs.load(loop.counter())));
    return subscripts.stream().noneMatch(subscript -> Exprs.reads(subscript, varying::contains));
  }
}
