package org.polyad.lang.c.pointers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Storage;

/**
 * Gives every access a constant base. Where a pointer may refer to several arrays, it tests the
 * selector: once in front of the outermost loop that leaves it alone, or else at the access.
 */
final class Resolver {
  /** How many versions of one loop there may be. */
  private static final int MOST_VERSIONS = 32;

  private final Memory memory;
  private final Flow flow;

  /** The objects that are used after the iteration that made them, with the first such use. */
  private final Map<Integer, Span> dangling;

  private final int versions;

  private Resolver(Memory memory, Flow flow, Map<Integer, Span> dangling, int versions) {
    this.memory = memory;
    this.flow = flow;
    this.dangling = dangling;
    this.versions = versions;
  }

  static List<Stmt> resolve(List<Stmt> body, Memory memory, Map<Integer, Span> dangling) {
    return new Resolver(memory, new Flow(memory, body, Targets.START), dangling, 1).block(body);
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
        new Resolver(memory, flow, dangling, versions == 1 ? 0 : MOST_VERSIONS + 1)
            .statement(loop, state);
    if (combinations.isEmpty() || versions * combinations.size() > MOST_VERSIONS) {
      return result;
    }
    result = List.of();
    List<List<Integer>> remaining = new ArrayList<>();
    for (List<Integer> bases : List.copyOf(combinations.keySet()).reversed()) {
      Flow narrowed = new Flow(memory, List.of(loop), Targets.of(combinations.get(bases).stream()));
      List<Stmt> version =
          new Resolver(memory, narrowed, dangling, versions * combinations.size())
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
          Stmts.targets(stmt).forEach(target -> touched.addAll(selectorsBehind(target, stmt)));
          Stmts.operands(stmt)
              .forEach(
                  operand ->
                      Exprs.loads(operand)
                          .forEach(load -> read.addAll(selectorsBehind(load, stmt))));
        });
    return read.stream()
        .filter(
            variable ->
                memory.isSelector(variable)
                    && variable.isScalar()
                    && !touched.contains(variable)
                    && flow.bases(Exprs.load(variable), state).stream()
                            .filter(base -> base != 0)
                            .map(Math::abs)
                            .distinct()
                            .count()
                        > 1)
        .toList();
  }

  private List<Variable> selectorsBehind(Load load, Stmt stmt) {
    if (memory.queries().query(load.variable()).filter(new Query.Part(0)::equals).isEmpty()) {
      return List.of();
    }
    return flow.bases(load.subscripts().getFirst(), flow.before(stmt)).stream()
        .map(base -> memory.storage(Math.abs(base)))
        .filter(Storage.Cells.class::isInstance)
        .map(cells -> ((Storage.Cells) cells).parts().getFirst())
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
      if (memory.queries().query(place.variable()).isPresent()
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
      Load chosen =
          place.at(Address.from(place.subscripts()).withBase(Exprs.integer(base)).parts());
      List<Stmt> version =
          statement(
              Stmts.mapExprs(stmt, value -> value, other -> other.equals(place) ? chosen : other),
              state);
      result =
          result.isEmpty()
              ? version
              : List.of(new If(is(selector, base), version, result, stmt.span()));
    }
    return result;
  }

  private Load place(Load place, boolean writing, Targets state) {
    Load inner = (Load) Exprs.mapChildren(place, subscript -> value(subscript, state));
    Optional<Query> query = memory.queries().query(place.variable());
    if (query.isEmpty()) {
      return inner;
    }
    int base = (int) ((IntConst) place.subscripts().getFirst()).value();
    Address address = Address.from(inner.subscripts()).withBase(Exprs.integer(base));
    return access(inner, base, writing) instanceof Load found
        ? found
        : memory.queries().place(query.get(), address, writing, place.span());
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
    Expr inner = Exprs.mapChildren(expr, child -> value(child, state));
    if (!(expr instanceof Load load)) {
      return inner;
    }
    if (memory.queries().query(load.variable()).isEmpty()) {
      return memory.isSelector(load.variable()) ? selector((Load) inner, state) : inner;
    }
    Load resolved = (Load) inner;
    return candidates(load, state).reversed().stream()
        .map(base -> Map.entry(base, access(resolved, base, false)))
        .map(
            choice ->
                choice.getValue() instanceof Load cell && memory.isSelector(cell.variable())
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
    Query query = memory.queries().query(placeholder.variable()).orElseThrow();
    Set<Integer> bases = flow.bases(placeholder.subscripts().getFirst(), state);
    if (!(query instanceof Query.Present || query instanceof Query.Viewed)) {
      bases.remove(0);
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

  /**
   * An array with rows keeps its placeholder, since its subscripts are best found once the offsets
   * are simplified.
   */
  private Expr access(Load placeholder, int base, boolean writing) {
    Query query = memory.queries().query(placeholder.variable()).orElseThrow();
    Address address = Address.from(placeholder.subscripts()).withBase(Exprs.integer(base));
    Expr answer = memory.queries().answer(query, base, address, writing, placeholder.span());
    if (answer instanceof Load load) {
      memory.queries().noteTarget(placeholder.variable(), load.variable());
    }
    return answer instanceof Load load
            && query instanceof Query.Element
            && load.variable().rank() > 1
        ? placeholder.at(address.parts())
        : answer;
  }
}
