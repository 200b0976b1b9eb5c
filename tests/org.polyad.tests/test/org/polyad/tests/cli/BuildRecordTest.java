package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.Options;
import org.polyad.Origin;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.tests.rig.Run;

/** What decided a derivative stays with it. */
class BuildRecordTest extends InBuild {
  private Run refresh(Object... words) {
    return Run.polyad("refresh", List.of(words), folder);
  }

  private void removeDatabase() throws IOException {
    Files.delete(folder.resolve("build/compile_commands.json"));
  }

  @Test
  void onlyWhatDecidedIsRecorded() {
    write("inc/order.h", "#ifndef ORDER_H\n#define ORDER_H\n#define ORDER LEVEL\n#endif\n");
    write(
        "m.c",
        "#include <order.h>\n"
            + "#if __GNUC__ >= 4\n#define NEW\n#endif\n"
            + choosing("ORDER == 2 && defined(NEW) && !defined(PLAIN)")
            + "const char *data(void) { return DATA; }\n");
    database("cc -O2 -DLEVEL=2 -DDATA=/home/someone -DUNUSED -I/opt -Iinc");
    diffWith(Polyad.create().withCompiler("gcc")).succeeds();
    assertEquals(
        List.of("m.c database:build/compile_commands.json -DLEVEL=2 -Iinc !PLAIN if:__GNUC__>=4"),
        records());
    Run.with(Polyad.create().withCompiler("clang"), "refresh", "--check", folder).succeeds();
  }

  @Test
  void aPrivateCopyThatChangesTheResultNeedsTheFlags() throws IOException {
    write(
        "m.c",
        """
        double f(double x) {
          double y = 3.5 * x;
        #pragma omp parallel private(y)
          y = 7.25 * x;
          return y;
        }
        """);
    assertContains(diff().exits(1).err(), "m.c:3:1: error", "whether OpenMP is on", "-fopenmp");
    diff("-U", "_OPENMP").succeeds();
    assertFactor("7.25");
    database("cc");
    diff().succeeds();
    assertFactor("7.25");
    database("cc -fopenmp");
    refresh().exits(1);
    diff().succeeds();
    assertFactor("3.5");
    removeDatabase();
    refresh("--check").succeeds();
  }

  @Test
  void aBuildFolderThatGoesChangesNothing() throws IOException {
    write("m.c", choosing("CUBIC"));
    database("cc -DCUBIC=1 -DLATER");
    diff().succeeds();
    removeDatabase();
    refresh("--check").succeeds();
    write("m.c", "\n" + choosing("CUBIC"));
    assertContains(refresh().succeeds().out(), "wrote");
    assertFactor("7.25");
    write("m.c", choosing("CUBIC && defined(LATER)"));
    assertContains(refresh().exits(1).err(), "m.c:2:22: error", "no longer tells");
  }

  @Test
  void aBuildFolderThatComesChangesNothing() {
    write("m.c", choosing("CUBIC"));
    diff().succeeds();
    database("cc -DCUBIC=1");
    refresh("--check").succeeds();
    diff().succeeds();
    assertFactor("7.25");
  }

  @Test
  void aBuildFolderThatComesBackDifferentIsAnError() {
    write("m.c", choosing("CUBIC"));
    database("cc -DCUBIC=1");
    diff().succeeds();
    for (String other : List.of("cc", "cc -DCUBIC=0", "cc -DCUBIC=1 -include math.h")) {
      database(other);
      assertContains(refresh().exits(1).err(), "has changed since", "polyad diff again");
      assertFactor("7.25");
    }
    database("cc -DCUBIC=1 -O3 -DOTHER");
    refresh("--check").succeeds();
  }

  @Test
  void aGeneratedHeaderThatGoesIsNotReplacedByAnother() throws IOException {
    Path header = write("build/generated/config.h", "#define CUBIC 1\n");
    write("defaults/config.h", "#define CUBIC 0\n");
    write("defaults/other.h", "\n");
    write("m.c", "#include <config.h>\n#include <other.h>\n" + choosing("CUBIC"));
    database("cc -Ibuild/generated -Idefaults");
    diff().succeeds();
    removeDatabase();
    Files.delete(header);
    Files.delete(header.getParent());
    assertContains(refresh().exits(1).err(), "generated, which is gone");
    assertFactor("7.25");
  }

  @Test
  void aFolderOfTheOptionsThatGoesIsAnError() throws IOException {
    Path header = write("build/config.h", "\n");
    write("m.c", choosing("__has_include(\"config.h\")"));
    diff("-I", header.getParent()).succeeds();
    Files.delete(header);
    Files.delete(header.getParent());
    assertContains(refresh().exits(1).err(), "build, which is gone");
    assertFactor("7.25");
  }

  @Test
  void theCodeSpeaksForOlderFilesBesideIt() {
    write("m.c", "double f(double a, double b) { return a * b * b; }\n");
    diff("--wrt", "a", "--python").succeeds();
    String olderHeader = read("f_b.h");
    diff("--wrt", "b").succeeds();
    String wanted = read("f_b.c") + read("f_b.h");
    assertOneLine(Run.polyad("refresh", folder.resolve("f_b.py")), "left from older choices");
    assertContains(refresh("--check").exits(1).err(), "f_b.py is left");
    Run.polyad("refresh", write("f_b.h", olderHeader)).succeeds();
    refresh().succeeds();
    assertEquals(wanted, read("f_b.c") + read("f_b.h"));
  }

  @Test
  void codeDoesNotCompileUnderAMacroThatContradictsIt() {
    write(
        "m.c",
        """
        #include <stdio.h>
        #include <assert.h>
        #ifdef TRACE
        #define LOG(...) do { fprintf(stderr, __VA_ARGS__); } while (0)
        #else
        #define LOG(...) ((void)0)
        #endif
        #ifndef POWER
        #define POWER 2
        #endif
        double f(double x) {
        #ifdef DEBUG
          printf("%g", x);
        #endif
        #ifndef NDEBUG
          for (int i = 0; i < 3; ++i) assert(x != i);
        #endif
          LOG("here");
        #ifdef DAMPED
          if (x > 1) x /= 2;
        #endif
          return POWER * x;
        }
        """);
    diff().succeeds();
    List<String> compile = List.of("gcc", "-std=c99", "-Wall", "-Wundef", "-fsyntax-only", "f_b.c");
    Run.program(folder, compile, "-DPOWER=2", "-DDEBUG", "-DNDEBUG", "-DTRACE").succeeds();
    assertContains(Run.program(folder, compile, "-DDAMPED").exits(1).err(), "without DAMPED");
    assertContains(Run.program(folder, compile, "-DPOWER=3").exits(1).err(), "read with POWER=2");
    diff("-DPOWER=2").succeeds();
    Run.program(folder, compile, "-DPOWER=3").succeeds();
  }

  @Test
  void aMacroThatSwitchesAFunctionOffIsNoMerePrint() {
    write(
        "m.c",
        """
        static void limit(double *u) { *u *= *u; }
        #ifdef NO_LIMITER
        #define limit(u) ((void)0)
        #endif
        double f(double x) { limit(&x); return x * x; }
        """);
    diff().succeeds();
    List<String> compile = List.of("gcc", "-fsyntax-only", "f_b.c");
    assertContains(
        Run.program(folder, compile, "-DNO_LIMITER").exits(1).err(), "without NO_LIMITER");
  }

  @Test
  void theOptionsOfABuildComeBackWhole() throws PolyadException {
    write("inc/a.h", "\n");
    write("m.c", choosing("defined(A) && !defined(B) && defined(__OPTIMIZE__)"));
    diff(
            "-UA",
            "-DA",
            "-DB",
            "-UB",
            "--object",
            "a b",
            "--cflags",
            "-O2 -include " + folder.resolve("inc/a.h"))
        .succeeds();
    assertFactor("7.25");
    assertFalse(read("f_b.c").contains(folder.toString()));
    Options options = Origin.read(folder.resolve("f_b.c")).orElseThrow().options();
    assertContains(
        options.toString(), "-D A=1 -U B --cflags -O2 --cflags -include" + folder, "--object a b");
    refresh("--check").succeeds();
  }

  @Test
  void filesOfTheFirstReleaseOpenAndRefresh() throws PolyadException {
    copy("released");
    List<String> names = List.of("loss_b.c", "loss_b.h", "loss_b.py", "slope.c", "slope.h");
    List<String> before = names.stream().map(this::choicesOf).toList();
    for (String name : names) {
      assertFalse(Origin.read(folder.resolve("gen/" + name)).orElseThrow().isEdited());
    }
    refresh().succeeds();
    assertEquals(before, names.stream().map(this::choicesOf).toList());
    assertContains(code(read("gen/loss_b.c")), "7.25");
    assertContains(code(read("gen/slope.c")), "3.5");
    assertContains(refresh("--check").succeeds().out(), "2 derivatives are up to date");
  }

  @Test
  void aFileWithoutARecordKeepsItsMeaningWhenItsDatabaseHasGone() throws IOException {
    copy("unrecorded");
    String before = read("cubic_b.c");
    assertContains(
        Run.polyad("refresh", folder.resolve("cubic_b.c")).exits(1).err(),
        "m.c:1:1: error: cannot tell whether your build defines CUBIC");
    assertEquals(before, read("cubic_b.c"));
    assertEquals("", Run.polyad("refresh", folder.resolve("square_b.c")).succeeds().err());
    assertContains(read("square_b.c"), " * build: m.c !CUBIC");
    database("cc -DCUBIC=1");
    refresh().succeeds();
    assertContains(read("cubic_b.c"), "-DCUBIC=1", "x[i] * x[i] * x[i]");
    removeDatabase();
    refresh("--check").succeeds();
  }

  private String choicesOf(String name) {
    return read("gen/" + name).lines().skip(1).limit(2).toList().toString();
  }
}
