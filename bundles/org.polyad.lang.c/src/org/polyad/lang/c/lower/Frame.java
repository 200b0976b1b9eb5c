package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.lang.c.common.JumpTargets;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Subroutine;
import org.polyad.lang.c.syntax.Uses;

/** One call of a function: what its names stand for, and where its jumps go. */
final class Frame {
  final Subroutine function;
  final Uses uses;

  /** The calls that led here, outermost first. */
  final List<IASTNode> calls;

  final Map<IBinding, Value> names = new HashMap<>();

  /** The typedefs in its blocks, whose extents are evaluated where they are declared. */
  final Map<IBinding, Types.Qualified> typedefs = new HashMap<>();

  final JumpTargets targets = new JumpTargets();
  Optional<Place> result = Optional.empty();

  Frame(Subroutine function, Uses uses, List<IASTNode> calls) {
    this.function = function;
    this.uses = uses;
    this.calls = calls;
  }

  Optional<Value> value(IBinding name) {
    return Optional.ofNullable(names.get(name));
  }

  /** Does some work while some names, which may be those of globals, stand for something else. */
  void with(Map<IBinding, Value> others, Runnable work) {
    Map<IBinding, Optional<Value>> old = new HashMap<>();
    others.keySet().forEach(name -> old.put(name, value(name)));
    names.putAll(others);
    work.run();
    old.forEach(
        (name, value) ->
            value.ifPresentOrElse(was -> names.put(name, was), () -> names.remove(name)));
  }

  /** The calls that lead to one more. */
  List<IASTNode> callsTo(IASTNode call) {
    return Stream.concat(calls.stream(), Stream.of(call)).toList();
  }
}
