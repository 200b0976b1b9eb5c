package org.polyad.python;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.analysis.Selection;
import org.polyad.core.emit.c.CTypes;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/**
 * Passes each member of a struct as a parameter of its own, to a C function that puts the structs
 * together. So Python need not know their layout.
 */
final class Members {
  private final Routine routine;
  private final Set<Variable> written;
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<Role> roles = new ArrayList<>();
  private final Map<Variable, Routine.Range> used;

  private final List<String> arguments = new ArrayList<>();
  private final List<String> before = new ArrayList<>();
  private final Set<String> pointers = new HashSet<>();
  private final List<String> after = new ArrayList<>();

  /**
   * @throws Rejection if a member is in an array of structs
   */
  Members(Routine routine) {
    this.routine = routine;
    this.written = Stmts.written(routine.original().body());
    this.used = new HashMap<>(routine.used());
    for (int at = 0; at < routine.roles().size(); at++) {
      Role role = routine.roles().get(at);
      switch (routine.procedure().parameters().get(at)) {
        case Parameter.Plain plain -> arguments.add(add(plain, role));
        case Parameter.Struct struct -> add(struct, role);
      }
    }
  }

  private String add(Parameter.Plain parameter, Role role) {
    parameters.add(parameter);
    roles.add(role);
    return "polyad_" + (parameters.size() - 1);
  }

  private void add(Parameter.Struct struct, Role role) {
    String whole = room(struct.type());
    arguments.add((struct.byAddress() ? "&" : "") + whole);
    // By name, since the order in which the body first uses them means nothing to callers.
    for (Parameter.Member member :
        struct.members().stream().sorted(Comparator.comparing(struct::nameOf)).toList()) {
      if (member.isInterleaved()) {
        throw Rejection.at(
            routine.original().span(),
            "--python cannot pass " + struct.name() + ", which holds an array of structs",
            "differentiate a function that takes contiguous arrays, and calls this one");
      }
      String name;
      if (role instanceof Role.Derivative(Parameter of, Routine.Kind kind)) {
        Parameter.Plain source =
            passed(Selection.reals(of).toList().get(struct.members().indexOf(member)));
        Variable variable = member.part().variable().twin(struct.nameOf(member));
        Optional.ofNullable(used.get(member.part().variable()))
            .ifPresent(range -> used.put(variable, range));
        boolean adjoint = kind == Routine.Kind.ADJOINT;
        name =
            add(
                new Parameter.Plain(
                    variable,
                    adjoint ? Intent.INOUT : source.intent(),
                    adjoint || source.byAddress(),
                    false),
                new Role.Derivative(source, kind));
      } else {
        name = add(passed(member.part()), new Role.Original(passed(member.part())));
      }
      bind(whole, member.path(), name, parameters.getLast().parts().getFirst());
    }
  }

  /** A number that the function only reads goes by value, and so can be a size. */
  private Parameter.Plain passed(Parameter.Plain member) {
    Variable variable = member.variable();
    if (written.contains(variable) && member.byAddress()) {
      return member;
    }
    return new Parameter.Plain(variable, Intent.IN, !variable.isScalar(), false);
  }

  /** The union makes a struct writable, whichever of its members are const. */
  private String room(String type) {
    String name = "polyad_room" + before.size();
    before.add(
        "union { char polyad_bytes[sizeof(%1$s)]; %1$s polyad_struct; } %2$s = {{0}};"
            .formatted(type, name));
    return name + ".polyad_struct";
  }

  private void bind(String whole, String path, String name, Parameter.Plain parameter) {
    for (int end = path.indexOf("->"); end >= 0; end = path.indexOf("->", end + 1)) {
      String pointer = whole + "." + path.substring(0, end);
      if (pointers.add(pointer)) {
        before.add(
            copy(
                "&" + pointer,
                "&(const void *){&" + room("__typeof__(*" + pointer + ")") + "}",
                pointer));
      }
    }
    String member = whole + "." + path;
    Variable variable = parameter.variable();
    boolean inside = parameter.byAddress() && variable.knownExtents().size() == variable.rank();
    before.add(copy("&" + member, (inside ? "" : "&") + name, member));
    if (inside && parameter.intent() != Intent.IN) {
      after.add(copy(name, "&" + member, member));
    }
  }

  private static String copy(String to, String from, String like) {
    return "__builtin_memcpy((void *)%s, %s, sizeof %s);".formatted(to, from, like);
  }

  /** The routine as Python sees it, with no struct. */
  Routine routine() {
    List<Parameter> originals =
        roles.stream()
            .flatMap(
                role ->
                    role instanceof Role.Original(Parameter parameter)
                        ? Stream.of(parameter)
                        : Stream.empty())
            .toList();
    Procedure original = with(routine.original(), originals);
    Selection chosen = Selection.of(routine);
    return new Routine(
        with(routine.procedure(), parameters),
        original,
        routine.request(),
        roles,
        names(original, chosen.wrt(), false),
        names(original, chosen.of(), true),
        used,
        routine.footprint());
  }

  private static Procedure with(Procedure procedure, List<Parameter> parameters) {
    return new Procedure(
        procedure.name(),
        parameters,
        procedure.result(),
        procedure.globals(),
        procedure.body(),
        procedure.span());
  }

  /** Each chosen member by itself. */
  private static List<String> names(Procedure original, List<String> chosen, boolean outputs) {
    return Stream.concat(
            Selection.parts(original, chosen)
                .filter(part -> part.byAddress() || !outputs)
                .map(Parameter.Plain::name),
            chosen.stream().filter(Request.RESULT::equals))
        .toList();
  }

  /** The C function that takes the members; nothing if there is no struct. */
  Optional<String> adapter() {
    if (before.isEmpty()) {
      return Optional.empty();
    }
    String declared =
        IntStream.range(0, parameters.size())
            .mapToObj(at -> type(parameters.get(at).parts().getFirst()) + "polyad_" + at)
            .collect(Collectors.joining(", "));
    Optional<String> result = routine.procedure().result().map(value -> CTypes.name(value.type()));
    List<String> lines = new ArrayList<>(before);
    lines.add(
        result.map(type -> type + " polyad_result = ").orElse("")
            + routine.procedure().name()
            + "("
            + String.join(", ", arguments)
            + ");");
    lines.addAll(after);
    result.ifPresent(type -> lines.add("return polyad_result;"));
    return Optional.of(
        "#include <stdbool.h>\n%s polyad_adapter(%s) {\n    %s\n}\n"
            .formatted(result.orElse("void"), declared, String.join("\n    ", lines)));
  }

  private static String type(Parameter.Plain parameter) {
    return parameter.byAddress() ? "void *" : CTypes.name(parameter.variable().type()) + " ";
  }
}
