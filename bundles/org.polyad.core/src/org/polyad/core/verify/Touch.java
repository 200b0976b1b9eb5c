package org.polyad.core.verify;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;

/**
 * An access, with what holds when its statement runs.
 *
 * @param element tells the elements of its variable apart: its subscripts, or others that do as
 *     well
 */
record Touch(Access access, Situation situation, List<Expr> element) {
  Touch(Access access, Situation situation) {
    this(access, situation, access.load().subscripts());
  }

  /** All accesses of a statement and of those within it, apart from those to its own locals. */
  static List<Touch> allIn(Situation whole) {
    Accesses accesses = new Accesses(List.of(whole.stmt()));
    Map<Stmt, Situation> situations = whole.inside();
    return accesses.variables().stream()
        .filter(variable -> accesses.declaration(variable).isEmpty())
        .flatMap(variable -> accesses.to(variable).stream())
        .map(
            access ->
                new Touch(access, Objects.requireNonNull(situations.get(access.site().stmt()))))
        .toList();
  }

  /** Without those that meet just the same others as an earlier one. */
  static List<Touch> distinct(List<Touch> touches) {
    Set<List<Object>> seen = new HashSet<>();
    return touches.stream().filter(touch -> seen.add(touch.key())).toList();
  }

  private List<Object> key() {
    return List.of(
        access.load(), access.kind(), access.isAtomic(), access.anywhere(), facts(List.of()));
  }

  Variable variable() {
    return access.variable();
  }

  /** What holds when it happens, with the definitions on which some other expressions rest. */
  List<Expr> facts(List<Expr> others) {
    List<Expr> mentioned =
        Stream.of(access.guards(), element, others).flatMap(List::stream).toList();
    return Situation.joined(situation.factsAbout(mentioned), access.guards());
  }
}
