package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.openmp.Mark;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;

/**
 * What the clauses of one OpenMP construct, and the rules for what they leave out, do to its
 * variables.
 */
final class Clauses {
  private final Lowering lowering;
  private final Construct construct;
  private final IASTStatement statement;
  private final Span span;
  private final Uses uses;

  /** The variables from outside that the statement uses. */
  private final Map<String, IASTName> outer = new LinkedHashMap<>();

  private final Set<String> privates = new LinkedHashSet<>();
  private final Set<String> firsts = new LinkedHashSet<>();
  private final Set<Variable> unset = new LinkedHashSet<>();
  private final Set<Variable> carried = new HashSet<>();
  private final Set<Variable> exempt = new HashSet<>();
  private final Set<Variable> counted = new HashSet<>();
  private final Consumer<String> differs;
  private boolean decided = true;

  /** The test picks the locals that the present team shares, and of which a task makes no copy. */
  Clauses(
      Lowering lowering, Construct construct, IASTStatement statement, Predicate<Value> shared) {
    this.lowering = lowering;
    this.construct = construct;
    this.statement = statement;
    this.span = construct.span();
    TranslationUnit unit = lowering.frame().function.unit();
    this.differs = cause -> unit.requireOpenMp(construct.span(), cause);
    this.uses = Uses.in(List.of(statement));
    Set<IBinding> inner =
        Syntax.find(statement, IASTDeclarator.class).stream()
            .map(declarator -> Declarators.name(declarator).resolveBinding())
            .collect(Collectors.toSet());
    for (IASTIdExpression use : Syntax.find(statement, IASTIdExpression.class)) {
      IBinding binding = use.getName().resolveBinding();
      if (binding instanceof IVariable && !inner.contains(binding)) {
        outer.put(binding.getName(), use.getName());
      }
    }
    privates.addAll(named("private"));
    firsts.addAll(named("firstprivate"));
    Set<String> listed = new HashSet<>();
    Stream.of(
            "private",
            "firstprivate",
            "lastprivate",
            "linear",
            "shared",
            "reduction",
            "in_reduction")
        .forEach(clause -> listed.addAll(named(clause)));
    for (String counter : counters()) {
      // After simd and loop, a counter has the value that it has in C.
      if (listed.add(counter) && !construct.is("simd") && !construct.is("loop")) {
        privates.add(counter);
      }
    }
    String rule = construct.arguments("default").findFirst().orElse("");
    for (String name : outer.keySet()) {
      Optional<Value> local = lowering.frame().value(binding(name));
      if (!listed.contains(name) && local.isPresent()) {
        if ("private".equals(rule)) {
          privates.add(name);
        } else if ("firstprivate".equals(rule)
            || rule.isEmpty()
                && construct.makesTasks()
                && !construct.startsTeam()
                && !shared.test(local.get())) {
          firsts.add(name);
        }
      }
    }
  }

  private List<Construct.Item> items(String clause) {
    return construct.items(clause).stream().filter(item -> outer.containsKey(item.name())).toList();
  }

  private List<String> named(String clause) {
    return items(clause).stream().map(Construct.Item::name).toList();
  }

  private IBinding binding(String name) {
    return outer.get(name).resolveBinding();
  }

  private Value value(String name) {
    return value(outer.get(name));
  }

  private Value value(IASTName name) {
    return lowering
        .frame()
        .value(name.resolveBinding())
        .orElseGet(() -> lowering.globals.value(name));
  }

  /** The nested loops that the construct speaks of, outermost first. */
  List<IASTForStatement> loops() {
    long depth = construct.isLoop() ? 1 : 0;
    for (String count :
        Stream.concat(construct.arguments("collapse"), construct.arguments("ordered")).toList()) {
      depth = count.isEmpty() ? depth : Math.max(depth, constant(count));
    }
    List<IASTForStatement> loops = new ArrayList<>();
    IASTStatement next = statement;
    while (loops.size() < depth) {
      List<IASTForStatement> found = loopsIn(next).toList();
      if (found.size() != 1) {
        throw Rejection.at(
                span,
                depth == 1
                    ? "this pragma needs a for loop"
                    : "this pragma needs " + depth + " nested for loops",
                "put it directly before the loop")
            .conclusive();
      }
      loops.add(found.getFirst());
      next = found.getFirst().getBody();
    }
    return loops;
  }

  private static Stream<IASTForStatement> loopsIn(IASTStatement code) {
    return switch (code) {
      case IASTForStatement loop -> Stream.of(loop);
      case IASTCompoundStatement block ->
          Syntax.statements(block).stream().flatMap(Clauses::loopsIn);
      default -> Stream.empty();
    };
  }

  /** Whether one iteration of the construct holds several of the loop. */
  boolean isUnrolled() {
    return lowering.frame().function.unit().pragmas().before(statement).stream()
        .anyMatch(directive -> directive.isOf("omp") && directive.has("unroll"));
  }

  private List<String> counters() {
    return loops().stream()
        .flatMap(loop -> Stream.ofNullable(loop.getIterationExpression()))
        .flatMap(step -> Step.of(step).stream())
        .map(Step::binding)
        .filter(
            counter ->
                outer.containsKey(counter.getName()) && binding(counter.getName()).equals(counter))
        .map(IBinding::getName)
        .toList();
  }

  /** An integer expression in a clause, which may use the integers that are in scope. */
  private Expr evaluate(String text) {
    Map<String, Expr> integers = new LinkedHashMap<>();
    for (String name : Formulas.names(text)) {
      List<String> path = List.of(name.split("\\."));
      Optional<Value> value = Declarators.visible(path.getFirst(), statement).map(this::value);
      for (String member : path.subList(1, path.size())) {
        value = value.map(owner -> member(owner, member));
      }
      if (value.map(found -> lowering.accesses.read(found, span)).orElse(Value.NONE)
              instanceof Numeric(Expr number)
          && !number.type().isReal()) {
        integers.put(name, number);
      }
    }
    return Formulas.evaluate(text, integers, lowering.frame().function.unit().macros(), span);
  }

  private Value member(Value owner, String name) {
    Value struct = lowering.accesses.read(owner, span);
    return lowering.accesses.member(
        struct instanceof Place place ? place : Operators.pointer(struct, span).pointee(),
        name,
        span);
  }

  private long constant(String text) {
    return lowering
        .facts
        .constant(evaluate(text))
        .orElseThrow(() -> Rejection.at(span, text + " is not a constant", "give a number"));
  }

  /** Where the construct surely may use several threads, given that of the region around it. */
  Expr condition(Expr around) {
    Expr all = construct.has("final") ? Exprs.FALSE : around;
    for (String text : construct.conditions()) {
      Expr test;
      try {
        test = Exprs.cast(Type.BOOL, evaluate(text));
      } catch (Rejection unreadable) {
        decided = false;
        test = Exprs.FALSE;
      }
      OptionalLong known = lowering.facts.constant(test);
      if (Exprs.FALSE.equals(all) || known.orElse(1) == 0) {
        all = Exprs.FALSE;
      } else if (known.isEmpty()) {
        all = Exprs.TRUE.equals(all) ? test : Exprs.binary(BinaryOp.AND, all, test);
      }
    }
    return all instanceof IntConst ? all : lowering.code.stable("parallel", all, span);
  }

  /** Whether {@link #condition} could read all the clauses. */
  boolean isDecided() {
    return decided;
  }

  /** The originals of the variables that the threads do not share. */
  Set<Value> privatised() {
    return Stream.of(named("lastprivate"), named("linear"), named("reduction"))
        .flatMap(List::stream)
        .map(this::value)
        .collect(Collectors.toSet());
  }

  Set<Variable> broadcast() {
    return named("copyprivate").stream()
        .flatMap(name -> variables(value(name)))
        .collect(Collectors.toSet());
  }

  private Stream<Variable> variables(Value value) {
    return value instanceof Place place
        ? lowering.memory.storage(place.address()).stream()
            .flatMap(storage -> Memory.variables(storage).stream())
        : Stream.empty();
  }

  /** To be asked after {@link #within}. */
  Mark.Scope scope() {
    return new Mark.Scope(construct.startsTeam(), unset, carried, exempt, counted, span);
  }

  /** Does some work while the names stand for their copies. */
  void within(Runnable work) {
    Map<IBinding, Value> copies = new HashMap<>();
    List<Mark.Copy> pairs = new ArrayList<>();
    List<Runnable> merges = new ArrayList<>();
    for (String name : privates) {
      if (value(name) instanceof Place original) {
        Place copy = copy(name, original);
        variables(copy).forEach(unset::add);
        pairs.addAll(pairs(name, original, copy, Mark.Start.UNSET));
        copies.put(binding(name), copy);
      }
    }
    // One thread's last iteration leaves the value in the original itself.
    List<String> lasts = named("lastprivate");
    lasts.forEach(
        name -> variables(value(name)).forEach((firsts.contains(name) ? carried : exempt)::add));
    for (String name : firsts) {
      if (!lasts.contains(name)
          && value(name) instanceof Place original
          && mayChange(name, original)) {
        Place copy = copy(name, original);
        lowering.accesses.copy(copy, original, span);
        pairs.addAll(pairs(name, original, copy, Mark.Start.ORIGINAL));
        copies.put(binding(name), copy);
      }
    }
    for (Construct.Item item :
        Stream.concat(items("reduction").stream(), items("in_reduction").stream()).toList()) {
      Reduction reduction = Reduction.of(lowering, item, span);
      Value original = value(item.name());
      if (item.modifier().startsWith("inscan")) {
        variables(original).forEach(exempt::add);
      } else if (original instanceof Place place && !(place.type() instanceof CType.PointerTo)) {
        Place copy = copy(item.name(), place);
        reduction.start(copy, place);
        if (reduction.startsNeutral()) {
          pairs.addAll(pairs(item.name(), place, copy, Mark.Start.NEUTRAL));
        }
        copies.put(binding(item.name()), copy);
        merges.add(() -> reduction.merge(place, copy));
      } else {
        reduction.inPlace(lowering.accesses.read(original, span));
      }
    }
    List<Runnable> steps =
        items("linear").stream()
            .filter(item -> !counters().contains(item.name()))
            .map(this::linear)
            .toList();
    Runnable stepped =
        steps.isEmpty()
            ? work
            : () ->
                lowering.directives.opening(
                    loops().getLast().getBody(), () -> steps.forEach(Runnable::run), work);
    List<Stmt> block = lowering.code.block(() -> lowering.frame().with(copies, stepped));
    lowering.code.add(lowering.marks.around(new Mark.Copies(pairs, differs), block, span));
    merges.forEach(Runnable::run);
  }

  private List<Mark.Copy> pairs(String name, Place original, Place copy, Mark.Start start) {
    return lowering.memory.storage(original.address()).stream()
        .flatMap(
            from ->
                Memory.corresponding(from, lowering.memory.storage(copy.address()).orElseThrow()))
        .map(pair -> new Mark.Copy(name, pair.getKey(), pair.getValue(), start))
        .toList();
  }

  private Place copy(String name, Place original) {
    return lowering.accesses.declare(
        name, original.type(), lowering.frame().uses.addressed().contains(binding(name)), span);
  }

  /** Whether a copy could come to differ from its original. */
  private boolean mayChange(String name, Place original) {
    return !Uses.isConst(((IVariable) binding(name)).getType())
        && (!(original.type() instanceof CType.Scalar || original.type() instanceof CType.PointerTo)
            || uses.assigned().contains(binding(name))
            || lowering.frame().uses.addressed().contains(binding(name))
            || lowering.frame().value(binding(name)).isEmpty());
  }

  /** What gives a variable its value for an iteration, whatever the one before left in it. */
  private Runnable linear(Construct.Item item) {
    if (!(value(item.name()) instanceof Place variable) || uses.leaves(binding(item.name()))) {
      throw Rejection.at(
              span,
              item.name() + " is linear, but the loop does not step it",
              "step it in the loop, or compute it from the counter")
          .conclusive();
    }
    String text =
        item.modifier().isEmpty() ? "1" : item.modifier().replaceFirst("^step\\s*\\(", "(");
    Expr amount = evaluate(text);
    if (!new LinearClause(binding(item.name()), amount, loops().getLast().getBody())
        .isIdle(this::evaluate)) {
      differs.accept(item.name() + " is linear here, and the loop may step it in another way");
    }
    Expr step = lowering.code.stable("step", amount, span);
    Place next = lowering.accesses.declare(item.name() + "_next", variable.type(), false, span);
    lowering.accesses.copy(next, variable, span);
    variables(variable).forEach(exempt::add);
    variables(next).forEach(counted::add);
    return () -> {
      lowering.accesses.copy(variable, next, span);
      new Assignments(lowering).update(next, BinaryOp.ADD, new Numeric(step), span);
    };
  }

  /** On one thread a reduction's copy may be used in any way, and it starts with another value. */
  void noteUncheckedReductions() {
    named("reduction")
        .forEach(name -> differs.accept(name + " is reduced here by a single thread"));
  }
}
