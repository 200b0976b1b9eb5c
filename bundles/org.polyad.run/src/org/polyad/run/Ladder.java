package org.polyad.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What differences at ever smaller steps say of one slope.
 *
 * <p>A slope is a limit, so small steps overrule large ones, which stride over any ripple. But
 * rounding inside the original, as in {@code (x + 1e8) - 1e8}, is a ripple too, and there the large
 * steps are right. It is told apart by being low, and by consisting of jumps.
 *
 * @param fine the best estimate among those that agree with the smallest steps
 * @param coarse another one from the largest steps, if only rounding may speak against it
 */
record Ladder(Rung fine, Optional<Rung> coarse) {
  /** An uncertainty is an estimate, not a bound. */
  static final double MARGIN = 8;

  private static final Rung UNKNOWN = new Rung(0, Double.NaN, Double.POSITIVE_INFINITY, 0);

  /** The error of a smooth function falls at least this fast, on this many rungs. */
  private static final int SMOOTH = 3;

  /**
   * The estimate at one step.
   *
   * @param error about how far off the slope may be
   * @param noise the part of that which is rounding of the outputs
   */
  record Rung(double step, double slope, double error, double noise) {
    boolean isAllRounding() {
      return error <= 2 * MARGIN * noise;
    }

    /** Whether the slope is known to within a fraction of itself. */
    boolean resolves(double fraction) {
      return MARGIN * error < fraction * Math.abs(slope);
    }

    boolean admits(double claimed) {
      return Math.abs(slope - claimed) <= MARGIN * error;
    }

    private boolean agreesWith(Rung other) {
      return Math.abs(slope - other.slope) <= MARGIN * (error + other.error);
    }
  }

  /**
   * @param rungs the largest step first
   * @param settled whether smaller steps than the last would show nothing new
   * @param rough the height up to which a ripple may be rounding
   */
  static Ladder of(List<Rung> rungs, boolean settled, double rough) {
    if (!settled) {
      Rung best = rungs.stream().min(Comparator.comparingDouble(Rung::error)).orElse(UNKNOWN);
      return new Ladder(best.resolves(1) ? best : UNKNOWN, Optional.empty());
    }
    Rung fine = bestAtStart(rungs.reversed());
    Rung coarse = bestAtStart(rungs);
    boolean mayBeRounding = coarse.error() * coarse.step() <= rough && !convergesTo(fine, rungs);
    return new Ladder(fine, Optional.of(coarse).filter(any -> mayBeRounding));
  }

  /** Whether only the rounding of the outputs keeps the slope from being known to a fraction. */
  boolean isDrowned(double fraction) {
    return fine.isAllRounding()
        && !fine.resolves(fraction)
        && coarse.map(fine::agreesWith).orElse(true);
  }

  /** With rungs at larger steps, the smallest first, as far as they agree. */
  Ladder continued(List<Rung> wider) {
    Rung best = bestAtStart(Stream.concat(Stream.of(fine), wider.stream()).toList());
    return best.equals(fine) ? this : new Ladder(best, Optional.empty());
  }

  /** The estimate to hold a claim against. A claim that sides with the jumps cannot be judged. */
  Rung against(double claimed) {
    Rung wide = coarse.orElse(fine);
    if (!fine.admits(claimed)) {
      return wide;
    }
    return wide.agreesWith(fine) ? fine : UNKNOWN;
  }

  /** The best of the first rungs, up to one that contradicts them. */
  private static Rung bestAtStart(List<Rung> rungs) {
    Rung best = rungs.getFirst();
    for (Rung rung : rungs) {
      if (!rung.agreesWith(best)) {
        break;
      }
      best = rung.error() < best.error() ? rung : best;
    }
    return best;
  }

  /** Between jumps the error would vanish at once. */
  private static boolean convergesTo(Rung limit, List<Rung> rungs) {
    int falls = 0;
    for (int at = rungs.indexOf(limit) - 1; at > 0 && falls < SMOOTH; at--, falls++) {
      if (rungs.get(at - 1).error() < SMOOTH * rungs.get(at).error()) {
        break;
      }
    }
    return falls == SMOOTH;
  }
}
