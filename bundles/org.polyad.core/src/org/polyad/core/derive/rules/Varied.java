package org.polyad.core.derive.rules;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;

/** Counts the varied loads below each node of one statement's expressions. */
public final class Varied {
  private final Set<Variable> variables;
  private final Map<Expr, Integer> counts = new IdentityHashMap<>();

  public Varied(Activity activity, Stmt stmt) {
    this(activity.variedIn(stmt));
  }

  public Varied(Set<Variable> variables) {
    this.variables = variables;
  }

  int count(Expr expr) {
    return Optional.ofNullable(counts.get(expr))
        .orElseGet(
            () -> {
              int count =
                  expr instanceof Load load && variables.contains(load.variable())
                      ? 1
                      : Carriers.operands(expr).stream().mapToInt(this::count).sum();
              counts.put(expr, count);
              return count;
            });
  }

  public boolean test(Expr expr) {
    return count(expr) > 0;
  }

  /** The places of the varied ones among {@link Carriers#operands}. */
  public List<Integer> operands(Expr expr) {
    List<Expr> operands = Carriers.operands(expr);
    return IntStream.range(0, operands.size())
        .filter(at -> test(operands.get(at)))
        .boxed()
        .toList();
  }
}
