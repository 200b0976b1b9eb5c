package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;
import org.polyad.core.whole.Support;

/**
 * Prints the statements of one procedure of a whole program. Those that only keep the books share
 * lines.
 */
final class WholeStatements extends Statements {
  /** Of a shared line, without its indentation. */
  private static final int LONGEST_SHARED = 88;

  private final WholeDialect dialect;
  private final boolean hasRun;
  private final Set<Variable> mentioned;
  private final StringBuilder line = new StringBuilder();
  private String specifier = "";
  private int depth;

  WholeStatements(CUnit unit, Subprogram subprogram) {
    super(unit);
    this.dialect = (WholeDialect) unit.dialect();
    this.hasRun = subprogram.parameters().contains(Support.RUN.place());
    this.mentioned = Usage.mentioned(subprogram.body());
    Operands.walk(
        subprogram.body(),
        operand -> {
          if (operand instanceof Address.Of(Place.Register(Variable variable))) {
            mentioned.add(variable);
          }
        });
    subprogram
        .result()
        .ifPresent(
            result ->
                mentioned.addAll(
                    result instanceof Place.Register(Variable variable)
                        ? List.of(variable)
                        : List.of()));
  }

  /** Names a local until the current scope ends. */
  static String name(CUnit unit, Place local) {
    if (local instanceof Place.Register(Variable variable)) {
      return unit.declare(variable, CDialect.Access.DIRECT);
    }
    Cell cell = ((Place.Named) local).cell();
    String name =
        cell.span().isKnown() && unit.names().claim(cell.name())
            ? cell.name()
            : unit.names().fresh(cell.name());
    ((WholeDialect) unit.dialect()).bind(cell, name);
    return name;
  }

  void function(Subprogram subprogram) {
    List<Stmt> body = new ArrayList<>(subprogram.body());
    Optional<Operand> returned = subprogram.result().map(Place::value);
    if (!body.isEmpty()
        && body.getLast() instanceof Assign last
        && returned.equals(Optional.of(Operand.of(last.target())))
        && !Usage.mentioned(body.subList(0, body.size() - 1)).contains(last.target().variable())
        && !Exprs.reads(last.value(), last.target().variable()::equals)) {
      returned = Optional.of(Operand.of(last.value()));
      body.removeLast();
    } else {
      subprogram.result().ifPresent(result -> body.addFirst(result.declaration(subprogram.span())));
    }
    statements(body);
    returned.ifPresent(value -> code.line("return " + dialect.operand(value) + ";"));
  }

  @Override
  public void block(List<Stmt> body) {
    unit.names().open(List.of());
    depth++;
    statements(body);
    depth--;
    unit.names().close();
  }

  private void statements(List<Stmt> block) {
    int at = 0;
    while (at < block.size()) {
      Stmt stmt = block.get(at);
      Optional<Stmt> next =
          at + 1 < block.size() ? Optional.of(block.get(at + 1)) : Optional.empty();
      Optional<Place> declared = declared(stmt);
      if (declared.isPresent()) {
        boolean counter = next.isPresent() && loopAfter(block, at + 1).isPresent();
        Optional<Stmt> first = next.filter(one -> !counter && initialises(one, declared.get()));
        declare(declared.get(), first);
        at += first.isPresent() ? 1 : 0;
      } else if (Support.isBookkeeping(stmt)) {
        share("", expression(stmt));
      } else if (loopAfter(block, at).isPresent()) {
        int loop = loopAfter(block, at).getAsInt();
        block
            .subList(at + 1, loop)
            .forEach(between -> declare(declared(between).orElseThrow(), Optional.empty()));
        flush();
        annotate(block.get(loop));
        loop((While) block.get(loop), expression(stmt));
        at = loop;
      } else {
        flush();
        print(stmt);
      }
      at++;
    }
    flush();
  }

  /**
   * The loop whose counter a statement starts, if only declarations of scalars stand between them.
   */
  private static OptionalInt loopAfter(List<Stmt> block, int start) {
    int at = start + 1;
    while (at < block.size() && block.get(at) instanceof Declare) {
      at++;
    }
    return isSimple(block.get(start))
            && at < block.size()
            && block.get(at) instanceof While loop
            && steps(loop).stream().anyMatch(step -> target(step).equals(target(block.get(start))))
        ? OptionalInt.of(at)
        : OptionalInt.empty();
  }

  private static Optional<Place> declared(Stmt stmt) {
    return switch (stmt) {
      case Declare declare -> Optional.of(new Place.Register(declare.variable()));
      case Create create -> Optional.of(create.cell().place());
      default -> Optional.empty();
    };
  }

  private static Optional<Place> target(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> Optional.of(new Place.Register(assign.target().variable()));
      case Increment add -> Optional.of(new Place.Register(add.target().variable()));
      case Store store -> Optional.of(store.target());
      case Call call -> call.result();
      default -> Optional.empty();
    };
  }

  private static boolean isSimple(Stmt stmt) {
    return !(stmt instanceof Call)
        && target(stmt).filter(place -> place.isRegister() && !place.type().isReal()).isPresent();
  }

  /** The statements at the end of a loop that move its integers and pointers on. */
  private static List<Stmt> steps(While loop) {
    Set<Place> own =
        loop.body().stream().flatMap(stmt -> declared(stmt).stream()).collect(Collectors.toSet());
    return loop.body().reversed().stream()
        .takeWhile(
            stmt ->
                isSimple(stmt)
                    && named(stmt).noneMatch(own::contains)
                    && !own.contains(target(stmt).orElseThrow()))
        .limit(3)
        .toList()
        .reversed();
  }

  /** The locals that a statement reads, or takes the address of. */
  private static Stream<Place> named(Stmt stmt) {
    List<Place> found = new ArrayList<>();
    (stmt instanceof Store store && store.target() instanceof Place.Named
            ? List.of(store.value())
            : Operands.of(stmt))
        .forEach(
            operand ->
                Operands.walk(
                    operand,
                    part -> {
                      if (part instanceof Address.Of(Place place)) {
                        found.add(place);
                      } else if (part instanceof Operand.Number(Load load)) {
                        found.add(new Place.Register(load.variable()));
                      }
                    }));
    return found.stream();
  }

  private static boolean initialises(Stmt stmt, Place local) {
    return !(stmt instanceof Increment)
        && !(local.type() instanceof DataType.ArrayOf)
        && target(stmt).equals(Optional.of(local))
        && !(stmt instanceof Store store && store.value() instanceof Operand.Zeros)
        && named(stmt).noneMatch(local::equals);
  }

  private void declare(Place local, Optional<Stmt> first) {
    if (local instanceof Place.Register(Variable variable) && !mentioned.contains(variable)) {
      return;
    }
    Optional<String> value =
        first
            .map(this::value)
            .or(
                () ->
                    Optional.of(local.type() instanceof DataType.Scalar ? "0" : "NULL")
                        .filter(
                            any ->
                                local.type() instanceof DataType.Scalar
                                    || local.type() instanceof DataType.PointerTo));
    WholeTypes.Declaration declaration =
        dialect.types.split(local.type(), false, name(unit, local));
    String text = declaration.declarator() + value.map(given -> " = " + given).orElse("");
    if (first.isEmpty()
        || value.orElseThrow().startsWith("polyad_")
            && !value.orElseThrow().startsWith("polyad_scale")) {
      share(declaration.specifier(), text);
    } else {
      flush();
      code.line(declaration.specifier() + " " + text + ";");
    }
  }

  private void share(String type, String text) {
    if (line.length() + type.length() + text.length() > LONGEST_SHARED) {
      flush();
    }
    line.append(line.isEmpty() ? "" : type.equals(specifier) ? ", " : "; ")
        .append(
            type.isEmpty()
                    || !line.isEmpty()
                        && type.equals(specifier)
                        && line.charAt(line.length() - 2) == ','
                ? ""
                : type + " ")
        .append(text);
    specifier = type;
  }

  private void flush() {
    if (!line.isEmpty()) {
      code.line(line + ";");
    }
    line.setLength(0);
  }

  private String value(Stmt stmt) {
    return switch (stmt) {
      case Call call -> dialect.result(call).code();
      case Store store -> dialect.stored(store.value(), store.target()).code();
      default -> initializer(stmt).orElseThrow();
    };
  }

  /** A statement that C can write as an expression. */
  private String expression(Stmt stmt) {
    Optional<Text> place = target(stmt).map(this::writable);
    return switch (stmt) {
      case Assign assign -> assignment(place.orElseThrow(), assign.target(), assign.value());
      case Increment add -> update(place.orElseThrow(), BinaryOp.ADD, add.value());
      case Store store when dialect.hidesType(store.target()) ->
          place.orElseThrow() + " = " + value(store);
      case Store(Place target, Operand.Number(Expr value), Span span) ->
          assignment(place.orElseThrow(), new Fetch(target), value);
      case Store(Place target, Address.Moved moved, Span span)
          when moved.base().equals(target.value()) ->
          update(place.orElseThrow(), BinaryOp.ADD, moved.distance());
      case Store(Place target, Operand.Zeros zeros, Span span) ->
          "memset("
              + dialect.object(target).after("(void *)&")
              + ", 0, "
              + dialect.object(target).after("sizeof ")
              + ")";
      case Store(Place target, Operand.Whole whole, Span span)
          when hasConstantParts(target.type()) ->
          "memmove("
              + dialect.object(target).after("(void *)&")
              + ", "
              + dialect.object(whole.place()).after("&")
              + ", "
              + dialect.object(target).after("sizeof ")
              + ")";
      default -> place.map(text -> text + " = ").orElse("") + value(stmt);
    };
  }

  private static boolean hasConstantParts(DataType type) {
    return type instanceof DataType.ArrayOf
        || type instanceof DataType.Aggregate aggregate
            && aggregate.fields().stream()
                .anyMatch(
                    field ->
                        field.constant()
                            || field.type().leaf() instanceof DataType.Aggregate inner
                                && hasConstantParts(inner));
  }

  /** An initialiser may set what is constant. */
  private Text writable(Place place) {
    return place.isReadOnly()
        ? dialect
            .address(place.address())
            .after("*(" + dialect.types.name(place.type().pointer()) + ")")
        : dialect.object(place);
  }

  @Override
  public void print(Stmt stmt) {
    annotate(stmt);
    switch (stmt) {
      case While loop -> loop(loop, "");
      case Stmt.OnMemory memory -> code.line(expression(stmt) + ";");
      default -> super.print(stmt);
    }
  }

  private void annotate(Stmt stmt) {
    if (depth == 0 && (stmt instanceof While || stmt instanceof For) && stmt.span().isKnown()) {
      code.comment("line " + stmt.span().line());
    }
  }

  private void loop(While loop, String start) {
    List<Stmt> steps = steps(loop);
    String condition = printer.condition(loop.condition()).code();
    code.open(
        steps.isEmpty()
            ? "while (" + condition + ")"
            : "for ("
                + start
                + "; "
                + condition
                + "; "
                + steps.stream().map(this::expression).collect(Collectors.joining(", "))
                + ")");
    block(loop.body().subList(0, loop.body().size() - steps.size()));
    code.close();
  }

  /** A copy that others call through its address has no run to end. */
  @Override
  protected void failIf(String condition, Require require) {
    String message = unit.message(require.message());
    String test = require.condition().equals(Exprs.FALSE) ? "" : "if (" + condition + ") ";
    code.line(
        hasRun
            ? test + "polyad_stop(" + dialect.object(Support.RUN.place()) + ", " + message + ");"
            : test + "{ POLYAD_FAIL(" + message + "); abort(); }");
  }

  @Override
  protected boolean onHeap(Variable local) {
    return false;
  }

  @Override
  protected void allocate(List<Variable> locals, List<Stmt> following) {
    // Its arrays are cells, which are declared as the source has them.
  }
}
