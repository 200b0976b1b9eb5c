package org.polyad.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.Stmts;

/**
 * Holds derivatives against differences of the original. Both modes give the gradient of one
 * weighted sum of the outputs: the adjoint at once, the tangent element by element.
 */
final class SlopeCheck {
  /**
   * With more independent elements, a sample of them is compared, and random directions cover all.
   */
  static final int MOST_ELEMENTS = 500;

  static final int FEWEST_ELEMENTS = 8;

  private static final int DIRECTIONS = 3;
  private static final int SHAKES = 4;

  /**
   * Bounds the sample, in statements run and elements copied by one call for each of its elements.
   */
  private static final double MOST_WORK = 2e7;

  /** A direction, which is made again when needed since it is long, and the slope along it. */
  private record Probe(
      String name, Supplier<double[]> direction, double unit, double spread, Ladder ladder) {}

  private final Point point;
  private final Precision precision;
  private final boolean adjoint;

  /** A solver's derivative also has an error that no shake shows. */
  private final boolean iterates;

  private final double[] weights;
  private final Differences differences;
  private final List<Probe> probes = new ArrayList<>();
  private final String scope;

  /**
   * Takes the differences.
   *
   * @param work about how many statements one call runs
   * @param most the number of elements past which only a sample is compared
   */
  SlopeCheck(
      Harness harness, Routine routine, Point point, Precision precision, double work, int most) {
    this.point = point;
    this.precision = precision;
    this.adjoint = routine.request().mode() == Request.Mode.ADJOINT;
    this.iterates = Stmts.all(routine.original().body()).stream().anyMatch(Stmts::isFixedPoint);
    WeightedSum sum = WeightedSum.of(harness, routine, point, precision);
    this.weights = sum.weights();
    this.differences = new Differences(harness, point, sum, precision);
    int[] places = point.layout().places(Slot::independent).toArray();
    long affordable = (long) (MOST_WORK / (work + 10.0 * weights.length));
    int[] sample = sample(places, Math.clamp(affordable, FEWEST_ELEMENTS, most));
    Arrays.stream(sample).forEach(this::probeElement);
    if (sample.length < places.length) {
      IntStream.range(0, DIRECTIONS).forEach(round -> probeDirection(places, round));
      scope =
          sample.length
              + " of "
              + places.length
              + " elements and "
              + DIRECTIONS
              + " random directions";
    } else {
      scope = places.length + (places.length == 1 ? " element" : " elements");
    }
  }

  /** Evenly spaced, and one of each parameter, which a long array would otherwise crowd out. */
  private int[] sample(int[] places, int wanted) {
    int count = Math.min(places.length, wanted);
    Layout layout = point.layout();
    return IntStream.concat(
            IntStream.range(0, count)
                .map(
                    at -> places[(int) ((long) at * (places.length - 1) / Math.max(1, count - 1))]),
            layout.slots().stream()
                .filter(slot -> slot.independent() && layout.count(slot) > 0)
                .mapToInt(layout::start))
        .distinct()
        .toArray();
  }

  private void probeElement(int place) {
    double unit = Differences.unit(point.inputs()[place]);
    Supplier<double[]> direction =
        () -> {
          double[] entries = point.layout().zeros();
          entries[place] = unit;
          return entries;
        };
    String name = point.layout().name(place);
    probes.add(new Probe(name, direction, unit, 1, differences.along(direction.get())));
  }

  private void probeDirection(int[] places, int round) {
    double[] entries = point.layout().zeros();
    Random random = new Random(round);
    for (int place : places) {
      entries[place] = Differences.unit(point.inputs()[place]) * (random.nextBoolean() ? 1 : -1);
    }
    probes.add(
        new Probe(
            "a random direction",
            () -> entries,
            1,
            Math.sqrt(places.length),
            differences.along(entries)));
  }

  /** Judges the derivative that a harness runs. */
  Verdict run(Harness build) throws Mishap {
    Claims claims = new Claims(build, point.inputs(), 1);
    Random random = new Random(4);
    List<Claims> shaken =
        IntStream.range(0, SHAKES)
            .mapToObj(
                any -> new Claims(build, point.shaken(random, precision), random.nextFloat(1, 2)))
            .toList();
    List<SlopeJudge.Comparison> comparisons = new ArrayList<>();
    for (Probe probe : probes) {
      double claimed = claims.along(probe);
      Ladder.Rung reference = probe.ladder().against(claimed);
      double wobble =
          iterates || reference.admits(claimed)
              ? Double.POSITIVE_INFINITY
              : wobble(probe, claimed, shaken);
      comparisons.add(
          new SlopeJudge.Comparison(
              probe.name(), claimed, wobble, reference, probe.unit(), probe.spread()));
    }
    return new SlopeJudge(comparisons, precision, differences.largestTerm()).judge(scope);
  }

  /** How far other last digits move a claim, which shows the derivative's own rounding. */
  private static double wobble(Probe probe, double claimed, List<Claims> shaken) {
    double most = 0;
    try {
      for (Claims other : shaken) {
        most = Math.max(most, Math.abs(other.along(probe) - claimed));
      }
    } catch (Mishap onTheEdge) {
      return Double.POSITIVE_INFINITY;
    }
    return Double.isNaN(most) ? Double.POSITIVE_INFINITY : most;
  }

  /** What a derivative says at some inputs, if its seeds are multiplied by a factor. */
  private final class Claims {
    private final Harness build;
    private final double[] inputs;
    private final double factor;
    private Optional<double[]> gradient = Optional.empty();

    Claims(Harness build, double[] inputs, double factor) {
      this.build = build;
      this.inputs = inputs;
      this.factor = factor;
    }

    double along(Probe probe) throws Mishap {
      double[] direction = probe.direction().get();
      if (!adjoint) {
        return dot(weights, seeded(direction)) / factor;
      }
      if (gradient.isEmpty()) {
        gradient = Optional.of(seeded(weights));
      }
      return dot(direction, gradient.get()) / factor;
    }

    private double[] seeded(double[] seeds) throws Mishap {
      return build
          .derivative(inputs, Arrays.stream(seeds).map(seed -> seed * factor).toArray())
          .derivatives();
    }
  }

  /** Where the first is zero, the second may be anything. */
  private static double dot(double[] sparse, double[] other) {
    return IntStream.range(0, sparse.length)
        .filter(at -> sparse[at] != 0)
        .mapToDouble(at -> sparse[at] * other[at])
        .sum();
  }
}
