package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.eclipse.cdt.core.dom.ast.IASTInitializerList;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.c.ICASTArrayDesignator;
import org.eclipse.cdt.core.dom.ast.c.ICASTDesignatedInitializer;
import org.eclipse.cdt.core.dom.ast.c.ICASTDesignator;
import org.eclipse.cdt.core.dom.ast.c.ICASTFieldDesignator;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Exprs;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Uses;

/**
 * Finds which part of an object each expression of an initialiser is for, with designators and
 * elided braces.
 */
final class Initializers {
  private final Lowering lowering;
  private final CType whole;
  private final TreeMap<List<Integer>, IASTExpression> entries =
      new TreeMap<>(Initializers::compare);

  /** One expression, and where it goes. */
  record Entry(Place place, IASTExpression value) {}

  Initializers(Lowering lowering, CType type, IASTInitializer initializer) {
    this.lowering = lowering;
    this.whole = type;
    put(
        List.of(),
        initializer instanceof IASTEqualsInitializer equals
            ? equals.getInitializerClause()
            : (IASTInitializerClause) initializer);
  }

  private static int compare(List<Integer> left, List<Integer> right) {
    for (int at = 0; at < left.size() && at < right.size(); at++) {
      if (!left.get(at).equals(right.get(at))) {
        return left.get(at).compareTo(right.get(at));
      }
    }
    return left.size() - right.size();
  }

  /** The type, with the extent that the initialiser gives an array that had none. */
  CType type() {
    return whole instanceof CType.ArrayOf array && array.extent().isEmpty()
        ? new CType.ArrayOf(
            array.element(),
            Optional.of(Exprs.integer(entries.isEmpty() ? 0 : entries.lastKey().getFirst() + 1L)))
        : whole;
  }

  /** The entries for an object of the {@link #type}, in the order of its parts. */
  List<Entry> entries(Place object, Span span) {
    List<Entry> found = new ArrayList<>();
    entries.forEach(
        (path, value) -> {
          Place place = object;
          for (int position : path) {
            place =
                place.type() instanceof CType.Struct struct
                    ? lowering.accesses.member(
                        place, struct.fields().get().get(position).name(), span)
                    : place.element(Exprs.integer(position), span);
          }
          found.add(new Entry(place, value));
        });
    return found;
  }

  private CType typeAt(List<Integer> path) {
    CType type = whole;
    for (int position : path) {
      type =
          type instanceof CType.Struct struct
              ? struct.fields().get().get(position).type()
              : ((CType.ArrayOf) type).element();
    }
    return type;
  }

  /** How many parts a type has. */
  private static long size(CType type) {
    return switch (type) {
      case CType.Struct struct -> struct.fields().get().size();
      case CType.ArrayOf array ->
          array
              .extent()
              .map(extent -> Constants.value(extent).orElse(0))
              .orElse((long) Integer.MAX_VALUE);
      default -> 0;
    };
  }

  private static List<Integer> append(List<Integer> path, long position) {
    return Stream.concat(path.stream(), Stream.of((int) position)).toList();
  }

  /**
   * Initialises the part at a path, or the first leaf in it, and gives the path of what it has
   * initialised.
   */
  private List<Integer> put(List<Integer> path, IASTInitializerClause clause) {
    CType type = typeAt(path);
    if (type instanceof CType.Opaque opaque) {
      throw opaque.at(lowering.span(clause));
    }
    if (!(clause instanceof IASTExpression value
        && type instanceof CType.Struct
        && isStruct(value, type))) {
      lowering.unions.checkList(type, lowering.span(clause));
    }
    if (clause instanceof IASTInitializerList list) {
      entries.subMap(path, true, append(path, Integer.MAX_VALUE), true).clear();
      if (size(type) > 0) {
        fill(path, list);
      } else if (list.getClauses().length > 0 && !(type instanceof CType.ArrayOf)) {
        put(path, list.getClauses()[0]);
      }
      return path;
    }
    if (!(clause instanceof IASTExpression expression)) {
      throw Rejection.at(lowering.span(clause), "this initialiser does not fit its object");
    }
    if (type instanceof CType.ArrayOf
        && expression instanceof IASTLiteralExpression literal
        && literal.getKind() == IASTLiteralExpression.lk_string_literal) {
      throw Rejection.at(
          lowering.span(clause), "a string can only be printed", "declare it as const char *");
    }
    if (size(type) > 0 && !(type instanceof CType.Struct && isStruct(expression, type))) {
      return put(append(path, 0), clause);
    }
    if (entries.size() >= SourceSize.TABLE_ELEMENTS) {
      throw SourceSize.tooManyElements(lowering.span(clause));
    }
    entries.put(path, expression);
    return path;
  }

  private boolean isStruct(IASTExpression expression, CType type) {
    return !(expression instanceof IASTLiteralExpression)
        && expression.getExpressionType() instanceof IType own
        && Uses.unwrap(own) instanceof ICompositeType
        && Declarators.definition((ICompositeType) Uses.unwrap(own))
            .map(Declarators::spelling)
            .equals(Optional.of(((CType.Struct) type).name()));
  }

  private void fill(List<Integer> owner, IASTInitializerList list) {
    Optional<List<Integer>> next = Optional.of(append(owner, 0));
    for (IASTInitializerClause clause : list.getClauses()) {
      List<Integer> done =
          clause instanceof ICASTDesignatedInitializer designated
              ? put(designated(owner, designated), designated.getOperand())
              : put(
                  next.orElseThrow(
                      () ->
                          Rejection.at(
                              lowering.span(clause), "the initialiser has too many elements")),
                  clause);
      next = after(done, owner.size());
    }
  }

  private Optional<List<Integer>> after(List<Integer> path, int floor) {
    if (path.size() == floor) {
      return Optional.empty();
    }
    List<Integer> owner = path.subList(0, path.size() - 1);
    return path.getLast() + 1 < size(typeAt(owner))
        ? Optional.of(append(owner, path.getLast() + 1L))
        : after(owner, floor);
  }

  private List<Integer> designated(List<Integer> owner, ICASTDesignatedInitializer initializer) {
    List<Integer> path = owner;
    for (ICASTDesignator designator : initializer.getDesignators()) {
      CType type = typeAt(path);
      long position = -1;
      if (designator instanceof ICASTFieldDesignator field && type instanceof CType.Struct struct) {
        position =
            struct.fields().get().stream()
                .map(CType.Field::name)
                .toList()
                .indexOf(field.getName().toString());
      } else if (designator instanceof ICASTArrayDesignator element
          && type instanceof CType.ArrayOf) {
        position = lowering.expressions.constant(element.getSubscriptExpression());
      }
      if (position < 0 || position >= size(type)) {
        throw Rejection.at(
            lowering.span(designator), "this designator does not name one part of the object");
      }
      path = append(path, position);
    }
    return path;
  }
}
