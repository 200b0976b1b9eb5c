package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;
import org.polyad.core.source.Span;

/**
 * A nest that sees parts of flat arrays as tables of their own. This serves where {@link
 * Delinearization} cannot, since a width or the start of a part changes from one run of the nest to
 * the next, as over the levels of a multigrid.
 *
 * <pre>
 * work[at + i * n + j] = work[from + 2 * i * m + 2 * j]   becomes   coarse[i][j] = fine[2 * i][2 * j]
 * </pre>
 *
 * @param sizes define scalars for the sizes that the nest read from arrays
 * @param tests that columns stay within their rows, and that the parts of one array are apart
 */
public record Slices(List<Stmt> sizes, For loop, List<Expr> tests, Map<Variable, Slice> slices) {
  private static final int MOST_PARTS = 6;

  /**
   * A table that stands for some of an array's last dimension.
   *
   * @param widths of its rows, from the outermost inwards
   */
  public record Slice(Variable array, Expr start, List<Expr> widths) {
    private Expr offset(List<Expr> coordinates) {
      Expr offset = coordinates.getFirst();
      for (int at = 0; at < widths.size(); at++) {
        offset =
            Integers.plus(
                Integers.apply(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, offset), widths.get(at)),
                coordinates.get(at + 1));
      }
      return Integers.plus(start, offset);
    }
  }

  /** The coordinates of some accesses in a slice. */
  private record Part(Slice slice, Map<Access, List<Expr>> coordinates, List<Expr> tests) {}

  /**
   * Nothing unless some array that the nest writes has such parts.
   *
   * @param callers the variables that are the same for a whole call
   */
  public static Optional<Slices> of(LoopModel model, Set<Variable> callers) {
    Accesses accesses = model.accesses();
    List<Expr> flat =
        accesses.writtenVariables().stream()
            .filter(array -> array.rank() > 0)
            .flatMap(array -> accesses.to(array).stream())
            .map(Finder::last)
            .toList();
    if (Strides.each(flat, accesses::isInvariant).isEmpty()) {
      return Optional.empty();
    }
    Stream<Expr> bounds =
        Stmts.all(List.of(model.loop())).stream()
            .filter(For.class::isInstance)
            .flatMap(stmt -> Stmts.operands(stmt).stream());
    List<Stmt> sizes = new ArrayList<>();
    Map<Load, Expr> names = new HashMap<>();
    Stream.concat(flat.stream(), bounds)
        .flatMap(index -> Exprs.loads(index).stream())
        .distinct()
        .filter(
            size ->
                size.variable().rank() > 0
                    && size.type().isExactInteger()
                    && accesses.isInvariant(size)
                    && model.exists(size))
        .forEach(
            size -> {
              Variable scalar =
                  Variable.scalar(size.variable().name() + "_fixed", size.type(), Span.NONE);
              sizes.addAll(Stmts.define(scalar, size, model.loop().span()));
              names.put(size, Exprs.load(scalar));
            });
    return of(
        names.isEmpty()
            ? model
            : model.with(
                (For)
                    Stmts.mapLoads(List.of(model.loop()), load -> names.getOrDefault(load, load))
                        .getFirst()),
        callers,
        sizes);
  }

  private static Optional<Slices> of(LoopModel model, Set<Variable> callers, List<Stmt> sizes) {
    Accesses accesses = model.accesses();
    Finder finder = new Finder(model, callers);
    List<Part> parts =
        accesses.writtenVariables().stream()
            .filter(finder::isCandidate)
            .flatMap(array -> finder.parts(array).stream())
            .toList();
    Map<Variable, Slice> slices = new LinkedHashMap<>();
    Map<Stmt, Map<Load, Load>> elements = new IdentityHashMap<>();
    for (Part part : parts) {
      Variable array = part.slice().array();
      List<Optional<Expr>> extents = new ArrayList<>(array.extents());
      extents.set(array.rank() - 1, Optional.empty());
      part.slice().widths().forEach(width -> extents.add(Optional.of(width)));
      Variable table =
          new Variable(array.name(), array.type(), extents, Variable.Layout.ROWS, array.span());
      slices.put(table, part.slice());
      part.coordinates()
          .forEach(
              (access, last) ->
                  elements
                      .computeIfAbsent(access.site().stmt(), key -> new HashMap<>())
                      .put(
                          access.load(),
                          new Load(
                              table,
                              Stream.concat(
                                      access.load().subscripts().stream().limit(array.rank() - 1L),
                                      last.stream())
                                  .toList(),
                              access.load().span())));
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Slices(
                sizes,
                (For) seen(model.loop(), elements, slices),
                parts.stream()
                    .flatMap(part -> part.tests().stream())
                    .filter(test -> !Exprs.is(test, 1))
                    .distinct()
                    .toList(),
                slices));
  }

  private static Stmt seen(
      Stmt stmt, Map<Stmt, Map<Load, Load>> elements, Map<Variable, Slice> slices) {
    Map<Load, Load> own = elements.getOrDefault(stmt, Map.of());
    Stmt result =
        Stmts.mapBlocks(
            Stmts.mapExprs(
                stmt,
                value -> Exprs.mapLoads(value, load -> own.getOrDefault(load, load)),
                target -> own.getOrDefault(target, target)),
            block -> block.stream().map(inner -> seen(inner, elements, slices)).toList());
    return result instanceof For loop
            && loop.execution() instanceof Execution.Independent(Vouched vouched)
        ? loop.run(
            new Execution.Independent(
                vouched.of(
                    array ->
                        Stream.concat(
                            Stream.of(array),
                            slices.keySet().stream()
                                .filter(table -> slices.get(table).array().equals(array))))))
        : result;
  }

  /**
   * Code that was made of the nest, with the arrays again. Their subscripts no longer show what the
   * tables did, so each loop on threads or in lanes is vouched for; it must have been verified.
   */
  public List<Stmt> restore(List<Stmt> code) {
    Map<Variable, Variable> arrays = new HashMap<>();
    slices.forEach((table, slice) -> arrays.put(table, slice.array()));
    return vouched(Stmts.replace(Stmts.mapLoads(code, this::restore), arrays), arrays.values());
  }

  private Load restore(Load load) {
    if (!slices.containsKey(load.variable())) {
      return load;
    }
    Slice slice = slices.get(load.variable());
    int last = slice.array().rank() - 1;
    List<Expr> subscripts = new ArrayList<>(load.subscripts().subList(0, last));
    subscripts.add(slice.offset(load.subscripts().subList(last, load.subscripts().size())));
    return new Load(slice.array(), subscripts, load.span());
  }

  /**
   * The tables that {@link Delinearization} has parted only into slices. That their columns stay
   * within them is more than the verifier can find again in flat subscripts.
   */
  public static Set<Variable> tablesIn(List<Stmt> code) {
    Set<Variable> tables = new LinkedHashSet<>();
    Stmts.walk(
        code,
        stmt ->
            Stmts.targets(stmt).stream()
                .filter(
                    target ->
                        target.variable().rank() > 1
                            && target.variable().layout() == Variable.Layout.FLAT
                            && !Flattening.isUnsplit(target)
                            && Linear.of(target.subscripts().getLast()).terms().keySet().stream()
                                .anyMatch(
                                    atom ->
                                        atom instanceof Binary product
                                            && product.op() == BinaryOp.MULTIPLY))
                .forEach(target -> tables.add(target.variable())));
    return tables;
  }

  /** Notes of each loop on threads or in lanes that it has been verified for some arrays. */
  public static List<Stmt> vouched(List<Stmt> code, Collection<Variable> arrays) {
    return Stmts.rewrite(
        code,
        stmt -> List.of(stmt instanceof For inner ? inner.run(vouching(inner, arrays)) : stmt));
  }

  private static Execution vouching(For inner, Collection<Variable> arrays) {
    Execution execution = inner.execution();
    Set<Variable> owned = Stmts.written(inner.body());
    owned.retainAll(arrays);
    if (execution instanceof Execution.Threads threads) {
      threads.sums().forEach(owned::remove);
    }
    Stmts.walk(
        inner.body(),
        stmt -> {
          if (stmt instanceof Increment add && add.atomic()) {
            owned.remove(add.target().variable());
          }
        });
    owned.addAll(execution.vouched().owned());
    return execution.vouching(new Vouched(owned, execution.vouched().summed()));
  }

  private record Finder(LoopModel model, Set<Variable> callers) {
    boolean isCandidate(Variable array) {
      List<Access> all = model.accesses().to(array);
      return array.rank() > 0
          && array.type().isReal()
          && array.use() == Variable.Use.VALUE
          && model.accesses().declaration(array).isEmpty()
          && all.stream()
              .noneMatch(
                  access ->
                      access.anywhere()
                          || Flattening.isUnsplit(access.load())
                          || !Integers.isHarmless(last(access)))
          && !Strides.each(all.stream().map(Finder::last).toList(), model.accesses()::isStable)
              .isEmpty();
    }

    static Expr last(Access access) {
      return access.load().subscripts().getLast();
    }

    List<Part> parts(Variable array) {
      List<Access> all = model.accesses().to(array);
      Map<Linear, List<Access>> byStart =
          all.stream()
              .collect(Collectors.groupingBy(this::start, LinkedHashMap::new, Collectors.toList()));
      Optional<Part> whole =
          part(array, byStart.size() == 1 ? start(all.getFirst()) : Linear.of(0), all);
      if (whole.isPresent() && (whole.get().tests().isEmpty() || byStart.size() == 1)) {
        return List.of(whole.get());
      }
      List<Part> parts = new ArrayList<>();
      if (array.rank() == 1 && byStart.size() <= MOST_PARTS) {
        byStart.forEach(
            (start, some) ->
                part(array, start, some).flatMap(part -> apart(part, parts)).ifPresent(parts::add));
      }
      return parts.size() == byStart.size() ? parts : List.of();
    }

    /** The terms that the nest does not move, and that are none of its sizes. */
    Linear start(Access access) {
      Accesses accesses = model.accesses();
      Stream<Expr> bounds =
          Stmts.all(List.of(model.loop())).stream()
              .filter(For.class::isInstance)
              .flatMap(stmt -> Stmts.operands(stmt).stream());
      Stream<Expr> widths =
          Strides.each(
                  accesses.to(access.variable()).stream().map(Finder::last).toList(),
                  accesses::isStable)
              .stream()
              .map(Strides::width);
      Set<Expr> sizes =
          Stream.concat(bounds, widths)
              .flatMap(size -> Linear.of(size).terms().keySet().stream())
              .collect(Collectors.toSet());
      Map<Expr, Long> terms = new LinkedHashMap<>(Linear.of(last(access)).terms());
      terms
          .keySet()
          .removeIf(
              atom -> !accesses.isStable(atom) || sizes.contains(atom) || isRows(atom, access));
      return new Linear(terms, 0);
    }

    /** Whether a term is a whole number of the subscript's rows. */
    boolean isRows(Expr atom, Access access) {
      return Strides.of(List.of(last(access)), model.accesses()::isStable)
          .filter(strides -> Exprs.is(strides.split(atom, 0).column(), 0))
          .isPresent();
    }

    Optional<Part> part(Variable array, Linear start, List<Access> some) {
      Map<Access, List<Expr>> coordinates = new LinkedHashMap<>();
      some.forEach(
          access ->
              coordinates.put(access, List.of(Linear.of(last(access)).minus(start).toExpr())));
      return split(new Part(new Slice(array, start.toExpr(), List.of()), coordinates, List.of()));
    }

    /**
     * Splits the first coordinates, again and again. Nothing unless they end up free of products.
     */
    Optional<Part> split(Part part) {
      List<Expr> firsts = part.coordinates().values().stream().map(List::getFirst).toList();
      if (Strides.each(firsts, model.accesses()::isStable).isEmpty()) {
        return Optional.of(part);
      }
      return Strides.of(firsts, model.accesses()::isStable)
          .flatMap(strides -> split(part, strides))
          .flatMap(this::split);
    }

    Optional<Part> split(Part part, Strides strides) {
      Slice slice = part.slice();
      // What holds for a whole call has been offered to Delinearization, and has its version.
      Columns columns =
          new Columns(
              model.accesses(),
              strides,
              model::holdsAt,
              placed ->
                  !model.accesses().isStable(placed.split().row())
                      && (slice.array().rank() > 1
                          || placed.tests().stream()
                              .allMatch(
                                  test -> Exprs.reads(test, read -> !callers.contains(read)))));
      Map<Access, List<Expr>> coordinates = new LinkedHashMap<>();
      List<Expr> tests = new ArrayList<>(part.tests());
      for (Map.Entry<Access, List<Expr>> entry : part.coordinates().entrySet()) {
        Optional<Columns.Placed> placed =
            columns.place(entry.getKey(), entry.getValue().getFirst());
        if (placed.isEmpty()) {
          return Optional.empty();
        }
        tests.addAll(placed.get().tests());
        coordinates.put(
            entry.getKey(),
            Stream.concat(
                    Stream.of(placed.get().split().row(), placed.get().split().column()),
                    entry.getValue().stream().skip(1))
                .toList());
      }
      return Optional.of(
          new Part(
              new Slice(
                  slice.array(),
                  slice.start(),
                  Stream.concat(Stream.of(strides.width()), slice.widths().stream()).toList()),
              coordinates,
              tests));
    }

    /** The part, with the tests that keep it from others. */
    Optional<Part> apart(Part part, List<Part> others) {
      return range(part)
          .map(
              own ->
                  new Part(
                      part.slice(),
                      part.coordinates(),
                      Stream.concat(
                              part.tests().stream(),
                              others.stream()
                                  .filter(other -> writes(part) || writes(other))
                                  .map(other -> range(other).orElseThrow())
                                  .map(
                                      other ->
                                          Integers.apply(
                                              BinaryOp.OR,
                                              Integers.apply(
                                                  BinaryOp.LESS_EQUAL, own.high(), other.low()),
                                              Integers.apply(
                                                  BinaryOp.LESS_EQUAL, other.high(), own.low()))))
                          .toList()));
    }

    static boolean writes(Part part) {
      return part.coordinates().keySet().stream().anyMatch(Access::writes);
    }

    /** From the start of its first row to just past its last. */
    Optional<Interval> range(Part part) {
      List<Optional<Interval>> rows =
          part.coordinates().entrySet().stream()
              .map(
                  entry ->
                      Columns.bounds(model.accesses(), entry.getKey())
                          .of(entry.getValue().getFirst()))
              .toList();
      UnaryOperator<Expr> startOf =
          row ->
              part.slice()
                  .offset(
                      Stream.concat(
                              Stream.of(row),
                              part.slice().widths().stream().map(any -> Integers.ZERO))
                          .toList());
      return rows.contains(Optional.<Interval>empty())
          ? Optional.empty()
          : rows.stream()
              .flatMap(Optional::stream)
              .reduce(Interval::hull)
              .map(
                  all ->
                      new Interval(
                          startOf.apply(all.low()), startOf.apply(Integers.plus(all.high(), 1))));
    }
  }
}
