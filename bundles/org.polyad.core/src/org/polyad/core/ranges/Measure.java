package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Scalars for the least and the greatest value that some subscripts of an array take at run time.
 *
 * @param sides a pair of scalars for each subscript
 */
public record Measure(List<Interval> sides) {
  /** For these visits, of which there must be one. */
  public static Measure of(List<Visit> visits) {
    boolean narrow =
        visits.stream()
            .flatMap(visit -> visit.sides().stream())
            .allMatch(side -> side.low().type() == Type.INT && side.high().type() == Type.INT);
    return of(visits.getFirst().array(), visits.getFirst().sides().size(), narrow);
  }

  /** If it is {@code narrow}, each subscript must be an INT. */
  public static Measure of(Variable array, int count, boolean narrow) {
    Function<String, Expr> scalar =
        end ->
            Exprs.load(
                Variable.scalar(array.name() + end, narrow ? Type.INT : Type.LONG, Span.NONE));
    return new Measure(
        IntStream.range(0, count)
            .mapToObj(at -> at < count - 1 ? "_row" : "")
            .map(word -> new Interval(scalar.apply("_first" + word), scalar.apply("_last" + word)))
            .toList());
  }

  /** Declares the scalars and gives them their values. */
  public List<Stmt> take(List<Visit> visits) {
    return Stream.of(start(), Visit.nests(visits, this::include), finish())
        .flatMap(List::stream)
        .toList();
  }

  /** Likewise for several. */
  public static List<Stmt> takeAll(Map<Measure, List<Visit>> visits) {
    List<Measure> all = List.copyOf(visits.keySet());
    List<Stmt> code = new ArrayList<>();
    all.forEach(measure -> code.addAll(measure.start()));
    code.addAll(together(all, visits));
    all.forEach(measure -> code.addAll(measure.finish()));
    return code;
  }

  /** Takes several measures that have been started, in as few loops as they can share. */
  public static List<Stmt> together(List<Measure> some, Map<Measure, List<Visit>> visits) {
    Map<Variable, Measure> byArray = new HashMap<>();
    List<Visit> all = new ArrayList<>();
    for (Measure measure : some) {
      List<Visit> own = Objects.requireNonNull(visits.get(measure));
      byArray.put(own.getFirst().array(), measure);
      all.addAll(own);
    }
    return Visit.nests(
        Visit.byLoop(all),
        visit -> Objects.requireNonNull(byArray.get(visit.array())).include(visit));
  }

  /** Declares the scalars, for no subscript yet. */
  public List<Stmt> start() {
    List<Stmt> code = new ArrayList<>();
    for (Interval side : sides) {
      Type type = side.low().type();
      long most = type == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
      code.addAll(
          Stmts.define(((Load) side.low()).variable(), new IntConst(most, type), Span.NONE));
      code.addAll(
          Stmts.define(((Load) side.high()).variable(), new IntConst(-most, type), Span.NONE));
    }
    return code;
  }

  /** Declares the scalars of one subscript, for a range to begin with. */
  List<Stmt> startAs(Interval range) {
    Interval side = sides.getFirst();
    return Stmts.concat(
        Stmts.define(((Load) side.low()).variable(), range.low(), Span.NONE),
        Stmts.define(((Load) side.high()).variable(), range.high(), Span.NONE));
  }

  public List<Stmt> include(Visit visit) {
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < sides.size(); at++) {
      code.add(update(sides.get(at).low(), BinaryOp.MIN, visit.sides().get(at).low()));
      code.add(update(sides.get(at).high(), BinaryOp.MAX, visit.sides().get(at).high()));
    }
    return code;
  }

  private static Stmt update(Expr end, BinaryOp op, Expr value) {
    return set(end, new Binary(op, end, Exprs.cast(end.type(), value)));
  }

  /** Makes an empty range one whose size can be computed. */
  public List<Stmt> finish() {
    return sides.stream()
        .<Stmt>map(
            side ->
                new If(
                    Exprs.binary(BinaryOp.LESS, side.high(), side.low()),
                    List.of(set(side.low(), Integers.ZERO), set(side.high(), Exprs.integer(-1))),
                    List.of(),
                    Span.NONE))
        .toList();
  }

  private static Stmt set(Expr end, Expr value) {
    return new Assign((Load) end, Exprs.cast(end.type(), value), Span.NONE);
  }

  /** The scalars. */
  public Stream<Variable> variables() {
    return sides.stream()
        .flatMap(side -> Stream.of(side.low(), side.high()))
        .map(end -> ((Load) end).variable());
  }
}
