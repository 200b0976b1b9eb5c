package org.polyad.core.emit.java;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/** Prints a part of a large method somewhere else, and a call in its place. */
record JavaParts(JavaUnit unit, JavaMethod caller) {
  /** Each takes one of a class's 65,535 constants. */
  private static final int MOST_FIELDS = 60_000;

  /** The name of a class's file holds those of all the classes around it. */
  private static final int DEEPEST_CLASS = 16;

  /** As a method. */
  void call(JavaOutline outline, Stmt stmt) {
    String name = nextMethod();
    List<String> arguments = outline.parameters().stream().map(unit.dialect()::name).toList();
    Optional<String> result = outline.result().map(unit.dialect()::name);
    caller
        .code()
        .line(
            result.map(target -> target + " = ").orElse("")
                + name
                + "("
                + String.join(", ", arguments)
                + ");");
    Set<String> fields = new HashSet<>(caller.fields());
    arguments.forEach(fields::remove);
    JavaMethod method =
        new JavaMethod(
            new Code(),
            caller.owner(),
            fields,
            Set.of(),
            JavaSizes.of(List.of(stmt)) > JavaSizes.LARGE);
    define(
        method,
        outline.result().map(unit::typeOf).orElse("void")
            + " "
            + name
            + outline.parameters().stream()
                .map(unit::declarator)
                .collect(Collectors.joining(", ", "(", ")")),
        List.of(stmt),
        () -> {
          new JavaStatements(unit, method, outline.result().stream().toList()).print(stmt);
          result.ifPresent(value -> method.code().line("return " + value + ";"));
        });
  }

  /** As a {@link JavaBlock}. Its class is an inner one if it stands in another such block. */
  void run(List<Stmt> body) {
    JavaBlock block = JavaBlock.of(body, caller.declared(), unit);
    List<Variable> copied = unit.inputs().of(body).stream().filter(this::isLocal).toList();
    List<Variable> fields = Stream.concat(copied.stream(), block.shared().stream()).toList();
    if (fields.size() > MOST_FIELDS || caller.owner().depth() >= DEEPEST_CLASS) {
      throw Rejection.at(
          unit.procedure().span(),
          "this derivative is too large for a Java class",
          "differentiate the function in several parts");
    }
    String type = "Block" + unit.helpers().nextPart();
    String object = unit.names().fresh("block");
    block.shared().forEach(unit::declare);
    Code code = caller.code();
    code.line("final " + type + " " + object + " = new " + type + "();");
    copied.stream()
        .map(unit.dialect()::name)
        .forEach(name -> code.line(object + "." + name + " = " + name + ";"));
    code.line(object + ".run();");
    unit.inputs().changedBy(body).stream()
        .filter(this::isLocal)
        .map(unit.dialect()::name)
        .forEach(name -> code.line(name + " = " + object + "." + name + ";"));
    caller.owner().add(() -> blockClass(type, fields, block));
  }

  private boolean isLocal(Variable variable) {
    return !caller.fields().contains(unit.dialect().name(variable));
  }

  private String blockClass(String type, List<Variable> fields, JavaBlock block) {
    Code head = new Code();
    fields.stream()
        .collect(
            Collectors.groupingBy(
                unit::typeOf,
                LinkedHashMap::new,
                Collectors.mapping(unit.dialect()::name, Collectors.joining(", "))))
        .forEach((kind, names) -> head.line(kind + " " + names + ";"));
    Set<String> visible = new HashSet<>(caller.fields());
    fields.forEach(field -> visible.add(unit.dialect().name(field)));
    Set<Variable> declared = new HashSet<>(caller.declared());
    declared.addAll(fields);
    JavaMethods owner = new JavaMethods(caller.owner().depth() + 1);
    head.blank();
    head.open("void run()");
    for (List<Stmt> run : block.runs()) {
      String name = nextMethod();
      head.line(name + "();");
      JavaMethod method = new JavaMethod(new Code(), owner, visible, declared, true);
      define(
          method,
          "void " + name + "()",
          run,
          () -> new JavaStatements(unit, method, List.of()).block(run, block.nested()));
    }
    head.close();
    return "/** A block that is too large for one method, with the variables that its parts share. */\n"
        + JavaMethods.enclose(
            caller.owner().modifiers() + "final class " + type,
            Stream.concat(Stream.of(head.toString()), owner.members().stream()));
  }

  private String nextMethod() {
    return unit.procedure().name() + "_" + unit.helpers().nextPart();
  }

  private static void define(JavaMethod method, String head, List<Stmt> source, Runnable body) {
    method
        .owner()
        .add(
            () -> {
              String lines = SourceLines.of(source);
              if (!lines.isEmpty()) {
                method.code().comment(lines);
              }
              method.code().open(method.owner().modifiers() + head);
              body.run();
              method.code().close();
              return method.code().toString();
            });
  }
}
