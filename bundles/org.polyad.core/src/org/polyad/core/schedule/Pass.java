package org.polyad.core.schedule;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.ir.Stmt;

/** One step of scheduling, under the name by which dumps and remarks know it. */
sealed interface Pass {
  String name();

  /** Rewrites the whole function, before any loop is looked at. */
  record OnFunction(String name, BiFunction<Scheduler, List<Stmt>, List<Stmt>> rule)
      implements Pass {}

  /**
   * May take a nest apart for the cache, and has the parts scheduled. The first that applies wins.
   */
  record OnNest(String name, Function<Nest, Optional<List<Stmt>>> rule) implements Pass {}

  /**
   * May decide how a loop's iterations run, and has its body scheduled. The first that applies
   * wins.
   */
  record OnLoop(String name, Function<Marking, Optional<List<Stmt>>> rule) implements Pass {}

  /** Improves a loop whose body has been scheduled. Each gets the result of the one before. */
  record OnScheduled(String name, Function<Scheduled, List<Stmt>> rule) implements Pass {}
}
