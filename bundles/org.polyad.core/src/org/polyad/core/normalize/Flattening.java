package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/** Undoes {@link Views}. */
public final class Flattening {
  private Flattening() {}

  /**
   * Puts flat parameters in the place of their views, and rids all other tables of the subscripts
   * that were not split. A local table that is then reached as one long row becomes one, since
   * neither C nor Java lets a subscript leave its row.
   */
  public static List<Stmt> apply(List<Stmt> block, Map<Variable, Variable> flatOfView) {
    List<Stmt> joined =
        Stmts.replace(
            inPlaceOfTables(Stmts.mapLoads(block, load -> unsplit(load).orElse(load)), flatOfView),
            flatOfView);
    Accesses accesses = new Accesses(joined);
    Map<Variable, Variable> rows =
        Stmts.declared(joined).stream()
            .filter(local -> accesses.to(local).stream().anyMatch(Flattening::mayLeaveItsRow))
            .collect(Collectors.toMap(table -> table, Flattening::oneRow));
    return rows.isEmpty() ? joined : Stmts.replace(inPlaceOfTables(joined, rows), rows);
  }

  private static List<Stmt> inPlaceOfTables(List<Stmt> block, Map<Variable, Variable> flatOfTable) {
    return Stmts.mapLoads(
        block,
        load -> {
          Variable flat = flatOfTable.get(load.variable());
          return flat == null || flat.rank() == load.variable().rank()
              ? load
              : new Load(flat, List.of(offset(load)), load.span());
        });
  }

  private static boolean mayLeaveItsRow(Access access) {
    if (!access.startsAtFirstRow()) {
      return false;
    }
    Expr column = access.load().subscripts().getLast();
    Expr width = width(access.variable(), access.variable().rank() - 1);
    return !Exprs.is(column, 0)
        && new Bounds(Frame.countedLoops(access.site().frames()), Integers::isHarmless)
            .upper(Integers.minus(column, width))
            .filter(most -> most instanceof IntConst beyond && beyond.value() < 0)
            .isEmpty();
  }

  private static Variable oneRow(Variable table) {
    return Variable.array(table.name(), table.type(), List.of(count(table)), table.span());
  }

  /** The elements of a table whose extents are all known. */
  public static Expr count(Variable table) {
    return table.knownExtents().stream()
        .map(extent -> Exprs.cast(Type.LONG, Integers.max(extent, Integers.ZERO)))
        .reduce((left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right))
        .orElseThrow();
  }

  /**
   * A loop that splits no subscript of a table is affine in the flat subscripts, so it may see the
   * table as one long row.
   */
  public static For withinOneRow(For loop) {
    Accesses accesses = new Accesses(List.of(loop));
    Set<Variable> flat =
        accesses.variables().stream()
            .filter(
                array ->
                    accesses.to(array).stream()
                        .allMatch(access -> unsplit(access.load()).isPresent()))
            .collect(Collectors.toSet());
    return flat.isEmpty()
        ? loop
        : (For)
            Stmts.mapLoads(
                    List.of(loop),
                    load -> flat.contains(load.variable()) ? unsplit(load).orElseThrow() : load)
                .getFirst();
  }

  /**
   * Whether {@link #withinOneRow} may change some loop of a block. Its subscripts then cannot be
   * compared with those of the loops beside it.
   */
  public static boolean hasUnsplit(List<Stmt> block) {
    Accesses accesses = new Accesses(block);
    return accesses.variables().stream()
        .flatMap(array -> accesses.to(array).stream())
        .anyMatch(access -> unsplit(access.load()).isPresent());
  }

  /**
   * The same element, counted from the start of the first row, if some quotient and remainder find
   * its row.
   */
  private static Optional<Load> unsplit(Load load) {
    Variable table = load.variable();
    boolean hasPair =
        table.layout() == Variable.Layout.FLAT
            && IntStream.range(1, table.rank())
                .anyMatch(at -> isRemainder(load.subscripts().get(at), width(table, at)));
    if (!hasPair) {
      return Optional.empty();
    }
    List<Expr> subscripts = new ArrayList<>(Collections.nCopies(table.rank() - 1, Integers.ZERO));
    subscripts.add(offset(load));
    return Optional.of(load.at(subscripts));
  }

  /** The element that stands some places after the first in memory. */
  public static Load element(Variable array, Expr offset) {
    List<Expr> subscripts = new ArrayList<>();
    Expr rest = offset;
    for (int at = array.rank() - 1; at > 0; at--) {
      subscripts.addFirst(Exprs.binary(BinaryOp.FLOOR_MODULO, rest, width(array, at)));
      rest = Exprs.binary(BinaryOp.FLOOR_DIVIDE, rest, width(array, at));
    }
    subscripts.addFirst(rest);
    return Exprs.load(array, subscripts);
  }

  private static Expr width(Variable table, int dimension) {
    return table.extents().get(dimension).orElseThrow();
  }

  private static boolean isRemainder(Expr subscript, Expr width) {
    return subscript instanceof Binary remainder
        && remainder.op() == BinaryOp.FLOOR_MODULO
        && Linear.of(remainder.right()).equals(Linear.of(width));
  }

  /** How many places an element stands after the first in memory. */
  public static Expr offset(Load load) {
    Expr offset = load.subscripts().getFirst();
    for (int at = 1; at < load.variable().rank(); at++) {
      Expr width = width(load.variable(), at);
      Expr column = load.subscripts().get(at);
      if (isRemainder(column, width)
          && column instanceof Binary remainder
          && offset.equals(
              new Binary(BinaryOp.FLOOR_DIVIDE, remainder.left(), remainder.right()))) {
        offset = remainder.left();
      } else {
        offset =
            Exprs.is(offset, 0)
                ? column
                : Integers.plus(
                    Exprs.binary(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, offset), width), column);
      }
    }
    return offset;
  }
}
