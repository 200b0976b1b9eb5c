package org.polyad.core.derive.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.eliminate.Graph;
import org.polyad.core.eliminate.Weight;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;

/**
 * A block as a graph, with a vertex for each input and each operation. A sum of constant multiples
 * counts as one operation.
 */
public final class Linearization {
  /**
   * A value that a statement reads or computes.
   *
   * @param place the element that holds it, unless it is a part of an expression
   */
  public record Vertex(Stmt stmt, Expr value, Optional<Load> place) {}

  /** An element whose derivative the block sets, or else {@code adds} to. */
  public record Output(int vertex, Load target, boolean adds) {}

  /** A slope that is divided only once it has met another, since it may not fit its type alone. */
  public record Fraction(Expr numerator, Optional<Expr> divisor) {}

  /** The label of an edge. */
  public sealed interface Slope {
    /** A number that is known now. */
    record Constant(double value) implements Slope {}

    /** Of one operation, in all those of its operands that are the same vertex. */
    record Partial(Stmt stmt, Expr node, List<Integer> operands) implements Slope {
      /** See {@link Partials#slope}. */
      Expr numerator(UnaryOperator<Expr> values) {
        return operands.stream()
            .map(operand -> Partials.slope(node, operand, values))
            .reduce(Reals::plus)
            .orElseThrow();
      }

      /** The whole slope. The inverse of a divisor stays a factor, to be shared. */
      Expr expr(UnaryOperator<Expr> values) {
        Expr sum = numerator(values);
        Expr factor = Partials.sharedFactor(node, values);
        return Exprs.is(sum, 1) || Exprs.is(factor, 1)
            ? Reals.times(sum, factor)
            : new Binary(BinaryOp.MULTIPLY, sum, factor);
      }

      /** The slope, with its divisor kept apart if the inverse of that may overflow. */
      public Fraction fraction(UnaryOperator<Expr> values) {
        return Partials.divisor(node, part -> part).filter(Magnitudes::hasSafeInverse).isPresent()
            ? new Fraction(expr(values), Optional.empty())
            : new Fraction(numerator(values), Partials.divisor(node, values));
      }

      boolean isInDivisor() {
        return node instanceof Binary quotient
            && quotient.op() == BinaryOp.DIVIDE
            && operands.contains(1);
      }
    }

    default Weight weight() {
      return this instanceof Constant(double value) ? new Weight.Constant(value) : Weight.VARIES;
    }
  }

  private final Blocks.Block block;
  private final List<Vertex> vertices = new ArrayList<>();
  private final List<Graph.Edge<Slope>> edges = new ArrayList<>();
  private final Map<Load, Integer> inputs = new LinkedHashMap<>();
  private final Map<Load, Output> writes = new LinkedHashMap<>();
  private final List<Output> outputs = new ArrayList<>();
  private final Map<Stmt, Map<Expr, Integer>> parts = new IdentityHashMap<>();
  private final Map<Stmt, List<Graph.Edge<Slope>>> byStatement = new IdentityHashMap<>();
  private final int computed;

  Linearization(Blocks.Block block, Activity activity) {
    this.block = block;
    block.statements().stream()
        .filter(activity::isActive)
        .forEach(stmt -> statement(stmt, new Varied(activity, stmt)));
    computed = vertices.size();
    writes.values().stream()
        .filter(write -> block.outputs().contains(write.target().variable()))
        .forEach(write -> outputs.add(asSink(write)));
  }

  public List<Stmt> statements() {
    return block.statements();
  }

  public Type type() {
    return vertices.getFirst().value().type();
  }

  Graph<Slope> graph() {
    return new Graph<>(List.copyOf(edges));
  }

  public List<Vertex> vertices() {
    return vertices;
  }

  public List<Output> outputs() {
    return outputs;
  }

  boolean isInput(int vertex) {
    return inputs.containsValue(vertex);
  }

  /** The element that an input or an output stands for. */
  public Load place(int vertex) {
    return vertices.get(vertex).place().orElseThrow();
  }

  /** Whether it is an output that only repeats an inner vertex. */
  boolean isCopy(int vertex) {
    return vertex >= computed;
  }

  /** For names in code: its variable's, or v1, v2 and so on for the parts of expressions. */
  String identifier(int vertex) {
    return vertices
        .get(vertex)
        .place()
        .map(place -> place.variable().name())
        .orElseGet(
            () ->
                "v"
                    + vertices.subList(0, vertex + 1).stream()
                        .filter(other -> other.place().isEmpty())
                        .count());
  }

  /** Those into the vertices of a statement, if it is active. */
  Optional<List<Graph.Edge<Slope>>> edgesOf(Stmt stmt) {
    return Optional.ofNullable(byStatement.get(stmt));
  }

  /** The vertices that are neither inputs nor outputs. */
  List<Integer> inner() {
    Set<Integer> ends = new HashSet<>(inputs.values());
    outputs.forEach(output -> ends.add(output.vertex()));
    return IntStream.range(0, vertices.size()).boxed().filter(at -> !ends.contains(at)).toList();
  }

  /** The vertex of an operand in a statement, if it has one. */
  Optional<Integer> vertexOf(Stmt stmt, Expr part) {
    return Optional.ofNullable(parts.getOrDefault(stmt, Map.of()).get(part));
  }

  /** Whether the block may read an element of an array or a scalar that it also writes. */
  public boolean worksInPlace() {
    return outputs.stream()
        .map(output -> output.target().variable())
        .anyMatch(
            written -> inputs.keySet().stream().map(Load::variable).anyMatch(written::equals));
  }

  private void statement(Stmt stmt, Varied varied) {
    int before = edges.size();
    Load target = Stmts.targets(stmt).getFirst();
    Expr value = Stmts.operands(stmt).getFirst();
    Optional<Output> earlier =
        Optional.ofNullable(writes.get(target)).filter(any -> stmt instanceof Increment);
    Map<Integer, Slope> slopes;
    if (earlier.isPresent()) {
      value = new Binary(BinaryOp.ADD, target, value);
      slopes = new LinkedHashMap<>(Map.of(read(stmt, target), new Slope.Constant(1)));
      term(stmt, Stmts.operands(stmt).getFirst(), 1, varied, slopes);
    } else {
      slopes = slopes(stmt, value, varied);
    }
    int vertex = add(new Vertex(stmt, value, Optional.of(target)), slopes);
    byStatement.put(stmt, List.copyOf(edges.subList(before, edges.size())));
    writes.put(
        target,
        new Output(vertex, target, earlier.map(Output::adds).orElse(stmt instanceof Increment)));
  }

  /** An output that the block also reads is an inner vertex, with a copy as the output. */
  private Output asSink(Output write) {
    if (edges.stream().noneMatch(edge -> edge.from() == write.vertex())) {
      return write;
    }
    Vertex copy =
        new Vertex(
            vertices.get(write.vertex()).stmt(), write.target(), Optional.of(write.target()));
    return new Output(
        add(copy, Map.of(write.vertex(), new Slope.Constant(1))), write.target(), write.adds());
  }

  private int add(Vertex vertex, Map<Integer, Slope> slopes) {
    int number = vertices.size();
    vertices.add(vertex);
    slopes.forEach(
        (from, slope) -> {
          if (!(slope instanceof Slope.Constant(double value) && value == 0)) {
            edges.add(new Graph.Edge<>(from, number, slope));
          }
        });
    return number;
  }

  private int read(Stmt stmt, Load load) {
    int vertex =
        Optional.ofNullable(writes.get(load))
            .map(Output::vertex)
            .orElseGet(
                () ->
                    inputs.computeIfAbsent(
                        load, key -> add(new Vertex(stmt, load, Optional.of(load)), Map.of())));
    parts.computeIfAbsent(stmt, key -> new HashMap<>()).put(load, vertex);
    return vertex;
  }

  /** Equal parts of one statement are one vertex. */
  private int vertex(Stmt stmt, Expr part, Varied varied) {
    if (part instanceof Load load) {
      return read(stmt, load);
    }
    int vertex =
        vertexOf(stmt, part)
            .orElseGet(
                () -> add(new Vertex(stmt, part, Optional.empty()), slopes(stmt, part, varied)));
    parts.computeIfAbsent(stmt, key -> new HashMap<>()).put(part, vertex);
    return vertex;
  }

  private Map<Integer, Slope> slopes(Stmt stmt, Expr node, Varied varied) {
    Map<Integer, Slope> slopes = new LinkedHashMap<>();
    if (node instanceof Load || isLinear(stmt, node, varied)) {
      term(stmt, node, 1, varied, slopes);
      return slopes;
    }
    Map<Integer, List<Integer>> operands = new LinkedHashMap<>();
    for (int at : varied.operands(node)) {
      operands
          .computeIfAbsent(
              vertex(stmt, Carriers.operands(node).get(at), varied), key -> new ArrayList<>())
          .add(at);
    }
    operands.forEach((from, places) -> slopes.put(from, slope(stmt, node, places)));
    return slopes;
  }

  /** Adds a constant multiple of an expression to a sum. */
  private void term(Stmt stmt, Expr part, double factor, Varied varied, Map<Integer, Slope> sum) {
    // A factor that a whole sum shares is applied once, and must be counted so.
    if (part instanceof Load
        || !isLinear(stmt, part, varied)
        || Math.abs(factor) != 1 && varied.operands(part).size() > 1) {
      int from = vertex(stmt, part, varied);
      double before = sum.get(from) instanceof Slope.Constant(double value) ? value : 0;
      sum.put(from, new Slope.Constant(before + factor));
      return;
    }
    for (int at : varied.operands(part)) {
      double slope = ((Slope.Constant) slope(stmt, part, List.of(at))).value();
      term(stmt, Carriers.operands(part).get(at), factor * slope, varied, sum);
    }
  }

  private static boolean isLinear(Stmt stmt, Expr node, Varied varied) {
    return varied.operands(node).stream()
        .allMatch(at -> slope(stmt, node, List.of(at)) instanceof Slope.Constant);
  }

  private static Slope slope(Stmt stmt, Expr node, List<Integer> operands) {
    Slope.Partial partial = new Slope.Partial(stmt, node, operands);
    double value = valueOf(partial.expr(part -> part));
    return Double.isFinite(value) ? new Slope.Constant(value) : partial;
  }

  /** NaN unless it is arithmetic on literals. */
  private static double valueOf(Expr expr) {
    double value =
        switch (expr) {
          case RealConst real -> real.value();
          case Unary negation -> -valueOf(negation.operand());
          case Binary product when product.op() == BinaryOp.MULTIPLY ->
              valueOf(product.left()) * valueOf(product.right());
          case Binary quotient when quotient.op() == BinaryOp.DIVIDE ->
              valueOf(quotient.left()) / valueOf(quotient.right());
          default -> Double.NaN;
        };
    return expr.type() == Type.FLOAT ? (float) value : value;
  }
}
