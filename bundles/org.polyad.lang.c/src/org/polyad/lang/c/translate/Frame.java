package org.polyad.lang.c.translate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.code.TangledGotos;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.JumpTargets;
import org.polyad.lang.c.syntax.SourceSize;
import org.polyad.lang.c.syntax.Uses;

/** One function that is being read: its names, its statements so far, and where its jumps go. */
final class Frame extends BlockBuilder {
  final Translation translation;
  final Types types = new Types(this);
  final Expressions expressions = new Expressions(this);
  final Statements statements = new Statements(this);
  final JumpTargets targets = new JumpTargets();

  /** Its locals and parameters. One whose declaration was refused throws that again. */
  final Map<IBinding, Supplier<Place>> names = new HashMap<>();

  /** Nothing outside any function, where all expressions are constant. */
  final Optional<Callee> owner;

  final Uses uses;
  Optional<TangledGotos> tangle = Optional.empty();
  Optional<Place> result = Optional.empty();
  Optional<Place> lastParameter = Optional.empty();

  Frame(Translation translation, Optional<Callee> owner, Uses uses) {
    super(SourceSize.NESTING, SourceSize::tooDeep);
    this.translation = translation;
    this.owner = owner;
    this.uses = uses;
  }

  /** For declarations outside any function. */
  static Frame outermost(Translation translation) {
    return new Frame(translation, Optional.empty(), Uses.in(List.of()));
  }

  /** Declares a local that the user did not. */
  Place declare(String name, DataType type, Span span) {
    Place local = Place.local(name, type, false, Span.NONE);
    add(local.declaration(span));
    return local;
  }

  /** A new local with the present value. */
  Term pinned(String name, Term value, Span span) {
    if (value instanceof Term.Pair pair) {
      return new Term.Pair(
          stable(name + "_re", pair.real(), span), stable(name + "_im", pair.imaginary(), span));
    }
    Place local = declare(name, value.type(), span);
    write(local, value, span);
    return new Term.Object(local).read();
  }

  /** Converts a value that has been read, as a cast or an assignment does. */
  Term convert(Term value, DataType wanted, Span span) {
    return (WideIntegers.isWide(value.type()) || WideIntegers.isWide(wanted))
            && !wanted.equals(value.type())
        ? new WideIntegers(this, span).convert(value, wanted)
        : value.as(wanted, span);
  }

  /** Whether a value is other than zero or null. */
  Expr truth(Term value, Span span) {
    return convert(value, DataType.of(Type.BOOL), span).number(span);
  }

  /** Assigns a value that has been read, and converts it as C does. */
  void write(Place place, Term value, Span span) {
    // A static's first value can have no statements, and C widens a constant by itself.
    boolean asItIs =
        owner.isEmpty()
            && WideIntegers.isWide(place.type())
            && value.type() instanceof DataType.Scalar;
    switch (asItIs ? value : convert(value, place.type(), span)) {
      case Term.Value plain -> add(place.set(plain.operand(), span));
      case Term.Pair pair -> {
        // The first part's new value must not reach the second.
        Expr imaginary = stable("imaginary", pair.imaginary(), span);
        add(Term.part(place, 0).set(Operand.of(pair.real()), span));
        add(Term.part(place, 1).set(Operand.of(imaginary), span));
      }
      default -> throw Rejection.at(span, "nothing can be assigned to void");
    }
  }

  /** A value as an argument. */
  Operand operand(Term value, Span span) {
    if (value instanceof Term.Pair) {
      Place copy = declare("argument", value.type(), span);
      write(copy, value, span);
      return copy.value();
    }
    if (value instanceof Term.Value plain) {
      return plain.operand();
    }
    throw Rejection.at(span, "a value is needed here");
  }

  /** Evaluates operands from left to right, and notes them if another order might matter. */
  List<Term> unordered(
      IASTNode whole, List<IASTExpression> parts, Function<IASTExpression, Term> evaluate) {
    List<Piece<Term>> plain =
        parts.stream().map(part -> capture(() -> evaluate.apply(part))).toList();
    boolean several = plain.stream().filter(piece -> !piece.statements().isEmpty()).count() > 1;
    List<Piece<Term>> pieces =
        several ? plain.stream().map(piece -> finished(piece, span(whole))).toList() : plain;
    pieces.forEach(piece -> addAll(piece.statements()));
    if (pieces.size() > 1
        && pieces.stream()
            .flatMap(piece -> Stmts.all(piece.statements()).stream())
            .anyMatch(Call.class::isInstance)) {
      translation.unordered.add(
          new WholeProgram.Unordered(
              pieces.stream()
                  .map(
                      piece ->
                          new WholeProgram.Strand(piece.statements(), piece.value().operands()))
                  .toList(),
              span(whole)));
    }
    return pieces.stream().map(Piece::value).toList();
  }

  /**
   * An operand that reads what it has assigned must do so before the next one assigns that, as two
   * uses of one macro may.
   */
  private Piece<Term> finished(Piece<Term> piece, Span span) {
    List<Stmt> all = Stmts.all(piece.statements());
    List<Place> own =
        all.stream()
            .flatMap(
                stmt ->
                    stmt instanceof Create create
                        ? Stream.of(create.cell().place())
                        : Stream.empty())
            .toList();
    Set<Variable> assigned = Stmts.written(piece.statements());
    assigned.removeAll(Stmts.declared(piece.statements()));
    if (piece.value() instanceof Term.Object
        || piece.value() instanceof Term.None
        || assigned.isEmpty()
            && all.stream()
                .noneMatch(
                    stmt -> stmt instanceof Store store && !own.contains(store.target().whole()))) {
      return piece;
    }
    return capture(
        () -> {
          addAll(piece.statements());
          return pinned("operand", piece.value(), span);
        });
  }

  /** Only a constant is used as it is, since no later pass finds what is computed twice. */
  @Override
  public Expr stable(String name, Expr value, Span span) {
    return Exprs.contains(value, part -> part instanceof Load || part instanceof Expr.OfMemory)
        ? copy(name, value, span)
        : value;
  }

  /** A label may be the only way into a branch. */
  @Override
  protected OptionalLong outcome(Expr condition) {
    return tangle.isEmpty() ? Sizes.constant(condition) : OptionalLong.empty();
  }

  Span span(IASTNode node) {
    return translation.span(node);
  }

  long constant(IASTExpression source) {
    return Sizes.constant(expressions.integer(source))
        .orElseThrow(() -> Rejection.at(span(source), "an integer constant is needed here"));
  }
}
