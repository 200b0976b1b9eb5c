package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /** The nearest guess on which it is read at all. */
  Optional<Rejection> inheritedDoubt() {
    return doubt.or(() -> parent.flatMap(Section::inheritedDoubt));
  }

  void includes(String file) {
    files.add(file);
    parent.ifPresent(outer -> outer.includes(file));
  }

  /** Whether it only hides OpenMP's pragmas, which mean the same where they stand bare. */
  boolean onlyHidesOpenMp() {
    return lines.stream()
        .allMatch(
            line ->
                line.opens()
                    || line.directive().matches("el.*|endif")
                    || line.is("pragma") && !"polyad".equals(line.subject())
                    || line.includes() && Token.spell(line.operands()).matches(".omp\\.h."));
  }
}
