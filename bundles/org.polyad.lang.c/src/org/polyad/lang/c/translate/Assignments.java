package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.syntax.Uses;

/** Assignments, and the operators ++ and --. */
record Assignments(Frame frame) {
  /** Gives the value that is stored, if that is used. */
  Term assign(IASTBinaryExpression assignment, boolean used) {
    Span span = frame.span(assignment);
    List<Term> operands =
        frame.unordered(
            assignment,
            List.of(assignment.getOperand1(), assignment.getOperand2()),
            part ->
                part == assignment.getOperand1()
                    ? new Term.Object(frame.expressions.place(part))
                    : frame.expressions.value(part));
    Place place = ((Term.Object) operands.getFirst()).place();
    Term value =
        OperatorTable.compound(assignment)
            .map(
                op ->
                    new Operators(frame, span)
                        .apply(op, operands.getFirst().read(), operands.getLast()))
            .orElse(operands.getLast());
    return store(place, value, used, span);
  }

  Term step(IASTUnaryExpression step, boolean used) {
    Span span = frame.span(step);
    Place place = frame.expressions.place(step.getOperand());
    boolean late = used && Uses.isPostfix(step.getOperator());
    Term old =
        late
            ? frame.pinned(place.subject() + "_old", new Term.Object(place).read(), span)
            : new Term.Object(place).read();
    Term next =
        store(
            place,
            new Operators(frame, span)
                .apply(
                    Uses.isIncrement(step.getOperator()) ? BinaryOp.ADD : BinaryOp.SUBTRACT,
                    new Term.Object(place).read(),
                    Term.of(Exprs.integer(1))),
            used && !late,
            span);
    return late ? old : next;
  }

  /** The store may change where its place is, so a value that is used is kept aside. */
  private Term store(Place place, Term value, boolean used, Span span) {
    boolean narrow = place instanceof Place.Member member && member.field().bits().isPresent();
    if (!used || place.isRegister() || narrow) {
      write(place, value, span);
      return new Term.Object(place).read();
    }
    Term kept = frame.pinned("assigned", frame.convert(value, place.type(), span), span);
    frame.write(place, kept, span);
    return kept;
  }

  /** Lets a call give its result straight to a register. */
  void write(Place place, Term value, Span span) {
    List<Stmt> block = frame.current();
    if (place.isRegister()
        && block.size() > 1
        && block.getLast() instanceof Call call
        && call.result()
            .filter(
                result ->
                    result.type().equals(place.type())
                        && value.equals(new Term.Value(result.value()))
                        && block.get(block.size() - 2).equals(result.declaration(call.span())))
            .isPresent()) {
      block.subList(block.size() - 2, block.size()).clear();
      frame.add(new Call(call.target(), call.arguments(), Optional.of(place), call.span()));
    } else {
      frame.write(place, value, span);
    }
  }
}
