package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/**
 * Estimates the bytecode of statements, and says where they must be cut. HotSpot never compiles a
 * method of more than 8,000 bytes. javac takes none of more than 64 KB, and no class with more than
 * 65,535 constants. Sizes are in nodes of expressions.
 */
final class JavaSizes {
  /** A node takes up to about three bytes where variables are locals. */
  static final int LARGE = 1500;

  /** Where they are fields, it takes up to seven. */
  private static final int PART = 1000;

  /** A node takes up to three constants. */
  private static final int CLASS = 10_000;

  private static final int MOST_INNER_CLASSES = 100;

  /** To make the threads' copies of a sum, and add them up. */
  private static final int SUM = 20;

  private final Function<Stmt, Optional<JavaOutline>> outlines;
  private final Map<Stmt, Cost> costs = new IdentityHashMap<>();

  /** What some code leaves in the method where it stands, and in that method's class. */
  private record Cost(int inMethod, int inClass) {
    static final Cost NONE = new Cost(0, 0);

    Cost plus(Cost other) {
      return new Cost(inMethod + other.inMethod, inClass + other.inClass);
    }

    boolean fits(int method) {
      return inMethod <= method && inClass <= CLASS;
    }
  }

  JavaSizes(Function<Stmt, Optional<JavaOutline>> outlines) {
    this.outlines = outlines;
  }

  static int of(List<Stmt> block) {
    return Stmts.all(block).stream().mapToInt(JavaSizes::own).sum();
  }

  private static int own(Stmt stmt) {
    return 2 + Stmts.operands(stmt).stream().mapToInt(Exprs::size).sum();
  }

  /** Whether a block is too large even when its loops and branches have become methods. */
  boolean needsClass(List<Stmt> block) {
    return !sum(block).fits(LARGE);
  }

  /** Whether a block is too large for one class. */
  boolean needsClasses(List<Stmt> block) {
    return sum(block).inClass() > CLASS;
  }

  /**
   * Cuts a block that needs a class into runs, each for one method. If it needs several, each run
   * is for one class.
   */
  List<List<Stmt>> runs(List<Stmt> block) {
    int total = sum(block).inClass();
    int share = Math.max(CLASS, total / MOST_INNER_CLASSES);
    Predicate<Cost> fits = cost -> total > CLASS ? cost.inClass() <= share : cost.fits(PART);
    List<List<Stmt>> runs = new ArrayList<>();
    Cost filled = Cost.NONE;
    int start = 0;
    for (int at = 0; at < block.size(); at++) {
      Cost next = cost(block.get(at));
      if (at > start && !fits.test(filled.plus(next))) {
        runs.add(block.subList(start, at));
        start = at;
        filled = Cost.NONE;
      }
      filled = filled.plus(next);
    }
    runs.add(block.subList(start, block.size()));
    return runs;
  }

  private Cost sum(List<Stmt> block) {
    return block.stream().map(this::cost).reduce(Cost.NONE, Cost::plus);
  }

  private Cost cost(Stmt stmt) {
    if (costs.containsKey(stmt)) {
      return costs.get(stmt);
    }
    int head = JavaBlock.declaresScalar(stmt) ? 0 : own(stmt);
    if (stmt instanceof Stmt.For loop && loop.execution() instanceof Execution.Threads threads) {
      head += SUM * threads.sums().size() + Exprs.size(threads.work());
    }
    Cost whole =
        Stmts.blocks(stmt).stream().map(this::left).reduce(new Cost(head, head), Cost::plus);
    Cost cost =
        outlines
            .apply(stmt)
            .map(method -> 2 + method.parameters().size())
            .map(call -> new Cost(call, call + whole.inClass()))
            .orElse(whole);
    costs.put(stmt, cost);
    return cost;
  }

  /** A block with a class leaves only the copying of outer variables to its fields and back. */
  private Cost left(List<Stmt> block) {
    if (!needsClass(block)) {
      return sum(block);
    }
    Set<Variable> outer = Usage.mentioned(block);
    outer.removeAll(Stmts.declared(block));
    int copying = Math.min(4 * (1 + outer.size()), LARGE / 2);
    return new Cost(copying, copying);
  }
}
