package org.polyad.core.lower.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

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
   * Adds a loop for a label that later jumps come back to. It ends where a round does not jump.
   *
   * @param round lowers the statements from the label to the last of those jumps
   * @param loop adds an endless loop, given its body and the label that leaves it
   */
  public void cycle(
      String name, BlockBuilder code, Runnable round, BiConsumer<Runnable, Label> loop, Span span) {
    arrive(name, code.current(), span);
    Label again = labels.computeIfAbsent(name, Label::new);
    Label done = new Label("done");
    loop.accept(
        () ->
            code.addAll(
                Exits.catching(
                    again, Stmts.concat(code.block(round), List.of(new Exit(done, span))), span)),
        done);
    close(name);
  }
}
