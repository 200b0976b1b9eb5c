package org.polyad.core.schedule.cleanup;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.schedule.common.Rewrite;

/**
 * Shortens the chain from one iteration to the next: a sum adds the term that the last iteration
 * wrote at its very end.
 */
public final class Recurrences {
  /** An expression as {@code rest + weight * carried}. */
  private record Split(Expr rest, double weight) {}

  private Recurrences() {}

  public static For shorten(For loop, List<Conflict> conflicts) {
    Map<Stmt, List<Stmt>> changed = new IdentityHashMap<>();
    for (Conflict conflict : conflicts) {
      Access read = conflict.sink();
      if (conflict.kind() == Conflict.Kind.TRUE
          && conflict.distance().equals(OptionalLong.of(1))
          && read.variable().rank() > 0
          && !read.writes()
          && read.site().stmt() instanceof Assign assign
          && assign.target().variable().equals(read.variable())
          && assign.value().type().isReal()) {
        split(assign.value(), read.load())
            .filter(split -> !Exprs.contains(split.rest(), read.load()::equals))
            .ifPresent(
                split ->
                    changed.put(
                        assign,
                        List.of(
                            new Assign(
                                assign.target(),
                                Reals.plus(
                                    split.rest(),
                                    Reals.times(
                                        Exprs.constant(split.weight(), read.load().type()),
                                        read.load())),
                                assign.span()))));
      }
    }
    return Rewrite.edit(loop, changed, Map.of());
  }

  private static Optional<Split> split(Expr expr, Load carried) {
    if (expr.equals(carried)) {
      return Optional.of(new Split(Reals.zero(expr.type()), 1));
    }
    if (!(expr instanceof Binary binary) || expr.type() == Type.LONG_DOUBLE) {
      return Optional.empty();
    }
    Expr left = binary.left();
    Expr right = binary.right();
    return switch (binary.op()) {
      case ADD ->
          split(left, carried)
              .map(part -> new Split(Reals.plus(part.rest(), right), part.weight()))
              .or(
                  () ->
                      split(right, carried)
                          .map(part -> new Split(Reals.plus(left, part.rest()), part.weight())));
      case SUBTRACT ->
          split(left, carried)
              .map(part -> new Split(Reals.minus(part.rest(), right), part.weight()))
              .or(
                  () ->
                      split(right, carried)
                          .map(part -> new Split(Reals.minus(left, part.rest()), -part.weight())));
      case MULTIPLY -> scaled(right, left, carried).or(() -> scaled(left, right, carried));
      default -> Optional.empty();
    };
  }

  private static Optional<Split> scaled(Expr expr, Expr factor, Load carried) {
    return factor instanceof RealConst constant
        ? split(expr, carried)
            .map(
                part ->
                    new Split(Reals.times(factor, part.rest()), constant.value() * part.weight()))
            .filter(part -> Magnitudes.isModest(part.weight()))
        : Optional.empty();
  }
}
