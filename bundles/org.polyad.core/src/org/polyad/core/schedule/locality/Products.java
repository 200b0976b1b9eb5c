package org.polyad.core.schedule.locality;

import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Site;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.ForwardSubstitution;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Spilling;
import org.polyad.core.schedule.parallel.Remedies;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;

/** Takes a {@link Product} out of a loop, to run before it or after it. */
public record Products(LoopModel model, Predicate<Access> wanted) {
  private static final int SHALLOWEST = 2;

  /** The loop and the product's nests, and what to tell users of those. */
  public record Extracted(Rewrite rewrite, Tiling tiling) {}

  /** The first that can go. */
  public Optional<Extracted> extract() {
    List<Access> candidates =
        model.accesses().writtenVariables().stream()
            .flatMap(variable -> model.accesses().writesTo(variable).stream())
            .filter(
                write ->
                    write.kind() == Access.Kind.INCREMENT
                        && wanted.test(write)
                        && write.variable().type().isReal()
                        && loops(write.site()).size() >= SHALLOWEST
                        && write.site().frames().stream()
                            .allMatch(
                                frame ->
                                    !frame.isLoop()
                                        || frame.owner() instanceof For loop
                                            && Math.abs(loop.step()) == 1))
            .sorted(Comparator.comparingInt(Access::number))
            .toList();
    if (candidates.isEmpty() || Races.hasEffects(model.loop())) {
      return Optional.empty();
    }
    ForwardSubstitution substitution = new ForwardSubstitution(model);
    return candidates.stream()
        .flatMap(
            increment ->
                (model.accesses().declaration(increment.variable()).isPresent()
                        ? intoScalar(increment, substitution)
                        : intoArray(increment, substitution))
                    .stream())
        .findFirst();
  }

  /**
   * How far a nest of a product may be rearranged. Where it has only an unrolled loop around its
   * vector loop, the threads must share that one even if it is a sum.
   */
  public static Remedies.Scope scope(Stmt nest) {
    List<For> loops =
        Stmts.all(List.of(nest)).stream()
            .filter(For.class::isInstance)
            .map(For.class::cast)
            .toList();
    return loops.size() == SHALLOWEST && loops.getFirst().step() > 1
        ? Remedies.Scope.COPIES
        : Remedies.Scope.SCALARS;
  }

  private static List<For> loops(Site site) {
    return Frame.countedLoops(site.frames());
  }

  private static Expr guard(Site site) {
    return Integers.all(
        site.frames().stream()
            .flatMap(
                frame ->
                    frame.owner() instanceof If branch
                        ? Stream.of(
                            frame.taken() ? branch.condition() : Integers.not(branch.condition()))
                        : Stream.<Expr>empty())
            .toList());
  }

  private Optional<Product> product(Access increment, Load target, Expr value) {
    Expr guard = guard(increment.site());
    Set<Variable> counters =
        loops(increment.site()).stream().map(For::counter).collect(Collectors.toSet());
    boolean plain =
        target.variable().rank() > 0
            && Stream.concat(
                    Stream.concat(Exprs.loads(value).stream(), Stream.of(target))
                        .flatMap(load -> load.subscripts().stream()),
                    loops(increment.site()).stream()
                        .flatMap(loop -> Stream.of(loop.first(), loop.last(), guard)))
                .allMatch(
                    index ->
                        Integers.isHarmless(index)
                            && !Exprs.reads(
                                index,
                                variable ->
                                    !counters.contains(variable)
                                        && !model.accesses().leavesAlone(variable)));
    return plain && Limit.isOfSizes(guard, model)
        ? Product.of(
            loops(increment.site()),
            guard,
            new Increment(target, Reals.tidy(value), increment.site().stmt().span()))
        : Optional.empty();
  }

  private Optional<Extracted> arrange(Product product, Function<List<Stmt>, Rewrite> placed) {
    return Unrolling.of(product, model)
        .map(
            nests ->
                new Extracted(
                    placed.apply(nests.code()).followedBy(nests.steps()),
                    product.tiling(model.accesses())));
  }

  private For without(Access increment, Map<Stmt, List<Stmt>> insertions) {
    Map<Stmt, List<Stmt>> removed = new IdentityHashMap<>();
    removed.put(increment.site().stmt(), List.of());
    return Rewrite.edit(model.loop(), removed, insertions);
  }

  private Optional<Extracted> intoArray(Access increment, ForwardSubstitution substitution) {
    Stmt stmt = increment.site().stmt();
    Optional<Product> product =
        substitution.inlined(stmt).flatMap(value -> product(increment, increment.load(), value));
    if (product.isEmpty()) {
      return Optional.empty();
    }
    Function<Reordering.When, List<Reordering>> move =
        when -> List.of(Rewrite.move(model, List.of(increment), substitution.reads(stmt), when));
    For rest = without(increment, Map.of());
    if (substitution.onEntry(stmt).isPresent()
        && model
            .lifetimes()
            .hasNoEarlier(increment, Rewrite.rivals(model, increment.variable()), 0)) {
      return arrange(
          product.get(),
          nests ->
              new Rewrite(nests, rest, List.of(), List.of(), move.apply(Reordering.When.FIRST)));
    }
    return substitution.survives(stmt) && Rewrite.mayDelay(model, List.of(increment))
        ? arrange(
            product.get(),
            nests ->
                new Rewrite(List.of(), rest, nests, List.of(), move.apply(Reordering.When.LAST)))
        : Optional.empty();
  }

  /**
   * The sums of all iterations are made first: where they are bound for, if that is free, or else
   * in an array of their own.
   */
  private Optional<Extracted> intoScalar(Access increment, ForwardSubstitution substitution) {
    Variable sum = increment.variable();
    Site inner =
        increment.site().enclosing(model.accesses().declaration(sum).orElseThrow().frames().size());
    Optional<Expr> value = substitution.onEntry(increment.site().stmt());
    if (!sum.isScalar()
        || value.isEmpty()
        || !(inner.stmt() instanceof For)
        || !inner.frames().stream().allMatch(Frame::isLoop)
        || Rewrite.rivals(model, sum).stream().anyMatch(rival -> rival.site().isInside(inner))) {
      return Optional.empty();
    }
    Optional<Load> destination = destination(sum, inner);
    Optional<Load> place =
        destination.or(() -> Spilling.element(model, inner, sum.name() + "_all", sum.type()));
    Span span = inner.stmt().span();
    List<Reordering> steps =
        stepsOfSum(increment, inner, substitution.reads(increment.site().stmt()), destination);
    return place.flatMap(
        element -> {
          List<Stmt> zeros =
              destination.isEmpty()
                  ? List.of(new Declare(element.variable(), span))
                  : Freshen.apply(
                      List.of(
                          Product.nest(
                              loops(inner), new Assign(element, Reals.zero(sum.type()), span))),
                      Stmts.declared(List.of(model.loop())));
          Map<Stmt, List<Stmt>> fetch = new IdentityHashMap<>();
          fetch.put(inner.stmt(), List.of(new Increment(increment.load(), element, span)));
          return product(increment, element, value.get())
              .filter(
                  product ->
                      destination.isPresent()
                          || !product.vector().equals(product.loops().getLast()))
              .flatMap(
                  product ->
                      arrange(
                          product,
                          nests ->
                              new Rewrite(
                                  Stmts.concat(zeros, nests),
                                  without(increment, fetch),
                                  List.of(),
                                  List.of(),
                                  steps)));
        });
  }

  /**
   * The sum's increments go before their inner loops. Its reads, and a write of its destination, go
   * before all.
   */
  private List<Reordering> stepsOfSum(
      Access increment, Site inner, Set<Access> reads, Optional<Load> destination) {
    Set<Access> first = new HashSet<>(reads);
    loops(increment.site()).forEach(loop -> first.addAll(model.accesses().of(loop)));
    destination.ifPresent(element -> first.addAll(model.accesses().writesTo(element.variable())));
    LoopModel within =
        new LoopModel(
            model.solver(),
            Stream.concat(model.outside().stream(), inner.frames().stream()).toList(),
            (For) inner.stmt());
    return List.of(
        new Reordering.Move(model, first, Reordering.When.FIRST),
        new Reordering.Move(
            within,
            List.of(within.accesses().of(increment.site().stmt()).getLast()),
            Reordering.When.FIRST));
  }

  /**
   * An element that this iteration alone assigns, after the inner loops, in an array that the loop
   * does not otherwise touch.
   */
  private Optional<Load> destination(Variable sum, Site inner) {
    Set<Expr> counters =
        loops(inner).stream()
            .<Expr>map(loop -> Exprs.load(loop.counter()))
            .collect(Collectors.toSet());
    return ((For) inner.frames().getLast().owner())
        .body().stream()
            .filter(
                stmt ->
                    stmt instanceof Assign assign
                        && model.accesses().site(stmt).order() > inner.order()
                        && Exprs.reads(assign.value(), sum::equals))
            .map(stmt -> ((Assign) stmt).target())
            .filter(
                target ->
                    target.type() == sum.type()
                        && model.accesses().to(target.variable()).size() == 1
                        && model.accesses().declaration(target.variable()).isEmpty()
                        && counters.stream()
                            .allMatch(
                                counter ->
                                    target.subscripts().stream()
                                        .anyMatch(
                                            subscript ->
                                                model
                                                    .accesses()
                                                    .isInvariant(
                                                        Integers.minus(subscript, counter)))))
            .findFirst();
  }
}
