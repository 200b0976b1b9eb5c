package org.polyad.core.ir;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.source.Span;

/** An object of a {@link WholeProgram}, or a part of one. Unlike variables, places may overlap. */
public sealed interface Place {
  DataType type();

  /** A number that only its name reaches. Statements read and write it as a {@link Load}. */
  record Register(Variable variable) implements Place {
    @Override
    public DataType type() {
      return DataType.of(variable.type());
    }
  }

  /** A whole object. */
  record Named(Cell cell) implements Place {
    @Override
    public DataType type() {
      return cell.type();
    }
  }

  /** What a pointer refers to. */
  record Pointee(Address address) implements Place {
    @Override
    public DataType type() {
      return address.type().target();
    }
  }

  /** An element of an array, or a part of a complex number. */
  record Element(Place array, Expr index) implements Place {
    @Override
    public DataType type() {
      return array.type() instanceof DataType.ArrayOf of ? of.element() : array.type().leaf();
    }
  }

  /** A member of an aggregate, by its position. */
  record Member(Place owner, int position) implements Place {
    public DataType.Aggregate aggregate() {
      return (DataType.Aggregate) owner.type();
    }

    public DataType.Field field() {
      return aggregate().fields().get(position);
    }

    @Override
    public DataType type() {
      return field().type();
    }
  }

  /** A new local, in a register if it can be. */
  static Place local(String name, DataType type, boolean addressed, Span span) {
    return type instanceof DataType.Scalar scalar && !addressed
        ? new Register(Variable.scalar(name, scalar.type(), span))
        : new Cell(
                name,
                type,
                type instanceof DataType.PointerTo && !addressed
                    ? Cell.Kind.REGISTER
                    : Cell.Kind.STACK,
                span)
            .place();
  }

  /** The object, or the pointee, of which it is a part. */
  default Place whole() {
    return switch (this) {
      case Element element -> element.array().whole();
      case Member member -> member.owner().whole();
      default -> this;
    };
  }

  default boolean isRegister() {
    return this instanceof Register
        || this instanceof Named(Cell cell) && cell.kind() == Cell.Kind.REGISTER;
  }

  /** Whether its type forbids writing it. */
  default boolean isReadOnly() {
    return switch (this) {
      case Pointee pointee -> pointee.address().type().readOnly();
      case Element element -> element.array().isReadOnly();
      case Member member -> member.field().constant() || member.owner().isReadOnly();
      case Named named -> false;
      case Register register -> false;
    };
  }

  default Address address() {
    return this instanceof Pointee(Address address) ? address : new Address.Of(this);
  }

  /** What it holds. */
  default Operand value() {
    if (this instanceof Register(Variable variable)) {
      return new Operand.Number(Exprs.load(variable));
    }
    return switch (type()) {
      case DataType.Scalar scalar -> new Operand.Number(new Fetch(this));
      case DataType.PointerTo pointer -> new Address.Stored(this);
      default -> new Operand.Whole(this);
    };
  }

  /** The statement that gives it a value of its type. */
  default Stmt set(Operand value, Span span) {
    return this instanceof Register(Variable variable)
        ? new Assign(Exprs.load(variable), value.number(), span)
        : new Store(this, value, span);
  }

  /** The statement that brings a local into scope. */
  default Stmt declaration(Span span) {
    return this instanceof Register(Variable variable)
        ? new Declare(variable, span)
        : new Create(((Named) this).cell(), span);
  }

  /** The statements that bring a local into scope with a value. */
  default List<Stmt> definition(Operand value, Span span) {
    return List.of(declaration(span), set(value, span));
  }

  /** Adds a new local that holds a value to some code, and gives what is read from it. */
  static Operand kept(String name, Operand value, List<Stmt> code, Span span) {
    Place local = local(name, value.type(), false, Span.NONE);
    code.addAll(local.definition(value, span));
    return local.value();
  }

  /** A member of this aggregate, also through members without a name. */
  default Optional<Place> member(String name) {
    int count = type() instanceof DataType.Aggregate aggregate ? aggregate.fields().size() : 0;
    return IntStream.range(0, count)
        .mapToObj(at -> new Member(this, at))
        .flatMap(
            part ->
                part.field().name().equals(name)
                    ? Stream.<Place>of(part)
                    : part.field().name().isEmpty()
                        ? part.member(name).stream()
                        : Stream.<Place>empty())
        .findFirst();
  }

  /** The last name in it, after which temporaries can be called. */
  default String subject() {
    return switch (this) {
      case Register register -> register.variable().name();
      case Named named -> named.cell().name();
      case Element element -> element.array().subject();
      case Member member ->
          member.field().name().isEmpty() ? member.owner().subject() : member.field().name();
      case Pointee pointee ->
          switch (pointee.address().origin()) {
            case Address.Stored stored -> stored.place().subject();
            case Address.Of of -> of.place().subject();
            default -> "value";
          };
    };
  }
}
