package org.polyad.core.derive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;

/**
 * The parameters of a generated function.
 *
 * @param procedure with an empty body
 * @param derivatives for each chosen part of a parameter or a global, the part that holds its
 *     derivative
 * @param last the seed of the result in an adjoint, or where a tangent stores the result
 */
public record Signature(
    Procedure procedure,
    List<Routine.Role> roles,
    Map<Variable, Parameter.Plain> derivatives,
    Optional<Variable> last) {
  public static Signature of(Procedure original, Request request, Selection selection) {
    boolean adjoint = request.mode() == Request.Mode.ADJOINT;
    String suffix = suffix(request);
    Set<String> taken = new HashSet<>(original.objects().stream().map(Parameter::name).toList());
    UnaryOperator<String> naming = name -> fresh(name + suffix, taken);
    List<Parameter> parameters = new ArrayList<>();
    List<Routine.Role> roles = new ArrayList<>();
    Map<Variable, Parameter.Plain> derivatives = new LinkedHashMap<>();
    List<Parameter> objects = original.objects();
    for (int at = 0; at < objects.size(); at++) {
      Parameter parameter = objects.get(at);
      if (at < original.parameters().size()) {
        parameters.add(parameter);
        roles.add(new Routine.Role.Original(parameter));
      }
      if (selection.includes(parameter)) {
        Parameter chosen = selection.chosenOf(parameter);
        Selection.reals(chosen)
            .forEach(
                part ->
                    derivatives.put(
                        part.variable(),
                        new Parameter.Plain(
                            part.variable().twin(naming.apply(part.name())),
                            adjoint ? Intent.INOUT : tangentIntent(part),
                            adjoint || part.byAddress(),
                            part.restricted())));
        parameters.add(derivative(parameter, derivatives, naming, adjoint));
        roles.add(
            new Routine.Role.Derivative(
                chosen, adjoint ? Routine.Kind.ADJOINT : Routine.Kind.TANGENT));
      }
    }
    Optional<Variable> last =
        original
            .result()
            .filter(result -> selection.hasResult())
            .map(result -> result.twin(adjoint ? naming.apply(original.name()) : original.name()));
    last.ifPresent(
        variable -> {
          parameters.add(
              adjoint
                  ? Parameter.Plain.byValue(variable)
                  : new Parameter.Plain(variable, Intent.OUT, true, false));
          roles.add(adjoint ? new Routine.Role.Seed() : new Routine.Role.Result());
        });
    Optional<Variable> result =
        adjoint || last.isEmpty()
            ? original.result().filter(value -> !(adjoint && request.gradientOnly()))
            : original.result().map(value -> value.twin(value.name() + suffix));
    return new Signature(
        new Procedure(
            request.name(), parameters, result, original.globals(), List.of(), original.span()),
        roles,
        derivatives,
        last);
  }

  /** What the name of a derivative ends in. */
  static String suffix(Request request) {
    return request.mode() == Request.Mode.ADJOINT ? "b" : "d";
  }

  /** Parameters are chosen by name, also when a derivative is differentiated again. */
  private static String fresh(String wish, Set<String> taken) {
    String name = wish;
    for (int number = 2; !taken.add(name); number++) {
      name = wish + number;
    }
    return name;
  }

  private static Intent tangentIntent(Parameter.Plain part) {
    return part.intent() == Intent.IN ? Intent.IN : Intent.INOUT;
  }

  private static Parameter derivative(
      Parameter parameter,
      Map<Variable, Parameter.Plain> parts,
      UnaryOperator<String> naming,
      boolean adjoint) {
    return switch (parameter) {
      case Parameter.Plain plain -> Objects.requireNonNull(parts.get(plain.variable()));
      case Parameter.Struct struct ->
          new Parameter.Struct(
              naming.apply(struct.name()),
              struct.type(),
              struct.declarations(),
              true,
              !adjoint && struct.readOnly(),
              struct.members().stream()
                  .flatMap(
                      member ->
                          Optional.ofNullable(parts.get(member.part().variable()))
                              .map(part -> new Parameter.Member(member.path(), part))
                              .stream())
                  .toList());
    };
  }

  /** The same parameters in another order, which lists their present places. */
  public Signature reordered(List<Integer> places) {
    return new Signature(
        new Procedure(
            procedure.name(),
            places.stream().map(procedure.parameters()::get).toList(),
            procedure.result(),
            procedure.globals(),
            procedure.body(),
            procedure.span()),
        places.stream().map(roles::get).toList(),
        derivatives,
        last);
  }

  /** Extends the views of some parameters to their derivatives. */
  public Map<Variable, Variable> withDerivatives(Map<Variable, Variable> views) {
    Map<Variable, Variable> all = new HashMap<>(views);
    views.forEach(
        (flat, view) ->
            Optional.ofNullable(derivatives.get(flat))
                .ifPresent(part -> all.put(part.variable(), view.twin(part.name()))));
    return all;
  }

  /** The signature as code that uses those views sees it. */
  public Signature through(Map<Variable, Variable> views) {
    Map<Variable, Parameter.Plain> seen = new LinkedHashMap<>();
    derivatives.forEach(
        (variable, part) -> seen.put(views.getOrDefault(variable, variable), part.with(views)));
    return new Signature(procedure.withParts(views), roles, seen, last);
  }

  /** The variables whose final values the caller may rely on. */
  public Set<Variable> outputs(Request request, Set<Variable> independents) {
    if (request.mode() != Request.Mode.ADJOINT) {
      return procedure.outputs();
    }
    Set<Variable> outputs = request.gradientOnly() ? new HashSet<>() : procedure.outputs();
    // Later calls may build on the globals, so they end as the original leaves them.
    procedure.externs().forEach(extern -> outputs.add(extern.variable()));
    derivatives.forEach((variable, part) -> outputs.remove(part.variable()));
    independents.stream()
        .flatMap(variable -> Optional.ofNullable(derivatives.get(variable)).stream())
        .forEach(part -> outputs.add(part.variable()));
    return outputs;
  }
}
