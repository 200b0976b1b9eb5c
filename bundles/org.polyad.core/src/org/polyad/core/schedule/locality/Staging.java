package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;

/**
 * Gives vector lanes to the arithmetic of a loop that also scatters or has inner loops. A block of
 * iterations goes through each stage of the body in turn, and the scatters come last.
 *
 * <pre>
 * for (e...)                             for (e = 0; e &lt; n; e += 16) {
 *   y[at[e]] += f(x[e]);      becomes      for (lane...) term[lane] = f(x[e + lane]);
 *                                          for (lane...) y[at[e + lane]] += term[lane];
 *                                        }
 * </pre>
 */
public final class Staging {
  /** The operations that the lanes must share, for each scatter and for each call beside a loop. */
  private static final int WORTH = 12;

  private final LoopModel model;
  private final For loop;
  private final Set<Variable> varying;
  private final List<Stmt> declarations = new ArrayList<>();
  private final List<Stmt> scatters = new ArrayList<>();

  private Staging(LoopModel model) {
    this.model = model;
    this.loop = model.loop();
    this.varying = Stmts.changing(List.of(loop));
  }

  /** The loop over blocks of iterations, if those are independent and have enough arithmetic. */
  public static Optional<For> of(LoopModel model) {
    For loop = model.loop();
    Staging pass = new Staging(model);
    return Interleaving.suitsBlocks(loop)
            && pass.isPlain()
            && pass.pays()
            && Interleaving.isFree(model)
        ? Optional.of(pass.blocks())
        : Optional.empty();
  }

  private boolean isPlain() {
    return Stmts.all(loop.body()).stream()
        .allMatch(
            stmt ->
                stmt instanceof Assign
                    || stmt instanceof If
                    || stmt instanceof For
                    || stmt instanceof Note
                    || stmt instanceof Increment add && (!add.atomic() || isScatter(add))
                    || stmt instanceof Declare declare
                        && declare.variable().isScalar()
                        && LaneBlocks.mayWiden(declare, varying));
  }

  /** An increment at a subscript that depends on data, of an array that the loop only adds to. */
  private boolean isScatter(Stmt stmt) {
    return stmt instanceof Increment add
        && model.accesses().declaration(add.target().variable()).isEmpty()
        && add.target().subscripts().stream()
            .anyMatch(
                subscript ->
                    Exprs.reads(
                        subscript,
                        read -> !read.isScalar() || varying.contains(read) && !isCounter(read)))
        && Races.isOnlyIncremented(model, add.target().variable());
  }

  private boolean isCounter(Variable variable) {
    return model
        .accesses()
        .declaration(variable)
        .filter(site -> site.stmt() instanceof For)
        .isPresent();
  }

  private boolean pays() {
    List<Stmt> straight =
        Stmts.all(loop.body().stream().filter(stmt -> !LaneBlocks.holdsLoop(stmt)).toList());
    List<Expr> values =
        straight.stream()
            .flatMap(stmt -> Stmts.operands(stmt).stream())
            .filter(value -> value.type().isReal())
            .toList();
    if (Work.isInnermost(loop)) {
      long count = straight.stream().filter(this::isScatter).count();
      return count > 0 && values.stream().mapToInt(Reals::cost).sum() >= WORTH * count;
    }
    return Work.depth(loop.body()) == 1
        && Stmts.all(loop.body()).stream().noneMatch(this::isScatter)
        && values.stream()
            .anyMatch(
                value ->
                    Exprs.contains(
                        value,
                        part ->
                            part instanceof Call call
                                && call.function().isCostly()
                                && call.function() != MathFunction.SQRT
                                && Exprs.reads(call, varying::contains)));
  }

  private For blocks() {
    List<Stmt> body = deferring(loop.body(), Optional.empty());
    Set<Variable> scattered = Stmts.written(scatters);
    return LaneBlocks.inStages(
        loop.withBody(Stream.of(declarations, body, scatters).flatMap(List::stream).toList()),
        stmt ->
            LaneBlocks.holdsLoop(stmt)
                || Stmts.all(List.of(stmt)).stream().anyMatch(part -> isLast(part, scattered)));
  }

  private static boolean isLast(Stmt stmt, Set<Variable> scattered) {
    return stmt instanceof Increment add && scattered.contains(add.target().variable());
  }

  /**
   * Puts the terms of a block's scatters aside. Those of a branch are added if a flag says that it
   * ran.
   */
  private List<Stmt> deferring(List<Stmt> block, Optional<Span> branch) {
    Set<Variable> arrays =
        Stmts.written(Stmts.all(loop.body()).stream().filter(this::isScatter).toList());
    List<Stmt> code = new ArrayList<>();
    List<Stmt> own = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Increment add && isLast(add, arrays)) {
        Load target =
            add.target()
                .at(
                    add.target().subscripts().stream()
                        .map(subscript -> lasting(subscript, code, add.span()))
                        .toList());
        own.add(
            new Increment(
                target,
                kept(add.target().variable().name() + "_term", add.value(), code, add.span()),
                add.atomic(),
                add.span()));
      } else {
        code.add(
            stmt instanceof If
                ? Stmts.mapBlocks(stmt, inner -> deferring(inner, Optional.of(stmt.span())))
                : stmt);
      }
    }
    if (branch.isPresent() && !own.isEmpty()) {
      Expr ran = kept("ran", Exprs.integer(1), code, branch.get());
      scatters.add(new If(Exprs.cast(Type.BOOL, ran), own, List.of(), branch.get()));
    } else {
      scatters.addAll(own);
    }
    return code;
  }

  /** A subscript as it is, if it still has its value at the end of the iteration. */
  private Expr lasting(Expr subscript, List<Stmt> code, Span span) {
    Accesses accesses = model.accesses();
    boolean lasts =
        !Exprs.contains(subscript, part -> part.type().isReal())
            && !Exprs.reads(
                subscript,
                read ->
                    !accesses.writesTo(read).isEmpty()
                        && (accesses.writesTo(read).size() > 1
                            || accesses
                                .declaration(read)
                                .filter(site -> site.frames().size() == 1)
                                .isEmpty()
                            || accesses.to(read).getFirst().reads()));
    return lasts ? subscript : kept("at", subscript, code, span);
  }

  private Expr kept(String name, Expr value, List<Stmt> code, Span span) {
    Load local = Exprs.load(Variable.scalar(name, value.type(), Span.NONE));
    declarations.add(new Declare(local.variable(), span));
    code.add(new Assign(local, value, span));
    return local;
  }
}
