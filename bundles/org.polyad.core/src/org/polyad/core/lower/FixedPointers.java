package org.polyad.core.lower;

import static org.polyad.core.lower.Unresolved.require;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * What a loop of a whole program leaves alone, and the parameters of its kernel that stand for
 * that.
 */
final class FixedPointers {
  final Map<Expr, Variable> values = new LinkedHashMap<>();
  final Map<Address, Variable> arrays = new LinkedHashMap<>();
  final Set<Variable> changing;
  final Set<Cell> ownCells = new HashSet<>();
  final Guards guards;
  private final Regions regions;
  private final BitSet written;

  /** How many choices stand around what is being resolved. */
  private int choices;

  /** The loop may write the regions whose numbers are in {@code written}. */
  FixedPointers(Stmt loop, Regions regions, BitSet written, boolean managed) {
    this.regions = regions;
    this.written = written;
    this.guards = new Guards(managed);
    this.changing = new HashSet<>(Stmts.changing(List.of(loop)));
    Stmts.walk(
        List.of(loop),
        stmt -> {
          if (stmt instanceof Create create) {
            ownCells.add(create.cell());
          }
        });
  }

  /** Whether no choice stands around what is being resolved. */
  boolean isCertain() {
    return choices == 0;
  }

  <T> T chosen(Supplier<T> work) {
    choices++;
    T result = work.get();
    choices--;
    return result;
  }

  boolean isWritten(Place place) {
    return place.whole() instanceof Place.Named(Cell cell) && ownCells.contains(cell)
        || !place.isRegister() && written.get(regions.of(place).number());
  }

  /** Whether the loop leaves a value alone. */
  boolean isFixed(Operand operand) {
    List<Boolean> moves = new ArrayList<>();
    Operands.walk(
        operand,
        part ->
            moves.add(
                part instanceof Operand.Number(Load load) && changing.contains(load.variable())
                    || part instanceof Address.Of(Place.Named(Cell cell)) && ownCells.contains(cell)
                    || Operands.source(part).filter(this::isWritten).isPresent()));
    return !moves.contains(true);
  }

  boolean isFixed(Expr expr) {
    return isFixed(Operand.of(expr));
  }

  /**
   * Lets a value be read in front of the loop. The pointers on its way must be there, and a
   * subscript that a choice guards might not be valid.
   */
  void hoist(Operand operand) {
    Operands.parts(operand).forEach(this::hoist);
    if (operand instanceof Operand.Number(Expr.Length(Address array))) {
      guards.present(array);
    }
    Operands.source(operand)
        .filter(place -> !place.isRegister())
        .ifPresent(
            place -> {
              require(
                  choices == 0
                      || Operands.numbers(place.address()).stream()
                          .allMatch(IntConst.class::isInstance));
              guards.readable(place);
            });
    require(
        !(operand instanceof Operand.Number(Binary binary)
            && Integers.divides(binary)
            && !(binary.right() instanceof IntConst)));
  }

  Expr parameter(Expr value, String name) {
    hoist(Operand.of(value));
    return Exprs.load(
        values.computeIfAbsent(
            value, key -> Variable.scalar(unique(name), value.type(), Span.NONE)));
  }

  /** Options choose parameters by name. */
  String unique(String wish) {
    Set<String> taken =
        Stream.of(values.values(), arrays.values(), changing)
            .flatMap(Collection::stream)
            .map(Variable::name)
            .collect(Collectors.toSet());
    return Stream.concat(
            Stream.of(wish),
            IntStream.iterate(2, number -> number + 1).mapToObj(number -> wish + "_" + number))
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  static <T> Map<Variable, T> inverse(Map<T, Variable> map) {
    Map<Variable, T> inverse = new LinkedHashMap<>();
    map.forEach((key, variable) -> inverse.put(variable, key));
    return inverse;
  }
}
