package org.polyad.core.emit.c;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Visit;
import org.polyad.core.source.Span;

/** Prints the code that looks at subscripts before a function's own statements, or after them. */
public class CProbes extends Statements {
  private final Map<Stmt, Runnable> leaves = new IdentityHashMap<>();

  public CProbes(CUnit unit) {
    super(unit);
  }

  /**
   * Prints into the current scope, where the scalars stay. Each is assigned right after its
   * declaration.
   */
  public void inScope(List<Stmt> block) {
    for (int at = 0; at < block.size(); at++) {
      if (block.get(at) instanceof Declare declare) {
        Variable scalar = declare.variable();
        String value = initializer(block.get(++at)).orElseThrow();
        code.line(
            unit.dialect().type(scalar.type())
                + " "
                + unit.declare(scalar, CDialect.Access.DIRECT)
                + " = "
                + value
                + ";");
        unit.excuse(scalar);
      } else {
        print(block.get(at));
      }
    }
  }

  /** Prints the loops of some visits around lines of C. */
  void visit(List<Visit> visits, Consumer<Visit> lines) {
    inScope(
        Visit.nests(
            Visit.byLoop(visits),
            visit -> {
              Stmt leaf = new Require(Exprs.TRUE, "", Span.NONE);
              leaves.put(leaf, () -> lines.accept(visit));
              return List.of(leaf);
            }));
  }

  @Override
  protected void failIf(String condition, Require leaf) {
    Objects.requireNonNull(leaves.get(leaf)).run();
  }

  @Override
  protected boolean onHeap(Variable local) {
    return false;
  }

  @Override
  protected void allocate(List<Variable> locals, List<Stmt> following) {
    // It declares only scalars.
  }
}
