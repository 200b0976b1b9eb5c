package org.polyad.run;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.Request;

/** Runs a {@link Formula} on many rows of inputs, in a child process. */
public final class Evaluator implements AutoCloseable {
  private static final List<String> FLAGS = List.of("-O2", Toolchain.EXACT);
  private static final Duration UNLIMITED = Duration.ofDays(365);
  private static final Shape SINGLE = new Shape(List.of(new Shape.Level(0, 1, true)), List.of());

  private final Workshop workshop = new Workshop(UNLIMITED);
  private final Harness harness = new Harness(workshop, Map.of());
  private final Subject subject;
  private final Formula formula;
  private final Layout layout;

  /** The function did not return. The message says what it did instead. */
  public static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private Failure(String message, Mishap cause) {
      super(message, cause);
    }
  }

  public Evaluator(Subject subject, Formula formula) {
    this.subject = subject;
    this.formula = formula;
    List<Slot> slots = Slot.all(subject.routine());
    this.layout = new Layout(slots, Collections.nCopies(slots.size(), SINGLE));
  }

  /**
   * Builds the program. The time limit then holds for each call of {@link #evaluate}.
   *
   * @throws RunFailure if it cannot be built
   */
  public void start(Settings settings) {
    boolean inJava = subject.java().filter(code -> !code.files().isEmpty()).isPresent();
    List<String> flags =
        inJava ? Stream.concat(FLAGS.stream(), Stream.of(JavaRules.FLAG)).toList() : FLAGS;
    Subject inC =
        inJava ? new Subject(JavaRules.spellOut(subject.routine()), Optional.empty()) : subject;
    new Toolchain(workshop, settings, flags).build(inC, Inventory.of(layout.slots()), Map.of());
    harness.limitCalls(Math.max(1, settings.timeLimit().toSeconds()));
    try {
      harness.arrange(layout, Harness.Guard.AFTER);
    } catch (Mishap mishap) {
      throw new RunFailure(
          "the compiled program " + mishap.getMessage() + "; check CC, CFLAGS and LDFLAGS", mishap);
    }
  }

  /**
   * Takes the inputs of each row, and gives its output and then its slopes. After a failure, other
   * rows may still be tried.
   */
  public List<double[]> evaluate(List<double[]> rows) throws Failure {
    double[] wrt = formula.independents().stream().mapToDouble(Formula.Quantity::place).toArray();
    boolean forward = subject.routine().request().mode() == Request.Mode.TANGENT;
    double[] flat;
    try {
      flat = harness.gradients(forward, formula.output().place(), wrt, rows.size(), values(rows));
    } catch (Mishap mishap) {
      throw new Failure(
          subject.routine().original().name()
              + " "
              + Points.explain(mishap, layout).getMessage()
              + (mishap.isHang() ? "; allow more time with --timeout" : "; correct the row"),
          mishap);
    }
    int width = 1 + wrt.length;
    double[][] results = new double[rows.size()][];
    Arrays.setAll(results, row -> Arrays.copyOfRange(flat, row * width, (row + 1) * width));
    return List.of(results);
  }

  private double[] values(List<double[]> rows) {
    int width = layout.result() + 1;
    double[] values = new double[rows.size() * width];
    for (int row = 0; row < rows.size(); row++) {
      // An output that the function leaves unwritten must not pass for a number.
      values[row * width + formula.output().place()] = Double.NaN;
      for (int at = 0; at < formula.inputs().size(); at++) {
        values[row * width + formula.inputs().get(at).place()] = rows.get(row)[at];
      }
    }
    return values;
  }

  @Override
  public void close() {
    try (workshop) {
      harness.close();
    }
  }
}
