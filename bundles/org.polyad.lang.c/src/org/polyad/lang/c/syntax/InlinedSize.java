package org.polyad.lang.c.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Guesses from names alone how many statements inlining would add to a function. */
public final class InlinedSize {
  private final Map<String, Subroutine> functions = new HashMap<>();
  private final Map<Subroutine, Double> known = new HashMap<>();

  private InlinedSize(Program program) {
    program.functions().forEach(function -> functions.putIfAbsent(function.name(), function));
  }

  public static InlinedSize of(Program program) {
    return new InlinedSize(program);
  }

  /** Nothing for a name that no file defines. */
  public double ofCalls(String name) {
    return Optional.ofNullable(functions.get(name)).map(this::calls).orElse(0.0);
  }

  private double calls(Subroutine function) {
    return Syntax.find(function.definition(), IASTIdExpression.class).stream()
        .flatMap(use -> Optional.ofNullable(functions.get(use.getName().toString())).stream())
        .mapToDouble(this::whole)
        .sum();
  }

  /** With its own statements. A recursive call adds nothing. */
  public double whole(Subroutine function) {
    if (!known.containsKey(function)) {
      known.put(function, 0.0);
      known.put(
          function,
          Syntax.find(function.definition(), IASTStatement.class).size() + calls(function));
    }
    return known.getOrDefault(function, 0.0);
  }
}
