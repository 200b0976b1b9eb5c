package org.polyad;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/** Finds the arrays that {@code --extent} speaks of. */
final class Extents {
  private Extents() {}

  /**
   * The counts by the compiler's names. The user may name a parameter, a member as in C, or an
   * array of structs, which gives a count to each of its members.
   */
  static Map<String, Expr> of(Procedure original, String name, Supplier<Expr> count) {
    String dotted = Parameter.Member.dotted(name);
    List<String> arrays =
        original.objectParts().stream()
            .filter(Parameter.Plain::byAddress)
            .map(Parameter::name)
            .toList();
    Map<String, Expr> counts = new LinkedHashMap<>();
    arrays.stream()
        .filter(
            array ->
                arrays.contains(dotted)
                    ? array.equals(dotted)
                    : array.replace('.', '_').equals(name))
        .limit(1)
        .forEach(array -> counts.put(array, count.get()));
    for (Parameter parameter : original.objects()) {
      if (parameter instanceof Parameter.Struct struct) {
        struct.members().stream()
            .filter(
                member ->
                    member.isInterleaved()
                        && Parameter.Member.name(struct.name(), member.array()).equals(dotted))
            .map(member -> member.part().variable())
            .forEach(member -> counts.put(member.name(), elements(member, count.get())));
      }
    }
    if (counts.isEmpty()) {
      throw Rejection.at(
          original.span(),
          "--extent names " + name + ", which is no array parameter of " + original.name(),
          arrays.isEmpty() ? "leave it out" : "choose among " + String.join(", ", arrays));
    }
    return counts;
  }

  private static Expr elements(Variable member, Expr structs) {
    return member.extents().stream()
        .skip(1)
        .flatMap(Optional::stream)
        .reduce(structs, (count, width) -> Integers.apply(BinaryOp.MULTIPLY, count, width));
  }
}
