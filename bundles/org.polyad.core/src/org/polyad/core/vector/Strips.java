package org.polyad.core.vector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visits;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Report;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;

/**
 * Runs a nest that has no parallel loop once for each strip of directions, with the strips on
 * threads. A strip works on its own copy of the values that the nest overwrites and reads, so the
 * nest runs once more, without directions, to leave its results.
 *
 * @param sequential the loops that have dependences, as against those too short for threads
 */
public record Strips(Routine routine, Set<Span> sequential, Varying varying, Expr count) {
  /** A nest that is known to take fewer operations is not worth the extra code. */
  private static final double LEAST_WORK = 1000;

  /** Nothing if the request is for one thread, or for the plain form. */
  static Optional<Strips> in(Routine routine, Report report, Varying varying, Expr count) {
    Request request = routine.request();
    Set<Span> sequential =
        report.generatedLoops().stream()
            .filter(loop -> loop.kind() == LoopVerdict.Kind.SEQUENTIAL)
            .map(LoopVerdict::span)
            .collect(Collectors.toSet());
    return request.parallel() && request.strategy() == Request.Strategy.TILED
        ? Optional.of(new Strips(routine, sequential, varying, count))
        : Optional.empty();
  }

  /** Tells users where a finished routine has strips. */
  public static List<String> remarks(Routine routine) {
    return Stmts.all(routine.procedure().body()).stream()
        .filter(
            stmt ->
                stmt instanceof For loop
                    && Exprs.reads(loop.last(), Tunables.STRIP.variable()::equals))
        .map(Stmt::span)
        .filter(Span::isKnown)
        .map(
            span ->
                "Strips of directions go through the loop at line "
                    + span.line()
                    + " on different threads.")
        .distinct()
        .toList();
  }

  /** The widened nest, unless it cannot run in strips. */
  Optional<List<Stmt>> around(Stmt nest, Widening plain) {
    Expr work = work(nest);
    if (!sequential.contains(nest.span())
        || Stmts.all(List.of(nest)).stream().anyMatch(Strips::isObstacle)
        || work instanceof RealConst known && known.value() < LEAST_WORK) {
      return Optional.empty();
    }
    Map<Boolean, List<Variable>> outputs =
        outputs(List.of(nest)).stream().collect(Collectors.partitioningBy(varying::holds));
    List<Variable> derivatives = outputs.getOrDefault(true, List.of());
    List<Stmt> needed = DeadCode.remove(List.of(nest), derivatives);
    List<Variable> state = outputs(needed).stream().filter(one -> !varying.holds(one)).toList();
    List<Stmt> measuring = new ArrayList<>();
    Map<Variable, Routine.Range> present = new LinkedHashMap<>();
    List<Shape> shapes =
        state.stream()
            .flatMap(one -> shape(one).or(() -> measured(one, needed, measuring, present)).stream())
            .toList();
    if (needed.isEmpty()
        || shapes.size() < state.size()
        || outputs(needed).stream().anyMatch(one -> one.layout() == Variable.Layout.TAPE)) {
      return Optional.empty();
    }
    List<Variable> results = outputs.getOrDefault(false, List.of());
    List<Stmt> again =
        results.isEmpty() ? List.of() : DeadCode.remove(varying.uniform(List.of(nest)), results);
    List<Stmt> own =
        Shape.onCopies(
            shapes,
            withOwnScalars(needed, derivatives),
            routine.request().device() ? routine.used() : present);
    Execution threads =
        new Execution.Threads(List.of(), Exprs.binary(BinaryOp.MULTIPLY, work, count), false);
    // The threads of a device take one direction each.
    if (routine.request().device()) {
      return Optional.of(Stmts.concat(List.of(plain.eachDirection(own).run(threads)), again));
    }
    List<Expr> fitting = new ArrayList<>(List.of(pays(work, shapes)));
    present
        .values()
        .forEach(
            rows ->
                fitting.add(Integers.apply(BinaryOp.GREATER_EQUAL, rows.first(), Integers.ZERO)));
    return Optional.of(
        Stmts.concat(
            measuring,
            List.of(
                new If(
                    Integers.all(fitting),
                    Stmts.concat(List.of(inStrips(own, plain, nest.span()).run(threads)), again),
                    List.of(plain.compound(nest)),
                    nest.span()))));
  }

  private static boolean isObstacle(Stmt stmt) {
    return stmt instanceof Invoke
        || stmt instanceof For loop && loop.execution() instanceof Execution.Threads;
  }

  private static Expr work(Stmt nest) {
    return Work.of(
        nest instanceof For loop
            ? loop
            : Widening.loop(Exprs.integer(1), any -> List.of(nest), nest.span()));
  }

  private static Set<Variable> outputs(List<Stmt> block) {
    Set<Variable> written = Stmts.written(block);
    written.removeAll(Stmts.declared(block));
    return written;
  }

  /** Of a parameter, no more than is used. */
  private Optional<Shape> shape(Variable variable) {
    return Optional.ofNullable(routine.used().get(variable))
        .filter(range -> Exprs.is(range.first(), 0))
        .map(range -> Shape.withRows(variable, Integers.plus(range.last(), 1)))
        .or(() -> Shape.of(variable, routine).filter(any -> !isOpen(variable)));
  }

  /** Whether nothing keeps the subscripts of an array within the extents that are stated for it. */
  private boolean isOpen(Variable array) {
    return routine.procedure().inScope().contains(array)
        && array.layout() != Variable.Layout.ROWS
        && (array.isDeclaredInC() || array.knownExtents().size() < array.rank());
  }

  /** Adds the code that finds the rows in use, and notes them. */
  private Optional<Shape> measured(
      Variable array, List<Stmt> nest, List<Stmt> code, Map<Variable, Routine.Range> used) {
    if (routine.request().device() || Shape.of(array, routine).isEmpty()) {
      return Optional.empty();
    }
    Visits visits = new Visits(nest);
    return visits
        .exactly(visits.accesses().to(array), Sides::unbounded)
        .map(
            found -> {
              Measure measure = Measure.of(found);
              Interval rows = measure.sides().getFirst();
              code.addAll(measure.take(found));
              used.put(array, new Routine.Range(rows.low(), rows.high()));
              return Shape.withRows(array, Integers.plus(rows.high(), 1));
            });
  }

  /** There must be several strips, and enough work to outweigh the threads and the copies. */
  private Expr pays(Expr work, List<Shape> copies) {
    List<Expr> tests = new ArrayList<>();
    tests.add(Exprs.binary(BinaryOp.GREATER, count, Exprs.load(Tunables.STRIP.variable())));
    tests.add(
        Exprs.binary(
            BinaryOp.GREATER_EQUAL,
            Exprs.binary(BinaryOp.MULTIPLY, work, count),
            Exprs.load(Tunables.LEAST_WORK.variable())));
    copies.stream()
        .filter(shape -> shape.isRectangle() && !(shape.count() instanceof IntConst))
        .map(shape -> Exprs.binary(BinaryOp.GREATER_EQUAL, work, shape.count()))
        .forEach(tests::add);
    return Integers.all(tests);
  }

  /** Threads that wrote parts of one row in each iteration would fight over its cache lines. */
  private static List<Stmt> withOwnScalars(List<Stmt> nest, List<Variable> derivatives) {
    List<Stmt> before = new ArrayList<>();
    List<Stmt> after = new ArrayList<>();
    Map<Variable, Variable> copies = new HashMap<>();
    for (Variable scalar : derivatives.stream().filter(Variable::isScalar).toList()) {
      Variable copy = scalar.twin(scalar.name() + "_own");
      copies.put(scalar, copy);
      before.addAll(Stmts.define(copy, Exprs.load(scalar), Span.NONE));
      after.add(new Assign(Exprs.load(scalar), Exprs.load(copy), Span.NONE));
    }
    return Stmts.concat(before, Stmts.concat(Stmts.replace(nest, copies), after));
  }

  private For inStrips(List<Stmt> body, Widening all, Span span) {
    Expr width = Exprs.load(Tunables.STRIP.variable());
    Load strip = Exprs.load(Variable.scalar("strip", Type.INT, Span.NONE));
    Load first = Exprs.load(Variable.scalar("first_dir", Type.INT, Span.NONE));
    Load size = Exprs.load(Variable.scalar("strip_dirs", Type.INT, Span.NONE));
    Widening some =
        new Widening(
            Varying.of(body, varying.variables()),
            size,
            new HashMap<>(),
            (load, direction) -> all.element(load, Integers.plus(first, direction)),
            Optional.empty());
    List<Stmt> code =
        Stream.of(
                Stmts.define(first.variable(), Exprs.binary(BinaryOp.MULTIPLY, strip, width), span),
                Stmts.define(
                    size.variable(), Integers.min(width, Integers.minus(count, first)), span),
                some.block(body))
            .flatMap(List::stream)
            .toList();
    return Integers.loop(
        strip.variable(),
        Integers.ZERO,
        Exprs.binary(BinaryOp.DIVIDE, Integers.plus(count, -1), width),
        code,
        span);
  }
}
