package org.polyad.core.emit.c;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;

/** Names the parameters, and prints their declarators. */
public final class CSignature {
  private static final int MOST_SAFE_PARAMETERS = 9;

  private final CUnit unit;
  private final Set<Variable> shared;

  /** Nothing keeps apart the arrays of a whole program's call of a library. */
  private final boolean passesOnPanels;

  private final Map<Parameter, String> names = new IdentityHashMap<>();

  /** Who reads the signature. */
  public enum Form {
    /** A caller in C, who sees the user's own declarators. */
    PROTOTYPE,
    /** A caller in C++, which has neither variable-length arrays nor restrict. */
    CPLUSPLUS,
    /** The compiler of the body, which is told that no two arrays overlap. */
    DEFINITION
  }

  public CSignature(CUnit unit) {
    this(unit, Set.of());
  }

  /** The arrays that are {@code shared} may overlap each other. */
  CSignature(CUnit unit, Set<Variable> shared) {
    this.unit = unit;
    this.shared = shared;
    this.passesOnPanels =
        unit.routine().request().isPart()
            && !Library.calls(unit.routine().original().body()).isEmpty();
    List<Parameter> parameters = unit.procedure().parameters();
    for (int at = 0; at < parameters.size(); at++) {
      String wish = parameters.get(at).name();
      if (unit.routine().roles().get(at) instanceof Routine.Role.Original
          && !CWords.breaksCallers(wish)
          && unit.names().claim(wish)) {
        names.put(parameters.get(at), wish);
      }
    }
    for (Parameter parameter : parameters) {
      bind(
          parameter,
          names.computeIfAbsent(
              parameter,
              other ->
                  unit.names()
                      .fresh(
                          other.name()
                              + (CWords.breaksCallers(Names.ascii(other.name())) ? "_" : ""))));
    }
    for (Global.Extern extern : unit.procedure().externs()) {
      String symbol = extern.symbol().name();
      extern
          .member()
          .ifPresentOrElse(
              member ->
                  bind(
                      member
                          .owner()
                          .withMembers(List.of(new Parameter.Member(member.path(), extern.part()))),
                      symbol),
              () -> unit.dialect().bind(extern.variable(), new Binding(symbol, Access.DIRECT)));
    }
  }

  private void bind(Parameter parameter, String name) {
    switch (parameter) {
      case Parameter.Plain plain ->
          unit.dialect()
              .bind(
                  plain.variable(),
                  new Binding(name, plain.byAddress() ? access(plain.variable()) : Access.DIRECT));
      case Parameter.Struct struct ->
          struct
              .members()
              .forEach(
                  member -> {
                    Variable variable = member.part().variable();
                    String path =
                        name
                            + (member.path().startsWith(Parameter.Member.SUBSCRIPT)
                                ? ""
                                : struct.byAddress() ? "->" : ".")
                            + member.path();
                    unit.dialect()
                        .bind(
                            variable,
                            new Binding(
                                path, variable.isScalar() ? Access.DIRECT : access(variable)));
                  });
    }
  }

  private static Access access(Variable variable) {
    return variable.layout() == Variable.Layout.FLAT ? Access.FLAT : Access.POINTER;
  }

  public String name(Parameter parameter) {
    return names.get(parameter);
  }

  /** Members are read on entry, before the body could see that their struct is missing. */
  public void checkStructs(CFailures failures) {
    for (Parameter parameter : unit.procedure().parameters()) {
      if (parameter instanceof Parameter.Struct struct) {
        for (String path : struct.present()) {
          String pointer =
              name(struct) + (path.isEmpty() ? "" : struct.byAddress() ? "->" : ".") + path;
          failures.check(
              "!" + pointer,
              unit.message(pointer + " is null; the derivative needs a struct there"));
        }
      }
    }
  }

  public String print(Form form) {
    Procedure procedure = unit.procedure();
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    for (Parameter parameter : procedure.parameters()) {
      list.add(
          switch (parameter) {
            case Parameter.Plain plain -> declarator(plain, form);
            case Parameter.Struct struct ->
                (struct.readOnly() && struct.byAddress() ? "const " : "")
                    + struct.type()
                    + (struct.byAddress() ? " *" : " ")
                    + name(struct);
          });
    }
    return procedure.result().map(result -> unit.dialect().type(result.type())).orElse("void")
        + " "
        + procedure.name()
        + list;
  }

  private String declarator(Parameter.Plain parameter, Form form) {
    Variable variable = parameter.variable();
    String name = name(parameter);
    String type = unit.dialect().type(variable.type());
    if (!parameter.byAddress()) {
      return type + " " + name;
    }
    boolean constant = parameter.intent() == Intent.IN && unit.usage().writes(variable) == 0;
    String element = (constant ? "const " : "") + type + " ";
    String restrict =
        !shared.contains(variable)
                && !passesOnPanels
                && (form == Form.DEFINITION || form == Form.PROTOTYPE && parameter.restricted())
            ? "restrict "
            : "";
    if (variable.layout() == Variable.Layout.ROWS) {
      return element
          + (constant ? "*const " : "*").repeat(variable.rank() - 1)
          + "*"
          + restrict
          + name;
    }
    boolean variableLength = !variable.knownExtents().stream().allMatch(IntConst.class::isInstance);
    if (variable.rank() == 0
        || variable.layout() == Variable.Layout.FLAT
        || form == Form.CPLUSPLUS && variableLength) {
      return element + "*" + restrict + name;
    }
    String rows = unit.brackets(variable.extents().subList(1, variable.rank()));
    return element
        + variable
            .extents()
            .getFirst()
            .filter(extent -> isPlain(extent) && !(form == Form.DEFINITION && confusesGcc()))
            .map(extent -> name + "[" + restrict + unit.printer().converted(extent) + "]" + rows)
            .orElse(rows.isEmpty() ? "*" + restrict + name : "(*" + restrict + name + ")" + rows);
  }

  /**
   * Whether the definition must declare its arrays as pointers. Where a function of ten parameters
   * or more is declared twice with variable-length arrays, gcc 12 warns wrongly, or crashes.
   */
  boolean confusesGcc() {
    return unit.procedure().parameters().size() > MOST_SAFE_PARAMETERS
        && unit.procedure().parts().stream()
            .map(Parameter.Plain::variable)
            .anyMatch(
                array ->
                    array.layout() == Variable.Layout.NESTED
                        && !array.knownExtents().stream().allMatch(IntConst.class::isInstance));
  }

  /** Whether a first extent can stand in a header, which has no helpers, and is worth stating. */
  private static boolean isPlain(Expr extent) {
    return !(extent instanceof IntConst constant && constant.value() <= 0)
        && !Exprs.contains(
            extent,
            part ->
                part instanceof Call
                    || part instanceof Binary binary
                        && Character.isLetter(binary.op().symbol().charAt(0)));
  }
}
