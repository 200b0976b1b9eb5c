package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Serves a new array that outlives its block, as in {@code u = step(u)} inside a loop. Its place is
 * taken by a few buffers further out: each time, it is the first of them that no handle holds.
 *
 * @param holders the selectors that hold the array after its block has ended
 */
record Escapes(Lowering code, Variable array, Set<Variable> holders) {
  List<Stmt> hoist(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    boolean holderInScope = false;
    for (Stmt stmt : block) {
      holderInScope |= stmt instanceof Stmt.Declare declare && holders.contains(declare.variable());
      if (!Stmts.declared(List.of(stmt)).contains(array)) {
        result.add(stmt);
      } else if (holderInScope) {
        result.addAll(withBuffers(stmt, holdersAt(block)));
      } else {
        result.add(Stmts.mapBlocks(stmt, this::hoist));
      }
    }
    return result;
  }

  /** Those that are in scope where the array is declared. */
  private List<Variable> holdersAt(List<Stmt> block) {
    List<Variable> found = new ArrayList<>();
    for (Stmt stmt : block) {
      if (Stmts.declared(List.of(stmt)).contains(array)) {
        Stmts.blocks(stmt).stream()
            .filter(inner -> Stmts.declared(inner).contains(array))
            .forEach(inner -> found.addAll(holdersAt(inner)));
        break;
      }
      if (stmt instanceof Stmt.Declare declare && holders.contains(declare.variable())) {
        found.add(declare.variable());
      }
    }
    return found;
  }

  private List<Stmt> withBuffers(Stmt outer, List<Variable> rivals) {
    Handles handles = code.handles();
    Span span = array.span();
    Variable selector = Variable.scalar(array.name() + "_which", Type.INT, Span.NONE);
    Expr number = Exprs.integer(handles.numberOf(array));
    boolean repeats =
        Stmts.all(List.of(outer)).stream()
            .anyMatch(
                stmt ->
                    (stmt instanceof Stmt.For || stmt instanceof Stmt.While)
                        && Stmts.declared(List.of(stmt)).contains(array));
    List<Variable> buffers = new ArrayList<>();
    List<Stmt> ahead =
        code.block(
            () -> {
              List<Expr> extents =
                  array.knownExtents().stream()
                      .map(
                          extent ->
                              code.stable(array.name() + "_length", ahead(extent, outer), span))
                      .toList();
              for (int count = repeats ? rivals.size() : 0; count >= 0; count--) {
                buffers.add(
                    new References(code)
                        .allocate(array.name(), array.type(), extents, span)
                        .variable());
              }
            });
    handles.add(new Handle(array, List.of(), selector, List.of()));
    return Stmts.concat(
        ahead,
        Stmts.rewrite(
            List.of(outer),
            stmt ->
                switch (stmt) {
                  case Stmt.Declare declare when declare.variable().equals(array) ->
                      take(selector, buffers, rivals);
                  case Stmt.Assign assign
                      when handles.isSelector(assign.target().variable())
                          && assign.value().equals(number) ->
                      List.of(new Stmt.Assign(assign.target(), Exprs.load(selector), stmt.span()));
                  default -> List.of(stmt);
                }));
  }

  /** An extent as it can be computed in front of a statement. {@link #take} tests the outcome. */
  private Expr ahead(Expr extent, Stmt outer) {
    List<Stmt> inside = Stmts.all(List.of(outer));
    Set<Variable> own = Stmts.declared(List.of(outer));
    Expr value = extent;
    for (Stmt stmt : inside.reversed()) {
      if (stmt instanceof Stmt.Assign assign
          && code.facts().isStable(assign.target())
          && own.contains(assign.target().variable())) {
        value = Exprs.mapLoads(value, load -> load.equals(assign.target()) ? assign.value() : load);
      }
    }
    boolean keepsALength =
        value instanceof Expr.Load length
            && length.subscripts().stream().allMatch(Expr.IntConst.class::isInstance)
            && code.handles()
                .of(length.variable())
                .filter(
                    handle ->
                        handle.lengths().contains(length.variable())
                            && !own.contains(handle.selector()))
                .isPresent();
    if (!keepsALength
        && (!Integers.isHarmless(value)
            || Exprs.reads(value, code.changedBy(List.of(outer)).or(own::contains)))) {
      throw Rejection.at(
          array.span(),
          "this array outlives its block, so its length must be known before that block",
          "compute the length earlier, or make the arrays earlier and swap them");
    }
    return value;
  }

  /** What replaces the declaration. */
  private List<Stmt> take(Variable selector, List<Variable> buffers, List<Variable> rivals) {
    Span span = array.span();
    List<Stmt> choice = List.of();
    for (Variable buffer : buffers.reversed()) {
      int number = code.handles().numberOf(buffer);
      List<Stmt> taken =
          List.of(new Stmt.Assign(Exprs.load(selector), Exprs.integer(number), span));
      choice =
          choice.isEmpty()
              ? taken
              : List.of(
                  new Stmt.If(
                      rivals.stream()
                          .map(
                              rival ->
                                  Exprs.binary(
                                      BinaryOp.EQUAL, Exprs.load(rival), Exprs.integer(number)))
                          .reduce((one, other) -> Exprs.binary(BinaryOp.OR, one, other))
                          .orElseThrow(),
                      choice,
                      taken,
                      span));
    }
    List<Expr> extents = buffers.getFirst().knownExtents();
    Stream<Stmt> checks =
        IntStream.range(0, extents.size())
            .filter(at -> !extents.get(at).equals(array.knownExtents().get(at)))
            .mapToObj(
                at ->
                    new Stmt.Require(
                        Exprs.binary(BinaryOp.EQUAL, array.knownExtents().get(at), extents.get(at)),
                        "the derivative needs " + array.name() + " to keep one length",
                        span));
    return Stream.of(
            checks,
            Stream.<Stmt>of(new Stmt.Declare(selector, span)),
            choice.stream(),
            code.block(() -> clear(new ArrayValue(array), extents)).stream())
        .flatMap(part -> part)
        .toList();
  }

  private void clear(ArrayValue part, List<Expr> extents) {
    new References(code)
        .repeat(
            extents.get(part.leading().size()),
            array.span(),
            at -> {
              if (part.rank() > 1) {
                clear(part.row(at), extents);
              } else {
                code.assign(
                    part.element(at, Span.NONE), Exprs.constant(0, array.type()), array.span());
              }
            });
  }
}
