package org.polyad.core.derive.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Puts a copy of each argument that can change in front of a call that has an adjoint. In the
 * forward sweep the copies are dead code. The reverse sweep runs them again, and so gets the old
 * elements as it gets any other value.
 */
public final class ArgumentCopies {
  /** The statements that copy one numbered argument. */
  public record Copy(int argument, Declare declaration, Stmt filling) {
    public Load start() {
      return Exprs.load(
          declaration.variable(),
          Collections.nCopies(declaration.variable().rank(), Integers.ZERO));
    }
  }

  private final Map<Stmt, List<Copy>> copies = new IdentityHashMap<>();

  public List<Stmt> insert(List<Stmt> body) {
    Set<Variable> changing = Stmts.written(body);
    return Stmts.rewrite(
        body,
        stmt ->
            stmt instanceof Invoke invoke && invoke.callee().adjoint().isPresent()
                ? withCopies(invoke, changing)
                : List.of(stmt));
  }

  private List<Stmt> withCopies(Invoke invoke, Set<Variable> changing) {
    List<Stmt> code = new ArrayList<>();
    List<Copy> made = new ArrayList<>();
    for (int at = 0; at < invoke.arguments().size(); at++) {
      if (invoke.arguments().get(at) instanceof Argument.Address address
          && changing.contains(address.start().variable())) {
        code.addAll(copy(invoke, address));
        made.add(new Copy(at, (Declare) code.get(code.size() - 2), code.getLast()));
      }
    }
    copies.put(invoke, made);
    return Stmts.concat(code, List.of(invoke));
  }

  /** Ends with the declaration and the filling. */
  private static List<Stmt> copy(Invoke invoke, Argument.Address address) {
    Variable source = address.start().variable();
    Span span = invoke.span();
    if (source.isScalar()) {
      return Stmts.define(source.twin(source.name() + "_copy"), address.start(), span);
    }
    Variable size = Variable.scalar(source.name() + "_count", Type.LONG, Span.NONE);
    Variable copy =
        Variable.array(
            source.name() + "_copy", source.type(), List.of(Exprs.load(size)), Span.NONE);
    Load counter = Exprs.load(Variable.scalar("k", Type.LONG, Span.NONE));
    Expr count = Calls.count(invoke, address);
    Stmt filling =
        Integers.loop(
            counter.variable(),
            Integers.ZERO,
            Integers.plus(count, -1),
            List.of(
                new Assign(Exprs.load(copy, counter), advanced(address.start(), counter), span)),
            span);
    return Stmts.concat(Stmts.define(size, count, span), List.of(new Declare(copy, span), filling));
  }

  /** The element that stands some places after another in memory. */
  private static Load advanced(Load start, Expr places) {
    List<Expr> subscripts = new ArrayList<>(start.subscripts());
    Expr carry = places;
    for (int at = subscripts.size() - 1; at >= 0; at--) {
      Expr sum = Integers.plus(subscripts.get(at), carry);
      Optional<Expr> width = at == 0 ? Optional.empty() : start.variable().extents().get(at);
      subscripts.set(
          at, width.map(size -> Integers.apply(BinaryOp.FLOOR_MODULO, sum, size)).orElse(sum));
      carry =
          width.map(size -> Integers.apply(BinaryOp.FLOOR_DIVIDE, sum, size)).orElse(Integers.ZERO);
    }
    return start.at(subscripts);
  }

  public List<Copy> before(Invoke invoke) {
    return copies.getOrDefault(invoke, List.of());
  }
}
