package org.polyad.core.passes;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;

/**
 * Sees the code after each pass. With Java's assertions on, as in tests, it runs {@link IrCheck}.
 * It prints the code on standard error if the system property {@code polyad.dump} lists the pass,
 * or is {@code all}.
 */
public final class PassLog {
  private PassLog() {}

  /**
   * Gives the block back.
   *
   * @param outer the variables that the block may use without declaring them
   */
  public static List<Stmt> after(
      String pass, List<Stmt> block, Supplier<Set<Variable>> outer, IrCheck.Rule... rules) {
    List<String> wanted = List.of(System.getProperty("polyad.dump", "").split(","));
    if (wanted.contains(pass) || wanted.contains("all")) {
      System.err.print("== after " + pass + "\n" + Listing.of(block));
    }
    assert IrCheck.faults(block, outer.get(), Set.of(rules)).isEmpty()
        : "after " + pass + ": " + IrCheck.faults(block, outer.get(), Set.of(rules));
    return block;
  }

  /** Gives the procedure back. */
  public static Procedure after(String pass, Procedure procedure, IrCheck.Rule... rules) {
    after(pass, procedure.body(), procedure::inScope, rules);
    return procedure;
  }
}
