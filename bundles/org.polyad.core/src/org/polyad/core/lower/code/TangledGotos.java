package org.polyad.core.lower.code;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The gotos of a function in which one enters a branch or a cycle, or goes back over a declaration.
 * Each goes to the statement that holds its label, and a flag steers it from there.
 *
 * <pre>
 * if (a) goto bad;               if (a) { to_bad = 1; exit; }
 * if (b) { s; bad: t; }          if (to_bad || b) { if (!to_bad) s; to_bad = 0; t; }
 * </pre>
 */
public final class TangledGotos {
  private final Map<String, Label> labels = new LinkedHashMap<>();

  public Stmt jump(String name, Span span) {
    return new Exit(labels.computeIfAbsent(name, Label::new), span);
  }

  /** Stands for a label until the function is complete. */
  public Stmt mark(String name, Span span) {
    return new Exitable(labels.computeIfAbsent(name, Label::new), List.of(), span);
  }

  /** The body with only such exits as leave a block. Its declarations must come first. */
  public List<Stmt> resolve(List<Stmt> body) {
    Set<Label> placed =
        Stmts.all(body).stream()
            .flatMap(
                stmt -> stmt instanceof Exitable mark ? Stream.of(mark.label()) : Stream.empty())
            .collect(Collectors.toSet());
    for (Stmt stmt : Stmts.all(body)) {
      if (stmt instanceof Exit jump
          && labels.containsValue(jump.label())
          && !placed.contains(jump.label())) {
        throw Rejection.at(
            jump.span(), "the label " + jump.label().name() + " stands in code that is left out");
      }
    }
    List<Stmt> result = body;
    for (Stmt stmt : Stmts.all(body)) {
      if (stmt instanceof Exitable mark && labels.containsValue(mark.label())) {
        Variable flag = Variable.scalar("to_" + mark.label().name(), Type.BOOL, Span.NONE);
        result = new Target(mark.label(), Exprs.load(flag), mark.span()).within(result);
        if (Stmts.written(result).contains(flag)) {
          result = Stmts.concat(List.of(new Declare(flag, mark.span())), result);
        }
      }
    }
    return result;
  }

  /** One label, and the flag that is up on the way to it. */
  private record Target(Label label, Load flag, Span span) {
    private boolean isMark(Stmt stmt) {
      return stmt instanceof Exitable mark && mark.label().equals(label);
    }

    private boolean isJump(Stmt stmt) {
      return stmt instanceof Exit exit && exit.label().equals(label);
    }

    private static List<Integer> holding(List<Stmt> block, Predicate<Stmt> test) {
      return IntStream.range(0, block.size())
          .filter(at -> Stmts.all(List.of(block.get(at))).stream().anyMatch(test))
          .boxed()
          .toList();
    }

    private boolean holdsMark(List<Stmt> block) {
      return !holding(block, this::isMark).isEmpty();
    }

    private long jumps(List<Stmt> block) {
      return Stmts.all(block).stream().filter(this::isJump).count();
    }

    /** Goes down to the innermost block that holds the mark and all jumps. */
    List<Stmt> within(List<Stmt> block) {
      int at = holding(block, this::isMark).getFirst();
      List<Stmt> result = new ArrayList<>(block);
      if (Stmts.blocks(block.get(at)).stream()
          .anyMatch(inner -> holdsMark(inner) && jumps(inner) == jumps(block))) {
        result.set(
            at, Stmts.mapBlocks(block.get(at), inner -> holdsMark(inner) ? within(inner) : inner));
        return result;
      }
      boolean steered = !isMark(block.get(at));
      result.remove(at);
      result.addAll(at, steered ? entered(block.get(at)) : List.of());
      int end = holding(result, this::isJump).stream().reduce(-1, Math::max) + 1;
      // An array whose size is computed is still in its place, and must stay in scope.
      end =
          end > at && result.subList(at, end).stream().anyMatch(Create.class::isInstance)
              ? result.size()
              : Math.max(at, end);
      return Stream.of(
              leaving(result.subList(0, at), steered),
              repeated(result.subList(at, end), steered),
              result.subList(end, result.size()))
          .flatMap(List::stream)
          .toList();
    }

    /** A block whose jumps go to its end. */
    private List<Stmt> leaving(List<Stmt> block, boolean steered) {
      Label own = new Label("jumped");
      return Exits.catching(
          own,
          Stmts.rewrite(
              block,
              stmt ->
                  !isJump(stmt)
                      ? List.of(stmt)
                      : Stmts.concat(
                          steered ? List.of(new Assign(flag, Exprs.TRUE, stmt.span())) : List.of(),
                          List.of(new Exit(own, stmt.span())))),
          span);
    }

    /** A block whose jumps go to its start. */
    private List<Stmt> repeated(List<Stmt> block, boolean steered) {
      Label done = new Label("done");
      return block.isEmpty()
          ? block
          : Exits.catching(
              done,
              List.of(
                  new While(
                      Exprs.TRUE,
                      leaving(Stmts.concat(block, List.of(new Exit(done, span))), steered),
                      span)),
              span);
    }

    private List<Stmt> entered(Stmt stmt) {
      if (isMark(stmt)) {
        return List.of(new Assign(flag, Exprs.FALSE, span));
      }
      Stmt inside = Stmts.mapBlocks(stmt, inner -> holdsMark(inner) ? entered(inner) : inner);
      if (stmt instanceof If branch && inside instanceof If changed) {
        return List.of(
            new If(
                holdsMark(branch.whenTrue())
                    ? Exprs.binary(BinaryOp.OR, flag, branch.condition())
                    : Exprs.binary(BinaryOp.AND, Integers.not(flag), branch.condition()),
                changed.whenTrue(),
                changed.whenFalse(),
                stmt.span()));
      }
      // Any loop here is one of gotos, which has no test.
      return List.of(inside);
    }

    private List<Stmt> entered(List<Stmt> block) {
      int at = holding(block, this::isMark).getFirst();
      List<Stmt> passed = block.subList(0, at);
      return Stream.of(
              passed.isEmpty()
                  ? passed
                  : List.<Stmt>of(new If(Integers.not(flag), passed, List.of(), span)),
              entered(block.get(at)),
              block.subList(at + 1, block.size()))
          .flatMap(List::stream)
          .toList();
    }
  }
}
