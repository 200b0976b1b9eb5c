package org.polyad.core.emit.c;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;

/**
 * Finds the structs whose layout only their header tells, and those within them, which that header
 * defines too.
 */
final class PackedStructs {
  private PackedStructs() {}

  static Set<DataType.Aggregate> in(WholeProgram program) {
    return in(typesIn(program));
  }

  static Set<DataType.Aggregate> in(List<DataType> types) {
    List<DataType> packed =
        Closure.<DataType>of(types, WholeTypes::parts).stream()
            .filter(
                type -> type instanceof DataType.Aggregate aggregate && aggregate.hasOwnLayout())
            .toList();
    return Closure.<DataType>of(
            packed,
            type ->
                WholeTypes.parts(type).stream()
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
}
