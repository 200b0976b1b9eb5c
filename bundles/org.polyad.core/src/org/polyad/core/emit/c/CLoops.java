package org.polyad.core.emit.c;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/** Prints loops, with their OpenMP directives and the arrays that are allocated around them. */
final class CLoops {
  private final CUnit unit;
  private final CFailures failures;
  private final CArrays arrays;
  private final Statements statements;
  private final Code code;
  private boolean onThreads;

  /** Where the arrays are whose names stand for the thread's own copy. */
  private final Map<Variable, Binding> shared = new HashMap<>();

  CLoops(CUnit unit, CFailures failures, CArrays arrays, Statements statements) {
    this.unit = unit;
    this.failures = failures;
    this.arrays = arrays;
    this.statements = statements;
    this.code = unit.code();
  }

  /** Whether several threads may run the code that is being printed. */
  boolean isOnThreads() {
    return onThreads;
  }

  /** Prints an atomic increment, which goes to an array itself and not to the thread's copy. */
  void atomically(Variable target, Runnable print) {
    Binding own = unit.dialect().place(target);
    unit.dialect().bind(target, shared.getOrDefault(target, own));
    code.pragma("omp atomic");
    print.run();
    unit.dialect().bind(target, own);
  }

  void print(While loop) {
    withArrays(loop, () -> statements.repeat(loop));
  }

  void print(For loop) {
    if (startsThreads(loop) && loop.execution() instanceof Execution.Threads threads) {
      onThreads = true;
      threaded(loop, threads);
      onThreads = false;
      return;
    }
    withArrays(
        loop,
        () -> {
          if (unit.routine().request().parallel()
              && loop.execution() instanceof Execution.Lanes lanes
              && fitsLanes(loop)) {
            directive("simd" + reductions(lanes.sums(), loop));
            inLanes(loop);
          } else {
            counted(loop, Optional.empty());
          }
        });
  }

  private void inLanes(For loop) {
    if (Stmts.all(loop.body()).stream()
        .flatMap(stmt -> Stmts.operands(stmt).stream())
        .anyMatch(operand -> Exprs.contains(operand, CLoops::choosesReals))) {
      unit.preamble().use(CHelper.BRANCHES_IN_LANES);
    }
    unit.dialect().inLanes(() -> counted(loop, Optional.empty()));
  }

  /** Whether it may compute a real only under a condition. */
  private static boolean choosesReals(Expr expr) {
    return expr instanceof Binary test
        && (test.op() == BinaryOp.SCALE
            || test.op() == BinaryOp.OVER
            || test.op().isComparison()
                && test.op() != BinaryOp.NOT_EQUAL
                && test.left().type().isReal());
  }

  private boolean startsThreads(Stmt stmt) {
    return !onThreads && unit.isOnThreads(stmt);
  }

  static boolean fitsLanes(For loop) {
    return Stmts.all(loop.body()).stream()
        .allMatch(
            stmt ->
                stmt instanceof Assign
                    || stmt instanceof If
                    || stmt instanceof Note
                    || stmt instanceof Increment increment && !increment.atomic()
                    || stmt instanceof Declare declare && declare.variable().isScalar());
  }

  private void withArrays(Stmt loop, Runnable print) {
    List<Variable> reused = arrays.takeOutOf(loop, this::startsThreads);
    scoped(
        !reused.isEmpty(),
        loop,
        () -> {
          arrays.allocate(reused);
          print.run();
        });
  }

  /** Prints a loop and what it needs, within braces if that declares something. */
  private void scoped(boolean declares, Stmt loop, Runnable print) {
    if (!declares) {
      print.run();
      return;
    }
    code.open("");
    unit.names().open(List.of(loop));
    failures.scope(print);
    unit.names().close();
    code.close();
  }

  /** Prints the loop itself, whose iterations may fail within a region. */
  private void counted(For loop, Optional<CFailures.Region> region) {
    statements.enter(loop);
    Runnable body = () -> statements.block(loop.body());
    new CShorthands(unit)
        .withRows(
            loop,
            () ->
                region.ifPresentOrElse(
                    within -> failures.iteration(within, arrays.allTapesIn(loop.body()), body),
                    body));
    statements.leave(loop);
  }

  /**
   * After an atomic update clang reads each shared variable again, so a thread takes its own copy
   * of the pointers and sizes.
   */
  private String ownParameters(For loop) {
    if (Stmts.all(loop.body()).stream()
        .noneMatch(stmt -> stmt instanceof Increment add && add.atomic())) {
      return "";
    }
    Set<Variable> mentioned = Usage.mentioned(List.of(loop));
    String names =
        unit.procedure().parameters().stream()
            .flatMap(
                one ->
                    one instanceof Parameter.Plain plain
                        ? Stream.of(plain.variable())
                        : Stream.empty())
            .filter(mentioned::contains)
            .filter(variable -> !variable.isScalar() || unit.usage().writes(variable) == 0)
            .map(variable -> unit.dialect().place(variable).name())
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : " firstprivate(" + names + ")";
  }

  private void threaded(For loop, Execution.Threads threads) {
    List<Variable> scratch = arrays.takeOutOf(loop, stmt -> false);
    List<Variable> sums = incremented(threads.sums(), loop).filter(sum -> !sum.isScalar()).toList();
    boolean mayFail =
        Stmts.all(loop.body()).stream()
            .anyMatch(
                stmt ->
                    stmt instanceof Require
                        || stmt instanceof Push
                        || stmt instanceof Declare declare && arrays.allocates(declare.variable()));
    boolean replicates = !scratch.isEmpty() || !sums.isEmpty();
    scoped(
        replicates || mayFail,
        loop,
        () -> {
          Map<Variable, String> copies = new LinkedHashMap<>();
          String team = replicates ? replicate(threads, sums, scratch, copies) : "";
          Optional<CFailures.Region> region =
              mayFail ? Optional.of(failures.enterRegion()) : Optional.empty();
          String reductions =
              reductions(threads.sums(), loop)
                  + reduction("max", region.map(CFailures.Region::flag).stream().toList());
          String schedule = threads.uneven() ? " schedule(static, 1)" : " schedule(static)";
          if (replicates) {
            directive("parallel num_threads(" + team + ")" + ownParameters(loop) + reductions);
            withCopies(
                loop,
                copies,
                sums,
                () -> {
                  directive("for" + schedule + " nowait");
                  counted(loop, region);
                });
          } else {

            // Where threads take an innermost loop, its iterations can share vector instructions
            // too.
            if (threads.uneven() || !fitsLanes(loop)) {
              directive("parallel for" + schedule + reductions + ifEnough(threads, ""));
              counted(loop, region);
            } else if (reductions.isEmpty()) {
              directive("parallel for simd" + schedule + ifEnough(threads, "parallel: "));
              inLanes(loop);
            } else {
              directive("parallel" + reductions + ifEnough(threads, ""));
              sumShare(loop, reductions);
            }
          }
          region.ifPresent(failures::leaveRegion);
          sums.forEach(
              sum ->
                  code.line(
                      unit.preamble().use(CHelper.ADD_COPIES, sum.type())
                          + "("
                          + unit.dialect().base(sum)
                          + ", "
                          + copies.get(sum)
                          + ");"));
        });
  }

  private String ifEnough(Execution.Threads threads, String construct) {
    if (SerialVersions.isTested(threads)) {
      return "";
    }
    unit.preamble().use(CHelper.MIN_PARALLEL_WORK);
    return " if ("
        + construct
        + unit.dialect().inPragma(threads.work()).atLeast(Text.Level.SHIFT)
        + " >= POLYAD_MIN_PARALLEL_WORK)";
  }

  /**
   * Prints a parallel region in which each thread sums its share of a loop in vector lanes. In "for
   * simd" one variable serves the threads' reduction and the lanes'. Clang 14 keeps it in memory,
   * as the OpenMP library is given its address, and then lets the lanes overwrite each other's
   * sums.
   */
  private void sumShare(For loop, String reductions) {
    code.open("");
    unit.names().open(List.of(loop));
    String share = unit.names().fresh("share");
    code.line(
        "const polyad_range %s = %s(%s, %s, %s);"
            .formatted(
                share,
                unit.preamble().use(CHelper.SHARE),
                unit.printer().converted(loop.first()),
                unit.printer().converted(loop.last()),
                loop.step()));
    Expr first = bound(loop, share, "first");
    Expr last = bound(loop, share, "last");
    directive("simd" + reductions);
    inLanes(new For(loop.counter(), first, last, loop.step(), loop.body(), loop.span()));
    unit.names().close();
    code.close();
  }

  /** Declares a bound of the counter's own type, which compilers need to count the iterations. */
  private Expr bound(For loop, String share, String end) {
    Variable bound = loop.counter().twin(end);
    String name = unit.declare(bound, Access.DIRECT);
    code.line(
        "const %s %s = %s.%s;".formatted(unit.dialect().type(bound.type()), name, share, end));
    return Exprs.load(bound);
  }

  /**
   * Allocates the threads' copies of arrays and records their names. Gives the name of the number
   * of threads.
   */
  private String replicate(
      Execution.Threads threads,
      List<Variable> sums,
      List<Variable> scratch,
      Map<Variable, String> copies) {
    String team = unit.names().fresh("threads");
    String count =
        SerialVersions.isTested(threads)
            ? "POLYAD_MAX_THREADS"
            : unit.preamble().use(CHelper.THREADS)
                + "("
                + unit.printer().converted(threads.work())
                + ")";
    code.line("const int " + team + " = " + count + ";");
    for (Variable array : Stream.concat(sums.stream(), scratch.stream()).toList()) {
      String name = unit.names().fresh(array.name() + "_copies");
      code.line(
          "const polyad_copies "
              + name
              + " = "
              + unit.preamble().use(CHelper.REPLICATE)
              + "("
              + team
              + (sums.contains(array) ? " - 1, " : ", ")
              + arrays.size(array)
              + ");");
      failures.hold(name + ".data");
      copies.put(array, name);
    }
    failures.checkMemory(
        copies.values().stream()
            .map(name -> "!" + name + ".data")
            .collect(Collectors.joining(" || ")));
    return team;
  }

  /** Prints a parallel region in which each of the arrays stands for the thread's own copy. */
  private void withCopies(
      For loop, Map<Variable, String> copies, List<Variable> sums, Runnable print) {
    CDialect dialect = unit.dialect();

    code.open("");
    unit.names().open(List.of(loop));
    copies.forEach(
        (array, all) -> {
          if (sums.contains(array)) {
            shared.put(array, dialect.place(array));
            Binding own =
                new Binding(
                    unit.names().fresh(array.name() + "_own"),
                    dialect.place(array).access() == Access.FLAT ? Access.FLAT : Access.POINTER);
            code.line(
                arrays.pointer(array, own.name(), own.access())
                    + " = "
                    + unit.preamble().use(CHelper.OWN_SUM)
                    + "("
                    + dialect.base(array)
                    + ", "
                    + all
                    + ");");
            dialect.bind(array, own);
          } else {
            code.line(
                arrays.pointer(array, unit.declare(array, Access.POINTER), Access.POINTER)
                    + " = "
                    + unit.preamble().use(CHelper.OWN)
                    + "("
                    + all
                    + ");");
          }
        });
    print.run();
    shared.forEach(dialect::bind);
    shared.clear();
    unit.names().close();
    code.close();
  }

  /** Those of the sums that are still there after simplifying. */
  private static Stream<Variable> incremented(List<Variable> sums, For loop) {
    return sums.isEmpty()
        ? Stream.empty()
        : sums.stream().distinct().filter(Stmts.written(loop.body())::contains);
  }

  /** A probe of subscripts keeps a least or a greatest value. All other scalars are sums. */
  private String reductions(List<Variable> sums, For loop) {
    Map<Variable, String> operators = new HashMap<>();
    Stmts.walk(
        sums.isEmpty() ? List.of() : loop.body(),
        stmt -> {
          if (stmt instanceof Assign(Load target, Binary value, Span span)
              && (value.op() == BinaryOp.MIN || value.op() == BinaryOp.MAX)) {
            operators.put(target.variable(), value.op() == BinaryOp.MIN ? "min" : "max");
          }
        });
    List<Variable> scalars = incremented(sums, loop).filter(Variable::isScalar).toList();
    return Stream.of("+", "min", "max")
        .map(
            operator ->
                reduction(
                    operator,
                    scalars.stream()
                        .filter(sum -> operators.getOrDefault(sum, "+").equals(operator))
                        .map(sum -> unit.dialect().place(sum).name())
                        .toList()))
        .collect(Collectors.joining());
  }

  private static String reduction(String operator, List<String> names) {
    return names.isEmpty() ? "" : " reduction(" + operator + ": " + String.join(", ", names) + ")";
  }

  private void directive(String text) {
    unit.preamble().use(CHelper.PRAGMAS);
    code.pragma("omp " + text);
  }
}
