package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Lowers the method that is differentiated: its parameters, its result and its body. */
record Signature(Lowering code) {
  Procedure procedure(MethodDeclaration method) {
    return code.within(
        method,
        method,
        () -> {
          List<Variable> variables = new ArrayList<>();
          Optional<Variable> result = result(method);
          List<Stmt> lowered =
              code.block(
                  () -> {
                    Sources.nodes(method.parameters(), SingleVariableDeclaration.class)
                        .forEach(parameter -> variables.add(parameter(parameter)));
                    result.ifPresent(variable -> code.results().put(method, variable));
                    code.exitable(method, () -> new Statements(code).lower(method.getBody()));
                  });
          List<Stmt> body = HandleResolver.resolve(code, lowered);
          Set<Variable> written = Stmts.written(body);
          List<Parameter> parameters =
              variables.stream()
                  .<Parameter>map(
                      variable ->
                          variable.isScalar()
                              ? Parameter.Plain.byValue(variable)
                              : new Parameter.Plain(
                                  variable,
                                  written.contains(variable) ? Intent.INOUT : Intent.IN,
                                  true,
                                  false))
                  .toList();
          return new Procedure(
              method.getName().getIdentifier(),
              parameters,
              result,
              List.copyOf(code.globals().values()),
              body,
              Sources.span(method.getName()));
        });
  }

  /**
   * The caller of a derivative passes only numbers and arrays of them, and gets at most a number.
   */
  static void requirePlain(MethodDeclaration method) {
    result(method);
    for (SingleVariableDeclaration parameter :
        Sources.nodes(method.parameters(), SingleVariableDeclaration.class)) {
      Trees.elementType(
          Optional.ofNullable(parameter.resolveBinding())
              .map(IVariableBinding::getType)
              .orElse(null),
          parameter);
    }
  }

  private static Optional<Variable> result(MethodDeclaration method) {
    ITypeBinding type = method.getReturnType2().resolveBinding();
    if (type != null && type.isArray()) {
      throw Sources.error(
          method.getReturnType2(),
          "the method that is differentiated cannot return an array",
          "take the array as a parameter, and fill it");
    }
    return type != null && "void".equals(type.getName())
        ? Optional.empty()
        : Optional.of(
            Variable.scalar("result", Trees.elementType(type, method.getReturnType2()), Span.NONE));
  }

  private Variable parameter(SingleVariableDeclaration declaration) {
    IVariableBinding binding = declaration.resolveBinding();
    if (binding != null && binding.getType().isArray()) {
      return array(declaration, binding);
    }
    Variable variable = code.bind(declaration);
    if (!variable.type().isReal() && code.isReassigned(declaration.resolveBinding())) {
      code.define(declaration, Exprs.load(variable));
    }
    return variable;
  }

  /** Rows may differ in length, so only an array of one dimension has an extent. */
  private Variable array(SingleVariableDeclaration declaration, IVariableBinding binding) {
    String name = binding.getName();
    int rank = binding.getType().getDimensions();
    Expr length = Exprs.load(new References(code).lengths(name, 0));
    // A Jacobian counts the elements, whether or not the method does.
    for (int depth = 1; depth < rank; depth++) {
      new References(code).lengths(name, depth);
    }
    Variable array =
        new Variable(
            name,
            Trees.elementType(binding.getType(), declaration),
            rank == 1 ? List.of(Optional.of(length)) : Collections.nCopies(rank, Optional.empty()),
            rank == 1 ? Variable.Layout.NESTED : Variable.Layout.ROWS,
            Sources.span(declaration.getName()));
    new References(code).bind(binding, new ArrayValue(array), Sources.span(declaration));
    return array;
  }
}
