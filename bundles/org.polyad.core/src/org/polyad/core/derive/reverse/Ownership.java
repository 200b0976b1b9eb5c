package org.polyad.core.derive.reverse;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;

/**
 * Carries a user's word that iterations are independent over to the adjoint. An element that an
 * iteration writes is its own, and so is that element's adjoint. One that several only read has an
 * adjoint that they all increment, and one that several increment has an adjoint that they only
 * read. Nothing follows for the adjoint of an array that the loop does not write.
 */
public record Ownership(Accesses accesses, Derivatives derivatives) {
  Execution reversed(For loop) {
    if (!(loop.execution() instanceof Execution.Independent(Vouched vouched))) {
      return Execution.IN_ORDER;
    }
    Site around = accesses.site(loop);
    Set<Variable> summed = new HashSet<>(vouched.summed());
    for (Variable array : vouched.owned()) {
      if (accesses.to(array).stream()
          .anyMatch(
              read ->
                  !read.writes()
                      && read.site().isInside(around)
                      && Stmts.blocks(read.site().stmt()).isEmpty()
                      && isShared(loop, read.site(), read.load()))) {
        summed.add(array);
      }
    }
    return new Execution.Independent(new Vouched(vouched.owned(), summed).of(derivatives::ifAny));
  }

  /**
   * Whether a read of an array that such a loop also writes may be of an element that other
   * iterations read too.
   */
  public boolean mayCollide(Stmt reader, Load read) {
    Site site = accesses.site(reader);
    return read.variable().rank() > 0
        && Frame.countedLoops(site.frames()).stream()
            .anyMatch(
                loop ->
                    loop.execution().vouched().lists(read.variable())
                        && isShared(loop, site, read));
  }

  private boolean isShared(For loop, Site site, Load read) {
    Site around = accesses.site(loop);
    return accesses.writesTo(read.variable()).stream()
        .noneMatch(write -> write.site().isInside(around) && owns(write, site, read));
  }

  /** Whether a write surely happens in the iteration of a read, and to its element. */
  private boolean owns(Access write, Site site, Load read) {
    Site there = write.site();
    int depth = there.frames().size();
    boolean sure =
        depth <= site.frames().size()
            && site.isInside(there.enclosing(depth - 1))
            && !site.excludes(there);
    Predicate<Site> between =
        change ->
            change.sharedLoops(site) > there.loops().size()
                || Math.min(site.order(), there.order()) <= change.order()
                    && change.order() <= Math.max(site.order(), there.order());
    return sure
        && !write.isAtomic()
        && !write.anywhere()
        && write.load().equals(read)
        && read.subscripts().stream()
            .noneMatch(
                subscript ->
                    Exprs.reads(
                        subscript,
                        variable ->
                            accesses.writesTo(variable).stream()
                                .map(Access::site)
                                .anyMatch(between)));
  }
}
