package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.whole.Support;

/**
 * Turns the pointers of one procedure into Java's references. Each local pointer becomes a variable
 * that holds its bits, so that whatever prints and cuts a kernel's statements takes these too. One
 * that leads into an array has a second variable for its index. A number whose address is taken
 * moves to an array of one element.
 *
 * <pre>
 * xb = place(run); *xb += s;      xb = (double[]) run.place(); xb_at = run.at(); xb[xb_at] += s;
 * </pre>
 */
final class WholeReferences {
  private final WholeDialect dialect;
  private final RunCalls run;
  private final Map<String, Routine> kernels;
  private final Map<Place, Variable> references = new HashMap<>();
  private final Map<Place, Variable> indices = new HashMap<>();
  private final Set<Place> boxed = new HashSet<>();

  /** An element of an array. */
  record Slot(Address array, Expr index) {
    Place place() {
      return array.plus(index).pointee();
    }
  }

  /** The kernels are those that it may call, by their names. */
  WholeReferences(WholeDialect dialect, Request request, Map<String, Routine> kernels) {
    this.dialect = dialect;
    this.kernels = kernels;
    this.run = new RunCalls(this, request);
  }

  /** The procedure that callers reach makes its run itself. */
  Procedure procedure(Subprogram subprogram, String name, boolean makesRun) {
    Span span = subprogram.span();
    survey(subprogram.body());
    List<Stmt> body = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>();
    for (Place own : subprogram.parameters()) {
      if (makesRun && own.equals(Support.RUN.place())) {
        body.addAll(Stmts.concat(declaration(own, span), set(own, run.start(), span)));
      } else if (boxed.contains(own)) {
        Variable given =
            Variable.scalar(own.subject() + "_given", own.value().number().type(), Span.NONE);
        parameters.add(Parameter.Plain.byValue(given));
        body.addAll(
            Stmts.concat(declaration(own, span), set(own, Operand.of(Exprs.load(given)), span)));
      } else {
        parameters.add(Parameter.Plain.byValue(variable(own)));
      }
    }
    Optional<Place> inBox = subprogram.result().filter(boxed::contains);
    inBox.ifPresent(own -> body.addAll(declaration(own, span)));
    body.addAll(Stmts.rewrite(subprogram.body(), this::statement));
    Optional<Variable> result =
        subprogram
            .result()
            .map(
                own ->
                    inBox.isEmpty()
                        ? variable(own)
                        : Variable.scalar("returned", own.value().number().type(), Span.NONE));
    inBox.ifPresent(
        own ->
            body.add(
                new Assign(Exprs.load(result.orElseThrow()), number(own.value().number()), span)));
    return new Procedure(name, parameters, result, List.of(), LongExpressions.cut(body), span);
  }

  private void survey(List<Stmt> body) {
    Operands.walk(
        body,
        operand -> {
          if (operand instanceof Address.Of(Place.Register register)) {
            boxed.add(register);
          }
        });
    Stmts.walk(
        body,
        stmt -> {
          if (stmt instanceof Store(Place pointer, Address value, Span span)
              && RunCalls.givesElement(value.origin())) {
            indices.put(pointer, Variable.scalar(pointer.subject() + "_at", Type.INT, Span.NONE));
          }
        });
  }

  private Variable variable(Place local) {
    return local instanceof Place.Register(Variable variable) && !boxed.contains(local)
        ? variable
        : references.computeIfAbsent(
            local,
            key ->
                dialect.reference(
                    local.subject(),
                    typeOf(local),
                    local instanceof Place.Named(Cell cell) ? cell.span() : Span.NONE));
  }

  private static DataType.PointerTo typeOf(Place local) {
    return local.type() instanceof DataType.PointerTo pointer ? pointer : local.type().pointer();
  }

  /** That of a kernel's parameter which is passed by address. */
  private static DataType.PointerTo typeOf(Variable array) {
    return Stream.iterate(DataType.of(array.type()).pointer(), DataType::pointer)
        .skip(array.layout() == Variable.Layout.ROWS ? array.rank() - 1 : 0)
        .findFirst()
        .orElseThrow();
  }

  private Address reference(Place local) {
    return new Address.FromBits(Exprs.load(variable(local)), typeOf(local));
  }

  private List<Stmt> declaration(Place local, Span span) {
    if (boxed.contains(local)) {
      return Stmts.define(
          variable(local),
          new Bits(
              new Address.Asked(
                  Jvm.newArray(typeOf(local)), List.of(Operand.of(Exprs.integer(1))))),
          span);
    }
    return Stream.concat(Stream.of(variable(local)), Stream.ofNullable(indices.get(local)))
        .<Stmt>map(variable -> new Stmt.Declare(variable, span))
        .toList();
  }

  private List<Stmt> statement(Stmt stmt) {
    Span span = stmt.span();
    return switch (stmt) {
      case Stmt.Declare declare -> declaration(new Place.Register(declare.variable()), span);
      case Stmt.Create create -> declaration(create.cell().place(), span);
      case Assign assign ->
          set(
              new Place.Register(assign.target().variable()),
              Operand.of(number(assign.value())),
              span);
      case Stmt.Increment add ->
          statement(
              new Assign(
                  add.target(), new Expr.Binary(BinaryOp.ADD, add.target(), add.value()), span));
      case Store(Place pointer, Address value, Span at) when indices.containsKey(pointer) -> {
        Slot slot = slot(value);
        yield Stmts.concat(
            set(pointer, slot.array(), span),
            List.of(new Assign(Exprs.load(indices.get(pointer)), slot.index(), span)));
      }
      case Store store -> set(store.target(), operand(store.value()), span);
      case Call call when Support.isBookkeeping(call) -> run.statement(call);
      case Call call -> call(call.callee().orElseThrow(), call);
      default -> List.of(Stmts.mapOperands(stmt, this::number));
    };
  }

  /** The value has been turned already. */
  List<Stmt> set(Place target, Operand value, Span span) {
    return List.of(
        target.isRegister() && value instanceof Address address
            ? new Assign(Exprs.load(variable(target)), new Bits(address), span)
            : place(target).set(value, span));
  }

  private List<Stmt> call(Callee callee, Call call) {
    List<Operand> given = new ArrayList<>(call.arguments());
    if (callee.home().equals(Home.Generated.KERNEL)) {
      List<Parameter.Plain> parts = kernels.get(callee.name()).procedure().parts();
      for (int at = 0; at < given.size(); at++) {
        if (given.get(at) instanceof Address untyped) {
          given.set(at, untyped.as(typeOf(parts.get(at).variable())));
        }
      }
    }
    List<Operand> arguments = given.stream().map(this::operand).toList();
    return call.result()
        .map(
            result ->
                set(
                    result,
                    result.type() instanceof DataType.PointerTo
                        ? new Address.Asked(callee, arguments)
                        : Operand.of(new Expr.Asked(callee, arguments)),
                    call.span()))
        .orElseGet(
            () -> List.of(new Call(call.target(), arguments, Optional.empty(), call.span())));
  }

  /** A pointer that is passed, or stored in memory, leads to the start of its array. */
  Operand operand(Operand operand) {
    return operand instanceof Address address
        ? slot(address).array()
        : Operand.of(number(operand.number()));
  }

  private Expr number(Expr expr) {
    return switch (expr) {
      case Expr.Load load -> place(new Place.Register(load.variable())).value().number();
      case Fetch fetch -> place(fetch.place()).value().number();
      case Expr.Relation test ->
          new Expr.Relation(test.op(), slot(test.left()).array(), slot(test.right()).array());
      case Expr.Length length -> new Expr.Length(slot(length.array()).array());
      case Expr.Asked asked -> run.number(asked);
      default -> Exprs.mapChildren(expr, this::number);
    };
  }

  private Place place(Place place) {
    if (place instanceof Place.Member member) {
      return new Place.Member(place(member.owner()), member.position());
    }
    return place instanceof Place.Pointee || boxed.contains(place)
        ? slot(place.address()).place()
        : place;
  }

  Slot slot(Address address) {
    return switch (address) {
      case Address.Moved moved -> {
        Slot base = slot(moved.base());
        Expr distance = number(moved.distance());
        yield new Slot(
            base.array(),
            Exprs.is(base.index(), 0)
                ? distance
                : Exprs.binary(BinaryOp.ADD, base.index(), distance));
      }
      case Address.Converted converted -> {
        Slot base = slot(converted.operand());
        yield new Slot(base.array().as(converted.type()), base.index());
      }
      case Address.Stored(Place holder) when holder.isRegister() ->
          new Slot(
              reference(holder),
              indices.containsKey(holder) ? Exprs.load(indices.get(holder)) : Integers.ZERO);
      case Address.Stored stored ->
          new Slot(new Address.Stored(place(stored.place())), Integers.ZERO);
      case Address.Of(Place.Register register) -> new Slot(reference(register), Integers.ZERO);
      case Address.Asked asked -> run.slot(asked);
      default -> new Slot(address, Integers.ZERO);
    };
  }
}
