package org.polyad.lang.c.lower;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.openmp.Mark;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Subroutine;

/**
 * Lowers OpenMP's constructs to what they do on one thread, with the copies that their clauses ask
 * for. {@link Marks} later refuses what would give another result on more.
 */
final class OpenMp {
  private static final External TEAM_SIZE = External.provided("team");

  /**
   * The innermost parallel region.
   *
   * @param scope nothing where the function has started none
   * @param condition where it may have several threads
   * @param shared the locals that all of them still share
   * @param copiedIn the thread-local globals that have the same value in all of them
   */
  private record Team(
      Optional<Label> scope, Expr condition, Set<Value> shared, Optional<Set<String>> copiedIn) {}

  private final Lowering lowering;
  private Team team = new Team(Optional.empty(), Exprs.FALSE, Set.of(), Optional.empty());
  private Optional<Span> orphan = Optional.empty();

  OpenMp(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Refuses the directives of a function that have no known meaning, wherever they stand. */
  static void check(Subroutine function) {
    function.directives("omp").forEach(Construct::of);
  }

  void lower(Directive directive, IASTStatement statement, Runnable work) {
    Construct construct = Construct.of(directive);
    Span span = construct.span();
    boolean bound =
        construct.sharesOut()
            || construct.isExclusive()
            || construct.is("barrier")
            || construct.is("scope");
    if (bound && team.scope().isEmpty() && !construct.startsTeam()) {
      noteOrphan(span);
    }
    if (construct.isStandalone()) {
      if (construct.is("flush")) {
        lowering.code.add(lowering.marks.around(new Mark.Exclusive(), List.of(), span));
      }
      work.run();
    } else if (construct.isExclusive() || construct.is("section")) {
      Mark mark = construct.isExclusive() ? new Mark.Exclusive() : new Mark.Section();
      lowering.code.add(lowering.marks.around(mark, lowering.code.block(work), span));
    } else {
      scope(construct, statement, work);
    }
  }

  private void scope(Construct construct, IASTStatement statement, Runnable work) {
    Span span = construct.span();
    Team outer = team;
    Label label = new Label("construct");
    Clauses clauses = new Clauses(lowering, construct, statement, outer.shared()::contains);
    Expr condition =
        construct.startsTeam()
            ? clauses.condition(Exprs.TRUE)
            : construct.isLoop() && construct.makesTasks()
                ? clauses.condition(outer.condition())
                : construct.has("final") ? Exprs.FALSE : outer.condition();
    Set<Value> shared =
        new HashSet<>(construct.startsTeam() ? lowering.frame().names.values() : outer.shared());
    shared.removeAll(clauses.privatised());
    team =
        construct.startsTeam()
            ? new Team(
                Optional.of(label), condition, shared, Optional.of(copiedIn(construct, outer)))
            : new Team(outer.scope(), condition, shared, outer.copiedIn());
    Set<Label> sharers = new HashSet<>();
    if (construct.sharesOut() || !construct.startsTeam()) {
      sharers.add(label);
    }
    if (construct.is("distribute") || construct.sharesOut() && !construct.startsTeam()) {
      outer.scope().ifPresent(sharers::add);
    }
    List<Stmt> block =
        lowering.code.block(
            () ->
                clauses.within(
                    () ->
                        lowering.code.addAll(
                            marked(construct, clauses, sharers, condition, work))));
    team = outer;
    boolean alone = construct.startsTeam() && Exprs.FALSE.equals(condition) && clauses.isDecided();
    if (alone) {
      clauses.noteUncheckedReductions();
      lowering.code.addAll(block.stream().filter(stmt -> !lowering.marks.isProbe(stmt)).toList());
    } else {
      lowering.code.add(lowering.marks.around(label, clauses.scope(), block, span));
    }
  }

  private static Set<String> copiedIn(Construct construct, Team outer) {
    return construct.items("copyin").stream()
        .map(Construct.Item::name)
        .filter(name -> outer.copiedIn().map(names -> names.contains(name)).orElse(true))
        .collect(Collectors.toSet());
  }

  private List<Stmt> marked(
      Construct construct, Clauses clauses, Set<Label> sharers, Expr condition, Runnable work) {
    Span span = construct.span();
    List<Stmt> block = lowering.code.inner(span, work);
    if (construct.separatesIterations()
        && !Exprs.FALSE.equals(condition)
        && !clauses.isUnrolled()) {
      List<Span> loops = clauses.loops().stream().map(lowering::span).toList();
      block =
          List.of(
              lowering.marks.around(
                  new Mark.Promise(loops, condition, false, Set.of()), block, span));
    }
    boolean divided =
        construct.isLoop() || construct.is("sections") || construct.has("in_reduction");
    return divided || construct.sharesOut()
        ? List.of(
            lowering.marks.around(
                new Mark.Work(sharers, divided && !construct.is("task"), clauses.broadcast()),
                block,
                span))
        : block;
  }

  /** Refuses a thread-local global where other threads than the caller's would read their own. */
  void checkThreadLocal(String name, boolean written, Span span) {
    if (written && team.copiedIn().isPresent()) {
      throw Rejection.at(
              span,
              "each thread has its own "
                  + name
                  + ", which this function writes and uses in a parallel region",
              "use a local that is declared in the region")
          .conclusive();
    }
    if (team.copiedIn().filter(names -> !names.contains(name)).isPresent()) {
      throw Rejection.at(
              span,
              "each thread has its own "
                  + name
                  + ", so what this parallel region reads depends on the threads",
              "list it in a copyin clause, or copy it to a local before the region")
          .conclusive();
    }
  }

  /** Notes a construct that would bind to a parallel region of the function's caller. */
  void noteOrphan(Span span) {
    orphan = orphan.or(() -> Optional.of(span));
  }

  /**
   * The derivative does all the work itself, so it fails where a team has called it to share that.
   */
  List<Stmt> withTeamTest(List<Stmt> body) {
    if (orphan.isEmpty()) {
      return body;
    }
    Span span = orphan.get();
    Load threads = Exprs.load(Variable.scalar("threads", Type.INT, Span.NONE));
    return Stmts.concat(
        List.of(
            new Declare(threads.variable(), span),
            new Invoke(TEAM_SIZE, List.of(), Optional.of(threads), span),
            Construct.requireNoTeam(threads, span)),
        body);
  }
}
