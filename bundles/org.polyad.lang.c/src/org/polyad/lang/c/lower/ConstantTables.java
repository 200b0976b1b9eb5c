package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.SourceSize;

/** Copies the globals that nothing can change into tables of the generated code. */
final class ConstantTables {
  private final Lowering lowering;
  private final Consumer<Global.Table> made;
  private final Map<Variable, Expr> scalars = new HashMap<>();
  private final List<Stmt> prologue = new ArrayList<>();

  ConstantTables(Lowering lowering, Consumer<Global.Table> made) {
    this.lowering = lowering;
    this.made = made;
  }

  List<Stmt> prologue() {
    return prologue;
  }

  /** Tells {@code named} the object before it evaluates the initialiser. */
  Value copy(IASTDeclarator declarator, CType declared, Consumer<Place> named) {
    IASTName name = Declarators.name(declarator);
    Span span = lowering.span(name);
    Optional<String> text = Declarators.stringIn(declarator);
    if (text.isPresent()) {
      return new Place(
          lowering.expressions.text(text.get()).address(),
          new CType.ArrayOf(new CType.Scalar(Type.CHAR), Optional.empty()));
    }
    Optional<Initializers> parts =
        Optional.ofNullable(declarator.getInitializer())
            .map(initializer -> new Initializers(lowering, declared, initializer));
    CType type = parts.map(Initializers::type).orElse(declared);
    Storage storage = lowering.memory.create(name.toString(), type, true, span);
    Place object = lowering.memory.place(storage, type);
    named.accept(object);
    Map<Variable, List<Expr>> tables = new LinkedHashMap<>();
    for (Variable variable : Memory.variables(storage)) {
      if (lowering.memory.isSelector(variable) || lowering.memory.isCoordinate(variable)) {
        prologue.add(new Declare(variable, span));
      } else {
        tables.put(
            variable,
            new ArrayList<>(
                Collections.nCopies(elements(variable), Exprs.constant(0, variable.type()))));
      }
    }
    for (Initializers.Entry entry :
        parts.map(found -> found.entries(object, span)).orElse(List.of())) {
      Span at = lowering.span(entry.value());
      for (Stmt stmt :
          lowering.code.block(
              () ->
                  lowering.accesses.write(
                      entry.place(), lowering.expressions.value(entry.value()), at))) {
        record(stmt, tables);
      }
    }
    tables.forEach(this::addTable);
    return object;
  }

  private static int elements(Variable table) {
    double count =
        table.knownExtents().stream()
            .mapToDouble(extent -> Constants.value(extent).orElse(Long.MAX_VALUE))
            .reduce(1, (left, right) -> left * right);
    if (count > SourceSize.TABLE_ELEMENTS || count < 1) {
      throw SourceSize.tooManyElements(table.span());
    }
    return (int) count;
  }

  private void record(Stmt stmt, Map<Variable, List<Expr>> tables) {
    if (!(stmt instanceof Assign assign && tables.containsKey(assign.target().variable()))) {
      if (Stmts.written(List.of(stmt)).stream().anyMatch(tables::containsKey)) {
        throw notConstant(stmt);
      }
      prologue.add(stmt);
      return;
    }
    Variable table = assign.target().variable();
    Expr value = Exprs.substitute(assign.value(), scalars);
    if (!Exprs.loads(value).isEmpty()) {
      throw notConstant(stmt);
    }
    long position = 0;
    for (int dimension = 0; dimension < table.rank(); dimension++) {
      position =
          position * Constants.value(table.knownExtents().get(dimension)).orElseThrow()
              + Constants.value(assign.target().subscripts().get(dimension)).orElseThrow();
    }
    tables.get(table).set((int) position, value);
  }

  private static Rejection notConstant(Stmt stmt) {
    return Rejection.at(
        stmt.span(), "this initialiser is not a plain constant", "write the numbers out");
  }

  private void addTable(Variable table, List<Expr> elements) {
    made.accept(new Global.Table(table, List.copyOf(elements)));
    if (table.isScalar()) {
      scalars.put(table, elements.getFirst());
      lowering.facts.define(table, elements.getFirst());
      if (!table.type().isReal()) {
        lowering.memory.queries().fix(table, elements.getFirst());
      }
    }
  }
}
