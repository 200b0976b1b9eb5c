package org.polyad.core.schedule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Sweep;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.LongRows;
import org.polyad.core.normalize.Slices;
import org.polyad.core.passes.PassLog;
import org.polyad.core.passes.Progress;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.schedule.parallel.Place;
import org.polyad.core.schedule.parallel.Remedies;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Verifier;

/**
 * Takes a function through the {@link Passes}, from the outermost loops inwards, and records what
 * they decide.
 */
public final class Scheduler {
  /**
   * The scheduled block, and what was decided for each of its loops.
   *
   * @param tilings by the part of the block, such as "reverse sweep"
   */
  public record Schedule(
      List<Stmt> body,
      List<LoopVerdict> verdicts,
      List<String> remarks,
      Map<String, List<Tiling>> tilings) {}

  private final Solver solver;
  private final Request request;
  private final Verifier verifier;
  private final List<LoopVerdict> verdicts = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final Map<String, List<Tiling>> tilings = new LinkedHashMap<>();
  private String part;

  /** Off for the version that runs where slices have failed their tests. */
  private boolean slicing = true;

  private Scheduler(Solver solver, Request request) {
    this.solver = solver;
    this.request = request;
    this.verifier = new Verifier(solver, Tunables::has, remarks::add);
    this.part = request.mode().name().toLowerCase(Locale.ROOT);
  }

  /** The block must declare each variable once, and have no statement object twice. */
  public static Schedule schedule(
      List<Stmt> block, Set<Variable> parameters, Request request, Solver solver) {
    Scheduler scheduler = new Scheduler(solver, request);
    Place top = new Place(List.of(), parameters, Optional.empty(), Remedies.Scope.ALL);
    List<Stmt> body = block;
    Progress.enter("scheduling");
    if (scheduler.isTiling()) {
      for (Pass.OnFunction pass : Passes.of(Pass.OnFunction.class)) {
        body = logged(pass, body, pass.rule().apply(scheduler, body), top);
      }
    }
    return new Schedule(
        scheduler.outermost(body, top), scheduler.verdicts, scheduler.remarks, scheduler.tilings);
  }

  private List<Stmt> outermost(List<Stmt> body, Place top) {
    long nests = body.stream().filter(stmt -> !Stmts.blocks(stmt).isEmpty()).count();
    long done = 0;
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : body) {
      if (!Stmts.blocks(stmt).isEmpty()) {
        done++;
        Progress.enter("scheduling nest " + done + " of " + nests);
      }
      List<Stmt> scheduled = statement(stmt, top);
      Set<Variable> sliced = Slices.tablesIn(Stmts.concat(List.of(stmt), scheduled));
      code.addAll(
          sliced.isEmpty()
              ? scheduled
              : Slices.vouched(verifier.withoutRaces(scheduled, (racing, finding) -> {}), sliced));
    }
    return code;
  }

  private static List<Stmt> logged(Pass pass, List<Stmt> before, List<Stmt> after, Place place) {
    return Stmts.areSame(before, after)
        ? after
        : PassLog.after(
            pass.name(),
            after,
            () -> {
              // isl may write tests of whatever the loops and branches around the code speak of.
              Set<Variable> outer = IrCheck.undeclared(before);
              outer.addAll(place.callers());
              place.frames().forEach(frame -> outer.addAll(Stmts.readBy(frame.owner())));
              Frame.countedLoops(place.frames()).forEach(loop -> outer.add(loop.counter()));
              Tunables.in(after).forEach(tunable -> outer.add(tunable.variable()));
              return outer;
            },
            IrCheck.Rule.NO_EXITS);
  }

  Solver solver() {
    return solver;
  }

  Request request() {
    return request;
  }

  Verifier verifier() {
    return verifier;
  }

  /** One for code of which users need no report. */
  Scheduler silent() {
    return new Scheduler(solver, request);
  }

  boolean isTiling() {
    return request.strategy() == Request.Strategy.TILED && !request.device();
  }

  boolean mayTile(Place place) {
    return isTiling() && !place.isOnThreads() && !place.isRearranged();
  }

  void remark(String text) {
    remarks.add(text);
  }

  void report(Tiling tiling) {
    remarks.add(tiling.text());
    tilings.computeIfAbsent(part, key -> new ArrayList<>()).add(tiling);
  }

  void report(Verdicts.Verdict verdict, Stmt loop, Place place) {
    verdicts.add(verdict.on(loop, part, place.frames()));
  }

  List<Stmt> block(List<Stmt> block, Place place) {
    return block.stream().flatMap(stmt -> statement(stmt, place).stream()).toList();
  }

  List<Stmt> statement(Stmt stmt, Place place) {
    if (place.frames().isEmpty()) {
      Sweep.startedBy(stmt).ifPresent(sweep -> part = sweep.title().toLowerCase(Locale.ROOT));
    }
    return switch (stmt) {
      case For loop -> {
        LongRows rows = LongRows.of(loop);
        List<Variable> own =
            rows.tables().entrySet().stream()
                .filter(row -> place.owns(row.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        yield rows.restore(inSlices(rows.loop(), place.beside(own, place.scope())));
      }
      case While loop -> {
        report(Verdicts.UNCOUNTED, loop, place);
        yield improved(Stmts.mapBlocks(loop, body -> block(body, place.enter(loop, true))), place);
      }
      case If branch ->
          List.of(
              new If(
                  branch.condition(),
                  block(branch.whenTrue(), place.enter(branch, true)),
                  block(branch.whenFalse(), place.enter(branch, false)),
                  branch.span()));
      case Increment add when place.owns(add.target().variable()) ->
          List.of(new Increment(add.target(), add.value(), add.span()));
      default -> List.of(stmt);
    };
  }

  private List<Stmt> inSlices(For loop, Place place) {
    Optional<Slices> found =
        slicing && !place.isOnThreads() && request.budget() > 0
            ? Slices.of(new LoopModel(solver, place.frames(), loop), place.callers())
            : Optional.empty();
    if (found.isEmpty()) {
      return nest(loop, place);
    }
    Slices slices = found.get();
    If choice = new If(Integers.all(slices.tests()), List.of(), List.of(), loop.span());
    Place inside = slices.tests().isEmpty() ? place : place.enter(choice, true);
    List<Stmt> quick =
        slices.restore(
            verifier.withoutRaces(
                inside.frames(), nest(slices.loop(), inside), (racing, finding) -> {}));
    if (slices.tests().isEmpty()) {
      return Stmts.concat(slices.sizes(), quick);
    }
    Scheduler plain = silent();
    plain.slicing = false;
    return Stmts.concat(
        slices.sizes(),
        List.of(
            new If(
                choice.condition(),
                quick,
                plain.block(Freshen.apply(List.of(loop), Stmts.declared(List.of(loop))), place),
                loop.span())));
  }

  private List<Stmt> nest(For loop, Place place) {
    Nest nest = new Nest(this, new LoopModel(solver, place.frames(), loop), place);
    for (Pass.OnNest pass : Passes.of(Pass.OnNest.class)) {
      Optional<List<Stmt>> code = pass.rule().apply(nest);
      if (code.isPresent()) {
        return logged(pass, List.of(loop), code.get(), place);
      }
    }
    return loop(nest.model(), place);
  }

  /** A loop that is not to be taken apart any further. */
  List<Stmt> loop(LoopModel model, Place place) {
    Marking marking = new Marking(this, model, place);
    for (Pass.OnLoop pass : Passes.of(Pass.OnLoop.class)) {
      Optional<List<Stmt>> code = pass.rule().apply(marking);
      if (code.isPresent()) {
        return logged(pass, List.of(model.loop()), code.get(), place);
      }
    }
    throw new IllegalStateException("the last pass on a loop must always apply");
  }

  /** A loop whose body has been scheduled. What a pass puts beside it is left alone. */
  List<Stmt> improved(Stmt loop, Place place) {
    List<Stmt> code = List.of(loop);
    for (Pass.OnScheduled pass : Passes.of(Pass.OnScheduled.class)) {
      List<Stmt> first = code.subList(0, 1);
      code =
          Stmts.concat(
              logged(
                  pass,
                  first,
                  pass.rule().apply(new Scheduled(this, first.getFirst(), place)),
                  place),
              code.subList(1, code.size()));
    }
    return code;
  }

  /**
   * Schedules what a rewrite has put before and after its loop, and the loop itself if anything is
   * left of it.
   */
  List<Stmt> around(
      Rewrite rewrite, For rest, Function<Stmt, Place> beside, Function<For, List<Stmt>> schedule) {
    List<Stmt> code = new ArrayList<>(nests(rewrite.before(), beside));
    if (!rest.body().isEmpty()) {
      code.addAll(schedule.apply(rest));
    }
    code.addAll(nests(rewrite.after(), beside));
    return code;
  }

  /** A line along the edge of a grid is too little work to start threads for. */
  private List<Stmt> nests(List<Stmt> block, Function<Stmt, Place> beside) {
    boolean hasGrid = !request.device() && Work.depth(block) > 1;
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      Place place = beside.apply(stmt);
      code.addAll(
          statement(
              stmt, hasGrid && Work.depth(List.of(stmt)) == 1 ? place.withoutThreads() : place));
    }
    return code;
  }

  /**
   * Small inputs run the loop as it was, since blocks and tiles would cost them more than the work
   * itself. One that runs again and again still gets vector lanes.
   */
  List<Stmt> unlessSmall(For loop, List<Stmt> tiled, Place place) {
    List<Stmt> plain = Freshen.apply(List.of(loop), Stmts.declared(List.of(loop)));
    if (place.isRepeated()) {
      plain = silent().block(plain, place.withoutThreads());
    }
    Expr small =
        Exprs.binary(BinaryOp.LESS, Work.of(loop), Exprs.load(Tunables.LEAST_WORK.variable()));
    return List.of(new If(small, plain, tiled, loop.span()));
  }
}
