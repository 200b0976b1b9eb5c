package org.polyad.core.derive.solver;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * Finds how many iterations make one step, where they differ by integers that the loop carries.
 * Swapped buffers are back in their places after two, and so is {@code k % 2}. A counter that only
 * sets a coefficient, like a damping, goes on from its final value.
 */
final class Cycle {
  private static final int LONGEST = 12;

  private final List<Stmt> body;
  private final StepTests tests;
  private final Set<Variable> counters = new HashSet<>();

  /** The integers whose changes the step accounts for. */
  private final Set<Variable> covered = new HashSet<>();

  private int turns = 1;
  private boolean drifts;

  /**
   * @param iteration takes no exit
   * @param active the variables whose derivatives it computes
   */
  Cycle(List<Stmt> iteration, StepTests tests, Set<Variable> active) {
    this.body = DeadCode.remove(iteration, withIntegers(active, tests));
    this.tests = tests;
    Set<Variable> read = Stmts.read(DeadCode.remove(body, active));
    List<Map<Variable, Expr>> course = course();
    List<Variable> integers = tests.step().written().stream().filter(Cycle::isInteger).toList();
    integers.stream().filter(this::counts).forEach(counters::add);
    integers.stream().filter(read::contains).forEach(integer -> include(period(integer, course)));
    for (Variable integer : integers) {
      int period = period(integer, course);
      if (period > 1 && turns % period == 0) {
        covered.add(integer);
      }
    }
    covered.addAll(counters);
    Stmts.walk(DeadCode.remove(body, active), this::examine);
  }

  private static Set<Variable> withIntegers(Set<Variable> active, StepTests tests) {
    Set<Variable> outputs = tests.step().written();
    outputs.removeIf(variable -> variable.type().isReal() && !active.contains(variable));
    return outputs;
  }

  private static boolean isInteger(Variable variable) {
    return !variable.type().isReal() && variable.isScalar();
  }

  boolean covers(Variable integer) {
    return covered.contains(integer);
  }

  /** Whether an iteration may leave out a part of the state. */
  boolean alternates() {
    return turns > 1;
  }

  /** A coefficient may start from zero, so one that drifts gets a second turn. */
  List<Stmt> step(List<Stmt> iteration, Span span) {
    int count = drifts ? Math.max(turns, 2) : turns;
    return count == 1
        ? iteration
        : List.of(
            Integers.loop(
                Variable.scalar("turn", Type.INT, Span.NONE),
                Integers.ZERO,
                Exprs.integer(count - 1),
                iteration,
                span));
  }

  /**
   * The iterations of a whole cycle in a row, each with the values that its integers have, if those
   * are known. So it shows which elements a step touches, in whatever phase it starts.
   *
   * @param around holds the loop
   */
  Optional<List<Stmt>> unrolled(List<Stmt> iteration, Accesses around) {
    Map<Variable, Expr> known = new HashMap<>();
    Site loop = around.site(tests.step().loop());
    for (Variable integer : covered) {
      List<Site> starts =
          around.writesTo(integer).stream()
              .map(Access::site)
              .filter(write -> !write.isInside(loop))
              .toList();
      Optional<Site> declaration = around.declaration(integer);
      if (starts.size() == 1
          && starts.getFirst().stmt() instanceof Assign start
          && start.value() instanceof IntConst
          && declaration.isPresent()
          && declaration.get().frames().size() == starts.getFirst().frames().size()
          && (!counters.contains(integer) || !drifts)) {
        known.put(integer, start.value());
      }
    }
    if (turns == 1 || known.isEmpty()) {
      return Optional.empty();
    }
    List<Stmt> code = new ArrayList<>();
    for (int turn = 0; turn < turns; turn++) {
      for (Stmt stmt : iteration) {
        Set<Variable> written =
            Stmts.written(Stmts.blocks(stmt).isEmpty() ? List.of() : List.of(stmt));
        known.keySet().removeAll(written);
        if (!(stmt instanceof Assign || stmt instanceof Increment)
            || !isInteger(Stmts.targets(stmt).getFirst().variable())) {
          code.addAll(
              Simplifier.simplify(
                  Stmts.mapLoads(
                      List.of(stmt), load -> known.getOrDefault(load.variable(), load))));
        } else {
          code.add(Stmts.mapOperands(stmt, value -> Exprs.substitute(value, known)));
        }
        run(stmt, known);
      }
    }
    return Optional.of(Freshen.apply(code, Set.of()));
  }

  private boolean include(long period) {
    long common =
        turns * period / BigInteger.valueOf(turns).gcd(BigInteger.valueOf(period)).longValue();
    boolean fits = period > 0 && period <= LONGEST && common <= LONGEST;
    if (fits) {
      turns = (int) common;
    }
    return fits;
  }

  private boolean counts(Variable integer) {
    List<Stmt> writes =
        body.stream().filter(stmt -> Stmts.written(List.of(stmt)).contains(integer)).toList();
    return writes.size() == 1
        && writes.getFirst() instanceof Increment add
        && add.value() instanceof IntConst;
  }

  /** The integers that follow from one another alone, after each iteration from distinct values. */
  private List<Map<Variable, Expr>> course() {
    Map<Variable, Expr> known = new HashMap<>();
    for (Variable variable : tests.step().written()) {
      if (isInteger(variable)) {
        known.put(variable, Exprs.cast(variable.type(), Exprs.integer(known.size() + 1)));
      }
    }
    List<Map<Variable, Expr>> course = new ArrayList<>();
    while (course.size() < 3 * LONGEST) {
      body.forEach(stmt -> run(stmt, known));
      course.add(Map.copyOf(known));
    }
    return course.subList(LONGEST, course.size());
  }

  private static void run(Stmt stmt, Map<Variable, Expr> known) {
    Optional<Expr> value =
        switch (stmt) {
          case Assign assign -> Optional.of(assign.value());
          case Increment add -> Optional.of(Exprs.binary(BinaryOp.ADD, add.target(), add.value()));
          default -> Optional.empty();
        };
    Optional<Expr> result =
        value
            .filter(any -> isInteger(Stmts.targets(stmt).getFirst().variable()))
            .map(formula -> Simplifier.simplify(Exprs.substitute(formula, known)))
            .filter(IntConst.class::isInstance);
    if (result.isPresent()) {
      known.put(Stmts.targets(stmt).getFirst().variable(), result.get());
    } else {
      known.keySet().removeAll(Stmts.written(List.of(stmt)));
    }
  }

  /** Zero if there is none. */
  private static int period(Variable integer, List<Map<Variable, Expr>> course) {
    List<Expr> values =
        course.stream().filter(at -> at.containsKey(integer)).map(at -> at.get(integer)).toList();
    int size = course.size();
    return IntStream.rangeClosed(1, values.size() == size ? LONGEST : 0)
        .filter(shift -> values.subList(shift, size).equals(values.subList(0, size - shift)))
        .findFirst()
        .orElse(0);
  }

  private void examine(Stmt stmt) {
    boolean picksCoefficient =
        stmt instanceof If
            && Stmts.all(List.of(stmt)).stream()
                .flatMap(inner -> Stmts.targets(inner).stream())
                .allMatch(target -> target.type().isReal() && !isSolvedFor(target));
    for (Expr operand : Stmts.operands(stmt)) {
      examine(operand, picksCoefficient || operand.type().isReal());
    }
  }

  private boolean isSolvedFor(Expr value) {
    return tests.influence().sources(value).stream()
        .anyMatch(source -> tests.state().contains(source) && tests.recurs(source));
  }

  /**
   * @param inCoefficient whether the value decides nothing of which elements are updated
   */
  private void examine(Expr value, boolean inCoefficient) {
    switch (value) {
      case Load load when counters.contains(load.variable()) -> {
        drifts |= inCoefficient;
        if (!inCoefficient) {
          covered.remove(load.variable());
        }
      }
      case Load load -> load.subscripts().forEach(index -> examine(index, false));
      case Binary wrap when wraps(wrap.op()) && Exprs.reads(wrap, counters::contains) -> {
        if (!(wrap.right() instanceof IntConst modulus
            && isPolynomial(wrap.left())
            && include(
                wrap.op() == BinaryOp.BIT_AND
                    ? 2 * Long.highestOneBit(modulus.value())
                    : modulus.value()))) {
          Exprs.children(wrap).forEach(part -> examine(part, false));
        }
      }
      case Select choice -> {
        examine(choice.condition(), inCoefficient && !isSolvedFor(choice));
        examine(choice.whenTrue(), inCoefficient);
        examine(choice.whenFalse(), inCoefficient);
      }
      case Cast mask when mask.operand().type() == Type.BOOL -> examine(mask.operand(), false);
      default -> Exprs.children(value).forEach(part -> examine(part, inCoefficient));
    }
  }

  private static boolean wraps(BinaryOp op) {
    return op == BinaryOp.REMAINDER || op == BinaryOp.FLOOR_MODULO || op == BinaryOp.BIT_AND;
  }

  private boolean isPolynomial(Expr value) {
    return !Exprs.reads(value, counters::contains)
        || value instanceof Load load && load.variable().isScalar()
        || (value instanceof Cast cast && !cast.operand().type().isReal()
                || value instanceof Binary binary
                    && Set.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY)
                        .contains(binary.op()))
            && Exprs.children(value).stream().allMatch(this::isPolynomial);
  }
}
