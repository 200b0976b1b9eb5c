package org.polyad.core.ir;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.polyad.core.source.Span;

/**
 * A procedure with all that it calls and all the objects that those name. Nothing is inlined, and
 * pointers are as the source has them.
 *
 * @param subprograms the first is the one that was asked for
 * @param unordered groups of operands whose order the source leaves open
 * @param offered the procedures that a pointer from outside may lead to, each with its file
 */
public record WholeProgram(
    List<Subprogram> subprograms,
    List<Resident> residents,
    List<Unordered> unordered,
    Map<Callee, Lender> offered,
    Semantics semantics) {
  public WholeProgram {
    subprograms = List.copyOf(subprograms);
    residents = List.copyOf(residents);
    unordered = List.copyOf(unordered);
  }

  /**
   * Operands that stand in the program from left to right, where a compiler may take another order.
   */
  public record Unordered(List<Strand> strands, Span span) {}

  /** One operand: its statements, and the values that are read after those of all operands. */
  public record Strand(List<Stmt> statements, List<Operand> values) {}

  public Subprogram entry() {
    return subprograms.getFirst();
  }

  public Map<Callee, Subprogram> bodies() {
    return subprograms.stream()
        .collect(Collectors.toMap(Subprogram::callee, subprogram -> subprogram));
  }

  public List<Callee> where(Predicate<Subprogram> test) {
    return subprograms.stream().filter(test).map(Subprogram::callee).toList();
  }

  /** Visits every operand of every procedure. */
  public void walk(Consumer<Operand> visitor) {
    subprograms.forEach(subprogram -> Operands.walk(subprogram.body(), visitor));
  }

  public WholeProgram with(List<Subprogram> others) {
    return new WholeProgram(others, residents, unordered, offered, semantics);
  }

  public WholeProgram map(UnaryOperator<Subprogram> change) {
    return with(subprograms.stream().map(change).toList());
  }
}
