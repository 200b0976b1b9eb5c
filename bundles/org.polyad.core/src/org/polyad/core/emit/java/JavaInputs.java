package org.polyad.core.emit.java;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** Finds the variables that some statements need from the method around them. */
final class JavaInputs {
  private final Procedure procedure;
  private final JavaDialect dialect;
  private final Set<Variable> globals;

  JavaInputs(Procedure procedure, JavaDialect dialect) {
    this.procedure = procedure;
    this.dialect = dialect;
    this.globals = procedure.globals().stream().map(Global::variable).collect(Collectors.toSet());
  }

  /**
   * All that a block reads and writes, with what the estimates of its parallel loops read, and the
   * widths that stand in the subscripts of its flat arrays.
   */
  Set<Variable> mentioned(List<Stmt> block) {
    Set<Variable> found = Stmts.read(block);
    found.addAll(Stmts.written(block));
    // The methods of a whole program have neither, and are many.
    if (!(dialect instanceof WholeDialect)) {
      found.addAll(Usage.mentioned(block));
      found.addAll(inSubscripts(block));
    }
    return found;
  }

  /** What the subscripts of a block read, as they are printed. */
  List<Variable> inSubscripts(List<Stmt> block) {
    return Usage.accesses(block).stream()
        .flatMap(load -> dialect.subscripts(load).stream())
        .flatMap(subscript -> Exprs.loads(subscript).stream())
        .map(Expr.Load::variable)
        .toList();
  }

  /** The outer variables that the code of a block names. */
  List<Variable> of(List<Stmt> block) {
    Set<Variable> own = Stmts.declared(block);
    return mentioned(block).stream()
        .flatMap(this::behind)
        .filter(variable -> !own.contains(variable) && !globals.contains(variable))
        .distinct()
        .toList();
  }

  /** The outer scalars that a block changes, but for those that stand in arrays of one element. */
  List<Variable> changedBy(List<Stmt> block) {
    Set<Variable> own = Stmts.declared(block);
    return Stmts.written(block).stream()
        .filter(one -> !own.contains(one) && one.isScalar() && dialect.dimensions(one) == 0)
        .toList();
  }

  /** A length is read from its array. */
  private Stream<Variable> behind(Variable variable) {
    return dialect.isLength(variable)
        ? procedure.parts().stream()
            .map(Parameter.Plain::variable)
            .filter(array -> dialect.name(array).equals(dialect.name(variable)))
        : Stream.of(variable);
  }
}
