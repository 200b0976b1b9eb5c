package org.polyad.lang.c.common;

import java.util.Arrays;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * One call, as far as {@link MathCalls} needs it.
 *
 * @param <V> the value of an argument
 */
public interface MathSite<V> {
  /** Of the function, as the library has it. */
  String name();

  IASTFunctionCallExpression source();

  Span span();

  default int count() {
    return source().getArguments().length;
  }

  /** The arguments, of which there must be so many. */
  default List<IASTExpression> expressions(int count) {
    if (count != count()) {
      throw Rejection.at(
          span(),
          name()
              + " takes "
              + count
              + (count == 1 ? " argument" : " arguments")
              + ", but is given "
              + count());
    }
    return Arrays.stream(source().getArguments()).map(IASTExpression.class::cast).toList();
  }

  /** Evaluates the arguments, of which there must be so many. */
  List<V> arguments(int count);

  Expr number(V argument);

  default List<Expr> numbers(int count) {
    return arguments(count).stream().map(this::number).toList();
  }

  /** Writes through an argument that is a pointer. */
  void store(V pointer, Expr value);

  /** The present value, in a form that may be used often and at any later time. */
  Expr stable(String wish, Expr value);

  /** Whether the functions of math.h take the type of their arguments. */
  boolean isTypeGeneric();
}
