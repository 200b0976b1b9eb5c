package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The subscripts that an access comes to, with no more of the code around it than they depend on.
 *
 * <pre>
 * for (t...) for (i = 0; i &lt; n; i++) y[i + 1] = ...   becomes   if (t runs) if (0 &lt; n) 1 to n
 * </pre>
 *
 * @param heads loops and branches with empty blocks, outermost first
 * @param sides one for each subscript of interest; none is empty where the heads let it be reached
 */
public record Visit(Variable array, List<Stmt> heads, List<Interval> sides) {
  /** The same, where a condition holds. */
  Visit under(Expr condition) {
    If branch = new If(condition, List.of(), List.of(), Span.NONE);
    return Exprs.is(condition, 1)
        ? this
        : new Visit(
            array,
            Stmts.concat(
                List.of(branch), heads.stream().filter(head -> !isSame(head, branch)).toList()),
            sides);
  }

  /**
   * The same, in each iteration of a loop. The loop goes if the ends of its range tell as much.
   *
   * @param gapless whether the sides must hold no element that the access leaves out
   */
  Visit within(For loop, boolean gapless) {
    Load counter = Exprs.load(loop.counter());
    List<Interval> wider = new ArrayList<>();
    for (Interval side : sides) {
      boolean last = wider.size() == sides.size() - 1;
      stretched(side, loop, factor -> factor == 0 || !gapless || last && Math.abs(factor) == 1)
          .ifPresent(wider::add);
    }
    if (wider.size() == sides.size()
        && heads.stream().noneMatch(head -> Stmts.readBy(head).contains(counter.variable()))) {
      return new Visit(array, heads, wider)
          .under(Integers.apply(BinaryOp.LESS_EQUAL, loop.low(), loop.high()));
    }
    For head =
        new For(loop.counter(), loop.first(), loop.last(), loop.step(), List.of(), loop.span());
    return new Visit(array, Stmts.concat(List.of(head), heads), sides);
  }

  private static Optional<Interval> stretched(Interval side, For loop, Predicate<Long> allowed) {
    Load counter = Exprs.load(loop.counter());
    if (!Exprs.reads(side.low(), loop.counter()::equals)
        && !Exprs.reads(side.high(), loop.counter()::equals)) {
      return Optional.of(side);
    }
    Linear low = Linear.of(side.low());
    Linear high = Linear.of(side.high());
    long factor = low.terms().getOrDefault(counter, 0L);
    if (Math.abs(loop.step()) != 1
        || factor != high.terms().getOrDefault(counter, 0L)
        || !allowed.test(factor)
        || Stream.of(low, high)
            .flatMap(end -> end.without(counter).terms().keySet().stream())
            .anyMatch(atom -> Exprs.reads(atom, loop.counter()::equals))) {
      return Optional.empty();
    }
    Linear least = Linear.of(factor > 0 ? loop.low() : loop.high()).times(factor);
    Linear most = Linear.of(factor > 0 ? loop.high() : loop.low()).times(factor);
    return Optional.of(
        new Interval(
            low.without(counter).plus(least).toExpr(), high.without(counter).plus(most).toExpr()));
  }

  private boolean mayHappen() {
    return heads.stream()
        .noneMatch(head -> head instanceof If test && Exprs.is(test.condition(), 0));
  }

  /** Whether it takes a loop. */
  public boolean loops() {
    return heads.stream().anyMatch(For.class::isInstance);
  }

  /** Whether its innermost loop is one of several, and over a fixed number of components. */
  boolean endsInShortLoop() {
    List<For> loops = heads.stream().filter(For.class::isInstance).map(For.class::cast).toList();
    return loops.size() > 1 && Integers.trips(loops.getLast()) instanceof IntConst;
  }

  /** Equal for visits that differ only in their arrays. */
  public static Set<List<Object>> courses(List<Visit> visits) {
    return visits.stream()
        .map(visit -> List.<Object>of(visit.heads, visit.sides))
        .collect(Collectors.toSet());
  }

  /** Whether it takes this loop. */
  boolean runs(Stmt loop) {
    return loop instanceof For counted && Stmts.declared(heads).contains(counted.counter());
  }

  /** All that it evaluates. */
  Stream<Expr> operands() {
    return Stream.concat(
        heads.stream().flatMap(head -> Stmts.operands(head).stream()),
        sides.stream().flatMap(side -> Stream.of(side.low(), side.high())));
  }

  /**
   * Runs some code for each visit, in their order. Neighbours share the heads that they agree in.
   */
  public static List<Stmt> nests(List<Visit> visits, Function<Visit, List<Stmt>> code) {
    List<Visit> joined = new ArrayList<>();
    visits.stream().filter(Visit::mayHappen).forEach(visit -> add(joined, visit));
    return nests(joined, 0, code);
  }

  /** The same visits, with those next to each other that take the same outermost loop. */
  public static List<Visit> byLoop(List<Visit> visits) {
    return visits.stream()
        .collect(
            Collectors.groupingBy(
                visit -> Stmts.declared(visit.heads).stream().findFirst(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** A stencil's accesses to one row become one. */
  private static void add(List<Visit> visits, Visit visit) {
    for (int at = visits.size() - 1; at >= 0; at--) {
      Optional<Visit> both = visits.get(at).joined(visit);
      if (both.isPresent()) {
        visits.set(at, both.get());
        return;
      }
    }
    visits.add(visit);
  }

  private Optional<Visit> joined(Visit other) {
    int last = sides.size() - 1;
    if (!array.equals(other.array)
        || heads.size() != other.heads.size()
        || !sides.subList(0, last).equals(other.sides.subList(0, last))
        || !IntStream.range(0, heads.size())
            .allMatch(at -> isSame(heads.get(at), other.heads.get(at)))) {
      return Optional.empty();
    }
    Interval mine = sides.getLast();
    Interval theirs = other.sides.getLast();
    if (!(Integers.minus(theirs.low(), mine.low()) instanceof IntConst start
        && Integers.minus(theirs.high(), mine.high()) instanceof IntConst end
        && Math.min(start.value(), end.value()) <= 1
        && Math.max(start.value(), end.value()) >= -1)) {
      return Optional.empty();
    }
    List<Interval> both = new ArrayList<>(sides);
    both.set(
        last,
        new Interval(
            (start.value() < 0 ? theirs : mine).low(), (end.value() > 0 ? theirs : mine).high()));
    return Optional.of(new Visit(array, heads, both));
  }

  private static List<Stmt> nests(List<Visit> visits, int depth, Function<Visit, List<Stmt>> code) {
    List<Stmt> block = new ArrayList<>();
    for (int start = 0, end; start < visits.size(); start = end) {
      Visit first = visits.get(start);
      end = start + 1;
      if (first.heads.size() == depth) {
        block.addAll(code.apply(first));
        continue;
      }
      Stmt head = first.heads.get(depth);
      while (end < visits.size()
          && visits.get(end).heads.size() > depth
          && isSame(head, visits.get(end).heads.get(depth))) {
        end++;
      }
      List<Stmt> body = nests(visits.subList(start, end), depth + 1, code);
      if (!body.isEmpty()) {
        block.add(around(head, body));
      }
    }
    return block;
  }

  private static Stmt around(Stmt head, List<Stmt> body) {
    if (head instanceof For loop) {
      return loop.withBody(body);
    }
    Expr condition = ((If) head).condition();
    return body.size() == 1 && body.getFirst() instanceof If inner && inner.whenFalse().isEmpty()
        ? new If(
            Exprs.binary(BinaryOp.AND, condition, inner.condition()),
            inner.whenTrue(),
            List.of(),
            Span.NONE)
        : new If(condition, body, List.of(), Span.NONE);
  }

  private static boolean isSame(Stmt one, Stmt other) {
    return one instanceof For loop
        ? other instanceof For second
            && loop.counter().equals(second.counter())
            && loop.step() == second.step()
            && Stmts.operands(loop).equals(Stmts.operands(second))
        : other instanceof If && Stmts.operands(one).equals(Stmts.operands(other));
  }
}
