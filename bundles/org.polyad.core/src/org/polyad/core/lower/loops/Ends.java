package org.polyad.core.lower.loops;

import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;

/**
 * The first and last values that pass a loop's test, as signed numbers.
 *
 * @param guard false where an unsigned value that looks negative makes the loop run not at all
 * @param wrapped whether the values may be negative numbers in disguise
 */
public record Ends(Expr first, Expr last, Optional<Expr> guard, boolean wrapped) {
  /** The values that pass two tests of the same loop. */
  public Ends and(Ends other, boolean up) {
    return new Ends(
        first,
        Exprs.binary(up ? BinaryOp.MIN : BinaryOp.MAX, last, other.last),
        Stream.concat(guard.stream(), other.guard.stream())
            .distinct()
            .reduce((left, right) -> Exprs.binary(BinaryOp.AND, left, right)),
        wrapped || other.wrapped);
  }
}
