package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;

/** Which procedures of a program call which, by name. */
public final class CallGraph {
  private final Map<Callee, Set<Callee>> callees = new LinkedHashMap<>();
  private final Map<Callee, Set<Callee>> callers = new HashMap<>();

  private final WholeProgram program;

  public CallGraph(WholeProgram program) {
    this.program = program;
    for (Subprogram subprogram : program.subprograms()) {
      Set<Callee> called =
          calls(subprogram.body())
              .flatMap(call -> call.callee().stream())
              .collect(Collectors.toCollection(LinkedHashSet::new));
      callees.put(subprogram.callee(), called);
      called.forEach(
          callee ->
              callers
                  .computeIfAbsent(callee, key -> new LinkedHashSet<>())
                  .add(subprogram.callee()));
    }
  }

  public static Stream<Call> calls(List<Stmt> block) {
    return Stmts.all(block).stream().filter(Call.class::isInstance).map(Call.class::cast);
  }

  /** Those whose address is a value somewhere, or may come from outside. */
  public static Set<Callee> addressed(WholeProgram program) {
    Set<Callee> found = new LinkedHashSet<>();
    program.subprograms().forEach(subprogram -> found.addAll(addressed(subprogram.body())));
    program
        .residents()
        .forEach(resident -> found.addAll(addressed(List.copyOf(resident.initial()))));
    found.addAll(program.offered().keySet());
    return found;
  }

  public static Set<Callee> addressed(List<Stmt> block) {
    Set<Callee> found = new LinkedHashSet<>();
    Stmts.walk(
        block,
        stmt ->
            (stmt instanceof Call call && call.callee().isPresent()
                    ? call.arguments()
                    : Operands.of(stmt))
                .forEach(
                    operand ->
                        Operands.walk(
                            operand,
                            part -> {
                              if (part instanceof Address.Entry(Callee callee)) {
                                found.add(callee);
                              }
                            })));
    return found;
  }

  /** Those that a block calls by name or takes the address of. */
  public static Set<Callee> named(List<Stmt> block) {
    Set<Callee> found = addressed(block);
    calls(block).forEach(call -> call.callee().ifPresent(found::add));
    return found;
  }

  /** Without the procedures that nothing calls or points to. */
  public static WholeProgram pruned(WholeProgram program) {
    Set<Callee> roots = addressed(program);
    roots.add(program.entry().callee());
    Set<Callee> kept = new CallGraph(program).below(roots);
    return program.with(
        program.subprograms().stream()
            .filter(subprogram -> kept.contains(subprogram.callee()))
            .toList());
  }

  /** Some procedures, and all that they call. */
  public Set<Callee> below(Collection<Callee> some) {
    return Closure.of(some, callee -> callees.getOrDefault(callee, Set.of()));
  }

  /** Some procedures, and all that call them. */
  public Set<Callee> above(Collection<Callee> some) {
    return Closure.of(some, this::callers);
  }

  /** The procedures that may come to a statement of some kind, also through their calls. */
  public Set<Callee> reaching(Predicate<Stmt> kind) {
    return above(program.where(subprogram -> Stmts.all(subprogram.body()).stream().anyMatch(kind)));
  }

  public Set<Callee> callers(Callee callee) {
    return callers.getOrDefault(callee, Set.of());
  }

  /** Those with a body, each after what it calls, as far as recursion allows. */
  public List<Callee> leavesFirst() {
    List<Callee> order = new ArrayList<>();
    Set<Callee> seen = new HashSet<>();
    callees.keySet().forEach(callee -> visit(callee, seen, order));
    return order;
  }

  private void visit(Callee callee, Set<Callee> seen, List<Callee> order) {
    if (callees.containsKey(callee) && seen.add(callee)) {
      callees.get(callee).forEach(inner -> visit(inner, seen, order));
      order.add(callee);
    }
  }

  /**
   * Summarises each procedure from the leaves up, and again while recursion changes a summary.
   *
   * @param widen adds an older summary to a new one
   */
  <T> void solve(Map<Callee, T> known, Function<Callee, T> summarise, BiConsumer<T, T> widen) {
    Set<Callee> pending = new LinkedHashSet<>(leavesFirst());
    for (Iterator<Callee> next = pending.iterator(); next.hasNext(); next = pending.iterator()) {
      Callee callee = next.next();
      next.remove();
      T summary = summarise.apply(callee);
      Optional.ofNullable(known.get(callee)).ifPresent(old -> widen.accept(summary, old));
      if (!summary.equals(known.put(callee, summary))) {
        pending.addAll(callers(callee));
      }
    }
  }

  /** At least one procedure of each cycle of calls. */
  public Set<Callee> recursive() {
    Set<Callee> done = new HashSet<>();
    Set<Callee> found = new HashSet<>();
    for (Callee callee : leavesFirst()) {
      callees.get(callee).stream()
          .filter(inner -> callees.containsKey(inner) && !done.contains(inner))
          .forEach(found::add);
      done.add(callee);
    }
    return found;
  }

  /**
   * How many statements a procedure would have with all its calls inlined, but for those that
   * recur.
   */
  public static double inlinedSize(WholeProgram program) {
    Map<Callee, Subprogram> bodies = program.bodies();
    Map<Callee, Double> sizes = new HashMap<>();
    for (Callee callee : new CallGraph(program).leavesFirst()) {
      sizes.put(
          callee,
          Stmts.all(bodies.get(callee).body()).stream()
              .mapToDouble(
                  stmt ->
                      stmt instanceof Call call
                          ? call.callee().map(sizes::get).orElse(1.0)
                          : stmt instanceof Declare || stmt instanceof Create ? 0 : 1)
              .sum());
    }
    return sizes.get(program.entry().callee());
  }
}
