package demo;

import static java.lang.Math.exp;
import static java.lang.Math.sin;

import demo.util.Vectors;
import java.util.Arrays;

/**
 * Every public method is a test. Arrays have 12 elements each way, except that row i of an array
 * called ragged has i + 1. Ints are 7, and the elements of int arrays are valid subscripts.
 */
@SuppressWarnings({"fallthrough", "lossy-conversions"})
public final class Kernels {
  private static final int ORDER = 3;
  private static final double[] WEIGHTS = {0.25, -0.5, 1};

  private Kernels() {}

  public static void threePoint(double[] c, double[] u, double[] r) {
    for (int i = 1; i < u.length - 1; i++) {
      r[i] = c[i] * (2 * u[i - 1] - 3 * u[i] + 4 * u[i + 1]);
    }
  }

  public static void matmul(double[][] a, double[][] b, double[][] c) {
    int n = a.length;
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < b.length; k++) {
        for (int j = 0; j < b[0].length; j++) {
          c[i][j] += a[i][k] * b[k][j];
        }
      }
    }
  }

  public static void matmulByRows(double[][] a, double[][] b, double[][] c) {
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < c[i].length; j++) {
        double sum = 0;
        for (int k = 0; k < a[i].length; k++) {
          sum += a[i][k] * b[k][j];
        }
        c[i][j] = sum;
      }
    }
  }

  public static void raggedProduct(double[][] ragged, double[][] b, double[][] c) {
    for (int i = 0; i < ragged.length; i++) {
      for (int k = 0; k < ragged[i].length; k++) {
        for (int j = 0; j < b[k].length; j++) {
          c[i][j] += ragged[i][k] * b[k][j];
        }
      }
    }
  }

  public static void flatMatvec(int n, double[] a, double[] x, double[] y) {
    int m = n - 4;
    for (int i = 0; i < 4; i++) {
      y[i] = 0;
      for (int j = 0; j < m; j++) {
        y[i] += a[i * m + j] * x[j];
      }
    }
  }

  public static void diffuse(int steps, double rate, double[][] u) {
    int n = u.length;
    double[][] next = new double[n][n];
    for (int t = 0; t < steps; t++) {
      for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
          double mean = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
          next[i][j] = u[i][j] + rate * Math.tanh(mean - u[i][j]);
        }
      }
      for (int i = 1; i < n - 1; i++) {
        System.arraycopy(next[i], 1, u[i], 1, n - 2);
      }
    }
  }

  public static void luFactor(int n, double[][] a) {
    for (int k = 0; k < n; k++) {
      a[k][k] += 10;
      for (int i = k + 1; i < n; i++) {
        double[] row = a[i];
        row[k] /= a[k][k];
        for (int j = k + 1; j < n; j++) {
          row[j] -= row[k] * a[k][j];
        }
      }
    }
  }

  public static void backSubstitution(double[][] u, double[] b, double[] x) {
    for (int i = b.length - 1; i >= 0; --i) {
      double rest = b[i];
      for (int j = i + 1; j < b.length; j++) {
        rest -= u[i][j] * x[j];
      }
      x[i] = rest / (5 + u[i][i]);
    }
  }

  public static void polynomialProduct(double[] a, double[] b, double[] c) {
    Arrays.fill(c, 0);
    for (int i = 0; i <= 5; i++) {
      for (int j = 0; j <= 6; j++) {
        c[i + j] += a[i] * b[j];
      }
    }
  }

  public static double pairEnergy(double[] x) {
    double energy = 0;
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j < i; j++) {
        energy += exp(-(x[i] - x[j]) * (x[i] - x[j]));
      }
    }
    return energy;
  }

  public static double logisticLoss(double[][] x, boolean[] positive, double[] w, double bias) {
    if (w == null || w.length != x[0].length) {
      throw new IllegalArgumentException("one weight \"per\" column");
    }
    double loss = 0;
    for (int s = 0; s < x.length; s++) {
      double score = Vectors.dot(x[s], w) + bias;
      loss += Math.log1p(exp(positive[s] ? -score : score));
    }
    return loss / x.length + Vectors.HALF * Vectors.ROOT * Vectors.dot(w, w);
  }

  public static double raggedRows(double[][] ragged) {
    var total = 0.0;
    for (double[] row : ragged) {
      double product = 1;
      for (var value : row) {
        product *= 1 + value / 4;
      }
      total += product * row.length;
    }
    return total;
  }

  public static void raggedInPlace(double[][] ragged, double s) {
    for (int i = 0; i < ragged.length; i++) {
      for (int j = 0; j < ragged[i].length; j++) {
        ragged[i][j] = sin(ragged[i][j] * s);
      }
    }
  }

  public static double threeDimensions(double[][][] t, double[] v) {
    double sum = 0;
    for (int i = 0; i < t.length; i += 5) {
      for (int j = t[i].length - 1; j > 0; j -= 4) {
        sum += Math.pow(Vectors.dot(t[i][j], v), 2);
      }
    }
    return sum;
  }

  public static void scatter(int[] at, double[] x, double[] y) {
    for (int i = 0; i < at.length; i++) {
      y[at[i]] += x[i] * x[at[i]];
    }
  }

  public static void periodic(double[] u, double[] v) {
    int n = u.length;
    for (int i = 0; i < n; i++) {
      v[i] = u[(i + 1) % n] * u[Math.floorMod(i - 1, n)] + u[Math.max(i - 2, 0)];
    }
  }

  public static double newton(double a) {
    double target = 2 + a * a;
    double x = target;
    while (Math.abs(x * x - target) > 1e-14) {
      x = (x + target / x) / 2;
    }
    return x;
  }

  public static double adaptiveMembers(double[][] u, double rate) {
    double total = 0;
    for (double[] member : u) {
      double t = 0;
      // $AD BINOMIAL-CKP 9 2 1
      while (t < 1) {
        double dt = 0.13 + 0.02 * Math.sin(member[0]);
        for (int i = 0; i < member.length; i++) {
          member[i] += dt * Math.cos(rate * member[i] + t);
        }
        t += dt;
      }
      total += t * member[0];
    }
    return total;
  }

  public static double fixedPoint(double[] x) {
    double z = 0;
    // $AD FP-LOOP z
    for (int round = 0; round < 200; round++) {
      double next = 0;
      for (double element : x) {
        next += 0.5 * Math.cos(z + element) / x.length;
      }
      if (Math.abs(next - z) < 1e-15) {
        return next;
      }
      z = next;
    }
    return z;
  }

  public static double doWhile(int n, double x) {
    do {
      x = sin(x) + 0.1 * n;
      if (n % 3 == 0) {
        continue;
      }
      x *= x;
    } while (--n > 0);
    return x;
  }

  public static double labelledJumps(double[][] a) {
    double sum = 0;
    rows:
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < a[i].length; j++) {
        if (a[i][j] > 0.8) {
          continue rows;
        }
        if (i > 8 && a[i][j] < -0.5) {
          break rows;
        }
        if (j == 9) {
          break;
        }
        sum += a[i][j] * a[i][j];
      }
      sum *= 0.9;
    }
    return sum;
  }

  public static double bodyIsALoop(double[] x) {
    double sum = 0;
    outer:
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 5; j++) {
        if (j > i + 1) break;
        if (i == 2) continue outer;
        sum += x[i] * x[j];
      }
    return sum;
  }

  public static double earlyReturn(double[] x) {
    for (int i = 0; ; i++) {
      x[i] *= x[i + 1];
      if (i == 5) {
        return clip(x[i]) + clip(3 * x[0]) + clip(clip(x[7]));
      }
    }
  }

  private static double clip(double v) {
    if (v > 0.5) {
      return 0.5 + v * v;
    } else if (v < -0.5) {
      return -v;
    }
    v *= 2;
    return v;
  }

  public static double switches(double[] x) {
    double s = 1;
    for (int i = 0; i < x.length; i++) {
      switch (i % 5) {
        case 0:
          double t = x[i] * 2;
          s += t;
        case 1:
          t = sin(x[i]);
          s *= t + 2;
          break;
        default:
          if (i > 6) {
            break;
          }
          s -= x[i];
        case 3:
          s /= 1.5;
          continue;
      }
      switch (i) {
        case 1, ORDER + 2 -> s += x[0] * s;
        case 6 -> {
          s -= x[1];
          s *= 0.5;
        }
        default -> {}
      }
      s +=
          switch (i & 3) {
            case 0 -> x[i] * x[i];
            case 1 -> {
              if (i > 4) {
                yield exp(x[i]);
              }
              yield 2;
            }
            default -> 0;
          };
    }
    return s;
  }

  public static double orderOfEvaluation(double[] x, double s) {
    int i = 1;
    x[i++] = x[i] * x[i++] + i;
    x[i] += bump(x, i) * x[i];
    double r = s + (s *= x[0]) * s + x[i] * bump(x, i);
    s -= (s = x[4]) * 2;
    x[i] = x[i = 7] * s;
    boolean both = i > 9 && bump(x, 0) > 0 || bump(x, 1) > -9;
    return r + s + (both ? bump(x, 2) : bump(x, 3)) + Math.atan2(x[5], bump(x, 5)) + s++ * ++s;
  }

  private static double bump(double[] x, int at) {
    x[at] = 1 + x[at] * x[at];
    return x[at];
  }

  public static double integerArithmetic(int n, double[] x) {
    int seed = n;
    long wide = n;
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      seed = seed * 1103515245 + 12345;
      wide = wide * 6364136223846793005L + 1442695040888963407L;
      wide ^= wide << 13;
      int at = (seed >>> 8) % 12;
      int other = Math.abs((i * 1000000007 + 5) % 12);
      sum +=
          x[at] * x[other] * (wide >>> 11) * 0x1.0p-53 + x[i] * (-i / 2 + (-i) % 3 + (seed >> 60));
      sum += x[i] * ((long) (i * 2000000000) / 1e10) + (1 << (i + 30)) * 1e-10 * x[~i & 7];
    }
    n /= 2.5;
    return sum * n;
  }

  public static double mathFunctions(double a, double b) {
    double p = 1.5 + a;
    return Math.cos(a) * Math.tan(b)
        + Math.asin(a / 2)
        + Math.acos(b / 2)
        + Math.atan(a * b)
        + Math.sinh(a) * Math.cosh(b)
        + Math.expm1(a)
        + Math.log(p)
        + Math.log10(p)
        + Math.cbrt(p)
        + StrictMath.sqrt(p)
        + Math.hypot(a, b)
        + Math.pow(p, b)
        + Math.max(a, b) * Math.min(a, 0)
        + Math.signum(a) * b
        + Math.round(7 * a) * b
        + Math.floor(3 * b) * a
        + (7 * a) % p
        + Math.toRadians(a)
        + Math.fma(a, b, a)
        + Math.copySign(a, b)
        + Math.scalb(a, 3)
        + Math.PI * a
        + (Double.isNaN(a) ^ Double.isFinite(b) ? a : 0)
        + (int) (5 * a) * b
        + Math.IEEEremainder(9 * a, p);
  }

  public static float singlePrecision(float[] x, float s, double[] y) {
    float sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * s + Math.abs(x[i]) / 3;
      x[i] *= 0.5 * y[i];
      y[i] = sin(x[i]);
    }
    return sum;
  }

  public static double copies(double[] x, double s) {
    double[] old = x.clone();
    System.arraycopy(x, 0, x, 2, 8);
    Arrays.fill(x, 1, ORDER, s * s);
    double[] longer = Arrays.copyOf(Vectors.scaled(old, s), 14);
    double[][] small = {{s, x[4]}, {old[0], 2}};
    return Vectors.dot(x, longer)
        + longer[13]
        + small[0][0] * small[1][1]
        - small[0][1] * small[1][0];
  }

  public static void constantTable(double[] x, double[] y) {
    for (int i = 0; i + WEIGHTS.length <= x.length; i++) {
      y[i] = 0;
      for (int k = 0; k < WEIGHTS.length; k++) {
        y[i] += WEIGHTS[k] * x[i + k] * x[i];
      }
    }
  }

  public static double changingBounds(int n, double[] x) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[i] * x[n];
      n -= i % 2;
    }
    for (int i = 0, j = x.length - 1; i < j; i++, j--) {
      double t = x[i];
      x[i] = x[j] * sum;
      x[j] = t;
    }
    for (long k = 0; k < 3; k++) {
      sum *= x[(int) k];
    }
    return sum;
  }

  public static double softmax(double[] z, double[] p) {
    double peak = Double.NEGATIVE_INFINITY;
    for (double value : z) {
      peak = Math.max(peak, value);
    }
    double total = 0;
    for (int i = 0; i < z.length; i++) {
      total += p[i] = exp(z[i] - peak);
    }
    for (int i = 0; i < z.length; i++) {
      p[i] /= total;
    }
    return peak + Math.log(total);
  }

  public static double awkwardNames(double x, double xb, double part, double[] parts, double λ) {
    double result = x * xb;
    for (int end = 0; end < parts.length; end++) {
      result += part * parts[end] * parts[end] * λ;
    }
    return result;
  }

  /** A local flat table is filled by rows, and read by one running subscript and by data. */
  public static void localLongRow(double[] x, double[] z, double[] y) {
    int n = x.length, m = z.length;
    double[] t = new double[n * m];
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) t[i * m + j] = x[i] * z[j];
    for (int k = 0; k < n * m; k++) t[k] = t[k] * t[k];
    for (int k = 0; k < y.length; k++) y[k] = t[(k * k + 3 * k + 7) % (n * m)] * x[0];
  }
}
