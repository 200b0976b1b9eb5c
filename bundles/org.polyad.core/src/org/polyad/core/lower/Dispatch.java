package org.polyad.core.lower;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Turns each call through a pointer into a branch among the procedures whose addresses are taken.
 *
 * <pre>
 * y = f(x);      if (f == soft) y = soft(x); else if (f == bump) y = bump(x); else fail;
 * </pre>
 */
public final class Dispatch {
  private final WholeProgram program;
  private final Set<Callee> taken;

  /** The types of the procedures whose addresses the program casts. */
  private final Set<DataType> recast = new HashSet<>();

  /** The types of what code out of sight can set. */
  private final Set<DataType> doors = new HashSet<>();

  private Dispatch(WholeProgram program) {
    this.program = program;
    doors.addAll(program.entry().callee().type().parameters());
    program.residents().stream()
        .filter(Resident::shared)
        .forEach(resident -> doors.add(resident.cell().type()));
    program.subprograms().stream()
        .flatMap(subprogram -> CallGraph.named(subprogram.body()).stream())
        .filter(callee -> callee.nature() != Callee.Nature.DEFINED)
        .flatMap(callee -> ends(callee.type()))
        .forEach(doors::add);
    this.taken = CallGraph.addressed(program);
    Stream.concat(
            program.subprograms().stream().map(Subprogram::body),
            program.residents().stream().map(resident -> List.<Stmt>copyOf(resident.initial())))
        .forEach(
            block ->
                Operands.walk(
                    block,
                    operand -> {
                      if (operand instanceof Address.Converted cast
                          && cast.operand().type().target() instanceof DataType.Code type) {
                        recast.add(type);
                      }
                    }));
  }

  public static WholeProgram apply(WholeProgram program) {
    if (program
        .where(
            subprogram ->
                CallGraph.calls(subprogram.body()).anyMatch(call -> call.callee().isEmpty()))
        .isEmpty()) {
      return program;
    }
    Dispatch pass = new Dispatch(program);
    List<WholeProgram.Unordered> unordered =
        program.unordered().stream()
            .map(
                group ->
                    new WholeProgram.Unordered(
                        group.strands().stream()
                            .map(
                                strand ->
                                    new WholeProgram.Strand(
                                        pass.block(strand.statements()), strand.values()))
                            .toList(),
                        group.span()))
            .toList();
    return new WholeProgram(
        program.subprograms().stream()
            .map(subprogram -> subprogram.withBody(pass.block(subprogram.body())))
            .toList(),
        program.residents(),
        unordered,
        program.offered(),
        program.semantics());
  }

  private List<Stmt> block(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(stmt instanceof Call call && call.callee().isEmpty() ? branches(call) : stmt));
  }

  private Stmt branches(Call call) {
    List<Callee> offered = call.type().admitted(program.offered().keySet(), Callee::type);
    List<Callee> candidates =
        taken.stream()
            .filter(callee -> offered.contains(callee) || mayReach(call, callee))
            .toList();
    // A procedure may see more of the data than the pointer's type shows.
    boolean carries =
        Stream.concat(Stream.of(call.type()), candidates.stream().map(Callee::type))
            .anyMatch(Dispatch::carries);
    Stmt rest =
        (candidates.isEmpty()
                ? !carries || comesFromOutside(call.type())
                : !offered.isEmpty() && !carries)
            ? call
            : new Require(
                Exprs.FALSE,
                "line "
                    + call.span().line()
                    + " calls a function whose derivative is not known; give polyad diff the file that defines it",
                call.span());
    for (Callee callee : candidates.reversed()) {
      rest =
          new If(
              new Relation(
                  BinaryOp.EQUAL,
                  call.target(),
                  new Address.Entry(callee).as(call.target().type())),
              direct(call, callee),
              List.of(rest),
              call.span());
    }
    return rest;
  }

  private static boolean carries(DataType.Code code) {
    return ends(code)
        .anyMatch(
            type ->
                type.reaches(
                    leaf ->
                        leaf.isReal()
                            || type instanceof DataType.PointerTo
                                && leaf instanceof DataType.Nothing));
  }

  private static Stream<DataType> ends(DataType.Code code) {
    return Stream.concat(Stream.of(code.result()), code.parameters().stream());
  }

  /**
   * Otherwise a call without candidates is in a part of a library that the program does not use.
   */
  private boolean comesFromOutside(DataType.Code code) {
    return doors.stream().anyMatch(door -> door.reaches(code::fits))
        || program.entry().callee().type().parameters().stream()
            .anyMatch(type -> type.reaches(DataType.Nothing.class::isInstance));
  }

  /** Each needless candidate would join its data with those of the others. */
  private boolean mayReach(Call call, Callee callee) {
    return call.type().matches(callee.type())
        || call.type().fits(callee.type()) && recast.stream().anyMatch(callee.type()::matches);
  }

  private static List<Stmt> direct(Call call, Callee callee) {
    List<DataType> types = callee.type().parameters();
    List<Operand> arguments =
        IntStream.range(0, call.arguments().size())
            .mapToObj(
                at ->
                    at < types.size()
                        ? as(call.arguments().get(at), types.get(at))
                        : call.arguments().get(at))
            .toList();
    Optional<Place> other =
        call.result().filter(result -> !result.type().equals(callee.type().result()));
    if (other.isEmpty()) {
      return List.of(new Call(new Address.Entry(callee), arguments, call.result(), call.span()));
    }
    Place own = Place.local("returned", callee.type().result(), false, Span.NONE);
    return List.of(
        own.declaration(call.span()),
        new Call(new Address.Entry(callee), arguments, Optional.of(own), call.span()),
        other.get().set(as(own.value(), other.get().type()), call.span()));
  }

  private static Operand as(Operand value, DataType type) {
    return value instanceof Address address
            && type instanceof DataType.PointerTo pointer
            && !(pointer.target() instanceof DataType.ArrayOf)
        ? address.as(pointer)
        : value;
  }
}
