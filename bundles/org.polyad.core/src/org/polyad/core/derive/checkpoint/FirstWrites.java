package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.ranges.Sides;
import org.polyad.core.source.Span;

/**
 * Lets snapshots hold an array whose writes cannot be foreseen, without touching an element that
 * the function leaves alone: that one may not exist. An element joins them at its first write.
 * Until then it has had one value, which is thus right for every snapshot.
 *
 * <pre>
 * u[k] += v;   becomes   if (!u_written[k]) { u_written[k] = true; each copy of u[k] = u[k]; } u[k] += v;
 * </pre>
 *
 * @param offsets hold all that the forward sweep writes
 * @param marks for each of those, whether it has been written
 */
record FirstWrites(Variable array, Interval offsets, Variable marks) {
  static FirstWrites of(Variable array, Interval offsets) {
    return new FirstWrites(array, offsets, Ranges.marks(array, offsets));
  }

  /** The marks, as something to be copied. */
  State state(Span span) {
    return State.inBox(marks, true, marks.knownExtents(), span);
  }

  /**
   * The code to run before a statement.
   *
   * @param repeated whether the statement is computed again, where it may be rounded differently
   *     and nothing keeps it to the offsets
   */
  List<Stmt> before(Stmt stmt, boolean repeated, Copies copies) {
    if (!Stmts.blocks(stmt).isEmpty()) {
      return List.of();
    }
    List<Stmt> code = new ArrayList<>();
    for (Access write : new Accesses(List.of(stmt)).writesTo(array)) {
      Interval run = Sides.flat(write).orElseThrow().getFirst();
      Function<Expr, Stmt> join = offset -> join(offset, repeated, copies, stmt.span());
      Variable counter = Variable.scalar("k", Type.LONG, Span.NONE);
      code.add(
          run.low().equals(run.high())
              ? join.apply(run.low())
              : Integers.loop(
                  counter,
                  run.low(),
                  run.high(),
                  List.of(join.apply(Exprs.load(counter))),
                  stmt.span()));
    }
    return code;
  }

  /** Puts an element's value at a position in every copy. */
  interface Copies {
    List<Stmt> fill(Load element, Expr position);
  }

  private Stmt join(Expr offset, boolean repeated, Copies copies, Span span) {
    Expr position = Integers.minus(offset, offsets.low());
    Load mark = Exprs.load(marks, position);
    List<Expr> tests = new ArrayList<>();
    if (repeated) {
      tests.add(Integers.apply(BinaryOp.GREATER_EQUAL, offset, offsets.low()));
      tests.add(Integers.apply(BinaryOp.LESS_EQUAL, offset, offsets.high()));
    }
    tests.add(Integers.not(mark));
    return new If(
        Integers.all(tests),
        Stmts.concat(
            List.of(new Assign(mark, Exprs.TRUE, span)),
            copies.fill(Flattening.element(array, offset), position)),
        List.of(),
        span);
  }
}
