package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.emit.text.CallerGuide;
import org.polyad.core.emit.text.Code;
import org.polyad.core.emit.text.Comments;
import org.polyad.core.emit.text.LineBreaker;
import org.polyad.core.emit.text.Names;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.usage.Usage;
import org.polyad.core.whole.Support;

/** Prints the derivative of a program that was not inlined, and its header. */
final class WholeFile {
  /** What C99 lacks, so that the system's headers declare it only on request. */
  private static final Pattern BEYOND_C99 =
      Pattern.compile(
          "[dlme]rand48|s?random|srand48|rand_r|strdup|strn?casecmp|aligned_alloc|valloc|clock_gettime|usleep"
              + "|fileno|fdopen|p(open|close)|f(seek|tell)o|getline|strn(len|dup)|strtok_r|(is|to)ascii|nanosleep|(local|gm)time_r|gethostname"
              + "|mk[sd]temp|(un)?setenv|stpcpy|strsep");

  private final Routine routine;
  private final WholeProgram program;
  private final Subprogram door;
  private final Map<Callee, String> callees = new HashMap<>();
  private final CUnit unit;
  private final WholeDialect dialect;
  private final WholeResidents residents;
  private final Code code = new Code();

  /** What the same code is written in. */
  enum Language {
    C,
    /** As nvcc takes it for the host. */
    CPLUSPLUS
  }

  /** The header, as far as it is known before the source. */
  record Header(String name, String preamble, String guide, String inC, String inCplusplus) {
    /**
     * @param ending of its guard
     * @param more follows the prototype
     */
    String text(String ending, List<CEmitter.Loan> loans, String more) {
      String lending =
          loans.stream()
              .map(loan -> "/* " + Comments.harmless(CEmitter.instruction(loan)) + " */\n\n")
              .collect(Collectors.joining());
      return CHeader.frame(name, ending, preamble, lending + guide, inC, inCplusplus, more);
    }
  }

  WholeFile(Routine routine) {
    this(routine, Language.C);
  }

  WholeFile(Routine routine, Language language) {
    this.routine = routine;
    this.program = routine.whole().orElseThrow();
    this.door = program.entry();
    CPreamble preamble = new CPreamble();
    List<DataType> signature =
        Stream.concat(door.result().stream(), door.parameters().stream()).map(Place::type).toList();
    Function<Callee, String> named =
        callee -> Objects.requireNonNull(callees.get(callee), callee.name());
    WholeDialect own =
        switch (language) {
          case C -> WholeDialect.forC(preamble, signature, PackedStructs.in(program), named);
          case CPLUSPLUS -> new CplusplusDialect(preamble, program, named);
        };
    Set<String> outer =
        new HashSet<>(
            Set.of(
                routine.procedure().name(), "memset", "memmove", "setjmp", "calloc", "offsetof"));
    called().stream()
        .filter(
            callee ->
                !callee.home().equals(Home.Generated.HELPER)
                    && (callee.isExported() || callee.nature() != Callee.Nature.DEFINED))
        .forEach(callee -> outer.add(callee.name()));
    program.residents().stream()
        .filter(resident -> resident.reach() == Resident.Reach.EXPORTED)
        .forEach(resident -> outer.add(resident.cell().name()));
    Map<String, Boolean> reserved = new HashMap<>();
    Names names =
        new Names(
            name ->
                reserved.computeIfAbsent(
                    name,
                    key ->
                        outer.contains(name)
                            || own.reserves(name)
                            || MathFunction.named(name)
                                .or(() -> MathFunction.named(name.replaceFirst("[fl]$", "")))
                                .isPresent()));
    names.open(List.of());
    this.dialect = own;
    this.unit = new CUnit(routine, new Usage(List.of()), names, preamble, own, code);
    this.residents =
        switch (language) {
          case C -> new WholeResidents(unit);
          case CPLUSPLUS -> new CplusplusResidents(unit);
        };
  }

  private Set<Callee> called() {
    Set<Callee> found = new LinkedHashSet<>();
    Stream.concat(
            program.subprograms().stream().map(Subprogram::body),
            program.residents().stream()
                .filter(resident -> resident.reach() == Resident.Reach.COPIED)
                .map(resident -> List.<Stmt>copyOf(resident.initial())))
        .forEach(block -> found.addAll(CallGraph.named(block)));
    return found;
  }

  String signature() {
    return head(CSignature.Form.PROTOTYPE, new IdentityHashMap<>());
  }

  Header header() {
    Map<Parameter, String> names = new IdentityHashMap<>();
    String inC = prototype(head(CSignature.Form.PROTOTYPE, names));
    String inCplusplus = prototype(head(CSignature.Form.CPLUSPLUS, names));
    String types = dialect.types.definitions();
    String preamble = unit.preamble() + types;
    unit.preamble().leaveToHeader();
    return new Header(
        routine.procedure().name(),
        preamble,
        new CallerGuide(routine, names::get).comment(),
        inC,
        inCplusplus);
  }

  CEmitter.Files files() {
    Header header = header();
    String source = source();
    return new CEmitter.Files(header.text("_H", loans(), ""), source, loans());
  }

  /** Once the code has been printed. */
  List<CEmitter.Loan> loans() {
    return residents.loans();
  }

  private static String prototype(String head) {
    return String.join("\n", LineBreaker.wrap("", head + ";"));
  }

  /** The function that callers see. Its parameters stay named until the next one is printed. */
  private String head(CSignature.Form form, Map<Parameter, String> names) {
    unit.names().open(List.of());
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    for (int at = 0; at < routine.roles().size(); at++) {
      Parameter parameter = routine.procedure().parameters().get(at);
      Place place = door.parameters().get(at + 1);
      names.put(parameter, WholeStatements.name(unit, place));
      list.add(declaration(place.type(), parameter, names.get(parameter), form));
    }
    unit.names().close();
    return dialect.types.declaration(
        door.result().map(Place::type).orElse(DataType.NOTHING),
        false,
        routine.procedure().name() + list);
  }

  /** C's callers see the first extent that the source declares, and C++ has only constant ones. */
  private String declaration(
      DataType type, Parameter parameter, String name, CSignature.Form form) {
    if (!(type instanceof DataType.PointerTo pointer) || form == CSignature.Form.DEFINITION) {
      return dialect.types.declaration(dialect.types.asParameter(type), false, name);
    }
    Optional<Expr> count =
        parameter instanceof Parameter.Plain plain && plain.variable().isDeclaredInC()
            ? plain.variable().extents().getFirst().filter(extent -> !Exprs.is(extent, 0))
            : Optional.empty();
    DataType declared = count.isPresent() ? new DataType.ArrayOf(pointer.target(), count) : type;
    return form == CSignature.Form.CPLUSPLUS
            && !declared.extents().stream().allMatch(IntConst.class::isInstance)
        ? dialect.types.declaration(
            new DataType.PointerTo(pointer.target().leaf(), pointer.readOnly()), false, name)
        : dialect.types.declaration(declared, count.isPresent() && pointer.readOnly(), name);
  }

  /** Prints all but the kernels and the types. The linkage starts the function that callers see. */
  private void print(String linkage) {
    Stream.of(CHelper.STRICT_MATH, CHelper.WIDE_LONG, CHelper.FAIL, CHelper.AS_WRITTEN, CHelper.RUN)
        .forEach(unit.preamble()::use);
    Set<Callee> called = called();
    Map<Callee, Subprogram> bodies = program.bodies();
    program
        .subprograms()
        .forEach(
            subprogram ->
                callees.put(
                    subprogram.callee(),
                    unit.names()
                        .fresh(
                            subprogram.name()
                                + (subprogram == door
                                    ? "_run"
                                    : subprogram.parameters().contains(Support.RUN.place())
                                        ? ""
                                        : "_copy"))));
    called.stream()
        .filter(
            callee -> !bodies.containsKey(callee) && !callee.home().equals(Home.Generated.HELPER))
        .forEach(this::declareOutside);
    residents.name(program.residents());
    List<Subprogram> order =
        new CallGraph(program).leavesFirst().stream().map(bodies::get).toList();
    Set<Callee> early = new HashSet<>(CallGraph.addressed(program));
    early.addAll(new CallGraph(program).recursive());
    order.stream()
        .filter(subprogram -> early.contains(subprogram.callee()))
        .forEach(subprogram -> within(subprogram, (head, views) -> code.line(head + ";")));
    code.blank();
    residents.declare(program.residents());
    order.forEach(this::define);
    wrapper(linkage);
  }

  /** The source for nvcc, which needs no header. It is given what prints the kernels. */
  String sourceInCuda(Function<CPreamble, String> kernels) {
    unit.preamble().use(CHelper.AS_WRITTEN_IN_CUDA);
    print("extern \"C\" ");
    String parts = kernels.apply(unit.preamble());
    String types = dialect.types.definitions();
    unit.preamble().cutTo(parts + code);
    return messages() + unit.preamble().inCuda() + parts + types + code;
  }

  private String messages() {
    return "#define POLYAD_SAY(text) "
        + CLiterals.string(routine.procedure().name() + ": ")
        + " text\n\n";
  }

  private String source() {
    CPreamble preamble = unit.preamble();
    preamble.use(CHelper.POINTER_PARAMETERS);
    print("");
    boolean besideHeaders =
        Stream.concat(door.result().stream(), door.parameters().stream())
            .anyMatch(
                place ->
                    place
                        .type()
                        .reaches(
                            type ->
                                type instanceof DataType.Aggregate aggregate
                                    && !aggregate.home().equals(Home.SOURCE)));
    String body =
        routine.kernels().stream()
                .map(kernel -> CEmitter.part(kernel, preamble, besideHeaders) + "\n")
                .collect(Collectors.joining())
            + code;
    String types = dialect.types.definitions();
    String name = routine.procedure().name();
    preamble.cutTo(body);
    return (called().stream().anyMatch(callee -> BEYOND_C99.matcher(callee.name()).matches())
            ? "#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE 1\n#endif\n"
            : "")
        + "#include \""
        + name
        + ".h\"\n\n"
        + messages()
        + preamble
        + types
        + body;
  }

  private void declareOutside(Callee callee) {
    if (program.offered().get(callee) instanceof Lender lender) {
      String symbol = residents.symbol(lender, callee.name());
      code.line(dialect.external() + "void (*const " + symbol + ")(void);");
      callees.put(callee, "((" + dialect.types.name(callee.type().pointer()) + ")" + symbol + ")");
      return;
    }
    boolean renamed = dialect.renames(callee.name(), callee.home());
    String name =
        renamed
            ? unit.names().fresh(callee.name() + "_own")
            : dialect.types.imported(callee.name(), callee.home());
    callees.put(callee, name);
    if (dialect.declares(callee.home())) {
      String declaration = dialect.types.declaration(callee.type(), false, name);
      // An empty list may be that of old C, whose calls have arguments all the same.
      code.line(
          (callee.nature() == Callee.Nature.DEFINED
                  ? declaration
                  : declaration.replace(name + "(void)", name + "()"))
              + (renamed ? CWords.label(callee.name()) : "")
              + ";");
    }
  }

  /**
   * @param print is given the head, and the lines that must start the body
   */
  private void within(Subprogram subprogram, BiConsumer<String, List<String>> print) {
    unit.names().open(subprogram.body());
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    List<String> views = new ArrayList<>();
    for (Place parameter : subprogram.parameters()) {
      String name = WholeStatements.name(unit, parameter);
      DataType passed = dialect.types.asParameter(parameter.type());
      String given = passed.equals(parameter.type()) ? name : unit.names().fresh(name + "_start");
      list.add(dialect.types.declaration(passed, false, given));
      if (!given.equals(name)) {
        views.add(
            dialect.types.declaration(parameter.type(), false, name)
                + " = ("
                + dialect.types.name(parameter.type())
                + ")"
                + given
                + ";");
      }
    }
    if (subprogram.callee().type().variadic()) {
      list.add("...");
    }
    print.accept(
        "static "
            + dialect.types.declaration(
                subprogram.result().map(Place::type).orElse(DataType.NOTHING),
                false,
                callees.get(subprogram.callee()) + list),
        views);
    unit.names().close();
  }

  private void define(Subprogram subprogram) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    code.blank();
    if (subprogram != door && subprogram.span().isKnown()) {
      code.comment(subprogram.span().file().shortName() + ", line " + subprogram.span().line());
    }
    within(
        subprogram,
        (head, views) -> {
          code.open(head);
          views.forEach(code::line);
          new WholeStatements(unit, subprogram).function(subprogram);
          code.close();
        });
  }

  /** POLYAD_FAIL may jump away, so it is called once all memory is freed. */
  private void wrapper(String linkage) {
    String run = unit.names().fresh("call");
    String result = unit.names().fresh("returned");
    String failure = unit.names().fresh("failure");
    Map<Parameter, String> names = new IdentityHashMap<>();
    code.blank();
    code.open(linkage + head(CSignature.Form.DEFINITION, names));
    code.line(
        "polyad_run *const "
            + run
            + " = "
            + dialect.fromVoid("polyad_run *")
            + "calloc(1, sizeof *"
            + run
            + ");");
    door.result()
        .ifPresent(
            value -> {
              code.line(dialect.types.declaration(value.type(), false, result) + ";");
              code.line("memset(&" + result + ", 0, sizeof " + result + ");");
            });
    code.open("if (" + run + ")");
    code.line(run + "->width = " + run + "->directions = 1;");
    if (routine.request().mode() == Request.Mode.HESSIAN) {
      code.line(run + "->adjoint = " + run + "->hessian = 1;");
    } else if (routine.request().mode() == Request.Mode.ADJOINT) {
      code.line(run + "->adjoint = 1;");
    }
    code.line(
        "if (!setjmp("
            + run
            + "->escape)) "
            + door.result().map(any -> result + " = ").orElse("")
            + callees.get(door.callee())
            + Stream.concat(
                    Stream.of(run), routine.procedure().parameters().stream().map(names::get))
                .collect(Collectors.joining(", ", "(", ");")));
    code.close();
    code.line("const char *const " + failure + " = polyad_end(" + run + ");");
    code.line("if (" + failure + ") POLYAD_FAIL(" + failure + ");");
    door.result().ifPresent(any -> code.line("return " + result + ";"));
    code.close();
  }
}
