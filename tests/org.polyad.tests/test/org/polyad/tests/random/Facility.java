package org.polyad.tests.random;

import static org.polyad.tests.random.Scope.Extent.M;
import static org.polyad.tests.random.Scope.Extent.N;
import static org.polyad.tests.random.Scope.Extent.THREE;

import org.polyad.tests.random.Scope.Counter;
import org.polyad.tests.random.Scope.Place;

/**
 * State that all procedures of a {@link CallingProgram} share. Each program has only some, since
 * with all of them any pointer could lead anywhere. An backquote stands for the program's suffix.
 */
enum Facility {
  SCALAR("double gain`;", "gain` = $0;"),
  SETTINGS(
      "struct { double rate, weights[3]; int uses; } tuning`;",
      "tuning`.rate = $0;\nfor (int i = 0; i < 3; i++) tuning`.weights[i] = 0.3 * i - 0.2;"),
  VECTOR("double work`[ROOM];", "for (int i = 0; i < n; i++) work`[i] = g[i] * $0;"),
  MATRIX(
      "double grid`[ROOM][ROOM];",
      "for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) grid`[i][j] = sin(i + 0.3 * j);"),
  INDEX("int kept`;", "kept` = n / 2;"),
  CURSOR("double *cursor`;", "cursor` = $1;"),
  ROWS("double *rows`[3];", "rows`[0] = $1, rows`[1] = $2, rows`[2] = $3;"),
  BOX("box home`;", "home` = (box){$0, {0.1, -0.4, 0.6}, $1, &home`};");

  /** Without a storage class. */
  final String definition;

  /** Leaves nothing of an earlier call. Its parts are a real and three lasting vectors. */
  final String reset;

  Facility(String definition, String reset) {
    this.definition = definition;
    this.reset = reset;
  }

  String global() {
    return definition.replaceFirst(".*?(\\w+`).*", "$1");
  }

  Reach addTo(Reach reach) {
    return switch (this) {
      case SCALAR -> reach.with(Place.of("gain`"));
      case SETTINGS ->
          reach.with(Place.of("tuning`.rate")).with(Place.of("tuning`.weights", THREE));
      case VECTOR -> reach.withLasting("work`");
      case MATRIX -> reach.with(Place.of("grid`", N, M));
      case INDEX -> reach.in(reach.scope().knowing(Counter.anywhere("kept`", N)));
      case CURSOR -> reach.withCell("cursor`");
      case ROWS ->
          reach.with(Place.of("rows`", THREE, N)).withCell("rows`[0]").withCell("rows`[m % 3]");
      case BOX -> reach.withBox("(&home`)", true);
    };
  }
}
