package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Rewriter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * Writes, for one procedure, the code that lets the run take its effects back. Locals that a log or
 * a repeated step could reach move to blocks of the run's, since their frames will be gone by then.
 */
final class Logging {
  private final Repeats repeats;
  private final Subprogram owner;
  private final boolean logs;

  /** For each local that has moved, the pointer to it. */
  private final Map<Place, Place> moved = new HashMap<>();

  Logging(Repeats repeats, Subprogram owner) {
    this.repeats = repeats;
    this.owner = owner;
    this.logs = repeats.logging().contains(owner.callee());
    Stream<Place> places =
        repeats.isAbove(owner.callee())
            ? mentioned()
            : logs ? Stmts.all(owner.body()).stream().flatMap(Logging::handedOn) : Stream.empty();
    places
        .filter(Logging::isOnStack)
        .forEach(
            local ->
                moved.computeIfAbsent(
                    local,
                    key -> Place.local(local.subject(), local.type().pointer(), false, Span.NONE)));
  }

  private static boolean isOnStack(Place place) {
    return place instanceof Place.Named(Cell cell) && cell.kind() == Cell.Kind.STACK;
  }

  /** A list of further arguments must stay where the compiler has it. */
  private Stream<Place> mentioned() {
    return Steps.places(owner.body()).stream().filter(place -> !place.type().isForeign());
  }

  private static Stream<Place> handedOn(Stmt stmt) {
    List<Operand> values =
        new ArrayList<>(
            stmt instanceof Store store
                ? List.of(store.value())
                : stmt instanceof Call call ? call.arguments() : List.of());
    Operands.walk(
        stmt,
        part -> {
          if (part instanceof Operand.Number(Expr.Bits bits)) {
            values.add(bits.address());
          }
        });
    return values.stream()
        .flatMap(
            value ->
                value instanceof Address address && address.origin() instanceof Address.Of of
                    ? Stream.of(of.place().whole())
                    : Stream.empty());
  }

  /** What must precede a statement. */
  List<Stmt> before(Stmt stmt) {

    return log(
        Flows.target(stmt)
            .filter(place -> !place.isRegister())
            .map(
                place ->
                    place instanceof Place.Member member && member.field().bits().isPresent()
                        ? member.owner()
                        : place)
            .map(Logging::extent)
            .stream()
            .toList(),
        stmt.span());
  }

  private static Repeats.Extent extent(Place place) {
    return new Repeats.Extent(place.address(), Operand.of(new SizeOf(place.type())));
  }

  /** What must precede the writing of some memory. */
  List<Stmt> log(List<Repeats.Extent> extents, Span span) {
    return extents.stream()
        .filter(
            extent ->
                logs
                    && !(extent.start().origin() instanceof Address.Of of
                        && isOnStack(of.place().whole())
                        && !moved.containsKey(of.place().whole())))
        .map(extent -> Support.call("log", span, extent.start(), extent.bytes()))
        .toList();
  }

  /** Whether a call goes to its original, whatever other calls of that do. */
  boolean isOutside(Call call) {
    return repeats.of(call).isPresent();
  }

  /** A call of something that keeps no log itself. */
  List<Stmt> plain(Call call) {
    return repeats
        .of(call)
        .map(treatment -> treated(call, treatment.once(), treatment.written()))
        .orElse(List.of(call));
  }

  private List<Stmt> treated(Call call, boolean once, List<Repeats.Extent> written) {
    Span span = call.span();
    if (Repeats.managesHeap(call)) {
      return repeats.isManaged()
          ? List.of(call, Support.call("acquire", span, call.result().orElseThrow().value()))
          : heap(call);
    }
    List<Stmt> code = new ArrayList<>(log(written, span));
    code.add(
        once ? new If(Support.ask("first_time", Type.BOOL), List.of(call), List.of(), span) : call);
    if (once) {
      Stream.concat(written.stream(), call.result().map(Logging::extent).stream())
          .forEach(
              extent -> code.add(Support.call("recall", span, extent.start(), extent.bytes())));
    }
    return code;
  }

  private static List<Stmt> heap(Call call) {
    List<Operand> given = call.arguments();
    if (call.nature() == Callee.Nature.RELEASES) {
      return List.of(Support.call("relinquish", call.span(), given.getFirst()));
    }
    Address block =
        call.nature() == Callee.Nature.ALLOCATES
            ? Support.address("acquire", given.getFirst())
            : Support.address("acquire_zeros", given.getFirst(), given.getLast());
    return call.result().map(result -> result.set(block, call.span())).stream().toList();
  }

  /** The forward code of the whole procedure, whose parameters and result may have moved too. */
  List<Stmt> body(List<Stmt> forward) {
    Span span = owner.span();
    List<Stmt> code = new ArrayList<>(relocated(forward));
    for (Place end :
        Stream.concat(owner.parameters().stream(), owner.result().stream())
            .filter(moved::containsKey)
            .toList()) {
      Place twin = ((Address) moved.get(end).value()).pointee();
      boolean given = owner.parameters().contains(end);
      code.addAll(
          0,
          Stmts.concat(
              borrow(moved.get(end), span),
              given ? List.of(twin.set(end.value(), span)) : List.of()));
      code.addAll(
          Stmts.concat(
              given ? List.of() : List.of(end.set(twin.value(), span)),
              List.of(giveBack(moved.get(end), span))));
    }
    return code;
  }

  /** Some of its forward code, with the locals where they have moved to. */
  List<Stmt> relocated(List<Stmt> block) {
    return moved.isEmpty()
        ? block
        : Rewriter.everywhere(
            scoped(block),
            place ->
                moved.get(place) instanceof Place pointer
                    ? ((Address) pointer.value()).pointee()
                    : place);
  }

  private List<Stmt> scoped(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> end = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Create create
          && moved.get(create.cell().place()) instanceof Place pointer) {
        code.addAll(borrow(pointer, stmt.span()));
        end.addFirst(giveBack(pointer, stmt.span()));
      } else {
        code.add(Stmts.mapBlocks(stmt, this::scoped));
      }
    }
    return Stmts.concat(code, end);
  }

  /** Declares a pointer to a block of the run's. */
  static List<Stmt> borrow(Place pointer, Span span) {
    DataType.PointerTo type = (DataType.PointerTo) pointer.type();
    return pointer.definition(
        Support.address("borrow", Operand.of(new SizeOf(type.target()))).as(type), span);
  }

  static Stmt giveBack(Place pointer, Span span) {
    return Support.call("relinquish", span, pointer.value());
  }
}
