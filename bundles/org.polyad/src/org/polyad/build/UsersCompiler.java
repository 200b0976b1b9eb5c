package org.polyad.build;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.lang.c.preprocess.Prelude;
import org.polyad.lang.c.preprocess.Prelude.Kind;
import org.polyad.run.Compilers;

/** The compiler that the user has chosen, which is asked for its macros when one is needed. */
public final class UsersCompiler {
  /** Is defined as the name of a header that the compiler lacks. */
  static final String MISSING = "__polyad_missing";

  private static final Pattern DEFINITION = Pattern.compile("#define (\\w+)(\\([^)]*\\))? ?(.*)");
  private static final int SECONDS = 30;

  /** A macro's parameters with their parentheses, or nothing, and its replacement. */
  record Macro(String parameters, String replacement) {}

  /** The macros at the end of a text, or else why they are not known. */
  record Listing(Map<String, Macro> macros, Optional<String> failure) {
    static Listing failed(String reason) {
      return new Listing(Map.of(), Optional.of(reason));
    }

    boolean has(String name) {
      return macros.containsKey(name);
    }
  }

  private final List<String> command;
  private final Map<List<Object>, Listing> preludes = new HashMap<>();
  private final Map<List<String>, Listing> listings = new HashMap<>();

  /** Takes the words of CC or of the preferences. None means the first compiler on the PATH. */
  public UsersCompiler(List<String> command) {
    this.command = command;
  }

  /** Whether it may well compile for another machine than a 64-bit PC. */
  boolean mayDiffer() {
    boolean isUsual =
        command.isEmpty() || command.getFirst().matches("(/usr/bin/)?(g?cc|clang)(-[\\d.]+)?");
    return !isUsual || !System.getProperty("os.arch", "").matches("amd64|x86_64");
  }

  /** The flags that stand in the command itself. */
  Flags flags() {
    return Flags.parse(Flags.withResponses(command, Path.of(""), file -> {}), Path.of(""));
  }

  /** The macros after a source's system headers. */
  Listing list(Flags flags, Prelude prelude) {
    return preludes.computeIfAbsent(
        List.of(flags, prelude),
        any ->
            list(
                flags.only(flag -> !flag.isForced()),
                prelude.steps().stream()
                    .map(UsersCompiler::directives)
                    .collect(Collectors.joining("\n", "", "\n"))));
  }

  private static String directives(Prelude.Step step) {
    if (step.kind() == Kind.FEATURE || step.kind() == Kind.DIRECTIVE) {
      return step.text();
    }
    // Only what lies in the compiler's own folders is read.
    boolean inside = step.text().matches("\\w[\\w./+-]*") && !step.text().contains("..");
    String name = step.text().replaceAll("[^\\w./+-]", "?");
    return "#if %s\n#include <%s>\n#elif %d\n#undef %s\n#define %4$s \"%2$s\"\n#endif"
        .formatted(
            inside ? "__has_include(<" + name + ">)" : "0",
            name,
            step.kind() == Kind.FOREIGN_HEADER ? 1 : 0,
            MISSING);
  }

  Listing list(Flags flags, String text) {
    List<String> key = Stream.concat(flags.words().stream(), Stream.of(text)).toList();
    return listings.computeIfAbsent(key, any -> run(flags, text));
  }

  private Listing run(Flags flags, String text) {
    // The caller passes on those of the command's own flags that it wants.
    List<String> program =
        command.isEmpty()
            ? Compilers.onPath().stream().toList()
            : command.stream().takeWhile(word -> !word.matches("(?s)[-@].*")).toList();
    if (program.isEmpty()) {
      return Listing.failed("no C compiler is on the PATH");
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.of(program, flags.words(), List.of("-w", "-E", "-dM", "-xc", "-"))
                    .flatMap(List::stream)
                    .toList())
            .redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(SUNPRO_)?DEPENDENCIES(_OUTPUT)?"));
    try {
      return await(builder.start(), text, program.getLast());
    } catch (IOException missing) {
      return Listing.failed("the C compiler " + program.getFirst() + " cannot be started");
    }
  }

  private static Listing await(Process process, String text, String name) {
    FutureTask<byte[]> output = new FutureTask<>(() -> process.getInputStream().readAllBytes());
    Thread.ofPlatform().daemon().start(output);
    Thread.ofPlatform().daemon().start(new FutureTask<>(() -> send(text, process)));
    try {
      String printed = new String(output.get(SECONDS, TimeUnit.SECONDS), StandardCharsets.UTF_8);
      Map<String, Macro> macros = parse(printed);
      return process.waitFor(SECONDS, TimeUnit.SECONDS)
              && process.exitValue() == 0
              && !macros.isEmpty()
          ? new Listing(macros, Optional.empty())
          : Listing.failed(
              name
                  + " does not list its macros"
                  + printed
                      .lines()
                      .filter(line -> line.contains("error: "))
                      .findFirst()
                      .map(line -> " (" + line + ")")
                      .orElse(""));
    } catch (ExecutionException | TimeoutException silent) {
      return Listing.failed(name + " gives no answer");
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw (CancellationException) new CancellationException().initCause(interruption);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static boolean send(String text, Process process) throws IOException {
    try (OutputStream input = process.getOutputStream()) {
      input.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return true;
  }

  private static Map<String, Macro> parse(String printed) {
    Map<String, Macro> macros = new HashMap<>();
    for (String line : printed.lines().toList()) {
      Matcher parts = DEFINITION.matcher(line);
      if (parts.matches()) {
        macros.put(
            parts.group(1),
            new Macro(parts.start(2) < 0 ? "" : parts.group(2), parts.group(3).strip()));
      }
    }
    return macros;
  }
}
