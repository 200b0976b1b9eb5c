package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.Polyad;
import org.polyad.tests.rig.Run;

/** Holds Polyad's reading of a source against that of gcc and clang. */
class AsTheCompilerReadsTest extends InBuild {
  private static final String FLAGS =
      "-Wp,-DHANDED=2 -DHANDED=1 -iquote quoted -I system -Ifirst -I second -isystem system -idirafter late"
          + " -include forced.h -imacros macros.h -DFROM_FLAG=3 @flags.rsp -UWITHDRAWN";

  private static final String COMPARISON =
      """
      #include <stdio.h>
      void tricky(double, double *), tricky_p(double, double *);
      int main(void) {
        static double compiler[4000], polyad[4000];
        int taken = 0;
        tricky(1, compiler);
        tricky_p(1, polyad);
        for (int i = 0; i < 4000; i++) {
          taken += compiler[i] != 0;
          if (compiler[i] != polyad[i]) printf("line %d: %g, not %g\\n", i, polyad[i], compiler[i]);
        }
        return taken < 20;
      }
      """;

  private static final List<String> OPERANDS =
      List.of(
          ("0 1 2 7 63 010 0x10 1u 0U 3ul 'a' '\\0' 2147483648 0xffffffff 9223372036854775807"
                  + " 0xffffffffffffffff 18446744073709551615u UINT_MAX LONG_MIN SIZE_MAX INT_MIN"
                  + " ABSENT defined(INT_MAX) __SIZEOF_INT__")
              .split(" "));
  private static final List<String> OPERATORS =
      List.of("+ - * & | ^ < > <= >= == != && ||".split(" "));

  @ParameterizedTest
  @CsvSource({"gcc, -std=c11 -O2 -DNDEBUG", "clang, -fopenmp -msse4.2"})
  void trickyDirectivesAgreeAndNeedNeitherDatabaseNorCompilerAgain(String compiler, String dialect)
      throws IOException {
    copy("preprocessor");
    String flags = dialect + " " + FLAGS;
    write(
        "compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"tricky.c\", \"command\": \"cc " + flags + "\"}]");
    assertAgrees(compiler, flags);
    Files.delete(folder.resolve("compile_commands.json"));
    assertContains(
        Run.with(NO_COMPILER, "refresh", "--check", folder).succeeds().out(), "up to date");
  }

  @Test
  void randomConditionsAgree() {
    Random random = new Random(13);
    StringBuilder source =
        new StringBuilder(
            "#include <limits.h>\n#include <stdint.h>\nvoid tricky(double x, double *y) {\n");
    for (int i = 0; i < 300; i++) {
      source.append("#if %s\n  y[__LINE__] = x;\n#endif\n".formatted(expression(random, 4)));
    }
    write("tricky.c", source + "}\n");
    assertAgrees("gcc", "-O0");
  }

  private static String expression(Random random, int depth) {
    if (depth == 0) {
      return OPERANDS.get(random.nextInt(OPERANDS.size()));
    }
    String left = expression(random, depth - 1);
    String right = expression(random, random.nextInt(depth));
    return switch (random.nextInt(9)) {
      case 0 -> "-~!+".charAt(random.nextInt(4)) + " " + left;
      case 1 -> "(" + left + " ? " + right + " : " + expression(random, 0) + ")";
      case 2 -> "(" + left + ") " + "/%".charAt(random.nextInt(2)) + " ((" + right + ") | 2)";
      case 3 ->
          "((" + left + ") " + (random.nextBoolean() ? "<<" : ">>") + random.nextInt(64) + ")";
      case 4 -> "(" + left + ")";
      default -> left + " " + OPERATORS.get(random.nextInt(OPERATORS.size())) + " " + right;
    };
  }

  private void assertAgrees(String compiler, String flags) {
    Run.with(
            Polyad.create().withCompiler(compiler),
            "diff",
            folder.resolve("tricky.c"),
            "--mode",
            "primal",
            "--target",
            "c")
        .succeeds();
    write("main.c", COMPARISON);
    Run.program(folder, compiler, List.of(flags.split(" ")), "-w", "-c", "tricky.c").succeeds();
    Run.program(folder, "gcc", "main.c", "tricky.o", "tricky_p.c", "-lm").succeeds();
    assertEquals("", Run.program(folder, folder.resolve("a.out")).succeeds().out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '#include <nowhere.h>' | defined(CUBIC)    | cc                | <nowhere.h>, which was not found
          ''                     | defined(_OPENMP)  |                   | nothing names them
          ''                     | defined(__AVX2__) |                   | nothing names them
          ''                     | defined(__clang__)| clang             | the build uses clang
          ''                     | defined(__arm__)  | arm-none-eabi-gcc | the build uses arm-none-eabi-gcc
          """)
  void aTestThatNothingDecidesIsAnError(
      String first, String condition, String command, String says) {
    write("m.c", first + "\n" + choosing(condition));
    if (command != null) {
      database(command);
    }
    Polyad gcc = Polyad.create().withCompiler("gcc");
    assertContains(diffWith(gcc).exits(1).err(), "m.c:3:13: error: cannot tell", says);
    diffWith(gcc, "-U", condition.replaceAll("defined|\\W", "")).succeeds();
    assertFactor("3.5");
  }

  @Test
  void anotherVersionOfTheCompilerDoesNotAnswerForItsVersion() {
    Polyad gcc = Polyad.create().withCompiler("gcc");
    database("gcc-3.4");
    write("m.c", choosing("__GNUC__ >= 4"));
    assertContains(diffWith(gcc).exits(1).err(), "m.c:2:5: error", "the value of __GNUC__");
    write("m.c", choosing("defined(__GNUC__)"));
    diffWith(gcc).succeeds();
    assertFactor("7.25");
  }

  @Test
  void onlyTestsThatTheFunctionDependsOnNeedAnAnswer() {
    String unrelated =
        """
        #include <math.h>
        #include <nowhere.h>
        #ifdef _OPENMP
        #include <omp.h>
        #endif
        #ifndef M_PI
        #define M_PI 3.14159265358979323846
        #endif
        #if __GNUC__ < 3
        #error too old
        #endif
        double f(double x) { return 3.5 * x + M_PI; }
        int main(void) {
          double x = 1;
        #ifdef DEBUG
          x = f(x);
        #endif
        }
        """;
    write("m.c", unrelated);
    diffWith(NO_COMPILER).succeeds();
    assertEquals(List.of(), records());
    write("m.c", "#ifdef __GNUC__\n#define double float\n#endif\n" + unrelated);
    assertContains(diffWith(NO_COMPILER).exits(1).err(), "m.c:1:8: error", "cannot be started");
    write("body.h", "#ifdef __GNUC__\n  x = 2 * x;\n#endif\n");
    write("m.c", "double f(double x) {\n#include \"body.h\"\n  return x;\n}\n");
    assertContains(diffWith(NO_COMPILER).exits(1).err(), "body.h:1:8: error");
  }

  @Test
  void aGuardThatIsNamedAfterItsHeaderNeedNotEncloseAllOfIt() {
    write(
        "gain.h",
        """
        #include <math.h>
        #ifndef MY_GAIN_H
        #define MY_GAIN_H
        static const double gain = 3.5;
        #endif
        """);
    write(
        "m.c",
        """
        #include <nowhere.h>
        #include "gain.h"
        #include "gain.h"
        double f(double x) { return gain * x; }
        """);
    diff().succeeds();
    assertContains(read("f_b.c"), "3.5");
    assertFalse(read("f_b.c").contains("MY_GAIN_H"));
  }

  @Test
  void aHeaderOfTheSystemThatChangesTheProgramsMacrosIsRefused() {
    write(
        "m.c",
        "#include <sys/sysmacros.h>\nint major(int);\ndouble f(int m, double x) { return major(m) * x; }\n");
    assertContains(diff().exits(1).err(), "major is a macro of a header");
    write(
        "m.c",
        "#define DT_DIR 9\n#include <dirent.h>\ndouble f(double x) { return DT_DIR * x; }\n");
    assertContains(diff().exits(1).err(), "m.c:2:1: error", "<dirent.h> changes it");
  }

  @Test
  void mathHOverridesTheProgramsConstantUnlessItHidesItsOwn() {
    write("m.c", "#define M_PI 3.5\n#include <math.h>\ndouble f(double x) { return M_PI * x; }\n");
    diff().succeeds();
    assertContains(read("f_b.c"), "3.14159");
    diff("--cflags=-std=c99").succeeds();
    assertFactor("3.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -funsigned-char             | char c = 200; return c * x;               | signed char c = 100; return c * x;
          -m32                        | long n = 1; return (n << 40) * x;         | int n = 2; return n * x;
          -fshort-enums               | enum e { A } a = 300; return a * x;       | enum { A = 300 }; return A * x;
          -fwrapv                     | int s = 7; s *= 1103515245; return s * x; | for (int i = 0; i < 4; i++) x *= x; return x;
          -fsingle-precision-constant | return 0.1 * x;                           |
          """)
  void whatAFlagGivesAnotherMeaningIsRefused(String flag, String refused, String accepted) {
    database("cc " + flag);
    write("m.c", "\ndouble f(double x) { " + refused + " }\n");
    assertContains(diff().exits(1).err(), "m.c:2:", "under " + flag);
    if (accepted != null) {
      write("m.c", "double f(double x) { " + accepted + " }\n");
      diff().succeeds();
    }
  }

  @Test
  void limitsThatAFlagOrATargetChangesAreRefused() {
    write("m.c", "#include <limits.h>\n" + choosing("CHAR_MIN < 0"));
    assertContains(diff("--cflags=-funsigned-char").exits(1).err(), "char is unsigned");
    Polyad arm = Polyad.create().withCompiler("clang --target=aarch64-linux-gnu");
    assertContains(diffWith(arm).exits(1).err(), "char is unsigned");
  }

  @Test
  void pragmasAreFollowedUnlessTheBuildLacksOpenMp() {
    write(
        "m.c",
        """
        #ifdef _OPENMP
        #define DO(words) _Pragma(#words)
        #else
        #define DO(words)
        #endif
        void f(int n, const int *k, const double *x, double *y) {
          DO(omp parallel for)
          for (int i = 0; i < n; i++) y[k[i]] = x[i] * x[i];
        }
        """);
    String source = folder.resolve("m.c").toString();
    assertFalse(
        Run.polyad("explain", source)
            .succeeds()
            .out()
            .matches("(?s).*line 8 +for i +sequential.*"));
    database("cc");
    assertTrue(
        Run.polyad("explain", source)
            .succeeds()
            .out()
            .matches("(?s).*line 8 +for i +sequential.*"));
  }

  @Test
  void aTapenadeCommentThatIsLeftOutHasNoEffect() {
    write(
        "m.c",
        """
        double f(double x) {
          double u = 1;
        #ifdef STEADY
          /* $AD FP-LOOP u */
        #endif
          for (int step = 0; step < 3; step++) u = u + 1e-4 * (x - u);
          return u;
        }
        """);
    Run.polyad("check", folder.resolve("m.c")).succeeds();
  }

  @Test
  void nothingThatADatabaseNamesIsRun() {
    assertTrue(write("tool", "#!/bin/sh\ntouch \"$0.ran\"\n").toFile().setExecutable(true));
    String tool = folder.resolve("tool").toString();
    database(
        "%s -wrapper %1$s -B %1$s -fplugin=%1$s -MD -MF %1$s.ran -Wp,-MD,%1$s.ran".formatted(tool));
    write("m.c", choosing("defined(__GNUC__)"));
    diff().succeeds();
    Run.polyad("check", folder.resolve("m.c")).succeeds();
    assertFactor("7.25");
    assertFalse(Files.exists(folder.resolve("tool.ran")));
  }

  @Test
  void eachSourceHasItsOwnFlagsAlsoInTheCheck() {
    write("m.c", "double g(double);\ndouble f(double x) { return GAIN * g(x); }\n");
    write(
        "g.c",
        choosing("GAIN == 2 && __STDC_VERSION__ == 199901L && !defined(__OPTIMIZE__)")
            .replace("f(", "g("));
    write(
        "compile_commands.json",
        """
        [{"directory": ".", "file": "m.c", "command": "cc -DGAIN=5"},
         {"directory": ".", "file": "g.c", "arguments": ["cc", "-DGAIN=2", "-std=c99"]}]
        """);
    diff(folder.resolve("g.c")).succeeds();
    assertFactor("7.25");
    Run.polyad("check", folder.resolve("m.c"), folder.resolve("g.c")).succeeds();
  }

  @Test
  void aForcedHeaderIsNoPartOfTheSource() {
    write(
        "early.h", "struct pair { double v[2]; };\ninline double other(double x) { return x; }\n");
    write("m.c", "double f(struct pair *s) { return s->v[0] * s->v[1]; }\n");
    database("cc -include early.h");
    Run.polyad("check", folder.resolve("m.c")).succeeds();
  }

  @Test
  void entriesThatDisagreeAreAnError() {
    database("cc -DCUBIC -o shared/m.o", "cc -o static/m.o");
    write("m.c", choosing("defined(CUBIC)"));
    assertContains(diff().exits(1).err(), "m.c:2:1: error", "--object");
    diff("--object", "shared/").succeeds();
    assertFactor("7.25");
    write(
        "m.c",
        "#ifdef CUBIC\n#define API extern\n#else\n#define API\n#endif\nAPI " + choosing("0"));
    diff().succeeds();
  }

  @Test
  void theEnvironmentNamesFoldersAndFlagsAndTheCommentKeepsThem() {
    write("inc/scheme.h", "#define CUBIC 1\n");
    write("m.c", "#include <scheme.h>\n" + choosing("CUBIC && ORDER == 4"));
    spawn(Map.of("CPATH", "inc", "CC", "gcc -DORDER=4"), "diff", "m.c").succeeds();
    assertFactor("7.25");
    assertEquals(List.of("m.c env:-DORDER=4 env:-Iinc"), records());
    Run.polyad("refresh", "--check", folder).succeeds();
  }
}
