package org.polyad.core.whole;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.calls.Region;
import org.polyad.core.derive.Signature;
import org.polyad.core.driver.SecondOrder;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.jacobian.Jacobian;
import org.polyad.core.jacobian.SparseJacobian;
import org.polyad.core.source.Rejection;
import org.polyad.core.vector.VectorForm;

/**
 * The signature of a whole program's derivative, which is the one that a kernel would have.
 *
 * @param routine without any code
 * @param layout present for a Jacobian
 */
record Head(Routine routine, Optional<Jacobian.Layout> layout) {
  static Head of(Analysis known, Outline outline, Request request) {
    Selection selection = known.choices().selection();
    Procedure all = outline.withResidents();
    if (selection.hasResult()
        && known.program().entry().result().isEmpty()
        && (request.manyDirections() || request.mode() == Request.Mode.HESSIAN)) {
      throw Rejection.at(
          all.span(),
          "in this mode, the result of " + all.name() + " must be one number",
          "store it through a parameter");
    }
    Optional<Jacobian.Layout> layout = Optional.empty();
    Routine full;
    if (request.mode() == Request.Mode.JACOBIAN || request.mode() == Request.Mode.SPARSE_JACOBIAN) {
      Request chosen = request.choosing(Optional.of(selection.wrt()), Optional.of(selection.of()));
      layout =
          Optional.of(
              request.mode() == Request.Mode.JACOBIAN
                  ? Jacobian.Layout.of(all, chosen)
                  : SparseJacobian.layout(all, chosen));
      full = layout.get().head();
    } else if (request.mode() == Request.Mode.HESSIAN) {
      SecondOrder second =
          new SecondOrder(
              Signature.of(all, request.inMode(Request.Mode.ADJOINT), selection),
              selection,
              request);
      Routine one =
          new Routine(
              second.signature().procedure(),
              all,
              request,
              second.roles(),
              selection.wrt(),
              selection.of(),
              Map.of());
      full = request.manyDirections() ? VectorForm.head(one) : one;
    } else {
      Signature signature = Signature.of(all, request, selection);
      Routine one =
          new Routine(
              signature.procedure(),
              all,
              request,
              signature.roles(),
              selection.wrt(),
              selection.of(),
              Map.of());
      full = request.manyDirections() ? VectorForm.head(one) : one;
    }
    List<Integer> kept =
        IntStream.range(0, full.roles().size())
            .filter(at -> isPassed(full.roles().get(at), known, outline, request))
            .boxed()
            .toList();
    Procedure procedure = full.procedure();
    Procedure original =
        outline.own(
            place ->
                !(place instanceof Place.Register)
                    && known.regions().closure(List.of(known.regions().of(place))).stream()
                        .anyMatch(
                            region ->
                                region.holdsReals()
                                    && known.effects().written().get(region.number())),
            measured(known));
    return new Head(
        new Routine(
            new Procedure(
                procedure.name(),
                kept.stream().map(procedure.parameters()::get).toList(),
                procedure.result(),
                List.of(),
                List.of(),
                procedure.span()),
            original,
            request,
            kept.stream().map(full.roles()::get).toList(),
            selection.wrt(),
            selection.of(),
            Map.of(),
            new Routine.Footprint(List.of(), Map.of())),
        layout);
  }

  /** Whether the program may read the length of an array. */
  private static Predicate<Address> measured(Analysis known) {
    Set<Region> found = new HashSet<>();
    known
        .program()
        .walk(
            operand -> {
              if (operand instanceof Operand.Number(Expr.Length(Address array))) {
                found.add(known.regions().target(array));
              }
            });
    return array -> found.contains(known.regions().target(array));
  }

  /**
   * A resident has a parameter only for its derivative, and a member one of its own only if it is
   * used.
   */
  private static boolean isPassed(
      Routine.Role role, Analysis known, Outline outline, Request request) {
    return switch (role) {
      case Routine.Role.Original(Parameter own) ->
          !(outline.place(own.name()) instanceof Place.Named(Cell cell)
              && cell.kind() == Cell.Kind.RESIDENT);
      case Routine.Role.Derivative(Parameter.Struct struct, Routine.Kind kind)
          when request.manyDirections()
              && !(request.mode() == Request.Mode.HESSIAN && kind == Routine.Kind.ADJOINT) ->
          known.choices().nodes(List.of(struct.nameOf(struct.members().getFirst()))).stream()
              .anyMatch(node -> node instanceof Region region && !region.accesses().isEmpty());
      default -> true;
    };
  }

  /** What each procedure is derived for. */
  Request sweep() {
    return layout.map(matrix -> routine.request().inMode(matrix.mode())).orElse(routine.request());
  }

  Routine with(WholeProgram code, List<Routine> kernels) {
    return new Routine(
        routine.procedure(),
        routine.original(),
        routine.request(),
        routine.roles(),
        routine.wrt(),
        routine.of(),
        Map.of(),
        routine.footprint(),
        Optional.of(code),
        kernels);
  }
}
