package org.polyad.core.model;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.isl.AstBuilder;
import org.polyad.isl.IslMap;
import org.polyad.isl.IslSet;

/**
 * Reorders a perfect nest around one increment, and cuts its iterations into whole blocks and the
 * rest.
 */
public record WholeBlocks(LoopModel model, Access increment) {
  /**
   * The two parts, which between them run each iteration once.
   *
   * @param whole loops over the first corners of the blocks
   */
  public record Parts(List<Stmt> whole, List<Stmt> rest) {}

  /**
   * Nothing unless the loops are affine.
   *
   * @param order the depths of the old loops, from the new outermost to the new innermost
   * @param offsets of each iteration of a block from its corner; corners lie at multiples of the
   *     block's sides
   * @param block the code for a block, given the old counters at its corner
   * @param single the code for one iteration
   */
  public Optional<Parts> cut(
      List<Integer> order,
      List<List<Integer>> offsets,
      Function<List<Expr>, List<Stmt>> block,
      Function<List<Expr>, List<Stmt>> single) {
    return model
        .solver()
        .ask(
            model.outside(),
            model.accesses(),
            model.loop().span(),
            region -> {
              AffineReader.Cover domain = region.domain(increment.site());
              if (!domain.exact()) {
                return Optional.empty();
              }
              int depth = order.size();
              String tuple = Symbols.tuple("i", depth);
              List<IslMap> shifts =
                  offsets.stream()
                      .map(
                          offset ->
                              region
                                  .isl()
                                  .map(
                                      "{ "
                                          + tuple
                                          + " -> "
                                          + IntStream.range(0, depth)
                                              .mapToObj(at -> "i" + at + " + " + offset.get(at))
                                              .toList()
                                          + " }"))
                      .toList();
              String aligned =
                  IntStream.range(0, depth)
                      .mapToObj(at -> "i" + at + " mod " + (offsets.getLast().get(at) + 1) + " = 0")
                      .collect(Collectors.joining(" and "));
              IslSet corners =
                  shifts.stream()
                      .map(shift -> domain.set().apply(shift.reverse()))
                      .reduce(
                          region.isl().set("{ " + tuple + " : " + aligned + " }"),
                          IslSet::intersect)
                      .coalesce();
              String within =
                  IntStream.range(0, depth)
                      .mapToObj(
                          at ->
                              "i"
                                  + at
                                  + " <= j"
                                  + at
                                  + " <= i"
                                  + at
                                  + " + "
                                  + offsets.getLast().get(at))
                      .collect(Collectors.joining(" and "));
              IslSet covered =
                  corners.apply(
                      region
                          .isl()
                          .map(
                              "{ "
                                  + tuple
                                  + " -> "
                                  + Symbols.tuple("j", depth)
                                  + " : "
                                  + within
                                  + " }"));
              IslMap schedule =
                  region
                      .isl()
                      .map(
                          "{ "
                              + tuple
                              + " -> "
                              + order.stream().map(at -> "i" + at).toList()
                              + " }");
              List<For> loops = Frame.countedLoops(increment.site().frames());
              LoopWriter writer =
                  new LoopWriter(
                      region,
                      order.stream().map(at -> loops.get(at).counter().name()).toList(),
                      model.loop().span());
              BiFunction<IslSet, Function<List<Expr>, List<Stmt>>, List<Stmt>> write =
                  (set, code) ->
                      writer.block(
                          new AstBuilder(region.isl(), region.known())
                              .loops(List.of(schedule.intersectDomain(set)), Optional.empty()),
                          (number, counters) -> code.apply(counters));
              return writer.ifHarmless(
                  new Parts(
                      write.apply(corners, block),
                      write.apply(domain.set().subtract(covered).coalesce(), single)));
            });
  }
}
