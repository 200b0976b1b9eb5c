package org.polyad.core.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** Finds the elements behind an address. */
public final class Places {
  private Places() {}

  /** The element that stands some places after another in memory. A scalar has only itself. */
  public static Load advanced(Load start, Expr places) {
    if (Exprs.is(places, 0)) {
      return start;
    }
    List<Expr> subscripts = new ArrayList<>(start.subscripts());
    Expr carry = places;
    for (int at = subscripts.size() - 1; at >= 0; at--) {
      Expr sum = Integers.apply(BinaryOp.ADD, subscripts.get(at), carry);
      Optional<Expr> width = at == 0 ? Optional.empty() : start.variable().extents().get(at);
      subscripts.set(
          at, width.map(size -> Integers.apply(BinaryOp.FLOOR_MODULO, sum, size)).orElse(sum));
      carry =
          width.map(size -> Integers.apply(BinaryOp.FLOOR_DIVIDE, sum, size)).orElse(Integers.ZERO);
    }
    return start.at(subscripts);
  }

  /** Where lines are some places apart. Those that are a table's own rows need no division. */
  static Load inLine(Load start, Expr apart, Expr line, Expr position) {
    List<Expr> first = start.subscripts();
    return isRowLength(apart, start.variable()) && Exprs.is(first.getLast(), 0)
        ? start.at(List.of(Integers.plus(first.getFirst(), line), position))
        : advanced(start, Integers.apply(BinaryOp.ADD, times(line, apart), position));
  }

  static boolean isRowLength(Expr distance, Variable array) {
    return array.rank() == 2
        && array
            .extents()
            .getLast()
            .map(Linear::of)
            .filter(Linear.of(distance)::equals)
            .isPresent();
  }

  /** In 64 bits. */
  static Expr times(Expr left, Expr right) {
    return Exprs.is(right, 1)
        ? left
        : Integers.apply(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, left), right);
  }
}
