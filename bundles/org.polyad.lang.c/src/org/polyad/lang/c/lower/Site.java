package org.polyad.lang.c.lower;

import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.MathSite;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;

/**
 * One call.
 *
 * @param name of the function, as the library has it
 * @param used whether its value is
 */
record Site(
    Lowering lowering, IASTFunctionCallExpression source, String name, boolean used, Span span)
    implements MathSite<Value> {

  @Override
  public List<Value> arguments(int count) {
    return lowering.order.evaluate(source, expressions(count), lowering.expressions::value);
  }

  @Override
  public Expr number(Value argument) {
    return Operators.number(argument, span);
  }

  @Override
  public void store(Value pointer, Expr value) {
    lowering.accesses.write(Operators.pointer(pointer, span).pointee(), new Numeric(value), span);
  }

  @Override
  public Expr stable(String wish, Expr value) {
    return lowering.code.stable(wish, value, span);
  }

  @Override
  public boolean isTypeGeneric() {
    return lowering.program.unit(source).isTypeGeneric();
  }

  /** A size in bytes, as a signed number that keeps its value. */
  Expr bytes(Value size) {
    return lowering.code.stable("size", lowering.signs.index(Operators.integer(size, span)), span);
  }
}
