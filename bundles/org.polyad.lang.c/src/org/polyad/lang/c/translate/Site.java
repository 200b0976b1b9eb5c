package org.polyad.lang.c.translate;

import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.MathSite;

/**
 * One call.
 *
 * @param name of the function, as the library has it
 */
record Site(Frame frame, IASTFunctionCallExpression source, String name) implements MathSite<Term> {
  @Override
  public Span span() {
    return frame.span(source);
  }

  IASTExpression expression(int position) {
    return (IASTExpression) source.getArguments()[position];
  }

  @Override
  public List<Term> arguments(int count) {
    return frame.unordered(source, expressions(count), frame.expressions::value);
  }

  @Override
  public Expr number(Term argument) {
    if (argument instanceof Term.Pair && isTypeGeneric()) {
      throw Rejection.at(
          span(),
          "the complex form of " + name + " must be called by its own name",
          "use the function of complex.h");
    }
    return argument.number(span());
  }

  @Override
  public void store(Term pointer, Expr value) {
    frame.write(pointer.address(span()).pointee(), Term.of(value), span());
  }

  @Override
  public Expr stable(String wish, Expr value) {
    return frame.stable(wish, value, span());
  }

  @Override
  public boolean isTypeGeneric() {
    return frame.translation.program.unit(source).isTypeGeneric();
  }
}
