package org.polyad;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.build.Flags;

/** Options as the words that the opening comment stores. No word names an output or a program. */
final class OptionWords {
  private OptionWords() {}

  static List<String> write(Options options, Function<Path, String> spelling) {
    List<String> words = new ArrayList<>();
    BiConsumer<String, Object> add = (flag, value) -> words.addAll(List.of(flag, value.toString()));
    options.function().ifPresent(function -> add.accept("--function", function));
    add.accept("--mode", options.mode());
    if (options.vector()) {
      words.add("--vector");
    }
    if (options.sparse()) {
      words.add("--sparse");
    }
    add.accept("--target", options.target());
    options.wrt().ifPresent(names -> add.accept("--wrt", String.join(",", names)));
    options.of().ifPresent(names -> add.accept("--of", String.join(",", names)));
    if (options.gradientOnly()) {
      words.add("--gradient-only");
    }
    options.checkpoints().ifPresent(snapshots -> add.accept("--checkpoints", snapshots));
    options.extents().forEach((name, count) -> add.accept("--extent", name + "=" + count));
    options.name().ifPresent(name -> add.accept("--name", name));
    if (options.strategy() != Strategy.GATHER) {
      add.accept("--strategy", options.strategy());
    }
    if (!options.tiling()) {
      words.add("--no-tile");
    }
    if (options.python()) {
      words.add("--python");
    }
    options.includeFolders().forEach(folder -> add.accept("-I", spelling.apply(folder)));
    options.macros().forEach((name, value) -> add.accept("-D", name + "=" + value));
    options.undefinedMacros().forEach(name -> add.accept("-U", name));
    options
        .flags()
        .map(flags -> flags.words(spelling))
        .ifPresent(
            flags ->
                // Even without any, it is known that the build has none.
                (flags.isEmpty() ? List.of("-O0") : flags)
                    .forEach(flag -> add.accept("--cflags", flag)));
    options.objectFiles().forEach(pattern -> add.accept("--object", pattern));
    options
        .compileCommands()
        .ifPresent(file -> add.accept("--compile-commands", spelling.apply(file)));
    for (Path source : options.otherSources()) {
      String path = spelling.apply(source);
      words.add(path.startsWith("-") ? "./" + path : path);
    }
    return words;
  }

  /** Throws IllegalArgumentException for anything that {@link #write} does not write. */
  static Options read(List<String> words, Function<String, Path> locate) {
    Options options = Options.defaults();
    Iterator<String> rest = words.iterator();
    while (rest.hasNext()) {
      String word = rest.next();
      if (word.equals("--gradient-only")) {
        options = options.withGradientOnly(true);
      } else if (word.equals("--vector")) {
        options = options.withVector(true);
      } else if (word.equals("--sparse")) {
        options = options.withSparse(true);
      } else if (word.equals("--no-tile")) {
        options = options.withTiling(false);
      } else if (word.equals("--python")) {
        options = options.withPython(true);
      } else if (!word.startsWith("-")) {
        options = options.withOtherSources(plus(options.otherSources(), locate.apply(word)));
      } else if (rest.hasNext()) {
        options = apply(options, word, rest.next(), locate);
      } else {
        throw new IllegalArgumentException(word + " lacks its value");
      }
    }
    return options;
  }

  private static Options apply(
      Options options, String flag, String value, Function<String, Path> locate) {
    String key = value.split("=", 2)[0];
    String afterKey = value.substring(Math.min(key.length() + 1, value.length()));
    return switch (flag) {
      case "--function" -> options.withFunction(value);
      case "--mode" -> options.withMode(named(Mode.values(), flag, value));
      case "--target" -> options.withTarget(named(Target.values(), flag, value));
      case "--strategy" -> options.withStrategy(named(Strategy.values(), flag, value));
      case "--wrt" -> options.withWrt(List.of(value.split(",")));
      case "--of" -> options.withOf(List.of(value.split(",")));
      case "--checkpoints" -> options.withCheckpoints(Integer.parseInt(value));
      case "--extent" -> options.withExtent(key, afterKey);
      case "--name" -> options.withName(value);
      case "-I" -> options.withIncludeFolders(plus(options.includeFolders(), locate.apply(value)));
      case "-D" -> options.withMacro(key, afterKey);
      case "-U" -> options.withoutMacro(value);
      case "--cflags" ->
          options.withFlags(
              options
                  .flags()
                  .orElse(Flags.NONE)
                  .plus(Flags.parse(List.of(value), locate.apply("."))));
      case "--object" -> options.withObjectFiles(plus(options.objectFiles(), value));
      case "--compile-commands" -> options.withCompileCommands(locate.apply(value));
      default -> throw new IllegalArgumentException(flag + " is not an option that it may hold");
    };
  }

  private static <E> E named(E[] constants, String flag, String word) {
    return Arrays.stream(constants)
        .filter(constant -> String.valueOf(constant).equals(word))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("this version has no " + flag + " " + word));
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
