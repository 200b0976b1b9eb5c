package org.polyad.core.ir;

import java.util.List;
import org.polyad.core.ir.Stmt.Store;

/**
 * An object that outlives the calls of a {@link WholeProgram}.
 *
 * @param initial the parts that do not start as zeros, each with a constant
 * @param shared whether code that is no part of the program may use it between two calls
 * @param file the source that declares it, itself or in a header
 */
public record Resident(
    Cell cell,
    Reach reach,
    boolean constant,
    boolean shared,
    List<Store> initial,
    Home home,
    Global.Instances instances,
    Lender file) {
  /** Who can name it. */
  public enum Reach {
    /** Any file. */
    EXPORTED,
    FILE,
    PROCEDURE,
    /** The generated code has an object of its own in its place. */
    COPIED
  }

  /** False for the object of a literal. */
  public boolean isNamed() {
    return cell.span().isKnown();
  }

  public Resident with(Reach other) {
    return new Resident(cell, other, constant, shared, initial, home, instances, file);
  }

  public Resident starting(List<Store> others) {
    return new Resident(cell, reach, constant, shared, others, home, instances, file);
  }
}
