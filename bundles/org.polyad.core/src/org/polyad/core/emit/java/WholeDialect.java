package org.polyad.core.emit.java;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Java's spelling of references, elements, fields and calls, once pointers are {@link
 * WholeReferences references}.
 */
final class WholeDialect extends JavaDialect {
  /** The address of a field, as this type, is its handle. */
  static final DataType.PointerTo HANDLE = Jvm.object("java.lang.invoke.VarHandle");

  private final WholeMembers members;
  private final Map<Variable, DataType.PointerTo> references = new HashMap<>();

  WholeDialect(JavaHelpers helpers, WholeMembers members) {
    super(helpers);
    this.members = members;
  }

  /** A new variable that holds the bits of a reference. */
  Variable reference(String name, DataType.PointerTo type, Span span) {
    Variable variable = Variable.scalar(name, Type.ULONG, span);
    references.put(variable, type);
    return variable;
  }

  @Override
  String typeOf(Variable variable) {
    return references.containsKey(variable)
        ? members.type(references.get(variable))
        : super.typeOf(variable);
  }

  @Override
  Expr zero(Variable variable) {
    return references.containsKey(variable)
        ? new Expr.Bits(new Address.Null(references.get(variable)))
        : super.zero(variable);
  }

  @Override
  public Optional<Text> own(Expr expr) {
    if (!(expr instanceof Expr.OfMemory memory)) {
      return super.own(expr);
    }
    return Optional.of(
        switch (memory) {
          case Expr.Fetch fetch -> place(fetch.place());
          case Expr.Bits bits -> address(bits.address());
          case Expr.Length length -> Text.atom(indexable(length.array()) + ".length");
          case Expr.Relation test ->
              new Text(
                  address(test.left()) + " " + test.op().symbol() + " " + address(test.right()),
                  Text.Level.COMPARISON);
          case Expr.Asked asked -> call(asked.helper(), asked.arguments());
          case Expr.SizeOf size -> throw new IllegalArgumentException("Java has no sizes");
          case Expr.OffsetOf offset -> throw new IllegalArgumentException("Java has no offsets");
        });
  }

  @Override
  Optional<String> effect(Stmt.OnMemory stmt) {
    return switch (stmt) {
      case Stmt.Call call ->
          Optional.of(call(call.callee().orElseThrow(), call.arguments()).code());
      case Stmt.Store(Place.Named(Cell field), Operand value, Span span)
          when members.isHidden(field) ->
          Optional.of(members.handle(field) + ".set(" + operand(value) + ")");
      case Stmt.Store(Place.Member member, Operand value, Span span) ->
          Optional.of(slot(member) + " = " + operand(value));
      case Stmt.Store(Place target, Address value, Span span) ->
          Optional.of(place(target) + " = " + address(value));
      default -> Optional.empty();
    };
  }

  private Text operand(Operand operand) {
    return operand instanceof Address address ? address(address) : value(operand.number());
  }

  private Text place(Place place) {
    return switch (place) {
      case Place.Pointee(Address.Moved moved) ->
          Text.atom(indexable(moved.base()) + "[" + index(moved.distance()) + "]");
      case Place.Pointee pointee -> Text.atom(indexable(pointee.address()) + "[0]");
      case Place.Named(Cell field) -> members.field(field);
      case Place.Member member ->
          Text.atom(slot(member)).after("(" + members.type(member.type()) + ") ");
      default -> throw new IllegalArgumentException("Java has no " + place);
    };
  }

  /**
   * What the steps of a loop share is an array of objects, which the run can log like any other.
   */
  private String slot(Place.Member member) {
    return indexable(member.owner().address()) + "[" + member.position() + "]";
  }

  private String indexable(Address array) {
    return address(array).atLeast(Text.Level.ATOM);
  }

  private Text address(Address address) {
    return switch (address) {
      case Address.Null none -> Text.atom("null");
      case Address.FromBits reference -> value(reference.bits());
      case Address.Stored stored -> place(stored.place());
      case Address.Of(Place.Named(Cell field)) -> Text.atom(members.key(field));
      case Address.Entry step -> Text.atom(members.reference(step.callee()));
      case Address.Converted(Address.Of(Place.Named(Cell field)), DataType.PointerTo type) ->
          Text.atom(members.handle(field));
      case Address.Converted(Address.Text text, DataType.PointerTo type) ->
          Text.atom(
              type.equals(Jvm.LETTER)
                  ? JavaLiterals.letter(text.characters())
                  : JavaLiterals.string(text.characters()));
      case Address.Converted converted ->
          converted.operand().type().target() instanceof DataType.Nothing
              ? address(converted.operand()).after("(" + members.type(converted.type()) + ") ")
              : address(converted.operand());
      case Address.Asked asked -> call(asked.helper(), asked.arguments());
      default -> throw new IllegalArgumentException("Java has no " + address);
    };
  }

  private Text call(Callee callee, List<Operand> given) {
    List<Text> arguments = given.stream().map(this::operand).toList();
    if (callee.nature() == Callee.Nature.ALLOCATES) {
      String type = members.type(callee.type().result());
      int first = type.indexOf('[');
      return new Text(
          "new "
              + type.substring(0, first)
              + arguments.stream().map(length -> "[" + length + "]").collect(Collectors.joining())
              + type.substring(first + 2 * arguments.size()),
          Text.Level.PREFIX);
    }
    if (callee.plain().equals(Jvm.CONCATENATION)) {
      return arguments.stream()
          .reduce((text, next) -> text.combine("+", Text.Level.SUM, next))
          .orElseThrow();
    }
    if (callee.home().equals(Home.Form.RECEIVER)) {
      return Text.call(
          arguments.getFirst().atLeast(Text.Level.ATOM) + "." + callee.name(),
          arguments.subList(1, arguments.size()));
    }
    return Text.call(
        callee.home().equals(Home.Form.CONSTRUCTOR)
            ? "new " + members.type(callee.type().result())
            : members.method(callee),
        arguments);
  }
}
