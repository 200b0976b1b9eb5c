package org.polyad.core.emit.c;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt.Store;

/**
 * Declares the globals of a whole program, copies its statics, and borrows those that it must
 * share.
 */
sealed class WholeResidents permits CplusplusResidents {
  private final CUnit unit;
  private final WholeDialect dialect;
  private final Set<Lender> lenders = new LinkedHashSet<>();

  WholeResidents(CUnit unit) {
    this.unit = unit;
    this.dialect = (WholeDialect) unit.dialect();
  }

  /** Names them all. Their declarations wait, since an initialiser may name a function. */
  void name(List<Resident> residents) {
    for (Resident resident : residents) {
      String name = resident.cell().name();
      dialect.bind(
          resident.cell(),
          switch (resident.reach()) {
            case EXPORTED ->
                isRenamed(resident)
                    ? unit.names().fresh(name + "_own")
                    : dialect.types.imported(name, resident.home());
            case FILE -> unit.names().fresh(name + "_lent");
            case COPIED, PROCEDURE -> unit.names().fresh(name + "_copy");
          });
    }
  }

  private boolean isRenamed(Resident resident) {
    return dialect.renames(resident.cell().name(), resident.home());
  }

  void declare(List<Resident> residents) {
    List<Resident> referring =
        residents.stream()
            .filter(
                resident ->
                    resident.reach() == Resident.Reach.COPIED
                        && resident.initial().stream()
                            .anyMatch(
                                store ->
                                    store.value() instanceof Address address
                                        && address.origin() instanceof Address.Of))
            .toList();
    residents.forEach(resident -> declare(resident, !referring.contains(resident)));
    referring.forEach(resident -> declare(resident, true));
    unit.code().blank();
  }

  private void declare(Resident resident, boolean initialised) {
    Cell cell = resident.cell();
    String name = dialect.object(cell.place()).code();
    String perThread = resident.instances() == Global.Instances.THREAD_LOCAL ? "__thread " : "";
    switch (resident.reach()) {
      case FILE -> {
        String symbol = symbol(resident.file(), cell.name());
        boolean one = resident.instances() == Global.Instances.ONE;
        unit.code()
            .line(
                dialect.external()
                    + (one ? "void *const " + symbol + ";" : "void *" + symbol + "(void);"));
        unit.code()
            .directive(
                "#define "
                    + name
                    + " (*("
                    + dialect.types.name(cell.type().pointer())
                    + ")"
                    + symbol
                    + (one ? ")" : "())"));
        return;
      }
      case EXPORTED -> {
        if (!dialect.declares(resident.home())) {
          return;
        }
        unit.code()
            .line(
                "extern "
                    + perThread
                    + dialect.types.declaration(cell.type(), isConstant(resident), name)
                    + (isRenamed(resident) ? CWords.label(cell.name()) : "")
                    + ";");
      }
      case COPIED, PROCEDURE ->
          unit.code()
              .line(
                  copy(
                      perThread
                          + dialect.types.declaration(cell.type(), false, name)
                          + (initialised && !resident.initial().isEmpty()
                              ? " = " + initializer(resident.initial())
                              : "")
                          + ";",
                      initialised));
    }
    if (resident.instances() == Global.Instances.THREADPRIVATE && initialised) {
      List.of("#ifdef _OPENMP", "#pragma omp threadprivate(" + name + ")", "#endif")
          .forEach(unit.code()::directive);
    }
  }

  boolean isConstant(Resident resident) {
    return resident.constant();
  }

  /**
   * The line for an object of the generated code's own. Unless it defines that, one follows that
   * does.
   */
  String copy(String declaration, boolean defines) {
    return "static " + declaration;
  }

  String initializer(List<Store> stores) {
    return initializer(stores, 0);
  }

  private static List<Place> route(Place place) {
    return switch (place) {
      case Place.Element element ->
          Stream.concat(route(element.array()).stream(), Stream.of(place)).toList();
      case Place.Member member ->
          member.field().name().isEmpty()
              ? route(member.owner())
              : Stream.concat(route(member.owner()).stream(), Stream.of(place)).toList();
      default -> List.of();
    };
  }

  /** For the part that some stores lie in, so many steps from the whole. A later store wins. */
  private String initializer(List<Store> stores, int depth) {
    if (route(stores.getLast().target()).size() == depth) {
      return dialect.operand(stores.getLast().value()).code();
    }
    Map<Place, List<Store>> parts =
        stores.stream()
            .collect(
                Collectors.groupingBy(
                    store -> route(store.target()).get(depth),
                    LinkedHashMap::new,
                    Collectors.toList()));
    if (parts.keySet().iterator().next() instanceof Place.Element first
        && first.array().type() instanceof DataType.Complex) {
      unit.preamble().include("complex.h");
      return parts.values().stream()
              .map(part -> "(" + initializer(part, depth + 1) + ")")
              .collect(Collectors.joining(" + "))
          + " * _Complex_I";
    }
    StringJoiner list = new StringJoiner(", ", "{", "}");
    long next = 0;
    for (Map.Entry<Place, List<Store>> part : parts.entrySet()) {
      long position =
          part.getKey() instanceof Place.Element(Place array, IntConst index) ? index.value() : -1;
      list.add(
          (position < 0
                  ? "." + part.getKey().subject() + " = "
                  : position == next ? "" : "[" + position + "] = ")
              + initializer(part.getValue(), depth + 1));
      next = position + 1;
    }
    return list.toString();
  }

  /** The name under which a source lends something. */
  String symbol(Lender lender, String name) {
    lenders.add(lender);
    return "polyad_" + Names.ascii(stem(lender)) + "_" + name;
  }

  private static String stem(Lender lender) {
    return lender.source().shortName().replaceFirst("\\.[^.]*$", "");
  }

  List<CEmitter.Loan> loans() {
    return List.copyOf(lenders).stream()
        .map(
            lender ->
                new CEmitter.Loan(
                    lender.source(),
                    unit.procedure().name() + "_" + stem(lender) + ".c",
                    Stream.of(
                            lender.variables().stream()
                                .map(
                                    name ->
                                        "void *const %s = (void *)&%s;\n"
                                            .formatted(symbol(lender, name), name)),
                            lender.perThread().stream()
                                .map(
                                    name ->
                                        "void *%1$s(void);\nvoid *%1$s(void) { return (void *)&%2$s; }\n"
                                            .formatted(symbol(lender, name), name)),
                            lender.procedures().stream()
                                .map(
                                    name ->
                                        "void (*const %s)(void) = (void (*)(void))%s;\n"
                                            .formatted(symbol(lender, name), name)))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining())))
        .toList();
  }
}
