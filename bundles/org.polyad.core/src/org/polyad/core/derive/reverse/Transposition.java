package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.derive.rules.Chain;
import org.polyad.core.derive.rules.Kinks;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.derive.rules.Varied;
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
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/** The adjoint of one statement: its reads become increments, and its write becomes a read. */
final class Transposition {
  private final Context context;
  private final ValueRecovery values;
  private final Site site;
  private final Varied varied;
  private final Span span;
  private final Predicate<Load> collides;

  /** One block of the adjoint, while it is being put together. */
  private record Block(
      List<Expr> guards, List<Stmt> definitions, Map<Load, Expr> terms, List<Stmt> choices) {
    Block(List<Expr> guards) {
      this(guards, new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>());
    }
  }

  /**
   * The test picks the reads whose increments need protection in a loop that the user has declared
   * parallel.
   */
  Transposition(Context context, ValueRecovery values, Site site, Predicate<Load> collides) {
    this.context = context;
    this.values = values;
    this.site = site;
    this.varied = new Varied(context.activity(), site.stmt());
    this.span = site.stmt().span();
    this.collides = collides;
  }

  /** For an assignment, which {@code overwrites}, or an increment. */
  List<Stmt> of(Load target, Expr value, boolean overwrites) {
    Load adjoint = adjointOf(target);
    List<Stmt> zeroing =
        overwrites ? List.of(new Assign(adjoint, Reals.zero(target.type()), span)) : List.of();
    if (!context.activity().variedIn(site.stmt()).contains(target.variable())) {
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
  List<Stmt> spread(Expr value, Expr seed) {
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
                    adjointOf(term.getKey()), term.getValue(), collides.test(term.getKey()), span))
        .toList();
  }

  private Load adjointOf(Load load) {
    return context.derivatives().of(values.place(site, load, ValueRecovery.REVERSE));
  }

  private void collect(Expr expr, Chain seed, Block block) {
    if (!varied.test(expr)) {
      return;
    }
    if (expr instanceof Load load) {
      block.terms().merge(load, seed.finish(load.type()), Reals::plus);
      return;
    }
    Chain scaled = times(seed, expr, Partials.sharedFactor(expr, part -> values.of(site, part)));
    Chain shared =
        varied.operands(expr).size() > 1 ? scaled.with(named(scaled.product(), block)) : scaled;
    Optional<Select> choice = Carriers.asChoice(expr);
    if (choice.isPresent()) {
      Expr passed =
          Kinks.passed(
              expr, shared.product(), part -> values.of(site, part), it -> named(it, block));
      block.choices().add(branch(choice.get(), shared.with(passed), block.guards()));
      return;
    }
    for (int at : varied.operands(expr)) {
      Expr operand = Carriers.operands(expr).get(at);
      Expr slope = Partials.slope(expr, at, part -> values.of(site, part));
      if (!Exprs.is(slope, 0)) {
        collect(operand, times(shared, expr, slope).as(operand.type()), block);
      }
    }
  }

  private Chain times(Chain seed, Expr node, Expr slope) {
    boolean mayBeDiscarded = !context.kept().test(site.stmt());
    return Exprs.is(slope, 1)
        ? seed
        : seed.times(slope, derivative -> Partials.apply(node, derivative, slope, mayBeDiscarded));
  }

  private If branch(Select choice, Chain seed, List<Expr> guards) {
    Function<Expr, List<Expr>> under =
        test -> Stream.concat(guards.stream(), Stream.of(test)).toList();
    return new If(
        values.condition(site, guards, choice.condition(), ValueRecovery.REVERSE),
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
