package org.polyad.core.derive.checkpoint;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/**
 * The branches by which a while loop is left from its body. A step that is computed again may be
 * rounded differently, and a test such as {@code t >= end} often stands right at its edge. So a
 * repeated step does not make these tests, but is told their outcomes.
 *
 * @param flags end the loop, and are only ever raised in it
 */
record EarlyExits(List<Stmt> step, Set<Variable> flags) {
  static EarlyExits of(Stmt loop) {
    List<Stmt> step = Stmts.blocks(loop).getFirst();
    Set<Variable> flags = new HashSet<>();
    if (loop instanceof While uncounted) {
      for (Expr term : Integers.operands(uncounted.condition(), BinaryOp.AND)) {
        if (term instanceof Unary not
            && not.op() == UnaryOp.NOT
            && not.operand() instanceof Load flag
            && flag.variable().isScalar()) {
          flags.add(flag.variable());
        }
      }
    }
    Stmts.all(step).stream()
        .filter(stmt -> !raises(stmt))
        .flatMap(stmt -> Stmts.targets(stmt).stream())
        .forEach(target -> flags.remove(target.variable()));
    return new EarlyExits(step, flags);
  }

  private static boolean raises(Stmt stmt) {
    return stmt instanceof Assign assign && assign.value().equals(Exprs.TRUE);
  }

  /** The step, with a test in the place of each that leads to a statement that raises a flag. */
  List<Stmt> body(Function<Stmt, Expr> isTaken) {
    return block(step, isTaken);
  }

  private List<Stmt> block(List<Stmt> block, Function<Stmt, Expr> isTaken) {
    return block.stream()
        .map(stmt -> stmt instanceof If branch ? told(branch, isTaken) : stmt)
        .toList();
  }

  private Stmt told(If branch, Function<Stmt, Expr> isTaken) {
    Optional<Stmt> ifTrue = exitIn(branch.whenTrue());
    Optional<Stmt> ifFalse = exitIn(branch.whenFalse());
    Stmt inner = Stmts.mapBlocks(branch, arm -> block(arm, isTaken));
    return ifTrue
        .map(isTaken)
        .or(() -> ifFalse.map(isTaken).map(Integers::not))
        .map(test -> Stmts.mapOperands(inner, old -> test))
        .orElse(inner);
  }

  /**
   * The innermost block that only an exit can skip, and that has all of the step's accesses to a
   * variable.
   */
  List<Stmt> around(Variable variable) {
    return around(variable, step);
  }

  private List<Stmt> around(Variable variable, List<Stmt> block) {
    List<Stmt> users = block.stream().filter(stmt -> uses(List.of(stmt), variable)).toList();
    if (users.size() != 1
        || !(users.getFirst() instanceof If branch)
        || Exprs.reads(branch.condition(), variable::equals)) {
      return block;
    }
    boolean first = uses(branch.whenTrue(), variable);
    List<Stmt> other = first ? branch.whenFalse() : branch.whenTrue();
    boolean skips =
        exitIn(other).isPresent()
            || !Exprs.reads(branch.condition(), Predicate.not(flags::contains));
    return skips && !uses(other, variable)
        ? around(variable, first ? branch.whenTrue() : branch.whenFalse())
        : block;
  }

  private static boolean uses(List<Stmt> block, Variable variable) {
    return Stmts.read(block).contains(variable) || Stmts.written(block).contains(variable);
  }

  private Optional<Stmt> exitIn(List<Stmt> arm) {
    return arm.stream()
        .filter(
            stmt -> stmt instanceof Assign raising && flags.contains(raising.target().variable()))
        .findFirst();
  }
}
