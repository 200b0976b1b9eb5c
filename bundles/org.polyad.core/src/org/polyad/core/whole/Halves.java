package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.algebra.Reals;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Nest;
import org.polyad.core.source.Span;

/**
 * Splits the adjoint of a procedure in two. The forward half computes, and puts on the tape the
 * values, the places and the turns that the reverse half needs. That one reads nothing else.
 */
sealed class Halves extends Transformation permits Products {
  private final List<Subprogram> steps = new ArrayList<>();

  Halves(Analysis known, Derived derived, Kernels kernels, Subprogram subprogram) {
    super(known, derived, kernels, subprogram, new Roots(known), "b");
  }

  @Override
  List<Subprogram> procedures() {
    Sweeps sweeps = block(subprogram.body());
    List<Subprogram> all = new ArrayList<>(steps);
    all.add(forwardHalf(logging.body(kinds.body(completed(sweeps.forward())))));
    if (derived.isReversed(subprogram.callee())) {
      all.add(reverseHalf(sweeps.reverse()));
    }
    return all;
  }

  /** The forward code, once all its statements are there. */
  List<Stmt> completed(List<Stmt> forward) {
    return forward;
  }

  Subprogram forwardHalf(List<Stmt> body) {
    return forwardHalf(body, place -> Optional.empty());
  }

  /** The forward code of an assignment, once the tape has what it needs. */
  List<Stmt> set(Place target, Expr value, Span span) {
    return List.of(target.set(Operand.of(value), span));
  }

  /** Likewise for a call. */
  List<Stmt> enter(Call call, Subprogram callee) {
    return forwardCall(call, callee, at -> List.of(), List.of());
  }

  Subprogram reverseHalf(List<Stmt> body) {
    Span span = subprogram.span();
    List<Place> parameters = new ArrayList<>(List.of(Support.RUN.place()));
    List<Stmt> code = new ArrayList<>(body);
    subprogram.parameters().stream()
        .flatMap(parameter -> activeRegister(parameter).stream())
        .map(this::derivative)
        .forEach(
            adjoint -> {
              parameters.add(
                  Place.local(
                      adjoint.name() + "_out",
                      DataType.of(adjoint.type()).pointer(),
                      false,
                      Span.NONE));
              Place sum = ((Address) slope(parameters.getLast()).value()).pointee();
              code.add(
                  sum.set(
                      Operand.of(new Binary(BinaryOp.ADD, new Fetch(sum), Exprs.load(adjoint))),
                      span));
            });
    Optional<Variable> seed =
        subprogram.result().flatMap(this::activeRegister).map(this::derivative);
    seed.ifPresent(variable -> parameters.add(new Place.Register(variable)));
    code.addAll(
        0,
        derivatives().stream()
            .filter(adjoint -> !seed.equals(Optional.of(adjoint)))
            .map(adjoint -> new Declare(adjoint, span))
            .toList());
    return new Subprogram(
        derived.reverse(subprogram.callee()), parameters, Optional.empty(), code, span);
  }

  @Override
  Sweeps assignment(Place target, Expr value, Span span) {
    Expr old = target.value().number();
    Optional<Expr> added =
        value instanceof Binary sum
                && sum.left().equals(old)
                && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)
            ? Optional.of(sum.op() == BinaryOp.ADD ? sum.right() : Reals.negate(sum.right()))
            : Optional.empty();
    Expr source = added.orElse(value);
    Optional<Load> adjoint =
        activeRegister(target).map(register -> Exprs.load(derivative(register)));
    Load seed =
        adjoint
            .filter(any -> !Flows.carriers(source).contains(target))
            .orElseGet(() -> Exprs.load(Variable.scalar("seed", value.type(), Span.NONE)));
    Sweeps spread =
        new Formula(source, flows::hasDerivative, span).adjoint(seed, roots, this::derivative);
    List<Stmt> forward = new ArrayList<>(spread.forward());
    List<Stmt> reverse = new ArrayList<>();
    List<Stmt> zeroing =
        adjoint
            .filter(any -> added.isEmpty())
            .<Stmt>map(own -> new Assign(own, Reals.zero(own.type()), span))
            .stream()
            .toList();
    if (adjoint.equals(Optional.of(seed))) {
      reverse.addAll(Stmts.concat(spread.reverse(), zeroing));
    } else if (adjoint.isPresent()) {
      reverse.addAll(
          Stmts.concat(
              Stmts.define(seed.variable(), adjoint.get(), span),
              Stmts.concat(zeroing, spread.reverse())));
    } else {
      forward.add(Support.call("writes", span, roots.of(target), target.address()));
      Expr taken =
          added.isEmpty()
              ? Support.ask("take", value.type())
              : new Fetch(Support.address("place").as(target.type().pointer()).pointee());
      reverse.addAll(
          spread.reverse().isEmpty()
              ? List.of(
                  added.isEmpty()
                      ? Support.discarded("take", value.type(), span)
                      : Support.call("place", span))
              : Stmts.concat(Stmts.define(seed.variable(), taken, span), spread.reverse()));
    }
    forward.addAll(set(target, value, span));
    return new Sweeps(forward, reverse);
  }

  @Override
  Sweeps constant(Variable register, Span span) {
    return new Sweeps(
        List.of(),
        List.of(new Assign(Exprs.load(derivative(register)), Reals.zero(register.type()), span)));
  }

  /** The adjoint is zero again once the first assignment has been reversed. */
  @Override
  Sweeps declaration(Declare declare) {
    return Sweeps.forward(List.of(declare));
  }

  @Override
  Sweeps control(Stmt stmt) {
    Span span = stmt.span();
    List<Sweeps> parts = Stmts.blocks(stmt).stream().map(this::block).toList();
    Iterator<Sweeps> next = parts.iterator();
    if (parts.stream().allMatch(part -> part.reverse().isEmpty())) {
      return Sweeps.forward(List.of(Stmts.mapBlocks(stmt, inner -> next.next().forward())));
    }
    if (stmt instanceof If branch) {
      Load taken = Exprs.load(Variable.scalar("taken", Type.BOOL, Span.NONE));
      return Sweeps.of(
          List.of(
              Sweeps.forward(Stmts.define(taken.variable(), branch.condition(), span)),
              choice(taken, parts.getFirst(), parts.getLast(), span)));
    }
    for (TimeLoops.Chosen chosen : derived.repeats().loops()) {
      if (chosen.loop() == stmt) {
        Steps rounds =
            new Steps(
                (While)
                    logging
                        .relocated(
                            kinds.tested(
                                List.of(
                                    Stmts.mapBlocks(stmt, inner -> parts.getFirst().forward()))))
                        .getFirst(),
                subprogram.name());
        steps.add(rounds.procedure());
        return rounds.sweeps(parts.getFirst().reverse(), chosen.snapshots());
      }
    }
    Load trips = Exprs.load(Variable.scalar("trips", Type.LONG, Span.NONE));
    Expr one = new IntConst(1, Type.LONG);
    Stmt counting =
        Stmts.mapBlocks(
            stmt,
            inner ->
                Stmts.concat(parts.getFirst().forward(), List.of(new Increment(trips, one, span))));
    return new Sweeps(
        List.of(new Declare(trips.variable(), span), counting, Support.save(trips, span)),
        List.of(
            new For(
                Variable.scalar("trip", Type.LONG, Span.NONE),
                Support.restore(Type.LONG),
                one,
                -1,
                parts.getFirst().reverse(),
                span)));
  }

  @Override
  Sweeps call(Call call, Subprogram callee) {
    Span span = call.span();
    List<Sweeps> parts = new ArrayList<>();
    List<Stmt> reverse = new ArrayList<>();
    List<Operand> adjoints = new ArrayList<>(List.of(Support.RUN.place().value()));
    for (int at = 0; at < callee.parameters().size(); at++) {
      if (flows.hasDerivative(callee.parameters().get(at))) {
        adjoints.add(adjointOf(call.arguments().get(at).number(), parts, reverse, span));
      }
    }
    List<Stmt> zeroing = constantResult(call).reverse();
    callee
        .result()
        .flatMap(this::activeRegister)
        .ifPresent(
            result -> {
              Variable seed = Variable.scalar("seed", result.type(), Span.NONE);
              Optional<Expr> adjoint =
                  call.result()
                      .flatMap(this::activeRegister)
                      .map(register -> Exprs.load(derivative(register)));
              adjoint.ifPresent(own -> reverse.addAll(Stmts.define(seed, own, span)));
              adjoints.add(
                  passed(
                      adjoint.isPresent() ? Exprs.load(seed) : Reals.zero(result.type()),
                      reverse,
                      span));
            });
    reverse.addAll(zeroing);
    if (derived.isReversed(callee.callee())) {
      reverse.add(
          new Call(
              new Address.Entry(derived.reverse(callee.callee())),
              adjoints,
              Optional.empty(),
              span));
    }
    parts.add(new Sweeps(enter(call, callee), reverse));
    return Sweeps.of(parts);
  }

  /**
   * Where a callee adds to an argument's adjoint. One that is no register is spread from a local.
   */
  private Address adjointOf(Expr value, List<Sweeps> spreads, List<Stmt> declarations, Span span) {
    return new Place.Register(
            Flows.placeOf(value)
                .flatMap(this::activeRegister)
                .map(this::derivative)
                .orElseGet(
                    () -> {
                      Variable own = Variable.scalar("argumentb", value.type(), Span.NONE);
                      declarations.add(slope(new Place.Register(own)).declaration(span));
                      spreads.add(
                          new Formula(value, flows::hasDerivative, span)
                              .adjoint(Exprs.load(own), roots, this::derivative));
                      return own;
                    }))
        .address();
  }

  @Override
  Sweeps choice(Load flag, Sweeps whenTrue, Sweeps whenFalse, Span span) {
    return new Sweeps(
        List.of(
            new If(flag, whenTrue.forward(), whenFalse.forward(), span), Support.save(flag, span)),
        List.of(new If(Support.restore(Type.BOOL), whenTrue.reverse(), whenFalse.reverse(), span)));
  }

  /** The arrays are on the tape already, so they come off it last. */
  @Override
  Sweeps kernel(Kernel kernel, Supplier<List<Stmt>> primal) {
    Span span = kernel.span();
    Nest nest = kernel.nest();
    List<Stmt> forward = new ArrayList<>();
    List<Stmt> reverse = new ArrayList<>();
    Map<Variable, Place> restored = new HashMap<>();
    for (Parameter.Plain part : nest.kernel().parts()) {
      Variable parameter = part.variable();
      if (parameter.isScalar()) {
        Variable local = parameter.twin(parameter.name());
        restored.put(parameter, new Place.Register(local));
        forward.addAll(
            kernel.needs(parameter)
                ? List.of(Support.save(nest.outside(Exprs.load(parameter)), span))
                : List.of());
        reverse.addAll(
            0,
            kernel.needs(parameter)
                ? Stmts.define(local, Support.restore(local.type()), span)
                : List.of(new Declare(local, span)));
      }
    }
    Stmt back =
        kernel.call(
            kernel.derivative(),
            parameter ->
                nest.registers().containsKey(parameter)
                    ? restored.get(parameter).address()
                    : restored.get(parameter).value(),
            parameter -> {
              Place source = Flows.placeOf(nest.outside(Exprs.load(parameter))).orElseThrow();
              if (source instanceof Place.Register(Variable register)) {
                return new Place.Register(derivative(register)).address();
              }
              Place pointer =
                  Place.local(parameter.name() + "b", source.type().pointer(), false, Span.NONE);
              forward.add(Support.call("reads", span, roots.of(source), source.address()));
              reverse.addAll(
                  0,
                  pointer.definition(Support.address("place").as(source.type().pointer()), span));
              return pointer.value();
            });
    reverse.add(Support.call("reopen", span, Support.number(nest.arrays().size())));
    forward.addAll(primal.get());
    forward.add(kernel.close(false));
    reverse.addAll(List.of(back, kernel.close(true)));
    return new Sweeps(forward, reverse);
  }
}
