package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Answer.Definition;
import org.polyad.lang.c.preprocess.Answer.No;
import org.polyad.lang.c.preprocess.Answer.Unknown;
import org.polyad.lang.c.preprocess.Answer.Yes;

/**
 * The questions that one directive raises. What the program does not settle goes to the build, and
 * the section keeps the answers. Where there is none it guesses, and the section keeps the error,
 * which counts only if the function turns out to depend on that section.
 */
final class Inquiry implements Condition.Context {
  /** Operators and macros that every compiler has, and none lists. */
  private static final Set<String> BUILT_IN =
      Set.of(
          "__has_include __has_include_next __FILE__ __LINE__ __DATE__ __TIME__ __TIMESTAMP__ __COUNTER__ __INCLUDE_LEVEL__ __BASE_FILE__ _Pragma"
              .split(" "));

  /** Finds a header, for {@code __has_include} or, if told so, for {@code __has_include_next}. */
  interface Finder {
    Optional<Headers.Found> find(Headers.Name name, boolean next);
  }

  private final MacroTable table;
  private final Build build;
  private final Finder finder;
  private final Section section;
  private final Line line;
  private final Span span;
  private final Map<String, Answer> answers = new HashMap<>();
  private final List<Decision> decisions = new ArrayList<>();
  private boolean onlyOfCompiler = true;

  Inquiry(MacroTable table, Build build, Finder finder, Section section, Line line) {
    this.table = table;
    this.build = build;
    this.finder = finder;
    this.section = section;
    this.line = line;
    this.span = section.home.text().span(line);
  }

  /** Whether the branch that the line opens is taken. */
  boolean test() {
    if (line.directive().endsWith("def")) {
      if (line.operands().isEmpty() || !line.operands().getFirst().isName()) {
        throw Rejection.at(span, "#" + line.directive() + " needs the name of a macro");
      }
      boolean defined = isDefined(line.subject());
      section.decisions.addAll(decisions);
      return defined != line.directive().endsWith("ndef");
    }
    String condition = Token.spell(line.operands()).replaceAll("(?<!\\w) | (?!\\w)", "");
    List<String> names = line.operands().stream().filter(Token::isName).map(Token::text).toList();
    onlyOfCompiler =
        names.stream()
            .filter(Predicate.not("defined"::equals))
            .allMatch(name -> Names.isReserved(name) && !table.settles(name));
    Optional<Boolean> recalled = onlyOfCompiler ? build.recall(condition) : Optional.empty();
    boolean holds = recalled.orElseGet(() -> Condition.holds(expand(line.operands()), this, span));
    boolean usesValue =
        decisions.stream()
            .anyMatch(
                one -> one instanceof Decision.OfMacro of && of.answer() instanceof Definition);
    if (recalled.isPresent() || onlyOfCompiler && usesValue) {
      section.tested.addAll(names);
      section.decisions.add(new Decision.OfCondition(condition, holds, span));
    } else {
      section.decisions.addAll(decisions);
    }
    return holds;
  }

  /** Expands a directive that is no condition. */
  List<Token> expandAll(List<Token> tokens) {
    List<Token> expanded = expand(tokens);
    decisions.stream()
        .filter(one -> !(one instanceof Decision.OfMacro of && of.answer() instanceof No))
        .forEach(section.decisions::add);
    return expanded;
  }

  private List<Token> expand(List<Token> tokens) {
    return new Expander(this::definition, span).expand(tokens);
  }

  private Optional<Macro> definition(String name) {
    section.tested.add(name);
    if (table.settles(name)) {
      onlyOfCompiler = false;
      return table.get(name);
    }
    if (!Names.isQuery(name) && answer(name) instanceof Definition known) {
      note(name, known);
      return Optional.of(Macro.parse(name + known.parameters() + " " + known.replacement()));
    }
    return Optional.empty();
  }

  @Override
  public boolean isDefined(String name) {
    section.tested.add(name);
    // The library hides some of its constants under -std=c99, and Polyad's headers never do.
    boolean optional = table.isStandard(name) && name.matches("M_.*|.*_TRUE_MIN");
    if (table.settles(name) && !optional) {
      return table.get(name).isPresent();
    }
    if (Names.isQuery(name) && !BUILT_IN.contains(name)) {
      return query("defined(" + name + ")");
    }
    Answer answer = answer(name);
    if (answer instanceof Unknown unknown) {
      return guess(name, "whether " + name + " is defined", unknown) || optional;
    }
    note(name, answer instanceof Definition known ? new Yes(known.key()) : answer);
    return !(answer instanceof No);
  }

  @Override
  public boolean isPlainName(String name) {
    return table.settles(name) || answer(name) instanceof No;
  }

  @Override
  public long valueOf(String name) {
    if ("__LINE__".equals(name)
        && section.home.text().lines().stream().noneMatch(Line::renumbers)) {
      onlyOfCompiler = false;
      return span.line();
    }
    if ("true".equals(name) && !table.settles(name)) {
      return query("true") ? 1 : 0;
    }
    Answer answer = table.settles(name) ? new No("") : answer(name);
    switch (answer) {
      case Unknown unknown -> {
        return guess(name, "the value of " + name, unknown) ? Integer.MAX_VALUE : 0;
      }
      case Yes ignored ->
          guess(
              name,
              "the value of " + name,
              new Unknown(
                  "only that it is defined is known",
                  "name your compiler in CC, or give it with -D"));
      case No no -> note(name, no, Optional.of("0"));
      case Definition ignored -> {
        // It names itself, or lacks its arguments.
      }
    }
    return 0;
  }

  @Override
  public boolean holds(String query, List<Token> operand) {
    onlyOfCompiler = false;
    if (!query.startsWith("__has_include")) {
      return query(query + "(" + Token.spell(operand) + ")");
    }
    Headers.Name name =
        Headers.Name.of(operand)
            .orElseThrow(() -> Rejection.at(span, query + " needs the name of a header"));
    section.tested.add(name.path());
    Optional<Headers.Found> found = finder.find(name, query.endsWith("_next"));
    return found.isPresent() && (!found.get().standard() || StandardHeaders.isOfC99(name.path()))
        || query(Headers.hasInclude(name));
  }

  @Override
  public boolean isCharUnsigned() {
    return build.cause(Quirk.UNSIGNED_CHAR).isPresent();
  }

  private boolean query(String condition) {
    Answer answer = section.home.text().isGenerated() ? new No("") : build.query(condition);
    if (answer instanceof Unknown unknown) {
      return guess(condition, "the value of " + condition, unknown);
    }
    if (!answer.equals(new No(""))) {
      decisions.add(new Decision.OfCondition(condition, answer instanceof Yes, span));
    }
    return answer instanceof Yes;
  }

  private Answer answer(String name) {
    return answers.computeIfAbsent(name, this::ask);
  }

  private Answer ask(String name) {
    if (BUILT_IN.contains(name)) {
      onlyOfCompiler = false;
      return new Yes("");
    }
    if ("__STDC__".equals(name)) {
      return new Definition("", "", "1");
    }
    boolean isOurs =
        name.startsWith("POLYAD_")
            || section.home.text().isGenerated() && !Names.isFree(name)
            || section.home.standard() && !"NDEBUG".equals(name);
    if (isOurs || "__cplusplus".equals(name)) {
      return new No("");
    }
    if (section.home.standard()) {
      return build.macro(name, Prelude.EMPTY);
    }
    section.exposed |= !Names.isReserved(name) || Names.isOfLibrary(name);
    return build.macro(name, table.prelude());
  }

  private void note(String name, Answer answer) {
    note(name, answer, Optional.empty());
  }

  private void note(String name, Answer answer, Optional<String> fallback) {
    String key = answer.key();
    if (!key.isEmpty()) {
      onlyOfCompiler &= key.equals(name);
      decisions.add(new Decision.OfMacro(name, answer, span, false, fallback));
    }
  }

  private boolean guess(String name, String question, Unknown unknown) {
    onlyOfCompiler = false;
    if (Names.OPENMP.equals(name) && section.onlyHidesOpenMp()) {
      return true;
    }
    Span place =
        line.operands().stream()
            .filter(token -> token.is(name))
            .findFirst()
            .map(token -> new Span(span.file(), token.offset(), name.length()))
            .orElse(span);
    section.doubt(
        Rejection.at(place, "cannot tell " + question + ": " + unknown.reason(), unknown.remedy()));
    return false;
  }
}
