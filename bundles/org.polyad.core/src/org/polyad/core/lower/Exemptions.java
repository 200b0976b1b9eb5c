package org.polyad.core.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The stretches of source that the user has asked not to differentiate. They run, and what they
 * compute counts as constant. What they add to keeps its derivative.
 *
 * <pre>
 * y = x * x; s += y;      y = constant(x * x); s += constant(y);
 * </pre>
 */
public record Exemptions(List<Span> stretches) {
  /** The comment at one end of a stretch. */
  public record Mark(Span span, boolean opens) {}

  /** From the marks of one function, in order. */
  public static Exemptions between(List<Mark> marks) {
    List<Span> stretches = new ArrayList<>();
    Deque<Span> open = new ArrayDeque<>();
    for (Mark mark : marks) {
      if (mark.opens()) {
        open.push(mark.span());
      } else if (open.isEmpty()) {
        throw Rejection.at(
                mark.span(),
                "no $AD DO-NOT-DIFF comes before this in its function",
                "add one, or remove this")
            .conclusive();
      } else {
        Span start = open.pop();
        stretches.add(
            new Span(start.file(), start.offset(), mark.span().offset() - start.offset()));
      }
    }
    if (!open.isEmpty()) {
      throw Rejection.at(
              open.pop(),
              "this $AD DO-NOT-DIFF has no end in its function",
              "add $AD END-DO-NOT-DIFF after its last statement")
          .conclusive();
    }
    return new Exemptions(stretches);
  }

  public boolean covers(Span span) {
    return stretches.stream()
        .anyMatch(
            stretch ->
                stretch.file().equals(span.file())
                    && stretch.offset() <= span.offset()
                    && span.offset() + span.length() <= stretch.offset() + stretch.length());
  }

  /** For a block of a kernel, with all that is inlined in it. */
  public static List<Stmt> freeze(List<Stmt> block) {
    return Stmts.rewrite(block, stmt -> List.of(frozen(stmt)));
  }

  /** A call in a stretch goes to a twin of its procedure, in which all is exempt. */
  public WholeProgram apply(WholeProgram program) {
    if (stretches.isEmpty()) {
      return program;
    }
    Map<Callee, Callee> twins = new HashMap<>();
    Function<Stmt, Stmt> exempt =
        stmt ->
            stmt
                        instanceof
                        Call(
                            Address.Entry(Callee callee),
                            List<Operand> arguments,
                            Optional<Place> result,
                            Span span)
                    && (callee.nature().compareTo(Callee.Nature.ALLOCATES) < 0
                        || callee.nature() == Callee.Nature.COPIES)
                ? new Call(
                    new Address.Entry(twins.computeIfAbsent(callee, Callee::exempt)),
                    arguments,
                    result,
                    span)
                : frozen(stmt);
    List<Subprogram> all = new ArrayList<>();
    for (Subprogram one : program.subprograms()) {
      all.add(
          one.withBody(
              Stmts.rewrite(
                  one.body(), stmt -> List.of(covers(stmt.span()) ? exempt.apply(stmt) : stmt))));
    }
    for (Subprogram one : program.subprograms()) {
      all.add(
          new Subprogram(
              twins.computeIfAbsent(one.callee(), Callee::exempt),
              one.parameters(),
              one.result(),
              Stmts.rewrite(one.body(), stmt -> List.of(exempt.apply(stmt))),
              one.span()));
    }
    return CallGraph.pruned(program.with(all));
  }

  private static Stmt frozen(Stmt stmt) {
    return switch (stmt) {
      case Assign assign ->
          new Assign(assign.target(), frozen(assign.value(), assign.target()), stmt.span());
      case Increment add ->
          new Increment(add.target(), constant(add.value()), add.atomic(), stmt.span());
      case Store(Place target, Operand.Number(Expr value), Span span) ->
          new Store(target, Operand.of(frozen(value, target.value().number())), span);
      case Invoke call -> {
        if (call.callee().hasDerivative()
            && Stmts.addresses(call).stream()
                .anyMatch(
                    address -> address.intent() != Intent.IN && address.start().type().isReal())) {
          throw new Rejection(List.of(writesThroughRule(call.span())));
        }
        yield stmt;
      }
      default -> stmt;
    };
  }

  /** For a routine of a library, whose rule cannot be applied to only some of its arguments. */
  public static Diagnostic writesThroughRule(Span span) {
    return Diagnostic.error(
            span,
            "this call writes data that have derivatives, so $AD DO-NOT-DIFF cannot leave it out")
        .withRemedy("end the stretch before the call, or let the call work on a copy");
  }

  private static Expr frozen(Expr value, Expr old) {
    if (value instanceof Binary sum
        && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)
        && value.type().isReal()) {
      if (keeps(sum.left(), old)) {
        return new Binary(sum.op(), frozen(sum.left(), old), constant(sum.right()));
      }
      if (sum.op() == BinaryOp.ADD && keeps(sum.right(), old)) {
        return new Binary(sum.op(), constant(sum.left()), frozen(sum.right(), old));
      }
    }
    return value instanceof Expr.Cast cast && keeps(value, old)
        ? new Expr.Cast(cast.type(), frozen(cast.operand(), old))
        : value.equals(old) ? value : constant(value);
  }

  /** Whether a value is the old one with something added. */
  private static boolean keeps(Expr value, Expr old) {
    return value.equals(old)
        || value instanceof Expr.Cast cast
            && cast.operand().type().isReal()
            && keeps(cast.operand(), old)
        || value instanceof Binary sum
            && (sum.op() == BinaryOp.ADD && (keeps(sum.left(), old) || keeps(sum.right(), old))
                || sum.op() == BinaryOp.SUBTRACT && keeps(sum.left(), old));
  }

  private static Expr constant(Expr value) {
    return Flows.carriers(value).isEmpty()
        ? value
        : new Expr.Call(MathFunction.CONSTANT, List.of(value));
  }
}
