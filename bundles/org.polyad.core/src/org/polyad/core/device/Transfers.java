package org.polyad.core.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Interval;
import org.polyad.core.device.Transfer.Basis;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.ranges.Family;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visit;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Rejection;
import org.polyad.core.usage.Usage;

/**
 * The ranges of a routine's arguments, which both entry points compare and one of them copies. Each
 * is proven, or measured on entry, or else a stated extent to which the routine is confined.
 */
public final class Transfers {
  private final Routine routine;
  private final Visits visits;
  private final List<Transfer> copied = new ArrayList<>();
  private final List<Transfer> skipped = new ArrayList<>();
  private final Map<Measure, List<Visit>> measures = new LinkedHashMap<>();

  /** Arrays that are used at the same subscripts share a measure. */
  private final Map<Set<List<Object>>, Measure> byCourse = new HashMap<>();

  /**
   * @throws Rejection if the range of an array cannot be told
   */
  public Transfers(Routine routine) {
    this.routine = routine;
    this.visits = new Visits(routine.footprint().body());
    Usage usage = new Usage(routine.procedure().body());
    Set<Variable> written = Stmts.written(routine.footprint().body());
    for (DeviceArgument argument : DeviceArgument.all(routine)) {
      Variable variable = argument.variable();
      if (argument.place() == routine.roles().size()) {
        copied.add(Transfer.ofScalar(argument, false, true));
      } else if (argument.byAddress() && usage.mentions(variable)) {
        copied.add(transfer(argument, usage.writes(variable) > 0, true));
      } else if (argument.byAddress() && written.contains(variable)) {
        skipped.add(transfer(argument, true, false));
      }
    }
  }

  /** Whether a routine surely uses all that lies between the ends of an argument's range. */
  public static boolean isDense(Routine routine, DeviceArgument argument) {
    return Transfer.of(routine, argument, true)
        .filter(transfer -> transfer.basis() == Basis.USED)
        .isPresent();
  }

  /** One for each pointer that the routine uses. */
  public List<Transfer> copied() {
    return copied;
  }

  /** What the original writes and the routine does without. */
  public List<Transfer> skipped() {
    return skipped;
  }

  /** The scalars that the ranges read, each pair with the visits that give it its values. */
  public Map<Measure, List<Visit>> measures() {
    return measures;
  }

  private Transfer transfer(DeviceArgument argument, boolean out, boolean moves) {
    Optional<Transfer> stated = Transfer.of(routine, argument, out);
    if (stated.filter(transfer -> transfer.basis() != Basis.STATED).isPresent()) {
      return stated.get();
    }
    List<Access> accesses = accessesOfSource(argument.variable());
    Optional<List<Visit>> exact = visits.exactly(accesses, Sides::unbounded);
    Optional<Interval> rows =
        exact
            .or(() -> visits.atLeast(accesses, Sides::unbounded))
            .filter(found -> !found.isEmpty())
            .map(this::measure);
    // Rows that the function may leave out need not exist, which matters only to a copy.
    if (rows.isPresent() && (exact.isPresent() || !moves && stated.isEmpty())) {
      return Transfer.over(argument, rows.get(), out);
    }
    Transfer all = stated.orElseThrow(() -> Transfer.unknown(routine, argument));
    return rows.map(all::within).orElse(all);
  }

  /** None where the routine goes by the stated extent, and not by the original's subscripts. */
  private List<Access> accessesOfSource(Variable member) {
    return Family.all(routine).stream()
        .filter(family -> family.members().contains(member))
        .map(Family::source)
        // The search for a sparse pattern copies all of what is written, and keeps within it.
        .filter(
            source ->
                routine.request().mode() != Request.Mode.SPARSE_JACOBIAN
                    || visits.accesses().writesTo(source).isEmpty())
        .flatMap(source -> visits.accesses().to(source).stream())
        .toList();
  }

  private Interval measure(List<Visit> found) {
    Measure measure = byCourse.computeIfAbsent(Visit.courses(found), any -> Measure.of(found));
    measures.putIfAbsent(measure, found);
    return measure.sides().getFirst();
  }
}
