package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.text.Code;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;

/** Prints the function's definition: what comes before its statements, and after them. */
public final class CFunction {
  private final CUnit unit;
  private final CArrayTable arrays;

  /** What the test of overlap reads. */
  private final Set<Variable> tested;

  private final CSignature signature;
  private final CFailures failures;
  private final Code code;

  CFunction(CUnit unit, CArrayTable arrays) {
    this.unit = unit;
    this.arrays = arrays;
    this.tested = arrays.mentioned();
    this.signature = new CSignature(unit, arrays.survey().sums().kinds().keySet());
    this.failures = new CFailures(unit);
    this.code = unit.code();
  }

  /** The storage class, if there is one, ends in a blank. */
  void print(String storage) {
    Procedure procedure = unit.procedure();
    if (signature.confusesGcc()) {
      unit.preamble().use(CHelper.POINTER_PARAMETERS);
    }
    code.open(storage + signature.print(CSignature.Form.DEFINITION));
    for (Parameter parameter : procedure.parameters()) {
      code.lineIf(
          () ->
              parameter.parts().stream().noneMatch(part -> unit.dialect().isUsed(part.variable())),
          "(void)" + signature.name(parameter) + ";");
    }
    signature.checkStructs(failures);
    procedure.globals().forEach(this::global);
    SerialVersions.define(unit);
    code.blank();
    COverlap overlap = new COverlap(unit, failures, arrays);
    overlap.onEntry();
    for (int at = 0; at < procedure.parameters().size(); at++) {
      if (procedure.parameters().get(at) instanceof Parameter.Struct struct
          && unit.routine().roles().get(at)
              instanceof Routine.Role.Derivative(Parameter.Struct original, Routine.Kind kind)) {
        struct.members().forEach(member -> unlock(struct, member, original));
      }
    }
    CShorthands shorthands = new CShorthands(unit);
    shorthands.forMembers(arrays);
    shorthands.forCasts();
    code.blank();
    new CStatements(unit, failures).function(overlap);
    code.close();
  }

  private void global(Global global) {
    Variable variable = global.variable();
    switch (global) {
      case Global.Length length -> throw new IllegalArgumentException("C arrays have no length");
      case Global.Extern extern -> {
        if (unit.usage().mentions(variable) || tested.contains(variable)) {
          CGlobals.declare(unit, extern);
          if (extern.symbol().instances() != Global.Instances.ONE) {
            shareWithThreads(extern);
          }
        }
      }
      case Global.Tunable tunable -> define(unit, tunable);
      case Global.Table table -> {
        // Inside the function, a table may hide a name of libc, with which it would clash outside.
        if (unit.usage().mentions(variable) || tested.contains(variable)) {
          String head =
              "static const "
                  + unit.dialect().type(variable.type())
                  + " "
                  + unit.declare(variable, Access.DIRECT)
                  + unit.brackets(variable.extents());
          code.line(head + " = " + initializer(table.elements(), variable.extents()) + ";");
          unit.excuse(variable);
        }
      }
    }
  }

  /** By its name, each of the derivative's threads would find an object of its own. */
  private void shareWithThreads(Global.Extern local) {
    Variable variable = local.variable();
    String name = unit.names().fresh("own_" + variable.name());
    code.lineIf(
        () -> unit.dialect().isUsed(variable),
        CGlobals.declarator(unit, local, "(*const " + name + ")")
            + " = &"
            + local.symbol().name()
            + ";");
    unit.dialect().bind(variable, new Binding("(*" + name + ")", Access.DIRECT));
  }

  /** A macro, unless the user has defined it. */
  public static void define(CUnit unit, Global.Tunable tunable) {
    String name = tunable.variable().name();
    if (name.equals("POLYAD_" + CHelper.MIN_PARALLEL_WORK)) {
      unit.preamble().use(CHelper.MIN_PARALLEL_WORK);
    } else {
      unit.preamble()
          .declare(
              "/* %s */\n#ifndef %s\n#define %s %d\n#endif"
                  .formatted(tunable.meaning(), name, name, tunable.value()));
    }
    unit.dialect().bind(tunable.variable(), new Binding(name, Access.DIRECT));
  }

  private String initializer(List<Expr> elements, List<Optional<Expr>> extents) {
    if (extents.isEmpty()) {
      return unit.printer().converted(elements.getFirst()).code();
    }
    List<Optional<Expr>> inner = extents.subList(1, extents.size());
    int row =
        inner.stream()
            .mapToInt(extent -> (int) ((IntConst) extent.orElseThrow()).value())
            .reduce(1, Math::multiplyExact);
    StringJoiner rows = new StringJoiner(", ", "{", "}");
    for (int start = 0; start < elements.size(); start += row) {
      rows.add(initializer(elements.subList(start, start + row), inner));
    }
    return rows.toString();
  }

  /**
   * Reaches a derivative through a pointer of its own where the struct's type calls the member
   * const.
   */
  private void unlock(Parameter.Struct struct, Parameter.Member member, Parameter.Struct original) {
    Variable variable = member.part().variable();
    boolean constant =
        Stream.concat(Stream.of(member), original.members().stream())
            .anyMatch(
                other -> other.path().equals(member.path()) && other.part().intent() == Intent.IN);
    if (unit.usage().writes(variable) == 0 || !constant && !struct.readOnly()) {
      return;
    }
    if (member.isInterleaved()) {
      if (!member.array().isEmpty()) {
        unit.dialect()
            .bind(variable, new Binding(unit.dialect().place(variable).name(), Access.UNLOCKED));
      }
      return;
    }
    Access access = unit.dialect().place(variable).access();
    String path = (variable.isScalar() ? "&" : "") + unit.dialect().base(variable);
    String name =
        unit.names().fresh(signature.name(struct) + "_" + member.path().replace("->", "_"));
    boolean rows = variable.layout() == Variable.Layout.NESTED && variable.rank() > 1;
    String stars = variable.layout() == Variable.Layout.ROWS ? "*".repeat(variable.rank()) : "*";
    String before = unit.dialect().type(variable.type()) + (rows ? " (*" : " " + stars);
    String after = rows ? ")" + unit.brackets(variable.extents().subList(1, variable.rank())) : "";
    code.line(before + name + after + " = (" + before + after + ")" + path + ";");
    unit.dialect().bind(variable, new Binding(name, variable.isScalar() ? Access.POINTER : access));
  }
}
