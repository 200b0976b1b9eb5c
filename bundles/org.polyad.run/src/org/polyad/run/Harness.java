package org.polyad.run;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.ir.Type;

/**
 * Talks to the running harness.c, which describes the messages, and starts it again after a crash.
 */
final class Harness implements AutoCloseable {
  /** In the order of harness.c. */
  private enum Command {
    SHAPE,
    FILL,
    ORIGINAL,
    DERIVATIVE,
    TIME_ORIGINAL,
    TIME_DERIVATIVE,
    GRADIENTS,
    PREPARE,
    SPENT
  }

  /**
   * Which end of each array touches its guard. The other end has some slack, up to the next page.
   */
  enum Guard {
    AFTER,
    BEFORE
  }

  /** What a generated function leaves, each in the places of a {@link Layout}. */
  record Outputs(double[] values, double[] derivatives) {}

  /** The best time of several calls, and the growth of the process during them. */
  record Timing(double seconds, int runs, double extraBytes) {}

  private static final String LOG = "polyad_harness.log";
  private static final int CHUNK_BYTES = 1 << 16;
  private static final int SIGNALLED = 128;

  private final Workshop workshop;
  private final Map<String, String> environment;
  private Optional<Process> running = Optional.empty();
  private double[] shapes = {};
  private Optional<Layout> arranged = Optional.empty();
  private boolean shaped;
  private long patience;

  Harness(Workshop workshop, Map<String, String> environment) {
    this.workshop = workshop;
    this.environment = environment;
  }

  /** Limits each later call. With 0 seconds only the workshop's limit holds. */
  void limitCalls(long seconds) {
    patience = seconds;
  }

  /**
   * A program with state is started and set up anew.
   *
   * @return for such a program, the number of reals found for each slot, and then the values
   */
  double[] arrange(Layout layout, Guard guard) throws Mishap {
    layout.beforeSetUp().ifPresent(any -> close());
    arranged = Optional.of(layout);
    List<Number> words = new ArrayList<>(List.of(guard.ordinal(), layout.slots().size()));
    for (Slot slot : layout.slots()) {
      Type type = slot.isFound() ? Type.DOUBLE : slot.variable().type();
      List<Shape.Level> levels = layout.shape(slot).levels();
      words.addAll(
          List.of(type.isReal() ? 2 : type.isUnsigned() ? 1 : 0, type.bytes(), levels.size()));
      levels.forEach(level -> words.addAll(List.of(level.first(), level.length())));
    }
    shapes = words.stream().mapToDouble(Number::doubleValue).toArray();
    return shape();
  }

  @SuppressWarnings("PMD.PreserveStackTrace") // A mishap has none.
  private double[] shape() throws Mishap {
    call(Command.SHAPE, shapes);
    shaped = true;
    Optional<double[]> start = arranged.flatMap(Layout::beforeSetUp);
    try {
      return start.isPresent() ? call(Command.PREPARE, start.get()) : new double[0];
    } catch (Mishap mishap) {
      throw mishap.inSetUp();
    }
  }

  /**
   * For a program with state, the processor's seconds for the last call, which a busy machine does
   * not inflate.
   */
  double spent() throws Mishap {
    return arranged.flatMap(Layout::beforeSetUp).isPresent() ? call(Command.SPENT)[0] : 0;
  }

  /** The user's expression for each element, given its r and every slot's value as a size. */
  double[] fill(Slot slot, double[] sizes, double[] randoms) throws Mishap {
    return call(
        Command.FILL, new double[] {slot.index(), sizes.length, randoms.length}, sizes, randoms);
  }

  double[] original(double[] values) throws Mishap {
    return call(Command.ORIGINAL, values);
  }

  Outputs derivative(double[] values, double[] derivatives) throws Mishap {
    double[] both = call(Command.DERIVATIVE, values, derivatives);
    return new Outputs(
        Arrays.copyOf(both, values.length), Arrays.copyOfRange(both, values.length, both.length));
  }

  Timing timeOriginal(double[] values) throws Mishap {
    return timing(call(Command.TIME_ORIGINAL, values));
  }

  Timing timeDerivative(double[] values, double[] derivatives) throws Mishap {
    return timing(call(Command.TIME_DERIVATIVE, values, derivatives));
  }

  /**
   * For each row of values, the output and then its slopes. Every slot must have one element.
   *
   * @param of the place of the output
   * @param wrt the places of the independents
   */
  double[] gradients(boolean forward, int of, double[] wrt, int rows, double[] values)
      throws Mishap {
    return call(
        Command.GRADIENTS, new double[] {forward ? 1 : 0, rows, of, wrt.length}, wrt, values);
  }

  private static Timing timing(double[] reply) {
    return new Timing(reply[0], (int) reply[1], reply[2]);
  }

  @SuppressWarnings("PMD.PreserveStackTrace") // A broken pipe says only that the child has ended.
  private double[] call(Command command, double[]... parts) throws Mishap {
    workshop.requireTimeLeft();
    Process child = running.orElseGet(this::start);
    if (!shaped && command != Command.SHAPE && command != Command.FILL && shapes.length > 0) {
      shape();
    }
    try {
      send(
          child.getOutputStream(),
          new double[] {
            command.ordinal(), patience, Arrays.stream(parts).mapToInt(part -> part.length).sum()
          });
      for (double[] part : parts) {
        send(child.getOutputStream(), part);
      }
      child.getOutputStream().flush();
      double[] head = receive(child.getInputStream(), 2);
      double[] reply = receive(child.getInputStream(), (int) head[1]);
      if (head[0] == 0) {
        return reply;
      }
      if (head[0] == JavaHarness.THROWN) {
        throw JavaFaults.of(reply, arranged.filter(any -> command == Command.ORIGINAL));
      }
      if (command != Command.ORIGINAL) {
        close();
      }
      throw new Mishap(
          "goes outside an array",
          Optional.of(new Mishap.Stray((int) reply[0], (int) reply[1], (long) reply[2])),
          false);
    } catch (IOException ended) {
      throw postMortem(child);
    }
  }

  private Process start() {
    ProcessBuilder builder =
        new ProcessBuilder(workshop.harness())
            .directory(workshop.folder().toFile())
            .redirectError(workshop.folder().resolve(LOG).toFile());
    builder.environment().putAll(workshop.harnessEnvironment());
    builder.environment().putAll(environment);
    try {
      Process child = workshop.start(builder);
      running = Optional.of(child);
      return child;
    } catch (IOException failure) {
      throw new RunFailure(
          "cannot run programs in "
              + workshop.folder().getParent()
              + "; name another temporary folder with JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=DIR",
          failure);
    }
  }

  private Mishap postMortem(Process child) {
    int status = workshop.finish(child);
    close();
    List<String> said = workshop.lines(LOG);
    String lastWords = said.isEmpty() ? "" : " (" + said.getLast().strip() + ")";
    return switch (status - SIGNALLED) {
      case 14 -> new Mishap("does not finish within " + patience + " s", Optional.empty(), true);
      case 6 -> new Mishap("aborts" + lastWords);
      case 8 -> new Mishap("divides an integer by zero");
      default ->
          new Mishap(
              (status > SIGNALLED
                      ? "crashes with signal " + (status - SIGNALLED)
                      : "exits with status " + status)
                  + lastWords);
    };
  }

  private static void send(OutputStream out, double[] numbers) throws IOException {
    for (int from = 0; from < numbers.length; from += CHUNK_BYTES / Double.BYTES) {
      int count = Math.min(numbers.length - from, CHUNK_BYTES / Double.BYTES);
      ByteBuffer chunk = ByteBuffer.allocate(count * Double.BYTES).order(ByteOrder.nativeOrder());
      chunk.asDoubleBuffer().put(numbers, from, count);
      out.write(chunk.array());
    }
  }

  private static double[] receive(InputStream in, int length) throws IOException {
    double[] numbers = new double[length];
    for (int from = 0; from < length; from += CHUNK_BYTES / Double.BYTES) {
      int count = Math.min(length - from, CHUNK_BYTES / Double.BYTES);
      byte[] chunk = new byte[count * Double.BYTES];
      if (in.readNBytes(chunk, 0, chunk.length) < chunk.length) {
        throw new EOFException();
      }
      ByteBuffer.wrap(chunk)
          .order(ByteOrder.nativeOrder())
          .asDoubleBuffer()
          .get(numbers, from, count);
    }
    return numbers;
  }

  /** Ends the process. A later call starts another. */
  @Override
  public void close() {
    running.ifPresent(child -> child.destroyForcibly().onExit().join());
    running = Optional.empty();
    shaped = false;
  }
}
