package org.polyad.run;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.eclipse.jdt.annotation.NonNullByDefault;

/**
 * What harness.c is for C: the child process that calls a method and its derivative. It takes the
 * same messages, and has one more reply: {@link #THROWN}, and the code points of a description.
 *
 * <p>Only this class file is copied to the child, so it has no nested class and uses only the JDK.
 * Every value is in a cell, which is an array: those of the slots and of the result, and then those
 * of their derivatives.
 */
@NonNullByDefault({})
final class JavaHarness {
  static final int THROWN = 2;

  /** The status of a process that an alarm has ended. */
  private static final int ALARM = 128 + 14;

  /** The JIT compiler needs this long to settle. */
  private static final double LEAST_SECONDS = 1.5;

  private static final int CHUNK = 1 << 13;

  private final Method original;
  private final Method derivative;
  private final int[] derivativeCells;
  private final String fills;
  private Object[] cells = {};

  /** What the program may change besides the numbers in the cells, as it was at first. */
  private final Map<Field, Object> fields = new HashMap<>();

  private final Map<Object, Object> contents = new IdentityHashMap<>();
  private final Map<Object, Object> tables = new IdentityHashMap<>();
  private final String fieldNames;

  private JavaHarness(String... arguments) throws ClassNotFoundException {
    original = find(arguments[0]);
    derivative = find(arguments[1]);
    derivativeCells =
        Arrays.stream(arguments[2].split(" "))
            .filter(word -> !word.isEmpty())
            .mapToInt(Integer::parseInt)
            .toArray();
    fills = arguments[3];
    fieldNames = arguments[4];
  }

  /**
   * Takes the original, the derivative, the cells of the derivative's parameters, the fills and the
   * static fields.
   */
  public static void main(String... arguments)
      throws IOException, ReflectiveOperationException, JMException {
    InputStream in = new BufferedInputStream(System.in);
    OutputStream out = new BufferedOutputStream(System.out);
    System.setIn(InputStream.nullInputStream());
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    chooseThreads();
    JavaHarness harness = new JavaHarness(arguments);
    ScheduledExecutorService clock =
        Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
    while (true) {
      double[] head = read(in, 3);
      double[] words = read(in, (int) head[2]);
      Future<?> alarm =
          clock.schedule(
              () -> Runtime.getRuntime().halt(ALARM),
              head[1] > 0 ? (long) head[1] : Integer.MAX_VALUE,
              TimeUnit.SECONDS);
      int status = 0;
      double[] reply;
      try {
        reply = harness.answer((int) head[0], words);
      } catch (InvocationTargetException | LinkageError | OutOfMemoryError thrown) {
        status = THROWN;
        reply = describe(thrown).codePoints().asDoubleStream().toArray();
      }
      alarm.cancel(false);
      write(out, status, reply.length);
      write(out, reply);
      out.flush();
    }
  }

  /** Follows the variable that steers harness.c. */
  private static void chooseThreads() {
    String wanted = System.getenv().getOrDefault("OMP_NUM_THREADS", "").strip();
    if (wanted.matches("[1-9]\\d{0,3}")) {
      System.setProperty("polyad.threads", wanted);
      System.setProperty(
          "java.util.concurrent.ForkJoinPool.common.parallelism",
          String.valueOf(Math.max(1, Integer.parseInt(wanted) - 1)));
    }
  }

  /** Takes some classes and a method, as in {@code a.B,a.B$C#f}. */
  private static Method find(String place) throws ClassNotFoundException {
    String[] parts = place.split("#");
    for (String name : parts[0].split(",")) {
      for (Method method :
          Class.forName(name, false, JavaHarness.class.getClassLoader()).getDeclaredMethods()) {
        if (method.getName().equals(parts[1]) && Modifier.isStatic(method.getModifiers())) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    throw new ClassNotFoundException(place);
  }

  private double[] answer(int command, double[] words)
      throws ReflectiveOperationException, JMException {
    return switch (command) {
      case 0 -> shape(DoubleBuffer.wrap(words));
      case 1 -> fill(words);
      case 2, 3 -> {
        prepare(words);
        call(command == 2);
        move(false, DoubleBuffer.wrap(words));
        yield words;
      }
      default -> time(command == 4, words);
    };
  }

  private double[] shape(DoubleBuffer words) throws ReflectiveOperationException {
    int slots = (int) words.get(1);
    words.position(2);
    cells = new Object[2 * slots + 2];
    for (int slot = 0; slot < slots; slot++) {
      // The parameter's type says more than the kind and the width.
      words.position(words.position() + 2);
      int[] lengths = new int[(int) words.get()];
      for (int level = 0; level < lengths.length; level++) {
        words.get();
        lengths[level] = (int) words.get();
      }
      Class<?> element = elementOf(original.getParameterTypes()[slot]);
      cells[slot] = Array.newInstance(element, lengths);
      cells[slots + 1 + slot] = Array.newInstance(element, lengths);
    }
    Class<?> result =
        original.getReturnType() == void.class ? double.class : original.getReturnType();
    cells[slots] = Array.newInstance(result, 1);
    cells[2 * slots + 1] = Array.newInstance(result, 1);
    tables.clear();
    remember(cells, tables, false);
    if (fields.isEmpty() && !fieldNames.isEmpty()) {
      for (String place : fieldNames.split(" ")) {
        Field field = Class.forName(place.split("#")[0]).getDeclaredField(place.split("#")[1]);
        field.setAccessible(true);
        fields.put(field, field.get(null));
        remember(field.get(null), contents, true);
      }
    }
    return new double[0];
  }

  /** Keeps a copy of each table at or below a value, and perhaps of each array of numbers. */
  private static void remember(Object value, Map<Object, Object> copies, boolean numbers) {
    if (value instanceof Object[] rows) {
      copies.put(rows, rows.clone());
      Arrays.stream(rows).forEach(row -> remember(row, copies, numbers));
    } else if (numbers && value != null && value.getClass().isArray()) {
      Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
      System.arraycopy(value, 0, copy, 0, Array.getLength(value));
      copies.put(value, copy);
    }
  }

  /** Makes all as it was before the first call, and copies the values from a message. */
  private void prepare(double[] words) throws IllegalAccessException {
    for (Map.Entry<Field, Object> field : fields.entrySet()) {
      if (!Modifier.isFinal(field.getKey().getModifiers())) {
        field.getKey().set(null, field.getValue());
      }
    }
    Stream.of(contents, tables)
        .forEach(
            copies ->
                copies.forEach(
                    (array, copy) -> System.arraycopy(copy, 0, array, 0, Array.getLength(copy))));
    move(true, DoubleBuffer.wrap(words));
  }

  private static Class<?> elementOf(Class<?> type) {
    return type.isArray() ? elementOf(type.getComponentType()) : type;
  }

  private double[] fill(double[] words) throws ReflectiveOperationException {
    Method fill = find(fills);
    double[] sizes = Arrays.copyOfRange(words, 3, 3 + (int) words[1]);
    double[] elements = Arrays.copyOfRange(words, 3 + sizes.length, words.length);
    for (int k = 0; k < elements.length; k++) {
      elements[k] = (double) fill.invoke(null, (int) words[0], k, elements[k], sizes);
    }
    return elements;
  }

  /** Copies the values, and perhaps the derivatives, from a message into the cells or back. */
  private void move(boolean in, DoubleBuffer words) {
    for (int at = 0; words.hasRemaining(); at++) {
      move(in, cells[at], words);
    }
  }

  private static void move(boolean in, Object array, DoubleBuffer words) {
    if (array instanceof Object[] rows) {
      Arrays.stream(rows).forEach(row -> move(in, row, words));
    } else if (array instanceof double[] reals) {
      if (in) {
        words.get(reals);
      } else {
        words.put(reals);
      }
    } else {
      for (int at = 0; at < Array.getLength(array); at++) {
        if (in) {
          store(array, at, words.get());
        } else {
          words.put(
              array instanceof boolean[] truths ? truths[at] ? 1 : 0 : Array.getDouble(array, at));
        }
      }
    }
  }

  private static void store(Object array, int at, double value) {
    switch (array) {
      case float[] singles -> singles[at] = (float) value;
      case int[] wholes -> wholes[at] = (int) value;
      case long[] wholes -> wholes[at] = (long) value;
      default -> Array.setBoolean(array, at, value != 0);
    }
  }

  /** Gives the seconds that the call took. */
  private double call(boolean isOriginal) throws ReflectiveOperationException {
    Method method = isOriginal ? original : derivative;
    int result = cells.length / 2 - 1;
    int[] places = isOriginal ? IntStream.range(0, result).toArray() : derivativeCells;
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments = new Object[places.length];
    Arrays.setAll(
        arguments, at -> types[at].isArray() ? cells[places[at]] : Array.get(cells[places[at]], 0));
    long start = System.nanoTime();
    Object returned = method.invoke(null, arguments);
    long end = System.nanoTime();
    if (returned != null) {
      // A tangent takes the result's cell, and returns the result's tangent.
      boolean isTangent = Arrays.stream(places).anyMatch(place -> place == result);
      Array.set(cells[isTangent ? cells.length - 1 : result], 0, returned);
    }
    return 1e-9 * (end - start);
  }

  /** The best time, the number of runs, and the bytes that the last one allocated. */
  private double[] time(boolean isOriginal, double[] words)
      throws ReflectiveOperationException, JMException {
    double best = Double.POSITIVE_INFINITY;
    long began = System.nanoTime();
    int runs = 0;
    while (runs < 2 || 1e-9 * (System.nanoTime() - began) < (runs < 7 ? 5 : LEAST_SECONDS)) {
      prepare(words);
      best = Math.min(best, call(isOriginal));
      runs++;
    }
    prepare(words);
    allocatedBytes();
    long first = allocatedBytes();
    long second = allocatedBytes();
    call(isOriginal);
    // Asking allocates too.
    long extra = allocatedBytes() - second - (second - first);
    return new double[] {Math.max(best, 1e-9), runs, Math.max(0, extra)};
  }

  private static long allocatedBytes() throws JMException {
    return (long)
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(
                new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
  }

  /** Such as {@code ArithmeticException at Model.java:12 (/ by zero)}. */
  private static String describe(Throwable thrown) {
    if (thrown.getCause() != null) {
      return describe(thrown.getCause());
    }
    return thrown.getClass().getSimpleName()
        + Arrays.stream(thrown.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .filter(frame -> !frame.getClassName().matches("polyad_.*|org\\.polyad\\.run\\..*"))
            .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("")
        + (thrown.getMessage() == null ? "" : " (" + thrown.getMessage() + ")");
  }

  /** Ends the process when the parent has no more to say. */
  private static double[] read(InputStream in, int count) throws IOException {
    double[] words = new double[count];
    for (int from = 0; from < count; from += CHUNK) {
      int length = Math.min(CHUNK, count - from);
      byte[] bytes = in.readNBytes(length * Double.BYTES);
      if (bytes.length < length * Double.BYTES) {
        Runtime.getRuntime().halt(0);
      }
      ByteBuffer.wrap(bytes)
          .order(ByteOrder.nativeOrder())
          .asDoubleBuffer()
          .get(words, from, length);
    }
    return words;
  }

  private static void write(OutputStream out, double... words) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES).order(ByteOrder.nativeOrder());
    for (double word : words) {
      out.write(bytes.putDouble(0, word).array());
    }
  }
}
