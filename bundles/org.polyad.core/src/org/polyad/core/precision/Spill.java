package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Measure;
import org.polyad.core.source.Span;

/**
 * Keeps on tapes the terms for which a {@link Shadow} has no room, with their subscripts. After the
 * loop their range is known, and they are summed.
 */
final class Spill {
  private final Variable narrow;
  private final Coordinates coordinates;
  private final Span span;
  private final Measure measure;
  private final Load count;
  private final Variable terms;
  private final List<Variable> subscripts;

  Spill(Coordinates coordinates, Type wide, Span span) {
    this.narrow = coordinates.array();
    this.coordinates = coordinates;
    this.span = span;
    this.measure = Measure.of(narrow, coordinates.shape().rank(), false);
    this.count = Exprs.load(Variable.scalar(narrow.name() + "_kept", Type.LONG, Span.NONE));
    this.terms = tape("_terms", wide);
    this.subscripts =
        Stream.generate(() -> tape("_places", Type.LONG))
            .limit(coordinates.shape().rank())
            .toList();
  }

  private Variable tape(String ending, Type type) {
    return new Variable(narrow.name() + ending, type, List.of(), Variable.Layout.TAPE, Span.NONE);
  }

  List<Stmt> start() {
    return Stmts.concat(
        measure.start(),
        Stream.concat(Stream.of(count.variable(), terms), subscripts.stream())
            .map(variable -> new Declare(variable, span))
            .toList());
  }

  /** They hold after the loop. */
  List<Interval> sides() {
    return measure.sides();
  }

  List<Stmt> keep(Load element, Expr term) {
    List<Stmt> code = new ArrayList<>(DryRun.include(measure, coordinates, element));
    IntStream.range(0, subscripts.size())
        .mapToObj(
            at ->
                new Push(
                    subscripts.get(at),
                    Exprs.cast(Type.LONG, coordinates.at(element).get(at)),
                    span))
        .forEach(code::add);
    code.add(new Push(terms, term, span));
    code.add(new Increment(count, new Expr.IntConst(1, Type.LONG), span));
    return code;
  }

  /** Adds the terms to the sums of their elements, between the code that makes and uses those. */
  Stmt replay(List<Stmt> before, UnaryOperator<Load> sums, List<Stmt> after) {
    List<Stmt> body = new ArrayList<>();
    List<Expr> at = subscripts.stream().map(tape -> popped(tape, "at", body)).toList();
    Expr term = popped(terms, "term", body);
    body.add(new Increment(sums.apply(coordinates.element(at)), term, span));
    Stmt loop =
        Integers.loop(
            Variable.scalar("k", Type.LONG, Span.NONE), Exprs.integer(1), count, body, span);
    return new Stmt.If(
        Exprs.binary(BinaryOp.GREATER, count, Integers.ZERO),
        Stream.of(before, List.of(loop), after).flatMap(List::stream).toList(),
        List.of(),
        span);
  }

  private Expr popped(Variable tape, String name, List<Stmt> code) {
    Load value = Exprs.load(Variable.scalar(name, tape.type(), Span.NONE));
    code.add(new Declare(value.variable(), span));
    code.add(new Pop(tape, value, span));
    return value;
  }
}
