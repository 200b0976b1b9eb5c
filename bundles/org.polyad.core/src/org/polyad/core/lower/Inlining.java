package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Rewriter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/** Puts the bodies of some procedures in the place of their calls. */
public final class Inlining {
  /** A larger body keeps its calls, so that the output grows with the source. */
  private static final int LARGEST = 24;

  /** Through one allocator's body all the program's blocks would be one, so it may be larger. */
  private static final int LARGEST_ALLOCATOR = 120;

  private final Map<Callee, Subprogram> bodies = new HashMap<>();
  private final Set<Callee> recursive;
  private final Predicate<Subprogram> wanted;
  private final Map<Callee, Subprogram> done = new HashMap<>();

  private final Exemptions exempt;

  private Inlining(WholeProgram program, Exemptions exempt, Predicate<Subprogram> wanted) {
    this.exempt = exempt;
    program.subprograms().forEach(subprogram -> bodies.put(subprogram.callee(), subprogram));
    this.recursive = new CallGraph(program).recursive();
    this.wanted = wanted;
  }

  /**
   * Inlines the small procedures that take or give memory of any type, such as a wrapper of malloc.
   * Through one body, all their callers' data would count as one region.
   */
  public static WholeProgram ofUntyped(WholeProgram program, Exemptions exempt) {
    Inlining pass =
        new Inlining(
            program,
            exempt,
            subprogram ->
                Stream.concat(subprogram.result().stream(), subprogram.parameters().stream())
                        .map(Place::type)
                        .anyMatch(Inlining::isUntyped)
                    && Stmts.all(subprogram.body()).stream()
                        .anyMatch(
                            stmt ->
                                stmt instanceof Call call
                                    && call.nature().compareTo(Callee.Nature.ALLOCATES) >= 0));
    return CallGraph.pruned(program.map(pass::expanded));
  }

  private static boolean isUntyped(DataType type) {
    return type instanceof DataType.PointerTo pointer
        && (pointer.target() instanceof DataType.Nothing || isUntyped(pointer.target()));
  }

  private Subprogram expanded(Subprogram subprogram) {
    if (!done.containsKey(subprogram.callee())) {
      done.put(
          subprogram.callee(),
          subprogram.withBody(
              Stmts.rewrite(
                  subprogram.body(),
                  stmt ->
                      stmt instanceof Call call && !exempt.covers(call.span())
                          ? inlined(call).orElse(List.of(stmt))
                          : List.of(stmt))));
    }
    return done.get(subprogram.callee());
  }

  private Optional<List<Stmt>> inlined(Call call) {
    return call.callee()
        .filter(callee -> !recursive.contains(callee) && !callee.type().variadic())
        .map(bodies::get)
        .map(this::expanded)
        .filter(
            body ->
                Stmts.all(body.body()).size()
                        <= (body.result().map(Place::type).filter(Inlining::isUntyped).isPresent()
                            ? LARGEST_ALLOCATOR
                            : LARGEST)
                    && wanted.test(body)
                    && hasConstantTypes(body))
        .map(body -> copy(body, call, argument -> false));
  }

  /** A copy would have to rename the variables in its types. */
  static boolean hasConstantTypes(Subprogram subprogram) {
    List<Expr> extents = new ArrayList<>();
    subprogram.parameters().forEach(parameter -> extents.addAll(parameter.type().extents()));
    Operands.walk(subprogram.body(), operand -> extents.addAll(operand.type().extents()));
    Stmts.walk(
        subprogram.body(),
        stmt -> extents.addAll(stmt instanceof Create ? Stmts.operands(stmt) : List.of()));
    return extents.stream().allMatch(IntConst.class::isInstance);
  }

  /**
   * The body for one call, with locals of its own.
   *
   * @param isStable whether an argument keeps its value, so that it can stand for a parameter that
   *     does
   */
  static List<Stmt> copy(Subprogram callee, Call call, Predicate<Operand> isStable) {
    Set<Place> assigned =
        Stmts.all(callee.body()).stream()
            .flatMap(stmt -> Flows.target(stmt).stream())
            .collect(Collectors.toSet());
    Map<Place, Operand> given = new HashMap<>();
    Map<Place, Place> locals = new HashMap<>();
    UnaryOperator<Place> renamed =
        place ->
            place instanceof Place.Register
                    || place instanceof Place.Named(Cell cell) && cell.kind() != Cell.Kind.RESIDENT
                ? locals.computeIfAbsent(
                    place,
                    own -> Place.local(own.subject(), own.type(), !own.isRegister(), Span.NONE))
                : place;
    Map<Label, Label> labels = new HashMap<>();
    UnaryOperator<Label> relabelled =
        label -> labels.computeIfAbsent(label, own -> new Label(own.name()));
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < callee.parameters().size(); at++) {
      Place own = callee.parameters().get(at);
      Place parameter = renamed.apply(own);
      Operand argument = call.arguments().get(at);
      if (own.isRegister() && !assigned.contains(own) && isStable.test(argument)) {
        given.put(parameter, argument);
      } else {
        code.addAll(
            List.of(parameter.declaration(call.span()), parameter.set(argument, call.span())));
      }
    }
    Optional<Place> result = callee.result().map(renamed);
    result.ifPresent(own -> code.add(own.declaration(call.span())));
    code.addAll(
        Stmts.rewrite(
            Rewriter.substitute(Rewriter.everywhere(callee.body(), renamed), given),
            stmt ->
                List.of(
                    switch (stmt) {
                      case Exit exit -> new Exit(relabelled.apply(exit.label()), stmt.span());
                      case Exitable block ->
                          new Exitable(relabelled.apply(block.label()), block.body(), stmt.span());
                      default -> stmt;
                    })));
    call.result()
        .ifPresent(target -> code.add(target.set(result.orElseThrow().value(), call.span())));
    return code;
  }
}
