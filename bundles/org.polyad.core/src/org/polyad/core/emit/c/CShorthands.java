package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.c.CDialect.Binding;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/**
 * Gives names to casts and to paths of members that the code would otherwise spell again and again.
 *
 * <pre>
 * const double *weights = model->layer.weights;
 * const long signed_width = (long)width;
 * for (int i = 1; i &lt; n; i++) {
 *   const long i_row = (long)i * m;
 *   a[i_row + j] = weights[j] * a[i_row - m + j];
 * </pre>
 */
record CShorthands(CUnit unit) {
  /** Fewer uses are read more easily as they are. */
  private static final int OFTEN = 3;

  /** Names the unsigned parameters that are often taken for signed. */
  void forCasts() {
    Set<Variable> fixed =
        unit.procedure().parameters().stream()
            .flatMap(
                one ->
                    one instanceof Parameter.Plain plain && !plain.byAddress()
                        ? Stream.of(plain.variable())
                        : Stream.empty())
            .filter(scalar -> scalar.type().isUnsigned() && unit.usage().writes(scalar) == 0)
            .collect(Collectors.toSet());
    frequent(
            parts(unit.procedure().body())
                .filter(
                    part ->
                        part instanceof Cast(Type type, Load load)
                            && type == Type.LONG
                            && fixed.contains(load.variable())))
        .forEach(cast -> define(cast, "signed_" + Exprs.loads(cast).getFirst().variable().name()));
  }

  /** Prints a loop's body after the offsets of the rows that its counter often picks. */
  void withRows(For loop, Runnable body) {
    Set<Variable> changing = Stmts.changing(loop.body());
    List<Expr> offsets =
        frequent(
            rows(loop.body())
                .filter(row -> row.counter().equals(loop.counter()))
                .map(CRow::offset)
                .filter(offset -> !Exprs.reads(offset, changing::contains)));
    offsets.forEach(offset -> define(offset, unit.dialect().place(loop.counter()).name() + "_row"));
    body.run();
    offsets.forEach(unit.dialect()::forget);
  }

  private Stream<CRow> rows(List<Stmt> block) {
    Set<Variable> own = Stmts.declared(block);
    Stream<CRow> elements =
        Usage.accesses(block).stream()
            .filter(load -> load.variable().rank() > 1 && !own.contains(load.variable()))
            .filter(load -> unit.dialect().place(load.variable()).access() == Access.FLAT)
            .flatMap(load -> CRow.ofElement(load).stream());
    return Stream.concat(elements, parts(block).flatMap(part -> CRow.ofProduct(part).stream()));
  }

  private void define(Expr value, String wish) {
    String text = unit.printer().value(value).code();
    String name = unit.names().fresh(wish);
    unit.code()
        .lineIf(unit.dialect().abbreviate(value, name), "const long " + name + " = " + text + ";");
  }

  /**
   * Names the members that lie two steps or more inside a parameter. Each is then read on entry, so
   * the test of overlap must have shown that it can be: a struct that is not used may be missing.
   */
  void forMembers(CArrayTable table) {
    List<Stmt> body = unit.procedure().body();
    // A function without a body might change a member.
    if (Stmts.all(body).stream().anyMatch(Stmt.Invoke.class::isInstance)) {
      return;
    }
    Set<Variable> tested =
        table.rows().stream()
            .map(CArrayTable.Row::first)
            .filter(CShorthands::isPointer)
            .collect(Collectors.toSet());
    Set<String> present =
        tested.stream()
            .filter(pointer -> !unit.dialect().place(pointer).isInterleaved())
            .map(this::owner)
            .collect(Collectors.toSet());
    Stream<Load> reads = parts(body).filter(Load.class::isInstance).map(Load.class::cast);
    Stream<Load> writes = Stmts.all(body).stream().flatMap(stmt -> Stmts.targets(stmt).stream());
    Set<Variable> often = Set.copyOf(frequent(Stream.concat(reads, writes).map(Load::variable)));
    List<Parameter> parameters = unit.procedure().parameters();
    for (int at = 0; at < parameters.size(); at++) {
      if (parameters.get(at) instanceof Parameter.Struct struct) {
        String suffix = suffix(struct, unit.routine().roles().get(at));
        for (Parameter.Member member : struct.members()) {
          Variable variable = member.part().variable();
          if (often.contains(variable)
              && isLong(variable)
              && hasPlainType(variable)
              && (owner(variable).isEmpty() || present.contains(owner(variable)))) {
            define(variable, shortName(member) + suffix);
          }
        }
      }
    }
  }

  private void define(Variable member, String wish) {
    Access access = unit.dialect().place(member).access();
    String name = unit.names().fresh(wish);
    unit.code()
        .line(
            (unit.usage().writes(member) == 0 ? "const " : "")
                + unit.dialect().type(member.type())
                + (member.isScalar() ? " " : " *")
                + name
                + " = "
                + unit.dialect().base(member)
                + ";");
    unit.dialect().bind(member, new Binding(name, access));
  }

  private boolean isLong(Variable member) {
    Binding place = unit.dialect().place(member);
    return !place.isInterleaved() && Parameter.Member.dotted(place.name()).split("\\.").length > 2;
  }

  /** An array of integers may be one of an enumeration, whose type the IR does not know. */
  private boolean hasPlainType(Variable member) {
    return member.isScalar()
        ? unit.usage().writes(member) == 0
        : member.type().isReal() && (member.rank() == 1 || member.layout() == Variable.Layout.FLAT);
  }

  /** An array that lies in its struct has an extent, and its address is found without a read. */
  private static boolean isPointer(Variable variable) {
    return variable.rank() > 0
        && variable.declared().orElse(variable).extents().getFirst().isEmpty();
  }

  /** The last pointer on the way to a member; empty if there is none. */
  private String owner(Variable member) {
    String path = unit.dialect().place(member).name();
    return path.substring(0, Math.max(0, path.lastIndexOf("->")));
  }

  /** The last step of its path, or the whole path if another member ends like it. */
  private String shortName(Parameter.Member member) {
    String path = Parameter.Member.dotted(member.path());
    String last = path.substring(path.lastIndexOf('.') + 1);
    boolean alone =
        unit.routine().original().parts().stream()
                .filter(part -> part.name().matches("(.*[._])?" + Pattern.quote(last)))
                .count()
            <= 1;
    return alone ? last : path.replace('.', '_');
  }

  private static String suffix(Parameter.Struct struct, Routine.Role role) {
    return role instanceof Routine.Role.Derivative(Parameter of, Routine.Kind kind)
            && struct.name().startsWith(of.name())
        ? struct.name().substring(of.name().length())
        : "";
  }

  /** Every node of every expression in a block. */
  private static Stream<Expr> parts(List<Stmt> block) {
    List<Expr> parts = new ArrayList<>();
    Stmts.walk(
        block, stmt -> Stmts.operands(stmt).forEach(operand -> Exprs.walk(operand, parts::add)));
    return parts.stream();
  }

  /** In the order of their first uses. */
  private static <T> List<T> frequent(Stream<T> uses) {
    Map<T, Integer> counts = new LinkedHashMap<>();
    uses.forEach(use -> counts.merge(use, 1, Integer::sum));
    return counts.entrySet().stream()
        .filter(count -> count.getValue() >= OFTEN)
        .map(Map.Entry::getKey)
        .toList();
  }
}
