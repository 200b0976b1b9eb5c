package org.polyad.tests.rig;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.Mode;

/**
 * A folder of CUDA derivatives with all that builds, checks and times them, so that a machine with
 * a GPU needs no Polyad. Its script is tests/cuda/kit/run.
 */
public final class CudaKit {
  private static final Path PARTS = Places.ROOT.resolve("tests/cuda");

  /** Runs the kit on the CPU. */
  public static final Path EMULATED_NVCC = PARTS.resolve("emulation/nvcc");

  /** Starting nvcc takes longer than compiling a file, so it takes many at once. */
  private static final int BATCH = 25;

  private static final Pattern LIBRARY = Pattern.compile("(?m)^#include <.*\n");

  private static final Pattern OWN_NAME = Pattern.compile("\\bpolyad_\\w+");
  private static final Pattern OWN_MACRO = Pattern.compile("POLYAD_(SAY|HAS_\\w+)");

  private final Path folder;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Kernel, String> symbols = new HashMap<>();

  /** An experiment, the name of its function, and what polyad diff said. */
  public record Entry(Experiment experiment, String function, Run generation) {
    public boolean exists() {
      return generation.status() == 0;
    }
  }

  private CudaKit(Path folder) {
    this.folder = folder;
  }

  /**
   * Replaces the folder. A kernel is timed if the experiments include those of {@link #timed}.
   *
   * @param largest as for {@link Rig#run}
   */
  public static CudaKit write(Path folder, List<Experiment> experiments, double largest) {
    if (Files.exists(folder)) {
      Places.delete(folder);
    }
    CudaKit kit = new CudaKit(folder);
    Places.write(folder.resolve("largest.txt"), largest + "\n");
    Stream.of(PARTS.resolve("kit"), Places.TESTS.resolve("rig"))
        .flatMap(parts -> Places.below(parts).stream())
        .forEach(part -> Places.write(folder.resolve(part.getFileName()), Places.read(part)));
    folder.resolve("run").toFile().setExecutable(true);
    List<CompletableFuture<Entry>> started =
        IntStream.range(0, experiments.size())
            .mapToObj(at -> Workers.start(() -> kit.generate(experiments.get(at), at)))
            .toList();
    started.forEach(entry -> kit.entries.add(entry.join()));
    List<Entry> made = kit.entries.stream().filter(Entry::exists).toList();
    kit.writeBatches(made);
    kit.writeCases(made);
    kit.writeTimings(made);
    return kit;
  }

  public static boolean hasNvcc() {
    return Run.program(Places.ROOT, "nvcc", "--version").status() == 0;
  }

  public static boolean hasGpu() {
    return hasNvcc() && Run.program(Places.ROOT, "nvidia-smi", "-L").status() == 0;
  }

  public Path folder() {
    return folder;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** The generated CUDA without its comments. */
  public String code(Entry entry) {
    return Experiment.codeIn(folder.resolve(entry.function() + ".cu"));
  }

  public List<Path> batches() {
    return Places.below(folder).stream()
        .filter(file -> file.getFileName().toString().matches("batch\\d+\\.cu"))
        .toList();
  }

  private Entry generate(Experiment experiment, int number) {
    String function = experiment.kernel().name() + experiment.mode().suffix() + number;
    List<String> extents =
        experiment.source().equals(experiment.kernel().file())
            ? experiment.kernel().words("extent").stream()
                .flatMap(extent -> Stream.of("--extent", extent))
                .toList()
            : List.of();
    // The rig knows the header by the name that it has for the other targets.
    Places.write(folder.resolve(function + ".h"), "#include \"" + function + "_cuda.h\"\n");
    return new Entry(
        experiment, function, diff(experiment, function, List.of("--target", "cuda", extents)));
  }

  private Run diff(Experiment experiment, String function, List<?> more) {
    return Run.with(
        experiment.polyad(),
        "diff",
        experiment.source(),
        experiment.options(),
        more,
        "--name",
        function,
        "-o",
        folder);
  }

  private void writeBatches(List<Entry> made) {
    int count = Math.ceilDiv(made.size(), BATCH);
    for (int batch = 0; batch < count; batch++) {
      List<String> functions =
          IntStream.iterate(batch, at -> at < made.size(), at -> at + count)
              .mapToObj(at -> made.get(at).function())
              .toList();
      Places.write(folder.resolve("batch" + batch + ".cu"), batch(folder, functions));
    }
  }

  /**
   * One file that includes the CUDA of several functions, after the system's headers that they
   * need.
   */
  public static String batch(Path folder, List<String> functions) {
    String libraries =
        functions.stream()
            .flatMap(function -> Stream.of(function + ".cu", function + "_cuda.h"))
            .flatMap(file -> LIBRARY.matcher(Places.read(folder.resolve(file))).results())
            .map(MatchResult::group)
            .distinct()
            .collect(Collectors.joining());
    // The macro sends every nest of a whole program to the GPU, however small.
    return libraries
        + "#define POLYAD_MIN_PARALLEL_WORK 0\n"
        + functions.stream()
            .map(function -> included(folder, function))
            .collect(Collectors.joining());
  }

  /** A namespace keeps apart neither macros nor names that have C's linkage. */
  private static String included(Path folder, String function) {
    String code = Places.read(folder.resolve(function + ".cu"));
    List<String> linked =
        names(OWN_NAME, code.replaceFirst("(?s).*?(\nextern \"C\" \\{\n.*?\n}\n\n|$).*", "$1"))
            .stream()
            .filter(name -> !code.contains("#define " + name + "("))
            .toList();
    return linked.stream()
            .map(name -> "#define %s %s_%1$s\n".formatted(name, function))
            .collect(Collectors.joining())
        + "namespace in_%1$s {\n#include \"%1$s.cu\"\n}\n".formatted(function)
        + Stream.concat(
                linked.stream(),
                names(OWN_MACRO, code + Places.read(folder.resolve(function + "_cuda.h"))).stream())
            .map("#undef %s\n"::formatted)
            .collect(Collectors.joining());
  }

  private static List<String> names(Pattern kind, String code) {
    return kind.matcher(code).results().map(MatchResult::group).distinct().toList();
  }

  private void writeCases(List<Entry> made) {
    StringBuilder callers = new StringBuilder("#include \"rig.h\"\n");
    List<String> cases = new ArrayList<>();
    for (Entry entry : made) {
      String symbol = symbol(entry.experiment().kernel());
      callers.append(Glue.caller(entry.experiment(), entry.function(), symbol));
      cases.add(Glue.entry(entry.experiment(), entry.function(), symbol));
      writePlain(entry, symbol);
    }
    Places.write(
        folder.resolve("cases.c"),
        callers + "const RigCase rig_cases[] = {" + String.join(",\n", cases) + "};\n");
    Places.write(
        folder.resolve("cases.txt"),
        made.stream().map(entry -> entry.function() + "\n").collect(Collectors.joining()));
  }

  /**
   * The reference has wider globals, so the derivative's come from the source, with what lends its
   * statics.
   */
  private void writePlain(Entry entry, String symbol) {
    Kernel kernel = entry.experiment().kernel();
    Path lender = folder.resolve(entry.function() + "_" + kernel.file().getFileName());
    Path plain = folder.resolve(symbol + "_plain.c");
    if (Files.exists(lender) || !kernel.words("globals").isEmpty() && !Files.exists(plain)) {
      String loans =
          Files.exists(lender) ? Places.read(lender).replaceFirst("(?m)^#include .*", "") : "";
      Places.write(
          plain,
          "#define " + kernel.name() + " " + symbol + "_plain\n" + kernel.text() + "\n" + loans);
    }
  }

  /** Copies a kernel into the kit, once, and gives the name of its RigKernel. */
  private String symbol(Kernel kernel) {
    if (!symbols.containsKey(kernel)) {
      String symbol = "kernel" + symbols.size();
      symbols.put(kernel, symbol);
      Path copy = Path.of("sources", symbol, kernel.file().getFileName().toString());
      Places.write(folder.resolve(copy), kernel.text());
      Places.write(
          folder.resolve(symbol + ".c"), Glue.reference(new Kernel(copy, kernel.text()), symbol));
    }
    return symbols.get(kernel);
  }

  private void writeTimings(List<Entry> made) {
    StringBuilder callers = new StringBuilder("#include \"timer.h\"\n");
    StringBuilder table = new StringBuilder();
    for (Kernel kernel :
        made.stream().map(entry -> entry.experiment().kernel()).distinct().toList()) {
      List<Entry> pair =
          timed(kernel).stream()
              .flatMap(wanted -> made.stream().filter(entry -> entry.experiment().equals(wanted)))
              .toList();
      if (pair.size() == 2) {
        String sizes = "sizes: " + kernel.line("bench").orElseThrow() + " | ";
        String symbol =
            symbol(new Kernel(kernel.file(), kernel.text().replaceFirst("sizes: ", sizes)));
        List<String> ways = new ArrayList<>();
        for (Entry entry : pair) {
          for (String function : ways(entry)) {
            callers.append(Glue.caller(entry.experiment(), function, symbol));
            ways.add(Glue.entry(entry.experiment(), function, symbol));
          }
        }
        long arrays =
            IntStream.range(0, kernel.parameters().size())
                .filter(at -> kernel.parameters().get(at).count().isPresent())
                .mapToLong(at -> 1L << at)
                .sum();
        table.append(
            "{\"%s\", %d, {%s}},\n".formatted(kernel.name(), arrays, String.join(", ", ways)));
      }
    }
    if (!table.isEmpty()) {
      Places.write(
          folder.resolve("timings.c"),
          callers + "const Timing timings[] = {\n" + table + "{0}};\n");
    }
  }

  /** The primal and the adjoint that are timed, if the kernel has a bench line. */
  public static List<Experiment> timed(Kernel kernel) {
    return kernel.line("bench").isEmpty()
        ? List.of()
        : List.of(
            Experiment.of(kernel, Mode.PRIMAL),
            Experiment.of(kernel, Mode.ADJOINT).selecting(kernel.setting("select")));
  }

  /**
   * Writes what calls an entry's function in each way that timer.h lists, and gives their names.
   */
  private List<String> ways(Entry entry) {
    String function = entry.function();
    diff(entry.experiment(), function + "_cpu", List.of("--target", "c")).succeeds();
    Places.write(
        folder.resolve(function + "_resident.h"),
        """
        #include "%1$s_cuda.h"
        #define %1$s_resident(...) (timer_check(%1$s_device(__VA_ARGS__, %2$s0)), 0)
        """
            .formatted(
                function, entry.experiment().kernel().returnsValue() ? "timer_result, " : ""));
    List<String> all = List.of(function + "_cpu", function + "_resident", function);
    return entry.experiment().mode() == Mode.PRIMAL ? all.subList(0, 2) : all;
  }

  /**
   * Runs the script, and gives the verdict on each function. What a failed build says stands for
   * all.
   */
  public Map<String, String> check(Path nvcc) {
    Run run = Run.program(folder, Map.of("NVCC", nvcc.toString()), "./run", "build", "check");
    Map<String, String> verdicts = new HashMap<>();
    entries.forEach(entry -> verdicts.put(entry.function(), run.err()));
    run.out()
        .lines()
        .filter(line -> line.contains(": "))
        .forEach(
            line ->
                verdicts.put(
                    line.substring(line.lastIndexOf(' ') + 1),
                    line.substring(0, line.lastIndexOf(": "))));
    return verdicts;
  }
}
