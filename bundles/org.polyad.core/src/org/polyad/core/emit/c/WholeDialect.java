package org.polyad.core.emit.c;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.Sorting;

/** C's spelling of places, addresses and calls. */
sealed class WholeDialect extends CDialect permits CplusplusDialect {

  private static final Set<String> TYPED = Set.of("save", "restore", "take");

  final WholeTypes types;
  private final CPreamble preamble;
  private final Map<Cell, String> cells = new HashMap<>();
  private final Function<Callee, String> callees;

  /**
   * @param types is given the printer of extents
   */
  WholeDialect(
      CPreamble preamble,
      Function<Function<Expr, String>, WholeTypes> types,
      Function<Callee, String> callees) {
    super(preamble);
    this.preamble = preamble;
    this.callees = callees;
    this.types = types.apply(extent -> printer().converted(extent).code());
  }

  static WholeDialect forC(
      CPreamble preamble,
      List<DataType> signature,
      Set<DataType.Aggregate> packed,
      Function<Callee, String> callees) {
    return new WholeDialect(
        preamble, extents -> new WholeTypes(preamble, extents, signature, packed), callees);
  }

  /** Whether a variable cannot have a name. */
  boolean reserves(String name) {
    return types.isTypedef(name) || CWords.isTaken(name) || CWords.breaksCallers(name);
  }

  /** Whether generated code declares a function or a variable of the program, and no header. */
  boolean declares(Home home) {
    return home.equals(Home.SOURCE);
  }

  /** Whether it does so under another name than the linker's. */
  boolean renames(String name, Home home) {
    return declares(home) && CWords.isInHeaders(name);
  }

  /** Starts the declaration of something that has the linker's name. */
  String external() {
    return "extern ";
  }

  /** Precedes the value that {@code calloc} gives a pointer. */
  String fromVoid(String pointerType) {
    return "";
  }

  void bind(Cell cell, String name) {
    cells.put(cell, name);
  }

  @Override
  public Optional<Text> own(Expr expr) {
    return !(expr instanceof Expr.OfMemory memory)
        ? Optional.empty()
        : Optional.of(
            switch (memory) {
              case Fetch fetch -> object(fetch.place());
              case Relation relation -> relation(relation);
              case Bits bits -> address(bits.address()).after("(unsigned long)");
              case SizeOf size -> Text.atom("sizeof(" + types.name(size.of()) + ")");
              case Expr.Length length ->
                  throw new IllegalArgumentException("an array of C has no length");
              case OffsetOf offset ->
                  Text.atom(
                      "offsetof("
                          + types.name(offset.owner())
                          + ", "
                          + types.member(offset.owner(), offset.member())
                          + ")");
              case Expr.Asked asked -> call(new Address.Entry(asked.helper()), asked.arguments());
            });
  }

  private Text relation(Relation relation) {
    Text left = address(relation.left());
    Text right = address(relation.right());
    return relation.op().isComparison()
        ? new Text(
            left.atLeast(Text.Level.SHIFT)
                + " "
                + relation.op().symbol()
                + " "
                + right.atLeast(Text.Level.SHIFT),
            Text.Level.COMPARISON)
        : left.combine("-", Text.Level.SUM, right);
  }

  Text object(Place place) {
    return switch (place) {
      case Place.Register register -> load(Exprs.load(register.variable()));
      case Place.Named named ->
          Text.atom(Objects.requireNonNull(cells.get(named.cell()), named.cell().name()));
      case Place.Pointee(Address.Moved moved) ->
          subscripted(address(moved.base()), moved.distance());
      case Place.Pointee pointee -> address(pointee.address()).after("*");
      case Place.Element element ->
          subscripted(
              element.array().type() instanceof DataType.Complex
                  ? address(element.array().address())
                      .after("(" + types.name(element.type().pointer()) + ")")
                  : object(element.array()),
              element.index());
      case Place.Member member -> member(member);
    };
  }

  private Text subscripted(Text array, Expr index) {
    Expr bare = Idioms.unconverted(index);
    return Text.atom(
        array.atLeast(Text.Level.ATOM)
            + "["
            + printer().value(bare.type() == Type.CHAR ? new Cast(Type.INT, bare) : bare)
            + "]");
  }

  /** C goes through a member without a name unasked. */
  private Text member(Place.Member member) {
    Place owner = member.owner();
    while (owner instanceof Place.Member outer && outer.field().name().isEmpty()) {
      owner = outer.owner();
    }
    return Text.atom(
        (owner instanceof Place.Pointee(Address pointer) && !(pointer instanceof Address.Moved)
                ? address(pointer).atLeast(Text.Level.ATOM) + "->"
                : object(owner).atLeast(Text.Level.ATOM) + ".")
            + types.member(member.aggregate(), member.field().name()));
  }

  Text address(Address address) {
    return switch (address) {
      case Address.Null none -> Text.atom("NULL");
      case Address.Of(Place.Element element)
          when Exprs.is(element.index(), 0) && element.array().type() instanceof DataType.ArrayOf ->
          object(element.array());
      case Address.Of of -> object(of.place()).after("&");
      case Address.Stored stored -> object(stored.place());
      // Clang takes a sum with a string for a slip.
      case Address.Moved moved when moved.base() instanceof Address.Text ->
          object(moved.pointee()).after("&");
      case Address.Moved moved ->
          Idioms.withoutMinus(moved.distance())
              .map(
                  back -> address(moved.base()).combine("-", Text.Level.SUM, printer().value(back)))
              .orElseGet(
                  () ->
                      address(moved.base())
                          .combine("+", Text.Level.SUM, printer().value(moved.distance())));
      case Address.Converted converted -> converted(converted);
      case Address.Entry entry -> Text.atom(callees.apply(entry.callee()));
      case Address.Text text ->
          Text.atom(CLiterals.bytes(text.characters().getBytes(StandardCharsets.ISO_8859_1)));
      case Address.FromBits from ->
          printer()
              .value(Exprs.cast(Type.ULONG, from.bits()))
              .after("(" + types.name(from.type()) + ")");
      case Address.Asked asked -> call(new Address.Entry(asked.helper()), asked.arguments());
    };
  }

  /** Compilers warn of a cast between functions, unless it goes through the plainest one. */
  private Text converted(Address.Converted converted) {
    Text operand = address(converted.operand());
    boolean functions =
        converted.type().target() instanceof DataType.Code
            && converted.operand().type().target() instanceof DataType.Code;
    return (functions ? operand.after("(void (*)(void))") : operand)
        .after("(" + types.name(converted.type()) + ")");
  }

  /** For a place that converts it, such as the right side of an assignment. */
  Text operand(Operand operand) {
    return switch (operand) {
      case Operand.Number number -> printer().value(number.expr());
      case Operand.Whole whole -> object(whole.place());
      case Operand.Zeros zeros -> throw new IllegalArgumentException("zeros can only be stored");
      case Address.Converted converted
          when needsNoCast(converted.operand().type(), converted.type()) ->
          address(converted.operand());
      case Address address -> address(address);
    };
  }

  /** What a store puts into its target. */
  Text stored(Operand value, Place target) {
    return operand(value);
  }

  /** Whether a store can only be written as a plain assignment of {@link #stored}. */
  boolean hidesType(Place target) {
    return false;
  }

  /** What a call gives, for the place that keeps it. */
  Text result(Stmt.Call call) {
    return call(call.target(), call.arguments());
  }

  /**
   * For a call of anything but a helper. Only its cast fits a pointer to a parameter with variable
   * extents.
   */
  Text argument(Address target, int position, Operand value) {
    List<DataType> parameters = ((DataType.Code) target.type().target()).parameters();
    return value instanceof Address.Converted converted
            && isVoid(converted.type())
            && !(position < parameters.size() && isVoid(parameters.get(position)))
            && !isOfSystem(target)
        ? address(converted)
        : operand(value);
  }

  static boolean isVoid(DataType type) {
    return type instanceof DataType.PointerTo pointer
        && pointer.target() instanceof DataType.Nothing;
  }

  static boolean isOfSystem(Address target) {
    return target instanceof Address.Entry(Callee callee) && callee.home().system();
  }

  /** What stands before the arguments of such a call. */
  Text called(Address target, List<Operand> arguments) {
    return target instanceof Address.Entry(Callee callee)
        ? Text.atom(callees.apply(callee))
        : address(target);
  }

  boolean needsNoCast(DataType.PointerTo from, DataType.PointerTo to) {
    boolean plain =
        Stream.of(from, to)
            .noneMatch(
                type ->
                    type.target() instanceof DataType.Code
                        || type.target() instanceof DataType.ArrayOf && type.readOnly());
    return plain
        && (to.readOnly() || !from.readOnly())
        && (from.target().equals(to.target())
            || from.target() instanceof DataType.Nothing
            || to.target() instanceof DataType.Nothing);
  }

  /**
   * The run's macros take the size of what a pointer leads to. A link keeps a function's address as
   * data.
   */
  private Text forHelper(Callee helper, Operand argument) {
    if ("bind".equals(helper.name())
        && argument instanceof Address address
        && address.type().target() instanceof DataType.Code) {
      return address(address).after("(const void *)(uintptr_t)");
    }
    return argument instanceof Address.Converted converted
            && converted.operand().type().target() instanceof DataType.Nothing
        ? address(converted)
        : operand(argument);
  }

  Text call(Address target, List<Operand> arguments) {
    boolean helper =
        target instanceof Address.Entry(Callee named) && named.home().equals(Home.Generated.HELPER);
    List<Text> texts =
        new ArrayList<>(
            IntStream.range(0, arguments.size())
                .mapToObj(
                    at ->
                        helper
                            ? forHelper(((Address.Entry) target).callee(), arguments.get(at))
                            : argument(target, at, arguments.get(at)))
                .toList());
    if (!(target instanceof Address.Entry(Callee callee))) {
      return Text.call(called(target, arguments).atLeast(Text.Level.ATOM), texts);
    }
    if (callee.nature() == Callee.Nature.NEXT_ARGUMENT) {
      texts.add(Text.atom(types.name(callee.type().result())));
    }
    if (callee == Sorting.ORDER) {
      preamble.use(CHelper.ORDER);
    }
    if (!helper) {
      return Text.call(called(target, arguments).atLeast(Text.Level.ATOM), texts);
    }
    CHelper file = CHelper.defining(callee.name());
    if (TYPED.contains(callee.name())) {
      return Text.call(
          preamble.use(
              file,
              callee.type().result() instanceof DataType.Scalar(Type type)
                  ? type
                  : arguments.getLast().number().type()),
          texts);
    }
    preamble.use(file);
    return Text.call("polyad_" + callee.name(), texts);
  }
}
