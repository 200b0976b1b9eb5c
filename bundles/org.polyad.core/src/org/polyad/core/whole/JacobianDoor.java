package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.jacobian.Jacobian;
import org.polyad.core.source.Span;
import org.polyad.core.vector.Shape;

/** What a {@link Door} does for a Jacobian, whose directions the run seeds and reads. */
record JacobianDoor(Analysis known, Derived derived, WideDoor wide, Subprogram entry) {
  /**
   * Seeds one side of a Jacobian, and reads the other. Gives the number of directions.
   *
   * @param matrix the parameters that hold it
   */
  Expr fills(Jacobian.Layout layout, List<Place> matrix, Optional<Place> result) {
    layout.columns().forEach(shape -> wide.before.add(side(shape, false)));
    // An output is where its pointer leads in the end.
    layout.rows().forEach(shape -> wide.between.add(side(shape, true)));
    List<Operand> arguments = new ArrayList<>(matrix.stream().map(Place::value).toList());
    matrix.stream()
        .map(Place::type)
        .filter(type -> type.reaches(DataType::isReal))
        .forEach(
            type -> arguments.add(Operand.of(new SizeOf(((DataType.PointerTo) type).target()))));
    if (derived.isSparse()) {
      wide.before.add(Support.call("open_graph", entry.span()));
      result.ifPresent(
          value ->
              arguments.addAll(List.of(value.address(), Operand.of(new SizeOf(value.type())))));
      arguments.addAll(
          result.isPresent()
              ? List.of()
              : List.of(
                  new Address.Null(DataType.NOTHING.pointer()),
                  Operand.of(new SizeOf(DataType.of(Type.INT)))));
      wide.after.add(Support.call("fill_rows", entry.span(), arguments.toArray(Operand[]::new)));
      return Exprs.integer(1);
    }
    (derived.isAdjoint() ? wide.between : wide.before).add(Support.call("seed_side", entry.span()));
    wide.after.add(Support.call("fill_matrix", entry.span(), arguments.toArray(Operand[]::new)));
    return (derived.isAdjoint() ? layout.rows() : layout.columns())
        .stream().map(this::count).reduce(Integers.ZERO, Integers::plus);
  }

  private Expr count(Shape shape) {
    if (known.program().semantics().managed() && !shape.variable().isScalar()) {
      return Support.ask("count", Type.LONG, wide.member(shape.variable().name()).value());
    }
    return Exprs.mapLoads(
        shape.count(),
        load -> known.choices().follow(load.variable().name()).getLast().value().number());
  }

  private Stmt side(Shape shape, boolean isRow) {
    Variable variable = shape.variable();
    Place place =
        entry
            .result()
            .filter(new Place.Register(variable)::equals)
            .orElseGet(() -> wide.member(variable.name()));
    boolean direct = place instanceof Place.Register;
    // The function may change what an extent reads.
    Place count = Place.local(place.subject() + "_count", DataType.of(Type.LONG), false, Span.NONE);
    wide.before.addAll(
        0, count.definition(Operand.of(Exprs.cast(Type.LONG, count(shape))), entry.span()));
    return Support.call(
        "side",
        entry.span(),
        direct
            ? wide.slopeOf(place, derived.kind()).address()
            : place.value() instanceof Address pointer ? pointer : place.address(),
        count.value(),
        Operand.of(new SizeOf(DataType.of(variable.type()))),
        Support.number(isRow ? 1 : 0),
        Support.number(direct ? 1 : 0));
  }
}
