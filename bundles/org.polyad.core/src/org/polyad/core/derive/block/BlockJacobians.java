package org.polyad.core.derive.block;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.polyad.core.Request;
import org.polyad.core.analysis.Activity;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.report.BlockGraph;

/** Decides which straight-line blocks are differentiated through their Jacobians. */
public final class BlockJacobians {
  private final Map<Stmt, LocalJacobian> used = new IdentityHashMap<>();
  private final List<BlockGraph> report = new ArrayList<>();

  /** None is. */
  public BlockJacobians() {}

  public BlockJacobians(
      List<Stmt> body, Activity activity, Derivatives derivatives, Request request) {
    Function<Blocks.Block, LocalJacobian> jacobian =
        block -> LocalJacobian.of(new Linearization(block, activity), request);
    for (Blocks.Block block : Blocks.in(body, activity, derivatives)) {
      LocalJacobian whole = jacobian.apply(block);
      // With many inputs and many outputs, the statements may gain more one by one.
      List<LocalJacobian> singles =
          block.statements().stream()
              .filter(stmt -> block.statements().size() > 1 && activity.isActive(stmt))
              .map(List::of)
              .map(single -> jacobian.apply(new Blocks.Block(single, Stmts.written(single))))
              .filter(single -> single.saving() > 0)
              .toList();
      boolean apart =
          singles.stream().mapToInt(LocalJacobian::saving).sum() > Math.max(0, whole.saving());
      note(whole, !apart && whole.saving() > 0);
      if (apart) {
        singles.forEach(single -> note(single, true));
      }
    }
  }

  private void note(LocalJacobian jacobian, boolean isUsed) {
    if (isUsed) {
      used.put(jacobian.block().statements().getFirst(), jacobian);
    }
    if (isUsed || jacobian.chosen().order().size() > 1) {
      report.add(BlockReport.of(jacobian, isUsed));
    }
  }

  /** Those that are used, or that have a choice of orders. */
  public List<BlockGraph> report() {
    return report;
  }

  /** The pieces of a block in their order, each to be turned into code when it is asked for. */
  public List<Supplier<List<Stmt>>> pieces(
      List<Stmt> block,
      Function<Stmt, List<Stmt>> statement,
      Function<LocalJacobian, List<Stmt>> whole) {
    List<Supplier<List<Stmt>>> pieces = new ArrayList<>();
    for (int at = 0; at < block.size(); ) {
      Stmt first = block.get(at);
      LocalJacobian jacobian = used.get(first);
      pieces.add(() -> jacobian == null ? statement.apply(first) : whole.apply(jacobian));
      at += jacobian == null ? 1 : jacobian.block().statements().size();
    }
    return pieces;
  }
}
