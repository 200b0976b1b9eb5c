package org.polyad;

import java.util.List;
import java.util.Optional;
import org.polyad.build.BuildRecord;
import org.polyad.files.ShellWords;

/**
 * How sources are read, besides what the options say.
 *
 * @param unsaved texts that stand for files
 * @param compiler the command of the C compiler; blank means that of CC
 * @param records those of the derivative that is being refreshed, if one is
 */
record Reading(List<Source> unsaved, String compiler, Optional<List<BuildRecord>> records) {
  /** No words mean the first compiler on the PATH. */
  static List<String> compilerWords(String command) {
    return ShellWords.split(command.isBlank() ? System.getenv().getOrDefault("CC", "") : command);
  }
}
