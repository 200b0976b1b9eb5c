package org.polyad.core.lower.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.SmallSizes;

/**
 * Recognises the loops that count, for every language and both routes. A front end gives it the
 * parts of a loop before it lowers the body, which needs the counter's range. Other callers give it
 * a While.
 *
 * @param wraps whether signed integers wrap around, as in Java
 */
public record Counting(KnownIntegers facts, Signs signs, boolean wraps) {
  /**
   * How far back the assignment of the first value is looked for, and how large a value is taken
   * from it.
   */
  private static final int LOOK_BACK = 16;

  /**
   * One of the tests that must all hold, in the order in which they are made.
   *
   * @param pure whether it has no effects
   */
  public record Test(Piece<Expr> outcome, boolean pure) {}

  /** Takes nothing for granted of the caller's integers. */
  public Counting(KnownIntegers facts, boolean wraps) {
    this(facts, new Signs(facts, new SmallSizes(facts, Set.of())), wraps);
  }

  /**
   * For a loop in which only the step writes the variable.
   *
   * @param exits whether the body may leave the loop
   */
  public Optional<Count> of(
      Variable variable, Expr first, Stride step, List<Test> tests, boolean exits) {
    boolean leaves = exits || tests.size() > 1;
    return stride(step, variable)
        .filter(stride -> stride instanceof IntConst || !leaves && !wraps)
        .flatMap(
            stride -> {
              boolean up = stride instanceof IntConst constant ? constant.value() > 0 : step.up();
              return count(
                  new LoopTest(this, variable, first, up, Exprs.is(stride, up ? 1 : -1), leaves),
                  stride,
                  tests);
            });
  }

  /**
   * For a loop whose test reads one changing variable, which each iteration moves by constants. The
   * caller must see that it leaves the memory alone that the test reads.
   *
   * @param first gives a variable's value on entry
   */
  public Optional<Count> of(While loop, Function<Variable, Expr> first) {
    List<Variable> moving =
        Exprs.loads(loop.condition()).stream()
            .map(Load::variable)
            .filter(Stmts.written(loop.body())::contains)
            .distinct()
            .toList();
    if (moving.size() != 1) {
      return Optional.empty();
    }
    Variable variable = moving.getFirst();
    long distance = 0;
    for (Stmt write : writes(loop, variable)) {
      Optional<Expr> stride =
          Stride.of(write)
              .flatMap(step -> stride(step, variable))
              .filter(IntConst.class::isInstance);
      if (stride.isEmpty() || loop.body().stream().noneMatch(stmt -> stmt == write)) {
        return Optional.empty();
      }
      distance += ((IntConst) stride.get()).value();
    }
    return of(
        variable,
        first.apply(variable),
        new Stride(true, Exprs.integer(distance)),
        List.of(new Test(new Piece<>(List.of(), loop.condition()), true)),
        isLeft(loop));
  }

  /** Notes what the body may take for granted of the counter that stands for the variable. */
  public void note(Variable counter, Count count, Expr first, Expr last) {
    facts.addStable(counter);
    signs.addCounter(counter, count.variable().type());
    if (count.ends().wrapped()) {
      signs.addWrapped(counter);
    }
    if (isFixed(count)) {
      facts.addRange(
          counter, List.of(count.up() ? first : last), List.of(count.up() ? last : first));
    }
  }

  /** Whether the ends need no statements, and the stride surely stays. */
  public boolean isFixed(Count count) {
    return count.prelude().isEmpty() && facts.isStable(count.stride());
  }

  /** The statements of a loop that write a variable, at any depth. */
  public static List<Stmt> writes(While loop, Variable variable) {
    return Stmts.all(loop.body()).stream()
        .filter(
            stmt ->
                Stmts.targets(stmt).stream().anyMatch(target -> target.variable().equals(variable)))
        .toList();
  }

  /** Whether an exit in the body leaves a loop. */
  public static boolean isLeft(Stmt loop) {
    List<Stmt> all = Stmts.all(List.of(loop));
    Set<Label> own =
        all.stream()
            .filter(Exitable.class::isInstance)
            .map(block -> ((Exitable) block).label())
            .collect(Collectors.toSet());
    return all.stream().anyMatch(stmt -> stmt instanceof Exit exit && !own.contains(exit.label()));
  }

  /**
   * What the end of a block has just given a variable, or else the variable.
   *
   * @param mayChange whether some statements may change any of some values
   */
  public static Expr first(
      List<Stmt> block, Variable variable, BiPredicate<List<Stmt>, List<Expr>> mayChange) {
    for (int at = block.size() - 1;
        at >= Math.max(0, block.size() - LOOK_BACK)
            && (block.get(at) instanceof Assign || block.get(at) instanceof Declare);
        at--) {
      if (block.get(at) instanceof Assign assign && assign.target().variable().equals(variable)) {
        return Exprs.size(assign.value()) > LOOK_BACK
                || mayChange.test(block.subList(at, block.size()), List.of(assign.value()))
            ? Exprs.load(variable)
            : assign.value();
      }
    }
    return Exprs.load(variable);
  }

  private Optional<Count> count(LoopTest bounds, Expr stride, List<Test> tests) {
    Variable variable = bounds.variable();
    boolean forward =
        stride instanceof IntConst || facts.isNatural(bounds.up() ? stride : negated(stride));
    boolean unsigned = Signs.wraps(variable.type());
    List<Stmt> prelude = new ArrayList<>();
    List<Integer> rest = new ArrayList<>();
    Optional<Ends> ends = Optional.empty();
    for (int at = 0; at < tests.size(); at++) {
      Piece<Expr> test = tests.get(at).outcome();
      // A later test may never be made, and those before it that have effects must be.
      boolean movable =
          at == 0
              ? isSelfContained(test.statements(), variable)
              : test.statements().isEmpty()
                  && !Exprs.contains(test.value(), KnownIntegers::mayTrap)
                  && rest.stream().map(tests::get).allMatch(Test::pure);
      // A step that may be negative can come to an end from either side.
      boolean eitherWay =
          !forward
              && test.value() instanceof Binary comparison
              && comparison.op() == BinaryOp.NOT_EQUAL;
      Optional<Ends> own = movable && !eitherWay ? bounds.of(test.value()) : Optional.empty();
      if (own.isPresent()) {
        unsigned |=
            Exprs.children(test.value()).stream().anyMatch(side -> Signs.wraps(side.type()));
        prelude.addAll(test.statements());
        ends = ends.map(known -> known.and(own.get(), bounds.up())).or(() -> own);
      } else {
        rest.add(at);
      }
    }
    boolean mayTurn = unsigned && !forward;
    return ends.map(
        known ->
            new Count(
                variable, stride, bounds.up(), prelude, known, rest, bounds.leaves(), mayTurn));
  }

  private Optional<Expr> stride(Stride step, Variable variable) {
    Expr amount = step.amount();
    if (!variable.isScalar()
        || variable.type().isReal()
        || variable.type() == Type.BOOL
        || amount.type().isReal()
        || Exprs.reads(amount, variable::equals)) {
      return Optional.empty();
    }
    OptionalLong constant = facts.constant(amount);
    if (constant.isPresent()) {
      long value = constant.getAsLong();
      return value == 0 || value != (int) value
          ? Optional.empty()
          : Optional.of(Exprs.integer(step.up() ? value : -value));
    }
    Expr signed = signs.index(amount);
    return Exprs.contains(amount, KnownIntegers::mayTrap)
        ? Optional.empty()
        : Optional.of(step.up() ? signed : negated(signed));
  }

  static Expr negated(Expr stride) {
    return switch (stride) {
      case IntConst constant -> Exprs.integer(-constant.value());
      case Expr.Unary unary when unary.op() == UnaryOp.NEGATE -> unary.operand();
      default -> Exprs.unary(UnaryOp.NEGATE, stride);
    };
  }

  private static boolean isSelfContained(List<Stmt> block, Variable counter) {
    return Stmts.declared(block).containsAll(Stmts.written(block))
        && !Stmts.read(block).contains(counter)
        && Stmts.all(block).stream().noneMatch(stmt -> stmt instanceof Invoke);
  }
}
