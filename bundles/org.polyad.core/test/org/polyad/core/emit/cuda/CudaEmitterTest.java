package org.polyad.core.emit.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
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
import static org.polyad.core.emit.Programs.of;
import static org.polyad.core.emit.Programs.op;
import static org.polyad.core.emit.Programs.pointer;
import static org.polyad.core.emit.Programs.procedure;
import static org.polyad.core.emit.Programs.real;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.core.Routine;
import org.polyad.core.ir.Argument;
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
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;

class CudaEmitterTest {
  private static final String ROWS_AGREE =
      """
      double a[2][45], y[2][9];
      fill(a[0], 45), fill(a[1], 45), fill(y[0], 9), fill(y[1], 9);
      const double found = f(5, 9, (void *)a[0], y[0]), expected = f_on_cpu(5, 9, (void *)a[1], y[1]);
      same(&found, &expected, 1), same(a[0], a[1], 45), same(y[0], y[1], 9);
      """;

  private static Emulation emulation;

  private final Variable x = real("x", of(N));
  private final Variable y = real("y", of(M));
  private final Variable i = whole("i");
  private final Variable j = whole("j");
  private final Variable result = real("result");

  @BeforeAll
  static void prepare(@TempDir Path folder) {
    emulation = new Emulation(folder);
  }

  private static String check(Routine routine, String definitions, String statements)
      throws IOException {
    String source = CudaEmitter.emit(routine).source();
    assertEquals(
        new Emulation.Ending(0, ""),
        emulation.run(routine, source, definitions, statements),
        source);
    return source;
  }

  /** What the emulation says once a piece of the text is replaced. */
  private static String sabotaged(
      Routine routine, String pattern, String replacement, String statements) throws IOException {
    String source = CudaEmitter.emit(routine).source();
    String broken = source.replaceFirst(pattern, replacement);
    assertNotEquals(source, broken);
    Emulation.Ending ending = emulation.run(routine, broken, "", statements);
    assertNotEquals(0, ending.status());
    return ending.output();
  }

  /** Scales each row by its first element, and sums the rows' norms and the columns. */
  private Routine rows() {
    Variable a = real("a", of(N), of(M));
    Variable pivot = real("pivot");
    Variable norm = real("norm");
    Variable k = whole("k");
    return routine(
        returning(
            result,
            List.of(value(N), value(M), inout(a), inout(y)),
            loop(
                    i,
                    N,
                    declare(pivot),
                    declare(norm),
                    set(at(pivot), at(a, i, 0)),
                    loop(
                            j,
                            M,
                            set(at(a, i, j), op(at(a, i, j), "/", pivot)),
                            add(at(norm), at(a, i, j)))
                        .run(threads(norm)),
                    loop(k, M, add(at(y, k), op(norm, "*", at(a, i, k)))).run(threads()),
                    add(at(result), call(MathFunction.SQRT, norm)))
                .run(threads(result, y))));
  }

  @Test
  void sumsScalarsAndArraysWithoutAtomics() throws IOException {
    String source = check(rows(), "", ROWS_AGREE + "assert(f(0, 9, NULL, y[0]) == 0);");
    assertTrue(source.contains("with a block for each i"), source);
    assertFalse(source.contains("atomic"), source);
  }

  /** The emulation cannot see this fault, since it lies in what nvcc may then assume. */
  @Test
  void doesNotRestrictWhatThreadsPassToEachOther() {
    String source = CudaEmitter.emit(rows()).source().replaceAll("\\s+", " ");
    assertTrue(
        source.contains("f_a(int n, int m, double *a, double *y_copies, double *result_copies)"),
        source);
  }

  /** Nor this one: nvcc 13.0 would read both arrays through the cache for constant data. */
  @Test
  void doesNotRestrictWhatMayBeChosenInPlaceOfAWrittenArray() {
    Expr chosen = Exprs.select(op(at(y, 0), ">", i), at(y, i), at(x, 0));
    Procedure choice =
        procedure(List.of(value(N), value(M), inout(x), in(y)), loop(i, N, set(at(x, i), chosen)));
    String source = CudaEmitter.emit(routine(choice)).source();
    assertTrue(source.contains("f_x(int n, double *__restrict__ x, const double *y)"), source);
  }

  @Test
  void checksEveryCallAndLeaksNothing() throws IOException {
    check(
        rows(),
        "",
        ROWS_AGREE
            + """
        for (long calls = emulated.calls, failing = 1; failing <= calls; failing++) {
          emulated.failing_call = emulated.calls + failing;
          complaint = "";
          f(5, 9, (void *)a[0], y[0]);
          assert(*complaint && emulated.allocations == 0);
        }
        """);
  }

  @Test
  void emulationCatchesAMissingBarrier() throws IOException {
    assertEquals(
        "emulated GPU: threads of a block race\n",
        sabotaged(rows(), "(?<=pivot = a.{1,40};\\s{1,20})__syncthreads\\(\\);", "", ROWS_AGREE));
  }

  @Test
  void emulationCatchesAMissingCopy() throws IOException {
    assertTrue(sabotaged(rows(), "y_gpu.upload\\(\\);", "", ROWS_AGREE).contains("Assertion"));
    assertTrue(sabotaged(rows(), "y_gpu.download\\(\\);", "", ROWS_AGREE).contains("Assertion"));
    assertEquals(
        "emulated GPU: a kernel touches host memory\n",
        sabotaged(rows(), "(?<=f_launch\\(job, n, m, )a_gpu", "a", ROWS_AGREE));
  }

  @Test
  void emulationCatchesAScatterWithoutAtomics() throws IOException {
    Variable index = Variable.array("index", Type.INT, List.of(of(N)), USER);
    Routine scatter =
        routine(
            procedure(
                List.of(value(N), value(M), in(index), in(x), inout(y)),
                loop(i, N, new Increment(at(y, at(index, i)), at(x, i), true, USER))
                    .run(threads())));
    String statements =
        """
        double x[6] = {1, 2, 3, 4, 5, 6}, y[5] = {0};
        f(6, 5, (int[]){0, 1, 2, 3, 4, 0}, x, y);
        same(y, (double[]){7, 2, 3, 4, 5}, 5);
        """;
    check(scatter, "", statements);
    assertEquals(
        "emulated GPU: blocks race\n",
        sabotaged(scatter, "atomicAdd\\(&(.*), (.*)\\);", "$1 += $2;", statements));
  }

  @Test
  void putsTheUnitStrideLoopOnXAndSinksSequentialLoops() throws IOException {
    Variable a = real("a", of(N), of(N));
    Variable c = real("c", of(N), of(N));
    Variable k = whole("k");
    Routine product =
        routine(
            procedure(
                List.of(value(N), in(a), inout(c)),
                loop(
                        j,
                        N,
                        loop(
                            k,
                            N,
                            new For(
                                    i,
                                    op(N, "-", 1),
                                    of(j),
                                    -2,
                                    List.of(add(at(c, i, j), op(at(a, i, k), "*", at(a, k, j)))),
                                    USER)
                                .run(threads())))
                    .run(threads())));
    String source =
        check(
            product,
            "",
            """
        double a[900], c[2][900];
        fill(a, 900), fill(c[0], 900), fill(c[1], 900);
        f(30, (void *)a, (void *)c[0]), f_on_cpu(30, (void *)a, (void *)c[1]);
        same(c[0], c[1], 900);
        assert(emulated.launches == 1);
        """);
    assertTrue(
        source.contains("for (ptrdiff_t j = POLYAD_THREAD(x); j < n; j += POLYAD_THREADS(x))"),
        source);
    assertTrue(source.contains("i -= 2 * POLYAD_THREADS(y)"), source);
  }

  @Test
  void sweepsAlongWavefronts() throws IOException {
    Variable u = real("u", of(N), of(N));
    List<Stmt> nests = new ArrayList<>();
    for (int directions = 0; directions < 8; directions++) {
      Variable t = whole("t");
      Variable row = whole("i");
      Variable column = whole("j");
      Stmt relax =
          add(
              at(u, op(row, "+", directions / 4), column),
              op(
                  op(
                      at(u, op(row, "-", 1), op(column, "+", 2)),
                      "+",
                      at(u, op(row, "+", 1), op(column, "-", directions % 3))),
                  "/",
                  4));
      nests.add(
          loop(t, M, inside(row, directions % 2 == 0, inside(column, directions % 4 < 2, relax))));
    }
    String source =
        check(
            routine(procedure(List.of(value(N), value(M), inout(u)), nests.toArray(Stmt[]::new))),
            "",
            """
        for (int n = 3; n < 13; n += 3) {
          double u[2][144];
          fill(u[0], 144), fill(u[1], 144);
          f(n, 3, (void *)u[0]), f_on_cpu(n, 3, (void *)u[1]);
          same(u[0], u[1], 144);
        }
        """);
    assertFalse(source.contains("one_thread"), source);
  }

  private static Stmt inside(Variable counter, boolean upward, Stmt body) {
    Expr high = op(N, "-", 3);
    return new For(
        counter,
        upward ? of(2) : high,
        upward ? high : of(2),
        upward ? 1 : -1,
        List.of(body),
        USER);
  }

  @Test
  void copiesOnlyWhatIsReadAndWritten() throws IOException {
    Variable source = pointer("source");
    Variable unused = pointer("unused");
    Procedure shift =
        procedure(
            List.of(value(N), in(source), inout(x), inout(unused)),
            loop(i, N, set(at(x, i), at(source, op(i, "-", 2)))).run(threads()));
    check(
        routine(shift, true, Map.of(source, new Routine.Range(of(-2), op(N, "-", 3)))),
        "",
        """
        double source[20], x[20];
        fill(source, 20);
        f(20, source + 2, x, NULL);
        same(x, source, 20);
        assert(emulated.bytes_to_device == sizeof source && emulated.bytes_to_host == sizeof x);
        f(10, source + 2, source + 9, NULL);
        assert(!strcmp(complaint, "f: x overlaps another array"));
        assert(f_device(10, source + 2, source + 9, NULL, 0) == cudaErrorInvalidValue);
        """);
  }

  @Test
  void steersLaunchesByValuesOnTheDevice() throws IOException {
    Variable limit = real("limit");
    Variable count = whole("count");
    Variable work = real("work", of(count));
    Variable k = whole("k");
    Variable norm = real("norm");
    Routine halving =
        routine(
            returning(
                result,
                List.of(value(N), value(limit), inout(x)),
                set(at(limit), op(limit, "*", at(x, 0))),
                new While(
                    op(at(x, 1), ">", limit),
                    List.of(
                        declare(count),
                        declare(norm),
                        set(at(count), op(at(x, 1), "+", 17)),
                        declare(work),
                        loop(i, count, set(at(work, i), i), add(at(norm), at(x, i)))
                            .run(threads(norm)),
                        loop(k, N, set(at(x, k), op(at(x, k), "/", 2))).run(threads()),
                        add(at(result), op(norm, "*", at(work, op(count, "-", 1))))),
                    USER)));
    check(
        halving,
        "",
        """
        double x[2][20];
        fill(x[0], 20), fill(x[1], 20);
        const double found = f(20, 0.1, x[0]), expected = f_on_cpu(20, 0.1, x[1]);
        same(&found, &expected, 1), same(x[0], x[1], 20);
        """);
  }

  @Test
  void keepsTapesOnTheDeviceAndReportsFailures() throws IOException {
    Variable tape = shaped("tape", Variable.Layout.TAPE, List.of());
    Variable v = real("v");
    Variable steps = whole("steps");
    Routine taped =
        routine(
            returning(
                result,
                List.of(value(N), inout(x)),
                new Require(op(N, ">", 0), "n is not positive", USER),
                loop(
                        i,
                        N,
                        new Require(op(at(x, i), ">", 0), "x is not positive", USER),
                        declare(tape),
                        declare(v),
                        declare(steps),
                        new While(
                            op(steps, "<", at(x, i)),
                            List.of(
                                new Push(tape, Exprs.cast(Type.DOUBLE, of(steps)), USER),
                                add(at(steps), 1)),
                            USER),
                        loop(j, steps, new Pop(tape, at(v), USER), add(at(result), op(v, "*", j))))
                    .run(threads(result))));
    check(
        taped,
        "",
        """
        double x[5] = {3, 4, 1, 9, 2};
        assert(f(5, x) == f_on_cpu(5, x) && !*complaint);
        f(0, x);
        assert(!strcmp(complaint, "f: n is not positive"));
        x[2] = -1, f(5, x);
        assert(!strcmp(complaint, "f: x is not positive"));
        x[2] = 5000, f(5, x);
        assert(!strcmp(complaint, "f: a tape is full; compile with a larger POLYAD_THREAD_TAPE_LENGTH"));
        """);
    emulation.compile("f.cu");
  }

  @Test
  void reachesStructsGlobalsAndFunctionsOnTheHost() throws IOException {
    Variable k = real("k");
    Variable kb = k.twin("kb");
    Variable table = real("threadIdx", of(2), of(2));
    Variable weights = real("weights", of(2));
    Variable shift = whole("shift");
    Variable named = real("template", of(N));
    List<String> definition = List.of("struct model { double k; const double *x; };");
    External smooth =
        new External(
            "smooth",
            new Home.Quoted("double smooth(int, double *restrict, double);"),
            Optional.empty(),
            Optional.empty());
    Procedure procedure =
        new Procedure(
            "f",
            List.of(
                value(N),
                new Parameter.Struct(
                    "s",
                    "struct model",
                    definition,
                    true,
                    true,
                    List.of(new Parameter.Member("k", in(k)), new Parameter.Member("x", in(x)))),
                new Parameter.Struct(
                    "sb",
                    "struct model",
                    definition,
                    true,
                    false,
                    List.of(new Parameter.Member("k", inout(kb)))),
                inout(named)),
            Optional.empty(),
            List.of(
                new Global.Table(table, List.of(of(1.0), of(2.0), of(3.0), of(4.0))),
                new Global.Extern(weights, true),
                new Global.Extern(shift, false)),
            List.of(
                loop(
                        i,
                        N,
                        set(
                            at(named, i),
                            op(
                                op(op(k, "*", at(x, i)), "+", at(table, 1, op(i, "%", 2))),
                                "+",
                                op(
                                    op(
                                        at(weights, shift),
                                        "*",
                                        call(MathFunction.LGAMMA, op(i, "+", 1))),
                                    "+",
                                    call(MathFunction.ISNORMAL, i)))))
                    .run(threads()),
                new Invoke(
                    smooth,
                    List.of(
                        new Argument.Value(op(N, "-", 1)),
                        new Argument.Address(
                            at(named, 1), Optional.of(op(N, "-", 1)), Intent.INOUT),
                        new Argument.Value(op(at(named, 0), "*", at(table, 0, 1)))),
                    Optional.of(at(kb)),
                    USER)),
            USER);
    Routine routine = routine(procedure);
    check(
        routine,
        """
        const double weights[2] = {5, 6};
        int shift = 1;
        double smooth(int n, double *x, double by) { return x[n - 1] += by + x[0]; }
        """,
        """
        double x[20], y[2][20];
        fill(x, 20);
        struct model s = {3, x}, sb[2] = {{0}};
        f(20, &s, &sb[0], y[0]), f_on_cpu(20, &s, &sb[1], y[1]);
        same(y[0], y[1], 20), same(&sb[0].k, &sb[1].k, 1);
        """);
    assertEquals(
        List.of("smooth runs on the host, while the GPU waits"),
        CudaEmitter.emit(routine).warnings().stream().map(Diagnostic::message).toList());
    emulation.compile("f.cu");
  }

  @Test
  void passesOneCopyOfAnArrayThatAHostFunctionGetsTwice() throws IOException {
    External both =
        new External(
            "both",
            new Home.Quoted("void both(double *, double *);"),
            Optional.empty(),
            Optional.empty());
    List<Argument> arguments =
        Stream.of(2, 1)
            .<Argument>map(
                start -> new Argument.Address(at(x, start), Optional.of(of(2)), Intent.INOUT))
            .toList();
    check(
        routine(
            procedure(
                List.of(value(N), inout(x)), new Invoke(both, arguments, Optional.empty(), USER))),
        "void both(double *a, double *b) { a[0] += 1, a[1] += 2, b[0] += 4, b[1] += 8; }",
        """
        double x[5] = {0};
        f(5, x);
        same(x, (double[]){0, 4, 9, 2, 0}, 5);
        """);
  }

  @Test
  void warnsWhereNothingIsParallel() throws IOException {
    Routine recurrence =
        routine(
            returning(
                result,
                List.of(value(N), in(x)),
                loop(i, N, set(at(result), op(op(result, "*", 2), "+", at(x, i))))));
    check(recurrence, "", "assert(f(3, (double[]){1, 0, 1}) == 5 && emulated.launches == 1);");
    assertEquals(
        "f has no useful parallelism, so it runs on one thread of the GPU",
        CudaEmitter.emit(recurrence).warnings().getFirst().message());
  }

  @Test
  void refusesWhatADeviceLacks() {
    Variable wide = Variable.scalar("wide", Type.LONG_DOUBLE, USER);
    Variable rows =
        shaped("rows", Variable.Layout.ROWS, List.of(Optional.empty(), Optional.empty()));
    assertEquals(
        "a GPU has no long double",
        refusal(
            procedure(
                List.of(value(N), inout(x)),
                declare(wide),
                set(at(wide), 1),
                set(at(x, 0), wide))));
    assertEquals(
        "rows is a table of pointers, which cannot be copied to a GPU",
        refusal(procedure(List.of(inout(rows)), set(at(rows, 0, 0), 1))));
  }

  private static String refusal(Procedure procedure) {
    Diagnostic error =
        assertThrows(Rejection.class, () -> CudaEmitter.emit(routine(procedure)))
            .diagnostics()
            .getFirst();
    assertTrue(error.span().isKnown());
    return error.message();
  }
}
