package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Nest;
import org.polyad.core.lower.Sorting;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.source.Span;

/**
 * Decides how a program's steps can be taken back and run again. From the first snapshot on, each
 * write must be logged, unless no step can see it. A call whose effects go beyond memory runs once,
 * and what it gave is recalled.
 */
final class Repeats {
  /** Some bytes. */
  record Extent(Address start, Operand bytes) {}

  /**
   * What becomes of a call that may come after a snapshot, and whose procedure keeps no log.
   *
   * @param once whether repeated steps leave it out
   * @param written what is logged for it
   */
  record Treatment(boolean once, List<Extent> written) {}

  /** Why something cannot be taken back. */
  record Refusal(Span span, String reason, String remedy) {}

  private final Analysis known;
  private final Summaries summaries;
  private final Map<Callee, Subprogram> bodies;
  private final CallGraph graph;
  private final Predicate<Callee> isOriginal;
  private final List<TimeLoops.Chosen> loops;
  private final boolean undoesAll;
  private final Set<Callee> above;
  private final Set<Callee> restless;
  private final Set<Callee> allocating;
  private final Set<Callee> logging;

  /** The originals that must keep a log after all. */
  private final Set<Callee> opened = new HashSet<>();

  private final Set<Callee> entered = new HashSet<>();
  private final Map<Call, Treatment> treatments = new IdentityHashMap<>();
  private final List<Call> outside = new ArrayList<>();
  private final BitSet touched = new BitSet();
  private final List<Refusal> refusals = new ArrayList<>();

  /**
   * @param undoesAll whether there is a snapshot before the entry too
   * @param isOriginal tells those that have no derivative, and are called as they are
   */
  Repeats(
      Analysis known,
      Summaries summaries,
      List<TimeLoops.Chosen> loops,
      boolean undoesAll,
      Predicate<Callee> isOriginal) {
    this.undoesAll = undoesAll;
    this.known = known;
    this.summaries = summaries;
    this.loops = loops;
    this.isOriginal = isOriginal;
    this.bodies = known.program().bodies();
    this.graph = new CallGraph(known.program());
    this.above = graph.above(loops.stream().map(one -> one.owner().callee()).toList());
    this.restless =
        graph.reaching(
            stmt ->
                stmt instanceof Store store
                    ? !isOwn(store.target())
                    : stmt instanceof Call call
                        && call.nature() != Callee.Nature.DEFINED
                        && !(isRepeatable(call) && pointersWritten(call).isEmpty()));
    this.allocating = graph.reaching(stmt -> stmt instanceof Call call && managesHeap(call));
    do {
      survey();
    } while (opened.addAll(
        outside.stream()
            .filter(call -> call.nature() == Callee.Nature.DEFINED)
            .filter(
                call -> !isUnseenBySteps(call) || allocating.contains(call.callee().orElseThrow()))
            .map(call -> call.callee().orElseThrow())
            .toList()));
    outside.forEach(this::treat);
    opened.forEach(this::checkStatics);
    this.logging =
        Stream.concat(above.stream(), entered.stream().filter(restless::contains))
            .collect(Collectors.toSet());
  }

  /** Why the program cannot be reversed from snapshots, if it cannot. */
  List<Refusal> refusals() {
    return refusals.stream()
        .distinct()
        .sorted(Comparator.comparingInt(one -> one.span().offset()))
        .toList();
  }

  /** Then a repeated step makes new arrays, which the run tells by the order of their making. */
  boolean isManaged() {
    return known.program().semantics().managed();
  }

  boolean isUsed() {
    return !loops.isEmpty();
  }

  List<TimeLoops.Chosen> loops() {
    return loops;
  }

  /** The procedures that log their writes. */
  Set<Callee> logging() {
    return logging;
  }

  /** Whether a procedure may be running when a snapshot is taken. */
  boolean isAbove(Callee callee) {
    return above.contains(callee);
  }

  Optional<Treatment> of(Call call) {
    return Optional.ofNullable(treatments.get(call));
  }

  private static boolean isOwn(Place place) {
    return place.isRegister()
        || place.whole() instanceof Place.Named(Cell cell) && cell.kind() == Cell.Kind.STACK;
  }

  static boolean managesHeap(Call call) {
    return EnumSet.range(Callee.Nature.ALLOCATES, Callee.Nature.RELEASES).contains(call.nature());
  }

  /** A pointer that it gives might lead to a new block. */
  private static boolean isRepeatable(Call call) {
    return switch (call.nature()) {
      case STATELESS ->
          call.result().filter(result -> result.type() instanceof DataType.PointerTo).isEmpty();
      case COPIES, FILLS, NEXT_ARGUMENT -> true;
      default -> false;
    };
  }

  private static List<Address> pointersWritten(Call call) {
    return IntStream.range(0, call.arguments().size())
        .filter(at -> Summaries.mayWrite(call, at))
        .mapToObj(call.arguments()::get)
        .flatMap(
            argument ->
                argument instanceof Address address
                        && !(address.origin() instanceof Address.Null
                            || address.origin() instanceof Address.Text
                            || address.type().target().isForeign())
                    ? Stream.of(address)
                    : Stream.empty())
        .toList();
  }

  private void survey() {
    entered.clear();
    outside.clear();
    touched.clear();
    if (undoesAll) {
      Subprogram entry = known.program().entry();
      entry.parameters().stream()
          .flatMap(parameter -> known.regions().behind(parameter.value()).stream())
          .forEach(region -> touched.set(region.number()));
      entered.add(entry.callee());
      watch(entry.body(), true);
    }
    loops.forEach(one -> watch(List.of(one.loop()), true));
    above.forEach(callee -> watchAfterSnapshots(bodies.get(callee).body()));
  }

  private void watchAfterSnapshots(List<Stmt> block) {
    boolean after = false;
    for (Stmt stmt : block) {
      boolean takes =
          Stmts.all(List.of(stmt)).stream()
              .anyMatch(
                  inner ->
                      loops.stream().anyMatch(one -> one.loop() == inner)
                          || inner instanceof Call call
                              && call.callee().filter(above::contains).isPresent());
      if (after || takes && !(stmt instanceof Stmt.If || stmt instanceof Call)) {
        watch(List.of(stmt), false);
      } else if (takes) {
        Stmts.blocks(stmt).forEach(this::watchAfterSnapshots);
      }
      after |= takes;
    }
  }

  private void watch(List<Stmt> block, boolean stepped) {
    Stmts.walk(
        block,
        stmt -> {
          touch(stmt, stepped);
          if (stmt instanceof Call call) {
            Optional<Callee> inside =
                call.callee()
                    .filter(bodies::containsKey)
                    .filter(
                        callee ->
                            !isOriginal.test(callee)
                                || !restless.contains(callee)
                                || opened.contains(callee));
            if (inside.isEmpty()) {
              outside.add(call);
            } else if (entered.add(inside.get())) {
              watch(bodies.get(inside.get()).body(), stepped);
            }
          }
        });
  }

  /** Notes what is logged, and what the steps read. */
  private void touch(Stmt stmt, boolean stepped) {
    Stream.concat(
            Operands.reads(stepped ? Operands.of(stmt) : List.of()).stream(),
            stmt instanceof Store store ? Stream.of(store.target()) : Stream.empty())
        .filter(
            place ->
                !place.isRegister()
                    && !(place.address().origin() instanceof Address.Text
                        || place.address().origin() instanceof Address.Null))
        .flatMap(place -> known.regions().within(place).stream())
        .forEach(region -> touched.set(region.number()));
    if (stmt instanceof Call call && isRepeatable(call) && extents(call).isPresent()) {
      call.arguments().stream()
          .flatMap(argument -> known.regions().behind(argument).stream())
          .forEach(region -> touched.set(region.number()));
    }
  }

  /** A stream's contents are the system's business. */
  private boolean isUnseenBySteps(Call call) {
    return call.nature() == Callee.Nature.DEFINED || call.nature() == Callee.Nature.UNSEEN
        ? !summaries
            .of(List.of(new Call(call.target(), call.arguments(), Optional.empty(), call.span())))
            .changed()
            .intersects(touched)
        : pointersWritten(call).stream()
            .flatMap(pointer -> known.regions().behind(pointer).stream())
            .noneMatch(region -> touched.get(region.number()));
  }

  /** All that a function without a body may write, if that is known. */
  private static Optional<List<Extent>> extents(Call call) {
    List<Operand> arguments = call.arguments();
    List<Address> pointers = pointersWritten(call);
    if (call.isRuled()) {
      Nest nest = Wrapper.nest(call);
      return Optional.of(written(nest, Wrapper.ranges(nest)));
    }
    if (call.nature() == Callee.Nature.COPIES || call.nature() == Callee.Nature.FILLS) {
      return Optional.of(List.of(new Extent((Address) arguments.getFirst(), arguments.getLast())));
    }
    if (call.callee()
        .filter(
            callee -> callee.home().system() && Set.of("fread", "qsort").contains(callee.name()))
        .isPresent()) {
      return Optional.of(
          List.of(
              new Extent(
                  (Address) arguments.getFirst(),
                  Operand.of(
                      Exprs.binary(
                          BinaryOp.MULTIPLY,
                          arguments.get(1).number(),
                          arguments.get(2).number())))));
    }
    if (call.callee().equals(Optional.of(Sorting.ORDER))) {
      return Optional.of(
          List.of(
              new Extent(
                  (Address) arguments.getFirst(),
                  Support.bytes(
                      new Interval(Integers.ZERO, arguments.get(2).number()), Type.LONG))));
    }
    List<Extent> found =
        pointers.stream()
            .flatMap(pointer -> object(call, pointer).stream())
            .map(object -> new Extent(object.address(), Operand.of(new SizeOf(object.type()))))
            .toList();
    return call.nature() == Callee.Nature.UNSEEN || found.size() < pointers.size()
        ? Optional.empty()
        : Optional.of(found);
  }

  /**
   * What a function may write through a pointer. A scan fills one number, unless that is a
   * character.
   */
  private static Optional<Place> object(Call call, Address pointer) {
    if (call.nature() == Callee.Nature.READS_TEXT
        && pointer.type().target() instanceof DataType.Scalar(Type type)
        && type.bytes() > 1) {
      return Optional.of(pointer.pointee());
    }
    return pointer.origin() instanceof Address.Of(Place place)
            && !place.whole().type().reaches(DataType.PointerTo.class::isInstance)
            && !(place.whole().type() instanceof DataType.ArrayOf array && array.extent().isEmpty())
        ? Optional.of(place.whole())
        : Optional.empty();
  }

  /** The ranges that a kernel writes. */
  static List<Extent> written(Nest nest, Map<Variable, Interval> ranges) {
    Set<Variable> written = Stmts.written(nest.kernel().body());
    return nest.arrays().keySet().stream()
        .filter(written::contains)
        .map(
            array ->
                new Extent(
                    nest.arrays()
                        .get(array)
                        .as(DataType.of(array.type()).pointer())
                        .plus(ranges.get(array).low()),
                    Support.bytes(ranges.get(array), array.type())))
        .toList();
  }

  private void treat(Call call) {
    String name = call.callee().map(Callee::name).orElse("the function behind this pointer");
    Optional<List<Extent>> extents =
        call.nature() == Callee.Nature.DEFINED ? Optional.empty() : extents(call);
    if (managesHeap(call)) {
      treatments.put(call, new Treatment(false, List.of()));
      if (!isManaged() && !Set.of("malloc", "calloc", "free").contains(name)) {
        refuse(
            call.span(),
            name + " cannot be taken back",
            "allocate before the loop, or with malloc or calloc");
      }
    } else if (isRepeatable(call) && extents.isPresent()) {
      treatments.put(call, new Treatment(false, extents.get()));
    } else if (isUnseenBySteps(call)) {
      treatments.put(call, new Treatment(true, List.of()));
    } else if (extents.isPresent()) {
      treatments.put(call, new Treatment(true, extents.get()));
    } else {
      refuse(
          call.span(),
          name + " may change what the steps use, and cannot be taken back",
          call.nature() == Callee.Nature.UNSEEN && call.callee().isPresent()
              ? "give the file that defines it as well, or say #pragma polyad no_globals("
                  + name
                  + ")"
              : "let it write to a variable or an array of its own");
    }
  }

  /** A copy of such a procedure would not see what its original remembers. */
  private void checkStatics(Callee original) {
    Set<Cell> used =
        graph.below(List.of(original)).stream()
            .filter(bodies::containsKey)
            .flatMap(callee -> Assembly.cells(bodies.get(callee).body()).stream())
            .collect(Collectors.toSet());
    known.program().residents().stream()
        .filter(
            resident ->
                resident.reach() == Resident.Reach.PROCEDURE && used.contains(resident.cell()))
        .forEach(
            resident ->
                refuse(
                    resident.cell().span(),
                    "the static variable " + resident.cell().name() + " cannot be taken back",
                    "move it to file scope"));
  }

  private void refuse(Span span, String reason, String remedy) {
    refusals.add(new Refusal(span, reason, remedy));
  }
}
