package org.polyad.core.emit.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyad.core.emit.Programs.M;
import static org.polyad.core.emit.Programs.N;
import static org.polyad.core.emit.Programs.USER;
import static org.polyad.core.emit.Programs.add;
import static org.polyad.core.emit.Programs.at;
import static org.polyad.core.emit.Programs.call;
import static org.polyad.core.emit.Programs.declare;
import static org.polyad.core.emit.Programs.in;
import static org.polyad.core.emit.Programs.inout;
import static org.polyad.core.emit.Programs.loop;
import static org.polyad.core.emit.Programs.minus;
import static org.polyad.core.emit.Programs.of;
import static org.polyad.core.emit.Programs.op;
import static org.polyad.core.emit.Programs.pointer;
import static org.polyad.core.emit.Programs.procedure;
import static org.polyad.core.emit.Programs.real;
import static org.polyad.core.emit.Programs.request;
import static org.polyad.core.emit.Programs.returning;
import static org.polyad.core.emit.Programs.routine;
import static org.polyad.core.emit.Programs.set;
import static org.polyad.core.emit.Programs.shaped;
import static org.polyad.core.emit.Programs.threads;
import static org.polyad.core.emit.Programs.value;
import static org.polyad.core.emit.Programs.whole;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.emit.Toolchain;
import org.polyad.core.emit.text.LineBreaker;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Compiles and runs what the emitter prints. */
class CEmitterTest {
  @TempDir Path folder;

  private final Variable i = whole("i");
  private final Variable j = whole("j");
  private final Variable x = pointer("x");
  private final Variable y = pointer("y");
  private final Variable result = real("total");

  private String check(Procedure procedure, String statements) throws IOException {
    return check(routine(procedure), statements).source();
  }

  private CEmitter.Files check(Routine routine, String statements) throws IOException {
    return new Toolchain(folder).check(routine, statements);
  }

  private static void assertHas(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "no " + part + " in\n" + text);
    }
  }

  @Test
  void printsSimpleLoopsAsAPersonWould() {
    Variable t = real("t");
    Variable other = i.twin("i");
    Procedure procedure =
        returning(
            result,
            List.of(value(N), value(M), in(x)),
            declare(t),
            set(at(t), op(at(x, 0), "*", N)),
            loop(i, N, add(at(result), minus(at(x, i)))),
            new Note("Then backwards", Span.NONE),
            new For(
                other,
                op(N, "-", 1),
                of(0),
                -2,
                List.of(
                    new If(
                        op(other, "==", 1),
                        List.of(set(at(result), op(result, "*", t))),
                        List.of(
                            new If(
                                op(other, ">", 5),
                                List.of(),
                                List.of(add(at(result), other)),
                                USER)),
                        USER)),
                USER));
    assertEquals(
        """
        #include "f.h"

        %s
        double f(int n, int m, const double *restrict x) {
          (void)m;

          /* f.c:2 */
          const double t = x[0] * n;

          double total = 0.0;
          for (int i = 0; i < n; i++) {
            total -= x[i];
          }

          /* Then backwards */
          /* f.c:2 */
          for (int i = n - 1; i >= 0; i -= 2) {
            if (i == 1) {
              total *= t;
            } else if (i <= 5) {
              total += i;
            }
          }

          return total;
        }
        """
            .formatted(
                CHelper.STRICT_MATH.definition(Type.DOUBLE)
                    + "\n"
                    + CHelper.WIDE_LONG.definition(Type.DOUBLE)),
        CEmitter.emit(routine(procedure)).source());
    assertEquals("double f(int n, int m, const double *x)", CEmitter.signature(routine(procedure)));
  }

  @Test
  void settlesClashesOfNames() throws IOException {
    List<Stmt> body = new ArrayList<>();
    Variable parameter = real("new");
    Variable own = parameter.twin("t");
    body.addAll(List.of(declare(own), set(at(own), call(MathFunction.COS, parameter))));
    for (String name :
        List.of(
            "t",
            "t",
            "cos",
            "y1",
            "NULL",
            "INT8_MAX",
            "POLYAD_FAIL",
            "polyad_max",
            "free",
            "f",
            "int",
            "α",
            "é",
            "数",
            "__x",
            "class")) {
      Variable local = real(name);
      body.addAll(
          List.of(
              declare(local),
              set(at(local), op(own, "*", op(N, "max", 1))),
              add(at(result), op(local, "*", call(MathFunction.COS, parameter)))));
    }
    String source =
        check(
            returning(result, List.of(value(N), value(parameter)), body.toArray(Stmt[]::new)),
            "assert(f(2, 0) == 32);");
    assertHas(
        source,
        "double new_)",
        "double t2 = cos(new_);",
        "double t =",
        "double cos2 =",
        "double y1 =",
        "double alpha =",
        "double class =");
  }

  @Test
  void keepsUsersTextInsideCommentsAndStrings() throws IOException {
    String text = "*/ boom(); /*/ \"%s\" ??/\n#error é \u202e *\\";
    check(
        procedure(
            List.of(value(N)),
            new Note(text.repeat(9), USER),
            new Require(op(N, ">", 0), text, USER)),
        "f(1); assert(!*complaint); f(0); assert(strstr(complaint, \"\\\"%s\\\" ?\\?/\\n#error é\"));");
  }

  @Test
  void helpersAreRight() throws IOException {
    Variable a = real("a");
    Variable single = Variable.scalar("s", Type.FLOAT, USER);
    check(
        procedure(
            List.of(value(N), value(M), value(a), value(single), inout(y)),
            set(at(y, 0), op(N, "div", M)),
            set(at(y, 1), op(Exprs.cast(Type.LONG, of(N)), "mod", M)),
            set(at(y, 2), op(N, "min", M)),
            set(at(y, 3), op(0.0, "scale", op(a, "/", 0.0))),
            set(at(y, 4), call(MathFunction.DIGAMMA, a)),
            set(at(y, 5), call(MathFunction.LGAMMA, a)),
            set(at(y, 6), Exprs.call(MathFunction.DIGAMMA, Type.FLOAT, List.of(of(single)))),
            set(at(y, 7), Exprs.call(MathFunction.LGAMMA, Type.LONG_DOUBLE, List.of(of(a))))),
        """
        extern int signgam;
        const double euler = 0.57721566490153286, half = -euler - 2 * log(2), pi = acos(-1);
        double y[8];
        f(-7, 2, 1, 1, y);
        assert(y[0] == -4 && y[1] == 1 && y[2] == -7 && y[3] == 0);
        assert(fabs(y[4] + euler) < 2e-15 && fabs(y[6] + euler) < 1e-6);
        signgam = 7;
        f(7, -2, -0.5, 1, y);
        assert(y[0] == -4 && y[1] == -1 && fabs(y[4] - half - 2) < 2e-15);
        assert(signgam == 7 && fabs(y[5] - log(2 * sqrt(pi))) < 1e-15 && fabs(y[7] - y[5]) < 1e-15);
        f(1, 1, -0.75, 1, y);
        assert(fabs(y[4] - (-euler - pi / 2 - 3 * log(2) + 4.0 / 3)) < 4e-15);
        """);
  }

  @Test
  void maximaInVectorLoopsIgnoreNanAsLibmDoes() throws IOException {
    Expr clamped = call(MathFunction.FMIN, call(MathFunction.FMAX, at(x, i), at(y, i)), at(x, i));
    String source =
        check(
            procedure(
                List.of(value(N), in(x), inout(y)),
                loop(i, N, set(at(y, i), clamped)).run(new Execution.Lanes(List.of()))),
            """
        double x[] = {1, NAN, 3, NAN}, y[] = {2, 2, NAN, NAN};
        f(4, x, y);
        assert(y[0] == 1 && y[1] == 2 && y[2] == 3 && isnan(y[3]));
        """);
    assertHas(source, "polyad_fmin(polyad_fmax(");
  }

  @Test
  void threadsSumIntoCopies() throws IOException {
    Variable sums = real("sums", of(2), of(M));
    Variable row = real("row", of(M));
    Variable k = whole("k");
    Variable l = whole("l");
    Procedure procedure =
        returning(
            result,
            List.of(value(N), value(M), in(x), inout(y)),
            declare(sums),
            loop(
                    i,
                    N,
                    declare(row),
                    loop(j, M, add(at(row, j), at(x, i))),
                    loop(k, M, add(at(sums, 1, k), at(row, k)), add(at(result), at(row, k)))
                        .run(new Execution.Lanes(List.of(result))))
                .run(threads(sums, result)),
            loop(l, M, set(at(y, l), at(sums, 1, l))).run(threads()));
    String main =
        """
        double x[100], y[7] = {0};
        for (int i = 0; i < 100; i++) x[i] = i;
        assert(f(100, 7, x, y) == 7 * 4950 && y[0] == 4950 && y[6] == 4950);
        assert(f(100, 0, x, y) == 0 && f(-1, -1, x, y) == 0 && !*complaint);
        """;
    String source = check(procedure, main);
    assertHas(
        source,
        "#pragma omp simd reduction(+: total)",
        "polyad_clear(row, m, sizeof(double));",
        "#pragma omp parallel for simd");
    assertFalse(source.contains("atomic") || source.contains("critical"), source);
    String serial = check(routine(procedure, false, Map.of()), main).source();
    assertFalse(serial.toLowerCase(Locale.ROOT).matches("(?s).*(\\bomp|openmp).*"), serial);
  }

  @Test
  void clearsAReusedArrayOnlyIfItsZerosCanBeRead() {
    Variable row = real("row", of(M));
    Function<Stmt, String> with =
        fill ->
            CEmitter.emit(
                    routine(
                        returning(
                            result,
                            List.of(value(N), value(M)),
                            loop(i, N, declare(row), fill, add(at(result), at(row, 0))))))
                .source();
    assertFalse(with.apply(loop(j, M, set(at(row, j), j))).contains("polyad_clear"));
    assertHas(with.apply(loop(j, op(M, "-", 1), set(at(row, j), j))), "polyad_clear");
    assertHas(
        with.apply(loop(j, M, set(at(row, j), j), add(at(result), at(row, 1)))), "polyad_clear");
  }

  @Test
  void failuresFreeEverythingAndReturn() throws IOException {
    Variable cube = real("cube", of(M), of(M), of(M));
    Variable count = whole("count");
    Variable late = real("late", of(count), of(count));
    Variable growing = real("growing", of(2), op(i, "+", 1));
    Variable small = real("small", of(2), of(2));
    String source =
        check(
            returning(
                result,
                List.of(value(N), value(M), in(x)),
                new Require(op(N, ">=", 0), "n is negative", USER),
                declare(cube),
                set(at(cube, 0, 0, 0), 1),
                declare(count),
                set(at(count), op(N, "+", 1)),
                declare(late),
                loop(
                        i,
                        N,
                        declare(growing),
                        declare(small),
                        new Require(op(at(x, i), ">", 0), "x is not positive", USER),
                        set(at(growing, 1, i), at(x, i)),
                        add(at(small, 1, 1), at(growing, 1, i)),
                        new Increment(at(late, N, N), at(small, 1, 1), true, USER))
                    .run(threads()),
                set(at(result), op(at(late, N, N), "+", at(cube, 0, 0, 0)))),
            """
        const double x[] = {1, 2, 3, -1};
        assert(f(3, 2, x) == 7 && !*complaint);
        f(-1, 2, x);
        assert(!strcmp(complaint, "f: n is negative"));
        f(3, 2000000000, x);
        assert(!strcmp(complaint, "f: out of memory"));
        f(4, 2, x);
        assert(!strcmp(complaint, "f: x is not positive"));
        """);
    assertHas(source, "double small[2][2] = {{0}};", "#pragma omp atomic");
  }

  /**
   * The leak sanitizer judges each exit: in order and on threads, with and without outer arrays.
   */
  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void innerBlocksAreFreedInOnePlace(boolean onThreads, boolean outerArray) throws IOException {
    Variable tape = new Variable("tape", Type.DOUBLE, List.of(), Variable.Layout.TAPE, Span.NONE);
    Variable first = real("first", of(2), op(i, "+", 1));
    Variable second = real("second", op(i, "+", 1), of(M));
    Variable late = real("late", of(N), of(N));
    For inner =
        loop(
            i,
            N,
            declare(first),
            set(at(first, 1, i), at(x, i)),
            new Require(op(at(x, i), "!=", 7), "seven", USER),
            new If(
                op(at(x, i), ">", 0),
                List.of(
                    declare(tape),
                    declare(second),
                    new Push(tape, at(first, 1, i), USER),
                    new Require(op(at(x, i), "!=", 8), "eight", USER),
                    new Pop(tape, at(second, i, 0), USER),
                    set(at(y, i), at(second, i, 0))),
                List.of(),
                USER));
    List<Stmt> body = new ArrayList<>(List.of(onThreads ? inner.run(threads()) : inner));
    if (outerArray) {
      body.addAll(List.of(declare(late), add(at(y, 0), at(late, 0, 0))));
    }
    String source =
        check(
            procedure(List.of(value(N), value(M), in(x), inout(y)), body.toArray(Stmt[]::new)),
            """
            const double x[] = {1, -2, 3, 8, 7};
            double y[5] = {0};
            f(3, 1, x, y);
            assert(y[0] == 1 && y[1] == 0 && y[2] == 3 && !*complaint);
            f(4, 1, x, y);
            assert(!strcmp(complaint, "f: eight"));
            f(1, 1, x + 4, y);
            assert(!strcmp(complaint, "f: seven"));
            """);
    String function = source.substring(source.indexOf("void f("));
    assertEquals(outerArray ? 1 : 0, function.split("free\\(", -1).length - 1, function);
  }

  @Test
  void tapesGrow() throws IOException {
    Variable tape = new Variable("tape", Type.INT, List.of(), Variable.Layout.TAPE, Span.NONE);
    Variable k = whole("k");
    Variable popped = whole("popped");
    check(
        returning(
            result,
            List.of(value(N)),
            declare(tape),
            declare(k),
            new While(op(k, "<", N), List.of(new Push(tape, of(k), USER), add(at(k), 1)), USER),
            loop(
                i,
                N,
                declare(popped),
                new Pop(tape, at(popped), USER),
                add(at(result), op(op(popped, "+", i), "==", op(N, "-", 1))))),
        "assert(f(0) == 0 && f(5000) == 5000);");
  }

  @Test
  void detectsOverlap() throws IOException {
    Variable matrix =
        shaped("a", Variable.Layout.FLAT, List.of(Optional.of(of(N)), Optional.of(of(M))));
    Variable sum = real("sum");
    Routine.Range rows = new Routine.Range(of(0), op(N, "-", 1));
    check(
        routine(
            procedure(
                List.of(value(N), value(M), in(matrix), in(x), inout(y), inout(sum)),
                loop(i, N, loop(j, M, add(at(y, i), op(at(matrix, i, j), "*", at(x, j))))),
                add(at(sum), 1)),
            true,
            Map.of(matrix, rows, y, rows)),
        """
        double w[20] = {0}, s = 0;
        f(2, 3, w, w, w + 6, &s);
        f(0, 3, w, w, w, &s);
        assert(!*complaint && s == 2);
        f(2, 3, w, w, w + 5, &s);
        assert(!strcmp(complaint, "f: y overlaps another array") && s == 2);
        f(2, 3, w, w + 10, w + 6, w + 5);
        assert(!strcmp(complaint, "f: sum overlaps another array"));
        f(2, 3, w, w + 6, w + 6, &s);
        assert(!strcmp(complaint, "f: y overlaps another array"));
        """);
  }

  @Test
  void takesManyArraysOfVariableLength() throws IOException {
    List<Parameter> parameters = new ArrayList<>(List.of(value(N), value(M)));
    List<Stmt> body = new ArrayList<>();
    for (int at = 0; at < 14; at++) {
      Variable array =
          at % 3 == 0 ? real("a" + at, of(N), of(M)) : real("a" + at, of(at % 3 == 1 ? N : M));
      parameters.add(inout(array));
      body.add(set(Exprs.load(array, Collections.nCopies(array.rank(), of(0))), at));
    }
    new Toolchain(folder)
        .check(
            routine(procedure(parameters, body.toArray(Stmt[]::new))),
            """
        double a[14][1][1];
        f(1, 1, a[0], *a[1], *a[2], a[3], *a[4], *a[5], a[6], *a[7], *a[8], a[9], *a[10], *a[11], a[12], *a[13]);
        assert(**a[13] == 13);
        """);
  }

  @Test
  void reachesStructsRowsGlobalsAndExternalFunctions() throws IOException {
    Variable k = real("k");
    Variable kb = k.twin("kb");
    Variable xb = x.twin("xb");
    Variable rows =
        shaped("rows", Variable.Layout.ROWS, List.of(Optional.empty(), Optional.empty()));
    Variable grid = real("grid", of(N), of(M));
    Variable table = real("y1", of(2), of(2));
    Variable sign = whole("signgam");
    Variable exponent = whole("exponent");
    List<String> definition = List.of("struct model { const double k; const double *x; };");
    Parameter model =
        new Parameter.Struct(
            "s",
            "struct model",
            definition,
            true,
            true,
            List.of(new Parameter.Member("k", in(k)), new Parameter.Member("x", in(x))));
    Parameter adjoint =
        new Parameter.Struct(
            "sb",
            "struct model",
            definition,
            true,
            false,
            List.of(new Parameter.Member("k", inout(kb)), new Parameter.Member("x", inout(xb))));
    External frexp =
        new External("frexp", new Home.Standard("math.h"), Optional.empty(), Optional.empty());
    Procedure procedure =
        new Procedure(
            "f",
            List.of(value(N), value(M), model, adjoint, inout(rows), inout(grid)),
            Optional.empty(),
            List.of(
                new Global.Table(table, List.of(of(1.0), of(2.0), of(3.0), of(4.0))),
                new Global.Extern(sign, false)),
            List.of(
                add(at(kb), op(at(x, 0), "*", at(table, 1, 0))),
                add(at(xb, 0), op(k, "+", sign)),
                declare(exponent),
                new Invoke(
                    frexp,
                    List.of(
                        new Argument.Value(of(k)),
                        new Argument.Address(at(exponent), Optional.empty(), Intent.OUT)),
                    Optional.of(at(rows, 0, 1)),
                    USER),
                set(at(grid, 1, 0), exponent)),
            USER);
    List<Role> roles = new ArrayList<>(routine(procedure).roles());
    roles.set(3, new Role.Derivative(model, Routine.Kind.ADJOINT));
    CEmitter.Files files =
        check(
            new Routine(
                procedure,
                procedure,
                request(Request.Mode.ADJOINT, true),
                roles,
                List.of("s"),
                List.of(),
                Map.of()),
            """
        double x = 5, xb = 0, row[2], *rows = row, grid[2][3];
        struct model s = {4, &x};
        union { struct model adjoint; double k; } sb = {{0, &xb}};
        f(2, 3, &s, &sb.adjoint, &rows, grid);
        assert(sb.k == 15 && xb == 4 && row[1] == 0.5 && grid[1][0] == 3);
        """);
    assertHas(files.header(), "double *grid", "double grid[n][m]", "double **rows");
  }

  @Test
  void headerSaysWhatToSeedAndWhatToZero() {
    Variable work = pointer("w");
    Procedure original =
        returning(
            result,
            List.of(in(x), inout(y), inout(work)),
            set(at(y, 0), at(x, 0)),
            set(at(work, 0), 0));
    List<Parameter> parameters = new ArrayList<>();
    List<Role> roles = new ArrayList<>();
    for (Parameter.Plain parameter : original.parts()) {
      parameters.addAll(
          List.of(parameter, inout(parameter.variable().twin(parameter.name() + "b"))));
      roles.addAll(
          List.of(
              new Role.Original(parameter), new Role.Derivative(parameter, Routine.Kind.ADJOINT)));
    }
    parameters.add(value(real("fb")));
    roles.add(new Role.Seed());
    assertHas(
        CEmitter.emit(
                new Routine(
                    returning(result, parameters),
                    original,
                    request(Request.Mode.ADJOINT, true),
                    roles,
                    List.of("x", "w"),
                    List.of("y", Request.RESULT),
                    Map.of()))
            .header(),
        """
         * The adjoint of f: derivatives of y and the result with respect to x and w.
         *
         * Seed:       yb, with the adjoint of the final y
         *             fb, with the adjoint of the result
         * Zero:       xb, unless you want to add to what it holds
         *             wb
         * Comes back: xb, increased by the gradient with respect to x
         *             yb, with unspecified values
         *             wb, the gradient with respect to the initial w
         *             as the return value, the result of f
         *
        """,
        "must not overlap");
  }

  @Test
  void wrapsLongStatements() throws IOException {
    Expr sum = of(0.0);
    for (int term = 0; term < 40; term++) {
      sum =
          op(
              sum,
              "+",
              op(at(x, op(N, "+", term)), "*", call(MathFunction.EXP, op(at(x, N), "*", term))));
    }
    String source =
        check(
            returning(result, List.of(value(N), in(x)), set(at(result), sum)),
            "double x[40] = {0, 3}; assert(f(0, x) == 3);");
    assertTrue(source.lines().allMatch(line -> line.length() <= LineBreaker.WIDTH), source);
    assertHas(source, "\n      + x[n + ");
  }
}
