package org.polyad.tests.rig;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What Polyad is kept from doing, so that the rest of it is tested on every program. */
public enum Route {
  /** Whatever the command line's properties leave. */
  AS_CHOSEN,
  NOT_INLINED("polyad.inlining"),
  NOT_RESOLVED("polyad.inlining", "polyad.resolving");

  private final List<String> switches;

  Route(String... switches) {
    this.switches = List.of(switches);
  }

  /** The switches hold for all threads, so the work must be over when it returns. */
  public <T> T during(Supplier<T> work) {
    Map<String, String> before = new HashMap<>();
    switches.forEach(name -> before.put(name, System.getProperty(name, "on")));
    switches.forEach(name -> System.setProperty(name, "off"));
    try {
      return work.get();
    } finally {
      before.forEach(System::setProperty);
    }
  }

  /** As options of Java. */
  @Override
  public String toString() {
    return String.join(" ", switches.stream().map(name -> "-D" + name + "=off").toList());
  }
}
