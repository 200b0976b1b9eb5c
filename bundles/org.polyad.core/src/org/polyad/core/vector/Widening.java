package org.polyad.core.vector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Direction;
import org.polyad.core.report.Report;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/**
 * Gives each varying variable a last subscript for the direction, and each statement on one an
 * innermost loop over that. It runs after scheduling: an element becomes a row of its own, so
 * iterations that were independent stay so, and every gather and reduction carries over.
 */
public final class Widening {
  private final Varying varying;
  private final Expr count;
  private final Map<Variable, Variable> wide;

  /** The element of a variable that is not in {@link #wide}, for a direction. */
  private final BiFunction<Load, Expr, Load> outside;

  /** Nothing where the code is on threads already, or may not be. */
  private final Optional<Strips> strips;

  Widening(
      Varying varying,
      Expr count,
      Map<Variable, Variable> wide,
      BiFunction<Load, Expr, Load> outside,
      Optional<Strips> strips) {
    this.varying = varying;
    this.count = count;
    this.wide = wide;
    this.outside = outside;
    this.strips = strips;
  }

  /**
   * Widens a routine's body. The result may declare a variable again.
   *
   * @param report of the routine, which says where it is sequential
   * @param seeds for each varying variable that the body does not declare, its wide form
   * @param count of the directions, an INT that keeps its value
   * @throws Rejection if the original's own work would have to be done for each direction
   */
  public static List<Stmt> apply(
      Routine routine, Report report, Map<Variable, Variable> seeds, Expr count) {
    List<Stmt> body = routine.procedure().body();
    Varying varying = Varying.of(body, seeds.keySet());
    Set<Variable> shared = routine.procedure().inScope();
    shared.removeAll(seeds.keySet());
    for (Stmt stmt : Stmts.all(body)) {
      if (varying.isIn(stmt) && !isLibrarys(stmt, varying)) {
        requireRepeatable(stmt, shared);
      }
    }
    return new Widening(
            varying,
            count,
            new HashMap<>(seeds),
            (load, direction) -> load,
            Strips.in(routine, report, varying, count))
        .block(body);
  }

  /** Whether it is a call that {@link Direction} can make. */
  private static boolean isLibrarys(Stmt stmt, Varying varying) {
    return stmt instanceof Invoke call
        && call.callee().hasRule()
        && Stmts.addresses(call).stream()
            .map(address -> address.start().variable())
            .noneMatch(array -> varying.holds(array) && array.layout() == Variable.Layout.ROWS);
  }

  private static void requireRepeatable(Stmt stmt, Set<Variable> shared) {
    List<Stmt> whole = List.of(stmt);
    for (Stmt part : Stmts.all(whole)) {
      if (part instanceof Invoke invoke) {
        throw Rejection.at(
            part.span(),
            invoke.callee().name() + " cannot be called for many directions at once",
            "give the file that defines the function, or take one direction at a time");
      }
    }
    Set<Variable> written = Stmts.written(whole);
    written.removeAll(Stmts.declared(whole));
    boolean tapes =
        !Stmts.blocks(stmt).isEmpty()
            && written.stream().anyMatch(variable -> variable.layout() == Variable.Layout.TAPE);
    if (tapes || written.stream().anyMatch(shared::contains)) {
      throw Rejection.at(
          stmt.span(),
          "the course of this code depends on the direction, so many cannot share it",
          "take one direction at a time");
    }
  }

  /** A local that holds a variable for some directions. */
  public static Variable local(Variable variable, List<Expr> extents, Expr count) {
    return Variable.array(
        variable.name(),
        variable.type(),
        Stream.concat(extents.stream(), Stream.of(count)).toList(),
        Span.NONE);
  }

  /** A loop over some directions. */
  public static For loop(Expr count, Function<Expr, List<Stmt>> body, Span span) {
    Variable direction = Variable.scalar("dir", Type.INT, Span.NONE);
    return Integers.loop(
            direction,
            Integers.ZERO,
            Integers.plus(count, -1),
            body.apply(Exprs.load(direction)),
            span)
        .run(new Execution.Lanes(List.of()));
  }

  /** A table of rows cannot gain a dimension, so its rows grow longer. */
  Load element(Load load, Expr direction) {
    if (!wide.containsKey(load.variable())) {
      return outside.apply(load, direction);
    }
    Variable variable = wide.get(load.variable());
    List<Expr> subscripts = new ArrayList<>(load.subscripts());
    if (variable.rank() == subscripts.size()) {
      Expr start =
          Exprs.binary(BinaryOp.MULTIPLY, Exprs.cast(Type.LONG, subscripts.removeLast()), count);
      subscripts.add(Exprs.binary(BinaryOp.ADD, start, direction));
    } else {
      subscripts.add(direction);
    }
    return new Load(variable, subscripts, load.span());
  }

  /** One loop runs all of some statements for each direction. Their own locals stay narrow. */
  For eachDirection(List<Stmt> statements) {
    Set<Variable> own = Stmts.declared(statements);
    return loop(
        count,
        direction ->
            Stmts.mapLoads(
                inOrder(statements),
                load ->
                    varying.holds(load.variable()) && !own.contains(load.variable())
                        ? element(load, direction)
                        : load),
        statements.getLast().span());
  }

  /** The same statements, with no loop on threads or vector lanes. */
  public static List<Stmt> inOrder(List<Stmt> block) {
    return Stmts.rewrite(
        block, stmt -> List.of(stmt instanceof For loop ? loop.run(Execution.IN_ORDER) : stmt));
  }

  List<Stmt> block(List<Stmt> block) {
    List<List<Stmt>> runs = runs(block);
    Map<Variable, Integer> users = new HashMap<>();
    for (List<Stmt> run : runs) {
      int weight = run.stream().allMatch(this::joinsRun) ? 1 : 2;
      Usage.mentioned(run).forEach(variable -> users.merge(variable, weight, Integer::sum));
    }
    // A scalar that only one loop over the directions uses can live inside that loop.
    Set<Variable> narrow =
        block.stream()
            .flatMap(
                stmt ->
                    stmt instanceof Declare declare
                        ? Stream.of(declare.variable())
                        : Stream.empty())
            .filter(
                local ->
                    varying.holds(local) && local.isScalar() && users.getOrDefault(local, 0) < 2)
            .collect(Collectors.toSet());
    List<Stmt> code = new ArrayList<>();
    for (List<Stmt> run : runs) {
      code.addAll(joinsRun(run.getFirst()) ? run(run, narrow) : alone(run.getFirst()));
    }
    return code;
  }

  /** Cuts a block into runs, and statements that stand alone. */
  private List<List<Stmt>> runs(List<Stmt> block) {
    List<List<Stmt>> runs = new ArrayList<>();
    boolean open = false;
    for (Stmt stmt : block) {
      boolean joins = joinsRun(stmt);
      if (!open || !joins) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(stmt);
      open = joins;
    }
    return runs;
  }

  private boolean joinsRun(Stmt stmt) {
    return varying.isWithin(stmt)
        ? Slopes.accepts(stmt, varying)
        : !(stmt instanceof Note || stmt instanceof For || stmt instanceof While);
  }

  private List<Stmt> run(List<Stmt> run, Set<Variable> narrow) {
    Slopes slopes = new Slopes(run, varying);
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : slopes.once()) {
      if (!(stmt instanceof Declare declare && varying.holds(declare.variable()))) {
        code.add(stmt);
      } else if (!narrow.contains(declare.variable())) {
        code.add(widen(declare));
      }
    }
    if (!slopes.each().isEmpty()) {
      List<Declare> locals =
          Usage.mentioned(slopes.each()).stream()
              .filter(narrow::contains)
              .map(local -> new Declare(local, Span.NONE))
              .toList();
      code.add(eachDirection(Stmts.concat(locals, slopes.each())));
    }
    return code;
  }

  private Declare widen(Declare declare) {
    Variable variable = declare.variable();
    if (variable.layout() == Variable.Layout.TAPE) {
      return declare;
    }
    Variable local = local(variable, variable.knownExtents(), count);
    wide.put(variable, local);
    return new Declare(local, declare.span());
  }

  private List<Stmt> alone(Stmt stmt) {
    if (!varying.isWithin(stmt)) {
      return List.of(stmt);
    }
    if (stmt instanceof Invoke call) {
      Function<Expr, List<Stmt>> body =
          direction ->
              new Direction(varying::holds, load -> element(load, direction), count).of(call);
      return List.of(loop(count, body, call.span()).run(Execution.IN_ORDER));
    }
    if (varying.isIn(stmt)) {
      For loop = eachDirection(List.of(stmt));
      return List.of(
          switch (stmt) {
            case Push push -> loop.run(Execution.IN_ORDER);
            case Pop pop -> Integers.reversed(loop).run(Execution.IN_ORDER);
            case Assign assign when assign.target().variable().isCount() ->
                throw new IllegalStateException("one direction would undo the others' count");
            case Increment count when count.target().variable().isCount() ->
                loop.run(Execution.IN_ORDER);
            default -> loop;
          });
    }
    if (stmt instanceof If branch) {
      return branch(branch);
    }
    if (stmt instanceof For loop && loop.execution() instanceof Execution.Threads threads) {
      return List.of(
          loop.withBody(plain().block(loop.body()))
              .run(
                  threads
                      .withWork(Exprs.binary(BinaryOp.MULTIPLY, threads.work(), count))
                      .with(one -> wide.getOrDefault(one, one))));
    }
    // Each strip would have a count of its own, which the code after it could not see.
    Set<Variable> outputs = Stmts.written(List.of(stmt));
    outputs.removeAll(Stmts.declared(List.of(stmt)));
    return strips
        .filter(any -> outputs.stream().noneMatch(Variable::isCount))
        .flatMap(some -> some.around(stmt, plain()))
        .orElseGet(() -> List.of(compound(stmt)));
  }

  /** The same widening, without strips. */
  private Widening plain() {
    return new Widening(varying, count, wide, outside, Optional.empty());
  }

  /** The lanes of a loop go to the directions. */
  Stmt compound(Stmt loop) {
    Stmt widened = Stmts.mapBlocks(loop, this::block);
    return widened instanceof For counted ? counted.run(Execution.IN_ORDER) : widened;
  }

  /** A row for a scalar is allocated once around a loop, but not if it stands in a branch. */
  private List<Stmt> branch(If branch) {
    List<Stmt> code = new ArrayList<>();
    Predicate<Stmt> isRow =
        stmt ->
            stmt instanceof Declare declare
                && declare.variable().knownExtents().equals(List.of(count));
    Stmt rest =
        Stmts.mapBlocks(
            branch,
            inner -> {
              List<Stmt> widened = block(inner);
              widened.stream().filter(isRow).forEach(code::add);
              return widened.stream().filter(isRow.negate()).toList();
            });
    code.add(rest);
    return code;
  }
}
