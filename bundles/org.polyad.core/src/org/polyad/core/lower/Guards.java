package org.polyad.core.lower;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;

/** What must hold before the operands of a {@link Nest} can be evaluated in front of its loop. */
final class Guards {
  private final Set<Expr> tests = new LinkedHashSet<>();

  /** Whether a subscript that is out of bounds throws. */
  private final boolean managed;

  private Optional<Stmt> entered = Optional.empty();

  Guards(boolean managed) {
    this.managed = managed;
  }

  /** It may rest on those before it. */
  void add(Expr test) {
    tests.add(test);
  }

  /** For the loop of the whole nest, which must run at least once. */
  void entered(Stmt.While loop) {
    entered = Optional.of(loop);
    add(loop.condition());
  }

  /** Whether these see to it that a loop runs. */
  boolean enters(Stmt loop) {
    return entered.filter(own -> own == loop).isPresent();
  }

  void present(Address pointer) {
    add(new Expr.Relation(BinaryOp.NOT_EQUAL, pointer, new Address.Null(pointer.type())));
  }

  void readable(Place place) {
    if (place.address().origin() instanceof Address.Stored pointer) {
      present(pointer);
      if (managed) {
        Expr index =
            place.address() instanceof Address.Moved moved ? moved.distance() : Integers.ZERO;
        add(
            Integers.all(
                List.of(
                    Integers.apply(BinaryOp.GREATER_EQUAL, index, Integers.ZERO),
                    Exprs.binary(BinaryOp.LESS, index, new Expr.Length(pointer)))));
      }
    }
  }

  Expr all() {
    return tests.stream()
        .reduce((left, right) -> Exprs.binary(BinaryOp.AND, left, right))
        .orElse(Exprs.TRUE);
  }
}
