package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Pragmas;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** Lowers OpenMP's constructs to what they do in a team of one thread. */
final class OpenMp {
  private static final Callee TEAM_SIZE =
      new Callee(
          "polyad_team",
          new DataType.Code(DataType.of(Type.INT), List.of(), false),
          Callee.Nature.STATELESS,
          new Home.Provided("team"),
          true);

  private final Frame frame;

  /** The innermost construct of this function that starts a team. */
  private Optional<IASTStatement> region = Optional.empty();

  OpenMp(Frame frame) {
    this.frame = frame;
  }

  void lower(Construct construct, IASTStatement statement, Runnable work) {
    if (construct.isStandalone()) {
      work.run();
      return;
    }
    check(construct, statement);
    Map<IBinding, Supplier<Place>> outer = new HashMap<>(frame.names);
    List<Runnable> merges = privatise(construct, statement);
    Optional<IASTStatement> around = region;
    region = construct.startsTeam() ? Optional.of(statement) : region;
    try {
      work.run();
      merges.forEach(Runnable::run);
    } finally {
      region = around;
      frame.names.keySet().retainAll(outer.keySet());
      frame.names.putAll(outer);
    }
  }

  private void check(Construct construct, IASTStatement statement) {
    Span span = construct.span();
    if (construct.sharesOut() && !construct.startsTeam() && region.isEmpty()) {
      Place threads = frame.declare("threads", DataType.of(Type.INT), span);
      frame.add(TEAM_SIZE.call(Optional.of(threads), span));
      frame.add(Construct.requireNoTeam(threads.value().number(), span));
    }
    if (construct.startsTeam()
        && !construct.sharesOut()
        && construct.has("num_threads")
        && !sharesOut(statement)
        && !asksTeamSize(statement)) {
      throw Rejection.at(
          span,
          "what this region computes depends on its number of threads",
          "write the loop over all the data, under #pragma omp parallel for");
    }
  }

  private boolean sharesOut(IASTStatement scope) {
    Pragmas pragmas = frame.translation.program.unit(scope).pragmas();
    return Syntax.find(scope, IASTStatement.class).stream()
        .flatMap(inner -> pragmas.before(inner).stream())
        .anyMatch(directive -> directive.isOf("omp") && Construct.of(directive).sharesOut());
  }

  private static boolean asksTeamSize(IASTStatement scope) {
    return Syntax.find(scope, IASTIdExpression.class).stream()
        .anyMatch(name -> "omp_get_num_threads".equals(name.getName().toString()));
  }

  /** Gives the construct its own copies, and returns what merges them after it. */
  private List<Runnable> privatise(Construct construct, IASTStatement statement) {
    Span span = construct.span();
    Uses uses = Uses.in(List.of(statement));
    Set<String> kept = names(construct, "lastprivate", "linear", "shared", "reduction");
    Set<String> copied = names(construct, "private", "firstprivate");
    List<Runnable> merges = new ArrayList<>();
    Map<IBinding, IASTName> outer = new LinkedHashMap<>();
    Syntax.find(statement, IASTIdExpression.class).stream()
        .map(IASTIdExpression::getName)
        .filter(
            name ->
                frame.names.containsKey(name.resolveBinding()) || copied.contains(name.toString()))
        .forEach(name -> outer.putIfAbsent(name.resolveBinding(), name));
    outer.forEach(
        (binding, name) -> {
          String text = name.toString();
          boolean changes = !uses.leaves(binding);
          if (construct.makesTasks()
              && changes
              && !kept.contains(text)
              && !copied.contains(text)
              && !construct.has("default")
              && !isCounter(binding, statement)) {
            throw Rejection.at(
                span,
                "whether this task changes "
                    + text
                    + " or a copy of it depends on the constructs around it",
                "list it in a shared or a firstprivate clause");
          }
          Place original = frame.expressions.place((IASTExpression) name.getParent());
          boolean own =
              copied.contains(text)
                  || construct.sharesOut() && construct.isLoop() && isCounter(binding, statement);
          if (own
              && !kept.contains(text)
              && (changes || original.type() instanceof DataType.ArrayOf)) {
            requireUnreadAfter(binding, text, statement, span);
            Place copy = copy(binding, original, span);
            if (names(construct, "firstprivate").contains(text)) {
              frame.add(copy.set(original.value(), span));
            }
          }
          construct.items("reduction").stream()
              .filter(
                  item ->
                      item.name().equals(text)
                          && item.modifier().matches("[-+*]")
                          && !construct.isLoop()
                          && original.type() instanceof DataType.Scalar)
              .forEach(
                  item -> {
                    BinaryOp op = "*".equals(item.modifier()) ? BinaryOp.MULTIPLY : BinaryOp.ADD;
                    Place part = copy(binding, original, span);
                    frame.write(part, Term.of(Exprs.integer(op == BinaryOp.ADD ? 0 : 1)), span);
                    merges.add(
                        () ->
                            frame.write(
                                original,
                                Term.of(
                                    Exprs.binary(
                                        op, original.value().number(), part.value().number())),
                                span));
                  });
        });
    return merges;
  }

  private static Set<String> names(Construct construct, String... clauses) {
    return Stream.of(clauses)
        .flatMap(clause -> construct.items(clause).stream())
        .map(Construct.Item::name)
        .collect(Collectors.toSet());
  }

  private static boolean isCounter(IBinding variable, IASTStatement statement) {
    return statement instanceof IASTForStatement loop
        && Uses.in(List.of(loop.getInitializerStatement())).assigned().contains(variable);
  }

  private Place copy(IBinding binding, Place original, Span span) {
    Place copy = Place.local(binding.getName(), original.type(), !original.isRegister(), span);
    frame.add(copy.declaration(span));
    frame.names.put(binding, () -> copy);
    return copy;
  }

  /** Without OpenMP the construct would have changed the variable itself. */
  private void requireUnreadAfter(
      IBinding variable, String name, IASTStatement statement, Span span) {
    IASTNode function = statement;
    while (!(function instanceof IASTFunctionDefinition)) {
      function = function.getParent();
    }
    Syntax.find(function, IASTIdExpression.class).stream()
        .filter(
            use ->
                variable.equals(use.getName().resolveBinding())
                    && Syntax.start(use) > Syntax.start(statement)
                    && !Syntax.encloses(statement, use))
        .findFirst()
        .filter(
            use ->
                !(use.getParent() instanceof IASTArraySubscriptExpression
                    || use.getParent() instanceof IASTBinaryExpression assignment
                        && assignment.getOperator() == IASTBinaryExpression.op_assign
                        && assignment.getOperand1() == use))
        .ifPresent(
            use ->
                frame
                    .translation
                    .program
                    .unit(use)
                    .requireOpenMp(
                        span, name + " is read after this construct has changed its private copy"));
  }

  /** Nothing if it is no function of OpenMP's that asks about the threads, or sets them. */
  Optional<Term> inquiry(Site site) {
    return switch (site.name()) {
      case "omp_get_num_threads", "omp_get_max_threads" -> Optional.of(Term.of(Exprs.integer(1)));
      case "omp_get_thread_num" -> {
        if (region
            .filter(
                scope -> asksTeamSize(scope) || picksSlot(site.source(), scope) && sharesOut(scope))
            .isEmpty()) {
          throw Rejection.at(
              site.span(),
              site.name() + " makes the result depend on the threads, which Polyad arranges itself",
              "write the loop over all the data, under #pragma omp parallel for");
        }
        yield Optional.of(Term.of(Integers.ZERO));
      }
      case "omp_set_num_threads", "omp_set_dynamic" ->
          Optional.of(site.arguments(1)).map(any -> Term.NONE);
      default -> Optional.empty();
    };
  }

  /**
   * Whether a thread's number only picks a part of one of the function's own arrays. The caller's
   * might hold what other threads have left.
   */
  private boolean picksSlot(IASTExpression number, IASTStatement scope) {
    return switch (number.getParent()) {
      case IASTArraySubscriptExpression element -> isOwn(element.getArrayExpression());
      case IASTBinaryExpression sum
          when sum.getOperator() == IASTBinaryExpression.op_plus
              && !(Uses.unwrap(sum.getExpressionType()) instanceof IBasicType) ->
          isOwn(sum.getOperand1());
      case IASTBinaryExpression assignment
          when assignment.getOperator() == IASTBinaryExpression.op_assign ->
          assignment.getOperand1() == number
              || assignment.getOperand1() instanceof IASTIdExpression holder
                  && holdsSlot(holder.getName(), scope);
      case IASTBinaryExpression arithmetic ->
          (arithmetic.getOperator() == IASTBinaryExpression.op_plus
                  || arithmetic.getOperator() == IASTBinaryExpression.op_multiply)
              && picksSlot(arithmetic, scope);
      case IASTCastExpression cast -> picksSlot(cast, scope);
      case IASTUnaryExpression unary ->
          unary.getOperator() == IASTUnaryExpression.op_bracketedPrimary && picksSlot(unary, scope);
      case IASTEqualsInitializer initializer ->
          initializer.getParent() instanceof IASTDeclarator holder
              && holdsSlot(Declarators.name(holder), scope);
      case null, default -> false;
    };
  }

  private boolean holdsSlot(IASTName holder, IASTStatement scope) {
    List<IASTIdExpression> uses =
        Syntax.find(scope, IASTIdExpression.class).stream()
            .filter(use -> holder.resolveBinding().equals(use.getName().resolveBinding()))
            .toList();
    return uses.stream().filter(Uses::isAssigned).count() <= 1
        && uses.stream()
            .filter(use -> Syntax.start(use) > Syntax.start(holder))
            .allMatch(
                use ->
                    !Syntax.encloses(holder.getParent().getParent(), use) && picksSlot(use, scope));
  }

  private boolean isOwn(IASTExpression array) {
    return array instanceof IASTIdExpression name
        && frame.names.containsKey(name.getName().resolveBinding())
        && !(name.getName().resolveBinding() instanceof IParameter);
  }
}
