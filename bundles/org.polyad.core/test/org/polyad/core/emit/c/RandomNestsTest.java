package org.polyad.core.emit.c;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyad.core.emit.Programs.M;
import static org.polyad.core.emit.Programs.N;
import static org.polyad.core.emit.Programs.USER;
import static org.polyad.core.emit.Programs.add;
import static org.polyad.core.emit.Programs.at;
import static org.polyad.core.emit.Programs.call;
import static org.polyad.core.emit.Programs.declare;
import static org.polyad.core.emit.Programs.inout;
import static org.polyad.core.emit.Programs.loop;
import static org.polyad.core.emit.Programs.of;
import static org.polyad.core.emit.Programs.op;
import static org.polyad.core.emit.Programs.procedure;
import static org.polyad.core.emit.Programs.real;
import static org.polyad.core.emit.Programs.routine;
import static org.polyad.core.emit.Programs.set;
import static org.polyad.core.emit.Programs.threads;
import static org.polyad.core.emit.Programs.value;
import static org.polyad.core.emit.Programs.whole;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.core.Routine;
import org.polyad.core.emit.cuda.CudaEmitter;
import org.polyad.core.emit.cuda.Emulation;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Variable;

/**
 * Runs parallel loops with random bodies on the emulated GPU, which notices any missing barrier.
 */
class RandomNestsTest {
  private static final int NESTS = 60;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Variable a = real("a", of(N), of(M));
  private final Variable b = real("b", of(N), of(M));
  private final Variable y = real("y", of(M));
  private final Variable total = real("total");

  /** The variables of one iteration, which owns a row of a and of b. */
  private record Iteration(
      Variable i, Variable s, Variable t, Variable work, Variable small, boolean sumsArray) {}

  @Test
  void agreeWithSequentialCode(@TempDir Path folder) throws IOException {
    List<Stmt> body = new ArrayList<>();
    for (int nest = 0; nest < NESTS; nest++) {
      body.add(nest());
    }
    Routine routine =
        routine(
            procedure(
                List.of(value(N), value(M), inout(a), inout(b), inout(y), inout(total)),
                body.toArray(Stmt[]::new)));
    String source = CudaEmitter.emit(routine).source();
    assertTrue(
        source.contains("with a block for each i") && source.contains("with a thread for each i"));
    Emulation.Ending ending =
        new Emulation(folder)
            .run(
                routine,
                source,
                "",
                """
        for (int n = 0; n < 16; n += 5) {
          enum { m = 7 };
          double x[2][3][16 * m];
          fill(x[0][0], 3 * 16 * m);
          fill(x[1][0], 3 * 16 * m);
          f(n, m, (void *)x[0][0], (void *)x[0][1], x[0][2], x[0][2] + m);
          f_on_cpu(n, m, (void *)x[1][0], (void *)x[1][1], x[1][2], x[1][2] + m);
          same(x[0][0], x[1][0], 3 * 16 * m);
        }
        """);
    assertEquals(new Emulation.Ending(0, ""), ending, source);
  }

  private Stmt nest() {
    Iteration own =
        new Iteration(
            whole("i"),
            real("s"),
            real("t"),
            real("work", of(M)),
            real("small", of(2)),
            random.nextBoolean());
    List<Stmt> body =
        new ArrayList<>(
            List.of(declare(own.s()), declare(own.t()), declare(own.work()), declare(own.small())));
    body.addAll(block(own, 2));
    body.add(
        add(
            at(total),
            op(op(own.s(), "+", own.t()), "+", op(at(own.work(), 1), "+", at(own.small(), 1)))));
    return loop(own.i(), N, body.toArray(Stmt[]::new))
        .run(own.sumsArray() ? threads(total, y) : threads(total));
  }

  private List<Stmt> block(Iteration own, int depth) {
    List<Stmt> block = new ArrayList<>();
    for (int count = random.nextInt(1, 5); count > 0; count--) {
      block.addAll(statement(own, depth));
    }
    return block;
  }

  private List<Stmt> statement(Iteration own, int depth) {
    Variable j = whole("j");
    Variable scalar = random.nextBoolean() ? own.s() : own.t();
    int written = random.nextInt(3);
    Expr elsewhere =
        tame(
            op(
                element(own, (written + random.nextInt(1, 3)) % 3, op(op(j, "+", 1), "%", M)),
                "+",
                element(own, written, of(j))));
    Expr any =
        tame(
            op(
                element(own, random.nextInt(3), of(random.nextInt(7))),
                "+",
                random.nextBoolean() ? of(scalar) : at(own.small(), 1)));
    Execution lanes = new Execution.Lanes(List.of());
    return switch (random.nextInt(depth > 0 ? 11 : 7)) {
      case 0 -> List.of(set(at(scalar), any));
      case 1 -> List.of(set(element(own, written, of(random.nextInt(7))), any));
      case 2 -> List.of(set(at(own.small(), 1), any));
      case 3 ->
          List.of(
              loop(j, M, set(element(own, written, of(j)), op(elsewhere, "+", scalar))).run(lanes));
      case 4 ->
          List.of(
              loop(j, M, add(at(scalar), elsewhere), add(at(total), elsewhere))
                  .run(threads(scalar, total)));
      case 5 ->
          own.sumsArray()
              ? List.of(
                  loop(j, M, add(at(y, op(op(j, "+", written), "%", M)), elsewhere)).run(lanes))
              : List.of(add(at(total), any));
      case 6 ->
          List.of(
              loop(
                  j,
                  M,
                  set(at(scalar), tame(op(scalar, "+", elsewhere))),
                  set(element(own, written, of(j)), scalar)));
      case 7 -> List.of(new For(j, of(1), of(0), -1, block(own, depth - 1), USER));
      case 8 ->
          List.of(new If(op(any, ">", 1.4), block(own, depth - 1), block(own, depth - 1), USER));
      case 9 ->
          List.of(
              declare(j),
              new While(
                  op(j, "<", op(any, "*", 1.5)),
                  Stream.concat(block(own, depth - 1).stream(), Stream.of(add(at(j), 1))).toList(),
                  USER));
      default -> {
        Variable k = whole("k");
        yield List.of(
            loop(k, 2, loop(j, M, add(at(scalar), op(elsewhere, "*", k))).run(threads(scalar)))
                .run(threads(scalar)));
      }
    };
  }

  private Expr.Load element(Iteration own, int array, Expr column) {
    return array == 0 ? at(own.work(), column) : at(array == 1 ? a : b, own.i(), column);
  }

  /** Positive, and less sensitive to rounding than its argument. */
  private static Expr tame(Expr value) {
    return op(op(call(MathFunction.SIN, value), "*", 0.125), "+", 1.4);
  }
}
