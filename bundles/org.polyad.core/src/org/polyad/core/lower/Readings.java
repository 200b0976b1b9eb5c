package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Has a call that reads reals fill memory of its own. Assignments then show which places get a
 * constant, and which keep their derivatives.
 *
 * <pre>
 * sscanf(line, "%lf", &amp;u[i]);      got = sscanf(line, "%lf", &amp;read); if (got &gt; 0) u[i] = read;
 * </pre>
 */
public final class Readings {
  private final Call call;
  private final Span span;
  private final List<Operand> arguments;
  private final List<Stmt> before = new ArrayList<>();
  private final List<Stmt> after = new ArrayList<>();
  private final Place got;

  private Readings(Call call) {
    this.call = call;
    this.span = call.span();
    this.arguments = new ArrayList<>(call.arguments());
    this.got = local("got", call.type().result(), false);
  }

  public static WholeProgram apply(WholeProgram program) {
    return program.map(
        subprogram ->
            subprogram.withBody(
                Stmts.rewrite(
                    subprogram.body(),
                    stmt ->
                        stmt instanceof Call call && call.nature() == Callee.Nature.READS_TEXT
                            ? new Readings(call).lowered()
                            : List.of(stmt))));
  }

  private List<Stmt> lowered() {
    int declared = call.type().parameters().size();
    if (!call.type().variadic()) {
      realsBehind(arguments.getFirst()).ifPresent(this::block);
    }
    // A conversion that only counts characters is not in the result.
    else if (arguments.get(declared - 1) instanceof Address format
        && format.unconverted() instanceof Address.Text(String text)
        && !text.matches("(?s).*%[0-9*hljzt]*[n$].*")) {
      IntStream.range(declared, arguments.size())
          .forEach(
              at ->
                  realsBehind(arguments.get(at))
                      .ifPresent(target -> number(target, at, at - declared)));
    }
    call.result().ifPresent(result -> after.addFirst(result.set(got.value(), span)));
    return arguments.equals(call.arguments())
        ? List.of(call)
        : Stream.of(
                before,
                List.<Stmt>of(new Call(call.target(), arguments, Optional.of(got), span)),
                after)
            .flatMap(List::stream)
            .toList();
  }

  private static Optional<Address> realsBehind(Operand argument) {
    return argument instanceof Address address && address.unconverted().type().target().isReal()
        ? Optional.of(
            address.unconverted().as(address.unconverted().type().target().leaf().pointer()))
        : Optional.empty();
  }

  private Place local(String name, DataType type, boolean addressed) {
    Place local = Place.local(name, type, addressed, Span.NONE);
    before.add(local.declaration(span));
    return local;
  }

  private Operand kept(String name, Operand value) {
    return Place.kept(name, value, before, span);
  }

  private void number(Address target, int position, int earlier) {
    Address pinned = (Address) kept("target", target);
    Place read = local("read", target.type().target(), true);
    arguments.set(position, read.address());
    after.add(
        new If(
            Exprs.binary(BinaryOp.GREATER, got.value().number(), Exprs.integer(earlier)),
            List.of(pinned.pointee().set(read.value(), span)),
            List.of(),
            span));
  }

  private void block(Address target) {
    Address pinned = (Address) kept("target", target);
    Expr each = new SizeOf(target.type().target());
    Expr size = kept("size", arguments.get(1)).number();
    Expr bytes =
        kept("bytes", Operand.of(Exprs.binary(BinaryOp.MULTIPLY, size, arguments.get(2).number())))
            .number();
    Place spare = local("spare", target.type(), false);
    Address read = (Address) spare.value();
    before.add(
        OwnMemory.ALLOCATE.call(
            Optional.of(spare), span, Operand.of(Exprs.binary(BinaryOp.ADD, bytes, each))));
    before.add(
        new Require(
            new Relation(BinaryOp.NOT_EQUAL, read, new Address.Null(read.type())),
            "out of memory",
            span));
    arguments.set(0, read);
    Expr filled = Exprs.binary(BinaryOp.MULTIPLY, got.value().number(), size);
    after.add(
        new Require(
            Exprs.binary(
                BinaryOp.EQUAL, Exprs.binary(BinaryOp.REMAINDER, filled, each), Integers.ZERO),
            "line " + span.line() + " reads a part of a real",
            span));
    Load index = Exprs.load(Variable.scalar("k", Type.LONG, Span.NONE));
    after.add(
        Integers.loop(
            index.variable(),
            Integers.ZERO,
            Integers.plus(Exprs.cast(Type.LONG, Exprs.binary(BinaryOp.DIVIDE, filled, each)), -1),
            List.of(pinned.plus(index).pointee().set(read.plus(index).pointee().value(), span)),
            span));
    after.add(OwnMemory.RELEASE.call(Optional.empty(), span, read));
  }
}
