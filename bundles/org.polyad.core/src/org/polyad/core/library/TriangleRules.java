package org.polyad.core.library;

import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.library.Operand.Matrix;

/** Products and solves in place, with a triangle A. */
final class TriangleRules {
  private TriangleRules() {}

  /** {@code C = alpha * A * C}. */
  record Product() implements Rule {
    @Override
    public void tangent(Forward call) {
      Algebra algebra = call.algebra();
      Expr alpha = call.arguments().factor(Formal.ALPHA);
      Operand target = call.target(Formal.C);
      unlessZero(
          call.script(),
          alpha,
          call.scalar(Formal.ALPHA).isPresent(),
          () -> {
            scaleTangent(call);
            algebra.multiply(call.value(Formal.A).matrix(), target);
            call.tangent(Formal.A)
                .ifPresent(
                    slope ->
                        algebra.addTriangular(alpha, slope.matrix(), call.value(Formal.C), target));
          },
          target);
      call.run();
    }

    @Override
    public void adjoint(Backward call) {
      Algebra algebra = call.algebra();
      Expr alpha = call.arguments().factor(Formal.ALPHA);
      Operand seed = call.target(Formal.C);
      call.adjoint(Formal.A)
          .ifPresent(a -> algebra.addOuter(alpha, seed, call.before(Formal.C), a.matrix()));
      algebra.multiply(call.before(Formal.A).matrix().transposed(), seed);
      scaleAdjoint(call);
    }
  }

  /** {@code C = alpha * inverse(A) * C}. */
  record Solve() implements Rule {
    @Override
    public void tangent(Forward call) {
      Operand target = call.target(Formal.C);
      scaleTangent(call);
      call.run();
      unlessZero(
          call.script(),
          call.arguments().factor(Formal.ALPHA),
          call.scalar(Formal.ALPHA).isPresent(),
          () ->
              solveTangent(
                  call.algebra(),
                  call.value(Formal.A).matrix(),
                  call.tangent(Formal.A).map(Operand::matrix),
                  () -> call.value(Formal.C),
                  target),
          target);
    }

    @Override
    public void adjoint(Backward call) {
      Operand seed = call.target(Formal.C);
      unlessZero(
          call.script(),
          call.arguments().factor(Formal.ALPHA),
          call.varies(Formal.ALPHA),
          () -> {
            solveAdjoint(
                call.algebra(),
                call.before(Formal.A).matrix(),
                call.adjoint(Formal.A).map(Operand::matrix),
                () -> call.after(Formal.C),
                seed);
            scaleAdjoint(call);
          },
          seed);
    }
  }

  /** Makes the tangent of a right-hand side that of the solution. */
  static void solveTangent(
      Algebra algebra,
      Matrix triangle,
      Optional<Matrix> slope,
      Supplier<Operand> solution,
      Operand target) {
    slope.ifPresent(
        tangent -> algebra.addTriangular(algebra.minusOne(), tangent, solution.get(), target));
    algebra.solve(triangle, target);
  }

  /** Makes the adjoint of a solution that of the right-hand side. */
  static void solveAdjoint(
      Algebra algebra,
      Matrix triangle,
      Optional<Matrix> slope,
      Supplier<Operand> solution,
      Operand seed) {
    algebra.solve(triangle.transposed(), seed);
    slope.ifPresent(adjoint -> algebra.addOuter(algebra.minusOne(), seed, solution.get(), adjoint));
  }

  /** Of {@code C *= alpha}. */
  private static void scaleTangent(Forward call) {
    Operand target = call.target(Formal.C);
    call.algebra().scale(call.arguments().factor(Formal.ALPHA), target);
    call.scalar(Formal.ALPHA)
        .ifPresent(slope -> call.algebra().add(slope, call.value(Formal.C), target));
  }

  private static void scaleAdjoint(Backward call) {
    Operand seed = call.target(Formal.C);
    call.scalar(Formal.ALPHA, () -> call.algebra().inner(seed, call.before(Formal.C)));
    call.algebra().scale(call.arguments().factor(Formal.ALPHA), seed);
  }

  /** Where alpha is zero and stays so, the call only clears C, and A may be singular or unset. */
  private static void unlessZero(
      Script script, Expr alpha, boolean varies, Runnable work, Operand derivative) {
    Flag zero =
        varies || alpha instanceof RealConst
            ? Exprs.is(alpha, 0) ? Flag.YES : Flag.NO
            : Flag.of(Exprs.binary(BinaryOp.EQUAL, alpha, script.real(0)));
    script.either(zero, () -> new Algebra(script).clear(derivative), work);
  }
}
