package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Solver;

/**
 * A procedure that sees flat arrays as tables, so that {@code a[i * m + j]} is as affine as {@code
 * a[i][j]}. A subscript k that does not split becomes {@code [k div m, k mod m]}, which is never
 * evaluated.
 *
 * <p>It also sees each C parameter as the pointer that it is. The first extent of {@code u[n]}
 * binds nobody, so no pass finds it among the extents.
 *
 * @param views for each parameter that has one, the variable that takes its place
 * @param assumptions what must hold on entry for the columns to stay within their rows
 */
public record Delinearization(
    Procedure procedure, Map<Variable, Variable> views, List<Expr> assumptions) {
  /** By how many rows a column may be out before it is split. */
  private static final List<Long> SHIFTS = List.of(0L, -1L, 1L, -2L, 2L);

  /**
   * Splits the arrays that pass a test.
   *
   * @param mayAssume whether a split may rest on a test at run time
   * @param wholly the parameters that are split only if all their subscripts are
   */
  public static Delinearization of(
      Procedure procedure,
      Solver solver,
      boolean mayAssume,
      Predicate<Variable> wanted,
      Predicate<Variable> wholly) {
    Delinearization views = new Delinearization(procedure, Map.of(), List.of());
    Accesses accesses = new Accesses(procedure.body());
    Set<Variable> constants =
        procedure.globals().stream()
            .filter(global -> !(global instanceof Global.Extern))
            .map(Global::variable)
            .collect(Collectors.toSet());
    for (Variable array : List.copyOf(accesses.variables())) {
      boolean fits =
          array.rank() == 1
              && array.type().isReal()
              && !constants.contains(array)
              && wanted.test(array)
              && accesses.to(array).stream().noneMatch(Access::anywhere);
      Optional<Delinearization> next =
          fits
              ? new Splitter(views, accesses, solver, mayAssume, wholly.test(array))
                  .split(array, array)
              : Optional.empty();
      if (next.isPresent()) {
        views = next.get();
        accesses = new Accesses(views.procedure.body());
      }
    }
    return views.withoutDeclaredExtents();
  }

  private Delinearization withoutDeclaredExtents() {
    Map<Variable, Variable> pointers = new LinkedHashMap<>();
    for (Parameter.Plain part : procedure.parts()) {
      Variable array = part.variable();
      if (array.isDeclaredInC()) {
        List<Optional<Expr>> extents = new ArrayList<>(array.extents());
        extents.set(0, Optional.empty());
        pointers.put(array, array.seenAs(extents, array.layout()));
      }
    }
    Procedure seen =
        procedure.withBody(Stmts.replace(procedure.body(), pointers)).withParts(pointers);
    pointers.putAll(views);
    return new Delinearization(seen, pointers, assumptions);
  }

  /** Splits the first subscript of one array, again and again. */
  private record Splitter(
      Delinearization before, Accesses accesses, Solver solver, boolean mayAssume, boolean wholly) {
    Optional<Delinearization> split(Variable flat, Variable array) {
      List<Access> all = accesses.to(array);
      return Strides.of(
              all.stream().map(access -> access.load().subscripts().getFirst()).toList(),
              accesses::isStable)
          .flatMap(
              strides -> {
                Set<Expr> assumed = new LinkedHashSet<>(before.assumptions);
                Map<Stmt, Map<Load, Optional<Strides.Split>>> splits = new IdentityHashMap<>();
                all.forEach(
                    access ->
                        splits
                            .computeIfAbsent(access.site().stmt(), key -> new HashMap<>())
                            .merge(
                                access.load(),
                                split(access, strides, assumed),
                                (one, other) -> one.equals(other) ? one : Optional.empty()));
                List<Boolean> done =
                    splits.values().stream()
                        .flatMap(map -> map.values().stream())
                        .map(Optional::isPresent)
                        .toList();
                return table(array, strides)
                    .filter(table -> wholly ? !done.contains(false) : done.contains(true))
                    .map(
                        table -> {
                          Map<Variable, Variable> views = new LinkedHashMap<>(before.views);
                          if (accesses.declaration(array).isEmpty()) {
                            views.put(flat, table);
                          }
                          Procedure procedure =
                              before
                                  .procedure
                                  .withBody(
                                      Stmts.replace(
                                          rewrite(before.procedure.body(), splits, table),
                                          Map.of(array, table)))
                                  .withParts(Map.of(array, table));
                          Delinearization after =
                              new Delinearization(procedure, views, List.copyOf(assumed));
                          return new Splitter(
                                  after, new Accesses(procedure.body()), solver, mayAssume, wholly)
                              .split(flat, table)
                              .orElse(after);
                        });
              });
    }

    /** A local really becomes a table, so its extent must be whole rows. */
    Optional<Variable> table(Variable array, Strides strides) {
      boolean local = accesses.declaration(array).isPresent();
      Optional<Expr> rows =
          array
              .extents()
              .getFirst()
              .filter(extent -> local || !array.isDeclaredInC())
              .map(extent -> strides.split(extent, 0))
              .filter(split -> Exprs.is(split.column(), 0))
              .map(Strides.Split::row);
      List<Optional<Expr>> extents = new ArrayList<>(array.extents());
      extents.set(0, Optional.of(strides.width()));
      extents.addFirst(rows);
      return local
          ? rows.map(
              any ->
                  new Variable(
                      array.name(), array.type(), extents, Variable.Layout.FLAT, array.span()))
          : Optional.of(array.seenAs(extents, Variable.Layout.FLAT));
    }

    Optional<Strides.Split> split(Access access, Strides strides, Set<Expr> assumed) {
      Bounds bounds = new Bounds(Frame.countedLoops(access.site().frames()), accesses::isStable);
      Function<Strides.Split, Optional<List<Expr>>> open =
          split ->
              bounds
                  .of(split.column())
                  .map(
                      range ->
                          within(range, strides).stream()
                              .filter(test -> !Exprs.is(test, 1))
                              .toList())
                  .filter(tests -> !tests.contains(Exprs.FALSE));
      List<Strides.Split> options =
          SHIFTS.stream()
              .map(shift -> strides.split(access.load().subscripts().getFirst(), shift))
              .sorted(
                  Comparator.comparingInt(
                      split -> open.apply(split).map(List::size).orElse(Integer.MAX_VALUE)))
              .toList();
      Optional<Strides.Split> proven =
          options.stream()
              .filter(
                  split ->
                      open.apply(split).filter(List::isEmpty).isPresent()
                          || solver.holdsAt(
                              accesses,
                              access,
                              Integers.all(
                                  within(new Interval(split.column(), split.column()), strides))))
              .findFirst();
      Strides.Split plain = options.getFirst();
      Optional<List<Expr>> tests =
          open.apply(plain)
              .filter(some -> mayAssume && proven.isEmpty() && !accesses.isStable(plain.row()));
      tests.ifPresent(assumed::addAll);
      return tests.isPresent() ? Optional.of(plain) : proven;
    }

    static List<Expr> within(Interval column, Strides strides) {
      return List.of(
          Integers.apply(BinaryOp.GREATER_EQUAL, column.low(), Integers.ZERO),
          Integers.apply(BinaryOp.LESS_EQUAL, Integers.plus(column.high(), 1), strides.width()));
    }

    List<Stmt> rewrite(
        List<Stmt> block, Map<Stmt, Map<Load, Optional<Strides.Split>>> splits, Variable table) {
      return block.stream()
          .map(
              stmt -> {
                Map<Load, Optional<Strides.Split>> own = splits.getOrDefault(stmt, Map.of());
                return Stmts.mapBlocks(
                    Stmts.mapExprs(
                        stmt,
                        value -> rewrite(value, own, table),
                        target -> (Load) rewrite(target, own, table)),
                    inner -> rewrite(inner, splits, table));
              })
          .toList();
    }

    Expr rewrite(Expr expr, Map<Load, Optional<Strides.Split>> splits, Variable table) {
      if (!(expr instanceof Load load) || !splits.containsKey(load)) {
        return Exprs.mapChildren(expr, child -> rewrite(child, splits, table));
      }
      Expr width = table.extents().get(1).orElseThrow();
      Expr first = load.subscripts().getFirst();
      Strides.Split split =
          splits
              .getOrDefault(load, Optional.empty())
              .orElseGet(
                  () ->
                      new Strides.Split(
                          Exprs.binary(BinaryOp.FLOOR_DIVIDE, first, width),
                          Exprs.binary(BinaryOp.FLOOR_MODULO, first, width)));
      return new Load(
          table,
          Stream.concat(Stream.of(split.row(), split.column()), load.subscripts().stream().skip(1))
              .map(subscript -> rewrite(subscript, splits, table))
              .toList(),
          load.span());
    }
  }
}
