package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Lists at each call of a function without a body what it can reach apart from its arguments: the
 * globals that may change, and the variables whose addresses such a call may have kept.
 */
final class UnseenEffects {
  private final Lowering lowering;

  /** The addresses that calls have been given so far, while the body is being lowered. */
  private final Map<Variable, Argument.Address> given = new LinkedHashMap<>();

  private boolean any;

  UnseenEffects(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Whether the body has such a call. */
  boolean exist() {
    return any;
  }

  /**
   * With what is known so far, which is all that was read before the call and so may need to be
   * kept from it. {@link #complete} adds the rest.
   */
  Invoke note(Invoke call) {
    if (!call.callee().touchesGlobals()) {
      return call;
    }
    any = true;
    Invoke reaching = reaching(call, given.values());
    kept(call).forEach(address -> keep(given, address));
    return reaching;
  }

  /** A function with given derivatives is done with its arguments when it returns. */
  private static Stream<Argument.Address> kept(Stmt stmt) {
    return stmt instanceof Invoke call
            && call.callee().touchesGlobals()
            && !call.callee().hasDerivative()
        ? passed(call).filter(Argument.Address.class::isInstance).map(Argument.Address.class::cast)
        : Stream.empty();
  }

  static Stream<Argument> passed(Invoke call) {
    return call.arguments().stream().filter(argument -> !(argument instanceof Argument.Unseen));
  }

  private static void keep(Map<Variable, Argument.Address> kept, Argument.Address address) {
    kept.merge(
        address.start().variable(),
        whole(address.start().variable(), address.intent()),
        (old, next) -> old.intent() == Intent.IN ? next : old);
  }

  private static Argument.Address whole(Variable variable, Intent intent) {
    return new Argument.Address(
        Exprs.load(variable, Collections.nCopies(variable.rank(), Integers.ZERO)),
        Optional.empty(),
        intent);
  }

  private Invoke reaching(Invoke call, Collection<Argument.Address> kept) {
    Map<Variable, Argument.Address> reached = new LinkedHashMap<>();
    lowering.globals.changeable().forEach(global -> keep(reached, whole(global, Intent.INOUT)));
    kept.forEach(address -> keep(reached, address));
    return new Invoke(
        call.callee(),
        Stream.concat(passed(call), reached.values().stream().map(Argument.Unseen::new)).toList(),
        call.result(),
        call.span());
  }

  /** Lists anew, over a whole body. What is reached only through a placeholder is left out. */
  List<Stmt> complete(List<Stmt> body) {
    if (!any) {
      return body;
    }
    Set<Variable> written = Stmts.written(body);
    Predicate<Argument.Address> matters =
        address ->
            written.contains(address.start().variable())
                && lowering.memory.queries().query(address.start().variable()).isEmpty();
    return block(body, new LinkedHashMap<>(), matters);
  }

  private List<Stmt> block(
      List<Stmt> block, Map<Variable, Argument.Address> kept, Predicate<Argument.Address> matters) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof For || stmt instanceof While) {
        Stmts.all(List.of(stmt)).stream()
            .flatMap(UnseenEffects::kept)
            .filter(matters)
            .forEach(address -> keep(kept, address));
        end(List.of(stmt), kept);
      }
      result.add(
          stmt instanceof Invoke call && call.callee().touchesGlobals()
              ? reaching(call, kept.values())
              : Stmts.mapBlocks(stmt, inner -> block(inner, kept, matters)));
      kept(stmt).filter(matters).forEach(address -> keep(kept, address));
    }
    end(block, kept);
    return result;
  }

  private void end(List<Stmt> block, Map<Variable, Argument.Address> kept) {
    if (!kept.isEmpty()) {
      Stmts.declared(block).forEach(local -> lowering.memory.behind(local).forEach(kept::remove));
    }
  }
}
