package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Derivative;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.Table;
import org.polyad.Trial;
import org.polyad.tests.rig.Run;

/** TableReaderTest has the forms that tables take. */
class EvalTest extends InFolder {
  private static final String PRODUCT =
      "kernel f(real x, real y, real z) -> real { return (x + y) * z }";

  @ParameterizedTest
  @ValueSource(strings = {"adjoint", "forward"})
  void bothModesGiveTheGradient(String mode) {
    assertEquals(
        "z,note,x,y,value,d_x,d_y,d_z\n6,\"a, \"\"b\"\"\",2,3,30,6,6,5\n-0.5,007,1e1,0,-5,-0.5,-0.5,10\n",
        eval(
                "f.loop",
                PRODUCT,
                "z,note,x,y\n6,\"a, \"\"b\"\"\",2,3\n-0.5,007,1e1,0\n",
                "--mode",
                mode)
            .succeeds()
            .out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"reverse", "tangent"})
  void cMayPassNumbersInStructsAndThroughPointers(String mode) {
    String source =
        """
        struct law { double k; int n; };
        void f(struct law p, const double *x, float s, double *y) {
          *y = p.k;
          for (int i = 0; i < p.n; i++) *y *= *x;
          *y += s;
        }
        """;
    assertEquals(
        "p.k,p.n,x,s,value,d_p.k,d_x,d_s\n3,2,5,0.5,75.5,25,30,1\n",
        eval("f.c", source, "p.k,p.n,x,s\n3,2,5,0.5\n", "--mode", mode).succeeds().out());
  }

  @Test
  void javaIsEvaluatedToo() {
    String source =
        """
        public class F {
          public static double f(double x, int n, boolean flip) {
            if (n < 0) throw new IllegalArgumentException("n is negative");
            return (flip ? -1 : 1) * Math.pow(x, Math.floorMod(n, 4));
          }
        }
        """;
    Run run = eval("F.java", source, "x,n,flip\n2,7,TRUE\n2,-1,false\n");
    assertEquals("x,n,flip,value,d_x\n2,7,TRUE,-8,-12\n", run.out());
    assertOneLine(run, "row 3: f aborts", "n is negative");
  }

  @Test
  void javaMustBeAKernel() {
    String source =
        "public class F { public static double f(double x) { return x > 1 ? f(x / 2) : x; } }";
    assertContains(eval("F.java", source, "x\n2\n").exits(1).err(), "F.java:1:", "calls itself");
  }

  @Test
  void theTableKeepsItsFormAndItsColumns() {
    Run run =
        eval("f.loop", PRODUCT, "\uFEFFTitle\r\n\r\nX;Y;Z;value\r\n0,5;1;3;Käse\r\n", "--wrt", "z");
    assertEquals("\uFEFFX;Y;Z;value;value_2;d_z\n0,5;1;3;Käse;4,5;1,5\n", run.succeeds().out());
    assertContains(run.err(), "warning: the table already has a column value");
  }

  @Test
  void aTableInAPipeKeepsAnAccentHoweverLateItComes() throws IOException {
    write("f.loop", PRODUCT);
    String table = "x,y,z,note\n" + "2,3,6,a\n".repeat(30_000) + "2,3,1,Käse\n";
    Files.write(folder.resolve("data.csv"), table.getBytes(StandardCharsets.ISO_8859_1));
    Run run =
        Run.program(
            folder,
            "sh",
            "-c",
            "cat data.csv | \"$@\"",
            "sh",
            JAVA,
            "eval",
            "f.loop",
            "--table",
            "-");
    assertTrue(run.succeeds().out().endsWith("\n2,3,6,a,30,6,6,5\n2,3,1,Käse,5,1,1,5\n"));
  }

  @Test
  void theRowsAboveABadCellAreWritten() {
    Run run = eval("f.loop", PRODUCT, "x,y,z\n" + "2,3,6\n".repeat(30_000) + "2,n/a,6\n");
    assertOneLine(run, "data.csv, row 30002, column y: 'n/a' is not a number");
    assertEquals("x,y,z,value,d_x,d_y,d_z\n" + "2,3,6,30,6,6,5\n".repeat(30_000), run.out());
  }

  @Test
  void aRowThatNeverEndsIsNamed() {
    String source = "double f(double x) { while (x > 1) x *= x < 5 ? 0.5 : 1; return x; }";
    Run run = eval("f.c", source, "x\n4\n7\n", "--timeout", "1", "--mode", "tangent");
    assertEquals("x,value,d_x\n4,1,0.25\n", run.out());
    assertOneLine(run, "row 3: f does not finish within 1 s");
  }

  @Test
  void whatIsNoFormulaIsRefused() {
    assertContains(
        eval("s.loop", SQUARE_LOOP, "n,x\n").exits(1).err(), "s.loop:1:", "x is an array");
    String two = "kernel f(real x, out real y) -> real { y = 2 * x; return x }";
    assertContains(eval("t.loop", two, "x\n").exits(1).err(), "several outputs: y, return", "--of");
    assertEquals("x,value,d_x\n4,8,2\n", eval("t.loop", two, "x\n4\n", "--of", "y").out());
    assertOneLine(eval("f.loop", PRODUCT, "", "--mode", "primal"), "--mode adjoint");
    assertOneLine(eval("f.loop", PRODUCT, "", "--gradient-only"), "--gradient-only");
    assertOneLine(Run.polyad("eval", folder.resolve("f.loop"), "--table", folder), "cannot read");
    Run.polyad("eval", folder.resolve("f.loop")).exits(2);
  }

  @Test
  void theApiWritesToAnyWriter() throws PolyadException {
    Polyad polyad = Polyad.create();
    Derivative adjoint = polyad.derive(Source.read(write("f.loop", PRODUCT)), Options.defaults());
    Table table = Table.of(write("data.csv", "x;y;z\n1.234;0;1\n")).withDecimalMark('.');
    StringWriter out = new StringWriter();
    assertTrue(polyad.evaluate(adjoint, table, Trial.defaults(), out).isEmpty());
    assertEquals("x;y;z;value;d_x;d_y;d_z\n1.234;0;1;1.234;1;1;1.234\n", out.toString());
  }

  private Run eval(String name, String source, String table, String... options) {
    Path data = write("data.csv", table);
    return Run.polyad("eval", write(name, source), "--table", data, List.of(options));
  }
}
