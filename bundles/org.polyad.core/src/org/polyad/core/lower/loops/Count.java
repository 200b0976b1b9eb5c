package org.polyad.core.lower.loops;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * How a loop counts, provided that its body leaves the {@link #invariants} alone.
 *
 * @param variable the user's, which holds the first value
 * @param stride signed, and not zero if it is constant
 * @param prelude what the bounds need to have run, which changes only its own variables
 * @param rest the positions of the tests that are no bounds
 * @param leaves whether anything but one bound can end it
 * @param mayTurn whether a negative step could also end it, by wrapping around
 */
public record Count(
    Variable variable,
    Expr stride,
    boolean up,
    List<Stmt> prelude,
    Ends ends,
    List<Integer> rest,
    boolean leaves,
    boolean mayTurn) {
  /** The stride without its sign. */
  public Expr size() {
    return up ? stride : Counting.negated(stride);
  }

  public List<Expr> invariants() {
    List<Expr> values = new ArrayList<>(List.of(ends.last(), stride));
    Stmts.walk(prelude, stmt -> values.addAll(Stmts.operands(stmt)));
    return values;
  }

  /** A signed type that holds every value that is counted. */
  public Type counterType() {
    return ends.first().type() == Type.INT
            && ends.last().type() == Type.INT
            && Exprs.common(variable.type(), stride.type()) == Type.INT
        ? Type.INT
        : Type.LONG;
  }
}
