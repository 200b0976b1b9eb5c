package org.polyad.core.schedule;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.Access;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.schedule.locality.Expansion;
import org.polyad.core.schedule.locality.Interior;
import org.polyad.core.schedule.locality.Interleaving;
import org.polyad.core.schedule.locality.Narrowing;
import org.polyad.core.schedule.locality.NestFission;
import org.polyad.core.schedule.locality.Panels;
import org.polyad.core.schedule.locality.Peeling;
import org.polyad.core.schedule.locality.Products;
import org.polyad.core.schedule.locality.Staging;
import org.polyad.core.schedule.parallel.Place;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;

/**
 * A nest in its place, and the ways to take it apart. Each gives the scheduled parts, if it
 * applies.
 */
record Nest(Scheduler scheduler, LoopModel model, Place place) {
  private Nest with(For other) {
    return new Nest(scheduler, model.with(other), place);
  }

  private boolean accepts(String pass, Reordering step) {
    return scheduler.verifier().accepts(pass, List.of(step));
  }

  Optional<List<Stmt>> peeled() {
    if (!scheduler.isTiling() || !scheduler.request().parallel()) {
      return Optional.empty();
    }
    return Peeling.of(model)
        .filter(peeling -> accepts("peeling", peeling.reordering()))
        .map(
            peeling ->
                Stream.of(
                        end(peeling.before()),
                        scheduler.loop(model.with(peeling.core()), place),
                        end(peeling.after()))
                    .flatMap(List::stream)
                    .toList());
  }

  Optional<List<Stmt>> narrowed() {
    return scheduler.isTiling()
        ? Narrowing.of(model)
            .filter(narrowing -> accepts("narrowing", narrowing.reordering()))
            .map(narrowing -> scheduler.statement(narrowing.loop(), place))
        : Optional.empty();
  }

  Optional<List<Stmt>> withInterior() {
    return scheduler.isTiling()
        ? Interior.of(model)
            .filter(interior -> accepts("interior", interior.reordering()))
            .map(this::around)
        : Optional.empty();
  }

  private List<Stmt> around(Interior interior) {
    Span span = model.loop().span();
    boolean always = Exprs.is(interior.rows(), 1);
    Place inside =
        always ? place : place.enter(new If(interior.rows(), List.of(), List.of(), span), true);
    List<Stmt> parts =
        Stream.of(
                edge(interior.before()),
                scheduler.statement(interior.core(), inside),
                edge(interior.after()))
            .flatMap(List::stream)
            .toList();
    return always ? parts : List.of(new If(interior.rows(), parts, edge(model.loop()), span));
  }

  /** A copy that runs as it is written. */
  private static List<Stmt> edge(For loop) {
    return Freshen.apply(List.of(loop), Stmts.declared(List.of(loop)));
  }

  private List<Stmt> end(For few) {
    return List.of(few.withBody(scheduler.block(few.body(), place.enter(few, true))));
  }

  /** Nothing if the loop holds no product that can leave it. */
  Optional<List<Stmt>> withProducts() {
    return tiled(() -> withProducts(any -> true));
  }

  /** Nothing unless that frees a product. */
  Optional<List<Stmt>> afterFission() {
    return tiled(
        () ->
            NestFission.of(model)
                .flatMap(
                    fission ->
                        with(fission.front())
                            .product(any -> true)
                            .filter(found -> accepts("nest-fission", fission.reordering()))
                            .map(found -> with(fission.front()).beside(found, any -> true))
                            .map(
                                front ->
                                    Stmts.concat(
                                        front, scheduler.statement(fission.rest(), place)))));
  }

  /** Nothing unless that frees a product. */
  Optional<List<Stmt>> inPanels() {
    return tiled(() -> Panels.of(model).flatMap(this::inPanels));
  }

  /** Nothing unless the iterations are independent recurrences. */
  Optional<List<Stmt>> interleaved() {
    return mayHaveBlocks() ? Interleaving.of(model).map(this::inBlocks) : Optional.empty();
  }

  /** Nothing unless the iterations are independent, and their arithmetic would have no lanes. */
  Optional<List<Stmt>> inStages() {
    return mayHaveBlocks() ? Staging.of(model).map(this::inBlocks) : Optional.empty();
  }

  private boolean mayHaveBlocks() {
    return scheduler.isTiling() && !place.isRearranged();
  }

  /**
   * Where a few long iterations could each have a thread, the plain loop stands beside the blocks.
   */
  private List<Stmt> inBlocks(For blocks) {
    For loop = model.loop();
    scheduler.remark(
        "The iterations of the loop at line "
            + loop.span().line()
            + " run side by side in vector lanes.");
    if (Work.isInnermost(loop) || place.isOnThreads() && !Interleaving.holdsArrays(loop)) {
      return scheduler.loop(model.with(blocks), place);
    }

    For plain = (For) Freshen.copy(List.of(loop), load -> load).getFirst();
    List<Stmt> few = scheduler.loop(model.with(plain), place);

    return List.of(
        new If(
            Interleaving.isShort(loop),
            few,
            scheduler.silent().loop(model.with(blocks), place),
            loop.span()));
  }

  private Optional<List<Stmt>> inPanels(Panels panels) {
    Place inside = place.enter(panels.around(List.of()), true);
    Nest steps =
        new Nest(
            scheduler, new LoopModel(model.solver(), inside.frames(), panels.onePanel()), inside);
    return steps
        .product(panels::isBeyond)
        .filter(found -> accepts("panels", panels.reordering()))
        .map(
            found -> {
              scheduler.report(panels.tiling());
              return List.of(panels.around(steps.beside(found, panels::isBeyond)));
            });
  }

  private Optional<List<Stmt>> tiled(Supplier<Optional<List<Stmt>>> code) {
    return scheduler.mayTile(place)
        ? code.get().map(tiles -> scheduler.unlessSmall(model.loop(), tiles, place))
        : Optional.empty();
  }

  private Optional<List<Stmt>> withProducts(Predicate<Access> wanted) {
    return product(wanted).map(found -> beside(found, wanted)).or(() -> afterExpansion(wanted));
  }

  private Optional<List<Stmt>> afterExpansion(Predicate<Access> wanted) {
    return Expansion.of(model)
        .flatMap(
            expansion -> {
              Nest expanded = with(expansion.loop());
              return expanded
                  .product(wanted)
                  .map(
                      found ->
                          Stmts.concat(expansion.declarations(), expanded.beside(found, wanted)));
            });
  }

  private Optional<Products.Extracted> product(Predicate<Access> wanted) {
    return new Products(model, wanted)
        .extract()
        .filter(found -> scheduler.verifier().accepts("products", found.rewrite().steps()));
  }

  /** Schedules a product that has left the loop, and the loop with any others that it holds. */
  private List<Stmt> beside(Products.Extracted product, Predicate<Access> wanted) {
    scheduler.report(product.tiling());
    return scheduler.around(
        product.rewrite(),
        product.rewrite().pruned(),
        nest -> place.beside(List.of(), Products.scope(nest)),
        rest ->
            with(rest)
                .withProducts(wanted)
                .orElseGet(() -> scheduler.loop(model.with(rest), place)));
  }
}
