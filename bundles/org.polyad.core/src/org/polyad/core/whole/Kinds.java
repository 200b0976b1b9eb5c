package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Interval;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Layouts;
import org.polyad.core.lower.Nest;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.source.Span;

/**
 * Has the run note which kind of number each place in {@linkplain Punning mixed} memory holds, and
 * fail where one procedure reads another kind.
 *
 * <pre>
 * *k = *w &gt; 0;      *k = *(double *)as(w, REAL) &gt; 0; holds(k, INTEGER);
 * </pre>
 */
final class Kinds {
  private static final int UNKNOWN = 0;
  private static final int INTEGER = 1;
  private static final int ZEROS = 2;

  /** Added to a kind for which a number that the caller has left will not do. */
  private static final int WRITTEN = 32;

  private final Analysis known;
  private final Subprogram subprogram;

  /** The places that the procedure itself reads or writes there. Its derivative has others. */
  private final Set<Place> places = new HashSet<>();

  Kinds(Analysis known, Subprogram subprogram) {
    this.known = known;
    this.subprogram = subprogram;
    statements()
        .flatMap(
            stmt ->
                Stream.concat(
                    Operands.reads(Operands.of(stmt)).stream(), Flows.target(stmt).stream()))
        .filter(place -> place.type() instanceof DataType.Scalar && covers(place))
        .forEach(places::add);
  }

  private Stream<Stmt> statements() {
    return known.punning().isAnyMixed() ? Stmts.all(subprogram.body()).stream() : Stream.empty();
  }

  boolean isNeeded() {
    return !places.isEmpty()
        || statements()
            .anyMatch(stmt -> !around(stmt, Sweeps.forward(List.of())).forward().isEmpty());
  }

  private boolean covers(Place place) {
    return !place.isRegister()
        && !(place instanceof Place.Member member && member.field().bits().isPresent())
        && covers(place.address());
  }

  private boolean covers(Address address) {
    return known.punning().isAnyMixed()
        && Closure.of(List.of(known.regions().target(address)), known.regions()::members).stream()
            .anyMatch(known.punning()::isMixed);
  }

  private Operand kind(DataType type, Address address) {
    Region region = known.regions().target(address);
    return Support.number(
        type instanceof DataType.Scalar(Type number) && number.isReal()
            ? number.bytes()
            : INTEGER + (region.holdsReals() && known.tracking().isGiven(region) ? WRITTEN : 0));
  }

  private static Operand size(Place place) {
    return Operand.of(new SizeOf(place.type()));
  }

  /** The forward code of the whole procedure. */
  List<Stmt> body(List<Stmt> forward) {
    return Stmts.concat(
        Stream.concat(subprogram.parameters().stream(), subprogram.result().stream())
            .filter(this::covers)
            .map(local -> arrived(local, subprogram.span()))
            .toList(),
        tested(forward));
  }

  /** Some of it, with a test in each read. */
  List<Stmt> tested(List<Stmt> forward) {
    return places.isEmpty()
        ? forward
        : Stmts.rewrite(forward, stmt -> List.of(Stmts.mapOperands(stmt, this::tested)));
  }

  private Expr tested(Expr expr) {
    Expr inner = Exprs.mapChildren(expr, this::tested);
    return expr instanceof Fetch(Place original)
            && places.contains(original)
            && inner instanceof Fetch(Place place)
        ? new Fetch(
            Support.address(
                    "as", place.address(), size(place), kind(place.type(), original.address()))
                .as(place.type().pointer())
                .pointee())
        : inner;
  }

  private static Stmt holds(Operand start, Operand bytes, int kind, Span span) {
    return Support.call("holds", span, start, bytes, Support.number(kind));
  }

  /** New memory holds nothing of what was there before. */
  private static Stmt fresh(Place local, Span span) {
    return holds(local.address(), size(local), UNKNOWN, span);
  }

  private Stmt arrived(Place end, Span span) {
    return end.type().isReal() && subprogram.parameters().contains(end)
        ? Support.call("holds", span, end.address(), size(end), kind(end.type(), end.address()))
        : fresh(end, span);
  }

  /** The type of the caller's reals that a store may replace with something else, for good. */
  Optional<DataType> replaced(Store store) {
    Place target = store.target();
    return !covers(target) || Layouts.hasReals(target.type())
        ? Optional.empty()
        : Stream.of(known.regions().of(target))
            .filter(region -> known.tracking().isGiven(region) && known.flows().isActive(region))
            .flatMap(region -> region.views().stream())
            .filter(DataType::isReal)
            .findFirst();
  }

  /** Adds the notes that a statement needs to what has become of it. */
  Sweeps around(Stmt stmt, Sweeps derived) {
    List<Stmt> before = new ArrayList<>();
    List<Stmt> after = new ArrayList<>();
    Punning.carriers(stmt)
        .filter(this::covers)
        .forEach(
            place ->
                before.add(
                    Support.call(
                        "as", stmt.span(), place.address(), size(place), Support.number(INTEGER))));
    switch (stmt) {
      case Create create when covers(create.cell().place()) ->
          after.add(fresh(create.cell().place(), stmt.span()));
      case Store store when covers(store.target()) -> store(store, before, after);
      case Call call -> call(call, before, after);
      default -> {}
    }
    return new Sweeps(
        Stream.of(before, derived.forward(), after).flatMap(List::stream).toList(),
        derived.reverse());
  }

  private void store(Store store, List<Stmt> before, List<Stmt> after) {
    Place target = store.target();
    Span span = store.span();
    switch (store.value()) {
      case Operand.Whole whole when Layouts.hasReals(target.type()) ->
          before.add(
              Support.call(
                  "holds_same", span, target.address(), whole.place().address(), size(target)));
      case Operand.Zeros zeros -> before.add(holds(target.address(), size(target), ZEROS, span));
      default -> written(target, span, before, after);
    }
  }

  /** A place may be read before it is written, and may change how it is found itself. */
  private void written(Place target, Span span, List<Stmt> before, List<Stmt> after) {
    Operand pinned = Place.kept(target.subject() + "_at", target.address(), before, span);
    after.add(
        Support.call("holds", span, pinned, size(target), kind(target.type(), target.address())));
  }

  private void call(Call call, List<Stmt> before, List<Stmt> after) {
    Span span = call.span();
    List<Operand> given = call.arguments();
    Optional<Address> block =
        Derived.block(call)
            .or(
                () ->
                    call.result()
                        .filter(any -> call.nature() == Callee.Nature.ALLOCATES)
                        .map(result -> (Address) result.value()))
            .filter(this::covers);
    call.result()
        .filter(result -> !(result.type() instanceof DataType.Aggregate) && covers(result))
        .ifPresent(result -> written(result, span, before, after));
    if (call.isRuled()) {
      Nest nest = Wrapper.nest(call);
      ranges(nest, Wrapper.ranges(nest))
          .forEach(range -> before.add(Support.call("as", span, range)));
    }
    block.ifPresent(
        start -> {
          switch (call.nature()) {
            case COPIES ->
                before.add(Support.call("holds_same", span, start, given.get(1), given.getLast()));
            case RESIZES -> {
              Operand old =
                  Place.kept("old", Operand.of(new Bits((Address) given.getFirst())), before, span);
              Operand bytes = Place.kept("bytes", given.getLast(), before, span);
              after.add(Support.call("holds_moved", span, start, old, bytes));
            }
            case FILLS -> before.add(holds(start, given.getLast(), ZEROS, span));
            case ALLOCATES_ZEROS ->
                after.add(
                    holds(
                        start,
                        Operand.of(
                            Exprs.binary(
                                BinaryOp.MULTIPLY,
                                given.getFirst().number(),
                                given.getLast().number())),
                        ZEROS,
                        span));
            default -> after.add(holds(start, given.getLast(), UNKNOWN, span));
          }
        });
  }

  /** The tests that a kernel finds no other kinds in its arrays. */
  List<Expr> claims(Kernel kernel) {
    return ranges(kernel.nest(), kernel.ranges())
        .map(range -> Support.ask("claim", Type.BOOL, range))
        .toList();
  }

  private Stream<Operand[]> ranges(Nest nest, Map<Variable, Interval> ranges) {
    return nest.arrays().entrySet().stream()
        .filter(array -> covers(array.getValue()))
        .map(
            array -> {
              DataType type = DataType.of(array.getKey().type());
              Interval range = ranges.get(array.getKey());
              return new Operand[] {
                array.getValue().as(type.pointer()).plus(range.low()),
                Support.bytes(range, array.getKey().type()),
                kind(type, array.getValue())
              };
            });
  }
}
