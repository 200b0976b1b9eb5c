package org.polyad.core.schedule.parallel;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Site;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.common.ForwardSubstitution;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Takes a running maximum or minimum out of its nest, before the adjoint is derived. A search
 * without derivatives finds the iteration that wins, and only that one is run again. So no outcome
 * is stored, the reverse sweep visits one element, and the rest of the nest may run in parallel.
 *
 * <pre>
 * for i { top = fmax(top, x[i]) }   becomes   for i { if x[i] &gt; peak { peak = x[i]; at = i } }
 *                                             for i = at to at { top = x[i] }
 * </pre>
 */
public final class Extremes {
  /** The search computes its values again, if the nest needs them too. */
  private static final int DEAREST = 32;

  /**
   * A statement that keeps the better of a scalar and a value.
   *
   * @param wins how a value must compare with the scalar to take its place
   * @param replacesNan whether any value takes the place of a NaN
   */
  private record Fold(Load top, Expr value, BinaryOp wins, boolean replacesNan) {}

  private Extremes() {}

  public static Procedure apply(Procedure procedure, Solver solver) {
    return procedure.withBody(block(procedure.body(), List.of(), solver));
  }

  private static List<Stmt> block(List<Stmt> block, List<Frame> outside, Solver solver) {
    return block.stream().flatMap(stmt -> statement(stmt, outside, solver).stream()).toList();
  }

  private static List<Stmt> statement(Stmt stmt, List<Frame> outside, Solver solver) {
    List<Stmt> folds =
        Stmts.all(List.of(stmt)).stream().filter(inner -> fold(inner).isPresent()).toList();
    if (folds.isEmpty() || Stmts.isFixedPoint(stmt)) {
      return List.of(stmt);
    }
    if (stmt instanceof For loop && !Races.hasEffects(loop)) {
      LoopModel model = new LoopModel(solver, outside, loop);
      for (Stmt fold : folds) {
        Optional<List<Stmt>> search = search(model, fold);
        if (search.isPresent()) {
          return Stmts.concat(
              statement(replaced(loop, fold, List.of()), outside, solver), search.get());
        }
      }
    }
    // The frame of a branch would say which block this is, which nothing here needs.
    List<Frame> inside =
        stmt instanceof If ? outside : Frame.enter(outside, stmt, true, outside.size());
    return List.of(Stmts.mapBlocks(stmt, inner -> block(inner, inside, solver)));
  }

  private static For replaced(For loop, Stmt old, List<Stmt> others) {
    Map<Stmt, List<Stmt>> replacements = new IdentityHashMap<>();
    replacements.put(old, others);
    return Rewrite.edit(loop, replacements, Map.of());
  }

  private static Optional<Fold> fold(Stmt stmt) {
    Optional<Fold> fold =
        switch (stmt) {
          case Assign(Load top, Call call, Span span)
              when Set.of(MathFunction.FMAX, MathFunction.FMIN).contains(call.function()) ->
              ofCall(top, call);
          case Assign(Load top, Select(Binary test, Expr value, Expr old), Span span)
              when old.equals(top) ->
              ofTest(top, value, test);
          case If(Binary test, List<Stmt> wins, List<Stmt> loses, Span span)
              when loses.isEmpty()
                  && wins.size() == 1
                  && wins.getFirst() instanceof Assign assign ->
              ofTest(assign.target(), assign.value(), test);
          default -> Optional.empty();
        };
    return fold.filter(
        found ->
            found.top().type().isReal()
                && found.top().variable().isScalar()
                && found.top().variable().use() == Variable.Use.VALUE
                && !Exprs.reads(found.value(), found.top().variable()::equals));
  }

  /** A tie goes to the first argument. */
  private static Optional<Fold> ofCall(Load top, Call call) {
    boolean greatest = call.function() == MathFunction.FMAX;
    if (call.arguments().getFirst().equals(top)) {
      return Optional.of(
          new Fold(
              top, call.arguments().getLast(), greatest ? BinaryOp.GREATER : BinaryOp.LESS, true));
    }
    return Optional.of(
            new Fold(
                top,
                call.arguments().getFirst(),
                greatest ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL,
                true))
        .filter(any -> call.arguments().getLast().equals(top));
  }

  private static Optional<Fold> ofTest(Load top, Expr value, Binary test) {
    boolean forwards = test.left().equals(value) && test.right().equals(top);
    if (!forwards && !(test.left().equals(top) && test.right().equals(value))) {
      return Optional.empty();
    }
    Optional<BinaryOp> mirrored =
        switch (test.op()) {
          case LESS -> Optional.of(BinaryOp.GREATER);
          case LESS_EQUAL -> Optional.of(BinaryOp.GREATER_EQUAL);
          case GREATER -> Optional.of(BinaryOp.LESS);
          case GREATER_EQUAL -> Optional.of(BinaryOp.LESS_EQUAL);
          default -> Optional.empty();
        };
    return mirrored.map(other -> new Fold(top, value, forwards ? test.op() : other, false));
  }

  /** Nothing unless the values can still be computed when the nest has ended. */
  private static Optional<List<Stmt>> search(LoopModel model, Stmt stmt) {
    Fold fold = fold(stmt).orElseThrow();
    Accesses accesses = model.accesses();
    Site site = accesses.site(stmt);
    List<For> loops = Frame.countedLoops(site.frames());
    Set<Variable> counters = loops.stream().map(For::counter).collect(Collectors.toSet());
    boolean suits =
        loops.size() == site.frames().size()
            && accesses.declaration(fold.top().variable()).isEmpty()
            && !loops.stream().allMatch(Work::hasFewIterations)
            && loops.stream()
                .allMatch(
                    loop ->
                        Math.abs(loop.step()) == 1
                            && (loop.execution() instanceof Execution.InOrder
                                || loop.execution() instanceof Execution.Independent)
                            && Stmts.operands(loop).stream()
                                .noneMatch(
                                    bound ->
                                        Exprs.reads(
                                            bound,
                                            read ->
                                                !counters.contains(read)
                                                    && !accesses.leavesAlone(read))))
            && accesses.to(fold.top().variable()).stream()
                .allMatch(
                    access ->
                        access.site().order() == site.order() || access.site().isInside(site));
    if (!suits) {
      return Optional.empty();
    }
    Stmt term = new Increment(fold.top(), fold.value(), stmt.span());
    ForwardSubstitution substitution =
        new ForwardSubstitution(model.with(replaced(model.loop(), stmt, List.of(term))));
    boolean alone =
        accesses.writtenVariables().stream()
                .filter(variable -> accesses.declaration(variable).isEmpty())
                .count()
            == 1;
    return substitution
        .inlined(term)
        .filter(value -> (alone || Reals.cost(value) <= DEAREST) && substitution.survives(term))
        .map(
            value ->
                code(
                    new Fold(fold.top(), value, fold.wins(), fold.replacesNan()),
                    loops,
                    stmt.span()));
  }

  private static List<Stmt> code(Fold fold, List<For> loops, Span span) {
    Variable top = fold.top().variable();
    Load peak = Exprs.load(top.twin(top.name() + "_peak").as(Variable.Use.FROZEN));
    Load value =
        Exprs.load(Variable.scalar("rival", top.type(), Span.NONE).as(Variable.Use.FROZEN));
    List<Stmt> code = new ArrayList<>(Stmts.define(peak.variable(), fold.top(), span));
    List<Stmt> won = new ArrayList<>(List.of(new Assign(peak, value, span)));
    List<For> winner = new ArrayList<>();
    for (For loop : loops) {
      Load at =
          Exprs.load(
              Variable.scalar(
                  top.name() + "_" + loop.counter().name(), loop.counter().type(), Span.NONE));
      // If no iteration wins, the outermost loop stays empty.
      code.addAll(
          Stmts.define(
              at.variable(),
              winner.isEmpty() ? Integers.plus(loop.low(), -1) : Integers.ZERO,
              span));
      won.add(new Assign(at, Exprs.load(loop.counter()), span));
      // Within the old bounds, which tell the model where the subscripts lie.
      winner.add(
          Integers.loop(
              loop.counter(),
              Integers.max(loop.low(), at),
              Integers.min(loop.high(), at),
              List.of(),
              loop.span()));
    }
    Expr beats = new Binary(fold.wins(), value, peak);
    Expr wins =
        fold.replacesNan()
            ? new Binary(
                BinaryOp.OR,
                beats,
                Exprs.cast(Type.BOOL, Exprs.call(MathFunction.ISNAN, top.type(), List.of(peak))))
            : beats;
    code.addAll(
        nest(
            loops,
            Stmts.concat(
                Stmts.define(value.variable(), fold.value(), span),
                List.of(new If(wins, won, List.of(), span)))));
    code.addAll(nest(winner, List.of(new Assign(fold.top(), fold.value(), span))));
    return code;
  }

  /** With counters of its own. */
  private static List<Stmt> nest(List<For> loops, List<Stmt> body) {
    List<Stmt> code = body;
    for (For loop : loops.reversed()) {
      code = List.of(loop.withBody(code).run(Execution.IN_ORDER));
    }
    return Freshen.apply(code, loops.stream().map(For::counter).toList());
  }
}
