package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.derive.rules.ArgumentCopies;
import org.polyad.core.derive.rules.Calls;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Transposition;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Saving;
import org.polyad.core.model.Site;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/** Reverses a block statement by statement. */
public final class Adjoint {
  /**
   * Two halves that stand in one scope.
   *
   * @param halves of the block's own loops and branches, the last first
   */
  public record Sweeps(List<Stmt> forward, List<Stmt> reverse, List<Halves> halves) {
    public Sweeps(List<Stmt> forward, List<Stmt> reverse) {
      this(forward, reverse, List.of());
    }

    /** Both, with some code between them. */
    public List<Stmt> around(List<Stmt> between) {
      return Stmts.concat(forward, Stmts.concat(between, reverse));
    }
  }

  /** What a loop or a branch has become in each sweep, and the values that its reversal uses. */
  public record Halves(Stmt original, Stmt forward, Stmt reverse, List<Need> needs) {}

  private record Reversal(Stmt original, Stmt reverse, List<Need> needs) {}

  private final List<Reversal> reversals = new ArrayList<>();

  private final Context context;
  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final Ownership ownership;

  public Adjoint(Context context, Reach reach) {
    this.context = context;
    this.reach = reach;
    this.stores = new Stores(reach);
    this.values = new ValueRecovery(context, reach, stores);
    this.ownership = new Ownership(reach.whole(), context.derivatives());
  }

  /** The forward sweep holds those simple statements that pass the test. */
  public Sweeps sweeps(Predicate<Stmt> runs) {
    List<Stmt> apart = block(reach.body());
    Map<Load, Expr> merged = values.histories().merge();
    Map<Stmt, Stmt> finished = new IdentityHashMap<>();
    apart.forEach(
        stmt ->
            finished.put(
                stmt,
                merged.isEmpty()
                    ? stmt
                    : Stmts.mapLoads(List.of(stmt), load -> merged.getOrDefault(load, load))
                        .getFirst()));
    UnaryOperator<Stmt> last = stmt -> finished.getOrDefault(stmt, stmt);
    ForwardSweep.Forward forward = ForwardSweep.forward(reach, stores, values, runs);
    List<Halves> halves =
        reversals.stream()
            .flatMap(
                one ->
                    Stream.ofNullable(forward.ofOriginal().get(one.original()))
                        .map(
                            first ->
                                new Halves(
                                    one.original(), first, last.apply(one.reverse()), one.needs())))
            .toList();
    return new Sweeps(forward.code(), apart.stream().map(last).toList(), halves);
  }

  private List<Stmt> block(List<Stmt> block) {
    List<Stmt> code = new ArrayList<>();
    context
        .jacobians()
        .pieces(
            block, this::noted, new BlockAdjoint(context, values, reach.accesses(), ownership)::of)
        .reversed()
        .forEach(piece -> code.addAll(piece.get()));
    if (code.isEmpty()) {
      return code;
    }
    List<Stmt> declarations = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Declare declare && context.derivatives().has(declare.variable())) {
        declarations.addAll(declareAgain(declare, context.derivatives().of(declare.variable())));
      }
    }
    return Stmts.concat(declarations, code);
  }

  /**
   * Declares a variable with the extents of an original one. Each scalar in those has one value, so
   * it may be declared again.
   */
  private List<Stmt> declareAgain(Declare original, Variable variable) {
    List<Stmt> code = new ArrayList<>();
    for (Variable size : new LinkedHashSet<>(Stmts.readBy(original))) {
      Expr value =
          values.of(reach.accesses().site(original), Exprs.load(size), ValueRecovery.REVERSE);
      if (!value.equals(Exprs.load(size))) {
        code.addAll(Stmts.define(size, value, original.span()));
      }
    }
    code.add(new Declare(variable, original.span()));
    return code;
  }

  private List<Stmt> noted(Stmt stmt) {
    int known = context.needs().size();
    List<Stmt> code = statement(stmt);
    if (code.size() == 1
        && !Stmts.blocks(stmt).isEmpty()
        && reach.accesses().site(stmt).frames().isEmpty()) {
      reversals.add(
          new Reversal(
              stmt,
              code.getFirst(),
              List.copyOf(context.needs().subList(known, context.needs().size()))));
    }
    return code;
  }

  private List<Stmt> statement(Stmt stmt) {
    Site site = reach.accesses().site(stmt);
    Activity activity = context.activity();
    return switch (stmt) {
      case Assign assign
          when activity.isUseful(stmt) && context.derivatives().has(assign.target().variable()) ->
          transposition(site).of(assign.target(), assign.value(), true);
      case Increment add when activity.isActive(stmt) ->
          transposition(site).of(add.target(), add.value(), false);
      case Invoke invoke when Calls.touchesDerivatives(invoke, activity, context.derivatives()) ->
          invoke.callee().hasRule() ? byRule(invoke, site) : call(invoke, site);
      case Push push when context.derivatives().has(push.tape()) -> pushed(push, site);
      case Pop pop when context.derivatives().has(pop.target().variable()) -> popped(pop, site);
      case If branch -> branch(branch, site);
      case For loop -> loop(loop, body -> counted(loop, body, site));
      case While loop
          when loop.fixedPoint() && Stmts.all(loop.body()).stream().anyMatch(activity::isActive) ->
          context
              .loops()
              .atSolution()
              .reverse(context, reach, stores, values, loop)
              .orElseGet(() -> loop(loop, body -> uncounted(loop, body)));
      case While loop -> loop(loop, body -> uncounted(loop, body));
      default -> List.of();
    };
  }

  /**
   * An original has tapes if it is an adjoint itself. Their adjoints are tapes that run backwards.
   */
  private List<Stmt> pushed(Push push, Site site) {
    Load seed = Exprs.load(Variable.scalar("seed", push.tape().type(), Span.NONE));
    return Stmts.concat(
        List.of(
            new Declare(seed.variable(), push.span()),
            new Pop(context.derivatives().of(push.tape()), seed, push.span())),
        transposition(site).spread(push.value(), seed));
  }

  private List<Stmt> popped(Pop pop, Site site) {
    Derivatives derivatives = context.derivatives();
    Load adjoint = derivatives.of(values.place(site, pop.target(), ValueRecovery.REVERSE));
    Stmt zeroing = new Assign(adjoint, Reals.zero(adjoint.type()), pop.span());
    return derivatives.has(pop.tape())
        ? List.of(new Push(derivatives.of(pop.tape()), adjoint, pop.span()), zeroing)
        : List.of(zeroing);
  }

  private Transposition transposition(Site site) {
    return new Transposition(
        new AtSite(context, values, ownership, site),
        new Varied(context.activity(), site.stmt()),
        site.stmt().span());
  }

  private List<Stmt> branch(If branch, Site site) {
    List<Stmt> whenTrue = block(branch.whenTrue());
    List<Stmt> whenFalse = block(branch.whenFalse());
    return whenTrue.isEmpty() && whenFalse.isEmpty()
        ? List.of()
        : List.of(
            new If(
                values.condition(site, List.of(), branch.condition(), ValueRecovery.REVERSE),
                whenTrue,
                whenFalse,
                branch.span()));
  }

  /** Only the usual reversal of its body shows whether a loop has any use for snapshots. */
  private List<Stmt> loop(Stmt loop, Function<List<Stmt>, Stmt> usual) {
    List<Diagnostic> said = context.diagnostics();
    int before = said.size();
    List<Stmt> body = iteration(loop);
    if (body.isEmpty()) {
      return body;
    }
    int after = said.size();
    Optional<List<Stmt>> checkpointed =
        context.loops().fromSnapshots().reverse(context, reach, stores, values, loop);
    checkpointed.ifPresent(any -> said.subList(before, after).clear());
    return checkpointed.orElseGet(() -> List.of(usual.apply(body)));
  }

  private Stmt counted(For loop, List<Stmt> body, Site site) {
    return Integers.reversed(
        new For(
            loop.counter(),
            values.of(site, loop.first(), ValueRecovery.REVERSE),
            values.of(site, loop.last(), ValueRecovery.REVERSE),
            loop.step(),
            body,
            ownership.reversed(loop),
            loop.span()));
  }

  private Stmt uncounted(While loop, List<Stmt> body) {
    return new For(
        Variable.scalar("round", Type.LONG, Span.NONE),
        values.trips(loop),
        new IntConst(1, Type.LONG),
        -1,
        body,
        loop.span());
  }

  private List<Stmt> iteration(Stmt loop) {
    List<Stmt> reversed = block(Stmts.blocks(loop).getFirst());
    if (reversed.isEmpty()) {
      return reversed;
    }
    List<Stmt> repeat =
        reach.isRepeatable(loop)
            ? ForwardSweep.repeat(reach, stores, values, loop, reversed)
            : List.of();
    return Stmts.concat(stores.pops(loop), Stmts.concat(repeat, reversed));
  }

  /**
   * The user's adjoint computes the call anew, so it works on copies of the arguments as they were.
   */
  private List<Stmt> call(Invoke invoke, Site site) {
    List<Stmt> code = new ArrayList<>();
    Map<Integer, Load> copies = new HashMap<>();
    for (ArgumentCopies.Copy copy : context.copies().before(invoke)) {
      code.addAll(declareAgain(copy.declaration(), copy.declaration().variable()));
      code.add(again(copy.filling()));
      copies.put(copy.argument(), copy.start());
    }
    code.addAll(
        new Calls(context.derivatives())
            .adjoint(invoke, resolved(invoke, site), copies, transposition(site)::spread));
    return code;
  }

  private Invoke resolved(Invoke invoke, Site site) {
    return (Invoke)
        Stmts.mapExprs(
            invoke,
            value -> values.of(site, value, ValueRecovery.REVERSE),
            target -> values.place(site, target, ValueRecovery.REVERSE));
  }

  /** A rule writes no original value, so it reads those that are intact where they stand. */
  private List<Stmt> byRule(Invoke invoke, Site site) {
    List<Stmt> restoring = new ArrayList<>();
    Map<Saving.Need, Optional<Variable>> restored = new HashMap<>();
    Function<Saving.Need, Optional<Variable>> restore =
        need ->
            context.copies().around(invoke).stream()
                .filter(saving -> saving.need().equals(need))
                .findFirst()
                .flatMap(saving -> restore(saving, restoring));
    List<Stmt> reversed =
        new Calls(context.derivatives())
            .adjointByRule(
                invoke,
                resolved(invoke, site),
                context.activity(),
                need -> restored.computeIfAbsent(need, restore),
                transposition(site)::spread);
    return Stmts.concat(restoring, reversed);
  }

  private Optional<Variable> restore(Saving saving, List<Stmt> code) {
    Stmt filling = again(saving.filling());
    if (Stmts.all(List.of(filling)).getLast() instanceof Assign copy
        && copy.value() instanceof Load element
        && element.variable().equals(saving.source())) {
      return Optional.empty();
    }
    code.addAll(declareAgain(saving.declaration(), saving.declaration().variable()));
    code.add(filling);
    return Optional.of(saving.declaration().variable());
  }

  /** Fills a copy in the reverse sweep: backwards, where its elements come off a tape. */
  private Stmt again(Stmt filling) {
    Site site = reach.accesses().site(filling);
    Stmt filled =
        Stmts.mapBlocks(
            Stmts.mapExprs(
                filling, value -> values.of(site, value, ValueRecovery.REVERSE), target -> target),
            inner -> inner.stream().map(this::again).toList());
    return filled instanceof For loop
            && Stmts.all(List.of(filling)).stream().anyMatch(part -> !stores.pops(part).isEmpty())
        ? Integers.reversed(loop.withBody(Stmts.concat(stores.pops(filling), loop.body())))
        : filled;
  }
}
