package org.polyad.core.emit.c;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Variable;

/** Declares the program's own globals. */
public final class CGlobals {
  private CGlobals() {}

  /** The start of a file that can name all those of a routine's original. */
  public static String declarations(Routine routine) {
    CUnit unit = CUnit.of(routine);
    routine
        .original()
        .externs()
        .forEach(extern -> lines(unit, extern).forEach(unit.preamble()::declare));
    return unit.preamble().toString();
  }

  /**
   * Makes the symbol known in a file that includes the routine's header, which may do some of that.
   */
  public static void declare(CUnit unit, Global.Extern global) {
    Set<String> included = structLines(unit.procedure().parameters());
    lines(unit, global).stream()
        .filter(line -> !included.contains(line))
        .forEach(unit.preamble()::declare);
  }

  /**
   * Likewise for CUDA, whose headers take hundreds of names. The code knows the symbol by another.
   */
  public static void declareApart(CUnit unit, Global.Extern global) {
    Global.Symbol symbol = global.symbol();
    if (!symbol.header().isEmpty()) {
      declare(unit, global);
      return;
    }
    String own = "polyad_global_" + symbol.name();
    Set<String> included = structLines(unit.procedure().parameters());
    global.member().stream()
        .flatMap(member -> member.owner().declarations().stream())
        .filter(line -> !included.contains(line))
        .forEach(unit.preamble()::declare);
    unit.preamble().declare(declaration(unit, global, own, CWords.label(symbol.name())));
    CDialect.Binding place = unit.dialect().place(global.variable());
    unit.dialect()
        .bind(
            global.variable(),
            new CDialect.Binding(place.name().replaceFirst("^\\w+", own), place.access()));
  }

  /** If any struct brings in the user's own declaration, that takes the place of Polyad's. */
  private static List<String> lines(CUnit unit, Global.Extern global) {
    List<String> header = global.symbol().header();
    boolean declared =
        !header.isEmpty() && structLines(unit.procedure().objects()).containsAll(header);
    return Stream.concat(
            global.member().stream().flatMap(member -> member.owner().declarations().stream()),
            declared ? header.stream() : Stream.of(declaration(unit, global)))
        .toList();
  }

  private static Set<String> structLines(List<Parameter> objects) {
    return objects.stream()
        .flatMap(
            object ->
                object instanceof Parameter.Struct struct
                    ? struct.declarations().stream()
                    : Stream.empty())
        .collect(Collectors.toSet());
  }

  static String declaration(CUnit unit, Global.Extern global) {
    return declaration(unit, global, global.symbol().name(), "");
  }

  private static String declaration(CUnit unit, Global.Extern global, String name, String label) {
    String declared = declarator(unit, global, name) + label + ";";
    return switch (global.symbol().instances()) {
      case ONE -> "extern " + declared;
      case THREAD_LOCAL -> "extern __thread " + declared;
      case THREADPRIVATE ->
          "extern %s\n#ifdef _OPENMP\n#pragma omp threadprivate(%s)\n#endif"
              .formatted(declared, name);
    };
  }

  /** The type of the symbol around a name. */
  static String declarator(CUnit unit, Global.Extern global, String name) {
    Variable variable = global.variable();
    List<Optional<Expr>> extents = variable.extents();
    boolean pointer = global.symbol().pointer();
    if (global.member().isPresent()) {
      Parameter.Struct owner = global.member().get().owner();
      String path = global.member().get().path();
      boolean array = !pointer && path.startsWith(Parameter.Member.SUBSCRIPT);
      return (owner.readOnly() ? "const " : "")
          + owner.type()
          + (pointer ? " *" : " ")
          + name
          + (array ? unit.brackets(extents.subList(0, 1)) : "");
    }
    String element = (global.constant() ? "const " : "") + unit.dialect().type(variable.type());
    if (!pointer) {
      return element + " " + name + unit.brackets(extents);
    }
    return variable.layout() == Variable.Layout.ROWS || variable.rank() == 1
        ? element + " " + "*".repeat(variable.rank()) + name
        : element + " (*" + name + ")" + unit.brackets(extents.subList(1, extents.size()));
  }
}
