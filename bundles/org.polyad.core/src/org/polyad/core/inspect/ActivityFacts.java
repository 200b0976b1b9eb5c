package org.polyad.core.inspect;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.normalize.Normalizer;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Span;

/** The activity of each occurrence of a real variable. Needs no isl, so it is quick. */
public final class ActivityFacts {
  /** A variable's name in the text. */
  public record Occurrence(String variable, Span span, VariableFacts.Status status) {}

  /** A statement that passes a derivative from one variable to another. */
  public record Link(String from, String to, String statement, Span span) {}

  /** Why a variable is as active as it is. */
  public record Reason(String sentence, List<Link> chain) {}

  /** A parameter, or the result, that may be an independent or a dependent. */
  public record Choice(String name, boolean chosen) {}

  private record Step(Variable from, Variable to, Stmt stmt) {}

  private final Procedure procedure;
  private final Selection possible;
  private final Selection selection;
  private final Activity activity;

  private ActivityFacts(Procedure source, Request request) {
    procedure = Normalizer.withoutJumps(source);
    possible = Selection.defaults(procedure);
    selection =
        new Selection(
            dotted(request.wrt().orElse(possible.wrt())),
            dotted(request.of().orElse(possible.of())));
    activity = selection.activity(procedure);
  }

  /** Unlike the compiler, it takes a request that chooses nothing. */
  public static ActivityFacts of(Procedure source, Request request) {
    return new ActivityFacts(source, request);
  }

  private static List<String> dotted(List<String> names) {
    return names.stream().map(Parameter.Member::dotted).toList();
  }

  public List<Choice> independents() {
    return choices(possible.wrt(), selection.wrt());
  }

  public List<Choice> dependents() {
    return choices(possible.of(), selection.of());
  }

  /** The defaults, and then whatever else is chosen. */
  private static List<Choice> choices(List<String> defaults, List<String> chosen) {
    return Stream.concat(defaults.stream(), chosen.stream())
        .distinct()
        .map(name -> new Choice(name, chosen.contains(name)))
        .toList();
  }

  /**
   * In the order of the text of the function's own file. One in a function that is called twice has
   * the higher status.
   */
  public List<Occurrence> occurrences() {
    Map<Integer, Occurrence> found = new TreeMap<>();
    BiConsumer<Load, VariableFacts.Status> note =
        (load, status) ->
            nameIn(load.variable(), load.span())
                .ifPresent(
                    span ->
                        found.merge(
                            span.offset(),
                            new Occurrence(span.text(), span, status),
                            (one, other) ->
                                one.status().compareTo(other.status()) <= 0 ? one : other));
    Stmts.walk(
        procedure.body(),
        stmt -> {
          List<Load> carriers = Carriers.inputs(stmt);
          for (Load load :
              Stmts.operands(stmt).stream()
                  .flatMap(operand -> Exprs.loads(operand).stream())
                  .toList()) {
            boolean carries = carriers.contains(load);
            note.accept(
                load,
                status(
                    carries
                        ? activity.variedIn(stmt).contains(load.variable())
                        : isVaried(load.variable()),
                    carries && activity.isUseful(stmt)));
          }
          for (Load target : Stmts.targets(stmt)) {
            boolean keepsOld = stmt instanceof Increment && isVaried(target.variable());
            note.accept(
                target,
                status(keepsOld || !activity.variedIn(stmt).isEmpty(), activity.isUseful(stmt)));
          }
        });
    variables()
        .forEach(
            variable ->
                note.accept(
                    new Load(
                        variable,
                        Collections.nCopies(variable.rank(), Integers.ZERO),
                        variable.span()),
                    activity.status(variable)));
    return List.copyOf(found.values());
  }

  private Stream<Variable> variables() {
    return Stream.concat(procedure.inScope().stream(), Stmts.declared(procedure.body()).stream());
  }

  /**
   * The place of a real variable's name within an access. An argument goes by its parameter's name
   * in the callee.
   */
  private Optional<Span> nameIn(Variable variable, Span span) {
    if (!variable.type().isReal()
        || !variable.span().isKnown()
        || !span.isKnown()
        || !span.file().equals(procedure.span().file())) {
      return Optional.empty();
    }
    Matcher own =
        Pattern.compile("(?<!\\w)" + Pattern.quote(variable.name()) + "(?!\\w)")
            .matcher(span.text());
    Matcher first = Pattern.compile("^[*( ]*([A-Za-z_]\\w*)(?![\\w(])").matcher(span.text());
    if (own.find()) {
      return Optional.of(
          new Span(span.file(), span.offset() + own.start(), variable.name().length()));
    }
    return first.find() && !"return".equals(first.group(1))
        ? Optional.of(
            new Span(span.file(), span.offset() + first.start(1), first.group(1).length()))
        : Optional.empty();
  }

  private boolean isVaried(Variable variable) {
    return activity.status(variable).compareTo(VariableFacts.Status.VARIED) <= 0;
  }

  private static VariableFacts.Status status(boolean varied, boolean useful) {
    if (varied) {
      return useful ? VariableFacts.Status.ACTIVE : VariableFacts.Status.VARIED;
    }
    return useful ? VariableFacts.Status.USEFUL : VariableFacts.Status.PASSIVE;
  }

  /**
   * The shortest chain of statements from an independent through a variable to a dependent, as far
   * as there is one.
   */
  public Reason why(VariableFacts facts) {
    String name = facts.name();
    Set<Variable> own =
        variables()
            .filter(
                variable -> variable.name().equals(name) && variable.span().equals(facts.span()))
            .collect(Collectors.toSet());
    boolean active = facts.status() == VariableFacts.Status.ACTIVE;
    List<Step> varying =
        steps(
            (stmt, input) ->
                activity.variedIn(stmt).contains(input) && (!active || activity.isUseful(stmt)));
    List<Step> serving =
        steps(
            (stmt, input) ->
                activity.isUseful(stmt) && (!active || activity.variedIn(stmt).contains(input)));
    Optional<List<Step>> before = path(selection.independents(procedure), own, varying);
    Optional<List<Step>> after = path(own, selection.dependents(procedure), serving);
    List<Step> chain =
        Stream.of(before, after).flatMap(Optional::stream).flatMap(List::stream).toList();
    if (chain.isEmpty() && active) {
      chain =
          varying.stream()
              .filter(step -> own.contains(step.from()) || own.contains(step.to()))
              .limit(1)
              .toList();
    }
    String source =
        before
            .map(
                path ->
                    path.isEmpty()
                        ? "is an independent"
                        : "depends on " + nameOf(path.getFirst().from()))
            .orElse("depends on no independent");
    String effect =
        after
            .map(
                path ->
                    path.isEmpty() ? "is a dependent" : "affects " + nameOf(path.getLast().to()))
            .orElse("affects no dependent");
    String apart =
        !active && before.isPresent() && after.isPresent()
            ? ", but no one value of it does both"
            : "";
    return new Reason(
        name + " " + source + " and " + effect + apart + ".",
        chain.stream()
            .map(
                step ->
                    new Link(
                        nameOf(step.from()),
                        nameOf(step.to()),
                        Wording.of(step.stmt()),
                        step.stmt().span()))
            .toList());
  }

  private String nameOf(Variable variable) {
    return procedure.result().equals(Optional.of(variable)) ? "the result" : variable.name();
  }

  private List<Step> steps(BiPredicate<Stmt, Variable> passes) {
    return Stmts.all(procedure.body()).stream()
        .flatMap(
            stmt ->
                Carriers.inputs(stmt).stream()
                    .map(Load::variable)
                    .filter(input -> passes.test(stmt, input))
                    .flatMap(
                        input ->
                            Stmts.targets(stmt).stream()
                                .map(target -> new Step(input, target.variable(), stmt))))
        .toList();
  }

  private static Optional<List<Step>> path(
      Set<Variable> starts, Set<Variable> ends, List<Step> steps) {
    Map<Variable, List<Step>> leaving = steps.stream().collect(Collectors.groupingBy(Step::from));
    Map<Variable, List<Step>> paths = new HashMap<>();
    starts.forEach(start -> paths.put(start, List.of()));
    Deque<Variable> queue =
        starts.stream()
            .sorted(Comparator.comparingInt(start -> start.span().offset()))
            .collect(Collectors.toCollection(ArrayDeque::new));
    while (!queue.isEmpty()) {
      Variable at = queue.remove();
      List<Step> path = paths.getOrDefault(at, List.of());
      if (ends.contains(at)) {
        return Optional.of(path);
      }
      for (Step step : leaving.getOrDefault(at, List.of())) {
        if (!paths.containsKey(step.to())) {
          paths.put(step.to(), Stream.concat(path.stream(), Stream.of(step)).toList());
          queue.add(step.to());
        }
      }
    }
    return Optional.empty();
  }
}
