package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.jacobian.Jacobian;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Writes the procedure that callers reach. It gives roots to their pointers, calls the derivative
 * of the entry, and tests for overlap.
 */
final class Door {
  private final Analysis known;
  private final Derived derived;
  private final Roots roots;
  private final Outline outline;

  /** As the source has it, with its aggregates passed by value. */
  private final Subprogram entry;

  private final Subprogram lowered;
  private final Span span;
  private final Optional<WideDoor> wide;
  private final List<Stmt> code = new ArrayList<>();
  private final List<Place> parameters = new ArrayList<>(List.of(Support.RUN.place()));

  /** The parameter that holds the derivative of each chosen object. */
  private final Map<Place, Place> derivatives = new LinkedHashMap<>();

  /** For a Hessian, the tangent of each chosen object and that of its adjoint. */
  private final Map<Place, List<Operand>> further = new HashMap<>();

  Door(Analysis known, Derived derived, Outline outline, Subprogram entry) {
    this.known = known;
    this.derived = derived;
    this.roots = new Roots(known);
    this.outline = outline;
    this.entry = entry;
    this.lowered = known.program().entry();
    this.span = entry.span();
    this.wide =
        derived.hasManyDirections()
            ? Optional.of(new WideDoor(known, derived, entry))
            : Optional.empty();
  }

  /**
   * It has one parameter for each of the routine's.
   *
   * @param layout present for a Jacobian
   */
  Subprogram write(Routine routine, Optional<Jacobian.Layout> layout) {
    Procedure head = routine.procedure();
    Optional<Place> last = Optional.empty();
    for (int at = 0; at < routine.roles().size(); at++) {
      Parameter parameter = head.parameters().get(at);
      Routine.Role role = routine.roles().get(at);
      Place place =
          role instanceof Routine.Role.Original(Parameter own)
              ? outline.place(own.name())
              : Place.local(
                  parameter.name().replace('.', '_'),
                  wide.isPresent() ? WideDoor.typeOf(parameter) : typeOf(role),
                  false,
                  Span.NONE);
      parameters.add(place);
      if (role instanceof Routine.Role.Derivative(Parameter of, Routine.Kind kind)) {
        if (derived.isHessian() && kind != Routine.Kind.ADJOINT) {
          further
              .computeIfAbsent(outline.place(of.name()), key -> new ArrayList<>())
              .add(place.value());
        } else {
          given(of, place);
        }
      } else if (role instanceof Routine.Role.Seed || role instanceof Routine.Role.Result) {
        last = Optional.of(place);
      }
    }
    identities().ifPresentOrElse(door -> code.addAll(door.entry()), this::residents);
    Optional<Place> result =
        wide.isPresent() ? callInDirections(wide.get(), last, layout) : call(last);

    return new Subprogram(
        new Callee(
            head.name(),
            new DataType.Code(DataType.NOTHING, List.of(), false),
            Callee.Nature.DEFINED,
            Home.SOURCE,
            true),
        parameters,
        result.filter(any -> head.result().isPresent()),
        head.result().isEmpty()
            ? Stmts.concat(result.map(value -> value.declaration(span)).stream().toList(), code)
            : code,
        span);
  }

  private Optional<IdentityDoor> identities() {
    return Optional.of(new IdentityDoor(known, derived, derivatives, further))
        .filter(any -> known.program().semantics().managed());
  }

  private void given(Parameter of, Place derivative) {
    Place own = outline.place(of.name());
    if (wide.isPresent() && of instanceof Parameter.Struct struct) {
      wide.get().passesMember(struct.nameOf(struct.members().getFirst()), derivative);
    } else if (wide.isPresent() && own instanceof Place.Register) {
      wide.get().passes(own, derivative);
    } else {
      derivatives.put(own, derivative);
    }
  }

  private DataType typeOf(Routine.Role role) {
    if (role instanceof Routine.Role.Derivative(Parameter of, Routine.Kind kind)) {
      Place place = outline.place(of.name());
      DataType.PointerTo pointer = Outline.byAddress(place.type());
      return kind != Routine.Kind.TANGENT
          ? writable(pointer)
          : place instanceof Place.Register ? place.type() : pointer;
    }
    DataType type = entry.result().orElseThrow().type();
    return role instanceof Routine.Role.Result
        ? type.pointer()
        : type instanceof DataType.Scalar ? type : new DataType.PointerTo(type, true);
  }

  private static DataType writable(DataType type) {
    return type instanceof DataType.PointerTo pointer ? writable(pointer.target()).pointer() : type;
  }

  private Place local(String name, DataType type) {
    Place local = Place.local(name, type, false, Span.NONE);
    code.add(local.declaration(span));
    return local;
  }

  private Operand kept(String name, Expr value) {
    Place local = local(name, DataType.of(value.type()));
    code.add(local.set(Operand.of(value), span));
    return local.value();
  }

  private Expr root(Place object, Address data, int flags) {
    Optional<Address> slopes =
        Optional.ofNullable(derivatives.get(object)).map(given -> (Address) given.value());
    int output =
        slopes.isPresent() && known.choices().isOutput(object.subject()) ? Support.OUTPUT : 0;
    Expr root =
        Support.ask(
            "given",
            Type.INT,
            data,
            slopes.orElse(new Address.Null(DataType.NOTHING.pointer())),
            roots.region(data),
            Support.number(flags | output | (wide.isPresent() ? Support.tables(data.type()) : 0)),
            slopes.isPresent() ? choice(object) : Support.number(0));
    return further.containsKey(object)
        ? Support.ask(
            "also",
            Type.INT,
            Operand.of(root),
            further.get(object).getFirst(),
            further.get(object).getLast())
        : root;
  }

  /** Lists the members that are chosen, unless the whole is. */
  private Operand choice(Place object) {
    List<String> names = known.choices().within(object.subject());
    if (names.contains(object.subject())) {
      return Support.number(0);
    }
    Map<Place, Operand> made = new HashMap<>();
    made.put(object, choose(Support.number(0), Integers.ZERO, Integers.ZERO, object, false));
    for (String name :
        names.stream()
            .filter(one -> names.stream().noneMatch(other -> one.startsWith(other + ".")))
            .toList()) {
      List<Place> route = known.choices().follow(name);
      for (int at = 1; at < route.size(); at++) {
        Place member = route.get(at);
        if (!made.containsKey(member)) {
          Expr offset =
              new OffsetOf(
                  (DataType.Aggregate) Choices.aggregateIn(route.get(at - 1)).type(),
                  member.subject());
          made.put(
              member,
              choose(
                  made.get(route.get(at - 1)),
                  offset,
                  new SizeOf(member.type()),
                  member,
                  at == route.size() - 1));
        }
      }
    }
    return made.get(object);
  }

  private Operand choose(Operand parent, Expr offset, Expr size, Place place, boolean whole) {
    if (!whole
        && place.type().leaf() instanceof DataType.PointerTo pointer
        && pointer.target().leaf() instanceof DataType.PointerTo) {
      throw Rejection.at(
          span,
          "the members behind the table " + place.subject() + " cannot be chosen one by one",
          "choose all of " + place.subject());
    }
    return kept(
        place.subject() + "_choice",
        Support.ask(
            "choose",
            Type.INT,
            parent,
            Operand.of(offset),
            Operand.of(size),
            whole ? Support.number(0) : Operand.of(new SizeOf(Choices.aggregateIn(place).type())),
            Support.number(place.type().leaf() instanceof DataType.PointerTo ? 1 : 0)));
  }

  /** The first roots are those of residents, so that code can name them by their numbers. */
  private void residents() {
    Tracking tracking = known.tracking();
    tracking
        .rooted()
        .forEach(
            cell ->
                kept(
                    cell.name() + "_root",
                    root(
                        cell.place(),
                        cell.place().address(),
                        derivatives.containsKey(cell.place()) ? Support.NAMED : 0)));
    for (Resident resident : known.program().residents()) {
      Place place = resident.cell().place();
      List<Region> reals =
          known.regions().within(place).stream().filter(Region::holdsReals).toList();
      if (place.value() instanceof Address pointer && derivatives.containsKey(place)) {
        code.add(
            Support.call(
                "bind",
                span,
                Support.number(0),
                place.address(),
                pointer,
                Operand.of(root(place, pointer, 0))));
      } else if (tracking.meetsCallersData()
          && resident.reach() != Resident.Reach.COPIED
          && !tracking.rooted().contains(resident.cell())
          && !reals.isEmpty()) {
        int flags =
            reals.stream()
                .mapToInt(
                    region ->
                        (known.flows().isActive(region) ? Support.ACTIVE : Support.PASSIVE)
                            | (known.effects().written().get(region.number())
                                ? Support.WRITTEN
                                : Support.PASSIVE))
                .reduce(0, (one, other) -> one | other);
        code.add(
            Support.call(
                "note",
                span,
                roots.fresh(place.address()),
                place.address(),
                Operand.of(new SizeOf(place.type())),
                Support.number(flags)));
      }
    }
  }

  /** The arguments of the forward half. Those of the reverse half are added to a list. */
  private List<List<Operand>> arguments(List<Operand> adjoints) {
    List<List<Operand>> groups = new ArrayList<>();
    for (int at = 0; at < entry.parameters().size(); at++) {
      Place own = entry.parameters().get(at);
      Place taken = lowered.parameters().get(at);
      List<Operand> group =
          new ArrayList<>(List.of(own.equals(taken) ? own.value() : own.address()));
      if (known.tracking().holdsTracked(taken)) {
        group.add(kept(own.subject() + "_root", root(own, (Address) group.getFirst(), 0)));
      } else if (known.flows().hasDerivative(taken)) {
        (derived.isAdjoint() ? adjoints : group).add(slopeOf(own));
        if (derived.isHessian()) {
          List<Operand> given =
              Objects.requireNonNullElseGet(
                  further.get(own),
                  () -> List.of(zero(own), local("unused", own.type()).address()));
          group.add(given.getFirst());
          adjoints.add(given.getLast());
        }
      }
      groups.add(group);
    }
    return groups;
  }

  private Operand slopeOf(Place register) {
    if (wide.isPresent()) {
      return wide.get().slopeOf(register).address();
    }
    return Optional.ofNullable(derivatives.get(register))
        .map(Place::value)
        .orElseGet(
            () ->
                derived.isAdjoint() ? local("unused", register.type()).address() : zero(register));
  }

  private static Operand zero(Place register) {
    return Operand.of(Reals.zero(register.value().number().type()));
  }

  /** Gives the place of what the generated function returns. */
  private Optional<Place> call(Optional<Place> last) {
    Optional<Place> value =
        entry.result().map(own -> Place.local("result", own.type(), false, Span.NONE));
    Optional<Place> slope =
        value.map(
            own ->
                Place.local(
                    derived.isAdjoint() ? "resultb" : "resultd", own.type(), false, Span.NONE));
    boolean returnsSlope = !derived.isAdjoint() && last.isPresent();
    value.ifPresent(own -> code.add((returnsSlope ? own : slope.orElseThrow()).declaration(span)));
    Sweeps sweeps =
        sweeps(
            value,
            () -> aggregateResult(value.orElseThrow(), slope.orElseThrow(), last),
            () ->
                derived.isAdjoint()
                    ? last.orElse(slope.orElseThrow()).value()
                    : slope.orElseThrow().address());
    code.addAll(Stmts.concat(sweeps.forward(), sweeps.reverse()));
    if (returnsSlope) {
      code.add(
          ((Address) last.orElseThrow().value()).pointee().set(value.orElseThrow().value(), span));
    }
    return returnsSlope ? slope : value;
  }

  /**
   * Likewise. The last parameters are the result's tangents, if those are wanted, and the number of
   * directions or the matrix.
   */
  private Optional<Place> callInDirections(
      WideDoor many, Optional<Place> last, Optional<Jacobian.Layout> layout) {
    Optional<Place> value =
        entry.result().map(own -> Place.local("result", own.type(), false, Span.NONE));
    last.ifPresent(
        given ->
            many.passes(
                entry.result().orElseThrow(),
                derived.isAdjoint() ? given : parameters.get(parameters.size() - 2)));
    Expr width =
        layout
            .map(matrix -> many.fills(matrix, parameters.getLast()))
            .orElseGet(() -> parameters.getLast().value().number());
    Sweeps sweeps =
        sweeps(
            value,
            () ->
                known.tracking().holdsTracked(lowered.parameters().getLast())
                    ? List.of(value.orElseThrow().address(), Support.number(0))
                    : List.of(value.orElseThrow().address()),
            () -> many.slopeOf(entry.result().orElseThrow()).address());
    List<Stmt> all = many.around(width, List.copyOf(code), sweeps.forward(), sweeps.reverse());
    code.clear();
    code.addAll(all);
    last.filter(any -> !derived.isAdjoint())
        .ifPresent(
            place ->
                code.add(
                    ((Address) place.value()).pointee().set(value.orElseThrow().value(), span)));
    return value;
  }

  /**
   * The calls of both halves, with the tests between them.
   *
   * @param aggregate gives the arguments for a result that is written through a pointer
   * @param slope gives the seed of one that is a number, or the place for its tangent
   */
  private Sweeps sweeps(
      Optional<Place> value, Supplier<List<Operand>> aggregate, Supplier<Operand> slope) {
    List<Operand> adjoints = new ArrayList<>(List.of(Support.RUN.place().value()));
    List<List<Operand>> groups = arguments(adjoints);
    List<Operand> forResult = new ArrayList<>();
    if (value.isPresent() && lowered.result().isEmpty()) {
      groups.add(aggregate.get());
    } else if (lowered.result().filter(known.tracking()::holdsTracked).isPresent()) {
      forResult.add(local("unused", DataType.of(Type.INT)).address());
    } else if (lowered.result().filter(known.flows()::hasDerivative).isPresent()) {
      (derived.isAdjoint() ? adjoints : forResult).add(slope.get());
      if (derived.isHessian()) {
        forResult.add(local("unused", value.orElseThrow().type()).address());
        adjoints.add(zero(value.orElseThrow()));
      }
    }
    List<Stmt> forward =
        new ArrayList<>(
            List.of(
                new Call(
                    new Address.Entry(derived.forward(entry.callee())),
                    Derived.arranged(Support.RUN.place().value(), groups, forResult, false),
                    value.filter(any -> lowered.result().isPresent()),
                    span)));
    identities().ifPresent(door -> forward.addAll(door.followUp()));
    if (known.tracking().meetsCallersData()) {
      forward.add(Support.call("settle", span));
    }
    if (known.tracking().changesCallersPointers()) {
      Stmt following = Support.call("follow_up", span);
      forward.addAll(derived.isHessian() ? Products.inEachPlane(following) : List.of(following));
    }
    List<Stmt> reverse = new ArrayList<>();
    if (derived.isReversed(entry.callee())) {
      reverse.add(
          new Call(
              new Address.Entry(derived.reverse(entry.callee())),
              adjoints,
              Optional.empty(),
              span));
    }
    if (derived.repeats().isUsed()) {
      reverse.add(Support.call("finish", span));
    }
    return new Sweeps(forward, reverse);
  }

  /** The entry writes it through a pointer, so it is an output like any other. */
  private List<Operand> aggregateResult(Place value, Place slope, Optional<Place> last) {
    code.add(
        slope.set(
            last.filter(any -> derived.isAdjoint())
                .map(seed -> ((Address) seed.value()).pointee().value())
                .orElse(new Operand.Zeros(slope.type())),
            span));
    Place taken = lowered.parameters().getLast();
    return known.tracking().holdsTracked(taken)
        ? List.of(
            value.address(),
            Operand.of(
                Support.ask(
                    "given",
                    Type.INT,
                    value.address(),
                    slope.address(),
                    roots.region((Address) taken.value()),
                    Support.number(0),
                    Support.number(0))))
        : List.of(value.address());
  }
}
