package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.IQualifierType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Linkage;
import org.polyad.lang.c.syntax.TranslationUnit;
import org.polyad.lang.c.syntax.Uses;

/** The names that outlive a call: globals, statics, enumerators and functions. */
final class Residents {
  private static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  /**
   * As a call, each look at a flag happens once and in its place, also where a step is repeated.
   */
  private static final Callee SIGNALLED =
      new Callee(
          "polyad_signalled",
          new DataType.Code(
              DataType.of(Type.INT),
              List.of(new DataType.PointerTo(DataType.of(Type.INT), true)),
              false),
          Callee.Nature.CONTAINED,
          new Home.Provided("signalled"),
          true);

  private final Translation translation;
  private final Map<IBinding, IASTDeclarator> inBlocks = new HashMap<>();
  private final Map<Object, Cell> cells = new HashMap<>();
  private final List<Supplier<Resident>> residents = new ArrayList<>();

  /** Statics that list functions, and that nothing assigns by name. */
  private final Set<Cell> tables = new HashSet<>();

  private final Map<TranslationUnit, Mentions> mentions = new HashMap<>();

  Residents(Translation translation) {
    this.translation = translation;
  }

  /** Once all functions have been reached. */
  List<Resident> all() {
    return residents.stream().map(Supplier::get).toList();
  }

  /** The types of those that the original may have set, or that are its own. */
  Stream<DataType> changeable() {
    return all().stream()
        .filter(resident -> resident.reach() != Resident.Reach.COPIED)
        .map(resident -> resident.cell().type());
  }

  /** The types of those that code out of sight may have set. */
  Stream<DataType> open() {
    return all().stream()
        .filter(resident -> resident.shared() && !tables.contains(resident.cell()))
        .map(resident -> resident.cell().type());
  }

  /** Notes a static or external declaration inside a function. */
  void addLocal(IBinding binding, IASTDeclarator declarator) {
    inBlocks.put(binding, declarator);
  }

  /** The declarations of a name that is not a local. */
  List<IASTDeclarator> declarators(IASTName name) {
    Optional<IASTDeclarator> local = Optional.ofNullable(inBlocks.get(name.resolveBinding()));
    return local.filter(Declarators::isStatic).isPresent()
        ? List.of(local.get())
        : Stream.concat(
                translation.program.unit(name).declarators(name.toString()).stream(),
                local.stream())
            .toList();
  }

  Term named(IASTName name, Frame frame) {
    IBinding binding = name.resolveBinding();
    Optional<IASTEnumerationSpecifier.IASTEnumerator> enumerator = Declarators.enumerator(binding);
    if (enumerator.isPresent()) {
      return Term.of(Exprs.integer(Declarators.number(enumerator.get(), frame::constant)));
    }
    if (FUNCTION_NAMES.contains(name.toString())) {
      return new Term.Value(new Address.Text(frame.owner.map(Callee::name).orElse("")));
    }
    if (binding instanceof IFunction
        || binding instanceof IProblemBinding && Library.named(name.toString()).isPresent()) {
      return new Term.Object(new Address.Entry(translation.functions.any(name)).pointee());
    }
    if (!cells.containsKey(binding)) {
      cells.put(binding, find(name, frame));
    }
    Place place = cells.get(binding).place();
    if (isSignalFlag(binding) && Uses.in(List.of(name.getParent())).leaves(binding)) {
      Span span = translation.span(name);
      Place seen = frame.declare("signalled", place.type(), span);
      frame.add(SIGNALLED.call(Optional.of(seen), span, place.address()));
      return new Term.Object(seen);
    }
    return new Term.Object(place);
  }

  private static boolean isSignalFlag(IBinding binding) {
    return binding instanceof IVariable variable
        && variable.getType() instanceof IQualifierType qualified
        && qualified.isVolatile()
        && Uses.unwrap(qualified) instanceof IBasicType type
        && type.getKind() == IBasicType.Kind.eInt
        && type.getModifiers() == 0
        && !variable.isStatic();
  }

  private Cell find(IASTName name, Frame frame) {
    String text = name.toString();
    Span span = translation.span(name);
    TranslationUnit unit = translation.program.unit(name);
    List<IASTDeclarator> declarators = declarators(name);
    if (declarators.isEmpty()) {
      unit.checkNotLost(text);
      throw Rejection.at(
          span,
          text + " is not declared" + unit.missingHeaders(),
          "declare it, or give the header's folder with -I or the macro with -D");
    }
    IASTDeclarator declarator =
        declarators.stream()
            .filter(other -> other.getInitializer() != null)
            .findFirst()
            .orElse(declarators.getLast());
    unit.checkSyntax(declarator);
    Linkage linkage = translation.linker.linkage(text, declarators, unit);
    if (linkage.alias().isPresent() || linkage.weak()) {
      throw Rejection.at(
          span,
          text
              + (linkage.weak()
                  ? " is weak, so only the linker knows what it is"
                  : " is a second name of " + linkage.alias().orElseThrow()),
          "use a plain variable");
    }
    if (!isSignalFlag(name.resolveBinding())
        && Uses.isVolatile(((IVariable) Declarators.name(declarator).resolveBinding()).getType())) {
      throw Rejection.at(
          span,
          text + " may change at any time, and the derivative must see the same value twice",
          "read it in the caller, and pass it as a parameter");
    }
    boolean hidden = declarators.stream().anyMatch(Declarators::isStatic);
    Object key = hidden ? declarator : linkage.symbol();
    if (!cells.containsKey(key)) {
      create(key, declarator, hidden, linkage, frame);
    }
    return cells.get(key);
  }

  private void create(
      Object key, IASTDeclarator declarator, boolean hidden, Linkage linkage, Frame user) {
    IASTName name = Declarators.name(declarator);
    TranslationUnit unit = translation.program.unit(name);
    boolean local = inBlocks.containsKey(name.resolveBinding());
    Frame frame = Frame.outermost(translation);
    Types.Qualified declared = (local ? user : frame).types.of(declarator);
    Optional<IASTInitializer> initializer = Optional.ofNullable(declarator.getInitializer());
    DataType type =
        initializer
            .map(given -> Initializers.completed(frame, declared.type(), given))
            .orElse(declared.type());
    Span span = translation.span(name);
    Cell cell =
        new Cell(hidden ? name.toString() : linkage.symbol(), type, Cell.Kind.RESIDENT, span);
    cells.put(key, cell);
    boolean fixed =
        hidden
            ? declared.constant() || mentions(unit).isNeverWritten(declarator)
            : declared.constant() && initializer.isPresent();
    List<Store> initial =
        hidden || fixed
            ? initializer.map(given -> initial(cell, given)).orElse(List.of())
            : List.of();

    if (hidden
        && !CallGraph.addressed(List.<Stmt>copyOf(initial)).isEmpty()
        && !mentions(unit).isAssigned(name.toString())) {
      tables.add(cell);
    }
    Resident.Reach reach =
        fixed
            ? Resident.Reach.COPIED
            : !hidden
                ? Resident.Reach.EXPORTED
                : local ? Resident.Reach.PROCEDURE : Resident.Reach.FILE;
    Home home = reach == Resident.Reach.EXPORTED ? translation.homes.of(declarator) : Home.SOURCE;
    residents.add(
        () ->
            new Resident(
                cell,
                reach,
                declared.constant(),
                !fixed && (!hidden || mentions(unit).isShared(name)),
                initial,
                home,
                linkage.instances(),
                mentions(unit).lender()));
  }

  Mentions mentions(TranslationUnit unit) {
    return mentions.computeIfAbsent(unit, key -> new Mentions(translation, unit));
  }

  /** The object of a compound literal outside any function. */
  Place literal(DataType type, IASTInitializer initializer, Span span) {
    Cell cell = new Cell("literal", type, Cell.Kind.RESIDENT, Span.NONE);
    List<Store> initial = initial(cell, initializer);
    residents.add(
        () ->
            new Resident(
                cell,
                Resident.Reach.FILE,
                false,
                false,
                initial,
                Home.SOURCE,
                Global.Instances.ONE,
                mentions(translation.program.unit(initializer)).lender()));
    return cell.place();
  }

  private List<Store> initial(Cell cell, IASTInitializer initializer) {
    Frame frame = Frame.outermost(translation);
    List<Store> stores = new ArrayList<>();
    for (Stmt stmt :
        frame.block(() -> Initializers.fill(frame, cell.place(), initializer, cell.span()))) {
      if (!(stmt instanceof Store store) || !Operands.reads(List.of(store.value())).isEmpty()) {
        throw Rejection.at(
            stmt.span(), "this initialiser is not a plain constant", "write the numbers out");
      }
      if (!(store.value() instanceof Operand.Zeros)) {
        stores.add(store);
      }
    }
    return stores;
  }
}
