package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.source.Span;

/**
 * Finds the branches that fill statics once, or again when their key has changed. What follows such
 * a branch cannot tell whether this call took it or an earlier one.
 *
 * <pre>
 * if (!filled) { table[0] = ...; filled = 1; }      if (n > room) work = realloc(work, room = n);
 * </pre>
 */
final class Caches {
  private final Set<Cell> statics;
  private final Summaries summaries;
  private final Flows flows;
  private final BitSet own = new BitSet();
  private final BitSet varied = new BitSet();

  Caches(Set<Cell> statics, Regions regions, Summaries summaries, Flows flows) {
    this.statics = statics;
    this.summaries = summaries;
    this.flows = flows;
    regions
        .closure(statics.stream().map(cell -> regions.of(cell.place())).toList())
        .forEach(region -> own.set(region.number()));
    regions.all().stream().filter(flows::isVaried).forEach(region -> varied.set(region.number()));
  }

  private boolean isStatic(Place place) {
    return place.whole() instanceof Place.Named(Cell cell) && statics.contains(cell);
  }

  /** The objects that some statements name, other than to assign them. */
  private static List<Place> named(List<Stmt> block) {
    return Stmts.all(block).stream()
        .flatMap(
            stmt ->
                named(
                    stmt instanceof Store store && store.target() instanceof Place.Named
                        ? Stream.of(store.value())
                        : Operands.of(stmt).stream()))
        .toList();
  }

  private static Stream<Place> named(Stream<Operand> operands) {
    List<Place> found = new ArrayList<>();
    operands.forEach(
        operand ->
            Operands.walk(
                operand,
                part -> {
                  if (part instanceof Address.Of(Place.Named whole)) {
                    found.add(whole);
                  } else if (part instanceof Operand.Number(Load load)) {
                    found.add(new Place.Register(load.variable()));
                  }
                }));
    return found.stream();
  }

  private static Set<Place> assigned(List<Stmt> block) {
    return Stmts.all(block).stream()
        .flatMap(stmt -> Flows.target(stmt).stream())
        .map(Place::whole)
        .collect(Collectors.toSet());
  }

  /**
   * Takes the store that closes a branch for good into it: {@code if (first) fill(); first = 0;}.
   */
  static List<Stmt> withFlagsInside(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      if (!code.isEmpty()
          && code.getLast() instanceof If branch
          && branch.whenFalse().isEmpty()
          && closes(stmt, branch)) {
        code.set(
            code.size() - 1,
            new If(
                branch.condition(),
                Stmts.concat(branch.whenTrue(), List.of(stmt)),
                List.of(),
                branch.span()));
      } else {
        code.add(stmt);
      }
    }
    return code;
  }

  private static boolean closes(Stmt stmt, If branch) {
    return stmt instanceof Store(Place.Named flag, Operand.Number(Expr.IntConst value), Span span)
        && Exprs.is(
            Simplifier.simplify(given(branch.condition(), flag.value().number(), value)), 0);
  }

  private static Expr given(Expr test, Expr flag, Expr value) {
    return test.equals(flag)
        ? value
        : test instanceof Expr.OfMemory
            ? test
            : Exprs.mapChildren(test, part -> given(part, flag, value));
  }

  boolean fills(If branch, Subprogram owner) {
    Set<Place> keys = named(Stream.of(Operand.of(branch.condition()))).collect(Collectors.toSet());
    if (keys.stream().noneMatch(this::isStatic)) {
      return false;
    }
    Effects effects =
        summaries.of(
            Stmts.rewrite(
                List.of(branch),
                stmt ->
                    stmt instanceof Call call && call.nature() == Callee.Nature.RESIZES
                        ? List.of()
                        : List.of(stmt)));
    BitSet others = (BitSet) effects.visible().clone();
    others.andNot(own);
    List<Place> inside = named(List.of(branch));
    Set<Place> assigned = assigned(List.of(branch));
    return others.isEmpty()
        && !effects.exposed().intersects(varied)
        && Stmts.blocks(branch).stream().filter(this::writesStatics).count() == 1
        && inside.stream()
            .noneMatch(
                place -> place instanceof Place.Register && flows.isVaried(flows.node(place)))
        // A count of the caller's may size a table. Its reals must be part of the key.
        && inside.stream()
            .filter(place -> isLocal(place) && place.type().reaches(DataType::isReal))
            .allMatch(place -> keys.contains(place) || assigned.contains(place))
        && assigned.stream()
            .filter(Caches::isLocal)
            .noneMatch(local -> tells(local, branch, owner, inside));
  }

  private static boolean isLocal(Place place) {
    return place instanceof Place.Register
        || place instanceof Place.Named(Cell cell) && cell.kind() != Cell.Kind.RESIDENT;
  }

  private boolean writesStatics(List<Stmt> arm) {
    Effects effects = summaries.of(arm);
    return effects.written().intersects(own) || effects.counted().intersects(own);
  }

  /** Whether a local may show which way the branch went. Counters and cached values do not. */
  private boolean tells(Place local, If branch, Subprogram owner, List<Place> inside) {
    List<Operand> values =
        Stmts.all(List.of(branch)).stream()
            .filter(stmt -> Flows.target(stmt).equals(Optional.of(local)))
            .map(stmt -> Operands.of(stmt).getLast())
            .toList();
    boolean alike =
        values.size() > 1
            && Set.copyOf(values).size() == 1
            && values.getFirst() instanceof Address address
            && address.unconverted() instanceof Address.Of;
    return !alike
        && values.stream()
            .flatMap(value -> Operands.source(value).stream())
            .noneMatch(this::isStatic)
        && (owner.result().equals(Optional.of(local))
            || Collections.frequency(named(owner.body()), local)
                > Collections.frequency(inside, local))
        && Stmts.all(List.of(branch)).stream()
            .noneMatch(stmt -> stmt instanceof While loop && assigned(loop.body()).contains(local));
  }
}
