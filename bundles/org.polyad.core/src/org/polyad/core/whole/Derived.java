package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.Copies;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/**
 * The procedures that need a derivative, and what those are called. The others are simply run.
 *
 * <p>The forward half, or the tangent, takes the run and then each parameter, followed by its root
 * or its tangent. Last comes the place for the root or the tangent of the result. The reverse half
 * takes the run, the place of each active parameter's adjoint, and the seed of the result.
 */
final class Derived {
  private static final String REVERSE = "_rev";

  private final Analysis known;
  private final boolean adjoint;
  private final boolean hessian;
  private final boolean sparse;
  private final boolean wide;
  private final Set<Place> slopes = new HashSet<>();
  private final Map<Callee, Subprogram> bodies;
  private final Set<Callee> reversed;
  private final Set<Callee> transformed;
  private final Map<Subprogram, Kinds> kinds = new IdentityHashMap<>();
  private final Type widest;
  private final Repeats repeats;
  private final List<Repeats.Refusal> refusals;
  private final Map<String, Map<Callee, Callee>> halves = new HashMap<>();

  /** An original that is called as it is may end the program itself. */
  Derived(
      Analysis known,
      Summaries summaries,
      Request request,
      Predicate<Callee> isOriginal,
      List<TimeLoops.Chosen> loops) {
    this.known = known;
    this.hessian = request.mode() == Request.Mode.HESSIAN;
    this.adjoint = hessian || request.mode() == Request.Mode.ADJOINT;
    this.sparse = request.mode() == Request.Mode.SPARSE_JACOBIAN;
    this.wide = request.manyDirections() && !sparse;
    this.widest = ExactSums.typeFor(known);
    this.bodies = known.program().bodies();
    CallGraph graph = new CallGraph(known.program());
    this.reversed = graph.above(known.program().where(this::isActive));
    List<Callee> roots = new ArrayList<>(known.program().where(this::needsRun));
    roots.addAll(reversed);
    this.transformed = graph.above(roots);
    transformed.addAll(
        Closure.of(
            known
                .program()
                .where(
                    subprogram ->
                        !isOriginal.test(subprogram.callee())
                            && Stmts.all(subprogram.body()).stream()
                                .anyMatch(Require.class::isInstance)),
            callee -> graph.callers(callee).stream().filter(isOriginal.negate()).toList()));
    transformed.add(known.program().entry().callee());
    Predicate<Callee> isCalledAsItIs =
        callee -> isOriginal.test(callee) && !transformed.contains(callee);
    Repeats wanted = new Repeats(known, summaries, loops, sparse, isCalledAsItIs);
    this.refusals = wanted.refusals();
    this.repeats =
        refusals.isEmpty()
            ? wanted
            : new Repeats(known, summaries, List.of(), false, isCalledAsItIs);
    transformed.addAll(repeats.logging());
  }

  Kinds kinds(Subprogram subprogram) {
    return kinds.computeIfAbsent(subprogram, key -> new Kinds(known, subprogram));
  }

  Repeats repeats() {
    return repeats;
  }

  /** A loop can do without snapshots, but a sparse Jacobian cannot. */
  List<Diagnostic> obstacles() {
    return refusals.stream()
        .filter(any -> sparse)
        .map(
            refusal ->
                Diagnostic.error(
                        refusal.span(),
                        "a call without room for the entries must leave all as it was, but "
                            + refusal.reason())
                    .withRemedy(refusal.remedy()))
        .toList();
  }

  /** Why there are no snapshots, although there should be some. */
  List<Repeats.Refusal> refusals() {
    return refusals;
  }

  private static Stream<Place> ends(Subprogram subprogram) {
    return Stream.concat(subprogram.parameters().stream(), subprogram.result().stream());
  }

  private boolean isActive(Subprogram subprogram) {
    Flows flows = known.flows();
    return ends(subprogram).anyMatch(flows::hasDerivative)
        || Stmts.all(subprogram.body()).stream()
            .anyMatch(
                stmt ->
                    switch (stmt) {
                      case Assign assign -> flows.isActive(assign.target().variable());
                      case Store store ->
                          store.value() instanceof Operand.Zeros
                                  || !store.target().isRegister()
                                      && known.punning().isMixed(known.regions().of(store.target()))
                              ? known.coversActive(store.target().address())
                              : flows.hasDerivative(store.target());
                      case Call call ->
                          call.result().filter(flows::hasDerivative).isPresent()
                              || block(call).filter(known::coversActive).isPresent()
                              || call.isRuled() && known.writesActive(call);
                      default -> false;
                    });
  }

  /** The memory that a call clears or moves. */
  static Optional<Address> block(Call call) {
    return switch (call.nature()) {
      case ALLOCATES_ZEROS, RESIZES -> call.result().map(result -> (Address) result.value());
      case COPIES, FILLS -> Optional.of((Address) call.arguments().getFirst());
      default -> Optional.empty();
    };
  }

  private boolean needsRun(Subprogram subprogram) {
    Roots roots = new Roots(known);
    DataType.Code type = subprogram.callee().type();
    return kinds(subprogram).isNeeded()
        || ends(subprogram).anyMatch(known.tracking()::holdsTracked)
        || Stream.concat(Stream.of(type.result()), type.parameters().stream())
            .anyMatch(Copies::isPassedByAddress)
        || Stmts.all(subprogram.body()).stream()
            .anyMatch(
                stmt ->
                    !roots.before(stmt).isEmpty()
                        || stmt instanceof Call call
                            && (call.nature() == Callee.Nature.RESIZES && movesRoots(call)
                                || call.isRuled() && known.tracking().isChecking()
                                || call.arguments().stream()
                                    .anyMatch(
                                        argument ->
                                            argument instanceof Operand.Number(Expr value)
                                                && Flows.carriers(value).stream()
                                                    .anyMatch(
                                                        place ->
                                                            !place.isRegister()
                                                                && known
                                                                    .tracking()
                                                                    .isTracked(
                                                                        known
                                                                            .regions()
                                                                            .of(place))))));
  }

  /** Whether a block that is resized may hold pointers with roots. */
  boolean movesRoots(Call call) {
    return known.regions().behind(call.arguments().getFirst()).stream()
        .anyMatch(known.tracking()::isTracked);
  }

  boolean isAdjoint() {
    return adjoint;
  }

  /** Of the derivatives that are not just a Hessian's. */
  Routine.Kind kind() {
    return adjoint ? Routine.Kind.ADJOINT : Routine.Kind.TANGENT;
  }

  /** Then it is an adjoint too. */
  boolean isHessian() {
    return hessian;
  }

  /** Then it is written like a tangent. */
  boolean isSparse() {
    return sparse;
  }

  boolean hasManyDirections() {
    return wide;
  }

  /** Notes that a local holds a derivative, or leads to one. */
  Place slope(Place local) {
    slopes.add(local);
    return local;
  }

  /** An argument that is a derivative. Many directions are passed by address. */
  Operand passed(Expr slope, List<Stmt> code, Span span) {
    if (!wide) {
      return Operand.of(slope);
    }
    Place local = slope(Place.local("argument", DataType.of(slope.type()), false, Span.NONE));
    code.addAll(local.definition(Operand.of(slope), span));
    return local.address();
  }

  /** A procedure that has been written for one direction, in as many as are wanted. */
  Subprogram finished(Subprogram subprogram) {
    Subprogram all = wide ? Directions.apply(subprogram, slopes, hessian) : subprogram;
    return halves.getOrDefault(REVERSE, Map.of()).containsValue(all.callee())
        ? ExactSums.apply(all, widest)
        : all;
  }

  boolean isTransformed(Callee callee) {
    return transformed.contains(callee);
  }

  boolean hasDerivative(Callee callee) {
    return reversed.contains(callee);
  }

  boolean isReversed(Callee callee) {
    return adjoint && reversed.contains(callee);
  }

  Subprogram body(Callee callee) {
    return bodies.get(callee);
  }

  Callee forward(Callee callee) {
    return half(
        callee,
        adjoint ? "_fwd" : "_tan",
        body(callee).result().map(Place::type).orElse(DataType.NOTHING),
        callee.type().variadic());
  }

  Callee reverse(Callee callee) {
    return half(callee, REVERSE, DataType.NOTHING, false);
  }

  private Callee half(Callee callee, String ending, DataType result, boolean variadic) {
    return halves
        .computeIfAbsent(ending, key -> new HashMap<>())
        .computeIfAbsent(
            callee,
            key ->
                new Callee(
                    callee.name() + ending,
                    new DataType.Code(result, List.of(), variadic),
                    Callee.Nature.DEFINED,
                    Home.SOURCE,
                    false));
  }

  /**
   * Lays out the parameters, or the arguments, of a forward half. One that takes further arguments
   * must keep its last parameter last.
   *
   * @param groups for each parameter, itself and what follows it
   */
  static <T> List<T> arranged(T run, List<List<T>> groups, List<T> forResult, boolean variadic) {
    List<T> all = new ArrayList<>(List.of(run));
    groups.forEach(all::addAll);
    all.addAll(forResult);
    if (variadic) {
      all.add(all.remove(all.size() - forResult.size() - groups.getLast().size()));
    }
    return all;
  }
}
