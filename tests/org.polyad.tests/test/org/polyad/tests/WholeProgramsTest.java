package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Callers;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Programs that are not inlined agree with finite differences. The cases are in whole/. */
class WholeProgramsTest {
  static final Path CASES = Places.TESTS.resolve("whole");
  static final Pattern CASE = Pattern.compile("^double (\\w+)\\((\\w+) \\*x\\)", Pattern.MULTILINE);
  private static final List<String> STRICT = List.of("-pedantic", "-Wall", "-Wextra", "-Werror");
  static final List<String> LIBRARIES =
      List.of("-Wl,--as-needed", "-llapacke", "-lopenblas", "-lm");

  /** These cases reach helpers that must know of directions and planes. */
  private static final String OWN_HELPERS = "messages_of_several_types|growing|tagged";

  private static final Pattern NO_PATTERN =
      Pattern.compile("the pattern of this call|cannot be taken back");

  private static final String INLINING = "polyad.inlining";
  private static final String AS_IT_WAS = System.getProperty(INLINING, "on");

  /** The files of cases, each with its options for adjoints. */
  static final List<String> REQUESTS =
      List.of(
          "calls",
          "heap",
          "statics",
          "scratch",
          "effects",
          "callers",
          "idioms",
          "jumps",
          "libraries",
          "old",
          "dialects --checkpoints=2",
          "nests",
          "cleared",
          "mixtures --checkpoints=2",
          "only_c",
          "packed",
          "grids",
          "steps --checkpoints=3",
          "ruled --checkpoints=2");

  @TempDir Path folder;

  @BeforeAll
  static void switchInliningOff() {
    System.setProperty(INLINING, "off");
  }

  @AfterAll
  static void restoreInlining() {
    System.setProperty(INLINING, AS_IT_WAS);
  }

  @TestFactory
  Stream<DynamicTest> programs() {
    return REQUESTS.stream()
        .filter(Pattern.compile(System.getProperty("polyad.kernels", "")).asPredicate())
        .map(name -> DynamicTest.dynamicTest(name, () -> check(name)));
  }

  @Test
  void choicesOverlapsAndASecondSource() {
    Path model =
        Places.write(
            folder.resolve("chosen_model.c"), Places.read(CASES.resolve("chosen_model.c")));
    Callers callers = new Callers(CASES, folder.resolve("out"));
    String globals = " --wrt t,field,history,limits.high --of history";
    callers.derive(
        "chosen.c",
        "weight --wrt i.mass,gravity --of return",
        "weight --mode tangent --wrt i.at --of return",
        "observe" + globals,
        "observe --mode tangent" + globals,
        "widen",
        "widen --mode tangent",
        "shift",
        "shift --mode tangent",
        "advance",
        "advance --mode tangent",
        "apply --wrt t --of return",
        "make",
        "peek --wrt x,field --of return",
        "spring --wrt t --of return -I " + CASES + " " + model);
    callers.run("chosen", "gcc", "-fsanitize=address");
    Run.polyad("refresh", "--check", folder).succeeds();
    Places.write(model, Places.read(model).replace("made * ", "made * made * "));
    Run.polyad("refresh", "--check", folder).exits(1);
    Run.polyad("refresh", folder).succeeds();
    Run.polyad("refresh", "--check", folder).succeeds();
  }

  @Test
  void otherModesAndCheckpoints() {
    Callers callers = new Callers(CASES, folder);
    String all = " --vector --wrt m,dt,rows,gain --of m.u,return";
    callers.derive(
        "modes.c",
        "evolve" + all,
        "evolve --mode tangent" + all,
        "evolve --mode jacobian --wrt m.u,dt --of m.u,return --extent m.u=m.n",
        "total --mode jacobian --wrt x,y,s,gain --of return --extent x=n --extent y=n",
        "evolve --mode hessian --vector --wrt m.u,m.rate,dt --of return",
        "ring --mode jacobian --sparse --wrt x --of y --extent x=n --extent y=n",
        "many_terms --wrt w,a,b --of return",
        "flipped",
        "overwritten --mode tangent",
        "halved",
        "toggled",
        "regrown",
        "boxed --mode tangent",
        "exchanged",
        "chain --mode hessian",
        "radius --mode hessian",
        "run_long --checkpoints 20");
    callers.run("modes", "gcc", "-O1");
    assertTrue(
        callers
            .diff("modes.c", "chain --vector")
            .exits(1)
            .err()
            .contains("p.w is among linked data"));
  }

  @Test
  void aLoopWithCallsStaysParallel() {
    Run.polyad("diff", CASES.resolve("nests.c"), "--function=through_a_record", "-o", folder)
        .succeeds();
    assertTrue(
        Pattern.compile(
                "static void through_a_record_line17_b\\((?:(?!\\n}).)*omp parallel",
                Pattern.DOTALL)
            .matcher(Places.read(folder.resolve("through_a_record_b.c")))
            .find());
  }

  @Test
  void aLoopThatEveryCallerKeepsShortIsNoKernel() {
    Run.polyad("diff", CASES.resolve("nests.c"), "--function=rows_and_beyond", "-o", folder)
        .succeeds();
    String code = Places.read(folder.resolve("rows_and_beyond_b.c"));
    assertTrue(code.contains("spread_line"));
    assertFalse(code.contains("scale_line"));
  }

  /** A case that is refused leaves the others to be run. */
  private void check(String request) throws IOException {
    String name = request.split(" ")[0];
    List<String> options = Stream.of(request.split(" ")).skip(1).toList();
    Path source = CASES.resolve(name + ".c");
    Path out = Files.createDirectory(folder.resolve(name));
    List<Executable> checks = new ArrayList<>();
    List<MatchResult> derived = new ArrayList<>();
    List<MatchResult> wide = new ArrayList<>();
    List<MatchResult> sparse = new ArrayList<>();
    // A Hessian is refused at a library's routine, and fails at a singular point.
    List<MatchResult> curved = new ArrayList<>();
    for (MatchResult one : CASE.matcher(Files.readString(source)).results().toList()) {
      List<Object> words = List.of("diff", source, "--function", one.group(1), "-o", out);
      Run adjoint = Run.polyad(words, options);
      checks.add(() -> assertFalse(adjoint.err().contains("snapshots"), adjoint::toString));
      checks.add(adjoint::succeeds);
      if (adjoint.status() == 0) {
        checks.add(Run.polyad(words, "--mode=tangent")::succeeds);
        derived.add(one);
        if ("double".equals(one.group(2))
            && !one.group(1).contains("pragma")
            && (derived.size() % 5 == 1
                || one.group(1).matches(OWN_HELPERS)
                || Boolean.getBoolean("polyad.everyMode"))) {
          checks.add(Run.polyad(words, options, "--vector")::succeeds);
          checks.add(Run.polyad(words, "--vector", "--mode=tangent")::succeeds);
          checks.add(Run.polyad(words, "--mode=jacobian", "--extent=x=12")::succeeds);
          wide.add(one);
          Run rows = Run.polyad(words, "--mode=jacobian", "--sparse", "--extent=x=12");
          if (rows.status() == 0) {
            sparse.add(one);
          } else {
            checks.add(() -> assertTrue(NO_PATTERN.matcher(rows.err()).find(), rows::toString));
          }
          if (!"ruled".equals(name) && !one.group(1).contains("discarded")) {
            checks.add(Run.polyad(words, "--mode=hessian")::succeeds);
            checks.add(Run.polyad(words, "--mode=hessian", "--vector")::succeeds);
            curved.add(one);
          }
        }
      }
    }
    checks.add(() -> assertFalse(derived.isEmpty()));
    Places.write(out.resolve("cases.h"), table(name, derived, wide, sparse, curved));
    List<String> code =
        Stream.of(
                (each(derived, "%1$s_b.c %1$s_d.c ")
                        + each(wide, "%1$s_bv.c %1$s_dv.c %1$s_j.c ")
                        + each(sparse, "%s_js.c ")
                        + each(curved, "%1$s_h.c %1$s_hv.c "))
                    .split(" "))
            .toList();
    List<Object> includes = List.of("-I.", "-I", CASES);
    List<String> headers = code.stream().map(file -> file.replace(".c", ".h")).toList();
    checks.add(
        Run.program(out, "clang", includes, STRICT, "-std=c99", "-fsyntax-only", code)::succeeds);
    if (!"only_c".equals(name)) {
      checks.add(
          Run.program(out, "g++", includes, STRICT, "-xc++", "-fsyntax-only", headers)::succeeds);
    }
    List<Object> gcc = List.of("gcc", "-g", "-fsanitize=address", "-fopenmp", includes);
    checks.add(Run.program(out, gcc, STRICT, "-std=c99", "-c", code)::succeeds);
    Path original = original(out, source);
    List<String> objects = code.stream().map(file -> file.replace(".c", ".o")).toList();
    checks.add(
        Run.program(out, gcc, "-w", objects, original, CASES.resolve("driver.c"), LIBRARIES)
            ::succeeds);
    checks.add(
        Run.program(out, Map.of("OPENBLAS_NUM_THREADS", "1"), "timeout", "300", "./a.out")
            ::succeeds);
    assertAll(checks);
  }

  /** Any file that stands in for the source lends all its statics. */
  static Path original(Path out, Path source) {
    return Places.below(out).stream()
        .filter(file -> file.toString().endsWith("_b_" + source.getFileName()))
        .findFirst()
        .orElse(source);
  }

  /** What driver.c is told of the cases. */
  static String table(
      String name,
      List<MatchResult> cases,
      List<MatchResult> wide,
      List<MatchResult> sparse,
      List<MatchResult> curved) {
    return (Files.exists(CASES.resolve(name + "_packing.h"))
            ? "#include \"" + name + "_packing.h\"\n"
            : "")
        + each(cases, "#include \"%1$s_b.h\"\n#include \"%1$s_d.h\"\ndouble %1$s(%2$s *);\n")
        + "#define CASES"
        + each(cases, " CASE(%s, %s)")
        + "\n"
        + each(wide, "#include \"%1$s_bv.h\"\n#include \"%1$s_dv.h\"\n#include \"%1$s_j.h\"\n")
        + "#define WIDE_CASES"
        + each(wide, " WIDE(%s)")
        + "\n"
        + each(sparse, "#include \"%s_js.h\"\n")
        + "#define SPARSE_CASES"
        + each(sparse, " SPARSE(%s)")
        + "\n"
        + each(curved, "#include \"%1$s_h.h\"\n#include \"%1$s_hv.h\"\n")
        + "#define CURVED_CASES"
        + each(curved, " CURVED(%s)")
        + "\n";
  }

  private static String each(List<MatchResult> cases, String format) {
    return cases.stream()
        .map(one -> format.formatted(one.group(1), one.group(2)))
        .collect(Collectors.joining());
  }
}
