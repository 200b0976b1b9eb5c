package org.polyad.tests.cli;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

class PythonTest extends InFolder {
  private static final String PRELUDE =
      """
      import numpy as np
      from numpy.testing import assert_allclose, assert_raises_regex as raises
      """;

  @Test
  void scipyMinimisesWithIt() {
    generate(
        "fit.loop",
        """
        kernel fit(int n, int d, in real a[n, d], in real y[n], in real w[d], real b, out real r[n]) -> real {
          real loss = 0
          for i = 0 to n - 1 {
            r[i] = b - y[i]
            for j = 0 to d - 1 { r[i] += a[i, j] * w[j] }
            loss += r[i]^2
          }
          return loss
        }
        """,
        "--wrt",
        "w,b");
    python(
        """
        from scipy.optimize import minimize
        from fit_b import value_and_grad
        a = np.random.default_rng(1).normal(size=(2, 40)).T
        y = a @ [2, -3] + 0.5
        best = minimize(value_and_grad, np.zeros(3), args=(a, y), jac=True)
        assert_allclose(best.x, [2, -3, 0.5], atol=1e-5)
        raises(ValueError, "x must have 3 elements, for w, b, not 4", value_and_grad, np.zeros(4), a, y)
        raises(ValueError, "y must have the shape", value_and_grad, np.zeros(3), a, y[1:])
        raises(TypeError, r"arguments \\(a, y\\)", value_and_grad, np.zeros(3), a)
        """);
  }

  @Test
  void anIndexOutsideADeclaredArrayRaises() {
    generate(
        "f.loop",
        """
        kernel f(int n, int m, in int start[2], in int label[m], in real w[2, n]) -> real {
          real seen[2]
          for c = 0 to 1 { seen[c] = 0 }
          for i = start[0] to start[1] { seen[i mod 2 + label[0]] += w[0, label[i]]^2 }
          return seen[0] + seen[1]
        }
        """,
        "--wrt",
        "w");
    python(
        """
        from f_b import call
        w = np.arange(6.0).reshape(2, 3)
        def f(start, label):
            return call(3, 3, np.array(start, np.int32), np.array(label, np.int32), w, np.zeros((2, 3)), 1.0)
        assert f([0, 2], [0, 1, 2]) == 5
        raises(RuntimeError, "w is used outside its extent", f, [0, 2], [0, 1, 3])
        raises(RuntimeError, "w is used outside its extent", f, [0, 2], [0, -1, 2])
        raises(RuntimeError, "label is used outside its extent", f, [0, 2**30], [0, 1, 2])
        raises(RuntimeError, "seen is used outside its extent", f, [0, 2], [1, 1, 2])
        """);
  }

  @Test
  void valueAndGradChangesNoArgument() {
    generate(
        "f.c",
        """
        void f(int n, double lambda, double x[n + 1], double *cost) {
          *cost = 0;
          for (int i = 0; i <= n; i++) { x[i] *= x[i]; *cost += lambda * x[i]; }
        }
        """,
        "--wrt",
        "x",
        "--of",
        "cost");
    python(
        """
        from f_b import value_and_grad
        x = np.array([1.0, 2.0])
        value, gradient = value_and_grad(x, 3, [0.0])
        assert_allclose([value, *gradient, *x], [15, 6, 12, 1, 2])
        """);
  }

  @Test
  void callChecksItsArguments() {
    generate(
        "scale.loop",
        """
        kernel scale(int n, in real32 x[n, 2], out real y[n div 2]) assume n >= 2 {
          for i = 0 to n div 2 - 1 { y[i] = x[i, 0] * x[i, 1] }
        }
        """,
        "--mode",
        "tangent");
    generate(
        "sum.c",
        "double sum(int n, const double *x) { double s = 0; for (int i = 0; i < n; i++) s += x[i]; return s; }");
    python(
        """
        import scale_d, sum_b
        call = scale_d.call
        assert not hasattr(scale_d, "value_and_grad")
        x, y, yd = np.full((2, 2), 3, np.float32), np.zeros(1), np.zeros(1)
        call(2, x, np.ones_like(x), y, yd=yd)
        assert_allclose([y, yd], [[9], [6]])
        raises(TypeError, "x must be a NumPy array of float32, not float64", call, 2, x.astype(float), x, y, yd)
        raises(TypeError, "n must be an integer", call, 2.0, x, x, y, yd)
        raises(ValueError, "does not fit int32", call, 2**32 + 2, x, x, y, yd)
        raises(ValueError, r"shape \\(4, 2\\), not \\(2, 2\\)", call, 4, x, x, y, yd)
        raises(ValueError, "contiguous", call, 2, x.T, x, y, yd)
        raises(RuntimeError, "overlaps", call, 2, x, x, y, y)
        raises(RuntimeError, "n >= 2", call, 1, x[:1], x[:1], y[:0], yd[:0])
        y.flags.writeable = False
        raises(ValueError, "y must be writable", call, 2, x, x, y, yd)
        raises(ValueError, "at least 5", sum_b.call, 5, np.ones(4), np.ones(4), 1)
        """);
  }

  @Test
  void anIntegerThatDoesNotFitRaises() {
    generate(
        "f.c",
        """
        double f(unsigned char n, const int a[n], const unsigned long b[n], const _Bool c[n], short d, const double w[n]) {
          double sum = 0;
          for (int i = 0; i < n; i++) sum += w[i] * ((double)a[i] + b[i] + c[i] + d);
          return sum;
        }
        """);
    python(
        """
        from f_b import value_and_grad
        def slopes(a=(0, 0), b=(0, 0), c=(0, 0), d=0):
            return list(value_and_grad(np.ones(len(a)), a, b, c, d)[1])
        assert slopes(a=np.array([-2**31, 2**31 - 1])) == [-2**31, 2**31 - 1]
        assert slopes(b=[2**63, 1], c=[False, True], d=np.True_) == [2**63, 3]
        assert slopes([], [], []) == []
        for wrong in (dict(a=np.array([3_000_000_000, 1])), dict(a=[0, -2**31 - 1]), dict(a=[2**70, 0]),
                      dict(a=np.array([2**31, 0], np.uint32)), dict(b=[-1, 0]), dict(b=[2**63, -1]),
                      dict(c=[2, 0]), dict(d=2**15), dict(d=np.int64(-40_000))):
            raises(ValueError, "does not fit", slopes, **wrong)
        for wrong in (dict(a=[1.5, 0]), dict(a=np.ones(2)), dict(b=["1", "2"]), dict(d=1.0)):
            raises(TypeError, "must be an integer", slopes, **wrong)
        raises(ValueError, "n = 256 does not fit uint8", slopes, [0] * 256, [0] * 256, [0] * 256)
        """);
  }

  /** Whoever started the parent's threads, and whenever the module was imported. */
  @Test
  void aForkedWorkerDoesNotWaitForItsParentsThreads() {
    generate("square.c", SQUARE_C);
    write(
        "other.c",
        "int team(void) { int n = 0;\n#pragma omp parallel reduction(+: n)\nn++;\nreturn n; }");
    Run.program(folder, "gcc", "-fopenmp", "-shared", "-fPIC", "other.c", "-o", "other.so")
        .succeeds();
    python(
        """
        import ctypes, multiprocessing, os
        os.environ.update(OMP_NUM_THREADS="2", OMP_WAIT_POLICY="passive", CC="gcc", CFLAGS="-O0 -DPOLYAD_MIN_PARALLEL_WORK=0")
        def value(scale):
            import square_b
            return square_b.value_and_grad(np.full(100, scale))[0]
        def in_worker(scale):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                return pool.apply_async(value, (scale,)).get(timeout=100)
        assert ctypes.CDLL("./other.so").team() == 2
        assert in_worker(2.0) == 400
        assert value(1.0) == 100
        assert in_worker(3.0) == 900
        """);
  }

  @Test
  void aModuleRefusesCodeThatWasMadeWithOtherChoices() {
    generate(
        "f.c", "double f(double *x, double *y) { return *x * *y; }", "--wrt=x", "--of=y,return");
    Run.polyad("diff", folder.resolve("f.c"), "--wrt=y", "--of=x,return").succeeds();
    python(
        "import f_b\nraises(RuntimeError, 'no longer fits', f_b.value_and_grad, np.ones(1), [2.0])");
  }

  @Test
  void aStructIsADictionaryOfItsMembers() {
    String source =
        """
        struct law { const double gain; double weights[2]; };
        typedef struct { int zones; const struct law *law; const double *power; double error, idle; } kiln;
        struct offset { float by; };
        void fire(kiln *k, struct offset o) {
          k->error = 0;
          for (int i = 0; i < k->zones; i++) {
            double miss = k->law->gain * k->law->weights[i % 2] * k->power[i] - o.by;
            k->error += miss * miss;
          }
        }
        """;
    String[] choices = {"--wrt=k.power,k.law", "--of=k.error", "--extent=k.power=k.zones"};
    generate("fire.c", source, choices);
    generate("fire.c", source, "--wrt=k.law.gain,o", "--of=k.error", "--mode=tangent");
    python(
        """
        import fire_b, fire_d
        law = {"gain": 2, "weights": np.array([1.0, 0.5])}
        k = {"zones": 2, "law": law, "power": np.array([1.0, 4.0]), "error": np.zeros(1), "idle": 7}
        lawb = {"gain": np.zeros(1), "weights": np.zeros(2)}
        kb = {"law": lawb, "power": np.zeros(2), "error": np.ones(1)}
        fire_b.call(k, kb, {"by": 1})
        assert_allclose([*k["error"], *kb["power"], *lawb["gain"], *lawb["weights"]], [10, 4, 6, 14, 4, 48])
        kd = {"law": {"gain": 1}, "error": np.zeros(1)}
        fire_d.call(k, kd, {"by": 1}, {"by": 1})
        assert_allclose(kd["error"], 14 - 8)
        value, gradient = fire_b.value_and_grad([2, 1, 0.5, 1, 4], {"zones": 2, "error": [0]}, o={"by": 1})
        assert_allclose([value, *gradient], [10, 14, 4, 48, 4, 6])
        raises(TypeError, "k.zones", fire_b.call, {}, kb, {"by": 1})
        raises(ValueError, "k.power must have the shape", fire_b.call, {**k, "zones": 3}, kb, {"by": 1})
        """);
  }

  @Test
  void anArrayOfStructsIsRefused() {
    Run run =
        Run.polyad(
            "diff",
            "--python",
            write("f.c", "struct p { double x; };\ndouble f(struct p *a) { return a[1].x; }"));
    assertContains(run.exits(1).err(), "f.c:2:", "--python cannot pass a");
    assertFiles("f.c");
  }

  private void generate(String name, String text, String... options) {
    Run.polyad("diff", write(name, text), "--python", List.of(options)).succeeds();
  }

  private void python(String script) {
    Run.program(folder, pythonWithScipy(), write("script.py", PRELUDE + script)).succeeds();
  }
}
