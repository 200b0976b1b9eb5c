package org.polyad.core.driver;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.analysis.Selection;
import org.polyad.core.derive.Derivation;
import org.polyad.core.derive.Signature;
import org.polyad.core.derive.rules.Kinks;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Solver;
import org.polyad.core.source.Rejection;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.tidy.Freshen;

/**
 * The Hessian's product with a direction, as the tangent of an adjoint that is not yet scheduled.
 * Each chosen parameter is followed by its tangent, its adjoint and the tangent of that.
 */
public final class SecondOrder {
  private final Request request;
  private final Signature signature;
  private final List<Role> roles = new ArrayList<>();

  /** The seeds do not vary, and only the gradient's tangents are wanted. */
  private final Selection selection;

  public SecondOrder(Signature adjoint, Selection chosen, Request hessian) {
    List<Parameter> parameters = adjoint.procedure().parameters();
    List<Parameter> globals = adjoint.procedure().globalObjects();
    List<String> followed = new ArrayList<>();
    List<String> gradients = new ArrayList<>();
    // The tangents of globals come last in any signature, and each moves ahead of its adjoint.
    List<Integer> ofGlobals = new ArrayList<>();
    for (int at = 0; at < parameters.size(); at++) {
      Role role = adjoint.roles().get(at);
      String name = parameters.get(at).name();
      if (role instanceof Role.Derivative(Parameter of, Routine.Kind kind)) {
        if (globals.stream().anyMatch(global -> global.name().equals(of.name()))) {
          ofGlobals.add(roles.size());
        }
        followed.addAll(Selection.named(of).keySet());
        followed.add(name);
        roles.add(new Role.Derivative(of, Routine.Kind.TANGENT));
        roles.add(role);
        roles.add(new Role.Derivative(of, Routine.Kind.PRODUCT));
        Selection.named(of).keySet().stream()
            .filter(part -> Selection.covers(chosen.wrt(), part))
            .forEach(part -> gradients.add(name + part.substring(of.name().length())));
      } else {
        roles.add(role);
      }
    }
    int own = roles.size() - ofGlobals.size();
    List<Integer> places = new ArrayList<>(IntStream.range(0, own).boxed().toList());
    ofGlobals.forEach(place -> places.add(place, places.size()));
    this.request = hessian;
    this.selection = new Selection(chosen.wrt(), gradients);
    this.signature =
        Signature.of(
                adjoint.procedure(),
                hessian.inMode(Request.Mode.TANGENT),
                new Selection(followed, List.of()))
            .reordered(places);
  }

  /** Its derivatives are those of the adjoint's parameters. */
  public Signature signature() {
    return signature;
  }

  public List<Role> roles() {
    return roles;
  }

  /**
   * @throws Rejection if the adjoint calls one that the user wrote
   */
  Stage differentiate(Stage adjoint, Solver solver) {
    Map<Variable, Variable> views = signature.withDerivatives(adjoint.viewOfFlat());
    Signature seen = signature.through(views);
    Procedure first = adjoint.procedure().withBody(Declarations.tidy(adjoint.procedure().body()));
    requireNoGivenAdjoint(first.body());
    Derivation tangent =
        Derivation.of(first, new Derivation.Task(request, selection, seen, solver, true, false));
    Set<Variable> outputs = new HashSet<>(adjoint.outputs());
    for (Variable gradient : selection.dependents(first)) {
      outputs.add(Objects.requireNonNull(seen.derivatives().get(gradient)).variable());
    }
    List<Stmt> body =
        Freshen.apply(
            Simplifier.simplify(Kinks.unmark(tangent.body())), seen.procedure().inScope());
    return new Stage(
        seen.procedure().withBody(DeadCode.remove(body, outputs)),
        outputs,
        views,
        Stream.concat(adjoint.diagnostics().stream(), tangent.diagnostics().stream()).toList());
  }

  /**
   * No pragma names the tangent of an adjoint, and without one the call would count as constant.
   */
  private static void requireNoGivenAdjoint(List<Stmt> body) {
    List<Invoke> calls =
        Stmts.all(body).stream().filter(Invoke.class::isInstance).map(Invoke.class::cast).toList();
    for (Invoke call : calls) {
      if (calls.stream()
          .anyMatch(other -> call.callee().adjoint().equals(Optional.of(other.callee())))) {
        throw Rejection.at(
            call.span(),
            "the second derivatives of " + call.callee().name() + " are not known",
            "give the file that defines it, in place of the pragma");
      }
    }
  }
}
