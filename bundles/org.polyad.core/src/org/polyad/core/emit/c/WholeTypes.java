package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Type;

/**
 * Spells the types of a whole program, and defines those of its aggregates that no header brings.
 */
sealed class WholeTypes permits CplusplusTypes {
  private final CPreamble preamble;
  private final Function<Expr, String> extents;
  private final Set<DataType.Aggregate> inSignature;
  private final Set<DataType.Aggregate> packed;
  private final Map<DataType.Aggregate, String> names = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<DataType.Aggregate> defined = new HashSet<>();

  /** Those whose definitions wait for those of their members. */
  private final Set<DataType.Aggregate> open = new HashSet<>();

  /** The aggregates that the signature reaches keep their names, since callers use them. */
  WholeTypes(
      CPreamble preamble,
      Function<Expr, String> extents,
      List<DataType> signature,
      Set<DataType.Aggregate> packed) {
    this.packed = packed;
    this.preamble = preamble;
    this.extents = extents;
    this.inSignature =
        Closure.<DataType>of(signature, WholeTypes::parts).stream()
            .filter(DataType.Aggregate.class::isInstance)
            .map(DataType.Aggregate.class::cast)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Stream.concat(inSignature.stream(), packed.stream())
        .forEach(aggregate -> taken.add(aggregate.name()));
  }

  static List<DataType> parts(DataType type) {
    return switch (type) {
      case DataType.PointerTo pointer -> List.of(pointer.target());
      case DataType.ArrayOf array -> List.of(array.element());
      case DataType.Code code ->
          Stream.concat(Stream.of(code.result()), code.parameters().stream()).toList();
      case DataType.Aggregate aggregate ->
          aggregate.fields().stream().map(DataType.Field::type).toList();
      default -> List.of();
    };
  }

  /** Whether a header defines it, and not the generated code. */
  boolean isImported(DataType.Aggregate aggregate) {
    return !aggregate.home().equals(Home.SOURCE) || isPacked(aggregate);
  }

  /** Whether it is one of the {@link PackedStructs}. */
  boolean isPacked(DataType.Aggregate aggregate) {
    return packed.contains(aggregate);
  }

  /** The header of a packed struct may define others, which the generated code defines again. */
  boolean renamesTags() {
    return !packed.isEmpty();
  }

  /** The name of a member, or a path of such names. */
  String member(DataType owner, String path) {
    return path;
  }

  /** The type with which a function takes a value. */
  DataType asParameter(DataType type) {
    return type;
  }

  /** The names of types that no variable may have. */
  boolean isTypedef(String name) {
    return taken.contains(name);
  }

  String name(DataType type) {
    return declaration(type, false, "");
  }

  /** A declaration in its two parts, so that several can share the first. */
  record Declaration(String specifier, String declarator) {
    @Override
    public String toString() {
      return (specifier + " " + declarator).strip();
    }
  }

  String declaration(DataType type, boolean constant, String declarator) {
    return split(type, constant, declarator).toString();
  }

  Declaration split(DataType type, boolean constant, String declarator) {
    String qualifier = constant ? "const " : "";
    String tight = declarator.startsWith("*") ? "(" + declarator + ")" : declarator;
    return switch (type) {
      case DataType.PointerTo pointer ->
          split(pointer.target(), pointer.readOnly(), ("*" + qualifier + declarator).strip());
      case DataType.ArrayOf array ->
          split(
              array.element(),
              constant,
              tight + "[" + array.extent().map(extents).orElse("") + "]");
      case DataType.Code code -> split(code.result(), false, tight + parameters(code));
      case DataType.Scalar scalar -> new Declaration(qualifier + number(scalar.type()), declarator);
      case DataType.Complex complex ->
          new Declaration(qualifier + number(complex.part()) + " _Complex", declarator);
      case DataType.Nothing nothing -> new Declaration(qualifier + "void", declarator);
      case DataType.Opaque opaque ->
          new Declaration(qualifier + imported(opaque.name(), opaque.home()), declarator);
      case DataType.Aggregate aggregate -> new Declaration(qualifier + tag(aggregate), declarator);
    };
  }

  private String parameters(DataType.Code code) {
    return Stream.concat(
            code.parameters().stream().map(this::asParameter).map(this::name),
            Stream.of("...").filter(any -> code.variadic()))
        .collect(Collectors.joining(", ", "(", ")"))
        .replaceFirst("^\\(\\)$", "(void)");
  }

  private String number(Type type) {
    if (type == Type.BOOL) {
      preamble.include("stdbool.h");
    }
    return CTypes.name(type);
  }

  /** Gives the name, once the lines that declare it are there. */
  String imported(String name, Home home) {
    preamble.declare(home);
    return name;
  }

  /** A header's struct without a name can be spelled only through a member of that type. */
  private String nameless(DataType.Aggregate aggregate) {
    return Stream.concat(inSignature.stream(), packed.stream())
        .flatMap(
            owner ->
                owner.fields().stream()
                    .filter(
                        field ->
                            !field.name().isEmpty()
                                && indirections(field.type()).contains(aggregate))
                    .map(
                        field ->
                            "__typeof__((("
                                + name(owner)
                                + " *)0)->"
                                + field.name()
                                + "[0]".repeat(indirections(field.type()).size() - 1)
                                + ")"))
        .findFirst()
        .orElse("void");
  }

  private static List<DataType> indirections(DataType type) {
    return List.copyOf(
        Closure.<DataType>of(
            List.of(type),
            one ->
                one instanceof DataType.Aggregate || one instanceof DataType.Code
                    ? List.of()
                    : parts(one)));
  }

  /** Structs and unions share their tags. */
  private static String otherTag(String name) {
    return name.startsWith("union ")
        ? name.replace("union ", "struct ")
        : name.replace("struct ", "union ");
  }

  private String tag(DataType.Aggregate aggregate) {
    if (isImported(aggregate)) {
      return imported(
          aggregate.name().isEmpty() ? nameless(aggregate) : aggregate.name(), aggregate.home());
    }
    if (!names.containsKey(aggregate)) {
      String wish =
          (aggregate.isUnion() ? "union " : "struct ")
              + (aggregate.name().isEmpty()
                  ? "polyad_part"
                  : aggregate.name().replaceFirst("^(struct|union) ", ""))
              + (renamesTags() ? "_own" : "");
      boolean kept = inSignature.contains(aggregate) && !aggregate.name().isEmpty();
      String name = kept ? aggregate.name() : wish;
      for (int number = 2;
          !kept && (taken.contains(otherTag(name)) || !taken.add(name));
          number++) {
        name = wish + number;
      }
      names.put(aggregate, name);
    }
    return names.get(aggregate);
  }

  /**
   * The definitions that have come to be needed since the last call, each after those that it
   * holds.
   */
  String definitions() {
    List<String> lines = new ArrayList<>();
    while (!defined.containsAll(names.keySet())) {
      List.copyOf(names.keySet()).forEach(aggregate -> define(aggregate, lines));
    }
    return lines.stream().map(line -> line + "\n\n").collect(Collectors.joining());
  }

  private void define(DataType.Aggregate aggregate, List<String> lines) {
    if (isImported(aggregate) || !defined.add(aggregate)) {
      return;
    }
    String name = tag(aggregate);
    if (aggregate.fields().isEmpty()) {
      lines.add(name + ";");
      return;
    }
    open.add(aggregate);
    String members = members(aggregate, "  ", lines);
    open.remove(aggregate);
    String text =
        name.contains(" ")
            ? name + " {\n" + members + "};"
            : "typedef "
                + (aggregate.isUnion() ? "union" : "struct")
                + " {\n"
                + members
                + "} "
                + name
                + ";";
    String guard = "POLYAD_HAS_" + name.replaceAll("\\W", "_");
    lines.add(
        inSignature.contains(aggregate) && !aggregate.name().isEmpty()
            ? "#ifndef " + guard + "\n#define " + guard + "\n" + text + "\n#endif"
            : text);
  }

  private String members(DataType.Aggregate aggregate, String indent, List<String> lines) {
    StringBuilder members = new StringBuilder();
    for (DataType.Field field : aggregate.fields()) {
      if (field.name().isEmpty() && field.type() instanceof DataType.Aggregate inner) {
        members.append(
            indent
                + "__extension__ "
                + (inner.isUnion() ? "union" : "struct")
                + " {\n"
                + members(inner, indent + "  ", lines)
                + indent
                + "};\n");
        continue;
      }
      for (DataType part :
          Closure.<DataType>of(
              List.of(field.type()),
              type -> type instanceof DataType.Aggregate ? List.of() : parts(type))) {
        if (part instanceof DataType.Aggregate inner
            && (part.equals(field.type().leaf()) || !tag(inner).contains(" "))) {
          define(inner, lines);
        } else if (part instanceof DataType.Aggregate inner
            && (!defined.contains(inner) || open.contains(inner) && !inner.equals(aggregate))
            && !isImported(inner)
            && !lines.contains(tag(inner) + ";")) {
          lines.add(tag(inner) + ";");
        }
      }
      members.append(
          indent
              + declaration(
                  field.type(),
                  field.constant() && inSignature.contains(aggregate),
                  member(aggregate, field.name()))
              + (field.bits().isPresent() ? " : " + field.bits().getAsInt() : "")
              + ";\n");
    }
    return members.toString();
  }
}
