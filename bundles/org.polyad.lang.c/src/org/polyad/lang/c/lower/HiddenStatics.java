package org.polyad.lang.c.lower;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.analysis.InitialValues;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Users;

/**
 * The static variables that can change. Generated code cannot reach them, so each becomes a local.
 * That is right only if no call of any function in the file needs a value that an earlier one left.
 */
final class HiddenStatics {
  /** A static, and what to say at its first use if it cannot be a local. */
  private record Hidden(Place place, List<Variable> variables, Span use, Storage.Refusal refusal) {}

  /**
   * Another function of the file, lowered by itself.
   *
   * @param needed the statics whose values on entry matter to it
   * @param callsUnseen whether it calls a function without a body
   */
  private record Alone(Set<IASTDeclarator> needed, boolean callsUnseen) {}

  private final Lowering lowering;
  private final Map<IASTDeclarator, Hidden> statics = new LinkedHashMap<>();
  private final Map<Subroutine, Optional<Alone>> others = new HashMap<>();

  HiddenStatics(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Its variables are not declared, so that no analysis counts on their starting as zeros. */
  Place place(IASTDeclarator declarator, CType declared, Span use, Storage.Refusal refusal) {
    if (!statics.containsKey(declarator)) {
      IASTName name = Declarators.name(declarator);
      CType type =
          declarator.getInitializer() == null
              ? declared
              : new Initializers(lowering, declared, declarator.getInitializer()).type();
      Storage storage =
          holdsOnlyNumbers(type)
              ? lowering.memory.create(name.toString(), type, true, lowering.span(name))
              : new Storage.Unusable(refusal, type.leaf());
      statics.put(
          declarator,
          new Hidden(
              lowering.memory.place(storage, type), Memory.variables(storage), use, refusal));
    }
    return statics.get(declarator).place();
  }

  private static boolean holdsOnlyNumbers(CType type) {
    return !type.shape().contains(Optional.empty())
        && (type.leaf() instanceof CType.Scalar
            || type.leaf() instanceof CType.Struct struct
                && struct.fields().get().stream()
                    .allMatch(field -> holdsOnlyNumbers(field.type())));
  }

  List<Variable> variables() {
    return variables(statics.keySet());
  }

  private List<Variable> variables(Set<IASTDeclarator> among) {
    return statics.entrySet().stream()
        .filter(entry -> among.contains(entry.getKey()))
        .flatMap(entry -> entry.getValue().variables().stream())
        .toList();
  }

  /**
   * Declares the statics at the start of the function that was asked for.
   *
   * @throws Rejection if one of them may carry a value from call to call
   */
  Procedure asLocals(Procedure procedure, Subroutine function) {
    Set<Variable> used = Stmts.read(procedure.body());
    used.addAll(Stmts.written(procedure.body()));
    statics.values().removeIf(hidden -> hidden.variables().stream().noneMatch(used::contains));
    if (statics.isEmpty()) {
      return procedure;
    }
    Set<IASTDeclarator> needed = needed(procedure, statics.keySet());
    statics.forEach(
        (declarator, hidden) -> {
          if (needed.contains(declarator) || !isScratchElsewhere(declarator, function)) {
            Rejection refusal = hidden.refusal().at(hidden.use());
            // A whole program takes an array for scratch once it has written any element.
            throw needed.contains(declarator)
                    && new Users(declarator, function, lowering.program, lowering.linker)
                        .isLocalOf(function)
                    && keepsInputs(procedure, hidden)
                ? refusal.conclusive()
                : refusal;
          }
        });
    Stream<Stmt> declarations =
        variables().stream()
            .filter(used::contains)
            .map(variable -> new Declare(variable, variable.span()));
    // The checks of sizes stay first, where they serve as assumptions.
    List<Stmt> checks =
        procedure.body().stream()
            .takeWhile(
                stmt ->
                    stmt instanceof Stmt.Require
                        && Stmts.readBy(stmt).stream().noneMatch(variables()::contains))
            .toList();
    return procedure.withBody(
        Stream.of(checks.stream(), declarations, procedure.body().stream().skip(checks.size()))
            .flatMap(part -> part)
            .toList());
  }

  /**
   * Those among some statics whose values on entry matter to a body. All others count as its
   * outputs.
   */
  private Set<IASTDeclarator> needed(Procedure procedure, Set<IASTDeclarator> among) {
    Set<Variable> needed = InitialValues.needed(procedure, variables(among), variables());
    return statics.keySet().stream()
        .filter(
            declarator -> statics.get(declarator).variables().stream().anyMatch(needed::contains))
        .collect(Collectors.toSet());
  }

  /** Whether it is an array that is given values which come from real parameters. */
  private static boolean keepsInputs(Procedure procedure, Hidden hidden) {
    Set<Variable> reached =
        procedure.parts().stream()
            .map(Parameter.Plain::variable)
            .filter(input -> input.type().isReal())
            .collect(Collectors.toCollection(HashSet::new));
    for (int known = 0; known < reached.size(); ) {
      known = reached.size();
      Stmts.all(procedure.body()).stream()
          .filter(stmt -> !Collections.disjoint(Stmts.readBy(stmt), reached))
          .flatMap(stmt -> Stmts.targets(stmt).stream())
          .forEach(target -> reached.add(target.variable()));
    }
    return hidden.variables().stream()
        .anyMatch(variable -> !variable.isScalar() && reached.contains(variable));
  }

  private boolean isScratchElsewhere(IASTDeclarator declarator, Subroutine function) {
    Users users = new Users(declarator, function, lowering.program, lowering.linker);
    // A function without a body could call back, between one function's write and its read.
    return users.areReachedOnlyThrough(
        other ->
            others
                .computeIfAbsent(other, key -> lowerAlone(other, function))
                .filter(
                    alone ->
                        users.isLocalOf(other) || !lowering.unseen.exist() && !alone.callsUnseen())
                .filter(alone -> !alone.needed().contains(declarator))
                .isPresent());
  }

  /**
   * Nothing for a caller of the function, since the derivative in its place would set no static.
   */
  private Optional<Alone> lowerAlone(Subroutine other, Subroutine function) {
    try {
      return Lowering.lower(
          lowering.program,
          other,
          (done, procedure) ->
              done.hasInlined(function)
                  ? Optional.empty()
                  : Optional.of(
                      new Alone(
                          done.statics.needed(procedure, statics.keySet()), done.unseen.exist())));
    } catch (Rejection unreadable) {
      return Optional.empty();
    }
  }
}
