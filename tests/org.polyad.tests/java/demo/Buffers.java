package demo;

/** Array variables that change their array. Every public method is a test, as in Kernels. */
public final class Buffers {
  private Buffers() {}

  public static double swappedMatrices(int steps, double[][] u) {
    double[][] next = new double[u.length][u.length];
    for (int t = 0; t < steps; t++) {
      for (int i = 1; i < u.length - 1; i++) {
        double[] row = next[i];
        for (int j = 1; j < row.length - 1; j++) {
          row[j] = Math.sin(u[i - 1][j] + u[i + 1][j]) * u[i][j + 1] + u[i][j - 1];
        }
      }
      var old = u;
      u = next;
      next = old;
    }
    return u[3][4] * next[4][3];
  }

  public static void threeRotate(int steps, double c, double[] u) {
    double[] before = u.clone();
    double[] now = u;
    double[] after = new double[u.length];
    for (int t = 0; t < steps; t++) {
      for (int i = 1; i < now.length - 1; i++) {
        after[i] = 2 * now[i] - before[i] + c * c * (now[i - 1] - 2 * now[i] + now[i + 1]);
      }
      double[] spare = before;
      before = now;
      now = after;
      after = spare;
    }
    if (now != u) {
      System.arraycopy(now, 0, u, 0, u.length);
    }
  }

  private static double[] step(double[] u, double rate) {
    double[] next = new double[u.length];
    for (int i = 1; i < u.length - 1; i++) {
      next[i] += u[i] + rate * Math.tanh(u[i - 1] * u[i + 1]);
    }
    return next;
  }

  public static double freshEachStep(int steps, double rate, double[] u) {
    for (int t = 0; t < steps; t++) {
      u = step(u, rate);
    }
    return u[5] * u[6];
  }

  public static double twoGenerations(int steps, double[] x) {
    int n = x.length;
    double[] older = new double[n];
    double[] old = x;
    for (int t = 0; t < steps; t++) {
      double[] next = new double[n];
      for (int i = 0; i < n; i++) {
        next[i] += old[i] * old[n - 1 - i] + 0.5 * older[i];
      }
      if (next[0] > 5) {
        break;
      }
      older = old;
      old = next;
      next[1] *= 0.5;
    }
    return old[1] * older[2];
  }

  public static double bestRow(double[][] a, double[] fallback) {
    double[] best = null;
    for (double[] row : a) {
      if (best == null || row[0] > best[0]) {
        best = row;
      }
    }
    double[] chosen = best[1] > 0 ? best : fallback;
    chosen[2] *= best[3];
    return best[2] * chosen[0];
  }

  public static double madeInABranch(boolean copy, double[] x) {
    double[] work;
    if (copy) {
      work = x.clone();
    } else {
      work = x;
    }
    double sum = 0;
    for (double value : work) {
      work = x;
      sum += value * (work[11] *= 0.5);
    }
    return sum;
  }

  private static double bump(double[] x) {
    return x[0] *= x[1];
  }

  public static double orderThroughAliases(double[] x, double[] y) {
    double[] one = x[2] > 0 ? x : y;
    double sum = x[0] * bump(one) + one[0] * bump(y);
    for (int i = 0; i < one.length - 5; i++) {
      if (one[i] < -0.3) {
        one = y;
        continue;
      }
      for (int j = 0; j < 5; j++) {
        if (one[j] > 0.7) {
          break;
        }
        sum += one[j] * x[i];
      }
    }
    return sum;
  }

  /** Each new array differs from the one before, though only the comparison looks at that one. */
  public static double comparedAcrossRounds(double[] x) {
    double sum = 0;
    double[] last = new double[1];
    for (double value : x) {
      double[] now = {value};
      if (now != last) {
        sum += now[0] * now[0];
      }
      last = now;
    }
    return sum;
  }

  /** Six arrays come to stand in any of their 720 orders. */
  public static double shuffled(double[] x) {
    double[] a = {x[0]};
    double[] b = {x[1]};
    double[] c = {x[2]};
    double[] d = {x[3]};
    double[] e = {x[4]};
    double[] f = {x[5]};
    for (double value : x) {
      double[] first = a;
      a = b;
      if (value > 0) {
        b = first;
      } else {
        b = c;
        c = d;
        d = e;
        e = f;
        f = first;
      }
      a[0] = Math.sin(a[0] + value * b[0]);
    }
    return a[0] + b[0] * c[0] + d[0] * e[0] + f[0];
  }
}
