package org.polyad.core.derive.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * Finds the straight-line blocks: runs of smooth statements in one precision, in which the text
 * alone shows which statement has written each value that another reads.
 */
final class Blocks {
  /** Bounds the work of elimination, which is cubic at worst. */
  private static final int MOST_OPERATIONS = 256;

  /**
   * It starts and ends with an active statement.
   *
   * @param outputs the variables that it writes and whose derivatives matter after it
   */
  record Block(List<Stmt> statements, Set<Variable> outputs) {}

  private final Activity activity;
  private final Derivatives derivatives;
  private final List<List<Stmt>> runs = new ArrayList<>();
  private final List<Stmt> run = new ArrayList<>();

  /** The elements that the run writes, each with whether it only adds to them. */
  private final Map<Load, Boolean> written = new HashMap<>();

  private final Set<Variable> inSubscripts = new HashSet<>();
  private int operations;

  private Blocks(Activity activity, Derivatives derivatives) {
    this.activity = activity;
    this.derivatives = derivatives;
  }

  static List<Block> in(List<Stmt> body, Activity activity, Derivatives derivatives) {
    Blocks finder = new Blocks(activity, derivatives);
    finder.split(body);
    Map<Stmt, Block> byLast = new IdentityHashMap<>();
    List<Block> blocks = finder.runs.stream().map(run -> new Block(run, new HashSet<>())).toList();
    blocks.forEach(block -> byLast.put(block.statements().getLast(), block));
    Flow.backward(
        body,
        new Variables(
            Stmts.written(body).stream().filter(activity::isDependent).collect(Collectors.toSet())),
        (stmt, useful) -> {
          Block block = byLast.get(stmt);
          if (block != null) {
            Stmts.written(block.statements()).stream()
                .filter(useful::contains)
                .forEach(block.outputs()::add);
          }
          useful.removeReplacedBy(stmt);
          if (activity.isUseful(stmt)) {
            Carriers.inputs(stmt).forEach(input -> useful.add(input.variable()));
          }
        });
    return blocks;
  }

  private void split(List<Stmt> block) {
    for (Stmt stmt : block) {
      if (!extend(stmt)) {
        close();
        if (!extend(stmt)) {
          Stmts.blocks(stmt).forEach(this::split);
        }
      }
    }
    close();
  }

  private void close() {
    while (!run.isEmpty() && !activity.isActive(run.getLast())) {
      run.removeLast();
    }
    if (!run.isEmpty()) {
      runs.add(List.copyOf(run));
    }
    run.clear();
    written.clear();
    inSubscripts.clear();
    operations = 0;
  }

  private boolean extend(Stmt stmt) {
    boolean simple =
        stmt instanceof Declare
            || stmt instanceof Assign
            || stmt instanceof Increment add && !add.atomic();
    if (!simple || Stmts.written(List.of(stmt)).stream().anyMatch(inSubscripts::contains)) {
      return false;
    }
    if (activity.isActive(stmt)) {
      return extend(stmt, Stmts.targets(stmt).getFirst(), Stmts.operands(stmt).getFirst());
    }
    boolean zeroes =
        stmt instanceof Assign assign
            && activity.isUseful(stmt)
            && derivatives.has(assign.target().variable());
    if (!zeroes && !run.isEmpty()) {
      run.add(stmt);
    }
    return !zeroes;
  }

  private boolean extend(Stmt stmt, Load target, Expr value) {
    Varied varied = new Varied(activity, stmt);
    List<Expr> nodes = nodes(value, varied).toList();
    List<Load> reads = nodes.stream().filter(Load.class::isInstance).map(Load.class::cast).toList();
    Set<Variable> indices =
        Stream.concat(reads.stream(), Stream.of(target))
            .flatMap(load -> load.subscripts().stream())
            .flatMap(subscript -> Exprs.loads(subscript).stream())
            .map(Load::variable)
            .collect(Collectors.toSet());
    boolean adds = stmt instanceof Increment && written.getOrDefault(target, true);
    int size = Math.max(1, nodes.size() - reads.size());
    boolean fits =
        operations + size <= MOST_OPERATIONS
            && nodes.stream().allMatch(node -> isSmooth(node, target.type()))
            && !indices.contains(target.variable())
            && !Magnitudes.areExtreme(valuesWith(stmt))
            && written.entrySet().stream()
                .allMatch(
                    write ->
                        write.getKey().type() == target.type()
                            && (isKnown(write.getKey(), target) || adds && write.getValue())
                            && reads.stream()
                                .allMatch(
                                    read ->
                                        isKnown(write.getKey(), read)
                                            && !(write.getValue() && read.equals(write.getKey()))));
    if (fits) {
      run.add(stmt);
      written.put(target, adds);
      inSubscripts.addAll(indices);
      operations += size;
    }
    return fits;
  }

  /** Elimination may multiply any of the constants in these. */
  private List<Expr> valuesWith(Stmt next) {
    return Stream.concat(run.stream().filter(activity::isActive), Stream.of(next))
        .map(stmt -> Stmts.operands(stmt).getFirst())
        .toList();
  }

  private static Stream<Expr> nodes(Expr expr, Varied varied) {
    List<Expr> nodes = new ArrayList<>(List.of(expr));
    for (int at = 0; at < nodes.size(); at++) {
      Carriers.operands(nodes.get(at)).stream().filter(varied::test).forEach(nodes::add);
    }
    return nodes.stream();
  }

  /** Constant slopes are folded as doubles, which would cost a long double its last digits. */
  private static boolean isSmooth(Expr node, Type type) {
    return node.type() == type
        && type != Type.LONG_DOUBLE
        && Carriers.asChoice(node).isEmpty()
        && !(node instanceof Binary binary && binary.op().isGuarded());
  }

  /** Whether two loads are surely of one element, or surely of two. */
  private static boolean isKnown(Load one, Load other) {
    return one.equals(other)
        || !one.variable().equals(other.variable())
        || IntStream.range(0, one.subscripts().size())
            .mapToObj(
                at ->
                    Linear.of(one.subscripts().get(at))
                        .minus(Linear.of(other.subscripts().get(at))))
            .anyMatch(distance -> distance.isConstant() && distance.constant() != 0);
  }
}
