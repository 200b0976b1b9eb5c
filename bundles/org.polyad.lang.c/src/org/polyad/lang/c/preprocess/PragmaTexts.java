package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** The words of the pragmas that are left for the parser, as the compiler takes them. */
final class PragmaTexts {
  private final Build build;
  private final MacroTable table;
  private final Set<String> alwaysUsed;
  private final List<String> directives = new ArrayList<>();
  private final List<String> operators = new ArrayList<>();

  /** The names in Polyad's own pragmas are added to those that are {@code alwaysUsed}. */
  PragmaTexts(Build build, MacroTable table, Set<String> alwaysUsed) {
    this.build = build;
    this.table = table;
    this.alwaysUsed = alwaysUsed;
  }

  List<String> directives() {
    return directives;
  }

  List<String> operators() {
    return operators;
  }

  void addDirective(Text text, Line line, Supplier<Section> sections) {
    directives.add(spell(line.operands(), text, sections));
  }

  /** Each _Pragma in a piece of code and its macros. */
  void addOperators(Text text, Line line, Supplier<Section> sections) {
    List<Token> tokens = new Expander(table::get, text.span(line)).expand(text.lexer(line).rest());
    for (int at = 0; at + 2 < tokens.size(); at++) {
      if (tokens.get(at).is("_Pragma")) {
        String operand =
            tokens
                .get(at + 2)
                .text()
                .replaceAll("^\\w*\"|\"$", "")
                .replaceAll("\\\\([\"\\\\])", "$1");
        if (operand.matches("\\s*(push_macro|pop_macro|once)\\b.*")) {
          throw Rejection.at(
              new Span(
                  text.file(),
                  Math.max(line.start(), text.characters().indexOf("_Pragma", line.start())),
                  1),
              "Polyad does not follow _Pragma(" + operand + ")",
              "write #pragma");
        }
        operators.add(spell(Lexer.tokens(operand), text, sections));
      }
    }
  }

  /** OpenMP's pragmas take macros, and are nothing to a compiler that has no OpenMP. */
  private String spell(List<Token> words, Text text, Supplier<Section> sections) {
    String family = words.isEmpty() ? "" : words.getFirst().text();
    if ("polyad".equals(family)) {
      words.forEach(word -> alwaysUsed.add(word.text()));
    }
    if (!"omp".equals(family) || text.isGenerated()) {
      return Token.spell(words);
    }
    Section section = sections.get();
    Answer openMp = build.openMp();
    if (openMp instanceof Answer.No no) {
      if (!no.key().isEmpty()) {
        section.decisions.add(
            new Decision.OfMacro(Names.OPENMP, no, section.span(), false, Optional.empty()));
      }
      return "";
    }
    Expander expander =
        new Expander(
            name -> {
              table.get(name).ifPresent(macro -> section.tested.add(name));
              return table.get(name);
            },
            section.span());
    return "omp " + Token.spell(expander.expand(words.subList(1, words.size())));
  }
}
