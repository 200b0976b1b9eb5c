package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Memory;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;
import org.polyad.lang.c.syntax.Writers;

/**
 * The names that outlive a call: constants and tables, which are copied, external variables,
 * statics and functions.
 */
final class Globals {
  static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  private final Lowering lowering;
  private final ConstantTables tables;
  private final Map<IBinding, IASTDeclarator> inBlocks = new HashMap<>();
  private final Map<IBinding, Value> values = new HashMap<>();
  private final Map<Variable, Global> globals = new LinkedHashMap<>();
  private final Map<IBinding, Linkage> linkages = new HashMap<>();
  private final ExternalVariables externals;
  private final Hindsight known;

  /** The counters of the loops whose bodies are being lowered. */
  private final List<Variable> counting = new ArrayList<>();

  /** The names of those that have counted a loop, and of those that should not have. */
  private final Set<String> counters = new HashSet<>();

  private final Set<String> entangled = new HashSet<>();

  Globals(Lowering lowering, Subroutine function, Hindsight known) {
    this.lowering = lowering;
    this.known = known;
    this.tables = new ConstantTables(lowering, this::add);
    this.externals = new ExternalVariables(lowering, function, known, this::add);
  }

  private void add(Global global) {
    globals.put(global.variable(), global);
  }

  /** The external variables that a function without a body could write. */
  List<Variable> changeable() {
    return externals.changeable();
  }

  /** Whether some part of the body counts on a global that a call could change. */
  boolean wereTakenAsFixed() {
    return !known.globalsChange && !changeable().isEmpty();
  }

  /** Notes what a finished body does to them, and says whether it was lowered on other beliefs. */
  boolean wereMisjudged(List<Stmt> body) {
    Set<Variable> written = Stmts.written(body);
    List<String> names =
        Stream.concat(globals.keySet().stream(), lowering.statics.variables().stream())
            .filter(written::contains)
            .map(Variable::name)
            .toList();
    boolean newlyWritten = known.written.addAll(names);
    known.entangled.addAll(entangled);
    return newlyWritten || !Collections.disjoint(counters, entangled);
  }

  /** The variable of a name that is not a local, if a loop may keep its value in a counter. */
  Optional<Variable> counter(IASTName name) {
    return value(name) instanceof Place place && place.type() instanceof CType.Scalar
        ? lowering
            .memory
            .storage(place.address(), Storage.Numbers.class)
            .map(Storage.Numbers::variable)
            .filter(variable -> !known.entangled.contains(variable.name()))
            .filter(variable -> !(known.globalsChange && globals.containsKey(variable)))
        : Optional.empty();
  }

  /**
   * Lowers a part of a loop in which a counter stands for a variable, which may be one of these.
   */
  <T> T whileCounting(Variable variable, Supplier<T> work) {
    if (!lowering.memory.isExposed(variable)) {
      return work.get();
    }
    counters.add(variable.name());
    counting.add(variable);
    T done = work.get();
    counting.removeLast();
    return done;
  }

  /** Of a name that is not a local. */
  Linkage linkage(IASTName name) {
    TranslationUnit unit = lowering.program.unit(name);
    return inBlocks.containsKey(name.resolveBinding())
        ? linkages.computeIfAbsent(
            name.resolveBinding(),
            local -> lowering.linker.linkage(name.toString(), declarators(name), unit))
        : lowering.linker.linkage(name.toString(), unit);
  }

  /** Notes a static or external declaration inside a function. */
  void addLocal(IBinding binding, IASTDeclarator declarator) {
    inBlocks.put(binding, declarator);
  }

  /** What sets the pointers among the constants, which no table can hold. */
  List<Stmt> prologue() {
    return tables.prologue();
  }

  List<Global> usedBy(List<Stmt> body) {
    externals.checkNoneTested();
    Set<Variable> constants = new HashSet<>(globals.keySet());
    changeable().forEach(constants::remove);
    Stmts.walk(
        body,
        stmt ->
            Stmts.targets(stmt).stream()
                .filter(target -> constants.contains(target.variable()))
                .forEach(
                    target -> {
                      throw Rejection.at(
                              stmt.span(),
                              "this changes the constant " + target.variable(),
                              "work on a local copy")
                          .conclusive();
                    }));
    Set<Variable> used = Stmts.read(body);
    used.addAll(Stmts.written(body));
    List<Global> kept =
        globals.values().stream().filter(global -> used.contains(global.variable())).toList();
    externals.checkPointersStayApart(
        kept.stream()
            .filter(Global.Extern.class::isInstance)
            .map(Global.Extern.class::cast)
            .toList(),
        body);
    return kept;
  }

  /** The declarations of a name that is not a local. */
  List<IASTDeclarator> declarators(IASTName name) {
    Optional<IASTDeclarator> local = Optional.ofNullable(inBlocks.get(name.resolveBinding()));
    return local.filter(Declarators::isStatic).isPresent()
        ? List.of(local.get())
        : Stream.concat(
                lowering.program.unit(name).declarators(name.toString()).stream(), local.stream())
            .toList();
  }

  Value value(IASTName name) {
    IBinding binding = name.resolveBinding();
    Value value = values.containsKey(binding) ? values.get(binding) : find(name, binding);
    if (!(binding instanceof IProblemBinding || value instanceof Pointer)) {
      values.put(binding, value);
    }
    if (value instanceof Place place && name.getParent() instanceof IASTIdExpression use) {
      lowering.memory.storage(place.address()).ifPresent(storage -> check(use, storage));
    }
    return value;
  }

  /** Refuses a use that means something else in generated code. */
  private void check(IASTIdExpression use, Storage storage) {
    IASTName name = use.getName();
    Span span = lowering.span(name);
    Storage data = storage instanceof Storage.Given pointer ? pointer.target() : storage;
    if (!(storage instanceof Storage.Callable || data instanceof Storage.Unusable)
        && name.resolveBinding() instanceof IVariable
        && linkage(name).instances() != Global.Instances.ONE) {
      lowering.openMp.checkThreadLocal(name.toString(), isWritten(data), span);
    }
    if (storage instanceof Storage.Numbers numbers
        && (counting.contains(numbers.variable())
            || !Uses.in(List.of(use)).addressed().isEmpty())) {
      entangled.add(numbers.variable().name());
    }
    if (known.globalsChange && storage instanceof Storage.Given && !isFollowedAtOnce(use)) {
      throw Rejection.at(
          span,
          "this keeps the value of the global pointer "
              + name
              + ", which a function without a body may change",
          "write "
              + name
              + "[i] at each use, or declare those functions with #pragma polyad no_globals");
    }
    if (storage instanceof Storage.Callable && !Syntax.isCalled(name)) {
      if (isOptional(name)) {
        throw mayBeMissing(name);
      }
      lowering.dispatch.noteAddress(name);
    }
  }

  private boolean isWritten(Storage storage) {
    return storage instanceof Storage.Given table
        ? isWritten(table.target())
        : Memory.variables(storage).stream().map(Variable::name).anyMatch(known.written::contains);
  }

  private static boolean isFollowedAtOnce(IASTNode pointer) {
    IASTNode parent = pointer.getParent();
    if (parent instanceof IASTArraySubscriptExpression
        || Syntax.isUnary(parent, IASTUnaryExpression.op_star)) {
      IASTNode user = parent.getParent();
      while (Syntax.isUnary(user, IASTUnaryExpression.op_bracketedPrimary)) {
        user = user.getParent();
      }
      return !Syntax.isUnary(user, IASTUnaryExpression.op_amper);
    }
    return (Syntax.isUnary(parent, IASTUnaryExpression.op_bracketedPrimary)
            || parent instanceof IASTBinaryExpression sum
                && sum.getOperator() == IASTBinaryExpression.op_plus)
        && isFollowedAtOnce(parent);
  }

  /**
   * Whether a function is declared weak and no file defines it, so that its address may be null.
   */
  private boolean isOptional(IASTName function) {
    Linkage linkage = linkage(function);
    return linkage.weak()
        && !lowering.linker.hasDefault(function.toString())
        && lowering
            .linker
            .function(function.toString(), linkage, lowering.program.unit(function))
            .isEmpty();
  }

  private Rejection mayBeMissing(IASTName name) {
    return Rejection.at(
            lowering.span(name),
            name + " is weak and is not defined here, so only the linker knows whether it exists",
            "define a default for it in this file, or remove weak")
        .conclusive();
  }

  private Value find(IASTName name, IBinding binding) {
    String text = name.toString();
    Optional<IASTEnumerationSpecifier.IASTEnumerator> enumerator = Declarators.enumerator(binding);
    if (enumerator.isPresent()) {
      return new Numeric(
          Exprs.integer(Declarators.number(enumerator.get(), lowering.expressions::constant)));
    }
    if (FUNCTION_NAMES.contains(text)) {
      return lowering.expressions.text('"' + lowering.frame().function.name() + '"');
    }
    if (binding instanceof IFunction || Syntax.isCalled(name) && !(binding instanceof IVariable)) {
      return lowering.memory.place(new Storage.Callable(name), new CType.Code());
    }
    List<IASTDeclarator> declarators = declarators(name);
    TranslationUnit unit = lowering.program.unit(name);
    if (declarators.isEmpty()) {
      unit.checkNotLost(text);
      throw Rejection.at(
          lowering.span(name),
          text + " is not declared" + unit.missingHeaders(),
          "declare it, or give the header's folder with -I or the macro with -D");
    }
    IASTDeclarator declarator =
        declarators.stream()
            .filter(other -> other.getInitializer() != null)
            .findFirst()
            .orElse(declarators.getLast());
    unit.checkSyntax(declarator);
    Types.Qualified type = lowering.types.of(declarator);
    if (Set.of("stdout", "stderr").contains(text)
        && type.type() instanceof CType.PointerTo stream) {
      return new Pointer(lowering.expressions.text(text).address(), stream.target());
    }
    Linkage linkage = linkage(name);
    if (linkage.alias().isPresent()) {
      return unusable(
          type.type(), text + " is a second name of " + linkage.alias().get(), "use that name");
    }
    if (Set.of("errno", "signgam").contains(text)
        || Uses.isVolatile(((IVariable) Declarators.name(declarator).resolveBinding()).getType())) {
      return unusable(
          type.type(),
          text + " may change at any time, and the derivative must see the same value twice",
          "read it in the caller, and pass it as a parameter");
    }
    if (declarators.stream().anyMatch(Declarators::isStatic)) {
      Optional<IASTNode> writer =
          type.constant()
              ? Optional.empty()
              : Writers.of(declarator, lowering.program, lowering.linker);
      return writer.isEmpty()
          ? constant(declarator, type.type())
          : lowering.statics.place(
              declarator,
              type.type(),
              lowering.span(name),
              new Storage.Refusal(
                  "the static variable "
                      + text
                      + " can change, as in line "
                      + lowering.span(writer.get()).line()
                      + ", and generated code cannot reach it",
                  inBlocks.containsKey(binding)
                      ? "pass it as a parameter, or remove static if it is only scratch space"
                      : "pass it as a parameter; or make it a local if it is only scratch space, or remove static if only other functions write it"));
    }
    if (linkage.weak() && declarators.stream().allMatch(Declarators::definesNothing)) {
      throw mayBeMissing(name);
    }
    if (type.constant() && declarator.getInitializer() != null && !linkage.weak()) {
      return constant(declarator, type.type());
    }
    return externals.place(declarator, type, linkage);
  }

  /** Its initialiser may name it. */
  private Value constant(IASTDeclarator declarator, CType type) {
    return tables.copy(
        declarator,
        type,
        object -> values.put(Declarators.name(declarator).resolveBinding(), object));
  }

  private Place unusable(CType type, String message, String remedy) {
    return lowering.memory.place(
        new Storage.Unusable(new Storage.Refusal(message, remedy), type.leaf()), type);
  }
}
