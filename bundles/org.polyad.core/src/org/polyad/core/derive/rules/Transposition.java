package org.polyad.core.derive.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/** The adjoint of one statement: its reads become increments, and its write becomes a read. */
public final class Transposition {
  private final Setting setting;
  private final Varied varied;
  private final Span span;

  /** Where the reverse sweep finds things for the statement. */
  public interface Setting {
    /** The value that a part of the statement had. */
    Expr value(Expr part);

    /** The outcome that a test had, under some other tests of the statement. */
    Expr outcome(List<Expr> guards, Expr test);

    Load adjointOf(Load load);

    /** Whether the statement's value is sure to reach an output. */
    boolean isKept();

    /**
     * Whether the increment for a read needs protection in a loop that the user has declared
     * parallel.
     */
    boolean collides(Load read);
  }

  /** One block of the adjoint, while it is being put together. */
  private record Block(
      List<Expr> guards, List<Stmt> definitions, Map<Load, Expr> terms, List<Stmt> choices) {
    Block(List<Expr> guards) {
      this(guards, new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>());
    }
  }

  public Transposition(Setting setting, Varied varied, Span span) {
    this.setting = setting;
    this.varied = varied;
    this.span = span;
  }

  /** For an assignment, which {@code overwrites}, or an increment. */
  public List<Stmt> of(Load target, Expr value, boolean overwrites) {
    Load adjoint = setting.adjointOf(target);
    List<Stmt> zeroing =
        overwrites ? List.of(new Assign(adjoint, Reals.zero(target.type()), span)) : List.of();
    if (!varied.test(target)) {
      return Subexpressions.shareAndInvert(Stmts.concat(spread(value, adjoint), zeroing));
    }
    // The value may read the very element that is written, so the seed is taken out first.
    Variable seed = Variable.scalar("seed", target.type(), Span.NONE);
    Block block = new Block(List.of());
    block.terms().put(target, Reals.zero(target.type()));
    collect(value, Chain.through(value, Exprs.load(seed)), block);
    List<Stmt> rest =
        Stream.of(block.definitions(), zeroing, increments(block), block.choices())
            .flatMap(List::stream)
            .toList();
    return Stmts.concat(Stmts.define(seed, adjoint, span), Subexpressions.shareAndInvert(rest));
  }

  /**
   * Adds a seed, times the slopes of an expression of this statement, to the adjoints of what it
   * reads.
   */
  public List<Stmt> spread(Expr value, Expr seed) {
    return block(value, Chain.through(value, seed), List.of());
  }

  private List<Stmt> block(Expr value, Chain seed, List<Expr> guards) {
    Block block = new Block(guards);
    collect(value, seed, block);
    return Stream.of(block.definitions(), increments(block), block.choices())
        .flatMap(List::stream)
        .toList();
  }

  private List<Stmt> increments(Block block) {
    return block.terms().entrySet().stream()
        .filter(term -> !Exprs.is(term.getValue(), 0))
        .<Stmt>map(
            term ->
                new Increment(
                    setting.adjointOf(term.getKey()),
                    term.getValue(),
                    setting.collides(term.getKey()),
                    span))
        .toList();
  }

  private void collect(Expr expr, Chain seed, Block block) {
    if (!varied.test(expr)) {
      return;
    }
    if (expr instanceof Load load) {
      block.terms().merge(load, seed.finish(load.type()), Reals::plus);
      return;
    }
    Chain scaled = times(seed, expr, Partials.sharedFactor(expr, setting::value));
    Chain shared =
        varied.operands(expr).size() > 1 ? scaled.with(named(scaled.product(), block)) : scaled;
    Optional<Select> choice = Carriers.asChoice(expr);
    if (choice.isPresent()) {
      Expr passed = Kinks.passed(expr, shared.product(), setting::value, it -> named(it, block));
      block.choices().add(branch(choice.get(), shared.with(passed), block.guards()));
      return;
    }
    for (int at : varied.operands(expr)) {
      Expr operand = Carriers.operands(expr).get(at);
      Expr slope = Partials.slope(expr, at, setting::value);
      if (!Exprs.is(slope, 0)) {
        collect(operand, times(shared, expr, slope).as(operand.type()), block);
      }
    }
  }

  private Chain times(Chain seed, Expr node, Expr slope) {
    boolean mayBeDiscarded = !setting.isKept();
    return Exprs.is(slope, 1)
        ? seed
        : seed.times(slope, derivative -> Partials.apply(node, derivative, slope, mayBeDiscarded));
  }

  private If branch(Select choice, Chain seed, List<Expr> guards) {
    Function<Expr, List<Expr>> under =
        test -> Stream.concat(guards.stream(), Stream.of(test)).toList();
    return new If(
        setting.outcome(guards, choice.condition()),
        block(choice.whenTrue(), seed, under.apply(choice.condition())),
        block(choice.whenFalse(), seed, under.apply(Integers.not(choice.condition()))),
        span);
  }

  /** A seed that several operands share is computed once. */
  private Expr named(Expr seed, Block block) {
    if (Reals.cost(seed) == 0) {
      return seed;
    }
    Variable name = Variable.scalar("part", seed.type(), Span.NONE);
    block.definitions().addAll(Stmts.define(name, seed, span));
    return Exprs.load(name);
  }
}
