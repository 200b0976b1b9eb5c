package org.polyad.core.emit.java;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.emit.c.CFunction;
import org.polyad.core.emit.c.Statements;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** Prints the statements of a method. A scalar is declared just before its first use. */
final class JavaStatements {
  private final Procedure procedure;
  private final Code code;
  private final JavaDialect dialect;
  private final Names names;
  private final JavaHelpers helpers;
  private final Usage usage;
  private final JavaThreads threads;

  /** The scalars that a lambda cannot capture. */
  private final Set<Variable> changing = new HashSet<>();

  /** Whether the method is so large that its parts become methods. */
  private boolean crowded;

  JavaStatements(
      Procedure procedure, Code code, JavaDialect dialect, Names names, JavaHelpers helpers) {
    this(procedure, code, dialect, names, helpers, new Usage(procedure.body()));
    procedure.parts().stream()
        .filter(part -> !part.byAddress() && usage.writes(part.variable()) > 0)
        .forEach(part -> changing.add(part.variable()));
  }

  private JavaStatements(
      Procedure procedure,
      Code code,
      JavaDialect dialect,
      Names names,
      JavaHelpers helpers,
      Usage usage) {
    this.procedure = procedure;
    this.code = code;
    this.dialect = dialect;
    this.names = names;
    this.helpers = helpers;
    this.usage = usage;
    this.threads = new JavaThreads(code, dialect, names, helpers, changing::contains);
  }

  static void throwIf(Code code, String condition, String message) {
    String literal =
        message
            .chars()
            .limit(1000)
            .mapToObj(
                unit ->
                    unit == '"' || unit == '\\'
                        ? "\\" + (char) unit
                        : unit < ' '
                            ? String.format(Locale.ROOT, "\\%03o", unit)
                            : unit > '~'
                                ? String.format(Locale.ROOT, "\\u%04x", unit)
                                : Character.toString(unit))
            .collect(Collectors.joining());
    code.open("if (" + condition + ")");
    code.line("throw new IllegalArgumentException(\"" + literal + "\");");
    code.close();
  }

  void method() {
    List<Stmt> body = CFunction.withResult(procedure);
    crowded = JavaOutline.isLarge(body);
    names.open(body);
    Set<Variable> undeclared = statements(body, true);
    procedure
        .result()
        .ifPresent(
            result -> {
              code.blank();
              code.line(
                  "return "
                      + dialect.converted(
                          undeclared.contains(result)
                              ? Exprs.constant(0, result.type())
                              : Exprs.load(result))
                      + ";");
            });
    names.close();
  }

  private void block(List<Stmt> body) {
    names.open(body);
    statements(body, false);
    names.close();
  }

  /** Gives the locals that nothing used. */
  private Set<Variable> statements(List<Stmt> body, boolean annotated) {
    Set<Variable> undeclared = new LinkedHashSet<>();
    boolean afterBlock = true;
    for (Stmt stmt : body) {
      if (stmt instanceof Stmt.Declare declare
          && (declare.variable().isScalar() || !usage.mentions(declare.variable()))) {
        undeclared.add(declare.variable());
        continue;
      }
      boolean compound = !Stmts.blocks(stmt).isEmpty();
      if (annotated && (compound || afterBlock || stmt instanceof Stmt.Note)) {
        code.blank();
        String lines = SourceLines.of(List.of(stmt));
        if (!lines.isEmpty()) {
          code.comment(lines);
        }
      }
      afterBlock = compound;
      Optional<Variable> defined =
          stmt instanceof Stmt.Assign assign
                  && !Stmts.readBy(stmt).contains(assign.target().variable())
              ? Optional.of(assign.target().variable()).filter(undeclared::remove)
              : Optional.empty();
      for (Variable local : mentioned(stmt)) {
        if (undeclared.remove(local)) {
          declare(local, Exprs.constant(0, local.type()), usage.writes(local) == 0);
        }
      }
      defined.ifPresentOrElse(
          local -> declare(local, ((Stmt.Assign) stmt).value(), usage.writes(local) == 1),
          () -> printOrCall(stmt));
    }
    return undeclared;
  }

  /** With what the estimates of its parallel loops read. */
  private static Set<Variable> mentioned(Stmt stmt) {
    Set<Variable> found = Stmts.read(List.of(stmt));
    found.addAll(Stmts.written(List.of(stmt)));
    Stmts.walk(
        List.of(stmt),
        inner -> {
          if (inner instanceof Stmt.For loop
              && loop.execution() instanceof Execution.Threads spread) {
            Exprs.loads(spread.work()).forEach(load -> found.add(load.variable()));
          }
        });
    return found;
  }

  private void declare(Variable local, Expr value, boolean constant) {
    String first = dialect.converted(value);
    // The length of a first row is named as in a[0].length.
    dialect.bind(
        local,
        local.name().contains("[0]")
            ? names.fresh(local.name().replace("[0]", "0"))
            : names.declare(local));
    if (!constant) {
      changing.add(local);
    }
    code.line(
        (constant ? "final " : "")
            + dialect.typeOf(local)
            + " "
            + dialect.name(local)
            + " = "
            + first
            + ";");
  }

  private void printOrCall(Stmt stmt) {
    Optional<JavaOutline> outline =
        crowded ? JavaOutline.of(stmt, mentioned(stmt), procedure, dialect) : Optional.empty();
    outline.ifPresentOrElse(method -> call(method, stmt), () -> print(stmt));
  }

  private void call(JavaOutline method, Stmt stmt) {
    int number = helpers.nextMethod();
    String name = procedure.name() + "_" + number;
    Optional<String> result = method.result().map(dialect::name);
    code.line(
        result.map(target -> target + " = ").orElse("")
            + name
            + "("
            + String.join(", ", method.parameters().keySet())
            + ");");
    Code text = new Code();
    String lines = SourceLines.of(List.of(stmt));
    if (!lines.isEmpty()) {
      text.comment(lines);
    }
    text.open(
        "private static "
            + method.result().map(dialect::typeOf).orElse("void")
            + " "
            + name
            + method.parameters().entrySet().stream()
                .map(parameter -> typeOf(parameter.getValue()) + " " + parameter.getKey())
                .collect(Collectors.joining(", ", "(", ")")));
    JavaStatements inner = new JavaStatements(procedure, text, dialect, names, helpers, usage);
    inner.crowded = JavaOutline.isLarge(List.of(stmt));
    method.result().ifPresent(inner.changing::add);
    inner.print(stmt);
    result.ifPresent(value -> text.line("return " + value + ";"));
    text.close();
    helpers.defineMethod(number, text.toString());
  }

  private String typeOf(Variable variable) {
    return variable.layout() == Variable.Layout.TAPE
        ? helpers.tape(dialect.type(variable.type()))
        : dialect.typeOf(variable);
  }

  private void print(Stmt stmt) {
    switch (stmt) {
      case Stmt.Declare declare -> allocate(declare.variable());
      case Stmt.Assign assign ->
          code.line(
              dialect.converted(assign.target()) + " = " + dialect.converted(assign.value()) + ";");
      case Stmt.Increment increment -> {
        Optional<Expr> opposite = Idioms.withoutMinus(increment.value());
        code.line(
            dialect.converted(increment.target())
                + (opposite.isPresent() ? " -= " : " += ")
                + dialect.converted(opposite.orElse(increment.value()))
                + ";");
      }
      case Stmt.For loop -> counted(loop);
      case Stmt.While loop -> {
        code.open("while (" + dialect.converted(loop.condition()) + ")");
        block(loop.body());
        code.close();
      }
      case Stmt.If branch -> branch(branch);
      case Stmt.Require require ->
          throwIf(code, dialect.converted(Statements.not(require.condition())), require.message());
      case Stmt.Push push ->
          code.line(dialect.name(push.tape()) + ".push(" + dialect.converted(push.value()) + ");");
      case Stmt.Pop pop ->
          code.line(dialect.converted(pop.target()) + " = " + dialect.name(pop.tape()) + ".pop();");
      case Stmt.Note note -> code.comment(note.text());
      case Stmt.Invoke invoke ->
          throw new IllegalArgumentException("Java cannot call " + invoke.callee().name());
      case Stmt.Exitable block -> throw new IllegalArgumentException("a routine holds no exit");
      case Stmt.Exit exit -> throw new IllegalArgumentException("a routine holds no exit");
    }
  }

  private void allocate(Variable local) {
    boolean tape = local.layout() == Variable.Layout.TAPE;
    String element = dialect.type(local.type());
    String type = typeOf(local);
    String value =
        tape
            ? type + "()"
            : element
                + local.knownExtents().stream()
                    .map(extent -> "[" + size(extent) + "]")
                    .collect(Collectors.joining());
    dialect.bind(local, names.declare(local));
    code.line("final " + type + " " + dialect.name(local) + " = new " + value + ";");
  }

  /** An extent below zero counts as zero. */
  private String size(Expr extent) {
    Expr bare = Idioms.unconverted(extent);
    String size =
        dialect.converted(
            bare instanceof Expr.Load load && dialect.isLength(load.variable())
                ? bare
                : Integers.max(bare, Integers.ZERO));
    return bare.type().bytes() > Integer.BYTES ? "Math.toIntExact(" + size + ")" : size;
  }

  private void branch(Stmt.If branch) {
    boolean upright = !branch.whenTrue().isEmpty();
    code.open(
        "if ("
            + dialect.converted(upright ? branch.condition() : Statements.not(branch.condition()))
            + ")");
    block(upright ? branch.whenTrue() : branch.whenFalse());
    if (upright && !branch.whenFalse().isEmpty()) {
      code.reopen("else");
      block(branch.whenFalse());
    }
    code.close();
  }

  private void counted(Stmt.For loop) {
    names.open(List.of(loop));
    changing.add(loop.counter());
    if (!threads.print(loop, () -> block(loop.body()))) {
      String first = dialect.converted(loop.first());
      String counter = names.declare(loop.counter());
      dialect.bind(loop.counter(), counter);
      Expr test =
          new Expr.Binary(
              loop.step() < 0 ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL,
              Exprs.load(loop.counter()),
              loop.last());
      String sign = loop.step() < 0 ? "-" : "+";
      String step =
          Math.abs(loop.step()) == 1 ? sign + sign : " " + sign + "= " + Math.abs(loop.step());
      code.open(
          "for ("
              + dialect.typeOf(loop.counter())
              + " "
              + counter
              + " = "
              + first
              + "; "
              + dialect.converted(test)
              + "; "
              + counter
              + step
              + ")");
      block(loop.body());
      code.close();
    }
    names.close();
  }
}
