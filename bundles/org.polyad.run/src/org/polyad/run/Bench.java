package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.emit.cuda.CudaEmitter;

/** Times a generated function against the original on one thread. */
public final class Bench {
  static final List<String> FLAGS = List.of("-O3", "-march=native", "-fno-math-errno");
  private static final int RECIPES_TRIED = 7;
  private static final double TOO_SHORT = 1e-6;
  private static final double TOO_SHORT_WITH_STATE = 1e-4;
  private static final double LONG_ENOUGH = 0.05;
  private static final long LONGEST_TRIAL = 2;
  private static final long MOST_FACTOR = 1 << 20;
  private static final int ENOUGH_ELEMENTS = 500_000;
  private static final String ROW = "  %-{width}s  %7s  %10s  %8s  %12s\n";

  /** One way to call the generated function, which the harness's environment selects. */
  private record Contestant(String name, String threads, Map<String, String> environment) {}

  private Bench() {}

  /**
   * Interrupting the thread cancels it with a CancellationException.
   *
   * @throws RunFailure if the code cannot be built or run
   */
  public static Finding run(Subject subject, Settings settings) {
    Routine routine = subject.routine();
    String name = routine.request().name();
    Points points = new Points(subject, settings);
    try (Workshop workshop = new Workshop(settings.timeLimit())) {
      Builder toolchain = Builder.of(subject, workshop, settings, FLAGS);
      points.build(toolchain, subject);
      Point point = findPoint(workshop, points);
      String row =
          ROW.replace(
              "{width}",
              String.valueOf(
                  Math.max(
                      8,
                      Math.max(
                          contestants(routine, toolchain, points).getLast().name().length(),
                          routine.original().name().length()))));
      Harness.Timing original = time(workshop, routine, point, Optional.empty());
      StringBuilder text =
          new StringBuilder(
              name
                  + " against "
                  + routine.original().name()
                  + (point.sizes().isEmpty() ? "" : ", with " + point.sizes())
                  + points.setUp().map(setUp -> ", after " + setUp).orElse("")
                  + "\n");
      text.append(row.formatted("function", "threads", "time", "ratio", "extra memory"));
      text.append(
          row.formatted(
              routine.original().name(),
              1,
              duration(original.seconds()),
              "1.00",
              bytes(original.extraBytes())));
      int runs = original.runs();
      for (Contestant contestant : contestants(routine, toolchain, points)) {
        Harness.Timing timing = time(workshop, routine, point, Optional.of(contestant));
        runs = Math.min(runs, timing.runs());
        text.append(
            row.formatted(
                contestant.name(),
                contestant.threads(),
                duration(timing.seconds()),
                ratio(timing.seconds() / original.seconds()),
                toolchain.gpu().isPresent() ? "-" : bytes(timing.extraBytes())));
      }
      double arguments =
          point.layout().slots().stream()
              .mapToDouble(
                  slot -> (double) point.layout().count(slot) * slot.variable().type().bytes())
              .sum();
      text.append(
          "Best of at least "
              + runs
              + " runs, with "
              + bytes(arguments)
              + " of arguments, built by "
              + toolchain
              + "\n");
      toolchain
          .gpu()
          .ifPresent(
              gpu ->
                  text.append(
                      "On "
                          + gpu.name()
                          + ". "
                          + name
                          + (routine.whole().isPresent()
                              ? " runs on the host, and copies the arrays of each parallel nest there and back"
                              : " copies its arrays there and back")
                          + (points.hasState()
                              ? ""
                              : ", and " + CudaEmitter.deviceEntry(routine) + " finds them there")
                          + ".\n"));
      points.data().describe().forEach(line -> text.append(line).append('\n'));
      toolchain.caveat().ifPresent(caveat -> text.append(caveat).append('\n'));
      if (points.hasState() && original.seconds() < TOO_SHORT_WITH_STATE) {
        text.append(
            "Each run has a fresh copy of the program, whose cold caches weigh on so short a time; give larger data.\n");
      } else if (original.seconds() < TOO_SHORT) {
        text.append(
            "The original takes under a microsecond, so these times are mostly the clock's.\n");
      }
      return new Finding(true, text.toString());
    }
  }

  private static Point findPoint(Workshop workshop, Points points) {
    Survey survey =
        points.hasState() || points.growsByTrial()
            ? points.sizes().small().getFirst()
            : points.sizes().large();
    List<Mishap> mishaps = new ArrayList<>();
    try (Harness harness = new Harness(workshop, Map.of())) {
      for (Recipe recipe : Recipe.all().subList(0, points.isAllGiven() ? 1 : RECIPES_TRIED)) {
        try {
          Point point = points.find(harness, survey, recipe);
          return points.growsByTrial() ? grown(point, harness, points, survey, recipe) : point;
        } catch (Mishap mishap) {
          mishaps.add(mishap);
        }
      }
    }
    throw points.noneFound(survey, mishaps.getFirst());
  }

  /** Doubles the sizes until the original takes long enough to time. */
  private static Point grown(
      Point small, Harness harness, Points points, Survey survey, Recipe recipe) throws Mishap {
    List<Point> found = new ArrayList<>(List.of(small));
    harness.limitCalls(LONGEST_TRIAL);
    for (long factor = 2;
        factor <= MOST_FACTOR
            && harness.spent() < LONG_ENOUGH
            && found.getLast().inputs().length < ENOUGH_ELEMENTS;
        factor *= 2) {
      Optional<Survey> larger = points.sizes().times(survey, factor);
      if (larger.isEmpty()) {
        break;
      }
      try {
        found.add(
            points.find(harness, larger.get(), recipe, Optional.of(found.getLast().layout())));
      } catch (Mishap mishap) {
        // Where the original runs out of stack, its derivative does so sooner.
        return found.get(Math.max(0, found.size() - (mishap.isHang() ? 1 : 4)));
      }
    }
    return found.getLast();
  }

  private static List<Contestant> contestants(Routine routine, Builder toolchain, Points points) {
    String name = routine.request().name();
    if (routine.request().device() && points.hasState()) {
      return List.of(new Contestant(name, "GPU", Gpu.EAGER));
    }
    if (routine.request().device()) {
      return List.of(
          new Contestant(name, "GPU", Map.of()),
          new Contestant(CudaEmitter.deviceEntry(routine), "GPU", Gpu.ON_DEVICE));
    }
    return IntStream.of(
            1, toolchain.hasThreads() && routine.request().parallel() ? allThreads() : 1)
        .distinct()
        .mapToObj(String::valueOf)
        .map(threads -> new Contestant(name, threads, Map.of("OMP_NUM_THREADS", threads)))
        .toList();
  }

  /**
   * Each timing has its own process, for its own threads and peak of memory. No contestant means
   * the original.
   */
  private static Harness.Timing time(
      Workshop workshop, Routine routine, Point point, Optional<Contestant> contestant) {
    try (Harness harness =
        new Harness(
            workshop,
            contestant.map(Contestant::environment).orElse(Map.of("OMP_NUM_THREADS", "1")))) {
      harness.arrange(point.layout(), Harness.Guard.BEFORE);
      return contestant.isEmpty()
          ? harness.timeOriginal(point.inputs())
          : harness.timeDerivative(point.inputs(), seeds(routine, point));
    } catch (Mishap mishap) {
      String name = contestant.map(Contestant::name).orElse(routine.original().name());
      throw new RunFailure(
          name
              + " "
              + Points.explain(mishap, point.layout()).getMessage()
              + "; try polyad check, or smaller sizes with --size",
          mishap);
    }
  }

  private static double[] seeds(Routine routine, Point point) {
    if (routine.request().mode() == Request.Mode.ADJOINT) {
      return point.weights(routine);
    }
    double[] direction = point.layout().zeros();
    point.layout().places(Slot::independent).forEach(place -> direction[place] = 1);
    return direction;
  }

  private static int allThreads() {
    String wanted = System.getenv().getOrDefault("OMP_NUM_THREADS", "").strip();
    return wanted.matches("[1-9]\\d{0,3}")
        ? Integer.parseInt(wanted)
        : Runtime.getRuntime().availableProcessors();
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, value < 0.1 ? "%.4f" : "%.2f", value);
  }

  private static String duration(double seconds) {
    return scaled(seconds * 1e9, "ns", "us", "ms", "s");
  }

  private static String bytes(double count) {
    return scaled(count, "B", "kB", "MB", "GB");
  }

  private static String scaled(double amount, String... units) {
    int unit = Math.clamp((long) Math.floor(Math.log10(amount) / 3), 0, units.length - 1);
    return String.format(
        Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", amount / Math.pow(1000, unit), units[unit]);
  }
}
