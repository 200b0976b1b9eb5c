package org.polyad.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.files.Locations;

/**
 * What decided how one source was read, besides the options: a "build" line of the opening comment.
 *
 * @param database the one that had an entry for it
 * @param flags those of the entry that had an effect
 * @param environment likewise for CC and CPATH
 */
public record BuildRecord(
    Path source, Optional<Path> database, Flags flags, Flags environment, Facts facts) {
  private static final String DATABASE = "database:";
  private static final String ENVIRONMENT = "env:";

  /** Throws IllegalArgumentException for anything that {@link #words} does not give. */
  public static BuildRecord parse(List<String> words, Path folder) {
    List<String> rest = words.subList(1, words.size());
    return new BuildRecord(
        Locations.resolve(folder, words.getFirst()),
        after(DATABASE, rest).stream().findFirst().map(way -> Locations.resolve(folder, way)),
        Flags.parse(rest.stream().filter(word -> word.startsWith("-")).toList(), folder),
        Flags.parse(after(ENVIRONMENT, rest), folder),
        Facts.parse(
            rest.stream()
                .filter(word -> !word.matches("(?s)(-|" + DATABASE + "|" + ENVIRONMENT + ").*"))
                .toList()));
  }

  private static List<String> after(String prefix, List<String> words) {
    return words.stream()
        .filter(word -> word.startsWith(prefix))
        .map(word -> word.substring(prefix.length()))
        .toList();
  }

  public List<String> words(Function<Path, String> spelling) {
    List<String> words = new ArrayList<>(List.of(spelling.apply(source)));
    database.ifPresent(file -> words.add(DATABASE + spelling.apply(file)));
    words.addAll(flags.words(spelling));
    environment.words(spelling).forEach(word -> words.add(ENVIRONMENT + word));
    words.addAll(facts.words());
    return words;
  }

  /** Whether the source would have been read alike in any build. */
  boolean isEmpty() {
    return flags.all().isEmpty() && environment.all().isEmpty() && facts.words().isEmpty();
  }
}
