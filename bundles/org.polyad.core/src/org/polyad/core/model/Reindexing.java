package org.polyad.core.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.isl.AstBuilder;
import org.polyad.isl.IslMap;
import org.polyad.isl.IslSet;

/** Writes loops that run increments of one array in the order of the elements that they write. */
public record Reindexing(LoopModel model, List<Access> increments) {
  /**
   * The loops, if every subscript and every enclosing bound is affine.
   *
   * @param dimensions the subscripts that become the outer loops
   * @param statement the code of a numbered increment, given values for the counters around it
   */
  public Optional<List<Stmt>> byElement(
      List<Integer> dimensions,
      List<String> names,
      boolean separateCore,
      BiFunction<Integer, List<Expr>, List<Stmt>> statement) {
    return model
        .solver()
        .ask(
            withoutStrides(),
            model.accesses(),
            model.loop().span(),
            region -> {
              if (!increments.stream()
                  .allMatch(
                      increment ->
                          region.relation(increment).affine()
                              && hasAffineLoops(region, increment.site()))) {
                return Optional.empty();
              }
              int rank = increments.getFirst().variable().rank();
              IslMap chosen =
                  region
                      .isl()
                      .map(
                          "{ "
                              + Symbols.tuple("e", rank)
                              + " -> "
                              + dimensions.stream().map(at -> "e" + at).toList()
                              + " }");
              List<IslMap> owners =
                  increments.stream()
                      .map(increment -> region.relation(increment).elements().then(chosen))
                      .toList();
              List<Frame> deepest =
                  increments.stream()
                      .map(increment -> increment.site().loops())
                      .max(Comparator.comparingInt(List::size))
                      .orElseThrow();
              boolean oneEach = owners.stream().allMatch(IslMap::isInjective);
              int inner = oneEach ? 0 : deepest.size();
              List<IslMap> schedules = new ArrayList<>();
              for (int at = 0; at < owners.size(); at++) {
                int depth = increments.get(at).site().loops().size();
                int kept = oneEach || owners.get(at).isInjective() ? 0 : depth;
                List<String> rest =
                    new ArrayList<>(
                        IntStream.range(0, inner)
                            .mapToObj(level -> level < kept ? "i" + level : "0")
                            .toList());
                // On a device each term gets inner loops of its own, which threads can share out.
                rest.add(separateCore ? inner : 0, Integer.toString(at));
                schedules.add(
                    owners
                        .get(at)
                        .append(
                            region
                                .isl()
                                .map("{ " + Symbols.tuple("i", depth) + " -> " + rest + " }")));
              }
              List<String> counterNames = new ArrayList<>(names);
              Frame.countedLoops(deepest).stream()
                  .limit(inner)
                  .forEach(loop -> counterNames.add(loop.counter().name()));
              counterNames.add(separateCore ? counterNames.size() : names.size(), "term");
              Optional<IslSet> core =
                  core(owners)
                      .filter(set -> separateCore)
                      .map(
                          set ->
                              set.apply(
                                  region
                                      .prefix(dimensions.size() + inner + 1, dimensions.size())
                                      .reverse()));
              LoopWriter writer = new LoopWriter(region, counterNames, model.loop().span());
              return writer.ifHarmless(
                  writer.block(
                      new AstBuilder(region.isl(), region.known()).loops(schedules, core),
                      statement));
            });
  }

  /**
   * What stands around the loop only spares tests, and a stride there makes isl's work several
   * times as long.
   */
  private List<Frame> withoutStrides() {
    List<Variable> strided =
        Frame.countedLoops(model.outside()).stream()
            .filter(loop -> Math.abs(loop.step()) > 1)
            .map(For::counter)
            .toList();
    return model.outside().stream()
        .filter(
            frame ->
                !(frame.owner() instanceof For loop && strided.contains(loop.counter()))
                    && Stmts.readBy(frame.owner()).stream().noneMatch(strided::contains))
        .toList();
  }

  /** The elements that get a term from every increment, if they are some but not all. */
  private static Optional<IslSet> core(List<IslMap> owners) {
    List<IslSet> ranges = owners.stream().map(IslMap::range).toList();
    return ranges.stream()
        .reduce(IslSet::intersect)
        .map(IslSet::coalesce)
        .filter(
            core -> !core.isEmpty() && !ranges.stream().allMatch(range -> range.isSubsetOf(core)));
  }

  private static boolean hasAffineLoops(Region region, Site site) {
    IslSet instances = region.domain(site).set();
    return site.loops().stream()
        .allMatch(
            frame ->
                frame.owner() instanceof For loop
                    && region.reader(site).range(loop, instances).exact());
  }

  /**
   * The conditions around an increment that the loops of {@link #byElement} do not see to, by their
   * frames.
   */
  public Optional<List<List<Frame>>> remainingGuards() {
    return model
        .solver()
        .ask(
            model.outside(),
            model.accesses(),
            model.loop().span(),
            region ->
                Optional.of(
                    increments.stream()
                        .map(Access::site)
                        .map(
                            site ->
                                IntStream.range(0, site.frames().size())
                                    .filter(
                                        depth -> {
                                          Site owner = site.enclosing(depth);
                                          return owner.stmt() instanceof If branch
                                              && !region
                                                  .reader(owner)
                                                  .condition(
                                                      branch.condition(),
                                                      true,
                                                      region.domain(owner).set())
                                                  .exact();
                                        })
                                    .mapToObj(site.frames()::get)
                                    .toList())
                        .toList()));
  }
}
