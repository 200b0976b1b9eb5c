package org.polyad.lang.c.pointers;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Gives each version of a loop variables and labels of its own. */
final class Versions {
  private final Set<Object> seen = new HashSet<>();
  private final Map<Variable, Variable> variables = new HashMap<>();
  private final Map<Label, Label> labels = new HashMap<>();

  private Versions() {}

  static List<Stmt> separate(List<Stmt> body) {
    return new Versions().block(body);
  }

  private List<Stmt> block(List<Stmt> block) {
    return block.stream().map(this::statement).toList();
  }

  private Stmt statement(Stmt original) {
    Stmt stmt =
        variables.isEmpty()
            ? original
            : Stmts.mapExprs(original, this::value, target -> (Load) value(target));
    return switch (stmt) {
      case Declare declare -> new Declare(declare(declare.variable()), stmt.span());
      case For loop ->
          new For(
              declare(loop.counter()),
              loop.first(),
              loop.last(),
              loop.step(),
              block(loop.body()),
              loop.execution().with(this::current),
              stmt.span());
      case Exitable block -> {
        Label label = seen.add(block.label()) ? block.label() : new Label(block.label().name());
        labels.put(block.label(), label);
        yield new Exitable(label, block(block.body()), stmt.span());
      }
      case Exit exit -> new Exit(labels.get(exit.label()), stmt.span());
      default -> Stmts.mapBlocks(stmt, this::block);
    };
  }

  private Variable declare(Variable variable) {
    if (!seen.add(variable)) {
      List<Optional<Expr>> extents =
          variable.extents().stream().map(extent -> extent.map(this::value)).toList();
      variables.put(
          variable,
          new Variable(
              variable.name(), variable.type(), extents, variable.layout(), variable.span()));
    }
    return current(variable);
  }

  private Variable current(Variable variable) {
    return variables.getOrDefault(variable, variable);
  }

  private Expr value(Expr expr) {
    return Exprs.mapLoads(expr, load -> load.in(current(load.variable())));
  }
}
