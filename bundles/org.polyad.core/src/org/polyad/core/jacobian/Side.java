package org.polyad.core.jacobian;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.vector.Shape;

/**
 * The rows or the columns of a Jacobian: the elements of some variables, one variable after the
 * other.
 */
record Side(List<Shape> shapes, List<String> names) {
  /** An element, and the number of its row or column. */
  record Element(Variable variable, List<Expr> subscripts, Expr number) {}

  /** How many there are. */
  Expr count() {
    return shapes.stream().map(Shape::count).reduce(Integers.ZERO, Integers::plus);
  }

  /** For the header. */
  String describe() {
    return String.join(", then ", names);
  }

  /**
   * Runs some code on each element, on threads if that is allowed. What it writes for one element,
   * it must not touch for another.
   */
  List<Stmt> visit(boolean parallel, Function<Element, List<Stmt>> code) {
    List<Stmt> all = new ArrayList<>();
    Expr offset = Integers.ZERO;
    for (Shape shape : shapes) {
      Expr first = offset;
      if (shape.isRectangle()) {
        List<Stmt> nest =
            shape.visit(
                at ->
                    code.apply(
                        new Element(
                            shape.variable(), at, Integers.plus(first, number(shape, at)))));
        all.addAll(parallel && !(shape.count() instanceof IntConst) ? onThreads(nest) : nest);
      } else {
        Load next = Steps.scalar("number", Type.LONG);
        all.addAll(Steps.define(next, first));
        all.addAll(
            shape.visit(
                at ->
                    Stmts.concat(
                        code.apply(new Element(shape.variable(), at, next)),
                        List.of(Steps.add(next, Steps.ONE)))));
      }
      offset = Integers.plus(offset, shape.count());
    }
    return all;
  }

  private static List<Stmt> onThreads(List<Stmt> nest) {
    For loop = (For) nest.getFirst();
    // No analysis can see that the starts of a compressed matrix's rows never fall.
    Set<Variable> written =
        Stmts.written(
            Stmts.all(loop.body()).stream()
                .filter(stmt -> stmt instanceof For row && !Integers.isHarmless(row.first()))
                .toList());
    written.removeAll(Stmts.declared(nest));
    return List.of(
        loop.run(new Execution.Threads(List.of(), Work.of(loop), false, Vouched.owning(written))));
  }

  private static Expr number(Shape shape, List<Expr> subscripts) {
    Expr number = Integers.ZERO;
    for (int at = 0; at < subscripts.size(); at++) {
      Expr width = Exprs.cast(Type.LONG, shape.length().apply(subscripts.subList(0, at)));
      number = Integers.plus(Integers.apply(BinaryOp.MULTIPLY, number, width), subscripts.get(at));
    }
    return number;
  }
}
