package org.polyad.core.emit.java;

import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** One Java file in the making, which the printers of its methods share. */
record JavaUnit(
    Procedure procedure,
    Usage usage,
    Names names,
    JavaHelpers helpers,
    JavaDialect dialect,
    JavaInputs inputs,
    JavaSizes sizes) {
  static JavaUnit of(Procedure procedure, Names names, JavaHelpers helpers, JavaDialect dialect) {
    JavaInputs inputs = new JavaInputs(procedure, dialect);
    return new JavaUnit(
        procedure,
        new Usage(procedure.body()),
        names,
        helpers,
        dialect,
        inputs,
        new JavaSizes(stmt -> JavaOutline.of(stmt, inputs)));
  }

  /** The type of a variable, which may be a tape. */
  String typeOf(Variable variable) {
    return variable.layout() == Variable.Layout.TAPE
        ? helpers.tape(dialect.type(variable.type()))
        : dialect.typeOf(variable);
  }

  /** Names a local until the current scope ends. */
  String declare(Variable local) {
    // The length of a first row is named as in a[0].length.
    dialect.bind(
        local,
        local.name().contains("[0]")
            ? names.fresh(local.name().replace("[0]", "0"))
            : names.declare(local));
    return dialect.name(local);
  }

  /** A variable's type and its name. */
  String declarator(Variable variable) {
    return typeOf(variable) + " " + dialect.name(variable);
  }
}
