package org.polyad.lang.c.translate;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/** Bodies for the functions of math.h, for a program that takes their addresses. */
final class MathProcedures {
  private MathProcedures() {}

  static Optional<Subprogram> named(String name, Span span) {
    Type type =
        MathFunction.named(name).isPresent()
            ? Type.DOUBLE
            : name.endsWith("f") ? Type.FLOAT : Type.LONG_DOUBLE;
    return MathFunction.named(type == Type.DOUBLE ? name : name.replaceFirst("[fl]$", ""))
        .filter(function -> function.resultType(type) == type && function != MathFunction.LDEXP)
        .map(
            function -> {
              DataType real = DataType.of(type);
              List<Place> parameters =
                  Stream.of("x", "y", "z")
                      .limit(function.arity())
                      .map(one -> Place.local(one, real, false, Span.NONE))
                      .toList();
              Place result = Place.local("result", real, false, Span.NONE);
              Callee callee =
                  new Callee(
                      name,
                      new DataType.Code(real, Collections.nCopies(function.arity(), real), false),
                      Callee.Nature.DEFINED,
                      new Home.Standard("math.h"),
                      true);
              Expr value =
                  Exprs.call(
                      function,
                      type,
                      parameters.stream().map(one -> one.value().number()).toList());
              return new Subprogram(
                  callee,
                  parameters,
                  Optional.of(result),
                  List.of(result.set(Operand.of(value), span)),
                  span);
            });
  }
}
