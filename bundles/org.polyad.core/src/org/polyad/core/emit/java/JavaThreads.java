package org.polyad.core.emit.java;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.emit.text.Names;
import org.polyad.core.emit.text.Text;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Prints a parallel loop as a lambda that runs one part of its iterations, on the common fork-join
 * pool. Each part has its own sums, which are added up in order, so results repeat exactly.
 */
final class JavaThreads {
  /** Beyond it, a step for each of the parts may not fit an int, however short the loop is. */
  private static final int LARGEST_INT_STEP = 512;

  /** The JVM passes a lambda 255 words, with those that it captures. */
  private static final int MOST_CAPTURED = 250;

  private final Code code;
  private final JavaDialect dialect;
  private final Names names;
  private final JavaHelpers helpers;
  private final JavaInputs inputs;
  private final Set<String> fields;
  private final Predicate<Variable> changing;
  private boolean inside;

  /** A lambda cannot capture the variables that are {@code changing}. */
  JavaThreads(JavaUnit unit, JavaMethod method, Predicate<Variable> changing) {
    this.code = method.code();
    this.dialect = unit.dialect();
    this.names = unit.names();
    this.helpers = unit.helpers();
    this.inputs = unit.inputs();
    this.fields = method.fields();
    this.changing = changing;
  }

  /** False, and prints nothing, if the loop is to run in order. */
  boolean print(Stmt.For loop, Runnable body) {
    if (inside || !(loop.execution() instanceof Execution.Threads threads)) {
      return false;
    }
    Set<Variable> own = Stmts.declared(List.of(loop));
    Set<Variable> shared = Stmts.written(loop.body());
    shared.removeAll(own);
    List<Variable> sums = threads.sums().stream().distinct().filter(shared::contains).toList();
    // Atomic updates of doubles would cost more than the threads gain.
    if (Stmts.all(loop.body()).stream()
            .anyMatch(stmt -> stmt instanceof Stmt.Increment add && add.atomic())
        || shared.stream().anyMatch(variable -> variable.rank() == 0 && !sums.contains(variable))
        || sums.size() + capturedWords(loop, sums) > MOST_CAPTURED) {
      return false;
    }
    Map<Variable, String> outside = new LinkedHashMap<>();
    code.open("");
    String parts = names.fresh("parts");
    code.line(
        "final int "
            + parts
            + " = "
            + helpers.parts()
            + "("
            + dialect.converted(threads.work())
            + ");");
    Set<Variable> captured = Stmts.read(List.of(loop));
    captured.addAll(inputs.inSubscripts(List.of(loop)));
    for (Variable read : captured) {
      if (changing.test(read) && !own.contains(read) && !sums.contains(read)) {
        String now = rename(read, "_now", outside);
        code.line("final " + dialect.typeOf(read) + " " + now + " = " + outside.get(read) + ";");
      }
    }
    Map<Variable, String> copies = new LinkedHashMap<>();
    for (Variable sum : sums) {
      copies.put(sum, names.fresh(sum.name() + "_parts"));
      code.line(
          "final "
              + dialect.typeOf(sum)
              + "[] "
              + copies.get(sum)
              + " = new "
              + dialect.type(sum.type())
              + "["
              + parts
              + "]"
              + "[]".repeat(dialect.dimensions(sum))
              + ";");
    }
    inside = true;
    lambda(loop, threads.uneven(), parts, copies, outside, body);
    inside = false;
    outside.forEach(dialect::bind);
    addUp(parts, copies);
    code.close();
    return true;
  }

  private int capturedWords(Stmt.For loop, List<Variable> sums) {
    return inputs.of(List.of(loop)).stream()
        .filter(
            input ->
                !fields.contains(dialect.name(input))
                    && !(input.isScalar() && sums.contains(input)))
        .mapToInt(input -> input.isScalar() && input.type().bytes() > Integer.BYTES ? 2 : 1)
        .sum();
  }

  private String rename(Variable variable, String suffix, Map<Variable, String> outside) {
    outside.put(variable, dialect.name(variable));
    dialect.bind(variable, names.fresh(variable.name() + suffix));
    return dialect.name(variable);
  }

  private void lambda(
      Stmt.For loop,
      boolean uneven,
      String parts,
      Map<Variable, String> copies,
      Map<Variable, String> outside,
      Runnable body) {
    names.open(List.of(loop));
    String part = names.fresh("part");
    code.open("inParallel(" + parts + ", " + part + " ->");
    for (Variable sum : copies.keySet()) {
      String own = rename(sum, "_own", outside);
      String whole = outside.get(sum);
      // The first part adds to the array itself.
      String start =
          dialect.dimensions(sum) == 0
              ? "0"
              : part
                  + " == 0 ? "
                  + whole
                  + " : "
                  + helpers.zeros(dialect.type(sum.type()), dialect.dimensions(sum))
                  + "("
                  + whole
                  + ")";
      code.line(
          (dialect.dimensions(sum) == 0 ? "" : "final ")
              + dialect.typeOf(sum)
              + " "
              + own
              + " = "
              + start
              + ";");
    }
    if (Math.abs(loop.step()) > LARGEST_INT_STEP && loop.counter().type() == Type.INT) {
      openInLongTurns(loop, part, parts);
    } else {
      code.open(
          uneven || Math.abs(loop.step()) > 1
              ? inTurn(loop, declared(loop.counter()), part, parts)
              : inBlocks(loop, part, parts));
    }
    body.run();
    code.close();
    copies.forEach((sum, all) -> code.line(all + "[" + part + "] = " + dialect.name(sum) + ";"));
    code.close(");");
    names.close();
  }

  private String inBlocks(Stmt.For loop, String part, String parts) {
    String type = dialect.typeOf(loop.counter());
    String range =
        helpers.start(type)
            + "("
            + dialect.converted(loop.low())
            + ", "
            + dialect.converted(Idioms.plusOne(loop.high()))
            + ", "
            + part;
    String end = names.fresh("end");
    code.line("final " + type + " " + end + " = " + range + " + 1, " + parts + ");");
    String counter = counter(loop);
    return "for (" + type + " " + counter + " = " + range + ", " + parts + "); " + counter + " < "
        + end + "; " + counter + "++)";
  }

  private void openInLongTurns(Stmt.For loop, String part, String parts) {
    Variable turn = Variable.scalar("turn", Type.LONG, Span.NONE);
    dialect.bind(turn, names.fresh(turn.name()));
    code.open(inTurn(loop, turn, part, parts));
    code.line("final int " + counter(loop) + " = (int) " + dialect.name(turn) + ";");
  }

  private String inTurn(Stmt.For loop, Variable turn, String part, String parts) {
    String sign = loop.step() < 0 ? "-" : "+";
    long step = Math.abs(loop.step());
    String stride = step == 1 ? "" : step + (step > LARGEST_INT_STEP ? "L * " : " * ");
    String first = dialect.value(loop.first()).atLeast(Text.Level.SUM);
    String counter = dialect.name(turn);
    Expr test =
        new Expr.Binary(
            loop.step() < 0 ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL,
            Exprs.load(turn),
            Exprs.cast(turn.type(), loop.last()));
    return "for ("
        + dialect.typeOf(turn)
        + " "
        + counter
        + " = "
        + ("0".equals(first) && loop.step() > 0 ? "" : first + " " + sign + " ")
        + stride
        + part
        + "; "
        + dialect.converted(test)
        + "; "
        + counter
        + " "
        + sign
        + "= "
        + stride
        + parts
        + ")";
  }

  private String counter(Stmt.For loop) {
    return dialect.name(declared(loop.counter()));
  }

  private Variable declared(Variable counter) {
    dialect.bind(counter, names.declare(counter));
    return counter;
  }

  private void addUp(String parts, Map<Variable, String> copies) {
    copies.forEach(
        (sum, all) -> {
          names.open(List.of());
          String part = names.fresh("part");
          String term = all + "[" + part + "]";
          code.open(
              "for (int "
                  + part
                  + " = "
                  + (dialect.dimensions(sum) == 0 ? 0 : 1)
                  + "; "
                  + part
                  + " < "
                  + parts
                  + "; "
                  + part
                  + "++)");
          code.line(
              dialect.dimensions(sum) == 0
                  ? dialect.name(sum) + " += " + term + ";"
                  : helpers.add(dialect.type(sum.type()), dialect.dimensions(sum))
                      + "("
                      + dialect.name(sum)
                      + ", "
                      + term
                      + ");");
          code.close();
          names.close();
        });
  }
}
