package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Inliner;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Symbol;
import org.polyad.lang.loop.xtext.tree.Application;
import org.polyad.lang.loop.xtext.tree.Assignment;
import org.polyad.lang.loop.xtext.tree.Expression;
import org.polyad.lang.loop.xtext.tree.Kernel;
import org.polyad.lang.loop.xtext.tree.Reference;

/** Checks the arguments of one call of a kernel, and inlines it. */
final class Calls {
  private final Frame frame;
  private final Application call;
  private final String name;
  private final Span span;
  private final Expressions expressions;
  private final Inliner inliner;
  private final List<Passed> passed = new ArrayList<>();

  /** An argument that the callee reaches by address. */
  private record Passed(Reference argument, Parameter.Plain parameter, Inliner.Row place) {
    boolean isWritten() {
      return parameter.intent() != Intent.IN;
    }
  }

  Calls(Frame frame, Application call) {
    this.frame = frame;
    this.call = call;
    this.name = call.getName().getText();
    this.span = frame.span(call);
    this.expressions = new Expressions(frame);
    this.inliner = new Inliner(nodes -> frame.lowering().charge(nodes, span));
  }

  void statement() {
    if (frame.names().meaning(call.getName()).isEmpty()) {
      new Builtins(frame, call).lower(false);
      throw frame.error(call, "the value of " + name + " is not used", "assign it to a variable");
    }
    inline();
  }

  Expr value() {
    return inline()
        .orElseThrow(
            () -> frame.error(call, name + " has no result", "call it as a statement of its own"));
  }

  private Optional<Expr> inline() {
    Procedure callee = frame.callee((Kernel) frame.symbol(call.getName()).declaration(), span);
    List<Parameter.Plain> parameters = callee.parts();
    if (parameters.size() != call.getArguments().size()) {
      throw frame.error(
          call,
          name
              + " takes "
              + Frame.count(parameters.size(), "argument")
              + " but gets "
              + call.getArguments().size(),
          "write: "
              + name
              + parameters.stream()
                  .map(Parameter::name)
                  .collect(Collectors.joining(", ", "(", ")")));
    }
    for (int at = 0; at < parameters.size(); at++) {
      Parameter.Plain parameter = parameters.get(at);
      if (parameter.variable().isScalar() && parameter.intent() == Intent.IN) {
        passValue(call.getArguments().get(at), parameter.variable(), callee);
      } else {
        passAddress(call.getArguments().get(at), parameter);
      }
    }
    for (int at = 0; at < passed.size(); at++) {
      Passed argument = passed.get(at);
      checkExtents(argument);
      passed.subList(0, at).forEach(earlier -> checkApart(earlier, argument));
      if (argument.isWritten()) {
        checkOrderIsPlain(argument.argument());
      }
    }
    Optional<Expr> value =
        callee
            .result()
            .map(
                result -> {
                  Expr.Load local = frame.declare(name + "_result", result.type(), span);
                  inliner.rename(result, local.variable());
                  return local;
                });
    frame.addAll(inliner.copy(callee.body()));
    return value;
  }

  private void passValue(Expression argument, Variable formal, Procedure callee) {
    Expr value = expressions.converted(argument, formal.type());
    if (formal.type() == Type.INT) {
      inliner.replace(formal, frame.stable(formal.name(), value, span));
    } else if (value instanceof Expr.RealConst && !Stmts.written(callee.body()).contains(formal)) {
      inliner.replace(formal, value);
    } else {
      inliner.rename(formal, frame.copy(formal.name(), value, span).variable());
    }
  }

  /** Leading subscripts pick an element or a row. */
  private void passAddress(Expression argument, Parameter.Plain parameter) {
    Variable formal = parameter.variable();
    String wanted = formal.name() + " of " + name;
    if (!(argument instanceof Reference reference)) {
      throw frame.error(
          argument,
          wanted + " needs " + (formal.isScalar() ? "a variable to write to" : "an array"),
          "pass the name of one");
    }
    Variable actual = frame.variable(reference.getName());
    int rank = actual.rank() - reference.getSubscripts().size();
    if (rank < 0) {
      throw expressions.wrongRank(reference, actual);
    }
    if (rank != formal.rank()) {
      throw frame.error(
          argument,
          wanted
              + " has "
              + Frame.count(formal.rank(), "dimension")
              + ", but "
              + frame.text(argument)
              + " has "
              + (rank == 0 ? "none" : rank),
          "pass a whole array by its name, or a row of it as a[i]");
    }
    if (actual.type() != formal.type()) {
      throw frame.error(
          argument,
          wanted
              + " is "
              + Frame.nameOf(formal.type())
              + ", but "
              + actual.name()
              + " is "
              + Frame.nameOf(actual.type()),
          "give them the same type");
    }
    if (parameter.intent() != Intent.IN) {
      expressions.checkWritable(reference);
    }
    List<Expr> leading =
        expressions.subscripts(reference).stream()
            .map(subscript -> frame.stable(formal.name() + "_at", subscript, span))
            .toList();
    Inliner.Row place =
        new Inliner.Row(
            actual,
            leading,
            formal.isScalar() ? Optional.of(frame.span(argument)) : Optional.empty());
    inliner.redirect(formal, place);
    passed.add(new Passed(reference, parameter, place));
  }

  /**
   * As in C, the callee may use the front of a longer array, but rows must have the same length.
   */
  private void checkExtents(Passed argument) {
    Variable formal = argument.parameter().variable();
    Inliner.Row place = argument.place();
    String text = frame.text(argument.argument());
    for (int dimension = 0; dimension < formal.rank(); dimension++) {
      Expr needed = inliner.copy(formal.knownExtents().get(dimension));
      Expr given = place.variable().knownExtents().get(place.leading().size() + dimension);
      String fault =
          dimension == 0
              ? text + " is shorter than " + formal.name() + " of " + name
              : text
                  + " and "
                  + formal.name()
                  + " of "
                  + name
                  + " differ in dimension "
                  + (dimension + 1);
      OptionalLong spare = Arithmetic.evident(Exprs.binary(BinaryOp.SUBTRACT, given, needed));
      if (spare.isEmpty()) {
        frame.add(
            new Stmt.Require(
                Exprs.binary(
                    dimension == 0 ? BinaryOp.GREATER_EQUAL : BinaryOp.EQUAL, given, needed),
                fault,
                span));
      } else if (dimension == 0 ? spare.getAsLong() < 0 : spare.getAsLong() != 0) {
        throw frame.error(
            argument.argument(), fault, "pass the sizes that the array was declared with");
      }
    }
  }

  private void checkApart(Passed first, Passed second) {
    if (!first.place().variable().equals(second.place().variable())
        || !first.isWritten() && !second.isWritten()) {
      return;
    }
    Optional<Expr> apart = Optional.empty();
    for (int at = 0;
        at < Math.min(first.place().leading().size(), second.place().leading().size());
        at++) {
      Expr one = first.place().leading().get(at);
      Expr other = second.place().leading().get(at);
      OptionalLong distance = Arithmetic.evident(Exprs.binary(BinaryOp.SUBTRACT, one, other));
      if (distance.isEmpty()) {
        Expr differ = Exprs.binary(BinaryOp.NOT_EQUAL, one, other);
        apart =
            Optional.of(
                apart.map(earlier -> Exprs.binary(BinaryOp.OR, earlier, differ)).orElse(differ));
      } else if (distance.getAsLong() != 0) {
        return;
      }
    }
    String fault =
        name
            + " gets "
            + second.place().variable().name()
            + " as both "
            + first.parameter().name()
            + " and "
            + second.parameter().name()
            + ", and writes to it";
    Expr condition =
        apart.orElseThrow(
            () -> frame.error(second.argument(), fault, "pass a copy for one of them"));
    frame.add(new Stmt.Require(condition, fault, span));
  }

  /** In {@code f(x) + x}, nothing says whether x is read before or after f changes it. */
  private void checkOrderIsPlain(Reference argument) {
    EObject statement = call;
    while (statement instanceof Expression) {
      statement = statement.eContainer();
    }
    Symbol written = frame.symbol(argument.getName());
    List<EObject> values =
        statement.eContents().stream().filter(Expression.class::isInstance).toList();
    for (Iterator<EObject> parts = EcoreUtil.getAllContents(values); parts.hasNext(); ) {
      if (parts.next() instanceof Reference other
          && !EcoreUtil.isAncestor(call, other)
          && frame.names().meaning(other.getName()).equals(Optional.of(written))
          && !(statement instanceof Assignment assignment
              && other.equals(assignment.getTarget())
              && "=".equals(assignment.getOperator()))) {
        throw frame.error(
            other,
            written.text() + " is used in the same statement in which " + name + " changes it",
            "call " + name + " in a statement of its own");
      }
    }
  }
}
