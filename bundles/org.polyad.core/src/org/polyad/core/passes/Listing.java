package org.polyad.core.passes;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Writes the IR for those who work on Polyad. Unlike a printer, it takes any program between
 * passes.
 */
public final class Listing {
  private Listing() {}

  public static String of(List<Stmt> block) {
    return block.stream().map(Listing::of).collect(Collectors.joining());
  }

  private static String of(Stmt stmt) {
    return switch (stmt) {
          case Stmt.OnMemory memory -> throw memory.inKernel();
          case Declare declare ->
              declare.variable().type().name().toLowerCase(Locale.ROOT)
                  + " "
                  + Notation.declaration(declare.variable());
          case Assign assign -> Notation.of(assign.target()) + " = " + Notation.of(assign.value());
          case Increment add ->
              (add.atomic() ? "atomic " : "")
                  + Notation.of(add.target())
                  + " += "
                  + Notation.of(add.value());
          case For loop ->
              "for "
                  + loop.counter()
                  + " = "
                  + Notation.of(loop.first())
                  + " to "
                  + Notation.of(loop.last())
                  + (loop.step() == 1 ? "" : " step " + loop.step())
                  + of(loop.execution())
                  + braced(loop.body());
          case While loop ->
              "while " + Notation.of(loop.condition()) + of(loop.execution()) + braced(loop.body());
          case If branch ->
              "if "
                  + Notation.of(branch.condition())
                  + braced(branch.whenTrue())
                  + (branch.whenFalse().isEmpty() ? "" : " else" + braced(branch.whenFalse()));
          case Exitable exitable -> exitable.label().name() + ":" + braced(exitable.body());
          case Exit exit -> "exit " + exit.label().name();
          case Require require -> "require " + Notation.of(require.condition());
          case Invoke invoke ->
              invoke.result().map(result -> Notation.of(result) + " = ").orElse("")
                  + invoke.callee().name()
                  + Stmts.operands(invoke).stream()
                      .map(Notation::of)
                      .collect(Collectors.joining(", ", "(", ")"));
          case Push push -> "push " + Notation.of(push.value()) + " on " + push.tape();
          case Pop pop -> "pop " + Notation.of(pop.target()) + " off " + pop.tape();
          case Note note -> "// " + note.text();
        }
        + "\n";
  }

  private static String of(Execution execution) {
    return switch (execution) {
      case Execution.InOrder plain -> "";
      case Execution.Independent marked -> ", independent";
      case Execution.Checkpointed marked -> ", from " + marked.snapshots() + " snapshots";
      case Execution.FixedPoint marked -> ", to a fixed point";
      case Execution.Threads threads -> ", on threads" + summing(threads.sums());
      case Execution.Lanes lanes -> ", in lanes" + summing(lanes.sums());
    };
  }

  private static String summing(List<Variable> sums) {
    return sums.isEmpty() ? "" : " that sum " + sums;
  }

  private static String braced(List<Stmt> block) {
    return " {\n" + of(block).indent(2) + "}";
  }
}
