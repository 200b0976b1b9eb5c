package org.polyad.core.library;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.library.Operand.Matrix;
import org.polyad.core.library.Operand.Vector;
import org.polyad.core.source.Span;

/** The arguments of one call by their names, and the operands that they describe. */
final class LibraryCall {
  private final Symbol symbol;
  private final Map<Formal, Expr> given;
  private final Map<Formal, Flag> flags = new EnumMap<>(Formal.class);

  /**
   * @param given scalars, and for arrays and the result, their first elements
   * @param named may give the test of an option a variable
   */
  LibraryCall(Symbol symbol, Map<Formal, Expr> given, BiFunction<String, Expr, Expr> named) {
    this.symbol = symbol;
    this.given = given;
    for (Formal formal : symbol.formals()) {
      if (formal.kind() == Formal.Kind.OPTION) {
        flags.put(formal, Flag.of(named.apply(meaning(formal), symbol.isSet(formal, get(formal)))));
      }
    }
  }

  LibraryCall(Symbol symbol, Map<Formal, Expr> given) {
    this(symbol, given, (name, test) -> test);
  }

  /** The inverse of {@link #statement}. */
  static Map<Formal, Expr> arguments(Invoke call) {
    Map<Formal, Expr> given = new EnumMap<>(Formal.class);
    List<Formal> formals = Symbol.of(call).formals();
    for (int at = 0; at < formals.size(); at++) {
      Argument argument = call.arguments().get(at);
      given.put(
          formals.get(at),
          argument instanceof Argument.Address address
              ? address.start()
              : ((Argument.Value) argument).value());
    }
    call.result().ifPresent(result -> given.put(Formal.RESULT, result));
    return given;
  }

  private static String meaning(Formal option) {
    return switch (option) {
      case LAYOUT -> "by_rows";
      case SIDE -> "on_right";
      case UPLO -> "upper";
      case DIAG -> "unit";
      default -> "transposed";
    };
  }

  Invoke statement(Span span) {
    List<Argument> arguments = new ArrayList<>();
    for (Formal formal : symbol.formals()) {
      arguments.add(
          formal.isArray()
              ? new Argument.Address(
                  (Load) get(formal),
                  Optional.of(operand(formal).count()),
                  symbol.operation().writes(formal) ? Intent.INOUT : Intent.IN)
              : new Argument.Value(Exprs.cast(symbol.type(formal), get(formal))));
    }
    return new Invoke(
        new CInterface(symbol, false).external(),
        arguments,
        Optional.ofNullable(given.get(Formal.RESULT)).map(Load.class::cast),
        span);
  }

  boolean has(Formal formal) {
    return given.containsKey(formal);
  }

  Expr get(Formal formal) {
    return Objects.requireNonNull(given.get(formal));
  }

  /** Alpha or beta, which is 1 for a routine that lacks it. */
  Expr factor(Formal formal) {
    return given.getOrDefault(formal, Exprs.constant(1, symbol.real()));
  }

  Flag flag(Formal option) {
    return flags.getOrDefault(option, Flag.NO);
  }

  /** A product or a solve from the right is seen transposed, as one from the left. */
  Operand operand(Formal array) {
    Expr n = get(Formal.N);
    boolean first = array == Formal.A;
    Flag transposed = flag(Formal.TRANSA);
    return switch (symbol.operation()) {
      case DOT, NRM2, AXPY, COPY, SWAP -> vector(array, n);
      case SCAL -> vector(array, unlessEmpty(n, get(Formal.LDC)));
      case GEMV -> ofMatrixTimesVector(array);
      case GEMM ->
          first
              ? turned(array, get(Formal.M), get(Formal.K), transposed)
              : array == Formal.B
                  ? turned(array, get(Formal.K), n, flag(Formal.TRANSB))
                  : matrix(array, get(Formal.M), n);
      case GER ->
          array == Formal.C
              ? matrix(array, get(Formal.M), n)
              : vector(array, first ? get(Formal.M) : n);
      case SYMV, TRMV, TRSV ->
          first ? triangle(array, n).transposedIf(transposed) : vector(array, n);
      case SYMM, TRMM, TRSM ->
          (first
                  ? triangle(array, flag(Formal.SIDE).pick(n, get(Formal.M)))
                      .transposedIf(transposed)
                  : matrix(array, get(Formal.M), n))
              .transposedIf(flag(Formal.SIDE));
      case SYRK, SYR2K ->
          array == Formal.C ? triangle(array, n) : turned(array, n, get(Formal.K), transposed);
      case POTRF -> triangle(array, n).transposedIf(flag(Formal.UPLO));
      case POTRS ->
          first
              ? triangle(array, n).transposedIf(flag(Formal.UPLO))
              : matrix(array, n, get(Formal.K));
      case GETRF ->
          array == Formal.C
              ? matrix(array, get(Formal.M), n)
              : pivots(Integers.min(get(Formal.M), n));
      case GETRS, GESV ->
          array == Formal.PIVOTS ? pivots(n) : matrix(array, n, first ? n : get(Formal.K));
    };
  }

  /** With an empty matrix gemv does nothing, not even scale its target. */
  private Operand ofMatrixTimesVector(Formal array) {
    Matrix a = matrix(Formal.A, get(Formal.M), get(Formal.N)).transposedIf(flag(Formal.TRANSA));
    return switch (array) {
      case A -> a;
      case B -> vector(array, unlessEmpty(a.columns(), a.rows()));
      default -> vector(array, unlessEmpty(a.rows(), a.columns()));
    };
  }

  private static Expr unlessEmpty(Expr size, Expr other) {
    return size.equals(other)
        ? size
        : Flag.of(Integers.apply(BinaryOp.GREATER, other, Integers.ZERO)).pick(size, Integers.ZERO);
  }

  private Vector vector(Formal array, Expr length) {
    return new Vector((Load) get(array), length, get(array.step()));
  }

  private Vector pivots(Expr length) {
    return new Vector((Load) get(Formal.PIVOTS), length, Operand.ONE);
  }

  private Matrix matrix(Formal array, Expr rows, Expr columns) {
    return turned(array, rows, columns, Flag.NO);
  }

  /** Has these sizes once it is transposed. */
  private Matrix turned(Formal array, Expr rows, Expr columns, Flag transposed) {
    Flag flipped = flag(Formal.LAYOUT).xor(transposed);
    return new Matrix(
        (Load) get(array), rows, columns, get(array.step()), flipped, Optional.empty());
  }

  private Matrix triangle(Formal array, Expr order) {
    return matrix(array, order, order).half(flag(Formal.UPLO), flag(Formal.DIAG));
  }
}
