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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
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
  private static final int MOST_WIDTHS = 3;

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
    NarrowSizes sizes =
        mayAssume ? NarrowSizes.of(procedure.body()) : new NarrowSizes(procedure.body(), List.of());
    WithinRows rows =
        mayAssume
            ? WithinRows.of(sizes.body(), solver, true)
            : new WithinRows(sizes.body(), List.of());
    Delinearization views =
        new Delinearization(
            procedure.withBody(rows.body()),
            Map.of(),
            Stream.concat(sizes.assumptions().stream(), rows.assumptions().stream()).toList());
    Accesses accesses = new Accesses(rows.body());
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
    return views.views.isEmpty() && rows.assumptions().isEmpty() && !sizes.assumptions().isEmpty()
        ? of(procedure, solver, false, wanted, wholly)
        : views.withoutDeclaredExtents();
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

  /** How the subscripts of one array split by one width, with all that is assumed by then. */
  private record Cut(
      Variable table, Map<Stmt, Map<Load, Optional<Strides.Split>>> splits, List<Expr> assumed) {
    Stream<Optional<Strides.Split>> outcomes() {
      return splits.values().stream().flatMap(map -> map.values().stream());
    }

    boolean isComplete() {
      return outcomes().allMatch(Optional::isPresent);
    }
  }

  /** Splits the first subscript of one array, again and again. */
  private record Splitter(
      Delinearization before, Accesses accesses, Solver solver, boolean mayAssume, boolean wholly) {
    /**
     * By the width that all products share. Where that leaves subscripts whole, as in a loop over
     * all of a slice, a larger one may part the slices.
     */
    Optional<Delinearization> split(Variable flat, Variable array) {
      List<Expr> subscripts =
          accesses.to(array).stream().map(access -> access.load().subscripts().getFirst()).toList();
      Optional<Strides> common = Strides.of(subscripts, accesses::isStable);
      Optional<Cut> rows = common.flatMap(strides -> cut(array, strides, false));
      return rows.filter(Cut::isComplete)
          .or(
              () ->
                  Strides.each(subscripts, accesses::isStable).stream()
                      .filter(strides -> !common.equals(Optional.of(strides)))
                      .sorted(Comparator.comparingInt(strides -> -strides.factors().size()))
                      .limit(MOST_WIDTHS)
                      .flatMap(
                          strides -> cut(array, strides, true).filter(Cut::isComplete).stream())
                      .findFirst())
          .or(() -> rows.filter(cut -> !wholly && cut.outcomes().anyMatch(Optional::isPresent)))
          .map(cut -> apply(flat, array, cut));
    }

    private Optional<Cut> cut(Variable array, Strides strides, boolean slices) {
      Set<Expr> assumed = new LinkedHashSet<>(before.assumptions);
      if (slices
          && !Exprs.is(strides.fits(), 1)
          && accesses.to(array).stream()
              .anyMatch(access -> access.load().subscripts().getFirst().type() != Type.INT)) {
        if (!mayAssume) {
          return Optional.empty();
        }
        assumed.add(strides.fits());
      }
      Columns columns =
          new Columns(
              accesses,
              strides,
              (access, test) -> solver.holdsAt(accesses, access, test),
              placed -> mayAssume && !accesses.isStable(placed.split().row()));
      return table(array, strides)
          .map(
              table -> {
                Map<Stmt, Map<Load, Optional<Strides.Split>>> splits = new IdentityHashMap<>();
                for (Access access : accesses.to(array)) {
                  Optional<Columns.Placed> placed =
                      columns.place(access, access.load().subscripts().getFirst());
                  placed.ifPresent(found -> assumed.addAll(found.tests()));
                  splits
                      .computeIfAbsent(access.site().stmt(), key -> new HashMap<>())
                      .merge(
                          access.load(),
                          placed.map(Columns.Placed::split),
                          (one, other) -> one.equals(other) ? one : Optional.empty());
                  if (slices && placed.isEmpty()) {
                    break;
                  }
                }
                return new Cut(table, splits, List.copyOf(assumed));
              });
    }

    private Delinearization apply(Variable flat, Variable array, Cut cut) {
      Variable table = cut.table();
      Map<Variable, Variable> views = new LinkedHashMap<>(before.views);
      if (accesses.declaration(array).isEmpty()) {
        views.put(flat, table);
      }
      Procedure procedure =
          before
              .procedure
              .withBody(
                  Stmts.replace(
                      rewrite(before.procedure.body(), cut.splits(), table), Map.of(array, table)))
              .withParts(Map.of(array, table));
      Delinearization after = new Delinearization(procedure, views, cut.assumed());
      return new Splitter(after, new Accesses(procedure.body()), solver, mayAssume, wholly)
          .split(flat, table)
          .orElse(after);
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
