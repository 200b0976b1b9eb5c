package org.polyad.lang.java;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ClassInstanceCreation;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.Name;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.source.Span;

/**
 * Translates the calls of the JDK that are simply run: strings, printing, clocks and random
 * numbers. None of these classes keeps an array or calls the program back. The compiler refuses a
 * call through which a derivative would have to pass.
 */
record JdkCalls(Frame frame) {
  private static final Pattern TEXT =
      Pattern.compile(
          "java\\.(lang\\.(String|StringBuilder)|io\\.Print(Stream|Writer)|util\\.(Locale|logging\\.(Logger|Level)))");
  private static final Pattern RANDOM =
      Pattern.compile(
          "java\\.util\\.((Splittable|concurrent\\.ThreadLocal)?Random|random\\.RandomGenerator)");
  private static final Pattern STATIC =
      Pattern.compile(
          "java\\.(lang\\.((Strict)?Math|Double|Float|Integer|Long|Boolean)\\..*|util\\.Arrays\\..*"
              + "|lang\\.System\\.(nanoTime|currentTimeMillis|lineSeparator|getProperty|getenv|exit))");

  /** The methods that write to an array which they are given. */
  private static final Pattern WRITERS = Pattern.compile("sort|parallelSort");

  /** Whether its instances hold no number that has a derivative. */
  static boolean isPassive(ITypeBinding type) {
    return Stream.of(TEXT, RANDOM)
        .anyMatch(names -> names.matcher(type.getQualifiedName()).matches());
  }

  static Address string(String text) {
    return new Address.Converted(new Address.Text(text), Jvm.STRING);
  }

  Optional<Operand> call(MethodInvocation call, IMethodBinding method) {
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    Expression receiver = call.getExpression();
    ITypeBinding owner =
        isStatic || receiver == null ? method.getDeclaringClass() : Trees.typeOf(receiver);
    boolean known =
        isStatic
            ? (receiver == null || receiver instanceof Name)
                && (isPassive(owner)
                    || STATIC.matcher(owner.getQualifiedName() + "." + method.getName()).matches())
            : receiver != null && isPassive(owner);
    if (!known
        || method.getExceptionTypes().length > 0
            && Stream.of(method.getExceptionTypes()).anyMatch(JdkCalls::isChecked)) {
      throw Calls.unseen(call);
    }
    List<Operand> given =
        arguments(
            Stream.concat(
                    isStatic || receiver == null ? Stream.empty() : Stream.of(receiver),
                    Sources.nodes(call.arguments(), Expression.class).stream())
                .toList(),
            Sources.span(call));
    DataType.Code type =
        code(
            DataTypes.of(method.getReturnType(), call),
            given,
            WRITERS.matcher(method.getName()).matches());
    Callee callee =
        new Callee(
            method.getName(),
            type,
            natureOf(owner, method),
            isStatic
                ? Jvm.member(owner.getQualifiedName(), owner.getBinaryName(), false)
                : Home.Form.RECEIVER,
            false);
    return Invocations.emit(frame, callee, given, Sources.span(call));
  }

  private static boolean isChecked(ITypeBinding thrown) {
    return Stream.iterate(thrown, Objects::nonNull, ITypeBinding::getSuperclass)
        .noneMatch(type -> "java.lang.RuntimeException".equals(type.getQualifiedName()));
  }

  /** A number that becomes text or bits may be read back from those, anywhere. */
  private static Callee.Nature natureOf(ITypeBinding owner, IMethodBinding method) {
    if (RANDOM.matcher(owner.getQualifiedName()).matches()
        || method.getParameterTypes().length == 0 && !isPassive(owner)) {
      return Callee.Nature.CONTAINED;
    }
    boolean numeric =
        !isPassive(owner)
            && !method.getName().contains("Bits")
            && !method.getName().contains("Float16")
            && !method.getName().startsWith("float16")
            && Stream.concat(
                    Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
                .allMatch(type -> (type.isArray() ? type.getElementType() : type).isPrimitive());
    return numeric
        ? Callee.Nature.STATELESS
        : method.getReturnType().getName().matches("double|float")
            ? Callee.Nature.READS_TEXT
            : Callee.Nature.WRITES_TEXT;
  }

  Operand construct(ClassInstanceCreation creation) {
    IMethodBinding constructor = creation.resolveConstructorBinding();
    if (constructor == null
        || creation.getAnonymousClassDeclaration() != null
        || Stream.of(constructor.getExceptionTypes()).anyMatch(JdkCalls::isChecked)) {
      throw Expressions.object(creation);
    }
    ITypeBinding type = Trees.typeOf(creation);
    List<Operand> given =
        arguments(Sources.nodes(creation.arguments(), Expression.class), Sources.span(creation));
    return Invocations.emit(
            frame,
            new Callee(
                "object",
                code(DataTypes.of(creation), given, false),
                natureOf(type, constructor),
                Home.Form.CONSTRUCTOR,
                false),
            given,
            Sources.span(creation))
        .orElseThrow();
  }

  private static DataType.Code code(DataType result, List<Operand> given, boolean writes) {
    return new DataType.Code(
        result,
        given.stream()
            .map(argument -> writes ? argument.type() : readOnly(argument.type()))
            .toList(),
        false);
  }

  private static DataType readOnly(DataType type) {
    return type instanceof DataType.PointerTo pointer
        ? new DataType.PointerTo(readOnly(pointer.target()), true)
        : type;
  }

  private List<Operand> arguments(List<Expression> arguments, Span span) {
    return new Values(frame)
        .inOrder(
            arguments.stream()
                .<Supplier<Operand>>map(argument -> () -> argument(argument))
                .toList(),
            span);
  }

  /** It keeps its own type, so that Java chooses the same overload. */
  Operand argument(Expression argument) {
    if (argument.resolveConstantExpressionValue() instanceof Character letter) {
      return new Address.Converted(new Address.Text(letter.toString()), Jvm.LETTER);
    }
    return new Values(frame).of(argument, DataTypes.of(argument));
  }

  /** Numbers in front of the first string are added, and not joined. */
  Operand concatenate(InfixExpression chain) {
    return join(
        arguments(
            Stream.concat(
                    Stream.of(chain.getLeftOperand(), chain.getRightOperand()),
                    Sources.nodes(chain.extendedOperands(), Expression.class).stream())
                .toList(),
            Sources.span(chain)),
        Sources.span(chain));
  }

  Operand join(List<Operand> parts, Span span) {
    return Invocations.emit(frame, Jvm.CONCATENATION, parts, span).orElseThrow();
  }
}
