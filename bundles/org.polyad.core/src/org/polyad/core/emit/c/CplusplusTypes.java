package org.polyad.core.emit.c;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.WholeProgram;

/**
 * The types of a whole program in C++. A header that C takes need not be valid there, so the code
 * defines the user's structs again, under names that nothing else has.
 */
final class CplusplusTypes extends WholeTypes {
  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*");

  CplusplusTypes(CPreamble preamble, Function<Expr, String> extents, WholeProgram program) {
    super(preamble, extents, List.of(), PackedStructs.in(program));
  }

  @Override
  boolean isImported(DataType.Aggregate aggregate) {
    return aggregate.home().system() || isPacked(aggregate);
  }

  /** A tag is also the name of a type there. */
  @Override
  boolean renamesTags() {
    return true;
  }

  @Override
  String member(DataType owner, String path) {
    return owner instanceof DataType.Aggregate aggregate && isImported(aggregate)
        ? path
        : WORD.matcher(path)
            .replaceAll(
                word ->
                    CWords.breaksCuda(word.group()) || CWords.isTaken(word.group())
                        ? "own_$0_"
                        : "$0");
  }

  /** The extents in a parameter's type must be constants. */
  @Override
  DataType asParameter(DataType type) {
    return type instanceof DataType.PointerTo pointer && varies(pointer.target())
        ? new DataType.PointerTo(DataType.NOTHING, pointer.readOnly())
        : type;
  }

  private static boolean varies(DataType type) {
    return switch (type) {
      case DataType.ArrayOf array ->
          array.extent().filter(IntConst.class::isInstance).isEmpty() || varies(array.element());
      case DataType.PointerTo pointer -> varies(pointer.target());
      default -> false;
    };
  }
}
