package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Usage;

/**
 * Cuts a loop into blocks of iterations, and its body into runs of statements. Each run goes
 * through all lanes of a block before the next starts. The iterations must be independent.
 */
final class LaneBlocks {
  static final int LANES = 16;

  private final For loop;
  private final Variable block;
  private final Variable lane;
  private final Predicate<Stmt> apart;
  private final boolean inStep;

  /**
   * @param apart the statements that share no run with the others
   * @param inStep whether the lanes go through each of those together, and not one after the other
   */
  private LaneBlocks(For loop, Predicate<Stmt> apart, boolean inStep) {
    this.loop = loop;
    this.block = loop.counter().twin("block");
    this.lane = loop.counter().twin("lane");
    this.apart = apart;
    this.inStep = inStep;
  }

  /** With the lanes innermost. All iterations must run the same inner loops. */
  static For inStep(For loop) {
    return new LaneBlocks(loop, LaneBlocks::holdsLoop, true).blocks();
  }

  /** With some statements in runs of their own. */
  static For inStages(For loop, Predicate<Stmt> apart) {
    return new LaneBlocks(loop, apart, false).blocks();
  }

  static boolean holdsLoop(Stmt stmt) {
    return Stmts.all(List.of(stmt)).stream()
        .anyMatch(part -> part instanceof For || part instanceof While);
  }

  /** Whether a local can have a copy for each lane, given what differs between them. */
  static boolean mayWiden(Declare declare, Set<Variable> varying) {
    Variable local = declare.variable();
    return (local.layout() == Variable.Layout.NESTED
            || local.layout() == Variable.Layout.FLAT && local.rank() < 2)
        && Stmts.readBy(declare).stream().noneMatch(varying::contains);
  }

  /** The blocks count from zero, since a stride could take the counter past its type's end. */
  private For blocks() {
    List<Stmt> body =
        inRuns(
            Counters.substitute(
                loop.body(), Map.of(loop.counter(), Integers.plus(start(), Exprs.load(lane)))));
    For all =
        Integers.loop(
            block,
            Integers.ZERO,
            Integers.floorDivide(Integers.minus(loop.high(), loop.low()), LANES),
            body,
            loop.span());
    return (For) Freshen.apply(List.of(all), List.of()).getFirst();
  }

  private Expr start() {
    return Integers.plus(loop.low(), Integers.times(Exprs.load(block), LANES));
  }

  /** A local that outlasts its run gets an element for each lane. */
  private List<Stmt> inRuns(List<Stmt> body) {
    List<List<Stmt>> runs = runs(body);
    Expr last = Integers.min(Integers.minus(loop.high(), start()), Exprs.integer(LANES - 1));
    Map<Variable, Variable> wide = new HashMap<>();
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Set<Variable> later =
          Usage.mentioned(runs.stream().skip(at + 1L).flatMap(List::stream).toList());
      List<Stmt> rest = new ArrayList<>();
      for (Stmt stmt : runs.get(at)) {
        if (stmt instanceof Declare(Variable local, Span span)
            && (later.contains(local) || !local.isScalar())) {
          Variable all = widened(local);
          wide.put(local, all);
          code.add(new Declare(all, span));
        } else {
          rest.add(stmt);
        }
      }
      List<Stmt> run =
          Stmts.mapLoads(
              rest,
              load ->
                  Optional.ofNullable(wide.get(load.variable()))
                      .map(all -> ofLane(load, all))
                      .orElse(load));
      if (!run.isEmpty()) {
        code.add(
            inStep && apart.test(run.getFirst())
                ? Stmts.mapBlocks(unvouched(run.getFirst()), this::inRuns)
                : Integers.loop(lane, Integers.ZERO, last, run, run.getFirst().span()));
      }
    }
    return code;
  }

  /** An author's word on an inner loop is about one lane. */
  private static Stmt unvouched(Stmt stmt) {
    return stmt instanceof For inner ? inner.run(Execution.IN_ORDER) : stmt;
  }

  private List<List<Stmt>> runs(List<Stmt> body) {
    List<List<Stmt>> runs = new ArrayList<>();
    boolean wasApart = false;
    for (Stmt stmt : body) {
      boolean isApart = apart.test(stmt);
      if (runs.isEmpty() || isApart != wasApart || isApart && inStep) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(stmt);
      wasApart = isApart;
    }
    return runs;
  }

  private Load ofLane(Load load, Variable all) {
    return new Load(
        all,
        Stream.concat(load.subscripts().stream(), Stream.of(Exprs.load(lane))).toList(),
        load.span());
  }

  private static Variable widened(Variable local) {
    return Variable.array(
            local.name(),
            local.type(),
            Stream.concat(local.knownExtents().stream(), Stream.of(Exprs.integer(LANES))).toList(),
            local.span())
        .as(local.use());
  }
}
