package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;

/**
 * What only a finished body shows, although its start depends on it. A function is lowered again
 * until an attempt adds nothing here. Variables go by their names, since each attempt has its own.
 */
final class Hindsight {
  /**
   * The blocks that outlive the iteration that allocates them. Each attempt moves them out of one
   * more loop.
   */
  final Map<List<IASTNode>, Heap.Survivor> survivors = new HashMap<>();

  /** The caller's pointers to structs that are subscripted. */
  final Set<String> structArrays = new HashSet<>();

  /** The caller's unsigned integers that need not be small. */
  final Set<String> doubted = new HashSet<>();

  /** The globals and statics that the body writes. */
  final Set<String> written = new HashSet<>();

  /**
   * Those that cannot count a loop, since its body may reach them otherwise than by their names.
   */
  final Set<String> entangled = new HashSet<>();

  /** A use of the name of each function whose address is taken. */
  final Map<IBinding, IASTName> addressed = new LinkedHashMap<>();

  /** Whether a function without a body may change the globals. */
  boolean globalsChange;
}
