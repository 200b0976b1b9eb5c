package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * A block as an object: runs of its statements are methods, and the variables that several of them
 * use are fields. Each pass through the block makes a new object, so fields start as zeros and
 * threads share none.
 *
 * <pre>
 * double q = t * t;       final Block1 block = new Block1();    class Block1 {
 * ...                     block.t = t;                            double t, s, q;
 * s += q;                 block.s = s;                            void f_2() { q = t * t; ... }
 *                         block.run();                            void f_3() { s += q; }
 *                         s = block.s;                            void run() { f_2(); f_3(); } }
 * </pre>
 *
 * @param shared the block's own variables that are fields
 * @param runs each with the declarations of the scalars that only it uses
 * @param nested whether each run is such an object in turn, so that no class has too many constants
 */
record JavaBlock(List<Variable> shared, List<List<Stmt>> runs, boolean nested) {
  /** Some arrays that the block allocates may be {@code fields} of an outer one already. */
  static JavaBlock of(List<Stmt> block, Set<Variable> fields, JavaUnit unit) {
    JavaSizes sizes = unit.sizes();
    List<List<Stmt>> runs =
        sizes.runs(block.stream().filter(stmt -> !declaresScalar(stmt)).toList());
    Map<Variable, Set<Integer>> users = new HashMap<>();
    List<List<Stmt>> declarations = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Set<Variable> used = unit.inputs().mentioned(runs.get(at));
      used.addAll(Stmts.declared(runs.get(at)));
      for (Variable variable : used) {
        users.computeIfAbsent(variable, key -> new HashSet<>()).add(at);
      }
      declarations.add(new ArrayList<>());
    }
    List<Variable> shared = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Declare declare && !fields.contains(declare.variable())) {
        Set<Integer> where = users.getOrDefault(declare.variable(), Set.of());
        if (where.size() > 1) {
          shared.add(declare.variable());
        } else if (declaresScalar(stmt)) {
          where.forEach(at -> declarations.get(at).add(stmt));
        }
      }
    }
    return new JavaBlock(
        shared,
        IntStream.range(0, runs.size())
            .mapToObj(at -> Stmts.concat(declarations.get(at), runs.get(at)))
            .toList(),
        runs.size() > 1 && sizes.needsClasses(block));
  }

  static boolean declaresScalar(Stmt stmt) {
    return stmt instanceof Stmt.Declare declare && declare.variable().isScalar();
  }
}
