package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Site;

/**
 * Writes the original computation for one level, with the stores that the reverse sweep has asked
 * for.
 */
public final class ForwardSweep {
  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final int level;
  private final Predicate<Stmt> runs;
  private final Set<Variable> read = new HashSet<>();
  private final Map<Stmt, Stmt> written = new IdentityHashMap<>();

  private ForwardSweep(
      Reach reach, Stores stores, ValueRecovery values, int level, Optional<Predicate<Stmt>> runs) {
    this.reach = reach;
    this.stores = stores;
    this.values = values;
    this.level = level;
    this.runs = runs.orElse(this::isWanted);
  }

  /** The code of the forward sweep, and what each of the block's statements has become in it. */
  record Forward(List<Stmt> code, Map<Stmt, Stmt> ofOriginal) {}

  /** The forward sweep, with those simple statements that pass a test. */
  static Forward forward(Reach reach, Stores stores, ValueRecovery values, Predicate<Stmt> runs) {
    ForwardSweep sweep = new ForwardSweep(reach, stores, values, 0, Optional.of(runs));
    return new Forward(sweep.block(reach.body()), sweep.written);
  }

  /**
   * As much of one iteration as it takes to give its reversed code the values of the body's own
   * variables.
   */
  static List<Stmt> repeat(
      Reach reach, Stores stores, ValueRecovery values, Stmt loop, List<Stmt> reversed) {
    ForwardSweep sweep =
        new ForwardSweep(
            reach,
            stores,
            values,
            reach.accesses().site(loop).loops().size() + 1,
            Optional.empty());
    sweep.read.addAll(Stmts.read(reversed));
    values
        .histories()
        .subscripts()
        .filter(variable -> reach.provider(variable) == sweep.level)
        .forEach(sweep.read::add);
    while (true) {
      int before = sweep.read.size();
      List<Stmt> code = sweep.block(Stmts.blocks(loop).getFirst());
      if (sweep.read.size() == before) {
        return code;
      }
    }
  }

  /**
   * Whether a statement runs when a step of a loop is computed again. Checks and output ran in the
   * forward sweep, and what is no state has its final values.
   */
  public static boolean isRepeated(Stmt stmt, Set<Variable> unwritten) {
    return !(stmt instanceof Require)
        && !(stmt instanceof Invoke invoke && !invoke.callee().hasDerivative())
        && Stmts.targets(stmt).stream().noneMatch(target -> unwritten.contains(target.variable()));
  }

  private boolean isWanted(Stmt stmt) {
    Stream<Variable> given =
        stmt instanceof Declare declare
            ? Stream.of(declare.variable())
            : Stmts.targets(stmt).stream().map(Load::variable);
    return given.anyMatch(this::isWanted);
  }

  private boolean isWanted(Variable variable) {
    return read.contains(variable) && reach.accesses().privateDepth(variable) >= level;
  }

  /**
   * From the end, so that most of what a repeat reads is known by the time its definition comes up.
   */
  private List<Stmt> block(List<Stmt> block) {
    List<Stmt> backwards = new ArrayList<>();
    for (Stmt stmt : block.reversed()) {
      backwards.addAll(added(stmt, Stores.Position.AFTER).reversed());
      for (Stmt code : inPlaceOf(stmt).reversed()) {
        read.addAll(Stmts.readBy(code));
        backwards.add(code);
      }
      backwards.addAll(added(stmt, Stores.Position.BEFORE).reversed());
    }
    return backwards.reversed();
  }

  private List<Stmt> inPlaceOf(Stmt stmt) {
    if (level > 0) {
      return values
          .results()
          .ofLoop(reach.accesses().site(stmt), this::isWanted, level)
          .orElseGet(() -> statement(stmt).stream().toList());
    }
    Optional<Stmt> code = statement(stmt);
    code.ifPresent(found -> written.put(stmt, found));
    return code.map(
            found ->
                Stmts.blocks(stmt).isEmpty()
                    ? values.results().keeping(stmt, found)
                    : List.of(found))
        .orElse(List.of());
  }

  private List<Stmt> added(Stmt stmt, Stores.Position position) {
    List<Stmt> code = stores.code(stmt, position, level);
    // Its own counters are new each time, and would keep a repeat from ever settling.
    Set<Variable> needed = Stmts.read(code);
    needed.removeAll(Stmts.declared(code));
    read.addAll(needed);
    return code;
  }

  private Optional<Stmt> statement(Stmt stmt) {
    Site site = reach.accesses().site(stmt);
    Stmt filled =
        Stmts.mapBlocks(
            stmt,
            inner ->
                Stmts.concat(
                    added(stmt, Stores.Position.BODY_START),
                    Stmts.concat(block(inner), added(stmt, Stores.Position.BODY_END))));
    if (Stmts.blocks(stmt).isEmpty()
        ? !runs.test(stmt)
        : Stmts.blocks(filled).stream().allMatch(List::isEmpty)) {
      return Optional.empty();
    }
    return Optional.of(
        filled instanceof If branch
            ? new If(
                values.condition(site, List.of(), branch.condition(), level),
                branch.whenTrue(),
                branch.whenFalse(),
                stmt.span())
            : Stmts.mapExprs(
                filled,
                value -> values.of(site, value, level),
                target -> values.place(site, target, level)));
  }
}
