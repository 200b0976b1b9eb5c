package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Literals;

/** C99's complex arithmetic and the functions of complex.h, in terms of reals. */
record ComplexNumbers(Frame frame, Span span) {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "(creal|cimag|conj|cabs|carg|cexp|clog|csqrt|cpow|csinh|ccosh|ctanh|csin|ccos|ctan|CMPLX)([fFlL]?)");

  /** Nothing if it is no such function. */
  Optional<Term> call(Site site) {
    if ("__polyad_i".equals(site.name())) {
      return Optional.of(new Term.Pair(Reals.zero(Type.FLOAT), Exprs.constant(1, Type.FLOAT)));
    }
    Matcher name = FUNCTION.matcher(site.name());
    if (!name.matches()) {
      return Optional.empty();
    }
    Type part =
        name.group(2).isEmpty()
            ? Type.DOUBLE
            : "f".equalsIgnoreCase(name.group(2)) ? Type.FLOAT : Type.LONG_DOUBLE;
    List<Term.Pair> arguments =
        site.arguments(name.group(1).matches("cpow|CMPLX") ? 2 : 1).stream()
            .map(argument -> kept(argument.as(new DataType.Complex(part), span)))
            .toList();
    Term.Pair z = arguments.getFirst();
    return Optional.of(
        switch (name.group(1)) {
          case "CMPLX" -> new Term.Pair(z.real(), arguments.getLast().real());
          case "creal" -> Term.of(z.real());
          case "cimag" -> Term.of(z.imaginary());
          case "conj" -> new Term.Pair(z.real(), minus(z.imaginary()));
          case "cabs" -> Term.of(modulus(z));
          case "carg" -> Term.of(logarithm(z).imaginary());
          case "cexp" -> exponential(z);
          case "clog" -> logarithm(z);
          case "csqrt" -> root(z);
          case "cpow" -> power(z, arguments.getLast());
          case "csinh" -> sinh(z);
          case "ccosh" -> cosh(z);
          case "ctanh" -> tanh(z);
          case "csin" -> turnedBack(sinh(turned(z)));
          case "ccos" -> cosh(turned(z));
          default -> turnedBack(tanh(turned(z)));
        });
  }

  /** A real operand stays real, so that it meets no zero of an imaginary part. */
  Term apply(BinaryOp op, Term left, Term right) {
    DataType type = Operators.common(left, right);
    Term.Pair a = kept(left.as(type, span));
    Term.Pair b = kept(right.as(type, span));
    return switch (op) {
      case ADD, SUBTRACT ->
          new Term.Pair(
              Exprs.binary(op, a.real(), b.real()),
              right instanceof Term.Pair
                  ? Exprs.binary(op, a.imaginary(), b.imaginary())
                  : a.imaginary());
      case MULTIPLY ->
          !(right instanceof Term.Pair)
              ? each(op, a, b.real())
              : left instanceof Term.Pair ? product(a, b) : each(op, b, a.real());
      case DIVIDE -> right instanceof Term.Pair ? quotient(a, b) : each(op, a, b.real());
      case EQUAL, NOT_EQUAL ->
          Term.of(
              Exprs.binary(
                  op == BinaryOp.EQUAL ? BinaryOp.AND : BinaryOp.OR,
                  Exprs.binary(op, a.real(), b.real()),
                  Exprs.binary(op, a.imaginary(), b.imaginary())));
      default ->
          throw Rejection.at(
              span, "the operator " + op.symbol() + " cannot be applied to a complex number");
    };
  }

  private Term.Pair kept(Term value) {
    Term.Pair pair = (Term.Pair) value;
    return new Term.Pair(named("re", pair.real()), named("im", pair.imaginary()));
  }

  private Expr named(String name, Expr value) {
    return value instanceof Load || value instanceof Fetch
        ? value
        : frame.stable(name, value, span);
  }

  private static Term.Pair each(BinaryOp op, Term.Pair z, Expr real) {
    return new Term.Pair(Exprs.binary(op, z.real(), real), Exprs.binary(op, z.imaginary(), real));
  }

  private static Term.Pair product(Term.Pair a, Term.Pair b) {
    return new Term.Pair(
        Exprs.binary(
            BinaryOp.SUBTRACT, times(a.real(), b.real()), times(a.imaginary(), b.imaginary())),
        Exprs.binary(BinaryOp.ADD, times(a.real(), b.imaginary()), times(a.imaginary(), b.real())));
  }

  /** The divisor is scaled by its modulus, whose square might overflow. */
  private Term.Pair quotient(Term.Pair a, Term.Pair b) {
    Expr size = named("modulus", modulus(b));
    return each(
        BinaryOp.DIVIDE,
        product(
            a, kept(each(BinaryOp.DIVIDE, new Term.Pair(b.real(), minus(b.imaginary())), size))),
        size);
  }

  private Term.Pair exponential(Term.Pair z) {
    return each(
        BinaryOp.MULTIPLY,
        new Term.Pair(call(MathFunction.COS, z.imaginary()), call(MathFunction.SIN, z.imaginary())),
        named("modulus", call(MathFunction.EXP, z.real())));
  }

  private static Term.Pair logarithm(Term.Pair z) {
    return new Term.Pair(
        call(MathFunction.LOG, modulus(z)), call(MathFunction.ATAN2, z.imaginary(), z.real()));
  }

  /** At a zero base the logarithm is of no use, and only the first power has a slope. */
  private Term power(Term.Pair base, Term.Pair exponent) {
    Place result = frame.declare("power", base.type(), span);
    frame.branch(
        base.truth(span),
        () ->
            frame.write(result, exponential(kept(product(kept(logarithm(base)), exponent))), span),
        () ->
            frame.branch(
                exponent.truth(span),
                () ->
                    frame.write(
                        result,
                        each(
                            BinaryOp.MULTIPLY,
                            base,
                            call(
                                MathFunction.POW,
                                Reals.zero(base.real().type()),
                                Exprs.binary(
                                    BinaryOp.SUBTRACT,
                                    exponent.real(),
                                    Exprs.binary(
                                        BinaryOp.GREATER_EQUAL,
                                        exponent.real(),
                                        Exprs.integer(1))))),
                        span),
                () -> frame.write(result, Term.of(Exprs.integer(1)), span),
                span),
        span);
    return new Term.Object(result).read();
  }

  /** The larger part comes from a sum that cannot cancel, and the smaller from that. */
  private Term.Pair root(Term.Pair z) {
    Type type = z.real().type();
    Expr zero = Reals.zero(type);
    Expr right = Exprs.binary(BinaryOp.GREATER_EQUAL, z.real(), zero);
    Expr sum = Exprs.binary(BinaryOp.ADD, modulus(z), new Select(right, z.real(), minus(z.real())));
    Expr large = named("root", call(MathFunction.SQRT, times(Exprs.constant(0.5, type), sum)));
    Expr small =
        named(
            "rest",
            Exprs.select(
                large,
                Exprs.binary(BinaryOp.DIVIDE, z.imaginary(), times(Exprs.constant(2, type), large)),
                zero));
    Expr sign = named("sign", call(MathFunction.COPYSIGN, Exprs.constant(1, type), z.imaginary()));
    return new Term.Pair(
        new Select(right, large, times(sign, small)), new Select(right, small, times(sign, large)));
  }

  private static Term.Pair sinh(Term.Pair z) {
    return new Term.Pair(
        times(call(MathFunction.SINH, z.real()), call(MathFunction.COS, z.imaginary())),
        times(call(MathFunction.COSH, z.real()), call(MathFunction.SIN, z.imaginary())));
  }

  private static Term.Pair cosh(Term.Pair z) {
    return new Term.Pair(
        times(call(MathFunction.COSH, z.real()), call(MathFunction.COS, z.imaginary())),
        times(call(MathFunction.SINH, z.real()), call(MathFunction.SIN, z.imaginary())));
  }

  /** By the rule for a sum, which does not overflow where sinh and cosh do. */
  private Term.Pair tanh(Term.Pair z) {
    Term.Pair parts =
        kept(
            new Term.Pair(
                call(MathFunction.TANH, z.real()), call(MathFunction.TAN, z.imaginary())));
    return quotient(
        parts,
        kept(
            new Term.Pair(
                Exprs.constant(1, z.real().type()), times(parts.real(), parts.imaginary()))));
  }

  /** Times i. */
  private static Term.Pair turned(Term.Pair z) {
    return new Term.Pair(minus(z.imaginary()), z.real());
  }

  private static Term.Pair turnedBack(Term.Pair z) {
    return new Term.Pair(z.imaginary(), minus(z.real()));
  }

  private static Expr modulus(Term.Pair z) {
    return call(MathFunction.HYPOT, z.real(), z.imaginary());
  }

  private static Expr minus(Expr value) {
    return Literals.negated(value);
  }

  private static Expr times(Expr left, Expr right) {
    return Exprs.binary(BinaryOp.MULTIPLY, left, right);
  }

  private static Expr call(MathFunction function, Expr... arguments) {
    return Exprs.call(function, arguments[0].type(), List.of(arguments));
  }
}
