package org.polyad.core.derive.block;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Notation;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.block.Linearization.Slope;
import org.polyad.core.derive.block.Linearization.Vertex;
import org.polyad.core.eliminate.Elimination;
import org.polyad.core.eliminate.Graph;
import org.polyad.core.eliminate.Orders;
import org.polyad.core.eliminate.Paths;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.source.Span;

/** Puts the graph of a block, and the counts of its orders, into the user's terms. */
final class BlockReport {
  private final Linearization block;
  private final List<String> names = new ArrayList<>();

  /** Each further value under one name gets a number: x, x#2. */
  private BlockReport(Linearization block) {
    this.block = block;
    Map<String, Integer> seen = new HashMap<>();
    for (int at = 0; at < block.vertices().size(); at++) {
      String name = block.vertices().get(at).place().map(Notation::of).orElse(block.identifier(at));
      int count = seen.merge(name, 1, Integer::sum);
      names.add(count == 1 ? name : name + "#" + count);
    }
  }

  static BlockGraph of(LocalJacobian jacobian, boolean used) {
    Linearization block = jacobian.block();
    BlockReport report = new BlockReport(block);
    List<Integer> inner = block.inner();
    List<Paths> paths = Paths.through(block.graph().map(Slope::weight), inner);
    List<BlockGraph.Count> counts = new ArrayList<>();
    counts.add(
        new BlockGraph.Count(
            "by paths", sum(paths, Paths::multiplications), sum(paths, Paths::additions)));
    jacobian.orders().forEach((rule, done) -> counts.add(count(rule, done)));
    Span first = block.statements().getFirst().span();
    Span last = block.statements().getLast().span();
    return new BlockGraph(
        first,
        last.file().equals(first.file()) ? last.line() : first.line(),
        IntStream.range(0, report.names.size())
            .mapToObj(at -> report.vertex(at, inner.contains(at)))
            .toList(),
        block.graph().edges().stream().map(report::edge).toList(),
        counts,
        counts.get(1 + List.copyOf(jacobian.orders().values()).indexOf(jacobian.chosen())),
        jacobian.chosen().order().stream().map(report.names::get).toList(),
        used,
        reason(jacobian)
            + (!used && jacobian.saving() > 0 ? ", but those of single statements save more" : ""));
  }

  private static BigInteger sum(List<Paths> paths, Function<Paths, BigInteger> part) {
    return paths.stream().map(part).reduce(BigInteger.ZERO, BigInteger::add);
  }

  private static BlockGraph.Count count(Orders.Rule rule, Elimination done) {
    String method =
        switch (rule) {
          case FORWARD -> "forward";
          case REVERSE -> "reverse";
          case MARKOWITZ -> "Markowitz";
          case OPTIMAL -> "best of all orders";
        };
    return new BlockGraph.Count(
        method, BigInteger.valueOf(done.multiplications()), BigInteger.valueOf(done.additions()));
  }

  private static String reason(LocalJacobian jacobian) {
    return "%d operations make it and %d apply it%s, against %d statement by statement"
        .formatted(
            jacobian.once(),
            jacobian.applied(),
            jacobian.directions() > 1 ? " to each direction" : "",
            jacobian.stepwise());
  }

  private BlockGraph.Vertex vertex(int at, boolean isInner) {
    Vertex vertex = block.vertices().get(at);
    if (block.isInput(at)) {
      Span read = block.place(at).span();
      return new BlockGraph.Vertex(
          names.get(at), BlockGraph.Role.INPUT, "", read.isKnown() ? read : vertex.stmt().span());
    }
    Expr value =
        block.isCopy(at)
            ? named(block.graph().into(at).getFirst().from())
            : vertex.value() instanceof Expr.Load
                ? inNames(vertex.stmt(), vertex.value())
                : Exprs.mapChildren(vertex.value(), part -> inNames(vertex.stmt(), part));
    return new BlockGraph.Vertex(
        names.get(at),
        isInner ? BlockGraph.Role.INNER : BlockGraph.Role.OUTPUT,
        Notation.of(value),
        vertex.stmt().span());
  }

  private BlockGraph.Edge edge(Graph.Edge<Slope> edge) {
    Expr slope =
        switch (edge.label()) {
          case Slope.Constant(double value) -> Exprs.constant(value, block.type());
          case Slope.Partial partial ->
              Reals.tidy(
                  partial.expr(
                      part ->
                          part.equals(partial.node())
                              ? named(edge.to())
                              : inNames(partial.stmt(), part)));
        };
    return new BlockGraph.Edge(
        names.get(edge.from()),
        names.get(edge.to()),
        Notation.of(slope),
        edge.label() instanceof Slope.Constant);
  }

  private Expr inNames(Stmt stmt, Expr part) {
    return block
        .vertexOf(stmt, part)
        .map(this::named)
        .orElseGet(() -> Exprs.mapChildren(part, child -> inNames(stmt, child)));
  }

  private Expr named(int vertex) {
    return Exprs.load(Variable.scalar(names.get(vertex), block.type(), Span.NONE));
  }
}
