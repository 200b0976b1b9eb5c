package org.polyad.core.emit.c;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.emit.c.CArrayTable.Fit;
import org.polyad.core.emit.c.CArrayTable.Row;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Family;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Survey;
import org.polyad.core.ranges.Visit;

/**
 * Prints the test that no array that the function writes overlaps another. It compares ranges, and
 * only where those meet, the elements that are used.
 */
final class COverlap {
  private static final String UNKNOWN = "0, POLYAD_UNKNOWN";

  /** From this many scalars on, comparing all pairs can cost more than their formula does. */
  private static final int MANY = 8;

  private final CUnit unit;
  private final CFailures failures;
  private final CArrayTable table;
  private final List<Row> rows;
  private final CProbes probes;
  private final Code code;
  private String arrays = "";
  private String complaint = "";

  COverlap(CUnit unit, CFailures failures, CArrayTable table) {
    this.unit = unit;
    this.failures = failures;
    this.table = table;
    this.rows = table.rows();
    this.probes = new CProbes(unit);
    this.code = unit.code();
  }

  /** The whole test, or if that must wait, what can be told from addresses and exact ranges. */
  void onEntry() {
    boolean late = table.isLate();
    probes.inScope(table.survey().entry());
    if (rows.isEmpty()) {
      table.survey().sums().flag().ifPresent(flag -> declare(flag, "0"));
      return;
    }
    arrays = unit.names().fresh("arrays");
    complaint = unit.names().fresh("overlap");
    unit.preamble().use(CHelper.ARRAY);
    print(
        (late ? "" : "const ") + "polyad_array " + arrays,
        rows,
        row -> late && row.fit() != Fit.EXACT ? Optional.empty() : hull(row));
    table.survey().sums().flag().ifPresent(this::findShared);
    code.line(
        "const char *"
            + complaint
            + " = "
            + compareRanges(late || table.count(Fit.HULL) == rows.size() ? rows.size() : 0)
            + ";");
    if (!late) {
      compareElements();
    }
    if (!late || rows.size() > 1) {
      failures.check(complaint, complaint);
    }
    code.blank();
  }

  /**
   * How many of the function's statements the test waits for. A reverse sweep must not start before
   * it, since overlap may have changed what steers that sweep through its tapes.
   */
  int awaited(List<Stmt> body) {
    Set<Variable> ends = table.survey().watchedEnds();
    int count = body.size();
    while (table.isLate()
        && count > 0
        && Collections.disjoint(Stmts.written(List.of(body.get(count - 1))), ends)) {
      count--;
    }
    return count;
  }

  /** The test that had to wait. */
  void afterProbes() {
    if (!table.isLate()) {
      return;
    }
    code.blank();
    code.comment("Only now is it known which elements were used");
    probes.inScope(table.survey().exit());
    for (int at = table.count(Fit.EXACT); at < table.count(Fit.HULL); at++) {
      code.line(
          call(CHelper.FOUND, "&" + arrays + "[" + at + "]", range(hull(rows.get(at)))) + ";");
    }
    flag()
        .ifPresent(
            flag ->
                code.line(
                    "if (!" + flag + ") " + call(CHelper.UNSHARE, arrays, rows.size()) + ";"));
    if (table.count(Fit.NONE) == table.count(Fit.HULL)) {
      code.line(complaint + " = " + compareRanges(rows.size()) + ";");
    }
    compareElements();
    failures.check(complaint, complaint);
  }

  private Optional<String> flag() {
    return table.survey().sums().flag().map(unit.dialect()::base);
  }

  private void declare(Variable flag, String value) {
    code.line("int " + unit.declare(flag, CDialect.Access.DIRECT) + " = " + value + ";");
    unit.excuse(flag);
  }

  /** A wrong guess is slow, or fails later. */
  private void findShared(Variable flag) {
    if (!table.isLate()) {
      declare(flag, call(CHelper.SHARED, arrays, table.count(Fit.HULL)));
      return;
    }
    List<Row> sums = rows.stream().filter(row -> table.sum(row) > 0).toList();
    if (sums.isEmpty()) {
      declare(flag, "0");
      return;
    }
    String name = unit.names().fresh("sums");
    print(
        "const polyad_array " + name,
        sums,
        row -> row.fit() == Fit.EXACT ? hull(row) : union(row, Survey.Use::guess));
    declare(flag, call(CHelper.SHARED, name, sums.size()));
    List<Row> tables =
        sums.stream()
            .filter(row -> row.fit() == Fit.NONE && !table.uses(row).getFirst().watched())
            .toList();
    if (!tables.isEmpty()) {
      code.open("");
      String used = startLists(sums.size());
      list(used, sums, tables::contains);
      code.line(collision(name, used, sums.size(), 0) + ";");
      endLists(used, sums.size());
    }
  }

  private String compareRanges(int count) {
    if (count < 2) {
      return "NULL";
    }
    boolean many = rows.stream().filter(row -> row.first().isScalar()).count() >= MANY;
    return (many ? call(CHelper.APART, arrays, count) + " ? NULL : " : "")
        + call(CHelper.OVERLAP, arrays, count);
  }

  /** The rows of tables are always listed, and other arrays only if their ranges meet something. */
  private void compareElements() {
    int exact = table.count(Fit.EXACT);
    int ranged = table.count(Fit.HULL);
    int count = rows.size();
    if (exact == count) {
      return;
    }
    boolean tables = ranged < count;
    code.open(tables ? "" : "if (" + complaint + ")");
    String used = startLists(count);
    if (tables) {
      list(used, rows, row -> row.fit() == Fit.NONE);
      code.line(complaint + " = " + collision(arrays, used, count, ranged) + ";");
    }
    if (exact < ranged) {
      if (tables) {
        code.open("if (" + complaint + ")");
      }
      code.comment("Ranges that meet may still share no element");
      list(used, rows, row -> row.fit() == Fit.HULL);
      code.line(complaint + " = " + collision(arrays, used, count, exact) + ";");
      if (tables) {
        code.close();
      }
    }
    endLists(used, count);
  }

  private String startLists(int count) {
    unit.names().open(List.of());
    String used = unit.names().fresh("used");
    code.line("polyad_spans " + used + "[" + count + "] = {{0}};");
    return used;
  }

  private void endLists(String used, int count) {
    code.line(call(CHelper.FORGET, used, count) + ";");
    unit.names().close();
    code.close();
  }

  private String collision(String among, String used, int count, int ranged) {
    return call(
        CHelper.COLLISION,
        among,
        used,
        count,
        ranged,
        flag().map(name -> "&" + name).orElse("NULL"),
        unit.message("out of memory"));
  }

  /** A source and its derivatives are listed by the same loops. */
  private void list(String used, List<Row> among, Predicate<Row> wanted) {
    Map<Variable, Map<Variable, Integer>> places = new LinkedHashMap<>();
    Map<Variable, Family> families = new HashMap<>();
    for (int at = 0; at < among.size(); at++) {
      int place = at;
      if (wanted.test(among.get(at))) {
        among
            .get(at)
            .parts()
            .forEach(
                (member, family) -> {
                  places
                      .computeIfAbsent(family.source(), any -> new LinkedHashMap<>())
                      .put(member, place);
                  families.put(member, family);
                });
      }
    }
    probes.visit(
        places.keySet().stream()
            .flatMap(
                source -> Objects.requireNonNull(table.survey().uses().get(source)).runs().stream())
            .toList(),
        run ->
            Objects.requireNonNull(places.get(run.array()))
                .forEach(
                    (member, place) ->
                        use(
                            "&" + used + "[" + place + "]",
                            member,
                            Objects.requireNonNull(families.get(member)),
                            run)));
  }

  private void use(String list, Variable member, Family family, Visit run) {
    List<Interval> sides = family.sidesOf(member, run.sides(), unit.routine());
    Load first = Exprs.load(member, sides.stream().map(Interval::low).toList());
    Load last = Exprs.load(member, sides.stream().map(Interval::high).toList());
    // Rows are told apart by a number, which for one of several subscripts is a hash.
    String row = "0";
    String guard = "";
    if (member.layout() == Variable.Layout.ROWS) {
      // Rows that the function passes over may be null, and those overlap nothing.
      guard =
          first.subscripts().subList(0, member.rank() - 1).stream()
              .map(subscript -> "[" + text(subscript) + "]")
              .collect(Collectors.joining("", "if (" + unit.dialect().base(member), ") "));
      row = text(first.subscripts().getFirst());
      for (Expr subscript : first.subscripts().subList(1, member.rank() - 1)) {
        row = call(CHelper.ROW, row, text(subscript));
      }
    }
    code.line(
        guard
            + call(
                CHelper.USE,
                list,
                row,
                unit.dialect().address(first),
                unit.dialect().address(last),
                "sizeof(" + unit.dialect().type(member.type()) + ")")
            + ";");
  }

  private String call(CHelper helper, Object... arguments) {
    return Arrays.stream(arguments)
        .map(Object::toString)
        .collect(Collectors.joining(", ", unit.preamble().use(helper) + "(", ")"));
  }

  private String text(Expr whole) {
    return unit.printer().converted(whole).code();
  }

  private void print(String declarator, List<Row> some, Function<Row, Optional<Interval>> range) {
    code.open(declarator + "[] =");
    some.forEach(row -> code.line(row(row, range(range.apply(row)))));
    code.close(";");
  }

  private String row(Row row, String range) {
    CDialect dialect = unit.dialect();
    Variable variable = row.first();
    // The array of structs, if the path leads through one.
    String name = dialect.base(variable).replaceFirst("\\[].*", "");
    boolean itself =
        variable.isScalar() && dialect.place(variable).access() == CDialect.Access.DIRECT;
    String size = (itself ? "sizeof " : "sizeof *") + name;
    if (variable.layout() == Variable.Layout.FLAT && variable.rank() > 1) {
      size +=
          " * "
              + (variable.rank() == 2
                  ? call(CHelper.COUNT, text(Sides.rowOf(variable).getFirst()), 1)
                  : CArrays.count(unit, Sides.rowOf(variable)));
    }
    String message = row.written() ? unit.message(name + " overlaps another array") : "NULL";
    return "{"
        + String.join(
            ", ",
            (itself ? "&" : "") + name,
            size,
            range,
            message,
            Integer.toString(table.sum(row)))
        + "},";
  }

  private Optional<Interval> hull(Row row) {
    if (row.first().isScalar()) {
      return Optional.of(new Interval(Integers.ZERO, Integers.ZERO));
    }
    return switch (row.fit()) {
      case EXACT ->
          Optional.ofNullable(unit.routine().used().get(row.first()))
              .map(used -> new Interval(used.first(), used.last()));
      case HULL -> union(row, use -> use.hull().stream().findFirst());
      case NONE -> Optional.empty();
    };
  }

  private Optional<Interval> union(Row row, Function<Survey.Use, Optional<Interval>> range) {
    List<Optional<Interval>> ranges = table.uses(row).stream().map(range).distinct().toList();
    return ranges.contains(Optional.empty())
        ? Optional.empty()
        : ranges.stream().flatMap(Optional::stream).reduce(Interval::hull);
  }

  private String range(Optional<Interval> range) {
    return range
        .map(known -> text(known.low()) + ", " + text(Idioms.plusOne(known.high())))
        .orElse(UNKNOWN);
  }
}
