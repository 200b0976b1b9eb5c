package org.polyad.core.emit.text;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** The comment that tells callers what to seed, what to zero and what comes back. */
public final class CallerGuide {
  private static final int LABEL_WIDTH = 12;
  private static final int TEXT_WIDTH = LineBreaker.WIDTH - " * ".length();

  private static final String NUMBERING =
      " An array has a row or a column for each element, in the order of its subscripts.";

  private final Routine routine;
  private final Function<Parameter, String> names;
  private final String original;
  private final Set<Variable> written;
  private final Map<Topic, List<String>> entries = new EnumMap<>(Topic.class);

  private enum Topic {
    PASS("Pass:"),
    SEED("Seed:"),
    ZERO("Zero:"),
    COMES_BACK("Comes back:");

    private final String label;

    Topic(String label) {
      this.label = label;
    }
  }

  /** Takes the names that the parameters have in the signature. */
  public CallerGuide(Routine routine, Function<Parameter, String> names) {
    this.routine = routine;
    this.names = names;
    this.original = routine.original().name();
    this.written = new HashSet<>(Stmts.written(routine.original().body()));
    written.retainAll(routine.original().outputs());
    for (int at = 0; at < routine.roles().size(); at++) {
      Parameter parameter = routine.procedure().parameters().get(at);
      String name = names.apply(parameter);
      switch (routine.roles().get(at)) {
        case Role.Original kept -> {}
        case Role.Seed seed -> add(Topic.SEED, name + ", with the adjoint of the result");
        case Role.Result result ->
            add(Topic.COMES_BACK, "*" + name + ", the result of " + original);
        case Role.Added(String meaning) ->
            add(
                parameter.parts().getFirst().byAddress() ? Topic.COMES_BACK : Topic.PASS,
                name + ", " + meaning);
        case Role.Derivative(Parameter of, Routine.Kind kind) -> {
          if (of instanceof Parameter.Struct struct
              && (parameter instanceof Parameter.Plain || isChosenByMember(struct))) {
            members(struct, parameter, kind);
          } else {
            derivative(name, of, kind);
          }
        }
      }
    }
    if (routine.procedure().result().isPresent()) {
      boolean tangent = routine.roles().stream().anyMatch(Role.Result.class::isInstance);
      add(
          Topic.COMES_BACK,
          "as the return value, "
              + (tangent ? "the tangent of the result" : "the result of " + original));
    }
  }

  private boolean isChosenByMember(Parameter.Struct struct) {
    return Stream.concat(routine.wrt().stream(), routine.of().stream())
        .anyMatch(name -> name.startsWith(struct.name() + "."));
  }

  /** A member's derivative is in a struct, or is a parameter of its own. */
  private void members(Parameter.Struct of, Parameter derivative, Routine.Kind kind) {
    String name = names.apply(derivative);
    for (Parameter.Member member : of.members()) {
      if (member.part().variable().type().isReal()) {
        derivative(
            derivative instanceof Parameter.Plain
                ? name
                : Parameter.Member.name(name, member.path()),
            member.part(),
            kind);
      }
    }
  }

  private void derivative(String name, Parameter of, Routine.Kind kind) {
    boolean changes = of.parts().stream().anyMatch(part -> written.contains(part.variable()));
    switch (kind) {
      case ADJOINT -> adjoint(name, of.name(), changes);
      case TANGENT -> tangent(name, of.name(), changes);
      case PRODUCT -> product(name, of.name(), changes);
    }
  }

  private void adjoint(String name, String subject, boolean changes) {
    boolean independent = Selection.covers(routine.wrt(), subject);
    if (independent && !changes) {
      add(Topic.ZERO, name + ", unless you want to add to what it holds");
      add(Topic.COMES_BACK, name + ", increased by the gradient with respect to " + subject);
      return;
    }
    if (Selection.covers(routine.of(), subject)) {
      add(Topic.SEED, name + ", with the adjoint of the final " + subject);
    } else {
      add(Topic.ZERO, name);
    }
    add(
        Topic.COMES_BACK,
        name
            + (independent
                ? ", the gradient with respect to the initial " + subject
                : ", with unspecified values"));
  }

  private void tangent(String name, String subject, boolean changes) {
    if (Selection.covers(routine.wrt(), subject)) {
      add(Topic.SEED, name + ", with the tangent of " + (changes ? "the initial " : "") + subject);
    } else {
      add(Topic.ZERO, name);
    }
    if (changes) {
      add(
          Topic.COMES_BACK,
          name
              + (Selection.covers(routine.of(), subject)
                      && routine.request().mode() == Request.Mode.TANGENT
                  ? ", the tangent of the final " + subject
                  : ", with unspecified values"));
    }
  }

  private void product(String name, String subject, boolean changes) {
    boolean independent = Selection.covers(routine.wrt(), subject);
    boolean adds = independent && !changes;
    add(Topic.ZERO, name + (adds ? ", unless you want to add to what it holds" : ""));
    add(
        Topic.COMES_BACK,
        name
            + (independent
                ? (adds ? ", increased by" : ",") + " the product's elements for " + subject
                : ", with unspecified values"));
  }

  private void add(Topic topic, String text) {
    entries.computeIfAbsent(topic, key -> new ArrayList<>()).add(text);
  }

  public String comment() {
    List<String> lines = new ArrayList<>(fill(summary(), TEXT_WIDTH));
    if (routine.request().mode() != Request.Mode.PRIMAL && !entries.isEmpty()) {
      lines.add("");
      entries.forEach(
          (topic, texts) -> {
            List<String> rows =
                texts.stream()
                    .flatMap(text -> fill(text, TEXT_WIDTH - LABEL_WIDTH).stream())
                    .toList();
            for (int row = 0; row < rows.size(); row++) {
              String label = row == 0 ? topic.label : "";
              lines.add(label + " ".repeat(LABEL_WIDTH - label.length()) + rows.get(row));
            }
          });
    }
    lines.add("");
    lines.addAll(
        fill(
            (!routine.request().gradientOnly()
                    ? "The arguments of " + original + " end as " + original + " leaves them."
                    : "The arrays that " + original + " writes end with unspecified values.")
                + globals()
                + " An array that is written must not overlap another, but inputs that are only read may share one derivative.",
            TEXT_WIDTH));
    return lines.stream()
        .map(line -> (" * " + line).stripTrailing())
        .collect(Collectors.joining("\n", "/*\n", "\n */"));
  }

  private String globals() {
    return routine.original().externs().stream()
            .map(Global.Extern::variable)
            .anyMatch(written::contains)
        ? " Globals end as " + original + " leaves them."
        : "";
  }

  private String summary() {
    String subject =
        original
            + ": derivatives of "
            + listed(routine.of())
            + " with respect to "
            + listed(routine.wrt())
            + ".";
    return switch (routine.request().mode()) {
      case ADJOINT -> "The adjoint of " + subject + directions("Each adjoint and each seed");
      case TANGENT -> "The tangent of " + subject + directions("Each tangent");
      case HESSIAN ->
          "The Hessian of "
              + original
              + " times the direction that the tangents hold: second derivatives of "
              + listed(routine.of())
              + ", weighted by the seeds, with respect to "
              + listed(routine.wrt())
              + "."
              + directions("Each tangent and each product");
      case JACOBIAN -> "The Jacobian of " + subject + NUMBERING;
      case SPARSE_JACOBIAN -> "The Jacobian, in compressed rows, of " + subject + NUMBERING;
      case PRIMAL -> "Computes what " + original + " computes.";
    };
  }

  /** The number of directions is the last parameter. */
  private String directions(String holders) {
    return routine.request().manyDirections()
        ? " "
            + holders
            + " holds all directions of an element side by side: direction k of element i is at [i * "
            + names.apply(routine.procedure().parameters().getLast())
            + " + k]."
        : "";
  }

  private static String listed(List<String> names) {
    return Comments.listed(
        names.stream().map(name -> Request.RESULT.equals(name) ? "the result" : name).toList());
  }

  private static List<String> fill(String text, int width) {
    return Comments.fill(Comments.harmless(text), width);
  }
}
