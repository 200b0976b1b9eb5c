package org.polyad.core.vector;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Family;

/** Pairs the variables of an original with those that hold their derivatives in a routine. */
public final class Derived {
  private Derived() {}

  /** In a tangent or an adjoint, the derivative of each chosen parameter's parts and the result. */
  public static Map<Variable, Variable> in(Routine routine) {
    Map<Variable, Variable> derivatives = new LinkedHashMap<>();
    Optional<Variable> result = routine.original().result();
    for (int at = 0; at < routine.roles().size(); at++) {
      Parameter parameter = routine.procedure().parameters().get(at);
      switch (routine.roles().get(at)) {
        case Role.Derivative role ->
            Family.sources(parameter, role.parameter())
                .forEach((derivative, source) -> derivatives.put(source, derivative));
        case Role.Seed() ->
            derivatives.put(result.orElseThrow(), parameter.parts().getFirst().variable());
        case Role.Result() ->
            derivatives.put(result.orElseThrow(), routine.procedure().result().orElseThrow());
        case Role.Original kept -> {}
        case Role.Added added -> {}
      }
    }
    return derivatives;
  }
}
