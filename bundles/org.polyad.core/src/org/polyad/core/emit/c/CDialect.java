package org.polyad.core.emit.c;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.polyad.core.emit.text.Dialect;
import org.polyad.core.emit.text.ExpressionPrinter;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Text;
import org.polyad.core.emit.text.Text.Level;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** C's spelling of values. It knows where each variable is, and notes which ones are used. */
public class CDialect implements Dialect {
  private final CPreamble preamble;
  private final ExpressionPrinter printer = new ExpressionPrinter(this);
  private final Map<Variable, Binding> places = new HashMap<>();
  private final Set<Variable> used = new HashSet<>();
  private final Map<Expr, Supplier<String>> shorthands = new HashMap<>();
  private boolean counting = true;
  private boolean vectorised;

  /** How the code reaches a variable. */
  public enum Access {
    /** A scalar or an array that is named itself. */
    DIRECT,
    /** A pointer to a scalar, or to the elements or rows of an array. */
    POINTER,
    /** A pointer to the elements of an array of any rank. */
    FLAT,
    /** A member in an array of const structs, whose elements are written all the same. */
    UNLOCKED
  }

  /** A name or a member's path, and what it is. */
  public record Binding(String name, Access access) {
    /** See {@link Parameter.Member#isInterleaved}. */
    boolean isInterleaved() {
      return name.contains(Parameter.Member.SUBSCRIPT);
    }
  }

  public CDialect(CPreamble preamble) {
    this.preamble = preamble;
  }

  ExpressionPrinter printer() {
    return printer;
  }

  public void bind(Variable variable, Binding place) {
    places.put(variable, place);
  }

  public Binding place(Variable variable) {
    if (!places.containsKey(variable)) {
      throw new IllegalArgumentException(variable + " is used but not declared");
    }
    return places.get(variable);
  }

  /** Ends a local's scope. */
  void unbind(Variable variable) {
    places.remove(variable);
  }

  /** Whether a compiler would count the variable as used by what has been printed. */
  public boolean isUsed(Variable variable) {
    return used.contains(variable);
  }

  /** Prints a name for a value from now on. Gives whether that has been done. */
  BooleanSupplier abbreviate(Expr value, String name) {
    AtomicBoolean printed = new AtomicBoolean();
    shorthands.put(
        value,
        () -> {
          printed.set(true);
          return name;
        });
    return printed::get;
  }

  void forget(Expr value) {
    shorthands.remove(value);
  }

  /** A pragma spells values out, since without OpenMP it uses no name. */
  private Optional<Text> shorthand(Expr value) {
    return Optional.ofNullable(shorthands.get(value))
        .filter(name -> counting)
        .map(name -> Text.atom(name.get()));
  }

  @Override
  public Optional<Text> own(Expr expr) {
    return expr instanceof Cast cast && cast.operand() instanceof Load
        ? shorthand(expr)
        : CRow.ofProduct(expr).flatMap(this::namedRow);
  }

  /** Prints for a pragma, which uses nothing when OpenMP is off. */
  Text inPragma(Expr expr) {
    counting = false;
    Text text = printer.value(expr);
    counting = true;
    return text;
  }

  /** Prints a loop that is meant for vector instructions, which a call of libm would rule out. */
  void inLanes(Runnable print) {
    vectorised = true;
    print.run();
    vectorised = false;
  }

  /** The name of an array, a tape or a pointer to a scalar. */
  public String base(Variable variable) {
    if (counting) {
      used.add(variable);
    }
    return place(variable).name();
  }

  @Override
  public Text load(Load load) {
    base(load.variable());
    return target(load);
  }

  /** The left side of an assignment, which is no use of a variable that is named itself. */
  public Text target(Load load) {
    Variable variable = load.variable();
    Binding place = place(variable);
    String name = place.access() == Access.DIRECT ? place.name() : base(variable);
    if (variable.rank() == 0) {
      return place.access() == Access.DIRECT ? Text.atom(name) : Text.atom(name).after("*");
    }
    if (place.access() == Access.FLAT && variable.rank() > 1) {
      return Text.atom(name + "[" + offset(load) + "]");
    }
    Text element =
        Text.atom(
            Parameter.Member.element(
                name,
                load.subscripts().stream()
                    .map(subscript -> subscript(subscript).toString())
                    .toList()));
    return place.access() == Access.UNLOCKED
        ? element.after("*(" + type(variable.type()) + " *)&")
        : element;
  }

  public String address(Load load) {
    boolean first = load.subscripts().stream().allMatch(subscript -> Exprs.is(subscript, 0));
    Access access = place(load.variable()).access();
    int rank = load.variable().rank();
    boolean named =
        rank == 0 ? access != Access.DIRECT : first && (rank == 1 || access == Access.FLAT);
    String name = base(load.variable());
    return named && !place(load.variable()).isInterleaved() ? name : target(load).after("&").code();
  }

  private Text subscript(Expr subscript) {
    Expr bare = Idioms.unconverted(subscript);
    return printer.value(bare.type() == Type.CHAR ? new Cast(Type.INT, bare) : bare);
  }

  /**
   * The row-major position of an element, by Horner's rule in 64 bits. Leading zeros are left out.
   */
  private Text offset(Load load) {
    List<Expr> subscripts = load.subscripts();
    int start = 0;
    while (start < subscripts.size() - 1 && Exprs.is(subscripts.get(start), 0)) {
      start++;
    }
    Optional<Text> row =
        start == 0 ? CRow.ofElement(load).flatMap(this::namedRow) : Optional.empty();
    Text offset;
    if (row.isPresent()) {
      start++;
      offset = add(row.get(), Idioms.unconverted(subscripts.get(start)));
    } else {
      offset = signed(subscripts.get(start));
      if (start < subscripts.size() - 1 && !isWide(subscripts.get(start))) {
        preamble.include("stddef.h");
        offset = offset.after("(ptrdiff_t)");
      }
    }
    for (int dimension = start + 1; dimension < subscripts.size(); dimension++) {
      Text extent = signed(load.variable().extents().get(dimension).orElseThrow());
      offset =
          add(
              offset.combine("*", Level.PRODUCT, extent),
              Idioms.unconverted(subscripts.get(dimension)));
    }
    return offset;
  }

  private Optional<Text> namedRow(CRow row) {
    return shorthand(row.offset()).map(name -> step(name, row.shift() > 0, row.distance()));
  }

  /** Whether a subscript is printed with 64 bits, whatever its type says. */
  protected boolean isWide(Expr subscript) {
    return false;
  }

  private Text add(Text offset, Expr term) {
    if (term instanceof Binary sum
        && sum.type().isExactInteger()
        && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)) {
      return step(
          add(offset, Idioms.unconverted(sum.left())), sum.op() == BinaryOp.ADD, sum.right());
    }
    return step(offset, true, term);
  }

  private Text step(Text offset, boolean forward, Expr amount) {
    return Exprs.is(amount, 0)
        ? offset
        : Idioms.withoutMinus(amount)
            .map(opposite -> step(offset, !forward, opposite))
            .orElseGet(() -> offset.combine(forward ? "+" : "-", Level.SUM, signed(amount)));
  }

  private Text signed(Expr whole) {
    return printer.converted(Exprs.cast(Type.LONG, whole));
  }

  @Override
  public String type(Type type) {
    if (type == Type.BOOL) {
      preamble.include("stdbool.h");
    }
    return CTypes.name(type);
  }

  @Override
  public Text integer(IntConst constant) {
    type(constant.type());
    return CLiterals.integer(constant);
  }

  @Override
  public Text real(RealConst constant) {
    if (!Double.isFinite(constant.value())) {
      preamble.include("math.h");
    }
    return CLiterals.real(constant);
  }

  @Override
  public String function(MathFunction function, Type type) {
    preamble.include("math.h");
    return switch (function) {
      case DIGAMMA -> define(CHelper.DIGAMMA, type);
      case TRIGAMMA -> define(CHelper.TRIGAMMA, type);
      case LGAMMA -> define(CHelper.LGAMMA, type);
      case FMIN -> vectorised ? define(CHelper.FMIN, type) : CTypes.function(function, type);
      case FMAX -> vectorised ? define(CHelper.FMAX, type) : CTypes.function(function, type);
      case FMINIMUM -> define(CHelper.FMINIMUM, type);
      case FMAXIMUM -> define(CHelper.FMAXIMUM, type);
      case ISNAN, ISINF, ISFINITE -> {
        preamble.use(CHelper.CLASSES);
        yield CTypes.function(function, type);
      }
      default ->
          vectorised && preamble.useInLanes(function, type) && function == MathFunction.COS
              ? define(CHelper.COS, type)
              : CTypes.function(function, type);
    };
  }

  @Override
  public boolean hasOverloads() {
    return false;
  }

  @Override
  public String helper(BinaryOp op, Type type) {
    return define(
        switch (op) {
          case MIN -> CHelper.MIN;
          case MAX -> CHelper.MAX;
          case FLOOR_DIVIDE -> CHelper.DIV;
          case FLOOR_MODULO -> CHelper.MOD;
          case SCALE -> CHelper.SCALE;
          case OVER -> CHelper.OVER;
          default -> throw new IllegalArgumentException(op + " has an operator");
        },
        type);
  }

  private String define(CHelper helper, Type type) {
    return counting ? preamble.use(helper, type) : preamble.useInPragma(helper, type);
  }
}
