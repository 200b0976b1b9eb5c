package org.polyad.core.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.isl.IslSet;

/**
 * What is known of some integer unknowns: the scalars, and each expression that is not affine in
 * them. It lasts only as long as the question that {@link Solver#reason} has given it to.
 */
public final class Facts {
  private final Region region;
  private final AffineReader reader;
  private final AffineReader.Cover values;

  /** Many questions start with the same conditions. */
  private final Map<Expr, Facts> narrowed = new HashMap<>();

  private Facts(Region region, AffineReader reader, AffineReader.Cover values) {
    this.region = region;
    this.reader = reader;
    this.values = values;
  }

  static Facts known(Region region) {
    AffineReader reader = new AffineReader(region.isl(), region.symbols(), any -> true, List.of());
    IslSet values = reader.everything(true).set().intersectParameters(region.known());
    return new Facts(region, reader, new AffineReader.Cover(values, true));
  }

  private Facts with(AffineReader.Cover others) {
    return new Facts(region, reader, others);
  }

  /** A condition that isl cannot read, such as one on reals, adds nothing. */
  public Facts and(Expr condition) {
    return narrowed.computeIfAbsent(
        condition, key -> with(values.and(reader.condition(key, true, values.set()))));
  }

  public Facts and(List<Expr> conditions) {
    Facts facts = this;
    for (Expr condition : conditions) {
      facts = facts.and(condition);
    }
    return facts;
  }

  public boolean areContradictory() {
    return values.set().isEmpty();
  }

  /**
   * Whether one of some cases surely holds, for some values of the chosen scalars.
   *
   * @param cases each a list of conditions, which must be affine in the chosen scalars
   */
  public boolean implyOneOf(List<List<Expr>> cases, Set<Variable> chosen) {
    Predicate<Expr> isChosen = unknown -> Exprs.reads(unknown, chosen::contains);
    IslSet open = values.set();
    for (List<Expr> conditions : cases) {
      AffineReader.Cover found = with(new AffineReader.Cover(open, true)).and(conditions).values;
      if (found.exact()
          && found.set().parameterNames().stream()
              .map(region.symbols()::value)
              .filter(isChosen)
              .allMatch(unknown -> unknown instanceof Load load && load.variable().isScalar())) {
        open =
            open.subtract(
                    found
                        .set()
                        .withoutParameters(name -> isChosen.test(region.symbols().value(name))))
                .coalesce();
      }
    }
    return open.isEmpty();
  }
}
