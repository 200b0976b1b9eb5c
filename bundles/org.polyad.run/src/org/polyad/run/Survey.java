package org.polyad.run;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;
import org.polyad.core.library.Places;

/**
 * What a function would do with some sizes, guessed from its integers alone and from a few
 * iterations of each loop. It only steers the choice of sizes: running the original decides.
 */
final class Survey {
  private static final int STEP_LIMIT = 200_000;
  private static final int ENOUGH_TRIPS = 3;
  private static final int UNKNOWN_TRIPS = 4;

  private final Map<Variable, Long> sizes;
  private final Map<Variable, Long> known;
  private final Set<Object> covered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Variable, Long> lastIndex = new HashMap<>();
  private boolean suspect;
  private double work;
  private int steps;

  Survey(Procedure procedure, Map<Variable, Long> sizes) {
    this.sizes = sizes;
    this.known = new HashMap<>(sizes);
    suspect =
        procedure.parts().stream()
            .flatMap(part -> part.variable().knownExtents().stream())
            .anyMatch(extent -> value(extent).orElse(0L) < 0);
    walk(procedure.body(), 1);
  }

  Map<Variable, Long> sizes() {
    return sizes;
  }

  /** The statements that run, and the counters of the loops that run several times. */
  Set<Object> covered() {
    return covered;
  }

  /** Whether an assumption seems to fail, or a subscript to leave its array. */
  boolean isSuspect() {
    return suspect;
  }

  /** About how many statements run. */
  double work() {
    return work;
  }

  /** What the survey itself cost. */
  int steps() {
    return steps;
  }

  /** The extent that an array's first subscripts call for, as far as they are known. */
  long reach(Variable array) {
    return lastIndex.getOrDefault(array, 0L) + 1;
  }

  /** Returns the label of the exit that surely ends the block, if one does. */
  private Optional<Label> walk(List<Stmt> block, double times) {
    for (Stmt stmt : block) {
      if (++steps > STEP_LIMIT) {
        break;
      }
      covered.add(stmt);
      work += times;
      Stmts.operands(stmt).forEach(operand -> Exprs.loads(operand).forEach(this::touch));
      Stmts.targets(stmt).forEach(this::touch);
      Optional<Label> exit = step(stmt, times);
      if (exit.isPresent()) {
        return exit;
      }
    }
    return Optional.empty();
  }

  private Optional<Label> step(Stmt stmt, double times) {
    switch (stmt) {
      case Stmt.Exit exit -> {
        return Optional.of(exit.label());
      }
      case Stmt.Exitable block -> {
        Optional<Label> exit = walk(block.body(), times);
        forget(block.body());
        return exit.filter(label -> !label.equals(block.label()));
      }
      case Stmt.If branch -> {
        Optional<Long> test = value(branch.condition());
        if (test.isPresent()) {
          return walk(test.get() != 0 ? branch.whenTrue() : branch.whenFalse(), times);
        }
        perhaps(branch.whenTrue(), times / 2);
        perhaps(branch.whenFalse(), times / 2);
      }
      case Stmt.While loop -> {
        if (value(loop.condition()).orElse(1L) != 0) {
          perhaps(
              loop.body(), times * sizes.values().stream().reduce((long) UNKNOWN_TRIPS, Math::max));
        }
      }
      case Stmt.For loop -> count(loop, times);
      case Stmt.Require require -> suspect |= value(require.condition()).orElse(1L) == 0;
      case Stmt.Assign assign -> {
        Variable target = assign.target().variable();
        value(assign.value())
            .filter(whole -> target.isScalar())
            .ifPresentOrElse(whole -> known.put(target, whole), () -> known.remove(target));
      }
      case Stmt.Invoke call -> call(call, times);
      default -> forget(List.of(stmt));
    }
    return Optional.empty();
  }

  /** A call reaches as far as its counts say, and a library's stands for a nest of loops. */
  private void call(Stmt.Invoke call, double times) {
    for (Argument.Address address : Stmts.addresses(call)) {
      address
          .count()
          .flatMap(this::value)
          .filter(count -> count > 0)
          .ifPresent(count -> touch(Places.advanced(address.start(), Exprs.integer(count - 1))));
    }
    if (call.callee().hasRule()) {
      double instances = times;
      for (Expr size : Library.trips(call)) {
        long trips = value(size).orElse((long) UNKNOWN_TRIPS);
        instances *= Math.max(trips, 0);
        if (trips >= ENOUGH_TRIPS) {
          covered.add(size);
        }
      }
      work += instances;
    }
    forget(List.of(call));
  }

  private void count(Stmt.For loop, double times) {
    Optional<Long> first = value(loop.first());
    Optional<Long> last = value(loop.last());
    if (first.isEmpty() || last.isEmpty()) {
      perhaps(loop.body(), times * UNKNOWN_TRIPS);
      return;
    }
    long trips = Math.floorDiv(last.get() - first.get(), loop.step()) + 1;
    if (trips >= ENOUGH_TRIPS) {
      covered.add(loop.counter());
    }
    long[] samples =
        LongStream.of(0, trips / 2, trips - 1)
            .filter(trip -> trip >= 0 && trip < trips)
            .distinct()
            .toArray();
    for (long trip : samples) {
      known.put(loop.counter(), first.get() + trip * loop.step());
      perhaps(loop.body(), times * trips / samples.length);
    }
    known.remove(loop.counter());
  }

  /** Walks a block that runs an unknown number of times. */
  private void perhaps(List<Stmt> block, double times) {
    forget(block);
    walk(block, times);
    forget(block);
  }

  private void forget(List<Stmt> block) {
    Stmts.written(block).forEach(known::remove);
  }

  private void touch(Expr.Load load) {
    for (int dimension = 0; dimension < load.subscripts().size(); dimension++) {
      Optional<Long> index = value(load.subscripts().get(dimension));
      Optional<Long> extent = extent(load.variable(), dimension);
      if (index.isPresent() && dimension == 0) {
        lastIndex.merge(load.variable(), index.get(), Math::max);
      }
      suspect |=
          index.isPresent()
              && extent.isPresent()
              && (index.get() < 0 || index.get() >= extent.get());
    }
  }

  private Optional<Long> extent(Variable array, int dimension) {
    return array
        .extents()
        .get(dimension)
        .flatMap(this::value)
        .or(() -> Lengths.ofRows(array, dimension, sizes));
  }

  private Optional<Long> value(Expr expr) {
    return Constants.evaluate(expr, known);
  }
}
