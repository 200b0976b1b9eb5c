package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.usage.Usage;

/**
 * Resolves the pointers of one loop to arrays and subscripts, and makes a {@link Nest} of it. An
 * array is a pointer that the loop leaves alone, however it was found.
 *
 * <pre>
 * for (i = 0; i &lt; m-&gt;n; i++) { double *row = m-&gt;v + i * k; row[0] = 1; }      for i = 0 to n - 1: v[i * k] = 1
 * </pre>
 */
final class Resolution {
  /** Says that a kernel cannot express the loop. */
  private static final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unresolved() {
      super("", null, false, false);
    }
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

  private final Regions regions;
  private final Liveness liveness;
  private final BitSet written;
  private final Set<Variable> changing;
  private final Set<Cell> ownCells = new HashSet<>();
  private final Map<Expr, Variable> values = new LinkedHashMap<>();
  private final Map<Address, Variable> arrays = new LinkedHashMap<>();
  private final Map<Variable, Expr> counters = new HashMap<>();
  private final Map<Place, Slice> slices = new HashMap<>();
  private final Guards guards;

  /** How many choices stand around what is being resolved. */
  private int choices;

  /** Whether each array has one subscript, so that a pointer may walk from row to row. */
  private final boolean flat;

  /** Whether the rows of a table are reached through it, and are no arrays of their own. */
  private final boolean tables;

  private Resolution(
      Stmt loop,
      Regions regions,
      BitSet written,
      Liveness liveness,
      boolean managed,
      boolean again) {
    this.regions = regions;
    this.liveness = liveness;
    this.written = written;
    this.guards = new Guards(managed);
    this.flat = again && !managed;
    // Only managed memory can tell whether rows are apart, and of one length.
    this.tables = again && managed;
    this.changing = Stmts.changing(List.of(loop));
    Stmts.walk(
        List.of(loop),
        stmt -> {
          if (stmt instanceof Create create) {
            ownCells.add(create.cell());
          }
        });
  }

  /**
   * Nothing if the loop walks a pointer, or touches memory in another way than a kernel can.
   *
   * @param loop it has no calls
   * @param before the statement in front of it, which may give its counter a constant
   * @param written the numbers of the regions that it may write
   */
  static Optional<Nest> of(
      Stmt loop,
      Stmt before,
      String name,
      Regions regions,
      BitSet written,
      Liveness liveness,
      boolean managed) {
    return Stream.of(false, true)
        .flatMap(
            again -> {
              try {
                return Stream.of(
                    new Resolution(loop, regions, written, liveness, managed, again)
                        .nest(loop, before, name));
              } catch (Unresolved beyondKernels) {
                return Stream.empty();
              }
            })
        .findFirst();
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new Unresolved();
    }
  }

  /** A register that is declared outside is the kernel's own, unless it is read afterwards. */
  private Nest nest(Stmt loop, Stmt before, String name) {
    Span span = loop.span();
    // A loop that does not run may name a row that does not exist.
    if (loop instanceof While first) {
      guards.add(first.condition());
    }
    List<Stmt> body = statement(loop);
    Set<Variable> outer = IrCheck.undeclared(body);
    outer.retainAll(changing);
    List<Stmt> start = new ArrayList<>();
    Map<Variable, Variable> registers = new LinkedHashMap<>();
    Map<Variable, Variable> own = new HashMap<>();
    for (Variable register : outer) {
      own.put(register, Variable.scalar(register.name(), register.type(), register.span()));
      if (liveness.isLiveAfter(loop, register)) {
        registers.put(own.get(register), register);
      } else {
        start.addAll(
            Stmts.define(
                own.get(register),
                before instanceof Assign(Load target, IntConst first, Span at)
                        && target.variable().equals(register)
                    ? first
                    : parameter(Exprs.load(register), register.name() + "_first"),
                span));
      }
    }
    List<Stmt> code =
        DeadCode.remove(
            Stmts.concat(start, Stmts.replace(body, own)),
            Stream.concat(registers.keySet().stream(), arrays.values().stream()).toList());
    Set<Variable> stored = Stmts.written(code);
    Set<Variable> used = Usage.mentioned(code);
    arrays.values().retainAll(used);
    arrays
        .values()
        .forEach(
            array ->
                array
                    .knownExtents()
                    .forEach(
                        extent -> Exprs.loads(extent).forEach(load -> used.add(load.variable()))));
    values.values().retainAll(used);
    // What is read in front of the loop could be one of those integers.
    require(
        arrays.values().stream()
            .allMatch(
                array ->
                    array.type() != Type.LONG_DOUBLE
                        && (array.type().isReal() || !stored.contains(array))));
    List<Parameter> parameters =
        Stream.of(
                values.values().stream().map(Parameter.Plain::byValue),
                Stream.concat(registers.keySet().stream(), arrays.values().stream())
                    .map(
                        part ->
                            new Parameter.Plain(
                                part,
                                stored.contains(part) ? Intent.INOUT : Intent.IN,
                                true,
                                false)))
            .<Parameter>flatMap(some -> some)
            .toList();
    return new Nest(
        new Procedure(name, parameters, Optional.empty(), List.of(), code, span),
        inverse(values),
        registers,
        inverse(arrays),
        guards.all());
  }

  private static <T> Map<Variable, T> inverse(Map<T, Variable> map) {
    Map<Variable, T> inverse = new LinkedHashMap<>();
    map.forEach((key, variable) -> inverse.put(variable, key));
    return inverse;
  }

  private List<Stmt> block(List<Stmt> block) {
    // A kernel's local starts with zeros.
    return IntStream.range(0, block.size())
        .filter(
            at ->
                !(at > 0
                    && block.get(at - 1) instanceof Create create
                    && block.get(at) instanceof Store(Place target, Operand.Zeros zeros, Span span)
                    && target.equals(create.cell().place())))
        .mapToObj(block::get)
        .flatMap(stmt -> statement(stmt).stream())
        .toList();
  }

  private <T> T chosen(Supplier<T> work) {
    choices++;
    T result = work.get();
    choices--;
    return result;
  }

  private List<Stmt> statement(Stmt stmt) {
    Span span = stmt.span();
    return switch (stmt) {
      case Declare declare -> List.of(stmt);
      case Assign assign -> List.of(new Assign(assign.target(), number(assign.value()), span));
      case Create(Cell cell, Span at) ->
          cell.kind() == Cell.Kind.REGISTER ? List.of() : local(cell.place(), span);
      case Store(Place.Named(Cell cell), Address value, Span at) -> pointer(cell, value, span);
      case Store(Place target, Operand.Number(Expr value), Span at) ->
          List.of(new Assign(element(target, span), number(value), span));
      case If branch -> {
        Expr condition = number(branch.condition());
        yield List.of(
            chosen(
                () ->
                    new If(
                        condition, scoped(branch.whenTrue()), scoped(branch.whenFalse()), span)));
      }
      case For loop ->
          List.of(
              new For(
                  loop.counter(),
                  number(loop.first()),
                  number(loop.last()),
                  loop.step(),
                  scoped(loop.body()),
                  span));
      case While loop ->
          List.of(
              counted(loop)
                  .orElseGet(
                      () ->
                          new While(
                              number(loop.condition()), chosen(() -> scoped(loop.body())), span)));
      default -> throw new Unresolved();
    };
  }

  /** A pointer that is set in a block means nothing after it. */
  private List<Stmt> scoped(List<Stmt> block) {
    Set<Place> outer = Set.copyOf(slices.keySet());
    List<Stmt> code = block(block);
    slices.keySet().retainAll(outer);
    return code;
  }

  /** Each member of a record becomes a variable of its own. */
  private List<Stmt> local(Place place, Span span) {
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
      require(array.extent().filter(this::isFixed).isPresent());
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
        ? Integers.apply(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, index(index)), index(count(type)))
        : index(index);
  }

  private Variable variable(String name, DataType type, Span span) {
    List<Optional<Expr>> extents = new ArrayList<>();
    DataType rest = type;
    for (; rest instanceof DataType.ArrayOf array; rest = array.element()) {
      require(array.extent().map(this::isFixed).orElse(extents.isEmpty()));
      extents.add(array.extent().map(this::index));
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
  private List<Stmt> pointer(Cell cell, Address value, Span span) {
    require(
        cell.kind() == Cell.Kind.REGISTER
            && ownCells.contains(cell)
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
  private Expr length(Address row) {
    Slice slice = slice(row);
    Address first = inverse(arrays).get(slice.array());
    if (slice.subscripts().size() > 1) {
      guards.add(new Expr.Asked(Jvm.IS_RECTANGULAR, List.of(first)));
    }
    for (int depth = 1; depth < slice.subscripts().size(); depth++) {
      first = (Address) first.pointee().value();
    }
    return number(new Expr.Length(first));
  }

  /**
   * The loop, if its last statement alone moves an integer towards a bound that it leaves alone.
   */
  private Optional<Stmt> counted(While loop) {
    if (loop.body().isEmpty()
        || !(loop.body().getLast() instanceof Assign step
            && step.value() instanceof Binary next
            && next.left().equals(step.target())
            && loop.condition() instanceof Binary test)) {
      return Optional.empty();
    }
    Variable register = step.target().variable();
    List<Stmt> body = loop.body().subList(0, loop.body().size() - 1);
    Set<Variable> inner = Stmts.changing(body);
    long stride =
        next.right() instanceof IntConst size
            ? next.op() == BinaryOp.ADD
                ? size.value()
                : next.op() == BinaryOp.SUBTRACT ? -size.value() : 0
            : 0;
    boolean wide = isWide(register.type());
    boolean towards =
        stride > 0
            ? test.op() == BinaryOp.LESS || test.op() == BinaryOp.LESS_EQUAL
            : stride < 0
                && !isWide(test.left().type())
                && (test.op() == BinaryOp.GREATER || test.op() == BinaryOp.GREATER_EQUAL);
    if (!towards
        || !(register.type().isExactInteger() || wide)
        || !(test.left().type().isExactInteger() || isWide(test.left().type()))
        || !test.left().equals(Exprs.cast(test.left().type(), step.target()))
        || inner.contains(register)
        || liveness.isLiveAfter(loop, register)
        || Exprs.reads(
            test.right(), variable -> variable.equals(register) || inner.contains(variable))
        || Operands.reads(List.of(Operand.of(test.right()))).stream()
            .filter(place -> !(tables && slices.containsKey(place)))
            .anyMatch(this::isWritten)) {
      return Optional.empty();
    }
    Expr bound = index(test.right());
    Variable counter =
        Variable.scalar(
            register.name(),
            Exprs.common(wide ? Type.LONG : register.type(), bound.type()) == Type.INT
                ? Type.INT
                : Type.LONG,
            register.span());
    Expr last =
        Integers.plus(
            bound, test.op() == BinaryOp.LESS ? -1 : test.op() == BinaryOp.GREATER ? 1 : 0);
    Expr first = index(step.target());
    counters.put(register, Exprs.cast(register.type(), Exprs.load(counter)));
    List<Stmt> code = scoped(body);
    counters.remove(register);
    return Optional.of(
        new For(
            counter,
            Exprs.cast(counter.type(), first),
            Exprs.cast(counter.type(), last),
            stride,
            code,
            loop.span()));
  }

  private static boolean isWide(Type type) {
    return type == Type.ULONG || type == Type.ULONG_LONG;
  }

  private boolean isWritten(Place place) {
    return place.whole() instanceof Place.Named(Cell cell) && ownCells.contains(cell)
        || !place.isRegister() && written.get(regions.of(place).number());
  }

  /** Whether the loop leaves a value alone. */
  private boolean isFixed(Operand operand) {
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

  private boolean isFixed(Expr expr) {
    return isFixed(Operand.of(expr));
  }

  /**
   * Lets a value be read in front of the loop. The pointers on its way must be there, and a
   * subscript that a choice guards might not be valid.
   */
  private void hoist(Operand operand) {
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

  private Expr parameter(Expr value, String name) {
    hoist(Operand.of(value));
    return Exprs.load(
        values.computeIfAbsent(
            value, key -> Variable.scalar(unique(name), value.type(), Span.NONE)));
  }

  /** Options choose parameters by name. */
  private String unique(String wish) {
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

  private Expr number(Expr expr) {
    return switch (expr) {
      case Load load when !changing.contains(load.variable()) ->
          parameter(load, load.variable().name());
      case Load load -> counters.getOrDefault(load.variable(), load);
      // A real behind a pointer stays an array, so that the test of overlap covers it.
      case Fetch(Place place) ->
          isFixed(expr)
                  && (expr.type().isReal()
                      ? place.whole() instanceof Place.Named && !(place instanceof Place.Element)
                      : choices == 0
                          || !(place instanceof Place.Pointee || place instanceof Place.Element))
              ? parameter(expr, place.subject())
              : element(place, Span.NONE);
      case Expr.Length(Address row) when tables && !isFixed(expr) -> length(row);
      case Expr.OfMemory memory -> {
        require(isFixed(expr));
        yield parameter(
            expr,
            expr.type() == Type.BOOL
                ? "holds"
                : expr instanceof Expr.Length(Address array)
                    ? array.pointee().subject() + "_length"
                    : "size");
      }
      case Select select ->
          new Select(
              number(select.condition()),
              chosen(() -> number(select.whenTrue())),
              chosen(() -> number(select.whenFalse())));
      case Binary logic when logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR ->
          new Binary(logic.op(), number(logic.left()), chosen(() -> number(logic.right())));
      default -> Exprs.mapChildren(expr, this::number);
    };
  }

  /**
   * An address is the same whether its offset is computed with or without a sign, if that has 64
   * bits.
   */
  private Expr index(Expr expr) {
    if (!isWide(expr.type())) {
      return Exprs.cast(expr.type().isExactInteger() ? expr.type() : Type.LONG, number(expr));
    }
    return switch (expr) {
      case IntConst whole -> Exprs.integer(whole.value());
      case Cast cast when !cast.operand().type().isReal() ->
          Exprs.cast(Type.LONG, index(cast.operand()));
      case Binary binary when binary.op().compareTo(BinaryOp.MULTIPLY) <= 0 ->
          Exprs.binary(
              binary.op(), Exprs.cast(Type.LONG, index(binary.left())), index(binary.right()));
      case Load load when counters.get(load.variable()) instanceof Cast counter ->
          counter.operand();
      case Load load when !changing.contains(load.variable()) ->
          parameter(Exprs.cast(Type.LONG, load), load.variable().name());
      case Fetch(Place place) when choices == 0 && isFixed(expr) ->
          parameter(Exprs.cast(Type.LONG, expr), place.subject());
      default -> Exprs.cast(Type.LONG, number(expr));
    };
  }

  private Load element(Place place, Span span) {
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
          slice(element.array()).at(index(element.index()));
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
    require(isFixed(start));
    hoist(start);
    if (!arrays.containsKey(start)) {
      Variable array =
          variable("", new DataType.ArrayOf(start.type().target(), Optional.empty()), Span.NONE);
      arrays.put(start, array.twin(unique(start.pointee().subject())));
    }
    return arrays.get(start);
  }
}
