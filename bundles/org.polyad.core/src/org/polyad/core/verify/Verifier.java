package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.Compilation;
import org.polyad.core.Routine;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Normalizer;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Report;
import org.polyad.core.source.Span;

/**
 * Holds what passes have done against the dependences. Where it finds fault, the caller falls back
 * on slower code and the user gets a remark. With Java's assertions on, as in tests, it is an
 * error.
 *
 * @param tunable the sizes that are chosen when the code is compiled, all above zero
 */
public record Verifier(Solver solver, Predicate<Variable> tunable, Consumer<String> remarks) {
  private static Verifier of(Routine routine, Consumer<String> remarks) {
    Set<Variable> tunables =
        routine.procedure().globals().stream()
            .filter(Global.Tunable.class::isInstance)
            .map(Global::variable)
            .collect(Collectors.toSet());
    Solver solver =
        new Solver(routine.request().budget(), Normalizer.assumptions(routine.original()));
    return new Verifier(solver, tunables::contains, remarks);
  }

  /** A finished routine, in which a loop keeps its threads or its lanes only if it has no race. */
  public static Compilation finish(Compilation compilation) {
    Routine routine = compilation.routine();
    Report report = compilation.report();
    List<String> remarks = new ArrayList<>(report.remarks());
    List<LoopVerdict> verdicts = new ArrayList<>(report.generatedLoops());
    List<Stmt> body =
        of(routine, remarks::add)
            .withoutRaces(
                routine.procedure().body(),
                (loop, finding) ->
                    verdicts.replaceAll(
                        verdict ->
                            verdict.span().equals(loop.span())
                                    && verdict.counter().equals(loop.counter().name())
                                ? verdict.sequential(finding.text())
                                : verdict));
    return new Compilation(
        routine.withBody(body),
        report.withRemarks(remarks.stream().distinct().toList()).withGeneratedLoops(verdicts),
        compilation.diagnostics());
  }

  /**
   * The body of a finished routine, after a printer's own passes. The report is made by then, so
   * the remarks become comments.
   */
  public static List<Stmt> afterChanging(Routine routine, Function<Verifier, List<Stmt>> passes) {
    List<Stmt> remarks = new ArrayList<>();
    Verifier verifier = of(routine, remark -> remarks.add(new Note(remark, Span.NONE)));
    List<Stmt> body = verifier.withoutRaces(passes.apply(verifier), (loop, finding) -> {});
    return Stmts.concat(remarks, body);
  }

  /** Why a reordering may be wrong; nothing if it is right. */
  public Optional<Finding> check(Reordering reordering) {
    Situation start = Situation.within(reordering.outside());
    return switch (reordering) {
      case Reordering.NewLoops change -> new NewLoopsCheck(change, start).finding(prover());
      case Reordering.Move move -> prover().examine(MoveCheck.of(move, start));
    };
  }

  /** Whether a pass may make some steps, one after the other. */
  public boolean accepts(String pass, List<? extends Reordering> steps) {
    for (Reordering step : steps) {
      Optional<Finding> finding = check(step);
      if (finding.isPresent()) {
        refuse(
            "The pass " + pass + " leaves the code",
            step.before().getFirst().span(),
            " as it was",
            finding.get());
        return false;
      }
    }
    return true;
  }

  /**
   * A finished block, in which a loop keeps its threads or its lanes only if it has no race.
   *
   * @param demoted is given each loop that must run in order, and the reason
   */
  public List<Stmt> withoutRaces(List<Stmt> block, BiConsumer<For, Finding> demoted) {
    return withoutRaces(List.of(), block, demoted);
  }

  /** The same for a block within some loops and branches. */
  public List<Stmt> withoutRaces(
      List<Frame> outside, List<Stmt> block, BiConsumer<For, Finding> demoted) {
    Set<Stmt> racing = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Situation situation : Situation.within(outside).of(block, Verifier::holdsParallelLoop)) {
      if (situation.stmt() instanceof For loop) {
        race(loop, situation)
            .ifPresent(
                finding -> {
                  racing.add(loop);
                  demoted.accept(loop, finding);
                  refuse("The loop", loop.span(), " runs in order", finding);
                });
      }
    }
    return racing.isEmpty() ? block : inOrder(block, racing);
  }

  private static boolean holdsParallelLoop(Stmt stmt) {
    return Stmts.blocks(stmt).stream()
        .flatMap(List::stream)
        .anyMatch(
            inner ->
                inner instanceof For loop
                        && (loop.execution() instanceof Execution.Threads
                            || loop.execution() instanceof Execution.Lanes)
                    || holdsParallelLoop(inner));
  }

  private Optional<Finding> race(For loop, Situation situation) {
    return switch (loop.execution()) {
      case Execution.Threads threads -> RaceCheck.of(situation, threads.sums(), prover());
      case Execution.Lanes lanes -> RaceCheck.of(situation, lanes.sums(), prover());
      case Execution.InOrder plain -> Optional.empty();
      case Execution.Independent marked -> Optional.empty();
      case Execution.Checkpointed marked -> Optional.empty();
      case Execution.FixedPoint marked -> Optional.empty();
    };
  }

  private Prover prover() {
    return new Prover(solver, tunable);
  }

  private static List<Stmt> inOrder(List<Stmt> block, Set<Stmt> loops) {
    return block.stream()
        .map(
            stmt -> {
              Stmt inner = Stmts.mapBlocks(stmt, body -> inOrder(body, loops));
              return loops.contains(stmt) ? ((For) inner).run(Execution.IN_ORDER) : inner;
            })
        .toList();
  }

  private void refuse(String subject, Span place, String outcome, Finding finding) {
    String remark =
        subject
            + (place.isKnown() ? " at line " + place.line() : "")
            + outcome
            + ", since "
            + finding.text()
            + ".";
    remarks.accept(remark);
    assert finding instanceof Finding.Undecided : remark;
  }
}
