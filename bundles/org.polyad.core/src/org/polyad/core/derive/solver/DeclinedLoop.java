package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Solver;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Takes the mark off a loop that cannot follow it, and has the loop fail unless its iterations have
 * the derivatives of its solution. They do once they have forgotten the first guess, so a {@link
 * Disturbance} of the state must have died away in the results.
 *
 * <p>A loop that only adds to its solution, as conjugate gradients do, forgets nothing. It keeps a
 * residual, in which a disturbance of the function's inputs must die away. That the residual itself
 * does is not enough, since it may lack modes that a derivative has.
 */
public final class DeclinedLoop {
  /** The share of its peak that may be left of a disturbance. */
  private static final double LEFT = 1e-4;

  private final While loop;
  private final MarkedLoop marked;
  private final Span span;
  private final Disturbance disturbance;

  /** For each variable in which the disturbance is looked at, the most that it has been. */
  private final Map<Variable, Variable> peaks = new LinkedHashMap<>();

  /** For some of those, the most that they have been themselves. */
  private final Map<Variable, Variable> sizes = new LinkedHashMap<>();

  /** For some of those, how large they were when last written. */
  private final Map<Variable, Variable> latest = new LinkedHashMap<>();

  /** For some of those, the sum of their moves. */
  private final Map<Variable, Variable> ways = new LinkedHashMap<>();

  /** The arrays whose elements are disturbed when they first change. A boundary never is. */
  private final Set<Variable> arrays = new LinkedHashSet<>();

  private final Load sweeps = Terms.frozen("sweeps", Type.LONG);
  private final Load updates = Terms.frozen("updates", Type.LONG);

  private DeclinedLoop(MarkedLoop marked, List<Stmt> region, Ranges ranges) {
    this.loop = marked.loop();
    this.marked = marked;
    this.span = loop.span();
    this.disturbance = new Disturbance(region, ranges, span);
  }

  /**
   * @param declined the places of the loops
   * @throws Rejection if one cannot be tested
   */
  public static Procedure unmark(
      Procedure procedure,
      Set<Span> declined,
      Request request,
      Selection selection,
      Solver solver,
      boolean again) {
    Optional<Stmt> innermost =
        Stmts.all(procedure.body()).reversed().stream()
            .filter(stmt -> Stmts.isFixedPoint(stmt) && declined.contains(stmt.span()))
            .findFirst();
    if (innermost.isEmpty()) {
      return procedure;
    }
    While loop = (While) innermost.get();
    Activity activity = selection.activity(procedure);
    Accesses accesses = new Accesses(procedure.body());
    MarkedLoop marked = new MarkedLoop(loop, accesses, solver, activity, activity::isActive);
    Ranges ranges = new Ranges(procedure, request);
    List<Stmt> body = procedure.body();
    if (!marked.sums().isEmpty()) {
      body =
          new DeclinedLoop(marked, body, ranges)
              .summing(body, selection.independents(procedure), again);
    } else if (accesses.site(loop).loops().stream()
        .anyMatch(frame -> Stmts.isFixedPoint(frame.owner()))) {
      // What it remembers is the state of the solver around it, which answers for that.
      body = replace(body, loop, List.of(new While(loop.condition(), loop.body(), loop.span())));
    } else {
      Set<Variable> results = Solvers.results(loop, procedure, selection, activity);
      body =
          replace(
              body,
              loop,
              new DeclinedLoop(marked, List.of(loop), ranges).forgetting(results, again));
    }
    Procedure tested =
        procedure.withBody(Freshen.apply(Stmts.concat(ranges.entry(), body), procedure.inScope()));
    return unmark(
        Confinement.toCounts(tested, ranges.relied(), solver),
        declined,
        request,
        selection,
        solver,
        again);
  }

  private static List<Stmt> replace(List<Stmt> block, While loop, List<Stmt> code) {
    return Stmts.rewrite(block, stmt -> stmt == loop ? code : List.of(stmt));
  }

  /**
   * @param twice whether second derivatives are taken. What is left of the guess in those is about
   *     the disturbance over the way that the loop has come, so one step of Newton's is too few.
   */
  private List<Stmt> forgetting(Set<Variable> results, boolean twice) {
    Set<Variable> scalars = marked.written();
    scalars.removeIf(variable -> !variable.isScalar() || !marked.isActive(variable));
    marked.iterated().stream()
        .filter(array -> !array.isScalar() && marked.sources(array).contains(array))
        .forEach(arrays::add);
    results.removeIf(result -> !marked.isActive(result));
    results.forEach(this::watch);
    arrays.forEach(this::watch);
    List<Stmt> after = new ArrayList<>();
    List<Expr> tests = new ArrayList<>();
    for (Variable result : results) {
      tests.add(isGone(result, peakOf(result), marked.isField(result), after));
      if (!Exprs.is(marked.converged(), 1)) {
        // What is left of a huge first guess may still be all of the result.
        Variable size = peakOf(result).twin(result.name() + "_size");
        latest.put(result, size);
        tests.add(
            Integers.apply(
                BinaryOp.OR,
                marked.converged(),
                isGone(result, size, marked.isField(result), after)));
      }
      if (twice) {
        tests.add(isOutrun(result, after));
      }
    }
    if (!arrays.isEmpty()) {
      tests.add(hasStirred(after));
    }
    return disturbance.carriedBy(tested(after, Integers.all(tests)), scalars, arrays);
  }

  /**
   * @param twice whether second derivatives are taken. They divide what is left by the residual
   *     once more, and that is small throughout after a warm start.
   */
  private List<Stmt> summing(List<Stmt> body, Set<Variable> independents, boolean twice) {
    List<Stmt> after = new ArrayList<>();
    List<Expr> tests = new ArrayList<>();
    for (Variable sum : marked.sums()) {
      Expr some = Exprs.FALSE;
      for (Variable residual : marked.iterated()) {
        if (!marked.sums().contains(residual)
            && residual.isScalar() == sum.isScalar()
            && marked.sources(sum).contains(residual)) {
          watch(residual);
          Expr gone = isGone(residual, peakOf(residual), true, after);
          if (twice) {
            Variable size =
                sizes.computeIfAbsent(residual, key -> peakOf(key).twin(key.name() + "_peak"));
            gone = Integers.all(List.of(gone, isGone(residual, size, true, after)));
          }
          some = Integers.apply(BinaryOp.OR, some, gone);
        }
      }
      tests.add(some);
    }
    return disturbance.carriedBy(
        replace(body, loop, tested(after, Integers.all(tests))), independents, Set.of());
  }

  private void watch(Variable variable) {
    peaks.computeIfAbsent(variable, key -> disturbance.of(key).twin(key.name() + "_shake_peak"));
  }

  private List<Stmt> tested(List<Stmt> after, Expr test) {
    List<Stmt> code = new ArrayList<>();
    code.add(new Note("A disturbance goes along, to show that enough iterations run", span));
    code.add(new Declare(sweeps.variable(), span));
    code.add(new Declare(updates.variable(), span));
    peaks.forEach(
        (variable, peak) -> {
          code.add(new Declare(peak, span));
          code.addAll(disturbance.each(disturbance.of(variable), place -> raise(place, peak)));
        });
    Stream.of(sizes, latest, ways)
        .flatMap(locals -> locals.values().stream())
        .forEach(size -> code.add(new Declare(size, span)));
    code.add(new While(loop.condition(), watched(loop.body()), span));
    peaks.keySet().forEach(variable -> code.add(disturbance.wanted(variable)));
    code.addAll(after);
    code.add(
        new Require(
            test,
            Terms.loopAt(span) + " has run too few iterations, and its mark is declined",
            span));
    return code;
  }

  private List<Stmt> watched(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      if (Stmts.written(List.of(stmt)).stream().anyMatch(arrays::contains)) {
        if (stmt instanceof For) {
          code.add(count(sweeps));
        } else if (stmt instanceof If branch && marked.moves(branch.condition())) {
          // An update that the state has turned down still shows that there is an unknown.
          code.add(count(updates));
        }
      }
      marked.mayBeSkippedIn(stmt).stream()
          .filter(element -> arrays.contains(element.variable()))
          .forEach(element -> code.addAll(disturb(element, Exprs.TRUE)));
      Optional<Load> target =
          Stmts.targets(stmt).stream().filter(one -> peaks.containsKey(one.variable())).findFirst();
      code.addAll(
          target
              .map(one -> watched(stmt, one))
              .orElseGet(() -> List.of(Stmts.mapBlocks(stmt, this::watched))));
    }
    return code;
  }

  private List<Stmt> watched(Stmt write, Load target) {
    Variable variable = target.variable();
    Load place = disturbance.of(target);
    List<Stmt> code = new ArrayList<>();
    Optional.ofNullable(sizes.get(variable))
        .ifPresent(size -> code.addAll(raise(place.in(size), target)));
    Load old = Terms.frozen("old", target.type());
    if (arrays.contains(variable) || ways.containsKey(variable)) {
      code.addAll(Stmts.define(old.variable(), target, span));
    }
    if (arrays.contains(variable)) {
      code.addAll(List.of(write, count(updates)));
      code.addAll(disturb(target, Exprs.binary(BinaryOp.NOT_EQUAL, target, old)));
    } else {
      code.add(write);
      code.addAll(raise(place, peakOf(variable)));
    }
    Optional.ofNullable(latest.get(variable))
        .ifPresent(size -> code.add(new Assign(place.in(size), Terms.abs(target), span)));
    Optional.ofNullable(ways.get(variable))
        .ifPresent(way -> code.add(travel(place.in(way), old, target)));
    return code;
  }

  /** What a variable held that no step reads is no guess, so its first move does not count. */
  private Stmt travel(Load way, Load from, Load to) {
    Expr move = Terms.abs(Terms.minus(to, from));
    Expr counts =
        marked.isCarried(to.variable()) ? Exprs.TRUE : Terms.exceeds(way, Reals.zero(way.type()));
    return new Increment(way, Exprs.select(counts, move, Terms.leastNormal(way.type())), span);
  }

  private List<Stmt> disturb(Load element, Expr when) {
    Load place = disturbance.of(element);
    Variable peak = peakOf(element.variable());
    Expr first = Exprs.binary(BinaryOp.EQUAL, place.in(peak), Exprs.constant(0, peak.type()));
    List<Stmt> seeding = List.of(new Increment(place, disturbance.seed(element), span));
    return Stmts.concat(
        List.of(new If(Integers.all(List.of(first, when)), seeding, List.of(), span)),
        raise(place, peak));
  }

  private Variable peakOf(Variable variable) {
    return Optional.ofNullable(peaks.get(variable)).orElseThrow();
  }

  private List<Stmt> raise(Load place, Variable peak) {
    return raise(place.in(peak), place);
  }

  private List<Stmt> raise(Load peak, Expr value) {
    return List.of(new Assign(peak, Terms.larger(peak, Terms.abs(value)), span));
  }

  private Stmt count(Load counter) {
    return new Increment(counter, Exprs.constant(1, Type.LONG), span);
  }

  /** Adds code that sums some term over the elements of a variable's disturbance. */
  private Load total(Variable variable, String name, Function<Load, Expr> term, List<Stmt> code) {
    Load sum = Terms.frozen(variable.name() + name, Exprs.common(variable.type(), Type.DOUBLE));
    code.add(new Declare(sum.variable(), span));
    code.addAll(
        disturbance.each(
            disturbance.of(variable),
            place -> List.of(new Increment(sum, Exprs.cast(sum.type(), term.apply(place)), span))));
    return sum;
  }

  /**
   * @param together whether the elements share a scale
   */
  private Expr isGone(Variable variable, Variable peak, boolean together, List<Stmt> code) {
    return isBelow(variable, place -> Terms.times(LEFT, place.in(peak)), together, code);
  }

  /** Rounding may hide a share of the peak, so a result that has not moved at all fails. */
  private Expr isOutrun(Variable result, List<Stmt> code) {
    Variable way = peakOf(result).twin(result.name() + "_way");
    ways.put(result, way);
    return isBelow(
        result,
        place ->
            Terms.minus(
                Terms.times(LEFT, place.in(way)),
                Terms.times(LEFT * Terms.epsilon(way.type()), place.in(peakOf(result)))),
        marked.isField(result),
        code);
  }

  private Expr isBelow(
      Variable variable, Function<Load, Expr> bound, boolean together, List<Stmt> code) {
    Function<Load, Expr> excess =
        place -> {
          Expr over = Terms.minus(Terms.abs(place), bound.apply(place));
          return together ? over : Terms.larger(Exprs.constant(0, over.type()), over);
        };
    Load sum = total(variable, "_kept", excess, code);
    return Terms.isWithin(sum, Exprs.constant(0, sum.type()));
  }

  /** Whether an element has been disturbed, or there is none to solve for. */
  private Expr hasStirred(List<Stmt> code) {
    Expr empty =
        Integers.all(
            List.of(Terms.exceeds(sweeps, Integers.ZERO), Terms.isWithin(updates, Integers.ZERO)));
    return arrays.stream()
        .map(array -> total(array, "_shaken", place -> place.in(peakOf(array)), code))
        .map(sum -> Terms.exceeds(sum, Exprs.constant(0, sum.type())))
        .reduce(empty, (one, other) -> Integers.apply(BinaryOp.OR, one, other));
  }
}
