package org.polyad.core.derive.checkpoint;

import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Solver;

/**
 * Picks the loops of a function that are to be reversed from snapshots: those that are marked, and
 * on request its time loops. Each step of a time loop rewrites the same state. A wrong pick costs
 * time or memory, and changes no derivative.
 */
public final class TimeLoops {
  /** So few steps, such as the stages of one step, are stored for less than their snapshots. */
  private static final int FEW_STEPS = 16;

  private final List<Stmt> body;
  private final Accesses accesses;
  private final Solver solver;
  private final OptionalInt requested;
  private final Map<Stmt, Shape> shapes = new IdentityHashMap<>();
  private final Map<Stmt, Boolean> picked = new IdentityHashMap<>();
  private final Set<Stmt> loops = Collections.newSetFromMap(new IdentityHashMap<>());

  /** What one iteration does to the real variables that outlive it. */
  private record Shape(Accesses own, Set<Variable> counters) {
    static Shape of(Stmt loop) {
      List<Stmt> step = Stmts.blocks(loop).getFirst();
      Accesses own = new Accesses(step);
      Stream<Variable> counters =
          loop instanceof For counted
              ? Stream.of(counted.counter())
              : own.writtenVariables().stream()
                  .filter(
                      variable ->
                          variable.isScalar()
                              && own.declaration(variable).isEmpty()
                              && own.writesTo(variable).stream().allMatch(Access::reads));
      return new Shape(own, counters.collect(Collectors.toSet()));
    }

    private Stream<Access> uses() {
      return own.variables().stream()
          .filter(variable -> variable.type().isReal() && own.declaration(variable).isEmpty())
          .map(own::to)
          .filter(all -> all.stream().anyMatch(access -> !access.writes()))
          .flatMap(List::stream);
    }

    /** A subscript such as {@code t % 2} comes back to the same elements. */
    private boolean advances(Expr expr) {
      return switch (expr) {
        case Load load when counters.contains(load.variable()) -> true;
        case Binary binary
            when EnumSet.of(BinaryOp.REMAINDER, BinaryOp.FLOOR_MODULO, BinaryOp.BIT_AND)
                .contains(binary.op()) ->
            false;
        default -> Exprs.children(expr).stream().anyMatch(this::advances);
      };
    }

    private boolean advances(Access access) {
      return access.load().subscripts().stream().anyMatch(this::advances);
    }

    /** Those that it reads, and writes where the last iteration did. */
    Stream<Variable> rewritten() {
      return uses()
          .filter(access -> access.writes() && !advances(access))
          .map(Access::variable)
          .distinct();
    }

    /** Those that it reads, and of which it writes other rows than the last iteration did. */
    Stream<Variable> swept() {
      return uses()
          .filter(access -> access.writes() && advances(access) && !access.site().loops().isEmpty())
          .map(Access::variable)
          .distinct();
    }

    boolean walksThroughData() {
      return uses().anyMatch(this::advances);
    }

    boolean writesAlong() {
      return uses().anyMatch(access -> access.writes() && advances(access));
    }

    boolean rewritesArray() {
      return rewritten().anyMatch(variable -> !variable.isScalar());
    }

    /** Whether it changes a solver's gauges, which mean more than their values. */
    boolean isWatched() {
      return own.writtenVariables().stream()
          .anyMatch(
              variable ->
                  variable.use() == Variable.Use.GAUGE && own.declaration(variable).isEmpty());
    }
  }

  /**
   * @param requested the number of snapshots, which wins over that of a mark
   */
  public TimeLoops(List<Stmt> body, Accesses accesses, Solver solver, OptionalInt requested) {
    this.body = body;
    this.accesses = accesses;
    this.solver = solver;
    this.requested = requested;
    loops.addAll(loopsIn(body));
  }

  /** How many snapshots a loop gets, if any. */
  public OptionalInt snapshots(Stmt loop) {
    if (Stmts.execution(loop) instanceof Execution.Checkpointed(int given)) {
      return OptionalInt.of(requested.orElse(given));
    }
    return requested.isPresent() && isTimeLoop(loop) ? requested : OptionalInt.empty();
  }

  /** Whether a request for checkpoints would take a loop whose steps store whole arrays. */
  boolean deservesNote(Stmt loop) {
    return requested.isEmpty()
        && mayTake(loop)
        && around(loop).isEmpty()
        && !inside(loop).isEmpty()
        && shape(loop).rewritesArray();
  }

  private boolean mayTake(Stmt loop) {
    return loops.contains(loop)
        && Stmts.execution(loop) instanceof Execution.InOrder
        && around(loop).stream().noneMatch(Stmts::isFixedPoint)
        && !shape(loop).isWatched();
  }

  private boolean isTimeLoop(Stmt loop) {
    return Optional.ofNullable(picked.get(loop))
        .orElseGet(
            () -> {
              boolean answer = mayTake(loop) && looksLikeOne(loop);
              picked.put(loop, answer);
              return answer;
            });
  }

  private boolean looksLikeOne(Stmt loop) {
    Shape shape = shape(loop);
    Predicate<Variable> carried =
        variable -> !new Dataflow(solver, shape.own()).readsOnlyOwnValues(variable);
    boolean outermost = around(loop).isEmpty();
    if (inside(loop).stream().anyMatch(inner -> snapshots(inner).isPresent())) {
      // Its steps hold time loops. A snapshot of an ensemble would hold all members for the sake of
      // one.
      return shape.swept().noneMatch(carried) && (outermost || shape.rewritten().anyMatch(carried));
    }
    if (shape.rewritten().findAny().isEmpty() || !outermost && hasFewSteps(loop)) {
      return false;
    }
    if (outermost && !inside(loop).isEmpty()) {
      return true;
    }
    if (!inside(loop).isEmpty() && shape.rewritesArray()) {
      return shape.rewritten().filter(variable -> !variable.isScalar()).anyMatch(carried)
          && shape.swept().noneMatch(carried);
    }
    return !shape.writesAlong() && shape.rewritten().anyMatch(carried) && isMainRecurrence(loop);
  }

  /**
   * A recurrence in a few numbers may also be a norm or a product, which stores no more than it
   * reads, or the work on one cell in one time step.
   */
  private boolean isMainRecurrence(Stmt loop) {
    List<Stmt> around = around(loop);
    if (!shape(loop).walksThroughData()) {
      return around.reversed().stream().skip(1).noneMatch(outer -> shape(outer).rewritesArray());
    }
    long nests = loopsIn(body).stream().filter(other -> !inside(other).isEmpty()).count();
    return nests == around.size()
        && around.stream().noneMatch(outer -> shape(outer).rewritesArray());
  }

  private static boolean hasFewSteps(Stmt loop) {
    return loop instanceof For counted
        && Integers.trips(counted) instanceof IntConst trips
        && trips.value() <= FEW_STEPS;
  }

  private Shape shape(Stmt loop) {
    return shapes.computeIfAbsent(loop, Shape::of);
  }

  private List<Stmt> around(Stmt loop) {
    return accesses.site(loop).loops().stream().map(Frame::owner).toList();
  }

  /** The loops within a loop, at any depth. */
  static List<Stmt> inside(Stmt loop) {
    return loopsIn(Stmts.blocks(loop).getFirst());
  }

  private static List<Stmt> loopsIn(List<Stmt> block) {
    return Stmts.all(block).stream()
        .filter(stmt -> stmt instanceof For || stmt instanceof While)
        .toList();
  }
}
