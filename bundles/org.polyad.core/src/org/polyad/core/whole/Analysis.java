package org.polyad.core.whole;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Effects;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Regions;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.WholeProgram;

/** What is known of a whole program once it is lowered. */
record Analysis(
    WholeProgram program,
    Regions regions,
    Effects effects,
    Flows flows,
    Tracking tracking,
    Punning punning,
    Choices choices) {
  /** Whether some part of what a pointer leads to directly has a derivative. */
  boolean coversActive(Address address) {
    return Closure.of(List.of(regions.target(address)), regions::members).stream()
        .anyMatch(flows::isActive);
  }

  /** Whether a function without a body may write memory that has derivatives. */
  boolean writesActive(Call call) {
    return IntStream.range(0, call.arguments().size())
        .anyMatch(
            at ->
                Summaries.mayWrite(call, at)
                    && regions.behind(call.arguments().get(at)).stream().anyMatch(flows::isActive));
  }

  /**
   * The one type of the reals that a pointer leads to, if their derivatives can be copied along
   * with bytes of any type. Those of the caller's data lie among its integers and pointers, and
   * cannot.
   */
  Optional<DataType> realInBytes(Address address) {
    List<DataType> reals =
        Closure.of(List.of(regions.target(address)), regions::members).stream()
            .filter(flows::isVaried)
            .flatMap(part -> part.views().stream())
            .filter(DataType::isReal)
            .distinct()
            .toList();
    return reals.size() == 1 && regions.behind(address).stream().noneMatch(tracking::isTracked)
        ? Optional.of(reals.getFirst())
        : Optional.empty();
  }
}
