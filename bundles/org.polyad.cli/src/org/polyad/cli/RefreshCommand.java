package org.polyad.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.Derivative;
import org.polyad.FileState;
import org.polyad.GeneratedFile;
import org.polyad.Origin;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "refresh",
    description = "Regenerate the derivatives whose sources changed.",
    sortOptions = false)
final class RefreshCommand implements Action {
  /** What follows the function's name in the name of a generated file. */
  private static final Pattern SUFFIX = Pattern.compile("\\.(c|cu|h|java|py)$");

  private final Polyad polyad;
  private final Console console;
  private final Set<Path> done = new HashSet<>();
  private int fresh;
  private boolean failed;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "A generated file, a folder to search, or a source whose folder to search for its derivatives.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Write nothing, and fail if a file is stale, missing or edited.")
  boolean check;

  @Option(names = "--force", description = "Also replace files that were edited.")
  boolean force;

  RefreshCommand(Polyad polyad, Console console) {
    this.polyad = polyad;
    this.console = console;
  }

  /** One bad file does not keep the others from being refreshed. */
  @Override
  public int run() {
    for (Path path : paths) {
      try {
        origins(path).forEach(this::refresh);
      } catch (PolyadException failure) {
        fail(failure);
      }
    }
    if (fresh > 0) {
      console.say(fresh + (fresh == 1 ? " derivative is" : " derivatives are") + " up to date");
    } else if (done.isEmpty() && !failed) {
      console.say("found no generated files");
    }
    return failed ? Main.FAILURE : Main.SUCCESS;
  }

  private List<Origin> origins(Path path) throws PolyadException {
    if (Files.isDirectory(path)) {
      return search(path);
    }
    Optional<Origin> own = Origin.read(path);
    if (own.isPresent()) {
      return List.of(own.get());
    }
    List<Origin> derived =
        search(path.resolveSibling("")).stream()
            .filter(origin -> identity(origin.source()).equals(identity(path)))
            .toList();
    if (derived.isEmpty()) {
      fail(
          "Polyad did not write "
              + path
              + ", and nothing beside it was generated from it; name a generated file or its folder");
    }
    return derived;
  }

  /** Leaves out hidden folders and links, which may lead anywhere. */
  private List<Origin> search(Path folder) {
    List<Origin> found = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString();
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !name.startsWith(".")) {
          found.addAll(search(entry));
        } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
            && SUFFIX.matcher(name).find()) {
          readInto(found, entry);
        }
      }
    } catch (IOException | UncheckedIOException unreadable) {
      fail(
          "cannot list the folder "
              + folder
              + "; give yourself the right to read it, or name other paths");
    }
    return found;
  }

  private void readInto(List<Origin> found, Path file) {
    try {
      Origin.read(file).ifPresent(found::add);
    } catch (PolyadException failure) {
      fail(failure);
    }
  }

  private void refresh(Origin origin) {
    Path file = origin.file();
    try {
      Origin principal = origin.principal();
      boolean isLeftOver = file.toString().endsWith(".py") && !principal.options().python();
      // Nothing needs to be done about a module that was not asked for, unless to report it.
      if (isLeftOver && !check && !paths.contains(file)
          || !done.add(identity(isLeftOver ? file : principal.file()))) {
        return;
      }
      if (origin.isEdited() && (check || !force)) {
        failEdited(file);
        return;
      }
      refresh(polyad.derive(origin), file.resolveSibling(""));
    } catch (PolyadException failure) {
      fail(failure);
      if (failure.problems().stream().anyMatch(problem -> problem.location().isPresent())) {
        fail("could not regenerate " + file);
      }
    }
  }

  private void refresh(Derivative derivative, Path folder) throws PolyadException {
    Map<Path, FileState> unfresh = new LinkedHashMap<>();
    for (GeneratedFile file : derivative.files(folder)) {
      unfresh.put(file.path(), file.state());
    }
    unfresh.values().removeIf(FileState.FRESH::equals);
    if (unfresh.isEmpty()) {
      fresh++;
    } else if (check) {
      unfresh.forEach(
          (path, state) -> {
            if (state.isProtected()) {
              failEdited(path);
            } else {
              fail(path + " is " + state.name().toLowerCase(Locale.ROOT) + "; run polyad refresh");
            }
          });
    } else {
      console.report(derivative.problems());
      derivative.write(folder, force).forEach(file -> console.say("wrote " + file.path()));
    }
  }

  private static Path identity(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private void failEdited(Path file) {
    fail(file + " was edited by hand; move it away, or replace it with polyad refresh --force");
  }

  private void fail(PolyadException failure) {
    console.report(failure.problems());
    failed = true;
  }

  private void fail(String message) {
    console.error(message);
    failed = true;
  }
}
