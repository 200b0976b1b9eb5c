package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;

/** Walks and rebuilds the places, addresses and other operands of a {@link WholeProgram}. */
public final class Operands {
  private Operands() {}

  /** The outermost numbers in an operand. */
  public static List<Expr> numbers(Operand operand) {
    List<Expr> found = new ArrayList<>();
    map(
        operand,
        number -> {
          found.add(number);
          return number;
        });
    return found;
  }

  static List<Expr> numbers(Expr.OfMemory expr) {
    return parts(Operand.of(expr)).stream().flatMap(part -> numbers(part).stream()).toList();
  }

  /** The same, with those numbers changed. */
  public static Operand map(Operand operand, UnaryOperator<Expr> change) {
    return Rewriter.ofNumbers(change).operand(operand);
  }

  /** What a statement itself evaluates. For its target, that is the address. */
  public static List<Operand> of(Stmt stmt) {
    return switch (stmt) {
      case Store store -> List.of(store.target().address(), store.value());
      case Call call ->
          Stream.<Operand>concat(Stream.of(call.target()), call.arguments().stream()).toList();
      default -> Stmts.operands(stmt).stream().map(Operand::of).toList();
    };
  }

  /** The operands that one is made of. The place of a value in memory counts by its address. */
  public static List<Operand> parts(Operand operand) {
    return switch (operand) {
      case Operand.Number(Fetch fetch) -> List.of(fetch.place().address());
      case Operand.Number(Relation relation) -> List.of(relation.left(), relation.right());
      case Operand.Number(Bits bits) -> List.of(bits.address());
      case Operand.Number(Expr.Length length) -> List.of(length.array());
      case Operand.Number(Expr.Asked asked) -> asked.arguments();
      case Operand.Number(Expr.OfMemory constant) -> List.of();
      case Address.Asked asked -> asked.arguments();
      case Operand.Number(Expr expr) -> Exprs.children(expr).stream().map(Operand::of).toList();
      case Operand.Whole whole -> List.of(whole.place().address());
      case Address.Stored stored -> List.of(stored.place().address());
      case Address.Of(Place.Element element) ->
          List.of(element.array().address(), Operand.of(element.index()));
      case Address.Of(Place.Member member) -> List.of(member.owner().address());
      case Address.Moved moved -> List.of(moved.base(), Operand.of(moved.distance()));
      case Address.Converted converted -> List.of(converted.operand());
      case Address.FromBits from -> List.of(Operand.of(from.bits()));
      default -> List.of();
    };
  }

  /** Visits an operand and all its parts, outermost first. */
  public static void walk(Operand operand, Consumer<Operand> visitor) {
    visitor.accept(operand);
    parts(operand).forEach(part -> walk(part, visitor));
  }

  /** Visits every operand of a block, at any depth. */
  public static void walk(List<Stmt> block, Consumer<Operand> visitor) {
    Stmts.walk(block, stmt -> walk(stmt, visitor));
  }

  /** Visits those of one statement, without its blocks. */
  public static void walk(Stmt stmt, Consumer<Operand> visitor) {
    of(stmt).forEach(operand -> walk(operand, visitor));
  }

  /** The place whose contents an operand is. */
  public static Optional<Place> source(Operand operand) {
    return switch (operand) {
      case Operand.Number(Fetch fetch) -> Optional.of(fetch.place());
      case Operand.Whole whole -> Optional.of(whole.place());
      case Address.Stored stored -> Optional.of(stored.place());
      default -> Optional.empty();
    };
  }

  /** The places that some operands may read. */
  public static List<Place> reads(List<? extends Operand> operands) {
    List<Place> found = new ArrayList<>();
    operands.forEach(operand -> walk(operand, part -> source(part).ifPresent(found::add)));
    return found;
  }
}
