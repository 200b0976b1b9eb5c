package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;

/** Reads, writes and copies objects. */
final class Accesses {
  private final Lowering lowering;

  Accesses(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Declares a local object, filled with zeros. */
  Place declare(String name, CType type, boolean reachable, Span span) {
    Storage storage = lowering.memory.create(name, type, reachable, span);
    Memory.variables(storage).forEach(variable -> lowering.code.add(new Declare(variable, span)));
    return lowering.memory.place(storage, type);
  }

  /** What C takes an expression for where it wants a value. A struct stays a place. */
  Value read(Value value, Span span) {
    if (!(value instanceof Place place)) {
      return value;
    }
    return switch (place.type()) {
      case CType.Scalar scalar ->
          new Numeric(
              lowering
                  .memory
                  .queries()
                  .ask(new Query.Element(scalar.type()), place.address(), false, span));
      case CType.PointerTo pointer ->
          new Pointer(Address.from(parts(place, false, span)), pointer.target());
      case CType.ArrayOf array -> place.decay(span);
      case CType.Code function -> place.pointer(span);
      case CType.Struct struct -> place;
      case CType.Nothing nothing -> Value.NONE;
      case CType.Opaque opaque -> throw opaque.at(span);
    };
  }

  private List<Expr> parts(Place pointer, boolean writing, Span span) {
    return IntStream.range(0, Address.PARTS)
        .mapToObj(
            part ->
                lowering
                    .memory
                    .queries()
                    .ask(new Query.Part(part), pointer.address(), writing, span))
        .toList();
  }

  /** The element that an assignment to a number changes. */
  Load target(Place place, Span span) {
    return (Load)
        lowering
            .memory
            .queries()
            .ask(
                new Query.Element(((CType.Scalar) place.type()).type()),
                place.address(),
                true,
                span);
  }

  /** The variable, if the place is a scalar that only its name can reach. */
  Optional<Variable> privateScalar(Value value) {
    return value instanceof Place place && place.type() instanceof CType.Scalar
        ? lowering
            .memory
            .storage(place.address(), Storage.Numbers.class)
            .map(Storage.Numbers::variable)
            .filter(variable -> !lowering.memory.isExposed(variable))
        : Optional.empty();
  }

  Place member(Place owner, String name, Span span) {
    if (owner.type() instanceof CType.Opaque opaque) {
      throw opaque.at(span);
    }
    if (!(owner.type() instanceof CType.Struct struct)) {
      throw Rejection.at(span, "only a struct has members");
    }
    Optional<Place> overlaid = lowering.unions.member(owner, name, span);
    if (overlaid.isPresent()) {
      return overlaid.get();
    }
    CType type =
        struct
            .field(name)
            .orElseThrow(
                () ->
                    Rejection.at(
                        span,
                        struct.field("").isPresent()
                            ? "members without a name are not supported"
                            : struct.name() + " has no member " + name))
            .type();
    Address address = owner.address();
    Expr base = lowering.memory.queries().ask(new Query.Member(name), address, false, span);
    Expr offset =
        Constants.is(address.offset(), 0)
            ? Integers.ZERO
            : Sums.times(address.offset(), type.count(span));
    return new Place(address.withBase(base).withOffset(offset), type);
  }

  /** Assigns a value that has been read, and converts it as C does. */
  void write(Place place, Value value, Span span) {
    switch (lowering.operators.convert(value, place.type(), span)) {
      case Numeric number ->
          lowering.code.add(new Assign(target(place, span), number.expr(), span));
      case Pointer pointer -> writePointer(place, pointer, span);
      case Place struct -> copy(pinned(place, span), pinned(struct, span), span);
      case Value.None none -> throw Rejection.at(span, "nothing can be assigned to void");
    }
  }

  private Place pinned(Place place, Span span) {
    return (Place) lowering.code.stable("place", place, span);
  }

  private void writePointer(Place place, Pointer pointer, Span span) {
    List<Stmt> writes = assignments(place, pointer, span);
    boolean disturbed =
        IntStream.range(1, writes.size())
            .anyMatch(
                at ->
                    lowering.code.mayChange(writes.subList(0, at), Stmts.operands(writes.get(at))));
    (disturbed
            ? assignments(
                pinned(place, span), (Pointer) lowering.code.stable("pointer", pointer, span), span)
            : writes)
        .forEach(lowering.code::add);
  }

  private List<Stmt> assignments(Place place, Pointer pointer, Span span) {
    List<Expr> targets = parts(place, true, span);
    List<Expr> values = pointer.parts();
    List<Stmt> writes = new ArrayList<>();
    for (int part = 0; part < targets.size(); part++) {
      Load target = (Load) targets.get(part);
      if (!target.equals(values.get(part))) {
        writes.add(new Assign(target, Exprs.cast(target.type(), values.get(part)), span));
      }
    }
    return writes;
  }

  /** Moves a pointer by a number of its targets. */
  void advance(Place place, Expr amount, Span span) {
    Pointer pointer = (Pointer) read(place, span);
    Load offset =
        (Load) lowering.memory.queries().ask(new Query.Part(1), place.address(), true, span);
    lowering.code.add(
        new Increment(
            offset, Exprs.cast(Type.LONG, Sums.times(amount, pointer.stride(span))), span));
  }

  /** Copies between places of one type, whose addresses are stable. */
  void copy(Place to, Place from, Span span) {
    eachLeaf(
        List.of(to, from),
        leaves -> write(leaves.getFirst(), read(leaves.getLast(), span), span),
        span);
  }

  /**
   * Visits the numbers and pointers of some places of one type in step, and writes loops for
   * arrays.
   */
  void eachLeaf(List<Place> places, Consumer<List<Place>> visitor, Span span) {
    switch (places.getFirst().type()) {
      case CType.ArrayOf array -> {
        Expr last = Sums.shifted(Sums.bare(array.extents(span).getFirst()), -1);
        Variable counter =
            Variable.scalar("k", last.type() == Type.INT ? Type.INT : Type.LONG, Span.NONE);
        lowering.facts.addStable(counter);
        lowering.facts.addRange(counter, List.of(Integers.ZERO), List.of(last));
        List<Stmt> body =
            lowering.code.inner(
                span,
                () ->
                    eachLeaf(
                        places.stream()
                            .map(place -> place.element(Exprs.load(counter), span))
                            .toList(),
                        visitor,
                        span));
        lowering.code.add(
            new For(
                counter,
                Exprs.constant(0, counter.type()),
                Exprs.cast(counter.type(), last),
                1,
                body,
                span));
      }
      case CType.Struct struct -> {
        for (CType.Field field : struct.fields().get()) {
          // What can be neither read nor written need not be copied.
          if (!(field.type().leaf() instanceof CType.Opaque
              || field.type() instanceof CType.ArrayOf flexible && flexible.extent().isEmpty())) {
            eachLeaf(
                places.stream().map(place -> member(place, field.name(), span)).toList(),
                visitor,
                span);
          }
        }
      }
      default -> visitor.accept(places);
    }
  }
}
