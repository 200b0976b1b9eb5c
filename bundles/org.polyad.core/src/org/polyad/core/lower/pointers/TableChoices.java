package org.polyad.core.lower.pointers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;

/**
 * Reads a choice from a small table of pointers, as in {@code buffers[now][i]}, in front of the
 * loops that leave it alone. It is then a scalar selector, for which those loops can have versions.
 */
public final class TableChoices {
  private static final int LARGEST_TABLE = 4;

  private TableChoices() {}

  public static List<Stmt> hoist(List<Stmt> block, AddressModel model) {
    if (!model.hasCoordinates()) {
      return block;
    }
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Stmt rewritten =
          stmt instanceof For || stmt instanceof While ? hoist(stmt, model, result) : stmt;
      result.add(Stmts.mapBlocks(rewritten, inner -> hoist(inner, model)));
    }
    return result;
  }

  private static Stmt hoist(Stmt loop, AddressModel model, List<Stmt> ahead) {
    Set<Variable> changing = Stmts.changing(List.of(loop));
    Map<Load, Load> chosen = new HashMap<>();
    UnaryOperator<Expr> replace =
        expr ->
            Exprs.mapLoads(
                expr,
                load -> {
                  if (!isSmallTable(load.variable(), model)
                      || Exprs.contains(load.subscripts().getFirst(), KnownIntegers::mayTrap)
                      || Exprs.reads(
                          load,
                          read ->
                              changing.stream()
                                  .anyMatch(target -> model.mayOverlap(read, target)))) {
                    return load;
                  }
                  return chosen.computeIfAbsent(
                      load,
                      choice -> {
                        Load selector = Exprs.load(model.newSelector("chosen"));
                        // The loop may never have evaluated the subscript, so it may be outside the
                        // table.
                        Expr last = Sums.shifted(choice.variable().knownExtents().getFirst(), -1);
                        Expr inside =
                            Exprs.binary(
                                BinaryOp.MIN,
                                Exprs.binary(
                                    BinaryOp.MAX, choice.subscripts().getFirst(), Integers.ZERO),
                                last);
                        ahead.add(new Declare(selector.variable(), loop.span()));
                        ahead.add(new Assign(selector, choice.at(List.of(inside)), loop.span()));
                        return selector;
                      });
                });
    return Stmts.rewrite(List.of(loop), stmt -> List.of(Stmts.mapOperands(stmt, replace)))
        .getFirst();
  }

  private static boolean isSmallTable(Variable variable, AddressModel model) {
    return model.isSelector(variable)
        && variable.rank() == 1
        && variable.knownExtents().getFirst() instanceof IntConst extent
        && extent.value() > 0
        && extent.value() <= LARGEST_TABLE;
  }
}
