package org.polyad.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;

/**
 * A function that is ready to print. It holds no exit, and declares each variable once.
 *
 * @param original the function that it was derived from, as its front end gave it
 * @param roles one for each parameter of the procedure, in order
 * @param wrt the independent parameters and members, by their dotted names
 * @param of the dependent ones, and {@link Request#RESULT}
 * @param used for those array parameters of which it uses one known, contiguous range: that range
 * @param footprint tells what it uses of the others
 * @param whole the code of a program that was not inlined. The two procedures then give only the
 *     signatures, and the first subprogram has a parameter for each role after one of its own.
 * @param kernels those that such code calls for its loops
 */
public record Routine(
    Procedure procedure,
    Procedure original,
    Request request,
    List<Role> roles,
    List<String> wrt,
    List<String> of,
    Map<Variable, Range> used,
    Footprint footprint,
    Optional<WholeProgram> whole,
    List<Routine> kernels) {
  /** For a kernel. */
  public Routine(
      Procedure procedure,
      Procedure original,
      Request request,
      List<Role> roles,
      List<String> wrt,
      List<String> of,
      Map<Variable, Range> used,
      Footprint footprint) {
    this(
        procedure, original, request, roles, wrt, of, used, footprint, Optional.empty(), List.of());
  }

  /** For code that was derived from the original as it stands. */
  public Routine(
      Procedure procedure,
      Procedure original,
      Request request,
      List<Role> roles,
      List<String> wrt,
      List<String> of,
      Map<Variable, Range> used) {
    this(
        procedure,
        original,
        request,
        roles,
        wrt,
        of,
        used,
        new Footprint(original.body(), Map.of()));
  }

  public Routine withBody(List<Stmt> body) {
    return new Routine(
        procedure.withBody(body),
        original,
        request,
        roles,
        wrt,
        of,
        used,
        footprint,
        whole,
        kernels);
  }

  /** Which derivative of a parameter another one holds. */
  public enum Kind {
    TANGENT,
    ADJOINT,
    /** The tangent of the adjoint: the Hessian times a direction. */
    PRODUCT
  }

  /** What a parameter of the generated function stands for. */
  public sealed interface Role {
    /** The original's parameter. */
    record Original(Parameter parameter) implements Role {}

    /** A derivative of the original's parameter. Of a struct, that lists only the chosen reals. */
    record Derivative(Parameter parameter, Kind kind) implements Role {}

    /** The adjoint of the result, by value. */
    record Seed() implements Role {}

    /** Where a tangent stores the result. */
    record Result() implements Role {}

    /** One that only its mode has, such as a Jacobian, with the words that tell callers of it. */
    record Added(String meaning) implements Role {}
  }

  /**
   * Values of the first subscript, inclusive, over the integer parameters. Empty if last is below
   * first.
   */
  public record Range(Expr first, Expr last) {}

  /**
   * What the original does with its arrays.
   *
   * @param body after normalising
   * @param hulls for some parameters, a range that holds all that is used, and may have gaps
   */
  public record Footprint(List<Stmt> body, Map<Variable, Range> hulls) {}
}
