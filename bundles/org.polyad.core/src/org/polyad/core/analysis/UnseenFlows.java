package org.polyad.core.analysis;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Refuses a derivative that could pass through what functions without a body keep in globals.
 *
 * <pre>
 * set_temperature(x);       may store x anywhere
 * y = x * viscosity;        so this may depend on it
 * </pre>
 *
 * Derivatives that users give for several such functions are taken to be complete among themselves.
 */
public final class UnseenFlows {
  private final List<Stmt> body;
  private final List<Invoke> calls;

  /** For each call, a variable that stands for whatever it has left in globals. */
  private final Map<Stmt, Variable> states = new IdentityHashMap<>();

  /** For each call, the earlier ones that were given a varied value; perhaps itself too. */
  private final Map<Stmt, List<Invoke>> sources = new IdentityHashMap<>();

  /** For some calls, a varied variable that they can read although it is no argument. */
  private final Map<Stmt, Variable> withinReach = new IdentityHashMap<>();

  private UnseenFlows(List<Stmt> body) {
    this.body = body;
    this.calls =
        Stmts.all(body).stream()
            .filter(stmt -> stmt instanceof Invoke call && call.callee().touchesGlobals())
            .map(Invoke.class::cast)
            .toList();
    Map<External, Variable> byCallee = new HashMap<>();
    calls.forEach(
        call ->
            states.put(
                call,
                byCallee.computeIfAbsent(
                    call.callee(), callee -> Variable.scalar(callee.name(), Type.INT, Span.NONE))));
  }

  /** The procedure must be normalised. */
  public static void check(Procedure procedure, Selection selection, Request request) {
    UnseenFlows flows = new UnseenFlows(procedure.body());
    if (flows.calls.isEmpty()) {
      return;
    }
    if (request.device()) {
      flows.calls.forEach(UnseenFlows::checkForDevice);
    }
    if (request.mode() != Request.Mode.PRIMAL) {
      Flow.forward(flows.body, new Variables(selection.independents(procedure)), flows::vary);
      boolean reversed = request.mode() == Request.Mode.ADJOINT;
      Flow.backward(
          flows.body,
          new Variables(selection.dependents(procedure)),
          (stmt, useful) -> flows.use(stmt, useful, reversed));
    }
  }

  /**
   * Why a loop cannot be run again in the reverse sweep, if that would mean writing old values back
   * to what only a function without a body may change.
   *
   * @param restored picks the variables that would be written
   */
  public static Optional<String> obstacleToRepeat(
      Stmt loop, Accesses around, Predicate<Variable> restored) {
    for (Stmt stmt : Stmts.all(List.of(loop))) {
      for (Access read : around.of(stmt)) {
        for (Access write : around.writesTo(read.variable())) {
          if (restored.test(read.variable())
              && write.site().stmt() instanceof Invoke call
              && unseenTargets(call).anyMatch(read.variable()::equals)
              && around.mayPrecede(read, write)) {
            return Optional.of(
                call.callee().name() + " may change " + read.variable() + " afterwards");
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Stream<Variable> unseenTargets(Invoke call) {
    return call.arguments().stream()
        .filter(Argument.Unseen.class::isInstance)
        .map(argument -> ((Argument.Unseen) argument).reached())
        .filter(address -> address.intent() != Intent.IN)
        .map(address -> address.start().variable());
  }

  private static Rejection refusal(Invoke call, String message) {
    return Rejection.at(
        call.span(),
        message,
        "give the file that defines %1$s as well; or, if it shares no variable with the rest of the program, add #pragma polyad no_globals(%1$s)"
            .formatted(call.callee().name()));
  }

  private static void checkForDevice(Invoke call) {
    Optional<Variable> changed = unseenTargets(call).findFirst();
    if (changed.isPresent()) {
      throw refusal(
          call,
          call.callee().name()
              + " has no body here and may change "
              + changed.get()
              + ", of which the GPU has its own copy");
    }
  }

  private Variable state(Stmt call) {
    return Objects.requireNonNull(states.get(call));
  }

  private void vary(Stmt stmt, Variables varied) {
    if (states.containsKey(stmt)) {
      if (Stmts.operands(stmt).stream()
          .flatMap(operand -> Carriers.loads(operand).stream())
          .anyMatch(load -> varied.contains(load.variable()))) {
        varied.add(state(stmt));
      }
      unseenTargets((Invoke) stmt)
          .filter(global -> global.type().isReal() && varied.contains(global))
          .findFirst()
          .ifPresent(global -> withinReach.put(stmt, global));
      sources.put(stmt, calls.stream().filter(call -> varied.contains(state(call))).toList());
    }
    boolean passes =
        Carriers.inputs(stmt).stream().anyMatch(load -> varied.contains(load.variable()));
    varied.removeReplacedBy(stmt);
    if (passes) {
      realTargets(stmt).forEach(varied::add);
    }
  }

  private static Stream<Variable> realTargets(Stmt stmt) {
    return Stmts.targets(stmt).stream()
        .map(Load::variable)
        .filter(target -> target.type().isReal());
  }

  /** Here a call's state stands in the set if that call may follow. */
  private void use(Stmt stmt, Variables useful, boolean reversed) {
    Optional<Variable> used = realTargets(stmt).filter(useful::contains).findFirst();
    if (stmt instanceof Invoke call && states.containsKey(call)) {
      if (used.isPresent()) {
        checkSources(call, useful);
      }
      if (reversed && call.callee().hasDerivative()) {
        checkReversal(call, useful);
      }
      useful.add(state(call));
    }
    useful.removeReplacedBy(stmt);
    if (used.isPresent()) {
      Carriers.inputs(stmt).forEach(input -> useful.add(input.variable()));
    }
  }

  private void checkSources(Invoke call, Variables useful) {
    Optional<Variable> global =
        unseenTargets(call)
            .filter(target -> target.type().isReal() && useful.contains(target))
            .findFirst();
    for (Invoke source : sources.getOrDefault(call, List.of())) {
      String name = source.callee().name();
      if (global.isPresent()) {
        throw refusal(
            source,
            name + " has no body here, and a derivative may pass through it to " + global.get());
      }
      if (withinReach.containsKey(source)) {
        throw refusal(
            source,
            name
                + " has no body here, and may read "
                + withinReach.get(source)
                + ", which has a derivative");
      }
      if (!source.callee().hasDerivative() || !call.callee().hasDerivative()) {
        throw refusal(
            source,
            name
                + " and "
                + call.callee().name()
                + " have no bodies here, and a derivative may pass from one to the other");
      }
    }
  }

  /** A given adjoint runs in the reverse sweep, where the globals are no longer what they were. */
  private void checkReversal(Invoke call, Variables later) {
    String name = call.callee().name();
    Optional<Variable> changed = unseenTargets(call).findFirst();
    if (changed.isPresent()) {
      throw refusal(
          call,
          name
              + " has no body here and may change "
              + changed.get()
              + ", which its adjoint would do again");
    }
    for (Invoke other : calls) {
      if (!other.callee().hasDerivative() && later.contains(state(other))) {
        throw refusal(
            call,
            name
                + " has no body here and may read globals that "
                + other.callee().name()
                + " changes before its adjoint runs");
      }
    }
  }
}
