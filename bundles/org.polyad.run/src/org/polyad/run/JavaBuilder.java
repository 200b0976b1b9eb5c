package org.polyad.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.emit.java.JavaEmitter;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Parameter;
import org.polyad.core.source.SourceFile;

/** Compiles a subject's Java, and has {@link JavaHarness} started on it in a JVM of its own. */
final class JavaBuilder implements Builder {
  private static final String REFERENCE = "polyad_reference";
  private static final String FILLS = "polyad_fills";

  private final Workshop workshop;
  private final Settings settings;
  private final boolean forcesThreads;
  private Optional<String> caveat = Optional.empty();

  JavaBuilder(Workshop workshop, Settings settings, boolean forcesThreads) {
    this.forcesThreads = forcesThreads;
    this.workshop = workshop;
    this.settings = settings;
  }

  @Override
  public boolean hasThreads() {
    return true;
  }

  @Override
  public Optional<String> caveat() {
    return caveat;
  }

  @Override
  public String toString() {
    return "Java " + Runtime.version().feature();
  }

  @Override
  public void build(Subject subject, Inventory inventory, Map<Slot, String> fills) {
    List<Slot> slots = inventory.slots();
    Subject.JavaCode code = subject.java().orElseThrow();
    Routine routine = subject.routine();
    Stream.concat(routine.wrt().stream(), routine.of().stream())
        .filter(
            name ->
                !Request.RESULT.equals(name)
                    && slots.stream().noneMatch(slot -> slot.name().equals(name)))
        .findFirst()
        .ifPresent(
            field -> {
              throw new RunFailure(
                  "a trial cannot vary the field "
                      + field
                      + "; try a method that sets it from a parameter");
            });
    Javac alone = new Javac(workshop.folder(), List.of(), List.of());
    String original = original(subject, code, alone);
    String derivative =
        generated(alone, routine, code.packageName(), code.className())
            + "#"
            + routine.request().name();
    if (!fills.isEmpty()) {
      alone
          .compile(List.of(new SourceFile(FILLS + ".java", fills(fills, slots))))
          .firstError()
          .ifPresent(
              error -> {
                throw new RunFailure(
                    "a fill does not compile ("
                        + error
                        + "); write a Java expression in k, r and the sizes");
              });
    }
    copyHarness();
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (forcesThreads) {
      words.add("-Dpolyad.minParallelWork=0");
    }
    words.addAll(
        List.of(
            // The harness reads the messages of exceptions, and its output holds only replies.
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-XX:-UsePerfData",
            "-cp",
            alone.join(settings.classPath()),
            JavaHarness.class.getName(),
            original,
            derivative,
            routine.roles().stream()
                .map(role -> argument(role, slots))
                .collect(Collectors.joining(" ")),
            FILLS + "#fill",
            fields(routine)));
    workshop.startHarnessWith(words);
  }

  /** The static fields that the harness sets back before each call. */
  private static String fields(Routine routine) {
    return routine.whole().stream()
        .flatMap(code -> code.residents().stream())
        .filter(field -> !field.home().system())
        .map(field -> ((Home.Member) field.home()).binary() + "#" + field.cell().name())
        .collect(Collectors.joining(" "));
  }

  /** The user's own method if javac takes its files, so that it owes nothing to Polyad. */
  private String original(Subject subject, Subject.JavaCode code, Javac alone) {
    if (!code.files().isEmpty()) {
      Path file = Path.of(code.files().getFirst().name());
      int depth = code.packageName().isEmpty() ? 0 : code.packageName().split("\\.").length;
      Path root = file.toAbsolutePath().resolve("../".repeat(depth + 1)).normalize();
      Javac.Result own =
          new Javac(
                  workshop.folder(),
                  Stream.concat(Stream.of(root), code.sourcePath().stream()).toList(),
                  settings.classPath())
              .compile(code.files());
      if (own.firstError().isEmpty()) {
        return String.join(",", own.classes()) + "#" + subject.routine().original().name();
      }
      if (subject.routine().whole().isPresent()) {
        throw new RunFailure(
            "javac rejects "
                + file.getFileName()
                + " or a file that it needs ("
                + own.firstError().get()
                + "); name its libraries in CLASSPATH");
      }
      caveat =
          Optional.of(
              "javac rejects "
                  + file.getFileName()
                  + " or a file that it needs ("
                  + own.firstError().get()
                  + "), so the reference is the original as Polyad reads it. CLASSPATH names libraries.");
    }
    return generated(alone, subject.plainOriginal(REFERENCE), "", REFERENCE) + "#" + REFERENCE;
  }

  /** Gives the binary name of the class. */
  private static String generated(Javac javac, Routine routine, String packageName, String name) {
    javac
        .compile(
            List.of(new SourceFile(name + ".java", JavaEmitter.emit(routine, packageName, name))))
        .firstError()
        .ifPresent(
            error -> {
              throw new RunFailure("the generated code does not compile (" + error + ")");
            });
    return packageName.isEmpty() ? name : packageName + "." + name;
  }

  /** The harness's cell for a parameter: the values and the result, and then their derivatives. */
  private static String argument(Routine.Role role, List<Slot> slots) {
    int result = slots.size();
    return switch (role) {
      case Routine.Role.Original(Parameter parameter) -> "" + indexOf(parameter, slots);
      case Routine.Role.Derivative(Parameter parameter, Routine.Kind kind) ->
          "" + (result + 1 + indexOf(parameter, slots));
      case Routine.Role.Seed() -> "" + (2 * result + 1);
      case Routine.Role.Result() -> "" + result;
      case Routine.Role.Added(String meaning) ->
          throw new IllegalArgumentException("no trial passes " + meaning);
    };
  }

  private static int indexOf(Parameter parameter, List<Slot> slots) {
    return Slot.named(slots, parameter.name(), "the derivative").index();
  }

  /** The user's fill expressions, in which k and r hide parameters of those names. */
  private static String fills(Map<Slot, String> fills, List<Slot> slots) {
    List<String> lines = new ArrayList<>();
    lines.add("import static java.lang.Math.*;");
    lines.add("final class " + FILLS + " {");
    lines.add("record polyad_array(long length) {}");
    lines.add("static double polyad_value(double real) { return real; }");
    lines.add("static double polyad_value(boolean truth) { return truth ? 1 : 0; }");
    lines.add("static double fill(int polyad_slot, long k, double r, double[] polyad_sizes) {");
    String expressions = String.join(" ", fills.values());
    for (Slot slot : slots) {
      // A loop kernel's parameter may have a name that Java reserves.
      if (!slot.name().matches("[kr]")
          && Stream.of(expressions.split("[^\\p{javaJavaIdentifierPart}]"))
              .anyMatch(slot.name()::equals)) {
        String size = "(long) polyad_sizes[" + slot.index() + "]";
        if (slot.isSize()) {
          lines.add("long " + slot.name() + " = " + size + ";");
        } else if (!slot.variable().isScalar()) {
          lines.add("var " + slot.name() + " = new polyad_array(" + size + ");");
        }
      }
    }
    fills.forEach(
        (slot, expr) ->
            lines.add(
                "if (polyad_slot == " + slot.index() + ") return polyad_value(" + expr + ");"));
    lines.add("return 0; } }");
    return String.join("\n", lines);
  }

  private void copyHarness() {
    String name = JavaHarness.class.getName().replace('.', '/') + ".class";
    Path copy = workshop.folder().resolve(name);
    try (InputStream in =
        Objects.requireNonNull(JavaHarness.class.getResourceAsStream("/" + name))) {
      Files.createDirectories(copy.getParent());
      Files.copy(in, copy);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
