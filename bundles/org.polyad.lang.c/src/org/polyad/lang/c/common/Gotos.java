package org.polyad.lang.c.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Syntax;

/** The gotos of one call that have not yet met their labels. */
public final class Gotos {
  private final Map<String, Label> labels = new HashMap<>();
  private final Map<String, List<Exit>> pending = new LinkedHashMap<>();

  public Exit jump(String name, Span span) {
    Exit exit = new Exit(labels.computeIfAbsent(name, Label::new), span);
    pending.computeIfAbsent(name, key -> new ArrayList<>()).add(exit);
    return exit;
  }

  /** Lets the jumps to a label go on at the end of a block, which must hold them all. */
  public void arrive(String name, List<Stmt> block, Span span) {
    if (!pending.containsKey(name)) {
      return;
    }
    Label label = labels.get(name);
    int first = block.size();
    long missing = pending.get(name).size();
    while (missing > 0 && first > 0) {
      first--;
      missing -= Exits.count(label, block.subList(first, first + 1));
    }
    if (missing > 0) {
      throw intoBlock(pending.get(name).getFirst());
    }
    List<Stmt> skipped = block.subList(first, block.size());
    List<Stmt> wrapped = Exits.catching(label, List.copyOf(skipped), span);
    skipped.clear();
    block.addAll(wrapped);
    close(name);
  }

  /** The label of the jumps that come back to a name. */
  private Label reopen(String name) {
    return labels.computeIfAbsent(name, Label::new);
  }

  private void close(String name) {
    labels.remove(name);
    pending.remove(name);
  }

  /** At the end of the call, no jump may be left. */
  public void finish() {
    pending.values().stream()
        .findFirst()
        .ifPresent(
            jumps -> {
              throw intoBlock(jumps.getFirst());
            });
  }

  private static Rejection intoBlock(Exit jump) {
    return Rejection.at(
        jump.span(),
        "goto " + jump.label().name() + " jumps into a loop or a branch, or to no label",
        "jump only to a label in a block around the goto");
  }

  /**
   * If later statements of a block jump back to the one at a position: the end of the statements
   * that repeat, with those of any cycle that starts among them. Otherwise the position.
   */
  private static int endOfCycle(List<IASTStatement> block, int start) {
    int end = start;
    for (int at = start; at == start || at < end; at++) {
      if (block.get(at) instanceof IASTLabelStatement label) {
        IASTNode owner = label.getParent();
        int last =
            Syntax.find(owner, IASTGotoStatement.class).stream()
                .filter(jump -> jump.getName().toString().equals(label.getName().toString()))
                .mapToInt(Syntax::start)
                .max()
                .orElse(-1);
        end =
            Math.max(
                end,
                last < Syntax.start(label)
                    ? start
                    : (int)
                        block.stream()
                            .filter(statement -> Syntax.start(statement) <= last)
                            .count());
      }
    }
    return end;
  }

  /** Lowers the statements of a block, and makes a loop of those that a goto repeats. */
  public void sequence(List<IASTStatement> block, Body function) {
    int at = 0;
    while (at < block.size()) {
      int end = endOfCycle(block, at);
      if (end == at) {
        function.lower(block.get(at));
        at++;
      } else {
        cycle(block.subList(at, end), function);
        at = end;
      }
    }
  }

  private void cycle(List<IASTStatement> block, Body function) {
    IASTLabelStatement first = (IASTLabelStatement) block.getFirst();
    String name = first.getName().toString();
    Span span = function.span(first.getName());
    if (block.stream().anyMatch(IASTDeclarationStatement.class::isInstance)) {
      throw Rejection.at(
          span,
          "a goto jumps back over a declaration to this label",
          "declare the variable before the label, or write a loop");
    }
    arrive(name, function.code().current(), span);
    Label again = reopen(name);
    Label done = new Label("done");
    List<IASTStatement> round =
        Stream.concat(Stream.of(first.getNestedStatement()), block.stream().skip(1)).toList();
    function.repeat(
        () ->
            function
                .code()
                .addAll(
                    Exits.catching(
                        again,
                        Stmts.concat(
                            function.code().block(() -> sequence(round, function)),
                            List.of(new Exit(done, span))),
                        span)),
        done,
        span);
    close(name);
  }
}
