package org.polyad.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.build.Flags.Flag;
import org.polyad.core.source.Rejection;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Decision;

/**
 * What decided how one source was read, besides the options: a "build" line of the opening comment.
 *
 * @param database the one that had an entry for it
 * @param flags those of the entry that had an effect
 * @param environment likewise for CC and CPATH
 * @param folders those of the options in which headers were found
 */
public record BuildRecord(
    Path source,
    Optional<Path> database,
    Flags flags,
    Flags environment,
    List<Path> folders,
    MacroAnswers facts) {
  private static final String DATABASE = "database:";
  private static final String FOLDER = "used:";
  private static final String ENVIRONMENT = "env:";

  /** Throws IllegalArgumentException for anything that {@link #words} does not give. */
  public static BuildRecord parse(List<String> words, Path folder) {
    List<String> rest = words.subList(1, words.size());
    return new BuildRecord(
        Locations.resolve(folder, words.getFirst()),
        after(DATABASE, rest).stream().findFirst().map(way -> Locations.resolve(folder, way)),
        Flags.parse(rest.stream().filter(word -> word.startsWith("-")).toList(), folder),
        Flags.parse(after(ENVIRONMENT, rest), folder),
        after(FOLDER, rest).stream().map(way -> Locations.resolve(folder, way)).toList(),
        MacroAnswers.parse(
            rest.stream()
                .filter(
                    word ->
                        !word.matches(
                            "(?s)(-|" + DATABASE + "|" + FOLDER + "|" + ENVIRONMENT + ").*"))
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
    folders.forEach(path -> words.add(FOLDER + spelling.apply(path)));
    words.addAll(facts.words());
    return words;
  }

  /** Without a folder, the search would go on, and might find another header of the same name. */
  void requireFolders() {
    List<Path> all = new ArrayList<>(folders);
    flags.plus(environment).folders().forEach(flag -> all.add(Path.of(flag.value())));
    for (Path folder : all) {
      if (!Files.isDirectory(folder)) {
        throw new FileFailure(
            source
                + " was read with headers from "
                + folder
                + ", which is gone; configure the build again, or run polyad diff with your flags");
      }
    }
  }

  /** Refuses a build that has read the function otherwise than the recorded one did. */
  void requireKeptBy(SourceBuild build) {
    if (database.isEmpty()) {
      return;
    }
    String changed = database.get() + " has changed since the derivative was made: ";
    String remedy = "to follow it, run polyad diff again; with -p, refresh always follows it";
    for (Decision decision : build.decisions()) {
      switch (decision) {
        case Decision.OfMacro macro when macro.changesResults() && contradicts(macro) ->
            throw Rejection.at(
                macro.span(), changed + macro.name() + " is not what it was", remedy);
        case Decision.OfCondition test
            when facts.condition(test.condition()).equals(Optional.of(!test.holds()))
                && test.span().isKnown() ->
            throw Rejection.at(test.span(), changed + "this test comes out otherwise", remedy);
        case Decision.Given given
            when given.changesResults() && contradicts(given) && !build.isOption(given.head()) ->
            throw new FileFailure(
                changed + "it has -D" + given.head() + "=" + given.replacement() + "; " + remedy);
        default -> {
          // The record has the same, or nothing.
        }
      }
    }
    Flags now = build.entry().withRealPaths();
    Flags then = flags.withRealPaths();
    if (!now.only(Flag::isForced).equals(then.only(Flag::isForced))
        || !now.all().containsAll(then.folders())) {
      throw new FileFailure(changed + "it has other headers for " + source + "; " + remedy);
    }
  }

  private boolean contradicts(Decision.OfMacro macro) {
    Answer now = macro.answer();
    return flags.macros().containsKey(macro.name())
        || facts
            .macro(now.key())
            .or(() -> facts.macro(macro.name()))
            .filter(
                then ->
                    then instanceof Answer.No != now instanceof Answer.No
                        || then instanceof Answer.Definition
                            && now instanceof Answer.Definition
                            && "__STDC_VERSION__".equals(macro.name())
                            && !then.equals(now))
            .isPresent();
  }

  private boolean contradicts(Decision.Given given) {
    Flag now = new Flag("-D", given.head() + "=" + given.replacement());
    return facts.mentions(now.macro())
        || !now.equals(flags.macros().getOrDefault(now.macro(), now));
  }

  /** Whether the source would have been read alike in any build. */
  boolean isEmpty() {
    return flags.all().isEmpty()
        && environment.all().isEmpty()
        && folders.isEmpty()
        && facts.words().isEmpty();
  }
}
