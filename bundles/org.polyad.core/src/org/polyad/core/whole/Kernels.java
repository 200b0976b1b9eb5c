package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Interval;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Summaries;
import org.polyad.core.driver.Compiler;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.Extraction;
import org.polyad.core.lower.Liveness;
import org.polyad.core.lower.Nest;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Normalizer;
import org.polyad.core.passes.Progress;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visit;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Rejection;

/**
 * Hands the loop nests of a whole program to the polyhedral compiler, the deepest first and within
 * a budget.
 */
final class Kernels {
  /** Each takes the compiler a fraction of a second, and some hundred lines. */
  private static final int MOST_NESTS = 48;

  private static final int MOST_STATEMENTS = 3000;
  private static final int FEWEST_ROUNDS = 16;

  private record Candidate(Stmt loop, Nest nest, int depth) {}

  private final Analysis known;
  private final Extraction nests;
  private final Map<Callee, List<Call>> calls;
  private final TimeLoops loops;
  private final Request request;
  private final Map<Stmt, Kernel> kernels = new IdentityHashMap<>();
  private final Set<Stmt> covered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Kernel> all = new ArrayList<>();
  private final Map<List<Object>, Compilation> ruled = new LinkedHashMap<>();
  private final Set<Region> released = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  Kernels(Analysis known, Summaries summaries, TimeLoops loops, Request request) {
    this.loops = loops;
    this.calls =
        known.program().subprograms().stream()
            .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
            .filter(call -> call.nature() == Callee.Nature.DEFINED)
            .collect(Collectors.groupingBy(call -> call.callee().orElseThrow()));
    this.known = known;
    this.nests = new Extraction(known.program(), known.regions(), summaries);
    this.request = request;
    List<Candidate> candidates = new ArrayList<>();
    for (Subprogram subprogram : known.program().subprograms()) {
      CallGraph.calls(subprogram.body())
          .filter(
              call ->
                  call.nature() == Callee.Nature.RELEASES || call.nature() == Callee.Nature.RESIZES)
          .forEach(
              call ->
                  released.addAll(
                      Closure.of(
                          List.of(known.regions().target((Address) call.arguments().getFirst())),
                          known.regions()::members)));
      if (WholeCompiler.mayResolve() && request.budget() > 0 && takesKernels()) {
        collect(subprogram.body(), subprogram, new Liveness(subprogram), candidates);
      }
    }
    int statements = 0;
    for (Candidate candidate :
        candidates.stream()
            .sorted(Comparator.comparingInt(one -> -one.depth()))
            .limit(MOST_NESTS)
            .toList()) {
      statements += Stmts.all(candidate.nest().kernel().body()).size();
      if (statements <= MOST_STATEMENTS) {
        Progress.enter("deriving the loop at line " + candidate.loop().span().line());
        compile(
                candidate.nest(),
                loops.of(candidate.loop()).stream()
                    .mapToInt(TimeLoops.Chosen::snapshots)
                    .findFirst())
            .ifPresent(
                kernel -> {
                  kernels.put(candidate.loop(), kernel);
                  covered.addAll(Stmts.all(List.of(candidate.loop())));
                  all.add(kernel);
                });
      }
    }
  }

  private boolean takesKernels() {
    return request.mode() != Request.Mode.HESSIAN && request.mode() != Request.Mode.SPARSE_JACOBIAN;
  }

  Optional<Kernel> of(Stmt loop) {
    return Optional.ofNullable(kernels.get(loop));
  }

  /** Whether a loop is a kernel, or a part of one. */
  boolean covers(Stmt loop) {
    return covered.contains(loop);
  }

  /** Nothing if no derivative passes through a call that has a rule. */
  Optional<Kernel> ofCall(Call call) {
    Nest nest = Wrapper.nest(call);
    List<String> inputs = active(nest, false);
    List<String> outputs = active(nest, true);
    if (outputs.isEmpty() || call.isExempt()) {
      return Optional.empty();
    }
    if (!takesKernels()) {
      throw Rejection.at(
          call.span(),
          (request.mode() == Request.Mode.HESSIAN ? "the second derivatives" : "the pattern")
              + " of this call cannot be had in a program that is not inlined",
          "give the file that defines it");
    }
    Compilation derivative =
        ruled.computeIfAbsent(
            List.of(nest.kernel().name(), inputs),
            key ->
                Compiler.compile(
                    nest.kernel(),
                    derivative(nest, unique(nest.kernel().name()), OptionalInt.empty())));
    return Optional.of(
        new Kernel(nest, derivative, Optional.empty(), List.of(), Wrapper.ranges(nest), Map.of()));
  }

  /** All that some finished code calls. */
  List<Routine> routines(WholeProgram code) {
    Stream<Compilation> plain =
        code.subprograms().stream()
            .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
            .flatMap(call -> call.callee().stream())
            .distinct()
            .flatMap(callee -> callee.kernel().stream())
            .map(
                kernel ->
                    Compiler.compile(kernel, request.forPart(Request.Mode.PRIMAL, kernel.name())));
    return Stream.concat(
            Stream.concat(plain, ruled.values().stream()).map(Compilation::routine),
            all.stream().flatMap(Kernel::routines))
        .toList();
  }

  /** Those of the loops. */
  List<Kernel> all() {
    return all;
  }

  /** Whether the reverse sweep finds a region's values where they were. */
  boolean isIntact(Region region) {
    return !known.effects().written().get(region.number())
        && !released.contains(region)
        && known.tracking().lasts(region);
  }

  /**
   * A single loop never pays for the call if its bound is a small constant, also one that every
   * caller gives.
   */
  private boolean isShort(Stmt loop, Subprogram owner) {
    if (!(loop instanceof While counted
        && counted.condition() instanceof Expr.Binary test
        && (test.op() == BinaryOp.LESS || test.op() == BinaryOp.LESS_EQUAL))) {
      return false;
    }
    int position = Flows.placeOf(test.right()).map(owner.parameters()::indexOf).orElse(-1);
    List<Expr> bounds =
        position < 0 || owner.callee() == known.program().entry().callee()
            ? List.of(test.right())
            : calls.getOrDefault(owner.callee(), List.of()).stream()
                .map(call -> call.arguments().get(position).number())
                .toList();
    return bounds.stream()
        .allMatch(bound -> bound instanceof Expr.IntConst most && most.value() < FEWEST_ROUNDS);
  }

  private void collect(
      List<Stmt> block, Subprogram owner, Liveness liveness, List<Candidate> found) {
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      boolean loop = stmt instanceof While || stmt instanceof For;
      int depth = loop ? nests.depth(List.of(stmt)) : 0;
      Optional<Nest> nest =
          loop
                  && (depth > 1 || !isShort(stmt, owner))
                  && (loops.of(stmt).isPresent()
                      || Stmts.all(List.of(stmt)).stream()
                          .allMatch(inner -> loops.of(inner).isEmpty()))
              ? nests
                  .of(stmt, block.get(Math.max(0, at - 1)), owner.name(), liveness)
                  .filter(this::isMeasurable)
                  .map(this::withWholeNumbers)
              : Optional.empty();
      if (nest.isEmpty()) {
        Stmts.blocks(stmt).forEach(inner -> collect(inner, owner, liveness, found));
      } else if (!active(nest.get(), true).isEmpty()) {
        found.add(new Candidate(stmt, nest.get(), depth));
      }
    }
  }

  private Nest withWholeNumbers(Nest nest) {
    return new Nest(
        known.program().semantics().wholeNumbers().apply(nest.kernel()),
        nest.values(),
        nest.registers(),
        nest.arrays(),
        nest.guard());
  }

  /** A loop that does not count would keep a tape in a kernel too. */
  private boolean isMeasurable(Nest nest) {
    return !nest.arrays().isEmpty()
        // A field cannot be passed as an array.
        && !(known.program().semantics().managed()
            && nest.arrays().values().stream().anyMatch(Address.Of.class::isInstance))
        && Stmts.all(nest.kernel().body()).stream().noneMatch(While.class::isInstance);
  }

  /** The names of the parameters that have derivatives, or of those among them that are written. */
  private List<String> active(Nest nest, boolean written) {
    Flows flows = known.flows();
    return nest.kernel().parts().stream()
        .filter(part -> part.variable().type().isReal() && (!written || part.intent() != Intent.IN))
        .filter(
            part -> {
              Variable parameter = part.variable();
              return nest.arrays().containsKey(parameter)
                  ? flows.isActive(known.regions().target(nest.numbers(parameter)))
                  : Flows.carriers(nest.outside(Exprs.load(parameter))).stream()
                      .anyMatch(flows::hasDerivative);
            })
        .map(Parameter.Plain::name)
        .toList();
  }

  private Optional<Kernel> compile(Nest nest, OptionalInt snapshots) {
    Procedure kernel = nest.kernel();
    Visits visits =
        new Visits(Normalizer.normalize(kernel, new Solver(request.budget(), List.of())).body());
    Map<Measure, List<Visit>> measures = new LinkedHashMap<>();
    Map<Variable, Interval> ranges = new HashMap<>();
    Map<Variable, List<Interval>> withinRows = new HashMap<>();
    for (Variable array : nest.arrays().keySet()) {
      // Elements that the loop might leave alone need not exist, so they could not be copied.
      Optional<List<Visit>> used =
          visits
              .exactly(
                  visits.accesses().to(array),
                  array.layout() == Variable.Layout.ROWS ? Sides::all : Sides::flat)
              .filter(some -> !some.isEmpty());
      if (used.isEmpty()) {
        return Optional.empty();
      }
      Measure measure = Measure.of(used.get());
      measures.put(measure, used.get());
      ranges.put(array, measure.sides().getFirst());
      withinRows.put(array, measure.sides().subList(1, measure.sides().size()));
    }
    List<Stmt> measuring =
        Stmts.rewrite(
            Measure.takeAll(measures), stmt -> List.of(Stmts.mapOperands(stmt, nest::outside)));
    String name = unique(kernel.name() + "_line" + kernel.span().line());
    try {
      return Optional.of(
          new Kernel(
              nest,
              Sites.compile(kernel, derivative(nest, name, snapshots), request),
              request.mode() == Request.Mode.ADJOINT
                  ? Optional.of(
                      Sites.compile(
                          kernel, request.forPart(Request.Mode.PRIMAL, name + "_p"), request))
                  : Optional.empty(),
              measuring,
              ranges,
              withinRows));
    } catch (Rejection needsShadows) {
      return Optional.empty();
    }
  }

  private String unique(String wish) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> wish + (number == 1 ? "" : "_" + number))
        .filter(names::add)
        .findFirst()
        .orElseThrow();
  }

  private Request derivative(Nest nest, String name, OptionalInt snapshots) {
    return request
        .forPart(request.mode(), name + (request.mode() == Request.Mode.ADJOINT ? "_b" : "_d"))
        .withCheckpoints(snapshots)
        .choosing(Optional.of(active(nest, false)), Optional.of(active(nest, true)));
  }
}
