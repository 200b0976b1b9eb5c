package org.polyad.core.inspect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;

/**
 * The instances of one loop nest for some values of its parameters, in the source's order. Needs no
 * isl.
 *
 * @param arrows the direct dependences, less those that a chain of increments implies
 * @param notes what is left out, or unknown
 */
public record Trace(
    Model model,
    Group nest,
    Map<Variable, Long> parameters,
    List<Instance> instances,
    List<Arrow> arrows,
    List<String> notes) {
  /** One access of one instance. A subscript that depends on data has no value. */
  public record Element(Access access, List<OptionalLong> subscripts) {
    /** Such as "u[2, 3]". */
    public String text() {
      String name = access.variable().name();
      return subscripts.isEmpty()
          ? name
          : name
              + subscripts.stream()
                  .map(at -> at.isPresent() ? Long.toString(at.getAsLong()) : "?")
                  .toList();
    }
  }

  /**
   * One execution of a statement.
   *
   * @param sure false under a condition or a bound that depends on data
   */
  public record Instance(
      int number, Statement statement, List<Long> counters, List<Element> elements, boolean sure) {
    /** Such as "S(2, 3)". */
    public String name() {
      return statement.name() + Wording.tuple(counters);
    }
  }

  /** A dependence between two instances. */
  public record Arrow(Instance source, Instance sink, Conflict.Kind kind, String element) {}

  /**
   * The integers that a nest's bounds, conditions and subscripts read and that it does not change.
   */
  public static List<Variable> parametersOf(Group nest) {
    List<Stmt> code = nest.loop().stream().toList();
    Set<Variable> changing = Stmts.changing(code);
    return Stmts.all(code).stream()
        .flatMap(
            stmt ->
                Stream.concat(
                    Stmts.targets(stmt).stream().flatMap(target -> target.subscripts().stream()),
                    Stmts.operands(stmt).stream().filter(any -> !(stmt instanceof Declare))))
        .flatMap(operand -> Exprs.loads(operand).stream())
        .map(Load::variable)
        .filter(
            variable ->
                variable.isScalar() && !variable.type().isReal() && !changing.contains(variable))
        .distinct()
        .toList();
  }

  /** Runs a nest. The function gives the value of each parameter, by name. */
  public static Trace of(Model model, Group nest, ToIntFunction<String> values) {
    Map<Variable, Long> parameters = new LinkedHashMap<>();
    parametersOf(nest)
        .forEach(
            parameter -> parameters.put(parameter, (long) values.applyAsInt(parameter.name())));
    return new Tracer(model, nest, parameters).run();
  }

  /** An instance's time under a schedule of the model. What cannot be computed counts as zero. */
  public List<Long> time(Instance instance, Schedule schedule) {
    return schedule
        .timeOf(instance.statement().number(), instance.counters(), parameters.entrySet())
        .stream()
        .map(time -> time.orElse(0))
        .toList();
  }
}
