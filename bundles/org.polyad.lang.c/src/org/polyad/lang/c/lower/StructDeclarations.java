package org.polyad.lang.c.lower;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CText;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.syntax.TranslationUnit;

/**
 * Finds the lines of C that make a struct known to generated code: its header, or else a copy of
 * its definition.
 */
final class StructDeclarations {
  private final Lowering lowering;
  private final Span span;
  private final Set<String> lines = new LinkedHashSet<>();
  private final Set<String> seen = new HashSet<>();

  StructDeclarations(Lowering lowering, Span span) {
    this.lowering = lowering;
    this.span = span;
  }

  List<String> of(CType.Struct struct) {
    add(struct);
    return List.copyOf(lines);
  }

  private void add(CType.Struct struct) {
    if (!seen.add(struct.name())) {
      return;
    }
    IASTCompositeTypeSpecifier definition = lowering.types.definition(struct);
    TranslationUnit unit = lowering.program.unit(definition);
    if (isUnnamed(struct)) {
      throw uncopyable(struct, "it has no name", "give it a tag");
    }
    if (!unit.isInSource(definition)) {
      lines.addAll(unit.preambleFor(definition));
      return;
    }
    String members = members(struct, "  ");
    boolean tagged = struct.name().startsWith("struct ");
    String guard = "POLYAD_HAS_" + struct.name().replaceAll("\\W", "_");
    lines.add(
        "#ifndef "
            + guard
            + "\n#define "
            + guard
            + "\n"
            + (tagged
                ? struct.name() + " {\n" + members + "};"
                : "typedef struct {\n" + members + "} " + struct.name() + ";")
            + "\n#endif");
  }

  private static boolean isUnnamed(CType.Struct struct) {
    return struct.name().startsWith("(");
  }

  /** The lines of the members. It adds the structs that they name. */
  private String members(CType.Struct struct, String indent) {
    IASTCompositeTypeSpecifier definition = lowering.types.definition(struct);
    if (lowering.unions.isUnion(struct)) {
      throw uncopyable(struct, "it is a union", "move its definition to a header");
    }
    if (lowering.types.hasOwnLayout(definition)) {
      throw uncopyable(struct, "it is packed or aligned", "move its definition to a header");
    }
    StringBuilder members = new StringBuilder();
    for (CType.Field field : struct.fields().get()) {
      CType inner = field.type().leaf();
      if (inner instanceof CType.Opaque opaque) {
        throw uncopyable(struct, opaque.problem(), "move its definition to a header");
      }
      while (inner instanceof CType.PointerTo pointer) {
        inner = pointer.target().leaf();
      }
      String line = CText.declaration(field.type(), field.constant(), field.name());
      if (inner instanceof CType.Struct other && isUnnamed(other)) {
        line =
            line.replace(other.name(), "struct {\n" + members(other, indent + "  ") + indent + "}");
      } else if (inner instanceof CType.Struct other) {
        add(other);
      }
      members.append(indent).append(line).append(";\n");
    }
    return members.toString();
  }

  private Rejection uncopyable(CType.Struct struct, String reason, String remedy) {
    return Rejection.at(
        span,
        "generated code cannot repeat the definition of " + struct.name() + ": " + reason,
        remedy);
  }
}
