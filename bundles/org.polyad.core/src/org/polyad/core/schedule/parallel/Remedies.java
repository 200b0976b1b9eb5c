package org.polyad.core.schedule.parallel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Box;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visit;
import org.polyad.core.ranges.Visits;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.verify.Reordering;

/** Removes the collisions of increments from one loop, each by the first remedy that applies. */
public final class Remedies {
  /** How far a remedy may go. */
  public enum Scope {
    /** Only sums in scalars, as for vector lanes. */
    SCALARS,
    /** Also copies of arrays and atomics, but no new nest. */
    COPIES,
    ALL
  }

  private final Place place;
  private final Scope scope;
  private final Request request;
  private final List<Stmt> before = new ArrayList<>();
  private final List<Stmt> after = new ArrayList<>();
  private final List<Variable> sums = new ArrayList<>();
  private final List<Reordering> steps = new ArrayList<>();
  private final List<Variable> reduced = new ArrayList<>();
  private final List<Variable> gathered = new ArrayList<>();
  private final Set<Variable> atomics = new LinkedHashSet<>();
  private LoopModel model;

  public Remedies(LoopModel model, Place place, Scope scope, Request request) {
    this.model = model;
    this.place = place;
    this.scope = scope;
    this.request = request;
  }

  /** Starts from the loop's races, and succeeds only once {@link Races} finds none. */
  public Optional<Rewrite> apply(List<Conflict> initial) {
    List<Conflict> races = initial;
    while (!races.isEmpty()) {
      Variable variable = races.getFirst().variable();
      if (races.getFirst().kind() != Conflict.Kind.REDUCTION
          || !remedy(
              variable, races.stream().filter(race -> race.variable().equals(variable)).toList())) {
        return Optional.empty();
      }
      Optional<List<Conflict>> left = Races.in(model, sums, atomics);
      if (left.isEmpty()) {
        return Optional.empty();
      }
      races = left.get();
    }
    return Optional.of(new Rewrite(before, model.loop(), after, sums, steps));
  }

  public Set<Variable> atomics() {
    return atomics;
  }

  public Verdicts.Verdict verdict() {
    List<String> parts = new ArrayList<>();
    describe(parts, "reduction on ", reduced);
    describe(parts, "atomic updates of ", atomics);
    if (parts.isEmpty()) {
      parts.add("parallel");
    }
    describe(parts, "a separate loop gathers ", gathered);
    LoopVerdict.Kind kind =
        reduced.isEmpty() ? LoopVerdict.Kind.PARALLEL : LoopVerdict.Kind.REDUCTION;
    return new Verdicts.Verdict(
        atomics.isEmpty() ? kind : LoopVerdict.Kind.ATOMIC, String.join("; ", parts));
  }

  private static void describe(List<String> parts, String words, Collection<Variable> variables) {
    if (!variables.isEmpty()) {
      parts.add(words + Verdicts.names(variables));
    }
  }

  private boolean remedy(Variable variable, List<Conflict> races) {
    if (variable.isScalar()
        && place.mayReduce(variable)
        && Races.isOnlyIncremented(model, variable)) {
      reduced.add(variable);
      return sums.add(variable);
    }
    List<Access> colliding =
        races.stream()
            .flatMap(race -> Stream.of(race.source(), race.sink()))
            .distinct()
            .sorted(Comparator.comparingInt(Access::number))
            .toList();
    if (request.strategy() == Request.Strategy.SCATTER
        && scope != Scope.SCALARS
        && !variable.isScalar()) {
      return !atomics.contains(variable) && makeAtomic(variable, colliding);
    }
    List<Load> fixed =
        colliding.stream()
            .map(Access::load)
            .filter(load -> load.subscripts().stream().allMatch(model.accesses()::isInvariant))
            .distinct()
            .toList();
    if (!fixed.isEmpty()) {
      return fixed.stream().allMatch(this::sumInScalar);
    }
    if (scope == Scope.SCALARS) {
      return gather(variable, colliding);
    }
    return !request.device() && copies(variable, sharedVector(races))
        || gather(variable, colliding)
        || copies(variable, colliding)
        || indirect(variable, colliding);
  }

  private boolean sumInScalar(Load element) {
    Variable variable = element.variable();
    Box point =
        new Box(
            element.subscripts().stream()
                .map(subscript -> new Interval(subscript, subscript))
                .toList());
    List<Access> increments =
        model.accesses().writesTo(variable).stream()
            .filter(write -> write.kind() == Access.Kind.INCREMENT && write.load().equals(element))
            .toList();
    // A device has only the elements that the original uses.
    Optional<UnaryOperator<List<Stmt>>> own =
        request.device() || !place.owns(variable)
            ? Optional.empty()
            : model.exists(element)
                ? Optional.of(UnaryOperator.identity())
                : whereTouched(increments);
    // Plain C may be differentiated again, and a test of the sum would lose its slope at zero.
    return !increments.isEmpty()
        && (own.isPresent() || request.parallel())
        && take(Accumulation.of(model, increments, point, own), variable, reduced);
  }

  /** Runs code if the loop comes to some increments of one element, where one test can tell. */
  private Optional<UnaryOperator<List<Stmt>>> whereTouched(List<Access> increments) {
    return new Visits(List.of(model.loop()))
        .exactly(increments, Sides::all)
        .filter(visits -> visits.stream().noneMatch(Visit::loops))
        .filter(visits -> visits.stream().distinct().count() == 1)
        .map(visits -> code -> Visit.nests(visits, any -> code));
  }

  /**
   * The increments of one vector that every iteration sweeps anew; a copy of it is small beside
   * that work.
   */
  private List<Access> sharedVector(List<Conflict> races) {
    Function<Access, List<Optional<Expr>>> line =
        access ->
            access.load().subscripts().stream()
                .map(subscript -> Optional.of(subscript).filter(model.accesses()::isInvariant))
                .toList();
    List<Access> sweeps =
        races.stream()
            .filter(race -> race.source().equals(race.sink()))
            .map(Conflict::source)
            .filter(
                access ->
                    !Exprs.reads(access.load(), model.loop().counter()::equals)
                        && line.apply(access).stream().filter(Optional::isEmpty).count() == 1)
            .toList();
    return sweeps.stream()
        .filter(access -> line.apply(access).equals(line.apply(sweeps.getFirst())))
        .toList();
  }

  private boolean gather(Variable variable, List<Access> colliding) {
    if (place.isRearranged()) {
      return false;
    }
    Gather gather = new Gather(model, colliding, !request.device());
    // A device spreads inner loops too. Vector lanes alone are not worth an array of kept values.
    return scope == Scope.ALL || request.device()
        ? take(gather.rewrite(), variable, gathered)
        : request.strategy() == Request.Strategy.TILED
            && take(gather.withoutStoring(), variable, gathered);
  }

  /**
   * Within another loop, a copy must not be larger than the work of one run, as a strided or
   * diagonal one would be.
   */
  private boolean copies(Variable variable, List<Access> increments) {
    boolean strided =
        increments.stream()
            .anyMatch(
                access ->
                    Exprs.contains(
                        access.load(),
                        part ->
                            part instanceof Binary product
                                && product.op() == BinaryOp.MULTIPLY
                                && !(product.left() instanceof IntConst)
                                && !model.accesses().isInvariant(part)));
    int depth =
        increments.stream().mapToInt(access -> access.site().loops().size()).max().orElse(0);
    Optional<Box> box =
        Box.around(increments, model.accesses()::isStable)
            .filter(found -> found.extents().size() <= depth && !(strided && place.isRepeated()));
    return box.isPresent() && copiesOf(variable, increments, box.get());
  }

  /** Where the box is about the whole array, one thread adds to the array itself. */
  private boolean copiesOf(Variable array, List<Access> increments, Box box) {
    List<Expr> extents =
        array
            .declared()
            .filter(declared -> declared.rank() == array.rank() && isSized(declared))
            .orElse(array)
            .knownExtents();
    boolean inPlace =
        !request.device()
            && (array.rank() == 1 || array.layout() == Variable.Layout.NESTED)
            && extents.size() == array.rank()
            && box.extents().size() == array.rank()
            && extents.stream().allMatch(model.accesses()::isStable)
            && box.isAboutAll(extents)
            && Races.isOnlyIncremented(model, array);
    return take(
        inPlace
            ? inPlace(array)
            : Accumulation.of(
                model,
                increments,
                box.withinRows(array, model.accesses()::isStable),
                Optional.empty()),
        array,
        reduced);
  }

  private Optional<Rewrite> inPlace(Variable array) {
    return Optional.of(new Rewrite(List.of(), model.loop(), List.of(), List.of(array), List.of()));
  }

  /** A constant extent says little of a parameter's size: it may be 1, or a generous maximum. */
  private boolean isSized(Variable declared) {
    return declared.extents().getFirst().filter(rows -> !(rows instanceof IntConst)).isPresent()
        && declared.knownExtents().stream().allMatch(model.accesses()::isStable);
  }

  /**
   * Subscripts that depend on data can go anywhere: into a copy of the whole array if it is made
   * only once, or else through atomics. A copy of a C parameter has its declared size, and {@link
   * org.polyad.core.ranges.ThreadCopies} sees to the subscripts that leave it.
   */
  private boolean indirect(Variable variable, List<Access> colliding) {
    if (atomics.contains(variable)
        || Box.around(colliding, model.accesses()::isStable).isPresent()) {
      return false;
    }
    List<Expr> extents =
        variable.knownExtents().stream().filter(model.accesses()::isStable).toList();
    boolean copied =
        !request.device()
            && !place.isRepeated()
            && (extents.size() == variable.rank()
                ? copiesOf(variable, colliding, Box.whole(extents))
                : variable.declared().filter(this::isSized).isPresent()
                    && Races.isOnlyIncremented(model, variable)
                    && take(inPlace(variable), variable, reduced));
    return copied || makeAtomic(variable, colliding);
  }

  private boolean makeAtomic(Variable variable, List<Access> colliding) {
    Map<Stmt, List<Stmt>> marked = new IdentityHashMap<>();
    colliding.stream()
        .map(access -> (Increment) access.site().stmt())
        .forEach(
            add ->
                marked.put(
                    add, List.of(new Increment(add.target(), add.value(), true, add.span()))));
    model = model.with(Rewrite.edit(model.loop(), marked, Map.of()));
    return atomics.add(variable);
  }

  private boolean take(Optional<Rewrite> rewrite, Variable variable, List<Variable> treated) {
    rewrite.ifPresent(
        done -> {
          treated.add(variable);
          before.addAll(done.before());
          after.addAll(0, done.after());
          sums.addAll(done.sums());
          steps.addAll(done.steps());
          model = model.with(done.pruned());
        });
    return rewrite.isPresent();
  }
}
