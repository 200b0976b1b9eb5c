package org.polyad.lang.java;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Translates one call in a whole program: of a static method, of Math, or of the JDK's. */
final class Invocations {
  private final Frame frame;
  private final Values values;
  private final MethodInvocation call;
  private final IMethodBinding method;
  private final List<Expression> arguments;
  private final Span span;

  Invocations(Frame frame, MethodInvocation call) {
    this.frame = frame;
    this.values = new Values(frame);
    this.call = call;
    this.method =
        Optional.ofNullable(call.resolveMethodBinding()).orElseThrow(() -> Calls.unseen(call));
    this.arguments = Sources.nodes(call.arguments(), Expression.class);
    this.span = Sources.span(call);
  }

  /** Nothing for a method without a result. */
  Optional<Operand> value() {
    NewArrays arrays = new NewArrays(frame);
    if ("clone".equals(method.getName())
        && call.getExpression() != null
        && Trees.typeOf(call.getExpression()).isArray()) {
      Address source =
          (Address) frame.freeze("source", values.reference(call.getExpression()), span);
      return Optional.of(arrays.copyOf(source, Integers.ZERO, new Expr.Length(source), span));
    }
    switch (method.getDeclaringClass().getErasure().getQualifiedName() + "." + method.getName()) {
      case "java.lang.System.arraycopy" -> {
        List<Operand> given = frozen();
        if (!given.get(0).type().equals(given.get(2).type())
            || !DataTypes.own(arguments.getFirst()).isArray()) {
          throw Sources.error(
              call, "these are not two arrays of one type", "copy the elements in a loop");
        }
        arrays.copy(
            (Address) given.get(0),
            given.get(1).number(),
            (Address) given.get(2),
            given.get(3).number(),
            given.get(4).number(),
            span);
        return Optional.empty();
      }
      case "java.util.Arrays.fill" -> {
        fill(arrays, frozen());
        return Optional.empty();
      }
      case "java.util.Arrays.copyOf", "java.util.Arrays.copyOfRange" -> {
        List<Operand> given = frozen();
        Expr from = given.size() == 2 ? Integers.ZERO : given.get(1).number();
        return Optional.of(
            arrays.copyOf(
                (Address) given.getFirst(),
                from,
                Integers.minus(given.getLast().number(), from),
                span));
      }
      case "java.util.Objects.requireNonNull" -> {
        Address given = (Address) frozen().getFirst();
        frame
            .code()
            .add(
                new Stmt.Require(
                    new Expr.Relation(BinaryOp.NOT_EQUAL, given, new Address.Null(given.type())),
                    arguments.getFirst() + " is null",
                    span));
        return Optional.of(given);
      }
      default -> {
        return frame.code().sources().calledBy(call).map(this::defined).orElseGet(this::builtIn);
      }
    }
  }

  private void fill(NewArrays arrays, List<Operand> given) {
    Address array = (Address) given.getFirst();
    boolean whole = given.size() == 2;
    Expr from = whole ? Integers.ZERO : given.get(1).number();
    arrays.fill(
        array,
        from,
        whole ? new Expr.Length(array) : Integers.minus(given.get(2).number(), from),
        given.getLast(),
        span);
  }

  /** The arguments of a method on arrays. A null is one of the first one's elements. */
  private List<Operand> frozen() {
    return IntStream.range(0, arguments.size())
        .mapToObj(
            at -> {
              Expression argument = arguments.get(at);
              ITypeBinding declared = method.getParameterTypes()[at];
              ITypeBinding own = DataTypes.own(argument);
              DataType type =
                  DataTypes.of(
                      declared.isPrimitive()
                          ? declared
                          : own.isNullType() && DataTypes.own(arguments.getFirst()).isArray()
                              ? DataTypes.own(arguments.getFirst()).getComponentType()
                              : own,
                      argument);
              return frame.freeze("argument", values.of(argument, type), span);
            })
        .toList();
  }

  private Optional<Operand> defined(MethodDeclaration declaration) {
    Callee callee = frame.program().callee(declaration);
    return emit(frame, callee, evaluated(callee.type().parameters()), span);
  }

  /** Calls a procedure, and gives its result if it has one. */
  static Optional<Operand> emit(Frame frame, Callee callee, List<Operand> given, Span span) {
    Optional<Place> result =
        Optional.of(callee.type().result())
            .filter(type -> !(type instanceof DataType.Nothing))
            .map(type -> frame.temporary(callee.name(), type, span));
    frame.code().add(callee.call(result, span, given.toArray(Operand[]::new)));
    result.ifPresent(
        place -> {
          if (place instanceof Place.Register(Variable variable)) {
            frame.code().markStable(variable);
          }
        });
    return result.map(Place::value);
  }

  /** A variable number of arguments go into an array. */
  private List<Operand> evaluated(List<DataType> types) {
    int last = types.size() - 1;
    boolean packs =
        method.isVarargs()
            && !(arguments.size() == types.size()
                && DataTypes.own(arguments.getLast())
                    .isAssignmentCompatible(method.getParameterTypes()[last]));
    return values.inOrder(
        IntStream.rangeClosed(0, last)
            .<Supplier<Operand>>mapToObj(
                at ->
                    () ->
                        packs && at == last
                            ? new NewArrays(frame)
                                .holding(
                                    arguments.subList(last, arguments.size()),
                                    (DataType.PointerTo) types.get(at),
                                    span)
                            : values.of(arguments.get(at), types.get(at)))
            .toList(),
        span);
  }

  private Optional<Operand> builtIn() {
    if (!MathCalls.knows(method)) {
      return new JdkCalls(frame).call(call, method);
    }
    List<Operand> given =
        evaluated(
            Stream.of(method.getParameterTypes()).map(type -> DataTypes.of(type, call)).toList());
    return Optional.of(
        Operand.of(
            MathCalls.apply(frame.code(), call, given.stream().map(Operand::number).toList())));
  }
}
