package org.polyad.core.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Type;

/**
 * A routine in one precision and one interface. In the IR its scalars are always values and its
 * info is its result, whatever the interface.
 *
 * @param fortran whether it is Fortran's, or else that of CBLAS or LAPACKE
 * @param integer the type of its sizes
 */
record Symbol(Operation operation, boolean fortran, Type real, Type integer)
    implements External.Ruled {
  private static final Map<String, Symbol> KNOWN =
      Stream.of(Operation.values())
          .flatMap(
              operation ->
                  Stream.of(Type.FLOAT, Type.DOUBLE)
                      .flatMap(
                          real ->
                              Stream.of(true, false)
                                  .map(fortran -> new Symbol(operation, fortran, real, Type.INT))))
          .collect(Collectors.toUnmodifiableMap(Symbol::name, symbol -> symbol));

  /** With sizes of the type INT. */
  static Optional<Symbol> named(String name) {
    return Optional.ofNullable(KNOWN.get(name));
  }

  static Symbol of(Invoke call) {
    return (Symbol) call.callee().ruled().orElseThrow();
  }

  /** As the linker knows it. */
  String name() {
    return fortran ? stem() + "_" : (isLapack() ? "LAPACKE_" : "cblas_") + stem();
  }

  /** Such as dgemm. */
  String stem() {
    return (real == Type.FLOAT ? "s" : "d") + operation.spelling();
  }

  boolean isLapack() {
    return operation.level() == Operation.Level.LAPACK;
  }

  /** Another routine of the same library. */
  Symbol sibling(Operation other) {
    return new Symbol(other, fortran, real, integer);
  }

  List<Formal> formals() {
    return fortran || operation.level() == Operation.Level.ONE
        ? operation.formals()
        : Stream.concat(Stream.of(Formal.LAYOUT), operation.formals().stream()).toList();
  }

  Optional<Type> result() {
    return switch (operation) {
      case DOT, NRM2 -> Optional.of(real);
      default -> Optional.of(integer).filter(info -> isLapack());
    };
  }

  /** Of a scalar, or of an array's elements. */
  Type type(Formal formal) {
    return switch (formal.kind()) {
      case OPTION -> formal != Formal.LAYOUT && (fortran || isLapack()) ? Type.CHAR : Type.INT;
      case INTEGER, INTEGERS -> integer;
      case REAL, REALS -> real;
      case RESULT -> result().orElseThrow();
    };
  }

  /** Whether an option says: by rows, on the right, upper, transposed or unit. */
  Expr isSet(Formal option, Expr value) {
    return (type(option) == Type.CHAR
            ? letters(option).substring(1).chars().flatMap(c -> IntStream.of(c, c + 'a' - 'A'))
            : IntStream.of(numbers(option)).skip(1))
        .mapToObj(code -> Integers.apply(BinaryOp.EQUAL, value, Exprs.integer(code)))
        .reduce(Exprs.FALSE, (left, right) -> Integers.apply(BinaryOp.OR, left, right));
  }

  /** The inverse of {@link #isSet}. */
  Expr option(Formal option, Flag set) {
    Type type = type(option);
    int[] codes = type == Type.CHAR ? letters(option).chars().toArray() : numbers(option);
    return set.pick(Exprs.constant(codes[1], type), Exprs.constant(codes[0], type));
  }

  /** The first says no, and the others yes. */
  private static String letters(Formal option) {
    return switch (option) {
      case SIDE -> "LR";
      case UPLO -> "LU";
      case DIAG -> "NU";
      default -> "NTC";
    };
  }

  private static int[] numbers(Formal option) {
    return switch (option) {
      case LAYOUT -> new int[] {102, 101};
      case SIDE -> new int[] {141, 142};
      case UPLO -> new int[] {122, 121};
      case DIAG -> new int[] {131, 132};
      default -> new int[] {111, 112, 113};
    };
  }
}
