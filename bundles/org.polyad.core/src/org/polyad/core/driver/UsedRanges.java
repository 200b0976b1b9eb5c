package org.polyad.core.driver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.derive.Signature;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Delinearization;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Span;

/**
 * The part of each array parameter that the function uses: for the test of overlap, and for copies
 * to a device.
 */
final class UsedRanges {
  private UsedRanges() {}

  /**
   * A derivative has the range of its parameter. Each signature extends the one before it. A device
   * also takes ranges {@code withGaps}.
   */
  static Map<Variable, Routine.Range> of(
      Delinearization views, List<Signature> signatures, boolean withGaps, Solver solver) {
    Map<Variable, Routine.Range> ranges = new LinkedHashMap<>();
    Footprints footprints = footprints(views, solver);
    for (Parameter.Plain part : signatures.getFirst().procedure().objectParts()) {
      Variable flat = part.variable();
      // A view's last row may be short, so only whole rows say where its flat array ends.
      boolean gapsAllowed =
          withGaps && views.views().getOrDefault(flat, flat).rank() == flat.rank();
      range(flat, views, footprints, gapsAllowed).ifPresent(range -> ranges.put(flat, range));
    }
    for (Signature signature : signatures) {
      signature
          .derivatives()
          .forEach(
              (variable, derivative) ->
                  Optional.ofNullable(ranges.get(variable))
                      .ifPresent(range -> ranges.put(derivative.variable(), range)));
    }
    return ranges;
  }

  /** For the parameters whose range is not {@code known}, one that may have gaps. */
  static Map<Variable, Routine.Range> hulls(
      Delinearization views, Procedure original, Set<Variable> known, Solver solver) {
    Map<Variable, Routine.Range> hulls = new LinkedHashMap<>();
    Footprints footprints = footprints(views, solver);
    original.objectParts().stream()
        .map(Parameter.Plain::variable)
        .filter(array -> !known.contains(array))
        .forEach(
            array ->
                range(array, views, footprints, true).ifPresent(range -> hulls.put(array, range)));
    return hulls;
  }

  /** Code that writes some offsets of each array, as a snapshot does when it is put back. */
  static List<Stmt> claiming(Map<Variable, Interval> claims, Map<Variable, Variable> flatOfView) {
    List<Stmt> loops = new ArrayList<>();
    claims.forEach(
        (array, offsets) -> {
          Variable counter = Variable.scalar("k", Type.LONG, Span.NONE);
          Expr.Load element =
              Flattening.element(flatOfView.getOrDefault(array, array), Exprs.load(counter));
          List<Stmt> write = List.of(new Stmt.Assign(element, element, Span.NONE));
          loops.add(Integers.loop(counter, offsets.low(), offsets.high(), write, Span.NONE));
        });
    return loops;
  }

  /** The written parameters whose overlap shows only in code that really writes them. */
  static List<Variable> knownOnlyByRunning(Procedure procedure) {
    Visits visits = new Visits(procedure.body());
    return procedure.objectParts().stream()
        .map(Parameter.Plain::variable)
        .filter(array -> array.rank() > 0 && !visits.accesses().writesTo(array).isEmpty())
        .filter(array -> visits.inAdvance(array).isEmpty())
        .toList();
  }

  private static Footprints footprints(Delinearization views, Solver solver) {
    return new Footprints(
        solver, List.of(), new Accesses(views.procedure().body()), views.procedure().span());
  }

  private static Optional<Routine.Range> range(
      Variable flat, Delinearization views, Footprints footprints, boolean gapsAllowed) {
    Variable view = views.views().getOrDefault(flat, flat);
    if (footprints.accesses().to(view).isEmpty()) {
      return Optional.empty();
    }
    Expr width =
        view.extents().stream()
            .skip(flat.rank())
            .flatMap(Optional::stream)
            .map(extent -> Exprs.cast(Type.LONG, extent))
            .reduce(
                Exprs.integer(1), (left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right));
    return footprints
        .range(view, gapsAllowed)
        .map(
            rows ->
                view.rank() == flat.rank()
                    ? new Routine.Range(rows.low(), rows.high())
                    : new Routine.Range(
                        Integers.apply(BinaryOp.MULTIPLY, rows.low(), width),
                        Integers.plus(
                            Integers.apply(BinaryOp.MULTIPLY, Integers.plus(rows.high(), 1), width),
                            -1)));
  }
}
