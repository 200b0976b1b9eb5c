package org.polyad.core.emit.java;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Resident;
import org.polyad.core.whole.Support;

/** Names the types, the methods and the fields of a whole program, within one generated class. */
final class WholeMembers {
  private final JavaHelpers helpers;
  private final JavaDialect numbers;
  private final String packageName;
  private final String className;
  private final Map<Cell, Resident> fields = new HashMap<>();
  private final Map<Callee, String> methods = new HashMap<>();
  private final Set<String> reserved = new HashSet<>(Set.of("java", "System", "String"));
  private final Names methodNames = new Names(JavaDialect::isReserved);

  WholeMembers(Routine routine, JavaHelpers helpers, String packageName, String className) {
    this.className = className;
    this.helpers = helpers;
    this.numbers = new JavaDialect(helpers);
    this.packageName = packageName;
    methodNames.open(List.of());
    Stream.concat(Stream.of(routine), routine.kernels().stream())
        .forEach(one -> methodNames.claim(one.procedure().name()));
    for (Resident field : routine.whole().orElseThrow().residents()) {
      fields.put(field.cell(), field);
      reserved.addAll(
          List.of(
              relative(((Home.Member) field.home()).owner()).split("\\.")[0],
              constant(field.cell(), "FIELD"),
              constant(field.cell(), "KEY")));
    }
  }

  /** Whether a local of this name would hide what the code needs. */
  boolean isReserved(String name) {
    return JavaDialect.isReserved(name) || reserved.contains(name);
  }

  String type(DataType type) {
    return switch (type) {
      case DataType.Scalar scalar -> numbers.type(scalar.type());
      case DataType.PointerTo(DataType.Opaque object, boolean readOnly) ->
          type.equals(Support.RUN.type()) ? RunCalls.CLASS : relative(object.name());
      case DataType.PointerTo(DataType.Nothing any, boolean readOnly) -> "Object";
      case DataType.PointerTo(DataType.Aggregate state, boolean readOnly) -> "Object[]";
      case DataType.PointerTo array -> type(array.target()) + "[]";
      default -> throw new IllegalArgumentException("Java has no " + type);
    };
  }

  /** The name of a class, as short as it can be without an import. */
  private String relative(String name) {
    return name.replaceFirst("^(java\\.lang|" + Pattern.quote(packageName) + ")\\.(?=\\p{Lu})", "");
  }

  /**
   * A method that only runs gets an ending too, so that it meets no helper and no method of Object.
   */
  String method(Callee callee) {
    if (callee.nature() != Callee.Nature.DEFINED) {
      return callee.home() instanceof Home.Member member
          ? relative(member.owner()) + "." + callee.name()
          : callee.name();
    }
    return methods.computeIfAbsent(
        callee,
        key ->
            methodNames.fresh(
                callee.name().matches(".+_(fwd|rev|tan|step)")
                    ? callee.name()
                    : callee.name() + "_copy"));
  }

  /** A method as a value. */
  String reference(Callee callee) {
    return className + "::" + method(callee);
  }

  boolean isHidden(Cell field) {
    return ((Home.Member) fields.get(field).home()).hidden();
  }

  /** Its value. */
  Text field(Cell field) {
    return isHidden(field)
        ? Text.atom(handle(field) + ".get()").after("(" + type(field.type()) + ") ")
        : Text.atom(
            relative(((Home.Member) fields.get(field).home()).owner()) + "." + field.name());
  }

  /** The constant through which a private field is read and written. */
  String handle(Cell field) {
    return helpers.constant(
        constant(field, "FIELD"),
        "VarHandle",
        helpers.fieldHandle()
            + "("
            + JavaLiterals.string(((Home.Member) fields.get(field).home()).binary())
            + ", "
            + JavaLiterals.string(field.name())
            + ", "
            + type(field.type())
            + ".class)");
  }

  /** An array whose identity stands for a field that is one number. */
  String key(Cell field) {
    return helpers.constant(constant(field, "KEY"), type(field.type().pointer()), "{0}");
  }

  /** Fields of several classes may have one name. */
  private String constant(Cell field, String ending) {
    return Names.ascii(relative(((Home.Member) fields.get(field).home()).binary()))
        + "_"
        + Names.ascii(field.name())
        + "_"
        + ending;
  }
}
