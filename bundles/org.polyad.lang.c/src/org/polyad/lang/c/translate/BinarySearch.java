package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Writes {@code bsearch} out, so that the pointer that it gives has the derivatives of its table.
 */
final class BinarySearch {
  private BinarySearch() {}

  /** Nothing if neither the key nor the table has reals, for then the library's will do. */
  static Optional<Term> ofReals(Site site) {
    Frame frame = site.frame();
    Span span = site.span();
    Piece<List<Term>> given = frame.capture(() -> site.arguments(5));
    List<Term> arguments = given.value();
    if (arguments.subList(0, 2).stream()
        .noneMatch(one -> one.address(span).unconverted().type().reaches(DataType::isReal))) {
      return Optional.empty();
    }
    frame.addAll(given.statements());
    Address key =
        frame
            .pinned("key", new Term.Value(arguments.getFirst().address(span).unconverted()), span)
            .address(span);
    Address table =
        frame
            .pinned("table", new Term.Value(arguments.get(1).address(span).unconverted()), span)
            .address(span);
    Load high = frame.copy("high", Exprs.cast(Type.ULONG, arguments.get(2).integer(span)), span);
    Expr size = frame.stable("size", Exprs.cast(Type.ULONG, arguments.get(3).integer(span)), span);
    Address order = arguments.getLast().address(span);
    Address compare =
        order instanceof Address.Entry
            ? order
            : frame.pinned("compare", arguments.getLast(), span).address(span);
    if (table.type().target() instanceof DataType.Nothing
        || !(compare.type().target() instanceof DataType.Code type)
        || type.parameters().size() != 2) {
      throw Rejection.at(
          span,
          "the table and the comparison of bsearch must show their types",
          "pass a pointer to the elements, and a function with a prototype");
    }
    Expr one = Sizes.of(table.type().target());
    frame.add(
        new Stmt.Require(
            Exprs.binary(
                BinaryOp.EQUAL, Exprs.binary(BinaryOp.REMAINDER, size, one), Integers.ZERO),
            "the size that bsearch is given in line "
                + span.line()
                + " is not that of whole elements",
            span));
    Load low = frame.copy("low", new Expr.IntConst(0, Type.ULONG), span);
    Place found = frame.declare("found", table.type(), span);
    frame.write(found, Term.of(Integers.ZERO), span);
    frame.add(
        new Stmt.While(
            Exprs.binary(BinaryOp.LESS, low, high),
            frame.block(
                () -> {
                  Load middle =
                      frame.copy(
                          "middle",
                          Exprs.binary(
                              BinaryOp.DIVIDE,
                              Exprs.binary(BinaryOp.ADD, low, high),
                              Exprs.integer(2)),
                          span);
                  Term element =
                      new Term.Value(
                          table.plus(
                              Exprs.binary(
                                  BinaryOp.MULTIPLY,
                                  middle,
                                  Exprs.binary(BinaryOp.DIVIDE, size, one))));
                  Place outcome = frame.declare("order", type.result(), span);
                  frame.add(
                      new Stmt.Call(
                          compare,
                          List.of(
                              frame.operand(
                                  new Term.Value(key).as(type.parameters().getFirst(), span), span),
                              frame.operand(element.as(type.parameters().getLast(), span), span)),
                          Optional.of(outcome),
                          span));
                  Expr sign = outcome.value().number();
                  frame.when(
                      Exprs.binary(BinaryOp.EQUAL, sign, Integers.ZERO),
                      () -> frame.write(found, element, span),
                      span);
                  frame.when(
                      Exprs.binary(BinaryOp.LESS_EQUAL, sign, Integers.ZERO),
                      () -> frame.assign(high, middle, span),
                      span);
                  frame.when(
                      Exprs.binary(BinaryOp.GREATER_EQUAL, sign, Integers.ZERO),
                      () ->
                          frame.assign(low, Exprs.binary(BinaryOp.ADD, middle, Integers.ONE), span),
                      span);
                }),
            span));
    return Optional.of(new Term.Object(found).read().as(DataType.NOTHING.pointer(), span));
  }
}
