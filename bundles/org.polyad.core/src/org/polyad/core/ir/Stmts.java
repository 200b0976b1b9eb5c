package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.source.Span;

/** Walks and rebuilds statements. */
public final class Stmts {
  private Stmts() {}

  /** The blocks directly inside a statement. */
  public static List<List<Stmt>> blocks(Stmt stmt) {
    return switch (stmt) {
      case For loop -> List.of(loop.body());
      case While loop -> List.of(loop.body());
      case If branch -> List.of(branch.whenTrue(), branch.whenFalse());
      case Exitable block -> List.of(block.body());
      default -> List.of();
    };
  }

  /**
   * Gives the very same object if its blocks keep theirs, so that passes can tell what has changed.
   */
  public static Stmt mapBlocks(Stmt stmt, UnaryOperator<List<Stmt>> change) {
    Stmt changed = withBlocks(stmt, change);
    List<List<Stmt>> before = blocks(stmt);
    List<List<Stmt>> after = blocks(changed);
    return IntStream.range(0, before.size()).allMatch(at -> areSame(before.get(at), after.get(at)))
        ? stmt
        : changed;
  }

  /** Whether two blocks hold the very same objects. */
  public static boolean areSame(List<Stmt> one, List<Stmt> other) {
    return one.size() == other.size()
        && IntStream.range(0, one.size()).allMatch(at -> one.get(at) == other.get(at));
  }

  private static Stmt withBlocks(Stmt stmt, UnaryOperator<List<Stmt>> change) {
    return switch (stmt) {
      case For loop -> loop.withBody(change.apply(loop.body()));
      case While loop ->
          new While(loop.condition(), change.apply(loop.body()), loop.execution(), loop.span());
      case If branch ->
          new If(
              branch.condition(),
              change.apply(branch.whenTrue()),
              change.apply(branch.whenFalse()),
              branch.span());
      case Exitable block -> new Exitable(block.label(), change.apply(block.body()), block.span());
      default -> stmt;
    };
  }

  /** Visits every statement at any depth, in source order. */
  public static void walk(List<Stmt> block, Consumer<Stmt> visitor) {
    for (Stmt stmt : block) {
      visitor.accept(stmt);
      blocks(stmt).forEach(inner -> walk(inner, visitor));
    }
  }

  /** Every statement at any depth, in source order. */
  public static List<Stmt> all(List<Stmt> block) {
    List<Stmt> found = new ArrayList<>();
    walk(block, found::add);
    return found;
  }

  /** Replaces every statement at any depth, innermost first. */
  public static List<Stmt> rewrite(List<Stmt> block, Function<Stmt, List<Stmt>> change) {
    List<Stmt> result = new ArrayList<>();
    block.forEach(
        stmt -> result.addAll(change.apply(mapBlocks(stmt, inner -> rewrite(inner, change)))));
    return result;
  }

  /** What a statement itself writes; for an address, the first element. */
  public static List<Load> targets(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> List.of(assign.target());
      case Increment increment -> List.of(increment.target());
      case Stmt.Call call ->
          call
              .result()
              .filter(Place.Register.class::isInstance)
              .map(result -> (Load) result.value().number())
              .stream()
              .toList();
      case Push push -> List.of(Exprs.load(push.tape()));
      case Pop pop -> List.of(pop.target(), Exprs.load(pop.tape()));
      case Invoke invoke ->
          Stream.concat(
                  invoke.result().stream(),
                  addresses(invoke).stream()
                      .filter(a -> a.intent() != Intent.IN)
                      .map(Argument.Address::start))
              .toList();
      default -> List.of();
    };
  }

  /** All memory that a call may touch, whether it is passed or not. */
  public static List<Argument.Address> addresses(Invoke invoke) {
    return invoke.arguments().stream()
        .map(argument -> argument instanceof Argument.Unseen unseen ? unseen.reached() : argument)
        .filter(Argument.Address.class::isInstance)
        .map(Argument.Address.class::cast)
        .toList();
  }

  /**
   * What a statement itself evaluates, with the subscripts of its targets. An address counts as a
   * load.
   */
  public static List<Expr> operands(Stmt stmt) {
    List<Expr> found = new ArrayList<>();
    switch (stmt) {
      case Declare declare -> found.addAll(declare.variable().knownExtents());
      case Assign assign -> found.add(assign.value());
      case Increment increment -> found.add(increment.value());
      case For loop -> found.addAll(List.of(loop.first(), loop.last()));
      case While loop -> found.add(loop.condition());
      case If branch -> found.add(branch.condition());
      case Require require -> found.add(require.condition());
      case Push push -> found.add(push.value());
      case Pop pop -> found.add(Exprs.load(pop.tape()));
      case Invoke invoke ->
          invoke
              .arguments()
              .forEach(
                  argument ->
                      mapArgument(
                          argument, part -> noted(part, found), start -> noted(start, found)));
      case Exitable block -> {}
      case Exit exit -> {}
      case Note note -> {}
      case Stmt.Create create -> found.addAll(create.cell().type().extents());
      case Stmt.OnMemory memory ->
          Operands.of(memory).forEach(operand -> found.addAll(Operands.numbers(operand)));
    }
    targets(stmt).forEach(target -> found.addAll(target.subscripts()));
    return found;
  }

  /**
   * Changes what a statement itself evaluates, and its targets, which must stay loads. Extents stay
   * as they are.
   */
  public static Stmt mapExprs(Stmt stmt, UnaryOperator<Expr> values, UnaryOperator<Load> targets) {
    Span span = stmt.span();
    return switch (stmt) {
      case Assign assign ->
          new Assign(targets.apply(assign.target()), values.apply(assign.value()), span);
      case Increment add ->
          new Increment(targets.apply(add.target()), values.apply(add.value()), add.atomic(), span);
      case For loop ->
          new For(
              loop.counter(),
              values.apply(loop.first()),
              values.apply(loop.last()),
              loop.step(),
              loop.body(),
              loop.execution(),
              span);
      case While loop ->
          new While(values.apply(loop.condition()), loop.body(), loop.execution(), span);
      case If branch ->
          new If(values.apply(branch.condition()), branch.whenTrue(), branch.whenFalse(), span);
      case Require require ->
          new Require(values.apply(require.condition()), require.message(), span);
      case Push push -> new Push(push.tape(), values.apply(push.value()), span);
      case Pop pop -> new Pop(pop.tape(), targets.apply(pop.target()), span);
      case Invoke invoke ->
          new Invoke(
              invoke.callee(),
              invoke.arguments().stream()
                  .map(argument -> mapArgument(argument, values, targets))
                  .toList(),
              invoke.result().map(targets),
              span);
      case Declare declare -> new Declare(declare.variable(), span);
      case Exitable block -> stmt;
      case Exit exit -> stmt;
      case Note note -> new Note(note.text(), note.starts(), span);
      case Stmt.OnMemory memory -> Rewriter.ofNumbers(values).statement(memory, targets);
    };
  }

  /** Changes what a statement itself evaluates, with the subscripts of its targets. */
  public static Stmt mapOperands(Stmt stmt, UnaryOperator<Expr> change) {
    return mapExprs(stmt, change, target -> (Load) Exprs.mapChildren(target, change));
  }

  private static <T extends Expr> T noted(T part, List<Expr> found) {
    found.add(part);
    return part;
  }

  private static Argument mapArgument(
      Argument argument, UnaryOperator<Expr> values, UnaryOperator<Load> starts) {
    return switch (argument) {
      case Argument.Value value -> new Argument.Value(values.apply(value.value()));
      case Argument.Verbatim text -> text;
      case Argument.Address address ->
          new Argument.Address(
              starts.apply(address.start()), address.count().map(values), address.intent());
      case Argument.Unseen unseen ->
          new Argument.Unseen((Argument.Address) mapArgument(unseen.reached(), values, starts));
    };
  }

  /**
   * Changes every load and every target at any depth, innermost first. A target must stay a load.
   */
  public static List<Stmt> mapLoads(List<Stmt> block, Function<Load, Expr> change) {
    return rewrite(
        block,
        stmt ->
            List.of(
                mapExprs(
                    stmt,
                    value -> Exprs.mapLoads(value, change),
                    target -> (Load) Exprs.mapLoads(target, change))));
  }

  /**
   * Puts other variables in the place of some, in loads, declarations and the lists that loops
   * keep.
   */
  public static List<Stmt> replace(List<Stmt> block, Map<Variable, Variable> others) {
    UnaryOperator<Variable> other = variable -> others.getOrDefault(variable, variable);
    return rewrite(
        mapLoads(block, load -> load.in(other.apply(load.variable()))),
        stmt ->
            List.of(
                switch (stmt) {
                  case Declare declare ->
                      new Declare(other.apply(declare.variable()), declare.span());
                  case For loop -> loop.run(loop.execution().with(other));
                  default -> stmt;
                }));
  }

  /** The variables that a statement itself reads. */
  public static List<Variable> readBy(Stmt stmt) {
    return operands(stmt).stream()
        .flatMap(operand -> Exprs.loads(operand).stream())
        .map(Load::variable)
        .toList();
  }

  /** What is not a loop runs in order. */
  public static Execution execution(Stmt stmt) {
    return switch (stmt) {
      case For loop -> loop.execution();
      case While loop -> loop.execution();
      default -> Execution.IN_ORDER;
    };
  }

  public static boolean isFixedPoint(Stmt stmt) {
    return execution(stmt) instanceof Execution.FixedPoint;
  }

  /** Marks as fixed-point iterations the loops that a statement of the source has become. */
  public static List<Stmt> markFixedPoint(List<Stmt> block, Span source) {
    return mark(block, source, new Execution.FixedPoint());
  }

  /** Says how the loops run that a statement of the source has become. */
  public static List<Stmt> mark(List<Stmt> block, Span source, Execution execution) {
    return block.stream()
        .map(
            stmt ->
                switch (stmt) {
                  case For loop when loop.span().equals(source) -> loop.run(execution);
                  case While loop when loop.span().equals(source) -> loop.run(execution);
                  default -> mapBlocks(stmt, inner -> mark(inner, source, execution));
                })
        .toList();
  }

  /** One block after another. */
  public static List<Stmt> concat(List<? extends Stmt> first, List<? extends Stmt> second) {
    return Stream.<Stmt>concat(first.stream(), second.stream()).toList();
  }

  /** Declares a scalar with a value. */
  public static List<Stmt> define(Variable scalar, Expr value, Span span) {
    return List.of(
        new Declare(scalar, span),
        new Assign(Exprs.load(scalar), Exprs.cast(scalar.type(), value), span));
  }

  /** The variables that are assigned or incremented at any depth. */
  public static Set<Variable> written(List<Stmt> block) {
    Set<Variable> found = new LinkedHashSet<>();
    walk(block, stmt -> targets(stmt).forEach(target -> found.add(target.variable())));
    return found;
  }

  /** Those of the {@link #written} variables that the block names as a target or as an argument. */
  public static Set<Variable> writtenInSight(List<Stmt> block) {
    return written(
        rewrite(
            block,
            stmt ->
                List.of(
                    stmt instanceof Stmt.Invoke call
                        ? new Stmt.Invoke(
                            call.callee(),
                            call.arguments().stream()
                                .filter(one -> !(one instanceof Argument.Unseen))
                                .toList(),
                            call.result(),
                            call.span())
                        : stmt)));
  }

  /** The variables that are read at any depth. Incrementing one does not count. */
  public static Set<Variable> read(List<Stmt> block) {
    Set<Variable> found = new LinkedHashSet<>();
    walk(block, stmt -> found.addAll(readBy(stmt)));
    return found;
  }

  /** The variables that are not the same, or not there, before a block as within it. */
  public static Set<Variable> changing(List<Stmt> block) {
    Set<Variable> found = written(block);
    found.addAll(declared(block));
    return found;
  }

  /** The locals and counters that are declared at any depth. */
  public static Set<Variable> declared(List<Stmt> block) {
    Set<Variable> found = new LinkedHashSet<>();
    walk(
        block,
        stmt -> {
          if (stmt instanceof Declare declare) {
            found.add(declare.variable());
          } else if (stmt instanceof For loop) {
            found.add(loop.counter());
          }
        });
    return found;
  }
}
