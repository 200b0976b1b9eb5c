package org.polyad.core.inspect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Constants;
import org.polyad.core.driver.Draft;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.Scheduler;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.tidy.Declarations;

/** Finds the tile in which the generated code runs an instance. It schedules when first asked. */
public final class Tiles {
  /** Stands for every tunable size, since real tiles are larger than a picture. */
  public static final int SIDE = 3;

  private final Draft draft;
  private final Request request;
  private Optional<Map<String, List<Tiling>>> byPart = Optional.empty();

  Tiles(Draft draft, Request request) {
    this.draft = draft;
    this.request = request;
  }

  private synchronized Map<String, List<Tiling>> byPart() {
    if (byPart.isEmpty()) {
      Set<Variable> parameters = draft.signature().procedure().inScope();
      draft.signature().procedure().result().ifPresent(parameters::remove);
      byPart =
          Optional.of(
              Scheduler.schedule(
                      Declarations.tidy(draft.derivative()), parameters, request, draft.solver())
                  .tilings());
    }
    return byPart.orElseThrow();
  }

  /** What was done to a statement, in the forward sweep if it is one of the original. */
  public List<Tiling> of(Model model, Statement statement) {
    String other = model.isAdjoint() ? "forward" : "reverse";
    return byPart().entrySet().stream()
        .filter(part -> !part.getKey().startsWith(other))
        .flatMap(part -> part.getValue().stream())
        .filter(
            tiling ->
                Stream.concat(
                        Stream.of(statement.span()), statement.groups().stream().map(Group::span))
                    .anyMatch(span -> Origins.same(span, tiling.place())))
        .toList();
  }

  /** Under the first of its statement's tilings that can tell; empty if none can. */
  public List<Long> of(Trace trace, Trace.Instance instance) {
    Map<String, Long> values = new HashMap<>();
    trace.parameters().forEach((parameter, value) -> values.put(parameter.name(), value));
    for (int at = 0; at < instance.counters().size(); at++) {
      values.put(instance.statement().counters().get(at), instance.counters().get(at));
    }
    return of(trace.model(), instance.statement()).stream()
        .map(tiling -> tiling.tile().stream().map(part -> value(part, values)).toList())
        .filter(tile -> !tile.isEmpty() && tile.stream().allMatch(OptionalLong::isPresent))
        .map(tile -> tile.stream().map(OptionalLong::getAsLong).toList())
        .findFirst()
        .orElse(List.of());
  }

  /** Variables go by name, since scheduling copies them. */
  private static OptionalLong value(Expr expr, Map<String, Long> values) {
    Map<Variable, Long> known = new HashMap<>();
    for (Load load : Exprs.loads(expr)) {
      Long value =
          Tunables.has(load.variable()) ? Long.valueOf(SIDE) : values.get(load.variable().name());
      if (value != null) {
        known.put(load.variable(), value);
      }
    }
    return Constants.value(expr, known);
  }
}
