package org.polyad.core.jacobian;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Rejection;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.vector.Shape;

/**
 * The shape of a Jacobian, and the routine around it.
 *
 * @param model a tangent or an adjoint of the original, which knows the chosen parameters
 * @param shapes of each variable that has rows or columns
 */
record Matrix(Routine model, Map<Variable, Shape> shapes, Side rows, Side columns) {
  /** A parameter that follows the original's, and the elements of it that are used. */
  record Added(Parameter.Plain parameter, Optional<Expr> count, String meaning) {
    static Added array(Variable array, Intent intent, Expr count, String meaning) {
      return new Added(
          new Parameter.Plain(array, intent, true, false), Optional.of(count), meaning);
    }
  }

  /**
   * @throws Rejection if the extent of a chosen parameter is not known
   */
  static Matrix of(Procedure original, Request request) {
    Selection selection = Selection.of(original, request);
    Routine model =
        new Routine(
            original, original, request, List.of(), selection.wrt(), selection.of(), Map.of());
    Map<Variable, Shape> shapes = new LinkedHashMap<>();
    original.objects().stream()
        .filter(selection::includes)
        .map(selection::chosenOf)
        .flatMap(Selection::reals)
        .map(Parameter.Plain::variable)
        .forEach(variable -> shapes.put(variable, shape(variable, model)));
    original
        .result()
        .filter(result -> selection.hasResult())
        .ifPresent(result -> shapes.put(result, shape(result, model)));
    Function<Set<Variable>, Side> side =
        variables ->
            new Side(
                variables.stream()
                    .map(variable -> Objects.requireNonNull(shapes.get(variable)))
                    .toList(),
                variables.stream().map(variable -> nameOf(variable, original)).toList());
    return new Matrix(
        model,
        shapes,
        side.apply(selection.dependents(original)),
        side.apply(selection.independents(original)));
  }

  /**
   * @throws Rejection if its extent is not known
   */
  static Shape shape(Variable variable, Routine routine) {
    String name = nameOf(variable, routine.original());
    return Shape.of(variable, routine)
        .orElseThrow(
            () ->
                Rejection.at(
                    variable.span().isKnown() ? variable.span() : routine.original().span(),
                    "the Jacobian needs the number of elements of " + name + ", which is not known",
                    variable.layout() == Variable.Layout.ROWS
                        ? "pass one contiguous array"
                        : "give --extent " + name + "=COUNT"));
  }

  private static String nameOf(Variable variable, Procedure original) {
    return original.result().equals(Optional.of(variable)) ? "the result" : variable.name();
  }

  /** That of the entries: the widest among the chosen parameters. */
  Type type() {
    return shapes.keySet().stream()
        .map(Variable::type)
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** For the header. */
  String describe() {
    return "Rows: " + rows.describe() + ". Columns: " + columns.describe();
  }

  /**
   * Puts a body into the function.
   *
   * @param sweep a derivative in it, which knows what the original uses of its own parameters
   */
  Routine routine(List<Added> added, List<Stmt> code, Routine sweep) {
    Procedure original = model.original();
    List<Parameter> parameters = new ArrayList<>(original.parameters());
    List<Role> roles = new ArrayList<>(parameters.stream().map(Role.Original::new).toList());
    Map<Variable, Routine.Range> ranges = new LinkedHashMap<>(sweep.used());
    ranges.keySet().retainAll(original.inScope());
    List<Stmt> body = new ArrayList<>();
    shapes.values().forEach(shape -> body.addAll(shape.setup()));
    for (Added one : added) {
      parameters.add(one.parameter());
      roles.add(new Role.Added(one.meaning()));
      one.count()
          .ifPresent(
              count ->
                  ranges.put(
                      one.parameter().variable(),
                      new Routine.Range(Integers.ZERO, Integers.plus(count, -1))));
    }
    Procedure procedure =
        new Procedure(
            model.request().name(),
            parameters,
            original.result(),
            original.globals(),
            Stmts.concat(Simplifier.simplify(body), code),
            original.span());
    List<Stmt> fresh = Freshen.apply(procedure.body(), procedure.inScope());
    return new Routine(
        procedure.withBody(fresh).withMore(Tunables.in(fresh)),
        original,
        model.request(),
        roles,
        model.wrt(),
        model.of(),
        ranges,
        sweep.footprint());
  }
}
