package org.polyad.lang.loop.editing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.polyad.core.report.Report;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.ParsedFile;
import org.polyad.lang.loop.syntax.Symbol;
import org.polyad.lang.loop.syntax.Token;
import org.polyad.lang.loop.xtext.tree.Assignment;
import org.polyad.lang.loop.xtext.tree.Formal;
import org.polyad.lang.loop.xtext.tree.Invocation;
import org.polyad.lang.loop.xtext.tree.Kernel;
import org.polyad.lang.loop.xtext.tree.Locals;
import org.polyad.lang.loop.xtext.tree.Name;
import org.polyad.lang.loop.xtext.tree.Return;

/**
 * What to say about a place.
 *
 * @param code a declaration or a statement
 * @param facts a sentence each
 */
public record Hover(Span span, String code, List<String> facts) {
  /**
   * Describes a name, or else the statement around an offset.
   *
   * @param reports may lack any kernel
   */
  public static Optional<Hover> at(ParsedFile file, Map<Kernel, Report> reports, int offset) {
    Token token = file.tokens().get(file.tokens().indexAt(offset + 1) - 1);
    if (offset < token.offset() || offset >= token.end()) {
      return Optional.empty();
    }
    Span span = token.in(file.source());
    Optional<Name> name = token.isWord() ? file.names().at(offset) : Optional.empty();
    if (name.isPresent()) {
      return file.names()
          .meaning(name.get())
          .map(
              symbol ->
                  new Hover(
                      span,
                      Descriptions.declaration(file, symbol),
                      facts(file, reports, name.get(), symbol)));
    }
    return file.errors().isEmpty()
        ? statementAt(file, offset)
            .map(
                statement ->
                    new Hover(span, file.text(statement), List.of(Domain.of(file, statement))))
        : Optional.empty();
  }

  /** A line for the code, and one for each fact. */
  public String text() {
    return facts.isEmpty() ? code : code + "\n" + String.join("\n", facts);
  }

  private static List<String> facts(
      ParsedFile file, Map<Kernel, Report> reports, Name name, Symbol symbol) {
    List<String> facts = new ArrayList<>();
    if (symbol.isVariable()) {
      facts.add(role(symbol));
      Span declared = file.span(symbol.name());
      Optional.ofNullable(reports.get(EcoreUtil2.getContainerOfType(name, Kernel.class))).stream()
          .flatMap(report -> report.variables().stream())
          .filter(variable -> variable.span().equals(declared))
          .findFirst()
          .ifPresent(variable -> facts.add(activity(variable)));
    }
    if (file.errors().isEmpty()
        && (symbol.kind() == Symbol.Kind.LABEL || file.names().isWrite(name))) {
      facts.add(Domain.of(file, name));
    }
    return facts;
  }

  private static String role(Symbol symbol) {
    String shape =
        symbol.rank() == 0
            ? "scalar"
            : symbol.rank() == 1 ? "array" : "array of " + symbol.rank() + " dimensions";
    if (symbol.declaration() instanceof Formal formal) {
      return "Parameter: "
          + (symbol.type().startsWith("i") ? "an " : "a ")
          + symbol.type()
          + " "
          + shape
          + switch (Objects.toString(formal.getIntent())) {
            case "in" -> " that is only read.";
            case "out" -> " that is written before it is read.";
            case "inout" -> " that is read and written.";
            default -> ", passed by value.";
          };
    }
    return symbol.kind() == Symbol.Kind.COUNTER ? "Loop counter: an int." : "Local " + shape + ".";
  }

  private static String activity(VariableFacts variable) {
    return switch (variable.status()) {
      case ACTIVE ->
          "Active: it depends on an input and affects an output."
              + (variable.needed() ? "" : " The derivative needs none of its values.");
      case VARIED -> "Not active: it depends on an input, but affects no output.";
      case USEFUL -> "Not active: it affects an output, but depends on no input.";
      case PASSIVE -> "Not active: it neither depends on an input nor affects an output.";
    };
  }

  /** The statement without a body that holds an offset. */
  private static Optional<EObject> statementAt(ParsedFile file, int offset) {
    List<? extends EObject> parts = file.kernels();
    while (true) {
      Optional<? extends EObject> around =
          parts.stream().filter(part -> file.holds(part, offset)).findFirst();
      if (around.isEmpty()) {
        return Optional.empty();
      }
      EObject part = around.get();
      if (part instanceof Assignment
          || part instanceof Invocation
          || part instanceof Return
          || part instanceof Locals) {
        return Optional.of(part);
      }
      parts = part.eContents();
    }
  }
}
