package org.polyad.lang.c.pointers;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;

/**
 * The authors' words that the iterations of loops are independent. Which arrays one speaks of is
 * known only once pointers are resolved, and until then its loop vouches for nothing.
 */
public final class Promises {
  /**
   * One loop's. The variables may be placeholders and markers.
   *
   * @param exempt those that it says nothing of
   * @param summed those of which several iterations may increment one element
   * @param condition where it holds; it has one value throughout the loop
   */
  public record Promise(Set<Variable> exempt, Set<Variable> summed, Expr condition) {}

  private final Map<Execution, Promise> made = new IdentityHashMap<>();

  /** A loop that its author has marked in another way keeps that mark. */
  public For attach(For loop, Promise promise) {
    if (loop.execution() instanceof Execution.Checkpointed || Stmts.isFixedPoint(loop)) {
      return loop;
    }
    Execution pending = new Execution.Independent(Vouched.NOTHING);
    made.put(pending, promise);
    return loop.run(pending);
  }

  /**
   * Lists the variables that a loop's promise covers. The result may declare a variable twice.
   *
   * @param meant the variables that a placeholder or a marker stands for
   */
  Stmt settle(Stmt stmt, Function<Variable, Stream<Variable>> meant) {
    if (!(stmt instanceof For loop && made.containsKey(loop.execution()))) {
      return stmt;
    }
    Promise promise = made.get(loop.execution());
    Set<Variable> covered = Stmts.written(loop.body());
    covered.removeAll(Stmts.declared(loop.body()));
    promise.exempt().stream().flatMap(meant).forEach(covered::remove);
    Vouched vouched =
        new Vouched(
            covered,
            promise.summed().stream()
                .flatMap(meant)
                .filter(covered::contains)
                .collect(Collectors.toSet()));
    For trusted = loop.run(new Execution.Independent(vouched));
    For ordered = loop.run(Execution.IN_ORDER);
    if (Exprs.TRUE.equals(promise.condition())) {
      return trusted;
    }
    // A second version pays only where analysis cannot find out the same.
    return hasIndirectSubscript(loop, vouched)
        ? new If(promise.condition(), List.of(trusted), List.of(ordered), loop.span())
        : ordered;
  }

  private static boolean hasIndirectSubscript(For loop, Vouched vouched) {
    Set<Variable> data = new HashSet<>();
    Predicate<Expr> indirect =
        value -> Exprs.reads(value, read -> read.rank() > 0 || data.contains(read));
    for (Stmt stmt : Stmts.all(loop.body())) {
      for (Load target : Stmts.targets(stmt)) {
        if (vouched.lists(target.variable()) && target.subscripts().stream().anyMatch(indirect)) {
          return true;
        }
      }
      if (Stmts.operands(stmt).stream().anyMatch(indirect)) {
        Stmts.targets(stmt).forEach(target -> data.add(target.variable()));
        if (stmt instanceof For inner) {
          data.add(inner.counter());
        }
      }
    }
    return false;
  }
}
