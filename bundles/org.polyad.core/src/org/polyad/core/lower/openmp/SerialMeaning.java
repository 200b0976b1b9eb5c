package org.polyad.core.lower.openmp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.openmp.Mark.Copies;
import org.polyad.core.lower.openmp.Mark.Copy;
import org.polyad.core.lower.pointers.AddressModel;

/**
 * Finds the private copies that make a function compute something else than it does when the
 * compiler passes over the pragmas. Only the build's flags tell which of the two the user runs.
 *
 * <pre>
 * t = 1;  omp parallel private(t):  t = 2;
 * return t;                         1 with OpenMP, and 2 without
 * </pre>
 */
final class SerialMeaning {
  private final Marks marks;
  private final AddressModel memory;

  /**
   * Whether the body is as it was lowered. Pointers and plain scalars are judged then, since later
   * passes take their accesses away, and numbers that a pointer may reach once those are resolved.
   */
  private final boolean early;

  /** The copies that are filled anew, so that it does not matter what they start with. */
  private final Set<Copy> scratch = new HashSet<>();

  private SerialMeaning(Marks marks, AddressModel memory, boolean early) {
    this.marks = marks;
    this.memory = memory;
    this.early = early;
  }

  static void check(Marks marks, AddressModel memory, List<Stmt> body, boolean early) {
    SerialMeaning check = new SerialMeaning(marks, memory, early);
    // Inner constructs first, since their copies may be all that reads an outer one.
    for (Stmt stmt : Stmts.all(body).reversed()) {
      check
          .copies(stmt)
          .filter(copy -> copy.start() != Mark.Start.NEUTRAL)
          .filter(copy -> check.reader(((Exitable) stmt).body(), copy.copy()).isEmpty())
          .forEach(check.scratch::add);
    }
    check.block(body, List.of(), Set.of());
  }

  private Stream<Copy> copies(Stmt stmt) {
    return marks.of(stmt, Copies.class).stream()
        .flatMap(mark -> mark.all().stream())
        .filter(copy -> isJudgedEarly(copy) == early);
  }

  /** A reduction waits for {@link ThreadDependence}, whose refusals no flag can lift. */
  private boolean isJudgedEarly(Copy copy) {
    Variable variable = copy.copy();
    return copy.start() != Mark.Start.NEUTRAL
        && (!memory.isExposed(variable)
            || memory.isSelector(variable)
            || memory.isCoordinate(variable));
  }

  /**
   * Judges the constructs in a block.
   *
   * @param later the blocks that may run after this one
   * @param cleared the variables that are zero before it
   */
  private void block(List<Stmt> block, List<List<Stmt>> later, Set<Variable> cleared) {
    Set<Variable> zeros = new HashSet<>(cleared);
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      if (Stmts.blocks(stmt).isEmpty()) {
        follow(stmt, zeros);
        continue;
      }
      List<Stmt> rest = block.subList(at + 1, block.size());
      List<List<Stmt>> after = new ArrayList<>(List.of(rest));
      after.addAll(later);
      if (stmt instanceof For || stmt instanceof While) {
        after.add(List.of(stmt));
        zeros.removeAll(Stmts.written(List.of(stmt)));
      }
      copies(stmt).forEach(copy -> judge((Exitable) stmt, copy, after, zeros));
      Stmts.blocks(stmt).forEach(inner -> block(inner, after, zeros));
      zeros.removeAll(Stmts.written(List.of(stmt)));
    }
  }

  private static void follow(Stmt stmt, Set<Variable> zeros) {
    if (stmt instanceof Stmt.Declare declare) {
      zeros.add(declare.variable());
    } else if (!(stmt instanceof Assign assign && Exprs.is(assign.value(), 0))) {
      zeros.removeAll(Stmts.written(List.of(stmt)));
    } else if (assign.target().variable().isScalar()) {
      zeros.add(assign.target().variable());
    }
  }

  private void judge(Exitable work, Copy copy, List<List<Stmt>> later, Set<Variable> zeros) {
    Copies mark = marks.of(work, Copies.class).orElseThrow();
    if (usesBoth(work.body(), copy)) {
      mark.differs().accept(copy.name() + " is private here, and its original is used beside it");
    } else if (copy.start() == Mark.Start.NEUTRAL) {
      if (!zeros.containsAll(List.of(copy.original(), copy.copy()))
          && !isOnlyUpdated(work.body(), copy.copy())) {
        mark.differs().accept(copy.name() + " is reduced here, but is also set or read");
      }
    } else if (copy.start() == Mark.Start.UNSET && startsWithRead(work.body(), copy.copy())) {
      mark.differs().accept(copy.name() + " is private here and is read before it is set");
    } else if (isChanged(work.body(), copy.copy())) {
      later.stream()
          .flatMap(block -> reader(block, copy.original()).stream())
          .findFirst()
          .ifPresent(
              reader ->
                  mark.differs()
                      .accept(
                          copy.name()
                              + " is private here and is read afterwards"
                              + (reader.span().isKnown() && !reader.span().equals(work.span())
                                  ? " in line " + reader.span().line()
                                  : "")));
    }
  }

  /** A pointer, or a function that names a global, still leads to the original. */
  private boolean usesBoth(List<Stmt> work, Copy copy) {
    return isChanged(work, copy.original())
        || isChanged(work, copy.copy()) && reader(work, copy.original()).isPresent();
  }

  /** Whether each new value of a copy comes from the old one, which goes nowhere else. */
  private static boolean isOnlyUpdated(List<Stmt> work, Variable copy) {
    List<Stmt> all = Stmts.all(work);
    Set<Variable> carriers = new HashSet<>(Set.of(copy));
    Predicate<Stmt> carries = stmt -> !Collections.disjoint(Stmts.readBy(stmt), carriers);
    for (int known = 0; known < carriers.size(); ) {
      known = carriers.size();
      all.stream()
          .filter(carries)
          .flatMap(stmt -> Stmts.targets(stmt).stream())
          .forEach(target -> carriers.add(target.variable()));
    }
    Set<Variable> own = new HashSet<>(Stmts.declared(work));
    own.add(copy);
    return own.containsAll(carriers)
        && all.stream()
            .allMatch(
                stmt ->
                    stmt instanceof Assign assign
                        ? carries.test(stmt) || !assign.target().variable().equals(copy)
                        : !carries.test(stmt) || !Stmts.targets(stmt).isEmpty());
  }

  /** With OpenMP that is undefined, so the program is one that is built without. */
  private boolean startsWithRead(List<Stmt> work, Variable copy) {
    return Stmts.all(work).stream()
        .filter(
            stmt ->
                !startsScratch(stmt) && (Stmts.readBy(stmt).contains(copy) || writes(stmt, copy)))
        .findFirst()
        .filter(
            first ->
                first instanceof Increment
                    || !(first instanceof Stmt.Invoke) && Stmts.readBy(first).contains(copy))
        .isPresent();
  }

  /** Without OpenMP, a write to a copy of the copy counts too. */
  private boolean isChanged(List<Stmt> work, Variable copy) {
    return Stmts.all(work).stream()
        .anyMatch(
            stmt ->
                writes(stmt, copy)
                    || copies(stmt)
                        .anyMatch(
                            inner ->
                                inner.original().equals(copy)
                                    && isChanged(((Exitable) stmt).body(), inner.copy())));
  }

  private boolean writes(Stmt stmt, Variable variable) {
    Predicate<Variable> aliases = aliases(variable);
    return Stmts.targets(stmt).stream()
        .anyMatch(target -> target.variable().equals(variable) || aliases.test(target.variable()));
  }

  private Optional<Stmt> reader(List<Stmt> block, Variable variable) {
    return Exposure.in(block, variable, aliases(variable), this::startsScratch);
  }

  private boolean startsScratch(Stmt stmt) {
    return stmt instanceof Assign assign
        && scratch.stream()
            .anyMatch(
                copy ->
                    copy.copy().equals(assign.target().variable())
                        && Stmts.readBy(stmt).contains(copy.original()));
  }

  /** A pointer that is reached through another may be any whose address is taken. */
  private Predicate<Variable> aliases(Variable variable) {
    return other -> early && memory.isExposed(variable) && memory.reachesPointer(other);
  }
}
