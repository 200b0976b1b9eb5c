package org.polyad.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.SourceFile;

/**
 * Runs a generated function, with its threads forced, and compares it with the original and with
 * differences of the original. C is built twice, since optimisers have faults of their own.
 */
public final class Check {
  private static final List<String> FLAGS =
      List.of("-O1", Toolchain.EXACT, Toolchain.FORCE_THREADS);
  private static final List<String> OPTIMISED_FLAGS =
      Stream.concat(Bench.FLAGS.stream(), Stream.of(Toolchain.EXACT, Toolchain.FORCE_THREADS))
          .toList();
  private static final int MOST_SIZES_TRIED = 8;
  private static final int MOST_SIZES_PASSED = 3;
  private static final int MOST_UNDECIDED = 6;
  private static final int MOST_HANGS = 3;
  private static final long SECONDS_PER_CALL = 2;
  private static final long SECONDS_WITH_STATE = 10;
  private static final double WORK_PER_SECOND = 1e7;
  private static final double WORK_PER_SPENT_SECOND = 5e7;

  /** Makes the nests of a whole program long enough for their kernels to run. */
  private static final long MEDIUM_FACTOR = 10;

  /** A further build of the derivative, which the same references judge. */
  private record Optimised(Builder builder, Harness harness) {}

  private final Routine routine;
  private final Points points;
  private final Harness harness;
  private final Optional<Optimised> optimised;
  private final Precision precision;
  private final List<Verdict> decided = new ArrayList<>();
  private final List<Verdict> undecided = new ArrayList<>();
  private final List<RunFailure> misses = new ArrayList<>();
  private final Set<Object> covered = Collections.newSetFromMap(new IdentityHashMap<>());
  private int hangs;

  private Check(Routine routine, Points points, Harness harness, Optional<Optimised> optimised) {
    this.optimised = optimised;
    this.routine = routine;
    this.points = points;
    this.harness = harness;
    this.precision = Precision.of(routine, points.inventory());
  }

  /**
   * Interrupting the thread cancels it with a CancellationException.
   *
   * @throws RunFailure if the code cannot be built, or no arguments suit the original
   */
  public static Finding run(Subject subject, Settings settings) {
    Points points = new Points(subject, settings);
    // An odd number of threads gives uneven shares, and passive ones do not fight over few cores.
    Map<String, String> threads =
        Map.of(
            "OMP_NUM_THREADS",
            System.getenv().getOrDefault("OMP_NUM_THREADS", "3"),
            "OMP_WAIT_POLICY",
            "passive");
    try (Workshop workshop = new Workshop(settings.timeLimit());
        Workshop second = new Workshop(settings.timeLimit());
        Harness harness = new Harness(workshop, threads);
        Harness secondHarness = new Harness(second, threads)) {
      Builder toolchain = Builder.of(subject, workshop, settings, FLAGS);
      points.build(toolchain, subject);
      Optional<Optimised> optimised = Optional.empty();
      // The JVM and nvcc optimise in any case.
      if (subject.java().isEmpty() && toolchain.gpu().isEmpty()) {
        Builder builder = Builder.of(subject, second, settings, OPTIMISED_FLAGS);
        points.build(builder, subject);
        optimised = Optional.of(new Optimised(builder, secondHarness));
      }
      Check check = new Check(subject.routine(), points, harness, optimised);
      check.search();
      return check.finding(toolchain);
    }
  }

  /** Finds one point that decides, and then a few that make more of the function run. */
  private void search() {
    List<Survey> surveys = points.sizes().small();
    for (Survey survey : surveys.subList(0, Math.min(surveys.size(), MOST_SIZES_TRIED))) {
      for (Recipe recipe : points.isAllGiven() ? Recipe.all().subList(0, 1) : Recipe.all()) {
        if (hangs >= MOST_HANGS || undecided.size() >= MOST_UNDECIDED) {
          return;
        }
        if (attempt(survey, recipe)) {
          widen(surveys, survey, recipe);
          return;
        }
      }
    }
  }

  private void widen(List<Survey> surveys, Survey first, Recipe recipe) {
    if (recipe.number() < Recipe.SIGNED.number() && agrees() && !points.isAllGiven()) {
      attempt(first, Recipe.SIGNED);
    }
    int tried = 1;
    for (Survey survey : surveys) {
      if (tried < MOST_SIZES_PASSED
          && agrees()
          && !survey.isSuspect()
          && !covered.containsAll(survey.covered())) {
        tried++;
        attempt(survey, recipe);
      }
    }
    Survey medium = points.sizes().medium(first);
    Optional<Survey> larger =
        points.growsByTrial()
            ? points.sizes().times(first, MEDIUM_FACTOR)
            : Optional.of(medium)
                .filter(one -> one.work() > first.work() && points.setUp().isEmpty());
    if (agrees() && larger.isPresent() && !hasAssertion()) {
      attempt(larger.get(), recipe, SlopeCheck.FEWEST_ELEMENTS);
    }
  }

  /**
   * That a loop is parallel, or converges, may hold only at the sizes that the author has in mind.
   */
  private boolean hasAssertion() {
    return points.hasAssertedLoop()
        || Stmts.all(routine.original().body()).stream().anyMatch(Stmts::isFixedPoint);
  }

  private boolean attempt(Survey survey, Recipe recipe) {
    return attempt(survey, recipe, SlopeCheck.MOST_ELEMENTS);
  }

  /** Returns whether the point decided anything. */
  private boolean attempt(Survey survey, Recipe recipe, int mostElements) {
    long patience =
        (points.hasState() && !points.growsByTrial() ? SECONDS_WITH_STATE : SECONDS_PER_CALL)
            + (long) (survey.work() / WORK_PER_SECOND);
    Point point;
    double work;
    try {
      // The user vouches for what a set-up gives, however long that takes.
      harness.limitCalls(points.setUp().isPresent() && points.isAllGiven() ? 0 : patience);
      point = points.find(harness, survey, recipe);
      work = Math.max(survey.work(), WORK_PER_SPENT_SECOND * harness.spent());
    } catch (Mishap mishap) {
      hangs += mishap.isHang() ? 1 : 0;
      misses.add(points.noneFound(survey, mishap));
      return false;
    }

    long limit = 20 * Math.max(patience, (long) (work / WORK_PER_SECOND));
    harness.limitCalls(limit);
    optimised.ifPresent(build -> build.harness().limitCalls(limit));
    String data = describeData(point);
    Verdict verdict =
        compare(point, work, mostElements)
            .and(new Verdict(Verdict.Kind.AGREES, Prepared.gaps(point.layout()).stream().toList()));
    Verdict titled =
        Verdict.of(
                verdict.kind(),
                "  With " + (point.sizes().isEmpty() ? "" : point.sizes() + " and ") + data + ":")
            .and(
                new Verdict(
                    verdict.kind(), verdict.lines().stream().map(line -> "    " + line).toList()));
    if (verdict.kind() == Verdict.Kind.UNDECIDED) {
      undecided.add(titled);
      return false;
    }
    decided.add(titled);
    covered.addAll(survey.covered());
    return true;
  }

  private String describeData(Point point) {
    if (points.isAllGiven()) {
      return points.setUp().map(name -> "the data of " + name).orElse("the given data");
    }
    boolean signed =
        point
            .layout()
            .places(slot -> slot.supply() == Slot.Supply.MADE_UP)
            .anyMatch(place -> point.inputs()[place] < 0);
    return points.setUp().map(name -> "the data of " + name + ", and otherwise ").orElse("")
        + (signed ? "data of both signs" : "positive data");
  }

  private Verdict compare(Point point, double work, int mostElements) {
    Optional<SlopeCheck> slopes =
        routine.request().mode() == Request.Mode.PRIMAL
            ? Optional.empty()
            : Optional.of(new SlopeCheck(harness, routine, point, precision, work, mostElements));
    Verdict plain = judge(harness, point, slopes);
    return optimised
        .filter(build -> plain.kind().passes())
        .flatMap(
            build ->
                Optional.of(judge(build.harness(), point, slopes))
                    .filter(verdict -> verdict.kind() == Verdict.Kind.DIFFERS)
                    .map(
                        Verdict.of(
                                Verdict.Kind.DIFFERS,
                                "only in the optimised build, by " + build.builder() + ":")
                            ::and))
        .orElse(plain);
  }

  /** Runs a build with the guard pages before its arrays, and then with them behind. */
  private Verdict judge(Harness build, Point point, Optional<SlopeCheck> slopes) {
    try {
      double[] seeds =
          routine.request().mode() == Request.Mode.ADJOINT
              ? point.weights(routine)
              : point.layout().zeros();
      build.arrange(point.layout(), Harness.Guard.BEFORE);
      build.derivative(point.inputs(), seeds);
      build.arrange(point.layout(), Harness.Guard.AFTER);
      if (points.setUp().isPresent()
          && !point.isRepeatedBy(build.original(point.inputs()), precision)) {
        throw Prepared.unsteady();
      }
      Verdict values =
          ValueCheck.run(
              harness, routine, point, build.derivative(point.inputs(), seeds).values(), precision);
      return slopes.isPresent() ? values.and(slopes.get().run(build)) : values;
    } catch (Mishap mishap) {
      return Verdict.of(
          Verdict.Kind.DIFFERS,
          routine.request().name() + " " + Points.explain(mishap, point.layout()).getMessage());
    }
  }

  private boolean agrees() {
    return decided.stream().allMatch(verdict -> verdict.kind().passes());
  }

  private Finding finding(Builder toolchain) {
    if (decided.isEmpty() && undecided.isEmpty()) {
      throw misses.getFirst();
    }
    String name = routine.request().name();
    String reference =
        (routine.request().mode() == Request.Mode.PRIMAL ? "" : "finite differences of ")
            + routine.original().name();
    boolean passed = !decided.isEmpty() && agrees();
    List<String> lines = new ArrayList<>();
    if (decided.isEmpty()) {
      lines.add(
          "Check undecided: "
              + reference
              + " are too uncertain to judge "
              + name
              + "; give other data with --fill.");
      lines.addAll(undecided.getFirst().lines());
    } else {
      String extent =
          decided.stream().allMatch(verdict -> verdict.kind() == Verdict.Kind.AGREES)
              ? "."
              : " where those can tell; some slopes are undecided.";
      lines.add(
          passed
              ? "Check passed: " + name + " agrees with " + reference + extent
              : "Check failed: " + name + " differs from " + reference + ".");
      decided.forEach(verdict -> lines.addAll(verdict.lines()));
    }
    points.data().describe().forEach(line -> lines.add("  " + line));
    if (passed) {
      unreached()
          .ifPresent(
              line ->
                  lines.add(
                      "  Line "
                          + line
                          + " may not have run; other values of --size could reach it."));
    } else if (points.hasAssertedLoop()) {
      lines.add(
          "  The source asserts that a loop is parallel. If these data make that false, give others with --size and --fill.");
    } else if (routine.whole().isPresent() && points.sizes().hasOpen()) {
      lines.add(
          "  Polyad chose some sizes. If they overrun an array of fixed length in the program, give others with --size.");
    }
    optimised
        .filter(build -> passed)
        .ifPresent(build -> lines.add("  An optimised build agrees too: " + build.builder()));
    toolchain.caveat().ifPresent(caveat -> lines.add("  " + caveat));
    toolchain.gpu().ifPresent(gpu -> lines.add("  It ran on " + gpu.name() + "."));
    if (!toolchain.hasThreads() && routine.request().parallel() && !routine.request().device()) {
      lines.add("  The C compiler lacks OpenMP, so everything ran on one thread.");
    }
    return new Finding(passed, String.join("\n", lines) + "\n");
  }

  private Optional<Integer> unreached() {
    SourceFile home = routine.original().span().file();
    return Stmts.all(routine.original().body()).stream()
        .filter(
            stmt ->
                !covered.contains(stmt)
                    && stmt.span().file() == home
                    && Stmts.targets(stmt).stream().anyMatch(target -> target.type().isReal()))
        .findFirst()
        .map(stmt -> stmt.span().line());
  }
}
