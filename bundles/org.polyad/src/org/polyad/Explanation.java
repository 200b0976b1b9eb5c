package org.polyad;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.inspect.Footprint;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Memory;
import org.polyad.core.report.NeededValue;
import org.polyad.core.report.Report;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Span;

/** Lays the compiler's report out as text. */
final class Explanation {
  private static final int WIDTH = 100;
  private static final int MOST_BLOCKS = 20;

  private final StringBuilder text = new StringBuilder();
  private final Routine routine;

  private Explanation(Routine routine) {
    this.routine = routine;
  }

  static String of(Compilation compilation, String signature) {
    Routine routine = compilation.routine();
    Report report = compilation.report();
    Request.Mode mode = routine.request().mode();
    Explanation page = new Explanation(routine);
    page.summary(signature);
    if (mode != Request.Mode.PRIMAL) {
      page.variables(report.variables());
    }
    page.loops(routine.original().name(), report.originalLoops());
    page.loops(routine.request().name(), report.generatedLoops());
    if (mode == Request.Mode.ADJOINT
        || mode == Request.Mode.HESSIAN
        || !report.values().isEmpty()) {
      page.values(report.values());
    }
    page.memory(Footprint.of(routine));
    report.blocks().stream().limit(MOST_BLOCKS).forEach(page::block);
    if (report.blocks().size() > MOST_BLOCKS) {
      page.heading("--format json has all " + report.blocks().size() + " blocks");
    }
    if (!report.remarks().isEmpty()) {
      page.heading("Remarks");
      page.table(report.remarks().stream().map(List::of).toList());
    }
    return Printable.lines(page.text.toString());
  }

  private void summary(String signature) {
    String what =
        switch (routine.request().mode()) {
          case ADJOINT -> "the adjoint of ";
          case TANGENT -> "the tangent of ";
          case PRIMAL -> "the parallel form of ";
          case HESSIAN -> "the Hessian-vector product of ";
          case JACOBIAN -> "the Jacobian of ";
          case SPARSE_JACOBIAN -> "the sparse Jacobian of ";
        };
    text.append(routine.request().name())
        .append(" is ")
        .append(what)
        .append(routine.original().name())
        .append('\n')
        .append(wrap(signature).indent(2));
    if (routine.request().mode() != Request.Mode.PRIMAL) {
      table(
          List.of(
              List.of("independent:", list(routine.wrt())),
              List.of("dependent:", list(routine.of()))));
    }
  }

  /** Breaks a prototype after its commas. */
  private static String wrap(String signature) {
    return signature
        .replaceAll("(.{1,%d}(?:,|$)) ?".formatted(WIDTH - 8), "$1\n    ")
        .stripTrailing();
  }

  private void variables(List<VariableFacts> variables) {
    heading("Variables");
    List<List<String>> rows = new ArrayList<>();
    for (VariableFacts.Status status : VariableFacts.Status.values()) {
      String label =
          switch (status) {
            case ACTIVE -> "active:";
            case VARIED -> "only varied:";
            case USEFUL -> "only useful:";
            case PASSIVE -> "passive:";
          };
      if (status == VariableFacts.Status.ACTIVE
          || variables.stream().anyMatch(variable -> variable.status() == status)) {
        rows.add(List.of(label, names(variables, variable -> variable.status() == status)));
      }
    }
    // Two variables may have one name.
    Set<String> nonlinear =
        variables.stream()
            .filter(variable -> !variable.linear())
            .map(VariableFacts::name)
            .collect(Collectors.toSet());
    Predicate<VariableFacts> linear =
        variable ->
            variable.status() == VariableFacts.Status.ACTIVE
                && !nonlinear.contains(variable.name());
    if (variables.stream().anyMatch(linear)) {
      rows.add(List.of("linear:", names(variables, linear)));
    }
    table(rows);
  }

  private void loops(String function, List<LoopVerdict> loops) {
    heading("Loops of " + function);
    List<List<String>> rows = new ArrayList<>();
    String part = "";
    for (int from = 0; from < loops.size(); ) {
      LoopVerdict loop = loops.get(from);
      if (!loop.part().equals(part) && !loop.part().isEmpty()) {
        rows.add(List.of(loop.part() + ":"));
      }
      part = loop.part();
      int repeats = repeats(loops, from);
      // Of several nests that are alike, such as the edges of a stencil, the last speaks for all.
      from += (repeats - 1) * nestAt(loops, from).size() + 1;
      String head =
          List.of("", "while").contains(loop.counter()) ? "while" : "for " + loop.counter();
      rows.add(
          List.of(
              (part.isEmpty() ? "" : "  ") + place(loop.span()),
              "  ".repeat(loop.depth()) + head,
              loop.text() + (repeats > 1 ? " (" + repeats + " nests like this)" : "")));
    }
    table(rows);
  }

  /** How many nests in a row, from a loop on, would be described in the same words. */
  private static int repeats(List<LoopVerdict> loops, int from) {
    List<LoopVerdict> nest = nestAt(loops, from);
    int repeats = 1;
    while (from + repeats * nest.size() < loops.size()
        && nestAt(loops, from + repeats * nest.size()).equals(nest)) {
      repeats++;
    }
    return repeats;
  }

  private static List<LoopVerdict> nestAt(List<LoopVerdict> loops, int from) {
    int end = from + 1;
    while (end < loops.size() && loops.get(end).depth() > loops.get(from).depth()) {
      end++;
    }
    return loops.subList(from, end);
  }

  /** Groups the values by where they come from and why, with the dearest first. */
  private void values(List<NeededValue> values) {
    heading("Values that the reverse sweep needs");
    Map<String, List<List<String>>> groups = new LinkedHashMap<>();
    for (NeededValue value :
        values.stream().sorted(Comparator.comparing(NeededValue::origin).reversed()).toList()) {
      String origin =
          switch (value.origin()) {
            case MEMORY -> "read from memory";
            case RECOMPUTED -> "recomputed";
            case STORED -> "stored";
            case TAPED -> "kept on a tape";
          };
      String memory =
          value
              .sharedWith()
              .map(other -> "in the same array as " + other)
              .orElse(value.memory().equals("none") ? "no extra memory" : value.memory());
      groups
          .computeIfAbsent(origin + " (" + value.reason() + "):", title -> new ArrayList<>())
          .add(List.of("  " + place(value.span()), value.value(), memory));
    }
    groups.forEach(
        (title, rows) ->
            table(Stream.concat(Stream.of(List.of(title)), rows.stream().distinct()).toList()));
    if (groups.isEmpty()) {
      table(List.of());
    }
  }

  private void memory(Memory memory) {
    heading("Memory that " + routine.request().name() + " allocates");
    List<List<String>> rows = new ArrayList<>();
    for (Memory.Allocation one : memory.allocations()) {
      String what =
          switch (one.kind()) {
            case LOCAL, ADDED, TAPE -> one.name();
            case COPIES -> "copies of " + one.name();
            case ARGUMENT -> one.name() + " on the GPU, from a host pointer";
          };
      rows.add(List.of(place(one.span()), what, one.bytes() + " bytes"));
    }
    rows.add(List.of("total", rows.isEmpty() ? "" : "at most at once", memory.total() + " bytes"));
    memory.legend().forEach(sentence -> rows.add(List.of(sentence)));
    table(rows);
  }

  private void block(BlockGraph block) {
    heading(
        "Linearised graph of the block at "
            + (isAtHome(block.span()) ? block.lines() : place(block.span())));
    table(
        block.vertices().stream()
            .filter(vertex -> vertex.role() != BlockGraph.Role.INPUT)
            .map(
                vertex ->
                    List.of(
                        vertex.name() + " = " + vertex.value(),
                        block.edges().stream()
                            .filter(edge -> edge.to().equals(vertex.name()))
                            .map(edge -> "slope in " + edge.from() + ": " + edge.slope())
                            .collect(Collectors.joining("; "))))
            .toList());
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("inputs:", list(block.names(BlockGraph.Role.INPUT))));
    rows.add(List.of("outputs:", list(block.names(BlockGraph.Role.OUTPUT))));
    block.counts().forEach(count -> rows.add(List.of(count.method() + ":", count.operations())));
    rows.add(
        List.of("chosen:", block.chosen().operations() + " (" + block.chosen().method() + ")"));
    rows.add(List.of("order:", list(block.order())));
    rows.add(List.of(block.verdict()));
    text.append('\n');
    table(rows);
  }

  private boolean isAtHome(Span span) {
    return span.file().name().equals(routine.original().span().file().name());
  }

  private String place(Span span) {
    if (!span.isKnown()) {
      return "";
    }
    return (isAtHome(span) ? "line " : Path.of(span.file().name()).getFileName() + ":")
        + span.line();
  }

  private void heading(String title) {
    text.append('\n').append(title).append('\n');
  }

  /**
   * Aligns columns. The last cell of a row takes no part in that, so a row of one cell may be long.
   */
  private void table(List<List<String>> rows) {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<String> row : rows) {
      for (int column = 0; column < row.size() - 1; column++) {
        widths.merge(column, row.get(column).length(), Math::max);
      }
    }
    for (List<String> row : rows.isEmpty() ? List.of(List.of("none")) : rows) {
      for (int column = 0; column < row.size(); column++) {
        String cell = Printable.line(row.get(column));
        text.append("  ")
            .append(cell)
            .repeat(' ', Math.max(0, widths.getOrDefault(column, 0) - cell.length()));
      }
      text.append('\n');
    }
  }

  private static String names(List<VariableFacts> variables, Predicate<VariableFacts> test) {
    return list(variables.stream().filter(test).map(VariableFacts::name).distinct().toList());
  }

  private static String list(List<String> names) {
    return names.isEmpty() ? "none" : String.join(", ", names);
  }
}
