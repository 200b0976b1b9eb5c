package org.polyad.core.derive.block;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.Request;
import org.polyad.core.derive.block.Linearization.Slope;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.eliminate.Elimination;
import org.polyad.core.eliminate.Graph;
import org.polyad.core.eliminate.Orders;
import org.polyad.core.eliminate.Weight;

/**
 * The Jacobian of a block by the cheapest order that was found, and what it would save.
 *
 * @param once the operations that make it
 * @param applied those that take one direction through it
 * @param stepwise those that take one direction through the statements instead
 */
public record LocalJacobian(
    Linearization block,
    Map<Orders.Rule, Elimination> orders,
    int once,
    int applied,
    int stepwise,
    int directions) {
  /** Stands for a number of directions that only the caller knows. */
  private static final int MANY = 16;

  static LocalJacobian of(Linearization block, Request request) {
    boolean tangent = request.mode() == Request.Mode.TANGENT;
    Graph<Weight> graph = block.graph().map(Slope::weight);
    List<Integer> inner = block.inner();
    Map<Orders.Rule, Elimination> orders = new Orders(graph, inner, waits(block, tangent)).all();
    Elimination best = Collections.min(orders.values(), Elimination.CHEAPEST);
    // A quotient's statement divides once for both its operands; as edges, one more is multiplied.
    long quotients =
        block.graph().edges().stream()
            .filter(edge -> edge.label() instanceof Slope.Partial partial && partial.isInDivisor())
            .count();
    int assigned =
        tangent ? (int) block.outputs().stream().filter(output -> !output.adds()).count() : 0;
    return new LocalJacobian(
        block,
        orders,
        best.operations() + (int) quotients,
        Math.max(0, sweep(best.graph()) - assigned),
        Math.max(0, sweep(graph) - inner.size() - assigned),
        request.manyDirections() ? MANY : 1);
  }

  /** A multiplication and an addition for each edge. */
  private static int sweep(Graph<Weight> graph) {
    return graph.edges().stream().mapToInt(edge -> edge.label().multiplies() ? 2 : 1).sum();
  }

  /**
   * Where a finite value may have an infinite slope, a derivative of zero must still win, even if
   * it is a sum that cancels, as for (1 + r) * exp(-r) with r = sqrt(0). So that sum is finished
   * before it meets the slope: all after the operation for an adjoint, all before it for a tangent.
   */
  private static Map<Integer, Set<Integer>> waits(Linearization block, boolean tangent) {
    Graph<Slope> graph = block.graph();
    Set<Integer> inner = new HashSet<>(block.inner());
    Map<Integer, Set<Integer>> waits = new HashMap<>();
    for (Graph.Edge<Slope> edge : graph.edges()) {
      if (edge.label() instanceof Slope.Partial partial && Partials.isSingular(partial.node())) {
        int vertex = tangent ? edge.from() : edge.to();
        Set<Integer> beyond = graph.reachedFrom(vertex, !tangent);
        beyond.retainAll(inner);
        waits.put(vertex, beyond);
      }
    }
    return waits;
  }

  Elimination chosen() {
    return Collections.min(orders.values(), Elimination.CHEAPEST);
  }

  /** In operations. It is used if that is more than none. */
  int saving() {
    return directions * (stepwise - applied) - once;
  }
}
