package org.polyad.lang.java;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.polyad.core.FrontEnd;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Semantics;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Translates a method with all that it calls to a {@link WholeProgram}, each method once. */
final class Translation {
  private final Sources sources;
  private final Map<MethodDeclaration, Callee> callees = new HashMap<>();
  private final Deque<MethodDeclaration> pending = new ArrayDeque<>();
  private final StaticFields fields;
  private final List<Span> exempt = new ArrayList<>();
  private final List<Span> splitSums = new ArrayList<>();
  private final List<Diagnostic> obstacles = new ArrayList<>();

  private Translation(Sources sources) {
    this.sources = sources;
    this.fields = new StaticFields(sources);
  }

  static FrontEnd.Translated of(Sources sources, MethodDeclaration entry) {
    Signature.requirePlain(entry);
    return new Translation(sources).from(entry);
  }

  private FrontEnd.Translated from(MethodDeclaration entry) {
    callee(entry);
    List<Subprogram> subprograms = new ArrayList<>();
    while (!pending.isEmpty()) {
      subprograms.add(new Frame(this, sources).subprogram(pending.remove()));
    }
    WholeProgram program =
        new WholeProgram(
            subprograms,
            fields.residents(),
            List.of(),
            Map.of(),
            new Semantics(true, Wraparound::respect));
    refuseExemptSums(program);
    obstacles.addAll(
        new ClassInitialisers(sources, fields, program)
            .obstacles(
                Stream.concat(
                        fields.declarations().stream(),
                        callees.keySet().stream()
                            .sorted(Comparator.comparingInt(MethodDeclaration::getStartPosition)))
                    .map(ClassInitialisers::around)
                    .filter(type -> !type.equals(ClassInitialisers.around(entry)))
                    .distinct()
                    .toList()));
    return new FrontEnd.Translated(
        program,
        Collections.nCopies(entry.parameters().size(), Optional.empty()),
        exempt,
        obstacles);
  }

  /** Asks for the translation of a method. */
  Callee callee(MethodDeclaration method) {
    if (!callees.containsKey(method)) {
      IMethodBinding binding =
          Optional.ofNullable(method.resolveBinding())
              .orElseThrow(() -> Trees.unresolved(method.getName()));
      List<DataType> parameters =
          Sources.nodes(method.parameters(), SingleVariableDeclaration.class).stream()
              .map(DataTypes::of)
              .toList();
      callees.put(
          method,
          new Callee(
              binding.getName(),
              new DataType.Code(
                  DataTypes.of(binding.getReturnType(), method.getReturnType2()),
                  parameters,
                  false),
              Callee.Nature.DEFINED,
              Home.SOURCE,
              false));
      pending.add(method);
    }
    return callees.get(method);
  }

  StaticFields fields() {
    return fields;
  }

  void exempt(Span stretch) {
    exempt.add(stretch);
  }

  /** Notes a sum whose old value is read ahead of a call, as Java's order demands. */
  void split(Span sum) {
    splitSums.add(sum);
  }

  /**
   * In an exempt stretch that old value would count as constant, where it should keep its
   * derivative.
   */
  private void refuseExemptSums(WholeProgram program) {
    Exemptions stretches = new Exemptions(exempt);
    Set<Callee> below =
        new CallGraph(program)
            .below(
                program.subprograms().stream()
                    .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
                    .filter(call -> stretches.covers(call.span()))
                    .flatMap(call -> call.callee().stream())
                    .toList());
    Exemptions all =
        new Exemptions(
            Stream.concat(
                    exempt.stream(),
                    callees.keySet().stream()
                        .filter(method -> below.contains(callees.get(method)))
                        .map(Sources::span))
                .toList());
    splitSums.stream()
        .filter(all::covers)
        .forEach(
            sum ->
                obstacles.add(
                    Diagnostic.error(
                            sum,
                            "under $AD DO-NOT-DIFF, this sum reads its old value ahead of a call that may change it")
                        .withRemedy("give the term a local variable first")));
  }

  void note(Rejection obstacle) {
    obstacles.addAll(obstacle.diagnostics());
  }

  /** About how many statements a method takes from those that it calls, if all are inlined. */
  static double inlinedStatements(Sources sources, MethodDeclaration method) {
    return size(sources, method, new HashMap<>()) - Trees.all(method, Statement.class).size();
  }

  private static double size(
      Sources sources, MethodDeclaration method, Map<MethodDeclaration, Double> known) {
    if (!known.containsKey(method)) {
      // A recursive call counts as none.
      known.put(method, 0.0);
      double size = Trees.all(method, Statement.class).size();
      for (MethodInvocation call : Trees.all(method, MethodInvocation.class)) {
        size += sources.calledBy(call).map(callee -> size(sources, callee, known)).orElse(0.0);
      }
      known.put(method, size);
    }
    return known.get(method);
  }
}
