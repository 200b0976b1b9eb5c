package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/**
 * Keeps the results that take far longer to compute again than to store: calls of libm within a
 * turned iteration, and what an inner loop sums up. Either is kept only where that takes little
 * memory.
 */
final class CostlyResults {
  /** A loop of no more iterations is as cheap as a formula, and adds no dimension that counts. */
  private static final int FEW = 9;

  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final Map<Stmt, Map<Expr, Stores.Room>> rooms = new IdentityHashMap<>();

  CostlyResults(Reach reach, Stores stores, ValueRecovery values) {
    this.reach = reach;
    this.stores = stores;
    this.values = values;
  }

  /** Where code at a level finds the value of a call in a statement, if that is worth keeping. */
  Optional<Expr> ofCall(Site site, Call call, int level) {
    boolean worth =
        reach.isInTurnedLoop()
            && call.type().isReal()
            && call.function().isCostly()
            && (site.stmt() instanceof Assign || site.stmt() instanceof Increment)
            && !site.loops().isEmpty()
            && longLoops(site).filter(loops -> loops.size() <= 1).isPresent()
            && Subexpressions.surelyComputed(Stmts.operands(site.stmt()).getFirst())
                .anyMatch(call::equals)
            && Exprs.reads(call, Stmts.changing(List.of(site.loops().getLast().owner()))::contains);
    return worth
        ? Optional.of(
            values.element(room(site, call, call.function().spelling()), List.of(), level))
        : Optional.empty();
  }

  /** A simple statement of the forward sweep, after the code that keeps its calls. */
  List<Stmt> keeping(Stmt original, Stmt forward) {
    Map<Expr, Expr> kept = new HashMap<>();
    List<Stmt> code = new ArrayList<>();
    rooms.getOrDefault(original, Map.of()).entrySet().stream()
        .sorted(Comparator.comparingInt(room -> Exprs.size(room.getKey())))
        .forEach(
            room -> {
              Load place = values.element(room.getValue(), List.of(), 0);
              code.add(new Assign(place, Exprs.replace(room.getKey(), kept), original.span()));
              kept.put(room.getKey(), place);
            });
    code.add(
        kept.isEmpty()
            ? forward
            : Stmts.mapOperands(forward, operand -> Exprs.replace(operand, kept)));
    return code;
  }

  /**
   * What a repeat at a level may run in the place of an inner loop, of which it wants some results.
   */
  Optional<List<Stmt>> ofLoop(Site site, Predicate<Variable> wanted, int level) {
    if (!(site.stmt() instanceof For loop)
        || site.loops().size() != level
        || !hasLongLoop(loop)
        || stores.fillsWithin(loop, level)) {
      return Optional.empty();
    }
    Set<Variable> results = Stmts.written(List.of(loop));
    results.removeAll(Stmts.declared(List.of(loop)));
    results.removeIf(wanted.negate());
    if (!results.stream().allMatch(Variable::isScalar)
        || longLoops(site).filter(loops -> isSmall(loops, site)).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        results.stream()
            .map(Exprs::load)
            .<Stmt>map(
                result ->
                    new Assign(
                        result, values.element(after(site, result), List.of(), level), loop.span()))
            .toList());
  }

  private Stores.Room after(Site site, Load result) {
    boolean fresh = !rooms.getOrDefault(site.stmt(), Map.of()).containsKey(result);
    Stores.Room room = room(site, result, result.variable().name());
    if (fresh) {
      stores.add(
          site.stmt(),
          Stores.Position.AFTER,
          0,
          () ->
              List.of(new Assign(values.element(room, List.of(), 0), result, site.stmt().span())));
    }
    return room;
  }

  private Stores.Room room(Site site, Expr value, String name) {
    return rooms
        .computeIfAbsent(site.stmt(), any -> new LinkedHashMap<>())
        .computeIfAbsent(
            value,
            any -> {
              Span span = site.stmt().span();
              Stores.Room room =
                  stores.store(name + "_saved", value.type(), List.of(), site, 0, span);
              values.report(span, Notation.of(value), room, 0, "it is costly to compute again");
              return room;
            });
  }

  /**
   * The loops around a site that have many iterations. Nothing unless all fit an array, with no
   * branch among them.
   */
  private Optional<List<For>> longLoops(Site site) {
    boolean plain =
        site.frames().stream()
            .dropWhile(frame -> !frame.isLoop())
            .allMatch(frame -> frame.isLoop() && !reach.isCheckpointed(frame.owner()));
    return plain && reach.box(site, 0).isPresent()
        ? Optional.of(
            Frame.countedLoops(site.frames()).stream().filter(CostlyResults::isLong).toList())
        : Optional.empty();
  }

  /**
   * Whether a value for each iteration is a mere vector, or no more than the nest writes anyway.
   */
  private boolean isSmall(List<For> loops, Site site) {
    return loops.size() <= 1
        || Stmts.blocks(site.loops().getLast().owner()).getFirst().stream()
            .flatMap(stmt -> Stmts.targets(stmt).stream())
            .anyMatch(
                target ->
                    reach.accesses().privateDepth(target.variable()) == 0
                        && loops.stream()
                            .allMatch(loop -> Exprs.reads(target, loop.counter()::equals)));
  }

  private static boolean hasLongLoop(For nest) {
    return Stmts.all(List.of(nest)).stream()
        .anyMatch(stmt -> stmt instanceof For loop && isLong(loop));
  }

  private static boolean isLong(For loop) {
    return !(Integers.trips(loop) instanceof IntConst trips && trips.value() <= FEW);
  }
}
