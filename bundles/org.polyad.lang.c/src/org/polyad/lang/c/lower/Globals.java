package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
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
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;
import org.polyad.lang.c.syntax.Writers;

/**
 * The names that outlive a call: constants and tables, which are copied, external variables, and
 * functions.
 */
final class Globals {
  static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  private final Lowering lowering;
  private final ConstantTables tables;
  private final Map<IBinding, IASTDeclarator> inBlocks = new HashMap<>();
  private final Map<Object, Value> values = new HashMap<>();
  private final Map<Variable, Global> globals = new LinkedHashMap<>();

  /** The external variables that a function without a body could write. */
  private final List<Variable> changeable = new ArrayList<>();

  private final Map<IBinding, Linkage> linkages = new HashMap<>();

  /** Whether the body is known to call such a function. */
  private final boolean changing;

  Globals(Lowering lowering, boolean changing) {
    this.lowering = lowering;
    this.changing = changing;
    this.tables = new ConstantTables(lowering, table -> globals.put(table.variable(), table));
  }

  List<Variable> changeable() {
    return changeable;
  }

  /** Whether some part of the body counts on a global that a call could change. */
  boolean wereTakenAsFixed() {
    return !changing && !changeable.isEmpty();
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
    Stmts.walk(
        body,
        stmt ->
            Stmts.targets(stmt).stream()
                .filter(
                    target ->
                        globals.containsKey(target.variable())
                            && !changeable.contains(target.variable()))
                .forEach(
                    target -> {
                      throw Rejection.at(
                          stmt.span(),
                          "this changes the constant " + target.variable(),
                          "work on a local copy");
                    }));
    Set<Variable> read = Stmts.read(body);
    return globals.values().stream().filter(global -> read.contains(global.variable())).toList();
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
    if (data instanceof Storage.Numbers numbers
        && globals.get(numbers.variable()) instanceof Global.Extern extern
        && extern.instances() != Global.Instances.ONE) {
      lowering.openMp.checkThreadLocal(name.toString(), span);
    }
    if (changing && storage instanceof Storage.Given && !isFollowedAtOnce(use)) {
      throw Rejection.at(
          span,
          "this keeps the value of the global pointer "
              + name
              + ", which a function without a body may change",
          "write "
              + name
              + "[i] at each use, or declare those functions with #pragma polyad no_globals");
    }
    if (storage instanceof Storage.Callable && !Syntax.isCalled(name) && isOptional(name)) {
      throw mayBeMissing(name);
    }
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
        "define a default for it in this file, or remove weak");
  }

  private Value find(IASTName name, IBinding binding) {
    String text = name.toString();
    Optional<IASTEnumerationSpecifier.IASTEnumerator> enumerator = Declarators.enumerator(binding);
    if (enumerator.isPresent()) {
      return new Numeric(Exprs.integer(number(enumerator.get())));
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
          : unusable(
              type.type(),
              "the static variable "
                  + text
                  + " can change, as in line "
                  + lowering.span(writer.get()).line()
                  + ", and generated code cannot reach it",
              inBlocks.containsKey(binding)
                  ? "pass it as a parameter, or remove static if it is only scratch space"
                  : "pass it as a parameter; or make it a local if it is only scratch space, or remove static if only other functions write it");
    }
    if (linkage.weak() && declarators.stream().allMatch(Globals::definesNothing)) {
      throw mayBeMissing(name);
    }
    if (type.constant() && declarator.getInitializer() != null && !linkage.weak()) {
      return constant(declarator, type.type());
    }
    // All files share one external variable of a name.
    if (!values.containsKey(linkage.symbol())) {
      values.put(linkage.symbol(), external(declarator, type, linkage));
    }
    return values.get(linkage.symbol());
  }

  /** Its initialiser may name it. */
  private Value constant(IASTDeclarator declarator, CType type) {
    return tables.copy(
        declarator,
        type,
        object -> values.put(Declarators.name(declarator).resolveBinding(), object));
  }

  private static boolean definesNothing(IASTDeclarator declarator) {
    return declarator.getInitializer() == null
        && Declarators.specifier(declarator).getStorageClass() == IASTDeclSpecifier.sc_extern;
  }

  /** An enumerator counts on from the latest one that was given a value. */
  private long number(IASTEnumerationSpecifier.IASTEnumerator enumerator) {
    List<IASTEnumerationSpecifier.IASTEnumerator> all =
        List.of(((IASTEnumerationSpecifier) enumerator.getParent()).getEnumerators());
    int position = all.indexOf(enumerator);
    int given = position;
    while (given >= 0 && all.get(given).getValue() == null) {
      given--;
    }
    return given < 0
        ? position
        : lowering.expressions.constant(all.get(given).getValue()) + position - given;
  }

  private Place unusable(CType type, String message, String remedy) {
    return lowering.memory.place(
        new Storage.Unusable(new Storage.Refusal(message, remedy), type.leaf()), type);
  }

  private Value external(IASTDeclarator declarator, Types.Qualified declared, Linkage linkage) {
    IASTName name = Declarators.name(declarator);
    CType type =
        declarator.getInitializer() == null
            ? declared.type()
            : new Initializers(lowering, declared.type(), declarator.getInitializer()).type();
    CType data =
        type instanceof CType.PointerTo pointer
            ? new CType.ArrayOf(pointer.target(), Optional.empty())
            : type;
    if (!(data.leaf() instanceof CType.Scalar scalar)
        || type instanceof CType.PointerTo pointer
            && (declared.constant() || !(pointer.target() instanceof CType.Scalar))) {
      return unusable(
          type,
          "the global "
              + name
              + " is neither a number, nor an array of numbers, nor a plain pointer to them",
          "pass it as a parameter");
    }
    Variable variable =
        new Variable(
            linkage.symbol(),
            scalar.type(),
            data.shape(),
            type instanceof CType.PointerTo ? Variable.Layout.FLAT : Variable.Layout.NESTED,
            lowering.span(name));
    globals.put(
        variable,
        new Global.Extern(
            variable,
            type instanceof CType.PointerTo pointer ? pointer.readOnly() : declared.constant(),
            linkage.instances()));
    if (!declared.constant()) {
      changeable.add(variable);
    }
    lowering.memory.expose(variable);
    if (variable.isScalar() && (declared.constant() || !changing)) {
      lowering.facts.addStable(variable);
      lowering.sizes.add(variable);
    }
    Storage numbers =
        new Storage.Numbers(
            variable,
            true,
            Optional.of(
                new Storage.Refusal(
                    "this writes the global " + name + ", which has no derivative",
                    "pass it as a parameter, or make it a local")));
    return lowering.memory.place(
        type instanceof CType.PointerTo ? new Storage.Given(numbers, -1, type) : numbers, type);
  }
}
