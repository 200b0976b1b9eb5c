package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.polyad.Derivative;
import org.polyad.Options;
import org.polyad.Outcome;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.Table;
import org.polyad.Trial;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;
import org.polyad.tests.rig.Workers;

/** Trials of programs with state. Most cases are lines in the comments of the files in trials/. */
class SetUpTest extends InFolder {
  private static final Path CASES = Places.TESTS.resolve("trials");
  private static final Pattern CASE = Pattern.compile("(?m)^ \\* (passes|fails): (.*) => (.*)$");

  private static final String READER =
      """
      #include <stdio.h>
      #include <stdlib.h>
      double *w;
      double f(double x) { return w[0] * w[1] * x; }
      void load(void) {
        FILE *in = fopen("weights.txt", "r");
        w = malloc(2 * sizeof *w);
        if (!in || fscanf(in, "%lf %lf", w, w + 1) != 2) fputs("no weights\\n", stderr), exit(3);
      }
      """;

  /** The first case of each function that passes is also run in tangent mode. */
  @TestFactory
  List<DynamicTest> cases() {
    List<DynamicTest> tests = new ArrayList<>();
    Pattern wanted = Pattern.compile(System.getProperty("polyad.kernels", ""));
    for (Path source : Places.sources(CASES)) {
      Set<String> functions = new HashSet<>();
      for (MatchResult line : CASE.matcher(Places.read(source)).results().toList()) {
        boolean first =
            "passes".equals(line.group(1))
                && functions.add(line.group(2).replaceFirst(".*--function (\\w+).*", "$1"));
        for (String mode : first ? List.of("adjoint", "tangent") : List.of("adjoint")) {
          String title = source.getFileName() + " " + line.group(2) + " --mode " + mode;
          if (wanted.matcher(title).find()) {
            CompletableFuture<Run> run = Workers.start(() -> Run.polyad("check", words(title)));
            tests.add(dynamicTest(title, () -> judge(run.join(), line)));
          }
        }
      }
    }
    return tests;
  }

  private static List<Object> words(String line) {
    return Arrays.stream(line.split(" "))
        .<Object>map(word -> word.endsWith(".c") ? CASES.resolve(word) : word)
        .toList();
  }

  private static void judge(Run run, MatchResult line) {
    String[] parts = line.group(3).split(" \\| ");
    if ("passes".equals(line.group(1))) {
      assertContains(run.succeeds().out(), parts);
      assertFalse(run.out().contains("all zero"), run::toString);
    } else {
      assertContains(run.exits(1).err(), parts);
    }
  }

  @Test
  void aWrongSlopeBehindAPointerIsNamed() {
    Path source =
        write(
            "a.c",
            """
            #include <stdlib.h>
            struct node { double w; struct node *next; };
            double f(const struct node *p) {
              /* No derivative follows a number through an integer. */
              return p ? (p->next ? p->w * p->w : (long)(p->w * 1e15) * 1e-15) + f(p->next) : 0;
            }
            struct node *make(void) {
              static struct node last = {3, NULL}, first = {2, &last};
              return &first;
            }
            """);
    assertContains(
        Run.polyad("check", source, "--function=f", "--setup=make", "--of=return").exits(1).out(),
        "Check failed",
        "1 wrong",
        "the slope in p.next is 0.000");
  }

  @Test
  void theSetUpReadsFilesInTheCurrentFolder() {
    write("a.c", READER);
    List<String> words = List.of("check", "a.c", "--function=f", "--setup=load", "--wrt=w");
    assertOneLine(spawn(Map.of(), words.toArray()), "its set-up exits with status 3 (no weights)");
    write("weights.txt", "2 5");
    assertContains(spawn(Map.of(), words.toArray()).succeeds().out(), "slopes: 2 elements");
    assertFiles("a.c", "weights.txt");
  }

  @Test
  void theApiTakesAFolderAndDataReplaceWhatTheSetUpLeft() throws PolyadException {
    write("weights.txt", "2 5");
    Polyad polyad = Polyad.create();
    Derivative derivative =
        polyad.derive(
            Source.read(write("a.c", READER)),
            Options.defaults().withFunction("f").withWrt(List.of("x")));
    Trial trial = Trial.defaults().withSetup("load", folder).withFill("x", "1");
    Outcome zeros =
        polyad.check(derivative, trial.withData("w", Table.of(write("zero.csv", "0\n1\n"))));
    assertTrue(zeros.passed());
    assertContains(zeros.text(), "all zero");
    assertFalse(polyad.check(derivative, trial).text().contains("all zero"));
    Trial tooLong = trial.withData("w", Table.of(write("long.csv", "1\n2\n3\n")));
    assertContains(
        assertThrows(PolyadException.class, () -> polyad.check(derivative, tooLong)).getMessage(),
        "w has 2 elements after the set-up, and its file has 3");
  }

  @Test
  void benchRunsWithAndWithoutASetUp() {
    assertContains(
        Run.polyad(
                "bench", words("linked.c support/linked_data.c --function chain --setup long_list"))
            .succeeds()
            .out(),
        "chain_b against chain, after long_list");
    String grown = Run.polyad("bench", words("made_up.c --function rotate")).succeeds().out();
    assertTrue(Pattern.compile("with n=\\d{3}").matcher(grown).find(), grown);
  }

  @Test
  void onlyCHasASetUp() {
    assertOneLine(
        Run.polyad("check", write("a.loop", SQUARE_LOOP), "--setup=square"),
        "--setup is for sources in C");
  }
}
