package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTElaboratedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTFieldDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.internal.core.dom.parser.c.CEnumeration;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.TranslationUnit;

/** The structs and unions of a program. Those that its files declare alike are one. */
final class Aggregates {
  private final Translation translation;
  private final Map<IBinding, DataType> byBinding = new HashMap<>();
  private final Map<List<String>, DataType> byText = new HashMap<>();
  private final Map<TranslationUnit, List<IASTCompositeTypeSpecifier>> definitions =
      new HashMap<>();

  Aggregates(Translation translation) {
    this.translation = translation;
  }

  DataType of(IASTName tag, boolean union, Types types) {
    IBinding binding = tag.resolveBinding();
    if (!byBinding.containsKey(binding)) {
      byBinding.put(
          binding,
          switch (tag.toString()) {
            case "__polyad_file" -> Library.FILE;
            case "__polyad_arguments" -> Library.ARGUMENTS;
            default ->
                Declarators.definition(binding)
                    .or(() -> elsewhere(tag.toString()))
                    .map(definition -> defined(definition, types))
                    .or(
                        () ->
                            Optional.of(Library.STATUS)
                                .filter(any -> "stat".equals(tag.toString())))
                    .orElseGet(
                        () ->
                            byText.computeIfAbsent(
                                List.of(tag.toString()),
                                key ->
                                    new DataType.Aggregate(
                                        (union ? "union " : "struct ") + tag,
                                        union,
                                        Home.SOURCE,
                                        List::of)));
          });
    }
    return byBinding.get(binding);
  }

  /** One file may know only the tag of a struct that another defines. */
  private Optional<IASTCompositeTypeSpecifier> elsewhere(String tag) {
    return translation
        .units()
        .flatMap(this::definitions)
        .filter(definition -> definition.getName().toString().equals(tag))
        .findFirst();
  }

  private Stream<IASTCompositeTypeSpecifier> definitions(TranslationUnit unit) {
    return definitions
        .computeIfAbsent(unit, key -> Syntax.find(unit.tree(), IASTCompositeTypeSpecifier.class))
        .stream();
  }

  private static String name(IASTCompositeTypeSpecifier definition) {
    String name = Declarators.spelling(definition);
    return name.startsWith("(")
        ? ""
        : isUnion(definition) ? name.replaceFirst("^struct ", "union ") : name;
  }

  private static boolean isUnion(IASTCompositeTypeSpecifier definition) {
    return definition.getKey() == IASTCompositeTypeSpecifier.k_union;
  }

  /** A macro may give one header's struct other types in another file, but not under one name. */
  private List<String> key(IASTCompositeTypeSpecifier definition) {
    return List.of(
        name(definition),
        translation.span(definition).text().replaceAll("\\s+", ""),
        Syntax.find(definition, IASTName.class).toString());
  }

  private DataType defined(IASTCompositeTypeSpecifier definition, Types types) {
    List<String> key = key(definition);
    return byText.computeIfAbsent(
        key,
        absent -> {
          List<DataType.Field> fields = new ArrayList<>();
          return new DataType.Aggregate(
              name(definition),
              isUnion(definition),
              home(definition, key),
              hasOwnLayout(definition),
              () -> {
                if (fields.isEmpty()) {
                  fields.addAll(fields(definition, types));
                }
                return fields;
              });
        });
  }

  /**
   * The attribute may also stand at the typedef or the enumeration that a member has for its type.
   */
  private boolean hasOwnLayout(IASTCompositeTypeSpecifier definition) {
    TranslationUnit unit = translation.program.unit(definition);
    return unit.hasOwnLayout(definition.getParent())
        || Stream.of(definition.getMembers())
            .anyMatch(
                member ->
                    member instanceof IASTSimpleDeclaration declaration
                        && Stream.of(declaration.getDeclarators())
                            .anyMatch(
                                declarator ->
                                    declarator.getPointerOperators().length == 0
                                        && declarator.getNestedDeclarator() == null)
                        && hasAttribute(declaration.getDeclSpecifier(), unit));
  }

  /** A struct answers for itself. */
  private static boolean hasAttribute(IASTDeclSpecifier type, TranslationUnit unit) {
    return switch (type) {
      case IASTNamedTypeSpecifier named ->
          unit.typedef(named.getName())
              .filter(
                  typedef ->
                      !(Declarators.specifier(typedef) instanceof IASTCompositeTypeSpecifier))
              .filter(
                  typedef ->
                      unit.hasOwnLayout(typedef.getParent())
                          || hasAttribute(Declarators.specifier(typedef), unit))
              .isPresent();
      case IASTElaboratedTypeSpecifier tag ->
          tag.getName().resolveBinding() instanceof CEnumeration enumeration
              && enumeration.getDefinition() instanceof IASTName name
              && unit.hasOwnLayout(name.getParent().getParent());
      default -> false;
    };
  }

  private Home home(IASTCompositeTypeSpecifier definition, List<String> key) {
    Home home =
        translation.homes.of(
            definition,
            definitions(translation.program.main())
                .filter(own -> name(own).equals(key.getFirst()) && key(own).equals(key)));
    TranslationUnit unit = translation.program.unit(definition);
    if (!home.equals(Home.SOURCE) || !hasOwnLayout(definition)) {
      return home;
    }
    if (unit.isInSource(definition)) {
      throw Rejection.at(
          translation.span(definition),
          "generated code cannot repeat the definition of "
              + Declarators.spelling(definition)
              + ": it is packed or aligned",
          "move its definition to a header");
    }
    return translation.homes.included(definition);
  }

  private List<DataType.Field> fields(IASTCompositeTypeSpecifier definition, Types types) {
    translation.program.unit(definition).checkSyntax(definition);
    List<DataType.Field> fields = new ArrayList<>();
    for (IASTDeclaration member : definition.getMembers()) {
      if (member instanceof IASTSimpleDeclaration declaration) {
        if (declaration.getDeclarators().length == 0
            && declaration.getDeclSpecifier() instanceof IASTCompositeTypeSpecifier inner
            && inner.getName().toString().isEmpty()) {
          fields.add(new DataType.Field("", defined(inner, types), false, OptionalInt.empty()));
        }
        for (IASTDeclarator declarator : declaration.getDeclarators()) {
          Types.Qualified type = types.of(declarator);
          if (type.type().leaf().equals(byText.get(key(definition)))) {
            throw Rejection.at(translation.span(declarator), "a struct cannot contain itself");
          }
          fields.add(
              new DataType.Field(
                  Declarators.name(declarator).toString(),
                  type.type(),
                  type.constant(),
                  declarator instanceof IASTFieldDeclarator bits
                      ? OptionalInt.of((int) types.constant(bits.getBitFieldSize()))
                      : OptionalInt.empty()));
        }
      }
    }
    return fields;
  }
}
