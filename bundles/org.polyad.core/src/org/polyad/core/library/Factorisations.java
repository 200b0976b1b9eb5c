package org.polyad.core.library;

import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.library.Operand.Matrix;
import org.polyad.core.library.Operand.Vector;

/**
 * Both derivatives come from the factors alone. A factorisation that reports a failure has none:
 * its tangent is NaN, and so is its adjoint unless nothing depends on the factors.
 */
final class Factorisations {
  private Factorisations() {}

  /**
   * {@code C = L * transpose(L)}, where C is seen by its lower half. Then {@code dL = L *
   * half(inverse(L) * dC * transpose(inverse(L)))}, where half keeps the lower triangle and halves
   * the diagonal.
   */
  record Cholesky() implements Rule {
    @Override
    public void tangent(Forward call) {
      Algebra algebra = call.algebra();
      Matrix factor = call.value(Formal.C).matrix();
      Matrix target = call.target(Formal.C).matrix();
      afterSuccess(
          call,
          () -> {
            Matrix work = algebra.duplicate("work", target).matrix().whole();
            algebra.copy(target.transposed(), work.half(Flag.YES, Flag.YES));
            onBothSides(algebra, factor, work);
            halve(algebra, work);
            algebra.multiply(factor, work);
            algebra.copy(work, target);
          });
    }

    @Override
    public void adjoint(Backward call) {
      Algebra algebra = call.algebra();
      Matrix factor = call.after(Formal.C).matrix();
      Matrix seed = call.target(Formal.C).matrix();
      afterSuccess(
          call,
          () -> {
            Matrix work = algebra.duplicate("work", seed).matrix().whole();
            algebra.multiply(factor.transposed(), work);
            halve(algebra, work);
            onBothSides(algebra, factor.transposed(), work);
            algebra.copy(work, seed);
            algebra.add(algebra.one(), work.transposed(), seed.half(Flag.NO, Flag.YES));
          });
    }

    private static void onBothSides(Algebra algebra, Matrix triangle, Matrix work) {
      algebra.solve(triangle, work);
      algebra.solve(triangle, work.transposed());
    }

    private static void halve(Algebra algebra, Matrix work) {
      algebra.clear(work.half(Flag.YES, Flag.YES));
      algebra.scaleDiagonal(0.5, work);
    }
  }

  /**
   * {@code P * C = L * U}. With {@code F = inverse(L) * P * dC * inverse(U)} for the leading
   * square, {@code dL = L * below(F)} and {@code dU = above(F) * U}. The rows under that square, or
   * the columns beside it, follow from the product rule.
   */
  record Lu() implements Rule {
    @Override
    public void tangent(Forward call) {
      Algebra algebra = call.algebra();
      Vector pivots = call.value(Formal.PIVOTS).vector();
      Blocks factors = new Blocks(call.value(Formal.C).matrix(), pivots.length());
      Blocks d = new Blocks(call.target(Formal.C).matrix(), pivots.length());
      afterSuccess(
          call,
          () -> {
            algebra.permute(pivots, d.all());
            algebra.solve(factors.lower(), d.top());
            algebra.solve(factors.upper().transposed(), d.left().transposed());
            Blocks.Halves f = d.halves(algebra);
            d.ifWide(
                algebra,
                () ->
                    algebra.addProduct(
                        algebra.minusOne(), f.below(), factors.beside(), d.beside()));
            d.ifTall(
                algebra,
                () ->
                    algebra.addProduct(algebra.minusOne(), factors.under(), f.above(), d.under()));
            algebra.multiply(factors.lower(), f.below());
            algebra.multiply(factors.upper().transposed(), f.above().transposed());
            d.take(algebra, f);
          });
    }

    @Override
    public void adjoint(Backward call) {
      Algebra algebra = call.algebra();
      Vector pivots = call.after(Formal.PIVOTS).vector();
      Blocks factors = new Blocks(call.after(Formal.C).matrix(), pivots.length());
      Blocks d = new Blocks(call.target(Formal.C).matrix(), pivots.length());
      afterSuccess(
          call,
          () -> {
            Blocks.Halves f = d.halves(algebra);
            algebra.multiply(factors.lower().transposed(), f.below());
            algebra.multiply(factors.upper(), f.above().transposed());
            d.ifWide(
                algebra,
                () ->
                    algebra.addOuter(algebra.minusOne(), d.beside(), factors.beside(), f.below()));
            d.ifTall(
                algebra,
                () ->
                    algebra.addProduct(
                        algebra.minusOne(), factors.under().transposed(), d.under(), f.above()));
            d.take(algebra, f);
            algebra.solve(factors.upper(), d.left().transposed());
            algebra.solve(factors.lower().transposed(), d.top());
            algebra.permuteBack(pivots, d.all());
          });
    }
  }

  /** A matrix that is cut at its leading square, of this order. */
  private record Blocks(Matrix all, Expr order) {
    /** Two full squares, each with one triangle of another. */
    record Halves(Matrix below, Matrix above) {}

    Matrix top() {
      return all.block(Integers.ZERO, Integers.ZERO, order, all.columns());
    }

    Matrix left() {
      return all.block(Integers.ZERO, Integers.ZERO, all.rows(), order);
    }

    Matrix lower() {
      return all.block(Integers.ZERO, Integers.ZERO, order, order).half(Flag.NO, Flag.YES);
    }

    Matrix upper() {
      return lower().half(Flag.YES, Flag.NO);
    }

    Matrix beside() {
      return all.block(Integers.ZERO, order, order, Integers.minus(all.columns(), order));
    }

    Matrix under() {
      return all.block(order, Integers.ZERO, Integers.minus(all.rows(), order), order);
    }

    void ifWide(Algebra algebra, Runnable work) {
      algebra.script().when(BinaryOp.GREATER, all.columns(), all.rows(), work);
    }

    void ifTall(Algebra algebra, Runnable work) {
      algebra.script().when(BinaryOp.GREATER, all.rows(), all.columns(), work);
    }

    Halves halves(Algebra algebra) {
      return new Halves(
          algebra.duplicate("below", lower()).matrix().whole(),
          algebra.duplicate("above", upper()).matrix().whole());
    }

    void take(Algebra algebra, Halves halves) {
      algebra.copy(halves.below(), lower());
      algebra.copy(halves.above(), upper());
    }
  }

  private static void afterSuccess(Forward call, Runnable work) {
    call.run();
    call.script()
        .either(
            isZero(call.arguments().get(Formal.RESULT)),
            work,
            () -> spoil(call.script(), call.target(Formal.C)));
  }

  private static void afterSuccess(Backward call, Runnable work) {
    Script script = call.script();
    Operand seed = call.target(Formal.C);
    script.either(
        isZero(call.result()),
        work,
        () -> {
          Load used = script.declare("used", Type.INT);
          script.each(
              seed,
              element ->
                  script.when(isZero(element).not(), () -> script.assign(used, Operand.ONE)));
          script.when(isZero(used).not(), () -> spoil(script, seed));
        });
  }

  private static Flag isZero(Expr value) {
    return Flag.of(Exprs.binary(BinaryOp.EQUAL, value, Integers.ZERO));
  }

  private static void spoil(Script script, Operand derivative) {
    script.each(derivative, element -> script.assign(element, script.real(Double.NaN)));
  }
}
