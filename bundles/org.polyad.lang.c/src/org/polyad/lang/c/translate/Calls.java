package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Environment;
import org.polyad.lang.c.common.MathCalls;
import org.polyad.lang.c.syntax.Syntax;

/** Finds what one call means. */
record Calls(Frame frame, IASTFunctionCallExpression source, boolean used) {
  /** ENOMEM. */
  private static final int NO_MEMORY = 12;

  Term lower() {
    IASTExpression function = frame.expressions.bare(source.getFunctionNameExpression());
    if (!(function instanceof IASTIdExpression id)
        || id.getName().resolveBinding() instanceof IVariable) {
      Address target = frame.expressions.value(function).address(frame.span(source));
      if (!(target.type().target() instanceof DataType.Code)) {
        throw Rejection.at(frame.span(source), "only a function can be called");
      }
      return call(target, new Site(frame, source, Syntax.subject(function)));
    }
    Functions functions = frame.translation.functions;
    Site site = new Site(frame, source, functions.symbol(id.getName()));
    return (Translation.INTRINSIC.contains(site.name())
            ? frame.statements.openMp.inquiry(site)
            : Optional.<Term>empty())
        .or(() -> new RuledCalls(site, id.getName()).byPragma().map(this::invoke))
        .or(
            () ->
                functions
                    .defined(id.getName())
                    .map(callee -> call(new Address.Entry(callee), site)))
        .or(
            () ->
                functions.hasDefault(id.getName())
                    ? Optional.<Term>empty()
                    : builtIn(site)
                        .or(
                            () ->
                                new RuledCalls(site, id.getName())
                                    .byLibrary(used)
                                    .map(this::invoke)))
        .orElseGet(() -> call(new Address.Entry(functions.undefined(id.getName())), site));
  }

  private Optional<Term> builtIn(Site site) {
    return new MathCalls<>(site)
        .lower()
        .map(Term::of)
        .or(() -> new ComplexNumbers(frame, site.span()).call(site))
        .or(() -> frame.statements.openMp.inquiry(site))
        .or(() -> special(site));
  }

  private Optional<Term> special(Site site) {
    Span span = site.span();
    Environment.refusal(site.name(), span)
        .filter(
            any ->
                !("fetestexcept".equals(site.name())
                    && Environment.onlyReports(
                        source, name -> frame.translation.functions.defined(name).isPresent())))
        .ifPresent(
            refusal -> {
              throw refusal;
            });
    return switch (site.name()) {
      case "__polyad_assert" -> Optional.of(assertion(site));
      case "__builtin_expect", "__builtin_assume_aligned" ->
          Optional.of(site.arguments(Math.max(1, site.count())).getFirst());
      case "__builtin_prefetch" -> Optional.of(site.arguments(site.count())).map(any -> Term.NONE);
      case "exit", "_Exit", "abort", "__builtin_trap", "__builtin_unreachable" -> {
        site.arguments(site.count());
        frame.add(
            new Require(
                Exprs.FALSE, "stopped by " + site.name() + " in line " + span.line(), span));
        yield Optional.of(Term.NONE);
      }
      case "__polyad_va_arg" -> {
        List<Term> arguments = site.arguments(2);
        yield Optional.of(
            invoke(
                Library.nextArgument(arguments.getLast().address(span).type().target()),
                List.of(frame.operand(arguments.getFirst(), span)),
                span));
      }
      case "bzero" -> {
        List<Term> arguments = site.arguments(2);
        yield Optional.of(
            invoke(
                Library.named("memset").orElseThrow(),
                List.of(
                    arguments.getFirst().address(span),
                    Operand.of(Integers.ZERO),
                    Operand.of(arguments.getLast().integer(span))),
                span));
      }
      case "bsearch" -> BinarySearch.ofReals(site);

      case "posix_memalign" -> Optional.of(allocateInto(site));
      case "__polyad_offsetof" ->
          Optional.of(Term.of(Sizes.offset(site.arguments(1).getFirst().address(span).pointee())));
      case "va_start" ->
          Optional.of(
              invoke(
                  Library.named("va_start").orElseThrow(),
                  // The body may work on a copy of the parameter that must be named here.
                  List.of(
                      frame.operand(site.arguments(2).getFirst(), span),
                      frame
                          .lastParameter
                          .orElseThrow(
                              () -> Rejection.at(span, "va_start needs a parameter to start from"))
                          .value()),
                  span));
      case "setjmp", "_setjmp", "sigsetjmp", "longjmp", "_longjmp", "siglongjmp" ->
          throw Rejection.at(
              span,
              site.name()
                  + " is not supported, since the derivative could not follow the jump back",
              "return a status instead");
      default -> Optional.empty();
    };
  }

  /** The pointer is stored as its own type, not as one to void. */
  private Term allocateInto(Site site) {
    Span span = site.span();
    List<Term> arguments = site.arguments(3);
    Place target = arguments.getFirst().address(span).unconverted().pointee();
    Term block =
        new Calls(frame, source, true)
            .invoke(
                Library.named("aligned_alloc").orElseThrow(),
                List.of(
                    Operand.of(arguments.get(1).integer(span)),
                    Operand.of(arguments.getLast().integer(span))),
                span);
    frame.write(target, block, span);
    return Term.of(Exprs.select(block.truth(span), Integers.ZERO, Exprs.integer(NO_MEMORY)));
  }

  private Term assertion(Site site) {
    IASTExpression condition = site.expression(0);
    String quoted = site.expression(1).toString();
    Piece<Expr> test = frame.capture(() -> frame.expressions.condition(condition));
    frame.translation.assertions.note(condition, test.statements());
    frame.addAll(test.statements());
    frame.add(
        new Require(
            test.value(),
            "assertion failed: "
                + quoted.substring(1, quoted.length() - 1).replaceAll("\\\\(.)", "$1"),
            site.span()));
    return Term.NONE;
  }

  private Term call(Address target, Site site) {
    Span span = site.span();
    DataType.Code type = (DataType.Code) target.type().target();
    int declared = type.parameters().size();
    boolean defined =
        target instanceof Address.Entry(Callee callee) && callee.nature() == Callee.Nature.DEFINED;
    // The system's own prototype converts its arguments, and an empty list may be that of old C.
    boolean system = target instanceof Address.Entry(Callee callee) && callee.home().system();
    List<Term> given =
        site.arguments(
            type.variadic() || declared == 0 && !defined
                ? Math.max(declared, site.count())
                : declared);
    List<Operand> arguments =
        IntStream.range(0, given.size())
            .mapToObj(
                at ->
                    frame.operand(
                        at < declared
                                && !(system && given.get(at).type() instanceof DataType.PointerTo)
                            ? frame.convert(
                                given.get(at),
                                withoutSizes(type.parameters().get(at), given.get(at)),
                                span)
                            : given.get(at),
                        span))
            .toList();
    if (!(target instanceof Address.Entry) && arguments.size() > declared && !type.variadic()) {
      List<Operand> promoted = arguments.stream().map(Calls::promoted).toList();
      return invoke(
          target.as(
              new DataType.Code(type.result(), promoted.stream().map(Operand::type).toList(), false)
                  .pointer()),
          promoted,
          span);
    }
    return invoke(
        target instanceof Address.Entry(Callee callee) && system
            ? new Address.Entry(Library.given(callee, arguments))
            : target,
        arguments,
        span);
  }

  /** As C passes a value where it knows no prototype. */
  private static Operand promoted(Operand value) {
    return value instanceof Operand.Number(Expr number)
        ? Operand.of(
            Exprs.cast(
                Exprs.common(number.type(), number.type().isReal() ? Type.DOUBLE : Type.INT),
                number))
        : value;
  }

  /** A pointer to rows whose length is the callee's business is passed as it is. */
  private static DataType withoutSizes(DataType parameter, Term argument) {
    for (DataType type =
            parameter instanceof DataType.PointerTo pointer ? pointer.target() : parameter;
        type instanceof DataType.ArrayOf array;
        type = array.element()) {
      if (array.extent().isEmpty()) {
        return argument.type() instanceof DataType.PointerTo given
                && given.readOnly() == ((DataType.PointerTo) parameter).readOnly()
            ? given
            : DataType.NOTHING.pointer();
      }
    }
    return parameter;
  }

  /** Its derivative needs a place for the result, used or not. */
  private Term invoke(RuledCalls.Wrapped call) {
    return new Calls(frame, source, true)
        .invoke(call.callee(), call.arguments(), frame.span(source));
  }

  private Term invoke(Callee callee, List<Operand> arguments, Span span) {
    return invoke(new Address.Entry(callee), arguments, span);
  }

  private Term invoke(Address target, List<Operand> arguments, Span span) {
    DataType type = ((DataType.Code) target.type().target()).result();
    String name =
        target instanceof Address.Entry(Callee callee) ? callee.name() + "_result" : "called";
    Optional<Place> result =
        !used || type instanceof DataType.Nothing
            ? Optional.empty()
            : Optional.of(frame.declare(name, type, span));
    frame.add(new Call(target, arguments, result, span));
    return result.map(place -> new Term.Object(place).read()).orElse(Term.NONE);
  }
}
