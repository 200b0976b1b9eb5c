package org.polyad.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.emit.c.CTypeNames;
import org.polyad.core.ir.DataType;

/** Describes C types to objects.c. The compiler works out their sizes and offsets. */
final class TypeTable {
  /** In the order of objects.c. */
  private enum Kind {
    OTHER,
    NUMBER,
    POINTER,
    ARRAY,
    STRUCT,
    SINGLE
  }

  private final Anatomy anatomy;
  private final CTypeNames names;
  private final Map<DataType, Integer> indices = new HashMap<>();
  private final List<DataType> types = new ArrayList<>();
  private final Map<String, Integer> members = new HashMap<>();

  TypeTable(Anatomy anatomy, CTypeNames names) {
    this.anatomy = anatomy;
    this.names = names;
  }

  int index(DataType type) {
    return indices.computeIfAbsent(
        type,
        fresh -> {
          types.add(fresh);
          return types.size() - 1;
        });
  }

  /** The number by which a path names a member. */
  int member(String name) {
    return members.computeIfAbsent(name, any -> members.size());
  }

  /** The tables of all types that have an index, and of those that they lead to. */
  String print() {
    StringBuilder rows = new StringBuilder();
    List<String> fields = new ArrayList<>();
    for (int at = 0; at < types.size(); at++) {
      DataType type = types.get(at);
      Kind kind = kind(type);
      int first = fields.size();
      if (kind == Kind.STRUCT || kind == Kind.SINGLE) {
        fields((DataType.Aggregate) type)
            .forEach(
                field ->
                    fields.add(
                        "{__builtin_offsetof(%s, %s), %d, %d},\n"
                            .formatted(
                                names.of(type),
                                field.name(),
                                index(anatomy.typeOf(field.name(), field.type())),
                                member(field.name()))));
      }
      DataType inner =
          type instanceof DataType.PointerTo pointer ? pointer.target().leaf() : type.leaf();
      rows.append(
          "{%d, %s, %d, %d, %d},\n"
              .formatted(kind.ordinal(), size(type), index(inner), first, fields.size() - first));
    }
    return "const long polyad_types[][5] = {\n"
        + rows
        + "{0}};\nconst long polyad_fields[][3] = {\n"
        + String.join("", fields)
        + "{0}};\n";
  }

  private Kind kind(DataType type) {
    return switch (type) {
      case DataType.Scalar scalar -> type.isReal() ? Kind.NUMBER : Kind.OTHER;
      case DataType.PointerTo pointer -> Kind.POINTER;
      case DataType.ArrayOf array -> Kind.ARRAY;
      case DataType.Complex complex -> Kind.ARRAY;
      case DataType.Aggregate struct when fields(struct).findAny().isEmpty() -> Kind.OTHER;
      case DataType.Aggregate struct -> anatomy.hasArraysOf(struct) ? Kind.STRUCT : Kind.SINGLE;
      case DataType.Code code -> Kind.OTHER;
      case DataType.Nothing nothing -> Kind.OTHER;
      case DataType.Opaque opaque -> Kind.OTHER;
    };
  }

  /** Those that hold reals or pointers. Nothing tells which member of a mixed union is in use. */
  private static Stream<DataType.Field> fields(DataType.Aggregate struct) {
    if (struct.isUnion() && !struct.fields().stream().allMatch(field -> isAllReal(field.type()))) {
      return Stream.empty();
    }
    return struct.fields().stream()
        .flatMap(
            field ->
                field.name().isEmpty() && field.type() instanceof DataType.Aggregate inner
                    ? fields(inner)
                    : Stream.of(field))
        .filter(
            field ->
                field.type().reaches(type -> type.isReal() || type instanceof DataType.PointerTo));
  }

  private static boolean isAllReal(DataType type) {
    return type.leaf() instanceof DataType.Aggregate struct
        ? struct.fields().stream().allMatch(field -> isAllReal(field.type()))
        : type.isReal();
  }

  /** Zero where C does not know it. */
  private String size(DataType type) {
    boolean known =
        switch (type) {
          case DataType.ArrayOf array -> array.extent().isPresent();
          case DataType.Aggregate struct -> !struct.fields().isEmpty();
          default ->
              !(type instanceof DataType.Code
                  || type instanceof DataType.Nothing
                  || type instanceof DataType.Opaque);
        };
    return known
        ? "sizeof(" + (type instanceof DataType.PointerTo ? "void *" : names.of(type)) + ")"
        : "0";
  }
}
