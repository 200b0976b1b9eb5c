package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.text.CallerGuide;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.SharedSums;
import org.polyad.core.source.Rejection;

/** Prints a routine as a Java class that needs only the JDK. */
public final class JavaEmitter {
  private final Routine routine;
  private final Code code = new Code();
  private final JavaHelpers helpers;
  private final JavaDialect dialect;
  private final Names names = new Names(JavaDialect::isReserved);
  private final List<Parameter.Plain> parameters;

  private JavaEmitter(Routine routine, JavaHelpers helpers) {
    this.helpers = helpers;
    this.dialect = new JavaDialect(helpers);
    this.routine = routine;
    this.parameters = routine.procedure().parts();
    names.open(List.of());
    // The user's parameters choose first, so that only a derivative gives way.
    Stream.concat(
            routine.original().parts().stream()
                .map(Parameter.Plain::name)
                .flatMap(
                    name -> parameters.stream().filter(part -> part.name().equals(name)).limit(1)),
            parameters.stream())
        .distinct()
        .forEach(
            part ->
                dialect.bindParameter(
                    part, names.claim(part.name()) ? part.name() : names.fresh(part.name())));
  }

  /** The method's head, on one line. */
  public static String signature(Routine routine) {
    return new JavaEmitter(routine, new JavaHelpers()).head("public");
  }

  /**
   * The text of a file.
   *
   * @param packageName empty for the unnamed package
   * @throws Rejection if the routine needs a function that Java lacks
   */
  public static String emit(Routine routine, String packageName, String className) {
    if (JavaDialect.isKeyword(routine.procedure().name()) || JavaDialect.isReserved(className)) {
      throw Rejection.at(
          routine.original().span(),
          routine.procedure().name() + " cannot name this method in Java",
          "choose another name with --name");
    }
    return new JavaEmitter(routine, new JavaHelpers()).file(packageName, className);
  }

  /** The members for a loop nest of a whole program, whose caller has tested its arrays. */
  static List<String> privateMethods(Routine kernel, JavaHelpers helpers) {
    JavaEmitter emitter = new JavaEmitter(kernel, helpers);
    return emitter.methods("private", () -> kernel.procedure().body());
  }

  private String file(String packageName, String className) {
    List<String> methods =
        routine.whole().isPresent()
            ? new WholeClass(routine, helpers, packageName, className)
                .methods(
                    head("public"),
                    parameters.stream().map(part -> dialect.name(part.variable())).toList())
            : methods(
                "public",
                () -> {
                  SharedSums sums = SharedSums.of(routine, false);
                  requireApart(sums);
                  return sums.body();
                });
    Stream<String> members =
        Stream.of(
                helpers.constants(),
                List.of("private " + className + "() {}", javadoc() + methods.getFirst()),
                methods.subList(1, methods.size()),
                helpers.definitions())
            .flatMap(List::stream);
    return (packageName.isEmpty() ? "" : "package " + packageName + ";\n\n")
        + helpers.imports()
        + "/** Holds {@link #"
        + routine.procedure().name()
        + "}. */\n"
        + JavaMethods.enclose("public final class " + className, members);
  }

  /**
   * The routine's method, and then those that hold its parts.
   *
   * @param tested prints any tests on entry, and gives what follows them
   */
  private List<String> methods(String access, Supplier<List<Stmt>> tested) {
    JavaDialect.requireFunctions(routine.procedure().body());
    routine.procedure().globals().forEach(global -> bind(global).ifPresent(helpers::field));
    code.open(head(access));
    List<Stmt> body = LongExpressions.cut(Flattening.forPrinting(tested.get()));
    JavaMethods parts = new JavaMethods(0);
    JavaStatements.method(
        JavaUnit.of(routine.procedure().withBody(body), names, helpers, dialect), code, parts);
    code.close();
    return Stream.concat(Stream.of(code.toString()), parts.members().stream()).toList();
  }

  /** Gives the field that a constant needs. */
  private Optional<String> bind(Global global) {
    switch (global) {
      case Global.Length length ->
          dialect.bindLength(length.variable(), nameOf(length.parameter()));
      case Global.Extern extern ->
          throw new IllegalArgumentException("Java has no extern variables");
      case Global.Tunable tunable
          when "POLYAD_MIN_PARALLEL_WORK".equals(tunable.variable().name()) ->
          dialect.bind(tunable.variable(), helpers.leastWork());
      case Global.Tunable tunable -> {
        dialect.bind(tunable.variable(), names.declare(tunable.variable()));
        // POLYAD_TILE_ROWS becomes polyad.tileRows.
        String property =
            Pattern.compile("_(.)")
                .matcher(tunable.variable().name().toLowerCase(Locale.ROOT).replaceFirst("_", "."))
                .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
        Code field = new Code();
        field.comment(tunable.meaning());
        field.line(
            "private static final int "
                + dialect.name(tunable.variable())
                + " = Math.max(1, Integer.getInteger(\""
                + property
                + "\", "
                + tunable.value()
                + "));");
        return Optional.of(field.toString());
      }
      case Global.Table table -> {
        dialect.bind(table.variable(), names.declare(table.variable()));
        Code field = new Code();
        field.line(
            "private static final "
                + dialect.typeOf(table.variable())
                + " "
                + dialect.name(table.variable())
                + " = "
                + table.elements().stream()
                    .map(dialect::converted)
                    .collect(Collectors.joining(", ", "{", "};")));
        return Optional.of(field.toString());
      }
    }
    return Optional.empty();
  }

  private String nameOf(String original) {
    return IntStream.range(0, parameters.size())
        .filter(
            at ->
                routine.roles().get(at) instanceof Routine.Role.Original(Parameter parameter)
                    && parameter.name().equals(original))
        .mapToObj(at -> dialect.name(parameters.get(at).variable()))
        .findFirst()
        .orElse("the field " + original);
  }

  private String head(String access) {
    return access
        + " static "
        + routine.procedure().result().map(dialect::typeOf).orElse("void")
        + " "
        + routine.procedure().name()
        + parameters.stream()
            .map(Parameter.Plain::variable)
            .map(variable -> dialect.typeOf(variable) + " " + dialect.name(variable))
            .collect(Collectors.joining(", ", "(", ")"));
  }

  private String javadoc() {
    StringBuilder text = new StringBuilder("/**\n");
    CallerGuide guide =
        new CallerGuide(
            routine, parameter -> dialect.name(parameter.parts().getFirst().variable()));
    List<String> lines = guide.comment().lines().toList();
    int summary = lines.indexOf(" *");
    lines.subList(1, summary).forEach(line -> text.append(line).append('\n'));
    text.append(" *\n * <pre>\n");
    // The guide is written for C, where a result goes through a pointer.
    lines
        .subList(summary + 1, lines.size() - 1)
        .forEach(line -> text.append(line.replaceAll(" \\*(\\w+),", " $1[0],")).append('\n'));
    text.append(" * </pre>\n *\n");
    for (int at = 0; at < parameters.size(); at++) {
      Parameter.Plain part = parameters.get(at);
      text.append(" * @param ")
          .append(dialect.name(part.variable()))
          .append(' ')
          .append(describe(routine.roles().get(at)))
          .append(
              part.byAddress() && part.variable().isScalar()
                  ? ", in an array of one element\n"
                  : "\n");
    }
    if (routine.procedure().result().isPresent()) {
      boolean tangent = routine.roles().stream().anyMatch(Routine.Role.Result.class::isInstance);
      text.append(tangent ? " * @return the tangent of the result\n" : " * @return the result\n");
    }
    return text.append(" */\n").toString();
  }

  private String describe(Routine.Role role) {
    return switch (role) {
      case Routine.Role.Original kept -> "as for " + routine.original().name();
      case Routine.Role.Derivative(Parameter of, Routine.Kind kind) ->
          switch (kind) {
                case ADJOINT -> "the adjoint of ";
                case TANGENT -> "the tangent of ";
                case PRODUCT -> "the tangent of the adjoint of ";
              }
              + nameOf(of.name());
      case Routine.Role.Seed seed -> "the adjoint of the result";
      case Routine.Role.Result result -> "receives the result";
      case Routine.Role.Added(String meaning) -> meaning;
    };
  }

  /**
   * An array that is written must not be another argument, nor one of its rows. Derivatives that
   * are only added to may be each other.
   */
  private void requireApart(SharedSums sums) {
    Map<Variable, Routine.Kind> kinds = sums.kinds();
    Set<Variable> changed = Stmts.written(routine.procedure().body());
    changed.addAll(Stmts.written(routine.original().body()));
    List<Variable> arrays =
        parameters.stream()
            .filter(Parameter.Plain::byAddress)
            .map(Parameter.Plain::variable)
            .toList();
    List<Variable> written = arrays.stream().filter(changed::contains).toList();
    List<Variable> read = arrays.stream().filter(array -> !changed.contains(array)).toList();
    if (!written.isEmpty() && arrays.stream().anyMatch(array -> dialect.dimensions(array) > 1)) {
      String lists =
          Stream.concat(
                  Stream.of(
                      written.stream().filter(array -> !kinds.containsKey(array)).toList(), read),
                  kinds.values().stream()
                      .distinct()
                      .map(
                          kind ->
                              written.stream().filter(array -> kinds.get(array) == kind).toList()))
              .map(this::objects)
              .collect(Collectors.joining(", ", "(", ")"));
      code.line(sums.flag().map(this::define).orElse("") + helpers.requireApart() + lists + ";");
      return;
    }
    List<String> shared = new ArrayList<>();
    for (int at = 0; at < written.size(); at++) {
      Variable array = written.get(at);
      Map<Boolean, List<String>> same =
          Stream.concat(written.stream().skip(at + 1L), read.stream())
              .filter(other -> other.type() == array.type())
              .collect(
                  Collectors.partitioningBy(
                      other -> kinds.containsKey(array) && kinds.get(array) == kinds.get(other),
                      Collectors.mapping(
                          other -> dialect.name(array) + " == " + dialect.name(other),
                          Collectors.toList())));
      shared.addAll(same.getOrDefault(true, List.of()));
      List<String> faults = same.getOrDefault(false, List.of());
      if (!faults.isEmpty()) {
        JavaStatements.throwIf(
            code, String.join(" || ", faults), dialect.name(array) + " is passed twice");
      }
    }
    sums.flag()
        .ifPresent(flag -> code.line(define(flag) + String.join(" || ", shared) + " ? 1 : 0;"));
  }

  /** The start of a flag's declaration. */
  private String define(Variable flag) {
    dialect.bind(flag, names.declare(flag));
    return "final int " + dialect.name(flag) + " = ";
  }

  private String objects(List<Variable> arrays) {
    return arrays.stream()
        .map(dialect::name)
        .collect(Collectors.joining(", ", "new Object[] {", "}"));
  }
}
