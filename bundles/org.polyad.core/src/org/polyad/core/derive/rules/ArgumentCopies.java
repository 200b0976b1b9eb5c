package org.polyad.core.derive.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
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
import org.polyad.core.library.Library;
import org.polyad.core.library.Places;
import org.polyad.core.library.Saving;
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
  private final Map<Stmt, List<Saving>> savings = new IdentityHashMap<>();

  public List<Stmt> insert(List<Stmt> body) {
    Set<Variable> changing = Stmts.written(body);
    Set<Variable> passing = Stmts.changing(body);
    return Stmts.rewrite(
        body,
        stmt ->
            switch (stmt) {
              case Invoke invoke when invoke.callee().hasRule() -> withSavings(invoke, passing);
              case Invoke invoke when invoke.callee().adjoint().isPresent() ->
                  withCopies(invoke, changing);
              default -> List.of(stmt);
            });
  }

  /** A library's rule says which elements it needs, and may want them as the call leaves them. */
  private List<Stmt> withSavings(Invoke invoke, Set<Variable> passing) {
    List<Stmt> code = new ArrayList<>(Library.pinned(invoke));
    Invoke call = (Invoke) code.getLast();
    List<Saving> made =
        Library.savings(call).stream().filter(one -> passing.contains(one.source())).toList();
    made.forEach(
        one ->
            code.addAll(one.need().after() ? code.size() : code.indexOf(call), one.statements()));
    savings.put(call, made);
    return code;
  }

  /** Those around a call that has a rule. What is not among them never changes. */
  public List<Saving> around(Invoke invoke) {
    return Objects.requireNonNull(savings.get(invoke));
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
                new Assign(
                    Exprs.load(copy, counter), Places.advanced(address.start(), counter), span)),
            span);
    return Stmts.concat(Stmts.define(size, count, span), List.of(new Declare(copy, span), filling));
  }

  public List<Copy> before(Invoke invoke) {
    return copies.getOrDefault(invoke, List.of());
  }
}
