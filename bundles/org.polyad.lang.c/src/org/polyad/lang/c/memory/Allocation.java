package org.polyad.lang.c.memory;

import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/**
 * A block on the heap. It gets its variables when its address is first converted to a typed
 * pointer; until then a marker holds the place of their declarations.
 */
public final class Allocation {
  private final Site site;
  private final Variable marker;
  private final Expr bytes;
  private Optional<CType> leaf = Optional.empty();
  private Expr count = Integers.ZERO;
  private Optional<Expr> slice = Optional.empty();

  /**
   * A call that allocates.
   *
   * @param calls the call, and those through which it was inlined
   */
  public record Site(List<IASTNode> calls, Span span) {}

  Allocation(Site site, String name, Expr bytes) {
    this.site = site;
    this.marker = Variable.scalar(name, Type.BOOL, site.span());
    this.bytes = bytes;
  }

  public Site site() {
    return site;
  }

  /** The variable whose declaration stands for those of the block. */
  public Variable marker() {
    return marker;
  }

  public Optional<CType> leaf() {
    return leaf;
  }

  /** How many leaves it holds, once it has a type. */
  public Expr count() {
    return count;
  }

  /** Notes that it holds the blocks of many iterations, each with room for so many leaves. */
  public void slice(Expr leaves) {
    slice = Optional.of(leaves);
  }

  /** How many leaves there is room for behind a pointer that malloc gave. */
  Expr room() {
    return slice.orElse(count);
  }

  void settle(CType type, Span span) {
    leaf = Optional.of(type.leaf());
    count = elements(bytes, type.leafBytes(span));
  }

  /** How many whole elements fit into some bytes. */
  public static Expr elements(Expr bytes, long size) {
    return Sums.divide(bytes, Exprs.integer(size))
        .orElseGet(() -> Sums.floorDivide(bytes, Exprs.integer(size)));
  }
}
