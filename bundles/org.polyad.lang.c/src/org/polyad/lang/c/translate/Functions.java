package org.polyad.lang.c.translate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;

/** Finds what the name of a function stands for, and translates each definition that is reached. */
final class Functions {
  /**
   * Marks a compiler's version of a library function. The built-ins that the library lacks keep it.
   */
  private static final String LIBRARY_PREFIX =
      "^__builtin_(?!c[lt]z|popcount|parity|ffs|trap|unreachable|expect|assume_aligned|prefetch|inf|huge_val)";

  private final Translation translation;
  private final Map<Subroutine, Callee> defined = new LinkedHashMap<>();
  private final Deque<Subroutine> pending = new ArrayDeque<>();
  private final Map<String, Callee> undefined = new HashMap<>();
  private final Map<Callee, Lender> offered = new LinkedHashMap<>();
  private final List<Optional<Expr>> counts = new ArrayList<>();

  Functions(Translation translation) {
    this.translation = translation;
  }

  /** The function, and then all that it may call. */
  List<Subprogram> reachedFrom(Subroutine entry) {
    List<Subprogram> done = new ArrayList<>();
    callee(entry);
    while (!pending.isEmpty()) {
      while (!pending.isEmpty()) {
        Subroutine function = pending.remove();
        int before = done.size();
        translation.attempt(() -> done.add(translate(function, function.equals(entry))));
        if (done.size() == before && !function.equals(entry)) {
          done.add(emptied(function));
        }
      }
      offer(done, entry);
    }
    return done;
  }

  /** The first extents that the parameters of the function that was asked for are declared with. */
  List<Optional<Expr>> counts() {
    return counts;
  }

  Map<Callee, Lender> offered() {
    return offered;
  }

  int reached() {
    return defined.size();
  }

  boolean isReached(Subroutine function) {
    return defined.containsKey(function);
  }

  /** A pointer from outside may lead to any function of its type that the files can hand out. */
  private void offer(List<Subprogram> done, Subroutine entry) {
    List<DataType.Code> called =
        done.stream()
            .flatMap(subprogram -> Stmts.all(subprogram.body()).stream())
            .flatMap(
                stmt ->
                    stmt instanceof Call call && call.callee().isEmpty()
                        ? Stream.of(call.type())
                        : Stream.empty())
            .distinct()
            .toList();
    if (called.isEmpty()) {
      return;
    }
    offer(
        called,
        Stream.concat(callee(entry).type().parameters().stream(), translation.residents.open())
            .toList(),
        function -> !function.equals(entry) && (function.isExported() || isAddressed(function)));
    offer(
        called,
        translation.residents.changeable().toList(),
        function -> !function.equals(entry) && isAddressed(function));
  }

  private void offer(
      List<DataType.Code> called, List<DataType> doors, Predicate<Subroutine> isAvailable) {
    List<DataType.Code> open =
        called.stream()
            .filter(type -> doors.stream().anyMatch(door -> door.reaches(type::fits)))
            .toList();
    Map<Subroutine, DataType> available = new LinkedHashMap<>();
    translation
        .units()
        .filter(any -> !open.isEmpty())
        .flatMap(unit -> unit.functions().stream())
        .filter(isAvailable)
        .forEach(function -> type(function).ifPresent(type -> available.put(function, type)));
    open.stream()
        .flatMap(type -> type.admitted(available.keySet(), available::get).stream())
        .forEach(
            function ->
                offered.put(
                    callee(function), translation.residents.mentions(function.unit()).lender()));
  }

  private boolean isAddressed(Subroutine function) {
    return translation.residents.mentions(function.unit()).isAddressed(function);
  }

  private Optional<DataType> type(Subroutine function) {
    try {
      return Optional.of(
          Frame.outermost(translation).types.unsized(function.definition().getDeclarator()).type());
    } catch (Rejection noPointerHasThisType) {
      return Optional.empty();
    }
  }

  private Linkage linkage(IASTName name) {
    return translation.linker.linkage(name.toString(), translation.program.unit(name));
  }

  /** The name of a function as the library has it. */
  String symbol(IASTName name) {
    return linkage(name).symbol().replaceFirst(LIBRARY_PREFIX, "");
  }

  boolean hasDefault(IASTName name) {
    return linkage(name).weak() && translation.linker.hasDefault(name.toString());
  }

  /** Nothing if no file defines it for certain. */
  Optional<Callee> defined(IASTName name) {
    TranslationUnit unit = translation.program.unit(name);
    if (translation.program.derivative(name.toString(), unit).isPresent()) {
      throw Rejection.at(
          translation.span(name),
          "the derivatives that a pragma names for "
              + name
              + " cannot be reached through a pointer in a program that is not inlined",
          "take the address of a function that calls it");
    }
    return translation.linker.function(name.toString(), linkage(name), unit).map(this::callee);
  }

  /**
   * For a name that is used as a value. One of math.h gets a body, so that it can be
   * differentiated.
   */
  Callee any(IASTName name) {
    return defined(name)
        .or(
            () ->
                MathProcedures.named(symbol(name), translation.span(name))
                    .map(translation::provided))
        .orElseGet(() -> undefined(name));
  }

  Callee undefined(IASTName name) {
    String symbol = symbol(name);
    if (!undefined.containsKey(symbol)) {
      undefined.put(symbol, Library.named(symbol).orElseGet(() -> declared(name, symbol)));
    }
    return undefined.get(symbol);
  }

  private Callee declared(IASTName name, String symbol) {
    TranslationUnit unit = translation.program.unit(name);
    String text = name.toString();
    unit.checkNotLost(text);
    IASTDeclarator declarator =
        Stream.concat(
                translation.residents.declarators(name).stream(),
                unit.function(text).stream().map(function -> function.definition().getDeclarator()))
            .max(Comparator.comparingInt(one -> Declarators.parameters(one).size()))
            .orElseThrow(
                () ->
                    Rejection.at(
                        translation.span(name),
                        text.startsWith("omp_")
                            ? text
                                + " makes the result depend on the threads, which Polyad arranges itself"
                            : text
                                + " is neither declared nor a library function that Polyad knows"
                                + unit.missingHeaders(),
                        "declare it, and give the file that defines it as well"));
    if (Declarators.isStatic(declarator)
        || !(Frame.outermost(translation).types.unsized(declarator).type()
            instanceof DataType.Code type)) {
      throw Rejection.at(
          translation.span(name), text + " is static, and is not defined", "define it");
    }
    Callee.Nature nature =
        translation.linker.isStateless(text, unit)
            ? Callee.Nature.STATELESS
            : translation.linker.touchesNoGlobals(text, unit)
                ? Callee.Nature.CONTAINED
                : Callee.Nature.UNSEEN;
    return new Callee(symbol, type, nature, translation.homes.ofFunction(declarator), true);
  }

  private Callee callee(Subroutine function) {
    if (!defined.containsKey(function)) {
      IASTDeclarator declarator = function.definition().getDeclarator();
      defined.put(
          function,
          new Callee(
              function.name(),
              (DataType.Code) Frame.outermost(translation).types.unsized(declarator).type(),
              Callee.Nature.DEFINED,
              translation.homes.ofFunction(declarator),
              function.isExported()));
      pending.add(function);
    }
    return defined.get(function);
  }

  private Subprogram translate(Subroutine function, boolean entry) {
    function.unit().checkSyntax(function.definition());
    translation.linker.check(function);
    translation.attempt(() -> translation.exempt.addAll(function.exemptions().stretches()));
    Callee callee = callee(function);
    Span span = translation.span(function.nameNode());
    Frame frame =
        new Frame(
            translation, Optional.of(callee), Uses.in(List.of(function.definition().getBody())));
    DataType type = callee.type().result();
    frame.result =
        type instanceof DataType.Nothing
            ? Optional.empty()
            : Optional.of(Place.local("result", type, false, Span.NONE));
    frame.tangle = Tangles.of(function.definition());
    List<Place> parameters = new ArrayList<>();
    List<Stmt> body =
        frame.block(
            () -> {
              parameters.addAll(parameters(function, frame, entry));
              frame.statements.sequence(Syntax.statements(function.definition().getBody()));
            });
    translation.attempt(frame.targets.gotos()::finish);
    boolean jumps =
        !Syntax.find(function.definition(), IASTLabelStatement.class).isEmpty()
            || !Syntax.find(function.definition(), IASTSwitchStatement.class).isEmpty();
    List<Stmt> ordered = jumps ? withDeclarationsFirst(body) : body;
    return new Subprogram(
        callee,
        parameters,
        frame.result,
        Exits.catching(
            frame.targets.returned(),
            frame.tangle.map(tangle -> tangle.resolve(ordered)).orElse(ordered),
            span),
        span);
  }

  /** Stands for a function that is an obstacle as a whole, so that the others can be found. */
  private Subprogram emptied(Subroutine function) {
    Callee callee = callee(function);
    Function<DataType, Place> place = type -> Place.local("unused", type, false, Span.NONE);
    return new Subprogram(
        callee,
        callee.type().parameters().stream().map(place).toList(),
        Optional.of(callee.type().result())
            .filter(type -> !(type instanceof DataType.Nothing))
            .map(place),
        List.of(),
        translation.span(function.nameNode()));
  }

  /** A jump may pass a declaration. One whose size is computed stays, since C forbids that jump. */
  private static List<Stmt> withDeclarationsFirst(List<Stmt> body) {
    Predicate<Stmt> moves =
        stmt -> stmt instanceof Declare || stmt instanceof Create && Stmts.readBy(stmt).isEmpty();
    return Stmts.concat(
        Stmts.all(body).stream().filter(moves).toList(),
        Stmts.rewrite(body, stmt -> moves.test(stmt) ? List.of() : List.of(stmt)));
  }

  /** An integer that an extent may name keeps its value, so the body changes a copy. */
  private List<Place> parameters(Subroutine function, Frame frame, boolean entry) {
    List<Place> parameters = new ArrayList<>();
    List<Runnable> copies = new ArrayList<>();
    for (IASTDeclarator declarator : function.parameters()) {
      IASTName name = Declarators.name(declarator);
      IBinding binding = name.resolveBinding();
      Span span = translation.span(name);
      DataType type =
          frame.types.ofParameter(
              declarator,
              size ->
                  Optional.of(
                      extent(size, frame)
                          .orElseThrow(
                              () ->
                                  Rejection.at(
                                      span,
                                      "the extents of "
                                          + name
                                          + " must be expressions of integer parameters",
                                      "pass the length of a row as a parameter"))));
      if (entry) {
        counts.add(Types.firstExtent(declarator).flatMap(size -> extent(size, frame)));
      }
      boolean addressed = frame.uses.addressed().contains(binding);
      boolean copied =
          addressed && !(type instanceof DataType.Aggregate || type instanceof DataType.Complex)
              || type instanceof DataType.Scalar && !type.isReal() && !frame.uses.leaves(binding);
      Place parameter = Place.local(name.toString(), type, false, span);
      parameters.add(parameter);
      frame.lastParameter = Optional.of(parameter);
      frame.names.put(binding, () -> parameter);
      if (copied) {
        copies.add(
            () -> {
              Place copy = Place.local(name.toString(), type, addressed, span);
              frame.add(copy.declaration(span));
              frame.add(copy.set(parameter.value(), span));
              frame.names.put(binding, () -> copy);
            });
      }
    }
    copies.forEach(Runnable::run);
    return parameters;
  }

  private static Optional<Expr> extent(IASTExpression size, Frame frame) {
    Piece<Expr> extent = frame.capture(() -> frame.expressions.integer(size));
    OptionalLong constant = Sizes.constant(extent.value());
    return constant.isPresent()
        ? Optional.of(Exprs.integer(constant.getAsLong()))
        : Optional.of(extent.value())
            .filter(
                value ->
                    extent.statements().isEmpty()
                        && !Exprs.contains(
                            value, part -> part instanceof Expr.OfMemory || part.type().isReal()));
  }
}
