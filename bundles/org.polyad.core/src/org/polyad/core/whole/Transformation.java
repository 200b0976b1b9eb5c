package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.source.Span;

/** Writes the derivative of one procedure. What tangents and adjoints do alike is here. */
abstract sealed class Transformation permits Halves, Tangents {
  final Analysis known;
  final Flows flows;
  final Derived derived;
  final Roots roots;
  final Subprogram subprogram;
  final Logging logging;
  final Kinds kinds;
  private final Kernels kernels;
  private final String suffix;
  private final Map<Variable, Variable> derivatives = new LinkedHashMap<>();

  Transformation(
      Analysis known,
      Derived derived,
      Kernels kernels,
      Subprogram subprogram,
      Roots roots,
      String suffix) {
    this.subprogram = subprogram;
    this.logging = new Logging(derived.repeats(), subprogram);
    this.kernels = kernels;
    this.kinds = derived.kinds(subprogram);
    this.known = known;
    this.flows = known.flows();
    this.derived = derived;
    this.roots = roots;
    this.suffix = suffix;
  }

  /** The procedure must hold no exit. */
  static List<Subprogram> apply(
      Analysis known, Derived derived, Kernels kernels, Subprogram subprogram) {
    return (derived.isHessian()
            ? new Products(known, derived, kernels, subprogram)
            : derived.isAdjoint()
                ? new Halves(known, derived, kernels, subprogram)
                : derived.isSparse()
                    ? new Traces(known, derived, kernels, subprogram)
                    : new Tangents(known, derived, kernels, subprogram, new Roots(known)))
        .procedures();
  }

  abstract List<Subprogram> procedures();

  /** For a place that has a derivative. */
  abstract Sweeps assignment(Place target, Expr value, Span span);

  /** For a register that is given a value without a derivative. */
  abstract Sweeps constant(Variable register, Span span);

  abstract Sweeps declaration(Declare declare);

  /** For a loop or a branch. */
  abstract Sweeps control(Stmt stmt);

  /** One of two, by a flag that neither changes. */
  abstract Sweeps choice(Load flag, Sweeps whenTrue, Sweeps whenFalse, Span span);

  /**
   * Once its arrays have been found to fit.
   *
   * @param primal gives the statements that only compute its values
   */
  abstract Sweeps kernel(Kernel kernel, Supplier<List<Stmt>> primal);

  /** For a call of a procedure that has a derivative. */
  abstract Sweeps call(Call call, Subprogram callee);

  /** Notes that a local holds one of the derivatives that this writes, or leads to one. */
  Place slope(Place local) {
    return derived.slope(local);
  }

  /** Such a derivative as an argument. */
  Operand passed(Expr slope, List<Stmt> code, Span span) {
    return derived.passed(slope, code, span);
  }

  Variable derivative(Variable register) {
    return derivatives.computeIfAbsent(
        register,
        key -> {
          Variable twin = register.twin(register.name() + suffix);
          slope(new Place.Register(twin));
          return twin;
        });
  }

  /** Of the registers that have been asked for. */
  Collection<Variable> derivatives() {
    return derivatives.values();
  }

  /** The register, if a place is one and has a derivative. */
  Optional<Variable> activeRegister(Place place) {
    return place instanceof Place.Register(Variable variable) && flows.isActive(variable)
        ? Optional.of(variable)
        : Optional.empty();
  }

  Sweeps block(List<Stmt> block) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    return Sweeps.of(
        block.stream()
            .flatMap(
                stmt ->
                    Stream.of(
                        Sweeps.forward(Stmts.concat(logging.before(stmt), roots.before(stmt))),
                        kinds.around(stmt, statement(stmt))))
            .toList());
  }

  private Sweeps statement(Stmt stmt) {
    Span span = stmt.span();
    return switch (stmt) {
      case Declare declare when flows.isActive(declare.variable()) -> declaration(declare);
      case Assign assign when flows.isActive(assign.target().variable()) ->
          assignment(new Place.Register(assign.target().variable()), assign.value(), span);
      case Store(Place target, Operand.Number(Expr value), Span at)
          when flows.hasDerivative(target) ->
          assignment(target, value, span);
      case Store(Place target, Operand.Zeros zeros, Span at)
          when known.coversActive(target.address()) ->
          Sweeps.of(
              List.of(
                  Sweeps.forward(List.of(stmt)),
                  erased(target.address(), new SizeOf(target.type()), span)));
      case Store store when kinds.replaced(store).isPresent() ->
          new Sweeps(
              List.of(
                  Support.call(
                      "erase_reals",
                      span,
                      roots.of(store.target()),
                      store.target().address(),
                      Operand.of(new SizeOf(store.target().type())),
                      Operand.of(new SizeOf(kinds.replaced(store).orElseThrow()))),
                  stmt),
              back("erase_back", span));
      case Call call when call.nature() == Callee.Nature.DEFINED ->
          defined(call, derived.body(call.callee().orElseThrow()));
      case Call call when call.isRuled() -> ruled(call);
      case Call call -> foreign(call);
      default ->
          Stmts.blocks(stmt).isEmpty()
              ? Sweeps.forward(List.of(stmt))
              : kernels.of(stmt).map(kernel -> nest(stmt, kernel)).orElseGet(() -> control(stmt));
    };
  }

  /** The loop as it stands serves where its arrays overlap. */
  private Sweeps nest(Stmt loop, Kernel kernel) {
    Load fits = Exprs.load(Variable.scalar("fits", Type.BOOL, Span.NONE));
    return Sweeps.of(
        List.of(
            Sweeps.forward(
                kernel.test(
                    fits,
                    kinds.claims(kernel),
                    kernel.parts(known, roots, kernels::isIntact),
                    logging.log(Repeats.written(kernel.nest(), kernel.ranges()), loop.span()))),
            choice(fits, kernel(kernel, () -> List.of(kernel.run())), control(loop), loop.span())));
  }

  private Sweeps ruled(Call call) {
    return kernels
        .ofCall(call)
        .map(
            kernel ->
                Sweeps.of(
                    List.of(
                        Sweeps.forward(
                            Stmts.concat(
                                kernel.parts(known, roots, kernels::isIntact),
                                List.of(kernel.openCall()))),
                        kernel(kernel, () -> logging.plain(call)))))
        .orElseGet(
            () ->
                Sweeps.of(
                    List.of(
                        Sweeps.forward(
                            Stmts.concat(
                                roots.passive(Wrapper.nest(call), call.span()),
                                logging.plain(call))),
                        constantResult(call))));
  }

  private Sweeps defined(Call call, Subprogram callee) {
    List<Stmt> notes =
        IntStream.range(0, callee.parameters().size())
            .boxed()
            .flatMap(
                at ->
                    call.arguments().get(at) instanceof Operand.Number(Expr value)
                        ? roots.passive(callee.parameters().get(at), value, call.span()).stream()
                        : Stream.empty())
            .toList();
    return Sweeps.of(
        List.of(
            Sweeps.forward(notes),
            derived.isTransformed(callee.callee()) && !logging.isOutside(call)
                ? call(call, callee)
                : Sweeps.of(List.of(Sweeps.forward(logging.plain(call)), constantResult(call)))));
  }

  Sweeps constantResult(Call call) {
    return call.result()
        .flatMap(this::activeRegister)
        .map(register -> constant(register, call.span()))
        .orElse(Sweeps.forward(List.of()));
  }

  private Sweeps foreign(Call call) {
    Span span = call.span();
    List<Operand> arguments = call.arguments();
    Optional<Address> block = Derived.block(call);
    boolean active = block.filter(known::coversActive).isPresent();
    List<Sweeps> parts =
        new ArrayList<>(List.of(Sweeps.forward(logging.plain(call)), constantResult(call)));
    Operand root =
        Tracking.givesForeignMemory(call)
                && call.result().orElseThrow().value() instanceof Address result
            ? roots.fresh(result)
            : Support.number(0);
    if (call.nature() == Callee.Nature.FILLS) {
      root = roots.of(block.orElseThrow());
      if (active) {
        parts.addFirst(erased(block.orElseThrow(), arguments.getLast().number(), span));
      }
    } else if (call.nature() == Callee.Nature.COPIES && active) {
      known
          .realInBytes(block.orElseThrow())
          .ifPresent(
              real ->
                  parts.addFirst(
                      new Sweeps(
                          List.of(
                              Support.call(
                                  "copy",
                                  span,
                                  arguments.getFirst(),
                                  arguments.get(1),
                                  arguments.getLast(),
                                  Operand.of(new SizeOf(real)))),
                          back("copy_back", span))));
    } else if (call.nature() == Callee.Nature.ALLOCATES_ZEROS && active) {
      List<Stmt> before = new ArrayList<>();
      Operand bytes =
          Place.kept(
              "bytes",
              Operand.of(
                  Exprs.binary(
                      BinaryOp.MULTIPLY,
                      arguments.getFirst().number(),
                      arguments.getLast().number())),
              before,
              span);
      parts.addFirst(Sweeps.forward(before));
      parts.add(
          new Sweeps(
              List.of(Support.call("erase", span, root, block.orElseThrow(), bytes)),
              back("erase_back", span)));
    } else if (call.nature() == Callee.Nature.RESIZES
        && block.isPresent()
        && (active || derived.movesRoots(call))) {
      List<Stmt> before = new ArrayList<>();
      Address old = (Address) arguments.getFirst();
      Stmt move =
          Support.call(
              active ? "move" : "move_links",
              span,
              Place.kept("old_root", roots.of(old), before, span),
              Place.kept("old", Operand.of(new Bits(old)), before, span),
              block.get(),
              Place.kept("bytes", arguments.getLast(), before, span));
      parts.addFirst(Sweeps.forward(before));
      parts.add(new Sweeps(List.of(move), active ? back("move_back", span) : List.of()));
    }
    Operand resultRoot = root;
    call.result()
        .flatMap(roots::twin)
        .ifPresent(twin -> parts.add(Sweeps.forward(List.of(twin.set(resultRoot, span)))));
    return Sweeps.of(parts);
  }

  private Sweeps erased(Address start, Expr bytes, Span span) {
    return new Sweeps(
        List.of(Support.call("erase", span, roots.of(start), start, Operand.of(bytes))),
        back("erase_back", span));
  }

  private List<Stmt> back(String helper, Span span) {
    return derived.isAdjoint() ? List.of(Support.call(helper, span)) : List.of();
  }

  /**
   * The call of a forward half or a tangent.
   *
   * @param tangents gives what follows an argument that is a number, by its position
   * @param forResult what follows all arguments for a result that is a number
   */
  List<Stmt> forwardCall(
      Call call, Subprogram callee, IntFunction<List<Operand>> tangents, List<Operand> forResult) {
    int count = callee.parameters().size();
    List<Stmt> code = new ArrayList<>();
    List<List<Operand>> groups =
        IntStream.range(0, count)
            .mapToObj(
                at -> {
                  Operand argument = call.arguments().get(at);
                  return Stream.concat(
                          Stream.of(argument),
                          known.tracking().holdsTracked(callee.parameters().get(at))
                              ? Stream.of(roots.of((Address) argument))
                              : tangents.apply(at).stream())
                      .toList();
                })
            .toList();
    List<Operand> last =
        callee.result().filter(known.tracking()::holdsTracked).isEmpty()
            ? forResult
            : List.of(
                call.result()
                    .flatMap(roots::twin)
                    .orElseGet(() -> unused(DataType.of(Type.INT), code, call.span()))
                    .address());
    List<Operand> arguments =
        Derived.arranged(
            Support.RUN.place().value(), groups, last, callee.callee().type().variadic());
    arguments.addAll(call.arguments().subList(count, call.arguments().size()));
    code.add(
        new Call(
            new Address.Entry(derived.forward(callee.callee())),
            arguments,
            call.result(),
            call.span()));
    return code;
  }

  static Place unused(DataType type, List<Stmt> code, Span span) {
    Place local = Place.local("unused", type, false, Span.NONE);
    code.add(local.declaration(span));
    return local;
  }

  /**
   * The forward half or the tangent of a procedure.
   *
   * @param tangent gives the register that follows a parameter or the result, if that is a number
   */
  Subprogram forwardHalf(List<Stmt> body, Function<Place, Optional<Place>> tangent) {
    Span span = subprogram.span();
    Function<Place, Optional<Place>> second =
        place -> roots.twin(place).or(() -> tangent.apply(place));
    List<List<Place>> groups =
        subprogram.parameters().stream()
            .map(
                parameter ->
                    Stream.concat(Stream.of(parameter), second.apply(parameter).stream()).toList())
            .toList();
    List<Stmt> code = new ArrayList<>(body);
    List<Place> last = new ArrayList<>();
    subprogram
        .result()
        .flatMap(second)
        .ifPresent(
            local -> {
              last.add(
                  Place.local(local.subject() + "_out", local.type().pointer(), false, Span.NONE));
              if (local.type().isReal()) {
                derived.slope(last.getFirst());
              }
              code.addFirst(local.declaration(span));
              code.add(((Address) last.getFirst().value()).pointee().set(local.value(), span));
            });
    return new Subprogram(
        derived.forward(subprogram.callee()),
        Derived.arranged(Support.RUN.place(), groups, last, subprogram.callee().type().variadic()),
        subprogram.result(),
        code,
        span);
  }
}
