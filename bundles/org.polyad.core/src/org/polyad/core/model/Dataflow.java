package org.polyad.core.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.isl.IslFlow;
import org.polyad.isl.IslSet;

/**
 * Questions that need each read's last writer. In doubt, each gives the answer that is safe to act
 * on.
 */
public record Dataflow(Solver solver, Accesses accesses) {
  /** isl's dataflow is about quadratic in the accesses to a variable. */
  private static final int MOST_ACCESSES = 64;

  private <T> Optional<T> ask(Variable variable, BiFunction<Region, IslFlow, T> question) {
    List<Access> all = accesses.to(variable);
    if (all.isEmpty() || all.size() > MOST_ACCESSES) {
      return Optional.empty();
    }
    return solver.ask(
        List.of(),
        accesses,
        all.getFirst().site().stmt().span(),
        region -> Optional.of(question.apply(region, region.dataflow(variable))));
  }

  /** The loops that write an array, where no value of it enters or leaves an iteration. */
  public List<Stmt> loopsWithPrivate(Variable array) {
    List<Access> all = accesses.to(array);
    int outer = accesses.privateDepth(array);
    Map<Integer, Stmt> candidates = new TreeMap<>();
    accesses
        .writesTo(array)
        .forEach(
            write ->
                write.site().loops().stream()
                    .skip(outer)
                    .forEach(loop -> candidates.put(loop.order(), loop.owner())));
    if (candidates.isEmpty()) {
      return List.of();
    }
    return ask(
            array,
            (region, flow) -> {
              for (IslFlow.Edge edge : flow.edges()) {
                Access source = all.get(edge.source());
                Access sink = all.get(edge.sink());
                int within = 0;
                while (within < source.site().sharedLoops(sink.site())
                    && edge.instances()
                        .intersect(region.pairs(source, sink, "i" + within + " != j" + within))
                        .isEmpty()) {
                  within++;
                }
                for (Access end : List.of(source, sink)) {
                  end.site().loops().stream()
                      .skip(within)
                      .forEach(loop -> candidates.remove(loop.order()));
                }
              }
              return List.copyOf(candidates.values());
            })
        .orElse(List.of());
  }

  /**
   * For each write to a variable, the groups of reads that between them take every value that it
   * writes.
   *
   * @param finalValuesCount whether a value that is never overwritten needs no read
   * @param takes the reads to consider
   */
  public Map<Access, List<List<Access>>> consumers(
      Variable variable, boolean finalValuesCount, Predicate<Access> takes) {
    List<Access> all = accesses.to(variable);
    return ask(
            variable,
            (region, flow) -> {
              Map<Access, List<List<Access>>> groups = new HashMap<>();
              for (Access write : accesses.writesTo(variable)) {
                IslSet written =
                    finalValuesCount
                        ? overwritten(region, write)
                        : region.relation(write).elements().domain();
                List<IslFlow.Edge> uses =
                    flow.edges().stream()
                        .filter(edge -> edge.certain() && all.get(edge.source()).equals(write))
                        .filter(
                            edge ->
                                takes.test(all.get(edge.sink()))
                                    && region.relation(all.get(edge.sink())).exact())
                        .toList();
                List<List<IslFlow.Edge>> options = new ArrayList<>(List.of(List.of(), uses));
                uses.forEach(edge -> options.add(List.of(edge)));
                groups.put(
                    write,
                    options.stream()
                        .filter(
                            edges ->
                                edges.stream()
                                    .map(edge -> edge.instances().domain())
                                    .reduce(written, IslSet::subtract)
                                    .isEmpty())
                        .map(edges -> edges.stream().map(edge -> all.get(edge.sink())).toList())
                        .toList());
              }
              return groups;
            })
        .orElse(Map.of());
  }

  /** Whether every value of a variable that the block reads is one that it has written. */
  public boolean readsOnlyOwnValues(Variable variable) {
    return ask(variable, (region, flow) -> flow.covered()).orElse(false);
  }

  /** The instances of a write whose element may later be assigned. */
  private IslSet overwritten(Region region, Access write) {
    IslSet instances = region.relation(write).elements().domain();
    return accesses.writesTo(write.variable()).stream()
        .filter(other -> other.kind() == Access.Kind.WRITE)
        .map(other -> region.dependences(write, other, 0).domain())
        .reduce(instances.subtract(instances), IslSet::union);
  }
}
