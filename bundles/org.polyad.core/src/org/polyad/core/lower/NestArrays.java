package org.polyad.core.lower;

import static org.polyad.core.lower.Unresolved.require;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Resolves the pointers and places of one loop to arrays and subscripts. An array is a pointer that
 * the loop leaves alone, however it was found.
 */
final class NestArrays {
  /** How arrays of several dimensions are seen. */
  enum View {
    /** As their types have them. */
    NESTED,
    /** With one subscript, so that a pointer may walk from row to row. */
    FLAT,
    /** The rows of a table are reached through it, and are no arrays of their own. */
    TABLES
  }

  private final Map<Place, Slice> slices = new HashMap<>();
  private final FixedPointers fixed;
  private final UnaryOperator<Expr> indices;
  private final boolean flat;
  private final boolean tables;

  /** Has {@code indices} resolve each subscript and extent. */
  NestArrays(FixedPointers fixed, View view, UnaryOperator<Expr> indices) {
    this.fixed = fixed;
    this.indices = indices;
    this.flat = view == View.FLAT;
    this.tables = view == View.TABLES;
  }

  /** A pointer that is set in a block means nothing after it. */
  List<Stmt> scoped(Supplier<List<Stmt>> block) {
    Set<Place> outer = Set.copyOf(slices.keySet());
    List<Stmt> code = block.get();
    slices.keySet().retainAll(outer);
    return code;
  }

  boolean seesTables() {
    return tables;
  }

  /** Whether a pointer has been set to a row of a table, whose length stands still. */
  boolean holdsRow(Place pointer) {
    return tables && slices.containsKey(pointer);
  }

  /** An array, and subscripts for its first dimensions. */
  private record Slice(Variable array, List<Expr> subscripts) {
    Slice moved(Expr distance) {
      require(!subscripts.isEmpty());
      return new Slice(
          array,
          Stream.concat(
                  subscripts.stream().limit(subscripts.size() - 1L),
                  Stream.of(Integers.plus(subscripts.getLast(), distance)))
              .toList());
    }

    Slice at(Expr index) {
      return new Slice(array, Stream.concat(subscripts.stream(), Stream.of(index)).toList());
    }
  }

  /** Each member of a record becomes a variable of its own. */
  List<Stmt> local(Place place, Span span) {
    if (place.type() instanceof DataType.Aggregate aggregate) {
      require(!aggregate.isUnion());
      return IntStream.range(0, aggregate.fields().size())
          .mapToObj(at -> local(new Place.Member(place, at), span))
          .flatMap(List::stream)
          .toList();
    }
    boolean whole = flat && place.type() instanceof DataType.ArrayOf;
    Variable array =
        variable(
            place.subject(),
            whole
                ? new DataType.ArrayOf(place.type().leaf(), Optional.of(count(place.type())))
                : place.type(),
            Span.NONE);
    require(array.knownExtents().size() == array.rank());
    slices.put(place, new Slice(array, whole ? List.of(Integers.ZERO) : List.of()));
    return List.of(new Declare(array, span));
  }

  /** How many numbers a type holds. */
  private Expr count(DataType type) {
    if (type instanceof DataType.ArrayOf array) {
      require(array.extent().filter(fixed::isFixed).isPresent());
      return Integers.apply(
          BinaryOp.MULTIPLY,
          Exprs.cast(Type.LONG, array.extent().orElseThrow()),
          count(array.element()));
    }
    require(type instanceof DataType.Scalar || type instanceof DataType.Complex);
    return Exprs.integer(type instanceof DataType.Complex ? 2 : 1);
  }

  /** The offset of so many things of a type. */
  private Expr offset(Expr index, DataType type) {
    return flat && !(type instanceof DataType.Scalar)
        ? Integers.apply(
            BinaryOp.MULTIPLY,
            Exprs.cast(Type.LONG, indices.apply(index)),
            indices.apply(count(type)))
        : indices.apply(index);
  }

  private Variable variable(String name, DataType type, Span span) {
    List<Optional<Expr>> extents = new ArrayList<>();
    DataType rest = type;
    for (; rest instanceof DataType.ArrayOf array; rest = array.element()) {
      require(array.extent().map(fixed::isFixed).orElse(extents.isEmpty()));
      extents.add(array.extent().map(indices));
    }
    for (; tables && rest instanceof DataType.PointerTo row; rest = row.target()) {
      extents.add(Optional.empty());
    }
    if (rest instanceof DataType.Scalar(Type element)) {
      return new Variable(
          name,
          element,
          extents,
          tables && extents.size() > 1 ? Variable.Layout.ROWS : Variable.Layout.NESTED,
          span);
    }
    throw new Unresolved();
  }

  /** One of the loop's own pointers may be set once. */
  List<Stmt> pointer(Cell cell, Address value, Span span) {
    require(
        cell.kind() == Cell.Kind.REGISTER
            && fixed.ownCells.contains(cell)
            && !slices.containsKey(cell.place()));
    Slice slice = slice(value);
    if (tables) {
      return row(cell, slice, span);
    }
    require(slice.subscripts().size() == 1);
    Variable offset = Variable.scalar(cell.name() + "_at", Type.LONG, Span.NONE);
    slices.put(cell.place(), new Slice(slice.array(), List.of(Exprs.load(offset))));
    return Stmts.define(offset, slice.subscripts().getFirst(), span);
  }

  /** A pointer in managed memory leads to the start of its array. */
  private List<Stmt> row(Cell cell, Slice slice, Span span) {
    List<Stmt> code = new ArrayList<>();
    Slice kept = new Slice(slice.array(), List.of());
    for (Expr subscript : slice.subscripts().subList(0, slice.subscripts().size() - 1)) {
      Variable index = Variable.scalar(cell.name() + "_at", subscript.type(), Span.NONE);
      code.addAll(Stmts.define(index, subscript, span));
      kept = kept.at(Exprs.load(index));
    }
    slices.put(cell.place(), kept.at(Integers.ZERO));
    return code;
  }

  /** The length of any row is that of the first, if the table turns out to be rectangular. */
  Expr.Length length(Address row) {
    Slice slice = slice(row);
    Address first = FixedPointers.inverse(fixed.arrays).get(slice.array());
    if (slice.subscripts().size() > 1) {
      fixed.guards.add(new Expr.Asked(Jvm.IS_RECTANGULAR, List.of(first)));
    }
    for (int depth = 1; depth < slice.subscripts().size(); depth++) {
      first = (Address) first.pointee().value();
    }
    return new Expr.Length(first);
  }

  Load element(Place place, Span span) {
    Slice slice = slice(place);
    require(
        slice.subscripts().size() == slice.array().rank()
            && !(place instanceof Place.Member member && member.field().bits().isPresent()));
    return new Load(slice.array(), slice.subscripts(), span);
  }

  private Slice slice(Place place) {
    if (slices.containsKey(place)) {
      return slices.get(place);
    }
    return switch (place) {
      case Place.Pointee pointee -> slice(pointee.address());
      case Place.Element element when flat ->
          slice(element.array()).moved(offset(element.index(), element.type()));
      case Place.Element element when element.array().type() instanceof DataType.ArrayOf ->
          slice(element.array()).at(indices.apply(element.index()));
      default ->
          place.type() instanceof DataType.ArrayOf
              ? new Slice(
                  array(new Place.Element(place, Integers.ZERO).address()),
                  flat ? List.of(Integers.ZERO) : List.of())
              : new Slice(array(place.address()), List.of(Integers.ZERO));
    };
  }

  private Slice slice(Address address) {
    return switch (address) {
      case Address.Stored(Place holder) when slices.containsKey(holder) -> slices.get(holder);
      case Address.Stored(Place.Pointee holder) when tables -> slice(holder).at(Integers.ZERO);
      case Address.Moved moved -> {
        Slice base = slice(moved.base()); // A pointer to an element may walk on into the next row.
        require(tables || base.subscripts().size() == 1);
        yield base.moved(offset(moved.distance(), moved.type().target()));
      }
      case Address.Converted converted
          when converted.type().target().equals(converted.operand().type().target())
              || flat
                  && converted
                      .type()
                      .target()
                      .leaf()
                      .equals(converted.operand().type().target().leaf()) ->
          slice(converted.operand());
      case Address.Of(Place place)
          when place instanceof Place.Element
              || slices.containsKey(place)
              || flat && place.type() instanceof DataType.ArrayOf ->
          slice(place);
      default -> new Slice(array(address), List.of(Integers.ZERO));
    };
  }

  private Variable array(Address given) {
    Address start =
        flat
            ? given.as(
                new DataType.PointerTo(given.type().target().leaf(), given.type().readOnly()))
            : given;
    require(fixed.isFixed(start));
    fixed.hoist(start);
    if (!fixed.arrays.containsKey(start)) {
      Variable array =
          variable("", new DataType.ArrayOf(start.type().target(), Optional.empty()), Span.NONE);
      fixed.arrays.put(start, array.twin(fixed.unique(start.pointee().subject())));
    }
    return fixed.arrays.get(start);
  }
}
