package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.jacobian.Jacobian;
import org.polyad.core.source.Span;

/**
 * Writes the procedure that callers reach. It calls the derivative of the entry, and tests for
 * overlap.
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

  private final Entrances entrances;

  Door(Analysis known, Derived derived, Outline outline, Subprogram entry) {
    this.known = known;
    this.derived = derived;
    this.roots = new Roots(known);
    this.outline = outline;
    this.entry = entry;
    this.lowered = known.program().entry();
    this.span = entry.span();
    this.entrances = new Entrances(known, derived, code, span);
    this.wide =
        derived.hasManyDirections() || derived.isSparse()
            ? Optional.of(new WideDoor(known, derived, entrances, entry))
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
                  isWide(role) ? WideDoor.typeOf(parameter) : typeOf(role),
                  false,
                  Span.NONE);
      parameters.add(place);
      if (role instanceof Routine.Role.Derivative derivative) {
        given(derivative, place);
      } else if (role instanceof Routine.Role.Seed || role instanceof Routine.Role.Result) {
        last = Optional.of(place);
      }
    }
    identities().ifPresentOrElse(door -> code.addAll(door.entry()), entrances::residents);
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

  /** The directions of a Hessian share its seeds and its adjoints. */
  private boolean isWide(Routine.Role role) {
    return wide.isPresent()
        && !(derived.isHessian()
            && (role instanceof Routine.Role.Seed
                || role instanceof Routine.Role.Derivative derivative
                    && derivative.kind() == Routine.Kind.ADJOINT));
  }

  private Optional<IdentityDoor> identities() {
    return known.program().semantics().managed()
        ? Optional.of(new IdentityDoor(known, derived, entrances))
        : Optional.empty();
  }

  private void given(Routine.Role.Derivative role, Place derivative) {
    Place own = outline.place(role.parameter().name());
    if (isWide(role) && role.parameter() instanceof Parameter.Struct struct) {
      wide.orElseThrow()
          .passesMember(struct.nameOf(struct.members().getFirst()), role.kind(), derivative);
    } else if (isWide(role) && own instanceof Place.Register) {
      wide.orElseThrow().passes(own, role.kind(), derivative);
    } else if (derived.isHessian() && role.kind() != Routine.Kind.ADJOINT) {
      entrances.giveFurther(own, role.kind(), derivative.value());
    } else {
      entrances.give(own, derivative);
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

  /** The arguments of the forward half. Those of the reverse half are added to a list. */
  private List<List<Operand>> arguments(List<Operand> adjoints) {
    List<List<Operand>> groups = new ArrayList<>();
    for (int at = 0; at < entry.parameters().size(); at++) {
      Place own = entry.parameters().get(at);
      Place taken = lowered.parameters().get(at);
      List<Operand> group =
          new ArrayList<>(List.of(own.equals(taken) ? own.value() : own.address()));
      if (known.tracking().holdsTracked(taken)) {
        group.add(entrances.enter(own, (Address) group.getFirst(), 0));
      } else if (known.flows().hasDerivative(taken)) {
        (derived.isAdjoint() ? adjoints : group).add(slopeOf(own));
        if (derived.isHessian()) {
          group.add(further(own, Routine.Kind.TANGENT));
          adjoints.add(further(own, Routine.Kind.PRODUCT));
        }
      }
      groups.add(group);
    }
    return groups;
  }

  private Operand slopeOf(Place register) {
    return wide.filter(any -> !derived.isHessian())
        .map(many -> many.argument(register, derived.kind()))
        .or(() -> entrances.derivative(register))
        .orElseGet(() -> absent(register, derived.kind()));
  }

  /** One of a Hessian's two other derivatives. */
  private Operand further(Place register, Routine.Kind kind) {
    return wide.map(many -> many.argument(register, kind))
        .or(() -> entrances.further(register, kind))
        .orElseGet(() -> absent(register, kind));
  }

  /** For a derivative that the caller neither gives nor wants. */
  private Operand absent(Place register, Routine.Kind kind) {
    return kind == Routine.Kind.TANGENT
        ? zero(register)
        : local("unused", register.type()).address();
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
    last.filter(any -> !derived.isHessian())
        .ifPresent(
            given ->
                many.passes(
                    entry.result().orElseThrow(),
                    derived.kind(),
                    derived.isAdjoint() ? given : parameters.get(parameters.size() - 2)));
    List<Place> added = parameters.subList(1 + entry.parameters().size(), parameters.size());
    Expr width =
        layout
            .map(
                matrix -> new JacobianDoor(known, derived, many, entry).fills(matrix, added, value))
            .orElseGet(() -> parameters.getLast().value().number());
    Sweeps sweeps =
        sweeps(
            value,
            () ->
                known.tracking().holdsTracked(lowered.parameters().getLast())
                    ? List.of(value.orElseThrow().address(), Support.number(0))
                    : List.of(value.orElseThrow().address()),
            () ->
                derived.isHessian()
                    ? last.map(Place::value).orElseGet(() -> zero(value.orElseThrow()))
                    : many.slopeOf(entry.result().orElseThrow(), derived.kind()).address());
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
        forResult.add(derived.slope(local("unused", value.orElseThrow().type())).address());
        adjoints.add(derived.passed(zero(value.orElseThrow()).number(), code, span));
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
