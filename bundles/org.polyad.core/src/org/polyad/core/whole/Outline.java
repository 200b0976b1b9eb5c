package org.polyad.core.whole;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * The signature of a whole program as that of a kernel, so that options, headers and trials treat
 * both alike. The residents that an option can name follow the parameters, in alphabetical order.
 */
final class Outline {
  /** Aggregates that point to each other have more paths than anybody would name. */
  private static final int MOST_MEMBERS = 2000;

  private final List<Parameter> parameters = new ArrayList<>();
  private final Map<String, Place> places = new LinkedHashMap<>();
  private final Set<List<Object>> mentioned = new HashSet<>();
  private final Subprogram entry;
  private final boolean managed;
  private final List<Global> lengths = new ArrayList<>();
  private final Optional<Variable> result;

  /** The counts are the first extents of the parameters. */
  Outline(WholeProgram program, List<Optional<Expr>> counts) {
    this.entry = program.entry();
    this.managed = program.semantics().managed();
    program.walk(
        operand -> {
          if (operand instanceof Address.Of(Place.Member member)) {
            mentioned.add(List.of(member.aggregate(), member.position()));
          }
        });
    for (int at = 0; at < counts.size(); at++) {
      add(entry.parameters().get(at), entry.parameters().get(at).type(), counts.get(at));
    }
    program.residents().stream()
        .filter(
            resident ->
                resident.isNamed()
                    && resident.reach() != Resident.Reach.PROCEDURE
                    && !resident.constant()
                    && !resident.home().system())
        .map(Resident::cell)
        .sorted(
            Comparator.comparing(Cell::name, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Cell::name))
        .filter(cell -> !places.containsKey(cell.name()))
        .forEach(
            cell ->
                add(
                    cell.place(),
                    byAddress(cell.type()),
                    cell.type() instanceof DataType.ArrayOf array
                        ? array.extent()
                        : Optional.empty()));
    this.result =
        entry
            .result()
            .map(
                value ->
                    value instanceof Place.Register(Variable variable)
                        ? variable
                        : Variable.scalar(
                            "result",
                            value.type().reaches(DataType::isReal) ? Type.DOUBLE : Type.INT,
                            Span.NONE));
  }

  /** The type in which the derivative of an object is passed. */
  static DataType.PointerTo byAddress(DataType type) {
    return switch (type) {
      case DataType.PointerTo pointer -> pointer;
      case DataType.ArrayOf array -> array.element().pointer();
      default -> type.pointer();
    };
  }

  /** The parameter or the resident of a name. */
  Place place(String name) {
    return places.get(name);
  }

  Procedure withResidents() {
    return procedure(parameters, List.of());
  }

  /**
   * Its body writes the parameters that pass a test, which is all that a header's guide asks of it.
   */
  Procedure own(Predicate<Place> written) {
    return own(written, array -> false);
  }

  /** It also reads the lengths of the arrays that pass a test, so that trials choose those. */
  Procedure own(Predicate<Place> written, Predicate<Address> measured) {
    List<Stmt> writes =
        parameters.stream()
            .filter(parameter -> written.test(place(parameter.name())))
            .flatMap(parameter -> parameter.parts().stream())
            .filter(part -> part.intent() != Intent.IN)
            .map(
                part ->
                    Exprs.load(
                        part.variable(),
                        Collections.nCopies(part.variable().rank(), Integers.ZERO)))
            .<Stmt>map(element -> new Assign(element, element, Span.NONE))
            .toList();
    return procedure(
        parameters.subList(0, entry.parameters().size()),
        Stmts.concat(
            writes,
            lengths.stream()
                .map(Global.Length.class::cast)
                .filter(
                    length ->
                        place(length.parameter()).isRegister()
                            && measured.test(
                                row(place(length.parameter()), length.variable().rank())))
                .map(Outline::reading)
                .toList()));
  }

  private static Address row(Place table, int depth) {
    Address array = (Address) table.value();
    return depth == 0 ? array : row(array.pointee(), depth - 1);
  }

  private static Stmt reading(Global.Length length) {
    Expr first =
        Exprs.load(length.variable(), Collections.nCopies(length.variable().rank(), Integers.ZERO));
    return new Stmt.Require(
        Exprs.binary(BinaryOp.GREATER_EQUAL, first, Integers.ZERO), "", Span.NONE);
  }

  /** Lists the lengths of an array and of its rows, and gives its own. */
  private Optional<Expr> length(String name, DataType type) {
    int first = lengths.size();
    for (DataType rest = type;
        rest instanceof DataType.PointerTo pointer;
        rest = pointer.target()) {
      lengths.add(Global.Length.of(name, lengths.size() - first));
    }
    return lengths.stream().skip(first).findFirst().map(own -> Exprs.load(own.variable()));
  }

  private Procedure procedure(List<Parameter> some, List<Stmt> body) {
    return new Procedure(entry.name(), some, result, List.copyOf(lengths), body, entry.span());
  }

  private void add(Place place, DataType type, Optional<Expr> count) {
    String name = place.subject();
    Span span = place instanceof Place.Named(Cell cell) ? cell.span() : entry.span();
    places.put(name, place);
    if (place instanceof Place.Register(Variable variable)) {
      parameters.add(Parameter.Plain.byValue(variable));
      return;
    }
    boolean scalar = place.type() instanceof DataType.Scalar;
    DataType target = type instanceof DataType.PointerTo pointer ? pointer.target() : type;
    boolean readOnly = type instanceof DataType.PointerTo pointer && pointer.readOnly();
    parameters.add(
        numbers(
                name,
                scalar ? target : type,
                managed ? length(name, place.type()) : count,
                false,
                true,
                span)
            .<Parameter>map(plain -> plain)
            .orElseGet(
                () ->
                    new Parameter.Struct(
                        name,
                        target instanceof DataType.Aggregate aggregate ? aggregate.name() : "",
                        List.of(),
                        type instanceof DataType.PointerTo,
                        readOnly,
                        members(name, type, span))));
  }

  /**
   * Nothing unless the type is a number, an array of numbers, or a pointer or a table that leads to
   * such.
   */
  private static Optional<Parameter.Plain> numbers(
      String name,
      DataType type,
      Optional<Expr> count,
      boolean constant,
      boolean shared,
      Span span) {
    List<Optional<Expr>> extents = new ArrayList<>();
    int pointers = 0;
    boolean readOnly = constant;
    DataType rest = type;
    for (; rest instanceof DataType.PointerTo pointer; rest = pointer.target()) {
      extents.add(
          pointers++ == 0 && !(pointer.target() instanceof DataType.PointerTo)
              ? count
              : Optional.empty());
      readOnly = pointer.readOnly();
    }
    for (; rest instanceof DataType.ArrayOf array && pointers < 2; rest = array.element()) {
      extents.add(array.extent());
    }
    return rest instanceof DataType.Scalar(Type number)
        ? Optional.of(
            new Parameter.Plain(
                new Variable(
                    name,
                    number,
                    extents,
                    pointers > 1 ? Variable.Layout.ROWS : Variable.Layout.NESTED,
                    span),
                readOnly ? Intent.IN : Intent.INOUT,
                shared || pointers > 0,
                false))
        : Optional.empty();
  }

  private record Route(
      String path, DataType type, boolean constant, boolean shared, Set<DataType> owners) {}

  /**
   * The nearest first. What cannot be named more closely, such as data behind void, counts as one
   * real.
   */
  private List<Parameter.Member> members(String parameter, DataType type, Span span) {
    List<Parameter.Member> members = new ArrayList<>();
    Deque<Route> pending = new ArrayDeque<>(List.of(new Route("", type, false, false, Set.of())));
    for (int visited = 0; !pending.isEmpty() && visited < MOST_MEMBERS; visited++) {
      Route route = pending.remove();
      String name = Parameter.Member.name(parameter, route.path());
      DataType inner = route.type().leaf();
      boolean pointed = inner instanceof DataType.PointerTo;
      boolean constant = route.constant();
      for (; inner instanceof DataType.PointerTo pointer; inner = pointer.target().leaf()) {
        constant = pointer.readOnly();
      }
      boolean shared = route.shared() || pointed;
      Optional<Parameter.Plain> plain =
          numbers(name, route.type(), Optional.empty(), route.constant(), route.shared(), span);
      if (plain.isPresent()) {
        members.add(new Parameter.Member(route.path(), plain.get()));
      } else if (inner instanceof DataType.Aggregate aggregate
          && !route.owners().contains(aggregate)) {
        Set<DataType> owners =
            Stream.concat(route.owners().stream(), Stream.of(aggregate))
                .collect(Collectors.toSet());
        for (int at = 0; at < aggregate.fields().size(); at++) {
          DataType.Field field = aggregate.fields().get(at);
          if (mentioned.contains(List.of(aggregate, at))
              || field.type().reaches(DataType::isReal)) {
            pending.add(
                new Route(
                    route.path()
                        + (route.path().isEmpty() || field.name().isEmpty()
                            ? ""
                            : pointed ? "->" : ".")
                        + field.name(),
                    field.type(),
                    constant || field.constant(),
                    shared,
                    owners));
          }
        }
      } else if (inner instanceof DataType.Nothing || inner.reaches(DataType::isReal)) {
        members.add(
            new Parameter.Member(
                route.path(),
                new Parameter.Plain(
                    Variable.scalar(name, Type.DOUBLE, span),
                    constant ? Intent.IN : Intent.INOUT,
                    shared,
                    false)));
      }
    }
    return members;
  }

  /**
   * Whether a type is a number, an array of numbers, or a pointer or a table that leads to such.
   */
  static boolean isNumbers(DataType type) {
    return numbers("", type, Optional.empty(), false, false, Span.NONE).isPresent();
  }
}
