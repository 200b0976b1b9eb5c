package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/**
 * Prints the statements of one block. A local that is not on the heap is declared just before its
 * first use, with its first value if that is an assignment.
 */
public final class CBlock {
  private final CUnit unit;
  private final Statements statements;
  private final List<Stmt> block;
  private final Set<Variable> undeclared = new LinkedHashSet<>();
  private Optional<CArrays> awaitingHeap;

  /**
   * @param outermost for a C function's own block, where all that is on the heap is declared
   *     together
   */
  public CBlock(CUnit unit, Statements statements, List<Stmt> block, Optional<CArrays> outermost) {
    this.unit = unit;
    this.statements = statements;
    this.block = block;
    this.awaitingHeap = outermost;
  }

  /** Prints the statements, with their source lines if they are worth telling apart. */
  public void print(boolean annotated) {
    print(annotated, 0, block.size());
  }

  /** Prints the parts that start in a range of the statements, and gives the place of the next. */
  int print(boolean annotated, int first, int limit) {
    String previous = "";
    int start = first;
    while (start < limit) {
      int end = endOfPart(start);
      String lines = annotated ? SourceLines.of(block.subList(start, end)) : "";
      if (annotated) {
        unit.code().blank();
      }
      int at = start;
      while (at < end && block.get(at) instanceof Note note) {
        unit.code().comment(note.text());
        at++;
      }
      if (!lines.isEmpty() && (at > start || !lines.equals(previous))) {
        unit.code().comment(lines);
        previous = lines;
      }
      while (at < end) {
        at = print(at, end);
      }
      start = end;
    }
    return start;
  }

  /**
   * A part is a loop or a branch with the declarations before it, or a run of simple statements.
   * Notes start one.
   */
  private int endOfPart(int start) {
    int end = start;
    while (end < block.size() && block.get(end) instanceof Note) {
      end++;
    }
    boolean simple = false;
    for (; end < block.size() && !(block.get(end) instanceof Note); end++) {
      Stmt stmt = block.get(end);
      if (!Stmts.blocks(stmt).isEmpty()) {
        return simple ? end : end + 1;
      }
      simple |= !(stmt instanceof Declare);
      if (stmt instanceof Declare declare
          && statements.onHeap(declare.variable())
          && awaitingHeap.isPresent()
          && unit.usage().mentions(declare.variable())) {
        simple = true;
      }
    }
    return end;
  }

  /** Prints at least one statement, and gives the place of the next. */
  private int print(int at, int end) {
    Stmt stmt = block.get(at);
    if (stmt instanceof Declare) {
      return declarations(at, end);
    }
    awaitingHeap
        .filter(arrays -> arrays.allocatesIn(stmt))
        .ifPresent(arrays -> declareOutermost(arrays, block.subList(at, block.size())));
    if (undeclared.isEmpty() || !initializes(stmt)) {
      declareFor(List.of(stmt));
      statements.print(stmt);
    }
    return at + 1;
  }

  private int declarations(int start, int end) {
    List<Variable> onHeap = new ArrayList<>();
    int at = start;
    for (; at < end && block.get(at) instanceof Declare declare; at++) {
      Variable local = declare.variable();
      if (!statements.onHeap(local)) {
        undeclared.add(local);
      } else if (unit.usage().mentions(local)) {
        declareFor(List.of(declare));
        onHeap.add(local);
      }
    }
    if (awaitingHeap.isPresent() && !onHeap.isEmpty()) {
      declareOutermost(awaitingHeap.get(), block.subList(start, block.size()));
    }
    statements.allocate(onHeap, block.subList(at, block.size()));
    return at;
  }

  private void declareOutermost(CArrays arrays, List<Stmt> rest) {
    awaitingHeap = Optional.empty();
    Set<Variable> changing = Stmts.changing(rest);
    List<Variable> locals = new ArrayList<>();
    for (Stmt stmt : rest) {
      if (stmt instanceof Declare declare && arrays.allocates(declare.variable())) {
        locals.add(declare.variable());
        if (Lifetimes.isSizedWithout(declare.variable(), changing)) {
          declareFor(List.of(declare));
        }
      }
    }
    if (!locals.isEmpty()) {
      unit.procedure().result().ifPresent(this::declare);
    }
    arrays.declareOutermost(locals, local -> Lifetimes.isSizedWithout(local, changing), rest);
  }

  /** Prints an assignment as the declaration of its target, if it can be that. */
  private boolean initializes(Stmt stmt) {
    List<Load> targets =
        stmt instanceof Assign || stmt instanceof Pop ? Stmts.targets(stmt) : List.of();
    if (targets.isEmpty()) {
      return false;
    }
    Variable local = targets.getFirst().variable();
    if (!local.isScalar()
        || !undeclared.contains(local)
        || Stmts.read(List.of(stmt)).contains(local)) {
      return false;
    }
    undeclared.remove(local);
    declareFor(List.of(stmt));
    scalar(local, unit.usage().writes(local) == 1, statements.initializer(stmt).orElseThrow());
    return true;
  }

  /** Declares the locals that some statements are the first to use. */
  private void declareFor(List<Stmt> users) {
    if (!undeclared.isEmpty()) {
      Usage.mentioned(users).forEach(this::declare);
    }
  }

  /** Declares a local with its zeros, unless that has been done. */
  void declare(Variable local) {
    if (!undeclared.remove(local)) {
      return;
    }
    if (local.isScalar()) {
      scalar(
          local,
          unit.usage().writes(local) == 0,
          unit.printer().converted(Exprs.constant(0, local.type())).code());
    } else {
      onStack(local);
    }
  }

  /** Declares a small array of constant size. */
  private void onStack(Variable array) {
    unit.code()
        .line(
            unit.dialect().type(array.type())
                + " "
                + unit.declare(array, Access.DIRECT)
                + unit.brackets(array.extents())
                + " = "
                + "{".repeat(array.rank())
                + "0"
                + "}".repeat(array.rank())
                + ";");
    unit.excuse(array);
  }

  private void scalar(Variable local, boolean constant, String value) {
    unit.code()
        .line(
            (constant ? "const " : "")
                + unit.dialect().type(local.type())
                + " "
                + unit.declare(local, Access.DIRECT)
                + " = "
                + value
                + ";");
    unit.excuse(local);
  }
}
