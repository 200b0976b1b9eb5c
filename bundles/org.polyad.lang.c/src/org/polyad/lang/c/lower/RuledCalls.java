package org.polyad.lang.c.lower;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Type;
import org.polyad.core.library.Library;
import org.polyad.lang.c.common.LibraryHeaders;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;

/**
 * Calls of BLAS and LAPACK. The system's headers are not read, so a routine may lack a declaration.
 *
 * @param types of the parameters, if a prototype gives them
 */
record RuledCalls(Site site, Library.Shape shape, List<CType> types) {

  /** Nothing if it is no such routine. */
  static Optional<Value> lower(Site site, IASTName name) {
    return Library.shape(site.name())
        .map(
            shape -> {
              Optional<Prototype> declared = site.lowering().externals.declared(site, name);
              if (declared.isEmpty()) {
                LibraryHeaders.requireNarrow(site.lowering().program.unit(name), name, site.span());
              }
              return new RuledCalls(
                      site, shape, declared.map(Prototype::parameters).orElse(List.of()))
                  .call(declared.map(Prototype::result));
            });
  }

  private Value call(Optional<CType> returned) {
    List<Value> values = site.arguments(types.isEmpty() ? site.count() : types.size());
    List<Argument> arguments =
        IntStream.range(0, values.size()).mapToObj(at -> argument(at, values.get(at))).toList();
    Code code = site.lowering().code;
    Optional<Load> result =
        resultType(returned)
            .filter(type -> site.used())
            .map(type -> code.declare(site.name() + "_result", type, site.span()));
    Library.call(site.name(), arguments, result, site.span()).forEach(code::add);
    return result.<Value>map(Numeric::new).orElse(Value.NONE);
  }

  private Optional<Type> resultType(Optional<CType> declared) {
    return declared.isEmpty()
        ? shape.result()
        : declared.filter(CType.Scalar.class::isInstance).map(type -> ((CType.Scalar) type).type());
  }

  private Argument argument(int at, Value given) {
    Lowering lowering = site.lowering();
    // A pointer to void tells less than the argument does.
    boolean typed =
        !types.isEmpty()
            && !(types.get(at) instanceof CType.PointerTo to
                && to.target() instanceof CType.Nothing);
    Value value = typed ? lowering.operators.convert(given, types.get(at), site.span()) : given;
    if (at >= shape.parameters().size()) {
      return new Argument.Value(Operators.number(value, site.span()));
    }
    Library.Expected expected = shape.parameters().get(at);
    if (expected.passing() == Library.Passing.VALUE && value instanceof Numeric number) {
      return new Argument.Value(typed ? number.expr() : Exprs.cast(expected.type(), number.expr()));
    }
    if (expected.passing() == Library.Passing.VALUE
        || !(value instanceof Pointer pointer && pointer.target().leaf() instanceof CType.Scalar)) {
      throw Library.misfit(site.name(), at, expected, site.span());
    }
    return switch (expected.passing()) {
      case VALUE, REFERENCE ->
          new Argument.Value(
              Operators.number(
                  lowering.accesses.read(
                      new Pointer(pointer.address(), pointer.target().leaf()).pointee(),
                      site.span()),
                  site.span()));
      case READ_ARRAY ->
          lowering.externals.address(pointer, Optional.empty(), Intent.IN, site.span());
      case WRITTEN ->
          lowering.externals.address(pointer, Optional.empty(), Intent.INOUT, site.span());
    };
  }
}
