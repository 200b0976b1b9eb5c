package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Schedules;
import org.polyad.core.model.Unit;
import org.polyad.core.source.Span;

/**
 * A time for each instance of each statement. Times are compared as words are, and instances with
 * equal times run at once.
 *
 * @param times for each statement of the model, a tuple over its counters; all have one length
 */
public record Schedule(Model model, Kind kind, List<List<Expr>> times) {
  /** Where a schedule comes from. */
  public enum Kind {
    SOURCE("Source"),
    PLUTO("Pluto-like"),
    FEAUTRIER("Feautrier"),
    TYPED("Your own");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  /**
   * The signs of one dependence.
   *
   * @param violation a sentence on a pair of instances that the schedule gets wrong
   */
  public record Row(
      Statement source,
      Statement sink,
      String variable,
      Conflict.Kind kind,
      List<Schedules.Sign> signs,
      Optional<String> violation) {}

  /** What checking a schedule finds. */
  public record Verdict(List<Row> rows) {
    public Optional<String> violation() {
      return rows.stream().flatMap(row -> row.violation().stream()).findFirst();
    }

    /**
     * How many leading dimensions it takes to order every dependence. The others can run in
     * parallel.
     */
    public int sequentialDimensions() {
      return rows.stream()
          .mapToInt(
              row ->
                  (int) row.signs().stream().takeWhile(sign -> sign != Schedules.Sign.ANY).count())
          .max()
          .orElse(0);
    }
  }

  /** Shorter times are filled up with zeros. */
  public Schedule {
    int length = times.stream().mapToInt(List::size).max().orElse(0);
    times =
        times.stream()
            .map(
                time ->
                    Stream.concat(
                            time.stream(),
                            Collections.nCopies(length - time.size(), Integers.ZERO).stream())
                        .toList())
            .toList();
  }

  /**
   * The order of the text: places and counters in turn, less the places that tell nothing apart.
   */
  public static Schedule source(Model model) {
    List<List<Expr>> times = new ArrayList<>();
    Map<List<Integer>, List<Integer>> siblings = new HashMap<>();
    for (Unit unit : model.polyhedra().units()) {
      List<Expr> time = new ArrayList<>();
      List<Frame> loops = unit.site().loops();
      List<Integer> path =
          Stream.concat(loops.stream().map(Frame::order), Stream.of(unit.site().order())).toList();
      for (int at = 0; at < path.size(); at++) {
        List<Integer> seen =
            siblings.computeIfAbsent(path.subList(0, at), key -> new ArrayList<>());
        if (!seen.contains(path.get(at))) {
          seen.add(path.get(at));
        }
        time.add(Exprs.integer(seen.indexOf(path.get(at))));
        if (at < loops.size()) {
          time.add(
              loops.get(at).owner() instanceof For loop
                  ? Integers.times(Exprs.load(loop.counter()), Long.signum(loop.step()))
                  : Exprs.load(Variable.scalar(unit.counters().get(at), Type.LONG, Span.NONE)));
        }
      }
      times.add(time);
    }
    return new Schedule(model, Kind.SOURCE, times).withoutConstantDimensions();
  }

  private Schedule withoutConstantDimensions() {
    List<Integer> kept =
        IntStream.range(0, dimensions())
            .filter(at -> !times.stream().allMatch(time -> Exprs.is(time.get(at), 0)))
            .boxed()
            .toList();
    return new Schedule(
        model, kind, times.stream().map(time -> kept.stream().map(time::get).toList()).toList());
  }

  /** The source's schedule, or one of isl's. */
  public static Schedule of(Model model, Kind kind) throws QuestionFault {
    if (kind == Kind.SOURCE || model.statements().isEmpty()) {
      return source(model);
    }
    requireStaticControl(model);
    List<List<Expr>> times =
        new Schedules(model.polyhedra())
            .find(kind == Kind.FEAUTRIER)
            .orElseThrow(QuestionFault::outOfBudget);
    return new Schedule(model, kind, times).withoutConstantDimensions();
  }

  /**
   * Reads lines such as {@code S(i, j) -> (j + 1, i)}. The names on the left are the user's to
   * choose.
   */
  public static Schedule parse(Model model, String text) throws QuestionFault {
    requireStaticControl(model);
    AffineParser parser =
        new AffineParser(
            text.replaceFirst("^\\s*\\[[^\\]]*\\]\\s*->\\s*\\{", "")
                .replace('{', ' ')
                .replace('}', ' '));
    Map<Integer, List<Expr>> times = new TreeMap<>();
    while (!parser.atEnd()) {
      String name = parser.name();
      Statement statement =
          model.statements().stream()
              .filter(known -> known.name().equals(name))
              .findFirst()
              .orElseThrow(() -> new QuestionFault("There is no statement " + name + "."));
      Map<String, Variable> names = counters(parser, model, statement);
      parser.expect("->");
      List<Expr> time =
          parser
              .tuple(
                  word ->
                      Optional.ofNullable(names.get(word))
                          .orElseThrow(
                              () ->
                                  new QuestionFault(
                                      word
                                          + " is neither a counter of "
                                          + name
                                          + " nor a parameter.")))
              .orElseThrow(() -> parser.unexpected("'('"));
      if (times.containsKey(statement.number())) {
        throw new QuestionFault(name + " has two times.");
      }
      times.put(statement.number(), time);
      parser.accept(";", ",");
    }
    for (Statement statement : model.statements()) {
      if (!times.containsKey(statement.number())) {
        throw new QuestionFault("Give " + statement.instance() + " a time too.");
      }
    }
    return new Schedule(model, Kind.TYPED, List.copyOf(times.values()));
  }

  private static Map<String, Variable> counters(
      AffineParser parser, Model model, Statement statement) throws QuestionFault {
    List<For> loops =
        Frame.countedLoops(model.polyhedra().units().get(statement.number()).site().frames());
    List<String> given = new ArrayList<>();
    if (parser.accept("(", "[")) {
      while (!parser.accept(")", "]")) {
        given.add(parser.name());
        parser.accept(",");
      }
    }
    if (given.size() != loops.size() || Set.copyOf(given).size() != given.size()) {
      throw new QuestionFault(
          "Name each counter of "
              + statement.name()
              + " once, as in "
              + statement.instance()
              + ".");
    }
    Map<String, Variable> names = model.parameters();
    IntStream.range(0, loops.size())
        .forEach(at -> names.put(given.get(at), loops.get(at).counter()));
    return names;
  }

  /**
   * The model has no dependences for control or for effects, so code with those may not be moved.
   */
  private static void requireStaticControl(Model model) throws QuestionFault {
    for (Statement statement : model.statements()) {
      Unit unit = model.polyhedra().units().get(statement.number());
      if (statement.role() == Statement.Role.TEST
          || unit.site().loops().stream().anyMatch(frame -> frame.owner() instanceof While)) {
        throw new QuestionFault(
            "Only the source's order is offered, since '"
                + statement.lines().getFirst()
                + "' depends on data.");
      }
      if (unit.sites().stream().anyMatch(site -> site.stmt() instanceof Invoke)) {
        throw new QuestionFault(
            "Only the source's order is offered, since '"
                + statement.lines().getFirst()
                + "' calls an unseen function.");
      }
    }
  }

  public int dimensions() {
    return times.isEmpty() ? 0 : times.getFirst().size();
  }

  /** Such as "S(i, j) -> (j + 1, i)", which {@link #parse} reads. */
  public String line(Statement statement) {
    return statement.instance()
        + " -> "
        + Wording.tuple(times.get(statement.number()).stream().map(Notation::of).toList());
  }

  /** A statement's line in isl's notation. */
  public String isl(Statement statement) {
    List<Expr> time = times.get(statement.number());
    List<String> parameters =
        time.stream()
            .flatMap(part -> Exprs.loads(part).stream())
            .map(load -> load.variable().name())
            .filter(name -> !statement.counters().contains(name))
            .distinct()
            .toList();
    return (parameters.isEmpty() ? "" : parameters + " -> ")
        + "{ "
        + statement.name()
        + statement.counters()
        + " -> "
        + time.stream().map(Schedule::isl).toList()
        + " }";
  }

  private static String isl(Expr time) {
    if (time instanceof Binary binary
        && Exprs.contains(time, part -> part instanceof Binary inner && Integers.divides(inner))) {
      String symbol =
          switch (binary.op()) {
            case DIVIDE, FLOOR_DIVIDE -> "/";
            case REMAINDER, FLOOR_MODULO -> "mod";
            default -> binary.op().symbol();
          };
      return ("/".equals(symbol) ? "floor" : "")
          + "(("
          + isl(binary.left())
          + ") "
          + symbol
          + " "
          + isl(binary.right())
          + ")";
    }
    return time instanceof Cast cast ? isl(cast.operand()) : Notation.of(time);
  }

  /** Holds every dependence against the times. */
  public Verdict check() throws QuestionFault {
    requireStaticControl(model);
    List<Statement> statements = model.statements();
    return new Verdict(
        new Schedules(model.polyhedra())
            .check(times).orElseThrow(QuestionFault::outOfBudget).stream()
                .map(
                    row ->
                        new Row(
                            statements.get(row.source()),
                            statements.get(row.sink()),
                            row.variable().name(),
                            row.kind(),
                            row.signs(),
                            row.violation().map(violation -> describe(row, violation))))
                .toList());
  }

  private String describe(Schedules.Row row, Schedules.Violation violation) {
    String source = model.statements().get(row.source()).name() + Wording.tuple(violation.source());
    String sink = model.statements().get(row.sink()).name() + Wording.tuple(violation.sink());
    String when =
        violation.parameters().entrySet().stream()
            .map(entry -> Notation.of(entry.getKey()) + " = " + entry.getValue())
            .collect(Collectors.joining(", "));
    String first = timeOf(row.source(), violation.source(), violation.parameters());
    String second = timeOf(row.sink(), violation.sink(), violation.parameters());
    return (when.isEmpty() ? "" : "When " + when + ", ")
        + (row.kind() == Conflict.Kind.REDUCTION
            ? source + " and " + sink + " add to one element of " + row.variable().name()
            : source + " must run before " + sink + " because of " + row.variable().name())
        + (first.equals(second)
            ? ", but both have the time " + first
            : ", but their times are " + first + " and " + second)
        + ".";
  }

  private String timeOf(int statement, List<Long> instance, Map<Expr, Long> parameters) {
    Map<Variable, Long> values = new HashMap<>();
    parameters.forEach(
        (parameter, value) -> {
          if (parameter instanceof Load load && load.subscripts().isEmpty()) {
            values.put(load.variable(), value);
          }
        });
    return Wording.tuple(
        timeOf(statement, instance, values.entrySet()).stream()
            .map(time -> time.isPresent() ? Long.toString(time.getAsLong()) : "?")
            .toList());
  }

  /** The time of one instance. */
  List<OptionalLong> timeOf(
      int statement, List<Long> instance, Collection<Map.Entry<Variable, Long>> parameters) {
    Map<Variable, Long> known = new HashMap<>();
    parameters.forEach(parameter -> known.put(parameter.getKey(), parameter.getValue()));
    List<Frame> loops = model.polyhedra().units().get(statement).site().loops();
    for (int at = 0; at < loops.size(); at++) {
      if (loops.get(at).owner() instanceof For loop) {
        known.put(loop.counter(), instance.get(at));
      }
    }
    return times.get(statement).stream().map(time -> Constants.value(time, known)).toList();
  }
}
