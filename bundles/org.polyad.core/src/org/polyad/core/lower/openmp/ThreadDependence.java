package org.polyad.core.lower.openmp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/**
 * Refuses a construct whose result depends on the number of threads, or on how they share its work.
 * Any other means what it does on one thread.
 *
 * <p>A thread's own variable that shared-out work changes holds a part of the result. That part may
 * reach a shared variable only after the work, and only by the operation that made it:
 *
 * <pre>
 * double mine = 0;
 * omp for:       mine += x[i];     and not   y[i] = mine;
 * omp critical:  total += mine;    and not   total += mine * mine;
 * </pre>
 */
final class ThreadDependence {
  private static final int LARGEST_DEFINITION = 32;
  private static final Set<String> CLOCKS = Set.of("omp_get_wtime", "clock", "time");

  private final Marks marks;
  private final Label label;
  private final Mark.Scope scope;

  /** The arrays that are reduced in place, which are both a thread's own and shared. */
  private final Map<Variable, Share> reduced;

  private final Set<Variable> own = new HashSet<>();
  private final Set<Variable> counted = new HashSet<>();

  /** The arrays whose elements cannot be told apart, since the work writes any of them. */
  private final Set<Variable> wholes = new HashSet<>();

  /** What was declared under the present partial condition, and so ends with it. */
  private final Set<Variable> passing = new HashSet<>();

  /** By a scalar, a whole array or an element. What is not listed is the same for all threads. */
  private Map<Object, Share> shares = new HashMap<>();

  /** The scalars that straight-line code has just defined, so that a merge may use temporaries. */
  private final Map<Variable, Expr> definitions = new HashMap<>();

  /** That of the conditions under which the present statement runs. */
  private Share control = Share.SAME;

  /** Whether every thread runs the present statement. */
  private boolean merging = true;

  /** What the present shared-out work writes. */
  private Set<Object> changed = Set.of();

  /** The variable through which the latest partial value came. */
  private String culprit = "";

  private ThreadDependence(Marks marks, Exitable block, Mark.Scope scope) {
    this.marks = marks;
    this.label = block.label();
    this.scope = scope;
    this.reduced = marks.reduced(block);
    Stmts.walk(
        List.of(block),
        stmt ->
            marks.of(stmt, Mark.Scope.class).ifPresent(inner -> counted.addAll(inner.counted())));
    own.addAll(scope.carried());
    own.addAll(reduced.keySet());
    wholes.addAll(reduced.keySet());
    reduced.keySet().forEach(array -> shares.put(array, Share.MIXED));
    List<Stmt> work =
        Stmts.all(block.body()).stream().filter(stmt -> isWorkOf(marks, stmt, label)).toList();
    for (Stmt stmt : Stmts.all(work)) {
      Stmts.targets(stmt).stream()
          .filter(target -> stmt instanceof Invoke || !isFixed(target))
          .forEach(target -> wholes.add(target.variable()));
    }
  }

  static void check(Marks marks, Exitable block, Mark.Scope scope) {
    if (scope.team()
        || Stmts.all(block.body()).stream()
            .anyMatch(stmt -> isWorkOf(marks, stmt, block.label()))) {
      new ThreadDependence(marks, block, scope).block(block.body());
    }
  }

  private static boolean isWorkOf(Marks marks, Stmt stmt, Label scope) {
    return marks
        .of(stmt, Mark.Work.class)
        .filter(work -> work.sharers().contains(scope))
        .isPresent();
  }

  private static boolean isFixed(Load element) {
    return element.subscripts().stream().allMatch(IntConst.class::isInstance);
  }

  /** Subscripts of different types name one element. */
  private record Element(Variable array, List<Long> subscripts) {}

  private Object key(Load load) {
    return load.variable().isScalar() || wholes.contains(load.variable()) || !isFixed(load)
        ? load.variable()
        : new Element(
            load.variable(),
            load.subscripts().stream().map(at -> ((IntConst) at).value()).toList());
  }

  private static Variable variable(Object key) {
    return key instanceof Element element ? element.array() : (Variable) key;
  }

  private Share held(Object key) {
    return shares.getOrDefault(key, shares.getOrDefault(variable(key), Share.SAME));
  }

  private void block(List<Stmt> block) {
    block.forEach(this::statement);
  }

  private void statement(Stmt stmt) {
    boolean straight = Stmts.blocks(stmt).isEmpty() && !(stmt instanceof Invoke);
    if (!straight) {
      definitions.clear();
    }
    switch (stmt) {
      case Declare declare -> declare(declare.variable());
      case Assign assign -> assign(stmt, assign.target(), assign.value());
      case Increment add ->
          assign(stmt, add.target(), new Binary(BinaryOp.ADD, add.target(), add.value()));
      case If branch -> branch(branch);
      case For loop -> repeat(loop);
      case While loop -> repeat(loop);
      case Invoke call -> call(call);
      case Exitable block -> marked(block);
      default -> {}
    }
    if (!straight) {
      definitions.clear();
    }
  }

  private void assign(Stmt stmt, Load target, Expr source) {
    Variable variable = target.variable();
    Expr value = Exprs.substitute(source, definitions);
    write(stmt, target, value);
    definitions.remove(variable);
    definitions.values().removeIf(known -> Exprs.reads(known, variable::equals));
    if (merging
        && variable.isScalar()
        && own.contains(variable)
        && !control.isPartial()
        && !Exprs.reads(value, variable::equals)
        && Exprs.size(value) <= LARGEST_DEFINITION) {
      definitions.put(variable, value);
    }
  }

  private void declare(Variable variable) {
    own.add(variable);
    shares.keySet().removeIf(key -> variable(key).equals(variable));
    shares.put(
        variable,
        marks.isUnset(variable) || scope.unset().contains(variable) ? Share.UNSET : Share.ZERO);
    if (control.isPartial()) {
      passing.add(variable);
    }
  }

  private void marked(Exitable block) {
    Share outer = control;
    if (merging && isWorkOf(marks, block, label)) {
      work(block.body(), marks.of(block, Mark.Work.class).orElseThrow());
    } else if (marks.of(block, Mark.Reduced.class).isEmpty()) {
      if (marks.of(block, Mark.Section.class).isPresent()) {
        // An earlier section may have fallen to another thread.
        changed.forEach(
            key ->
                shares.computeIfPresent(
                    key, (same, old) -> old == Share.UNSET ? old : old.or(Share.PLAIN, false)));
      }
      block(block.body());
    }
    control = outer;
  }

  private void branch(If branch) {
    Share outer = control;
    Share test = share(branch.condition(), Optional.empty());
    control =
        !test.isPartial() || outer == Share.MIXED
            ? outer
            : test.isChoice() ? Share.CHOICE : Share.MIXED;
    Map<Object, Share> before = new HashMap<>(shares);
    block(branch.whenTrue());
    definitions.clear();
    Map<Object, Share> whenTrue = shares;
    shares = before;
    block(branch.whenFalse());
    for (Object key :
        Stream.concat(whenTrue.keySet().stream(), shares.keySet().stream()).distinct().toList()) {
      Share one = whenTrue.getOrDefault(key, whenTrue.getOrDefault(variable(key), Share.SAME));
      Share other = held(key);
      // Scratch space that is filled under a condition is read under the same one.
      boolean filled =
          wholes.contains(variable(key))
              && !reduced.containsKey(variable(key))
              && !merging
              && Set.of(Share.PLAIN, Share.SAME).equals(new HashSet<>(List.of(one, other)));
      shares.put(key, filled ? Share.SAME : one.or(other, merging));
    }
    // What follows a jump runs only if that was not taken.
    if (Stmts.all(List.of(branch)).stream().noneMatch(Exit.class::isInstance)) {
      control = outer;
    }
  }

  /** A loop is taken to run at least once, as one that fills scratch space does. */
  private void repeat(Stmt loop) {
    Share outer = control;
    for (int pass = 0; pass < 2; pass++) {
      Map<Object, Share> before = new HashMap<>(shares);
      if (Stmts.operands(loop).stream()
          .anyMatch(bound -> share(bound, Optional.empty()).isPartial())) {
        control = Share.MIXED;
      }
      List<Stmt> body = Stmts.blocks(loop).getFirst();
      block(body);
      forget(body);
      definitions.clear();
      if (shares.equals(before)) {
        break;
      }
    }
    control = outer;
  }

  /** A block on the heap may outlive the code that declares it, and is then shared. */
  private void forget(List<Stmt> block) {
    Set<Variable> ended = Stmts.declared(block);
    own.removeAll(ended);
    shares.keySet().removeIf(key -> ended.contains(variable(key)));
  }

  private void work(List<Stmt> block, Mark.Work work) {
    Map<Object, List<Stmt>> writes = new LinkedHashMap<>();
    for (Stmt stmt : Stmts.all(block)) {
      Stmts.targets(stmt).stream()
          .filter(target -> own.contains(target.variable()) && !counted.contains(target.variable()))
          .forEach(
              target -> writes.computeIfAbsent(key(target), key -> new ArrayList<>()).add(stmt));
    }
    Map<Object, Share> starts = new HashMap<>();
    writes.forEach(
        (key, all) -> {
          Share start = held(key);
          starts.put(key, start);
          if (reduced.containsKey(variable(key))) {
            shares.put(key, Share.PLAIN);
          } else if (start == Share.MIXED) {
            shares.put(key, Share.UNSET);
          } else if (work.divided()
              && !start.isPartial()
              && start != Share.UNSET
              && !restores(all, start)) {
            shares.put(key, Share.PLAIN);
          }
        });
    merging = false;
    changed = writes.keySet();
    block(block);
    forget(block);
    changed = Set.of();
    merging = true;
    writes.forEach(
        (key, all) -> shares.put(key, left(key, all, starts.getOrDefault(key, Share.SAME), work)));
  }

  /** Whether each iteration ends by clearing an array that it found clear. */
  private static boolean restores(List<Stmt> writes, Share start) {
    return writes.size() > 1
        && writes.getLast() instanceof Assign last
        && last.target().variable().rank() > 0
        && start.isConstant()
        && constant(last.value()).equals(Optional.of(start));
  }

  /** What a thread's variable holds after the work that wrote it. */
  private Share left(Object key, List<Stmt> writes, Share start, Mark.Work work) {
    Variable variable = variable(key);
    Share end = held(key);
    if (reduced.containsKey(variable)) {
      if (end != reduced.get(variable)) {
        throw notCombined(writes.getLast(), variable);
      }
      return Share.MIXED;
    }
    if (scope.carried().contains(variable) && end.isPartial()) {
      throw Rejection.at(
              scope.span(),
              variable
                  + " ends with what the last thread's iterations left in it, so the result depends on the threads",
              "set it in every iteration, or use a reduction clause")
          .conclusive();
    }
    if (work.broadcast().contains(variable)) {
      return end.isPartial() ? Share.MIXED : Share.SAME;
    }
    if (!end.isPartial() && restores(writes, start)) {
      return start;
    }
    if (!end.isPartial()) {
      end =
          writes.stream().allMatch(Increment.class::isInstance)
              ? Share.SUM
              : end.isConstant() ? Share.CHOICE : Share.MIXED;
    }
    return end.mayStartFrom(start) && start != Share.MIXED ? end : Share.MIXED;
  }

  private void write(Stmt stmt, Load target, Expr value) {
    Variable variable = target.variable();
    if (counted.contains(variable)) {
      return;
    }
    boolean shared = !own.contains(variable) || merging && reduced.containsKey(variable);
    culprit = control.isPartial() ? culprit : "";
    Share result = share(value, Optional.of(target).filter(any -> shared && merging));
    Share when = passing.contains(variable) ? Share.SAME : control;
    if (target.subscripts().stream().anyMatch(at -> share(at, Optional.empty()).isPartial())) {
      when = Share.MIXED;
    }
    if (when.isPartial()) {
      result =
          when == Share.CHOICE && (!result.isPartial() || result.isChoice()) ? when : Share.MIXED;
    }
    if (shared) {
      checkShared(stmt, target, value, result);
      return;
    }
    Object key = key(target);
    if (!isFixed(target)) {
      shares
          .keySet()
          .removeIf(other -> other instanceof Element one && one.array().equals(variable));
    }
    boolean weak =
        wholes.contains(variable)
            && held(key).isPartial()
            && (result.isPartial() || reduced.containsKey(variable));
    shares.put(key, weak ? held(key).or(result, merging) : result);
  }

  private void checkShared(Stmt stmt, Load target, Expr value, Share result) {
    boolean updates = Exprs.loads(value).contains(target);
    if (merging
        && reduced.containsKey(target.variable())
        && result != reduced.get(target.variable())) {
      throw notCombined(stmt, target.variable());
    }
    if (!result.isPartial()
        || merging
            && (result.isChoice()
                || updates && result != Share.MIXED && isOnlyAdded(target, value, result))) {
      return;
    }
    if (culprit.isEmpty()) {
      if (scope.team()) {
        throw repeated(stmt, "update");
      }
      return;
    }
    throw Rejection.at(
            stmt.span(),
            "each thread has its own "
                + culprit
                + ", which holds only its part of the work here, so the result depends on the threads",
            "only combine values into it, and merge it by the same operation after the loop; or set it anew in each iteration")
        .conclusive();
  }

  /** Whether a sum is merged as a sum, and does not scale its target. */
  private static boolean isOnlyAdded(Load target, Expr value, Share result) {
    return result != Share.SUM
        || !Exprs.contains(
            value,
            part ->
                part instanceof Binary scaled
                    && (scaled.op() == BinaryOp.MULTIPLY || scaled.op() == BinaryOp.DIVIDE)
                    && Exprs.loads(scaled).contains(target));
  }

  private static Rejection notCombined(Stmt stmt, Variable array) {
    return Rejection.at(
            stmt.span(),
            array
                + " is a reduction, but this does not combine a thread's part of the work into it",
            "use only the operator of the reduction on it")
        .conclusive();
  }

  private static Rejection repeated(Stmt stmt, String what) {
    return Rejection.at(
            stmt.span(),
            "every thread of the parallel region runs this "
                + what
                + ", so the result depends on their number",
            "put it under #pragma omp single, or in a shared-out loop")
        .conclusive();
  }

  private void call(Invoke call) {
    External callee = call.callee();
    boolean counts =
        callee.touchesGlobals() || call.result().isPresent() && !CLOCKS.contains(callee.name());
    if (merging && scope.team() && counts && !callee.hasDerivative()) {
      throw repeated(call, "call of " + call.callee().name());
    }
    Expr result =
        Stmts.operands(call).stream()
            .map(operand -> Exprs.cast(Type.DOUBLE, operand))
            .reduce(
                Exprs.constant(2, Type.DOUBLE),
                (all, next) -> Exprs.call(MathFunction.POW, Type.DOUBLE, List.of(all, next)));
    Stmts.targets(call).forEach(target -> write(call, target, result));
  }

  private static Optional<Share> constant(Expr value) {
    return value instanceof IntConst || value instanceof RealConst
        ? Optional.of(
            Exprs.is(value, 0) ? Share.ZERO : Exprs.is(value, 1) ? Share.ONE : Share.CONSTANT)
        : Optional.empty();
  }

  /** A merge may update a shared element, which then counts as one of the parts. */
  private Share share(Expr expr, Optional<Load> updated) {
    List<Share> operands =
        Exprs.children(expr).stream().map(child -> share(child, updated)).toList();
    if (!(expr instanceof Load load)) {
      return constant(expr).orElseGet(() -> Share.of(expr, operands, merging));
    }
    if (updated.isPresent() && load.equals(updated.get())) {
      return Share.PLAIN;
    }
    Share held = own.contains(load.variable()) ? read(load) : Share.SAME;
    if (held.isPartial() && (culprit.isEmpty() || load.variable().span().isKnown())) {
      culprit = load.variable().name();
    }
    if (operands.stream().anyMatch(Share::isPartial)) {
      return !held.isPartial()
              && operands.stream().filter(Share::isPartial).allMatch(Share::isChoice)
          ? Share.CHOICE
          : Share.MIXED;
    }
    return held == Share.UNSET ? Share.SAME : held;
  }

  private Share read(Load load) {
    Variable array = load.variable();
    return array.isScalar() || wholes.contains(array) || isFixed(load)
        ? held(key(load))
        : shares.entrySet().stream()
            .filter(entry -> variable(entry.getKey()).equals(array))
            .map(Map.Entry::getValue)
            .reduce((one, other) -> one.or(other, true))
            .orElse(Share.SAME);
  }
}
