package org.polyad.lang.c.translate;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTInitializerClause;
import org.eclipse.cdt.core.dom.ast.IASTInitializerList;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.c.ICASTArrayDesignator;
import org.eclipse.cdt.core.dom.ast.c.ICASTDesignatedInitializer;
import org.eclipse.cdt.core.dom.ast.c.ICASTDesignator;
import org.eclipse.cdt.core.dom.ast.c.ICASTFieldDesignator;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Finds which part of an object each expression of an initialiser is for, with designators and
 * elided braces.
 */
final class Initializers {
  private static final Pattern STRING = Pattern.compile("\"((?:\\\\.|[^\"\\\\])*)\"");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "\\\\([0-7]{1,3})|\\\\x(\\p{XDigit}+)|\\\\([^uU])|(\\\\u\\p{XDigit}{4}|\\\\U\\p{XDigit}{8}|.)");

  private static final int ESCAPE = 27;

  private final Frame frame;
  private final Place object;
  private final Span span;

  /** How many elements an array of unknown size has been given. */
  private long count;

  private Initializers(Frame frame, Place object, Span span) {
    this.frame = frame;
    this.object = object;
    this.span = span;
  }

  /** The type, with the extent that the initialiser gives an array that had none. */
  static DataType completed(Frame frame, DataType type, IASTInitializer initializer) {
    if (!(type instanceof DataType.ArrayOf array) || array.extent().isPresent()) {
      return type;
    }
    Initializers trial =
        new Initializers(
            frame, Place.local("trial", type, true, Span.NONE), frame.span(initializer));
    frame.block(() -> trial.put(trial.object, clause(initializer)));
    return new DataType.ArrayOf(array.element(), Optional.of(Exprs.integer(trial.count)));
  }

  /** Adds the statements that give a new object its value. */
  static void fill(Frame frame, Place object, IASTInitializer initializer, Span span) {
    new Initializers(frame, object, span).put(object, clause(initializer));
  }

  private static IASTInitializerClause clause(IASTInitializer initializer) {
    return initializer instanceof IASTEqualsInitializer equals
        ? equals.getInitializerClause()
        : (IASTInitializerClause) initializer;
  }

  /** The bytes of a string, without the zero that ends it. */
  static String characters(String spelling, Span span) {
    if (!spelling.startsWith("\"")) {
      throw Rejection.at(span, "wide strings are not supported");
    }
    List<Integer> bytes = new ArrayList<>();
    STRING
        .matcher(spelling)
        .results()
        .flatMap(part -> CHARACTER.matcher(part.group(1)).results())
        .forEach(
            one -> {
              if (one.group(1) != null || one.group(2) != null) {
                bytes.add(
                    one.group(1) != null
                        ? Integer.parseInt(one.group(1), 8)
                        : Integer.parseInt(one.group(2), 16));
              } else if (one.group(3) != null) {
                int control = "abtnvfr".indexOf(one.group(3));
                bytes.add(
                    control >= 0
                        ? 7 + control
                        : "e".equals(one.group(3)) ? ESCAPE : one.group(3).charAt(0));
              } else {
                String letter =
                    one.group(4).length() > 2
                        ? Character.toString(Integer.parseInt(one.group(4).substring(2), 16))
                        : one.group(4);
                for (byte unit : letter.getBytes(StandardCharsets.UTF_8)) {
                  bytes.add((int) unit);
                }
              }
            });
    return bytes.stream()
        .map(unit -> Character.toString(unit & 0xff))
        .collect(Collectors.joining());
  }

  /** How many parts a type has. */
  private static long size(DataType type) {
    return switch (type) {
      case DataType.Aggregate aggregate -> aggregate.fields().size();
      case DataType.ArrayOf array ->
          array
              .extent()
              .map(extent -> Constants.value(extent).orElse(0))
              .orElse((long) SourceSize.TABLE_ELEMENTS);
      default -> 0;
    };
  }

  private Place part(Place owner, long position) {
    if (owner.equals(object)) {
      count = Math.max(count, position + 1);
    }
    return owner.type() instanceof DataType.Aggregate
        ? new Place.Member(owner, (int) position)
        : new Place.Element(owner, Exprs.integer(position));
  }

  /** Initialises a part, or the first leaf in it, and gives what it has initialised. */
  private Place put(Place place, IASTInitializerClause clause) {
    DataType type = place.type();
    Optional<String> text =
        string(clause)
            .filter(
                any ->
                    type instanceof DataType.ArrayOf(DataType.Scalar element, Optional<Expr> extent)
                        && element.type().bytes() == 1);
    if (text.isPresent()) {
      clear(place);
      String bytes = characters(text.get(), span) + '\0';
      for (int at = 0; at < Math.min(bytes.length(), size(type)); at++) {
        frame.write(part(place, at), Term.of(Exprs.integer((byte) bytes.charAt(at))), span);
      }
    } else if (clause instanceof IASTInitializerList list) {
      if (size(type) > 0 || list.getClauses().length == 0) {
        clear(place);
        fill(place, list);
      } else {
        put(place, list.getClauses()[0]);
      }
    } else if (!(clause instanceof IASTExpression expression)) {
      throw Rejection.at(frame.span(clause), "this initialiser does not fit its object");
    } else if (size(type) > 0
        && !place.equals(object)
        && (type instanceof DataType.ArrayOf
            || !frame.expressions.typeOf(expression).equals(type))) {
      return put(part(place, 0), clause);
    } else {
      new Assignments(frame)
          .write(
              place,
              frame.expressions.value(expression),
              place.equals(object) ? span : frame.span(clause));
    }
    return place;
  }

  /** Braces may stand around it. */
  private static Optional<String> string(IASTInitializerClause clause) {
    return switch (clause) {
      case IASTLiteralExpression literal
          when literal.getKind() == IASTLiteralExpression.lk_string_literal ->
          Optional.of(Syntax.string(literal));
      case IASTInitializerList list when list.getClauses().length == 1 ->
          string(list.getClauses()[0]);
      default -> Optional.empty();
    };
  }

  private void clear(Place place) {
    if (place.isRegister()) {
      frame.write(place, Term.of(Integers.ZERO), span);
    } else if (place.equals(object)) {
      frame.add(new Store(place, new Operand.Zeros(place.type()), span));
    }
  }

  private void fill(Place owner, IASTInitializerList list) {
    Optional<Place> next =
        Optional.of(owner).filter(any -> list.getClauses().length > 0).map(any -> part(owner, 0));
    for (IASTInitializerClause clause : list.getClauses()) {
      Place done =
          clause instanceof ICASTDesignatedInitializer designated
              ? put(designated(owner, designated), designated.getOperand())
              : put(
                  counted(
                      next.orElseThrow(
                          () ->
                              Rejection.at(
                                  frame.span(clause), "the initialiser has too many elements"))),
                  clause);
      next = after(done, owner);
    }
  }

  private Place counted(Place part) {
    return part instanceof Place.Element(Place array, IntConst index)
        ? part(array, index.value())
        : part;
  }

  private static Optional<Place> after(Place done, Place floor) {
    return switch (done) {
      case Place.Element(Place array, IntConst index) when !done.equals(floor) ->
          index.value() + 1 < size(array.type())
              ? Optional.of(new Place.Element(array, Exprs.integer(index.value() + 1)))
              : after(array, floor);
      case Place.Member member when !done.equals(floor) ->
          member.position() + 1 < size(member.aggregate()) && !member.aggregate().isUnion()
              ? Optional.of(new Place.Member(member.owner(), member.position() + 1))
              : after(member.owner(), floor);
      default -> Optional.empty();
    };
  }

  private Place designated(Place owner, ICASTDesignatedInitializer initializer) {
    Place place = owner;
    for (ICASTDesignator designator : initializer.getDesignators()) {
      Optional<Place> inner = Optional.empty();
      if (designator instanceof ICASTFieldDesignator field) {
        inner = place.member(field.getName().toString());
      } else if (designator instanceof ICASTArrayDesignator element
          && place.type() instanceof DataType.ArrayOf) {
        long position = frame.constant(element.getSubscriptExpression());
        inner =
            position >= 0 && position < size(place.type())
                ? Optional.of(part(place, position))
                : inner;
      }
      place =
          inner.orElseThrow(
              () ->
                  Rejection.at(
                      frame.span(designator),
                      "this designator does not name one part of the object"));
    }
    return place;
  }
}
