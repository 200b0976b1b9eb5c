package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Bessel;
import org.polyad.lang.c.common.Environment;
import org.polyad.lang.c.common.MathCalls;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;

/** Finds what a call means, and inlines the functions that the user defines. */
final class Calls {
  /**
   * Marks a compiler's version of a library function. The built-ins that the library lacks keep it.
   */
  private static final String LIBRARY_PREFIX =
      "^__builtin_(?!trap|unreachable|expect|assume_aligned|prefetch|inf|huge_val)";

  /** A larger result gets a variable, so that nested calls do not grow into one huge expression. */
  private static final int LARGEST_RESULT = 64;

  private final Lowering lowering;
  private final Map<Subroutine, Uses> uses = new HashMap<>();

  Calls(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Looks a function over when it is first reached. */
  Uses uses(Subroutine function) {
    return uses.computeIfAbsent(
        function,
        reached -> {
          reached.unit().checkSyntax(reached.definition());
          OpenMp.check(reached);
          lowering.linker.check(reached);
          if (reached.isVariadic()) {
            throw Rejection.at(
                reached.unit().span(reached.nameNode()),
                reached.name() + " takes a variable number of arguments, which is not supported",
                "pass an array and its length");
          }
          if (Syntax.find(reached.definition(), IASTExpressionStatement.class).size()
              > SourceSize.STATEMENTS) {
            throw SourceSize.tooLong(reached.unit().span(reached.nameNode()));
          }
          return Uses.in(List.of(reached.definition().getBody()));
        });
  }

  /** Refuses to differentiate a weak default that another of the files replaces. */
  void checkNotReplaced(Subroutine function) {
    Linkage linkage = lowering.linker.linkage(function.name(), function.unit());
    Optional<Subroutine> linked =
        linkage.weak()
            ? lowering.linker.function(function.name(), linkage, function.unit())
            : Optional.empty();
    if (linked.isPresent()) {
      throw Rejection.at(
          lowering.span(function.nameNode()),
          function.name()
              + " is weak, and "
              + linked.get().unit().span(linked.get().nameNode()).file().name()
              + " replaces it",
          "differentiate that file");
    }
  }

  Value call(IASTFunctionCallExpression source, boolean used) {
    Span span = lowering.span(source);
    Piece<Pointer> callee = lowering.code.capture(() -> callee(source, span));
    lowering.code.addAll(callee.statements());
    Optional<Storage> known = lowering.memory.storage(callee.value().address());
    if (known.isEmpty()) {
      return lowering.dispatch.call(source, callee, used, name -> call(name, source, used));
    }
    if (known.get() instanceof Storage.Callable(IASTName name)) {
      return call(name, source, used);
    }
    throw Dispatch.unknown(span);
  }

  private Value call(IASTName name, IASTFunctionCallExpression source, boolean used) {
    Span span = lowering.span(source);
    String text = name.toString();
    TranslationUnit unit = lowering.program.unit(name);
    Linkage linkage = lowering.globals.linkage(name);
    Site site =
        new Site(lowering, source, linkage.symbol().replaceFirst(LIBRARY_PREFIX, ""), used, span);
    Optional<Directive> derivative = lowering.program.derivative(text, unit);
    if (derivative.isPresent()) {
      return lowering.externals.withDerivative(site, name, derivative.get());
    }
    return lowering
        .support
        .lower(site)
        .or(
            () ->
                lowering
                    .linker
                    .function(text, linkage, unit)
                    .map(function -> inline(function, site)))
        .or(
            () ->
                Optional.of(name)
                    .filter(weak -> lowering.linker.hasDefault(text))
                    .map(weak -> lowering.externals.withoutDerivative(site, weak)))
        .or(() -> new MathCalls<>(site).lower().map(Numeric::new))
        .or(
            () ->
                Environment.refusal(site.name(), span)
                    .<Value>map(
                        refusal -> {
                          throw refusal;
                        }))
        .or(() -> new BlockCalls(site).lower())
        .or(() -> lowering.heap.lower(site))
        .or(() -> new LibraryCalls(site).lower())
        .or(() -> RuledCalls.lower(site, name))
        // A y1 that the user declares is more likely their own than Bessel's.
        .or(
            () ->
                lowering.globals.declarators(name).isEmpty()
                    ? Bessel.named(site.name()).map(function -> bessel(function, site))
                    : Optional.empty())
        .orElseGet(() -> lowering.externals.withoutDerivative(site, name));
  }

  private Pointer callee(IASTFunctionCallExpression source, Span span) {
    if (!(lowering.expressions.value(source.getFunctionNameExpression()) instanceof Pointer pointer
        && pointer.target() instanceof CType.Code)) {
      throw Rejection.at(span, "only a function can be called");
    }
    return pointer;
  }

  private Value inline(Subroutine function, Site site) {

    lowering.code.count(true, site::span);
    Frame frame = new Frame(function, uses(function), lowering.frame().callsTo(site.source()));
    List<IASTDeclarator> parameters = function.parameters();
    List<Value> arguments = site.arguments(parameters.size());
    return lowering.code.nested(
        site::span,
        () ->
            lowering.within(
                frame,
                site.span(),
                () -> {
                  for (int at = 0; at < parameters.size(); at++) {
                    IASTDeclarator parameter = parameters.get(at);
                    lowering.declarations.initialise(
                        Declarators.name(parameter),
                        Types.adjusted(lowering.types.of(parameter)),
                        arguments.get(at),
                        true,
                        site.span());
                  }
                  Value result = result(function, site);
                  return result instanceof Numeric(Expr value) && Exprs.size(value) > LARGEST_RESULT
                      ? new Numeric(
                          lowering.code.temporary(function.name() + "_result", value, site.span()))
                      : result;
                }));
  }

  private Value result(Subroutine function, Site site) {
    CType type = lowering.types.result(function.definition().getDeclarator());
    if (type instanceof CType.Nothing || !site.used()) {
      body(Optional.empty());
      return Value.NONE;
    }
    List<IASTStatement> statements = Syntax.statements(function.definition().getBody());
    if (Syntax.find(function.definition(), IASTReturnStatement.class).size() == 1
        && statements.getLast() instanceof IASTReturnStatement last
        && last.getReturnValue() != null
        && !(type instanceof CType.Struct
            && !(last.getReturnValue() instanceof IASTIdExpression
                || last.getReturnValue() instanceof IASTTypeIdInitializerExpression))) {
      lowering.statements.sequence(statements.subList(0, statements.size() - 1));
      lowering.frame().targets.gotos().finish();
      return lowering.operators.convert(
          lowering.expressions.value(last.getReturnValue()), type, lowering.span(last));
    }
    Piece<Place> call =
        lowering.code.capture(
            () -> {
              Place result =
                  lowering.accesses.declare(function.name() + "_result", type, false, site.span());
              body(Optional.of(result));
              return result;
            });
    Optional<Expr> choice =
        lowering
            .accesses
            .privateScalar(call.value())
            .filter(result -> !result.type().isReal())
            .flatMap(
                result ->
                    asExpression(call.statements().subList(1, call.statements().size()), result));
    if (choice.isPresent()) {
      return new Numeric(choice.get());
    }
    lowering.code.addAll(call.statements());
    return lowering.accesses.read(call.value(), site.span());
  }

  /**
   * A body that only chooses between values, such as that of min or clamp, as one expression that
   * can be a bound.
   */
  private static Optional<Expr> asExpression(List<Stmt> body, Variable result) {
    if (body.isEmpty()) {
      return Optional.empty();
    }
    List<Stmt> rest = body.subList(1, body.size());
    return switch (body.getFirst()) {
      case Assign assign when assign.target().variable().equals(result) ->
          Optional.of(assign.value());
      case Exitable block when rest.isEmpty() -> asExpression(block.body(), result);
      case If branch when !branch.whenTrue().isEmpty() ->
          asExpression(branch.whenTrue(), result)
              .flatMap(
                  first ->
                      asExpression(branch.whenFalse().isEmpty() ? rest : branch.whenFalse(), result)
                          .map(second -> Exprs.select(branch.condition(), first, second)));
      default -> Optional.empty();
    };
  }

  /** Lowers the body of the present call. */
  void body(Optional<Place> result) {
    Frame frame = lowering.frame();
    frame.result = result;
    List<Stmt> body =
        lowering.code.block(
            () ->
                lowering.statements.sequence(
                    Syntax.statements(frame.function.definition().getBody())));
    frame.targets.gotos().finish();
    lowering.code.addAll(
        Exits.catching(frame.targets.returned(), body, lowering.span(frame.function.nameNode())));
  }

  private Value bessel(Bessel function, Site site) {
    List<Expr> arguments = function.converted(site.numbers(function.parameters().size()));
    Load result = lowering.code.declare(site.name() + "_result", Type.DOUBLE, site.span());
    lowering.code.add(function.call(arguments, Optional.of(result), site.span()));
    return new Numeric(result);
  }
}
