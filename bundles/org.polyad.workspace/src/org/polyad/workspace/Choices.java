package org.polyad.workspace;

import org.polyad.Options;

/** Takes options apart: some say how to read the source, and the others what to write. */
public final class Choices {
  private Choices() {}

  /** Keeps how to read the source, and resets the function and all that is written. */
  public static Options readingOnly(Options options) {
    return withPreprocessing(Options.defaults(), options)
        .withOtherSources(options.otherSources())
        .withBuildOf(options);
  }

  /** Replaces the include folders and macros with those of other options. */
  static Options withPreprocessing(Options options, Options preprocessing) {
    return options
        .withIncludeFolders(preprocessing.includeFolders())
        .withMacros(preprocessing.macros());
  }
}
