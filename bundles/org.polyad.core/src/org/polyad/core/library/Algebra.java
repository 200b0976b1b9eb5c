package org.polyad.core.library;

import java.util.function.BiConsumer;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.library.Operand.Matrix;
import org.polyad.core.library.Operand.Vector;

/**
 * Linear algebra on operands, as calls of BLAS. Each method writes only the elements of its target,
 * which is the last operand, and takes vectors and matrices alike.
 */
record Algebra(Script script) {
  Expr one() {
    return script.real(1);
  }

  Expr minusOne() {
    return script.real(-1);
  }

  /** Zero wins, since the library does not read what it multiplies by zero. */
  static Expr times(Expr factor, Expr value) {
    if (Exprs.is(factor, 0)) {
      return factor;
    }
    return factor instanceof RealConst ? Reals.times(factor, value) : Reals.scale(factor, value);
  }

  void scale(Expr factor, Operand target) {
    if (!Exprs.is(factor, 1)) {
      script.each(target, element -> script.assign(element, times(factor, element)));
    }
  }

  void clear(Operand target) {
    scale(script.real(0), target);
  }

  void scaleDiagonal(double factor, Matrix target) {
    script.loop(
        "i",
        Integers.ZERO,
        target.rows(),
        i -> script.assign(target.element(i, i), times(script.real(factor), target.element(i, i))));
  }

  /** Visits the runs of one operand that lie together in memory, with those of another. */
  private void lines(Operand one, Operand other, BiConsumer<Vector, Vector> body) {
    if (one instanceof Vector vector) {
      body.accept(vector, other.vector());
      return;
    }
    Matrix stored = one.matrix().stored();
    Matrix beside = other.matrix().transposedIf(one.matrix().flipped());
    columns(
        stored,
        (j, top, size) -> body.accept(stored.column(j, top, size), beside.column(j, top, size)));
  }

  /** What is done with the rows that are used of one column. */
  @FunctionalInterface
  private interface Column {
    void visit(Expr column, Expr top, Expr size);
  }

  private void columns(Matrix matrix, Column body) {
    script.loop(
        "j",
        Integers.ZERO,
        matrix.columns(),
        j -> body.visit(j, matrix.top(j), Integers.minus(matrix.bottom(j), matrix.top(j))));
  }

  void copy(Operand source, Operand target) {
    lines(target, source, (to, from) -> script.call(Operation.COPY, to.length(), from, to));
  }

  /** A new array with the same elements. Beyond a triangle it holds zeros. */
  Operand duplicate(String name, Operand source) {
    Operand copy = script.like(name, source);
    copy(source, copy);
    return copy;
  }

  /** {@code target += factor * source}. A sum into one element is not left to the library. */
  void add(Expr factor, Operand source, Operand target) {
    lines(
        target,
        source,
        (to, from) ->
            script.either(
                to.stands(),
                () ->
                    script.loop(
                        "i",
                        Integers.ZERO,
                        to.length(),
                        i -> script.increment(to.start(), times(factor, from.element(i)))),
                () -> script.call(Operation.AXPY, to.length(), factor, from, to)));
  }

  /** The sum of the products of the first operand's elements with those of the second. */
  Expr inner(Operand one, Operand other) {
    Load sum = script.declareReal("inner");
    if (one instanceof Vector vector) {
      script.call(Operation.DOT, vector.length(), vector, other, sum);
    } else {
      lines(one, other, (left, right) -> script.increment(sum, inner(left, right)));
    }
    return sum;
  }

  /** {@code target += factor * left * right}. */
  void addProduct(Expr factor, Matrix left, Operand right, Operand target) {
    if (target instanceof Matrix matrix) {
      script.either(
          matrix.flipped(),
          () ->
              byColumns(
                  factor, right.matrix().transposed(), left.transposed(), matrix.transposed()),
          () -> byColumns(factor, left, right.matrix(), matrix));
    } else {
      Matrix a = left.stored();
      script.call(
          Operation.GEMV, left.flipped(), a.rows(), a.columns(), factor, a, right, one(), target);
    }
  }

  private void byColumns(Expr factor, Matrix left, Matrix right, Matrix target) {
    script.call(
        Operation.GEMM,
        left.flipped(),
        right.flipped(),
        target.rows(),
        target.columns(),
        left.columns(),
        factor,
        left,
        right,
        one(),
        target);
  }

  /** {@code target += factor * left * transpose(right)}, also within a triangle. */
  void addOuter(Expr factor, Operand left, Operand right, Matrix target) {
    if (left instanceof Vector vector) {
      script.either(
          target.flipped(),
          () -> outerByColumns(factor, right.vector(), vector, target.transposed()),
          () -> outerByColumns(factor, vector, right.vector(), target));
    } else if (target.triangle().isEmpty()) {
      addProduct(factor, left.matrix(), right.matrix().transposed(), target);
    } else {
      Matrix square = script.like("square", target.whole()).matrix();
      addOuter(factor, left, right, square);
      add(one(), square, target);
    }
  }

  /** The target is known not to be flipped, though its flag may not show that. */
  private void outerByColumns(Expr factor, Vector left, Vector right, Matrix target) {
    if (target.triangle().isEmpty()) {
      script.call(Operation.GER, target.rows(), target.columns(), factor, left, right, target);
    } else {
      Matrix stored = target.knownAs(Flag.NO);
      columns(
          stored,
          (j, top, size) ->
              add(
                  times(factor, right.element(j)),
                  left.part(top, size),
                  stored.column(j, top, size)));
    }
  }

  /** {@code target += factor * S * right}, where a triangle stands for the symmetric S. */
  void addSymmetric(Expr factor, Matrix half, Operand right, Operand target) {
    Flag upper = half.stored().isUpper();
    if (target instanceof Matrix matrix) {
      Matrix c = matrix.stored();
      script.call(
          Operation.SYMM,
          matrix.flipped(),
          upper,
          c.rows(),
          c.columns(),
          factor,
          half,
          right,
          one(),
          c);
    } else {
      script.call(Operation.SYMV, upper, half.rows(), factor, half, right, one(), target);
    }
  }

  /** {@code half += factor * a * transpose(a)}. */
  void addSquare(Expr factor, Matrix a, Matrix half) {
    Flag upper = half.stored().isUpper();
    script.call(Operation.SYRK, upper, a.flipped(), a.rows(), a.columns(), factor, a, one(), half);
  }

  /** {@code half += factor * (a * transpose(b) + b * transpose(a))}, where a and b lie alike. */
  void addCross(Expr factor, Matrix a, Matrix b, Matrix half) {
    Flag upper = half.stored().isUpper();
    script.call(
        Operation.SYR2K, upper, a.flipped(), a.rows(), a.columns(), factor, a, b, one(), half);
  }

  /** {@code target = triangle * target}. */
  void multiply(Matrix triangle, Operand target) {
    apply(Operation.TRMV, Operation.TRMM, triangle, target);
  }

  /** {@code target = inverse(triangle) * target}. */
  void solve(Matrix triangle, Operand target) {
    apply(Operation.TRSV, Operation.TRSM, triangle, target);
  }

  private void apply(Operation onVector, Operation onMatrix, Matrix triangle, Operand target) {
    Flag upper = triangle.stored().isUpper();
    Flag unit = triangle.isStrict();
    if (target instanceof Matrix matrix) {
      Flag right = matrix.flipped();
      Flag transposed = triangle.flipped().xor(right);
      Matrix b = matrix.stored();
      script.call(
          onMatrix, right, upper, transposed, unit, b.rows(), b.columns(), one(), triangle, b);
    } else {
      script.call(onVector, upper, triangle.flipped(), unit, triangle.rows(), triangle, target);
    }
  }

  /** {@code target += factor * slope * right}. The slope of a unit diagonal is zero. */
  void addTriangular(Expr factor, Matrix slope, Operand right, Operand target) {
    Matrix plain =
        slope.isStrict().equals(Flag.NO)
            ? slope
            : duplicate("strict", slope).matrix().half(slope.isUpper(), Flag.NO);
    Operand product = duplicate("product", right);
    multiply(plain, product);
    add(factor, product, target);
  }

  /** Exchanges rows as getrf did. */
  void permute(Vector pivots, Matrix target) {
    script.loop("k", Integers.ZERO, pivots.length(), k -> exchange(k, pivots, target));
  }

  /** The inverse of {@link #permute}. */
  void permuteBack(Vector pivots, Matrix target) {
    script.loopBack("k", Integers.ZERO, pivots.length(), k -> exchange(k, pivots, target));
  }

  private void exchange(Expr row, Vector pivots, Matrix target) {
    Expr other = script.define("pivot", Integers.plus(pivots.element(row), -1));
    script.when(
        BinaryOp.NOT_EQUAL,
        row,
        other,
        () -> script.call(Operation.SWAP, target.columns(), target.row(row), target.row(other)));
  }
}
