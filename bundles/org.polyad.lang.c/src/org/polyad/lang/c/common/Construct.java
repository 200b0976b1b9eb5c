package org.polyad.lang.c.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Directive.Clause;

/**
 * An OpenMP directive inside a function, all of whose words have a known meaning.
 *
 * @param names those of the constructs that it combines, outermost first
 */
public record Construct(List<String> names, List<Clause> clauses, Span span) {

  private static final Set<String> LOOPS = words("for loop taskloop distribute simd");
  private static final Set<String> ONCE = words("single master masked sections");
  private static final Set<String> COMBINABLE =
      words("teams distribute parallel for loop sections master masked taskloop simd");

  /** Without a block of their own, and without an effect where everything runs in order. */
  private static final Set<String> STANDALONE =
      words("barrier taskwait taskyield flush scan depobj nothing threadprivate allocate declare");

  private static final Set<String> OTHERS =
      words("single section scope task taskgroup critical atomic ordered unroll assume");

  private static final Set<String> CLAUSES =
      words(
          """
          default shared private firstprivate lastprivate linear reduction task_reduction in_reduction
          copyin copyprivate if num_threads num_teams thread_limit proc_bind schedule dist_schedule
          collapse ordered order bind nowait safelen simdlen aligned nontemporal grainsize num_tasks
          nogroup final untied mergeable priority affinity depend doacross threads simd filter
          allocate hint read write update capture compare weak fail seq_cst acq_rel acquire release
          relaxed full partial holds absent contains no_openmp no_openmp_routines no_parallelism
          """);

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  /** Refuses a directive or a clause that Polyad does not know, or cannot follow. */
  public static Construct of(Directive directive) {
    List<Clause> words = directive.clauses().subList(1, directive.clauses().size());
    String first = words.isEmpty() ? "" : words.getFirst().name();
    if (STANDALONE.contains(first)) {
      return new Construct(List.of(first), List.of(), directive.span());
    }
    if (!COMBINABLE.contains(first) && !OTHERS.contains(first)) {
      throw refusal(first, directive.span());
    }
    List<String> names =
        OTHERS.contains(first)
            ? List.of(first)
            : words.stream().map(Clause::name).takeWhile(COMBINABLE::contains).toList();
    Construct construct =
        new Construct(names, words.subList(names.size(), words.size()), directive.span());
    for (Clause clause : construct.clauses) {
      if (!CLAUSES.contains(clause.name())) {
        throw Rejection.at(
                directive.span(),
                "the OpenMP clause "
                    + clause.name()
                    + " is not supported, and may change the result",
                "remove the clause")
            .conclusive();
      }
    }
    if (construct.arguments("filter").anyMatch(thread -> !"0".equals(thread))) {
      throw Rejection.at(
              directive.span(),
              "whether this block runs depends on the number of threads",
              "remove the filter, or use #pragma omp single")
          .conclusive();
    }
    return construct;
  }

  private static Rejection refusal(String name, Span span) {
    return switch (name) {
      case "cancel", "cancellation" ->
          Rejection.at(
                  span,
                  "what a cancelled construct has done depends on the threads",
                  "remove the pragma, and test a flag instead")
              .conclusive();
      case "target" ->
          Rejection.at(
                  span,
                  "what a target construct computes depends on the data that a device holds",
                  "use #pragma omp parallel for; --target cuda gives a derivative for a GPU")
              .conclusive();
      default ->
          Rejection.at(
                  span,
                  "#pragma omp " + name + " is not supported, and may change the result",
                  "remove the pragma")
              .conclusive();
    };
  }

  /**
   * Fails where a construct would bind to a region of the caller's, whose team has so many threads.
   */
  public static Stmt requireNoTeam(Expr threads, Span construct) {
    return new Stmt.Require(
        Exprs.binary(BinaryOp.EQUAL, threads, Integers.ONE),
        "called in a parallel region, to which the OpenMP construct in line "
            + construct.line()
            + " would bind; call it outside, or differentiate the function that starts the region",
        construct);
  }

  public boolean is(String name) {
    return names.contains(name);
  }

  public boolean has(String clause) {
    return arguments(clause).findAny().isPresent();
  }

  /** The text in the parentheses of each clause with this name. */
  public Stream<String> arguments(String clause) {
    return clauses.stream().filter(one -> one.name().equals(clause)).map(Clause::argument);
  }

  public boolean isStandalone() {
    return STANDALONE.contains(names.getFirst())
        || is("ordered") && (has("depend") || has("doacross"));
  }

  public boolean startsTeam() {
    return is("parallel") || is("teams");
  }

  public boolean isLoop() {
    return names.stream().anyMatch(LOOPS::contains);
  }

  public boolean makesTasks() {
    return is("task") || is("taskloop");
  }

  public boolean isExclusive() {
    return is("atomic") || is("critical") || is("ordered");
  }

  /** Whether the threads of a team do its work once between them, and not once each. */
  public boolean sharesOut() {
    return names.stream().anyMatch(ONCE::contains)
        || is("for")
        || is("distribute")
        || is("loop") && arguments("bind").noneMatch("thread"::equals);
  }

  /**
   * Whether any two iterations may run at the same time. Those of one chunk never do, so a valid
   * program may rest on their order.
   */
  public boolean separatesIterations() {
    return isLoop()
        && !names.equals(List.of("simd"))
        && Stream.of("ordered", "grainsize", "num_tasks", "final").noneMatch(this::has)
        && arguments("reduction").noneMatch(list -> list.startsWith("inscan"))
        && chunks().allMatch("1"::equals);
  }

  private Stream<String> chunks() {
    return Stream.concat(arguments("schedule"), arguments("dist_schedule"))
        .map(schedule -> schedule.replaceFirst("^[\\w\\s,]*:", "").split(",", 2))
        .filter(parts -> parts.length > 1)
        .map(parts -> parts[1].strip());
  }

  /** C expressions that all hold where it may use several threads. */
  public List<String> conditions() {
    return Stream.concat(
            arguments("if")
                .filter(test -> !test.matches("(?s)simd\\s*:.*"))
                .map(test -> test.replaceFirst("^\\w+\\s*:", "")),
            Stream.of("num_threads", "num_teams", "thread_limit")
                .flatMap(this::arguments)
                .map(count -> "(" + count + ") > 1"))
        .toList();
  }

  /**
   * One variable of a clause's list.
   *
   * @param modifier what stands across the colon: the operator of a reduction, or a linear step
   */
  public record Item(String name, String modifier) {}

  /** Array sections are left off. */
  public List<Item> items(String clause) {
    List<Item> items = new ArrayList<>();
    for (String argument : arguments(clause).toList()) {
      String[] sides = withoutSections(argument).split(":", 2);
      boolean listFirst = sides.length == 1 || "linear".equals(clause);
      for (String name :
          sides[listFirst ? 0 : 1].replaceFirst("^val\\s*\\((.*)\\)\\s*$", "$1").split(",")) {
        if (!name.strip().matches("[\\p{L}_$][\\p{L}\\w$]*")) {
          throw Rejection.at(
                  span,
                  "\""
                      + name.strip()
                      + "\" in the "
                      + clause
                      + " clause is not the name of a variable",
                  "list whole variables, or sections of arrays")
              .conclusive();
        }
        items.add(
            new Item(name.strip(), sides.length == 1 ? "" : sides[listFirst ? 1 : 0].strip()));
      }
    }
    return items;
  }

  private static String withoutSections(String list) {
    String shorter = list.replaceAll("\\[[^\\[\\]]*\\]", "");
    return shorter.equals(list) ? list : withoutSections(shorter);
  }
}
