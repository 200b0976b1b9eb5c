package org.polyad.core.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Store;
/** Walks and rebuilds the places, addresses and other operands of a {@link WholeProgram}. */
public final class Operands {
  private Operands() {}

  /** The outermost numbers in an operand. */
  public static List<Expr> numbers(Operand operand) {
    List<Expr> found = new ArrayList<>();
    map(operand, number -> { found.add(number); return number; });
    return found;
  }

  static List<Expr> numbers(Expr.OfMemory expr) {
    return parts(Operand.of(expr)).stream().flatMap(part -> numbers(part).stream()).toList();
  }

  /** The same, with those numbers changed. */
  public static Operand map(Operand operand, UnaryOperator<Expr> change) {
    return switch (operand) {
      case Operand.Number number -> Operand.of(change.apply(number.expr()));
      case Operand.Whole whole -> new Operand.Whole(map(whole.place(), change));
      case Operand.Zeros zeros -> zeros;
      case Address address -> map(address, change);
    };
  }

  public static Address map(Address address, UnaryOperator<Expr> change) {
    return switch (address) {
      case Address.Of of -> new Address.Of(map(of.place(), change));
      case Address.Stored stored -> new Address.Stored(map(stored.place(), change));
      case Address.Moved moved -> new Address.Moved(map(moved.base(), change), change.apply(moved.distance()));
      case Address.Converted converted -> new Address.Converted(map(converted.operand(), change), converted.type());
      case Address.FromBits from -> new Address.FromBits(change.apply(from.bits()), from.type());
      case Address.Null none -> none;
      case Address.Entry entry -> entry;
      case Address.Text text -> text;
    };
  }

  public static Place map(Place place, UnaryOperator<Expr> change) {
    return switch (place) {
      case Place.Pointee pointee -> new Place.Pointee(map(pointee.address(), change));
      case Place.Element element -> new Place.Element(map(element.array(), change), change.apply(element.index()));
      case Place.Member member -> new Place.Member(map(member.owner(), change), member.position());
      case Place.Named named -> named;
      case Place.Register register -> register;
    };
  }

  static Expr map(Expr.OfMemory expr, UnaryOperator<Expr> change) {
    return switch (expr) {
      case Fetch fetch -> new Fetch(map(fetch.place(), change));
      case Relation relation -> new Relation(relation.op(), map(relation.left(), change), map(relation.right(), change));
      case Bits bits -> new Bits(map(bits.address(), change));
      case SizeOf size -> size;
    };
  }

  static Stmt map(Stmt.OnMemory stmt, UnaryOperator<Expr> values, UnaryOperator<Load> targets) {
    return switch (stmt) {
      case Create create -> create;
      case Store store -> new Store(map(store.target(), values), map(store.value(), values), store.span());
      case Call call -> new Call(map(call.target(), values), call.arguments().stream().map(argument -> map(argument, values)).toList(),
          call.result().map(result -> result instanceof Place.Register(Variable variable) ? new Place.Register(targets.apply(Exprs.load(variable)).variable()) : result), call.span());
    };
  }

  /** What a statement itself evaluates. For its target, that is the address. */
  public static List<Operand> of(Stmt stmt) {
    return switch (stmt) {
      case Store store -> List.of(store.target().address(), store.value());
      case Call call -> Stream.<Operand>concat(Stream.of(call.target()), call.arguments().stream()).toList();
      default -> Stmts.operands(stmt).stream().map(Operand::of).toList();
    };
  }

  /** The operands that one is made of. The place of a value in memory counts by its address. */
  public static List<Operand> parts(Operand operand) {
    return switch (operand) {
      case Operand.Number(Fetch fetch) -> List.of(fetch.place().address());
      case Operand.Number(Relation relation) -> List.of(relation.left(), relation.right());
      case Operand.Number(Bits bits) -> List.of(bits.address());
      case Operand.Number(SizeOf size) -> List.of();
      case Operand.Number(Expr expr) -> Exprs.children(expr).stream().map(Operand::of).toList();
      case Operand.Whole whole -> List.of(whole.place().address());
      case Address.Stored stored -> List.of(stored.place().address());
      case Address.Of(Place.Element element) -> List.of(element.array().address(), Operand.of(element.index()));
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
    Stmts.walk(block, stmt -> of(stmt).forEach(operand -> walk(operand, visitor)));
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
