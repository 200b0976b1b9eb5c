package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.source.Span;

/**
 * What a {@link Door} does with the caller's data where memory is managed. It tells the run of each
 * array with its derivatives, which are from then on found by the array's identity.
 */
record IdentityDoor(Analysis known, Derived derived, Entrances entrances) {
  private static final int CHOSEN = 8;
  private static final int REARRANGED = 16;
  private static final int COPYABLE = 32;

  /**
   * One array cannot have two derivatives. If it is only read, the run gives a copy for the second
   * parameter, so residents come first.
   */
  List<Stmt> entry() {
    if (known.choices().selection().wrt().isEmpty()) {
      return List.of();
    }
    boolean copyable = !comparesObjects() && objects().noneMatch(this::isRearranged);
    return objects()
        .filter(object -> object.value() instanceof Address || isChosen(object))
        .map(
            object ->
                object.isRegister()
                    ? object.set(
                        Support.address("given", description(object, copyable ? COPYABLE : 0))
                            .as((DataType.PointerTo) object.type()),
                        span())
                    : Support.call("given", span(), description(object, 0)))
        .toList();
  }

  /** After the forward half, the caller's derivatives stand for the arrays that are there now. */
  List<Stmt> followUp() {
    List<Stmt> moved =
        objects()
            .filter(object -> entrances.derivative(object).isPresent() && isRearranged(object))
            .map(
                object ->
                    Support.call("follow", span(), withPlanes(object).toArray(Operand[]::new)))
            .toList();
    return moved.isEmpty()
        ? moved
        : Stmts.concat(moved, List.of(Support.call("follow_up", span())));
  }

  private Span span() {
    return known.program().entry().span();
  }

  private Stream<Place> objects() {
    return Stream.concat(
            known.program().residents().stream().map(resident -> resident.cell().place()),
            known.program().entry().parameters().stream())
        .filter(
            object ->
                !(object instanceof Place.Register) && object.type().reaches(DataType::isReal));
  }

  private boolean isChosen(Place object) {
    return object instanceof Place.Named(Cell cell) && known.choices().isChosen(cell);
  }

  private boolean comparesObjects() {
    List<Operand> operands = new ArrayList<>();
    known.program().walk(operands::add);
    return operands.stream()
        .anyMatch(
            operand ->
                operand instanceof Operand.Number(Expr.Relation test)
                    && !(test.left() instanceof Address.Null
                        || test.right() instanceof Address.Null));
  }

  private Operand[] description(Place object, int more) {
    Region numbers = known.regions().of(levels(object).getLast());

    int flags =
        (known.flows().isActive(numbers) ? Support.ACTIVE : 0)
            | (known.effects().written().get(numbers.number()) ? Support.WRITTEN : 0)
            | (isChosen(object) ? CHOSEN : 0)
            | (isRearranged(object) ? REARRANGED : more);
    return Stream.concat(
            withPlanes(object).stream(),
            Stream.of(Support.number(numbers.number()), Support.number(flags)))
        .toArray(Operand[]::new);
  }

  /** An object, and then its adjoints, its tangents and the tangents of its adjoints. */
  private List<Operand> withPlanes(Place object) {
    Operand none = new Address.Null(DataType.NOTHING.pointer());
    Operand given = entrances.derivative(object).orElse(none);

    return List.of(
        object.value() instanceof Address array ? array : object.address(),
        derived.isAdjoint() ? given : none,
        entrances.further(object, Routine.Kind.TANGENT).orElse(derived.isAdjoint() ? none : given),
        entrances.further(object, Routine.Kind.PRODUCT).orElse(none));
  }

  /** Whether the program may change a pointer on the way from an object to its numbers. */
  private boolean isRearranged(Place object) {
    return levels(object).stream()
        .anyMatch(
            level ->
                !level.isRegister()
                    && level.value() instanceof Address
                    && known.effects().written().get(known.regions().of(level).number()));
  }

  /** An object, its first row if it has rows, and so on down to a number. */
  private static List<Place> levels(Place object) {
    return object.value() instanceof Address pointer
        ? Stream.concat(Stream.of(object), levels(pointer.pointee()).stream()).toList()
        : List.of(object);
  }
}
