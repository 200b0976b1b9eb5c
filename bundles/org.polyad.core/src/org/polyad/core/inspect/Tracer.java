package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Site;

/**
 * Runs the control of a loop nest on integers alone, and watches which instance touches which
 * element.
 */
final class Tracer {
  private static final int MOST_TRIPS = 40;
  private static final int MOST_INSTANCES = 30_000;
  private static final int MOST_STEPS = 300_000;
  private static final int GUESSED_TRIPS = 4;

  /** An element's latest run of accesses of one kind, and the run before. */
  private static final class History {
    private List<Trace.Instance> earlier = List.of();
    private Access.Kind earlierKind = Access.Kind.READ;
    private List<Trace.Instance> latest = new ArrayList<>();
    private Access.Kind latestKind = Access.Kind.READ;
  }

  private final Model model;
  private final Group nest;
  private final Map<Variable, Long> parameters;
  private final Accesses accesses;
  private final int longestLoop;
  private final Map<Variable, Long> known = new HashMap<>();
  private final Map<Stmt, Statement> statements = new IdentityHashMap<>();
  private final Map<Variable, Map<List<OptionalLong>, History>> memory = new HashMap<>();
  private final List<Long> counters = new ArrayList<>();
  private final List<Trace.Instance> instances = new ArrayList<>();
  private final List<Trace.Arrow> arrows = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private int steps;

  Tracer(Model model, Group nest, Map<Variable, Long> parameters) {
    this.model = model;
    this.nest = nest;
    this.parameters = parameters;
    this.accesses = model.polyhedra().accesses();
    List<Statement> inside = model.inside(nest);
    inside.forEach(
        statement ->
            model
                .polyhedra()
                .units()
                .get(statement.number())
                .sites()
                .forEach(site -> statements.put(site.stmt(), statement)));
    int depth = inside.stream().mapToInt(statement -> statement.counters().size()).max().orElse(1);
    this.longestLoop =
        Math.clamp(
            (long) Math.pow((double) MOST_INSTANCES / Math.max(1, inside.size()), 1.0 / depth),
            2,
            MOST_TRIPS);
    known.putAll(parameters);
  }

  Trace run() {
    block(nest.loop().stream().toList(), true);
    return new Trace(model, nest, parameters, instances, arrows, List.copyOf(notes));
  }

  private void block(List<Stmt> block, boolean sure) {
    for (Stmt stmt : block) {
      steps++;
      if (isExhausted()) {
        notes.add("Clipped after " + instances.size() + " instances.");
        return;
      }
      statement(stmt, sure);
    }
  }

  private boolean isExhausted() {
    return steps > MOST_STEPS || instances.size() >= MOST_INSTANCES;
  }

  private void statement(Stmt stmt, boolean sure) {
    if (!(stmt instanceof While)) {
      record(stmt, sure);
    }
    switch (stmt) {
      case Declare declare -> memory.remove(declare.variable());
      case For loop -> counted(loop, sure);
      case While loop -> {
        notes.add(
            "A loop whose length depends on data is drawn with " + GUESSED_TRIPS + " rounds.");
        for (long round = 0; round < GUESSED_TRIPS && !isExhausted(); round++) {
          counters.add(round);
          record(loop, false);
          block(loop.body(), false);
          counters.removeLast();
        }
      }
      case If branch -> {
        OptionalLong test = Constants.value(branch.condition(), known);
        if (test.orElse(1) != 0) {
          block(branch.whenTrue(), sure && test.isPresent());
        }
        if (test.orElse(0) == 0) {
          block(branch.whenFalse(), sure && test.isPresent());
        }
      }
      default -> {
        OptionalLong value =
            sure && stmt instanceof Assign assign
                ? Constants.value(assign.value(), known)
                : OptionalLong.empty();
        Stmts.targets(stmt).stream()
            .filter(target -> target.subscripts().isEmpty())
            .map(Load::variable)
            .forEach(
                scalar ->
                    value.ifPresentOrElse(
                        number -> known.put(scalar, number), () -> known.remove(scalar)));
      }
    }
  }

  /**
   * A long loop keeps its lowest values, whichever way it runs, so that original and adjoint show
   * the same.
   */
  private void counted(For loop, boolean sure) {
    OptionalLong from = Constants.value(loop.low(), known);
    OptionalLong to = Constants.value(loop.high(), known);
    long stride = Math.abs(loop.step());
    long low = from.orElse(to.isPresent() ? to.getAsLong() - (GUESSED_TRIPS - 1) * stride : 0);
    long high = to.orElse(low + (GUESSED_TRIPS - 1) * stride);
    if (from.isEmpty() || to.isEmpty()) {
      notes.add("A loop whose length depends on data is drawn with " + GUESSED_TRIPS + " rounds.");
    }
    long trips = high < low ? 0 : (high - low) / stride + 1;
    long lowest = loop.step() > 0 ? low : high - (trips - 1) * stride;
    if (trips > longestLoop) {
      notes.add("Clipped to " + longestLoop + " values of " + loop.counter().name() + ".");
    }
    long shown = Math.min(trips, longestLoop);
    for (long trip = 0; trip < shown && !isExhausted(); trip++) {
      long value = lowest + stride * (loop.step() > 0 ? trip : shown - 1 - trip);
      known.put(loop.counter(), value);
      counters.add(value);
      block(loop.body(), sure && from.isPresent() && to.isPresent());
      counters.removeLast();
    }
  }

  private void record(Stmt stmt, boolean sure) {
    if (!statements.containsKey(stmt)) {
      return;
    }
    Statement statement = statements.get(stmt);
    if (instances.isEmpty()
        || instances.getLast().statement().number() != statement.number()
        || !instances.getLast().counters().equals(counters)) {
      instances.add(
          new Trace.Instance(
              instances.size(), statement, List.copyOf(counters), new ArrayList<>(), sure));
    }
    Trace.Instance instance = instances.getLast();
    for (Access access : accesses.of(stmt)) {
      if (statement.touches().stream()
              .anyMatch(touch -> touch.variable().equals(access.variable().name()))
          && access.guards().stream()
              .allMatch(guard -> Constants.value(guard, known).orElse(1) != 0)) {
        Trace.Element element =
            new Trace.Element(
                access,
                access.load().subscripts().stream()
                    .map(
                        subscript ->
                            access.anywhere()
                                ? OptionalLong.empty()
                                : Constants.value(subscript, known))
                    .toList());
        instance.elements().add(element);
        if (!accesses.writesTo(access.variable()).isEmpty()) {
          touch(instance, element);
        }
      }
    }
  }

  /** Both blocks of a branch on data are drawn, though one iteration runs only one of them. */
  private boolean areAlternatives(Trace.Instance one, Trace.Instance other) {
    Site first = model.polyhedra().units().get(one.statement().number()).site();
    Site second = model.polyhedra().units().get(other.statement().number()).site();
    int shared = first.sharedLoops(second);
    return first.excludes(second)
        && one.counters().subList(0, shared).equals(other.counters().subList(0, shared));
  }

  private void touch(Trace.Instance instance, Trace.Element element) {
    if (element.subscripts().stream().anyMatch(OptionalLong::isEmpty)) {
      notes.add(
          "The subscripts of "
              + element.access().variable().name()
              + " depend on data, so its dependences are not drawn.");
      return;
    }
    History history =
        memory
            .computeIfAbsent(element.access().variable(), key -> new HashMap<>())
            .computeIfAbsent(element.subscripts(), key -> new History());
    Access.Kind kind = element.access().kind();
    if (kind != Access.Kind.READ || history.latestKind != kind) {
      history.earlier = history.latest;
      history.earlierKind = history.latestKind;
      history.latest = new ArrayList<>();
      history.latestKind = kind;
    }
    history.latest.add(instance);
    for (Trace.Instance source : history.earlier) {
      if (source.number() != instance.number() && !areAlternatives(source, instance)) {
        arrows.add(
            new Trace.Arrow(
                source, instance, Conflict.kindOf(history.earlierKind, kind), element.text()));
      }
    }
  }
}
