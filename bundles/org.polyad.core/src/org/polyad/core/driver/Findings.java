package org.polyad.core.driver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Linearity;
import org.polyad.core.analysis.Selection;
import org.polyad.core.derive.Derivation;
import org.polyad.core.derive.NeededVariables;
import org.polyad.core.derive.reverse.Need;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.NeededValue;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Diagnostic;

/** Puts what the passes found into the user's terms. */
final class Findings {
  private Findings() {}

  /** A local that the passes have split into several counts as one variable. */
  static List<VariableFacts> variables(Procedure procedure, Activity activity) {
    Map<List<Object>, List<Variable>> byDeclaration = new LinkedHashMap<>();
    Stream.concat(
            procedure.objectParts().stream().map(Parameter.Plain::variable),
            Stmts.declared(procedure.body()).stream()
                .sorted(Comparator.comparingInt(local -> local.span().offset())))
        .filter(variable -> variable.type().isReal() && variable.span().isKnown())
        .forEach(
            variable ->
                byDeclaration
                    .computeIfAbsent(
                        List.of(variable.name(), variable.span()), key -> new ArrayList<>())
                    .add(variable));
    List<List<Variable>> variables = List.copyOf(byDeclaration.values());
    Set<Variable> nonlinear =
        Linearity.nonlinear(procedure.body(), variables, activity::isDependent);
    Set<Variable> needed = NeededVariables.of(procedure.body(), activity);
    return variables.stream()
        .map(
            parts ->
                new VariableFacts(
                    parts.getFirst().name(),
                    parts.getFirst().span(),
                    Collections.min(parts.stream().map(activity::status).toList()),
                    !nonlinear.contains(parts.getFirst()),
                    parts.stream().anyMatch(needed::contains)))
        .toList();
  }

  /** One for each dependent whose derivative is zero. */
  static List<Diagnostic> warnings(Procedure procedure, Selection selection, Activity activity) {
    List<Diagnostic> warnings = new ArrayList<>();
    String rest = " does not depend on " + String.join(" or ", selection.wrt());
    Set<Variable> written = Stmts.written(procedure.body());
    for (String name : selection.of()) {
      List<Variable> parts =
          Selection.parts(procedure, List.of(name)).map(Parameter.Plain::variable).toList();
      if (!parts.isEmpty()
          && parts.stream().noneMatch(activity::endsVaried)
          && (selection.of().size() == 1 || parts.stream().anyMatch(written::contains))) {
        warnings.add(
            Diagnostic.warning(
                parts.getFirst().span().isKnown() ? parts.getFirst().span() : procedure.span(),
                name + rest));
      }
    }
    procedure
        .result()
        .filter(result -> selection.hasResult() && !activity.endsVaried(result))
        .ifPresent(
            result ->
                warnings.add(
                    Diagnostic.warning(
                        procedure.span(), "the result of " + procedure.name() + rest)));
    return warnings;
  }

  /**
   * Those needs that are left in a body without dead code. Its variables may be copies of those
   * that the derivation made.
   */
  static List<NeededValue> values(Derivation derivation, List<Stmt> body) {
    Function<Declare, List<Object>> key =
        declare -> List.of(declare.variable().name(), declare.span());
    Set<List<Object>> declared =
        Stmts.all(body).stream()
            .filter(Declare.class::isInstance)
            .map(Declare.class::cast)
            .map(key)
            .collect(Collectors.toSet());
    Map<List<Object>, NeededValue> values = new LinkedHashMap<>();
    Map<Variable, NeededValue> firstUsers = new HashMap<>();
    for (Need need :
        derivation.needs().stream()
            .filter(need -> need.storage().map(key).map(declared::contains).orElse(true))
            .sorted(Comparator.comparingInt(need -> need.value().span().offset()))
            .toList()) {
      NeededValue value = need.value();
      values.computeIfAbsent(
          List.of(value.span().line(), value.value(), value.origin()),
          row ->
              need.storage()
                  .map(array -> firstUsers.computeIfAbsent(array.variable(), unused -> value))
                  .filter(first -> !first.equals(value))
                  .map(value::sharing)
                  .orElse(value));
    }
    return List.copyOf(values.values());
  }
}
