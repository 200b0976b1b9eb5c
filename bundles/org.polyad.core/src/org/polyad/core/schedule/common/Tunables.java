package org.polyad.core.schedule.common;

import java.util.List;
import java.util.Set;
import org.polyad.core.derive.solver.Rounds;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** The sizes that a user may choose when compiling the generated file. */
public final class Tunables {
  public static final Global.Tunable BLOCKS =
      of(
          "POLYAD_TILE_BLOCKS",
          16,
          "A product works through this many blocks of four rows at a time.");
  public static final Global.Tunable ROWS =
      of("POLYAD_TILE_ROWS", 48, "The rows in one tile of a wavefront.");
  public static final Global.Tunable COLUMNS =
      of("POLYAD_TILE_COLUMNS", 256, "The columns in one tile of a wavefront.");
  public static final Global.Tunable PANEL =
      of("POLYAD_TILE_PANEL", 32, "The steps in one panel of a factorisation.");
  public static final Global.Tunable BANDS =
      of("POLYAD_TILE_BANDS", 64, "Loops that run together cut a grid into this many bands.");
  public static final Global.Tunable ELEMENTS =
      of(
          "POLYAD_TILE_ELEMENTS",
          1024,
          "Loops that run together cut a vector into bands this long.");

  public static final Global.Tunable STRIP =
      of(
          "POLYAD_STRIP_DIRECTIONS",
          16,
          "A thread takes this many directions through a sequential loop.");
  public static final Global.Tunable LEAST_WORK =
      of(
          "POLYAD_MIN_PARALLEL_WORK",
          50_000,
          "A loop with fewer operations than this stays on one thread.");

  private static final List<Global> ALL =
      List.of(
          BLOCKS,
          ROWS,
          COLUMNS,
          PANEL,
          BANDS,
          ELEMENTS,
          STRIP,
          LEAST_WORK,
          Rounds.DIGITS,
          Rounds.MOST);

  private Tunables() {}

  private static Global.Tunable of(String name, int value, String meaning) {
    return new Global.Tunable(Variable.scalar(name, Type.INT, Span.NONE), value, meaning);
  }

  public static boolean has(Variable variable) {
    return ALL.stream().anyMatch(tunable -> tunable.variable().equals(variable));
  }

  /** Those that some code reads. */
  public static List<Global> in(List<Stmt> body) {
    Set<Variable> read = Stmts.read(body);
    return ALL.stream().filter(tunable -> read.contains(tunable.variable())).toList();
  }
}
