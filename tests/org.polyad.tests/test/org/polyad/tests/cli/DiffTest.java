package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

class DiffTest extends InFolder {
  private static final String EVERY_KIND =
      "double f(int n, double s, const double *x, double *y) { y[0] = s * x[n]; return y[0]; }";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --mode adjoint | f_b | double f_b(int n, double s, double *sb, const double *x, double *xb, double *y, double *yb, double fb);
          --mode tangent | f_d | double f_d(int n, double s, double sd, const double *x, const double *xd, double *y, double *yd, double *f);
          --mode primal | f_p | double f_p(int n, double s, const double *x, double *y);
          --wrt=x --of=y --extent=x=n+1 --name slope | slope | double slope(int n, double s, const double *x, double *xb, double *y, double *yb);
          --wrt s --of y,return --gradient-only | f_b | void f_b(int n, double s, double *sb, const double *x, double *y, double *yb, double fb);
          """)
  void optionsDecideTheNamesAndTheSignature(String options, String name, String signature) {
    Run.polyad("diff", write("a.c", EVERY_KIND), List.of(options.split(" "))).succeeds();
    assertFiles("a.c", name + ".c", name + ".h");
    assertContains(read(name + ".h").replaceAll("\\s+", " "), signature);
  }

  @Test
  void aMainFunctionIsNoCandidate() {
    Run.polyad("diff", write("f.c", SQUARE_C + "int main(void) { return 0; }")).succeeds();
    assertFiles("f.c", "square_b.c", "square_b.h");
  }

  @Test
  void aFileAfterDashOIsWrongUsage() {
    Run run = Run.polyad("diff", write("f.c", SQUARE_C), "-o", folder.resolve("f_b.c"));
    assertContains(run.exits(2).err(), "-o takes a folder");
    assertFiles("f.c");
  }

  @Test
  void plainCHasNoOpenMp() {
    Path source = write("square.loop", SQUARE_LOOP);
    Run.polyad("diff", source).succeeds();
    assertContains(read("square_b.c"), "omp parallel");
    Run.polyad("diff", source, "--target", "c").succeeds();
    assertFalse(code(read("square_b.c")).matches("(?s).*(\\bomp|OPENMP).*"));
  }

  @Test
  void tilesAndGathersCanBeTurnedOff() {
    Path sweep = Places.KERNELS.resolve("speed/relax2d.c");
    Run.polyad("diff", sweep, "-o", folder).succeeds();
    assertContains(read("relax2d_b.c"), "POLYAD_TILE");
    Run.polyad("diff", sweep, "-o", folder, "--no-tile").succeeds();
    assertFalse(read("relax2d_b.c").contains("POLYAD_TILE"));
    Path stencil = Places.KERNELS.resolve("papers/three_point.c");
    Run.polyad("diff", stencil, "-o", folder, "--strategy", "scatter").succeeds();
    assertContains(read("three_point_b.c"), "omp atomic");
    Run.polyad("check", stencil, "--strategy", "scatter").succeeds();
  }

  @Test
  void theSameInputGivesTheSameBytesWhereverItIs() {
    Run.polyad(
            "diff",
            write("here/src/square.c", SQUARE_C),
            "-o",
            folder.resolve("here/gen"),
            "-I",
            folder.resolve("here"))
        .succeeds();
    write("src/square.c", SQUARE_C);
    Run run = spawn(Map.of(), "diff", "-I.", "src/square.c", "-o", "gen").succeeds();
    assertEquals(new Run(0, "wrote gen/square_b.c\nwrote gen/square_b.h\n", ""), run);
    assertEquals(read("here/gen/square_b.c"), read("gen/square_b.c"));
    assertEquals(read("here/gen/square_b.h"), read("gen/square_b.h"));
    assertContains(read("gen/square_b.c"), " * source: ../src/square.c\n", "--function square");
  }

  @Test
  void anErrorShowsItsLineAndACaretAndKeepsTheOldFiles() {
    Path source = write("square.c", SQUARE_C);
    Run.polyad("diff", source).succeeds();
    String before = read("square_b.c");
    write("square.c", SQUARE_C.replace("return sum", "return sun"));
    List<String> lines = Run.polyad("diff", source).exits(1).err().lines().toList();
    assertTrue(lines.getFirst().startsWith(source + ":5:10: error: "), lines::toString);
    assertEquals(List.of("  return sun;", "         ^"), lines.subList(1, 3));
    assertEquals(before, read("square_b.c"));
  }

  @Test
  void itReplacesItsOwnFilesEvenAfterGitChangedTheLineEndings() {
    Path source = write("square.c", SQUARE_C);
    Run.polyad("diff", source).succeeds();
    write("square_b.c", read("square_b.c").replace("\n", "\r\n"));
    Run.polyad("diff", source, "--gradient-only").succeeds();
    assertContains(read("square_b.c"), "void square_b");
  }

  @ParameterizedTest
  @CsvSource({"square_b.c, square_b.h", "square_b.h, square_b.c"})
  void anEditedFileProtectsBothFiles(String edited, String other) {
    Path source = write("square.c", SQUARE_C);
    Run.polyad("diff", source).succeeds();
    String mine = read(edited) + "/* mine */\n";
    String untouched = read(other);
    write(edited, mine);
    assertOneLine(Run.polyad("diff", source, "--gradient-only"), edited, "edited", "--force");
    assertEquals(List.of(mine, untouched), List.of(read(edited), read(other)));
    Run.polyad("diff", source, "--force").succeeds();
    assertFalse(read(edited).contains("mine"));
    assertFiles("square.c", "square_b.c", "square_b.h");
  }

  @Test
  void somebodyElsesFileIsKept() {
    write("square_b.h", "mine");
    assertOneLine(Run.polyad("diff", write("square.c", SQUARE_C)), "did not write", "--force");
    assertEquals("mine", read("square_b.h"));
    assertFiles("square.c", "square_b.h");
  }

  @Test
  void notEvenForceReplacesTheSource() {
    assertOneLine(Run.polyad("diff", write("a.c", SQUARE_C), "--name", "a", "--force"), "source");
    assertEquals(SQUARE_C, read("a.c"));
  }

  @Test
  void aFailureAtTheSecondFileUndoesTheFirst() throws IOException {
    write("square_b.c", "mine");
    Files.createDirectory(folder.resolve("square_b.h"));
    assertOneLine(Run.polyad("diff", write("square.c", SQUARE_C), "--force"), "cannot write");
    assertEquals("mine", read("square_b.c"));
    assertFiles("square.c", "square_b.c", "square_b.h");
  }

  @Test
  void aFolderThatCannotBeMadeGetsOneLine() {
    Path source = write("square.c", SQUARE_C);
    assertOneLine(Run.polyad("diff", source, "-o", source.resolve("below")), "cannot write", "-o");
    assertFiles("square.c");
  }

  /**
   * A limit on the size of files fails a write half way, as a full disk does, and binds root too.
   */
  @Test
  void aWriteThatFailsHalfWayLeavesNothing() {
    write("square.c", SQUARE_C);
    Run run =
        Run.program(
            folder,
            Map.of("POLYAD_ISL_BUDGET", "0"),
            "sh",
            "-c",
            "ulimit -f 1 && exec \"$@\"",
            "sh",
            JAVA,
            "diff",
            "square.c",
            "-o",
            "new/gen");
    assertContains(run.exits(1).err(), "polyad: error: cannot write to new/gen: file too large; ");
    assertFiles("square.c");
  }

  @Test
  void aSourceThatCannotBeReadGetsOneLine() throws IOException {
    assertOneLine(Run.polyad("diff", folder.resolve("gone.c")), "no such file");
    assertOneLine(
        Run.polyad("diff", Files.createDirectory(folder.resolve("folder.c"))), "cannot read");
    assertOneLine(Run.polyad("diff", write("binary.c", "ELF\0\0")), "not a text file");
    assertOneLine(Run.polyad("diff", write("huge.c", " ".repeat(17 << 20))), "16 MB");
    assertContains(Run.polyad("diff", write("empty.c", "")).exits(1).err(), "defines no function");
  }

  @Test
  void aMissingIslGetsOneLineAndABudgetOfZeroDoesWithout() {
    write("square.c", SQUARE_C);
    String missing = folder.resolve("libisl.so").toString();
    assertOneLine(
        spawn(Map.of("POLYAD_ISL", missing), "diff", "square.c"), "libisl23", "POLYAD_ISL");
    assertFiles("square.c");
    spawn(Map.of("POLYAD_ISL", missing, "POLYAD_ISL_BUDGET", "0"), "diff", "square.c").succeeds();
  }

  @ParameterizedTest
  @CsvSource({
    "deep.c, 'double f(double x) { return ', (, x, ), ; }",
    "deep.c, 'void f(double *x) { ', 'if (*x > 0) {', '*x = 1;', }, }",
    "deep.loop, 'kernel f(real x) -> real { return ', (, x, ), }"
  })
  void nestingHasALimit(
      String name, String head, String open, String core, String close, String tail) {
    Run.polyad("diff", write(name, head + open.repeat(200) + core + close.repeat(200) + tail))
        .succeeds();
    Path tooDeep = write(name, head + open.repeat(100_000) + core + close.repeat(100_000) + tail);
    assertContains(Run.polyad("diff", tooDeep).exits(1).err(), name + ":1:", "500");
  }

  @Test
  void inliningHasALimit() {
    StringBuilder text = new StringBuilder("static void g0(double *x) { *x *= *x; }\n");
    for (int level = 1; level <= 40; level++) {
      text.append("static void g%d(double *x) { g%d(x); g%2$d(x); }\n".formatted(level, level - 1));
    }
    Path source = write("wide.c", text + "void f(double *x) { g40(x); }\n");
    assertContains(
        Run.polyad("diff", source, "--python").exits(1).err(),
        "wide.c:",
        "200,000",
        "leave out --python");
    assertContains(Run.polyad("explain", source).succeeds().out(), "not inlined");
  }
}
