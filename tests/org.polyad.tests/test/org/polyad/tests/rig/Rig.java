package org.polyad.tests.rig;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.polyad.tests.rig.Result.Kind;

/** Differentiates a batch of kernels, and runs all the generated functions in one rig.c. */
public final class Rig {
  private static final Path SOURCES = Places.TESTS.resolve("rig");
  private static final Duration HANG = Duration.ofMinutes(3);
  private static final int LONGEST_DETAIL = 2000;

  private final Path folder;
  private final List<Experiment> experiments;
  private final double largest;
  private final List<Result> results = new ArrayList<>();
  private final Map<Kernel, Run> references = new HashMap<>();
  private final Map<Kernel, String> symbols = new HashMap<>();

  private Rig(Path folder, List<Experiment> experiments, double largest) {
    this.folder = folder;
    this.experiments = experiments;
    this.largest = largest;
  }

  /**
   * Gives a result for each experiment.
   *
   * @param largest the size of outputs and slopes from which a setting counts as wild
   */
  public static List<Result> run(List<Experiment> experiments, double largest) {
    Path folder = Places.temporaryFolder();
    try {
      Rig rig = new Rig(folder, experiments, largest);
      IntStream.range(0, experiments.size()).forEach(at -> rig.results.add(rig.generate(at)));
      List.of(Build.values()).forEach(rig::tryOut);
      return rig.results;
    } finally {
      Places.delete(folder);
    }
  }

  private Result generate(int at) {
    Experiment experiment = experiments.get(at);
    Run reference = references.computeIfAbsent(experiment.kernel(), this::compileReference);
    if (reference.status() != 0) {
      return new Result(Kind.INVALID, reference.err(), "");
    }
    Instant deadline = Instant.now().plus(HANG);
    BooleanSupplier hangs = () -> Instant.now().isAfter(deadline);
    Run run =
        experiment.generate(experiment.polyad().withCancellation(hangs), function(at), folder);
    if (run.status() != 0) {
      return new Result(
          run.err().contains("internal error") ? Kind.INTERNAL_ERROR : Kind.REFUSED,
          hangs.getAsBoolean() ? "no answer in " + HANG : run.err(),
          "");
    }
    Path lender = folder.resolve(function(at) + "_" + experiment.kernel().file().getFileName());
    if (Files.exists(lender)) {
      compilePlain(experiment.kernel(), lender);
    }
    return new Result(Kind.AGREES, "", Experiment.codeIn(folder.resolve(function(at) + ".c")));
  }

  private Run compileReference(Kernel kernel) {
    String symbol = "rig_kernel" + symbols.size();
    symbols.put(kernel, symbol);
    Places.write(folder.resolve(symbol + ".c"), Glue.reference(kernel, symbol));
    List<String> threads = kernel.text().contains("#pragma omp") ? List.of("-fopenmp") : List.of();
    if (!kernel.words("globals").isEmpty()) {
      compilePlain(kernel, kernel.file());
    }
    return Run.program(folder, "gcc", "-c", "-w", threads, "-I", SOURCES, symbol + ".c");
  }

  /**
   * The reference has wider globals, so the derivative's come from a plain build of the source, or
   * of the file that lends its statics.
   */
  private void compilePlain(Kernel kernel, Path source) {
    String plain = symbols.get(kernel) + "_plain";
    Run.program(
        folder, "gcc", "-c", "-w", "-D" + kernel.name() + "=" + plain, source, "-o", plain + ".o");
  }

  /** Compiles and runs what has agreed so far. */
  private void tryOut(Build build) {
    List<Integer> cases = new ArrayList<>();
    for (int at = 0; at < results.size(); at++) {
      Result result = results.get(at);
      if (result.kind() == Kind.AGREES && build.suits(experiments.get(at), result.code())) {
        Run run = Run.program(folder, build.compiler(), Build.STRICT, "-c", function(at) + ".c");
        if (run.status() == 0) {
          cases.add(at);
        } else {
          blame(at, Kind.DOES_NOT_COMPILE, run.err());
        }
      }
    }
    if (!cases.isEmpty()) {
      link(build, cases);
      execute(cases, IntStream.range(0, cases.size()).boxed().toList());
      for (int at : cases) {
        Result result = results.get(at);
        if (result.isFault()) {
          blame(at, result.kind(), "built by " + build.compiler() + ": " + result.detail());
        }
      }
    }
  }

  private void link(Build build, List<Integer> cases) {
    StringBuilder callers = new StringBuilder("#include \"rig.h\"\n");
    List<String> entries = new ArrayList<>();
    List<String> objects = new ArrayList<>();
    for (int at : cases) {
      String symbol = symbols.get(experiments.get(at).kernel());
      callers.append(Glue.caller(experiments.get(at), function(at), symbol));
      entries.add(Glue.entry(experiments.get(at), function(at), symbol));
      objects.addAll(List.of(function(at) + ".o", symbol + ".o"));
      if (Files.exists(folder.resolve(symbol + "_plain.o"))) {
        objects.add(symbol + "_plain.o");
      }
    }
    Places.write(
        folder.resolve("cases.c"),
        callers + "const RigCase rig_cases[] = {" + String.join(",\n", entries) + "};\n");
    Run.program(
            folder,
            build.compiler(),
            List.of("-O0", "-DRIG_LARGEST=" + largest, "-I", SOURCES, "-o", "rig"),
            SOURCES.resolve("rig.c"),
            "cases.c",
            objects.stream().distinct().toList(),
            "-latomic",
            "-lm")
        .succeeds();
  }

  /** Runs some entries of the table of cases. A crash costs only the one that crashed. */
  private void execute(List<Integer> cases, List<Integer> entries) {
    Run run = Run.program(folder, Build.ENVIRONMENT, Build.LAUNCHER, "./rig", entries);
    String[] reports = run.out().split("(?m)^begin \\d+$", -1);
    if (reports.length == 1) {
      throw new AssertionError("the rig does not start: " + run);
    }
    for (int done = 1; done < reports.length; done++) {
      int at = cases.get(entries.get(done - 1));
      String verdict = reports[done].strip().lines().reduce("", (earlier, last) -> last);
      if (verdict.startsWith("differs: ")) {
        blame(at, Kind.DIFFERS, verdict.substring("differs: ".length()));
      } else if (verdict.equals("wild")) {
        blame(at, Kind.WILD, "outputs or slopes reach " + largest);
      } else if (!verdict.equals("agrees")) {
        blame(
            at,
            run.err().contains("data race") ? Kind.RACES : Kind.CRASHES,
            run.toString().replace(run.out(), ""));
        if (done < entries.size()) {
          execute(cases, entries.subList(done, entries.size()));
        }
        return;
      }
    }
    // Leaks are reported at the end, and only running each case alone tells whose they are.
    if (run.status() != 0 && entries.size() > 1) {
      entries.forEach(entry -> execute(cases, List.of(entry)));
    } else if (run.status() != 0) {
      blame(cases.get(entries.getFirst()), Kind.CRASHES, run.err());
    }
  }

  private void blame(int at, Kind kind, String detail) {
    String start = detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL));
    results.set(at, results.get(at).then(kind, start));
  }

  private String function(int at) {
    return experiments.get(at).kernel().name() + experiments.get(at).mode().suffix() + at;
  }
}
