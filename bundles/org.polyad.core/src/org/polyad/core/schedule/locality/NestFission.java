package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Site;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;

/**
 * A nest cut in two after its deepest loop. What follows a sum, such as scaling it or clearing its
 * seed, would otherwise keep a {@link Product} from leaving the nest.
 *
 * @param front the nest up to the end of that loop
 * @param rest loops of its own around all that followed
 */
public record NestFission(For front, Stmt rest, Reordering reordering) {
  private static final int SHALLOWEST = 3;

  /** Nothing unless all of the front may run first. */
  public static Optional<NestFission> of(LoopModel model) {
    For loop = model.loop();
    if (Work.depth(List.of(loop)) < SHALLOWEST || Races.hasEffects(loop)) {
      return Optional.empty();
    }
    List<Stmt> following = new ArrayList<>();
    List<Stmt> rest = rest(List.of(loop), following);
    Set<Stmt> moved = Collections.newSetFromMap(new IdentityHashMap<>());
    moved.addAll(Stmts.all(following));
    if (following.isEmpty()
        || !model.accesses().variables().stream()
            .allMatch(variable -> mayPart(model, variable, moved))) {
      return Optional.empty();
    }
    Map<Stmt, List<Stmt>> removed = new IdentityHashMap<>();
    following.forEach(stmt -> removed.put(stmt, List.of()));
    For front = Rewrite.edit(loop, removed, Map.of());
    return Optional.of(
        new NestFission(
            front,
            Freshen.apply(rest, Stmts.declared(rest)).getFirst(),
            new Reordering.NewLoops(
                model.outside(), List.of(loop), Stmts.concat(List.of(front), rest))));
  }

  /** The block without all that comes up to the end of its deepest loop. Collects what is left. */
  private static List<Stmt> rest(List<Stmt> block, List<Stmt> following) {
    int depth = Work.depth(block);
    int at = block.size() - 1;
    while (at >= 0
        && !(block.get(at) instanceof For && Work.depth(block.subList(at, at + 1)) == depth)) {
      at--;
    }
    if (at < 0 || depth == 0) {
      return List.of();
    }
    For deepest = (For) block.get(at);
    List<Stmt> inner = rest(deepest.body(), following);
    List<Stmt> after = block.subList(at + 1, block.size());
    following.addAll(after);
    return inner.isEmpty()
        ? after
        : Stmts.concat(List.of(deepest.withBody(inner).run(Execution.IN_ORDER)), after);
  }

  private static boolean mayPart(LoopModel model, Variable variable, Set<Stmt> moved) {
    Map<Boolean, List<Access>> parts =
        model.accesses().to(variable).stream()
            .collect(Collectors.partitioningBy(access -> moved.contains(access.site().stmt())));
    List<Access> front = parts.getOrDefault(false, List.of());
    List<Access> rest = parts.getOrDefault(true, List.of());
    Optional<Stmt> declaration = model.accesses().declaration(variable).map(Site::stmt);
    if (declaration.isPresent()) {
      return declaration.get() instanceof For
          || moved.contains(declaration.get())
          || rest.isEmpty()
              && front.stream().noneMatch(access -> access.site().stmt() instanceof For);
    }
    // The bounds of the loops are read again for the rest.
    boolean bounds = front.stream().anyMatch(access -> access.site().stmt() instanceof For);
    return model.accesses().leavesAlone(variable)
        || !bounds
            && rest.stream()
                .allMatch(
                    late ->
                        model
                            .lifetimes()
                            .hasNoLater(
                                late,
                                front.stream()
                                    .filter(early -> late.writes() || early.writes())
                                    .toList()));
  }
}
