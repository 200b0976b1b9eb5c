package org.polyad.core.schedule.parallel;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.cleanup.Recurrences;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.verify.Reordering;

/**
 * Runs two nested loops that both carry dependences in tiles, one diagonal of tiles after another.
 * The columns are skewed until no dependence points backwards in either direction; the tiles of a
 * diagonal are then independent.
 *
 * @param skew how many columns each row is shifted against the one before it
 * @param sums scalars to which all tiles add
 */
public record Wavefront(For rows, For columns, int skew, List<Variable> sums) {
  private static final int STEEPEST = 2;

  public static Optional<Wavefront> of(LoopModel model, Place place) {
    return Sinking.perfect(model).flatMap(nest -> ofPerfect(model.with(nest), place));
  }

  private static Optional<Wavefront> ofPerfect(LoopModel model, Place place) {
    For rows = model.loop();
    if (rows.body().size() != 1
        || !(rows.body().getFirst() instanceof For columns)
        || Math.abs(rows.step()) != 1
        || Math.abs(columns.step()) != 1
        || !Stream.of(rows.first(), rows.last(), columns.first(), columns.last())
            .allMatch(model.accesses()::isStable)
        || Work.hasFewIterations(rows)
        || Work.hasFewIterations(columns)
        || !Work.isInnermost(columns)
        || Races.hasEffects(rows)) {
      return Optional.empty();
    }
    LoopModel inner =
        new LoopModel(model.solver(), Frame.enter(model.outside(), rows, true, 0), columns);
    Optional<List<Conflict>> races = Races.in(inner, List.of(), List.of());
    if (races.isEmpty() || Verdicts.of(columns, races).kind() != LoopVerdict.Kind.SEQUENTIAL) {
      return Optional.empty();
    }
    List<Variable> sums =
        model.accesses().writtenVariables().stream()
            .filter(
                variable ->
                    variable.isScalar()
                        && model.accesses().declaration(variable).isEmpty()
                        && place.mayReduce(variable)
                        && Races.isOnlyIncremented(model, variable))
            .toList();
    return IntStream.rangeClosed(0, STEEPEST)
        .filter(skew -> model.isPermutable(columns, skew, sums))
        .mapToObj(
            skew -> new Wavefront(rows, Recurrences.shorten(columns, races.get()), skew, sums))
        .findFirst();
  }

  public String describe() {
    return "parallel along a wavefront of tiles" + (skew == 0 ? "" : ", skewed by " + skew);
  }

  public Tiling tiling() {
    Expr row = Integers.iteration(Exprs.load(rows.counter()), rows.first(), rows.step());
    Expr column =
        Integers.iteration(Exprs.load(columns.counter()), columns.first(), columns.step());
    Expr band = Integers.apply(BinaryOp.DIVIDE, row, Exprs.load(Tunables.ROWS.variable()));
    Expr strip =
        Integers.apply(
            BinaryOp.DIVIDE,
            Integers.plus(column, Integers.times(row, skew)),
            Exprs.load(Tunables.COLUMNS.variable()));
    return new Tiling(
        "The loop at line " + rows.span().line() + " is " + describe() + ".",
        rows.span(),
        List.of(Integers.plus(band, strip), band));
  }

  public Reordering reordering(List<Frame> outside) {
    return new Reordering.NewLoops(
        outside, List.of(rows.withBody(List.of(columns))), List.of(code()));
  }

  /** Rows and columns are numbered from zero in the order in which they run. */
  public Stmt code() {
    Span span = rows.span();
    Type type = Exprs.common(rows.counter().type(), columns.counter().type());
    Expr height = Exprs.load(Tunables.ROWS.variable());
    Expr width = Exprs.load(Tunables.COLUMNS.variable());
    Load wave = Exprs.load(Variable.scalar("wave", type, Span.NONE));
    Load band = Exprs.load(Variable.scalar("band", type, Span.NONE));
    Expr lastRow = Integers.plus(Integers.trips(rows), -1);
    Expr lastBand = Integers.apply(BinaryOp.DIVIDE, lastRow, height);
    Expr lastStrip =
        Integers.apply(
            BinaryOp.DIVIDE,
            Integers.plus(
                Integers.plus(Integers.trips(columns), -1), Integers.times(lastRow, skew)),
            width);
    Expr shift =
        Integers.times(
            Integers.iteration(Exprs.load(rows.counter()), rows.first(), rows.step()), skew);
    For tile =
        part(
            rows,
            Integers.apply(BinaryOp.MULTIPLY, band, height),
            height,
            List.of(
                part(
                    columns,
                    Integers.minus(
                        Integers.apply(BinaryOp.MULTIPLY, Integers.minus(wave, band), width),
                        shift),
                    width,
                    columns.body())));
    For diagonal =
        Integers.loop(
                band.variable(),
                Integers.max(Integers.ZERO, Integers.minus(wave, lastStrip)),
                Integers.min(wave, lastBand),
                List.of(tile),
                span)
            .run(new Execution.Threads(sums, Work.of(rows), true));
    return Integers.loop(
        wave.variable(),
        Integers.ZERO,
        Integers.plus(lastBand, lastStrip),
        List.of(diagonal),
        span);
  }

  /** Some iterations of a loop from a numbered one on, as far as it has them. */
  private static For part(For loop, Expr start, Expr count, List<Stmt> body) {
    Type type = loop.counter().type();
    Expr first = Integers.plus(loop.first(), Integers.times(start, loop.step()));
    Expr last = Integers.plus(first, Integers.times(Integers.plus(count, -1), loop.step()));
    boolean up = loop.step() > 0;
    return new For(
        loop.counter(),
        Exprs.cast(type, Integers.apply(up ? BinaryOp.MAX : BinaryOp.MIN, loop.first(), first)),
        Exprs.cast(type, Integers.apply(up ? BinaryOp.MIN : BinaryOp.MAX, loop.last(), last)),
        loop.step(),
        body,
        loop.span());
  }
}
