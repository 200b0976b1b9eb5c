package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorObjectStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTProblem;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.parser.ExtendedScannerInfo;
import org.eclipse.cdt.core.parser.IParserSettings2;
import org.eclipse.cdt.core.parser.IProblem;
import org.eclipse.cdt.core.parser.NullLogService;
import org.eclipse.cdt.core.parser.ParseError;
import org.eclipse.cdt.core.parser.ParserSettings;
import org.eclipse.core.runtime.CoreException;
import org.polyad.core.FrontEnd.Definition;
import org.polyad.core.FrontEnd.Loader;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Build;
import org.polyad.lang.c.preprocess.Decision;
import org.polyad.lang.c.preprocess.Names;
import org.polyad.lang.c.preprocess.Prelude;
import org.polyad.lang.c.preprocess.Preprocessed;
import org.polyad.lang.c.preprocess.Preprocessed.Piece;
import org.polyad.lang.c.preprocess.Preprocessor;
import org.polyad.lang.c.preprocess.Relevance;
import org.polyad.lang.c.preprocess.StandardHeaders;

/** One source file with its headers, parsed. */
public final class TranslationUnit {
  /** A compiler only warns of it. */
  private static final int HARMLESS = IProblem.PREPROCESSOR_INVALID_MACRO_REDEFN;

  private static final String FORCED = "/%forced";

  private final SourceFile source;
  private final Sources sources;
  private final IASTTranslationUnit tree;
  private final Map<String, IASTFunctionDefinition> functions = new LinkedHashMap<>();
  private final Map<String, List<IASTDeclarator>> declarators = new HashMap<>();
  private final List<IASTProblem> problems = new ArrayList<>();
  private final Pragmas pragmas;
  private final Build build;
  private final Preprocessed preprocessed;
  private final boolean typeGeneric;

  TranslationUnit(SourceFile source, Build build, Loader loader, Sources sources) {
    this.source = source;
    this.sources = sources;
    this.build = build;
    SourceSize.check(source);
    this.preprocessed =
        Preprocessor.run(
            source,
            build,
            path -> {
              Optional<SourceFile> header = loader.load(path);
              header.ifPresent(SourceSize::check);
              return header;
            });
    this.tree = parse();
    for (IASTDeclaration declaration : tree.getDeclarations()) {
      if (declaration instanceof IASTFunctionDefinition function) {
        functions.putIfAbsent(Declarators.name(function.getDeclarator()).toString(), function);
      } else if (declaration instanceof IASTSimpleDeclaration simple) {
        for (IASTDeclarator declarator : simple.getDeclarators()) {
          declarators
              .computeIfAbsent(Declarators.name(declarator).toString(), name -> new ArrayList<>())
              .add(declarator);
        }
      } else if (declaration instanceof IASTProblemHolder holder) {
        problems.add(holder.getProblem());
      }
    }
    this.pragmas = new Pragmas(tree, preprocessed, this::span);
    this.typeGeneric =
        preprocessed.included().stream()
            .anyMatch(piece -> "<tgmath.h>".equals(piece.file().name()));
    if (definitions().isEmpty()) {
      relevance().requireNoGuess();
      if (!problems.isEmpty()) {
        throw syntaxError(problems.getFirst());
      }
    }
  }

  private IASTTranslationUnit parse() {
    Map<String, String> macros = StandardHeaders.predefined();
    macros.putAll(preprocessed.imported());
    macros.putAll(build.macros());
    String[] forced = Collections.nCopies(preprocessed.forced(), FORCED).toArray(String[]::new);
    ExtendedScannerInfo scanner =
        new ExtendedScannerInfo(macros, new String[] {Sources.STANDARD}, new String[0], forced);
    scanner.setParserSettings(new TokenLimit());
    Iterator<Piece> pieces = preprocessed.included().iterator();
    IASTTranslationUnit parsed;
    try {
      // CDT gives no tree once it has passed the limit on tokens.
      parsed =
          Optional.ofNullable(
                  new LocatingLanguage()
                      .getASTTranslationUnit(
                          sources.open(preprocessed.main()),
                          scanner,
                          sources.provider(pieces),
                          null,
                          0,
                          new NullLogService()))
              .orElseThrow(() -> SourceSize.tooLarge(new Span(source, 0, 0)));
    } catch (CoreException | ParseError failure) {
      throw (Rejection) SourceSize.tooLarge(new Span(source, 0, 0)).initCause(failure);
    }
    if (pieces.hasNext()
        || Arrays.stream(parsed.getIncludeDirectives()).anyMatch(one -> !one.isResolved())) {
      throw Rejection.at(
          new Span(source, 0, 0),
          "the parser cannot follow the includes of this file",
          "give each #include a plain name, and keep it out of the arguments of macros");
    }
    return parsed;
  }

  Build build() {
    return build;
  }

  /**
   * Notes that a function computes something else where the compiler passes over OpenMP's pragmas.
   *
   * @throws Rejection if nothing tells whether it does
   */
  public void requireOpenMp(Span pragma, String cause) {
    Answer answer = build.openMp();
    if (answer instanceof Answer.Unknown unknown) {
      throw Rejection.at(
              pragma,
              cause + ", so the result depends on whether OpenMP is on; " + unknown.reason(),
              unknown.remedy())
          .conclusive();
    }
    if (!answer.key().isEmpty()) {
      build.decided(
          Set.of(new Decision.OfMacro(Names.OPENMP, answer, pragma, true, Optional.empty())));
    }
  }

  /**
   * Notes that a function computes something else where the compiler leaves out assertions.
   *
   * @throws Rejection if nothing tells whether it does
   */
  public void requireAssertions(Span assertion, String cause) {
    if (!build.wouldName(Names.NDEBUG)) {
      throw Rejection.at(
              assertion,
              cause + ", so the result depends on NDEBUG; nothing names the flags of your build",
              "move the effect out of the assertion, or give -D NDEBUG, -U NDEBUG or --cflags")
          .conclusive();
    }
    Answer answer = build.macro(Names.NDEBUG, Prelude.EMPTY);
    if (!answer.key().isEmpty()) {
      build.decided(
          Set.of(new Decision.OfMacro(Names.NDEBUG, answer, assertion, true, Optional.empty())));
    }
  }

  Relevance relevance() {
    return preprocessed.relevance();
  }

  public Span span(IASTNode node) {
    return sources.span(node).orElseGet(() -> new Span(source, 0, 0));
  }

  /** Whether a node is in no header. CDT counts forced headers as parts of the source. */
  public boolean isInSource(IASTNode node) {
    return node.isPartOfTranslationUnitFile() && span(node).file().equals(source);
  }

  public IASTTranslationUnit tree() {
    return tree;
  }

  public Pragmas pragmas() {
    return pragmas;
  }

  /** The functions that the file itself defines. */
  public List<Definition> definitions() {
    return functions.values().stream()
        .filter(this::isInSource)
        .map(function -> new Subroutine(function, this))
        .map(
            function ->
                new Definition(
                    function.name(),
                    span(function.nameNode()),
                    span(function.definition()),
                    function.isExported()))
        .toList();
  }

  public Optional<Subroutine> function(String name) {
    return Optional.ofNullable(functions.get(name)).map(function -> new Subroutine(function, this));
  }

  /** The declarations of a name at file scope, apart from a function's definition. */
  public List<IASTDeclarator> declarators(String name) {
    return declarators.getOrDefault(name, List.of());
  }

  /** Nothing, or words to add to a complaint about the headers that were skipped. */
  public String missingHeaders() {
    return preprocessed.unread().stream()
        .map(name -> "<" + name + ">")
        .map(
            name ->
                (build.query("__has_include(" + name + ")") instanceof Answer.Yes
                        ? "not read: "
                        : "not found: ")
                    + name)
        .reduce((one, other) -> one + ", " + other)
        .map(list -> " (" + list + ")")
        .orElse("");
  }

  /** Whether the functions of math.h take the type of their arguments. */
  public boolean isTypeGeneric() {
    return typeGeneric;
  }

  /** The macros without parameters, as they are at the end of the file. */
  public Map<String, String> macros() {
    return preprocessed.constants();
  }

  /**
   * The lines that let another file see a declaration in a header as this file does: the includes
   * up to that header, and the macros that they use.
   */
  public List<String> preambleFor(IASTNode declaration) {
    String headers =
        preprocessed.included().stream()
            .map(Piece::file)
            .distinct()
            .map(SourceFile::text)
            .collect(Collectors.joining("\n"));
    List<String> lines = new ArrayList<>();
    BiConsumer<String, String> define =
        (name, value) -> {
          if (Syntax.mentions(headers, name)) {
            lines.add("#ifndef " + name + "\n#define " + name + " " + value + "\n#endif");
          }
        };
    new TreeMap<>(build.macros()).forEach(define);
    relevance()
        .keepIncludes(
            build.macros().keySet().stream()
                .filter(name -> Syntax.mentions(headers, name))
                .toList());
    for (IASTPreprocessorStatement line : tree.getAllPreprocessorStatements()) {
      if (line.isActive() && isInSource(line) && Syntax.start(line) < Syntax.start(declaration)) {
        if (line instanceof IASTPreprocessorIncludeStatement include
            && !List.of(Preprocessed.RESTORING, FORCED).contains(include.getName().toString())
            && !"omp.h".equals(include.getName().toString())) {
          lines.add(
              include.isSystemInclude()
                  ? "#include <" + include.getName() + ">"
                  : "#include \"" + include.getName() + "\"");
        } else if (line instanceof IASTPreprocessorObjectStyleMacroDefinition macro) {
          define.accept(macro.getName().toString(), macro.getExpansion());
        }
      }
    }
    return lines;
  }

  /**
   * Whether attributes or pragmas, which the parser does not see, may change how a struct is laid
   * out.
   */
  public boolean hasOwnLayout(IASTNode declaration) {
    return !pragmas.of("pack").isEmpty()
        || Pattern.compile("__attribute|[aA]lignas|__declspec")
            .matcher(Syntax.withMacros(declaration, span(declaration)))
            .find();
  }

  public boolean isVector(IASTDeclarator typedef) {
    return Syntax.withMacros(typedef.getParent(), span(typedef.getParent()))
        .contains("vector_size");
  }

  /** Refuses a node in which the preprocessor or the parser met a mistake. */
  public void checkSyntax(IASTNode node) {
    Stream.concat(
            Arrays.stream(tree.getPreprocessorProblems())
                .filter(problem -> problem.getID() != HARMLESS && Syntax.encloses(node, problem)),
            Syntax.find(node, IASTProblem.class).stream())
        .findFirst()
        .ifPresent(
            problem -> {
              throw syntaxError(problem);
            });
  }

  /**
   * Refuses if a name occurs in a declaration that could not be parsed, since that may be its
   * definition.
   */
  public void checkNotLost(String name) {
    for (IASTProblem problem : problems) {
      if (Syntax.mentions(span(problem).text(), name)) {
        throw syntaxError(problem);
      }
    }
  }

  /** Why there is no function of this name to differentiate. */
  public Rejection missingFunction(String name) {
    checkNotLost(name);
    List<IASTDeclarator> declared = declarators(name);
    String names = definitions().stream().map(Definition::name).collect(Collectors.joining(", "));
    return Rejection.at(
        declared.isEmpty() ? new Span(source, 0, 0) : span(Declarators.name(declared.getFirst())),
        declared.isEmpty()
            ? "there is no function " + name
            : name + " is declared, but not defined in this file",
        names.isEmpty() ? "give the file that defines it" : "the file defines: " + names);
  }

  private Rejection syntaxError(IASTProblem problem) {
    Span span = span(problem);
    String message =
        switch (problem.getID()) {
          case IProblem.SYNTAX_ERROR -> "syntax error";
          default -> {
            String text = problem.getMessage().strip();
            yield text.isEmpty()
                ? "syntax error"
                : Character.toLowerCase(text.charAt(0)) + text.substring(1);
          }
        };
    return Rejection.at(span, message.lines().findFirst().orElse(message));
  }

  /** Stops the parser before it exhausts the heap. */
  private static final class TokenLimit extends ParserSettings implements IParserSettings2 {
    @Override
    public int getMaximumTrivialExpressionsInAggregateInitializers() {
      return Integer.MAX_VALUE;
    }

    @Override
    public boolean shouldLimitTokensPerTranslationUnit() {
      return true;
    }

    @Override
    public int getMaximumTokensPerTranslationUnit() {
      return SourceSize.TOKENS;
    }
  }

  /** Whether the lines of {@link #preambleFor} one declaration make another visible. */
  public boolean comesWith(IASTNode declaration, IASTNode other) {
    return !isInSource(other)
        && Arrays.stream(tree.getIncludeDirectives())
            .noneMatch(
                line ->
                    isInSource(line)
                        && Syntax.start(declaration) < Syntax.start(line)
                        && Syntax.start(line) < Syntax.start(other));
  }

  /** The functions that the file and its headers define. */
  public List<Subroutine> functions() {
    return functions.values().stream().map(function -> new Subroutine(function, this)).toList();
  }

  /** The declaration at file scope of a type's name. */
  public Optional<IASTDeclarator> typedef(IASTName name) {
    return declarators(name.toString()).stream()
        .filter(
            declarator ->
                Declarators.specifier(declarator).getStorageClass() == IASTDeclSpecifier.sc_typedef
                    && Syntax.start(declarator) < Syntax.start(name))
        .findFirst();
  }

  public SourceFile source() {
    return source;
  }
}
