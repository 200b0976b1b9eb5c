package demo;

import java.util.Arrays;
import java.util.Random;

/** Methods that cannot be inlined. Each public one is a test. */
public final class Programs {
  static double rate = 0.7;
  static double[] scratch = new double[12];
  private static double carried;
  private static final double[][] STENCIL = {{0.5, -1}, {0.25, 2}};
  private static double[] table;
  private static int calls;
  private static long nanos;
  private static final StringBuilder LOG = new StringBuilder();

  private Programs() {}

  private static final class Settings {
    static float damping = 0.5f;
    static double[] kept;
  }

  public static double power(double x, int n) {
    return n == 0 ? 1 : x * power(x * 0.9 + 0.2, n - 1);
  }

  public static double mutual(double[] x, double s) {
    return even(x, s, x.length - 1);
  }

  private static double even(double[] x, double s, int at) {
    return at < 0 ? s : odd(x, Math.sin(s * x[at]) + s, at - 1) * x[at] + s;
  }

  private static double odd(double[] x, double s, int at) {
    if (at < 0) {
      return s * s;
    }
    x[at] *= Math.cos(s);
    s += x[at];
    return even(x, s, at - 1) + Math.exp(-s * s);
  }

  public static double treeSum(double[] x) {
    return squares(x, 0, x.length);
  }

  private static double squares(double[] x, int from, int to) {
    if (to - from > 4) {
      int middle = (from + to) >>> 1;
      return Math.hypot(squares(x, from, middle), squares(x, middle, to));
    }
    double sum = 1;
    for (int i = from; i < to; i++) {
      x[i] = Math.sin(x[i]) * x[i];
      sum += x[i] * x[i];
    }
    return sum;
  }

  public static double determinant(double[][] a) {
    return expand(Arrays.copyOf(a, 4));
  }

  private static double expand(double[][] a) {
    if (a.length == 1) {
      return a[0][0];
    }
    double sum = 0;
    for (int column = 0; column < a.length; column++) {
      sum += (column % 2 == 0 ? 1 : -1) * a[0][column] * expand(minor(a, column));
    }
    return sum;
  }

  private static double[][] minor(double[][] a, int column) {
    double[][] rest = new double[a.length - 1][];
    for (int i = 1; i < a.length; i++) {
      double[] row = new double[a.length - 1];
      System.arraycopy(a[i], 0, row, 0, column);
      System.arraycopy(a[i], column + 1, row, column, row.length - column);
      rest[i - 1] = row;
    }
    return rest;
  }

  public static void pivoting(double[][] a, double[] b) {
    for (int k = 0; k < 5; k++) {
      int best = k;
      for (int i = k + 1; i < a.length; i++) {
        if (Math.abs(a[i][k]) > Math.abs(a[best][k])) {
          best = i;
        }
      }
      double[] row = a[k];
      a[k] = a[best];
      a[best] = row;
      for (int i = k + 1; i < a.length; i++) {
        double factor = a[i][k] / a[k][k];
        for (int j = k; j < a[i].length; j++) {
          a[i][j] -= factor * a[k][j];
        }
        b[i] -= factor * b[k];
      }
    }
  }

  public static void replacedRows(double[][] a, double[] x) {
    a[0] = a[1];
    a[2] = scaled(x, x[0]);
    a[3] = x;
    a[0][1] *= a[1][2] * a[3][4];
    x[5] *= a[2][6];
  }

  private static double[] scaled(double[] x, double s) {
    if (s == 1) {
      return x;
    }
    double[] y = x.clone();
    for (int i = 0; i < y.length; i++) {
      y[i] *= s;
    }
    return y;
  }

  public static double mergeSort(double[] x) {
    double sum = 0;
    int rank = 0;
    for (double value : sorted(x)) {
      sum += ++rank * value * value;
    }
    return sum;
  }

  private static double[] sorted(double[] x) {
    if (x.length < 2) {
      return x;
    }
    double[] left = sorted(Arrays.copyOfRange(x, 0, x.length / 2));
    double[] right = sorted(Arrays.copyOfRange(x, x.length / 2, x.length));
    double[] all = new double[x.length];
    for (int i = 0, j = 0, k = 0; k < all.length; ) {
      all[k++] =
          j == right.length || i < left.length && left[i] < right[j] ? left[i++] : right[j++];
    }
    return all;
  }

  public static void multigrid(double[] u, double[] f, double omega) {
    cycle(u, f, omega);
  }

  private static void cycle(double[] u, double[] f, double omega) {
    double[] r = new double[u.length];
    for (int i = 1; i < u.length - 1; i++) {
      r[i] = f[i] - 2 * u[i] + u[i - 1] * u[i + 1];
    }
    for (int i = 0; i < u.length; i++) {
      u[i] += 0.3 * omega * r[i];
    }
    if (u.length > 2) {
      double[] coarse = new double[u.length / 2];
      double[] error = new double[coarse.length];
      for (int i = 0; i < coarse.length; i++) {
        coarse[i] = 0.5 * (r[2 * i] + r[2 * i + 1]);
      }
      cycle(error, coarse, omega);
      for (int i = 0; i < 2 * error.length; i++) {
        u[i] += error[i / 2];
      }
    }
  }

  public static double aliases(double[] x, double[] y) {
    blend(x, x, 2);
    blend(y, x, 1);
    double[][] both = {x, y, x};
    both[2][3] *= both[1][0];
    System.arraycopy(x, 0, x, 2, 7);
    System.arraycopy(y, 3, y, 1, 7);
    Arrays.fill(y, 9, 11, x[4] * x[5]);
    return dot(x, x) + dot(both[0], y) + (both[0] == both[2] ? x[0] : 0);
  }

  private static void blend(double[] to, double[] from, int rounds) {
    for (int i = 1; i < to.length; i++) {
      to[i] = 0.5 * to[i] + Math.sin(from[i - 1]);
    }
    if (rounds > 0) {
      blend(to, from, rounds - 1);
    }
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  public static double jumps(double[] x, int[] kinds, int depth) {
    double sum = 0;
    rows:
    for (int i = 0; i < x.length; i++) {
      int j = 0;
      do {
        switch (kinds[j] % 4) {
          case 0:
            double[] pair = {x[i], x[j]};
            sum += pair[0] * pair[1];
            break;
          case 1:
            pair = new double[] {sum, x[j]};
            sum = Math.sin(pair[0]) + pair[1];
            continue;
          case 2:
            if (j > i) {
              continue rows;
            }
            break;
          default:
            if (i + j > 15) {
              break rows;
            }
        }
        sum *= 0.9;
      } while (++j < kinds.length);
    }
    if (depth < 0) {
      throw new IllegalStateException("too deep");
    }
    double[] next =
        switch (depth % 3) {
          case 0 -> x;
          case 1 -> scaled(x, sum);
          default -> null;
        };
    return next == null ? sum : sum * jumps(next, kinds, depth - 1);
  }

  public static double order(double[] x, double[] y) {
    scratch = x.clone();
    int at = 0;
    double[] z = x;
    z[at++] += bump(z, at) * z[1];
    z[2] = (z = y)[3] * z[2];
    scratch[1] *= replace(y);
    y[at] = y[at]++ * --x[at] + (x[4] = x[5] * y[6]) * bump(x, 4);
    return x[0] + bump(x, 0) + x[0] * scratch[1] + total(x[1], x[2], y[3]) + total() + total(y);
  }

  private static double bump(double[] x, int at) {
    x[0] = Math.sin(x[0]) + x[at];
    return x[at] *= 1.5;
  }

  private static double replace(double[] y) {
    scratch = scaled(y, y[2]);
    return y[0];
  }

  private static double total(double... terms) {
    double sum = 0;
    for (double term : terms) {
      sum += term * term;
    }
    return sum;
  }

  public static double fields(double[] x) {
    carried = 0;
    if (table == null) {
      table = new double[x.length];
      for (int i = 0; i < table.length; i++) {
        table[i] = 1.0 / (i + 1);
      }
    }
    Settings.kept = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      carried = Settings.damping * carried + rate * table[i] * x[i];
      Settings.kept[i] = carried * STENCIL[i % 2][i / 6];
      calls++;
    }
    for (int i = 0; i < x.length; i++) {
      x[i] *= carried;
    }
    return dot(Settings.kept, x);
  }

  public static double passive(double[] x) {
    long start = System.nanoTime();
    Random random = new Random(5);
    double sum = 0;
    String text = "";
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * x[random.nextInt(x.length)] * random.nextGaussian();
      text += 1 + i + ":" + sum + ' ';
    }
    report(String.format("%s %.3f%n", text, sum), x);
    nanos += System.nanoTime() - start;
    return sum * Integer.bitCount(x.length) * Math.ulp(1e15);
  }

  private static void report(String text, double[] x) {
    LOG.setLength(0);
    LOG.append(text).append(Arrays.toString(x));
    if (text.isEmpty()) {
      System.err.println(LOG);
    }
  }

  public static float singles(float[] x, float s, int n) {
    for (int i = 0; i < x.length; i++) {
      x[i] = x[i] * s + (float) Math.sin(x[(i + 1) % x.length]);
    }
    return n < 6 ? x[0] * s : s * singles(x, s * 0.5f, n - 1) + x[n];
  }

  public static double matrixPower(double[][] a, double[] x) {
    double[][] cube = raised(a, 3);
    double sum = 0;
    for (double[] row : cube) {
      sum += Math.sin(dot(row, x));
    }
    for (int i = 2; i < cube.length; i++) {
      double[] row = cube[i];
      for (int j = 3; j < row.length; j++) {
        a[i][j] = Math.sin(row[j] * a[i][j]) + a[i - 1][j - 1];
      }
    }
    cube[0] = cube[1];
    return sum + product(cube, cube)[0][2];
  }

  private static double[][] raised(double[][] a, int n) {
    return n == 1 ? a : product(a, raised(a, n - 1));
  }

  private static double[][] product(double[][] a, double[][] b) {
    double[][] c = new double[a.length][b[0].length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b[0].length; j++) {
        for (int k = 0; k < b.length; k++) {
          c[i][j] += 0.1 * a[i][k] * b[k][j];
        }
      }
    }
    return c;
  }

  public static double timeSteps(double[] u, double[][] buffers, double dt) {
    Random random = new Random(3);
    carried = dt;
    double[] now = u;
    for (int t = 0; t < 23; t++) {
      now = advanced(now, dt * random.nextDouble(), t % 3);
      double[] oldest = buffers[0];
      buffers[0] = buffers[1];
      buffers[1] = oldest;
      for (int i = 0; i < now.length; i++) {
        oldest[i] = 0.5 * oldest[i] * carried + Math.sin(now[i]);
      }
      carried = Math.cos(carried + buffers[0][t % now.length]);
      LOG.setLength(0);
      LOG.append("step " + t);
    }
    int rounds = 0;
    while (rounds++ < 9) {
      for (int i = 1; i < now.length; i++) {
        now[i] = Math.sin(now[i] + now[i - 1] * dt);
      }
      u[rounds % u.length] += now[rounds % u.length];
      now = rounds % 2 == 0 ? now.clone() : now;
    }
    return dot(now, u) * carried;
  }

  private static double[] advanced(double[] u, double dt, int halvings) {
    if (halvings > 0) {
      return advanced(advanced(u, dt / 2, halvings - 1), dt / 2, halvings - 1);
    }
    double[] next = new double[u.length];
    // $AD BINOMIAL-CKP 4 2 1
    for (int round = 0; round < 3; round++) {
      double[] before = next.clone();
      for (int i = 0; i < u.length; i++) {
        next[i] = u[i] + 0.1 * dt * Math.sin(before[(i + 1) % u.length] - u[i]);
      }
    }
    return next;
  }

  public static double cubes(double[][][] a, int start) {
    long seed = start;
    double[][][] b = new double[2][3][4];
    double[][] plane = a[0];
    a[0] = a[1];
    a[1] = plane;
    for (int k = 0; k < 24; k++) {
      seed = seed * 6364136223846793005L + 1442695040888963407L;
      b[k % 2][k % 3][k % 4] += a[k % 3][(int) (seed >>> 62)][k % 5] * a[1][0][k % 2];
    }
    return dot(b[0][1], b[1][2]) + dot(b[1][0], b[1][1]) + dot(b[0][0], b[0][2]);
  }
}
