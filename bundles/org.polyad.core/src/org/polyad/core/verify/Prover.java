package org.polyad.core.verify;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Facts;
import org.polyad.core.model.Solver;

/**
 * Refutes suspicions, with isl where they do not fall by themselves.
 *
 * @param tunable the sizes that are chosen when the code is compiled, all above zero
 */
record Prover(Solver solver, Predicate<Variable> tunable) {
  /** So many share one budget, and the facts that they start with. */
  private static final int BATCH = 24;

  /** The first that cannot be refuted. */
  Optional<Finding> examine(List<Suspicion> suspicions) {
    List<Suspicion> open = Suspicion.open(suspicions);
    for (int start = 0; start < open.size(); start += BATCH) {
      List<Suspicion> batch = open.subList(start, Math.min(start + BATCH, open.size()));
      Optional<Finding> finding =
          ask(
              known ->
                  batch.stream()
                      .filter(suspicion -> !refutes(known, suspicion))
                      .findFirst()
                      .map(Suspicion::complaint));
      if (finding.isPresent()) {
        return finding;
      }
    }
    return Optional.empty();
  }

  /** The question gives a complaint, if it has one. */
  Optional<Finding> ask(Function<Facts, Optional<String>> question) {
    return solver
        .reason(question)
        .map(complaint -> complaint.<Finding>map(Finding.Fault::new))
        .orElseGet(() -> Optional.of(new Finding.Undecided()));
  }

  boolean refutes(Facts known, Suspicion suspicion) {
    Facts given = known.and(suspicion.facts().stream().distinct().toList());
    return suspicion.cases().stream()
        .allMatch(
            conditions ->
                new Lemmas(Situation.joined(suspicion.facts(), conditions), tunable)
                    .refute(given.and(conditions)));
  }
}
