package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Facts;

/**
 * Finds the rows in the subscripts of a flat array. Where each is {@code row * width + column},
 * with the column within the width, two are equal only if their rows and their columns are.
 */
final class Rows {
  private final Prover prover;
  private final Predicate<Variable> differing;

  /** The accesses of an unrolled block have few columns between them. */
  private final Map<Suspicion, Boolean> refuted = new HashMap<>();

  Rows(Prover prover, Predicate<Variable> differing) {
    this.prover = prover;
    this.differing = differing;
  }

  /**
   * The suspicions about the accesses of one variable, from its rows where its subscripts leave any
   * open.
   */
  List<Suspicion> suspicions(List<Touch> touches, Function<List<Touch>, List<Suspicion>> suspect) {
    List<Suspicion> open = Suspicion.open(suspect.apply(touches));
    if (open.isEmpty()
        || touches.stream()
            .flatMap(touch -> touch.element().stream())
            .allMatch(at -> widths(at).isEmpty())) {
      return open;
    }
    return prover
        .solver()
        .reason(
            known ->
                split(touches, 0, known, split -> Suspicion.open(suspect.apply(split)).isEmpty()))
        .map(suspect)
        .orElse(open);
  }

  /**
   * Splits the subscripts from some dimension on, as often as they allow, or until that is enough.
   */
  private List<Touch> split(
      List<Touch> touches, int dimension, Facts known, Predicate<List<Touch>> enough) {
    if (dimension == touches.getFirst().element().size()) {
      return touches;
    }
    for (Expr width :
        touches.stream()
            .flatMap(touch -> widths(touch.element().get(dimension)).stream())
            .distinct()
            .toList()) {
      List<Touch> split =
          touches.stream()
              .map(touch -> split(touch, dimension, width, known))
              .takeWhile(Optional::isPresent)
              .flatMap(Optional::stream)
              .toList();
      if (split.size() == touches.size()) {
        return enough.test(split) ? split : split(split, dimension, known, enough);
      }
    }
    return split(touches, dimension + 1, known, enough);
  }

  /** The factors of its products that are the same for all instances. */
  private List<Expr> widths(Expr subscript) {
    return Linear.of(subscript).terms().keySet().stream()
        .flatMap(
            atom ->
                atom instanceof Binary product && Lemmas.isProduct(product)
                    ? Stream.of(product.right(), product.left())
                    : Stream.empty())
        .filter(factor -> !Exprs.reads(factor, differing))
        .map(factor -> Linear.of(factor).toExpr())
        .toList();
  }

  private Optional<Touch> split(Touch touch, int dimension, Expr width, Facts known) {
    Linear size = Linear.of(width);
    Linear row = Linear.of(0);
    Linear column = Linear.of(touch.element().get(dimension));
    for (Map.Entry<Expr, Long> term : column.terms().entrySet()) {
      if (term.getKey() instanceof Binary product && Lemmas.isProduct(product)) {
        boolean right = Linear.of(product.right()).equals(size);
        if (right || Linear.of(product.left()).equals(size)) {
          row =
              row.plus(Linear.of(right ? product.left() : product.right()).times(term.getValue()));
          column = column.without(product);
        }
      }
    }
    // A row with a constant number is no product. A column may also count from the end of its row.
    Map.Entry<Expr, Long> first = size.terms().entrySet().iterator().next();
    long whole = column.terms().getOrDefault(first.getKey(), 0L) / first.getValue();
    for (long rows : LongStream.of(whole, 0, whole - 1, whole + 1).distinct().toArray()) {
      Expr rest = column.minus(size.times(rows)).toExpr();
      List<List<Expr>> outside =
          List.of(
              List.of(Exprs.binary(BinaryOp.LESS, rest, Integers.ZERO)),
              List.of(Exprs.binary(BinaryOp.GREATER_EQUAL, rest, width)));
      if (refuted.computeIfAbsent(
          new Suspicion(touch.facts(List.of(width)), outside, "a column leaves its row"),
          suspicion -> prover.refutes(known, suspicion))) {
        List<Expr> element = new ArrayList<>(touch.element());
        element.set(dimension, rest);
        element.add(dimension, row.plus(Linear.of(rows)).toExpr());
        return Optional.of(new Touch(touch.access(), touch.situation(), element));
      }
    }
    return Optional.empty();
  }
}
