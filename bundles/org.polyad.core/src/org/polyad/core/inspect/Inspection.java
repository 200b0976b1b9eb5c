package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.driver.Compiler;
import org.polyad.core.driver.Draft;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Rectangles;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.report.NeededValue;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * A function beside its adjoint, as it is before any gather.
 *
 * @param source the function as its front end gave it
 * @param adjoint missing if there can be none, and then a remark says why
 */
public record Inspection(
    Procedure source,
    Model original,
    Optional<Model> adjoint,
    ActivityFacts activity,
    List<VariableFacts> variables,
    List<NeededValue> values,
    List<BlockGraph> blocks,
    Tiles tiles,
    List<String> remarks) {
  /** Whatever the request's mode, the adjoint is inspected, and without checkpoints. */
  public static Inspection of(Procedure source, Request request) {
    Rectangles rows = new Rectangles(source);
    Procedure seen = rows.rectangular();
    Procedure marked = seen.withBody(Origins.mark(seen.body()));
    List<String> remarks = new ArrayList<>();
    rows.assumed()
        .forEach(
            matrix -> remarks.add("This takes the rows of " + matrix + " to have one length."));
    Optional<Draft> draft = Optional.empty();
    try {
      draft = Optional.of(Compiler.draft(marked, inMode(request, Request.Mode.ADJOINT)));
    } catch (Rejection rejection) {
      remarks.add("There is no adjoint: " + rejection.getMessage() + ".");
    }
    Draft known =
        draft.orElseGet(() -> Compiler.draft(marked, inMode(request, Request.Mode.PRIMAL)));
    Solver solver = known.solver().assuming(extentsAreCounts(source));
    Model original = ModelBuilder.original(known.original(), solver, remarks);
    Optional<Model> adjoint =
        draft.map(found -> ModelBuilder.adjoint(found, original, solver, remarks));
    return new Inspection(
        source,
        original,
        adjoint,
        ActivityFacts.of(source, request),
        known.variables(),
        known.values(),
        known.blocks(),
        new Tiles(known, request),
        remarks.stream().distinct().toList());
  }

  /** For a program that is not inlined, and so has no one body to make a model of. */
  public static Inspection ofOutline(Procedure source, Request request) {
    Inspection empty =
        of(source.withBody(List.of()), request.choosing(Optional.empty(), Optional.empty()));
    return new Inspection(
        empty.source,
        empty.original,
        Optional.empty(),
        empty.activity,
        List.of(),
        List.of(),
        List.of(),
        empty.tiles,
        List.of("There are no models of the loops, because the program is not inlined."));
  }

  private static Request inMode(Request request, Request.Mode mode) {
    boolean adjoint = mode == Request.Mode.ADJOINT;
    return new Request(
        mode,
        request.name(),
        request.wrt().filter(any -> adjoint),
        request.of().filter(any -> adjoint),
        adjoint && request.gradientOnly(),
        request.parallel(),
        OptionalInt.empty(),
        request.extents(),
        request.budget());
  }

  private static List<Expr> extentsAreCounts(Procedure procedure) {
    return procedure.parts().stream()
        .flatMap(part -> part.variable().knownExtents().stream())
        .distinct()
        .map(extent -> Exprs.binary(BinaryOp.GREATER_EQUAL, extent, Integers.ZERO))
        .toList();
  }

  /** With the blocks of another derivative than the adjoint. */
  public Inspection with(List<BlockGraph> others) {
    return new Inspection(
        source, original, adjoint, activity, variables, values, others, tiles, remarks);
  }

  /** The original, and then any adjoint. */
  public List<Model> models() {
    return Stream.concat(Stream.of(original), adjoint.stream()).toList();
  }

  /** The ids of a statement of the original and of all that stands for it in the adjoint. */
  public Set<String> family(Statement statement) {
    return models().stream()
        .flatMap(model -> model.statements().stream())
        .filter(
            other ->
                other.id().equals(statement.id())
                    || !other.origin().isEmpty() && other.origin().equals(statement.origin()))
        .map(Statement::id)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * What a caret selects: the statements that hold it, with their families, or else the innermost
   * loop.
   */
  public Set<String> at(int offset) {
    Predicate<Span> holds =
        span ->
            span.file().equals(source.span().file())
                && span.offset() <= offset
                && offset <= span.offset() + span.length();
    List<Statement> around =
        original.statements().stream().filter(statement -> holds.test(statement.span())).toList();
    int shortest = around.stream().mapToInt(statement -> statement.span().length()).min().orElse(0);
    return around.isEmpty()
        ? original.groups().reversed().stream()
            .filter(group -> holds.test(group.span()))
            .limit(1)
            .map(Group::id)
            .collect(Collectors.toSet())
        : around.stream()
            .filter(statement -> statement.span().length() == shortest)
            .flatMap(statement -> family(statement).stream())
            .collect(Collectors.toSet());
  }

  /** The loop of the reverse sweep that undoes a nest of the original. */
  public Optional<Group> reversed(Group nest) {
    return adjoint.flatMap(
        model ->
            model.nests().reversed().stream()
                .filter(
                    other ->
                        Origins.same(other.span(), nest.span())
                            && Grouping.isReverse(model.inside(other).getFirst().groups()))
                .findFirst());
  }

  /** The edges of the other side that are this one reversed. */
  public List<Edge> mirrors(Edge edge) {
    List<Edge> backward = adjoint.map(Model::edges).orElse(List.of());
    return edge.role() == Edge.Role.ORIGINAL
        ? backward.stream().filter(other -> other.mirrors(edge)).toList()
        : original.edges().stream().filter(edge::mirrors).toList();
  }
}
