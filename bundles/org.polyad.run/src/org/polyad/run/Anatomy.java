package org.polyad.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.FrontEnd;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.WholeProgram;

/** How a C program uses its memory, which tells a trial what it may fill and what it may follow. */
final class Anatomy {
  /** A shorter array is taken for a point or a stencil, whose length no size has to respect. */
  private static final long SHORTEST_BUFFER = 9;

  private final WholeProgram program;
  private final boolean complete;
  private final Set<Object> mentioned = new HashSet<>();
  private final Set<Place> assigned = new HashSet<>();
  private final Set<DataType> stepped = new HashSet<>();

  /** By the name of a pointer to void, the types that it is converted to. */
  private final Map<String, Set<DataType>> conversions = new HashMap<>();

  private boolean single;
  private boolean buffers;

  Anatomy(FrontEnd.Translated source) {
    this.program = source.program();
    this.complete = source.obstacles().isEmpty();
    for (Subprogram subprogram : program.subprograms()) {
      Operands.walk(subprogram.body(), this::note);
      Stmts.walk(
          subprogram.body(),
          stmt -> {
            if (stmt instanceof Stmt.Store store) {
              assigned.add(store.target().whole());
            }
          });
    }
  }

  private void note(Operand operand) {
    single |=
        operand.type().equals(DataType.of(Type.FLOAT)) && Operands.source(operand).isPresent();
    switch (operand) {
      case Address.Of(Place.Member member) ->
          mentioned.add(List.of(member.aggregate(), member.position()));
      case Address.Of(Place.Named named) -> mentioned.add(named);
      case Address.Of(Place.Element element)
          when element.array().type() instanceof DataType.ArrayOf array -> {
        stepped.add(array.element());
        buffers |=
            array.extent().flatMap(extent -> Constants.evaluate(extent, Map.of())).orElse(0L)
                >= SHORTEST_BUFFER;
      }
      case Address.Moved moved -> stepped.add(moved.type().target());
      case Address.Converted(Address.Stored stored, DataType.PointerTo type)
          when type.reaches(DataType::isReal) ->
          conversions
              .computeIfAbsent(stored.place().subject(), any -> new HashSet<>())
              .add(type.target().pointer());
      default -> {}
    }
  }

  List<Place> parameters() {
    return program.entry().parameters();
  }

  Optional<DataType> result() {
    return program.entry().result().map(Place::type);
  }

  /** Those that a source can name and that no parameter hides, each name once. */
  List<Resident> globals() {
    Set<String> names = parameters().stream().map(Place::subject).collect(Collectors.toSet());
    return program.residents().stream()
        .filter(
            one ->
                one.isNamed()
                    && !one.constant()
                    && !one.home().system()
                    && one.reach() != Resident.Reach.PROCEDURE)
        .filter(one -> names.add(one.cell().name()))
        .toList();
  }

  /** A pointer to void counts as what those of its name are converted to, if that is one type. */
  DataType typeOf(String name, DataType declared) {
    Set<DataType> seen = conversions.getOrDefault(name, Set.of());
    return declared instanceof DataType.PointerTo pointer
            && pointer.target() instanceof DataType.Nothing
            && seen.size() == 1
        ? seen.iterator().next()
        : declared;
  }

  boolean uses(Place whole) {
    return !complete || mentioned.contains(whole);
  }

  boolean uses(DataType.Aggregate owner, int member) {
    return !complete || mentioned.contains(List.of(owner, member));
  }

  boolean assigns(Resident global) {
    return assigned.contains(global.cell().place());
  }

  /** Whether a pointer to this type may lead to an array. */
  boolean hasArraysOf(DataType type) {
    return !complete || stepped.contains(type);
  }

  boolean usesFloat() {
    return single;
  }

  /** Whether it has arrays of fixed length, which large sizes would overrun unnoticed. */
  boolean hasBuffers() {
    return buffers;
  }
}
