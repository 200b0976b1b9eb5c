package org.polyad.core.precision;

import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Sides;

/**
 * How a {@link Shadow} numbers the elements of an array: by their subscripts, or by their offsets
 * if some subscript is a quotient and a remainder. Those must not be evaluated, since the width of
 * a row may be zero.
 *
 * @param shape has a dimension for each coordinate
 */
record Coordinates(Variable array, Variable shape) {
  static Coordinates of(List<Access> accesses) {
    Variable array = accesses.getFirst().variable();
    boolean unsplit = accesses.stream().map(Access::load).anyMatch(Flattening::isUnsplit);
    return new Coordinates(array, unsplit ? Flattening.asVector(array) : array);
  }

  private boolean areOffsets() {
    return shape.rank() != array.rank();
  }

  List<Expr> at(Load element) {
    return areOffsets() ? List.of(Flattening.offset(element)) : element.subscripts();
  }

  Optional<List<Interval>> sides(Access access) {
    return areOffsets() ? Sides.flat(access) : Sides.all(access);
  }

  Load element(List<Expr> coordinates) {
    return areOffsets()
        ? Flattening.element(array, coordinates.getFirst())
        : Exprs.load(array, coordinates);
  }
}
