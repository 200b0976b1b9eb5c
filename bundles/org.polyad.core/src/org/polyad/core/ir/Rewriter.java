package org.polyad.core.ir;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.source.Span;

/**
 * Rebuilds operands.
 *
 * @param numbers changes each outermost number
 * @param places changes each place, after its parts
 * @param values gives what is then read from a register or a pointer
 */
public record Rewriter(
    UnaryOperator<Expr> numbers, UnaryOperator<Place> places, Function<Place, Operand> values) {
  Rewriter(UnaryOperator<Expr> numbers, UnaryOperator<Place> places) {
    this(numbers, places, Place::value);
  }

  /** Puts values in the place of some registers that a block only reads. */
  public static List<Stmt> substitute(List<Stmt> block, Map<Place, Operand> given) {
    return given.isEmpty()
        ? block
        : everywhere(block, place -> place, place -> given.getOrDefault(place, place.value()));
  }

  static Rewriter ofNumbers(UnaryOperator<Expr> change) {
    return new Rewriter(change, place -> place);
  }

  /** Changes every place and every variable of a block, at any depth and innermost first. */
  public static List<Stmt> everywhere(List<Stmt> block, UnaryOperator<Place> change) {
    return everywhere(block, change, Place::value);
  }

  private static List<Stmt> everywhere(
      List<Stmt> block, UnaryOperator<Place> change, Function<Place, Operand> values) {
    Rewriter deep = deep(change, values);
    UnaryOperator<Load> variables = load -> (Load) deep.numbers().apply(load);
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                switch (stmt) {
                  case Declare declare ->
                      change.apply(new Place.Register(declare.variable())).declaration(stmt.span());
                  case Create create ->
                      change.apply(create.cell().place()).declaration(stmt.span());
                  case Stmt.Assign(Load target, Expr value, Span span)
                      when target.variable().isScalar() ->
                      change
                          .apply(new Place.Register(target.variable()))
                          .set(Operand.of(deep.numbers().apply(value)), span);
                  case Stmt.OnMemory memory -> deep.statement(memory, variables);
                  default -> Stmts.mapExprs(stmt, deep.numbers(), variables);
                }));
  }

  /** A number whose place becomes a register becomes a load. */
  private static Rewriter deep(UnaryOperator<Place> change, Function<Place, Operand> values) {
    return new Rewriter(
        expr ->
            switch (expr) {
              case Load load when load.variable().isScalar() ->
                  values.apply(change.apply(new Place.Register(load.variable()))).number();
              case Expr.OfMemory memory -> deep(change, values).parts(memory);
              default -> Exprs.mapChildren(expr, deep(change, values).numbers());
            },
        change,
        values);
  }

  public Operand operand(Operand operand) {
    return switch (operand) {
      case Operand.Number number -> Operand.of(numbers.apply(number.expr()));
      case Operand.Whole whole -> new Operand.Whole(place(whole.place()));
      case Operand.Zeros zeros -> zeros;
      case Address address -> address(address);
    };
  }

  private List<Operand> all(List<Operand> operands) {
    return operands.stream().map(this::operand).toList();
  }

  public Address address(Address address) {
    return switch (address) {
      case Address.Of of -> place(of.place()).address();
      case Address.Stored stored -> (Address) values.apply(place(stored.place()));
      case Address.Moved moved ->
          new Address.Moved(address(moved.base()), numbers.apply(moved.distance()));
      case Address.Converted converted ->
          new Address.Converted(address(converted.operand()), converted.type());
      case Address.FromBits from -> new Address.FromBits(numbers.apply(from.bits()), from.type());
      case Address.Asked asked -> new Address.Asked(asked.helper(), all(asked.arguments()));
      case Address.Null none -> none;
      case Address.Entry entry -> entry;
      case Address.Text text -> text;
    };
  }

  public Place place(Place place) {
    return places.apply(
        switch (place) {
          case Place.Pointee pointee -> address(pointee.address()).pointee();
          case Place.Element element ->
              new Place.Element(place(element.array()), numbers.apply(element.index()));
          case Place.Member member -> new Place.Member(place(member.owner()), member.position());
          case Place.Named named -> named;
          case Place.Register register -> register;
        });
  }

  Expr parts(Expr.OfMemory expr) {
    return switch (expr) {
      case Fetch fetch -> place(fetch.place()).value().number();
      case Relation relation ->
          new Relation(relation.op(), address(relation.left()), address(relation.right()));
      case Bits bits -> new Bits(address(bits.address()));
      case Expr.Asked asked -> new Expr.Asked(asked.helper(), all(asked.arguments()));
      case Expr.Length length -> new Expr.Length(address(length.array()));
      case SizeOf size -> size;
      case OffsetOf offset -> offset;
    };
  }

  Stmt statement(Stmt.OnMemory stmt, UnaryOperator<Load> targets) {
    return switch (stmt) {
      case Create create -> create;
      case Store store -> place(store.target()).set(operand(store.value()), store.span());
      case Call call ->
          new Call(
              address(call.target()),
              all(call.arguments()),
              call.result()
                  .map(
                      result ->
                          result instanceof Place.Register(Variable variable)
                              ? new Place.Register(targets.apply(Exprs.load(variable)).variable())
                              : place(result)),
              call.span());
    };
  }
}
