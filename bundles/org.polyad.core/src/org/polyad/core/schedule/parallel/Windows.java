package org.polyad.core.schedule.parallel;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Visit;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * Takes the atomics out of a loop on threads whose subscripts depend on data. The iterations are
 * cut into one part for each thread, and a first pass finds the range that each part adds to. A
 * part owns what no earlier part comes to. For the rest of its range it gets a window: a copy that
 * is added to the array afterwards.
 *
 * <pre>
 * atomic f[k] += v;   becomes   if (low &lt;= k &amp;&amp; k &lt;= high) window[k + shift] += v; else f[k] += v;
 * </pre>
 *
 * <p>Where the subscripts rest on reals, the two passes might round differently. Then no part owns
 * anything, and what misses the window stays atomic.
 */
public final class Windows {
  /** What an element of a window costs to clear and to add up, in operations. */
  private static final double UPKEEP = 16;

  private final For loop;
  private final Execution.Threads threads;
  private final Span span;
  private final Load parts = number("parts");
  private final Load part = number("part");
  private final Map<Variable, Window> windows = new LinkedHashMap<>();

  /**
   * The variables for one array.
   *
   * @param range of the current part: that of its subscripts, and later of its window
   * @param lows the low end for each part
   * @param shifts from a subscript to its place among the sums
   */
  private record Window(
      Interval range,
      Load shift,
      Variable lows,
      Variable highs,
      Variable shifts,
      Load size,
      Variable sums) {
    static Window of(Variable array, Expr parts) {
      String name = array.name();
      Function<String, Variable> each =
          ending -> Variable.array(name + ending, Type.LONG, List.of(parts), Span.NONE);
      Load size = number(name + "_shared");
      return new Window(
          new Interval(number(name + "_low"), number(name + "_high")),
          number(name + "_shift"),
          each.apply("_lows"),
          each.apply("_highs"),
          each.apply("_shifts"),
          size,
          Variable.array(name + "_window", array.type(), List.of(size), Span.NONE));
    }

    Measure measure() {
      return new Measure(List.of(range));
    }
  }

  private Windows(For loop, Execution.Threads threads) {
    this.loop = loop;
    this.threads = threads;
    this.span = loop.span();
    Accesses accesses = new Accesses(List.of(loop));
    for (Variable array : accesses.writtenVariables()) {
      List<Access> all = accesses.to(array);
      if (array.rank() > 0
          && array.layout() != Variable.Layout.ROWS
          && accesses.declaration(array).isEmpty()
          && !threads.sums().contains(array)
          && all.stream().anyMatch(Access::isAtomic)
          && all.stream().allMatch(access -> access.kind() == Access.Kind.INCREMENT)) {
        windows.put(array, Window.of(array, parts));
      }
    }
  }

  /**
   * The code in the place of a loop, unless it has no atomics or their subscripts cannot be had in
   * advance.
   *
   * @param count how many threads there are
   * @param surely the work of a loop that needs no test of it
   */
  public static Optional<List<Stmt>> of(
      For loop, Execution.Threads threads, Expr count, Expr surely) {
    Windows pass = new Windows(loop, threads);
    return pass.windows.isEmpty() || Races.hasEffects(loop)
        ? Optional.empty()
        : pass.firstPass().map(first -> pass.code(first, count, surely));
  }

  private static Load number(String name) {
    return Exprs.load(Variable.scalar(name, Type.LONG, Span.NONE));
  }

  private Optional<Window> windowOf(Stmt stmt) {
    return stmt instanceof Increment add && add.atomic()
        ? Optional.ofNullable(windows.get(add.target().variable()))
        : Optional.empty();
  }

  private static Expr offset(Stmt increment) {
    return Exprs.cast(Type.LONG, Flattening.offset(((Increment) increment).target()));
  }

  /** As much of the loop as it takes to find the ranges, if that changes nothing else. */
  private Optional<For> firstPass() {
    Set<Variable> ends =
        windows.values().stream()
            .flatMap(window -> window.measure().variables())
            .collect(Collectors.toSet());
    List<Stmt> looks =
        Stmts.rewrite(
            loop.body(),
            stmt ->
                stmt instanceof If branch
                    ? lookingAhead(branch, ends)
                    : windowOf(stmt)
                        .map(
                            window ->
                                window
                                    .measure()
                                    .include(
                                        new Visit(
                                            window.sums(),
                                            List.of(),
                                            List.of(new Interval(offset(stmt), offset(stmt))))))
                        .orElse(
                            List.of(
                                stmt instanceof For inner ? inner.run(Execution.IN_ORDER) : stmt)));
    List<Stmt> slice =
        DeadCode.remove(
            Freshen.copy(
                List.of(
                    new For(loop.counter(), loop.first(), loop.last(), loop.step(), looks, span)),
                load -> load),
            ends);
    Set<Variable> changed = Stmts.written(slice);
    changed.removeAll(Stmts.declared(slice));
    return ends.containsAll(changed) ? Optional.of((For) slice.getFirst()) : Optional.empty();
  }

  /**
   * A look that needs nothing from a test of reals goes ahead of it, which only widens the range.
   */
  private static List<Stmt> lookingAhead(If branch, Set<Variable> ends) {
    if (!Exprs.contains(branch.condition(), value -> value.type().isReal())) {
      return List.of(branch);
    }
    Set<Variable> changing = Stmts.changing(List.of(branch));
    changing.removeAll(ends);
    Predicate<Stmt> moves =
        stmt ->
            stmt instanceof Assign look
                && ends.contains(look.target().variable())
                && Integers.isHarmless(look.value())
                && !Exprs.reads(look.value(), changing::contains);
    return Stmts.concat(
        Stmts.blocks(branch).stream().flatMap(List::stream).filter(moves).toList(),
        List.of(Stmts.mapBlocks(branch, block -> block.stream().filter(moves.negate()).toList())));
  }

  private List<Stmt> code(For first, Expr count, Expr surely) {
    boolean exact =
        Stmts.all(List.of(first)).stream()
            .flatMap(stmt -> Stmts.operands(stmt).stream())
            .noneMatch(operand -> Exprs.contains(operand, value -> value.type().isReal()));
    List<Stmt> code = new ArrayList<>(Stmts.define(parts.variable(), count, span));
    List<Stmt> measuring = new ArrayList<>();
    windows
        .values()
        .forEach(
            window -> {
              Stream.of(window.lows(), window.highs(), window.shifts())
                  .forEach(each -> code.add(new Declare(each, span)));
              measuring.addAll(window.measure().start());
            });
    measuring.add(share(first));
    windows
        .values()
        .forEach(
            window ->
                measuring.addAll(
                    List.of(
                        set(Exprs.load(window.lows(), part), window.range().low()),
                        set(Exprs.load(window.highs(), part), window.range().high()))));
    code.add(new Note("The range that each thread adds to", span));
    code.add(eachPart(measuring).run(new Execution.Threads(List.of(), surely, false)));
    windows.values().forEach(window -> code.addAll(plan(window, exact)));

    Load pays = Exprs.load(Variable.scalar("windows_pay", Type.BOOL, Span.NONE));
    Expr elements =
        windows.values().stream()
            .<Expr>map(window -> Exprs.cast(Type.DOUBLE, window.size()))
            .reduce(Reals::plus)
            .orElseThrow();
    code.addAll(
        Stmts.define(
            pays.variable(),
            Exprs.binary(
                BinaryOp.LESS_EQUAL,
                Reals.times(Exprs.constant(UPKEEP, Type.DOUBLE), elements),
                Reals.plus(threads.work(), Exprs.constant(UPKEEP * UPKEEP * UPKEEP, Type.DOUBLE))),
            span));
    windows
        .values()
        .forEach(
            window -> {
              code.add(
                  new If(
                      Integers.not(pays),
                      List.of(set(window.size(), Integers.ZERO)),
                      List.of(),
                      span));
              code.add(new Declare(window.sums(), span));
            });
    Expr work =
        exact ? Exprs.select(pays, threads.work(), Exprs.constant(-1, Type.DOUBLE)) : surely;
    code.add(
        eachPart(secondPass(pays, exact)).run(new Execution.Threads(threads.sums(), work, false)));
    code.add(
        new If(
            pays,
            windows.entrySet().stream()
                .<Stmt>map(entry -> merge(entry.getKey(), entry.getValue()))
                .toList(),
            List.of(),
            span));
    return Freshen.apply(code, List.of());
  }

  /** Cuts each part's range down to its window, and lays the windows end to end. */
  private List<Stmt> plan(Window window, boolean exact) {
    Load low = Exprs.load(window.lows(), part);
    Load high = Exprs.load(window.highs(), part);
    Measure earlier =
        new Measure(List.of(new Interval(number("earlier_low"), number("earlier_high"))));
    Interval own = window.range();
    List<Stmt> step = new ArrayList<>();
    if (exact) {
      Interval taken = earlier.sides().getFirst();
      step.addAll(Stmts.define(((Load) own.low()).variable(), low, span));
      step.addAll(Stmts.define(((Load) own.high()).variable(), high, span));
      step.add(set(low, Integers.max(own.low(), taken.low())));
      step.add(set(high, Integers.min(own.high(), taken.high())));
      step.addAll(earlier.include(new Visit(window.sums(), List.of(), List.of(own))));
    }
    step.add(
        new If(
            Exprs.binary(BinaryOp.LESS_EQUAL, low, high),
            List.of(
                set(Exprs.load(window.shifts(), part), Integers.minus(window.size(), low)),
                new Increment(window.size(), new Interval(low, high).size(), span)),
            List.of(),
            span));
    return Stream.of(
            exact ? earlier.start() : List.<Stmt>of(),
            List.<Stmt>of(new Declare(window.size().variable(), span), eachPart(step)))
        .flatMap(List::stream)
        .toList();
  }

  private List<Stmt> secondPass(Expr pays, boolean exact) {
    List<Stmt> code = new ArrayList<>();
    for (Window window : windows.values()) {
      code.addAll(
          Stmts.define(
              ((Load) window.range().low()).variable(),
              Exprs.select(
                  pays, Exprs.load(window.lows(), part), new IntConst(Long.MAX_VALUE, Type.LONG)),
              span));
      code.addAll(
          Stmts.define(
              ((Load) window.range().high()).variable(), Exprs.load(window.highs(), part), span));
      code.addAll(Stmts.define(window.shift().variable(), Exprs.load(window.shifts(), part), span));
    }
    code.add(
        share(
            loop.withBody(
                Stmts.rewrite(
                    loop.body(),
                    stmt ->
                        List.of(
                            windowOf(stmt)
                                .map(window -> through(window, (Increment) stmt, exact))
                                .orElse(stmt))))));
    return code;
  }

  private Stmt through(Window window, Increment add, boolean exact) {
    Expr offset = offset(add);
    return new If(
        Exprs.binary(
            BinaryOp.AND,
            Exprs.binary(BinaryOp.LESS_EQUAL, window.range().low(), offset),
            Exprs.binary(BinaryOp.LESS_EQUAL, offset, window.range().high())),
        List.of(
            new Increment(
                Exprs.load(window.sums(), Exprs.binary(BinaryOp.ADD, offset, window.shift())),
                add.value(),
                add.span())),
        List.of(new Increment(add.target(), add.value(), !exact, add.span())),
        add.span());
  }

  /** Zeros are not added, since a window may span elements that are not the array's. */
  private Stmt merge(Variable array, Window window) {
    Load offset = number("k");
    Load sum = Exprs.load(window.sums(), Integers.plus(offset, Exprs.load(window.shifts(), part)));
    Interval range =
        new Interval(Exprs.load(window.lows(), part), Exprs.load(window.highs(), part));
    Stmt add =
        new If(
            Exprs.cast(Type.BOOL, sum),
            List.of(new Increment(Flattening.element(array, offset), sum, span)),
            List.of(),
            span);
    For adding = new For(offset.variable(), range.low(), range.high(), 1, List.of(add), span);
    return eachPart(
        List.of(
            new If(
                Exprs.binary(BinaryOp.LESS_EQUAL, range.low(), range.high()),
                List.of(adding.run(new Execution.Threads(List.of(), Work.of(adding), false))),
                List.of(),
                span)));
  }

  private For eachPart(List<Stmt> body) {
    return Integers.loop(part.variable(), Integers.ZERO, Integers.plus(parts, -1), body, span);
  }

  /** The current part's iterations. */
  private For share(For whole) {
    Function<Expr, Expr> start =
        number ->
            Integers.plus(
                whole.first(),
                Integers.times(
                    Exprs.binary(
                        BinaryOp.DIVIDE,
                        Exprs.binary(
                            BinaryOp.MULTIPLY,
                            Exprs.cast(Type.LONG, Integers.trips(whole)),
                            number),
                        parts),
                    whole.step()));
    Type type = whole.counter().type();
    return new For(
        whole.counter(),
        Exprs.cast(type, start.apply(part)),
        Exprs.cast(type, Integers.plus(start.apply(Integers.plus(part, 1)), -whole.step())),
        whole.step(),
        whole.body(),
        span);
  }

  private Stmt set(Load target, Expr value) {
    return new Assign(target, Exprs.cast(target.type(), value), span);
  }
}
