package org.polyad.core.analysis;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/**
 * What a request picks. The name of a struct stands for all its members, and a member has a dotted
 * name, such as {@code model.params.rate}.
 *
 * @param wrt by name, in the order of the {@link Procedure#objects}. No name lies within another.
 * @param of likewise, and last {@link Request#RESULT}
 */
public record Selection(List<String> wrt, List<String> of) {
  /** Fills in the defaults, and rejects names that do not fit. */
  public static Selection of(Procedure procedure, Request request) {
    if (request.mode() == Request.Mode.PRIMAL) {
      return new Selection(List.of(), List.of());
    }
    Selection defaults = defaults(procedure);
    Selection possible = among(procedure, procedure.objects(), Selection::enclosing);
    if (possible.wrt.isEmpty() || defaults.wrt.isEmpty() && request.wrt().isEmpty()) {
      throw Rejection.at(
          procedure.span(),
          procedure.name() + " has no real parameter to differentiate with respect to",
          possible.wrt.isEmpty()
              ? "pass the values that vary as parameters"
              : "name globals with --wrt: " + choices(possible.wrt, ""));
    }
    if (possible.of.isEmpty() || defaults.of.isEmpty() && request.of().isEmpty()) {
      throw Rejection.at(
          procedure.span(),
          procedure.name() + " has no real output",
          possible.of.isEmpty()
              ? "return a real value, or write one through a pointer"
              : "name globals with --of: " + choices(possible.of, ""));
    }
    return new Selection(
        choose(procedure, "--wrt", request.wrt().orElse(defaults.wrt), possible.wrt),
        choose(procedure, "--of", request.of().orElse(defaults.of), possible.of));
  }

  public static Selection of(Routine routine) {
    return new Selection(routine.wrt(), routine.of());
  }

  /** Every real parameter, and every real output. No global is among them. */
  public static Selection defaults(Procedure procedure) {
    return among(procedure, procedure.parameters(), name -> enclosing(name).limit(1));
  }

  private static Selection among(
      Procedure procedure, List<Parameter> objects, Function<String, Stream<String>> naming) {
    Function<Predicate<Parameter.Plain>, Stream<String>> names =
        test ->
            objects.stream()
                .flatMap(parameter -> named(parameter).entrySet().stream())
                .filter(part -> test.test(part.getValue()))
                .map(Map.Entry::getKey)
                .flatMap(naming)
                .distinct();
    Stream<String> result =
        procedure.result().filter(value -> value.type().isReal()).stream()
            .map(value -> Request.RESULT);
    return new Selection(
        names.apply(part -> true).toList(),
        Stream.concat(names.apply(Parameter.Plain::byAddress), result).toList());
  }

  /** The names of the structs around a member, outermost first, and then its own. */
  private static Stream<String> enclosing(String name) {
    return IntStream.rangeClosed(1, name.length())
        .filter(end -> end == name.length() || name.charAt(end) == '.')
        .mapToObj(end -> name.substring(0, end));
  }

  private static List<String> choose(
      Procedure procedure, String option, List<String> given, List<String> possible) {
    if (given.isEmpty()) {
      throw Rejection.at(procedure.span(), option + " names nothing", choices(possible, ""));
    }
    for (String name : given) {
      String dotted = Parameter.Member.dotted(name);
      if (!possible.contains(dotted)) {
        throw Rejection.at(
            procedure.span(),
            option + " names " + name + ", " + objection(procedure, dotted),
            choices(possible, dotted));
      }
    }
    List<String> names = given.stream().map(Parameter.Member::dotted).toList();
    return possible.stream()
        .filter(name -> enclosing(name).filter(names::contains).toList().equals(List.of(name)))
        .toList();
  }

  /** Members are listed only for the struct that a wrong name is in. */
  private static String choices(List<String> possible, String wrong) {
    String struct = wrong.substring(0, wrong.indexOf('.') + 1);
    return possible.stream()
        .filter(name -> !name.contains(".") || !struct.isEmpty() && name.startsWith(struct))
        .collect(Collectors.joining(", ", "choose from ", ""));
  }

  private static String objection(Procedure procedure, String name) {
    if (Request.RESULT.equals(name)) {
      return procedure.result().filter(result -> result.type().isReal()).isPresent()
          ? "which is no input"
          : "but " + procedure.name() + " returns no real value";
    }
    List<Parameter.Plain> parts =
        procedure.objectParts().stream()
            .filter(part -> covers(List.of(name), part.name()))
            .toList();
    if (parts.stream().anyMatch(part -> part.variable().type().isReal())) {
      return "which is passed by value and so is no output";
    }
    Optional<Parameter> owner =
        procedure.objects().stream()
            .filter(parameter -> covers(List.of(parameter.name()), name))
            .findFirst();
    if (owner.isEmpty()) {
      return "which is no parameter of %s, nor a global variable that it uses"
          .formatted(procedure.name());
    }
    return parts.isEmpty() && name.contains(".")
        ? "which is no member of %s that %s uses".formatted(owner.get().name(), procedure.name())
        : "which is not real";
  }

  /** Whether some names take in a parameter or a member, by its own name or by a struct's. */
  public static boolean covers(List<String> names, String name) {
    return enclosing(name).anyMatch(names::contains);
  }

  /** The real scalars and arrays of a parameter. */
  public static Stream<Parameter.Plain> reals(Parameter parameter) {
    return named(parameter).values().stream();
  }

  /** The real scalars and arrays of a parameter, by the names that choose them. */
  public static Map<String, Parameter.Plain> named(Parameter parameter) {
    Map<String, Parameter.Plain> parts = new LinkedHashMap<>();
    switch (parameter) {
      case Parameter.Plain plain -> parts.put(plain.name(), plain);
      case Parameter.Struct struct ->
          struct.members().forEach(member -> parts.put(struct.nameOf(member), member.part()));
    }
    parts.values().removeIf(part -> !part.variable().type().isReal());
    return parts;
  }

  /** Whether a parameter is followed by its derivative. */
  public boolean includes(Parameter parameter) {
    return named(parameter).keySet().stream().anyMatch(this::includes);
  }

  private boolean includes(String name) {
    return covers(wrt, name) || covers(of, name);
  }

  /** A parameter without those real members that its derivative does not hold. */
  public Parameter chosenOf(Parameter parameter) {
    return parameter instanceof Parameter.Struct struct
        ? struct.withMembers(
            struct.members().stream()
                .filter(
                    member ->
                        !member.part().variable().type().isReal()
                            || includes(struct.nameOf(member)))
                .toList())
        : parameter;
  }

  public boolean hasResult() {
    return of.contains(Request.RESULT);
  }

  public Set<Variable> independents(Procedure procedure) {
    return parts(procedure, wrt)
        .map(Parameter.Plain::variable)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public Set<Variable> dependents(Procedure procedure) {
    return Stream.concat(
            parts(procedure, of).filter(Parameter.Plain::byAddress).map(Parameter.Plain::variable),
            procedure.result().filter(result -> hasResult()).stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The real scalars and arrays that some names take in. */
  public static Stream<Parameter.Plain> parts(Procedure procedure, List<String> names) {
    return procedure.objects().stream()
        .flatMap(parameter -> named(parameter).entrySet().stream())
        .filter(part -> covers(names, part.getKey()))
        .map(Map.Entry::getValue);
  }

  public Activity activity(Procedure procedure) {
    return new Activity(procedure.body(), independents(procedure), dependents(procedure));
  }
}
