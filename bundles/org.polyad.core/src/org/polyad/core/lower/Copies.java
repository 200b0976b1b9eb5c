package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Writes out, number by number, each copy that may carry a derivative. Aggregates that hold reals
 * or pointers then pass between procedures only by address.
 *
 * <pre>
 * a = b;      a.x = b.x; a.data = b.data;
 * </pre>
 */
public final class Copies {
  private final Span span;
  private final List<Stmt> code = new ArrayList<>();

  private final Regions regions;

  private Copies(Span span, Regions regions) {
    this.span = span;
    this.regions = regions;
  }

  public static WholeProgram apply(WholeProgram program) {
    Regions regions = new Regions(program);
    return program.map(
        subprogram -> {
          Subprogram plain = byAddress(subprogram);
          return plain.withBody(
              Stmts.rewrite(plain.body(), stmt -> new Copies(stmt.span(), regions).of(stmt)));
        });
  }

  /** Whether a value of a type is passed by address once this pass has run. */
  public static boolean isPassedByAddress(DataType type) {
    return (type instanceof DataType.Aggregate || type instanceof DataType.Complex)
        && carries(type);
  }

  static boolean carries(DataType type) {
    return type.reaches(leaf -> leaf.isReal() || leaf instanceof DataType.Nothing);
  }

  /** The address of a result comes last. */
  private static Subprogram byAddress(Subprogram subprogram) {
    Span span = subprogram.span();
    List<Place> parameters = new ArrayList<>();
    List<Stmt> body = new ArrayList<>();
    for (Place parameter : subprogram.parameters()) {
      Place given =
          isPassedByAddress(parameter.type())
              ? Place.local(
                  parameter.subject() + "_given",
                  new DataType.PointerTo(parameter.type(), true),
                  false,
                  Span.NONE)
              : parameter;
      parameters.add(given);
      if (!given.equals(parameter)) {
        body.addAll(parameter.definition(((Address) given.value()).pointee().value(), span));
      }
    }
    Optional<Place> result = subprogram.result().filter(value -> isPassedByAddress(value.type()));
    result.ifPresent(value -> body.add(value.declaration(span)));
    body.addAll(subprogram.body());
    result.ifPresent(
        value -> {
          parameters.add(Place.local("returned", value.type().pointer(), false, Span.NONE));
          body.add(((Address) parameters.getLast().value()).pointee().set(value.value(), span));
        });
    return new Subprogram(
        subprogram.callee(),
        parameters,
        result.isPresent() ? Optional.empty() : subprogram.result(),
        body,
        span);
  }

  private List<Stmt> of(Stmt stmt) {
    switch (stmt) {
      case Store(Place target, Operand.Whole whole, Span at) when carries(target.type()) ->
          copy(pinned(target), pinned(whole.place()));
      case Call call when call.nature() == Callee.Nature.DEFINED -> call(call);
      case Call call when call.nature() == Callee.Nature.COPIES && element(call, 2).isPresent() ->
          copyBlock(call, element(call, 2).get());
      case Call call
          when call.nature() == Callee.Nature.FILLS
              && Exprs.is(call.arguments().get(1).number(), 0)
              && element(call, 1).isPresent() ->
          clearBlock(call, element(call, 1).get());
      case Call call when Sorting.isSort(call) && element(call, 1).isPresent() ->
          sort(call, element(call, 1).get());
      default -> code.add(stmt);
    }
    return code;
  }

  private void call(Call call) {
    int declared = call.type().parameters().size();
    List<Operand> arguments = new ArrayList<>(call.arguments());
    for (int at = 0; at < declared; at++) {
      if (arguments.get(at) instanceof Operand.Whole(Place place)
          && isPassedByAddress(place.type())) {
        arguments.set(at, place.address());
      }
    }
    boolean returns = isPassedByAddress(call.type().result());
    if (returns) {
      arguments.add(
          declared, call.result().orElseGet(() -> local("unused", call.type().result())).address());
    }
    code.add(new Call(call.target(), arguments, returns ? Optional.empty() : call.result(), span));
  }

  private Place local(String name, DataType type) {
    Place local = Place.local(name, type, false, Span.NONE);
    code.add(local.declaration(span));
    return local;
  }

  private Operand kept(String name, Operand value) {
    return Place.kept(name, value, code, span);
  }

  /** The same place, found without reading memory that the copy may change. */
  private Place pinned(Place place) {
    return Operands.reads(List.of(place.address())).stream().allMatch(Place::isRegister)
        ? place
        : ((Address) kept(place.subject() + "_at", place.address())).pointee();
  }

  private void copy(Place target, Place source) {
    eachLeaf(
        List.of(target, source),
        false,
        leaves ->
            code.add(
                leaves.getFirst().type() instanceof DataType.Aggregate union
                        && Layouts.isCopiedAsBytes(union)
                    ? OwnMemory.MOVE.call(
                        Optional.empty(),
                        span,
                        leaves.getFirst().address(),
                        leaves.getLast().address(),
                        Operand.of(new SizeOf(union)))
                    : leaves.getFirst().set(leaves.getLast().value(), span)));
  }

  /**
   * Visits the parts of places of one type in step. Those that carry nothing stay whole, and a
   * union's are visited only if they do.
   */
  private void eachLeaf(List<Place> places, boolean overlaid, Consumer<List<Place>> visitor) {
    DataType type = places.getFirst().type();
    if (!carries(type) && overlaid
        || type instanceof DataType.ArrayOf array && array.extent().isEmpty()) {
      return;
    }
    switch (type) {
      case DataType.ArrayOf array when carries(type) ->
          repeat(
              array.extent().orElseThrow(),
              index ->
                  eachLeaf(
                      places.stream().<Place>map(place -> new Place.Element(place, index)).toList(),
                      overlaid,
                      visitor));
      case DataType.Complex complex ->
          Stream.of(0, 1)
              .forEach(
                  part ->
                      visitor.accept(
                          places.stream()
                              .<Place>map(place -> new Place.Element(place, Exprs.integer(part)))
                              .toList()));
      case DataType.Aggregate aggregate
          when carries(type)
              && !(Layouts.isCopiedAsBytes(aggregate) && isNamed(places.getFirst())) -> {
        IntStream.range(0, aggregate.fields().size())
            .filter(
                at ->
                    aggregate.fields().get(at).bits().isEmpty()
                        || !aggregate.fields().get(at).name().isEmpty())
            .forEach(
                at ->
                    eachLeaf(
                        places.stream().<Place>map(place -> new Place.Member(place, at)).toList(),
                        overlaid
                            || aggregate.isUnion() && carries(aggregate.fields().get(at).type()),
                        visitor));
      }
      default -> visitor.accept(places);
    }
  }

  private static boolean isNamed(Place place) {
    return !(place instanceof Place.Member member && member.field().name().isEmpty());
  }

  private void repeat(Expr count, Consumer<Expr> round) {
    Variable counter = Variable.scalar("k", Type.LONG, Span.NONE);
    int start = code.size();
    round.accept(Exprs.load(counter));
    List<Stmt> body = List.copyOf(code.subList(start, code.size()));
    code.subList(start, code.size()).clear();
    code.add(
        Integers.loop(
            counter, Integers.ZERO, Integers.plus(Exprs.cast(Type.LONG, count), -1), body, span));
  }

  /**
   * The type of the data behind the first pointers of a call, if they agree and it carries
   * something. For pointers to plain bytes, it is the one that the program sees there elsewhere.
   */
  private Optional<DataType> element(Call call, int pointers) {
    List<Address> given =
        call.arguments().stream()
            .limit(pointers)
            .map(pointer -> ((Address) pointer).unconverted())
            .toList();
    List<DataType> types =
        given.stream()
            .flatMap(
                pointer -> {
                  DataType own = pointer.type().target().leaf();
                  Region region = regions.target(pointer);
                  return own instanceof DataType.Nothing || Layouts.isByte(own)
                      ? region.views().stream()
                          .filter(
                              view ->
                                  !Layouts.isByte(view)
                                      || region.accesses().keySet().stream()
                                          .map(DataType::of)
                                          .anyMatch(Layouts::isByte))
                      : Stream.of(own);
                })
            .distinct()
            .toList();
    List<DataType> declared =
        given.stream()
            .map(pointer -> pointer.type().target().leaf())
            .filter(type -> !(type instanceof DataType.Nothing))
            .distinct()
            .toList();
    List<DataType> numbers = declared.stream().flatMap(Layouts::leaves).distinct().toList();
    // Part of a struct of reals, or an array that is copied to one, is so many reals.
    boolean flat =
        numbers.size() == 1
            && numbers.getFirst().isReal()
            && (declared.size() > 1
                || mayBePartial(call, declared.getFirst())
                || Tail.of(call, declared.getFirst(), regions).isPresent());
    return Stream.of(flat ? numbers : declared, types)
        .filter(some -> some.size() == 1)
        .map(List::getFirst)
        // A region does not tell what its pointers lead to.
        .filter(type -> declared.contains(type) || !(type instanceof DataType.PointerTo))
        .filter(type -> carries(type) || Tail.of(call, type, regions).isPresent())
        .findFirst();
  }

  /** A size that does not name the type of the elements may end within one. */
  private static boolean mayBePartial(Call call, DataType element) {
    return !Sorting.isSort(call)
        && !Exprs.contains(
            call.arguments().getLast().number(),
            part -> part instanceof SizeOf size && size.of().leaf().equals(element));
  }

  /** Visits the runs of elements of one type that a call covers, in each of its blocks. */
  private void stretches(
      Call call, DataType element, List<Address> blocks, BiConsumer<List<Address>, Expr> visitor) {
    Expr bytes =
        kept("bytes", Operand.of(Exprs.cast(Type.ULONG, call.arguments().getLast().number())))
            .number();
    Optional<Tail> tail = Tail.of(call, element, regions);
    if (tail.isEmpty()) {
      visitor.accept(blocks, count(call, bytes, element));
      return;
    }
    code.add(
        new Require(
            Exprs.binary(BinaryOp.GREATER_EQUAL, bytes, tail.get().offset()),
            call.callee().orElseThrow() + " in line " + span.line() + " must cover a whole struct",
            span));
    visitor.accept(blocks, Exprs.integer(1));
    visitor.accept(
        blocks.stream().map(tail.get()::start).toList(),
        kept("count", Operand.of(tail.get().count(bytes))).number());
  }

  private Expr count(Call call, Expr bytes, DataType element) {
    code.add(
        new Require(
            Exprs.binary(
                BinaryOp.EQUAL,
                Exprs.binary(BinaryOp.REMAINDER, bytes, new SizeOf(element)),
                Integers.ZERO),
            call.callee().orElseThrow() + " in line " + span.line() + " must cover whole elements",
            span));
    return kept(
            "count",
            Operand.of(
                Exprs.cast(Type.LONG, Exprs.binary(BinaryOp.DIVIDE, bytes, new SizeOf(element)))))
        .number();
  }

  private Address start(String name, Call call, int position, DataType element) {
    Address given = ((Address) call.arguments().get(position)).unconverted();
    return (Address) kept(name, given.as(new DataType.PointerTo(element, given.type().readOnly())));
  }

  /** Blocks that may overlap are copied from the end that is read first. */
  private void copyBlock(Call call, DataType element) {
    Address to = start("to", call, 0, element);
    Address from = start("from", call, 1, element);
    boolean mayOverlap = "memmove".equals(call.callee().orElseThrow().name());
    stretches(
        call,
        element,
        List.of(to, from),
        (starts, count) ->
            repeat(
                count,
                index -> {
                  Expr at =
                      mayOverlap
                          ? Exprs.select(
                              Exprs.binary(BinaryOp.LESS, new Bits(to), new Bits(from)),
                              index,
                              Integers.minus(Integers.plus(count, -1), index))
                          : index;
                  copy(starts.getFirst().plus(at).pointee(), starts.getLast().plus(at).pointee());
                }));
    call.result()
        .ifPresent(result -> code.add(result.set(to.as((DataType.PointerTo) result.type()), span)));
  }

  /** The library finds the order, and the elements then move through a spare block. */
  private void sort(Call call, DataType element) {
    Address items = start("items", call, 0, element);
    Operand count =
        kept("count", Operand.of(Exprs.cast(Type.LONG, call.arguments().get(1).number())));
    Operand size = Operand.of(new SizeOf(element));
    code.add(
        new Require(
            Exprs.binary(BinaryOp.EQUAL, call.arguments().get(2).number(), size.number()),
            "qsort in line " + span.line() + " must sort single elements",
            span));
    Place order = local("order", DataType.of(Type.LONG).pointer());
    Place spare = local("spare", element.pointer());
    Place found = local("found", DataType.of(Type.INT));
    for (Place block : List.of(order, spare)) {
      code.add(
          OwnMemory.ALLOCATE.call(
              Optional.of(block),
              span,
              Operand.of(
                  Exprs.binary(
                      BinaryOp.MULTIPLY,
                      Exprs.cast(Type.ULONG, Integers.plus(count.number(), 1)),
                      new SizeOf(((DataType.PointerTo) block.type()).target())))));
    }
    Address from = (Address) order.value();
    Address to = (Address) spare.value();
    code.add(
        Sorting.ORDER.call(
            Optional.of(found), span, from, items, count, size, call.arguments().getLast()));
    code.add(
        new Require(
            Integers.all(
                List.of(
                    Exprs.binary(BinaryOp.NOT_EQUAL, found.value().number(), Integers.ZERO),
                    new Relation(BinaryOp.NOT_EQUAL, to, new Address.Null(to.type())))),
            "out of memory",
            span));
    repeat(
        count.number(),
        index ->
            copy(
                to.plus(index).pointee(),
                items.plus(from.plus(index).pointee().value().number()).pointee()));
    repeat(count.number(), index -> copy(items.plus(index).pointee(), to.plus(index).pointee()));
    Stream.of(from, to)
        .forEach(block -> code.add(OwnMemory.RELEASE.call(Optional.empty(), span, block)));
  }

  private void clearBlock(Call call, DataType element) {
    Address to = start("to", call, 0, element);
    stretches(
        call,
        element,
        List.of(to),
        (starts, count) ->
            repeat(
                count,
                index ->
                    eachLeaf(
                        List.of(starts.getFirst().plus(index).pointee()),
                        false,
                        leaves ->
                            code.add(
                                leaves
                                    .getFirst()
                                    .set(
                                        switch (leaves.getFirst().type()) {
                                          case DataType.Scalar scalar ->
                                              Operand.of(Exprs.constant(0, scalar.type()));
                                          case DataType.PointerTo pointer ->
                                              new Address.Null(pointer);
                                          case DataType other -> new Operand.Zeros(other);
                                        },
                                        span)))));
    call.result()
        .ifPresent(result -> code.add(result.set(to.as((DataType.PointerTo) result.type()), span)));
  }
}
