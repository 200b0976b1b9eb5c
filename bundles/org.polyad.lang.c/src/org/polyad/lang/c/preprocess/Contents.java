package org.polyad.lang.c.preprocess;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.polyad.lang.c.preprocess.Headers.Found;

/** What a section holds in all its branches, taken or not, and in the headers that they include. */
final class Contents {
  private static final Set<String> AFTER_DECLARED = Set.of("(", "[", "=", ";", ",", "{", "}", ")");
  private static final Pattern KEYWORD =
      Pattern.compile("void|char|short|int|long|float|double|unsigned|struct|enum|union|__\\w+");
  private static final Pattern ATTRIBUTES =
      Pattern.compile(
          "((static|_*(inline|restrict|forceinline)_*)\\b ?)*(__(attribute__|declspec).*)?");
  private static final Pattern HOLDS_NO_MACROS =
      Pattern.compile("omp\\.h|\\w*intrin\\.h|arm_\\w+\\.h");

  /** The macros that it defines or undefines, and the names in its pragmas. */
  final Set<String> provided = new HashSet<>();

  /** What it declares, if it stands outside functions. */
  final Set<String> declared = new HashSet<>();

  final Set<String> mentioned = new HashSet<>();

  /** Its macros that at most print. One may still take the place of a function that does more. */
  final Set<String> idle = new HashSet<>();

  /** Whether it affects what follows it, whatever that is called. */
  boolean spills;

  boolean hasStandardHeader;
  boolean hasForeignHeader;

  /** One in quotes, such as a config.h that another build generates. */
  boolean hasMissingHeader;

  /** Whether it holds more than prints, attributes, hints and the system's headers. */
  boolean changesResults;

  /** Whether it holds more than conditions, and hints such as {@code #pragma unroll}. */
  boolean matters;

  private final Headers headers;
  private final Set<String> scanned = new HashSet<>();
  private final Set<String> empty = new HashSet<>();
  private final Set<String> attributes = new HashSet<>();

  Contents(Section section, Headers headers) {
    this.headers = headers;
    scan(section.home, section.lines, true);
    changesResults |= !attributes.containsAll(empty);
    changesResults &= !section.home.standard();
  }

  private void scan(Found home, List<Line> lines, boolean isOwn) {
    int depth = 0;
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      if (line.is(Line.CODE)) {
        List<Token> code = home.text().lexer(line).rest();
        depth = declare(code, depth);
        matters = true;
        changesResults = changesResults || !home.standard() && !Diagnostics.isOnly(code);
        spills |= isOwn && isPrefix(code);
      } else if (line.is("define") && !line.operands().isEmpty()) {
        define(Macro.of(line.operands()), home.standard());
      } else if (line.is("undef")) {
        provided.add(line.subject());
        changesResults |= !home.standard();
        matters = true;
      } else if (line.is("pragma")) {
        pragma(line);
      } else if (line.includes()) {
        matters = true;
        include(home, line);
      }
      int gapEnd = at + 1 < lines.size() ? lines.get(at + 1).start() : line.end();
      if (home.text().characters().substring(line.end(), gapEnd).matches("(?is).*\\$AD\\s.*")) {
        matters = true;
      }
    }
  }

  /** As "long" before "double x;", which belongs to a declaration outside the section. */
  private static boolean isPrefix(List<Token> code) {
    return code.stream().allMatch(Token::isName) && code.stream().anyMatch(Contents::isKeyword)
        || Token.spell(code).matches("__attribute__[^;{]*");
  }

  private static boolean isKeyword(Token token) {
    return KEYWORD.matcher(token.text()).matches() || token.text().matches("static|const|extern");
  }

  /** Returns the depth of brackets after the code. */
  private int declare(List<Token> code, int depthBefore) {
    int depth = depthBefore;
    boolean inEnum = false;
    for (int at = 0; at < code.size(); at++) {
      Token token = code.get(at);
      String next = at + 1 < code.size() ? code.get(at + 1).text() : ";";
      inEnum = token.is("enum") || inEnum && !token.is(";");
      if (token.isName() && !isKeyword(token)) {
        mentioned.add(token.text());
        if ((depth <= 0 || inEnum) && AFTER_DECLARED.contains(next)) {
          declared.add(token.text());
        }
      }
      depth += token.is("(") || token.is("{") ? 1 : token.is(")") || token.is("}") ? -1 : 0;
    }
    return depth;
  }

  private void define(Macro macro, boolean standard) {
    provided.add(macro.name());
    macro.names().forEach(mentioned::add);
    matters = true;
    if (standard) {
      return;
    }
    if (macro.body().isEmpty() && macro.parameters().isEmpty()) {
      empty.add(macro.name());
    } else if (ATTRIBUTES.matcher(macro.replacement()).matches()) {
      attributes.add(macro.name());
    } else if (!Diagnostics.isOnly(macro.body())) {
      changesResults = true;
    } else if (!Diagnostics.isReport(macro.name())) {
      idle.add(macro.name());
    }
  }

  private void pragma(Line line) {
    if (line.subject().matches("omp|polyad|pack|weak|p(ush|op)_macro|redefine_extname")) {
      matters = true;
      spills |= "pack".equals(line.subject());
      changesResults |= line.subject().endsWith("_macro");
      if (!"omp".equals(line.subject()) || Token.spell(line.operands()).contains("threadprivate")) {
        line.operands().forEach(word -> provided.add(word.text().replace("\"", "")));
      }
    }
  }

  private void include(Found home, Line line) {
    Optional<Headers.Name> name = Headers.Name.of(line.operands());
    if (name.isEmpty()) {
      spills = true;
      changesResults = true;
      return;
    }
    Optional<Found> header = headers.find(name.get(), home, line.is("include_next"));
    if (HOLDS_NO_MACROS.matcher(name.get().path()).matches() || home.standard()) {
      return;
    }
    if (header.isEmpty()) {
      hasForeignHeader = true;
      hasMissingHeader |= !name.get().angled();
      changesResults |= hasMissingHeader;
    } else if (scanned.add(header.get().text().file().name())) {
      hasStandardHeader |= header.get().standard();
      spills |= "tgmath.h".equals(name.get().path());
      scan(header.get(), header.get().text().lines(), false);
    }
  }
}
