package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Has a loop in vector lanes update its sums outside all tests. Where an update stands under one,
 * gcc 12 can take the lanes' partial sums for an array as long as the loop, and run off the stack.
 *
 * <pre>
 * if (c) s += v;   becomes   s_term = 0; if (c) s_term += v; s += s_term;
 * </pre>
 */
final class LaneSums {
  private LaneSums() {}

  static List<Stmt> outOfBranches(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                stmt instanceof For loop && CLoops.fitsLanes(loop) ? outOfBranches(loop) : stmt));
  }

  private static For outOfBranches(For loop) {
    List<Variable> sums =
        switch (loop.execution()) {
          case Execution.Lanes lanes -> lanes.sums();
          case Execution.Threads threads -> threads.sums();
          default -> List.of();
        };
    Map<Variable, Stmt> updates = new LinkedHashMap<>();
    for (Stmt stmt : Stmts.all(loop.body().stream().filter(If.class::isInstance).toList())) {
      Stmts.targets(stmt).stream()
          .map(Load::variable)
          .filter(sum -> sum.isScalar() && sums.contains(sum))
          .forEach(sum -> updates.putIfAbsent(sum, stmt));
    }
    Map<Variable, Variable> terms = new HashMap<>();
    List<Stmt> first = new ArrayList<>();
    List<Stmt> last = new ArrayList<>();
    updates.forEach(
        (sum, update) -> {
          Load whole = Exprs.load(sum);
          Load term = Exprs.load(sum.twin(sum.name() + "_term"));
          terms.put(sum, term.variable());
          // Only the probes of subscripts keep a least or a greatest value.
          if (update instanceof Assign(Load target, Binary extreme, Span span)) {
            long most = sum.type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
            first.addAll(
                Stmts.define(
                    term.variable(),
                    new IntConst(extreme.op() == BinaryOp.MIN ? most : -most, sum.type()),
                    span));
            last.add(new Assign(whole, new Binary(extreme.op(), whole, term), span));
          } else {
            first.add(new Declare(term.variable(), update.span()));
            last.add(new Increment(whole, term, update.span()));
          }
        });
    return updates.isEmpty()
        ? loop
        : loop.withBody(
            Stream.of(first, Stmts.replace(loop.body(), terms), last)
                .flatMap(List::stream)
                .toList());
  }
}
