package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.WholeBlocks;

/**
 * Cuts a {@link Product} whose bounds are fixed into whole blocks and the rest. These nests read
 * better than those that isl would write.
 */
record RectangularBlocks(Product product) {
  /** As {@link WholeBlocks#cut}. */
  WholeBlocks.Parts cut(
      Function<List<Expr>, List<Stmt>> block, Function<List<Expr>, List<Stmt>> single) {
    List<Stmt> whole =
        nest(
            loop ->
                part(
                    loop,
                    loop.low(),
                    Integers.plus(loop.high(), 1L - product.side(loop)),
                    product.side(loop)),
            block);
    List<Stmt> rest = new ArrayList<>();
    List<For> done = new ArrayList<>();
    for (For unrolled : product.unrolled()) {
      rest.addAll(
          nest(
              loop ->
                  part(
                      loop,
                      loop.equals(unrolled) ? leftOver(loop) : loop.low(),
                      done.contains(loop) ? Integers.plus(leftOver(loop), -1) : loop.high(),
                      1),
              single));
      done.add(unrolled);
    }
    return new WholeBlocks.Parts(whole, rest);
  }

  /** The same nests around the product's own increment, with loops in place of the unrolling. */
  List<Stmt> asLoops() {
    WholeBlocks.Parts parts =
        cut(corner -> from(corner, product::side), corner -> from(corner, loop -> 1));
    return Stmts.concat(parts.whole(), parts.rest());
  }

  private List<Stmt> from(List<Expr> corner, ToIntFunction<For> side) {
    List<For> loops = product.loops();
    return List.of(
        Product.nest(
            IntStream.range(0, loops.size())
                .mapToObj(
                    at ->
                        part(
                            loops.get(at),
                            corner.get(at),
                            Integers.plus(corner.get(at), side.applyAsInt(loops.get(at)) - 1L),
                            1))
                .toList(),
            product.increment()));
  }

  /** The first value of a counter that no whole block holds. */
  private Expr leftOver(For loop) {
    Expr end = Integers.plus(loop.high(), 1);
    return Integers.minus(
        end,
        Integers.apply(
            BinaryOp.REMAINDER,
            Integers.minus(end, loop.low()),
            Exprs.integer(product.side(loop))));
  }

  private static For part(For loop, Expr first, Expr last, int step) {
    Type type = loop.counter().type();
    return new For(
        loop.counter(),
        Exprs.cast(type, first),
        Exprs.cast(type, last),
        step,
        List.of(),
        loop.span());
  }

  /** Its counters are new variables with the old names. */
  private List<Stmt> nest(UnaryOperator<For> range, Function<List<Expr>, List<Stmt>> innermost) {
    List<Variable> counters =
        product.loops().stream().map(loop -> loop.counter().reshaped(extent -> extent)).toList();
    List<Stmt> code = innermost.apply(counters.stream().<Expr>map(Exprs::load).toList());
    for (For loop : product.order().reversed()) {
      For part = range.apply(loop);
      code =
          List.of(
              new For(
                  counters.get(product.loops().indexOf(loop)),
                  part.first(),
                  part.last(),
                  part.step(),
                  code,
                  part.span()));
    }
    return code;
  }
}
