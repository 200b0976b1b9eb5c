package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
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
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;
import org.polyad.core.usage.Usage;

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
  private final Set<Variable> scattered;
  private final Set<Load> sure;
  private final Map<Load, Load> sums = new HashMap<>();
  private final List<Stmt> declarations = new ArrayList<>();
  private final List<Stmt> scatters = new ArrayList<>();

  private Staging(LoopModel model) {
    this.model = model;
    this.loop = model.loop();
    this.varying = Stmts.changing(List.of(loop));
    this.scattered =
        Stmts.written(Stmts.all(loop.body()).stream().filter(this::isScatter).toList());
    this.sure = surelyTouched(loop.body());
  }

  /** The loop over blocks of iterations, if those are independent and have enough arithmetic. */
  public static Optional<For> of(LoopModel model) {
    For loop = model.loop();
    if (!Interleaving.suitsBlocks(loop)) {
      return Optional.empty();
    }
    Staging pass = new Staging(model);
    return pass.isPlain() && pass.pays() && Interleaving.isFree(model)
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
        && isIndirect(add.target())
        && Races.isOnlyIncremented(model, add.target().variable());
  }

  private boolean isIndirect(Load element) {
    return element.subscripts().stream()
        .anyMatch(
            subscript ->
                Exprs.reads(
                    subscript,
                    read -> !read.isScalar() || varying.contains(read) && !isCounter(read)));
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
      long count = straight.stream().filter(this::isScatter).map(Stmts::targets).distinct().count();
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
    List<Stmt> body = deferring(readingAhead(loop.body()), Optional.empty());
    return LaneBlocks.inStages(
        loop.withBody(Stream.of(declarations, body, scatters).flatMap(List::stream).toList()),
        stmt ->
            LaneBlocks.holdsLoop(stmt)
                || Stmts.all(List.of(stmt)).stream().anyMatch(this::isDeferred));
  }

  private boolean isDeferred(Stmt stmt) {
    return stmt instanceof Increment add && scattered.contains(add.target().variable());
  }

  /** The elements that every path through a block reads or adds to. */
  private static Set<Load> surelyTouched(List<Stmt> block) {
    Set<Load> found = new LinkedHashSet<>();
    for (Stmt stmt : block) {
      Stmts.operands(stmt).stream()
          .flatMap(Subexpressions::surelyComputed)
          .filter(Load.class::isInstance)
          .map(Load.class::cast)
          .forEach(found::add);
      found.addAll(Stmts.targets(stmt));
      if (stmt instanceof If branch) {
        surelyTouched(branch.whenTrue()).stream()
            .filter(surelyTouched(branch.whenFalse())::contains)
            .forEach(found::add);
      }
    }
    return found;
  }

  /** Compilers gather nothing under a test, so what every path reads is read ahead of the tests. */
  private List<Stmt> readingAhead(List<Stmt> body) {
    Map<Load, Load> ahead = new HashMap<>();
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : body) {
      Set<Variable> changing = Stmts.changing(List.of(stmt));
      for (Load element : stmt instanceof If ? Usage.accesses(List.of(stmt)) : List.<Load>of()) {
        if (sure.contains(element)
            && !ahead.containsKey(element)
            && element.type().isReal()
            && isIndirect(element)
            && model.accesses().leavesAlone(element.variable())
            && lasts(element)
            && !Exprs.reads(element, changing::contains)) {
          Load local =
              Exprs.load(
                  Variable.scalar(element.variable().name() + "_read", element.type(), Span.NONE));
          code.addAll(Stmts.define(local.variable(), element, stmt.span()));
          ahead.put(element, local);
        }
      }
      code.addAll(Stmts.mapLoads(List.of(stmt), load -> ahead.getOrDefault(load, load)));
    }
    return code;
  }

  /**
   * Puts the terms of a block's scatters aside. Those of a branch are added if a flag says that it
   * ran.
   */
  private List<Stmt> deferring(List<Stmt> block, Optional<Span> branch) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> own = new ArrayList<>();
    for (Stmt stmt : block) {
      if (!(stmt instanceof Increment add && isDeferred(add))) {
        code.add(
            stmt instanceof If
                ? Stmts.mapBlocks(stmt, inner -> deferring(inner, Optional.of(stmt.span())))
                : stmt);
      } else if (sure.contains(add.target()) && lasts(add.target())) {
        code.add(new Increment(sumFor(add), add.value(), add.span()));
      } else {
        Load target = add.target();
        Load place =
            lasts(target)
                ? target
                : target.at(
                    target.subscripts().stream()
                        .<Expr>map(subscript -> kept("at", subscript, code, add.span()))
                        .toList());
        own.add(
            new Increment(
                place,
                kept(target.variable().name() + "_term", add.value(), code, add.span()),
                add.atomic(),
                add.span()));
      }
    }
    if (branch.isPresent() && !own.isEmpty()) {
      scatters.add(
          new If(
              Exprs.cast(Type.BOOL, kept("ran", Integers.ONE, code, branch.get())),
              own,
              List.of(),
              branch.get()));
    } else {
      scatters.addAll(own);
    }
    return code;
  }

  /** All terms for one element share a scatter. */
  private Load sumFor(Increment add) {
    return sums.computeIfAbsent(
        add.target(),
        element -> {
          Load sum = local(element.variable().name() + "_term", element.type(), add.span());
          boolean atomic =
              model.accesses().to(element.variable()).stream().anyMatch(Access::isAtomic);
          scatters.add(new Increment(element, sum, atomic, add.span()));
          return sum;
        });
  }

  /**
   * Whether an element's subscripts keep their values from their first use to the end of the
   * iteration.
   */
  private boolean lasts(Load element) {
    Accesses accesses = model.accesses();
    Predicate<Variable> settled =
        read ->
            accesses.leavesAlone(read)
                || read.equals(loop.counter())
                || accesses.writesTo(read).size() == 1
                    && !accesses.to(read).getFirst().reads()
                    && accesses
                        .declaration(read)
                        .filter(site -> site.frames().size() == 1)
                        .isPresent();
    return element.subscripts().stream()
        .noneMatch(
            subscript ->
                Exprs.contains(subscript, part -> part.type().isReal())
                    || Exprs.reads(subscript, settled.negate()));
  }

  private Load kept(String name, Expr value, List<Stmt> code, Span span) {
    Load local = local(name, value.type(), span);
    code.add(new Assign(local, value, span));
    return local;
  }

  private Load local(String name, Type type, Span span) {
    Variable local = Variable.scalar(name, type, Span.NONE);
    declarations.add(new Declare(local, span));
    return Exprs.load(local);
  }
}
