package org.polyad.core.inspect;

import java.util.List;
import java.util.stream.Collectors;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/** Writes statements and loops for people. */
final class Wording {
  private Wording() {}

  static String of(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> of(assign.target()) + " = " + of(assign.value());
      case Increment add
          when add.value() instanceof Unary(UnaryOp op, Expr operand) && op == UnaryOp.NEGATE ->
          of(add.target()) + " -= " + of(operand);
      case Increment add -> of(add.target()) + " += " + of(add.value());
      case Invoke call ->
          call.result().map(result -> of(result) + " = ").orElse("")
              + call.callee().name()
              + call.arguments().stream()
                  .map(Wording::of)
                  .collect(Collectors.joining(", ", "(", ")"));
      case Push push -> "push " + of(push.value()) + " on " + push.tape().name();
      case Pop pop -> "pop " + of(pop.target()) + " from " + pop.tape().name();
      case If branch -> "if " + of(branch.condition());
      case While loop -> "while " + of(loop.condition());
      case For loop ->
          "for "
              + loop.counter().name()
              + " = "
              + of(loop.first())
              + (loop.step() > 0 ? " to " : " downto ")
              + of(loop.last())
              + (Math.abs(loop.step()) == 1 ? "" : " step " + Math.abs(loop.step()));
      default -> "";
    };
  }

  private static String of(Argument argument) {
    return switch (argument) {
      case Argument.Value value -> of(value.value());
      case Argument.Address address -> "&" + of(address.start());
      case Argument.Verbatim text -> text.text();
      case Argument.Unseen unseen -> "unseen " + unseen.reached().start().variable().name();
    };
  }

  /** A product in which zero wins reads as any other. */
  static String of(Expr expr) {
    return Notation.of(plain(expr));
  }

  private static Expr plain(Expr expr) {
    Expr inner = Exprs.mapChildren(expr, Wording::plain);
    return inner instanceof Binary binary && binary.op().isGuarded()
        ? new Binary(
            binary.op() == BinaryOp.OVER ? BinaryOp.DIVIDE : BinaryOp.MULTIPLY,
            binary.left(),
            binary.right())
        : inner;
  }

  /** In the signs of mathematics. */
  static String condition(Expr test) {
    return of(test)
        .replace("<=", "≤")
        .replace(">=", "≥")
        .replace("==", "=")
        .replace("!=", "≠")
        .replace("&&", "and")
        .replace("||", "or");
  }

  /** What a loop or a branch requires of the instances inside it. */
  static String constraint(Frame frame) {
    return switch (frame.owner()) {
      case For loop ->
          of(loop.low())
              + " ≤ "
              + loop.counter().name()
              + " ≤ "
              + of(loop.high())
              + (Math.abs(loop.step()) == 1 ? "" : " in steps of " + Math.abs(loop.step()));
      case If branch ->
          condition(frame.taken() ? branch.condition() : Integers.not(branch.condition()));
      default -> of(frame.owner());
    };
  }

  /** Why an integer expression or a condition is not affine. */
  static String objection(List<Expr> parts, Accesses accesses) {
    return parts.stream()
        .flatMap(part -> Exprs.loads(part).stream())
        .filter(
            load ->
                load.type().isReal()
                    || load.variable().rank() > 0
                    || !accesses.writesTo(load.variable()).isEmpty())
        .findFirst()
        .map(load -> "depends on the value of " + of(load))
        .orElse("is not affine in the counters and parameters");
  }

  static String tuple(List<?> values) {
    return values.stream().map(Object::toString).collect(Collectors.joining(", ", "(", ")"));
  }
}
