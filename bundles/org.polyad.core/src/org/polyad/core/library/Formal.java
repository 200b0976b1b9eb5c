package org.polyad.core.library;

import java.util.Locale;

/**
 * A parameter of a routine. Operands are named for their parts, not as the manuals name them, so
 * that one rule serves vectors and matrices: A and B are read, and C is written.
 */
enum Formal {
  LAYOUT(Kind.OPTION),
  SIDE(Kind.OPTION),
  UPLO(Kind.OPTION),
  TRANSA(Kind.OPTION),
  TRANSB(Kind.OPTION),
  DIAG(Kind.OPTION),
  M(Kind.INTEGER),
  N(Kind.INTEGER),
  K(Kind.INTEGER),
  /** The leading dimension of a matrix, or the stride of a vector. */
  LDA(Kind.INTEGER),
  LDB(Kind.INTEGER),
  LDC(Kind.INTEGER),
  ALPHA(Kind.REAL),
  BETA(Kind.REAL),
  A(Kind.REALS),
  B(Kind.REALS),
  C(Kind.REALS),
  PIVOTS(Kind.INTEGERS),
  /** No parameter, but what a function returns, or LAPACK's info. */
  RESULT(Kind.RESULT);

  /** What it holds. */
  enum Kind {
    OPTION,
    INTEGER,
    REAL,
    REALS,
    INTEGERS,
    RESULT
  }

  private final Kind kind;

  Formal(Kind kind) {
    this.kind = kind;
  }

  Kind kind() {
    return kind;
  }

  boolean isArray() {
    return kind == Kind.REALS || kind == Kind.INTEGERS;
  }

  /** Of A, B or C: its leading dimension or stride. */
  Formal step() {
    return valueOf("LD" + name());
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
