package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Gives each iteration its own copy of a global scalar that it assigns before it reads. Only the
 * last one writes the global, so the loop can be parallel.
 *
 * <pre>
 * for i = 0 to m { g = x[i]; y[i] = g * g }
 * for i = 0 to m { own = x[i]; y[i] = own * own; if i == m { g = own } }
 * </pre>
 */
final class LastValues {
  private final Variable global;

  private LastValues(Variable global) {
    this.global = global;
  }

  /** The body must hold no exit. */
  static Procedure apply(Procedure procedure) {
    List<Stmt> body = procedure.body();
    Set<Variable> written = Stmts.written(body);
    for (Global.Extern extern : procedure.externs()) {
      if (extern.variable().isScalar() && written.contains(extern.variable())) {
        body = new LastValues(extern.variable()).block(body);
      }
    }
    return procedure.withBody(body);
  }

  private List<Stmt> block(List<Stmt> block) {
    return block.stream()
        .map(
            stmt ->
                mentions(stmt)
                    ? withCopies(stmt, List.of(), Stmts.changing(List.of(stmt)))
                        .orElseGet(() -> Stmts.mapBlocks(stmt, this::block))
                    : stmt)
        .toList();
  }

  /**
   * Inner loops must run alike in all iterations of those around them. Otherwise the last of those
   * might write nothing.
   *
   * @param outer that each loop around it is in its last iteration
   * @param changing what the outermost of them changes
   */
  private Optional<Stmt> withCopies(Stmt stmt, List<Expr> outer, Set<Variable> changing) {
    if (!(stmt instanceof For loop && isPlain(loop))
        || Stmts.readBy(loop).stream().anyMatch(changing::contains)) {
      return Optional.empty();
    }
    List<Expr> last = new ArrayList<>(outer);
    last.add(Integers.apply(BinaryOp.EQUAL, Exprs.load(loop.counter()), loop.last()));
    Optional<Stmt> first = loop.body().stream().filter(this::mentions).findFirst();
    if (first.isEmpty()) {
      return Optional.empty();
    }
    if (first.get() instanceof Assign && !Stmts.readBy(first.get()).contains(global)) {
      return isHandedOut(loop)
          ? Optional.empty()
          : Optional.of(loop.withBody(onCopy(loop, Integers.all(last))));
    }
    List<Stmt> body = new ArrayList<>();
    for (Stmt inner : loop.body()) {
      Optional<Stmt> changed =
          mentions(inner) ? withCopies(inner, last, changing) : Optional.of(inner);
      if (changed.isEmpty()) {
        return changed;
      }
      body.add(changed.get());
    }
    return Optional.of(loop.withBody(body));
  }

  private static boolean isPlain(For loop) {
    return Math.abs(loop.step()) == 1
        && (loop.execution() instanceof Execution.InOrder
            || loop.execution() instanceof Execution.Independent);
  }

  private boolean mentions(Stmt stmt) {
    return Stmts.read(List.of(stmt)).contains(global)
        || Stmts.written(List.of(stmt)).contains(global);
  }

  /** A function without a body knows the global by its name, or may keep its address. */
  private boolean isHandedOut(For loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(
            stmt ->
                stmt instanceof Invoke call
                    && Stmts.addresses(call).stream()
                        .anyMatch(address -> address.start().variable().equals(global)));
  }

  private List<Stmt> onCopy(For loop, Expr isLast) {
    Variable own = global.twin(global.name() + "_own");
    List<Stmt> body = new ArrayList<>(List.of(new Declare(own, loop.span())));
    body.addAll(Stmts.replace(loop.body(), Map.of(global, own)));
    body.add(
        new If(
            isLast,
            List.of(new Assign(Exprs.load(global), Exprs.load(own), loop.span())),
            List.of(),
            loop.span()));
    return body;
  }
}
