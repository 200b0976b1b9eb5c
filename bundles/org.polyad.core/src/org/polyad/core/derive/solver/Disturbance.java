package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Activity;
import org.polyad.core.derive.forward.Tangent;
import org.polyad.core.derive.rules.Calls;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * A tangent in an irregular direction, which a region of the original carries along in frozen
 * variables. It is the same in every mode, whatever the caller's seeds are.
 */
final class Disturbance {
  private final Accesses region;
  private final Ranges ranges;
  private final Span span;
  private final Map<Variable, Variable> twins = new LinkedHashMap<>();
  private final Map<Variable, Patch> patches = new LinkedHashMap<>();
  private final Variable sink = Variable.scalar("wanted", Type.DOUBLE, Span.NONE);

  /**
   * @param span of the loop that is to be tested
   */
  Disturbance(List<Stmt> region, Ranges ranges, Span span) {
    this.region = new Accesses(region);
    this.ranges = ranges;
    this.span = span;
  }

  private Variable twin(Variable variable) {
    return twins.computeIfAbsent(
        variable, key -> key.twin(key.name() + "_shake").as(Variable.Use.FROZEN));
  }

  /** That of an element. */
  Load of(Load element) {
    return patch(element.variable())
        .map(found -> found.place(element))
        .orElse(element.in(twin(element.variable())));
  }

  /** The local that holds that of a variable. */
  Variable of(Variable variable) {
    return patch(variable).map(Patch::local).orElse(twin(variable));
  }

  /** Runs some code on each element of a local. */
  List<Stmt> each(Variable local, Function<Load, List<Stmt>> code) {
    return Box.whole(local.knownExtents()).visit(local, span, code);
  }

  /** On the scale of the element. */
  Expr seed(Load element) {
    Expr zero = Exprs.constant(0, element.type());
    return Terms.product(
        Terms.irregular(element),
        Exprs.select(
            Exprs.binary(BinaryOp.EQUAL, element, zero),
            Exprs.constant(1, element.type()),
            element));
  }

  /** Stands where that of a variable is looked at, and leaves no code. */
  Stmt wanted(Variable variable) {
    List<Expr> any = variable.extents().stream().map(extent -> Integers.ZERO).toList();
    return new Increment(
        Exprs.load(sink), Exprs.cast(Type.DOUBLE, Exprs.load(variable, any)), span);
  }

  /**
   * @param code the region, with what has been added to it
   * @param seeded the variables that are disturbed on entry
   * @param later the arrays that the added code disturbs
   */
  List<Stmt> carriedBy(List<Stmt> code, Set<Variable> seeded, Set<Variable> later) {
    Set<Variable> sources = new LinkedHashSet<>(seeded);
    sources.addAll(later);
    Activity activity = new Activity(code, sources, Set.of(sink));
    Map<Variable, Variable> active = new LinkedHashMap<>();
    Stream.concat(Stream.of(sink), region.variables().stream())
        .filter(activity::isActive)
        .forEach(variable -> active.put(variable, twin(variable)));
    Derivatives derivatives = new Derivatives(active, activity, "_shake");
    requireNoCalls(code, activity, derivatives);
    Map<Variable, Variable> originals = new HashMap<>();
    active.forEach((variable, twin) -> originals.put(twin, variable));
    Map<Variable, Patch> ofTwins = new HashMap<>();
    Set<Variable> sinks = Set.of(sink, twin(sink));
    List<Stmt> tangent =
        Stmts.mapLoads(
            Stmts.rewrite(
                Tangent.following(code, activity, derivatives),
                stmt ->
                    stmt instanceof Increment add && sinks.contains(add.target().variable())
                        ? List.of()
                        : List.of(stmt)),
            load -> {
              if (!originals.containsKey(load.variable())) {
                return load;
              }
              Variable original = originals.get(load.variable());
              if (region.leavesAlone(original) && seeded.contains(original)) {
                return seed(load.in(original));
              }
              patch(original).ifPresent(found -> ofTwins.put(load.variable(), found));
              return load;
            });
    return Stmts.concat(opening(seeded), Patch.replace(tangent, ofTwins));
  }

  private List<Stmt> opening(Set<Variable> seeded) {
    List<Stmt> code = new ArrayList<>();
    patches.forEach(
        (variable, patch) -> {
          code.add(new Declare(patch.local(), span));
          Function<Load, Expr> start =
              place -> variable.isScalar() ? seed(Exprs.load(variable)) : Terms.irregular(place);
          if (seeded.contains(variable)) {
            code.addAll(
                each(patch.local(), place -> List.of(new Assign(place, start.apply(place), span))));
          }
        });
    return code;
  }

  /** The tangent of such a call would take the call's place. */
  private void requireNoCalls(List<Stmt> code, Activity activity, Derivatives derivatives) {
    for (Stmt stmt : Stmts.all(code)) {
      if (stmt instanceof Invoke call && Calls.touchesDerivatives(call, activity, derivatives)) {
        throw refusal("it depends on " + call.callee().name() + ", which has no body", "");
      }
    }
  }

  private Rejection refusal(String cause, String remedy) {
    return Rejection.at(
        span,
        "the mark of this loop cannot be followed, nor its iterations be tested, because " + cause,
        remedy + "remove the mark to get the derivatives of the iterations as they run");
  }

  /** A local of the region has none, since its twin is declared with it. */
  private Optional<Patch> patch(Variable variable) {
    return region.declaration(variable).isPresent()
        ? Optional.empty()
        : Optional.of(patches.computeIfAbsent(variable, this::allot));
  }

  private Patch allot(Variable variable) {
    return Patch.of(variable, twin(variable), region, ranges)
        .orElseThrow(
            () ->
                refusal(
                    "the extent of " + variable.name() + " is not known",
                    "give --extent " + variable.name() + "=COUNT, or "));
  }
}
