package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.integers.Constants;
import org.polyad.lang.c.pointers.Promises;
import org.polyad.lang.c.syntax.Directive;

/**
 * Applies the pragmas and Tapenade comments in front of a statement. OpenMP code means what it does
 * on one thread; what would give another result on more threads is refused.
 */
final class Directives {
  private static final List<String> LOOPS = List.of("for", "loop", "taskloop", "distribute");
  private static final List<String> ONCE =
      List.of("single", "master", "masked", "sections", "task");
  private static final List<String> EXCLUSIVE = List.of("atomic", "critical", "ordered");

  private final Lowering lowering;

  /** The variables that are written under mutual exclusion, in the order of the source. */
  private final List<Variable> guarded = new ArrayList<>();

  /** The statements that one thread runs for all, or that threads share out. */
  private final Set<Stmt> sharedOut = Collections.newSetFromMap(new IdentityHashMap<>());

  /** How many locals had been declared where the present parallel region began. */
  private int region;

  Directives(Lowering lowering) {
    this.lowering = lowering;
  }

  void lower(IASTStatement statement, Runnable plain) {
    Runnable work = plain;
    for (Directive directive :
        lowering.frame().function.unit().pragmas().before(statement).reversed()) {
      Runnable inner = work;
      if (directive.isOf("omp")) {
        work = () -> openMp(directive, statement, inner);
      } else if (directive.isOf("$AD") && directive.has("II-LOOP")) {
        work = () -> independent(statement, inner);
      } else if (directive.isOf("$AD") && directive.has("BINOMIAL-CKP")) {
        work = () -> checkpointed(directive, statement, inner);
      } else if (directive.isOf("$AD") && directive.has("FP-LOOP")
          || directive.isOf("polyad") && directive.has("fixpoint")) {
        work = () -> fixedPoint(directive, statement, inner);
      }
    }
    work.run();
  }

  /** Changes the loop that a statement became, if it became one that counts. */
  private List<Stmt> changeLoop(
      List<Stmt> block, IASTStatement statement, Function<For, Stmt> change) {
    Span span = lowering.span(statement);
    return block.stream()
        .map(
            stmt ->
                stmt instanceof For loop
                    ? loop.span().equals(span) ? change.apply(loop) : loop
                    : stmt instanceof While
                        ? stmt
                        : Stmts.mapBlocks(stmt, inner -> changeLoop(inner, statement, change)))
        .toList();
  }

  /** Tapenade lets the iterations share scalars and small work arrays. */
  private void independent(IASTStatement statement, Runnable work) {
    lowering.code.addAll(
        changeLoop(
            lowering.code.block(work),
            statement,
            loop -> {
              Set<Variable> shared = Stmts.written(loop.body());
              shared.removeIf(
                  variable ->
                      !variable.isScalar()
                          && !(lowering.code.declared().contains(variable)
                              && variable.knownExtents().stream()
                                  .allMatch(IntConst.class::isInstance)));
              return asserted(loop, shared);
            }));
  }

  /** The state that Tapenade's comment lists is found by analysis. */
  private void fixedPoint(Directive directive, IASTStatement statement, Runnable work) {
    if (!(statement instanceof IASTWhileStatement
        || statement instanceof IASTDoStatement
        || statement instanceof IASTForStatement)) {
      throw Rejection.at(
          directive.span(),
          "this marks a fixed-point loop, but no loop follows",
          "put it directly before the while, do or for");
    }
    lowering.code.addAll(Stmts.markFixedPoint(lowering.code.block(work), lowering.span(statement)));
  }

  private For asserted(For loop, Set<Variable> shared) {
    Set<Variable> summed = new HashSet<>();
    Stmts.walk(
        loop.body(),
        stmt -> {
          if (stmt instanceof Increment add && add.atomic()) {
            summed.add(add.target().variable());
          }
        });
    return lowering.promises.attach(loop, new Promises.Promise(shared, summed, Exprs.TRUE));
  }

  /**
   * The words after the name are the number of steps, the number of snapshots, and the first step.
   */
  private void checkpointed(Directive directive, IASTStatement statement, Runnable work) {
    List<String> words = List.of(directive.text().strip().split("\\s+"));
    Rejection wrong =
        Rejection.at(
            directive.span(),
            "BINOMIAL-CKP needs a constant number of snapshots",
            "write it like $AD BINOMIAL-CKP steps+1 20 1");
    if (words.size() < 4) {
      throw wrong;
    }
    long snapshots;
    try {
      snapshots =
          Constants.value(
                  Formulas.evaluate(
                      words.get(3),
                      Map.of(),
                      lowering.frame().function.unit().macros(),
                      directive.span()))
              .orElse(0);
    } catch (Rejection cause) {
      throw (Rejection) wrong.initCause(cause);
    }
    if (snapshots < 1 || snapshots > Integer.MAX_VALUE) {
      throw wrong;
    }
    lowering.code.addAll(
        changeLoop(
            lowering.code.block(work),
            statement,
            loop -> loop.run(new Execution.Checkpointed((int) snapshots))));
  }

  private void openMp(Directive directive, IASTStatement statement, Runnable work) {
    if (directive.has("cancel") || directive.has("cancellation")) {
      throw Rejection.at(
          directive.span(),
          "what a cancelled construct has done depends on the threads",
          "remove the pragma, and test a flag instead");
    }
    int outerRegion = region;
    int firstGuarded = guarded.size();
    region = directive.has("parallel") ? lowering.code.declared().size() : region;
    Clauses clauses = new Clauses(lowering, directive, statement);
    Set<Variable> copies = new LinkedHashSet<>();
    List<Stmt> block = clauses.withPrivateCopies(copies, work);
    boolean loop = LOOPS.stream().anyMatch(directive::has);
    if (EXCLUSIVE.stream().anyMatch(directive::has) && !loop) {
      block = exclusive(directive, block);
    }
    if (loop) {
      Set<Variable> shared = new LinkedHashSet<>(guarded.subList(firstGuarded, guarded.size()));
      shared.addAll(copies);
      // What each thread declares for itself passes from one of its iterations to the next.
      shared.addAll(lowering.code.declared().subList(region, lowering.code.declared().size()));
      block = shareOut(clauses, statement, block, copies, shared);
    }
    if (loop || ONCE.stream().anyMatch(directive::has)) {
      Stmts.walk(block, sharedOut::add);
    } else if (directive.has("parallel")) {
      checkReplicated(block, copies);
    }
    copies.forEach(copy -> lowering.code.add(new Declare(copy, directive.span())));
    lowering.code.addAll(block);
    clauses.forbidLaterReads();
    region = outerRegion;
  }

  private List<Stmt> exclusive(Directive directive, List<Stmt> block) {
    if (directive.has("atomic")
        && !directive.has("capture")
        && !block.isEmpty()
        && block.getLast() instanceof Increment add) {
      return Stream.concat(
              block.stream().limit(block.size() - 1L),
              Stream.of(new Increment(add.target(), add.value(), true, add.span())))
          .toList();
    }
    guarded.addAll(Stmts.written(block));
    return block;
  }

  /**
   * Moves the private copies that only the body uses into it, and asserts that the iterations are
   * independent.
   */
  private List<Stmt> shareOut(
      Clauses clauses,
      IASTStatement statement,
      List<Stmt> block,
      Set<Variable> copies,
      Set<Variable> shared) {
    List<Stmt> around = changeLoop(block, statement, loop -> loop.withBody(List.of()));
    Set<Variable> outside = Stmts.read(around);
    outside.addAll(Stmts.written(around));
    return changeLoop(
        block,
        statement,
        loop -> {
          List<Stmt> body = new ArrayList<>();
          copies.stream()
              .filter(copy -> !outside.contains(copy))
              .forEach(copy -> body.add(new Declare(copy, loop.span())));
          copies.retainAll(outside);
          body.addAll(loop.body());
          body.addAll(clauses.check(loop));
          Optional<Set<Variable>> listed = clauses.listed();
          listed.ifPresent(shared::addAll);
          return listed.isEmpty()
              ? loop.withBody(body)
              : collapse(loop.withBody(body), shared, clauses.collapsed());
        });
  }

  private For collapse(For loop, Set<Variable> shared, int depth) {
    Set<Variable> inner = new LinkedHashSet<>(shared);
    loop.body().stream()
        .filter(Declare.class::isInstance)
        .forEach(declare -> inner.add(((Declare) declare).variable()));
    return asserted(
        depth <= 1
            ? loop
            : loop.withBody(
                loop.body().stream()
                    .map(stmt -> stmt instanceof For next ? collapse(next, inner, depth - 1) : stmt)
                    .toList()),
        shared);
  }

  /**
   * Every thread runs what is not shared out. It may update a shared variable only to add its own
   * part of the work.
   */
  private void checkReplicated(List<Stmt> block, Set<Variable> copies) {
    Set<Variable> own = new HashSet<>();
    Stmts.declared(block).forEach(variable -> own.addAll(lowering.memory.behind(variable)));
    own.addAll(copies);
    Set<Variable> partial = new HashSet<>();
    List<Stmt> all = Stmts.all(block);
    all.stream()
        .filter(sharedOut::contains)
        .flatMap(stmt -> Stmts.targets(stmt).stream())
        .map(Load::variable)
        .filter(
            variable ->
                own.contains(variable) || lowering.memory.queries().query(variable).isPresent())
        .forEach(partial::add);
    for (Stmt stmt : all) {
      boolean update =
          stmt instanceof Increment
              || stmt instanceof Assign assign
                  && Exprs.loads(assign.value()).contains(assign.target());
      if (update
          && !lowering.leftovers.isTrap(stmt)
          && !sharedOut.contains(stmt)
          && Stmts.targets(stmt).stream()
              .map(Load::variable)
              .noneMatch(variable -> own.contains(variable))
          && Stmts.operands(stmt).stream()
              .noneMatch(
                  operand ->
                      Exprs.reads(
                          operand,
                          read ->
                              partial.stream()
                                  .anyMatch(
                                      part -> lowering.memory.queries().mayOverlap(read, part))))) {
        throw Rejection.at(
            stmt.span(),
            "every thread of the parallel region runs this update, so the result depends on their number",
            "put it under #pragma omp single, or in a shared-out loop");
      }
    }
    all.forEach(sharedOut::add);
  }
}
