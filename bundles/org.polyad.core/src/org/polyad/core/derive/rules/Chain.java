package org.polyad.core.derive.rules;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;

/**
 * A derivative on its way through one statement, times the slopes that it has met. In 1e-23f *
 * (1e-27f * (a * b)) a seed would meet both constants first, and vanish before b could lift it. So
 * in a statement with such constants, those that leave no room are applied last, and the product is
 * not narrowed on the way.
 *
 * @param careful whether the statement has {@link Magnitudes#areExtreme extreme} constants
 * @param exponent of the constants in the product
 * @param postponed the steps that are still to be taken
 */
public record Chain(
    Expr product, boolean careful, int exponent, List<UnaryOperator<Expr>> postponed) {
  /** Starts a derivative through an expression. */
  public static Chain through(Expr value, Expr derivative) {
    return new Chain(derivative, Magnitudes.areExtreme(List.of(value)), 0, List.of());
  }

  /** The step multiplies a derivative by the slope. */
  public Chain times(Expr slope, UnaryOperator<Expr> step) {
    OptionalInt own = careful ? Magnitudes.exponent(slope) : OptionalInt.empty();
    int together = exponent + own.orElse(0);
    Type type = Exprs.common(product.type(), slope.type());
    boolean crowds =
        exponent != 0
            && Math.abs(together) > Math.abs(exponent)
            && !Magnitudes.leavesRoom(together, type);
    return crowds
        ? new Chain(
            product, true, exponent, Stream.concat(postponed.stream(), Stream.of(step)).toList())
        : new Chain(step.apply(product), careful, together, postponed);
  }

  /** For a part of the statement that has another type. */
  public Chain as(Type type) {
    return careful && product.type().bytes() > type.bytes()
        ? this
        : with(Exprs.cast(type, product));
  }

  /** The same, with another way to get the product. */
  public Chain with(Expr other) {
    return new Chain(other, careful, exponent, postponed);
  }

  public Expr finish(Type type) {
    Expr whole = product;
    for (UnaryOperator<Expr> step : postponed) {
      whole = step.apply(whole);
    }
    return Exprs.cast(type, whole);
  }
}
