package org.polyad.core.lower.pointers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Gives every access a constant base. Where a pointer may refer to several arrays, it tests the
 * selector: once in front of the outermost loop that leaves it alone, or else at the access. Each
 * version of that loop is then as affine as its source.
 *
 * <pre>
 * for i { p[i] = 0 }      if p == 1 { for i { a[i] = 0 } } else { for i { b[i] = 0 } }
 * </pre>
 */
public final class ArrayChoices {
  /** How many versions of one loop there may be. */
  private static final int MOST_VERSIONS = 32;

  private final PointerModel model;
  private final SelectorFlow flow;

  /** The objects that are used after the iteration that made them, with the first such use. */
  private final Map<Integer, Span> dangling;

  private final int versions;

  private ArrayChoices(
      PointerModel model, SelectorFlow flow, Map<Integer, Span> dangling, int versions) {
    this.model = model;
    this.flow = flow;
    this.dangling = dangling;
    this.versions = versions;
  }

  /**
   * An object that is used after its block has ended.
   *
   * @param use the first such
   * @param holders the selectors that hold it then
   */
  public record Escape(int base, Span use, Set<Variable> holders) {}

  /**
   * The body is valid only if nothing escapes. The front end then makes those objects last longer,
   * and tries again.
   */
  public record Resolved(List<Stmt> body, List<Escape> escapes) {}

  public static Resolved resolve(List<Stmt> body, PointerModel model) {
    SelectorFlow flow = new SelectorFlow(model, body, Targets.START);
    Map<Integer, Span> dangling = new LinkedHashMap<>();
    List<Stmt> resolved = new ArrayChoices(model, flow, dangling, 1).block(body);
    return new Resolved(
        resolved,
        dangling.entrySet().stream()
            .map(use -> new Escape(use.getKey(), use.getValue(), flow.holders(use.getKey())))
            .toList());
  }

  private List<Stmt> block(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Targets state = flow.before(stmt);
      if (stmt instanceof For || stmt instanceof While) {
        result.addAll(state.isReachable() ? loop(stmt, state) : List.of());
      } else if (state.isReachable() || stmt instanceof Declare) {
        result.addAll(statement(stmt, state));
      }
    }
    return result;
  }

  private List<Stmt> loop(Stmt loop, Targets state) {
    List<Variable> selectors = invariantSelectors(loop, state);
    if (selectors.isEmpty()) {
      return statement(loop, state);
    }
    Map<List<Integer>, List<Targets.Case>> combinations =
        new TreeMap<>(Comparator.comparing(List::toString));
    for (Targets.Case known : separate(state, selectors)) {
      combinations
          .computeIfAbsent(
              selectors.stream()
                  .map(selector -> Math.abs(known.of(selector).iterator().next()))
                  .toList(),
              key -> new ArrayList<>())
          .add(known);
    }
    // Mistakes are looked for in the whole, since a single version may hold accesses that it never
    // reaches.
    List<Stmt> result =
        new ArrayChoices(model, flow, dangling, versions == 1 ? 0 : MOST_VERSIONS + 1)
            .statement(loop, state);
    if (combinations.isEmpty() || versions * combinations.size() > MOST_VERSIONS) {
      return result;
    }
    result = List.of();
    List<List<Integer>> remaining = new ArrayList<>();
    for (List<Integer> bases : List.copyOf(combinations.keySet()).reversed()) {
      SelectorFlow narrowed =
          new SelectorFlow(model, List.of(loop), Targets.of(combinations.get(bases).stream()));
      List<Stmt> version =
          new ArrayChoices(model, narrowed, dangling, versions * combinations.size())
              .statement(loop, narrowed.before(loop));
      result =
          remaining.isEmpty()
              ? version
              : List.of(new If(test(selectors, bases, remaining), version, result, loop.span()));
      remaining.add(bases);
    }
    return result;
  }

  /**
   * The scalar selectors that a loop reads, does not change, and may find in more than one state.
   */
  private List<Variable> invariantSelectors(Stmt loop, Targets state) {
    if (versions == 0
        || versions > MOST_VERSIONS
        || state.cases().size() == 1
            && state.cases().iterator().next().bases().values().stream()
                .allMatch(bases -> bases.size() == 1)) {
      return List.of();
    }
    Set<Variable> touched = Stmts.changing(List.of(loop));
    Set<Variable> read = new LinkedHashSet<>(Stmts.read(List.of(loop)));
    Stmts.walk(
        List.of(loop),
        stmt -> {
          Stmts.targets(stmt)
              .forEach(target -> touched.addAll(flow.selectors(target, flow.before(stmt))));
          Stmts.operands(stmt)
              .forEach(
                  operand ->
                      Exprs.loads(operand)
                          .forEach(load -> read.addAll(flow.selectors(load, flow.before(stmt)))));
        });
    return read.stream()
        .filter(
            variable ->
                model.isSelector(variable)
                    && variable.isScalar()
                    && !touched.contains(variable)
                    && flow.bases(Exprs.load(variable), state).stream()
                            .filter(base -> base != 0 || model.checksNull())
                            .map(Math::abs)
                            .distinct()
                            .count()
                        > 1)
        .toList();
  }

  /** Cases in which each of the selectors has one value, or none if they would be too many. */
  private static List<Targets.Case> separate(Targets state, List<Variable> selectors) {
    List<Targets.Case> cases = List.copyOf(state.cases());
    for (Variable selector : selectors) {
      cases =
          cases.stream()
              .flatMap(
                  known ->
                      known.of(selector).stream().map(base -> known.with(selector, Set.of(base))))
              .toList();
      if (cases.size() > MOST_VERSIONS * MOST_VERSIONS) {
        return List.of();
      }
    }
    return cases;
  }

  /** Tells one combination from the others, with as few comparisons as it takes. */
  private static Expr test(
      List<Variable> selectors, List<Integer> bases, List<List<Integer>> others) {
    List<List<Integer>> confused = new ArrayList<>(others);
    List<Expr> tests = new ArrayList<>();
    for (int at = 0; at < selectors.size(); at++) {
      int position = at;
      if (confused.removeIf(other -> !other.get(position).equals(bases.get(position)))) {
        tests.add(is(Exprs.load(selectors.get(at)), bases.get(at)));
      }
    }
    return tests.stream()
        .reduce((left, right) -> Exprs.binary(BinaryOp.AND, left, right))
        .orElseThrow();
  }

  private static Expr is(Expr selector, int base) {
    return Exprs.binary(BinaryOp.EQUAL, selector, Exprs.integer(base));
  }

  private List<Stmt> statement(Stmt stmt, Targets state) {
    if (stmt instanceof If branch) {
      boolean taken = flow.where(branch.condition(), true, state).isReachable();
      if (!taken || !flow.where(branch.condition(), false, state).isReachable()) {
        return block(taken ? branch.whenTrue() : branch.whenFalse());
      }
    }
    if (stmt instanceof Require require
        && !flow.where(require.condition(), false, state).isReachable()) {
      return List.of();
    }
    // A place that is written, or whose address is passed, cannot be chosen by a Select.
    List<Load> places = new ArrayList<>();
    Stmts.mapExprs(
        stmt,
        value -> value,
        place -> {
          places.add(place);
          return place;
        });
    for (Load place : places) {
      if (model.isPlaceholder(place.variable())
          && !(place.subscripts().getFirst() instanceof IntConst)) {
        return choosePlace(stmt, place, state);
      }
    }
    List<Load> written = Stmts.targets(stmt);
    return List.of(
        Stmts.mapBlocks(
            Stmts.mapExprs(
                stmt,
                value -> value(value, state),
                place -> place(place, written.contains(place), state)),
            this::block));
  }

  private List<Stmt> choosePlace(Stmt stmt, Load place, Targets state) {
    Expr selector = value(place.subscripts().getFirst(), state);
    List<Stmt> result = List.of();
    for (int base : candidates(place, state).reversed()) {
      Load chosen = withBase(place, base);
      List<Stmt> version =
          base == 0
              ? List.of(new Require(Exprs.FALSE, place.variable().name() + " is null", stmt.span()))
              : statement(
                  Stmts.mapExprs(
                      stmt, value -> value, other -> other.equals(place) ? chosen : other),
                  flow.where(is(place.subscripts().getFirst(), base), true, state));
      result =
          result.isEmpty()
              ? version
              : List.of(new If(is(selector, base), version, result, stmt.span()));
    }
    return result;
  }

  private Load place(Load place, boolean writing, Targets state) {
    Load inner = (Load) Exprs.mapChildren(place, subscript -> value(subscript, state));
    return model.isPlaceholder(place.variable())
        ? model.place(inner, (int) ((IntConst) place.subscripts().getFirst()).value(), writing)
        : inner;
  }

  private Expr value(Expr expr, Targets state) {
    if (expr instanceof Select select) {
      return Exprs.select(
          value(select.condition(), state),
          arm(select.whenTrue(), select.condition(), true, state),
          arm(select.whenFalse(), select.condition(), false, state));
    }
    if (expr instanceof Binary logic && (logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR)) {
      return new Binary(
          logic.op(),
          value(logic.left(), state),
          arm(logic.right(), logic.left(), logic.op() == BinaryOp.AND, state));
    }
    if (expr instanceof Binary test && flow.comparesBases(test)) {
      noteConfusion(test, state);
    }
    Expr inner = Exprs.mapChildren(expr, child -> value(child, state));
    if (!(expr instanceof Load load)) {
      return inner;
    }
    if (!model.isPlaceholder(load.variable())) {
      return model.isSelector(load.variable()) ? selector((Load) inner, state) : inner;
    }
    Load resolved = (Load) inner;
    return candidates(load, state).reversed().stream()
        .map(base -> Map.entry(base, model.read(resolved, base)))
        .map(
            choice ->
                choice.getValue() instanceof Load cell && model.isSelector(cell.variable())
                    ? Map.entry(choice.getKey(), selector(cell, state))
                    : choice)
        .reduce(
            (otherwise, choice) ->
                otherwise.getValue().equals(choice.getValue())
                    ? otherwise
                    : Map.entry(
                        0,
                        Exprs.select(
                            is(resolved.subscripts().getFirst(), choice.getKey()),
                            choice.getValue(),
                            otherwise.getValue())))
        .map(Map.Entry::getValue)
        .orElseGet(() -> Exprs.constant(0, load.type()));
  }

  private Expr arm(Expr arm, Expr condition, boolean outcome, Targets state) {
    Targets narrowed = flow.where(condition, outcome, state);
    return narrowed.isReachable() ? value(arm, narrowed) : Exprs.constant(0, arm.type());
  }

  private Expr selector(Load selector, Targets state) {
    Set<Integer> bases = flow.bases(selector, state);
    return bases.size() == 1 ? Exprs.integer(Math.abs(bases.iterator().next())) : selector;
  }

  private List<Integer> candidates(Load placeholder, Targets state) {

    Set<Integer> bases = flow.bases(placeholder.subscripts().getFirst(), state);
    if (!model.sparesObject(placeholder.variable())) {
      bases.removeIf(base -> base == 0 && !model.checksNull());
      bases.stream()
          .filter(base -> base < 0)
          .forEach(base -> dangling.putIfAbsent(-base, placeholder.span()));
      if (bases.isEmpty() && versions <= 1 && dangling.isEmpty()) {
        throw Rejection.at(
            placeholder.span(),
            "this pointer is null or has not been set",
            "let it point to an array first");
      }
    }
    return bases.stream().map(Math::abs).distinct().toList();
  }

  /** An object that has ended has the base of the one that follows it. */
  private void noteConfusion(Binary comparison, Targets state) {
    for (Targets.Case known : state.cases()) {
      Set<Integer> right = flow.bases(comparison.right(), known);
      for (int base : flow.bases(comparison.left(), known)) {
        if (base != 0 && right.contains(-base) || base < 0 && right.contains(base)) {
          dangling.putIfAbsent(Math.abs(base), Exprs.loads(comparison).getFirst().span());
        }
      }
    }
  }

  /** The same access to one object. */
  public static Load withBase(Load placeholder, int base) {
    return placeholder.at(
        Stream.concat(Stream.of(Exprs.integer(base)), placeholder.subscripts().stream().skip(1))
            .toList());
  }
}
