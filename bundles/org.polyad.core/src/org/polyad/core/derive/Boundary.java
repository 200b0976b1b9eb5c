package org.polyad.core.derive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.analysis.Activity;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.model.Frame;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Joins the derivatives of parameters and globals to the signature, and makes those for which the
 * signature has no place.
 */
final class Boundary {

  private final Request request;

  private final Accesses accesses;
  private final Ranges ranges;

  /** For the derivatives of work arrays, the subscripts of their first elements. */
  private final Map<Variable, List<Interval>> shifts = new HashMap<>();

  private final Map<Variable, Variable> derivatives = new HashMap<>();
  private final List<Stmt> forResult = new ArrayList<>();
  private final List<Stmt> forDerivatives = new ArrayList<>();
  private final List<Stmt> exit = new ArrayList<>();

  Boundary(
      Procedure procedure, Request request, Signature signature, Activity activity, Ranges ranges) {
    this.request = request;
    this.ranges = ranges;

    this.accesses = new Accesses(procedure.body());
    for (Parameter.Plain part : procedure.objectParts()) {
      Optional<Variable> given =
          Optional.ofNullable(signature.derivatives().get(part.variable()))
              .map(Parameter.Plain::variable);
      if (given.isEmpty()) {
        localIfActive(part.variable(), activity);
      } else if (part.byAddress() || accesses.leavesAlone(part.variable())) {
        derivatives.put(part.variable(), given.get());
      } else {
        copyOfScalar(part.variable(), given.get());
      }
    }
    procedure.result().ifPresent(result -> result(result, signature, activity));
  }

  Map<Variable, Variable> derivatives() {
    return derivatives;
  }

  /** Declares the original's result, where the generated function returns something else. */
  List<Stmt> forResult() {
    return forResult;
  }

  /** Comes before the first use of a derivative. */
  List<Stmt> forDerivatives() {
    return forDerivatives;
  }

  List<Stmt> exit() {
    return exit;
  }

  /** Makes code count the elements of each work array's derivative from the first that is used. */
  List<Stmt> shifted(List<Stmt> code) {
    return shifts.isEmpty()
        ? code
        : Stmts.mapLoads(
            code,
            load -> {
              List<Interval> sides = shifts.getOrDefault(load.variable(), List.of());
              List<Expr> subscripts = new ArrayList<>(load.subscripts());
              for (int at = 0; at < sides.size(); at++) {
                subscripts.set(
                    at,
                    Integers.minus(Exprs.cast(Type.LONG, subscripts.get(at)), sides.get(at).low()));
              }
              return load.at(subscripts);
            });
  }

  private boolean isAdjoint() {
    return request.mode() == Request.Mode.ADJOINT;
  }

  /**
   * The body changes its own copy of a scalar that is passed by value, and so must not change the
   * caller's derivative.
   */
  private void copyOfScalar(Variable scalar, Variable given) {
    Variable copy = local(scalar);
    if (isAdjoint()) {
      exit.add(new Increment(Exprs.load(given), Exprs.load(copy), scalar.span()));
    } else {
      forDerivatives.add(new Assign(Exprs.load(copy), Exprs.load(given), scalar.span()));
    }
  }

  private void result(Variable result, Signature signature, Activity activity) {
    Optional<Variable> returned = signature.procedure().result();
    if (!returned.equals(Optional.of(result))) {
      forResult.add(new Declare(result, Span.NONE));
    }
    if (signature.last().isEmpty()) {
      localIfActive(result, activity);
    } else if (isAdjoint()) {
      derivatives.put(result, signature.last().get());
    } else {
      derivatives.put(result, returned.orElseThrow());
      exit.add(new Assign(Exprs.load(signature.last().get()), Exprs.load(result), Span.NONE));
    }
  }

  private void localIfActive(Variable variable, Activity activity) {
    if (activity.isActive(variable)) {
      local(variable);
    }
  }

  private Variable local(Variable variable) {
    List<Interval> sides =
        variable.knownExtents().size() == variable.rank() ? List.of() : used(variable);
    List<Optional<Expr>> extents = new ArrayList<>(variable.extents());
    for (int at = 0; at < sides.size(); at++) {
      extents.set(at, Optional.of(sides.get(at).size()));
    }
    Variable.Layout layout =
        variable.layout() == Variable.Layout.ROWS ? Variable.Layout.NESTED : variable.layout();
    Variable local =
        new Variable(
            variable.name() + Signature.suffix(request),
            variable.type(),
            extents,
            layout,
            Span.NONE);
    if (sides.stream().anyMatch(side -> !Exprs.is(side.low(), 0))) {
      shifts.put(local, sides);
    }
    derivatives.put(variable, local);
    forDerivatives.add(new Declare(local, Span.NONE));
    return local;
  }

  /** Holds the leading subscripts of a work array that has no extents for them. */
  private List<Interval> used(Variable array) {
    int open = array.layout() == Variable.Layout.ROWS ? array.rank() : 1;
    return declaredIfEnough(array)
        .or(
            () ->
                Optional.of(
                        IntStream.range(0, open)
                            .boxed()
                            .flatMap(
                                at ->
                                    array.extents().get(at).or(() -> inferred(array, at)).stream())
                            .toList())
                    .filter(extents -> extents.size() == open))
        .map(extents -> Box.whole(extents).sides())
        .or(() -> ranges.around(array))
        .orElseThrow(
            () ->
                Rejection.at(
                    array.span(),
                    "the work array "
                        + array.name()
                        + " needs a derivative, and its extent is not known",
                    (array.layout() == Variable.Layout.ROWS
                            ? "add "
                            : "give --extent " + array.name() + "=COUNT, or add ")
                        + array.name()
                        + " to --wrt and pass zeros for its derivative"));
  }

  /** A declared extent that the code plainly keeps to reads better than one that is inferred. */
  private Optional<List<Expr>> declaredIfEnough(Variable array) {
    return array
        .declared()
        .filter(declared -> declared.rank() == array.rank())
        .flatMap(declared -> declared.extents().getFirst())
        .filter(rows -> Confinement.isEvident(array, rows, accesses))
        .map(List::of);
  }

  private Optional<Expr> inferred(Variable array, int dimension) {

    Expr extent = Integers.ZERO;
    for (Access access : accesses.to(array)) {
      Optional<Interval> range =
          new Bounds(Frame.countedLoops(access.site().frames()), accesses::isStable)
              .of(access.load().subscripts().get(dimension));
      if (access.anywhere()
          || range.isEmpty()
          || !(range.get().low() instanceof IntConst least && least.value() >= 0)) {
        return Optional.empty();
      }
      extent = Integers.max(Integers.plus(range.get().high(), 1), extent);
    }
    return Optional.of(extent);
  }
}
