package org.polyad.lang.c.lower;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.SmallSizes;
import org.polyad.core.lower.loops.Counting;
import org.polyad.core.lower.loops.Leftovers;
import org.polyad.core.lower.openmp.Marks;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Allocation;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Pointers;
import org.polyad.lang.c.memory.StructArray;
import org.polyad.lang.c.syntax.Linker;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.Subroutine;

/**
 * Lowers one function. It holds what the parts of this package share, and the parts themselves,
 * which call each other as C's grammar does.
 */
public final class Lowering {
  final Program program;
  final Linker linker;
  final Code code = new Code();
  final KnownIntegers facts = code.facts();
  final SmallSizes sizes;
  final Signs signs;
  final Counting counting;
  final Memory memory = code.memory;
  final Leftovers leftovers = new Leftovers();
  final Marks marks = new Marks(memory);
  final Types types = new Types(this);
  final Accesses accesses = new Accesses(this);
  final Operators operators = new Operators(this);
  final Expressions expressions = new Expressions(this);
  final EvaluationOrder order = new EvaluationOrder(this);
  final Declarations declarations = new Declarations(this);
  final CallersObjects objects;
  final Globals globals;
  final HiddenStatics statics = new HiddenStatics(this);
  final Statements statements = new Statements(this);
  final Loops loops = new Loops(this);
  final Directives directives = new Directives(this);
  final OpenMp openMp = new OpenMp(this);
  final Calls calls = new Calls(this);
  final Externals externals = new Externals(this);
  final UnseenEffects unseen = new UnseenEffects(this);
  final CallersPointers callers = new CallersPointers(this);
  final Assertions assertions = new Assertions(this);
  final Positions positions = new Positions(this);
  final Support support = new Support(this);
  final Dispatch dispatch;
  final Unions unions = new Unions(this);
  final Heap heap;
  private final Set<Subroutine> inlined = new HashSet<>();
  private Frame frame;

  private Lowering(Program program, Subroutine function, Hindsight known) {
    this.program = program;
    this.sizes = new SmallSizes(facts, known.doubted);
    this.signs = new Signs(facts, sizes);
    this.counting = new Counting(facts, signs, false);
    this.linker = new Linker(program);
    this.objects = new CallersObjects(this, known.structArrays);
    this.globals = new Globals(this, function, known);
    this.dispatch = new Dispatch(this, known);
    this.heap = new Heap(this, known.survivors);
    this.frame = new Frame(function, calls.uses(function), List.of());
  }

  /** The function of this name in the program's first file. */
  public static Procedure lower(Program program, String name) {
    Subroutine function =
        program.main().function(name).orElseThrow(() -> program.main().missingFunction(name));
    return lower(
        program, function, (done, procedure) -> done.statics.asLocals(procedure, function));
  }

  /** Gives {@code finish} the attempt that has succeeded, in whose body no static is declared. */
  static <T> T lower(
      Program program, Subroutine function, BiFunction<Lowering, Procedure, T> finish) {
    Hindsight known = new Hindsight();
    while (true) {
      try {
        Lowering lowering = new Lowering(program, function, known);
        Optional<Procedure> procedure = lowering.attempt(function, known);
        if (procedure.isPresent()) {
          return finish.apply(lowering, procedure.get());
        }
        known.globalsChange |= lowering.unseen.exist();
      } catch (StructArray found) {
        if (!known.structArrays.add(found.name())) {
          throw (Rejection)
              Rejection.at(
                      program.span(function.nameNode()),
                      found.name() + " is one struct, but is used as an array")
                  .initCause(found);
        }
      }
    }
  }

  /** One that only reads the types in declarations, for the function in which a name stands. */
  static Lowering forDeclarations(Program program, IASTName name) {
    return new Lowering(
        program,
        program.unit(name).functions().stream()
            .filter(function -> function.definition().contains(name))
            .findFirst()
            .orElseThrow(),
        new Hindsight());
  }

  private Optional<Procedure> attempt(Subroutine function, Hindsight known) {
    calls.checkNotReplaced(function);
    Signature signature = new Signature(this, function);
    List<Stmt> own =
        code.expansion.within(
            function,
            function.name(),
            span(function.nameNode()),
            () ->
                code.block(
                    () -> {
                      signature.bind();
                      calls.body(signature.resultPlace());
                    }));
    if (dispatch.wasIncomplete() || unseen.exist() && globals.wereTakenAsFixed()) {
      return Optional.empty();
    }
    Pointers pointers = new Pointers(memory, facts);
    List<Stmt> body =
        pointers.remove(
            leftovers.remove(
                marks.checkCopies(unseen.complete(Stmts.concat(globals.prologue(), own)))),
            marks::apply);
    Set<Allocation> outlived = pointers.outlived();
    if (!outlived.isEmpty()) {
      outlived.forEach(heap::keepLonger);
      return Optional.empty();
    }
    body = unseen.complete(body);
    if (globals.wereMisjudged(body) || known.doubted.addAll(sizes.misjudged(body))) {
      return Optional.empty();
    }
    order.check(body);
    assertions.check(body);
    positions.check(body);
    body =
        Stmts.concat(
            sizes.checks(span(function.nameNode())),
            openMp.withTeamTest(callers.withTests(body, span(function.nameNode()))));
    return Optional.of(
        new Procedure(
            function.name(),
            signature.parameters(body),
            signature.result(),
            globals.usedBy(body),
            body,
            span(function.nameNode())));
  }

  /** The call whose body is being lowered. */
  Frame frame() {
    return frame;
  }

  <T> T within(Frame inner, Span call, Supplier<T> work) {
    Frame outer = frame;
    frame = inner;
    inlined.add(inner.function);
    try {
      return code.expansion.within(inner.function, inner.function.name(), call, work);
    } finally {
      frame = outer;
    }
  }

  boolean hasInlined(Subroutine function) {
    return inlined.contains(function);
  }

  Span span(IASTNode node) {
    return program.span(node);
  }
}
