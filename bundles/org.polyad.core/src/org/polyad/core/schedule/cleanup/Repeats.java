package org.polyad.core.schedule.cleanup;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * Removes the temporaries that the reverse sweep computes again, where {@code Fusion} has put them
 * beside the forward sweep's. Two scalars of one name are taken for equal until something differs.
 */
public final class Repeats {
  private final Accesses accesses;

  /** From each repeat to the scalar that it repeats. */
  private final Map<Variable, Variable> originals = new LinkedHashMap<>();

  private Repeats(For loop) {
    this.accesses = new Accesses(List.of(loop));
  }

  public static For remove(For loop) {
    Repeats pass = new Repeats(loop);
    pass.guess(loop.body());
    boolean refuted = true;
    while (refuted) {
      refuted =
          pass.originals
              .keySet()
              .removeAll(pass.originals.keySet().stream().filter(pass::differs).toList());
    }
    Set<Variable> repeats = pass.originals.keySet();
    List<Stmt> rest =
        Stmts.rewrite(
            loop.body(),
            stmt ->
                stmt instanceof Declare declare && repeats.contains(declare.variable())
                        || Stmts.targets(stmt).stream()
                            .anyMatch(target -> repeats.contains(target.variable()))
                    ? List.of()
                    : List.of(stmt));
    return loop.withBody(Stmts.replace(rest, pass.originals));
  }

  private void guess(List<Stmt> block) {
    Map<List<Object>, Variable> first = new HashMap<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Declare(Variable local, Span span)
          && local.isScalar()
          && local.type().isReal()) {
        Variable original = first.putIfAbsent(List.of(local.name(), local.type()), local);
        if (original != null) {
          originals.put(local, original);
        }
      }
      Stmts.blocks(stmt).forEach(this::guess);
    }
  }

  private Variable original(Variable variable) {
    return originals.getOrDefault(variable, variable);
  }

  private boolean differs(Variable repeat) {
    List<Access> writes = accesses.writesTo(repeat);
    List<Access> models = accesses.writesTo(original(repeat));
    return writes.size() != models.size()
        || !IntStream.range(0, writes.size())
            .allMatch(at -> isRepeat(writes.get(at).site(), models.get(at).site()))
        || accesses.to(repeat).stream()
            .filter(read -> !read.writes() && !goes(read.site().stmt()))
            .anyMatch(
                read -> version(repeat, read.site()) != version(original(repeat), read.site()));
  }

  private boolean goes(Stmt stmt) {
    return Stmts.targets(stmt).stream()
        .anyMatch(target -> originals.containsKey(target.variable()));
  }

  /** Whether two statements of one block do the same, to operands that are the same just then. */
  private boolean isRepeat(Site repeat, Site model) {
    Stmt stmt = repeat.stmt();
    return (stmt instanceof Assign && model.stmt() instanceof Assign
            || stmt instanceof Increment && model.stmt() instanceof Increment)
        && repeat.frames().size() == model.frames().size()
        && repeat.isInside(model.enclosing(model.frames().size() - 1))
        && !repeat.excludes(model)
        && Exprs.mapLoads(
                Stmts.operands(stmt).getFirst(), load -> load.in(original(load.variable())))
            .equals(Stmts.operands(model.stmt()).getFirst())
        && Stmts.readBy(stmt).stream()
            .allMatch(read -> version(read, repeat) == version(original(read), model));
  }

  /** How many writes to a variable stand before a site. */
  private long version(Variable variable, Site site) {
    return accesses.writesTo(variable).stream()
        .filter(write -> write.site().order() < site.order())
        .count();
  }
}
