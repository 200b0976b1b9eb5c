package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;

/** Undoes {@link Delinearization}. */
public final class Flattening {
  private Flattening() {}

  /**
   * Puts flat parameters in the place of their views. A local table with a subscript that was not
   * split becomes a vector.
   */
  public static List<Stmt> apply(List<Stmt> block, Map<Variable, Variable> flatOfView) {
    Accesses accesses = new Accesses(block);
    Map<Variable, Variable> flatOfTable = new HashMap<>(flatOfView);
    Stmts.declared(block).stream()
        .filter(local -> accesses.to(local).stream().anyMatch(access -> isUnsplit(access.load())))
        .forEach(table -> flatOfTable.put(table, asVector(table)));
    return inPlaceOfTables(block, flatOfTable);
  }

  static List<Stmt> inPlaceOfTables(List<Stmt> block, Map<Variable, Variable> flatOfTable) {
    return Stmts.replace(
        Stmts.mapLoads(
            block,
            load -> {
              Variable flat = flatOfTable.get(load.variable());
              return flat == null || flat.rank() == load.variable().rank()
                  ? load
                  : new Load(flat, List.of(offset(load)), load.span());
            }),
        flatOfTable);
  }

  /**
   * Spares a parameter that is a table the quotient and the remainder: {@code a[k div m][k mod m]}
   * becomes {@code a[0][k]}. That is a second name for an element, so no analysis may follow.
   */
  public static List<Stmt> forPrinting(List<Stmt> block) {
    return Stmts.mapLoads(block, load -> isUnsplit(load) ? inFirstRow(load) : load);
  }

  /** The same element of a flat table, with its whole offset as the last subscript. */
  public static Load inFirstRow(Load load) {
    List<Expr> subscripts =
        new ArrayList<>(Collections.nCopies(load.variable().rank() - 1, Integers.ZERO));
    subscripts.add(offset(load));
    return load.at(subscripts);
  }

  /** Another variable for the elements of a table, in the order of memory. */
  public static Variable asVector(Variable table) {
    return table.knownExtents().size() == table.rank()
        ? Variable.array(table.name(), table.type(), List.of(count(table)), table.span())
        : table.seenAs(List.of(Optional.empty()), Variable.Layout.FLAT);
  }

  /** The elements of a table whose extents are all known. */
  public static Expr count(Variable table) {
    return table.knownExtents().stream()
        .map(extent -> Exprs.cast(Type.LONG, Integers.max(extent, Integers.ZERO)))
        .reduce((left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right))
        .orElseThrow();
  }

  /** Whether a quotient and a remainder find the row and the column of a table's element. */
  public static boolean isUnsplit(Load load) {
    Variable table = load.variable();
    return table.layout() == Variable.Layout.FLAT
        && IntStream.range(1, table.rank())
            .anyMatch(at -> isRemainder(load.subscripts().get(at), width(table, at)));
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
