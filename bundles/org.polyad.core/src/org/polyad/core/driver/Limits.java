package org.polyad.core.driver;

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
import org.polyad.core.analysis.Selection;
import org.polyad.core.derive.Derivation;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Solver;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Stated;
import org.polyad.core.ranges.Visits;
import org.polyad.core.vector.Shape;

/**
 * Enforces the stated extents on which more than a copy rests: the rows and columns of a Jacobian,
 * a transfer to a GPU that cannot be measured, and the arrays of Python.
 *
 * @param request as the user made it, and not for one sweep of a Jacobian
 */
record Limits(Request request, Selection selection) {
  /** The procedure must be normalised. */
  Procedure enforce(Procedure normal, Solver solver) {
    if (request.checksSubscripts()) {
      return Confinement.toExtents(normal, everyExtent(normal), solver);
    }
    Map<Variable, List<Expr>> rows = new HashMap<>();
    if (request.mode() == Request.Mode.JACOBIAN || request.mode() == Request.Mode.SPARSE_JACOBIAN) {
      Routine model =
          new Routine(normal, normal, request, List.of(), List.of(), List.of(), Map.of());
      shaped(normal)
          .filter(array -> array.rank() > 0 && array.layout() != Variable.Layout.ROWS)
          .forEach(
              array ->
                  Shape.of(array, model)
                      .ifPresent(shape -> rows.put(array, shape.extents().subList(0, 1))));
    }
    Map<Variable, Confinement.Count> counts = new HashMap<>();
    if (request.device()) {
      for (Variable array : unmeasured(normal)) {
        Optional<Expr> given = Stated.given(array, request);
        if (given.isPresent()) {
          counts.put(array, new Confinement.Count(given.get(), true));
        } else if (array.isDeclaredInC() && Stated.declaredCount(array).isPresent()) {
          rows.put(array, array.knownExtents().subList(0, 1));
        }
      }
    }
    return Confinement.toCounts(Confinement.toExtents(normal, rows, solver), counts, solver);
  }

  /** The ranges are measured in the procedure as it is derived, with its solvers rewritten. */
  private List<Variable> unmeasured(Procedure normal) {
    Procedure derived =
        request.mode() == Request.Mode.PRIMAL
            ? normal
            : Derivation.prepare(normal, selection, request.mode());
    Visits visits = new Visits(derived.body());
    return arrays(normal)
        .filter(array -> visits.exactly(visits.accesses().to(array), Sides::unbounded).isEmpty())
        .toList();
  }

  private static Stream<Variable> arrays(Procedure procedure) {
    return procedure.parts().stream()
        .map(Parameter.Plain::variable)
        .filter(array -> array.rank() > 0);
  }

  /** The search for a sparse pattern also works on copies of all that the function writes. */
  private Stream<Variable> shaped(Procedure normal) {
    Set<Variable> shaped = new HashSet<>(selection.independents(normal));
    shaped.addAll(selection.dependents(normal));
    if (request.mode() == Request.Mode.SPARSE_JACOBIAN) {
      shaped.addAll(Stmts.written(normal.body()));
    }
    return normal.objectParts().stream()
        .map(Parameter.Plain::variable)
        .filter(array -> array.rank() > 0 && shaped.contains(array));
  }

  /** Of parameters and locals. The first extent of a bare pointer is as good as endless. */
  private Map<Variable, List<Expr>> everyExtent(Procedure normal) {
    Map<Variable, List<Expr>> limits = new HashMap<>();
    Stmts.declared(normal.body()).stream()
        .filter(local -> local.rank() > 0 && local.span().isKnown())
        .forEach(local -> limits.put(local, local.knownExtents()));
    arrays(normal)
        .filter(array -> array.layout() != Variable.Layout.ROWS)
        .forEach(
            array -> {
              List<Optional<Expr>> extents = new ArrayList<>(array.extents());
              // Python tests the declared shape of a table, whatever its count.
              Stated.given(array, request)
                  .filter(count -> array.rank() == 1 || extents.getFirst().isEmpty())
                  .ifPresent(count -> extents.set(0, Optional.of(Stated.rows(array, count))));
              if (extents.stream().anyMatch(Optional::isPresent)) {
                limits.put(
                    array,
                    extents.stream()
                        .map(extent -> extent.orElse(Exprs.integer(Long.MAX_VALUE)))
                        .toList());
              }
            });
    return limits;
  }
}
