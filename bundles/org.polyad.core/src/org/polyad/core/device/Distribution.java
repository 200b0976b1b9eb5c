package org.polyad.core.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.usage.Usage;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Splits a deep parallel nest whose loops do not lie directly in one another, such as a gather with
 * its boundary cases, into several whose loops do. A team would reach only two of its levels.
 *
 * <p>The iterations of a parallel loop are independent, so they may all finish one part of its body
 * before any starts the next.
 */
record Distribution(Verifier verifier, List<Frame> outside) {
  /** The levels that one kernel of teams can spread. */
  private static final int LEVELS = 2;

  List<Stmt> apply(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof For loop && Loops.isParallel(loop)) {
        boolean pays =
            depth(List.of(loop)) > LEVELS && Loops.sums(loop).stream().allMatch(Variable::isScalar);
        List<Stmt> parts = pays ? split(loop) : List.of(loop);
        boolean splits =
            pays
                && verifier.accepts(
                    "distribution",
                    List.of(new Reordering.NewLoops(outside, List.of(loop), parts)));
        result.addAll(splits ? parts : List.of(loop));
      } else if (stmt instanceof If branch) {
        result.add(
            new If(
                branch.condition(),
                within(branch, true).apply(branch.whenTrue()),
                within(branch, false).apply(branch.whenFalse()),
                branch.span()));
      } else {
        result.add(Stmts.mapBlocks(stmt, body -> within(stmt, true).apply(body)));
      }
    }
    return result;
  }

  private Distribution within(Stmt owner, boolean taken) {
    return new Distribution(verifier, Frame.enter(outside, owner, taken, outside.size()));
  }

  /** How many long parallel loops lie in one another. */
  private static int depth(List<Stmt> block) {
    return block.stream()
        .mapToInt(
            stmt ->
                (stmt instanceof For loop && Loops.isParallel(loop) && !Loops.isShort(loop) ? 1 : 0)
                    + Stmts.blocks(stmt).stream().mapToInt(Distribution::depth).max().orElse(0))
        .max()
        .orElse(0);
  }

  private static List<Stmt> split(For loop) {
    return parts(loop.body(), Loops.outputs(List.of(loop))).stream()
        .<Stmt>map(loop::withBody)
        .toList();
  }

  /** Blocks that do what this one does if they run one after the other. They share no local. */
  private static List<List<Stmt>> parts(List<Stmt> block, Set<Variable> written) {
    List<List<Stmt>> parts = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= block.size(); end++) {
      List<Stmt> part = block.subList(start, end);
      List<Stmt> rest = block.subList(end, block.size());
      if (rest.isEmpty() || mayCut(part, rest)) {
        parts.addAll(part.size() == 1 ? parts(part.getFirst(), written) : List.of(part));
        start = end;
      }
    }
    return parts;
  }

  private static boolean mayCut(List<Stmt> part, List<Stmt> rest) {
    return !Loops.outputs(part).isEmpty()
        && (depth(part) > 0 || depth(rest.subList(0, 1)) > 0)
        && Collections.disjoint(Stmts.declared(part), Usage.mentioned(rest));
  }

  private static List<List<Stmt>> parts(Stmt stmt, Set<Variable> written) {
    if (stmt instanceof For loop && Loops.isParallel(loop)) {
      return split(loop).stream().map(List::of).toList();
    }
    if (stmt instanceof If branch
        && depth(List.of(stmt)) > 0
        && !Exprs.reads(branch.condition(), written::contains)) {
      return Stream.concat(
              guarded(branch.condition(), branch.whenTrue(), branch, written),
              guarded(Integers.not(branch.condition()), branch.whenFalse(), branch, written))
          .toList();
    }
    return List.of(List.of(stmt));
  }

  private static Stream<List<Stmt>> guarded(
      Expr condition, List<Stmt> block, If branch, Set<Variable> written) {
    return parts(block, written).stream()
        .map(part -> List.of(new If(condition, part, List.of(), branch.span())));
  }
}
