package org.polyad.python;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/** Puts a table that describes one function between the fixed parts of module.py. */
public final class PythonModule {
  private static final String TABLE = "# TABLE\n";
  private static final String OBJECTIVE = "\n\n# OBJECTIVE\n";

  private final Routine routine;
  private final Counts counts;

  private PythonModule(Routine routine) {
    this.routine = routine;
    Set<String> sizes =
        routine.original().parts().stream()
            .filter(part -> !part.byAddress() && !part.variable().type().isReal())
            .map(Parameter.Plain::name)
            .collect(Collectors.toSet());
    this.counts = new Counts(sizes);
  }

  /**
   * The module's text.
   *
   * @throws Rejection if NumPy has nothing that can stand for some parameter
   */
  public static String of(Routine routine, String signature) {
    Members members = new Members(routine);
    Routine flat = members.routine();
    String[] parts = template().split(OBJECTIVE);
    String text = parts[0] + (Objective.of(flat).isPresent() ? "\n\n" + parts[1] : "");
    String adapter =
        "_ADAPTER = "
            + members.adapter().map(code -> "r\"\"\"\n" + code + "\"\"\"").orElse("\"\"")
            + "\n";
    return text.replace(TABLE, new PythonModule(flat).table(signature) + adapter);
  }

  private String table(String signature) {
    StringBuilder text = new StringBuilder();
    text.append("_NAME = ").append(quote(routine.request().name())).append('\n');
    text.append("_SIGNATURE = ").append(quote(signature)).append('\n');
    text.append("_RESULT = ")
        .append(routine.procedure().result().map(result -> numpyType(result.type())).orElse("None"))
        .append('\n');
    Objective.of(routine).ifPresent(text::append);
    text.append("_PARAMETERS = [\n");
    for (int at = 0; at < routine.roles().size(); at++) {
      text.append("    ").append(row(at)).append(",\n");
    }
    return text.append("]\n").toString();
  }

  private String row(int at) {
    Parameter.Plain declared = plain(routine.procedure().parameters().get(at));
    Routine.Role role = routine.roles().get(at);
    Parameter.Plain original =
        switch (role) {
          case Routine.Role.Original(Parameter parameter) -> plain(parameter);
          case Routine.Role.Derivative(Parameter parameter, Routine.Kind kind) -> plain(parameter);
          case Routine.Role.Added(String meaning) -> declared;
          case Routine.Role.Seed() -> declared;
          case Routine.Role.Result() -> declared;
        };
    List<String> fields =
        new ArrayList<>(List.of(quote(declared.name()), numpyType(declared.variable().type())));
    if (declared.byAddress()) {
      fields.add("shape=lambda size: [" + String.join(", ", shape(original.variable())) + "]");
      if (declared.intent() != Intent.IN) {
        fields.add("written=True");
      }
      least(declared.variable()).ifPresent(count -> fields.add("least=lambda size: " + count));
    }
    if (role instanceof Routine.Role.Original) {
      if (original.intent() == Intent.OUT) {
        fields.add("output=True");
      }
      if (routine.wrt().contains(original.name())) {
        fields.add("independent=True");
      }
    } else {
      boolean ofResult = !(role instanceof Routine.Role.Derivative);
      fields.add("of=" + quote(ofResult ? Request.RESULT : original.name()));
    }
    return "_Parameter(" + String.join(", ", fields) + ")";
  }

  private List<String> shape(Variable array) {
    return extents(routine, array).stream()
        .map(extent -> extent.flatMap(counts::print).orElse("None"))
        .toList();
  }

  /** As declared, or as the request gives them. */
  static List<Optional<Expr>> extents(Routine routine, Variable array) {
    return routine.request().extents().entrySet().stream()
        .filter(entry -> entry.getKey().equals(array.name()) && array.rank() == 1)
        .map(entry -> List.of(Optional.of(entry.getValue())))
        .findFirst()
        .orElse(array.extents());
  }

  /**
   * How long the first dimension must be, for a pointer of which the function uses a known part.
   */
  private Optional<String> least(Variable array) {
    if (array.isScalar() || array.extents().getFirst().isPresent()) {
      return Optional.empty();
    }
    return routine.used().entrySet().stream()
        .filter(entry -> entry.getKey().equals(array))
        .map(entry -> entry.getValue())
        .findFirst()
        .flatMap(
            range ->
                counts.print(
                    Exprs.select(
                        Exprs.binary(BinaryOp.LESS, range.last(), range.first()),
                        Exprs.constant(0, range.last().type()),
                        Exprs.binary(BinaryOp.ADD, range.last(), Exprs.integer(1)))));
  }

  private Parameter.Plain plain(Parameter parameter) {
    if (parameter instanceof Parameter.Plain plain
        && plain.variable().layout() != Variable.Layout.ROWS) {
      return plain;
    }
    throw Rejection.at(
        routine.original().span(),
        "--python cannot pass " + parameter.name() + ", which is a table of rows",
        "differentiate a function that takes numbers and contiguous arrays, and calls this one");
  }

  private static String numpyType(Type type) {
    return switch (type) {
      case BOOL -> "_np.bool_";
      case FLOAT -> "_np.float32";
      case DOUBLE -> "_np.float64";
      case LONG_DOUBLE -> "_np.longdouble";
      default -> (type.isUnsigned() ? "_np.uint" : "_np.int") + Byte.SIZE * type.bytes();
    };
  }

  static String quote(String text) {
    return text.codePoints()
        .mapToObj(
            letter ->
                letter < ' ' || letter > '~' || letter == '"' || letter == '\\'
                    ? "\\U%08x".formatted(letter)
                    : Character.toString(letter))
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static String template() {
    try (InputStream in =
        Objects.requireNonNull(PythonModule.class.getResourceAsStream("module.py"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
