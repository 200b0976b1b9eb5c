package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/** Finds what has no derivative, or cannot be seen, once it is known where derivatives go. */
final class Obstacles {
  private static final String REMEDY = "give the file that defines it as well";

  private final Analysis known;
  private final Regions regions;
  private final Flows flows;
  private final boolean sharesGlobals;
  private final List<Diagnostic> found = new ArrayList<>();

  private Obstacles(Analysis known) {
    this.known = known;
    this.regions = known.regions();
    this.flows = known.flows();
    this.sharesGlobals =
        known.program().residents().stream()
                .anyMatch(
                    resident ->
                        resident.reach() == Resident.Reach.EXPORTED
                            && !resident.constant()
                            && !resident.home().system())
            || known.program().subprograms().stream()
                .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
                .anyMatch(other -> other.nature() == Callee.Nature.UNSEEN);
  }

  static List<Diagnostic> in(Analysis known) {
    Obstacles search = new Obstacles(known);
    search.found.addAll(known.punning().obstacles());
    known
        .program()
        .subprograms()
        .forEach(subprogram -> Stmts.walk(subprogram.body(), search::statement));
    return search.found;
  }

  private void add(Span span, String message, String remedy) {
    found.add(Diagnostic.error(span, message).withRemedy(remedy));
  }

  private void statement(Stmt stmt) {
    Operands.walk(
        stmt,
        part -> {
          if (part instanceof Address.FromBits from
              && known.tracking().isTracked(regions.target(from))) {
            add(
                stmt.span(),
                "this pointer is made from an integer, so it is not known whose data it leads to",
                "add an offset to a pointer instead");
          }
        });
    if (Stmts.isFixedPoint(stmt)) {
      add(
          stmt.span(),
          "a loop that is marked as a solver cannot be followed in a program that is not inlined",
          "remove the mark to differentiate its iterations");
    } else if (stmt instanceof Call call && call.isRuled()) {
      ruled(call);
    } else if (stmt instanceof Call call
        && call.nature() != Callee.Nature.DEFINED
        && (!call.isExempt() || call.nature() == Callee.Nature.COPIES)) {
      call(call, call.callee().map(Callee::name).orElse("the function behind this pointer"));
    }
  }

  /** The user's adjoint runs in the reverse sweep, when globals no longer have their values. */
  private void ruled(Call call) {
    if (call.isExempt() && known.writesActive(call)) {
      found.add(Exemptions.writesThroughRule(call.span()));
    }
    if (sharesGlobals) {
      Stmts.walk(
          call.callee().flatMap(Callee::kernel).orElseThrow().body(),
          stmt -> {
            if (stmt instanceof Stmt.Invoke invoke && invoke.callee().touchesGlobals()) {
              add(
                  call.span(),
                  invoke.callee().name()
                      + " might use the program's globals, which its derivatives cannot follow in a program that is not inlined",
                  "if it shares no variable with the program, say so with #pragma polyad no_globals("
                      + invoke.callee().name()
                      + ")");
            }
          });
    }
  }

  private void call(Call call, String name) {
    Span span = call.span();
    switch (call.nature()) {
      case DEFINED, ALLOCATES, ALLOCATES_ZEROS, RESIZES, RELEASES -> {}
      case FILLS -> block(call, name);
      case COPIES -> {
        if (call.isExempt() || known.realInBytes((Address) call.arguments().getFirst()).isEmpty()) {
          block(call, name);
        }
      }
      case NEXT_ARGUMENT -> {
        if (flows.passesThrough(call)
            || call.result()
                .filter(
                    result ->
                        isActive(result)
                            || result.type() instanceof DataType.PointerTo
                                && result.type().reaches(DataType::isReal))
                .isPresent()) {
          add(
              span,
              "a real that has a derivative cannot be one of a variable number of arguments",
              "pass an array and its length");
        }
      }
      case WRITES_TEXT, READS_TEXT, UNSEEN, CONTAINED, STATELESS -> {
        if (flows.passesThrough(call)) {
          add(
              span,
              call.nature() == Callee.Nature.WRITES_TEXT
                      || call.nature() == Callee.Nature.READS_TEXT
                  ? "a value that has a derivative may pass through the text or the file of this "
                      + name
                  : name + " has no body here, so its derivative is not known",
              call.nature() == Callee.Nature.UNSEEN && call.callee().isPresent()
                  ? REMEDY
                      + "; if it shares no variable with the program, say so with #pragma polyad no_globals("
                      + name
                      + ")"
                  : call.callee().filter(callee -> callee.home().system()).isPresent()
                      ? "keep the value in memory"
                      : REMEDY);
        } else if (call.result().filter(this::isActive).isPresent() || known.writesActive(call)) {
          add(
              span,
              name + " has no body here, and may write memory that has derivatives",
              call.callee().filter(callee -> callee.home().system()).isPresent()
                  ? "let it work on a copy"
                  : REMEDY + ", or declare what it only reads as const");
        }
      }
    }
  }

  /** A register needs no more than a derivative of zero. */
  private boolean isActive(Place result) {
    return regions.behind(result.value()).stream().anyMatch(flows::isActive);
  }

  private void block(Call call, String name) {
    Address target = (Address) call.arguments().getFirst();
    Set<Region> parts = Closure.of(List.of(regions.target(target)), regions::members);
    boolean zeros =
        call.nature() == Callee.Nature.FILLS && Exprs.is(call.arguments().get(1).number(), 0);
    if (zeros
        ? known.coversActive(target)
            && parts.size() > 1
            && parts.stream().anyMatch(known.tracking()::isGiven)
        : known.coversActive(target)
            || call.nature() == Callee.Nature.COPIES
                && (parts.stream().anyMatch(flows::isVaried)
                    || regions.behind(target).stream()
                        .anyMatch(region -> !parts.contains(region) && flows.isActive(region)))) {
      add(
          call.span(),
          call.nature() == Callee.Nature.FILLS && !zeros
              ? "memset can fill this data only with zeros"
              : "the data that " + name + " works on must have one type, which its pointers show",
          "write a loop that assigns the values");
    }
  }
}
