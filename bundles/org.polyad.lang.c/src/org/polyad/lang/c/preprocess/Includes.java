package org.polyad.lang.c.preprocess;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Headers.Found;
import org.polyad.lang.c.preprocess.Prelude.Kind;

/** Which headers a source's includes came to, and what those that are not read leave in doubt. */
final class Includes {
  private final Build build;
  private final Headers headers;
  private final MacroTable table;
  private final Set<String> unread = new LinkedHashSet<>();
  private final Set<Decision> searched = new LinkedHashSet<>();

  Includes(Build build, Headers headers, MacroTable table) {
    this.build = build;
    this.headers = headers;
    this.table = table;
  }

  /** The headers that are missing, or were left to the compiler. */
  List<String> unread() {
    return List.copyOf(unread);
  }

  /** What the searches have rested on. */
  Set<Decision> searched() {
    return searched;
  }

  Optional<Found> find(Headers.Name name, Found includer, boolean next) {
    Optional<Found> found =
        headers.find(name, includer, next).filter(header -> !isHiddenBySystem(name, header));
    found.ifPresent(this::note);
    return found;
  }

  void note(Found header) {
    headers.folderOf(header).map(Decision.Searched::new).ifPresent(searched::add);
  }

  boolean isInSystem(Headers.Name name) {
    String condition = Headers.hasInclude(name);
    Answer answer = build.query(condition);
    if (!(answer instanceof Answer.Unknown)) {
      searched.add(new Decision.OfCondition(condition, answer instanceof Answer.Yes, Span.NONE));
    }
    return answer instanceof Answer.Yes;
  }

  /** A folder of -idirafter counts only for what the system's folders lack. */
  private boolean isHiddenBySystem(Headers.Name name, Found header) {
    if (headers.folderOf(header).filter(folder -> folder.search() == Build.Search.LATE).isEmpty()) {
      return false;
    }
    if (build.query(Headers.hasInclude(name)) instanceof Answer.Unknown unknown) {
      throw Rejection.at(
          new Span(header.text().file(), 0, 0),
          "cannot tell whether the system has a header of this name: " + unknown.reason(),
          "name your compiler in CC, or this folder with -I");
    }
    return isInSystem(name);
  }

  void passOver(Headers.Name name) {
    unread.add(name.path());
    table.passOver(Kind.FOREIGN_HEADER, name.path());
  }

  /** For a header that was just passed over, the error for each name whose meaning it changes. */
  Map<String, Rejection> doubts(Headers.Name name, Span include) {
    Map<String, Rejection> doubts = new LinkedHashMap<>();
    Prelude prelude = table.preludeEndingIn(name.path());
    for (Macro macro : table.own()) {
      if (build.changes(macro.name(), macro.replacement(), prelude)) {
        doubts.put(
            macro.name(),
            Rejection.at(
                include,
                "cannot tell the value of " + macro.name() + ": " + name + " changes it",
                "define it after that header, or name the header's folder with -I"));
      }
    }
    List<String> near = build.foldersNear(name.path());
    if (!near.isEmpty() && !(build.query(Headers.hasInclude(name)) instanceof Answer.Yes)) {
      for (String folder : near) {
        Set<String> macros = new LinkedHashSet<>();
        headers
            .in(folder, name.path())
            .ifPresent(header -> addMacros(header, folder, macros, new HashSet<>()));
        for (String macro : macros) {
          doubts.putIfAbsent(
              macro,
              Rejection.at(
                  include,
                  name
                      + " was not found, but "
                      + folder
                      + " has a header of that name, which may redefine "
                      + macro,
                  "name the folder of the header that you mean with -I"));
        }
      }
    }
    return doubts;
  }

  /** All that a header defines or undefines in any branch, and likewise those that it includes. */
  private void addMacros(Found header, String folder, Set<String> macros, Set<String> seen) {
    if (header.standard() || !seen.add(build.identity(header.text().file().name()))) {
      return;
    }
    for (Line line : header.text().lines()) {
      if (line.is("define") || line.is("undef")) {
        macros.add(line.subject());
      } else if (line.includes()) {
        Headers.Name.of(line.operands())
            .flatMap(
                inner ->
                    headers.find(inner, header, false).or(() -> headers.in(folder, inner.path())))
            .ifPresent(inner -> addMacros(inner, folder, macros, seen));
      }
    }
  }
}
