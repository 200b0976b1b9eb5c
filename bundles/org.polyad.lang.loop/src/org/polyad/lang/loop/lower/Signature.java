package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Names;
import org.polyad.lang.loop.xtext.tree.Expression;
import org.polyad.lang.loop.xtext.tree.Formal;
import org.polyad.lang.loop.xtext.tree.Kernel;
import org.polyad.lang.loop.xtext.tree.Name;

/** Lowers a kernel's parameters, result and assumptions, and has its body lowered. */
final class Signature {
  private final Frame frame;
  private final Kernel kernel;
  private final Expressions expressions;

  Signature(Frame frame, Kernel kernel) {
    this.frame = frame;
    this.kernel = kernel;
    this.expressions = new Expressions(frame);
  }

  Procedure procedure() {
    // Scalars go first, so that an extent may name one that comes later.
    Map<Formal, Parameter> lowered = new HashMap<>();
    kernel.getParameters().stream()
        .filter(formal -> formal.getExtents().isEmpty())
        .forEach(formal -> lowered.put(formal, parameter(formal)));
    kernel.getParameters().forEach(formal -> lowered.computeIfAbsent(formal, this::parameter));
    Optional<Variable> result =
        Optional.ofNullable(kernel.getResult())
            .map(type -> Variable.scalar("result", Frame.typeNamed(type), Span.NONE));
    List<Stmt> body =
        frame.block(
            () -> {
              kernel
                  .getAssumptions()
                  .forEach(assumption -> frame.attempt(() -> assume(assumption)));
              kernel.getParameters().forEach(this::copyIfChanged);
              new Statements(frame, kernel, result).body();
            });
    return new Procedure(
        kernel.getName().getText(),
        kernel.getParameters().stream().map(lowered::get).toList(),
        result,
        List.of(),
        body,
        frame.span(kernel.getName()));
  }

  private Parameter parameter(Formal formal) {
    Name name = formal.getName();
    List<Optional<Expr>> extents = new ArrayList<>();
    for (Expression extent : formal.getExtents()) {
      extents.add(Optional.of(frame.attempt(() -> extent(extent), Exprs.integer(1))));
    }
    Variable variable =
        new Variable(
            name.getText(),
            Frame.typeNamed(formal.getType()),
            extents,
            Variable.Layout.FLAT,
            frame.span(name));
    frame.bind(name, variable, !Names.isOutput(formal));
    if (formal.getIntent() != null) {
      return new Parameter.Plain(
          variable, Intent.valueOf(formal.getIntent().toUpperCase(Locale.ROOT)), true, false);
    }
    if (!extents.isEmpty()) {
      frame.report(
          frame.error(
              name,
              "the array " + name.getText() + " has no intent",
              "write in, out or inout before its type"));
      return new Parameter.Plain(variable, Intent.INOUT, true, false);
    }
    return Parameter.Plain.byValue(variable);
  }

  private Expr extent(Expression extent) {
    Piece<Expr> lowered = frame.capture(() -> expressions.extent(extent));
    if (!lowered.statements().isEmpty() || !frame.facts().isStable(lowered.value())) {
      throw frame.error(
          extent,
          "the extent of a parameter must be a formula in int parameters that are neither out nor inout",
          "pass the extent as an int parameter");
    }
    return lowered.value();
  }

  private void assume(Expression assumption) {
    Piece<Expr> condition = frame.capture(() -> expressions.condition(assumption));
    if (!Stmts.declared(condition.statements())
        .containsAll(Stmts.written(condition.statements()))) {
      throw frame.error(
          assumption, "an assumption cannot change a parameter", "make the call in the body");
    }
    condition.statements().forEach(frame::add);
    String message = kernel.getName().getText() + " assumes " + frame.text(assumption);
    frame.add(new Stmt.Require(condition.value(), message, frame.span(assumption)));
  }

  /** Extents and callers rely on an int parameter keeping its value, so the body changes a copy. */
  private void copyIfChanged(Formal formal) {
    Name name = formal.getName();
    Variable variable = frame.variable(name);
    if (formal.getIntent() == null
        && variable.isScalar()
        && variable.type() == Type.INT
        && frame.names().isChanged(frame.symbol(name))) {
      frame.bind(
          name,
          frame.copy(name.getText(), Exprs.load(variable), frame.span(formal)).variable(),
          false);
    }
  }
}
