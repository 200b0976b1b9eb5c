package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Regions;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.code.Inliner;

/** Makes kernels of the loops of a whole program. What such a loop calls is inlined in it. */
public final class Extraction {
  /** The statements in one, without its declarations. */
  private static final int LARGEST = 500;

  /** Each loop has its own copy of what it calls. */
  private static final int LARGEST_WITH_CALLS = 150;

  /**
   * What some code is with its calls inlined.
   *
   * @param statements more than {@link #LARGEST} if a kernel cannot have it at all
   */
  private record Size(int statements, int depth) {
    static final Size NONE = new Size(0, 0);
    static final Size BEYOND = new Size(LARGEST + 1, 0);

    Size plus(Size other) {
      return new Size(
          Math.min(statements + other.statements, BEYOND.statements), Math.max(depth, other.depth));
    }
  }

  private final Regions regions;
  private final Summaries summaries;
  private final boolean managed;
  private final Map<Callee, Subprogram> bodies;
  private final Map<Callee, Size> sizes = new HashMap<>();

  /** The program must hold no exit. */
  public Extraction(WholeProgram program, Regions regions, Summaries summaries) {
    this.regions = regions;
    this.managed = program.semantics().managed();
    this.summaries = summaries;
    this.bodies = program.bodies();
    for (Callee callee : new CallGraph(program).leavesFirst()) {
      Subprogram body = bodies.get(callee);
      sizes.put(
          callee,
          callee.type().variadic() || !Inliner.canCopy(body) ? Size.BEYOND : size(body.body()));
    }
  }

  /** A procedure that has no size yet is recursive. */
  private Size size(List<Stmt> block) {
    return block.stream()
        .map(
            stmt -> {
              Size inner =
                  Stmts.blocks(stmt).stream().map(this::size).reduce(Size.NONE, Size::plus);
              return switch (stmt) {
                case Call call -> call.callee().map(sizes::get).orElse(Size.BEYOND);
                case Require test -> Size.BEYOND;
                case Declare declare -> Size.NONE;
                case Create create -> Size.NONE;
                default ->
                    new Size(
                        inner.statements() + 1,
                        inner.depth() + (stmt instanceof While || stmt instanceof For ? 1 : 0));
              };
            })
        .reduce(Size.NONE, Size::plus);
  }

  /** How many loops stand within each other. */
  public int depth(List<Stmt> block) {
    return size(block).depth();
  }

  /**
   * Nothing if a kernel cannot express the loop.
   *
   * @param before the statement in front of it
   */
  public Optional<Nest> of(Stmt loop, Stmt before, String name, Liveness liveness) {
    if (size(List.of(loop)).statements()
        > (CallGraph.calls(List.of(loop)).findAny().isPresent() ? LARGEST_WITH_CALLS : LARGEST)) {
      return Optional.empty();
    }
    BitSet written = summaries.of(List.of(loop)).changed();
    Stmt whole = inlined(List.of(loop), written, new HashSet<>()).getFirst();
    return Resolution.of(whole, before, name, regions, written, liveness.of(loop, whole), managed);
  }

  /** The copies' own cells have no regions, so nothing is known of what they lead to. */
  private List<Stmt> inlined(List<Stmt> block, BitSet written, Set<Place> copied) {
    return Stmts.rewrite(
        block,
        stmt -> {
          if (!(stmt instanceof Call call)) {
            return List.of(stmt);
          }
          List<Stmt> copy =
              Inliner.inline(
                  bodies.get(call.callee().orElseThrow()),
                  call,
                  argument -> isStable(argument, written, copied));
          Stmts.walk(
              copy,
              inner -> {
                if (inner instanceof Create create) {
                  copied.add(create.cell().place());
                }
              });
          return inlined(copy, written, copied);
        });
  }

  /** A real that is computed is kept, so that it is computed once. */
  private boolean isStable(Operand argument, BitSet written, Set<Place> copied) {
    List<Place> reads = Operands.reads(List.of(argument));
    return (!argument.type().isReal() || argument.number() instanceof Load)
        && !(argument instanceof Operand.Whole)
        && (reads.stream().allMatch(Place::isRegister)
            || !namesAny(argument, copied)
                && reads.stream()
                    .allMatch(
                        place -> place.isRegister() || !written.get(regions.of(place).number())));
  }

  private static boolean namesAny(Operand operand, Set<Place> places) {
    List<Operand> parts = new ArrayList<>();
    Operands.walk(operand, parts::add);
    return parts.stream()
        .anyMatch(part -> part instanceof Address.Of of && places.contains(of.place()));
  }
}
