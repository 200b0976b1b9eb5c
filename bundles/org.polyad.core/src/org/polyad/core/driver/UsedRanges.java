package org.polyad.core.driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.derive.Signature;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Views;

/**
 * The part of each array parameter that the function uses: for the test of overlap, and for copies
 * to a device.
 */
final class UsedRanges {
  private UsedRanges() {}

  /** A derivative has the range of its parameter. Each signature extends the one before it. */
  static Map<Variable, Routine.Range> of(
      Views views, List<Signature> signatures, Request request, Solver solver) {
    Procedure procedure = views.procedure();
    Footprints footprints =
        new Footprints(solver, List.of(), new Accesses(procedure.body()), procedure.span());
    Map<Variable, Routine.Range> ranges = new LinkedHashMap<>();
    for (Parameter.Plain part : signatures.getFirst().procedure().parts()) {
      Variable flat = part.variable();
      Variable view = views.views().getOrDefault(flat, flat);
      boolean viewed = view.rank() > flat.rank();
      // A view's last row may be short, so only whole rows say where its flat array ends.
      footprints
          .range(view, request.device() && !viewed)
          .ifPresent(
              rows -> {
                Expr width =
                    view.extents().stream()
                        .skip(flat.rank())
                        .flatMap(Optional::stream)
                        .map(extent -> Exprs.cast(Type.LONG, extent))
                        .reduce(
                            Exprs.integer(1),
                            (left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right));
                Routine.Range range =
                    new Routine.Range(
                        Integers.apply(BinaryOp.MULTIPLY, rows.low(), width),
                        Integers.plus(
                            Integers.apply(BinaryOp.MULTIPLY, Integers.plus(rows.high(), 1), width),
                            -1));
                ranges.put(flat, viewed ? range : new Routine.Range(rows.low(), rows.high()));
              });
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
}
