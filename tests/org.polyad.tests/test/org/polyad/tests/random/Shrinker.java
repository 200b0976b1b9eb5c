package org.polyad.tests.random;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Result;
import org.polyad.tests.rig.Rig;

/** Cuts a failing program down, for as long as it fails in the same way. */
final class Shrinker {
  /** A program, how it was differentiated, and what came of that. */
  record Failure(MadeUp program, Experiment experiment, Result result) {}

  private static final int AT_ONCE = 4;

  private Shrinker() {}

  /** After a cut it goes on from the same position, so each round tries each cut about once. */
  static Failure shrink(Failure original, Path folder) {
    Failure smallest = original;
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int position = 0; ; ) {
        List<? extends MadeUp> cuts =
            smallest.program.reductions().skip(position).limit(AT_ONCE).toList();
        if (cuts.isEmpty()) {
          break;
        }
        List<Failure> tried = attempt(cuts, original.experiment, folder);
        int kept =
            tried.stream().takeWhile(one -> !isAlike(one.result, original.result)).toList().size();
        position += kept;
        if (kept < tried.size()) {
          smallest = tried.get(kept);
          changed = true;
        }
      }
    }
    return smallest;
  }

  private static List<Failure> attempt(
      List<? extends MadeUp> programs, Experiment model, Path folder) {
    List<Experiment> experiments =
        IntStream.range(0, programs.size())
            .mapToObj(at -> repeat(model, programs.get(at).save(folder.resolve("cut" + at))))
            .toList();
    List<Result> results = Rig.run(experiments, RandomProgramsTest.LARGEST);
    return IntStream.range(0, programs.size())
        .mapToObj(at -> new Failure(programs.get(at), experiments.get(at), results.get(at)))
        .toList();
  }

  private static Experiment repeat(Experiment model, Kernel kernel) {
    return model.selection().isEmpty()
        ? model.on(kernel)
        : model.on(kernel).selecting(kernel.setting("select"));
  }

  private static boolean isAlike(Result one, Result other) {
    return one.kind() == other.kind() && gist(one).equals(gist(other));
  }

  /** The first words of an error message, which tell one refusal or warning from another. */
  private static String gist(Result result) {
    String[] halves = result.detail().split("error: ", 2);
    return halves.length == 1 || result.kind() == Result.Kind.CRASHES
        ? ""
        : halves[1].lines().findFirst().orElse("").replaceAll("\\b[a-z]+\\d+\\w*|\\[.*?]", "");
  }
}
