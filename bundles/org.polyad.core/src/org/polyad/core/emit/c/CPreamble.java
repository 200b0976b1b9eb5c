package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.polyad.core.emit.text.Resources;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** Collects what must stand before the function: only the includes and helpers that it uses. */
public final class CPreamble {
  private final Set<String> includes = new TreeSet<>();
  private final Set<String> declarations = new LinkedHashSet<>();
  private final Map<CHelper, Set<Type>> helpers = new EnumMap<>(CHelper.class);
  private final CVectorMath vectorMath = new CVectorMath();
  private final Set<String> inHeader = new HashSet<>();
  private final Set<String> usedByCode = new HashSet<>();
  private UnaryOperator<String> ofRun = text -> text;

  public void include(String header) {
    includes.add("#include <" + header + ">");
  }

  /** Adds what makes a name known. */
  public void declare(Home home) {
    switch (home) {
      case Home.Standard standard -> include(standard.part());
      case Home.Quoted quoted -> quoted.lines().forEach(this::declare);
      case Home.Provided provided ->
          declare(Resources.text(CHelper.class, "provided/" + provided.name() + ".c").strip());
      default -> {}
    }
  }

  /** Adds a declaration, or an include, that comes from the user's program. */
  public void declare(String line) {
    if (!inHeader.contains(line)) {
      (line.startsWith("#include <") ? includes : declarations).add(line);
    }
  }

  /**
   * Leaves out from now on the user's lines so far, since the header has them. They may lack
   * guards.
   */
  void leaveToHeader() {
    inHeader.addAll(declarations);
    declarations.clear();
  }

  /** Declares the vector forms of a function, and says whether it has any. */
  boolean useInLanes(MathFunction function, Type type) {
    boolean found = vectorMath.use(function, type);
    if (found) {
      use(CHelper.VECTOR_MATH);
    }
    return found;
  }

  /** Leaves out what of a whole program's run its finished code does not use. */
  void cutTo(String code) {
    List<String> texts = new ArrayList<>();
    helpers.forEach((helper, types) -> types.forEach(type -> texts.add(helper.definition(type))));
    ofRun = new UsedHelpers(texts, code + lines(declarations))::cut;
  }

  /** Defines a helper that serves every type, and gives its name. */
  public String use(CHelper helper) {
    return use(helper, Type.DOUBLE);
  }

  /** Defines a helper for a type, and gives its name. */
  String use(CHelper helper, Type type) {
    usedByCode.add(helper.function(type));
    return useInPragma(helper, type);
  }

  /** Likewise, but without OpenMP the helper would be unused. */
  String useInPragma(CHelper helper, Type type) {
    if (helpers.computeIfAbsent(helper, key -> EnumSet.noneOf(Type.class)).add(type)) {
      helper.includes().forEach(this::include);
      helper.needs().forEach(this::use);
    }
    if (type == Type.BOOL) {
      include("stdbool.h");
    }
    return helper.function(type);
  }

  /**
   * Paragraphs, each followed by an empty line. The user's headers come last, so their macros spare
   * the helpers.
   */
  @Override
  public String toString() {
    return print((helper, text) -> text, lines(declarations));
  }

  /**
   * Likewise for CUDA, where the helpers serve both sides, as far as a GPU has their types, and the
   * user's functions are still C.
   */
  public String inCuda() {
    if (helpers.remove(CHelper.CLASSES) != null) {
      use(CHelper.CLASSES_IN_CUDA);
    }
    return print(
        (helper, text) ->
            helper.isForPrograms() || text.contains("long double")
                ? text
                : text.replace("static inline ", "static inline __host__ __device__ "),
        declarations.isEmpty()
            ? ""
            : "extern \"C\" {\n"
                + lines(declarations).replaceAll("\\brestrict\\b", "__restrict__")
                + "}\n");
  }

  private String print(BiFunction<CHelper, String, String> adapt, String last) {
    List<String> paragraphs = new ArrayList<>();
    paragraphs.add(lines(includes));
    helpers.forEach(
        (helper, types) ->
            types.forEach(
                type ->
                    paragraphs.add(
                        usedByCode.contains(helper.function(type))
                            ? adapt.apply(
                                helper,
                                helper.isForPrograms()
                                    ? ofRun.apply(helper.definition(type))
                                    : helper.definition(type))
                            : "#ifdef _OPENMP\n" + helper.definition(type) + "#endif\n")));
    paragraphs.add(
        vectorMath.declarations(helpers.keySet().stream().anyMatch(CHelper::isForPrograms)));
    paragraphs.add(last);
    return paragraphs.stream()
        .filter(text -> !text.isEmpty())
        .map(text -> text + "\n")
        .collect(Collectors.joining());
  }

  private static String lines(Set<String> lines) {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }
}
