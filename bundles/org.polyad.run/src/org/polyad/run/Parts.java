package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Takes an object of a C program apart, into the scalars and arrays that a trial can make up. */
final class Parts {
  private final Anatomy anatomy;
  private final String name;
  private final List<Parameter.Member> members = new ArrayList<>();
  private final List<String> obstacles = new ArrayList<>();
  private final Parameter parameter;

  /**
   * The way to a member.
   *
   * @param extents of the arrays of structs on it
   * @param shared whether the caller sees what is written there
   */
  private record Way(
      String path,
      List<Optional<Expr>> extents,
      boolean shared,
      boolean constant,
      List<DataType> owners) {
    Way then(String more) {
      return new Way(path + more, extents, shared, constant, owners);
    }

    Way into(Optional<Expr> extent) {
      return new Way(
          path + Parameter.Member.SUBSCRIPT,
          Stream.concat(extents.stream(), Stream.of(extent)).toList(),
          shared,
          constant,
          owners);
    }

    Way behind(DataType.PointerTo pointer) {
      return new Way(path, extents, true, pointer.readOnly(), owners);
    }

    Way within(DataType owner) {
      return new Way(
          path,
          extents,
          shared,
          constant,
          Stream.concat(owners.stream(), Stream.of(owner)).toList());
    }
  }

  Parts(Anatomy anatomy, String name, DataType type, boolean global) {
    this.anatomy = anatomy;
    this.name = name;
    add(type, new Way("", List.of(), global, false, List.of()));
    this.parameter =
        members.size() == 1 && members.getFirst().path().isEmpty()
            ? members.getFirst().part()
            : new Parameter.Struct(
                name, "", List.of(), type instanceof DataType.PointerTo, false, members);
  }

  /** Without the members that cannot be made up. */
  Parameter parameter() {
    return parameter;
  }

  /** Such as "list.next links data". */
  Optional<String> obstacle() {
    return obstacles.stream().findFirst();
  }

  private void add(DataType type, Way way) {
    boolean inArray = !way.extents().isEmpty();
    switch (type) {
      case DataType.Scalar scalar -> addNumbers(type, way);
      case DataType.Aggregate struct when struct.isUnion() || struct.fields().isEmpty() ->
          refuse(way, struct.isUnion() ? "is a union" : "has a type that is not defined");
      case DataType.Aggregate struct when way.owners().contains(struct) ->
          refuse(way, "links data");
      case DataType.Aggregate struct ->
          addFields(
              struct,
              way.within(struct),
              way.path().isEmpty() || way.path().endsWith("->") ? "" : ".");
      case DataType.ArrayOf array when array.leaf() instanceof DataType.Scalar ->
          addNumbers(type, way);
      case DataType.ArrayOf array
          when array.leaf() instanceof DataType.Aggregate && array.extent().isPresent() ->
          add(array.element(), way.into(array.extent()));
      case DataType.PointerTo pointer when inArray ->
          refuse(way, "is a pointer in an array of structs");
      case DataType.PointerTo pointer when pointer.target() instanceof DataType.Aggregate struct ->
          add(
              struct,
              anatomy.hasArraysOf(struct) && !way.owners().contains(struct)
                  ? way.behind(pointer).into(Optional.empty())
                  : way.behind(pointer).then(way.path().isEmpty() ? "" : "->"));
      case DataType.PointerTo pointer when pointer.target() instanceof DataType.Code ->
          refuse(way, "points to a function");
      case DataType.PointerTo pointer -> addNumbers(type, way);
      default -> refuse(way, "has a type for which there are no test data");
    }
  }

  private void addFields(DataType.Aggregate struct, Way way, String separator) {
    for (int at = 0; at < struct.fields().size(); at++) {
      DataType.Field field = struct.fields().get(at);
      boolean used = anatomy.uses(struct, at);
      if (field.name().isEmpty()
          && field.type() instanceof DataType.Aggregate inner
          && !inner.isUnion()) {
        addFields(inner, way, separator);
      } else if (used
          && (field.bits().isPresent()
              || field.type() instanceof DataType.ArrayOf array && array.extent().isEmpty())) {
        refuse(
            way.then(separator + field.name()),
            field.bits().isPresent() ? "is a bit-field" : "has no length");
      } else if (used
          || field.type().isReal() && field.type().extents().size() == rank(field.type())) {
        // A copy of the whole struct reads its reals without naming them.
        add(field.type(), way.then(separator + field.name()));
      }
    }
  }

  private static int rank(DataType type) {
    return type instanceof DataType.ArrayOf array
        ? 1 + rank(array.element())
        : type instanceof DataType.Complex ? -1 : 0;
  }

  /** For a number, an array of numbers, or a pointer or a table that leads to such. */
  private void addNumbers(DataType type, Way start) {
    List<Optional<Expr>> extents = new ArrayList<>(start.extents());
    Way way = start;
    int pointers = 0;
    DataType rest = type;
    for (; rest instanceof DataType.PointerTo pointer; rest = pointer.target()) {
      extents.add(Optional.empty());
      way = way.behind(pointer);
      pointers++;
    }
    for (; rest instanceof DataType.ArrayOf array && pointers < 2; rest = array.element()) {
      extents.add(array.extent());
    }
    if (rest instanceof DataType.Complex && pointers < 2 && start.extents().isEmpty()) {
      extents.add(Optional.of(Exprs.integer(2)));
      rest = rest.leaf();
    }
    if (!(rest instanceof DataType.Scalar(Type number))) {
      refuse(
          way,
          rest instanceof DataType.Nothing
              ? "points to void"
              : "has a type for which there are no test data");
      return;
    }
    Variable variable =
        new Variable(
            Parameter.Member.name(name, way.path()),
            number,
            extents,
            pointers > 1 ? Variable.Layout.ROWS : Variable.Layout.NESTED,
            Span.NONE);
    members.add(
        new Parameter.Member(
            way.path(),
            new Parameter.Plain(
                variable, way.constant() ? Intent.IN : Intent.INOUT, way.shared(), false)));
  }

  private void refuse(Way way, String why) {
    obstacles.add(Parameter.Member.name(name, way.path()).replaceFirst("\\.$", "") + " " + why);
  }
}
