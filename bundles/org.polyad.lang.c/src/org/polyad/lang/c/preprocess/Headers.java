package org.polyad.lang.c.preprocess;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.FrontEnd.Loader;
import org.polyad.core.source.SourceFile;
import org.polyad.lang.c.preprocess.Build.Folder;
import org.polyad.lang.c.preprocess.Build.Search;
import org.polyad.lang.c.preprocess.Token.Kind;

/** Finds headers in the order in which gcc and clang do. */
final class Headers {
  /** What follows {@code #include}. */
  record Name(String path, boolean angled) {
    static Optional<Name> of(List<Token> tokens) {
      String text = Token.spell(tokens);
      if (text.startsWith("<") && text.contains(">")) {
        return Optional.of(new Name(text.substring(1, text.indexOf('>')), true));
      }
      String first = tokens.isEmpty() ? "" : tokens.getFirst().text();
      return first.matches("\".+\"") && tokens.getFirst().kind() == Kind.LITERAL
          ? Optional.of(new Name(first.substring(1, first.length() - 1), false))
          : Optional.empty();
    }

    @Override
    public String toString() {
      return angled ? "<" + path + ">" : "\"" + path + "\"";
    }
  }

  /**
   * A file, and where it was found.
   *
   * @param position that of its folder in the search; negative if it was not searched for
   * @param standard whether it is Polyad's version of a standard header
   */
  record Found(Text text, int position, boolean standard) {}

  private final Build build;
  private final List<Folder> folders;
  private final Loader loader;
  private final Map<String, Optional<Text>> texts = new HashMap<>();

  Headers(Build build, Loader loader) {
    this.build = build;
    this.folders = build.folders();
    this.loader = loader;
  }

  /**
   * Nothing if it is left to the compiler, or missing.
   *
   * @param next whether to go on after the includer's folder, for {@code #include_next}
   */
  Optional<Found> find(Name name, Found includer, boolean next) {
    if (includer.standard()) {
      return standard(name.path());
    }
    boolean resumes = next && includer.position() >= 0;
    if (name.path().startsWith("/") || !name.angled() && !next) {
      String path = includer.text().file().name();
      Optional<Text> beside = load(Path.of(path).resolveSibling("").toString(), name.path());
      if (beside.isPresent()) {
        return Optional.of(new Found(beside.get(), -1, false));
      }
    }
    return search(name, resumes ? includer.position() + 1 : 0);
  }

  Optional<Found> forced(String path) {
    return load("", path)
        .filter(text -> Path.of(path).isAbsolute())
        .map(text -> new Found(text, -1, false))
        .or(() -> search(new Name(path, false), 0));
  }

  /** In a folder that need not be one of the build's. */
  Optional<Found> in(String folder, String name) {
    return load(folder, name).map(text -> new Found(text, -1, false));
  }

  private Optional<Found> search(Name name, int from) {
    Optional<Found> standard = standard(name.path());
    for (int at = from; at < folders.size(); at++) {
      Folder folder = folders.get(at);
      if (standard.isPresent() && (folder.search() == Search.LATE || build.isOfSystem(folder))) {
        continue;
      }
      Optional<Text> text =
          folder.search() == Search.QUOTES && name.angled()
              ? Optional.empty()
              : load(folder.path(), name.path());
      if (text.isPresent()) {
        return Optional.of(new Found(text.get(), at, false));
      }
    }
    return standard;
  }

  /** The condition under which the system's folders have a header. */
  static String hasInclude(Name name) {
    return "__has_include(<" + name.path() + ">)";
  }

  Optional<Folder> folderOf(Found found) {
    return found.position() < 0 ? Optional.empty() : Optional.of(folders.get(found.position()));
  }

  private Optional<Found> standard(String name) {
    return texts
        .computeIfAbsent(
            "<" + name + ">",
            key -> StandardHeaders.text(name).map(text -> Text.of(new SourceFile(key, text))))
        .map(text -> new Found(text, -1, true));
  }

  private Optional<Text> load(String folder, String name) {
    try {
      return texts.computeIfAbsent(
          build.resolve(folder, name), path -> loader.load(path).map(Text::of));
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }
}
