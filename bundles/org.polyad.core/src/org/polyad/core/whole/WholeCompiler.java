package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.FrontEnd;
import org.polyad.core.Request;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.HiddenState;
import org.polyad.core.calls.Ordering;
import org.polyad.core.calls.Regions;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.Copies;
import org.polyad.core.lower.Dispatch;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.lower.Inlining;
import org.polyad.core.lower.Readings;
import org.polyad.core.lower.Unfolding;
import org.polyad.core.normalize.Jumps;
import org.polyad.core.passes.Progress;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;

/** Lists, in order, the passes for a program that is not inlined. */
public final class WholeCompiler {
  /** Up to this many statements, a program is inlined however much it grows by that. */
  private static final int SMALL = 400;

  /** A kernel of more statements takes too long to analyse, if it can be had in parts. */
  private static final int LARGE = 5000;

  private static final int MOST_GROWTH = 5;

  private WholeCompiler() {}

  /** Whether it can write what is asked for. */
  public static boolean serves(Request request) {
    return !request.checksSubscripts();
  }

  /** Tests switch inlining off with {@code -Dpolyad.inlining=off}. */
  public static boolean mayInline() {
    return !"off".equals(System.getProperty("polyad.inlining"));
  }

  /** Likewise, {@code -Dpolyad.resolving=off} leaves every pointer to its shadow. */
  static boolean mayResolve() {
    return !"off".equals(System.getProperty("polyad.resolving"));
  }

  /** Whether inlining would give more code than people and compilers can take. */
  public static boolean outgrowsInlining(WholeProgram program) {
    double inlined = CallGraph.inlinedSize(program);
    long written =
        program.subprograms().stream()
            .flatMap(subprogram -> Stmts.all(subprogram.body()).stream())
            .filter(stmt -> !(stmt instanceof Declare || stmt instanceof Create))
            .count();
    return program.subprograms().size() > 1
        && (inlined > LARGE || inlined > SMALL && inlined > MOST_GROWTH * written);
  }

  /** The parameters and the result, without a body. */
  public static Procedure outline(FrontEnd.Translated source) {
    return new Outline(source.program(), source.counts()).own(place -> false);
  }

  /** Whether an obstacle is something that only a kernel can follow. */
  public static boolean needsInlining(Diagnostic obstacle) {
    return obstacle.message().endsWith("in a program that is not inlined");
  }

  /**
   * Derives a function.
   *
   * @param extents reads the user's counts, given the parameters and globals. Only trials use them.
   * @throws Rejection with every obstacle that it finds
   */
  public static Compilation compile(
      FrontEnd.Translated source, Request request, Function<Procedure, Map<String, Expr>> extents) {
    WholeProgram read = source.program();
    List<Diagnostic> obstacles = new ArrayList<>(source.obstacles());
    requireFixedArguments(read);
    Progress.enter("following pointers and calls");
    WholeProgram lowered = lower(read, new Exemptions(source.exempt()));
    Regions regions = new Regions(lowered);
    Outline outline = new Outline(read, source.counts());
    Map<String, Expr> counts = extents.apply(outline.withResidents());
    Choices choices = new Choices(outline, read.entry(), regions, request);
    Summaries summaries = new Summaries(lowered, regions);

    Flows flows =
        new Flows(
            lowered,
            regions,
            choices.nodes(choices.selection().wrt()),
            choices.nodes(choices.selection().of()));
    HiddenState hidden = new HiddenState(lowered, regions, summaries, flows);
    obstacles.addAll(Ordering.obstacles(lowered, summaries, hidden));
    WholeProgram program =
        new WholeProgram(
            lowered.subprograms(),
            hidden.residents(),
            List.of(),
            lowered.offered(),
            lowered.semantics());
    Tracking tracking = new Tracking(program, regions, flows, summaries.ofProgram(), choices);
    Analysis known =
        new Analysis(
            program,
            regions,
            summaries.ofProgram(),
            flows,
            tracking,
            new Punning(program, regions, flows, tracking),
            choices);
    obstacles.addAll(Obstacles.in(known));

    Assembly assembly = new Assembly(read);
    Head head = Head.of(known, outline, request.withExtents(counts));
    Request sweep = head.sweep();
    TimeLoops loops = new TimeLoops(known, summaries, sweep);
    Kernels kernels =
        new Kernels(known, summaries, loops, obstacles.isEmpty() ? sweep : sweep.unscheduled());
    Derived derived =
        new Derived(
            known,
            summaries,
            sweep,
            assembly::callsOriginal,
            loops.all().stream().filter(one -> !kernels.covers(one.loop())).toList());
    obstacles.addAll(derived.obstacles());
    Progress.enter("deriving each function");
    List<Subprogram> derivatives =
        Stream.concat(
                Stream.of(
                    new Door(known, derived, outline, read.entry())
                        .write(head.routine(), head.layout())),
                program.subprograms().stream()
                    .filter(subprogram -> derived.isTransformed(subprogram.callee()))
                    .flatMap(
                        subprogram ->
                            Transformation.apply(known, derived, kernels, subprogram).stream()))
            .map(derived::finished)
            .toList();
    WholeProgram code = assembly.around(derivatives, program.residents());
    obstacles.addAll(
        hidden.obstacles(
            code.residents().stream().map(Resident::cell).collect(Collectors.toSet())));
    if (!obstacles.isEmpty()) {
      throw new Rejection(obstacles);
    }
    return new Findings(known, derived, kernels, request)
        .of(head.with(code, kernels.routines(code)));
  }

  private static void requireFixedArguments(WholeProgram read) {
    if (read.entry().callee().type().variadic()) {
      throw Rejection.at(
          read.entry().span(),
          read.entry().name() + " takes a variable number of arguments, which is not supported",
          "pass an array and its length");
    }
  }

  private static WholeProgram lower(WholeProgram read, Exemptions exempt) {
    return Unfolding.apply(
            exempt.apply(
                Copies.apply(Inlining.ofUntyped(Readings.apply(Dispatch.apply(read)), exempt))))
        .map(subprogram -> subprogram.withBody(Jumps.structure(subprogram.body())));
  }
}
