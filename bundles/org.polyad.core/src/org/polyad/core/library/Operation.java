package org.polyad.core.library;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The table of routines, each for both precisions and all interfaces. */
enum Operation {
  DOT(Level.ONE, "n a lda b ldb", new VectorRules.Dot()),
  NRM2(Level.ONE, "n a lda", new VectorRules.Norm()),
  AXPY(Level.ONE, "n alpha a lda c ldc", new VectorRules.Sum()),
  SCAL(Level.ONE, "n alpha c ldc", new VectorRules.Scaling()),
  COPY(Level.ONE, "n a lda c ldc", new VectorRules.Copy()),
  SWAP(Level.ONE, "n a lda c ldc", new VectorRules.Swap()),
  GEMV(Level.TWO, "transa m n alpha a lda b ldb beta c ldc", Update.GENERAL),
  GEMM(Level.THREE, "transa transb m n k alpha a lda b ldb beta c ldc", Update.GENERAL),
  GER(Level.TWO, "m n alpha a lda b ldb c ldc", Update.OUTER),
  SYMV(Level.TWO, "uplo n alpha a lda b ldb beta c ldc", Update.SYMMETRIC),
  SYMM(Level.THREE, "side uplo m n alpha a lda b ldb beta c ldc", Update.SYMMETRIC),
  SYRK(Level.THREE, "uplo transa n k alpha a lda beta c ldc", Update.SQUARE),
  SYR2K(Level.THREE, "uplo transa n k alpha a lda b ldb beta c ldc", Update.CROSS),
  TRMV(Level.TWO, "uplo transa diag n a lda c ldc", new TriangleRules.Product()),
  TRMM(Level.THREE, "side uplo transa diag m n alpha a lda c ldc", new TriangleRules.Product()),
  TRSV(Level.TWO, "uplo transa diag n a lda c ldc", new TriangleRules.Solve()),
  TRSM(Level.THREE, "side uplo transa diag m n alpha a lda c ldc", new TriangleRules.Solve()),
  POTRF(Level.LAPACK, "uplo n c ldc", new Factorisations.Cholesky()),
  GETRF(Level.LAPACK, "m n c ldc pivots", new Factorisations.Lu()),
  POTRS(Level.LAPACK, "uplo n k a lda c ldc", new Substitution()),
  GETRS(Level.LAPACK, "transa n k a lda pivots c ldc", new Substitution()),
  /** Is getrf and then getrs, and stands in the IR as those. */
  GESV(Level.LAPACK, "n k a lda pivots c ldc");

  /** A level of BLAS, or LAPACK. */
  enum Level {
    ONE,
    TWO,
    THREE,
    LAPACK;

    /** How deep its loops are. */
    int depth() {
      return Math.min(ordinal(), THREE.ordinal()) + 1;
    }
  }

  private final Level level;
  private final List<Formal> formals;
  private final Optional<Rule> rule;

  Operation(Level level, String formals, Rule... rule) {
    this.level = level;
    this.formals =
        Stream.of(formals.toUpperCase(Locale.ROOT).split(" ")).map(Formal::valueOf).toList();
    this.rule = Stream.of(rule).findFirst();
  }

  Level level() {
    return level;
  }

  /** In Fortran's order, without info. */
  List<Formal> formals() {
    return formals;
  }

  Rule rule() {
    return rule.orElseThrow();
  }

  boolean writes(Formal array) {
    return switch (array) {
      case C -> true;
      case A -> this == SWAP || this == GESV;
      case PIVOTS -> this == GETRF || this == GESV;
      default -> false;
    };
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
