package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Linear;
import org.polyad.core.analysis.Independence;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.source.Span;

/**
 * Speaks of two instances at once. The first keeps the code's variables, and the second has others
 * for those that differ from instance to instance.
 */
final class Pairs {
  private final Predicate<Variable> differing;
  private final Priming second;

  /** A while loop's iterations have no variable of their own. */
  private final Map<Stmt, Variable> turns = new IdentityHashMap<>();

  Pairs(Predicate<Variable> differing) {
    this.differing = differing.or(Priming::made);
    this.second = new Priming(this.differing.or(turns::containsValue));
  }

  /** For instances anywhere in a block. */
  static Pairs in(List<Stmt> block) {
    return new Pairs(Stmts.changing(block)::contains);
  }

  /** Whether a variable may have another value in another instance. */
  boolean differs(Variable variable) {
    return differing.test(variable);
  }

  /** Whether the order of two accesses to one element matters. */
  static boolean areOrdered(Access one, Access other) {
    return one.writes() && other.kind() != Access.Kind.INCREMENT
        || other.writes() && one.kind() != Access.Kind.INCREMENT;
  }

  /**
   * Whether the word of a loop's author keeps two accesses of different iterations apart. It counts
   * only where a subscript or a test hides the truth.
   */
  static boolean areVouchedFor(For loop, Touch one, Touch other) {
    Conflict.Kind kind = Conflict.kindOf(one.access().kind(), other.access().kind());
    return loop.execution().vouched().lists(one.variable())
        && Independence.rulesOut(
            loop,
            new Conflict(
                kind,
                one.access(),
                other.access(),
                OptionalLong.empty(),
                isPlain(loop, one) && isPlain(loop, other)));
  }

  private static boolean isPlain(For loop, Touch touch) {
    Access access = touch.access();
    List<For> loops = Frame.countedLoops(access.site().frames());
    Set<Variable> data = Stmts.changing(loop.body());
    loops.forEach(inner -> data.remove(inner.counter()));
    return loops.size() == access.site().frames().size()
        && access.guards().isEmpty()
        && Stream.concat(
                access.load().subscripts().stream(),
                loops.stream().flatMap(inner -> Stream.of(inner.first(), inner.last())))
            .flatMap(index -> Linear.of(index).terms().keySet().stream())
            .allMatch(
                atom ->
                    atom instanceof Load load
                        && load.variable().isScalar()
                        && load.type().isExactInteger()
                        && !data.contains(load.variable()));
  }

  /** That both statements run. Their definitions of the counters of some loops are included. */
  List<Expr> bothRun(Situation one, Situation other, List<Frame> loops) {
    List<Expr> counters = loops.stream().map(this::turn).toList();
    return Situation.joined(one.factsAbout(counters), second.in(other.factsAbout(counters)));
  }

  /** That both accesses happen, to one element. */
  List<Expr> meet(Touch one, Touch other, List<Frame> loops) {
    List<Expr> counters = loops.stream().map(this::turn).toList();
    List<Expr> facts = new ArrayList<>(one.facts(counters));
    facts.addAll(second.in(other.facts(counters)));
    if (!one.access().anywhere() && !other.access().anywhere()) {
      Load first = one.access().load();
      Load last = other.access().load();
      boolean flat = Flattening.isUnsplit(first) && Flattening.isUnsplit(last);
      List<Expr> left = flat ? List.of(Flattening.offset(first)) : one.element();
      List<Expr> right = flat ? List.of(Flattening.offset(last)) : other.element();
      for (int at = 0; at < left.size(); at++) {
        facts.add(Exprs.binary(BinaryOp.EQUAL, left.get(at), second.in(right.get(at))));
      }
    }
    return facts;
  }

  /** That both are in one iteration of each of some loops. */
  List<Expr> together(List<Frame> loops) {
    return loops.stream()
        .map(loop -> Exprs.binary(BinaryOp.EQUAL, turn(loop), second.in(turn(loop))))
        .toList();
  }

  /** The ways in which the first is in an earlier iteration of a nest than the second. */
  List<List<Expr>> earlier(List<Frame> loops) {
    return apart(loops, 1);
  }

  List<List<Expr>> later(List<Frame> loops) {
    return apart(loops, -1);
  }

  private List<List<Expr>> apart(List<Frame> loops, int direction) {
    List<List<Expr>> ways = new ArrayList<>();
    for (int at = 0; at < loops.size(); at++) {
      Frame loop = loops.get(at);
      long least = direction * (loop.owner() instanceof For counted ? counted.step() : 1);
      Expr gap = Exprs.binary(BinaryOp.SUBTRACT, second.in(turn(loop)), turn(loop));
      Expr apart =
          Exprs.binary(
              least > 0 ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL, gap, Exprs.integer(least));
      ways.add(Situation.joined(together(loops.subList(0, at)), List.of(apart)));
    }
    return ways;
  }

  private Expr turn(Frame loop) {
    return Exprs.load(
        loop.owner() instanceof For counted
            ? counted.counter()
            : turns.computeIfAbsent(
                loop.owner(), key -> Variable.scalar("turn", Type.LONG, Span.NONE)));
  }

  /** The loops around both. */
  static List<Frame> sharedLoops(Site one, Site other) {
    return one.loops().subList(0, one.sharedLoops(other));
  }
}
