package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.source.Span;

/**
 * Gives each real in a reverse half a tangent, and each pointer to an adjoint a twin that leads to
 * its tangent. The tape has those on top of their originals.
 *
 * <pre>
 * x = restore(); *yb += s * x;      xd = restore(); x = restore(); *ybd += sd * x + s * xd; *yb += s * x;
 * </pre>
 */
final class ReverseTangents {
  private final Map<Place, Place> twins = new HashMap<>();

  private final Derived derived;

  private ReverseTangents(Derived derived) {
    this.derived = derived;
  }

  static Subprogram of(Subprogram half, Derived derived) {
    ReverseTangents pass = new ReverseTangents(derived);
    return new Subprogram(
        half.callee(),
        half.parameters().stream()
            .flatMap(own -> hasTwin(own.type()) ? Stream.of(own, pass.twin(own)) : Stream.of(own))
            .toList(),
        Optional.empty(),
        Stmts.rewrite(half.body(), pass::statement),
        half.span());
  }

  private static boolean hasTwin(DataType type) {
    return type.isReal() || type instanceof DataType.PointerTo pointer && pointer.target().isReal();
  }

  private Place twin(Place place) {
    return place instanceof Place.Pointee(Address address)
        ? twin(address).pointee()
        : twins.computeIfAbsent(
            place,
            key ->
                derived.slope(Place.local(place.subject() + "d", place.type(), false, Span.NONE)));
  }

  /** One that comes off the tape is asked for again. */
  private Address twin(Address address) {
    return switch (address) {
      case Address.Of of -> twin(of.place()).address();
      case Address.Stored stored -> (Address) twin(stored.place()).value();
      default -> address;
    };
  }

  private List<Stmt> statement(Stmt stmt) {
    Span span = stmt.span();
    return switch (stmt) {
      case Declare declare when declare.variable().type().isReal() ->
          List.of(twin(new Place.Register(declare.variable())).declaration(span), stmt);
      case Create create -> List.of(twin(create.cell().place()).declaration(span), stmt);
      case Store(Place pointer, Address value, Span at) ->
          List.of(twin(pointer).set(twin(value), span), stmt);
      case Store store -> assignment(store.target(), store.value().number(), span);
      case Assign assign when assign.value().type().isReal() ->
          assignment(new Place.Register(assign.target().variable()), assign.value(), span);
      case Increment add ->
          assignment(
              new Place.Register(add.target().variable()),
              new Binary(BinaryOp.ADD, add.target(), add.value()),
              span);
      case Call call when Support.isBookkeeping(call) ->
          List.of(Products.plane(2, span), stmt, Products.plane(0, span), stmt);
      case Call call -> call(call);
      default -> List.of(stmt);
    };
  }

  private List<Stmt> call(Call call) {
    List<Stmt> code = new ArrayList<>();
    List<Operand> arguments = new ArrayList<>();
    for (Operand own : call.arguments()) {
      arguments.add(own);
      if (hasTwin(own.type())) {
        arguments.add(
            own instanceof Address address
                ? twin(address)
                : derived.passed(twin(own.number()), code, call.span()));
      }
    }
    code.add(new Call(call.target(), arguments, Optional.empty(), call.span()));
    return code;
  }

  /** A number that is passed is a register or zero. */
  private Expr twin(Expr argument) {
    return Flows.placeOf(argument).map(place -> twin(place).value().number()).orElse(argument);
  }

  /** Gets a tangent as the value gets its original. */
  private List<Stmt> offTheTape(Place tangent, Expr value, Span span) {
    if (!derived.hasManyDirections()) {
      return List.of(tangent.set(Operand.of(value), span));
    }
    if (Support.isAsked(value, "restore")) {
      return List.of(
          Support.call(
              "pop_row", span, tangent.address(), Operand.of(new Expr.SizeOf(tangent.type()))));
    }
    return Directions.taken(tangent, Support.isAsked(value, "take"), derived::slope, span);
  }

  private List<Stmt> assignment(Place target, Expr value, Span span) {
    if (value instanceof Expr.Asked
        || value instanceof Fetch(Place place)
            && place.address().origin() instanceof Address.Asked) {
      return Stmts.concat(
          offTheTape(twin(target), value, span), List.of(target.set(Operand.of(value), span)));
    }
    return new Formula(value, place -> true, span).tangent(target, twin(target), this::twin);
  }
}
