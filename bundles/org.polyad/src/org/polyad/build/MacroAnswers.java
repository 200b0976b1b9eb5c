package org.polyad.build;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Decision;

/**
 * Answers about macros and conditions, as words: {@code !CUBIC}, {@code __linux__}, {@code
 * __SIZEOF_LONG__=8}, {@code if:__GNUC__>=4}, {@code unless:__GNUC__<4}. Where an answer depends on
 * the system's headers, a hash of their names follows the macro's: {@code M_PI@1c9e07aa}.
 */
record MacroAnswers(Map<String, Answer> macros, Map<String, Boolean> conditions) {
  static final MacroAnswers NONE = new MacroAnswers(Map.of(), Map.of());

  private static final Pattern MACRO =
      Pattern.compile("(!?)([^@!(=:]+(?:@\\w+)?)(?:(\\([^)]*\\))?=(.*))?");

  static MacroAnswers of(Collection<Decision> decisions) {
    MacroAnswers answers = new MacroAnswers(new HashMap<>(), new HashMap<>());
    for (Decision decision : decisions) {
      if (decision instanceof Decision.OfMacro macro) {
        answers.macros.merge(
            macro.answer().key(),
            macro.answer(),
            (known, next) -> known instanceof Answer.Definition ? known : next);
      } else if (decision instanceof Decision.OfCondition condition) {
        answers.conditions.put(condition.condition(), condition.holds());
      }
    }
    return answers;
  }

  /** Throws IllegalArgumentException for anything that {@link #words} does not give. */
  static MacroAnswers parse(List<String> words) {
    MacroAnswers answers = new MacroAnswers(new HashMap<>(), new HashMap<>());
    for (String word : words) {
      Matcher parts = MACRO.matcher(word);
      if (word.matches("(if|unless):.+")) {
        answers.conditions.put(word.substring(word.indexOf(':') + 1), word.startsWith("if"));
      } else if (!parts.matches()) {
        throw new IllegalArgumentException(word + " says nothing about a macro");
      } else if (parts.start(4) >= 0) {
        String parameters = parts.start(3) < 0 ? "" : parts.group(3);
        answers.macros.put(
            parts.group(2), new Answer.Definition(parts.group(2), parameters, parts.group(4)));
      } else {
        String key = parts.group(2);
        answers.macros.put(
            key, parts.group(1).isEmpty() ? new Answer.Yes(key) : new Answer.No(key));
      }
    }
    return answers;
  }

  /** Sorted, so that moving a test changes nothing. */
  List<String> words() {
    Map<String, String> words = new TreeMap<>();
    macros.forEach(
        (key, answer) ->
            words.put(
                key,
                answer instanceof Answer.Definition known
                    ? key + known.parameters() + "=" + known.replacement()
                    : (answer instanceof Answer.No ? "!" : "") + key));
    conditions.forEach((text, holds) -> words.put("~" + text, (holds ? "if:" : "unless:") + text));
    return List.copyOf(words.values());
  }

  Optional<Answer> macro(String key) {
    return Optional.ofNullable(macros.get(key));
  }

  Optional<Boolean> condition(String text) {
    return Optional.ofNullable(conditions.get(text));
  }

  /** Whether it was asked about after any headers, so that no flag defined it. */
  boolean mentions(String name) {
    return macros.keySet().stream().anyMatch(key -> key.split("@")[0].equals(name));
  }
}
