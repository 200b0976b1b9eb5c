package org.polyad.lang.java;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.pointers.ArrayChoices;
import org.polyad.core.lower.pointers.PointerModel;
import org.polyad.core.lower.pointers.UnusedParts;

/** Has the stand-ins of {@link Handle}s replaced with real arrays. */
final class HandleResolver implements PointerModel {
  private final Lowering code;
  private final Handles handles;

  /** By placeholder. */
  private final Map<Variable, Variable> standIns = new HashMap<>();

  private HandleResolver(Lowering code) {
    this.code = code;
    this.handles = code.handles();
  }

  static List<Stmt> resolve(Lowering code, List<Stmt> body) {
    if (code.handles().isEmpty()) {
      return body;
    }
    code.handles().requireNoComparedRows();
    HandleResolver model = new HandleResolver(code);
    ArrayChoices.Resolved resolved =
        ArrayChoices.resolve(Stmts.mapLoads(body, model::withSelector), model);
    if (resolved.escapes().isEmpty()) {
      code.handles().requireNoComparedInputs(resolved.body());
      return UnusedParts.remove(resolved.body(), model);
    }
    ArrayChoices.Escape escape = resolved.escapes().getFirst();
    return resolve(
        code, new Escapes(code, code.handles().array(escape.base()), escape.holders()).hoist(body));
  }

  private Load withSelector(Load load) {
    Variable standIn = load.variable();
    return handles
        .of(standIn)
        .map(
            handle -> {
              Variable placeholder =
                  Handles.standIn(standIn.name(), standIn.type(), standIn.rank() + 1);
              standIns.put(placeholder, standIn);
              return new Load(
                  placeholder,
                  Stream.concat(
                          Stream.of(Exprs.load(handle.selector())), load.subscripts().stream())
                      .toList(),
                  load.span());
            })
        .orElse(load);
  }

  @Override
  public boolean isSelector(Variable variable) {
    return handles.isSelector(variable);
  }

  @Override
  public boolean isCoordinate(Variable variable) {
    return handles.isRow(variable);
  }

  @Override
  public boolean isPlaceholder(Variable variable) {
    return standIns.containsKey(variable);
  }

  @Override
  public List<Integer> objectsOf(Variable local) {
    return handles.mayHold(local) ? List.of(handles.numberOf(local)) : List.of();
  }

  @Override
  public boolean checksNull() {
    return true;
  }

  @Override
  public boolean endsObjectsWithBranches() {
    return true;
  }

  /** Null has only zeros. */
  @Override
  public Expr read(Load placeholder, int base) {
    if (base == 0) {
      return Exprs.constant(0, placeholder.type());
    }
    Variable standIn = standIns.get(placeholder.variable());
    Handle handle = handles.of(standIn).orElseThrow();
    Variable array = handles.array(base);
    List<Expr> subscripts =
        Stream.<Expr>concat(
                handle.rows().subList(0, array.rank() - handle.rank()).reversed().stream()
                    .map(Exprs::load),
                placeholder.subscripts().stream().skip(1))
            .toList();
    return standIn.equals(handle.elements())
        ? new Load(array, subscripts, placeholder.span())
        : new References(code).length(new ArrayValue(array, subscripts));
  }

  @Override
  public Load place(Load placeholder, int base, boolean writing) {
    return (Load) read(placeholder, base);
  }
}
