package org.polyad.core.emit.c;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Family;
import org.polyad.core.ranges.Survey;
import org.polyad.core.usage.Usage;

/**
 * The arrays that the test of overlap compares, and how their ranges are found.
 *
 * @param rows first those whose range is contiguous, and last the tables of rows
 */
record CArrayTable(List<Row> rows, Survey survey) {
  /** How much a range says of a row. */
  enum Fit {
    /** All of it is used. */
    EXACT,
    /** It may have gaps. */
    HULL,
    /** There is none, since a table's rows lie anywhere. */
    NONE
  }

  /**
   * One array, scalar or array of structs.
   *
   * @param parts the variables in it, each with its family
   */
  record Row(Map<Variable, Family> parts, boolean written, Fit fit) {
    Variable first() {
      return parts.keySet().iterator().next();
    }
  }

  static CArrayTable of(Routine routine) {
    Usage usage = new Usage(routine.procedure().body());
    // The original's writes count even where the gradient does without them.
    Set<Variable> written = Stmts.written(routine.footprint().body());
    written.addAll(Stmts.written(routine.procedure().body()));
    Map<Variable, String> structs = new HashMap<>();
    Set<Variable> integerMembers = new HashSet<>();
    for (Parameter parameter : routine.procedure().objects()) {
      if (parameter instanceof Parameter.Struct struct) {
        for (Parameter.Member member : struct.members()) {
          Variable variable = member.part().variable();
          if (member.isInterleaved()) {
            structs.put(variable, struct.name() + "." + member.array());
          } else if (variable.isScalar() && !variable.type().isReal()) {
            integerMembers.add(variable);
          }
        }
      }
    }
    // Only the write of an integer can change one, and most functions have none.
    boolean writesIntegers =
        Family.all(routine).stream()
            .map(Family::source)
            .anyMatch(source -> written.contains(source) && !source.type().isReal());
    Map<Object, Map<Variable, Family>> groups = new LinkedHashMap<>();
    for (Family family : Family.all(routine)) {
      for (Variable member : family.members()) {
        if ((usage.mentions(member) || written.contains(member))
            && (writesIntegers || !integerMembers.contains(member))) {
          groups
              .computeIfAbsent(
                  structs.containsKey(member) ? structs.get(member) : member,
                  any -> new LinkedHashMap<>())
              .put(member, family);
        }
      }
    }
    List<Row> all =
        groups.values().stream()
            .map(
                parts ->
                    new Row(
                        parts,
                        parts.keySet().stream().anyMatch(written::contains),
                        fit(parts.keySet().iterator().next(), structs.keySet(), routine)))
            .sorted(Comparator.comparing(Row::fit))
            .toList();
    boolean needed =
        all.stream().anyMatch(row -> row.written() && (all.size() > 1 || row.fit() == Fit.NONE));
    List<Row> rows = needed ? all : List.of();
    Set<Variable> open =
        rows.stream()
            .filter(row -> row.fit() != Fit.EXACT)
            .flatMap(row -> row.parts().values().stream())
            .map(Family::source)
            .collect(Collectors.toSet());
    return new CArrayTable(rows, new Survey(routine, family -> open.contains(family.source())));
  }

  private static Fit fit(Variable variable, Set<Variable> interleaved, Routine routine) {
    if (variable.layout() == Variable.Layout.ROWS) {
      return Fit.NONE;
    }
    return variable.isScalar()
            || routine.used().containsKey(variable) && !interleaved.contains(variable)
        ? Fit.EXACT
        : Fit.HULL;
  }

  /** How many rows come before the first that fits worse. */
  int count(Fit fit) {
    return (int) rows.stream().filter(row -> row.fit().compareTo(fit) <= 0).count();
  }

  /** The uses of a row's parts. */
  List<Survey.Use> uses(Row row) {
    return row.parts().values().stream()
        .flatMap(family -> Optional.ofNullable(survey.uses().get(family.source())).stream())
        .toList();
  }

  /** Whether the test must wait for probes in the function's own loops. */
  boolean isLate() {
    return survey.uses().values().stream().anyMatch(Survey.Use::watched);
  }

  /** Rows with the same number, other than 0, may overlap. */
  int sum(Row row) {
    Map<Variable, Routine.Kind> kinds = survey.sums().kinds();
    return kinds.keySet().containsAll(row.parts().keySet())
        ? Objects.requireNonNull(kinds.get(row.first())).ordinal() + 1
        : 0;
  }

  /** All variables that the test reads. */
  Set<Variable> mentioned() {
    Set<Variable> mentioned = Usage.mentioned(survey.entry());
    rows.forEach(row -> mentioned.addAll(row.parts().keySet()));
    survey.uses().values().stream()
        .flatMap(Survey.Use::operands)
        .forEach(operand -> Exprs.loads(operand).forEach(load -> mentioned.add(load.variable())));
    return mentioned;
  }
}
