package org.polyad.tests.random;

import static org.polyad.tests.random.Scope.Extent.N;

import org.polyad.tests.random.Scope.Place;

/**
 * The types of a {@link CallingProgram}'s procedures. Arguments, results and uses are templates for
 * {@link Bodies}.
 */
enum Heading {
  SCALARS(
      "double",
      "double a, double b",
      "$0, $1",
      "$0",
      "double <name> = <call>;\n<target> += 0.3 * <name>;"),
  VECTORS(
      "double",
      "double *p, double *q, double a",
      "<vector>, <vector>, $0",
      "$0",
      "double <name> = <call>;\n<target> = sin(<name>);"),
  UPDATE(
      "void",
      "double *r, const double *c, double *p",
      "&<target>, <input>, <vector>",
      "",
      "<call>;"),
  CHOICE(
      "double *",
      "double *p, double *q, double a",
      "<vector>, <vector>, $0",
      "$1 ? p : <lasting>",
      "double *<name> = <call>;\n<name>[<index>] *= cos($1);"),
  REDIRECTION("void", "double **cell, double *p", "&<cell>, <vector>", "", "<call>;"),
  BOXED("double", "box *b, double a", "<box>, $0", "$0", "(void)<call>;"),
  BY_VALUE(
      "duo",
      "duo d, box own",
      "(duo){$0, $1}, *<box>",
      "(duo){$0, d.first}",
      "duo <name> = <call>;\n<target> = <name>.first * cos(<name>.second);");

  private static final String COMMON = "int n, int m, int depth, const double *g, ";

  final String arguments;
  final String result;
  final String use;
  private final String type;
  private final String parameters;

  Heading(String type, String parameters, String arguments, String result, String use) {
    this.type = type;
    this.parameters = parameters;
    this.arguments = arguments;
    this.result = result;
    this.use = use;
  }

  String declare(String declarator) {
    return type + " " + declarator + "(" + COMMON + parameters + ")";
  }

  boolean suits(Reach caller) {
    return switch (this) {
      case SCALARS -> true;
      case VECTORS, UPDATE, CHOICE -> !caller.vectors().isEmpty();
      case REDIRECTION -> !caller.cells().isEmpty();
      case BOXED, BY_VALUE -> !caller.boxes().isEmpty();
    };
  }

  Reach addTo(Reach globals) {
    return switch (this) {
      case SCALARS -> globals.with(Place.of("a")).with(Place.of("b"));
      case VECTORS, CHOICE -> globals.with(Place.of("a")).withVector("p").withVector("q");
      case UPDATE -> globals.withInput(Place.of("c", N)).with(Place.of("(*r)")).withVector("p");
      case REDIRECTION -> globals.with(Place.of("p[0]")).withVector("p").withCell("(*cell)");
      case BOXED -> globals.with(Place.of("a")).withBox("b", false);
      case BY_VALUE ->
          globals.with(Place.of("d.first")).with(Place.of("d.second")).withBox("(&own)", false);
    };
  }
}
