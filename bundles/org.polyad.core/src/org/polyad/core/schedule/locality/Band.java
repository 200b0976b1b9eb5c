package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;

/**
 * Runs parallel loops over the rows of one grid together, so that a row is still in the cache when
 * the next loop needs it. Each thread takes bands of rows. Within a band every loop keeps some rows
 * behind the first, and as far from the band's edges; a second pass does the seams between bands.
 */
record Band(List<Stage> stages) {
  /**
   * One of the loops, which is on threads and counts up by one.
   *
   * @param lag at least that of any earlier stage, plus the rows that their dependences span
   */
  record Stage(For loop, int lag) {}

  private For first() {
    return stages.getFirst().loop();
  }

  private Stream<For> loops() {
    return stages.stream().map(Stage::loop);
  }

  /** Bands come before seams. The rows of a gather are not those of the source's loop. */
  List<Tiling> tilings() {
    return stages.stream()
        .map(
            stage -> {
              Variable counter = stage.loop().counter();
              Expr row = Integers.plus(Integers.minus(Exprs.load(counter), low()), stage.lag());
              Expr inSeam =
                  Integers.apply(
                      BinaryOp.LESS,
                      Integers.apply(BinaryOp.REMAINDER, row, height()),
                      Exprs.integer(2L * stage.lag()));
              return new Tiling(
                  describe(),
                  stage.loop().span(),
                  counter.span().isKnown()
                      ? List.of(inSeam, Integers.apply(BinaryOp.DIVIDE, row, height()))
                      : List.of());
            })
        .toList();
  }

  private String describe() {
    List<String> lines = loops().map(loop -> "" + loop.span().line()).distinct().toList();
    return "The loops at line"
        + (lines.size() == 1 ? " " : "s ")
        + String.join(" and ", lines)
        + " run together, in bands of "
        + first().counter().name()
        + ".";
  }

  private int lag() {
    return stages.stream().mapToInt(Stage::lag).max().orElseThrow();
  }

  private Expr low() {
    return loops().map(For::first).reduce(Integers::min).orElseThrow();
  }

  /** How far the last row of any loop is from the first. */
  private Expr reach() {
    return Integers.minus(loops().map(For::last).reduce(Integers::max).orElseThrow(), low());
  }

  /** Enough that seams do not meet. */
  private Expr height() {
    Expr wanted =
        Work.isInnermost(first())
            ? Exprs.load(Tunables.ELEMENTS.variable())
            : Integers.plus(
                Integers.apply(BinaryOp.DIVIDE, reach(), Exprs.load(Tunables.BANDS.variable())), 1);
    return Integers.max(wanted, Exprs.integer(Math.max(1, 2 * lag())));
  }

  /** It holds the stages' own statements, some of them twice. */
  List<Stmt> code() {
    Span span = first().span();
    Type type = first().counter().type();
    Load height = Exprs.load(Variable.scalar("height", type, Span.NONE));
    Load start = Exprs.load(Variable.scalar("start", type, Span.NONE));
    Load band = Exprs.load(Variable.scalar("band", type, Span.NONE));
    Execution threads =
        new Execution.Threads(
            List.of(), loops().map(Work::of).reduce(Reals::plus).orElseThrow(), false);
    BiFunction<Integer, List<Stmt>, For> overBands =
        (beyond, body) ->
            Integers.loop(
                    band.variable(),
                    Integers.ZERO,
                    Integers.plus(Integers.apply(BinaryOp.DIVIDE, reach(), height), beyond),
                    Stmts.concat(
                        Stmts.define(
                            start.variable(),
                            Integers.plus(low(), Integers.apply(BinaryOp.MULTIPLY, band, height)),
                            span),
                        body),
                    span)
                .run(threads);
    Expr end = Integers.plus(Integers.plus(start, height), -1);
    List<Stmt> code = new ArrayList<>(Stmts.define(height.variable(), height(), span));
    code.add(overBands.apply(0, Work.isInnermost(first()) ? strips(start, end) : rows(start, end)));
    if (lag() > 0) {
      code.add(new Note("The seams between the bands", span));
      code.add(overBands.apply(1, seam(start)));
    }
    return code;
  }

  private List<Stmt> strips(Expr start, Expr end) {
    return stages.stream()
        .<Stmt>map(
            stage ->
                part(stage, Integers.plus(start, stage.lag()), Integers.plus(end, -stage.lag()))
                    .run(
                        hasAtomics(stage.loop())
                            ? Execution.IN_ORDER
                            : new Execution.Lanes(List.of())))
        .toList();
  }

  /** Such updates may collide, which threads can take and vector lanes cannot. */
  private static boolean hasAtomics(For loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(stmt -> stmt instanceof Stmt.Increment add && add.atomic());
  }

  private List<Stmt> rows(Expr start, Expr end) {
    Load front = Exprs.load(Variable.scalar("front", start.type(), Span.NONE));
    List<Stmt> body = new ArrayList<>();
    for (Stage stage : stages) {
      For loop = stage.loop();
      Load row = Exprs.load(loop.counter());
      List<Expr> tests = new ArrayList<>();
      tests.add(Exprs.binary(BinaryOp.GREATER_EQUAL, row, loop.first()));
      tests.add(Integers.apply(BinaryOp.LESS_EQUAL, row, loop.last()));
      if (stage.lag() > 0) {
        tests.add(Exprs.binary(BinaryOp.GREATER_EQUAL, row, Integers.plus(start, stage.lag())));
      }
      body.addAll(Stmts.define(loop.counter(), Integers.plus(front, -stage.lag()), loop.span()));
      body.add(new If(Integers.all(tests), loop.body(), List.of(), loop.span()));
    }
    return List.of(Integers.loop(front.variable(), start, end, body, first().span()));
  }

  private List<Stmt> seam(Expr start) {
    return stages.stream()
        .filter(stage -> stage.lag() > 0)
        .<Stmt>map(
            stage ->
                part(
                    stage,
                    Integers.plus(start, -stage.lag()),
                    Integers.plus(start, stage.lag() - 1)))
        .toList();
  }

  private static For part(Stage stage, Expr from, Expr to) {
    For loop = stage.loop();
    return Integers.loop(
        loop.counter(),
        Integers.max(loop.first(), from),
        Integers.min(loop.last(), to),
        loop.body(),
        loop.span());
  }
}
