package org.polyad.core.model;

import java.util.List;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Variable;

/**
 * One read or write in the text. Within a statement, reads come before writes.
 *
 * @param number unique within its {@link Accesses}
 * @param guards the conditions within the statement under which it happens
 * @param anywhere whether it may touch any element, as an unseen function does
 */
public record Access(
    int number, Site site, Load load, Kind kind, List<Expr> guards, boolean anywhere) {
  /** An increment both reads and writes, but commutes with other increments. */
  public enum Kind {
    READ,
    INCREMENT,
    WRITE
  }

  public Variable variable() {
    return load.variable();
  }

  public boolean writes() {
    return kind != Kind.READ;
  }

  public boolean isAtomic() {
    return kind == Kind.INCREMENT
        && site.stmt() instanceof Increment increment
        && increment.atomic();
  }

  public boolean reads() {
    return kind != Kind.WRITE;
  }

  /** Whether it comes before another access when all their shared counters are equal. */
  public boolean precedes(Access other) {
    return site.order() == other.site.order()
        ? !writes() && other.writes()
        : site.order() < other.site.order() && !site.excludes(other.site);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Access access && number == access.number;
  }

  @Override
  public int hashCode() {
    return number;
  }

  /** Equal for accesses that touch the same elements in the same iterations. */
  Footing footing() {
    List<Frame> frames = site.frames();
    return new Footing(
        frames.isEmpty() ? Integer.MAX_VALUE : frames.getLast().key(), load, guards, anywhere);
  }

  /** What decides the relation of an access. */
  record Footing(int block, Load load, List<Expr> guards, boolean anywhere) {}

  /** Whether constant subscripts show, without isl, that another touches other elements. */
  boolean misses(Access other) {
    if (anywhere || other.anywhere) {
      return false;
    }
    for (int at = 0; at < load.subscripts().size(); at++) {
      if (load.subscripts().get(at) instanceof IntConst one
          && other.load.subscripts().get(at) instanceof IntConst two
          && one.value() != two.value()) {
        return true;
      }
    }
    return false;
  }
}
