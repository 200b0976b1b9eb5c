package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.Accesses;

/**
 * Where each step of a loop ends by zeroing the elements that the next begins by incrementing, the
 * increment assigns them and the zeroing runs once, after the loop. That is the adjoint of a work
 * array which each step fills anew.
 */
public final class Zeroing {
  private Zeroing() {}

  /** The loop, which runs in order, and then the zeroing that has left it. */
  public static List<Stmt> hoist(For loop) {
    List<Stmt> body = new ArrayList<>(loop.body());
    List<Stmt> after = new ArrayList<>();
    for (Stmt stmt : loop.body()) {
      List<For> nest = nest(stmt);
      if (!nest.isEmpty()
          && nest.getLast().body().size() == 1
          && nest.getLast().body().getFirst() instanceof Assign zero
          && Exprs.is(zero.value(), 0)
          && isRegular(nest, zero.target(), loop)) {
        List<Stmt> users = body.stream().filter(other -> uses(other, zero.target()) > 0).toList();
        Optional<Stmt> assigning =
            users.size() > 1 && users.getLast().equals(stmt)
                ? assigning(users.getFirst(), nest, zero.target(), loop)
                : Optional.empty();
        if (assigning.isPresent()) {
          body.set(body.indexOf(users.getFirst()), assigning.get());
          body.remove(body.lastIndexOf(stmt));
          after.add(stmt);
        }
      }
    }
    Expr runs = Integers.apply(BinaryOp.LESS_EQUAL, loop.low(), loop.high());
    return after.isEmpty()
        ? List.of(loop)
        : List.of(loop.withBody(body), new If(runs, after, List.of(), after.getFirst().span()));
  }

  /** The loops of which each but the last holds only the next. */
  private static List<For> nest(Stmt stmt) {
    List<For> loops = new ArrayList<>();
    List<Stmt> block = List.of(stmt);
    while (block.size() == 1 && block.getFirst() instanceof For loop) {
      loops.add(loop);
      block = loop.body();
    }
    return loops;
  }

  /** Whether each iteration has its own element, and these are the same in every step. */
  private static boolean isRegular(List<For> nest, Load element, For steps) {
    Accesses accesses = new Accesses(List.of(steps));
    return accesses.declaration(element.variable()).isEmpty()
        && element
            .subscripts()
            .equals(nest.stream().map(loop -> Exprs.load(loop.counter())).toList())
        && nest.stream()
            .allMatch(
                loop -> accesses.isInvariant(loop.first()) && accesses.isInvariant(loop.last()));
  }

  private static int uses(Stmt stmt, Load element) {
    return new Accesses(List.of(stmt)).to(element.variable()).size();
  }

  /** Nothing unless the statement does no more to the array than increment just those elements. */
  private static Optional<Stmt> assigning(Stmt user, List<For> zeroing, Load zeroed, For steps) {
    List<For> nest = nest(user);
    if (uses(user, zeroed) != 1 || !ranges(nest).equals(ranges(zeroing))) {
      return Optional.empty();
    }
    Load element = zeroed.at(nest.stream().<Expr>map(loop -> Exprs.load(loop.counter())).toList());
    Expr old =
        new Select(
            Exprs.binary(BinaryOp.EQUAL, Exprs.load(steps.counter()), steps.first()),
            element,
            Exprs.constant(0, element.type()));
    return nest.getLast().body().stream()
        .filter(
            stmt ->
                stmt instanceof Increment add
                    && add.target().equals(element)
                    && element.type().isReal()
                    && nest.stream().noneMatch(Zeroing::hasSums))
        .map(Increment.class::cast)
        .findFirst()
        .map(
            add ->
                Stmts.rewrite(
                        List.of(user),
                        stmt ->
                            List.of(
                                stmt.equals(add)
                                    ? new Assign(element, Reals.plus(old, add.value()), add.span())
                                    : stmt))
                    .getFirst());
  }

  private static boolean hasSums(For loop) {
    return loop.execution() instanceof Execution.Threads threads && !threads.sums().isEmpty();
  }

  private static List<List<Object>> ranges(List<For> nest) {
    return nest.stream()
        .map(loop -> List.<Object>of(loop.first(), loop.last(), loop.step()))
        .toList();
  }
}
