package org.polyad.lang.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.lang.c.lower.Audit;
import org.polyad.lang.c.lower.Formulas;
import org.polyad.lang.c.lower.Lowering;
import org.polyad.lang.c.preprocess.Build;
import org.polyad.lang.c.syntax.Headings;
import org.polyad.lang.c.syntax.InlinedSize;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.translate.Translation;

/** Reads C99. */
public final class CFrontEnd implements FrontEnd {
  private final Optional<Function<SourceFile, Build>> builds;

  /** Reads every file with the folders and macros of the setup. */
  public CFrontEnd() {
    this.builds = Optional.empty();
  }

  /** Reads each file as its own build does. */
  public CFrontEnd(Function<SourceFile, Build> builds) {
    this.builds = Optional.of(builds);
  }

  @Override
  public Unit parse(SourceFile source, Setup setup) {
    Program program =
        DeepStack.run(
            source,
            () ->
                builds
                    .map(each -> new Program(source, setup, each))
                    .orElseGet(() -> new Program(source, setup)));
    return new Unit() {
      private final List<String> used = new ArrayList<>();

      @Override
      public List<Definition> definitions() {
        return program.main().definitions();
      }

      @Override
      public Procedure lower(String name) {
        used.add(name);
        return settled(Set.of(), () -> Lowering.lower(program, name));
      }

      @Override
      public Optional<Translated> translate(String name, Set<String> chosen) {
        used.add(name);
        return Optional.of(
            settled(Translation.INTRINSIC, () -> Translation.of(program, name, chosen)));
      }

      @Override
      public double inlinedStatements(String name) {
        return DeepStack.run(source, () -> InlinedSize.of(program).ofCalls(name));
      }

      @Override
      public List<Diagnostic> audit(WholeProgram whole) {
        return DeepStack.run(source, () -> Audit.of(program, whole));
      }

      @Override
      public Optional<Heading> heading(String name) {
        return DeepStack.run(
            source,
            () ->
                program
                    .functions()
                    .filter(function -> function.name().equals(name))
                    .findFirst()
                    .map(Headings::of));
      }

      @Override
      public boolean isBlank(String global) {
        return DeepStack.run(source, () -> program.isBlank(global));
      }

      @Override
      public Expr lowerExtent(Procedure procedure, String text) {
        used.addAll(List.of(text.split("\\W+")));
        return settled(Set.of(), () -> Formulas.overParameters(program, procedure, text));
      }

      /** A wrong guess of the preprocessor's comes before the errors that it may have caused. */
      private <T> T settled(Set<String> intrinsic, Supplier<T> lowering) {
        return DeepStack.run(
            source,
            () -> {
              T lowered;
              try {
                lowered = lowering.get();
              } catch (Rejection rejection) {
                program.settle(used, intrinsic);
                throw rejection;
              }
              program.settle(used, intrinsic);
              return lowered;
            });
      }
    };
  }
}
