package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.lang.java.Holdings.Cases;

/**
 * Replaces the stand-ins of {@link Handle}s with real arrays. Selectors are tested in front of the
 * outermost loop that leaves them alone, so each version of that loop is as affine as its source.
 */
final class HandleResolver {
  private final Lowering code;
  private final Handles handles;
  private final Holdings holdings;

  /** The arrays that are used after their block has ended. */
  private final Set<Variable> escaped = new LinkedHashSet<>();

  /** For each array, the selectors that hold it after its block has ended. */
  private final Map<Variable, Set<Variable>> holders = new LinkedHashMap<>();

  private HandleResolver(Lowering code) {
    this.code = code;
    this.handles = code.handles();
    this.holdings = new Holdings(handles);
  }

  static List<Stmt> resolve(Lowering code, List<Stmt> body) {
    if (code.handles().isEmpty()) {
      return body;
    }
    code.handles().requireNoComparedRows();
    HandleResolver resolver = new HandleResolver(code);
    List<Stmt> resolved = resolver.block(body, Cases.START);
    if (resolver.escaped.isEmpty()) {
      code.handles().requireNoComparedInputs(resolved);
      return resolver.pruned(resolved);
    }
    Variable array = resolver.escaped.iterator().next();
    return resolve(code, new Escapes(code, array, resolver.holders.get(array)).hoist(body));
  }

  private List<Stmt> block(List<Stmt> block, Cases start) {
    List<Stmt> resolved = new ArrayList<>();
    Cases cases = start;
    for (Stmt stmt : block) {
      if (!cases.all().isEmpty()) {
        noteHolders(cases);
        resolved.addAll(versions(stmt, cases));
        cases = holdings.after(stmt, cases);
      }
    }
    return resolved;
  }

  private void noteHolders(Cases cases) {
    cases
        .all()
        .forEach(
            one ->
                one.forEach(
                    (selector, held) -> {
                      if (held < 0) {
                        holders
                            .computeIfAbsent(handles.array(-held), key -> new HashSet<>())
                            .add(selector);
                      }
                    }));
  }

  private List<Stmt> versions(Stmt stmt, Cases cases) {
    List<Variable> selectors = decisive(stmt);
    Map<List<Integer>, Cases> groups = new LinkedHashMap<>();
    for (Map<Variable, Integer> one : cases.all()) {
      groups.merge(
          selectors.stream().map(one::get).map(Math::abs).toList(),
          new Cases(Set.of(one)),
          Cases::or);
    }
    List<Stmt> chain = List.of();
    List<List<Integer>> later = new ArrayList<>();
    for (List<Integer> held : List.copyOf(groups.keySet()).reversed()) {
      List<Stmt> version = List.of(statement(stmt, groups.get(held)));
      chain =
          later.isEmpty()
              ? version
              : List.of(new Stmt.If(test(selectors, held, later), version, chain, stmt.span()));
      later.add(held);
    }
    return chain;
  }

  /** Tests only as many selectors as it takes to tell one version from the others. */
  private static Expr test(List<Variable> selectors, List<Integer> held, List<List<Integer>> all) {
    List<List<Integer>> others = new ArrayList<>(all);
    List<Expr> tests = new ArrayList<>();
    for (int at = 0; at < selectors.size(); at++) {
      int place = at;
      if (others.removeIf(other -> !other.get(place).equals(held.get(place)))) {
        tests.add(holds(selectors.get(at), held.get(at)));
      }
    }
    return Integers.all(tests);
  }

  static Expr holds(Variable selector, int number) {
    return Exprs.binary(BinaryOp.EQUAL, Exprs.load(selector), Exprs.integer(number));
  }

  /** The selectors on which a loop or a plain statement depends, and which it leaves alone. */
  private List<Variable> decisive(Stmt stmt) {
    boolean isLoop = stmt instanceof Stmt.For || stmt instanceof Stmt.While;
    if (!isLoop && !Stmts.blocks(stmt).isEmpty()) {
      return List.of();
    }
    Set<Variable> used = Stmts.read(List.of(stmt));
    Set<Variable> changed = Stmts.written(List.of(stmt));
    used.addAll(changed);
    changed.addAll(Stmts.declared(List.of(stmt)));
    return used.stream()
        .flatMap(
            variable ->
                isLoop && handles.isSelector(variable)
                    ? Stream.of(variable)
                    : handles.of(variable).map(Handle::selector).stream())
        .filter(selector -> !changed.contains(selector))
        .distinct()
        .toList();
  }

  private Stmt statement(Stmt stmt, Cases before) {
    Cases inside =
        stmt instanceof Stmt.For || stmt instanceof Stmt.While
            ? holdings.after(stmt, before)
            : before;
    if (stmt instanceof Stmt.If branch) {
      return new Stmt.If(
          value(branch.condition(), before),
          block(branch.whenTrue(), before.where(branch.condition(), true)),
          block(branch.whenFalse(), before.where(branch.condition(), false)),
          branch.span());
    }
    for (Expr.Load target : Stmts.targets(stmt)) {
      if (!(choice(target, before) instanceof Expr.Load)) {
        return new Stmt.Require(Exprs.FALSE, target.variable().name() + " is null", stmt.span());
      }
    }
    return Stmts.mapBlocks(
        Stmts.mapExprs(
            stmt,
            operand -> value(operand, stmt instanceof Stmt.While ? inside : before),
            target -> (Expr.Load) value(target, before)),
        body -> block(body, inside));
  }

  private Expr value(Expr expr, Cases cases) {
    // A selector on its own is only copied. One that is compared must hold an array that exists.
    if (!(expr instanceof Expr.Load)) {
      for (Expr.Load load : Exprs.loads(expr)) {
        cases.all().stream()
            .map(one -> one.getOrDefault(load.variable(), 0))
            .filter(held -> held < 0)
            .forEach(held -> escaped.add(handles.array(-held)));
      }
    }
    return Exprs.mapLoads(expr, load -> choice(load, cases));
  }

  /** Selects among the arrays that a stand-in may stand for. Null has only zeros. */
  private Expr choice(Expr.Load load, Cases cases) {
    Optional<Handle> handle = handles.of(load.variable());
    if (handle.isEmpty()) {
      return load;
    }
    Variable selector = handle.get().selector();
    Optional<Expr> chosen = Optional.empty();
    for (int held : cases.all().stream().map(one -> one.get(selector)).distinct().toList()) {
      if (held < 0) {
        escaped.add(handles.array(-held));
      } else if (held > 0) {
        Expr own = in(handles.array(held), handle.get(), load);
        chosen =
            Optional.of(
                chosen.map(other -> Exprs.select(holds(selector, held), own, other)).orElse(own));
      }
    }
    return chosen.orElse(Exprs.constant(0, load.type()));
  }

  private Expr in(Variable array, Handle handle, Expr.Load load) {
    List<Expr> subscripts =
        Stream.<Expr>concat(
                handle.rows().subList(0, array.rank() - handle.rank()).reversed().stream()
                    .map(Exprs::load),
                load.subscripts().stream())
            .toList();
    return load.variable().equals(handle.elements())
        ? new Expr.Load(array, subscripts, load.span())
        : new References(code).length(new ArrayValue(array, subscripts));
  }

  /** Drops the selectors and rows that only feed each other. */
  private List<Stmt> pruned(List<Stmt> body) {
    List<Stmt> all = Stmts.all(body);
    Set<Variable> needed = new HashSet<>();
    for (int known = -1; known < needed.size(); ) {
      known = needed.size();
      needed.addAll(
          all.stream()
              .filter(stmt -> isNeeded(stmt, needed))
              .flatMap(stmt -> Stmts.readBy(stmt).stream())
              .collect(Collectors.toSet()));
    }
    return Stmts.rewrite(body, stmt -> isNeeded(stmt, needed) ? List.of(stmt) : List.of());
  }

  private boolean isNeeded(Stmt stmt, Set<Variable> needed) {
    Stream<Variable> subjects =
        stmt instanceof Stmt.Declare declare
            ? Stream.of(declare.variable())
            : Stmts.targets(stmt).stream().map(Expr.Load::variable);
    return subjects.allMatch(
        variable -> !handles.isPartOfAHandle(variable) || needed.contains(variable));
  }
}
