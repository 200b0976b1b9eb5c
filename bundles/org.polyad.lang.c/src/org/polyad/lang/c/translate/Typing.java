package org.polyad.lang.c.translate;

import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.polyad.core.ir.DataType;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.GenericSelection;

/** Gives {@code _Generic} the types of a whole program. */
record Typing(Frame frame) implements GenericSelection.Typing<DataType> {
  @Override
  public DataType of(IASTExpression value) {
    return frame.capture(() -> frame.expressions.value(value)).value().type();
  }

  @Override
  public Optional<DataType> named(IASTTypeId type) {
    return Optional.of(frame.types.unsized(type.getAbstractDeclarator()))
        .filter(own -> !own.constant())
        .map(Types.Qualified::type);
  }

  @Override
  public boolean isExact(DataType type) {
    return type.isReal() || type instanceof DataType.Complex;
  }

  @Override
  public Span span(IASTExpression node) {
    return frame.span(node);
  }
}
