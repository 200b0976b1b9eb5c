package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Limits;
import org.polyad.lang.loop.syntax.Names;
import org.polyad.lang.loop.syntax.ParsedFile;
import org.polyad.lang.loop.syntax.Symbol;
import org.polyad.lang.loop.xtext.tree.Kernel;
import org.polyad.lang.loop.xtext.tree.Name;

/**
 * The state of lowering one kernel: its variables, the block being written, and the errors so far.
 */
final class Frame extends BlockBuilder {
  /** The most nodes that an expression may have if it is to be written twice. */
  private static final int SMALL = 32;

  private final ParsedFile file;
  private final Lowering lowering;
  private final Map<Symbol, Variable> variables = new HashMap<>();

  private final Set<Kernel> callees = new LinkedHashSet<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  Frame(ParsedFile file, Lowering lowering) {
    super(Limits.NESTING, Limits::tooDeep);
    this.file = file;
    this.lowering = lowering;
  }

  static Type typeNamed(String name) {
    return "int".equals(name) ? Type.INT : "real32".equals(name) ? Type.FLOAT : Type.DOUBLE;
  }

  static String nameOf(Type type) {
    return type == Type.INT ? "int" : type == Type.FLOAT ? "real32" : "real";
  }

  /** Such as "1 dimension" or "2 dimensions". */
  static String count(int number, String noun) {
    return (number == 0 ? "no" : String.valueOf(number)) + " " + noun + (number == 1 ? "" : "s");
  }

  Lowering lowering() {
    return lowering;
  }

  Names names() {
    return file.names();
  }

  Span span(EObject part) {
    return file.span(part);
  }

  String text(EObject part) {
    return file.text(part);
  }

  Rejection error(EObject part, String message, String remedy) {
    return Rejection.at(span(part), message, remedy);
  }

  void report(Rejection rejection) {
    errors.addAll(rejection.diagnostics());
  }

  /** Notes an error and goes on with a stand-in, so that one run finds all errors and no echoes. */
  <T> T attempt(Supplier<T> work, T standIn) {
    try {
      return work.get();
    } catch (Rejection rejection) {
      report(rejection);
      return standIn;
    }
  }

  void attempt(Runnable work) {
    try {
      work.run();
    } catch (Rejection rejection) {
      report(rejection);
    }
  }

  /** Works one level of nesting further in. */
  <T> T deeper(EObject part, Supplier<T> work) {
    return nested(() -> span(part), work);
  }

  Symbol symbol(Name name) {
    return names()
        .meaning(name)
        .orElseThrow(
            () ->
                names().kernel(name.getText()).isPresent()
                    ? error(
                        name,
                        name.getText() + " is a kernel, not a variable",
                        "call it: " + name.getText() + "(...)")
                    : error(
                        name,
                        name.getText() + " is not declared here",
                        declarationOf(name.getText())));
  }

  private static String declarationOf(String name) {
    return "declare it first, in this block or one around it: real "
        + name
        + (name.matches("(?i)(m_)?pi") ? " = acos(-1)" : "");
  }

  Variable variable(Name name) {
    return Optional.ofNullable(variables.get(symbol(name)))
        .orElseThrow(
            () ->
                error(
                    name,
                    "the extent of a parameter cannot read an array",
                    "pass the extent as an int parameter"));
  }

  /** From now on, a declared name stands for this variable. */
  Variable bind(Name name, Variable variable, boolean keepsItsValue) {
    variables.put(symbol(name), variable);
    if (keepsItsValue && variable.isScalar() && variable.type() == Type.INT) {
      facts().addStable(variable);
    }
    return variable;
  }

  /**
   * A value in a form that may be written twice, without the code doubling at each level of
   * nesting.
   */
  Expr repeatable(Expr value, Span span) {
    AtomicInteger nodes = new AtomicInteger();
    return Exprs.contains(value, part -> nodes.incrementAndGet() > SMALL)
        ? copy("part", value, span)
        : value;
  }

  Procedure callee(Kernel kernel, Span call) {
    Procedure procedure = lowering.callee(kernel, call);
    callees.add(kernel);
    return procedure;
  }

  Lowering.Lowered finish(Procedure procedure) {
    Procedure kept =
        attempt(
            () -> {
              if (size(procedure.body(), 0) > Limits.STATEMENTS) {
                throw Lowering.tooLarge(procedure.span());
              }
              return procedure;
            },
            procedure.withBody(List.of()));
    return new Lowering.Lowered(
        kept, errors.stream().distinct().toList(), Collections.unmodifiableSet(callees));
  }

  /** Counts statements, and checks the nesting, which inlining adds up. */
  private static int size(List<Stmt> body, int level) {
    int size = body.size();
    for (Stmt stmt : body) {
      if (level > Limits.NESTING) {
        throw Limits.tooDeep(stmt.span());
      }
      for (List<Stmt> inner : Stmts.blocks(stmt)) {
        size += size(inner, stmt instanceof Stmt.Exitable ? level : level + 1);
      }
    }
    return size;
  }
}
