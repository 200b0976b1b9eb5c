package org.polyad.core.derive.reverse;

import java.util.List;
import org.polyad.core.derive.rules.Transposition;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.model.Site;

/** One statement of a kernel, as its transposition sees it. */
record AtSite(Context context, ValueRecovery values, Ownership ownership, Site site)
    implements Transposition.Setting {
  @Override
  public Expr value(Expr part) {
    return values.of(site, part);
  }

  @Override
  public Expr outcome(List<Expr> guards, Expr test) {
    return values.condition(site, guards, test, ValueRecovery.REVERSE);
  }

  @Override
  public Load adjointOf(Load load) {
    return context.derivatives().of(values.place(site, load, ValueRecovery.REVERSE));
  }

  @Override
  public boolean isKept() {
    return context.kept().test(site.stmt());
  }

  @Override
  public boolean collides(Load read) {
    return ownership.mayCollide(site.stmt(), read);
  }
}
