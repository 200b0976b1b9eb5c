package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.polyad.core.source.Span;

/**
 * A function, with its calls inlined.
 *
 * @param result a scalar that is in scope without a declaration, starts at zero and is returned at
 *     the end
 * @param span the name in the definition
 */
public record Procedure(
    String name,
    List<Parameter> parameters,
    Optional<Variable> result,
    List<Global> globals,
    List<Stmt> body,
    Span span) {
  public Procedure {
    parameters = List.copyOf(parameters);
    globals = List.copyOf(globals);
    body = List.copyOf(body);
  }

  public Procedure withBody(List<Stmt> other) {
    return new Procedure(name, parameters, result, globals, other, span);
  }

  public Procedure withMore(List<Global> more) {
    return new Procedure(
        name,
        parameters,
        result,
        Stream.concat(globals.stream(), more.stream()).toList(),
        body,
        span);
  }

  /**
   * The same procedure, with other variables in the place of some that come from outside. The body
   * stays as it is.
   */
  public Procedure withParts(Map<Variable, Variable> others) {
    List<Parameter> changed =
        parameters.stream()
            .<Parameter>map(
                parameter ->
                    switch (parameter) {
                      case Parameter.Plain plain -> plain.with(others);
                      case Parameter.Struct struct ->
                          struct.withMembers(
                              struct.members().stream()
                                  .map(
                                      member ->
                                          new Parameter.Member(
                                              member.path(), member.part().with(others)))
                                  .toList());
                    })
            .toList();
    List<Global> seen =
        globals.stream()
            .map(global -> global instanceof Global.Extern extern ? extern.with(others) : global)
            .toList();
    return new Procedure(name, changed, result, seen, body, span);
  }

  /** Every scalar and array that comes from the caller. */
  public List<Parameter.Plain> parts() {
    return parameters.stream().flatMap(parameter -> parameter.parts().stream()).toList();
  }

  /** The scalars and arrays among the program's own globals that the body uses. */
  public List<Global.Extern> externs() {
    return globals.stream()
        .filter(Global.Extern.class::isInstance)
        .map(Global.Extern.class::cast)
        .toList();
  }

  /** Those globals in alphabetical order, each as the parameter that could take its place. */
  public List<Parameter> globalObjects() {
    Map<String, List<Global.Extern>> byName =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
    externs()
        .forEach(
            extern -> byName.computeIfAbsent(extern.root(), any -> new ArrayList<>()).add(extern));
    return byName.values().stream().map(Procedure::object).toList();
  }

  private static Parameter object(List<Global.Extern> parts) {
    List<Parameter.Member> members =
        parts.stream()
            .flatMap(
                extern ->
                    extern
                        .member()
                        .map(member -> new Parameter.Member(member.path(), extern.part()))
                        .stream())
            .toList();
    return parts
        .getFirst()
        .member()
        .<Parameter>map(member -> member.owner().withMembers(members))
        .orElse(parts.getFirst().part());
  }

  /** All that comes from outside: the parameters, and then the {@link #globalObjects}. */
  public List<Parameter> objects() {
    return Stream.concat(parameters.stream(), globalObjects().stream()).toList();
  }

  /** Every scalar and array of the {@link #objects}. */
  public List<Parameter.Plain> objectParts() {
    return objects().stream().flatMap(object -> object.parts().stream()).toList();
  }

  /** The variables that the body uses without declaring them. */
  public Set<Variable> inScope() {
    Set<Variable> variables = outputs();
    parts().forEach(part -> variables.add(part.variable()));
    globals.forEach(global -> variables.add(global.variable()));
    return variables;
  }

  /** The variables whose final values the caller sees. */
  public Set<Variable> outputs() {
    Set<Variable> outputs = new LinkedHashSet<>();
    objectParts().stream()
        .filter(Parameter.Plain::byAddress)
        .forEach(part -> outputs.add(part.variable()));
    result.ifPresent(outputs::add);
    return outputs;
  }
}
