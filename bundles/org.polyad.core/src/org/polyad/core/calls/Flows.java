package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;

/**
 * Which variables and regions are varied (they depend on an independent) and which are useful (a
 * dependent depends on them). It looks at no order, so its work is linear in the program.
 */
public final class Flows {
  /**
   * What stands between the values that functions without a body take, and those that they give.
   */
  private enum Hidden {
    UNSEEN,
    TEXT,
    ARGUMENTS
  }

  private final Regions regions;
  private final Map<Callee, Subprogram> bodies;
  private final Map<Object, Set<Object>> successors = new HashMap<>();
  private final Map<Object, Set<Object>> predecessors = new HashMap<>();
  private final Rereading rereading;
  private final Set<Object> varied;
  private final Set<Object> useful;

  /** The independents and the dependents are variables and regions. */
  public Flows(
      WholeProgram program,
      Regions regions,
      Collection<Object> independents,
      Collection<Object> dependents) {
    this.regions = regions;
    this.bodies = program.bodies();
    this.rereading = new Rereading(program);
    program.subprograms().forEach(subprogram -> Stmts.walk(subprogram.body(), this::statement));
    if (program.subprograms().stream()
        .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
        .anyMatch(call -> call.nature() == Callee.Nature.UNSEEN && !call.isExempt())) {
      for (Resident resident : program.residents()) {
        if (resident.reach() == Resident.Reach.EXPORTED) {
          Set<Region> reached = regions.closure(List.of(regions.of(resident.cell().place())));
          connect(reals(reached), List.of(Hidden.UNSEEN));
          connect(List.of(Hidden.UNSEEN), resident.constant() ? List.of() : reals(reached));
        }
      }
    }
    this.varied = Closure.of(independents, node -> successors.getOrDefault(node, Set.of()));
    this.useful = Closure.of(dependents, node -> predecessors.getOrDefault(node, Set.of()));
  }

  public boolean isVaried(Object node) {
    return varied.contains(node);
  }

  public boolean isUseful(Object node) {
    return useful.contains(node);
  }

  /** Of a variable or a region. */
  public boolean isActive(Object node) {
    return varied.contains(node) && useful.contains(node);
  }

  /** Whether a place is a real that has a derivative. */
  public boolean hasDerivative(Place place) {
    return place.type() instanceof DataType.Scalar
        && place.type().isReal()
        && isActive(node(place));
  }

  /** Whether a derivative would have to pass through a function without a body. */
  public boolean passesThrough(Call call) {
    return isActive(hidden(call))
        && (inputs(call).stream().anyMatch(varied::contains)
            || outputs(call).stream().anyMatch(useful::contains)
            || call.nature() == Callee.Nature.UNSEEN);
  }

  public Object node(Place place) {
    return place instanceof Place.Register(Variable variable) ? variable : regions.of(place);
  }

  /** The place that an expression reads, if that is all it does. */
  public static Optional<Place> placeOf(Expr expr) {
    return switch (expr) {
      case Load load -> Optional.of(new Place.Register(load.variable()));
      case Fetch fetch -> Optional.of(fetch.place());
      default -> Optional.empty();
    };
  }

  /** The reals on whose values an expression depends smoothly. */
  public static List<Place> carriers(Expr expr) {
    List<Place> found = new ArrayList<>();
    collect(expr, found);
    return found;
  }

  private static void collect(Expr expr, List<Place> found) {
    if (expr.type().isReal()) {
      placeOf(expr)
          .ifPresentOrElse(
              found::add,
              () -> Carriers.operands(expr).forEach(operand -> collect(operand, found)));
    }
  }

  private List<Object> sources(Operand value) {
    return value instanceof Operand.Number(Expr expr)
        ? carriers(expr).stream().map(this::node).toList()
        : List.of();
  }

  private static List<Object> reals(Set<Region> some) {
    return some.stream().filter(Region::holdsReals).map(Object.class::cast).toList();
  }

  private void statement(Stmt stmt) {
    switch (stmt) {
      case Assign assign ->
          connect(sources(Operand.of(assign.value())), List.of(assign.target().variable()));
      case Store store -> connect(sources(store.value()), List.of(node(store.target())));
      case Call call when call.nature() == Callee.Nature.DEFINED -> {
        Subprogram callee = bodies.get(call.callee().orElseThrow());
        for (int at = 0; at < call.arguments().size(); at++) {
          Operand argument = call.arguments().get(at);
          boolean named = at < callee.parameters().size();
          connect(
              named ? sources(argument) : all(argument),
              List.of(named ? node(callee.parameters().get(at)) : Hidden.ARGUMENTS));
        }
        call.result()
            .ifPresent(
                result ->
                    connect(sources(callee.result().orElseThrow().value()), List.of(node(result))));
      }
      case Call call
          when call.nature().compareTo(Callee.Nature.ALLOCATES) < 0 && !call.isExempt() -> {
        connect(inputs(call), List.of(hidden(call)));
        connect(List.of(hidden(call)), outputs(call));
      }
      default -> {}
    }
  }

  private Object hidden(Call call) {
    return switch (call.nature()) {
      case UNSEEN -> Hidden.UNSEEN;
      case WRITES_TEXT -> rereading.follows(call) ? Hidden.TEXT : call;
      case READS_TEXT -> Rereading.readsReals(call) ? Hidden.TEXT : call;
      case NEXT_ARGUMENT -> Hidden.ARGUMENTS;
      case STATELESS -> call;
      default -> call.target();
    };
  }

  private List<Object> all(Operand value) {
    return Stream.concat(sources(value).stream(), reals(regions.behind(value)).stream()).toList();
  }

  /** A procedure that it is given may hand it what that returns. */
  private List<Object> inputs(Call call) {
    return call.arguments().stream()
        .flatMap(
            argument ->
                Stream.concat(
                    all(argument).stream(),
                    callback(argument).flatMap(Subprogram::result).stream()
                        .flatMap(result -> sources(result.value()).stream())))
        .toList();
  }

  private Optional<Subprogram> callback(Operand argument) {
    return argument instanceof Address address
            && address.unconverted() instanceof Address.Entry(Callee callee)
        ? Optional.ofNullable(bodies.get(callee))
        : Optional.empty();
  }

  private List<Object> outputs(Call call) {
    return Stream.concat(
            call.result().stream().flatMap(result -> all(result.value()).stream()),
            IntStream.range(0, call.arguments().size())
                .filter(at -> Summaries.mayWrite(call, at))
                .mapToObj(call.arguments()::get)
                .flatMap(argument -> reals(regions.behind(argument)).stream()))
        .toList();
  }

  private void connect(List<Object> from, List<Object> to) {
    for (Object source : from) {
      for (Object target : to) {
        successors.computeIfAbsent(source, key -> new HashSet<>()).add(target);
        predecessors.computeIfAbsent(target, key -> new HashSet<>()).add(source);
      }
    }
  }

  /** The place that a statement assigns. */
  public static Optional<Place> target(Stmt stmt) {
    return switch (stmt) {
      case Store store -> Optional.of(store.target());
      case Assign assign -> placeOf(assign.target());
      case Call call -> call.result();
      default -> Optional.empty();
    };
  }
}
