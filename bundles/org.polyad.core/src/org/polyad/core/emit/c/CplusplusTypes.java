package org.polyad.core.emit.c;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;

/**
 * The types of a whole program in C++. A header that C takes need not be valid there, so the code
 * defines the user's structs again, under names that nothing else has.
 */
final class CplusplusTypes extends WholeTypes {
  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*");

  /**
   * Only its header tells the layout of a packed struct, and that defines the structs within it.
   */
  private final Set<DataType.Aggregate> fromHeaders;

  CplusplusTypes(CPreamble preamble, Function<Expr, String> extents, WholeProgram program) {
    super(preamble, extents, List.of());
    List<DataType> packed =
        Closure.<DataType>of(typesIn(program), WholeTypes::parts).stream()
            .filter(
                type -> type instanceof DataType.Aggregate aggregate && aggregate.hasOwnLayout())
            .toList();
    this.fromHeaders =
        Closure.<DataType>of(
                packed,
                type ->
                    parts(type).stream()
                        .map(DataType::leaf)
                        .filter(DataType.Aggregate.class::isInstance)
                        .toList())
            .stream()
            .map(DataType.Aggregate.class::cast)
            .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static List<DataType> typesIn(WholeProgram program) {
    Set<DataType> found = new LinkedHashSet<>();
    program.residents().forEach(resident -> found.add(resident.cell().type()));
    for (Subprogram subprogram : program.subprograms()) {
      Stream.concat(subprogram.result().stream(), subprogram.parameters().stream())
          .forEach(place -> found.add(place.type()));
      Stmts.walk(
          subprogram.body(),
          stmt -> {
            if (stmt instanceof Stmt.Create create) {
              found.add(create.cell().type());
            }
          });
      Operands.walk(
          subprogram.body(),
          operand ->
              found.add(
                  switch (operand) {
                    case Operand.Number(SizeOf size) -> size.of();
                    case Operand.Number(OffsetOf offset) -> offset.owner();
                    default -> operand.type();
                  }));
    }
    return List.copyOf(found);
  }

  /** Whether one of the user's headers defines it. */
  boolean isFromHeader(DataType type) {
    return fromHeaders.contains(type);
  }

  @Override
  boolean isImported(DataType.Aggregate aggregate) {
    return aggregate.home().system() || isFromHeader(aggregate);
  }

  @Override
  Set<DataType.Aggregate> owners() {
    return fromHeaders;
  }

  @Override
  boolean isTypedef(String name) {
    return fromHeaders.stream().anyMatch(aggregate -> aggregate.name().equals(name));
  }

  /** A tag is also the name of a type there. */
  @Override
  String ownTag(String word) {
    return word + "_own";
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
