package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.device.DeviceProgram;
import org.polyad.core.device.Kernel;
import org.polyad.core.device.Transfer;
import org.polyad.core.device.Transfers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.Memory;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/**
 * Finds what a routine allocates, as it finally stands. An array lives to the end of its block,
 * from its declaration or from as early as {@link Lifetimes} lets the printer allocate it.
 */
public final class Footprint {
  /** Some allocations, and the most bytes that they hold at once. */
  private record Held(List<Memory.Allocation> allocations, Amount peak) {
    static final Held NOTHING = new Held(List.of(), Amount.NONE);

    Held and(Held other) {
      return new Held(
          Stream.concat(allocations.stream(), other.allocations.stream()).toList(),
          peak.plus(other.peak));
    }

    /** One after the other, or one of them. What several have alike is listed once. */
    static Held inTurn(List<Held> turns) {
      List<Memory.Allocation> all = new ArrayList<>();
      for (Held turn : turns) {
        List<Memory.Allocation> earlier = new ArrayList<>(all);
        turn.allocations.stream().filter(one -> !earlier.remove(one)).forEach(all::add);
      }
      return new Held(all, Amount.largest(turns.stream().map(Held::peak).toList()));
    }
  }

  private final Routine routine;
  private final Optional<DeviceProgram> device;
  private final List<Stmt> body;
  private final Usage usage;
  private final Quantities quantities;
  private final Set<Variable> counted = new HashSet<>();

  private Footprint(Routine routine) {
    this.routine = routine;
    this.device =
        Optional.of(routine)
            .filter(any -> any.request().device() && any.whole().isEmpty())
            .map(DeviceProgram::of);
    this.body = device.map(DeviceProgram::host).orElse(routine.procedure().body());
    this.usage = new Usage(body);
    this.quantities = new Quantities(routine.procedure(), body);
  }

  public static Memory of(Routine routine) {
    Footprint footprint = new Footprint(routine);
    Held all = footprint.device.isPresent() ? footprint.onDevice() : footprint.onHost();
    return new Memory(all.allocations(), all.peak().toString(), footprint.quantities.legend());
  }

  /** The function's own arrays are allocated together, where the first is declared. */
  private Held onHost() {
    List<Stmt> rest = body.stream().dropWhile(stmt -> allocated(stmt).isEmpty()).toList();
    Set<Variable> changing = Stmts.changing(rest);
    Held early =
        rest.stream()
            .filter(
                stmt ->
                    allocated(stmt)
                        .filter(local -> Lifetimes.isSizedWithout(local, changing))
                        .isPresent())
            .map(stmt -> declare(stmt, false))
            .reduce(Held.NOTHING, Held::and);
    return Held.inTurn(
        List.of(
            block(body.subList(0, body.size() - rest.size()), false),
            early.and(block(rest, false))));
  }

  private Held onDevice() {
    Held copies = Held.NOTHING;
    for (Transfer transfer : new Transfers(routine).copied()) {
      Variable argument = transfer.argument().variable();
      Amount bytes =
          quantities.bytes(
              argument,
              Stream.concat(
                      Stream.of(Integers.minus(transfer.end(), transfer.begin())),
                      transfer.row().stream())
                  .toList());
      copies = copies.and(held(argument, Span.NONE, Memory.Kind.ARGUMENT, bytes));
    }
    return copies.and(block(body, false));
  }

  /** From the end, since each array adds to all that follows it. */
  private Held block(List<Stmt> block, boolean threaded) {
    List<Held> turns = new ArrayList<>();
    for (Stmt stmt : block.reversed()) {
      if (allocated(stmt).isPresent()) {
        Held rest = Held.inTurn(turns.reversed());
        turns.clear();
        turns.add(declare(stmt, threaded).and(rest));
      } else if (!Stmts.blocks(stmt).isEmpty()) {
        turns.add(compound(stmt, threaded));
      }
    }
    return Held.inTurn(turns.reversed());
  }

  private Held compound(Stmt stmt, boolean threaded) {
    if (stmt instanceof Stmt.Exitable launch) {
      return launch(device.orElseThrow().kernels().get(launch.label()), launch.span());
    }
    if (stmt instanceof Stmt.If || device.isPresent()) {
      return Held.inTurn(Stmts.blocks(stmt).stream().map(inner -> block(inner, threaded)).toList());
    }
    boolean starts = !threaded && hasThreads(stmt);
    boolean inside = threaded || starts;
    List<Variable> reused = Lifetimes.reusable(stmt, inner -> !inside && hasThreads(inner));
    Held around =
        Stmts.all(List.of(stmt)).stream()
            .filter(inner -> allocated(inner).filter(reused::contains).isPresent())
            .map(inner -> declare(inner, inside))
            .reduce(starts ? sums((For) stmt) : Held.NOTHING, Held::and);
    return around.and(block(Stmts.blocks(stmt).getFirst(), inside));
  }

  /** The first thread adds to the array itself. */
  private Held sums(For loop) {
    Set<Variable> written = Stmts.written(loop.body());
    return ((Execution.Threads) loop.execution())
        .sums().stream()
            .distinct()
            .filter(sum -> !sum.isScalar() && written.contains(sum))
            .map(sum -> copies(sum, loop.span(), Amount.of("(" + threads() + " - 1)")))
            .reduce(Held.NOTHING, Held::and);
  }

  private Held launch(Kernel kernel, Span span) {
    return Stream.concat(kernel.sums().stream(), kernel.scratch().stream())
        .map(variable -> copies(variable, span, workers(kernel)))
        .reduce(Held.NOTHING, Held::and);
  }

  private Held copies(Variable variable, Span span, Amount count) {
    return held(variable, span, Memory.Kind.COPIES, quantities.bytes(variable).times(count));
  }

  /** The local for which a statement takes memory, unless that has been taken earlier. */
  private Optional<Variable> allocated(Stmt stmt) {
    return stmt instanceof Declare(Variable local, Span span)
            && usage.mentions(local)
            && !counted.contains(local)
            && (Lifetimes.onHeap(local) || device.filter(gpu -> gpu.isOnDevice(local)).isPresent())
        ? Optional.of(local)
        : Optional.empty();
  }

  private Held declare(Stmt declaration, boolean threaded) {
    Variable local = allocated(declaration).orElseThrow();
    counted.add(local);
    Memory.Kind kind =
        local.layout() == Variable.Layout.TAPE
            ? Memory.Kind.TAPE
            : local.span().isKnown() ? Memory.Kind.LOCAL : Memory.Kind.ADDED;
    Amount bytes = quantities.bytes(local);
    return held(
        local, declaration.span(), kind, threaded ? bytes.times(Amount.of(threads())) : bytes);
  }

  private static Held held(Variable variable, Span span, Memory.Kind kind, Amount bytes) {
    return new Held(
        List.of(new Memory.Allocation(variable.name(), span, kind, bytes.toString())), bytes);
  }

  private boolean hasThreads(Stmt stmt) {
    return routine.request().parallel()
        && stmt instanceof For loop
        && loop.execution() instanceof Execution.Threads;
  }

  private String threads() {
    return quantities.name("threads", "is the number of threads, or 1 in a loop with little work.");
  }

  private Amount workers(Kernel kernel) {
    return kernel.grid() instanceof Kernel.Grid.Single
        ? Amount.of(1)
        : Amount.of(
            quantities.name(
                "workers",
                "is the number of a launch's threads or blocks, which POLYAD_MAX_SCRATCH limits."));
  }
}
