package org.polyad.core.emit.java;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * A loop or a branch as a private method. HotSpot never compiles a method of more than 8,000 bytes,
 * and javac takes none of more than 64 KB, so a large derivative is cut up.
 *
 * @param parameters by their names, which are those that the caller uses
 * @param result the one scalar of the caller that it changes
 */
record JavaOutline(Map<String, Variable> parameters, Optional<Variable> result) {
  /** In nodes of expressions, each of which takes up to about three bytes. */
  private static final int LARGE = 1500;

  private static final int SMALL = 40;

  /** The JVM allows 255 words, and a double takes two. */
  private static final int MOST_PARAMETERS = 120;

  static boolean isLarge(List<Stmt> block) {
    return size(block) > LARGE;
  }

  private static int size(List<Stmt> block) {
    return Stmts.all(block).stream()
        .mapToInt(stmt -> 2 + Stmts.operands(stmt).stream().mapToInt(Exprs::size).sum())
        .sum();
  }

  /**
   * Nothing if the statement is not worth a method, or cannot be one.
   *
   * @param mentioned all that it reads and writes
   */
  static Optional<JavaOutline> of(
      Stmt stmt, Set<Variable> mentioned, Procedure procedure, JavaDialect dialect) {
    if (Stmts.blocks(stmt).isEmpty() || size(List.of(stmt)) < SMALL) {
      return Optional.empty();
    }
    Set<Variable> own = Stmts.declared(List.of(stmt));
    List<Variable> changed =
        Stmts.written(List.of(stmt)).stream()
            .filter(one -> !own.contains(one) && one.isScalar() && dialect.dimensions(one) == 0)
            .toList();
    Set<Variable> globals =
        procedure.globals().stream().map(Global::variable).collect(Collectors.toSet());
    Map<String, Variable> parameters = new LinkedHashMap<>();
    mentioned.stream()
        .filter(variable -> !own.contains(variable))
        .flatMap(variable -> behind(variable, procedure, dialect))
        .filter(variable -> !globals.contains(variable))
        .forEach(variable -> parameters.put(dialect.name(variable), variable));
    return changed.size() > 1 || parameters.size() > MOST_PARAMETERS
        ? Optional.empty()
        : Optional.of(new JavaOutline(parameters, changed.stream().findFirst()));
  }

  /** A length is read from its array, and a flat array's subscript holds its inner extents. */
  private static Stream<Variable> behind(
      Variable variable, Procedure procedure, JavaDialect dialect) {
    if (dialect.isLength(variable)) {
      return procedure.parts().stream()
          .map(Parameter.Plain::variable)
          .filter(array -> dialect.name(array).equals(dialect.name(variable)));
    }
    return Stream.concat(
        Stream.of(variable),
        variable.extents().stream()
            .skip(1)
            .filter(any -> dialect.dimensions(variable) == 1)
            .flatMap(Optional::stream)
            .flatMap(extent -> Exprs.loads(extent).stream())
            .flatMap(load -> behind(load.variable(), procedure, dialect)));
  }
}
