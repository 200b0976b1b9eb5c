package org.polyad.core.emit.c;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.WholeProgram;

/** Where the host's part of a CUDA file spells a whole program otherwise than C. */
final class CplusplusDialect extends WholeDialect {
  private final CPreamble preamble;
  private final Map<Callee, Subprogram> bodies;

  CplusplusDialect(CPreamble preamble, WholeProgram program, Function<Callee, String> callees) {
    super(preamble, extents -> new CplusplusTypes(preamble, extents, program), callees);
    this.preamble = preamble;
    this.bodies = program.bodies();
  }

  @Override
  public boolean hasOverloads() {
    return true;
  }

  /**
   * The helper for C declares a function in a way that C++ refuses, and the host has one thread.
   */
  @Override
  public String function(MathFunction function, Type type) {
    preamble.include("math.h");
    return function == MathFunction.LGAMMA
        ? CTypes.function(function, type)
        : super.function(function, type);
  }

  @Override
  boolean reserves(String name) {
    return super.reserves(name) || CWords.breaksCuda(name);
  }

  @Override
  boolean declares(Home home) {
    return !home.system();
  }

  /**
   * CUDA's headers take hundreds of names, such as norm, and a label also stands for C's linkage.
   */
  @Override
  boolean renames(String name, Home home) {
    return declares(home);
  }

  @Override
  String external() {
    return "extern \"C\" ";
  }

  @Override
  String fromVoid(String pointerType) {
    return "(" + pointerType + ")";
  }

  /** Strings are constant, and the system's functions are overloaded. */
  @Override
  Text address(Address address) {
    boolean differs =
        address instanceof Address.Text
            || address instanceof Address.Stored(Place place) && hidesType(place)
            || address instanceof Address.Entry(Callee callee) && callee.home().system();
    return differs ? cast(address.type(), super.address(address)) : super.address(address);
  }

  private Text cast(DataType type, Text value) {
    return value.after("(" + types.name(type) + ")");
  }

  @Override
  Text operand(Operand operand) {
    return operand instanceof Address.Converted(Address.Text text, DataType.PointerTo type)
            && type.readOnly()
            && needsNoCast(text.type(), type)
        ? super.address(text)
        : super.operand(operand);
  }

  @Override
  boolean needsNoCast(DataType.PointerTo from, DataType.PointerTo to) {
    return super.needsNoCast(from, to) && (isVoid(to) || !isVoid(from));
  }

  @Override
  Text stored(Operand value, Place target) {
    Text text = as(target.type(), value);
    return hidesType(target) ? text.after("(__typeof__(" + object(target) + "))") : text;
  }

  /**
   * In a header's struct, an int may be an enumeration, and a pointer leads to the header's types.
   */
  @Override
  boolean hidesType(Place target) {
    Place part = target;
    while (part instanceof Place.Element element) {
      part = element.array();
    }
    return (target.type().equals(DataType.of(Type.INT))
            || target.type() instanceof DataType.PointerTo)
        && part instanceof Place.Member member
        && types.isPacked(member.aggregate());
  }

  private Text as(DataType type, Operand value) {
    return operand(
        value instanceof Address address && type instanceof DataType.PointerTo pointer
            ? address.unconverted().as(pointer)
            : value);
  }

  /** The system's functions have other results in C++, as strchr has a constant one. */
  @Override
  Text result(Stmt.Call call) {
    Text value = super.result(call);
    return call.result()
        .map(Place::type)
        .filter(
            type ->
                type instanceof DataType.PointerTo
                        && !isVoid(type)
                        && (!type.equals(call.type().result()) || isOfSystem(call.target()))
                    || isVoid(type) && isOfSystem(call.target()) && !takesBytes(call.target()))
        .map(type -> cast(type, value))
        .orElse(value);
  }

  /** Whether a pointer to void in the type of a system's function is no stand-in for another. */
  private static boolean takesBytes(Address target) {
    return target instanceof Address.Entry(Callee callee)
        && switch (callee.nature()) {
          case ALLOCATES, ALLOCATES_ZEROS, RESIZES, RELEASES, COPIES, FILLS -> true;
          case DEFINED, UNSEEN, CONTAINED, STATELESS, WRITES_TEXT, READS_TEXT, NEXT_ARGUMENT ->
              false;
        };
  }

  @Override
  Text argument(Address target, int position, Operand value) {
    List<DataType> parameters = parameters(target);
    if (position >= parameters.size()) {
      return operand(value);
    }
    if (!isOfSystem(target)) {
      return as(types.asParameter(parameters.get(position)), value);
    }
    Operand given =
        value instanceof Address.Converted converted && isVoid(converted.type())
            ? converted.operand()
            : value;
    // Of the overloads of memchr, a conversion to any pointer would fit both.
    return isVoid(given.type())
            && !(given instanceof Address.Null)
            && isVoid(parameters.get(position))
            && !takesBytes(target)
            && !((Address.Entry) target).callee().name().equals("memchr")
        ? Text.atom(preamble.use(CHelper.ANY) + "{" + operand(given) + "}")
        : operand(value);
  }

  private List<DataType> parameters(Address target) {
    return target instanceof Address.Entry(Callee callee)
            && bodies.get(callee) instanceof Subprogram body
        ? body.parameters().stream().map(Place::type).toList()
        : ((DataType.Code) target.type().target()).parameters();
  }

  /** Old C declares a function without its parameters, and passes them as further arguments are. */
  @Override
  Text called(Address target, List<Operand> arguments) {
    DataType.Code type = (DataType.Code) target.type().target();
    return !type.variadic() && parameters(target).isEmpty() && !arguments.isEmpty()
        ? address(target.as(new DataType.Code(type.result(), List.of(), true).pointer()))
        : super.called(target, arguments);
  }
}
