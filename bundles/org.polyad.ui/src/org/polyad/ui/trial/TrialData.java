package org.polyad.ui.trial;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.QualifiedName;
import org.polyad.Table;
import org.polyad.Trial;
import org.polyad.workspace.Buffers;
import org.polyad.workspace.ToolSettings;

/**
 * What the user typed for the runs of one function. Fills are compiled and run, so they are kept in
 * the workspace's own records, where a project from someone else cannot supply them.
 *
 * @param sizes as {@code n=100, m=3}
 * @param fills as {@code index=k%n}, one to a line
 * @param files as {@code x=x.npy}, one to a line
 * @param setUp the name of a function, or blank
 * @param seconds the time limit, or blank for the default
 */
record TrialData(String sizes, String fills, String files, String setUp, String seconds) {
  /** Whose data they are. A check wants other sizes than a benchmark, but the same fills. */
  record Owner(IFile file, String function, TrialKind kind) {
    TrialData load() throws CoreException {
      return new TrialData(
          get(sizesKey()),
          get(key("fills")),
          get(key("files")),
          get(key("setup")),
          get(key("seconds")));
    }

    Trial trial() throws CoreException {
      return load().toTrial(folder());
    }

    void store(TrialData data) throws CoreException {
      file.setPersistentProperty(sizesKey(), data.sizes());
      file.setPersistentProperty(key("fills"), data.fills());
      file.setPersistentProperty(key("files"), data.files());
      file.setPersistentProperty(key("setup"), data.setUp());
      file.setPersistentProperty(key("seconds"), data.seconds());
    }

    /** Where files are sought, by the trial and by a set-up function. */
    Path folder() {
      return Buffers.pathOf(file).resolveSibling("");
    }

    private String get(QualifiedName key) throws CoreException {
      return Objects.toString(file.getPersistentProperty(key), "");
    }

    private QualifiedName sizesKey() {
      return key(kind.command() + ".sizes");
    }

    private QualifiedName key(String field) {
      return new QualifiedName(ToolSettings.NODE, function + "." + field);
    }
  }

  /**
   * These data with the compiler of the preferences.
   *
   * @throws IllegalArgumentException if a field is wrong, with a message for the user
   */
  Trial toTrial(Path folder) {
    Trial trial = Trial.defaults().withCompiler(ToolSettings.compiler().orElse(""));
    for (String size : entries(sizes, ",")) {
      require(size.matches("[^=]+=\\s*-?\\d{1,15}"), "Write sizes as n=100, m=3.");
      String[] parts = size.split("=", 2);
      trial = trial.withSize(parts[0], Long.parseLong(parts[1].strip()));
    }
    for (String fill : entries(fills, "\\R")) {
      require(fill.matches("[^=]+=.+"), "Write data as index=k%n, one parameter to a line.");
      String[] parts = fill.split("=", 2);
      trial = trial.withFill(parts[0], parts[1]);
    }
    for (String file : entries(files, "\\R")) {
      require(file.matches("[^=]+=.+"), "Write files as x=x.npy, one parameter to a line.");
      String[] parts = file.split("=", 2);
      trial = trial.withData(parts[0], Table.of(folder.resolve(parts[1].strip())));
    }
    trial = setUp.isBlank() ? trial : trial.withSetup(setUp, folder);
    if (seconds.isBlank()) {
      return trial;
    }
    require(seconds.strip().matches("[1-9]\\d{0,6}"), "Write the time limit in whole seconds.");
    return trial.withTimeLimit(Duration.ofSeconds(Long.parseLong(seconds.strip())));
  }

  private static List<String> entries(String text, String separator) {
    return Arrays.stream(text.split(separator))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
