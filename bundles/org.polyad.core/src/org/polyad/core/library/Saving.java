package org.polyad.core.library;

import java.util.List;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Code that copies just the elements of an operand, or the result, into a new variable.
 *
 * @param source the variable that it reads
 * @param sizes defines the scalars that the declaration reads
 */
public record Saving(
    Need need, Variable source, List<Stmt> sizes, Declare declaration, Stmt filling) {
  /**
   * A value that an adjoint asks for.
   *
   * @param after whether it is as the call left it, or else as the call found it
   */
  public record Need(String operand, boolean after) {}

  static Saving of(Invoke invoke, Need need) {
    Symbol symbol = Symbol.of(invoke);
    LibraryCall call = new LibraryCall(symbol, LibraryCall.arguments(invoke));
    Formal formal = Formal.valueOf(need.operand());
    Load first = (Load) call.get(formal);
    String name = first.variable().name() + "_copy";
    Script script = new Script(symbol, invoke.span());
    if (formal == Formal.RESULT) {
      script.define(name, first);
    } else {
      Operand operand = call.operand(formal);
      script.each(operand, script.like(name, operand), (from, to) -> script.assign(to, from));
    }
    List<Stmt> code = script.statements();
    int last = code.size() - 1;
    return new Saving(
        need,
        first.variable(),
        code.subList(0, last - 1),
        (Declare) code.get(last - 1),
        code.get(last));
  }

  public List<Stmt> statements() {
    return Stmts.concat(sizes, List.of(declaration, filling));
  }
}
