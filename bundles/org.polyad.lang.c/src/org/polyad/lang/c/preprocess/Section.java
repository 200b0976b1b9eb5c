package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Lines whose reading took a decision: a conditional with all its branches, an include, or an
 * OpenMP pragma. It gathers what the decision rested on.
 */
final class Section {
  final Headers.Found home;
  final List<Line> lines;
  final Optional<Section> parent;

  /** The macros that were looked up. */
  final Set<String> tested = new HashSet<>();

  /** The files that were included from it. */
  final Set<String> files = new HashSet<>();

  final List<Decision> decisions = new ArrayList<>();

  /** Present if it was read on a guess. */
  Optional<Rejection> doubt = Optional.empty();

  /** Whether a header that Polyad does not read could have changed the decision. */
  boolean exposed;

  /** Present if it stands for the uses of one of the compiler's macros in the code. */
  Optional<String> use = Optional.empty();

  Section(Headers.Found home, List<Line> lines, Optional<Section> parent) {
    this.home = home;
    this.lines = lines;
    this.parent = parent;
  }

  Span span() {
    int start = lines.getFirst().start();
    return new Span(home.text().file(), start, lines.getLast().end() - start);
  }

  void doubt(Rejection rejection) {
    doubt = doubt.or(() -> Optional.of(rejection));
  }

  /** This one, and then those around it. */
  Stream<Section> outwards() {
    return Stream.concat(Stream.of(this), parent.stream().flatMap(Section::outwards));
  }

  /** Whether it is read, or read like this, on a guess. */
  boolean isGuessed() {
    return outwards().anyMatch(section -> section.doubt.isPresent());
  }

  void includes(String file) {
    outwards().forEach(section -> section.files.add(file));
  }

  /** Whether it only hides OpenMP's pragmas, which mean the same where they stand bare. */
  boolean onlyHidesOpenMp() {
    return lines.stream()
        .allMatch(
            line ->
                switch (line.directive()) {
                  case "pragma" -> !line.subject().matches("polyad|pack|.*_macro");
                  case "include" -> Token.spell(line.operands()).matches(".omp\\.h.");
                  case "define" -> definesPragma(line);
                  case Line.CODE -> isPragma(home.text().lexer(line).rest());
                  default -> line.opens() || line.directive().matches("el.*|endif");
                });
  }

  /** A macro that is a pragma in one branch, and at most nothing in another. */
  private boolean definesPragma(Line definition) {
    List<List<Token>> bodies =
        lines.stream()
            .filter(line -> line.is("define") && !line.operands().isEmpty())
            .filter(line -> line.subject().equals(definition.subject()))
            .map(line -> Macro.of(line.operands()).body())
            .filter(body -> !body.isEmpty())
            .toList();
    return !bodies.isEmpty() && bodies.stream().allMatch(Section::isPragma);
  }

  /** Also through a macro that makes a string of its argument, as in {@code DO(omp for)}. */
  private static boolean isPragma(List<Token> code) {
    return Token.spell(code).matches("(_Pragma ?\\(|\\w+ ?\\( ?omp )[^;]*\\)");
  }
}
