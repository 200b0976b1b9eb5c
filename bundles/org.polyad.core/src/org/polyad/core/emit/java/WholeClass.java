package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Rejection;

/** Prints the methods of a program that was not inlined, and the run that they share. */
final class WholeClass {
  /** The JVM's limit, where a double or a long takes two. */
  private static final int MOST_WORDS = 255;

  private final Routine routine;
  private final WholeProgram program;
  private final JavaHelpers helpers;
  private final WholeMembers members;
  private final Map<String, Routine> kernels = new LinkedHashMap<>();
  private final JavaMethods parts = new JavaMethods(0);

  WholeClass(Routine routine, JavaHelpers helpers, String packageName, String className) {
    this.routine = routine;
    this.program = routine.whole().orElseThrow();
    this.helpers = helpers;
    this.members = new WholeMembers(routine, helpers, packageName, className);
    routine.kernels().forEach(kernel -> kernels.put(kernel.procedure().name(), kernel));
  }

  /**
   * The public method comes first.
   *
   * @param head of that method, which has these parameters
   */
  List<String> methods(String head, List<String> parameters) {
    List<String> all = new ArrayList<>();
    for (Subprogram subprogram : program.subprograms()) {
      JavaDialect.requireFunctions(subprogram.body());
      all.add(all.isEmpty() ? door(subprogram, head, parameters) : method(subprogram));
    }
    all.addAll(parts.members());
    all.replaceAll(SharedLines::in);
    kernels.values().forEach(kernel -> all.addAll(JavaEmitter.privateMethods(kernel, helpers)));
    helpers.run(routine.request(), !kernels.isEmpty(), !CallGraph.addressed(program).isEmpty());
    return all;
  }

  private String door(Subprogram door, String head, List<String> names) {
    JavaUnit unit = unit(door, routine.procedure().name(), true);
    List<Parameter.Plain> parameters = unit.procedure().parts();
    for (int at = 0; at < names.size(); at++) {
      unit.names().claim(names.get(at));
      unit.dialect().bind(parameters.get(at).variable(), names.get(at));
    }
    return print(unit, new Code(), head);
  }

  private String method(Subprogram subprogram) {
    JavaUnit unit = unit(subprogram, members.method(subprogram.callee()), false);
    Procedure procedure = unit.procedure();
    List<Variable> parameters = procedure.parts().stream().map(Parameter.Plain::variable).toList();
    if (parameters.stream().mapToInt(one -> unit.typeOf(one).matches("double|long") ? 2 : 1).sum()
        > MOST_WORDS) {
      throw Rejection.at(
          subprogram.span(),
          "with their derivatives, this method's parameters are more than Java allows",
          "pass some of them in an array");
    }
    parameters.stream()
        .sorted(Comparator.comparing(one -> !one.span().isKnown()))
        .forEach(unit::declare);
    Code code = new Code();
    code.comment(SourceLines.of(List.of(new Stmt.Require(Exprs.TRUE, "", subprogram.span()))));
    return print(
        unit,
        code,
        "private static "
            + procedure.result().map(unit::typeOf).orElse("void")
            + " "
            + procedure.name()
            + parameters.stream()
                .map(unit::declarator)
                .collect(Collectors.joining(", ", "(", ")")));
  }

  private JavaUnit unit(Subprogram subprogram, String name, boolean isDoor) {
    WholeDialect dialect = new WholeDialect(helpers, members);
    Procedure procedure =
        new WholeReferences(dialect, routine.request(), kernels)
            .procedure(subprogram, name, isDoor);
    Names names = new Names(members::isReserved);
    names.open(procedure.body());
    return JavaUnit.of(procedure, names, helpers, dialect);
  }

  private String print(JavaUnit unit, Code code, String head) {
    code.open(head);
    JavaStatements.method(unit, code, parts);
    code.close();
    return code.toString();
  }
}
