package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Span;

/**
 * A local that holds a derivative of a variable within a region. It is zero where the region writes
 * nothing, so it needs no room for elements that are only read.
 *
 * @param position of an element in the local
 * @param limits the sides of its box, if a read may fall outside that
 */
record Patch(Variable local, Function<Load, List<Expr>> position, List<Interval> limits) {
  /**
   * For all that a region writes.
   *
   * @param twin gives its name and its kind
   */
  static Optional<Patch> of(Variable variable, Variable twin, Accesses region, Ranges ranges) {
    if (variable.isScalar()) {
      return Optional.of(new Patch(twin, Load::subscripts, List.of()));
    }
    List<Access> all = region.to(variable);
    return Box.around(all, region::isStable)
        .map(box -> in(box, twin, List.of()))
        .or(
            () ->
                Box.around(region.writesTo(variable), region::isStable)
                    .filter(any -> all.stream().noneMatch(Access::anywhere))
                    .map(box -> in(box, twin, box.sides())))
        .or(() -> whole(variable, twin, ranges));
  }

  /** For all that the function reads or writes. */
  static Optional<Patch> whole(Variable array, Variable twin, Ranges ranges) {
    return State.hull(array, ranges).map(box -> in(box, twin, List.of()));
  }

  /** For a state that holds all that is read. */
  static Patch of(State state, Variable twin) {
    return new Patch(local(twin, state.extents()), state.position(), List.of());
  }

  private static Patch in(Box box, Variable twin, List<Interval> limits) {
    return new Patch(local(twin, box.extents()), box::position, limits);
  }

  private static Variable local(Variable twin, List<Expr> extents) {
    return Variable.array(twin.name(), twin.type(), extents, Span.NONE).as(twin.use());
  }

  /** For an element that it has room for. */
  Load place(Load element) {
    return Exprs.load(local, position.apply(element));
  }

  private Expr value(Load element) {
    List<Expr> inside = new ArrayList<>();
    for (int at = 0; at < limits.size(); at++) {
      Expr index = element.subscripts().get(at);
      inside.add(Integers.apply(BinaryOp.LESS_EQUAL, limits.get(at).low(), index));
      inside.add(Integers.apply(BinaryOp.LESS_EQUAL, index, limits.get(at).high()));
    }
    return inside.isEmpty()
        ? place(element)
        : Exprs.select(Integers.all(inside), place(element), Reals.zero(local.type()));
  }

  /** Puts each patch in the place of its twin. */
  static List<Stmt> replace(List<Stmt> code, Map<Variable, Patch> ofTwins) {
    return Stmts.rewrite(
        code,
        stmt ->
            List.of(
                Stmts.mapExprs(
                    stmt,
                    value ->
                        Exprs.mapLoads(
                            value,
                            load ->
                                Optional.ofNullable(ofTwins.get(load.variable()))
                                    .map(patch -> patch.value(load))
                                    .orElse(load)),
                    target ->
                        Optional.ofNullable(ofTwins.get(target.variable()))
                            .map(patch -> patch.place(target))
                            .orElse(target))));
  }
}
