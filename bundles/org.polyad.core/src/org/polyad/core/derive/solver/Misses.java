package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * The test that a loop has come near its solution. An element misses if one more step shows it to
 * be far from there, on its own scale. An adjoint weighs each miss by the element's adjoint, which
 * makes misses of different units comparable, and drops those that no output sees.
 *
 * <p>A value on its way to zero has no scale of its own, and looks just like Newton's method on its
 * way down from a huge guess. A step from a far smaller value tells them apart. One that is zero
 * but for rounding has no scale either. It moves no more than it does when the last digits of the
 * state change.
 */
public final class Misses {
  /** The {@link Rounds#slowness} of a step that leaves next to nothing of an error. */
  private static final double QUICK = 1.3;

  /**
   * An element of the state.
   *
   * @param now holds it after one more step
   * @param stepped room to keep that
   * @param weight a gauge, or one
   */
  public record Element(Load now, Load stepped, Load solved, Load guess, Expr weight) {}

  /** Makes loops that run some code on each element of a variable. */
  @FunctionalInterface
  public interface Walk {
    List<Stmt> each(Function<Element, List<Stmt>> code);
  }

  /** A variable, with the weighted sums of its misses and of its sizes. */
  private record Part(Walk walk, Variable room, Load miss, Load size) {}

  private final MarkedLoop marked;
  private final Unknowns unknowns;
  private final Span span;
  private final Load slowness = Terms.frozen("slowness", Type.DOUBLE);
  private final Load doubtful = Terms.frozen("doubtful", Type.LONG);
  private final Map<Variable, Part> parts = new LinkedHashMap<>();

  public Misses(MarkedLoop marked) {
    this.marked = marked;
    this.unknowns = marked.unknowns();
    this.span = marked.loop().span();
  }

  /**
   * @param room a frozen local, which holds each {@link Element#stepped}
   */
  public void add(Variable variable, Variable room, Walk walk) {
    if (unknowns.isGain(variable)) {
      return;
    }
    Type type = Exprs.common(variable.type(), Type.DOUBLE);
    String name = variable.name();
    parts.put(
        variable,
        new Part(walk, room, Terms.gauge(name + "_miss", type), Terms.gauge(name + "_size", type)));
  }

  /**
   * Follows the rounds and one more step, and may leave anything in the state.
   *
   * @param converged see {@link MarkedLoop#converged}
   * @param restoring puts back all that a step has changed
   * @param step computes the values of one, and maybe more
   */
  public List<Stmt> code(Rounds rounds, Expr converged, List<Stmt> restoring, List<Stmt> step) {
    if (parts.isEmpty()) {
      return List.of();
    }
    List<Stmt> code = new ArrayList<>();
    if (marked.retreats()) {
      code.add(new Require(converged, Terms.unconverged(span), span));
    }
    code.add(new Note("One more step shows how far the solution is", span));
    code.addAll(Stmts.define(slowness.variable(), rounds.slowness(), span));
    code.add(new Declare(doubtful.variable(), span));
    List<Stmt> summing = new ArrayList<>();
    for (Part part : parts.values()) {
      code.add(new Declare(part.room(), span));
      summing.add(new Declare(part.miss().variable(), span));
      summing.add(new Declare(part.size().variable(), span));
      summing.addAll(part.walk().each(element -> weigh(element, part, converged)));
    }
    code.addAll(each(element -> keep(element, converged)));
    if (!parts.keySet().stream().allMatch(one -> Exprs.is(vouched(one, converged), 1))) {
      List<Stmt> excusing =
          Stream.of(
                  restoring,
                  each(element -> List.of(blur(element.now()))),
                  Stmts.rewrite(values(step), this::blurred),
                  each(element -> excuse(element, isNoise(element))),
                  restoring,
                  each(element -> shrink(element, converged)),
                  values(step),
                  each(
                      element ->
                          excuse(
                              element,
                              Integers.all(
                                  List.of(mayVanish(element, converged), goesToZero(element))))))
              .flatMap(block -> Freshen.apply(block, Stmts.declared(block)).stream())
              .toList();
      code.add(new If(Terms.exceeds(doubtful, Integers.ZERO), excusing, List.of(), span));
    }
    code.addAll(summing);
    Load missed = Terms.gauge("missed", Type.LONG);
    code.add(new Declare(missed.variable(), span));
    parts.forEach(
        (variable, part) ->
            code.add(
                new Increment(
                    missed,
                    Exprs.cast(Type.LONG, Terms.exceeds(part.miss(), harmless(variable))),
                    span)));
    code.add(
        new Require(
            Exprs.binary(BinaryOp.EQUAL, missed, Integers.ZERO), Terms.unconverged(span), span));
    return code;
  }

  /** As much of a step as gives the values of the state, with locals of its own. */
  public List<Stmt> values(List<Stmt> step) {
    List<Stmt> unchecked =
        Stmts.rewrite(step, stmt -> stmt instanceof Require ? List.of() : List.of(stmt));
    return DeadCode.remove(
        Freshen.apply(unchecked, Stmts.declared(step)), new HashSet<>(parts.keySet()));
  }

  private Expr vouched(Variable variable, Expr converged) {
    return unknowns.isMeasured(variable) ? converged : Exprs.FALSE;
  }

  private static Expr move(Element element) {
    return Terms.abs(Terms.minus(element.stepped(), element.solved()));
  }

  private Expr miss(Element element) {
    return Terms.product(slowness, move(element));
  }

  /** Whether an element for which the loop's test does not vouch misses on its own scale. */
  private Expr isFar(Element element, Expr converged) {
    Expr allowed =
        Terms.sum(
            Terms.times(Terms.MISS, Terms.abs(element.solved())),
            marked.floor(element.now().type()));
    return Integers.all(
        List.of(
            Integers.not(vouched(element.now().variable(), converged)),
            Terms.exceeds(miss(element), allowed)));
  }

  /** Whether an element that misses has fallen so far that it may be on its way to zero. */
  private Expr mayVanish(Element element, Expr converged) {
    Expr fallen =
        Terms.isWithin(miss(element), Terms.times(Terms.MISS_OF_GUESS, Terms.abs(element.guess())));
    return Integers.all(
        List.of(
            isFar(element, converged),
            unknowns.isWatched(element.now().variable())
                ? Integers.apply(BinaryOp.OR, converged, fallen)
                : fallen));
  }

  private List<Stmt> each(Function<Element, List<Stmt>> code) {
    return parts.values().stream().flatMap(part -> part.walk().each(code).stream()).toList();
  }

  private List<Stmt> keep(Element element, Expr converged) {
    return List.of(
        new Assign(element.stepped(), element.now(), span),
        new Increment(doubtful, Exprs.cast(Type.LONG, isFar(element, converged)), span));
  }

  /** Takes an element's move back. */
  private List<Stmt> excuse(Element element, Expr when) {
    return List.of(
        new If(
            when, List.of(new Assign(element.stepped(), element.solved(), span)), List.of(), span));
  }

  private Stmt blur(Load element) {
    Expr share = Terms.times(Terms.roundings(element.type()), Terms.irregular(element));
    return new Increment(element, Terms.product(share, element), span);
  }

  /** Newton's step would wipe out the blur of its unknown before another one reads it. */
  private List<Stmt> blurred(Stmt stmt) {
    return Stmts.concat(
        List.of(stmt),
        Stmts.targets(stmt).stream()
            .filter(
                target -> parts.containsKey(target.variable()) && !(stmt instanceof Stmt.Invoke))
            .map(this::blur)
            .toList());
  }

  private static double shrinkage(Element element) {
    return element.now().type() == Type.FLOAT ? 1e-12 : 1e-60;
  }

  private List<Stmt> shrink(Element element, Expr converged) {
    Stmt tiny = new Assign(element.now(), Terms.times(shrinkage(element), element.solved()), span);
    return List.of(new If(mayVanish(element, converged), List.of(tiny), List.of(), span));
  }

  /**
   * After the step from a far smaller value, whether that has stayed as small. It must not have
   * fallen much faster than the element does, as it would to another solution at zero.
   */
  private static Expr goesToZero(Element element) {
    Expr size = Terms.abs(element.solved());
    Expr now = Terms.abs(element.now());
    Expr alike =
        Terms.isWithin(
            Terms.times(Terms.MISS * shrinkage(element), Terms.abs(element.stepped())), now);
    Expr quick = Terms.isWithin(Terms.abs(element.stepped()), Terms.times(Terms.MISS, size));
    return Integers.all(
        List.of(
            Terms.isWithin(now, Terms.times(Math.sqrt(shrinkage(element)), size)),
            Integers.apply(BinaryOp.OR, alike, quick)));
  }

  /**
   * After the step from a blurred state, whether a move is only rounding. That of the first guess
   * counts too, unless the step is slow and so may have a long way to go.
   */
  private Expr isNoise(Element element) {
    Expr ofGuess = Terms.times(Terms.epsilon(element.now().type()), Terms.abs(element.guess()));
    return Integers.apply(
        BinaryOp.OR,
        Terms.isWithin(move(element), Terms.abs(Terms.minus(element.now(), element.stepped()))),
        Integers.all(
            List.of(
                Terms.isWithin(slowness, Exprs.constant(QUICK, Type.DOUBLE)),
                Terms.isWithin(move(element), ofGuess))));
  }

  private List<Stmt> weigh(Element element, Part part, Expr converged) {
    Type type = part.miss().type();
    Expr coarse =
        Terms.exceeds(move(element), Terms.vouchedMiss(element.solved(), element.guess()));
    Expr far = isFar(element, converged);
    Expr counts =
        unknowns.isResult(element.now().variable())
            ? Integers.apply(BinaryOp.OR, coarse, far)
            : far;
    Load miss = Terms.frozen("miss", type);
    Load size = Terms.frozen("size", type);
    List<Stmt> code = new ArrayList<>();
    code.addAll(
        Stmts.define(
            miss.variable(),
            Exprs.select(counts, Exprs.cast(type, miss(element)), Reals.zero(type)),
            span));
    code.addAll(Stmts.define(size.variable(), Terms.abs(element.solved()), span));
    code.add(new Increment(part.miss(), Terms.product(element.weight(), miss), span));
    code.add(new Increment(part.size(), Terms.product(element.weight(), size), span));
    return code;
  }

  /**
   * The far edge of a field may lag by a small share of the whole, as the front of a wave does. A
   * correction may miss by that share of what it corrects.
   */
  private Expr harmless(Variable variable) {
    Expr bound = Reals.zero(Type.DOUBLE);
    for (Map.Entry<Variable, Part> other : parts.entrySet()) {
      Expr size = other.getValue().size();
      boolean itself = other.getKey().equals(variable);
      if (itself ? marked.isField(variable) : unknowns.corrects(variable, other.getKey())) {
        bound = Reals.plus(bound, Terms.times(Terms.MISS, size));
      }
    }
    return bound;
  }
}
