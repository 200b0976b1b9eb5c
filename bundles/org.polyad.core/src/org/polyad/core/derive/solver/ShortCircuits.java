package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * Puts together again a test that was taken apart for a side effect, as in {@code on && k++ <
 * most}, so that its clauses can be read.
 *
 * <pre>
 * holds = on                 first = on
 * if (holds)                 old = k
 *   old = k; k += 1    to    if (first) k += 1
 *   holds = old &lt; most       holds = first and old &lt; most
 * </pre>
 */
final class ShortCircuits {
  private ShortCircuits() {}

  static While join(While loop) {
    return (While) Stmts.mapBlocks(loop, body -> block(body, Stmts.declared(body)));
  }

  private static List<Stmt> block(List<Stmt> block, Set<Variable> locals) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      int last = code.size() - 1;
      while (last >= 0 && code.get(last) instanceof Declare) {
        last--;
      }
      Optional<List<Stmt>> joined =
          last >= 0 && code.get(last) instanceof Assign first && stmt instanceof If branch
              ? joined(first, branch, locals)
              : Optional.empty();
      if (joined.isPresent()) {
        code.remove(last);
        code.addAll(joined.get());
      } else {
        code.add(stmt instanceof If ? Stmts.mapBlocks(stmt, arm -> block(arm, locals)) : stmt);
      }
    }
    return code;
  }

  private static Optional<List<Stmt>> joined(Assign first, If branch, Set<Variable> locals) {
    Load holds = first.target();
    List<Stmt> arm = branch.whenTrue();
    if (holds.type() != Type.BOOL
        || !holds.variable().isScalar()
        || arm.isEmpty()
        || !branch.whenFalse().isEmpty()
        || !(arm.getLast() instanceof Assign second && second.target().equals(holds))
        || Stmts.read(arm).contains(holds.variable())
        || Stmts.readBy(first).contains(holds.variable())) {
      return Optional.empty();
    }
    List<Expr> spellings = List.of(holds, first.value());
    boolean both = spellings.contains(branch.condition());
    List<Stmt> effects = new ArrayList<>(arm.subList(0, arm.size() - 1));
    if (!both && spellings.stream().map(Integers::not).noneMatch(branch.condition()::equals)
        || Stmts.written(effects).contains(holds.variable())
        || !Stmts.declared(effects).isEmpty()) {
      return Optional.empty();
    }
    Load part = Exprs.load(holds.variable().twin(holds.variable().name()));
    List<Stmt> code = new ArrayList<>(Stmts.define(part.variable(), first.value(), first.span()));
    while (!effects.isEmpty() && isOldValue(effects.getFirst(), locals)) {
      code.add(effects.removeFirst());
    }
    code.add(new If(both ? part : Integers.not(part), effects, List.of(), branch.span()));
    Expr whole = Exprs.binary(both ? BinaryOp.AND : BinaryOp.OR, part, second.value());
    code.add(new Assign(holds, whole, second.span()));
    return Optional.of(code);
  }

  /** A copy that a front end has made for one expression, and that may as well be made earlier. */
  private static boolean isOldValue(Stmt stmt, Set<Variable> locals) {
    return stmt instanceof Assign copy
        && locals.contains(copy.target().variable())
        && !copy.target().variable().span().isKnown()
        && copy.value() instanceof Load source
        && source.variable().isScalar();
  }
}
