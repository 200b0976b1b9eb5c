package org.polyad.core.schedule.common;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;

/**
 * Writes the values of a loop's increments and tests without the loop's own scalars, so that they
 * can be computed before it.
 */
public final class ForwardSubstitution {
  private static final int LARGEST = 300;

  /** An expression, with the reads in the loop that it stands for. */
  private record Value(Expr expr, Set<Access> reads) {}

  private final LoopModel model;
  private final Accesses accesses;
  private final Map<Stmt, Value> values = new IdentityHashMap<>();
  private final Map<Access, Boolean> early = new HashMap<>();

  public ForwardSubstitution(LoopModel model) {
    this.model = model;
    this.accesses = model.accesses();
    block(model.loop().body(), new HashMap<>());
  }

  /**
   * The value of an increment or the test of a branch, if all that it reads is as it was when the
   * loop began.
   */
  public Optional<Expr> onEntry(Stmt stmt) {
    return Optional.ofNullable(values.get(stmt))
        .filter(
            value ->
                value.reads().stream()
                    .allMatch(
                        read ->
                            early.computeIfAbsent(
                                read, key -> model.lifetimes().seesEntryValue(read, 0))))
        .map(Value::expr);
  }

  /** The same value, wherever it may be computed. */
  public Optional<Expr> inlined(Stmt stmt) {
    return Optional.ofNullable(values.get(stmt)).map(Value::expr);
  }

  /** The reads in the loop that such a value stands for. */
  public Set<Access> reads(Stmt stmt) {
    return Optional.ofNullable(values.get(stmt)).map(Value::reads).orElse(Set.of());
  }

  /** Whether all that such a value reads is the same when the loop has ended. */
  public boolean survives(Stmt stmt) {
    return Optional.ofNullable(values.get(stmt))
        .filter(value -> value.reads().stream().allMatch(model.lifetimes()::survives))
        .isPresent();
  }

  private void block(List<Stmt> block, Map<Variable, Value> known) {
    for (Stmt stmt : block) {
      switch (stmt) {
        case Declare declare when declare.variable().isScalar() ->
            known.put(
                declare.variable(),
                new Value(Exprs.constant(0, declare.variable().type()), Set.of()));
        case Assign assign ->
            set(known, assign.target().variable(), inline(stmt, assign.value(), known));
        case Increment add -> {
          Optional<Value> value = inline(stmt, add.value(), known);
          value.ifPresent(inlined -> values.put(stmt, inlined));
          Optional<Value> old =
              Optional.ofNullable(known.get(add.target().variable()))
                  .filter(sum -> add.target().type().isReal());
          set(
              known,
              add.target().variable(),
              old.flatMap(
                  left ->
                      value.map(
                          right -> join(Reals.plus(left.expr(), right.expr()), left, right))));
        }
        case If branch -> branch(branch, known);
        default -> {
          known.keySet().removeAll(Stmts.written(List.of(stmt)));
          Stmts.blocks(stmt).forEach(inner -> block(inner, new HashMap<>(known)));
        }
      }
    }
  }

  private void branch(If branch, Map<Variable, Value> known) {
    Optional<Value> test = inline(branch, branch.condition(), known);
    test.ifPresent(inlined -> values.put(branch, inlined));
    Map<Variable, Value> ifTrue = new HashMap<>(known);
    Map<Variable, Value> ifFalse = new HashMap<>(known);
    block(branch.whenTrue(), ifTrue);
    block(branch.whenFalse(), ifFalse);
    for (Variable variable : Stmts.written(List.of(branch))) {
      Value yes = ifTrue.get(variable);
      Value no = ifFalse.get(variable);
      set(
          known,
          variable,
          yes == null || no == null
              ? Optional.empty()
              : test.map(
                  choice ->
                      join(new Select(choice.expr(), yes.expr(), no.expr()), choice, yes, no)));
    }
  }

  private void set(Map<Variable, Value> known, Variable variable, Optional<Value> value) {
    known.remove(variable);
    value
        .filter(
            found ->
                variable.isScalar()
                    && accesses.declaration(variable).isPresent()
                    && Exprs.size(found.expr()) <= LARGEST)
        .ifPresent(found -> known.put(variable, found));
  }

  private static Value join(Expr expr, Value... parts) {
    return new Value(
        expr, Stream.of(parts).flatMap(part -> part.reads().stream()).collect(Collectors.toSet()));
  }

  private Optional<Value> inline(Stmt stmt, Expr expr, Map<Variable, Value> known) {
    List<Load> loads = Exprs.loads(expr);
    Set<Access> reads = new HashSet<>();
    Map<Variable, Expr> definitions = new HashMap<>();
    for (Access read : accesses.of(stmt)) {
      if (read.writes() || !loads.contains(read.load())) {
        continue;
      }
      if (known.containsKey(read.variable())) {
        Value definition = known.get(read.variable());
        reads.addAll(definition.reads());
        definitions.put(read.variable(), definition.expr());
      } else if (accesses
          .declaration(read.variable())
          .filter(site -> site.stmt() instanceof Declare)
          .isPresent()) {
        return Optional.empty();
      } else {
        reads.add(read);
      }
    }
    return Optional.of(new Value(Exprs.substitute(expr, definitions), reads));
  }
}
