package org.polyad.core.jacobian;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.derive.solver.Rounds;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;
import org.polyad.core.ranges.Confinement;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Usage;
import org.polyad.core.vector.Derived;
import org.polyad.core.vector.Shape;
import org.polyad.core.vector.Varying;
import org.polyad.core.vector.Widening;

/**
 * Runs the dataflow of a tangent without its numbers. In place of its derivative each element holds
 * a node: an integer that stands for the columns on which it depends, and is 0 for none.
 *
 * <p>Where a test of real values chooses, both sides count if that is safe. The pattern then holds
 * for all values, and most of the original's work is dead code.
 */
final class SparsityTrace {
  /** What nodes mean. */
  interface Nodes {
    /** The node of a column, by its number. */
    Expr of(Expr column);

    /** Assigns the node for all columns of some others. */
    List<Stmt> join(Load target, List<Expr> parents, Span span);

    /** Takes the node of a row, by its number. */
    List<Stmt> finish(Expr row, Load node);

    /** The variables in which all that leaves its results. */
    List<Variable> outputs();
  }

  /** A solver's rounds, which the trace runs twice: see {@link SparsityGraph#joinInCycle}. */
  private record Cycle(Set<Variable> locals, Expr again) {}

  private final Routine tangent;
  private final Matrix matrix;
  private final Nodes meaning;
  private final Varying varying;
  private final Map<Variable, Variable> derivatives;
  private final Map<Variable, Variable> nodes = new HashMap<>();

  /** Those around the statement in hand, outermost first. */
  private final List<Cycle> cycles = new ArrayList<>();

  /**
   * The code, which changes nothing of the caller's.
   *
   * @param followsValues whether real values steer it
   */
  record Run(List<Stmt> code, boolean followsValues) {}

  /** The tangent must run in order. If it has a solver's rounds, the nodes must be a graph. */
  SparsityTrace(Routine tangent, Matrix matrix, Nodes meaning) {
    this.tangent = tangent;
    this.matrix = matrix;
    this.meaning = meaning;
    this.derivatives = Derived.in(tangent);
    this.varying = Varying.of(tangent.procedure().body(), derivatives.values());
  }

  /**
   * @param scheduled the tangent that computes the entries, which knows the ranges in use
   * @throws Rejection if the original's course cannot be run twice
   */
  Run run(Routine scheduled) {
    requireNoLibrary();
    List<Stmt> start = new ArrayList<>();
    derivatives.forEach(
        (source, derivative) ->
            start.add(
                declare(
                    derivative, Objects.requireNonNull(matrix.shapes().get(source)).extents())));
    start.addAll(
        matrix
            .columns()
            .visit(
                false, column -> List.of(Steps.set(nodeOf(column), meaning.of(column.number())))));
    List<Stmt> end = matrix.rows().visit(false, row -> meaning.finish(row.number(), nodeOf(row)));
    List<Stmt> traced = Widening.inOrder(block(tangent.procedure().body(), false));
    UnaryOperator<List<Stmt>> live =
        block ->
            DeadCode.remove(
                Freshen.apply(Stmts.concat(block, end), tangent.procedure().inScope()),
                meaning.outputs());
    boolean followsValues =
        Stmts.all(tangent.procedure().body()).stream().anyMatch(Rounds::are)
            || Stmts.read(live.apply(withChecks(traced, false))).stream()
                .anyMatch(variable -> variable.type().isReal());
    List<Stmt> code = live.apply(withChecks(traced, followsValues));
    requireNoCall(code);
    List<Shape> overwritten =
        Stmts.written(code).stream()
            .filter(tangent.procedure().inScope()::contains)
            .map(variable -> Matrix.shape(variable, tangent))
            .toList();
    return new Run(
        Stmts.concat(start, Shape.onCopies(overwritten, code, scheduled)), followsValues);
  }

  /** The trace would not see the derivatives that pass through a library. */
  private void requireNoLibrary() {
    for (Invoke call : Library.calls(tangent.procedure().body())) {
      if (varying.isIn(call)) {
        throw Rejection.at(
            call.span(),
            "the pattern of a Jacobian cannot be traced through BLAS or LAPACK",
            "leave out --sparse");
      }
    }
  }

  /** The checks of the arguments' sizes always stay, since subscripts may rely on them. */
  private List<Stmt> withChecks(List<Stmt> block, boolean all) {
    Set<Variable> written = Stmts.written(tangent.procedure().body());
    List<Stmt> kept = new ArrayList<>();
    for (Stmt stmt : block) {
      boolean ofSizes =
          stmt instanceof Require
              && Stmts.readBy(stmt).stream()
                  .noneMatch(read -> read.type().isReal() || written.contains(read));
      kept.addAll(all || ofSizes ? List.of(stmt) : withOnlyExtents(stmt, true));
    }
    return kept;
  }

  /**
   * Keeps the checks of subscripts that no real value steers, since the nodes have those extents.
   */
  private static List<Stmt> withOnlyExtents(Stmt stmt, boolean unsteered) {
    boolean keeps =
        unsteered && Stmts.readBy(stmt).stream().noneMatch(read -> read.type().isReal());
    if (stmt instanceof Require check) {
      return keeps && Confinement.wrote(check) ? List.of(stmt) : List.of();
    }
    return List.of(
        Stmts.mapBlocks(
            stmt,
            block ->
                block.stream().flatMap(inner -> withOnlyExtents(inner, keeps).stream()).toList()));
  }

  /** The trace makes no calls, so it must not need what one writes. */
  private void requireNoCall(List<Stmt> code) {
    Set<Variable> read = Stmts.read(code);
    for (Stmt stmt : Stmts.all(tangent.procedure().body())) {
      if (stmt instanceof Invoke invoke
          && Stmts.written(List.of(stmt)).stream().anyMatch(read::contains)) {
        throw Rejection.at(
            stmt.span(),
            "the pattern of the Jacobian depends on "
                + invoke.callee().name()
                + ", which must not run twice",
            "pass what it gives as a parameter, or leave out --sparse");
      }
    }
  }

  private Stmt declare(Variable derivative, List<Expr> extents) {
    String name = derivative.name() + "_node";
    Variable local =
        derivative.layout() == Variable.Layout.TAPE
            ? new Variable(name, Type.LONG, List.of(), Variable.Layout.TAPE, Span.NONE)
            : Variable.array(name, Type.LONG, extents, Span.NONE);
    nodes.put(derivative, local);
    return Steps.declare(local);
  }

  private Load nodeOf(Side.Element element) {
    return nodeOf(
        Exprs.load(
            Objects.requireNonNull(derivatives.get(element.variable())), element.subscripts()));
  }

  private Load nodeOf(Load derivative) {
    return derivative.in(nodeOf(derivative.variable()));
  }

  private Variable nodeOf(Variable derivative) {
    return Objects.requireNonNull(nodes.get(derivative));
  }

  /** A block that only {@code perhaps} runs adds to what its targets depend on, and no more. */
  private List<Stmt> block(List<Stmt> block, boolean perhaps) {
    return block.stream().flatMap(stmt -> statement(stmt, perhaps).stream()).toList();
  }

  private List<Stmt> statement(Stmt stmt, boolean perhaps) {
    if (Rounds.are(stmt)) {
      return List.of(cycle((While) stmt));
    }
    if (Stream.concat(Stmts.readBy(stmt).stream(), Stmts.targets(stmt).stream().map(Load::variable))
        .anyMatch(variable -> variable.use() == Variable.Use.GAUGE)) {
      return List.of();
    }
    if (stmt instanceof Declare declare && varying.holds(declare.variable())) {
      return List.of(declare(declare.variable(), declare.variable().knownExtents()));
    }
    if (varying.isIn(stmt)) {
      return flow(stmt, perhaps);
    }
    if (stmt instanceof If branch && (perhaps || mayTakeBothSides(branch))) {
      List<Stmt> both = block(Stmts.concat(branch.whenTrue(), branch.whenFalse()), true);
      return perhaps ? both : Stmts.concat(both, block(varying.uniform(List.of(stmt)), false));
    }
    return perhaps || stmt instanceof Invoke || stmt instanceof Note
        ? List.of()
        : List.of(Stmts.mapBlocks(stmt, inner -> block(inner, false)));
  }

  /** Each round starts from the same values, and so takes the same course. */
  private Stmt cycle(While rounds) {
    return Steps.count(
        "pass",
        Integers.ZERO,
        Exprs.integer(2),
        pass -> {
          cycles.add(
              new Cycle(
                  Stmts.declared(rounds.body()),
                  Steps.test(pass, BinaryOp.GREATER, Integers.ZERO)));
          List<Stmt> body = block(rounds.body(), false);
          cycles.removeLast();
          return body;
        });
  }

  private List<Stmt> flow(Stmt stmt, boolean perhaps) {
    Span span = stmt.span();
    return switch (stmt) {
      case Assign assign -> update(assign.target(), assign.value(), perhaps, perhaps, span);
      case Increment add -> update(add.target(), add.value(), true, perhaps, span);
      case Pop pop -> List.of(new Pop(nodeOf(pop.tape()), nodeOf(pop.target()), span));
      case Push push -> {
        Load node = Steps.scalar("node", Type.LONG);
        yield Steps.joined(
            List.of(Steps.declare(node.variable())),
            meaning.join(node, parents(push.value(), false), span),
            List.of(new Push(nodeOf(push.tape()), node, span)));
      }
      default ->
          throw Rejection.at(
              span,
              "the course of this code depends on the derivatives, so their pattern cannot be found",
              "leave out --sparse");
    };
  }

  private List<Stmt> update(Load target, Expr value, boolean keeps, boolean perhaps, Span span) {
    Load node = nodeOf(target);
    List<Expr> parents =
        Stream.concat(Stream.of(node).filter(own -> keeps), parents(value, perhaps).stream())
            .map(parent -> parent.equals(ifItExists(node)) ? node : parent)
            .distinct()
            .toList();
    List<Stmt> code =
        cycles.stream()
            .filter(cycle -> !cycle.locals().contains(target.variable()))
            .findFirst()
            .map(cycle -> ((SparsityGraph) meaning).joinInCycle(node, parents, cycle.again(), span))
            .orElseGet(() -> meaning.join(node, parents, span));
    return perhaps && node.variable().rank() > 0 ? List.of(Steps.when(exists(node), code)) : code;
  }

  /** What only {@code perhaps} is evaluated may name elements that do not exist. */
  private List<Expr> parents(Expr value, boolean perhaps) {
    if (!varying.isIn(value)) {
      return List.of();
    }
    if (value instanceof Load load) {
      return List.of(perhaps ? ifItExists(nodeOf(load)) : nodeOf(load));
    }
    if (!(value instanceof Select choice)) {
      return Exprs.children(value).stream()
          .flatMap(child -> parents(child, perhaps).stream())
          .distinct()
          .toList();
    }
    if (perhaps
        || readsReals(choice.condition()) && hasHarmlessSubscripts(Exprs.loads(choice), Set.of())) {
      return Stream.of(choice.whenTrue(), choice.whenFalse())
          .flatMap(side -> parents(side, true).stream())
          .distinct()
          .toList();
    }
    Expr none = Exprs.constant(0, Type.LONG);
    return Stream.<Expr>concat(
            parents(choice.whenTrue(), false).stream()
                .map(parent -> new Select(choice.condition(), parent, none)),
            parents(choice.whenFalse(), false).stream()
                .map(parent -> new Select(choice.condition(), none, parent)))
        .toList();
  }

  private boolean mayTakeBothSides(If branch) {
    List<Stmt> whole = List.of(branch);
    Set<Variable> changing = Stmts.changing(whole);
    return readsReals(branch.condition())
        && varying.isWithin(branch)
        && Stmts.all(whole).stream()
            .allMatch(
                stmt ->
                    switch (stmt) {
                      case Declare declare -> declare.variable().isScalar();
                      case Assign assign -> true;
                      case Increment add -> true;
                      case If inner -> !varying.isIn(inner);
                      default -> !varying.isWithin(stmt);
                    })
        && hasHarmlessSubscripts(Usage.accesses(whole), changing);
  }

  private static boolean readsReals(Expr condition) {
    return Exprs.reads(condition, variable -> variable.type().isReal());
  }

  private boolean hasHarmlessSubscripts(List<Load> loads, Set<Variable> changing) {
    return loads.stream()
        .filter(load -> varying.holds(load.variable()))
        .flatMap(load -> load.subscripts().stream())
        .allMatch(
            subscript ->
                Integers.isHarmless(subscript) && !Exprs.reads(subscript, changing::contains));
  }

  private static Expr ifItExists(Load node) {
    return Simplifier.simplify(new Select(exists(node), node, Exprs.constant(0, Type.LONG)));
  }

  private static Expr exists(Load node) {
    List<Expr> tests = new ArrayList<>();
    for (int at = 0; at < node.variable().rank(); at++) {
      Expr subscript = Exprs.cast(Type.LONG, node.subscripts().get(at));
      Expr extent = Exprs.cast(Type.LONG, node.variable().knownExtents().get(at));
      tests.add(Steps.test(subscript, BinaryOp.GREATER_EQUAL, Integers.ZERO));
      tests.add(Steps.test(subscript, BinaryOp.LESS, extent));
    }
    return Integers.all(tests);
  }
}
