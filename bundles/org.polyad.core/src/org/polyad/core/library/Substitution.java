package org.polyad.core.library;

import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.library.Operand.Matrix;
import org.polyad.core.library.Operand.Vector;

/**
 * Solves with the factors of potrf or getrf: {@code C = inverse(upper) * inverse(lower) * C}. getrs
 * also exchanges rows, first or, if it is transposed, last.
 */
record Substitution() implements Rule {
  @Override
  public void tangent(Forward call) {
    call.run();
    Algebra algebra = call.algebra();
    LibraryCall arguments = call.arguments();
    Solves solves = new Solves(algebra, arguments, () -> call.value(Formal.PIVOTS).vector());
    Operand a = call.value(Formal.A);
    Optional<Operand> slope = call.tangent(Formal.A);
    Matrix target = call.target(Formal.C).matrix();
    Optional<Operand> last = slope.map(any -> solves.beforeExchanges(call.value(Formal.C)));
    solves.permuteIf(solves.transposed().not(), target);
    TriangleRules.solveTangent(
        algebra,
        solves.lower(a),
        slope.map(solves::lower),
        () -> solves.halfway(a, last.orElseThrow()),
        target);
    TriangleRules.solveTangent(
        algebra, solves.upper(a), slope.map(solves::upper), last::orElseThrow, target);
    solves.permuteBackIf(solves.transposed(), target);
  }

  @Override
  public void adjoint(Backward call) {
    Algebra algebra = call.algebra();
    LibraryCall arguments = call.arguments();
    Solves solves = new Solves(algebra, arguments, () -> call.before(Formal.PIVOTS).vector());
    Operand a = call.before(Formal.A);
    Optional<Operand> slope = call.adjoint(Formal.A);
    Matrix seed = call.target(Formal.C).matrix();
    Optional<Operand> last = slope.map(any -> solves.beforeExchanges(call.after(Formal.C)));
    solves.permuteIf(solves.transposed(), seed);
    TriangleRules.solveAdjoint(
        algebra, solves.upper(a), slope.map(solves::upper), last::orElseThrow, seed);
    TriangleRules.solveAdjoint(
        algebra,
        solves.lower(a),
        slope.map(solves::lower),
        () -> solves.halfway(a, last.orElseThrow()),
        seed);
    solves.permuteBackIf(solves.transposed().not(), seed);
  }

  /** The parts of one call. */
  private record Solves(Algebra algebra, LibraryCall call, Supplier<Vector> pivots) {
    boolean hasPivots() {
      return call.has(Formal.PIVOTS);
    }

    Flag transposed() {
      return call.flag(Formal.TRANSA);
    }

    Matrix lower(Operand a) {
      return hasPivots()
          ? a.matrix().transposedIf(transposed()).half(Flag.NO, transposed().not())
          : a.matrix();
    }

    Matrix upper(Operand a) {
      return hasPivots()
          ? a.matrix().transposedIf(transposed()).half(Flag.YES, transposed())
          : a.matrix().transposed();
    }

    void permuteIf(Flag wanted, Matrix target) {
      if (hasPivots()) {
        algebra.script().when(wanted, () -> algebra.permute(pivots.get(), target));
      }
    }

    void permuteBackIf(Flag wanted, Matrix target) {
      if (hasPivots()) {
        algebra.script().when(wanted, () -> algebra.permuteBack(pivots.get(), target));
      }
    }

    /** What the second solve gave. */
    Operand beforeExchanges(Operand solution) {
      if (transposed().equals(Flag.NO)) {
        return solution;
      }
      Matrix copy = algebra.duplicate("solution", solution).matrix();
      permuteIf(transposed(), copy);
      return copy;
    }

    /** What the first solve gave. */
    Operand halfway(Operand a, Operand last) {
      Operand product = algebra.duplicate("halfway", last);
      algebra.multiply(upper(a), product);
      return product;
    }
  }
}
