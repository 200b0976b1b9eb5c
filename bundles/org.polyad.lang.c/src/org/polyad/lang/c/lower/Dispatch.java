package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Uses;

/**
 * Makes a call through a pointer a branch among the functions whose addresses the body takes.
 * Pointer analysis later drops those that cannot arrive there.
 */
final class Dispatch {
  private final Lowering lowering;
  private final Hindsight known;
  private Optional<Span> first = Optional.empty();
  private boolean incomplete;

  Dispatch(Lowering lowering, Hindsight known) {
    this.lowering = lowering;
    this.known = known;
  }

  /** Notes a use of a function's name other than to call it. */
  void noteAddress(IASTName function) {
    incomplete |=
        known.addressed.putIfAbsent(function.resolveBinding(), function) == null
            && first.isPresent();
  }

  /**
   * Whether a call was lowered before some function was known to be a possible target.
   *
   * @throws Rejection if a pointer may come from where no name tells
   */
  boolean wasIncomplete() {
    if (first.isPresent() && lowering.memory.mayHoldUnknownCode()) {
      throw unknown(first.get());
    }
    return incomplete;
  }

  static Rejection unknown(Span call) {
    return Rejection.at(
        call,
        "this calls through a pointer whose target is not known before the program runs",
        "choose between direct calls with if or switch");
  }

  /**
   * @param pointer with the statements that computed it
   * @param direct lowers the call for one function
   */
  Value call(
      IASTFunctionCallExpression source,
      Piece<Pointer> pointer,
      boolean used,
      Function<IASTName, Value> direct) {
    Span span = lowering.span(source);
    first = first.or(() -> Optional.of(span));
    List<IASTName> targets =
        known.addressed.values().stream().filter(name -> fits(name, source)).toList();
    List<Piece<Value>> calls =
        targets.stream().map(name -> lowering.code.capture(() -> direct.apply(name))).toList();
    if (calls.isEmpty()
        || used && calls.stream().map(call -> call.value().type()).distinct().count() > 1
        || !isIndependent(pointer, calls)) {
      throw unknown(span);
    }
    Place callee = lowering.accesses.declare("callee", pointer.value().type(), false, span);
    lowering.accesses.write(callee, pointer.value(), span);
    Expr base = ((Pointer) lowering.accesses.read(callee, span)).address().base();
    CType type = used ? calls.getFirst().value().type() : CType.VOID;
    Optional<Place> result =
        type instanceof CType.Nothing
            ? Optional.empty()
            : Optional.of(lowering.accesses.declare("called", type, false, span));
    List<Stmt> chain =
        List.of(
            new Stmt.Require(
                Exprs.FALSE, "line " + span.line() + " calls through a null pointer", span));
    for (int at = targets.size() - 1; at >= 0; at--) {
      Piece<Value> call = calls.get(at);
      Expr target = ((Place) lowering.globals.value(targets.get(at))).address().base();
      List<Stmt> branch =
          lowering.code.block(
              () -> {
                lowering.code.addAll(call.statements());
                result.ifPresent(place -> lowering.accesses.write(place, call.value(), span));
              });
      chain = List.of(new Stmt.If(Exprs.binary(BinaryOp.EQUAL, base, target), branch, chain, span));
    }
    lowering.code.addAll(chain);
    return result.map(place -> lowering.accesses.read(place, span)).orElse(Value.NONE);
  }

  /**
   * False only where C leaves the call undefined. A function may be declared without its
   * parameters.
   */
  private static boolean fits(IASTName name, IASTFunctionCallExpression call) {
    if (!(name.resolveBinding() instanceof IFunction function)) {
      return true;
    }
    int parameters = function.getParameters().length;
    return (parameters == 0 || parameters == call.getArguments().length || function.takesVarArgs())
        && !(Uses.unwrap(function.getType().getReturnType()) instanceof IBasicType given
            && Uses.unwrap(call.getExpressionType()) instanceof IBasicType wanted
            && kind(given) != kind(wanted));
  }

  /** A type such as long leaves its int unsaid. */
  private static IBasicType.Kind kind(IBasicType type) {
    return type.getKind() == IBasicType.Kind.eUnspecified ? IBasicType.Kind.eInt : type.getKind();
  }

  /** C may evaluate the pointer before or after the arguments. */
  private boolean isIndependent(Piece<Pointer> pointer, List<Piece<Value>> calls) {
    List<Stmt> steps = pointer.statements();
    List<Expr> inputs = new ArrayList<>(pointer.value().parts());
    Stmts.walk(steps, stmt -> inputs.addAll(Stmts.operands(stmt)));
    return Stmts.declared(steps).containsAll(Stmts.written(steps))
        && Stmts.all(steps).stream().noneMatch(Stmt.Invoke.class::isInstance)
        && calls.stream().noneMatch(call -> lowering.code.mayChange(call.statements(), inputs));
  }
}
