package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Box;

/**
 * A variable of the caller's and its derivatives, which are used at the same subscripts.
 *
 * @param members those that are passed by address, the source first
 * @param kinds those of the derivatives
 */
public record Family(Variable source, List<Variable> members, Map<Variable, Routine.Kind> kinds) {
  /** Each parameter that is passed by address, and each global that is not copied, is in one. */
  public static List<Family> all(Routine routine) {
    Map<Variable, List<Variable>> members = new LinkedHashMap<>();
    Map<Variable, Routine.Kind> kinds = new HashMap<>();
    List<Parameter> parameters = routine.procedure().parameters();
    for (int at = 0; at < parameters.size(); at++) {
      Map<Variable, Variable> sources = Map.of();
      if (routine.roles().get(at) instanceof Routine.Role.Derivative role) {
        sources = sources(parameters.get(at), role.parameter());
        sources.keySet().forEach(derivative -> kinds.put(derivative, role.kind()));
      }
      for (Parameter.Plain part : parameters.get(at).parts()) {
        Variable variable = part.variable();
        Variable source = sources.getOrDefault(variable, variable);
        if (part.byAddress()) {
          members.computeIfAbsent(source, any -> new ArrayList<>()).add(variable);
        }
      }
    }
    for (Global.Extern extern : routine.procedure().externs()) {
      members
          .computeIfAbsent(extern.variable(), any -> new ArrayList<>())
          .addFirst(extern.variable());
    }
    return members.entrySet().stream()
        .map(entry -> new Family(entry.getKey(), entry.getValue(), kinds))
        .toList();
  }

  /** Their number, if a member is a table whose rows hold many directions of each element. */
  Optional<Expr> directionsInRow(Variable member, Routine routine) {
    Request request = routine.request();
    return request.manyDirections()
            && member.layout() == Variable.Layout.ROWS
            && kinds.containsKey(member)
            && (request.mode() == Request.Mode.ADJOINT || kinds.get(member) != Routine.Kind.ADJOINT)
        ? Optional.of(Exprs.load(routine.procedure().parts().getLast().variable()))
        : Optional.empty();
  }

  /** Where a member keeps some of the source's elements, in all directions. */
  public List<Interval> sidesOf(Variable member, List<Interval> ofSource, Routine routine) {
    List<Interval> sides = new ArrayList<>(ofSource);
    if (member.rank() > source.rank()) {
      sides.addAll(Box.whole(List.of(member.extents().getLast().orElseThrow())).sides());
    }
    directionsInRow(member, routine)
        .ifPresent(
            count -> {
              Interval columns = sides.removeLast();
              UnaryOperator<Expr> start =
                  column -> Exprs.binary(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, column), count);
              sides.add(
                  new Interval(
                      start.apply(columns.low()),
                      Integers.plus(start.apply(Integers.plus(columns.high(), 1)), -1)));
            });
    return sides;
  }

  /** For each part of a parameter's derivative, the part that it is the derivative of. */
  public static Map<Variable, Variable> sources(Parameter derivative, Parameter of) {
    List<Parameter.Plain> reals = Selection.reals(of).toList();
    Map<Variable, Variable> sources = new LinkedHashMap<>();
    for (int at = 0; at < reals.size(); at++) {
      sources.put(derivative.parts().get(at).variable(), reals.get(at).variable());
    }
    return sources;
  }
}
