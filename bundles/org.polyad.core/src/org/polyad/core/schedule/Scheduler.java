package org.polyad.core.schedule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Overlaps;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.cleanup.Invariants;
import org.polyad.core.schedule.cleanup.Recurrences;
import org.polyad.core.schedule.cleanup.ShortLoops;
import org.polyad.core.schedule.cleanup.SpareCopies;
import org.polyad.core.schedule.cleanup.Zeroing;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.schedule.locality.Bands;
import org.polyad.core.schedule.locality.Fusion;
import org.polyad.core.schedule.locality.NestFission;
import org.polyad.core.schedule.locality.Panels;
import org.polyad.core.schedule.locality.Peeling;
import org.polyad.core.schedule.locality.Products;
import org.polyad.core.schedule.parallel.Place;
import org.polyad.core.schedule.parallel.Remedies;
import org.polyad.core.schedule.parallel.Segments;
import org.polyad.core.schedule.parallel.Wavefront;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.tidy.Freshen;

/** Gives threads to the outermost loops that can have them, and vector lanes to the innermost. */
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
  private final List<LoopVerdict> verdicts = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();
  private final Map<String, List<Tiling>> tilings = new LinkedHashMap<>();
  private String part;

  private Scheduler(Solver solver, Request request) {
    this.solver = solver;
    this.request = request;
    this.part = request.mode().name().toLowerCase(Locale.ROOT);
  }

  /** The block must declare each variable once, and have no statement object twice. */
  public static Schedule schedule(
      List<Stmt> block, Set<Variable> parameters, Request request, Solver solver) {
    Scheduler scheduler = new Scheduler(solver, request);
    return new Schedule(
        scheduler.block(
            scheduler.isTiling()
                ? ShortLoops.writeOut(
                    new Fusion(solver, List.of())
                        .block(SpareCopies.remove(block, solver, scheduler.remarks::add)))
                : block,
            new Place(List.of(), parameters, Optional.empty(), Remedies.Scope.ALL)),
        scheduler.verdicts,
        scheduler.remarks,
        scheduler.tilings);
  }

  private void report(Tiling tiling) {
    remarks.add(tiling.text());
    tilings.computeIfAbsent(part, key -> new ArrayList<>()).add(tiling);
  }

  private List<Stmt> block(List<Stmt> block, Place place) {
    return block.stream().flatMap(stmt -> statement(stmt, place).stream()).toList();
  }

  private List<Stmt> statement(Stmt stmt, Place place) {
    if (stmt instanceof Note note && place.frames().isEmpty()) {
      part = note.text().toLowerCase(Locale.ROOT);
    }
    return switch (stmt) {
      case For loop -> loop(Flattening.withinOneRow(loop), place);
      case While loop -> {
        verdicts.add(Verdicts.UNCOUNTED.on(loop, part, place.frames()));
        Place inside = place.enter(loop, true);
        yield List.of(
            Stmts.mapBlocks(
                loop,
                body ->
                    Flattening.hasUnsplit(body)
                        ? block(body, inside)
                        : inBands(block(body, inside), inside)));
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

  private List<Stmt> loop(For loop, Place place) {
    LoopModel model = new LoopModel(solver, place.frames(), loop);
    Optional<Peeling> peeling =
        isTiling() && request.parallel() ? Peeling.of(model) : Optional.empty();
    if (peeling.isPresent()) {
      return Stream.of(
              end(peeling.get().before(), place),
              whole(model.with(peeling.get().core()), place),
              end(peeling.get().after(), place))
          .flatMap(List::stream)
          .toList();
    }
    Optional<List<Stmt>> tiled =
        mayTile(place)
            ? withProducts(model, place, any -> true)
                .or(() -> withoutTail(model, place))
                .or(() -> inPanels(model, place))
            : Optional.empty();
    return tiled.map(code -> unlessSmall(loop, code, place)).orElseGet(() -> whole(model, place));
  }

  private List<Stmt> end(For few, Place place) {
    return List.of(few.withBody(block(few.body(), place.enter(few, true))));
  }

  /** Nothing if the loop holds no product that can leave it. */
  private Optional<List<Stmt>> withProducts(
      LoopModel model, Place place, Predicate<Access> wanted) {
    return new Products(model, wanted, this::report)
        .extract()
        .map(rewrite -> besideProduct(rewrite, model, place, wanted));
  }

  /** Schedules a product that has left a loop, and the loop with any others that it holds. */
  private List<Stmt> besideProduct(
      Rewrite rewrite, LoopModel model, Place place, Predicate<Access> wanted) {
    return around(
        rewrite,
        rewrite.pruned(),
        nest -> place.beside(List.of(), Products.scope(nest)),
        rest ->
            withProducts(model.with(rest), place, wanted)
                .orElseGet(() -> whole(model.with(rest), place)));
  }

  /** Nothing unless that frees a product. */
  private Optional<List<Stmt>> withoutTail(LoopModel model, Place place) {
    return NestFission.of(model)
        .flatMap(
            tail ->
                withProducts(model.with(tail.front()), place, any -> true)
                    .map(front -> Stmts.concat(front, statement(tail.rest(), place))));
  }

  /** Nothing unless that frees a product. */
  private Optional<List<Stmt>> inPanels(LoopModel model, Place place) {
    return Panels.of(model)
        .flatMap(
            panels -> {
              Place inside = place.enter(panels.around(List.of()), true);
              LoopModel steps = new LoopModel(solver, inside.frames(), panels.onePanel());
              List<Tiling> found = new ArrayList<>(List.of(panels.tiling()));
              return new Products(steps, panels::isBeyond, found::add)
                  .extract()
                  .map(
                      rewrite -> {
                        found.forEach(this::report);
                        return List.of(
                            panels.around(besideProduct(rewrite, steps, inside, panels::isBeyond)));
                      });
            });
  }

  /**
   * Small inputs run the loop as it was, since blocks and tiles would cost them more than the work
   * itself. One that runs again and again still gets vector lanes.
   */
  private List<Stmt> unlessSmall(For loop, List<Stmt> tiled, Place place) {
    List<Stmt> plain = Freshen.apply(List.of(loop), Stmts.declared(List.of(loop)));
    if (place.isRepeated()) {
      plain = new Scheduler(solver, request).block(plain, place.withoutThreads());
    }
    Expr small =
        Exprs.binary(BinaryOp.LESS, Work.of(loop), Exprs.load(Tunables.LEAST_WORK.variable()));
    return List.of(new If(small, plain, tiled, loop.span()));
  }

  private boolean isTiling() {
    return request.strategy() == Request.Strategy.TILED && !request.device();
  }

  /**
   * Schedules what a rewrite has put before and after its loop, and the loop itself if anything is
   * left of it.
   */
  private List<Stmt> around(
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

  private List<Stmt> whole(LoopModel model, Place place) {
    For loop = model.loop();
    Optional<List<Conflict>> races = Races.in(model, List.of(), List.of());
    Verdicts.Verdict verdict = Verdicts.of(loop, races);
    boolean free = verdict.kind() != LoopVerdict.Kind.SEQUENTIAL;
    boolean few =
        Work.hasFewIterations(loop) || place.isRearranged() && Work.hasFewIterations(model);
    boolean threads =
        request.parallel()
            && (request.device()
                || !place.isOnThreads() && !few && !Work.isLine(loop, place.frames()));
    Optional<List<Stmt>> versions =
        threads
                && !place.isOnThreads()
                && !request.device()
                && request.strategy() != Request.Strategy.SCATTER
            ? races.flatMap(found -> Segments.versions(model, found, code -> block(code, place)))
            : Optional.empty();
    if (versions.isPresent()) {
      return versions.get();
    }
    if (free && (threads || Work.suitsLanes(loop) && !few)) {
      Remedies remedies =
          new Remedies(
              model,
              place,
              threads && !place.isOnThreads() ? place.scope() : Remedies.Scope.SCALARS,
              request);
      Optional<Rewrite> rewrite = remedies.apply(races.orElseThrow());
      if (rewrite.isPresent()) {
        return around(
            rewrite.get(),
            upwards(rewrite.get().loop()),
            nest -> place.beside(rewrite.get().sums(), Remedies.Scope.COPIES),
            rest -> parallel(rest, rewrite.get().sums(), remedies, threads, place));
      }
    }
    Optional<Wavefront> wavefront =
        isTiling() && threads && !free && !place.isRearranged()
            ? Wavefront.of(model)
            : Optional.empty();
    if (wavefront.isPresent()) {
      verdicts.add(
          new Verdicts.Verdict(LoopVerdict.Kind.PARALLEL, wavefront.get().describe())
              .on(loop, part, place.frames()));
      report(wavefront.get().tiling());
      return unlessSmall(loop, List.of(wavefront.get().code()), place);
    }
    verdicts.add(
        (verdict.kind() == LoopVerdict.Kind.REDUCTION
                ? Verdicts.sequential(races.orElseThrow().getFirst().describe())
                : verdict)
            .on(loop, part, place.frames()));
    For ordered =
        free
            ? upwards(loop)
            : Recurrences.shorten(
                loop, isTiling() && Work.isInnermost(loop) ? races.orElse(List.of()) : List.of());
    return inOrder(ordered, place.enter(loop, true));
  }

  private List<Stmt> inOrder(For loop, Place inside) {
    For steps = loop.withBody(block(loop.body(), inside)).run(Execution.IN_ORDER);
    if (Flattening.hasUnsplit(loop.body())) {
      return List.of(steps);
    }
    List<Stmt> code = new ArrayList<>(mayTile(inside) ? Zeroing.hoist(steps) : List.of(steps));
    code.set(0, Stmts.mapBlocks(code.getFirst(), body -> inBands(body, inside)));
    return code;
  }

  private boolean mayTile(Place place) {
    return isTiling() && !place.isOnThreads() && !place.isRearranged();
  }

  private List<Stmt> inBands(List<Stmt> step, Place place) {
    return mayTile(place)
        ? new Bands(new Overlaps(solver, place.frames()), this::report).block(step)
        : step;
  }

  private List<Stmt> parallel(
      For loop, List<Variable> sums, Remedies remedies, boolean threads, Place place) {
    verdicts.add(remedies.verdict().on(loop, part, place.frames()));
    List<Stmt> body =
        place.isOnThreads()
            ? loop.body()
            : Stmts.rewrite(
                loop.body(),
                stmt ->
                    List.of(
                        stmt instanceof Increment add
                                && !remedies.atomics().contains(add.target().variable())
                            ? new Increment(add.target(), add.value(), add.span())
                            : stmt));
    Place inside =
        threads ? place.onThreads(loop, sums) : place.beside(sums, place.scope()).enter(loop, true);
    Execution execution =
        threads
            ? new Execution.Threads(sums, Work.of(loop), Work.isUneven(loop))
            : new Execution.Lanes(sums);
    For marked = loop.withBody(Declarations.tidy(block(body, inside))).run(execution);
    return isTiling() && !threads
        ? Invariants.hoist(marked, new LoopModel(solver, place.frames(), loop))
        : List.of(marked);
  }

  /**
   * Iterations that may run in any order read better, and fetch memory better, from the bottom up.
   */
  private static For upwards(For loop) {
    return loop.step() == -1 ? Integers.reversed(loop) : loop;
  }
}
