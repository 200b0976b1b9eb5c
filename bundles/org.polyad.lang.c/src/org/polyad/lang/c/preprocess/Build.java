package org.polyad.lang.c.preprocess;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How the user compiles one source. The defaults are those of a build without flags, for which no
 * compiler can be asked.
 */
public interface Build {
  /** A folder of headers. */
  record Folder(Search search, String path) {}

  /** When a folder is searched. */
  enum Search {
    /** Only for names in quotes. */
    QUOTES,
    /** Before the system's folders. */
    EARLY,
    /** After the system's folders. */
    LATE
  }

  /**
   * A header that is read before the source.
   *
   * @param path a file, or else a name to search for
   */
  record Forced(String path, boolean macrosOnly) {}

  /** As after -D: a name with any parameters, and its replacement. */
  Map<String, String> macros();

  /** In the order of the search. */
  List<Folder> folders();

  default List<Forced> forced() {
    return List.of();
  }

  /** A macro that neither the program nor {@link #macros} defines. */
  default Answer macro(String name, Prelude prelude) {
    return Names.isReserved(name) ? noCompiler() : new Answer.No("");
  }

  /** Whether OpenMP's pragmas count. Where that is unknown, both must mean the same. */
  default Answer openMp() {
    return macros().containsKey(Names.OPENMP)
        ? new Answer.Yes("")
        : new Answer.Unknown(
            "nothing names the flags of your build",
            "give --cflags=-fopenmp, or -U _OPENMP if you build without it");
  }

  /** Whether a flag that defines this macro would be known. */
  default boolean wouldName(String macro) {
    return false;
  }

  /** Folders near the source that hold a header of this name, searched or not. */
  default List<String> foldersNear(String header) {
    return List.of();
  }

  /** Such as {@code __has_builtin(__builtin_fma)}, by asking the compiler. */
  default Answer query(String condition) {
    return noCompiler();
  }

  /** What an earlier reading found for a {@link Decision.OfCondition}. */
  default Optional<Boolean> recall(String condition) {
    return Optional.empty();
  }

  /** Whether the macro is one of a header that Polyad has no version of. */
  default boolean isForeign(String name, Prelude prelude) {
    return false;
  }

  /** Whether such a header gives one of the program's own macros another replacement, or none. */
  default boolean changes(String name, String replacement, Prelude prelude) {
    return false;
  }

  /** If not, no quirk has a cause. It starts no compiler. */
  default boolean mayHaveQuirks() {
    return false;
  }

  /** The flag or the compiler that brings a quirk in, if any does. */
  default Optional<String> cause(Quirk quirk) {
    return Optional.empty();
  }

  /** The path by which to load a header from a folder. */
  default String resolve(String folder, String name) {
    return Path.of(folder).resolve(name).normalize().toString().replace(File.separatorChar, '/');
  }

  /** The same for all paths to one file. */
  default String identity(String path) {
    return path;
  }

  /** Whether the folder holds the C library's or the compiler's own headers. */
  default boolean isOfSystem(Folder folder) {
    return false;
  }

  /** Hears all that has decided a function so far, once it is lowered. */
  default void decided(Set<Decision> decisions) {
    // Nothing is recorded.
  }

  private static Answer noCompiler() {
    return new Answer.Unknown("no compiler can be asked", "define it with -D");
  }

  /** One with these options and nothing else. */
  static Build plain(List<String> includeFolders, Map<String, String> definitions) {
    return new Build() {
      @Override
      public Map<String, String> macros() {
        return definitions;
      }

      @Override
      public List<Folder> folders() {
        return includeFolders.stream().map(path -> new Folder(Search.EARLY, path)).toList();
      }
    };
  }
}
