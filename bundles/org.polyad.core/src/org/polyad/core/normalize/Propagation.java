package org.polyad.core.normalize;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Replaces integer scalars by their definitions, so that subscripts and bounds speak of counters
 * and parameters.
 */
public final class Propagation {
  private static final int LARGEST_DEFINITION = 40;

  /** A bound on the definitions at hand keeps a very long function from taking quadratic time. */
  private static final int MOST_DEFINITIONS = 200;

  private final Map<Variable, Variable> reshaped = new HashMap<>();

  private final Set<Variable> written;

  private Propagation(Set<Variable> written) {
    this.written = written;
  }

  /** The block must hold no exit, and declare each variable once. */
  public static List<Stmt> apply(List<Stmt> block) {
    return Simplifier.simplify(
        new Propagation(Stmts.written(block)).block(block, new LinkedHashMap<>()));
  }

  private List<Stmt> block(List<Stmt> block, Map<Variable, Expr> known) {
    return block.stream().map(stmt -> statement(stmt, known)).toList();
  }

  private Stmt statement(Stmt original, Map<Variable, Expr> known) {
    if (original instanceof For || original instanceof While) {
      forget(known, Stmts.written(List.of(original)));
    }
    Stmt stmt =
        Stmts.mapExprs(original, value -> substitute(value, known), target -> place(target, known));
    switch (stmt) {
      case Declare declare when declare.variable().isScalar() ->
          define(known, declare.variable(), Exprs.constant(0, declare.variable().type()));
      case Declare declare -> {
        return new Declare(reshape(declare.variable(), known), declare.span());
      }
      case Assign assign when assign.target().variable().isScalar() ->
          define(known, assign.target().variable(), assign.value());
      case Increment add
          when known.containsKey(add.target().variable())
              && add.target().type().isExactInteger()
              && !add.atomic() -> {
        Expr sum = substitute(Exprs.binary(BinaryOp.ADD, add.target(), add.value()), known);
        define(known, add.target().variable(), sum);
        return new Assign(add.target(), sum, add.span());
      }
      case If branch -> {
        return branch(branch, known);
      }
      default ->
          forget(
              known, Stmts.targets(stmt).stream().map(Load::variable).collect(Collectors.toSet()));
    }
    Stmt result = Stmts.mapBlocks(stmt, inner -> block(inner, new LinkedHashMap<>(known)));
    return result instanceof For loop
        ? loop.run(loop.execution().with(old -> reshaped.getOrDefault(old, old)))
        : result;
  }

  private If branch(If branch, Map<Variable, Expr> known) {
    Map<Variable, Expr> ifTrue = new LinkedHashMap<>(known);
    Map<Variable, Expr> ifFalse = new LinkedHashMap<>(known);
    If result =
        new If(
            branch.condition(),
            block(branch.whenTrue(), ifTrue),
            block(branch.whenFalse(), ifFalse),
            branch.span());
    Set<Variable> inner = Stmts.declared(List.of(branch));
    forget(ifTrue, inner);
    forget(ifFalse, inner);
    boolean lasting = !Exprs.reads(branch.condition(), Stmts.written(List.of(branch))::contains);
    known.clear();
    ifTrue.forEach(
        (variable, yes) -> {
          Expr no = ifFalse.get(variable);
          if (yes.equals(no)) {
            known.put(variable, yes);
          } else if (no != null && lasting) {
            remember(known, variable, Simplifier.simplify(new Select(branch.condition(), yes, no)));
          }
        });
    return result;
  }

  private Variable reshape(Variable array, Map<Variable, Expr> known) {
    // An extent must keep its value for as long as the array lives, as what is never written surely
    // does.
    UnaryOperator<Expr> change =
        extent -> {
          Expr defined = substitute(extent, known);
          return Exprs.reads(defined, written::contains) ? extent : defined;
        };
    if (array.knownExtents().stream().allMatch(extent -> change.apply(extent).equals(extent))) {
      return array;
    }
    Variable other = array.reshaped(change);
    reshaped.put(array, other);
    return other;
  }

  private Load place(Load load, Map<Variable, Expr> known) {
    return load.at(
            load.subscripts().stream().map(subscript -> substitute(subscript, known)).toList())
        .in(reshaped.getOrDefault(load.variable(), load.variable()));
  }

  private Expr substitute(Expr expr, Map<Variable, Expr> known) {
    return Simplifier.simplify(
        Exprs.mapLoads(
            expr,
            load ->
                known.getOrDefault(
                    load.variable(),
                    load.in(reshaped.getOrDefault(load.variable(), load.variable())))));
  }

  private static void define(Map<Variable, Expr> known, Variable variable, Expr value) {
    if (!variable.type().isReal()) {
      forget(known, Set.of(variable));
      remember(known, variable, value);
    }
  }

  private static void remember(Map<Variable, Expr> known, Variable variable, Expr value) {
    boolean pure =
        !Exprs.contains(
            value,
            part ->
                part.type().isReal()
                    || part instanceof Load load
                        && (!load.variable().isScalar() || load.variable().equals(variable)));
    if (pure && Exprs.size(value) <= LARGEST_DEFINITION) {
      if (known.size() >= MOST_DEFINITIONS) {
        known.keySet().stream()
            .filter(old -> Exprs.is(known.getOrDefault(old, value), 0))
            .findFirst()
            .or(() -> known.keySet().stream().findFirst())
            .ifPresent(known::remove);
      }
      known.put(variable, value);
    }
  }

  private static void forget(Map<Variable, Expr> known, Set<Variable> changed) {
    if (changed.stream().anyMatch(variable -> variable.isScalar() && !variable.type().isReal())) {
      known
          .entrySet()
          .removeIf(
              entry ->
                  changed.contains(entry.getKey())
                      || Exprs.reads(entry.getValue(), changed::contains));
    }
  }
}
