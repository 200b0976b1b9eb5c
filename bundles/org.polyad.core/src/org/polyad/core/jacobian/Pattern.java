package org.polyad.core.jacobian;

import static org.polyad.core.jacobian.Steps.ONE;
import static org.polyad.core.jacobian.Steps.add;
import static org.polyad.core.jacobian.Steps.array;
import static org.polyad.core.jacobian.Steps.count;
import static org.polyad.core.jacobian.Steps.declare;
import static org.polyad.core.jacobian.Steps.define;
import static org.polyad.core.jacobian.Steps.joined;
import static org.polyad.core.jacobian.Steps.note;
import static org.polyad.core.jacobian.Steps.scalar;
import static org.polyad.core.jacobian.Steps.set;
import static org.polyad.core.jacobian.Steps.test;
import static org.polyad.core.jacobian.Steps.when;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The caller's arrays for the pattern of a sparse Jacobian, and the code that fills them.
 *
 * @param capacity of the array of columns
 * @param colour of each column. Columns of one colour share no row, and so can share a direction.
 * @param colours how many there are
 */
record Pattern(
    Load rows,
    Load columns,
    Load capacity,
    Variable rowStart,
    Variable column,
    Variable colour,
    Load colours) {
  /** The most rows, columns or entries, with room for the sums that their arrays' sizes are. */
  static final Expr MOST = Exprs.integer(Integer.MAX_VALUE - 2);

  Pattern() {
    this(
        scalar("rows", Type.INT),
        scalar("columns", Type.INT),
        scalar("capacity", Type.INT),
        Steps.pointer("row_start", Type.INT),
        Steps.pointer("column", Type.INT),
        Steps.pointer("colour", Type.INT),
        scalar("colours", Type.INT));
  }

  Expr entries() {
    return Exprs.load(rowStart, rows);
  }

  /** Runs some code on the position of each entry of a row. */
  Stmt inRow(Expr row, Function<Expr, List<Stmt>> code) {
    return count(
        "entry", Exprs.load(rowStart, row), Exprs.load(rowStart, Integers.plus(row, 1)), code);
  }

  /** Finds the columns that each row's node reaches, and stores as many as there is room for. */
  List<Stmt> collect(SparsityGraph graph) {
    Load length = scalar("links", Type.LONG);
    Variable links = array("link", Type.LONG, length);
    Expr nodes = Integers.plus(Integers.plus(length, columns), 1);
    Search search =
        new Search(
            links,
            array("seen", Type.INT, nodes),
            array("stack", Type.LONG, nodes),
            scalar("entries", Type.LONG));
    return joined(
        List.of(note("The columns that each row reaches")),
        define(length, Integers.minus(graph.last(), columns)),
        List.of(
            declare(links),
            declare(search.seen),
            declare(search.stack),
            declare(search.found.variable())),
        graph.unload(links, length),
        List.of(
            set(Exprs.load(rowStart, Integers.ZERO), Integers.ZERO),
            count("row", Integers.ZERO, rows, row -> search(search, row, graph.root(row)))));
  }

  /**
   * What the searches share.
   *
   * @param seen for each node, one more than the last row that came to it
   * @param found the entries so far
   */
  private record Search(Variable links, Variable seen, Variable stack, Load found) {}

  private List<Stmt> search(Search search, Expr row, Expr root) {
    Load depth = scalar("depth", Type.LONG);
    Load node = scalar("node", Type.LONG);
    Load parent = scalar("parent", Type.LONG);
    Expr mark = Integers.plus(row, 1);
    Expr place = Integers.plus(Integers.minus(node, columns), -1);
    Function<Expr, List<Stmt>> push =
        next -> List.of(set(Exprs.load(search.stack, depth), next), add(depth, ONE));
    Stmt toParents =
        count(
            "k",
            Integers.minus(place, Exprs.load(search.links, place)),
            place,
            at ->
                joined(
                    define(parent, Exprs.load(search.links, at)),
                    List.of(
                        when(
                            test(Exprs.load(search.seen, parent), BinaryOp.NOT_EQUAL, mark),
                            joined(
                                List.of(set(Exprs.load(search.seen, parent), mark)),
                                push.apply(parent))))));
    Stmt keep =
        when(
            test(node, BinaryOp.GREATER, Integers.ZERO),
            List.of(
                when(
                    test(search.found, BinaryOp.LESS, capacity),
                    List.of(set(Exprs.load(column, search.found), Integers.plus(node, -1)))),
                add(search.found, ONE)));
    List<Stmt> visit =
        joined(
            List.of(add(depth, Exprs.integer(-1))),
            define(node, Exprs.load(search.stack, depth)),
            List.of(
                new If(
                    test(node, BinaryOp.GREATER, columns),
                    List.of(toParents),
                    List.of(keep),
                    Span.NONE)));
    return joined(
        define(depth, ONE),
        List.of(
            set(Exprs.load(search.stack, Integers.ZERO), root),
            new While(test(depth, BinaryOp.GREATER, Integers.ZERO), visit, Span.NONE),
            new Require(
                test(search.found, BinaryOp.LESS_EQUAL, MOST),
                "the Jacobian has too many entries for an int",
                Span.NONE),
            set(Exprs.load(rowStart, mark), search.found)));
  }

  /**
   * Goes through the columns in order, which sorts each row, and gives each the least free colour.
   */
  List<Stmt> sortAndColour() {
    Load size = scalar("size", Type.INT);
    Variable start = array("column_start", Type.INT, Integers.plus(columns, 2));
    Variable rowOf = array("row_of", Type.INT, size);
    Variable filled = array("filled", Type.INT, rows);
    Variable barred = array("barred", Type.INT, Integers.plus(columns, 1));
    return joined(
        List.of(note("The rows of each column")),
        define(size, entries()),
        Stream.of(start, rowOf, filled, barred).map(Steps::declare).toList(),
        transpose(size, start, rowOf),
        List.of(
            note("Sort the rows, and give each column the first colour that its rows lack"),
            set(colours, ONE),
            count(
                "j",
                Integers.ZERO,
                columns,
                next ->
                    joined(
                        List.of(
                            count(
                                "k",
                                Exprs.load(start, next),
                                Exprs.load(start, Integers.plus(next, 1)),
                                at -> append(next, Exprs.load(rowOf, at), filled, barred))),
                        choose(next, barred)))));
  }

  /** A counting sort. Each start is counted two places on, and then moved on to its own. */
  private List<Stmt> transpose(Expr size, Variable start, Variable rowOf) {
    BiFunction<Expr, Integer, Load> startOf =
        (entry, shift) -> Exprs.load(start, Integers.plus(Exprs.load(column, entry), shift));
    return List.of(
        count("entry", Integers.ZERO, size, entry -> List.of(add(startOf.apply(entry, 2), ONE))),
        count(
            "j",
            Integers.ZERO,
            columns,
            at ->
                List.of(
                    add(
                        Exprs.load(start, Integers.plus(at, 2)),
                        Exprs.load(start, Integers.plus(at, 1))))),
        count(
            "row",
            Integers.ZERO,
            rows,
            row ->
                List.of(
                    inRow(
                        row,
                        entry ->
                            List.of(
                                set(Exprs.load(rowOf, startOf.apply(entry, 1)), row),
                                add(startOf.apply(entry, 1), ONE))))));
  }

  /** Bars the colours of the columns that a row has so far, and adds the next column to it. */
  private List<Stmt> append(Expr next, Expr rowNumber, Variable filled, Variable barred) {
    Load row = scalar("row", Type.INT);
    Load end = scalar("end", Type.INT);
    return joined(
        define(row, rowNumber),
        define(end, Integers.plus(Exprs.load(rowStart, row), Exprs.load(filled, row))),
        List.of(
            count(
                "entry",
                Exprs.load(rowStart, row),
                end,
                entry ->
                    List.of(
                        set(
                            Exprs.load(barred, Exprs.load(colour, Exprs.load(column, entry))),
                            Integers.plus(next, 1)))),
            set(Exprs.load(column, end), next),
            add(Exprs.load(filled, row), ONE)));
  }

  private List<Stmt> choose(Expr next, Variable barred) {
    Load free = scalar("free_colour", Type.INT);
    return List.of(
        declare(free.variable()),
        new While(
            test(Exprs.load(barred, free), BinaryOp.EQUAL, Integers.plus(next, 1)),
            List.of(add(free, ONE)),
            Span.NONE),
        set(Exprs.load(colour, next), free),
        set(colours, Integers.max(colours, Integers.plus(free, 1))));
  }
}
