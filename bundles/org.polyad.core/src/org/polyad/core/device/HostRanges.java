package org.polyad.core.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Family;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visits;

/**
 * The transfers of the entry point for host pointers. There the indices are at hand, so what C only
 * declares is measured.
 *
 * @param entry the code that does so
 */
public record HostRanges(List<Stmt> entry, List<Transfer> transfers) {
  public static HostRanges of(Routine routine, List<Transfer> stated) {
    Visits visits = new Visits(routine.footprint().body());
    List<Stmt> entry = new ArrayList<>();
    Map<Variable, Interval> measured = new HashMap<>();
    Set<Variable> open =
        stated.stream()
            .filter(Transfer::declared)
            .map(transfer -> transfer.argument().variable())
            .collect(Collectors.toSet());
    for (Family family : Family.all(routine)) {
      // The search for a sparse pattern copies all of what is written, and keeps within it.
      boolean copied =
          routine.request().mode() == Request.Mode.SPARSE_JACOBIAN
              && !visits.accesses().writesTo(family.source()).isEmpty();
      if (family.members().stream().anyMatch(open::contains) && !copied) {
        visits
            .exactly(visits.accesses().to(family.source()), Sides::unbounded)
            .filter(found -> !found.isEmpty())
            .ifPresent(
                found -> {
                  Measure measure = Measure.of(found);
                  entry.addAll(measure.take(found));
                  family
                      .members()
                      .forEach(member -> measured.put(member, measure.sides().getFirst()));
                });
      }
    }
    // Any other declared range is enforced.
    return new HostRanges(
        entry,
        stated.stream()
            .map(
                transfer ->
                    transfer.declared()
                        ? transfer.over(
                            measured.getOrDefault(
                                transfer.argument().variable(),
                                new Interval(transfer.begin(), Integers.plus(transfer.end(), -1))))
                        : transfer)
            .toList());
  }
}
