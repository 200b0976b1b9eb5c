package org.polyad.core.whole;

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

  private ReverseTangents() {}

  static Subprogram of(Subprogram half) {
    ReverseTangents pass = new ReverseTangents();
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
            place, key -> Place.local(place.subject() + "d", place.type(), false, Span.NONE));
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
      case Call call ->
          List.of(
              new Call(
                  call.target(),
                  call.arguments().stream()
                      .flatMap(
                          own -> hasTwin(own.type()) ? Stream.of(own, twin(own)) : Stream.of(own))
                      .toList(),
                  Optional.empty(),
                  span));
      default -> List.of(stmt);
    };
  }

  /** A number that is passed is a register or zero. */
  private Operand twin(Operand argument) {
    return argument instanceof Address address
        ? twin(address)
        : Flows.placeOf(argument.number()).map(place -> twin(place).value()).orElse(argument);
  }

  private List<Stmt> assignment(Place target, Expr value, Span span) {
    if (value instanceof Expr.Asked
        || value instanceof Fetch(Place place)
            && place.address().origin() instanceof Address.Asked) {
      return List.of(
          twin(target).set(Operand.of(value), span), target.set(Operand.of(value), span));
    }
    return new Formula(value, place -> true, span).tangent(target, twin(target), this::twin);
  }
}
