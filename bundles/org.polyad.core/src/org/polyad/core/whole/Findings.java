package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.report.Report;
import org.polyad.core.report.VariableFacts;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/** What users are told of the derivative of a whole program. */
record Findings(Analysis known, Derived derived, Kernels kernels, Request request) {
  Compilation of(Routine routine) {
    List<Subprogram> all = known.program().subprograms();
    Map<Boolean, List<String>> names =
        all.stream()
            .collect(
                Collectors.partitioningBy(
                    subprogram -> derived.hasDerivative(subprogram.callee()),
                    Collectors.mapping(Subprogram::name, Collectors.toList())));
    List<String> remarks =
        new ArrayList<>(List.of("Calls are not inlined, and pointers have shadows."));
    if (!names.get(true).isEmpty()) {
      remarks.add(
          "These functions have derivatives of their own: "
              + String.join(", ", names.get(true))
              + ".");
    }
    if (!names.get(false).isEmpty()) {
      remarks.add(
          "These touch no derivative, and are simply run: "
              + String.join(", ", names.get(false))
              + ".");
    }
    remarks.add(
        "The loops that are listed have derivatives of their own, which run where their arrays are apart and not tiny. All else runs in order, and its adjoint keeps a tape.");
    if (request.device()) {
      remarks.add(Sites.remark(kernels.all()));
    }
    derived
        .repeats()
        .loops()
        .forEach(
            one ->
                remarks.add(
                    "The loop at line "
                        + one.loop().span().line()
                        + " of "
                        + one.owner().name()
                        + " is reversed from "
                        + one.snapshots()
                        + " snapshots, with a tape of one step."));
    return new Compilation(
        routine,
        new Report(
            variables(),
            ofKernels(Report::originalLoops),
            ofKernels(Report::generatedLoops),
            ofKernels(Report::values),
            ofKernels(Report::blocks),
            remarks),
        warnings());
  }

  private <T> List<T> ofKernels(Function<Report, List<T>> part) {
    return kernels.all().stream()
        .sorted(
            Comparator.comparing((Kernel kernel) -> kernel.span().file().name())
                .thenComparingInt(kernel -> kernel.span().offset()))
        .flatMap(kernel -> part.apply(kernel.derivative().report()).stream())
        .toList();
  }

  /** The entry's parameters and the residents. */
  private List<VariableFacts> variables() {
    Flows flows = known.flows();
    return Stream.concat(
            known.program().entry().parameters().stream(),
            known.program().residents().stream().map(resident -> resident.cell().place()))
        .filter(place -> place.type().reaches(DataType::isReal))
        .map(
            place -> {
              List<Object> nodes =
                  place instanceof Place.Register
                      ? List.of(flows.node(place))
                      : List.copyOf(known.regions().closure(List.of(known.regions().of(place))));
              VariableFacts.Status status =
                  nodes.stream().anyMatch(flows::isActive)
                      ? VariableFacts.Status.ACTIVE
                      : nodes.stream().anyMatch(flows::isVaried)
                          ? VariableFacts.Status.VARIED
                          : nodes.stream().anyMatch(flows::isUseful)
                              ? VariableFacts.Status.USEFUL
                              : VariableFacts.Status.PASSIVE;
              return new VariableFacts(
                  place.subject(),
                  place instanceof Place.Named(Cell cell)
                      ? cell.span()
                      : ((Place.Register) place).variable().span(),
                  status,
                  false,
                  false);
            })
        .toList();
  }

  private List<Diagnostic> warnings() {
    Span span = known.program().entry().span();
    List<Diagnostic> warnings = new ArrayList<>();
    request
        .wrt()
        .ifPresent(
            given ->
                known.choices().selection().wrt().stream()
                    .filter(
                        name ->
                            known.choices().nodes(List.of(name)).stream()
                                .noneMatch(known.flows()::isUseful))
                    .forEach(
                        name ->
                            warnings.add(
                                Diagnostic.warning(
                                    span,
                                    "no output depends on "
                                        + name
                                        + ", so its derivative is zero"))));
    derived
        .refusals()
        .forEach(
            refusal ->
                warnings.add(
                    Diagnostic.warning(
                            refusal.span(),
                            "loops are reversed from a tape and not from snapshots, because "
                                + refusal.reason())
                        .withRemedy(refusal.remedy())));
    if (derived.isHessian() && request.checkpoints().isPresent()) {
      warnings.add(
          Diagnostic.warning(
              span,
              "loops are reversed from a tape and not from snapshots, because this is the Hessian of a program that is not inlined"));
    }
    return warnings;
  }
}
