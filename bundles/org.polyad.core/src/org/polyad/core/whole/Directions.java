package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Rewriter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Turns the derivative of a procedure in one direction into one in many. Each register that holds a
 * derivative becomes a row of the run's, and each statement on such becomes a loop. In memory, the
 * directions of a number stand side by side already.
 *
 * <pre>
 * yd = cos(x) * xd;      slope = cos(x); for (k = 0; k &lt; width; k++) yd[k] = slope * xd[k];
 * </pre>
 */
final class Directions {

  private final Subprogram subprogram;
  private final Load width = Exprs.load(Variable.scalar("width", Type.INT, Span.NONE));

  /** The registers that hold derivatives, and the pointers that lead to such. */
  private final Set<Place> slopes;

  private final Map<Place, Place> rows = new LinkedHashMap<>();

  /** Whether what comes off the tape is the same for all directions, as in a Hessian. */
  private final boolean sharesAdjoints;

  private Directions(Subprogram subprogram, Set<Place> slopes, boolean sharesAdjoints) {
    this.sharesAdjoints = sharesAdjoints;
    this.subprogram = subprogram;
    this.slopes = slopes;
  }

  /** The set has those that are known to be derivatives. What is computed from them is added. */
  static Subprogram apply(Subprogram subprogram, Set<Place> slopes, boolean sharesAdjoints) {
    return new Directions(subprogram, slopes, sharesAdjoints).widened();
  }

  private Subprogram widened() {
    for (int known = -1; known < slopes.size(); ) {
      known = slopes.size();
      Stmts.walk(subprogram.body(), this::spread);
    }
    Span span = subprogram.span();
    List<Stmt> body = new ArrayList<>();
    List<Place> parameters = new ArrayList<>(subprogram.parameters());
    parameters.replaceAll(
        own -> {
          if (!isRow(own)) {
            return own;
          }
          Place given =
              Place.local(
                  own.subject() + "_given",
                  new DataType.PointerTo(own.type(), true),
                  false,
                  Span.NONE);
          body.add(
              Support.call(
                  "pass", span, row(own), given.value(), Operand.of(new SizeOf(own.type()))));
          return given;
        });
    body.addAll(block(subprogram.body()));
    List<Stmt> start =
        new ArrayList<>(Stmts.define(width.variable(), Support.ask("width", Type.INT), span));
    rows.forEach(
        (register, row) ->
            start.addAll(
                List.of(
                    row.declaration(span),
                    row.set(
                        Support.address("enter", Operand.of(new SizeOf(register.type())))
                            .as(register.type().pointer()),
                        span))));
    if (!rows.isEmpty()) {
      body.add(Support.call("leave", span, Support.number(rows.size())));
    }
    // The door sets the width first.
    int first =
        IntStream.range(0, body.size())
                .filter(at -> Support.isCall(body.get(at), "widen_to"))
                .findFirst()
                .orElse(-1)
            + 1;
    body.addAll(
        first,
        Stmts.read(body).contains(width.variable()) ? start : start.subList(2, start.size()));
    return new Subprogram(subprogram.callee(), parameters, subprogram.result(), body, span);
  }

  private void spread(Stmt stmt) {
    if (stmt instanceof If branch && varies(branch)) {
      Stmts.written(List.of(branch)).forEach(variable -> slopes.add(new Place.Register(variable)));
    } else if (stmt instanceof Store(Place pointer, Address value, Span span)
        && leadsToSlopes(value)) {
      slopes.add(pointer);
    } else if (varies(stmt)) {
      Stmts.targets(stmt).forEach(target -> slopes.add(new Place.Register(target.variable())));
    }
  }

  private boolean isRow(Place place) {
    return place instanceof Place.Register && slopes.contains(place);
  }

  private boolean leadsToSlopes(Address address) {
    return address.origin() instanceof Address.Asked asked && givesSlopes(asked.helper().name())
        || address.origin() instanceof Address.Stored(Place pointer) && slopes.contains(pointer);
  }

  private boolean givesSlopes(String helper) {
    return Set.of("in", "out").contains(helper) || !sharesAdjoints && "place".equals(helper);
  }

  private boolean isSlope(Place place) {
    return isRow(place)
        || place instanceof Place.Pointee(Address address) && leadsToSlopes(address);
  }

  private boolean varies(Expr expr) {
    return Exprs.contains(
        expr, part -> Flows.placeOf(part).filter(this::isSlope).isPresent() || isTaking(part));
  }

  private boolean isTaking(Expr expr) {
    return !sharesAdjoints && Support.isAsked(expr, "take");
  }

  /** Reads the derivative whose place is on the tape, in statements that can become loops. */
  static List<Stmt> taken(Place target, boolean clears, Consumer<Place> slopes, Span span) {
    Place taken = Place.local("taken", target.type().pointer(), false, Span.NONE);
    Place sum = ((Address) taken.value()).pointee();
    slopes.accept(taken);
    return Stmts.concat(
        List.of(
            taken.declaration(span),
            taken.set(Support.address("place").as(sum.type().pointer()), span),
            target.set(sum.value(), span)),
        clears
            ? List.of(sum.set(Operand.of(Reals.zero(sum.value().number().type())), span))
            : List.of());
  }

  /** A call is given whole rows. */
  private boolean varies(Stmt stmt) {
    return !(stmt instanceof Stmt.Call)
        && (Stmts.operands(stmt).stream().anyMatch(this::varies)
            || Stmts.targets(stmt).stream().anyMatch(this::varies)
            || stmt instanceof Store(Place target, Operand.Number(Expr value), Span span)
                && (isSlope(target) || varies(value)));
  }

  private Address row(Place register) {
    return (Address)
        rows.computeIfAbsent(
                register,
                key -> Place.local(register.subject(), register.type().pointer(), false, Span.NONE))
            .value();
  }

  private List<Stmt> block(List<Stmt> block) {
    return block.stream().flatMap(stmt -> statement(stmt).stream()).toList();
  }

  private List<Stmt> statement(Stmt stmt) {
    Span span = stmt.span();
    if (stmt instanceof Declare(Variable variable, Span at)
        && isRow(new Place.Register(variable))) {
      return List.of(
          Support.call(
              "wipe",
              span,
              row(new Place.Register(variable)),
              Operand.of(new SizeOf(DataType.of(variable.type())))));
    }
    if (stmt instanceof Stmt.Call) {
      return Rewriter.everywhere(
          List.of(stmt), place -> isRow(place) ? row(place).pointee() : place);
    }
    if (stmt instanceof Assign assign && isTaking(assign.value())) {
      return block(taken(new Place.Register(assign.target().variable()), true, slopes::add, span));
    }
    return varies(stmt) ? loop(stmt) : List.of(Stmts.mapBlocks(stmt, this::block));
  }

  /** Places, and functions of the values, are found once. */
  private List<Stmt> loop(Stmt stmt) {
    Span span = stmt.span();
    List<Stmt> code = new ArrayList<>();
    Map<Operand, Operand> kept = new HashMap<>();
    BiFunction<String, Operand, Operand> keep =
        (name, value) -> kept.computeIfAbsent(value, key -> Place.kept(name, value, code, span));
    Load direction = Exprs.load(Variable.scalar("k", Type.INT, Span.NONE));
    List<Stmt> inner =
        Stmts.rewrite(
            List.of(
                stmt instanceof If
                    ? stmt
                    : Stmts.mapOperands(stmt, operand -> withoutCalls(operand, keep))),
            one ->
                List.of(
                    switch (one) {
                      case Declare declare ->
                          new Assign(
                              Exprs.load(declare.variable()),
                              Reals.zero(declare.variable().type()),
                              span);
                      case Stmt.Increment add ->
                          new Assign(
                              add.target(),
                              new Expr.Binary(BinaryOp.ADD, add.target(), add.value()),
                              span);
                      default -> one;
                    }));
    List<Stmt> round =
        Rewriter.everywhere(
            inner,
            place -> {
              if (!isSlope(place)) {
                return place;
              }
              Address first = isRow(place) ? row(place) : place.address();
              return (first.origin() instanceof Address.Asked
                      ? (Address) keep.apply("at", first)
                      : first)
                  .plus(direction)
                  .pointee();
            });
    code.add(
        Integers.loop(
            direction.variable(), Integers.ZERO, Integers.plus(width, -1), round, Span.NONE));
    return code;
  }

  private Expr withoutCalls(Expr expr, BiFunction<String, Operand, Operand> keep) {
    if (expr instanceof Expr.OfMemory) {
      return expr;
    }
    return expr instanceof Expr.Call && !varies(expr)
        ? keep.apply("slope", Operand.of(expr)).number()
        : Exprs.mapChildren(expr, child -> withoutCalls(child, keep));
  }
}
