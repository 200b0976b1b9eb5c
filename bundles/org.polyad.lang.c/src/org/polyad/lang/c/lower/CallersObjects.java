package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Storage;

/** Makes the variables behind a parameter or a global: one for each scalar and each array. */
final class CallersObjects {
  private final Lowering lowering;
  private final Set<String> arrays;
  private final Map<Storage, Route> structs = new LinkedHashMap<>();

  /**
   * A parameter or a global.
   *
   * @param access the C that reaches it, with the dot or arrow that comes before a member
   * @param found takes each scalar and array when it is first reached
   */
  record Root(String name, String access, Span span, Consumer<Parameter.Member> found) {}

  /**
   * Where a value is in a root.
   *
   * @param path empty for the root itself
   * @param shared whether the caller sees what is written there
   * @param owners the structs on the way
   * @param outer the extents of the arrays of structs on the way, which pass to the members
   */
  record Route(
      Root root, String path, boolean shared, List<String> owners, List<Optional<Expr>> outer) {
    Route(Root root, boolean shared) {
      this(root, "", shared, List.of(), List.of());
    }

    Route into(CType.Struct owner, String step) {
      return new Route(
          root,
          path + step,
          shared,
          Stream.concat(owners.stream(), Stream.of(owner.name())).toList(),
          outer);
    }

    Route throughPointer() {
      return new Route(root, path, true, owners, outer);
    }

    Route subscripted(List<Optional<Expr>> extents) {
      return new Route(
          root,
          path + Parameter.Member.SUBSCRIPT.repeat(extents.size()),
          shared,
          owners,
          Stream.concat(outer.stream(), extents.stream()).toList());
    }

    String name() {
      return Parameter.Member.name(root.name(), path);
    }
  }

  /** The pointers to structs that are {@code arrays} are subscripted somewhere in the function. */
  CallersObjects(Lowering lowering, Set<String> arrays) {
    this.lowering = lowering;
    this.arrays = arrays;
  }

  /** The numbers, or the table of rows, that one of the caller's pointers refers to. */
  Storage pointee(CType.PointerTo pointer, Optional<Expr> count, Route route) {
    List<CType.PointerTo> levels = new ArrayList<>(List.of(pointer));
    while (levels.getLast().target() instanceof CType.PointerTo inner) {
      levels.add(inner);
    }
    CType data = levels.getLast().target();
    boolean rows = levels.size() > 1;
    if (!(data.leaf() instanceof CType.Scalar scalar)
        || rows && data instanceof CType.ArrayOf
        || levels.size() > Address.ROW_LEVELS + 1) {
      return new Storage.Unusable(refusal(data.leaf(), route), pointer.target().leaf());
    }
    List<Optional<Expr>> extents =
        rows
            ? Collections.nCopies(levels.size(), Optional.empty())
            : new CType.ArrayOf(data, count).shape();
    if (!rows && extents.stream().skip(1).anyMatch(Optional::isEmpty)) {
      return new Storage.Unusable(
          new Storage.Refusal(
              "the extents of " + route.name() + " must be expressions of integer parameters",
              "pass the length of a row as a parameter"),
          scalar);
    }
    Storage storage =
        numbers(
            scalar.type(),
            extents,
            rows ? Variable.Layout.ROWS : Variable.Layout.NESTED,
            levels.getLast().readOnly(),
            true,
            route);
    for (int level = levels.size() - 2; level >= 0; level--) {
      storage = new Storage.Given(storage, level, levels.get(level + 1));
    }
    if (rows) {
      lowering.callers.addTable(storage, route.root().access() + route.path());
    }
    return storage;
  }

  private static Storage.Refusal refusal(CType leaf, Route route) {
    return switch (leaf) {
      case CType.Opaque opaque -> opaque.refusal();
      case CType.Code code ->
          new Storage.Refusal(
              route.name() + " points to a function that is not known here",
              "differentiate a function that calls this one with a named function");
      case CType.Struct struct ->
          new Storage.Refusal(
              "a list or a table of structs from the caller is not supported",
              "pass one array of structs, with subscripts in place of the pointers");
      default ->
          new Storage.Refusal(
              "the type of the data behind " + route.name() + " is not supported",
              "pass a pointer to numbers, or a table of such pointers");
    };
  }

  Storage numbers(
      Type type,
      List<Optional<Expr>> extents,
      Variable.Layout layout,
      boolean constant,
      boolean shared,
      Route route) {
    Variable variable = new Variable(route.name(), type, extents, layout, route.root().span());
    route
        .root()
        .found()
        .accept(
            new Parameter.Member(
                route.path(),
                new Parameter.Plain(
                    variable,
                    constant
                        ? Intent.IN
                        : shared || !variable.isScalar() ? Intent.INOUT : Intent.IN,
                    shared,
                    false)));
    lowering.memory.expose(variable);

    Optional<Storage.Refusal> frozen =
        Optional.of(
            new Storage.Refusal(
                "this changes " + route.name() + ", which is const",
                "remove const from its declaration"));
    return new Storage.Numbers(variable, true, frozen.filter(refusal -> constant));
  }

  /** The struct, or the array of structs, behind one of the caller's pointers. */
  Storage pointedTo(
      CType.Struct struct, boolean constant, Route route, Optional<Expr> count, String joint) {
    Storage storage =
        arrays.contains(route.name())
            ? members(struct, constant, route.subscripted(List.of(count)), ".")
            : members(struct, constant, route, joint);
    structs.put(storage, route);
    return storage;
  }

  /** The paths of a root's pointers to structs that the body tests, and of those on the way. */
  List<String> tested(String root) {
    Map<Storage, Route> own = new LinkedHashMap<>(structs);
    own.values().removeIf(route -> !route.root().name().equals(root));
    List<String> tested =
        own.keySet().stream()
            .filter(lowering.memory.queries()::isTakenAsPresent)
            .map(storage -> own.get(storage).path())
            .toList();
    return own.values().stream()
        .map(Route::path)
        .filter(
            path ->
                tested.stream()
                    .anyMatch(other -> path.isEmpty() || (other + "->").startsWith(path + "->")))
        .toList();
  }

  /** Makes each member when it is first used. */
  Storage members(CType.Struct struct, boolean constant, Route route, String joint) {
    if (lowering.unions.isUnnamed(struct)) {
      return new Storage.Unusable(
          new Storage.Refusal(
              "no member of the union " + route.name() + " is an array that fills it",
              "add such a member"),
          struct);
    }
    Map<String, Storage> made = new HashMap<>();
    return new Storage.Members(
        struct,
        field ->
            made.computeIfAbsent(
                field.name(), name -> member(field, constant, route.into(struct, joint + name))),
        Optional.of(route.name()).filter(name -> route.outer().isEmpty()));
  }

  private Storage member(CType.Field field, boolean constantOwner, Route route) {
    CType type = field.type();
    boolean constant = constantOwner || field.constant();
    if (!route.outer().isEmpty()
        && (type.leaf() instanceof CType.PointerTo
            || field.constant()
            || type.shape().contains(Optional.empty()))) {
      return new Storage.Unusable(
          new Storage.Refusal(
              route.name()
                  + " is a pointer or is const, which a member in an array of structs may not be",
              "pass it as an array of its own"),
          type.leaf());
    }
    if (type.leaf() instanceof CType.Scalar scalar) {
      return numbers(
          scalar.type(),
          Stream.concat(route.outer().stream(), type.shape().stream()).toList(),
          Variable.Layout.NESTED,
          constant,
          route.shared(),
          route);
    }
    if (type.leaf() instanceof CType.Struct inner) {
      return members(inner, constant, route.subscripted(type.shape()), ".");
    }
    return switch (type) {
      case CType.PointerTo(CType.Struct inner, boolean readOnly)
          when !route.owners().contains(inner.name()) ->
          new Storage.Given(
              pointedTo(inner, readOnly, route.throughPointer(), Optional.empty(), "->"), -1, type);
      case CType.PointerTo pointer ->
          new Storage.Given(pointee(pointer, Optional.empty(), route), -1, type);
      case CType.ArrayOf(CType.PointerTo row, Optional<Expr> extent) ->
          pointee(new CType.PointerTo(row, true), Optional.empty(), route);
      default -> new Storage.Unusable(refusal(type.leaf(), route), type.leaf());
    };
  }
}
