package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.HashMap;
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
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Usage;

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
  private static final int LANES = 16;

  /** With this much work for each iteration, the threshold for threads asks for a dozen blocks. */
  private static final double WEIGHT = 256;

  private final LoopModel model;
  private final For loop;
  private final Set<Variable> varying;
  private final Variable lane;
  private final Expr last;

  private Interleaving(LoopModel model) {
    this.model = model;
    this.loop = model.loop();
    this.varying = Stmts.written(loop.body());
    Stmts.declared(loop.body()).stream()
        .filter(
            local -> model.accesses().declaration(local).orElseThrow().stmt() instanceof Declare)
        .forEach(varying::add);
    varying.add(loop.counter());
    this.lane = loop.counter().twin("lane");
    this.last =
        Integers.min(
            Integers.minus(loop.high(), Exprs.load(loop.counter())), Exprs.integer(LANES - 1));
  }

  /** The loop over blocks of iterations, if those are independent and mostly recurrences. */
  public static Optional<For> of(LoopModel model) {
    For loop = model.loop();
    if (Math.abs(loop.step()) != 1
        || Work.isInnermost(loop)
        || Integers.trips(loop) instanceof IntConst trips && trips.value() < LANES) {
      return Optional.empty();
    }
    Interleaving pass = new Interleaving(model);
    return pass.keepsInStep() && pass.isFree() && pass.isMostlyRecurrences()
        ? Optional.of(pass.blocks())
        : Optional.empty();
  }

  /** Whether a loop has so few iterations that blocks would leave threads idle. */
  public static Expr isShort(For loop) {
    return Exprs.binary(
        BinaryOp.LESS,
        Exprs.binary(BinaryOp.MULTIPLY, Exprs.constant(WEIGHT, Type.DOUBLE), Integers.trips(loop)),
        Exprs.load(Tunables.LEAST_WORK.variable()));
  }

  private static boolean holdsLoop(Stmt stmt) {
    return Stmts.all(List.of(stmt)).stream().anyMatch(For.class::isInstance);
  }

  /** Whether all iterations run the same inner loops, and scatter nothing. */
  private boolean keepsInStep() {
    return Stmts.all(loop.body()).stream()
        .allMatch(
            stmt ->
                switch (stmt) {
                  case For inner -> isUniform(inner);
                  case If branch -> !holdsLoop(branch) || isUniform(branch);
                  case Declare declare ->
                      declare.variable().layout() != Variable.Layout.TAPE
                          && isUniform(declare)
                          && (declare.variable().rank() < 2
                              || declare.variable().layout() == Variable.Layout.NESTED);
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
  private boolean isFree() {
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

  private For blocks() {
    List<Stmt> body =
        block(
            Counters.substitute(
                loop.body(),
                Map.of(
                    loop.counter(), Integers.plus(Exprs.load(loop.counter()), Exprs.load(lane)))));
    return (For)
        Freshen.apply(
                List.of(new For(loop.counter(), loop.low(), loop.high(), LANES, body, loop.span())),
                List.of())
            .getFirst();
  }

  /**
   * Puts each run of statements without a loop into a loop over the lanes. A local that outlasts
   * its run gets an element for each.
   */
  private List<Stmt> block(List<Stmt> block) {
    List<List<Stmt>> runs = new ArrayList<>();
    for (Stmt stmt : block) {
      if (runs.isEmpty() || holdsLoop(stmt) || holdsLoop(runs.getLast().getFirst())) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(stmt);
    }
    Map<Variable, Variable> wide = new HashMap<>();
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Set<Variable> later =
          Usage.mentioned(runs.stream().skip(at + 1L).flatMap(List::stream).toList());
      List<Stmt> rest = new ArrayList<>();
      for (Stmt stmt : runs.get(at)) {
        if (stmt instanceof Declare(Variable local, Span span)
            && (later.contains(local) || !local.isScalar())) {
          wide.put(local, widened(local));
          code.add(new Declare(wide.get(local), span));
        } else {
          rest.add(stmt);
        }
      }
      List<Stmt> run =
          Stmts.mapLoads(
              rest,
              load ->
                  wide.containsKey(load.variable())
                      ? new Load(
                          wide.get(load.variable()),
                          Stream.concat(load.subscripts().stream(), Stream.of(Exprs.load(lane)))
                              .toList(),
                          load.span())
                      : load);
      if (!run.isEmpty()) {
        code.add(
            holdsLoop(run.getFirst())
                ? Stmts.mapBlocks(run.getFirst(), this::block)
                : Integers.loop(lane, Integers.ZERO, last, run, run.getFirst().span()));
      }
    }
    return code;
  }

  private static Variable widened(Variable local) {
    return Variable.array(
            local.name(),
            local.type(),
            Stream.concat(local.knownExtents().stream(), Stream.of(Exprs.integer(LANES))).toList(),
            local.span())
        .as(local.use());
  }
}
