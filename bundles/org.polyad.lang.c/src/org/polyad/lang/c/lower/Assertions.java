package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;

/** Lowers {@code assert}. One that changes something makes the result depend on NDEBUG. */
final class Assertions {
  private final Lowering lowering;
  private final List<Assertion> withEffects = new ArrayList<>();

  private record Assertion(IASTExpression condition, List<Stmt> statements) {}

  Assertions(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr condition(IASTExpression source) {
    Piece<Expr> piece = lowering.code.capture(() -> lowering.expressions.condition(source));
    lowering.code.addAll(piece.statements());
    if (Effects.escape(piece.statements())) {
      withEffects.add(new Assertion(source, piece.statements()));
    }
    return piece.value();
  }

  /** Refuses such an assertion if nothing tells whether the build has NDEBUG. */
  void check(List<Stmt> body) {
    if (withEffects.isEmpty()) {
      return;
    }
    // A state that only assertions look at has no say in the result.
    Set<Span> own =
        withEffects.stream()
            .flatMap(one -> Stmts.all(one.statements()).stream())
            .filter(Invoke.class::isInstance)
            .map(Stmt::span)
            .collect(Collectors.toSet());
    Effects effects = new Effects(lowering, body, call -> !own.contains(call.span()));
    for (Assertion assertion : withEffects) {
      effects.of(assertion.statements(), List.of()).stream()
          .filter(Effects.Access::changes)
          .findFirst()
          .ifPresent(
              change ->
                  lowering
                      .program
                      .unit(assertion.condition())
                      .requireAssertions(
                          lowering.span(assertion.condition()),
                          "this assertion may change " + effects.subject(change)));
    }
  }
}
