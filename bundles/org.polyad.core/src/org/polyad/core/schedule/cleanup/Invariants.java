package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.source.Span;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Reads an element that an innermost loop does not move once, before the loop. Within an OpenMP
 * region C compilers forget {@code restrict}, and would read it again after every store.
 */
public final class Invariants {
  private Invariants() {}

  public static List<Stmt> hoist(LoopModel model, Verifier verifier) {
    For loop = model.loop();
    Accesses accesses = model.accesses();
    if (accesses.writtenVariables().stream().allMatch(Variable::isScalar)
        || Races.hasEffects(loop)) {
      return List.of(loop);
    }
    Map<Load, Variable> names = new LinkedHashMap<>();
    Set<Load> candidates =
        model.loop().body().stream()
            .flatMap(stmt -> accesses.of(stmt).stream())
            .filter(
                read ->
                    !read.writes()
                        && read.guards().isEmpty()
                        && read.variable().rank() > 0
                        && read.variable().type().isReal()
                        && accesses.declaration(read.variable()).isEmpty()
                        && read.load().subscripts().stream().allMatch(accesses::isInvariant))
            .map(Access::load)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    candidates.stream()
        .filter(
            load ->
                accesses.to(load.variable()).stream()
                    .filter(access -> access.load().equals(load))
                    .allMatch(
                        access -> !access.writes() && model.lifetimes().seesEntryValue(access, 0)))
        .forEach(
            load ->
                names.put(
                    load,
                    Variable.scalar(load.variable().name() + "_fixed", load.type(), Span.NONE)));
    List<Access> moved =
        names.keySet().stream()
            .flatMap(
                load ->
                    accesses.to(load.variable()).stream()
                        .filter(access -> access.load().equals(load)))
            .toList();
    if (names.isEmpty()
        || !verifier.accepts(
            "invariants", List.of(new Reordering.Move(model, moved, Reordering.When.FIRST)))) {
      return List.of(loop);
    }
    List<Stmt> code = new ArrayList<>();
    names.forEach((load, name) -> code.addAll(Stmts.define(name, load, loop.span())));
    code.add(
        loop.withBody(
            Stmts.mapLoads(
                loop.body(),
                load -> names.containsKey(load) ? Exprs.load(names.get(load)) : load)));
    // The elements need not exist where the loop does not run.
    Expr runs = Integers.apply(BinaryOp.LESS_EQUAL, loop.low(), loop.high());
    return model.holds(runs) ? code : List.of(new If(runs, code, List.of(), loop.span()));
  }
}
