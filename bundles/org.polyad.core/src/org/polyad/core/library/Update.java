package org.polyad.core.library;

import org.polyad.core.ir.Expr;
import org.polyad.core.library.Operand.Matrix;

/** {@code C = alpha * P + beta * C}, where P is a product of A and B. */
enum Update implements Rule {
  /** {@code P = A * B}. */
  GENERAL,
  /** {@code P = a * transpose(b)}. */
  OUTER,
  /** {@code P = A * B}, where a triangle stands for the symmetric A. */
  SYMMETRIC,
  /** One triangle of {@code P = A * transpose(A)}. */
  SQUARE,
  /** One triangle of {@code P = A * transpose(B) + B * transpose(A)}. */
  CROSS;

  private void addProduct(Algebra algebra, Expr factor, Operand a, Operand b, Operand target) {
    switch (this) {
      case GENERAL -> algebra.addProduct(factor, a.matrix(), b, target);
      case OUTER -> algebra.addOuter(factor, a, b, target.matrix());
      case SYMMETRIC -> algebra.addSymmetric(factor, a.matrix(), b, target);
      case SQUARE -> algebra.addSquare(factor, a.matrix(), target.matrix());
      case CROSS -> algebra.addCross(factor, a.matrix(), b.matrix(), target.matrix());
    }
  }

  private Formal second() {
    return this == SQUARE ? Formal.A : Formal.B;
  }

  @Override
  public void tangent(Forward call) {
    Algebra algebra = call.algebra();
    Expr alpha = call.arguments().factor(Formal.ALPHA);
    Operand a = call.value(Formal.A);
    Operand b = call.value(second());
    Operand target = call.target(Formal.C);
    algebra.scale(call.arguments().factor(Formal.BETA), target);
    call.scalar(Formal.BETA).ifPresent(slope -> algebra.add(slope, call.value(Formal.C), target));
    call.scalar(Formal.ALPHA).ifPresent(slope -> addProduct(algebra, slope, a, b, target));
    call.tangent(Formal.A)
        .ifPresent(
            slope -> (this == SQUARE ? CROSS : this).addProduct(algebra, alpha, slope, b, target));
    call.tangent(Formal.B).ifPresent(slope -> addProduct(algebra, alpha, a, slope, target));
    call.run();
  }

  @Override
  public void adjoint(Backward call) {
    Algebra algebra = call.algebra();
    Operand seed = call.target(Formal.C);
    call.scalar(
        Formal.ALPHA,
        () -> {
          Operand product = call.script().like("product", seed);
          addProduct(algebra, algebra.one(), call.before(Formal.A), call.before(second()), product);
          return algebra.inner(seed, product);
        });
    call.scalar(Formal.BETA, () -> algebra.inner(seed, call.before(Formal.C)));
    if (call.varies(Formal.A) || call.varies(Formal.B)) {
      Expr alpha = call.arguments().factor(Formal.ALPHA);
      Operand weights = this == SQUARE || this == CROSS ? withTranspose(algebra, seed) : seed;
      call.adjoint(Formal.A)
          .ifPresent(adjoint -> toFirst(algebra, alpha, weights, call.before(second()), adjoint));
      call.adjoint(Formal.B)
          .ifPresent(adjoint -> toSecond(algebra, alpha, weights, call.before(Formal.A), adjoint));
    }
    algebra.scale(call.arguments().factor(Formal.BETA), seed);
  }

  /** One half of the sum of a triangle and its transpose. */
  private static Matrix withTranspose(Algebra algebra, Operand triangle) {
    Matrix sum = algebra.duplicate("weights", triangle).matrix();
    algebra.scaleDiagonal(2, sum);
    return sum;
  }

  private void toFirst(Algebra algebra, Expr alpha, Operand weights, Operand b, Operand adjoint) {
    switch (this) {
      case GENERAL -> algebra.addOuter(alpha, weights, b, adjoint.matrix());
      case OUTER -> algebra.addProduct(alpha, weights.matrix(), b, adjoint);
      case SYMMETRIC -> {
        Matrix half = adjoint.matrix();
        algebra.addOuter(alpha, weights, b, half);
        algebra.addOuter(alpha, b, weights, half.half(half.isUpper(), Flag.YES));
      }
      case SQUARE, CROSS -> algebra.addSymmetric(alpha, weights.matrix(), b, adjoint);
    }
  }

  private void toSecond(Algebra algebra, Expr alpha, Operand weights, Operand a, Operand adjoint) {
    switch (this) {
      case GENERAL -> algebra.addProduct(alpha, a.matrix().transposed(), weights, adjoint);
      case OUTER -> algebra.addProduct(alpha, weights.matrix().transposed(), a, adjoint);
      case SYMMETRIC -> algebra.addSymmetric(alpha, a.matrix(), weights, adjoint);
      case SQUARE, CROSS -> algebra.addSymmetric(alpha, weights.matrix(), a, adjoint);
    }
  }
}
