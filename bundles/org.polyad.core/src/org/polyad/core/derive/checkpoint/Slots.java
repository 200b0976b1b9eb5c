package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Need;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Site;
import org.polyad.core.report.NeededValue;
import org.polyad.core.source.Span;

/** The copies of a time loop's state: a stack of snapshots, and one that is set aside. */
final class Slots {
  /**
   * @param snapshots present if the steps change the variable and read what earlier ones left
   */
  record Part(
      State state,
      Optional<Variable> snapshots,
      Variable aside,
      Optional<FirstWrites> writes,
      Optional<StepState.PastExits> late) {
    Variable variable() {
      return state.variable();
    }

    List<Stmt> withAside(BiFunction<Load, Load, List<Stmt>> code) {
      return state.forEach(aside, List.of(), code);
    }
  }

  private final Reach reach;
  private final Stmt loop;
  private final Span span;
  private final int count;
  private final List<Part> parts;
  private final Variable taken;
  private final Load top = number("top");

  Slots(Reach reach, Stmt loop, List<State> state, StepState found, int count) {
    this.reach = reach;
    this.loop = loop;
    this.span = loop.span();
    this.count = count;
    List<Expr> room =
        List.of(
            loop instanceof For counted
                    && reach.isLasting(Integers.trips(counted), reach.accesses().site(loop))
                ? Integers.min(Integers.trips(counted), Exprs.integer(count))
                : Exprs.integer(count));
    Set<Variable> written = Stmts.written(List.of(loop));
    this.parts =
        state.stream()
            .map(
                part ->
                    new Part(
                        part,
                        Optional.of(part.storage("_snapshot", room))
                            .filter(any -> part.carried() && written.contains(part.variable())),
                        part.storage("_aside", List.of()),
                        found.writes(part.variable()),
                        found.pastExits(part.variable())))
            .toList();
    this.taken = Variable.array("snapshot_step", Type.LONG, room, Span.NONE);
  }

  static Load number(String name) {
    return Exprs.load(Variable.scalar(name, Type.LONG, Span.NONE));
  }

  List<Part> parts() {
    return parts;
  }

  int count() {
    return count;
  }

  /** The slot of the latest snapshot. */
  Load top() {
    return top;
  }

  /** The step at whose start the latest snapshot was taken. */
  Load latest() {
    return Exprs.load(taken, top);
  }

  /** Without any, the steps are independent of each other. */
  boolean hasSnapshots() {
    return parts.stream().anyMatch(part -> part.snapshots().isPresent());
  }

  /** Of the stack, and of what is set aside. */
  List<Stmt> declarations() {
    return Stream.concat(
            Stream.of(taken, top.variable()),
            parts.stream()
                .flatMap(part -> Stream.concat(part.snapshots().stream(), Stream.of(part.aside()))))
        .<Stmt>map(variable -> new Declare(variable, span))
        .toList();
  }

  /** Runs some code on each element and its place in the latest snapshot. */
  List<Stmt> withLatest(BiFunction<Load, Load, List<Stmt>> code) {
    return parts.stream()
        .flatMap(
            part ->
                part.snapshots().stream()
                    .flatMap(storage -> part.state().forEach(storage, List.of(top), code).stream()))
        .toList();
  }

  /** Gives the copies of an element that is written for the first time. */
  interface Filling {
    List<Stmt> of(Part part, Load element, Expr position);
  }

  /** Has the forward sweep mark the first writes from a site on. */
  void watch(Stores stores, Site from, Filling filling) {
    Stmt outermost = reach.accesses().site(loop).enclosing(0).stmt();
    for (Part part : parts) {
      part.writes()
          .ifPresent(
              writes -> {
                stores.add(
                    outermost,
                    Stores.Position.BEFORE,
                    0,
                    () -> List.of(new Declare(writes.marks(), span)));
                reach.accesses().writesTo(part.variable()).stream()
                    .map(Access::site)
                    .filter(write -> write.order() > from.order())
                    .map(Site::stmt)
                    .forEach(
                        stmt ->
                            stores.add(
                                stmt,
                                Stores.Position.BEFORE,
                                0,
                                () ->
                                    writes.before(
                                        stmt,
                                        false,
                                        (element, at) -> filling.of(part, element, at))));
              });
    }
  }

  /** Likewise for code that is computed again. */
  List<Stmt> watching(List<Stmt> block, Filling filling) {
    return Stmts.rewrite(
        block,
        stmt ->
            Stmts.concat(
                parts.stream()
                    .flatMap(
                        part ->
                            part.writes().stream()
                                .flatMap(
                                    writes ->
                                        writes
                                            .before(
                                                stmt,
                                                true,
                                                (element, at) -> filling.of(part, element, at))
                                            .stream()))
                    .toList(),
                List.of(stmt)));
  }

  /** Makes an element part of all these copies. */
  List<Stmt> fill(Part part, Load element, Expr position) {
    List<Stmt> code = new ArrayList<>(save(element, Exprs.load(part.aside(), position)));
    part.snapshots()
        .ifPresent(
            snapshots -> {
              Load slot = number("slot");
              // Where a branch has skipped the loop, there may be no slot at all.
              Expr last = Integers.min(top, Integers.plus(taken.knownExtents().getFirst(), -1));
              code.addAll(Stmts.define(slot.variable(), last, span));
              // A counted loop would be offered to threads, for each element anew.
              code.add(
                  new While(
                      Integers.apply(BinaryOp.GREATER_EQUAL, slot, Integers.ZERO),
                      List.of(
                          set(Exprs.load(snapshots, slot, position), element),
                          set(slot, Integers.plus(slot, -1))),
                      span));
            });
    return code;
  }

  void report(Context context) {
    for (Part part : parts) {
      Variable storage = part.snapshots().orElse(part.aside());
      String reason =
          part.snapshots().isPresent()
              ? "the steps are recomputed from up to " + count + " snapshots"
              : "recomputing overwrites it, so its final values are set aside";
      context
          .needs()
          .add(
              new Need(
                  new NeededValue(
                      span,
                      part.variable().name(),
                      NeededValue.Origin.STORED,
                      reason,
                      Notation.bytes(storage)),
                  Optional.of(new Declare(storage, span))));
    }
  }

  List<Stmt> save(Load element, Load copy) {
    return List.of(set(copy, element));
  }

  List<Stmt> restore(Load element, Load copy) {
    return List.of(set(element, copy));
  }

  Stmt set(Load target, Expr value) {
    return new Assign(target, Exprs.cast(target.type(), value), span);
  }
}
