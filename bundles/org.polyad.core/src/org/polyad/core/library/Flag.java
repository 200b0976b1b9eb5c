package org.polyad.core.library;

import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;

/**
 * A truth value as an exclusive or, so that transposing twice on one run-time option cancels.
 *
 * @param terms conditions that are not constant, each once
 */
record Flag(boolean constant, List<Expr> terms) {
  static final Flag NO = new Flag(false, List.of());
  static final Flag YES = NO.not();

  static Flag of(Expr condition) {
    return condition instanceof IntConst known
        ? new Flag(known.value() != 0, List.of())
        : new Flag(false, List.of(condition));
  }

  Flag not() {
    return new Flag(!constant, terms);
  }

  Flag xor(Flag other) {
    return new Flag(
        constant != other.constant,
        Stream.concat(terms.stream(), other.terms.stream())
            .filter(term -> terms.contains(term) != other.terms.contains(term))
            .toList());
  }

  Expr condition() {
    Expr odd =
        terms.stream()
            .reduce((left, right) -> Exprs.binary(BinaryOp.NOT_EQUAL, left, right))
            .orElse(Exprs.FALSE);
    return constant ? Integers.not(odd) : odd;
  }

  Expr pick(Expr yes, Expr no) {
    if (terms.isEmpty() || yes.equals(no)) {
      return constant ? yes : no;
    }
    return constant ? not().pick(no, yes) : Exprs.select(condition(), yes, no);
  }
}
