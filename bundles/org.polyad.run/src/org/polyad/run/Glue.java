package org.polyad.run;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Constants;
import org.polyad.core.emit.c.CGlobals;
import org.polyad.core.emit.c.CTypeNames;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Type;

/**
 * Writes the C between harness.c and one function. Its names all start with polyad_, since it
 * shares files with the user's macros.
 */
final class Glue {
  private static final String VALUES = "polyad_values";
  private static final String DERIVATIVES = "polyad_derivatives";
  private static final String RESULT = "polyad_scalars[0]";
  private static final String RESULT_DERIVATIVE = "polyad_scalars[1]";

  private static final String HARNESS =
      """
      void polyad_attach(void *, void *, unsigned long, int, int);
      long polyad_structs(void *, int, unsigned long, void **, int, const long *);
      void *polyad_room(unsigned long), *polyad_object(int, int);
      """;

  private final Inventory inventory;
  private final StringBuilder counts = new StringBuilder();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private final Set<String> pointers = new HashSet<>();

  private Glue(Inventory inventory) {
    this.inventory = inventory;
  }

  /** Follows the definition of the original, which may be static. */
  static String original(String function, Procedure original, Inventory inventory) {
    Glue glue = new Glue(inventory);
    List<String> arguments =
        original.parameters().stream()
            .map(parameter -> glue.argument(parameter, VALUES, isByAddress(parameter)))
            .toList();
    // Its pragmas keep their meaning, but the reference and the baseline are those of one thread.
    glue.before.append(
        """
        #ifdef _OPENMP
          int omp_get_max_threads(void);
          void omp_set_num_threads(int);
          int polyad_threads = omp_get_max_threads();
          omp_set_num_threads(1);
        #endif
        """);
    glue.after.append("#ifdef _OPENMP\n  omp_set_num_threads(polyad_threads);\n#endif\n");
    return glue.caller(
        "polyad_original", glue.result(original.result().isPresent(), false), function, arguments);
  }

  /** Follows the definition of the set-up function. */
  static String setUp(SetUp setUp, Inventory inventory) {
    Glue glue = new Glue(inventory);
    List<String> arguments = setUp.links().stream().map(glue::argument).toList();
    String target =
        setUp
            .returned()
            .flatMap(inventory::item)
            .map(item -> glue.stored(item.address(false)))
            .orElse("");
    return glue.caller("polyad_set_up", target, setUp.heading().name(), arguments);
  }

  static String derivative(Routine routine, Inventory inventory) {
    Glue glue = new Glue(inventory);
    List<String> arguments = new ArrayList<>();
    Optional<Inventory.Item> result = inventory.item(Request.RESULT);
    boolean givesSlope = routine.roles().contains(new Routine.Role.Result());
    String target = glue.result(routine.procedure().result().isPresent(), givesSlope);
    for (int at = 0; at < routine.roles().size(); at++) {
      Parameter declared = routine.procedure().parameters().get(at);
      switch (routine.roles().get(at)) {
        case Routine.Role.Original(Parameter parameter) ->
            arguments.add(glue.argument(parameter, VALUES, isByAddress(declared)));
        case Routine.Role.Derivative(Parameter parameter, Routine.Kind kind) ->
            arguments.add(glue.argument(parameter, DERIVATIVES, isByAddress(declared)));
        case Routine.Role.Added(String meaning) ->
            throw new IllegalArgumentException("no trial passes " + meaning);
        case Routine.Role.Seed() ->
            arguments.add(result.map(item -> item.address(true)).orElse(RESULT_DERIVATIVE));
        case Routine.Role.Result() ->
            arguments.add(
                result.map(item -> item.address(false)).orElseGet(() -> glue.local(declared)));
      }
    }
    String name = routine.request().name();
    return "#include \""
        + name
        + ".h\"\n"
        + glue.caller("polyad_derivative", target, name, arguments);
  }

  /** What precedes the call, to keep its result. */
  private String result(boolean present, boolean derivative) {
    return present
        ? inventory
            .item(Request.RESULT)
            .map(item -> stored(item.address(derivative)))
            .orElse((derivative ? RESULT_DERIVATIVE : RESULT) + " = ")
        : "";
  }

  /** Where a tangent stores a result that is a number. */
  private String local(Parameter result) {
    before.append(
        "  " + spell(result.parts().getFirst().variable().type()) + " polyad_result = 0;\n");
    after.append("  " + RESULT + " = polyad_result;\n");
    return "&polyad_result";
  }

  /** The type may have no name here, or members that are const. */
  private String stored(String address) {
    after.append("  __builtin_memcpy(" + address + ", &polyad_result, sizeof polyad_result);\n");
    return "__extension__ __auto_type polyad_result = ";
  }

  /** Moves the slots of globals into those globals, or back. Neither counts in a call's time. */
  static String globals(Routine routine, Inventory inventory) {
    Glue glue = new Glue(inventory);
    Map<String, List<Slot>> bySymbol = new LinkedHashMap<>();
    inventory
        .slots()
        .forEach(
            slot ->
                slot.symbol()
                    .ifPresent(
                        symbol ->
                            bySymbol
                                .computeIfAbsent(symbol.name(), any -> new ArrayList<>())
                                .add(slot)));
    bySymbol.forEach((symbol, parts) -> glue.object(symbol, parts, VALUES));
    return (bySymbol.isEmpty() ? "" : CGlobals.declarations(routine)) + glue.movers();
  }

  /** Likewise for the items whose parts are made up, and for the structs of their derivatives. */
  static String items(Inventory inventory, CTypeNames names) {
    Glue glue = new Glue(inventory);
    for (Inventory.Item item : inventory.items()) {
      List<Slot> parts = inventory.slotsOf(item.name(), slot -> !slot.isFound());
      String object = "(*(" + names.of(item.type().pointer()) + ")";
      if (!parts.isEmpty()) {
        glue.object(object + item.address(false) + ")", parts, VALUES);
      }
      if (!item.isWalked()
          && parts.stream()
              .anyMatch(
                  slot ->
                      slot.owner() instanceof Parameter.Struct
                          && (slot.independent() || slot.dependent()))) {
        glue.object(object + item.address(true) + ")", parts, DERIVATIVES);
      }
    }
    return glue.movers();
  }

  private String movers() {
    return HARNESS
        + "long polyad_span(void **, char **);\n"
        + counts
        + "void polyad_set_globals(void **%1$s, void **%2$s) {\n%3$s}\nvoid polyad_get_globals(void **%1$s, void **%2$s) {\n%4$s}\n"
            .formatted(VALUES, DERIVATIVES, before, after);
  }

  private void object(String symbol, List<Slot> parts, String table) {
    Slot first = parts.getFirst();
    if (!(first.owner() instanceof Parameter.Struct struct)) {
      bind(symbol, first, table);
    } else if (struct.byAddress() && !isArray(struct)) {
      point(symbol);
      members("(*" + symbol + ")", parts, table);
    } else {
      members(symbol, parts, table);
    }
  }

  /** The user's fill expressions, in which k and r hide sizes of those names. */
  static String fills(Map<Slot, String> fills, List<Slot> slots) {
    StringBuilder text = new StringBuilder("#include <math.h>\n#include <stdlib.h>\n");
    text.append(
        "double polyad_fill(int polyad_slot, long polyad_k, double polyad_r, const double *polyad_sizes) {\n");
    for (Slot size : slots.stream().filter(Slot::isSize).toList()) {
      size.identifier(slots)
          .ifPresent(
              name ->
                  text.append("  const long " + name + " = polyad_sizes[" + size.index() + "];\n"));
    }
    text.append("  { const long k = polyad_k; const double r = polyad_r;\n");
    fills.forEach(
        (slot, expr) ->
            text.append(lineMark("--fill " + slot.name()))
                .append("if (polyad_slot == " + slot.index() + ") return (" + expr + ");\n"));
    return text.append("  }\n  return 0;\n}\n").toString();
  }

  /** Makes the C compiler speak of what follows under a name that the user knows. */
  static String lineMark(String name) {
    return "#line 1 \"" + name.replaceAll("[\\\\\"?\\p{Cntrl}]", "_") + "\"\n";
  }

  private String caller(String name, String target, String function, List<String> arguments) {
    return HARNESS
        + counts
        + "void "
        + name
        + "(void **"
        + VALUES
        + ", void **"
        + DERIVATIVES
        + ", double *polyad_scalars) {\n"
        + before
        + "  "
        + target
        + function
        + "("
        + String.join(", ", arguments)
        + ");\n"
        + after
        + "}\n";
  }

  private String argument(SetUp.Link link) {
    return switch (link.kind()) {
      case ARGC -> "1";
      case ARGV -> "(char *[]){\"main\", 0}";
      case ADDRESS -> inventory.item(link.parameter()).orElseThrow().address(false);
      case SAME, OWN ->
          inventory
              .item(link.parameter())
              .map(item -> value(item, false))
              .orElseGet(
                  () ->
                      argument(
                          inventory.slotsOf(link.parameter(), any -> true).getFirst().owner(),
                          VALUES,
                          link.formal().pointers() > 0));
    };
  }

  private String value(Inventory.Item item, boolean derivative) {
    return "*("
        + (item.type() instanceof DataType.PointerTo
            ? "void *"
            : inventory.typeNames().of(item.type()) + " ")
        + "*)"
        + item.address(derivative);
  }

  private String argument(Parameter parameter, String table, boolean byAddress) {
    List<Slot> parts = inventory.slotsOf(parameter.name(), any -> true);
    Optional<Inventory.Item> held =
        inventory
            .item(parameter.name())
            .filter(
                item ->
                    item.isWalked()
                        || parts.stream()
                            .allMatch(slot -> slot.owner() instanceof Parameter.Struct));
    if (held.isPresent()) {
      boolean derivative = table.equals(DERIVATIVES);
      // Only a tangent takes a derivative by value, and only that of a number.
      boolean byValue =
          held.get().type() instanceof DataType.PointerTo
              || !derivative
              || !byAddress && held.get().type() instanceof DataType.Scalar;
      return byValue ? value(held.get(), derivative) : held.get().address(true);
    }
    if (!parts.isEmpty() && !(parts.getFirst().owner() instanceof Parameter.Struct)) {

      Slot slot = parts.getFirst();
      return (byAddress || !slot.variable().isScalar()
              ? ""
              : "*(" + spell(slot.variable().type()) + " *)")
          + table
          + "["
          + slot.index()
          + "]";
    }
    Parameter.Struct struct = (Parameter.Struct) parameter;
    // The union makes the struct writable, whichever of its members are const.
    String holder = table + "_" + struct.name().replace(':', '_');
    before.append(
        "  static union { "
            + struct.type()
            + " polyad_struct; char polyad_byte; } "
            + holder
            + ";\n");
    if (isArray(struct)) {
      before.append("  " + struct.type() + " *" + holder + "_array;\n");
      members(holder + "_array", parts, table);
      return holder + "_array";
    }
    members(holder + ".polyad_struct", parts, table);
    return (byAddress ? "&" : "") + holder + ".polyad_struct";
  }

  /** Binds the slots of a struct, or of an array of structs. */
  private void members(String whole, List<Slot> parts, String table) {
    Map<String, List<Slot>> arrays = new LinkedHashMap<>();
    for (Slot slot : parts) {
      Parameter.Member member = slot.member();
      if (!slot.isReal() && !table.equals(VALUES)) {
        continue;
      }
      pointAlong(whole, member.path());
      if (member.isInterleaved()) {
        arrays.computeIfAbsent(member.array(), key -> new ArrayList<>()).add(slot);
      } else {
        bind(whole + "." + member.path(), slot, table);
      }
    }
    arrays.forEach(
        (path, members) -> pack(path.isEmpty() ? whole : whole + "." + path, members, table));
  }

  /** Gives each pointer to a struct on the way to a member something to point to. */
  private void pointAlong(String whole, String path) {
    for (int end = path.indexOf("->"); end >= 0; end = path.indexOf("->", end + 1)) {
      point(whole + "." + path.substring(0, end));
    }
  }

  private void point(String pointer) {
    if (pointers.add(pointer)) {
      before.append(
          "  { static void *polyad_kept; if (!polyad_kept) polyad_kept = polyad_room(sizeof *%1$s); polyad_attach((void *)&%1$s, polyad_kept, 0, 1, 1); }\n"
              .formatted(pointer));
    }
  }

  private static boolean isArray(Parameter.Struct struct) {
    return struct.members().stream()
        .anyMatch(member -> member.path().startsWith(Parameter.Member.SUBSCRIPT));
  }

  /** Copies the slots of some members into their array of structs, and back. */
  private void pack(String array, List<Slot> members, String table) {
    String count = table + "_count" + members.getFirst().index();
    String list =
        members.stream()
            .map(slot -> slot.index() + ", " + widths(slot).stream().reduce(1L, (a, b) -> a * b))
            .collect(Collectors.joining(", "));
    counts.append("static long " + count + ";\n");
    before.append(
        "  %s = polyad_structs((void *)&%s, (const void *)&%2$s != (const void *)%2$s, sizeof *%2$s, %s, %d, (const long[]){%s});\n"
            .formatted(count, array, table, members.size(), list));
    for (Slot slot : members) {
      List<String> subscripts = new ArrayList<>();
      long width = 1;
      for (long extent : widths(slot).reversed()) {
        subscripts.addFirst("polyad_k / " + width + " % " + extent);
        width *= extent;
      }
      subscripts.addFirst("polyad_k / " + width);
      Parameter.Member member = slot.member();
      String type = spell(slot.variable().type());
      String element =
          "*(%s *)&%s"
              .formatted(
                  type,
                  Parameter.Member.element(
                      array + member.path().substring(member.array().length()), subscripts));
      String own = "((%s *)%s[%d])[polyad_k]".formatted(type, table, slot.index());
      String loop =
          "  for (long polyad_k = 0; polyad_k < " + count + " * " + width + "; polyad_k++) ";
      before.append(loop + element + " = " + own + ";\n");
      after.append(loop + own + " = " + element + ";\n");
    }
  }

  /** The extents within one struct, which C wants constant. */
  private static List<Long> widths(Slot member) {
    return member.variable().extents().stream()
        .skip(1)
        .map(extent -> extent.flatMap(size -> Constants.evaluate(size, Map.of())).orElseThrow())
        .toList();
  }

  /** A member is a pointer unless it is a scalar, or an array, whose address is its own value. */
  private void bind(String member, Slot slot, String table) {
    String isPointer =
        slot.variable().isScalar()
            ? "0"
            : "(const void *)&" + member + " != (const void *)" + member;
    String entry = table + "[" + slot.index() + "]";
    // A global array may be declared without its extent.
    boolean open =
        slot.symbol().filter(symbol -> !symbol.pointer()).isPresent()
            && slot.owner() instanceof Parameter.Plain
            && slot.variable().knownExtents().size() < slot.variable().rank();
    String size = open ? "polyad_span(&" + entry + ", &(char *){0})" : "sizeof " + member;
    String call =
        "  polyad_attach((void *)&" + member + ", " + entry + ", " + size + ", " + isPointer;
    before.append(call).append(", 1);\n");
    after.append(call).append(", 0);\n");
  }

  private static boolean isByAddress(Parameter parameter) {
    return switch (parameter) {
      case Parameter.Plain plain -> plain.byAddress();
      case Parameter.Struct struct -> struct.byAddress();
    };
  }

  static String spell(Type type) {
    return switch (type) {
      case BOOL -> "_Bool";
      case SCHAR -> "signed char";
      default ->
          type.name().toLowerCase(Locale.ROOT).replace('_', ' ').replaceFirst("^u", "unsigned ");
    };
  }
}
