package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Overlaps;
import org.polyad.core.model.Site;
import org.polyad.core.model.Solver;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Reads an array in place of Polyad's copy of it, where the statement that was to overwrite the
 * array has turned out to be dead.
 */
public record SpareCopies(Solver solver, Accesses whole, Verifier verifier) {
  public static List<Stmt> remove(List<Stmt> body, Solver solver, Verifier verifier) {
    return new SpareCopies(solver, new Accesses(body), verifier).block(body);
  }

  private List<Stmt> block(List<Stmt> block) {
    Map<Variable, Variable> originals = new HashMap<>();
    List<Stmt> result = new ArrayList<>();
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      Optional<Assign> copy = copy(stmt);
      if (copy.isPresent()
          && copy.get().value() instanceof Load source
          && !originals.containsKey(source.variable())
          && isSpare(
              copy.get().target().variable(), source.variable(), block.subList(at, block.size()))) {
        originals.put(copy.get().target().variable(), source.variable());
        verifier
            .remarks()
            .accept(
                "The values of "
                    + source.variable().name()
                    + " at line "
                    + stmt.span().line()
                    + " need no copy, since nothing that overwrites them is left.");
      } else {
        result.add(Stmts.mapBlocks(stmt, this::block));
      }
    }
    return originals.isEmpty()
        ? result
        : Stmts.mapLoads(
            result, load -> load.in(originals.getOrDefault(load.variable(), load.variable())));
  }

  /** The first assignment of a nest that does no more than fill a local array from another. */
  private Optional<Assign> copy(Stmt stmt) {
    List<Stmt> work =
        Stmts.all(List.of(stmt)).stream()
            .filter(part -> !(part instanceof For || part instanceof If))
            .toList();
    if (work.isEmpty()
        || !(work.getFirst() instanceof Assign first && first.value() instanceof Load source)) {
      return Optional.empty();
    }
    Variable copy = first.target().variable();
    return copy.rank() > 0
            && copy.rank() == source.variable().rank()
            && !copy.span().isKnown()
            && whole.declaration(copy).isPresent()
            && whole.writesTo(copy).size() == work.size()
            && work.stream()
                .allMatch(
                    part ->
                        part instanceof Assign assign
                            && assign.target().variable().equals(copy)
                            && assign.value().equals(assign.target().in(source.variable())))
        ? Optional.of(first)
        : Optional.empty();
  }

  /** The block starts with the nest that makes the copy. */
  private boolean isSpare(Variable copy, Variable original, List<Stmt> block) {
    int end = block.size();
    while (end > 1 && !Stmts.read(List.of(block.get(end - 1))).contains(copy)) {
      end--;
    }
    List<Stmt> life = block.subList(0, end);
    Accesses accesses = new Accesses(life);
    List<Frame> outside = whole.site(block.getFirst()).frames();
    return accesses.leavesAlone(original)
        && accesses.to(copy).size() == whole.to(copy).size()
        && accesses.to(copy).stream().noneMatch(Access::anywhere)
        && new Overlaps(solver, outside).fills(life, copy)
        && verifier.accepts("spare-copies", List.of(reordering(outside, life, original)));
  }

  /** What the first statement of a block reads of an array is read as late as the block's end. */
  static Reordering reordering(List<Frame> outside, List<Stmt> block, Variable original) {
    Accesses accesses = new Accesses(block);
    Site copying = accesses.site(block.getFirst());
    Set<Access> reads =
        accesses.to(original).stream()
            .filter(access -> access.site().enclosing(0).order() == copying.order())
            .collect(Collectors.toSet());
    return new Reordering.Move(outside, block, reads, Reordering.When.LAST);
  }
}
