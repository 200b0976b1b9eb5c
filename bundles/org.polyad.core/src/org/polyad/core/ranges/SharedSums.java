package org.polyad.core.ranges;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Usage;

/**
 * Lets callers pass one derivative for two inputs that are only read. The code only adds to such
 * arrays, so it is right as it stands, provided that a loop which adds to two of them runs in
 * order.
 *
 * <pre>
 * simd for (i...) { xb[i] += a; yb[n - i] += b; }   becomes   if (shared) for ... else simd for ...
 * </pre>
 *
 * @param kinds the arrays that may overlap others of their kind
 * @param flag an INT, which the printer must set to whether any do; nothing if no loop cares
 * @param body the routine's, with loops that ask the flag
 */
public record SharedSums(
    Map<Variable, Routine.Kind> kinds, Optional<Variable> flag, List<Stmt> body) {
  /**
   * The arrays that may be shared. The rows of one table may also be each other. An adjoint that
   * users give only adds to them too.
   */
  public static Map<Variable, Routine.Kind> in(Routine routine) {
    Set<Variable> changed = Stmts.written(routine.footprint().body());
    changed.addAll(Stmts.written(routine.procedure().body()));
    Accesses accesses = new Accesses(routine.procedure().body());
    Map<Variable, Routine.Kind> kinds = new LinkedHashMap<>();
    for (Family family : Family.all(routine)) {
      for (Variable member : family.members()) {
        List<Access> uses = accesses.to(member);
        if (family.kinds().containsKey(member)
            && !changed.contains(family.source())
            && !uses.isEmpty()
            && uses.stream()
                .allMatch(use -> use.kind() == Access.Kind.INCREMENT || use.anywhere())) {
          kinds.put(member, family.kinds().get(member));
        }
      }
    }
    kinds.keySet().retainAll(rivals(kinds.keySet(), kinds));
    return kinds;
  }

  /** For a target that has vector {@code lanes}, or only threads. */
  public static SharedSums of(Routine routine, boolean lanes) {
    Map<Variable, Routine.Kind> kinds = in(routine);
    List<Stmt> body = routine.procedure().body();
    if (kinds.isEmpty() || !routine.request().parallel()) {
      return new SharedSums(kinds, Optional.empty(), body);
    }
    Variable flag = Variable.scalar("shared", Type.INT, Span.NONE);
    Expr shared = Exprs.cast(Type.BOOL, Exprs.load(flag));
    List<Stmt> versions =
        Stmts.rewrite(
            body,
            stmt ->
                List.of(stmt instanceof For loop ? inOrderIf(loop, shared, kinds, lanes) : stmt));
    return new SharedSums(
        kinds, Optional.of(flag).filter(Usage.mentioned(versions)::contains), versions);
  }

  /** Those of some arrays that could overlap another of them. */
  private static Set<Variable> rivals(Set<Variable> arrays, Map<Variable, Routine.Kind> kinds) {
    Map<List<Object>, List<Variable>> alike =
        arrays.stream()
            .filter(kinds::containsKey)
            .collect(
                Collectors.groupingBy(
                    array -> List.of(array.type(), Objects.requireNonNull(kinds.get(array)))));
    return alike.values().stream()
        .filter(some -> some.size() > 1 || some.getFirst().layout() == Variable.Layout.ROWS)
        .flatMap(List::stream)
        .collect(Collectors.toSet());
  }

  /** An innermost loop may have vector lanes, which no clause turns off. */
  private static Stmt inOrderIf(
      For loop, Expr shared, Map<Variable, Routine.Kind> kinds, boolean lanes) {
    boolean threads = loop.execution() instanceof Execution.Threads;
    if (!threads && !(lanes && loop.execution() instanceof Execution.Lanes)
        || rivals(Stmts.written(loop.body()), kinds).isEmpty()) {
      return loop;
    }
    if (threads
        && (!lanes
            || Stmts.all(loop.body()).stream()
                .anyMatch(stmt -> stmt instanceof For || stmt instanceof While))) {
      return ThreadCopies.onThreadsIf(loop, Integers.not(shared));
    }
    List<Stmt> plain = List.of(loop.run(Execution.IN_ORDER));
    return new If(
        Integers.not(shared),
        List.of(loop),
        Freshen.apply(plain, Stmts.declared(plain)),
        loop.span());
  }
}
