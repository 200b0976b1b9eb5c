package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * A solver that moves the ends of a bracket to a trial point, as the sign of a residual there says.
 * The equation enters it through that test, where no derivative passes.
 *
 * @param trial the point
 * @param ends two, or one if the loop keeps the bracket's width in the place of the other; {@link
 *     Secants} have none
 * @param residual a value that {@link #slice} can compute
 * @param sequence the statements that lead up to the test, without those that move the point
 */
record Bracket(
    SolverStep step, Variable trial, List<Variable> ends, Expr residual, List<Stmt> sequence) {
  /** An assignment of one variable to another, under tests of the state. */
  private record Move(Variable end, Variable trial, List<If> branches) {}

  /**
   * @throws Rejection if the loop keeps a bracket, but the equation cannot be made out
   */
  static Optional<Bracket> in(While loop) {
    SolverStep step = SolverStep.of(loop);
    StepTests tests = new StepTests(step);
    List<Stmt> body = Stmts.rewrite(step.body(), stmt -> Guards.split(stmt, tests));
    List<List<Move>> brackets =
        moves(body, tests).stream()
            .collect(Collectors.groupingBy(Move::trial, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(moves -> isBracket(moves, body))
            .toList();
    Optional<Bracket> found =
        brackets.stream().flatMap(moves -> of(step, tests, body, moves).stream()).findFirst();
    if (found.isEmpty() && brackets.stream().anyMatch(moves -> endsOf(moves).size() > 1)) {
      throw refusal(loop, "keeps a bracket, but the equation that it solves cannot be made out");
    }
    return found;
  }

  static Rejection refusal(While loop, String cause) {
    return Rejection.at(
        loop.span(),
        "this fixed-point loop " + cause,
        "keep the ends in two scalars, and move one of them to a trial point by the sign of one"
            + " residual there; or remove the mark, and mark a loop of Newton's steps after this one");
  }

  /** Those to variables that nothing else writes. */
  private static List<Move> moves(List<Stmt> body, StepTests tests) {
    Accesses accesses = new Accesses(body);
    List<Move> all = new ArrayList<>();
    for (Variable end : tests.step().written()) {
      List<Optional<Move>> moves =
          accesses.writesTo(end).stream()
              .map(Access::site)
              .filter(
                  site ->
                      !(site.stmt() instanceof Assign same && same.target().equals(same.value())))
              .map(site -> move(site, tests))
              .toList();
      if (end.type().isReal() && moves.stream().allMatch(Optional::isPresent)) {
        moves.forEach(move -> all.add(move.orElseThrow()));
      }
    }
    return all;
  }

  private static Optional<Move> move(Site site, StepTests tests) {
    List<If> branches =
        site.frames().stream()
            .map(Frame::owner)
            .flatMap(owner -> owner instanceof If branch ? Stream.of(branch) : Stream.empty())
            .filter(branch -> tests.moves(branch.condition()))
            .toList();
    return site.stmt() instanceof Assign assign
            && assign.value() instanceof Load trial
            && tests.moves(trial)
            && !branches.isEmpty()
        ? Optional.of(new Move(assign.target().variable(), trial.variable(), branches))
        : Optional.empty();
  }

  private static List<Variable> endsOf(List<Move> moves) {
    return moves.stream().map(Move::end).distinct().toList();
  }

  /** The ends must decide where the next trial is. With one end, nothing else may but a width. */
  private static boolean isBracket(List<Move> moves, List<Stmt> body) {
    List<Variable> ends = endsOf(moves);
    Variable trial = moves.getFirst().trial();
    Set<Variable> smooth = Influence.smooth(body).sources(trial);
    return ends.size() == 1
        ? smooth.containsAll(ends) && Stmts.written(body).containsAll(smooth)
        : Influence.of(body).sources(trial).containsAll(ends);
  }

  private static Optional<Bracket> of(
      SolverStep step, StepTests tests, List<Stmt> body, List<Move> moves) {
    Variable trial = moves.getFirst().trial();
    List<Variable> ends = endsOf(moves);
    Move first =
        Collections.min(
            moves, Comparator.comparingInt(move -> body.indexOf(move.branches().getFirst())));
    int at = body.indexOf(first.branches().getFirst());
    if (at < 0
        || ends.size() > 2
        || !trial.isScalar()
        || !ends.stream().allMatch(Variable::isScalar)) {
      return Optional.empty();
    }
    List<Stmt> before = body.subList(0, at);
    List<Stmt> scalars =
        body.stream()
            .filter(stmt -> stmt instanceof Declare local && local.variable().isScalar())
            .toList();
    List<Stmt> turned = new ArrayList<>(Stmts.concat(body.subList(at + 1, body.size()), before));
    turned.removeAll(scalars);
    List<Expr> conditions =
        first.branches().stream().map(branch -> tests.expanded(branch.condition())).toList();
    for (List<Stmt> sequence : List.of(before, Stmts.concat(scalars, turned))) {
      List<Stmt> fixed =
          Stmts.rewrite(sequence, stmt -> isLeftOut(stmt, trial) ? List.of() : List.of(stmt));
      for (List<Expr> candidates : Residuals.behind(conditions, fixed)) {
        List<Bracket> readings =
            candidates.stream()
                .filter(residual -> !residual.equals(Exprs.load(trial)))
                .map(residual -> new Bracket(step, trial, ends, residual, fixed))
                .filter(Bracket::isEquation)
                .toList();
        if (readings.size() == 1) {
          return Optional.of(readings.getFirst());
        }
      }
    }
    return Optional.empty();
  }

  static boolean isLeftOut(Stmt stmt, Variable trial) {
    return stmt instanceof Require
        || stmt instanceof Invoke call
            && !call.callee().hasDerivative()
            && Stmts.targets(call).isEmpty()
        || stmt instanceof Declare local && local.variable().equals(trial)
        || Stmts.targets(stmt).stream().anyMatch(target -> target.variable().equals(trial));
  }

  boolean isEquation() {
    Load value = Exprs.load(Variable.scalar("residual", residual.type(), Span.NONE));
    return slice(residual, value)
        .filter(code -> Influence.smooth(code).sources(value.variable()).contains(trial))
        .isPresent();
  }

  /**
   * Code that assigns a value from the trial point and from what the loop does not change, and
   * changes nothing else; or nothing, if the value needs more.
   */
  Optional<List<Stmt>> slice(Expr value, Load result) {
    List<Stmt> code =
        DeadCode.remove(
            Freshen.apply(
                Stmts.concat(sequence, List.of(new Assign(result, value, step.loop().span()))),
                Set.of()),
            List.of(result.variable()));
    Set<Variable> changing = Stmts.written(step.loop().body());
    changing.remove(trial);
    Set<Variable> outer = Stmts.written(code);
    outer.removeAll(Stmts.declared(code));
    outer.remove(result.variable());
    Variables needed = new Variables(List.of(result.variable()));
    Flow.backward(
        code,
        needed,
        (stmt, live) -> {
          live.removeReplacedBy(stmt);
          Stmts.readBy(stmt).forEach(live::add);
        });
    boolean repeatable =
        changing.stream().noneMatch(needed::contains)
            && outer.stream().allMatch(Variable::isScalar)
            && Stmts.all(code).stream()
                .noneMatch(stmt -> stmt instanceof Invoke call && !call.callee().hasDerivative());
    Map<Variable, Variable> copies = new LinkedHashMap<>();
    outer.forEach(scalar -> copies.put(scalar, scalar.twin(scalar.name())));
    List<Stmt> declarations =
        copies.values().stream().<Stmt>map(copy -> new Declare(copy, step.loop().span())).toList();
    return repeatable
        ? Optional.of(Stmts.concat(declarations, Stmts.replace(code, copies)))
        : Optional.empty();
  }
}
