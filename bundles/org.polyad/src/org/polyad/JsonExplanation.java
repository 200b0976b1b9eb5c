package org.polyad;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Routine;
import org.polyad.core.inspect.Edge;
import org.polyad.core.inspect.Footprint;
import org.polyad.core.inspect.Inspection;
import org.polyad.core.inspect.Model;
import org.polyad.core.inspect.QuestionFault;
import org.polyad.core.inspect.Schedule;
import org.polyad.core.inspect.Statement;
import org.polyad.core.report.BlockGraph;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.report.Memory;
import org.polyad.core.report.Report;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Span;

/**
 * Lays the compiler's report and the views' facts out as JSON. Its keys are part of the product.
 */
final class JsonExplanation {
  private final Inspection inspection;

  private JsonExplanation(Inspection inspection) {
    this.inspection = inspection;
  }

  /** In ASCII, so that no console's encoding can change it. */
  static String of(Compilation compilation, String signature, Inspection inspection) {
    Routine routine = compilation.routine();
    Report report = compilation.report();
    JsonExplanation json = new JsonExplanation(inspection);
    Map<String, Object> all =
        object(
            "function",
            routine.original().name(),
            "derivative",
            routine.request().name(),
            "signature",
            signature.strip(),
            "wrt",
            routine.wrt(),
            "of",
            routine.of(),
            "active",
            report.variables().stream()
                .filter(variable -> variable.status() == VariableFacts.Status.ACTIVE)
                .map(VariableFacts::name)
                .distinct()
                .toList(),
            "variables",
            report.variables().stream()
                .map(
                    variable ->
                        object(
                            "name",
                            variable.name(),
                            "line",
                            line(variable.span()),
                            "activity",
                            word(variable.status()),
                            "linear",
                            variable.linear()))
                .toList(),
            "loops",
            loops(report.originalLoops()),
            "generatedLoops",
            loops(report.generatedLoops()),
            "values",
            report.values().stream()
                .map(
                    value ->
                        object(
                            "value",
                            value.value(),
                            "line",
                            line(value.span()),
                            "origin",
                            word(value.origin()),
                            "memory",
                            value.memory(),
                            "sharedWith",
                            value
                                .sharedWith()
                                .<Object>map(other -> other)
                                .orElse(JsonNull.INSTANCE),
                            "reason",
                            value.reason()))
                .toList());
    all.put("memory", memory(Footprint.of(routine)));
    all.put("blocks", report.blocks().stream().map(JsonExplanation::block).toList());
    all.putAll(json.model(inspection.original()));
    all.put("adjoint", inspection.adjoint().<Object>map(json::model).orElse(JsonNull.INSTANCE));
    all.put(
        "remarks",
        Stream.concat(report.remarks().stream(), inspection.remarks().stream())
            .distinct()
            .toList());
    StringBuilder text = new StringBuilder();
    new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(all)
        .chars()
        .forEach(
            unit -> text.append(unit > '~' ? "\\u%04x".formatted(unit) : Character.toString(unit)));
    return text.append('\n').toString();
  }

  private static List<Map<String, Object>> loops(List<LoopVerdict> loops) {
    return loops.stream()
        .map(
            loop ->
                object(
                    "counter",
                    loop.counter(),
                    "line",
                    line(loop.span()),
                    "depth",
                    loop.depth(),
                    "part",
                    loop.part(),
                    "kind",
                    word(loop.kind()),
                    "reason",
                    loop.text()))
        .toList();
  }

  private static Map<String, Object> memory(Memory memory) {
    return object(
        "allocations",
        memory.allocations().stream()
            .map(
                one ->
                    object(
                        "name",
                        one.name(),
                        "line",
                        line(one.span()),
                        "kind",
                        word(one.kind()),
                        "bytes",
                        one.bytes()))
            .toList(),
        "total",
        memory.total(),
        "legend",
        memory.legend());
  }

  private static Map<String, Object> block(BlockGraph block) {
    return object(
        "line", line(block.span()),
        "lastLine", block.lastLine(),
        "vertices",
            block.vertices().stream()
                .map(
                    vertex ->
                        object(
                            "name",
                            vertex.name(),
                            "role",
                            word(vertex.role()),
                            "value",
                            vertex.value(),
                            "line",
                            line(vertex.span())))
                .toList(),
        "edges",
            block.edges().stream()
                .map(
                    edge ->
                        object(
                            "from",
                            edge.from(),
                            "to",
                            edge.to(),
                            "slope",
                            edge.slope(),
                            "free",
                            edge.free()))
                .toList(),
        "counts", block.counts().stream().map(JsonExplanation::count).toList(),
        "chosen", count(block.chosen()),
        "order", block.order(),
        "used", block.used(),
        "reason", block.reason());
  }

  private static Map<String, Object> count(BlockGraph.Count count) {
    return object(
        "method",
        count.method(),
        "multiplications",
        count.multiplications(),
        "additions",
        count.additions());
  }

  private Map<String, Object> model(Model model) {
    return object(
        "statements",
        model.statements().stream().map(JsonExplanation::statement).toList(),
        "dependences",
        model.edges().stream().map(this::edge).toList(),
        "schedules",
        object(
            "source",
            schedule(model, Schedule.Kind.SOURCE),
            "pluto",
            schedule(model, Schedule.Kind.PLUTO),
            "feautrier",
            schedule(model, Schedule.Kind.FEAUTRIER)));
  }

  private static Map<String, Object> statement(Statement statement) {
    return object(
        "name",
        statement.name(),
        "line",
        line(statement.span()),
        "code",
        statement.lines(),
        "counters",
        statement.counters(),
        "domain",
        statement.domain().isl(),
        "accesses",
        statement.touches().stream()
            .map(
                touch ->
                    object(
                        "variable",
                        touch.variable(),
                        "kind",
                        word(touch.kind()),
                        "element",
                        touch.element(),
                        "relation",
                        touch.isl(),
                        "affine",
                        touch.affine()))
            .toList(),
        "notAffine",
        statement.irregularities());
  }

  private Map<String, Object> edge(Edge edge) {
    return object(
        "id",
        edge.id(),
        "source",
        edge.source().name(),
        "sink",
        edge.sink().name(),
        "variable",
        edge.variable(),
        "kind",
        edge.kindName(),
        "distance",
        edge.constantDistance().<Object>map(distance -> distance).orElse(JsonNull.INSTANCE),
        "direction",
        edge.dependence().distance().stream().map(Object::toString).toList(),
        "certain",
        edge.dependence().certain(),
        "lifted",
        edge.lifted(),
        "role",
        word(edge.role()),
        "relation",
        edge.dependence().relation().isl(),
        "mirrors",
        inspection.mirrors(edge).stream().map(Edge::id).toList());
  }

  private static Object schedule(Model model, Schedule.Kind kind) {
    try {
      return model.statements().stream().map(Schedule.of(model, kind)::isl).toList();
    } catch (QuestionFault none) {
      return JsonNull.INSTANCE;
    }
  }

  private static Object line(Span span) {
    return span.isKnown() ? span.line() : JsonNull.INSTANCE;
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      object.put((String) keysAndValues[at], keysAndValues[at + 1]);
    }
    return object;
  }
}
