package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;

/**
 * Something that must never happen, which the code is right only if isl refutes.
 *
 * @param facts conditions that all hold when it happens
 * @param cases the ways in which it can happen, each a list of further conditions
 * @param complaint what to say if it cannot be refuted
 */
record Suspicion(List<Expr> facts, List<List<Expr>> cases, String complaint) {

  /** One that nothing refutes. */
  static Suspicion certain(String complaint) {
    return new Suspicion(List.of(), List.of(List.of()), complaint);
  }

  /** Those that only isl can refute, each once. */
  static List<Suspicion> open(List<Suspicion> suspicions) {
    return suspicions.stream()
        .map(Suspicion::withoutAbsurdCases)
        .filter(suspicion -> !suspicion.cases.isEmpty())
        .distinct()
        .toList();
  }

  /** Most cases fall to one subscript, as in a[i] against a[i], and need no isl. */
  private Suspicion withoutAbsurdCases() {
    List<Linear> zeros = zeros(facts);
    if (zeros.stream().anyMatch(zero -> zero.isConstant() && zero.constant() != 0)) {
      return new Suspicion(facts, List.of(), complaint);
    }
    List<List<Expr>> left = new ArrayList<>();
    for (List<Expr> conditions : cases) {
      List<Linear> all = Stream.concat(zeros.stream(), zeros(conditions).stream()).toList();
      if (conditions.stream()
          .noneMatch(test -> all.stream().anyMatch(zero -> belies(zero, test)))) {
        left.add(conditions);
      }
    }
    return new Suspicion(facts, left, complaint);
  }

  private static List<Linear> zeros(List<Expr> conditions) {
    return conditions.stream()
        .flatMap(
            condition ->
                condition instanceof Binary test
                        && test.op() == BinaryOp.EQUAL
                        && !test.left().type().isReal()
                    ? Stream.of(difference(test))
                    : Stream.empty())
        .toList();
  }

  private static Linear difference(Binary test) {
    return Linear.of(test.left()).minus(Linear.of(test.right()));
  }

  /** Whether a comparison fails wherever a form is zero. */
  private static boolean belies(Linear zero, Expr condition) {
    if (!(condition instanceof Binary test && test.op().isComparison())
        || test.left().type().isReal()) {
      return false;
    }
    Linear gap = difference(test);
    for (Map.Entry<Expr, Long> term : gap.terms().entrySet()) {
      long factor = zero.terms().getOrDefault(term.getKey(), 0L) / term.getValue();
      Linear rest = zero.minus(gap.times(factor));
      if (factor != 0 && rest.isConstant()) {
        return rest.constant() % factor != 0
            || Constants.compute(test.op(), -rest.constant() / factor, 0, false) == 0;
      }
    }
    return false;
  }
}
