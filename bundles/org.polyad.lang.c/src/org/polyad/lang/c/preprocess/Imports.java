package org.polyad.lang.c.preprocess;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Token.Kind;

/**
 * Finds the macros of the compiler and of unread headers that the code uses, such as
 * __STDC_VERSION__ or LDBL_MAX, and takes over those that are constants.
 */
final class Imports {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "_[A-Z][a-z]\\w*|__(builtin_|polyad_|has_|[a-z]+_*$|(FILE|LINE|DATE|TIME|COUNTER|FUNCTION|PRETTY_FUNCTION|VA_ARGS|VA_OPT|STDC)__).*");
  private static final Pattern TYPE =
      Pattern.compile("(un)?signed|char|short|int|long|float|double");

  private final MacroTable table;
  private final Build build;
  private final Map<String, String> constants = new LinkedHashMap<>();
  private final Set<String> seen = new HashSet<>();
  private Prelude seenAfter = Prelude.EMPTY;

  Imports(MacroTable table, Build build) {
    this.table = table;
    this.build = build;
  }

  Map<String, String> constants() {
    return constants;
  }

  /**
   * Looks at a piece of code and the macros that it uses.
   *
   * @param sections makes the section for a use
   * @return whether the code may hold a _Pragma
   */
  boolean scan(Text text, Line code, Function<Line, Section> sections, Inquiry.Finder finder) {
    if (!table.prelude().equals(seenAfter)) {
      seenAfter = table.prelude();
      seen.retainAll(constants.keySet());
    }
    Set<String> visited = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>();
    Lexer lexer = text.lexer(code);
    for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
      if (token.isName()) {
        pending.add(token.text());
      }
      while (!pending.isEmpty()) {
        String name = pending.remove();
        if (!visited.add(name)) {
          continue;
        }
        table.get(name).ifPresent(macro -> macro.names().forEach(pending::add));
        if (!table.settles(name) && seen.add(name) && mayBeMacro(name) && !text.isGenerated()) {
          int end = token.offset() + token.text().length();
          take(name, new Line(Line.CODE, List.of(), token.offset(), end), sections, finder);
        }
      }
    }
    return visited.contains("_Pragma");
  }

  private boolean mayBeMacro(String name) {
    boolean isConstant =
        name.startsWith("M_")
            || name.chars().noneMatch(Character::isLowerCase) && name.length() > 2;
    return !KEYWORD.matcher(name).matches()
        && (seenAfter.hasForeignHeader()
            || Names.isReserved(name) && name.startsWith("_")
            || isConstant && Names.isOfLibrary(name));
  }

  private void take(
      String name, Line place, Function<Line, Section> sections, Inquiry.Finder finder) {
    Answer answer = build.macro(name, table.prelude());
    // CDT has values of its own for the macros of the standard.
    if (answer instanceof Answer.No
        || !(answer instanceof Answer.Definition || name.startsWith("__STDC_"))) {
      return;
    }
    Section section = sections.apply(place);
    section.use = Optional.of(name);
    Span span = section.span();
    Inquiry inquiry = new Inquiry(table, build, finder, section, place);
    if (!(answer instanceof Answer.Definition definition)) {
      inquiry.valueOf(name);
      return;
    }
    List<Token> value = inquiry.expandAll(Lexer.tokens(name));
    if (value.stream()
        .noneMatch(token -> token.isName() && !TYPE.matcher(token.text()).matches())) {
      constants.put(name, Token.spell(value));
      return;
    }
    section.decisions.clear();
    section.exposed = false;
    Macro macro = Macro.parse(name + definition.parameters() + " " + definition.replacement());
    boolean onlyRenames =
        macro.names().findAny().isPresent() && macro.names().allMatch(name::equals);
    if (!onlyRenames && build.isForeign(name, table.prelude())) {
      section.doubt(
          Rejection.at(
              span,
              name + " is a macro of a header in the system's folders, which Polyad does not read",
              "name the header's folder with -I"));
    }
  }
}
