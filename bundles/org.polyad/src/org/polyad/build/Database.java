package org.polyad.build;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.ShellWords;

/** Reads a {@code compile_commands.json}. Nothing that it names is run. */
final class Database {
  private static final String NAME = "compile_commands.json";

  /**
   * One way in which a file is compiled.
   *
   * @param compiler the name of the program, without its folder
   * @param output the object file, as the command spells it
   */
  record Entry(String compiler, Flags flags, String output) {}

  /** A file's command, which is looked into only if it is asked for. */
  private record Command(Path file, Path folder, List<String> words) {}

  private final Consumer<Path> inputs;
  private final List<Command> commands = new ArrayList<>();

  /**
   * Keeps the commands for files of these names.
   *
   * @param inputs hears of each file that is read
   */
  Database(Path path, Set<String> names, Consumer<Path> inputs) {
    this.inputs = inputs;
    inputs.accept(path);
    try (JsonReader in =
        new JsonReader(new InputStreamReader(Files.newInputStream(path), StandardCharsets.UTF_8))) {
      in.beginArray();
      while (in.hasNext()) {
        JsonObject entry = JsonParser.parseReader(in).getAsJsonObject();
        Path folder = Locations.folderOf(path).resolve(member(entry, "directory").getAsString());
        Path file = folder.resolve(member(entry, "file").getAsString());
        if (names.contains(String.valueOf(file.getFileName()))) {
          commands.add(new Command(file, folder, words(entry)));
        }
      }
    } catch (FileSystemException failure) {
      throw FileFailure.reading(path, failure);
    } catch (IOException
        | JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | InvalidPathException malformed) {
      throw new FileFailure(
          path + " is not a compilation database; let your build system write it again", malformed);
    }
  }

  /** The database that a path to it or to its folder means. */
  static Path at(Path given) {
    return Files.isDirectory(given) ? given.resolve(NAME) : given;
  }

  /** Looks where clangd does: in each folder above the source, and in its build folder. */
  static Optional<Path> nearest(Path source) {
    return Stream.iterate(
            Locations.real(Locations.folderOf(source)), Objects::nonNull, Path::getParent)
        .flatMap(folder -> Stream.of(folder.resolve(NAME), folder.resolve("build").resolve(NAME)))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The entries for the files that pass a test, in order. */
  List<Entry> entries(Predicate<Path> wanted) {
    return commands.stream()
        .filter(command -> wanted.test(command.file))
        .map(
            command ->
                entry(Flags.withResponses(command.words, command.folder, inputs), command.folder))
        .toList();
  }

  private static JsonElement member(JsonObject entry, String name) {
    if (!entry.has(name)) {
      throw new JsonParseException("no " + name);
    }
    return entry.get(name);
  }

  private static List<String> words(JsonObject entry) {
    return entry.has("arguments")
        ? entry.getAsJsonArray("arguments").asList().stream().map(JsonElement::getAsString).toList()
        : ShellWords.split(member(entry, "command").getAsString());
  }

  private static Entry entry(List<String> words, Path folder) {
    String compiler =
        words.stream()
            .filter(word -> !word.matches("(?s)(.*/)?(s?ccache|distcc|icecc|env)|\\w+=.*"))
            .findFirst()
            .map(program -> nameOf(program, folder))
            .orElse("");
    List<String> flags = new ArrayList<>(words);
    if (compiler.matches("(clang-)?cl(\\.exe)?")) {
      flags.replaceAll(
          word -> word.replaceFirst("^[/-]FI", "-include").replaceFirst("^/(?=[DUI]|openmp)", "-"));
    } else if (compiler.matches(".*\\+\\+(-[\\d.]+)?")) {
      flags.addFirst("-xc++");
    }
    int output = words.lastIndexOf("-o") + 1;
    return new Entry(
        compiler,
        Flags.parse(flags, folder),
        output > 0 && output < words.size() ? words.get(output) : "");
  }

  /** A path such as /usr/bin/cc says what it is only once its links are followed. */
  private static String nameOf(String program, Path folder) {
    Path path =
        program.matches(".*/cc") ? Locations.real(folder.resolve(program)) : Path.of(program);
    return String.valueOf(path.getFileName());
  }
}
