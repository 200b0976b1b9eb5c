package org.polyad.core.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.isl.AstExpr;
import org.polyad.isl.AstNode;

/** Turns what isl's code generator writes back into the IR. */
final class LoopWriter {
  private final Region region;
  private final List<String> counterNames;
  private final Span span;
  private final Type type;
  private final Map<String, Variable> counters = new HashMap<>();
  private boolean harmless = true;

  /** The names are for the counters, by their place in the schedule. */
  LoopWriter(Region region, List<String> counterNames, Span span) {
    this.region = region;
    this.counterNames = counterNames;
    this.span = span;
    this.type =
        region.accesses().hasWideIndex() || hasOpenLimit(region.accesses()) ? Type.LONG : Type.INT;
  }

  /**
   * Whether some integer only limits the work, in a test or in a least or a greatest value. Callers
   * pass INT_MAX there for "no limit", and isl's bounds add to it.
   */
  private static boolean hasOpenLimit(Accesses accesses) {
    Set<Variable> sizes = new HashSet<>();
    Set<Variable> limits = new HashSet<>();
    for (Variable variable : accesses.variables()) {
      for (Access access : accesses.to(variable)) {
        access.load().subscripts().forEach(subscript -> collectSizes(subscript, sizes));
        if (access.site().stmt() instanceof For loop) {
          Stmts.operands(loop).forEach(bound -> collectSizes(bound, sizes));
        }
        if (variable.isScalar()
            && variable.type().isExactInteger()
            && accesses.leavesAlone(variable)
            && (access.site().stmt() instanceof For || access.site().stmt() instanceof If)) {
          limits.add(variable);
        }
        access.guards().stream()
            .flatMap(guard -> Exprs.loads(guard).stream())
            .map(Expr.Load::variable)
            .filter(
                read ->
                    read.isScalar() && read.type().isExactInteger() && accesses.leavesAlone(read))
            .forEach(limits::add);
      }
    }
    return !sizes.containsAll(limits);
  }

  private static void collectSizes(Expr expr, Set<Variable> sizes) {
    if (expr instanceof Expr.Load load) {
      sizes.add(load.variable());
    }
    if (!(expr instanceof Expr.Select)
        && !(expr instanceof Expr.Binary bound
            && (bound.op() == BinaryOp.MIN || bound.op() == BinaryOp.MAX))) {
      Exprs.children(expr).forEach(child -> collectSizes(child, sizes));
    }
  }

  /**
   * The code, unless it would evaluate a parameter that could trap or that the region itself
   * computes.
   */
  <T> Optional<T> ifHarmless(T code) {
    return harmless ? Optional.of(code) : Optional.empty();
  }

  /** The function gives the code of a numbered statement at some coordinates. */
  List<Stmt> block(List<AstNode> nodes, BiFunction<Integer, List<Expr>, List<Stmt>> statement) {
    List<Stmt> block = new ArrayList<>();
    for (AstNode node : nodes) {
      block.addAll(
          switch (node) {
            case AstNode.Instance instance ->
                statement.apply(
                    instance.statement(), instance.coordinates().stream().map(this::expr).toList());
            case AstNode.Branch branch ->
                List.of(
                    new If(
                        condition(branch.condition()),
                        block(branch.whenTrue(), statement),
                        block(branch.whenFalse(), statement),
                        span));
            case AstNode.Loop loop -> {
              Variable counter =
                  Variable.scalar(
                      counterNames.get(Integer.parseInt(loop.counter().substring(1))),
                      type,
                      Span.NONE);
              counters.put(loop.counter(), counter);
              yield List.of(
                  new For(
                      counter,
                      Exprs.cast(type, expr(loop.first())),
                      Exprs.cast(type, expr(loop.last())),
                      loop.step(),
                      block(loop.body(), statement),
                      span));
            }
          });
    }
    return block;
  }

  Expr condition(AstExpr ast) {
    return Simplifier.simplify(Exprs.cast(Type.BOOL, expr(ast)));
  }

  Expr expr(AstExpr ast) {
    return switch (ast) {
      case AstExpr.Constant constant -> {
        harmless &= type == Type.LONG || constant.value() == (int) constant.value();
        yield new IntConst(constant.value(), type);
      }
      case AstExpr.Name name ->
          Optional.ofNullable(counters.get(name.name()))
              .<Expr>map(Exprs::load)
              .orElseGet(() -> parameter(name.name()));
      case AstExpr.Operation operation ->
          Simplifier.simplify(
              counterFirst(
                  operation(
                      operation.operator(),
                      operation.operands().stream().map(this::expr).toList())));
    };
  }

  /** Where isl writes n &gt;= j + 2, a person writes j &lt;= n - 2. */
  private Expr counterFirst(Expr expr) {
    if (!(expr instanceof Expr.Binary test && test.op().isComparison())) {
      return expr;
    }
    Linear gap = Linear.of(test.left()).minus(Linear.of(test.right()));
    List<Expr> mentioned =
        counters.values().stream().<Expr>map(Exprs::load).filter(gap.terms()::containsKey).toList();
    long factor = mentioned.size() == 1 ? gap.terms().getOrDefault(mentioned.getFirst(), 0L) : 0;
    if (Math.abs(factor) != 1) {
      return expr;
    }
    BinaryOp mirrored =
        switch (test.op()) {
          case LESS -> BinaryOp.GREATER;
          case LESS_EQUAL -> BinaryOp.GREATER_EQUAL;
          case GREATER -> BinaryOp.LESS;
          case GREATER_EQUAL -> BinaryOp.LESS_EQUAL;
          default -> test.op();
        };
    return Exprs.binary(
        factor > 0 ? test.op() : mirrored,
        mentioned.getFirst(),
        gap.without(mentioned.getFirst()).times(-factor).toExpr(test.left().type()));
  }

  private Expr parameter(String name) {
    Expr value = region.symbols().value(name);
    harmless &= Integers.isHarmless(value) && region.accesses().isInvariant(value);
    return Exprs.cast(Exprs.common(type, value.type()) == Type.INT ? Type.INT : Type.LONG, value);
  }

  private static Expr operation(AstExpr.Operator operator, List<Expr> operands) {
    Function<BinaryOp, Expr> fold =
        op ->
            operands.stream().reduce((left, right) -> Exprs.binary(op, left, right)).orElseThrow();
    return switch (operator) {
      case AND, AND_THEN -> fold.apply(BinaryOp.AND);
      case OR, OR_ELSE -> fold.apply(BinaryOp.OR);
      case MAX -> fold.apply(BinaryOp.MAX);
      case MIN -> fold.apply(BinaryOp.MIN);
      case ADD -> fold.apply(BinaryOp.ADD);
      case SUBTRACT -> fold.apply(BinaryOp.SUBTRACT);
      case MULTIPLY -> fold.apply(BinaryOp.MULTIPLY);
      case EXACT_DIVIDE, POSITIVE_DIVIDE -> fold.apply(BinaryOp.DIVIDE);
      case FLOOR_DIVIDE -> fold.apply(BinaryOp.FLOOR_DIVIDE);
      case POSITIVE_REMAINDER, ZERO_REMAINDER -> fold.apply(BinaryOp.REMAINDER);
      case EQUAL -> fold.apply(BinaryOp.EQUAL);
      case LESS_EQUAL -> fold.apply(BinaryOp.LESS_EQUAL);
      case LESS -> fold.apply(BinaryOp.LESS);
      case GREATER_EQUAL -> fold.apply(BinaryOp.GREATER_EQUAL);
      case GREATER -> fold.apply(BinaryOp.GREATER);
      case NEGATE -> Exprs.unary(UnaryOp.NEGATE, operands.getFirst());
      case CONDITIONAL, SELECT -> Exprs.select(operands.get(0), operands.get(1), operands.get(2));
      case CALL -> throw new IllegalArgumentException("a call is no value");
    };
  }
}
