package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.ExpressionPrinter;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.StatementPrinter;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** One C file in the making, which its printers share. */
public record CUnit(
    Routine routine, Usage usage, Names names, CPreamble preamble, CDialect dialect, Code code) {
  static CUnit of(Routine routine) {
    return of(routine, new CPreamble());
  }

  /** For one of several functions in a file. */
  static CUnit of(Routine routine, CPreamble preamble) {
    Procedure procedure = routine.procedure();
    Names names = new Names(CWords.reservedIn(procedure));
    names.open(StatementPrinter.withResult(procedure));
    return new CUnit(
        routine, new Usage(procedure.body()), names, preamble, new CDialect(preamble), new Code());
  }

  public Procedure procedure() {
    return routine.procedure();
  }

  public ExpressionPrinter printer() {
    return dialect.printer();
  }

  /** Whether a statement is a loop that starts threads, unless it stands in another such loop. */
  boolean isOnThreads(Stmt stmt) {
    return routine.request().parallel()
        && stmt instanceof Stmt.For loop
        && loop.execution() instanceof Execution.Threads;
  }

  /** Names a local until the current scope ends. */
  public String declare(Variable variable, CDialect.Access access) {
    String name = names.declare(variable);
    dialect.bind(variable, new CDialect.Binding(name, access));
    return name;
  }

  /** Keeps compilers from warning, should nothing turn out to use the variable. */
  void excuse(Variable variable) {
    code.lineIf(() -> !dialect.isUsed(variable), "(void)" + dialect.place(variable).name() + ";");
  }

  /** Brackets for some extents, of which the first may be unknown. */
  String brackets(List<Optional<Expr>> extents) {
    return extents.stream()
        .map(
            extent -> "[" + extent.map(known -> printer().converted(known).code()).orElse("") + "]")
        .collect(Collectors.joining());
  }

  /** A message for POLYAD_FAIL, as a string that names the function. */
  public String message(String text) {
    return CLiterals.string(procedure().name() + ": " + text);
  }
}
