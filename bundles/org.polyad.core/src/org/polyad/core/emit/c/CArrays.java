package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.emit.c.CDialect.Access;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Density;
import org.polyad.core.usage.Lifetimes;

/** Prints the declarations of local arrays and tapes, and allocates them. */
public final class CArrays {
  private final CUnit unit;
  private final CFailures failures;
  private final Code code;
  private final Set<Variable> dense;
  private final TapeBlocks blocks;

  /** Arrays that were allocated around a loop, and that each iteration must clear. */
  private final Set<Variable> reused = new HashSet<>();

  /** Arrays and tapes of the outermost block that are declared: true if they are ready as well. */
  private final Map<Variable, Boolean> outermost = new HashMap<>();

  CArrays(CUnit unit, CFailures failures) {
    this.unit = unit;
    this.failures = failures;
    this.code = unit.code();
    this.dense = Density.filled(unit.procedure().body());
    // Plain C may be differentiated again, which takes pushes and pops of numbers.
    this.blocks =
        new TapeBlocks(unit.routine().request().parallel() ? unit.procedure().body() : List.of());
  }

  TapeBlocks blocks() {
    return blocks;
  }

  /** The product of some extents, which is safe from overflow. */
  public static String count(CUnit unit, List<Expr> extents) {
    return extents.stream()
        .map(extent -> unit.printer().converted(extent).code())
        .reduce(
            (left, right) -> unit.preamble().use(CHelper.COUNT) + "(" + left + ", " + right + ")")
        .orElseThrow();
  }

  /** The number of an array's elements and the size of one, as two arguments. */
  String size(Variable array) {
    return count(unit, array.knownExtents())
        + ", sizeof("
        + unit.dialect().type(array.type())
        + ")";
  }

  /** Declares a pointer through which an array is subscripted. C forbids rows of length zero. */
  String pointer(Variable array, String name, Access access) {
    String type = unit.dialect().type(array.type());
    if (array.rank() == 1 || access == Access.FLAT) {
      return type + " *" + name;
    }
    return type
        + " (*"
        + name
        + ")"
        + unit.brackets(
            array.extents().subList(1, array.rank()).stream()
                .map(extent -> extent.map(CArrays::atLeastOne))
                .toList());
  }

  private static Expr atLeastOne(Expr extent) {
    return extent instanceof IntConst constant
        ? Exprs.integer(Math.max(constant.value(), 1))
        : Exprs.binary(BinaryOp.MAX, Idioms.unconverted(extent), Exprs.integer(1));
  }

  /** Whether a local's declaration allocates, or leads to allocations. */
  boolean allocates(Variable local) {
    return Lifetimes.onHeap(local)
        && unit.usage().mentions(local)
        && !reused.contains(local)
        && blocks.of(local).isEmpty();
  }

  /** The arrays that can be allocated once around a loop. The caller must see to that. */
  List<Variable> takeOutOf(Stmt loop, Predicate<Stmt> threaded) {
    List<Variable> found =
        Lifetimes.reusable(loop, threaded).stream().filter(this::allocates).toList();
    reused.addAll(found);
    return found;
  }

  /** Allocates arrays and starts tapes, until the caller releases them. */
  void allocate(List<Variable> locals) {
    for (Variable local : locals) {
      if (isTape(local)) {
        failures.hold(local);
      } else {
        failures.hold(start(local));
      }
    }
    check(locals);
  }

  /**
   * Declares all that the outermost block keeps on the heap, since no jump to the function's end
   * may pass such a declaration. An array whose size is not known yet has no rows, and is allocated
   * later.
   */
  void declareOutermost(List<Variable> locals, Predicate<Variable> sized, List<Stmt> rest) {
    List<String> pointers = new ArrayList<>();
    for (Variable local : locals) {
      outermost.put(local, sized.test(local));
      if (sized.test(local)) {
        pointers.add(start(local));
      } else {
        pointers.add(unit.declare(local, Access.FLAT));
        code.line(pointer(local, pointers.getLast(), Access.FLAT) + " = NULL;");
      }
    }
    failures.holdToTheEnd(
        pointers, tapesIn(rest.stream().filter(stmt -> !(stmt instanceof Stmt.Declare)).toList()));
    check(locals.stream().filter(sized).toList());
  }

  /**
   * Makes locals ready that are declared one after the other, ahead of the statements that follow
   * them.
   */
  void declare(List<Variable> locals, List<Stmt> following) {
    List<Variable> fresh = new ArrayList<>();
    List<Variable> late = new ArrayList<>();
    for (Variable local : locals) {
      Optional<TapeBlocks.Block> block = blocks.of(local);
      if (block.isPresent()) {
        onTape(local, block.get());
      } else if (reused.contains(local)) {
        if (local.use() != Variable.Use.STORE && !Lifetimes.isOverwritten(local, following)) {
          code.line(
              unit.preamble().use(CHelper.CLEAR)
                  + "("
                  + unit.dialect().base(local)
                  + ", "
                  + size(local)
                  + ");");
        }
      } else if (!outermost.containsKey(local)) {
        fresh.add(local);
      } else if (!outermost.get(local)) {
        code.line(unit.dialect().base(local) + " = " + zeros(local) + ";");
        late.add(local);
      }
    }
    check(late);
    allocate(fresh);
  }

  private void onTape(Variable array, TapeBlocks.Block block) {
    String place =
        unit.preamble().use(block.pushed() ? CHelper.EXTEND : CHelper.RETRACT)
            + "(&"
            + unit.dialect().base(block.tape())
            + ", "
            + size(array)
            + ")";
    code.line(
        pointer(array, unit.declare(array, Access.POINTER), Access.POINTER) + " = " + place + ";");
    if (block.pushed()) {
      check(List.of(array));
    } else {
      unit.excuse(array);
    }
  }

  /** Prints a declaration, and gives the pointer that must be freed. */
  private String start(Variable local) {
    if (isTape(local)) {
      return declareTape(unit, local) + ".data";
    }
    String name = unit.declare(local, Access.POINTER);
    code.line(pointer(local, name, Access.POINTER) + " = " + zeros(local) + ";");
    return name;
  }

  /** Prints the declaration of an empty tape, and gives its name. */
  static String declareTape(CUnit unit, Variable tape) {
    unit.preamble().use(CHelper.TAPE);
    String name = unit.declare(tape, Access.DIRECT);
    unit.code().line("polyad_tape " + name + " = {NULL, 0, 0};");
    return name;
  }

  private static boolean isTape(Variable local) {
    return local.layout() == Variable.Layout.TAPE;
  }

  /** The tapes that a block declares at any depth. */
  List<Variable> allTapesIn(List<Stmt> block) {
    return Stmts.declared(block).stream()
        .filter(local -> isTape(local) && allocates(local))
        .toList();
  }

  /** Likewise, but not those that belong to an iteration on a thread. */
  private List<Variable> tapesIn(List<Stmt> block) {
    List<Variable> found = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Declare) {
        found.addAll(allTapesIn(List.of(stmt)));
      } else if (!unit.isOnThreads(stmt)) {
        Stmts.blocks(stmt).forEach(inner -> found.addAll(tapesIn(inner)));
      }
    }
    return found;
  }

  /** Whether a statement allocates anything, at any depth. */
  boolean allocatesIn(Stmt outer) {
    return Stmts.all(List.of(outer)).stream()
        .anyMatch(
            stmt ->
                stmt instanceof Stmt.Declare declare && allocates(declare.variable())
                    || unit.isOnThreads(stmt)
                        && stmt instanceof Stmt.For loop
                        && loop.execution() instanceof Execution.Threads threads
                        && threads.sums().stream().anyMatch(sum -> !sum.isScalar()));
  }

  private String zeros(Variable array) {
    return unit.preamble().use(dense.contains(array) ? CHelper.DENSE : CHelper.ZEROS)
        + "("
        + size(array)
        + ")";
  }

  private void check(List<Variable> locals) {
    String missing =
        locals.stream()
            .filter(local -> local.rank() > 0)
            .map(array -> "!" + unit.dialect().base(array))
            .collect(Collectors.joining(" || "));
    if (!missing.isEmpty()) {
      failures.checkMemory(missing);
    }
  }
}
