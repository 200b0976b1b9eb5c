package org.polyad.core.emit.java;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.SourceLines;
import org.polyad.core.emit.text.StatementPrinter;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Usage;

/** Prints the statements of a method. A scalar is declared just before its first use. */
final class JavaStatements extends StatementPrinter {
  private final JavaUnit unit;
  private final JavaMethod method;
  private final JavaDialect dialect;
  private final Names names;
  private final Usage usage;
  private final JavaThreads threads;
  private final JavaParts parts;

  /** The scalars that a lambda cannot capture. */
  private final Set<Variable> changing;

  /** The method assigns the parameters that are {@code changing}. */
  JavaStatements(JavaUnit unit, JavaMethod method, List<Variable> changing) {
    super(method.code());
    this.unit = unit;
    this.method = method;
    this.dialect = unit.dialect();
    this.names = unit.names();
    this.usage = unit.usage();
    this.changing = new HashSet<>(changing);
    this.threads = new JavaThreads(unit, method, this.changing::contains);
    this.parts = new JavaParts(unit, method);
  }

  static void throwIf(Code code, String condition, String message) {
    code.open("if (" + condition + ")");
    code.line(
        "throw new IllegalArgumentException("
            + JavaLiterals.string(message.substring(0, Math.min(message.length(), 1000)))
            + ");");
    code.close();
  }

  /** Prints the body of the public method. */
  static void method(JavaUnit unit, Code code, JavaMethods owner) {
    Procedure procedure = unit.procedure();
    List<Stmt> body = withResult(procedure);
    List<Variable> assigned =
        procedure.parts().stream()
            .filter(part -> !part.byAddress() && unit.usage().writes(part.variable()) > 0)
            .map(Parameter.Plain::variable)
            .toList();
    JavaMethod method =
        new JavaMethod(code, owner, Set.of(), Set.of(), JavaSizes.of(body) > JavaSizes.LARGE);
    unit.names().open(body);
    new JavaStatements(unit, method, assigned).function(body);
    unit.names().close();
  }

  private void function(List<Stmt> body) {
    Optional<Variable> result = unit.procedure().result();
    Set<Variable> undeclared = Set.of();
    if (needsClass(body)) {
      result.ifPresent(local -> declare(local, dialect.zero(local), false));
      parts.run(unit.procedure().body());
    } else {
      undeclared = statements(body, true);
    }
    if (result.isPresent()) {
      Variable local = result.get();
      code.blank();
      code.line(
          "return "
              + dialect.converted(
                  undeclared.contains(local) ? dialect.zero(local) : Exprs.load(local))
              + ";");
    }
  }

  @Override
  public void block(List<Stmt> body) {
    block(body, needsClass(body));
  }

  /** Prints a block here, or as a {@link JavaBlock}. */
  void block(List<Stmt> body, boolean asObject) {
    names.open(body);
    if (asObject) {
      parts.run(body);
    } else {
      statements(body, false);
    }
    names.close();
  }

  private boolean needsClass(List<Stmt> body) {
    return method.crowded() && unit.sizes().needsClass(body);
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
      for (Variable local : unit.inputs().mentioned(List.of(stmt))) {
        if (undeclared.remove(local)) {
          declare(local, dialect.zero(local), usage.writes(local) == 0);
        }
      }
      defined.ifPresentOrElse(
          local -> declare(local, ((Stmt.Assign) stmt).value(), usage.writes(local) == 1),
          () -> printOrCall(stmt));
    }
    return undeclared;
  }

  private void declare(Variable local, Expr value, boolean constant) {
    String first = dialect.converted(value);
    unit.declare(local);
    if (!constant) {
      changing.add(local);
    }
    code.line((constant ? "final " : "") + unit.declarator(local) + " = " + first + ";");
  }

  private void printOrCall(Stmt stmt) {
    if (stmt instanceof Stmt.Declare declare) {
      allocate(declare.variable());
      return;
    }
    Optional<JavaOutline> outline =
        method.crowded() ? JavaOutline.of(stmt, unit.inputs()) : Optional.empty();
    outline.ifPresentOrElse(part -> parts.call(part, stmt), () -> print(stmt));
  }

  @Override
  public void print(Stmt stmt) {
    if (stmt instanceof Stmt.OnMemory memory) {
      code.line(dialect.effect(memory).orElseGet(() -> store((Stmt.Store) memory)) + ";");
    } else {
      super.print(stmt);
    }
  }

  private String store(Stmt.Store store) {
    Expr old = store.target().value().number();
    return assignment(dialect.value(old), old, store.value().number());
  }

  @Override
  protected Text target(Expr.Load load) {
    return dialect.value(load);
  }

  @Override
  protected Text converted(Expr value) {
    return dialect.convertedText(value);
  }

  @Override
  protected Text condition(Expr test) {
    return converted(test);
  }

  /** In a large method each branch must be free to become a method. */
  @Override
  protected boolean chainsBranches() {
    return !method.crowded();
  }

  @Override
  protected void failIf(String condition, Stmt.Require require) {
    throwIf(code, condition, require.message());
  }

  @Override
  protected void invoke(Stmt.Invoke invoke) {
    throw new IllegalArgumentException("Java cannot call " + invoke.callee().name());
  }

  @Override
  protected void push(Stmt.Push push) {
    code.line(dialect.name(push.tape()) + ".push(" + converted(push.value()) + ");");
  }

  @Override
  protected String pop(Stmt.Pop pop) {
    return dialect.name(pop.tape()) + ".pop()";
  }

  private void allocate(Variable local) {
    boolean tape = local.layout() == Variable.Layout.TAPE;
    String element = dialect.type(local.type());
    String type = unit.typeOf(local);
    String value =
        tape
            ? type + "()"
            : element
                + local.knownExtents().stream()
                    .map(extent -> "[" + size(extent) + "]")
                    .collect(Collectors.joining());
    String target =
        method.declared().contains(local)
            ? dialect.name(local)
            : "final " + type + " " + unit.declare(local);
    code.line(target + " = new " + value + ";");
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

  @Override
  protected void counted(Stmt.For loop) {
    names.open(List.of(loop));
    changing.add(loop.counter());
    if (!threads.print(loop, () -> block(loop.body()))) {
      Text first = converted(loop.first());
      openLoop(
          loop, dialect.typeOf(loop.counter()), unit.declare(loop.counter()), first, step(loop));
      block(loop.body());
      code.close();
    }
    names.close();
  }
}
