package org.polyad.diagram;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.polyad.core.inspect.Edge;
import org.polyad.core.inspect.Group;
import org.polyad.core.inspect.Inspection;
import org.polyad.core.inspect.Model;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.report.VariableFacts;
import org.polyad.diagram.scene.Ink;

/** The words and colours that all views share. */
public final class Terms {
  private Terms() {}

  public static String of(VariableFacts.Status status) {
    return switch (status) {
      case ACTIVE -> "active";
      case VARIED -> "only varied";
      case USEFUL -> "only useful";
      case PASSIVE -> "passive";
    };
  }

  public static String meaning(VariableFacts.Status status) {
    return switch (status) {
      case ACTIVE -> "depends on an independent and affects a dependent";
      case VARIED -> "depends on an independent, but affects no dependent";
      case USEFUL -> "affects a dependent, but depends on no independent";
      case PASSIVE -> "neither depends on an independent nor affects a dependent";
    };
  }

  public static Ink ink(VariableFacts.Status status) {
    return Ink.valueOf(status.name() + "_AREA");
  }

  static Ink ink(Conflict.Kind kind) {
    return Ink.valueOf(kind.name());
  }

  public static String of(Conflict.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  static String verb(Access.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT) + "s";
  }

  static String title(Model model) {
    return model.isAdjoint() ? "Adjoint " + model.name() : "Original " + model.name();
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Whether a loop's iterations can run at once, in a word or two. */
  static String verdict(Model model, Group loop) {
    List<Edge> carried = model.carriedBy(loop);
    boolean effects =
        loop.loop()
            .filter(
                found ->
                    found instanceof While
                        || Stmts.all(List.of(found)).stream().anyMatch(Invoke.class::isInstance))
            .isPresent();
    if (effects || carried.stream().anyMatch(edge -> edge.kind() != Conflict.Kind.REDUCTION)) {
      return "sequential";
    }
    return carried.isEmpty() ? "parallel" : "increments collide";
  }

  /** How the adjoint comes by a variable's values, with the memory that it takes. */
  public static String values(Inspection inspection, VariableFacts variable) {
    String text =
        inspection.values().stream()
            .filter(
                value ->
                    value.value().equals(variable.name())
                        || value.value().startsWith(variable.name() + "["))
            .map(
                value ->
                    switch (value.origin()) {
                      case MEMORY -> "kept in place";
                      case RECOMPUTED -> "recomputed";
                      case STORED -> "stored: " + value.memory();
                      case TAPED -> "on a tape: " + value.memory();
                    })
            .distinct()
            .collect(Collectors.joining("; "));
    if (text.isEmpty()) {
      return variable.needed() ? "through a value computed from it" : "not needed";
    }
    return text;
  }

  public static String linearity(VariableFacts variable) {
    if (variable.status() != VariableFacts.Status.ACTIVE) {
      return "";
    }
    return variable.linear() ? "linear" : "nonlinear";
  }
}
