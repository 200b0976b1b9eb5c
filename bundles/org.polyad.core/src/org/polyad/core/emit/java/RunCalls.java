package org.polyad.core.emit.java;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.emit.java.WholeReferences.Slot;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;
import org.polyad.core.whole.Support;

/**
 * Turns the calls of a whole program's helpers into those of the methods of its run. These take no
 * roots and no sizes, and an array with an index in the place of an address.
 */
final class RunCalls {
  /** The class that holds the state of one call. */
  static final String CLASS = "PolyadRun";

  private static final Set<String> ELEMENTS = Set.of("in", "out", "place");

  private final WholeReferences references;
  private final Request request;
  private final Map<List<Object>, Callee> methods = new HashMap<>();

  /** The run of a Jacobian learns of its sweep later, along with the number of directions. */
  RunCalls(WholeReferences references, Request request) {
    this.references = references;
    this.request = request;
  }

  /** Whether a helper gives the place of one derivative among others. */
  static boolean givesElement(Address origin) {
    return origin instanceof Address.Asked asked && ELEMENTS.contains(asked.helper().name());
  }

  /** A new run. */
  Address start() {
    boolean hessian = request.mode() == Request.Mode.HESSIAN;
    return new Address.Asked(
        new Callee(
            CLASS,
            new DataType.Code(Support.RUN.type(), List.of(), true),
            Callee.Nature.CONTAINED,
            Home.Form.CONSTRUCTOR,
            false),
        Stream.of(hessian || request.mode() == Request.Mode.ADJOINT, hessian)
            .map(truth -> Operand.of(truth ? Exprs.TRUE : Exprs.FALSE))
            .toList());
  }

  List<Stmt> statement(Call call) {
    String helper = call.callee().orElseThrow().name();
    List<Operand> given = call.arguments();
    return switch (helper) {
      // Each plane has arrays of its own, and the collector frees rows.
      case "select", "leave", "relinquish" -> List.of();
      case "log" -> log(references.operand(given.getFirst()), (Address) given.get(1), call.span());
      case "recall" -> {
        Place result = ((Address) given.get(1)).pointee();
        List<Operand> arguments = arguments(List.of(given.getFirst(), result.value()));
        yield references.set(
            result,
            result.type() instanceof DataType.PointerTo type
                ? array(helper, type, arguments)
                : Operand.of(ask(helper, result.value().number().type(), arguments)),
            call.span());
      }
      case "reads", "writes" -> invocation("keep", element(given), call.span());

      case "node" -> invocation(helper, element(given), call.span());
      case "take" ->
          invocation(
              "take" + capital(((DataType.Scalar) call.type().result()).type()),
              arguments(given),
              call.span());
      case "sum_float", "edge" ->
          invocation(
              helper.replace("_float", ""),
              Stream.concat(
                      element(given.subList(0, 2)).stream(),
                      arguments(given.subList(2, 3)).stream())
                  .toList(),
              call.span());
      case "close" -> invocation(helper, arguments(given.subList(0, 1)), call.span());
      case "part" ->
          invocation(
              helper,
              arguments(
                  Stream.concat(Stream.of(given.getFirst()), given.stream().skip(2)).toList()),
              call.span());
      default -> invocation(camel(helper), arguments(given), call.span());
    };
  }

  Expr number(Expr.Asked asked) {
    if (asked.helper().equals(Jvm.IS_RECTANGULAR)) {
      return new Expr.Asked(
          asked.helper(),
          arguments(List.of(Support.RUN.place().value(), asked.arguments().getFirst())));
    }
    String helper = asked.helper().name();
    return ask(
        helper.matches("take|restore") ? helper + capital(asked.type()) : camel(helper),
        asked.type(),
        arguments(asked.arguments()));
  }

  Slot slot(Address.Asked asked) {
    List<Operand> given = asked.arguments();
    List<Operand> run = arguments(given.subList(0, 1));
    return switch (asked.helper().name()) {
      case "in", "out" -> {
        Address value = (Address) given.getLast();
        Slot own = references.slot(value);
        yield new Slot(
            array("tangents", value.type(), List.of(run.getFirst(), own.array())),
            request.manyDirections() && !Exprs.is(own.index(), 0)
                ? Exprs.binary(BinaryOp.MULTIPLY, own.index(), ask("width", Type.INT, run))
                : own.index());
      }
      case "place" -> new Slot(array("place", asked.type(), run), ask("at", Type.INT, run));
      case "borrow" -> {
        DataType.Aggregate state =
            (DataType.Aggregate) ((Expr.SizeOf) given.getLast().number()).of();
        yield new Slot(
            new Address.Asked(
                Jvm.newArray(state.pointer()),
                List.of(Operand.of(Exprs.integer(state.fields().size())))),
            Integers.ZERO);
      }
      case "enter" -> {
        DataType.PointerTo type = ((Expr.SizeOf) given.getLast().number()).of().pointer();
        yield new Slot(
            new Address.Asked(Jvm.newArray(type), List.of(Operand.of(ask("width", Type.INT, run)))),
            Integers.ZERO);
      }
      default ->
          new Slot(
              array(camel(asked.helper().name()), asked.type(), arguments(given)), Integers.ZERO);
    };
  }

  /** The run logs a whole array or a field. A nest that writes a table writes its rows. */
  private List<Stmt> log(Operand run, Address start, Span span) {
    if (start instanceof Address.Of(Place.Named field)) {
      return invocation("log", List.of(run, start.as(WholeDialect.HANDLE)), span);
    }
    Address array = references.slot(start).array().unconverted();
    return invocation(
        array.type().target().equals(start.type().target()) ? "log" : "logRows",
        List.of(run, array),
        span);
  }

  private List<Operand> element(List<Operand> given) {
    Slot slot = references.slot((Address) given.getLast());
    return List.of(references.operand(given.getFirst()), slot.array(), Operand.of(slot.index()));
  }

  private List<Operand> arguments(List<Operand> given) {
    return given.stream()
        .filter(one -> !(one instanceof Operand.Number(Expr.SizeOf size)))
        .map(references::operand)
        .toList();
  }

  private List<Stmt> invocation(String name, List<Operand> arguments, Span span) {
    return List.of(
        new Call(
            new Address.Entry(method(name, DataType.NOTHING)), arguments, Optional.empty(), span));
  }

  private Expr ask(String name, Type type, List<Operand> arguments) {
    return new Expr.Asked(method(name, DataType.of(type)), arguments);
  }

  private Address array(String name, DataType.PointerTo type, List<Operand> arguments) {
    return new Address.Asked(method(name, type), arguments);
  }

  private Callee method(String name, DataType result) {
    return methods.computeIfAbsent(
        List.of(name, result),
        key ->
            new Callee(
                name,
                new DataType.Code(result, List.of(), true),
                Callee.Nature.CONTAINED,
                Home.Form.RECEIVER,
                false));
  }

  private static String capital(Type type) {
    return switch (type) {
      case BOOL -> "Boolean";
      case FLOAT -> "Float";
      case DOUBLE -> "Double";
      default -> type.bytes() > Integer.BYTES ? "Long" : "Int";
    };
  }

  private static String camel(String helper) {
    return Pattern.compile("_(.)")
        .matcher(helper)
        .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }
}
