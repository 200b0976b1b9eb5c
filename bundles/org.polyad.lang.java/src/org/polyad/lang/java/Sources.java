package org.polyad.lang.java;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.core.dom.AST;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ASTParser;
import org.eclipse.jdt.core.dom.Annotation;
import org.eclipse.jdt.core.dom.CompilationUnit;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.NodeFinder;
import org.eclipse.jdt.core.dom.PackageDeclaration;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.ThrowStatement;
import org.polyad.core.FrontEnd;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/** Parses files with their bindings, each once, and finds declarations in them. */
final class Sources {
  private static final String FILE = SourceFile.class.getName();
  private static final Pattern PACKAGE =
      Pattern.compile("^\\s*package\\s+([^;/*]+);", Pattern.MULTILINE);

  private final SourceFile main;
  private final FrontEnd.Setup setup;
  private final List<String> roots = new ArrayList<>();
  private final Map<SourceFile, CompilationUnit> parsed = new HashMap<>();
  private final Set<String> constants = new HashSet<>();

  Sources(SourceFile main, FrontEnd.Setup setup) {
    this.main = main;
    this.setup = setup;
    Stream.concat(Stream.of(main), setup.otherSources().stream())
        .map(Sources::rootOf)
        .forEach(roots::add);
    roots.addAll(setup.includeFolders());
    parse(main);
  }

  /** The folder that holds a file's package. */
  private static String rootOf(SourceFile file) {
    Matcher declared = PACKAGE.matcher(file.text());
    int depth = declared.find() ? declared.group(1).split("\\.").length : 0;
    String root = Path.of(file.name()).resolve("../".repeat(depth + 1)).normalize().toString();
    return root.isEmpty() ? "." : root;
  }

  private CompilationUnit parse(SourceFile file) {
    if (!parsed.containsKey(file)) {
      Map<String, String> options = new HashMap<>();
      JavaCore.setComplianceOptions(JavaCore.latestSupportedJavaVersion(), options);
      String[] folders =
          roots.stream()
              .map(root -> Path.of(root).toAbsolutePath().normalize())
              .filter(Files::isDirectory)
              .map(Path::toString)
              .distinct()
              .toArray(String[]::new);
      ASTParser parser = ASTParser.newParser(AST.getJLSLatest());
      parser.setCompilerOptions(options);
      parser.setEnvironment(
          new String[0],
          folders,
          Collections.nCopies(folders.length, "UTF-8").toArray(String[]::new),
          true);
      parser.setUnitName(String.valueOf(Path.of(file.name()).getFileName()));
      parser.setResolveBindings(true);
      parser.setSource(file.text().toCharArray());
      CompilationUnit unit = (CompilationUnit) parser.createAST(null);
      unit.setProperty(FILE, file);
      rejectErrors(unit, problem -> (problem.getID() & IProblem.Syntax) != 0);
      parsed.put(file, unit);
    }
    return parsed.get(file);
  }

  /** Other errors matter only in the methods that are reached, so libraries need not be at hand. */
  static void requireCorrect(ASTNode declaration) {
    Span whole = span(declaration);
    rejectErrors(
        (CompilationUnit) declaration.getRoot(),
        problem ->
            whole.offset() <= problem.getSourceStart()
                && problem.getSourceStart() < whole.offset() + whole.length()
                && !isLeftOut(declaration, problem));
  }

  /** Derivatives have no annotations, and throw exceptions of their own. */
  private static boolean isLeftOut(ASTNode declaration, IProblem problem) {
    return Stream.iterate(
            NodeFinder.perform(declaration, problem.getSourceStart(), 1),
            Objects::nonNull,
            ASTNode::getParent)
        .anyMatch(node -> node instanceof Annotation || node instanceof ThrowStatement);
  }

  private static void rejectErrors(CompilationUnit unit, Predicate<IProblem> matters) {
    SourceFile file = (SourceFile) unit.getProperty(FILE);
    List<Diagnostic> errors =
        Arrays.stream(unit.getProblems())
            .filter(problem -> problem.isError() && matters.test(problem))
            .map(
                problem ->
                    Diagnostic.error(
                        new Span(
                            file,
                            Math.max(0, problem.getSourceStart()),
                            Math.max(0, problem.getSourceEnd() + 1 - problem.getSourceStart())),
                        problem.getMessage()))
            .toList();
    if (!errors.isEmpty()) {
      throw new Rejection(errors);
    }
  }

  static Span span(ASTNode node) {
    return new Span(
        (SourceFile) node.getRoot().getProperty(FILE), node.getStartPosition(), node.getLength());
  }

  static Rejection error(ASTNode node, String cause, String remedy) {
    return Rejection.at(span(node), cause, remedy);
  }

  /** JDT's lists of nodes have no element type. */
  static <T> List<T> nodes(List<?> list, Class<T> type) {
    return list.stream().map(type::cast).toList();
  }

  SourceFile main() {
    return main;
  }

  String packageName() {
    PackageDeclaration declared = parse(main).getPackage();
    return declared == null ? "" : declared.getName().getFullyQualifiedName();
  }

  /** Of the main file, in order. */
  List<MethodDeclaration> staticMethods() {
    return Trees.all(parse(main), MethodDeclaration.class).stream()
        .filter(
            method ->
                Modifier.isStatic(method.getModifiers())
                    && method.getBody() != null
                    && !"main".equals(method.getName().getIdentifier()))
        .toList();
  }

  /**
   * Reads the files of the constants that some code names. JDT has folded them, but a derivative
   * depends on those files too.
   */
  void readConstantsOf(ASTNode code) {
    for (SimpleName name : Trees.all(code, SimpleName.class)) {
      if (name.resolveBinding() instanceof IVariableBinding field
          && field.getDeclaringClass() != null
          && field.getConstantValue() != null
          && constants.add(field.getKey())) {
        declarationOf(field, field.getDeclaringClass(), name).ifPresent(this::readConstantsOf);
      }
    }
  }

  /** The static method that a call reaches, if its body is at hand. */
  Optional<MethodDeclaration> calledBy(MethodInvocation call) {
    boolean byName = call.getExpression() == null || call.getExpression() instanceof Name;
    return Optional.ofNullable(call.resolveMethodBinding())
        .filter(method -> byName && Modifier.isStatic(method.getModifiers()))
        .flatMap(
            method ->
                declarationOf(method.getMethodDeclaration(), method.getDeclaringClass(), call))
        .filter(MethodDeclaration.class::isInstance)
        .map(MethodDeclaration.class::cast)
        .filter(callee -> callee.getBody() != null);
  }

  /** Where a method or a field is declared, if the source of its class is at hand. */
  Optional<ASTNode> declarationOf(IBinding member, ITypeBinding owner, ASTNode use) {
    ASTNode near = ((CompilationUnit) use.getRoot()).findDeclaringNode(member);
    if (near != null) {
      return Optional.of(near);
    }
    String path = owner.getBinaryName().replaceFirst("\\$.*", "").replace('.', '/') + ".java";
    return roots.stream()
        .flatMap(root -> setup.loader().load(Path.of(root, path).normalize().toString()).stream())
        .findFirst()
        .map(file -> parse(file).findDeclaringNode(member.getKey()));
  }
}
