package org.polyad.core.ir;

import java.util.List;

/**
 * How generated code comes to know a name of the source.
 *
 * @param imports what makes its declaration visible, in the source's language; none if the source
 *     file declares it itself
 * @param system whether it is the system's, which only those imports can declare
 */
public record Home(List<String> imports, boolean system) {
  public static final Home SOURCE = new Home(List.of(), false);

  public static Home system(String line) {
    return new Home(List.of(line), true);
  }
}
