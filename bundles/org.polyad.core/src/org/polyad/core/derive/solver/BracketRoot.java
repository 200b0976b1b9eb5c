package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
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
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Gives the results of a bracketing loop the derivatives of the root, by the implicit function
 * theorem. The loop itself is then passive.
 *
 * <pre>
 * root = frozen(trial)
 * root -= (g(root) - frozen(g(root))) / frozen(g'(root))
 * low = frozen(low) + (root - frozen(root))
 * </pre>
 *
 * <p>No value changes. Each such step of the chord method makes one more order of derivatives
 * exact.
 */
final class BracketRoot {
  /** A jump of the residual that moves the root by less than this share of it counts as noise. */
  private static final double ROUGHNESS = 1e-5;

  private final Bracket bracket;
  private final Span span;
  private final Type type;
  private final Load point;
  private final Load gap;
  private final Load width;
  private final Load slope;
  private final Load root;

  /** The ends as they were given. */
  private final List<Load> starts;

  BracketRoot(Bracket bracket) {
    this.bracket = bracket;
    this.span = bracket.step().loop().span();
    this.type = bracket.trial().type();
    this.point = Terms.frozen("last_trial", type);
    this.gap = Terms.frozen("last_move", type);
    this.width = Terms.frozen("width", type);
    this.slope = Terms.frozen("slope", bracket.residual().type());
    this.root = plain("root", type);
    this.starts = bracket.ends().stream().map(end -> plain(end.name() + "_given", type)).toList();
  }

  private static Load plain(String name, Type type) {
    return Exprs.load(Variable.scalar(name, type, Span.NONE));
  }

  private List<Stmt> define(Load scalar, Expr value) {
    return Stmts.define(scalar.variable(), value, span);
  }

  /**
   * @param results the variables that the loop writes, and whose derivatives are used after it
   * @throws Rejection if one of them does not follow from the root
   */
  List<Stmt> code(Set<Variable> results, int order, Solvers.Slopes slopes) {
    List<Load> ends = bracket.ends().stream().map(Exprs::load).toList();
    Load trial = Exprs.load(bracket.trial());
    boolean carried =
        !Stmts.declared(bracket.step().body()).contains(bracket.trial())
            && new Accesses(bracket.step().body())
                .to(bracket.trial()).stream().findFirst().filter(Access::reads).isPresent();
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < ends.size(); at++) {
      code.addAll(define(starts.get(at), ends.get(at)));
    }
    code.addAll(define(point, carried || ends.isEmpty() ? trial : ends.getFirst()));
    code.addAll(define(gap, spread()));
    code.addAll(define(width, gap));
    While loop = bracket.step().loop();
    code.add(new While(loop.condition(), Stmts.rewrite(loop.body(), this::watched), span));
    code.add(new Note("The slopes of the root, from the residual that the loop tests", span));
    code.addAll(root(order, slopes));
    for (Variable result : results) {
      code.addAll(following(result));
    }
    return code;
  }

  private List<Stmt> watched(Stmt stmt) {
    Load trial = Exprs.load(bracket.trial());
    if (!Stmts.targets(stmt).contains(trial)
        || stmt instanceof Assign reset && Exprs.is(reset.value(), 0)) {
      return List.of(stmt);
    }
    return List.of(
        stmt,
        new Assign(gap, Terms.abs(Terms.minus(trial, point)), stmt.span()),
        new Assign(width, Terms.larger(width, gap), stmt.span()),
        new Assign(point, trial, stmt.span()));
  }

  /** Code that computes a value of the step as it would be with the root for the trial point. */
  private List<Stmt> atRoot(Expr value, Load result, Load place) {
    List<Stmt> slice =
        bracket
            .slice(value, result)
            .orElseThrow(
                () ->
                    Bracket.refusal(
                        bracket.step().loop(),
                        "keeps a bracket, and "
                            + Notation.of(value)
                            + " does not follow from its root alone"));
    return Freshen.apply(
        Stmts.replace(slice, Map.of(bracket.trial(), place.variable())), Stmts.declared(slice));
  }

  private List<Stmt> root(int order, Solvers.Slopes slopes) {
    Load place = plain("trial", type);
    Load residual = plain("residual", slope.type());
    Load step = Terms.frozen("newton_step", type);
    Load reach = Terms.frozen("reach", type);
    List<Stmt> code = new ArrayList<>(define(place, point));
    code.add(new Declare(residual.variable(), span));
    code.add(new Declare(slope.variable(), span));
    code.addAll(
        slopes.code(
            atRoot(bracket.residual(), residual, place),
            place.variable(),
            residual.variable(),
            slope));
    code.addAll(define(step, Terms.abs(Exprs.binary(BinaryOp.DIVIDE, residual, slope))));
    code.addAll(
        define(
            reach,
            Terms.sum(
                Terms.times(2, Terms.larger(gap, spread())),
                share(Math.sqrt(Terms.epsilon(type))))));
    code.addAll(define(root, point));
    Expr crosses = Terms.isWithin(step, Terms.sum(reach, share(ROUGHNESS)));
    Expr landing = Terms.minus(point, Exprs.binary(BinaryOp.DIVIDE, residual, slope));
    Expr rounding = Terms.times(4 * Terms.epsilon(type), width);
    Expr leadsToZero =
        Terms.isWithin(
            Terms.abs(landing), Terms.sum(Terms.times(Terms.MISS, Terms.abs(point)), rounding));
    List<Stmt> choice = new ArrayList<>(requireNear(step, leadsToZero));
    if (!starts.isEmpty()) {
      choice.add(new Require(crosses, Terms.loopAt(span) + " has found no simple root", span));
    }
    choice.addAll(chords(order));
    // A bracket that holds no root shrinks to one of its ends, and follows that.
    for (int at = 0; at < starts.size(); at++) {
      Load start = starts.get(at);
      Load rests = Terms.frozen("ends_at_" + bracket.ends().get(at).name(), Type.BOOL);
      code.addAll(
          define(
              rests,
              Integers.all(
                  List.of(
                      Terms.exceeds(step, reach),
                      Exprs.binary(BinaryOp.EQUAL, Exprs.load(bracket.ends().get(at)), start),
                      Terms.isWithin(Terms.abs(Terms.minus(point, start)), reach)))));
      List<Stmt> atEnd =
          List.of(requireNoRoot(start, residual, reach), new Assign(root, start, span));
      choice = List.of(new If(rests, atEnd, choice, span));
    }
    return Stmts.concat(code, choice);
  }

  /** The distance between the ends. */
  private Expr spread() {
    List<Load> ends = bracket.ends().stream().map(Exprs::load).toList();
    return ends.size() < 2
        ? Reals.zero(type)
        : Exprs.cast(type, Terms.abs(Terms.minus(ends.getLast(), ends.getFirst())));
  }

  /** A share of the root's scale, which for a root at zero comes from the first bracket. */
  private Expr share(double factor) {
    return Terms.times(
        factor, Terms.sum(Terms.abs(point), Terms.times(Terms.MISS_OF_GUESS, width)));
  }

  /**
   * A root at zero has no scale but the first bracket's, and neither has one that the bracket has
   * yet to close in on. So the residual must vanish there, and Newton's step lead there.
   */
  private List<Stmt> requireNear(Expr miss, Expr leadsToZero) {
    Expr share = Terms.times(Terms.MISS, Terms.abs(point));
    Expr closed = bracket.ends().size() == 1 ? Terms.larger(gap, spread()) : spread();
    Expr narrow = starts.isEmpty() ? Exprs.FALSE : Terms.isWithin(closed, share);
    Expr near =
        Stream.of(isAccepted(miss), Terms.isWithin(miss, share), narrow)
            .reduce(Exprs.FALSE, (one, other) -> Integers.apply(BinaryOp.OR, one, other));
    return List.of(
        unless(
            near,
            Reals.zero(type),
            there ->
                List.of(
                    Terms.isWithin(miss, Terms.times(Terms.MISS_OF_GUESS, width)),
                    Exprs.binary(BinaryOp.EQUAL, there, Reals.zero(slope.type())),
                    leadsToZero)));
  }

  /** The bracket must be too narrow to matter, or the residual keep its sign up to that end. */
  private Stmt requireNoRoot(Load end, Load residual, Load reach) {
    Expr narrow =
        Integers.apply(
            BinaryOp.OR,
            isAccepted(reach),
            Terms.isWithin(reach, Terms.times(Terms.MISS, Terms.abs(point))));
    return unless(
        narrow,
        end,
        there ->
            List.of(
                Terms.isWithin(reach, Terms.times(Terms.MISS_OF_GUESS, width)),
                Terms.isWithin(Reals.zero(slope.type()), Terms.product(there, residual))));
  }

  /** Fails if the loop is not near its root, unless the residual at some place passes tests. */
  private Stmt unless(Expr near, Expr at, Function<Load, List<Expr>> tests) {
    Load place = Terms.frozen("place", type);
    Load residual = Terms.frozen("residual_there", slope.type());
    List<Stmt> code = new ArrayList<>(define(place, at));
    code.add(new Declare(residual.variable(), span));
    code.addAll(atRoot(bracket.residual(), residual, place));
    code.add(new Require(Integers.all(tests.apply(residual)), Terms.unconverged(span), span));
    return new If(Integers.not(near), code, List.of(), span);
  }

  /** Whether the loop's own test has ended it, with a tolerance that is one. */
  private Expr isAccepted(Expr miss) {
    return Integers.all(
        List.of(
            Switches.converged(bracket.step(), new StepTests(bracket.step())),
            Terms.isWithin(miss, Terms.vouchedMiss(point, width))));
  }

  private List<Stmt> chords(int order) {
    List<Stmt> code = new ArrayList<>();
    for (int count = 0; count < order; count++) {
      Load residual = plain("residual", slope.type());
      Load still = Terms.frozen("residual_value", slope.type());
      code.add(new Declare(residual.variable(), span));
      code.addAll(atRoot(bracket.residual(), residual, root));
      code.addAll(define(still, residual));
      Expr shift = Exprs.binary(BinaryOp.DIVIDE, Terms.minus(still, residual), slope);
      code.add(new Increment(root, Exprs.cast(type, shift), span));
    }
    return code;
  }

  /** Keeps the value of a result, and gives it the derivatives that it has at the root. */
  private List<Stmt> following(Variable result) {
    if (!result.isScalar()) {
      throw Bracket.refusal(
          bracket.step().loop(), "keeps a bracket, and also computes the array " + result.name());
    }
    Load target = Exprs.load(result);
    Load kept = Terms.frozen(result.name() + "_value", result.type());
    List<Stmt> code = new ArrayList<>(define(kept, target));
    Load moving = root;
    if (!result.equals(bracket.trial()) && !bracket.ends().contains(result)) {
      moving = plain(result.name() + "_at_root", result.type());
      code.add(new Declare(moving.variable(), span));
      code.addAll(atRoot(target, moving, root));
    }
    Load still = Terms.frozen(moving.variable().name() + "_value", moving.type());
    code.addAll(define(still, moving));
    code.add(
        new Assign(
            target, Terms.sum(kept, Exprs.cast(result.type(), Terms.minus(moving, still))), span));
    return code;
  }
}
