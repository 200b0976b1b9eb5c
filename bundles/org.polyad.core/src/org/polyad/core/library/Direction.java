package org.polyad.core.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Operand.Matrix;

/**
 * One of many directions, whose elements lie side by side. A vector of it has a longer stride, and
 * a matrix must be copied.
 *
 * @param varies whether a variable has an element for each direction
 * @param element that of this direction
 * @param count of the directions
 */
public record Direction(Predicate<Variable> varies, UnaryOperator<Load> element, Expr count) {
  /** What a call of BLAS in a derivative is for this direction. Its arrays must be contiguous. */
  public List<Stmt> of(Invoke invoke) {
    Symbol symbol = Symbol.of(invoke);
    Script script = new Script(symbol, invoke.span());
    Map<Formal, Expr> given = LibraryCall.arguments(invoke);
    LibraryCall call = new LibraryCall(symbol, LibraryCall.arguments(invoke));
    given.replaceAll((formal, value) -> Exprs.mapLoads(value, this::own));
    // Adding to a matrix keeps it a sum, which two inputs may share.
    boolean adds =
        symbol.operation().rule() instanceof Update && Exprs.is(call.factor(Formal.BETA), 1);
    List<Runnable> afterwards = new ArrayList<>();
    for (Formal formal : symbol.formals()) {
      if (!formal.isArray() || !varies.test(call.operand(formal).start().variable())) {
        continue;
      }
      if (call.operand(formal) instanceof Matrix matrix) {
        Matrix copy = script.like("direction", matrix).matrix();
        given.put(formal, copy.start());
        given.put(formal.step(), copy.lead());
        boolean written = symbol.operation().writes(formal);
        if (!written || !adds) {
          script.each(matrix, copy, (from, to) -> script.assign(to, own(from)));
        }
        if (written) {
          BiConsumer<Load, Expr> back = adds ? script::increment : script::assign;
          afterwards.add(() -> script.each(matrix, copy, (to, from) -> back.accept(own(to), from)));
        }
      } else {
        given.put(formal.step(), Integers.apply(BinaryOp.MULTIPLY, call.get(formal.step()), count));
      }
    }
    script.add(new LibraryCall(symbol, given).statement(invoke.span()));
    afterwards.forEach(Runnable::run);
    return script.statements();
  }

  private Load own(Load load) {
    return varies.test(load.variable()) ? element.apply(load) : load;
  }
}
