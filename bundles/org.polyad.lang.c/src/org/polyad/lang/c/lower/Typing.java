package org.polyad.lang.c.lower;

import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTTypeId;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.syntax.GenericSelection;

/** Gives {@code _Generic} the types of a kernel. */
record Typing(Lowering lowering) implements GenericSelection.Typing<CType> {
  @Override
  public CType of(IASTExpression value) {
    return lowering.code.capture(() -> lowering.expressions.value(value)).value().type();
  }

  @Override
  public Optional<CType> named(IASTTypeId type) {
    return Optional.of(lowering.types.unsized(type.getAbstractDeclarator()))
        .filter(own -> !own.constant())
        .map(Types.Qualified::type);
  }

  @Override
  public boolean isExact(CType type) {
    return type instanceof CType.Scalar(Type number) && number.isReal();
  }

  @Override
  public Span span(IASTExpression node) {
    return lowering.span(node);
  }
}
