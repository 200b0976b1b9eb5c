package org.polyad.lang.c.preprocess;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.lang.c.preprocess.Prelude.Kind;
import org.polyad.lang.c.preprocess.Prelude.Step;

/** The macros that the program, its flags and Polyad's standard headers have defined so far. */
final class MacroTable {
  private record Saved(Optional<Macro> macro, boolean standard, boolean removed) {}

  private final Map<String, Macro> macros = new LinkedHashMap<>();
  private final Set<String> standard = new HashSet<>();
  private final Map<String, Deque<Saved>> pushed = new HashMap<>();
  private final Map<String, Set<String>> references = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();

  /** Undefined since the latest header that could have defined them. */
  private final Set<String> removed = new HashSet<>();

  private Prelude prelude = Prelude.EMPTY;

  MacroTable(Map<String, String> given) {
    given.forEach((head, replacement) -> put(Macro.parse(head + " " + replacement)));
  }

  Optional<Macro> get(String name) {
    return Optional.ofNullable(macros.get(name));
  }

  /** All but those of Polyad's standard headers. */
  List<Macro> own() {
    return macros.values().stream().filter(macro -> !standard.contains(macro.name())).toList();
  }

  boolean isStandard(String name) {
    return standard.contains(name);
  }

  /** Whether the program has defined or undefined it, so that nobody need be asked. */
  boolean settles(String name) {
    return macros.containsKey(name) || removed.contains(name);
  }

  void define(Macro macro, boolean inStandardHeader) {
    put(macro);
    if (inStandardHeader) {
      standard.add(macro.name());
    } else {
      standard.remove(macro.name());
      log(macro.name(), macro.directive());
    }
  }

  private void put(Macro macro) {
    macros.put(macro.name(), macro);
    references
        .computeIfAbsent(macro.name(), name -> new HashSet<>())
        .addAll(macro.names().toList());
  }

  void undefine(String name) {
    macros.remove(name);
    standard.remove(name);
    removed.add(name);
    log(name, "#undef " + name);
  }

  private void log(String name, String directive) {
    steps.add(new Step(Names.isFeature(name) ? Kind.FEATURE : Kind.DIRECTIVE, directive));
  }

  void push(String name) {
    log(name, "#pragma push_macro(\"" + name + "\")");
    pushed
        .computeIfAbsent(name, key -> new ArrayDeque<>())
        .push(new Saved(get(name), isStandard(name), removed.contains(name)));
  }

  /** Returns the directives that have the same effect. */
  String pop(String name) {
    if (!pushed.containsKey(name) || pushed.get(name).isEmpty()) {
      return "";
    }
    Saved saved = pushed.get(name).pop();
    macros.remove(name);
    saved.macro.ifPresent(this::put);
    restore(standard, name, saved.standard);
    restore(removed, name, saved.removed);
    log(name, "#pragma pop_macro(\"" + name + "\")");
    prelude = prelude.isEmpty() ? prelude : new Prelude(steps);
    return "#undef " + name + "\n" + saved.macro.map(Macro::directive).orElse("");
  }

  private static void restore(Set<String> names, String name, boolean held) {
    if (held) {
      names.add(name);
    } else {
      names.remove(name);
    }
  }

  /** Notes a header whose macros only the compiler knows in full. */
  void passOver(Kind kind, String header) {
    Step step = new Step(kind, header);
    if (!prelude.steps().contains(step)) {
      steps.add(step);
      prelude = new Prelude(steps);
      removed.removeIf(name -> !Names.isReserved(name));
    }
  }

  /** With a header that is not read at its end, even if that has been included before. */
  Prelude preludeEndingIn(String header) {
    Step step = new Step(Kind.FOREIGN_HEADER, header);
    return steps.getLast().equals(step)
        ? prelude
        : new Prelude(Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  Prelude prelude() {
    return prelude;
  }

  /** As if the header came next, and the program had defined nothing but features. */
  Prelude preludeWith(String header) {
    List<Step> more = new ArrayList<>(steps);
    more.add(new Step(Kind.STANDARD_HEADER, header));
    return new Prelude(more).without(Kind.DIRECTIVE);
  }

  /** The names that any of a macro's definitions has mentioned. */
  Set<String> references(String name) {
    return references.getOrDefault(name, Set.of());
  }

  /** The replacements of those without parameters. */
  Map<String, String> constants() {
    Map<String, String> constants = new LinkedHashMap<>();
    macros.values().stream()
        .filter(macro -> macro.parameters().isEmpty())
        .forEach(macro -> constants.put(macro.name(), macro.replacement()));
    return constants;
  }
}
