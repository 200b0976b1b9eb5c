package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.ir.Expr.Load;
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
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Site;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Spilling;

/**
 * Keeps in arrays the scalars that inner loops read, such as the slope of a layer's activation. A
 * {@link Product} that has one as a factor can then run after the loop.
 *
 * @param declarations of the arrays
 * @param loop fills each just before the first inner loop that reads it
 */
public record Expansion(List<Stmt> declarations, For loop) {
  /** Nothing unless some such array is no larger than one that the loop already has. */
  public static Optional<Expansion> of(LoopModel model) {
    Accesses accesses = model.accesses();
    List<Stmt> declarations = new ArrayList<>();
    Map<Stmt, List<Stmt>> stores = new IdentityHashMap<>();
    Map<Variable, Load> elements = new HashMap<>();
    for (Variable scalar : accesses.writtenVariables()) {
      firstReader(accesses, scalar)
          .filter(site -> hasArrayOver(accesses, site))
          .ifPresent(
              site ->
                  Spilling.element(model, site, scalar.name() + "_all", scalar.type())
                      .ifPresent(
                          element -> {
                            declarations.add(new Declare(element.variable(), model.loop().span()));
                            stores
                                .computeIfAbsent(site.stmt(), key -> new ArrayList<>())
                                .add(new Assign(element, Exprs.load(scalar), site.stmt().span()));
                            elements.put(scalar, element);
                          }));
    }
    Map<Stmt, List<Stmt>> readers = new IdentityHashMap<>();
    for (Variable scalar : elements.keySet()) {
      for (Access read : factors(accesses, scalar)) {
        Stmt stmt = read.site().stmt();
        readers.put(
            stmt,
            Stmts.mapLoads(
                readers.getOrDefault(stmt, List.of(stmt)),
                load -> load.variable().equals(scalar) ? elements.get(scalar) : load));
      }
    }
    return elements.isEmpty()
        ? Optional.empty()
        : Optional.of(new Expansion(declarations, Rewrite.edit(model.loop(), readers, stores)));
  }

  /** The reads of a local by increments of arrays in loops within its scope. */
  private static List<Access> factors(Accesses accesses, Variable scalar) {
    return accesses.to(scalar).stream()
        .filter(
            read ->
                read.site().stmt() instanceof Increment add
                    && !add.target().variable().isScalar()
                    && accesses.declaration(add.target().variable()).isEmpty()
                    && read.site().loops().size() > accesses.privateDepth(scalar))
        .toList();
  }

  /** The first loop that has the scalar as a factor, if its value is final by then. */
  private static Optional<Site> firstReader(Accesses accesses, Variable scalar) {
    return accesses
        .declaration(scalar)
        .filter(
            declared ->
                scalar.isScalar() && scalar.type().isReal() && scalar.use() == Variable.Use.VALUE)
        .flatMap(
            declared ->
                factors(accesses, scalar).stream()
                    .findFirst()
                    .map(read -> read.site().enclosing(declared.frames().size())))
        .filter(
            site ->
                accesses.writesTo(scalar).stream()
                    .allMatch(write -> write.site().order() < site.order()));
  }

  /** Whether the loops around a site each move a subscript of their own in some array. */
  private static boolean hasArrayOver(Accesses accesses, Site site) {
    List<For> loops = Frame.countedLoops(site.frames());
    return accesses.variables().stream()
        .flatMap(variable -> accesses.to(variable).stream())
        .map(Access::load)
        .anyMatch(
            load ->
                load.subscripts().size() >= loops.size()
                    && loops.stream().allMatch(loop -> Product.moves(load, loop)));
  }
}
