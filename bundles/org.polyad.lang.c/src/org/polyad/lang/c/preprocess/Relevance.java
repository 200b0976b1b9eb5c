package org.polyad.lang.c.preprocess;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.source.Span;

/**
 * Tells which conditionals a function depends on: those in or around the declarations that it
 * reaches, and those that in any branch define a name that it uses. Only these are recorded, and
 * only for these is a guess an error.
 */
public final class Relevance {
  /**
   * What a function reaches in one source.
   *
   * @param names all that the declarations mention, macros included
   * @param globals those of the names that are called, or declared outside functions
   * @param variables those of the globals that the program may change
   * @param bodies of all the source's functions, reached or not
   */
  public record Reach(
      Set<String> names,
      Set<String> globals,
      Set<String> variables,
      List<Span> declarations,
      List<Span> bodies) {}

  /** A macro may stand for one of these, as in {@code #define double float}. */
  private static final List<String> TYPE_WORDS =
      List.of("char", "short", "int", "long", "float", "double", "signed", "unsigned", "static");

  private final List<Section> sections;
  private final MacroTable table;
  private final Headers headers;
  private final Build build;
  private final Set<String> alwaysUsed;
  private final Set<Decision> searched;
  private final Map<Section, Contents> contents = new HashMap<>();
  private final Set<String> repeated = new HashSet<>();
  private boolean keepsIncludes;

  Relevance(
      List<Section> sections,
      MacroTable table,
      Headers headers,
      Build build,
      Set<String> alwaysUsed,
      Set<Decision> searched) {
    this.sections = sections;
    this.table = table;
    this.headers = headers;
    this.build = build;
    this.alwaysUsed = alwaysUsed;
    this.searched = searched;
  }

  /** Notes that the generated header repeats the source's includes, and these macros. */
  public void keepIncludes(Collection<String> macros) {
    keepsIncludes = true;
    repeated.addAll(macros);
  }

  /** Whether nothing from outside has had a say, as in most sources. */
  public boolean isTrivial() {
    return searched.isEmpty()
        && build.macros().isEmpty()
        && !build.mayHaveQuirks()
        && sections.stream().allMatch(one -> one.decisions.isEmpty() && one.doubt.isEmpty());
  }

  /** Refuses at the first guess, for a source that makes no sense as it was read. */
  public void requireNoGuess() {
    sections.stream().filter(section -> section.use.isEmpty()).forEach(Relevance::requireCertain);
  }

  private static void requireCertain(Section section) {
    if (section.doubt.isPresent()) {
      throw section.doubt.get();
    }
  }

  /**
   * What decided how these declarations were read. It adds the names that they depend on through
   * macros and conditions to those of the reach.
   *
   * @throws org.polyad.core.source.Rejection if they were read on a guess
   */
  public Set<Decision> decisions(Reach reach) {
    Set<String> names = reach.names();
    addWithReferences(names, alwaysUsed);
    addWithReferences(names, TYPE_WORDS);
    addWithReferences(names, List.copyOf(names));
    Set<String> decisive = new HashSet<>(names);
    Set<Section> changing = new HashSet<>(relevant(reach, false));
    changing.removeIf(
        section ->
            !contents(section).changesResults
                && Collections.disjoint(contents(section).idle, reach.globals()));
    changing.forEach(section -> addWithReferences(decisive, section.tested));
    List<Section> relevant = relevant(reach, true);
    relevant.forEach(Relevance::requireCertain);
    Set<Decision> decisions = new LinkedHashSet<>(searched);
    for (Section section : relevant) {
      section.decisions.forEach(
          decision -> decisions.add(described(decision, section, changing.contains(section))));
    }
    build
        .macros()
        .forEach(
            (head, replacement) -> {
              String name = head.replaceFirst("\\(.*", "");
              if (names.contains(name) || repeated.contains(head)) {
                decisions.add(new Decision.Given(head, replacement, decisive.contains(name)));
              }
            });
    return decisions;
  }

  /**
   * In the order of reading.
   *
   * @param withIncludes whether to add those that only choose which system headers come before a
   *     test, or which headers the generated one repeats
   */
  private List<Section> relevant(Reach reach, boolean withIncludes) {
    List<Section> open =
        sections.stream()
            .filter(
                one -> !one.tested.isEmpty() || !one.decisions.isEmpty() || one.doubt.isPresent())
            .filter(
                one -> !one.home.standard() || one.use.isPresent() || one.tested.contains("NDEBUG"))
            .toList();
    Set<Section> relevant = new HashSet<>();
    int known = -1;
    while (known < relevant.size()) {
      known = relevant.size();
      boolean exposedLater = false;
      boolean keyedLater = false;
      for (Section section : open.reversed()) {
        if (relevant.contains(section)
            || bears(section, reach)
            || exposedLater && contents(section).hasMissingHeader
            || withIncludes && choosesIncludes(section, exposedLater, keyedLater)) {
          section
              .outwards()
              .filter(relevant::add)
              .forEach(each -> addWithReferences(reach.names(), each.tested));
          exposedLater |= section.exposed;
          keyedLater |= section.decisions.stream().anyMatch(Relevance::dependsOnHeaders);
        }
      }
    }
    return open.stream().filter(relevant::contains).toList();
  }

  private static boolean dependsOnHeaders(Decision decision) {
    return decision instanceof Decision.OfMacro macro && !macro.answer().key().equals(macro.name());
  }

  private void addWithReferences(Set<String> names, Collection<String> more) {
    Deque<String> pending = new ArrayDeque<>(more);
    names.addAll(more);
    while (!pending.isEmpty()) {
      table.references(pending.remove()).stream().filter(names::add).forEach(pending::add);
    }
  }

  private boolean bears(Section section, Reach reach) {
    if (section.use.isPresent()) {
      return reach.names().contains(section.use.get());
    }
    Contents held = contents(section);
    Span span = section.span();
    return held.matters
        && (held.spills
            || isIncludedFromWithin(section, reach)
            || !Collections.disjoint(held.provided, reach.names())
            || !Collections.disjoint(held.declared, reach.globals())
                && reach.bodies().stream().noneMatch(body -> encloses(body, span))
            || !Collections.disjoint(held.mentioned, reach.variables())
            || reach.declarations().stream()
                .anyMatch(
                    other -> overlaps(span, other) || section.files.contains(other.file().name())));
  }

  private boolean choosesIncludes(Section section, boolean exposedLater, boolean keyedLater) {
    Contents held = contents(section);
    return held.hasForeignHeader && exposedLater
        || keyedLater
            && (held.hasStandardHeader || held.provided.stream().anyMatch(Names::isFeature))
        || keepsIncludes && section.parent.isEmpty() && hasKeptInclude(section);
  }

  private static boolean isIncludedFromWithin(Section section, Reach reach) {
    return section
        .outwards()
        .filter(outer -> outer.lines.getFirst().includes())
        .anyMatch(
            include ->
                reach.declarations().stream().anyMatch(one -> overlaps(include.span(), one)));
  }

  private static boolean hasKeptInclude(Section section) {
    return section.lines.stream()
        .anyMatch(line -> line.includes() && !Token.spell(line.operands()).contains("omp.h"));
  }

  private static boolean encloses(Span outer, Span inner) {
    return overlaps(outer, inner) && outer.offset() < inner.offset();
  }

  private static boolean overlaps(Span one, Span other) {
    return one.file().name().equals(other.file().name())
        && one.offset() < other.offset() + other.length()
        && other.offset() < one.offset() + one.length();
  }

  private Contents contents(Section section) {
    return contents.computeIfAbsent(section, key -> new Contents(section, headers));
  }

  private Decision described(Decision decision, Section section, boolean changesResults) {
    if (!(decision instanceof Decision.OfMacro macro) || !section.lines.getFirst().opens()) {
      return decision;
    }
    Optional<String> fallback =
        section.lines.stream()
            .filter(line -> line.is("define") && line.subject().equals(macro.name()))
            .map(line -> Macro.of(line.operands()).replacement())
            .findFirst()
            .or(macro::fallback);
    return new Decision.OfMacro(
        macro.name(), macro.answer(), macro.span(), changesResults, fallback);
  }
}
