package org.polyad.core.emit.c;

import java.util.List;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;

/** Spells the types of a whole program, for a file that stands by itself. */
public final class CTypeNames {
  private final CPreamble preamble = new CPreamble();
  private final WholeTypes types;

  /** All that these lead to keep their names. */
  public CTypeNames(List<DataType> roots) {
    this.types = WholeDialect.forC(preamble, roots, PackedStructs.in(roots), Callee::name).types;
  }

  public String of(DataType type) {
    return types.name(type);
  }

  /** What must precede the names that have been given. */
  public String declarations() {
    String definitions = types.definitions();
    return preamble + definitions;
  }
}
