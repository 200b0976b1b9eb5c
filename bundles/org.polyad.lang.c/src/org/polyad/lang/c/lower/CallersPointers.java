package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Storage;

/**
 * Tests on the caller's pointers. To the IR every array is there and is distinct from all others,
 * so only a call can ask whether a pointer is null, or the same as another.
 */
final class CallersPointers {
  private static final External GIVEN = External.provided("given");

  private final Lowering lowering;
  private final Map<Variable, Invoke> onEntry = new LinkedHashMap<>();

  /** The C for each of the caller's tables of rows. */
  private final Map<Storage, String> tables = new HashMap<>();

  CallersPointers(Lowering lowering) {
    this.lowering = lowering;
  }

  void addTable(Storage table, String text) {
    tables.put(table, text);
  }

  /** Whether any pointer is other than null. */
  Expr isPresent(Pointer pointer, Span span) {
    Pointer start = new Pointer(pointer.address().withOffset(Integers.ZERO), pointer.target());
    return array(pointer).filter(array -> array.layout() == Variable.Layout.ROWS).isPresent()
        ? ask(GIVEN, "row_given", List.of(element(start, span).orElseThrow()), span)
        : lowering.memory.queries().ask(new Query.Present(), pointer.address(), false, span);
  }

  /** Nothing unless they are in two arrays, rows or structs, which the caller may have made one. */
  Optional<Expr> areSame(Pointer left, Pointer right, Span span) {
    if (left.address().base().equals(right.address().base())
            && left.address().rows().equals(right.address().rows())
        || !left.target().sharesLeaf(right.target())
            && !(left.target() instanceof CType.Nothing
                || right.target() instanceof CType.Nothing)) {
      return Optional.empty();
    }
    return element(left, span)
        .flatMap(
            one ->
                element(right, span)
                    .map(other -> ask(External.SAME_ADDRESS, "same", List.of(one, other), span)));
  }

  private Optional<Variable> array(Pointer pointer) {
    return lowering
        .memory
        .storage(pointer.address(), Storage.Numbers.class)
        .filter(Storage.Numbers::external)
        .map(Storage.Numbers::variable);
  }

  /** The address, if it is one of the caller's. For a struct it is that of its first number. */
  private Optional<Argument> element(Pointer pointer, Span span) {
    Optional<Storage> storage = lowering.memory.storage(pointer.address());
    if (storage.isPresent() && storage.get() instanceof Storage.Members struct) {
      return struct.leaf().fields().get().stream()
          .filter(
              field ->
                  field.type().leaf() instanceof CType.Scalar
                      || field.type().leaf() instanceof CType.Struct)
          .map(
              field ->
                  lowering.accesses.member(
                      new Place(pointer.address(), struct.leaf()), field.name(), span))
          .flatMap(member -> element(member.pointer(span), span).stream())
          .findFirst();
    }
    if (storage.filter(tables::containsKey).isPresent()
        && Constants.is(pointer.address().offset(), 0)) {
      return storage.map(tables::get).map(Argument.Verbatim::new);
    }
    return array(pointer)
        .map(
            array ->
                lowering.externals.address(
                    new Pointer(pointer.address(), new CType.Scalar(array.type())),
                    Optional.of(Integers.ZERO),
                    Intent.IN,
                    span));
  }

  /** A call would keep the loops around it in order, so it goes on entry if it can. */
  private Expr ask(External test, String name, List<Argument> arguments, Span span) {
    Variable answer = Variable.scalar(name, Type.INT, Span.NONE);
    Invoke call = new Invoke(test, arguments, Optional.of(Exprs.load(answer)), span);
    boolean fixed =
        Stmts.addresses(call).stream()
            .map(Argument.Address::start)
            .allMatch(
                start ->
                    start.variable().layout() != Variable.Layout.ROWS
                        && start.subscripts().stream().allMatch(IntConst.class::isInstance));
    if (fixed) {
      lowering.facts.addStable(answer);
      onEntry.put(answer, call);
    } else {
      lowering.code.add(new Declare(answer, span));
      lowering.code.add(call);
    }
    return Exprs.cast(Type.BOOL, Exprs.load(answer));
  }

  /** Starts a body with the answers that it reads and that cannot change. */
  List<Stmt> withTests(List<Stmt> body, Span span) {
    lowering
        .memory
        .queries()
        .presenceFlags()
        .forEach(
            (storage, flag) -> {
              Pointer start =
                  new Pointer(Address.of(lowering.memory.base(storage)), storage.leaf());
              onEntry.put(
                  flag,
                  new Invoke(
                      GIVEN,
                      List.of(element(start, span).orElseThrow()),
                      Optional.of(Exprs.load(flag)),
                      span));
            });
    onEntry.keySet().retainAll(Stmts.read(body));
    List<Stmt> tests = new ArrayList<>();
    onEntry.forEach(
        (answer, call) -> tests.addAll(List.of(new Declare(answer, call.span()), call)));
    return Stmts.concat(tests, body);
  }
}
