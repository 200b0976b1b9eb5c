package org.polyad.workspace;

import java.util.Optional;
import org.eclipse.core.runtime.Platform;
import org.polyad.Polyad;

/**
 * The workspace's choice of C compiler and isl library. These run code, so a project's own settings
 * cannot choose them.
 */
public final class ToolSettings {
  /** The preference node. */
  public static final String NODE = "org.polyad.workspace";

  /** The key of the C compiler's command. */
  public static final String COMPILER = "compiler";

  /** The key of the isl library's file. */
  public static final String ISL_LIBRARY = "islLibrary";

  private static final String ISL_PROPERTY = "polyad.isl";

  private ToolSettings() {}

  /** The C compiler's command, unless it is left to Polyad. */
  public static Optional<String> compiler() {
    return get(COMPILER);
  }

  /** One that asks the workspace's C compiler about its macros. */
  public static Polyad polyad() {
    return Polyad.create().withCompiler(compiler().orElse(""));
  }

  /** Tells the isl binding which file to load. It has no effect once isl is loaded. */
  public static void chooseIslLibrary() {
    get(ISL_LIBRARY)
        .ifPresentOrElse(
            file -> System.setProperty(ISL_PROPERTY, file),
            () -> System.clearProperty(ISL_PROPERTY));
  }

  private static Optional<String> get(String key) {
    String value = Platform.getPreferencesService().getString(NODE, key, "", null).strip();
    return value.isEmpty() ? Optional.empty() : Optional.of(value);
  }
}
