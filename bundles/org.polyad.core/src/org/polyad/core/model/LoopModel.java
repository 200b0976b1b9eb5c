package org.polyad.core.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Variable;
import org.polyad.isl.IslMap;

/** One loop with its accesses, and the conflicts between its iterations. */
public record LoopModel(Solver solver, List<Frame> outside, For loop, Accesses accesses) {
  public LoopModel(Solver solver, List<Frame> outside, For loop) {
    this(solver, outside, loop, new Accesses(List.of(loop)));
  }

  /** The same place, with another loop in it. */
  public LoopModel with(For other) {
    return new LoopModel(solver, outside, other);
  }

  public Overwrites lifetimes() {
    return new Overwrites(solver, outside, accesses);
  }

  /** The conflicts that the loop may carry, true dependences first; nothing if isl cannot tell. */
  public Optional<List<Conflict>> conflicts() {
    return solver.ask(
        outside,
        accesses,
        loop.span(),
        region -> {
          List<Conflict> found = new ArrayList<>();
          for (Variable variable : accesses.writtenVariables()) {
            if (accesses.declaration(variable).isEmpty()) {
              collect(region, variable, found);
            }
          }
          found.sort(Comparator.comparing(Conflict::kind));
          return Optional.of(found);
        });
  }

  private void collect(Region region, Variable variable, List<Conflict> found) {
    // The loop's own bounds are read before it starts.
    List<Access> all =
        accesses.to(variable).stream().filter(access -> !access.site().frames().isEmpty()).toList();
    if (isOwnedByIteration(all)) {
      return;
    }
    IslMap later =
        region.isl().map(loop.step() > 0 ? "{ [a] -> [b] : a < b }" : "{ [a] -> [b] : a > b }");
    // Accesses of one kind that touch the same elements in each iteration share one answer.
    Map<List<Object>, List<Access>> groups = new LinkedHashMap<>();
    Map<Access.Footing, IslMap> touched = new HashMap<>();
    Map<Access.Footing, String> texts = new HashMap<>();
    for (Access access : all) {
      IslMap elements =
          touched.computeIfAbsent(access.footing(), key -> byIteration(region, access));
      groups
          .computeIfAbsent(
              List.of(
                  texts.computeIfAbsent(access.footing(), key -> elements.toString()),
                  access.kind(),
                  access.isAtomic(),
                  region.relation(access).exact()),
              key -> new ArrayList<>())
          .add(access);
    }
    for (List<Access> sources : groups.values()) {
      for (List<Access> sinks : groups.values()) {
        Access source = sources.getFirst();
        Access sink = sinks.getFirst();
        if ((source.writes() || sink.writes()) && !source.misses(sink)) {
          IslMap carried =
              Objects.requireNonNull(touched.get(source.footing()))
                  .then(Objects.requireNonNull(touched.get(sink.footing())).reverse())
                  .intersect(later);
          if (!carried.isEmpty()) {
            OptionalLong distance = carried.constantDistance().stream().map(Math::abs).findFirst();
            boolean certain = region.relation(source).exact() && region.relation(sink).exact();
            // Each access stands in one pair, so that the list stays as long as the code.
            for (int at = 0; at < Math.max(sources.size(), sinks.size()); at++) {
              found.add(
                  new Conflict(
                      Conflict.kindOf(source, sink),
                      sources.get(at % sources.size()),
                      sinks.get(at % sinks.size()),
                      distance,
                      certain));
            }
          }
        }
      }
    }
  }

  /**
   * Whether all have the counter, shifted alike, as one subscript. Most arrays then need no isl.
   */
  private boolean isOwnedByIteration(List<Access> all) {
    Expr counter = Exprs.load(loop.counter());
    return !all.isEmpty()
        && all.stream().noneMatch(Access::anywhere)
        && IntStream.range(0, all.getFirst().variable().rank())
            .anyMatch(
                at -> {
                  Expr subscript = all.getFirst().load().subscripts().get(at);
                  return subscript.type().isExactInteger()
                      && Integers.minus(subscript, counter) instanceof IntConst
                      && all.stream()
                          .allMatch(access -> access.load().subscripts().get(at).equals(subscript));
                });
  }

  private static IslMap byIteration(Region region, Access access) {
    return region
        .prefix(access.site().loops().size(), 1)
        .reverse()
        .then(region.relation(access).elements());
  }

  /**
   * Whether no two accesses to one element, of which one writes, come in a later iteration of this
   * loop but at an earlier place in the one loop that is its body. Each iteration's places are
   * shifted by the skew against the one before it. The sums are left out.
   */
  public boolean isPermutable(For inner, int skew, List<Variable> sums) {
    String rows = loop.step() > 0 ? "(j0 - i0)" : "(i0 - j0)";
    String backwards =
        rows
            + " > 0 and "
            + (inner.step() > 0 ? "j1 - i1" : "i1 - j1")
            + " + "
            + skew
            + " * "
            + rows
            + " < 0";
    return solver.proves(
        outside,
        accesses,
        loop.span(),
        region ->
            accesses.writtenVariables().stream()
                .filter(
                    variable ->
                        accesses.declaration(variable).isEmpty() && !sums.contains(variable))
                .map(accesses::to)
                .allMatch(
                    all ->
                        all.stream()
                            .allMatch(
                                first ->
                                    all.stream()
                                        .allMatch(
                                            second ->
                                                !first.writes() && !second.writes()
                                                    || region
                                                        .collisions(first, second)
                                                        .intersect(
                                                            region.pairs(first, second, backwards))
                                                        .isEmpty()))));
  }

  /**
   * Whether an element that the loop does not move surely exists, even where the loop never touches
   * it.
   */
  public boolean exists(Load element) {
    Variable variable = element.variable();
    List<Expr> extents = variable.knownExtents();
    if (extents.size() < variable.rank()
        || !element.subscripts().stream().allMatch(Integers::isHarmless)) {
      return false;
    }
    List<Expr> limits = new ArrayList<>();
    for (int at = 0; at < extents.size(); at++) {
      limits.add(Exprs.binary(BinaryOp.GREATER_EQUAL, element.subscripts().get(at), Integers.ZERO));
      limits.add(Exprs.binary(BinaryOp.LESS, element.subscripts().get(at), extents.get(at)));
    }
    return holds(Integers.all(limits));
  }

  /** Whether a condition surely holds where the loop starts. */
  public boolean holds(Expr condition) {
    return holdsAt(accesses.site(loop), condition);
  }

  /** Whether a condition surely holds in every iteration. The body must not be empty. */
  public boolean holdsWithin(Expr condition) {
    return holdsAt(accesses.site(loop.body().getFirst()), condition);
  }

  /** Whether a condition surely holds whenever an access happens. */
  public boolean holdsAt(Access access, Expr condition) {
    return solver.holdsAt(outside, accesses, access, condition);
  }

  private boolean holdsAt(Site site, Expr condition) {
    return solver.proves(outside, accesses, loop.span(), region -> region.holdsAt(site, condition));
  }

  /**
   * Values of the parameters and the counters at which a conflict happens, such as "n = 2, i = 0
   * and then i = 1".
   */
  public Optional<String> witness(Conflict conflict) {
    return solver.ask(
        outside,
        accesses,
        loop.span(),
        region -> {
          IslMap carried =
              region
                  .collisions(conflict.source(), conflict.sink())
                  .intersect(
                      region.pairs(
                          conflict.source(),
                          conflict.sink(),
                          loop.step() > 0 ? "i0 < j0" : "i0 > j0"));
          IslMap both =
              region
                  .prefix(conflict.source().site().loops().size(), 1)
                  .append(carried.then(region.prefix(conflict.sink().site().loops().size(), 1)));
          return Optional.of(
              Witness.describe(
                  region,
                  both.range(),
                  List.of(loop.counter().name(), "then " + loop.counter().name())));
        });
  }
}
