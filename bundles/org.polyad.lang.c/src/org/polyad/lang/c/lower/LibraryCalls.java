package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Value;

/**
 * The rest of the standard library, as far as it has a meaning here: output, checks, clocks and
 * random numbers.
 */
record LibraryCalls(Site site) {
  private static final Set<String> OUTPUT =
      Set.of("printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fflush", "perror");

  /** These write to their first argument. */
  private static final Set<String> FORMATTING = Set.of("snprintf", "sprintf");

  private static final Set<String> FATAL =
      Set.of("exit", "_Exit", "abort", "__builtin_trap", "__builtin_unreachable");

  /** Functions whose results carry no derivative, and whose arguments are integers or null. */
  private static final Map<String, Known> PLAIN =
      Map.of(
          "rand", new Known("#include <stdlib.h>", Optional.of(Type.INT)),
          "srand", new Known("#include <stdlib.h>", Optional.empty()),
          "drand48", new Known("double drand48(void);", Optional.of(Type.DOUBLE)),
          "srand48", new Known("void srand48(long);", Optional.empty()),
          "clock", new Known("#include <time.h>", Optional.of(Type.LONG)),
          "time", new Known("#include <time.h>", Optional.of(Type.LONG)),
          "omp_get_wtime", new Known("double omp_get_wtime(void);", Optional.of(Type.DOUBLE)));

  private record Known(String declaration, Optional<Type> result) {}

  /** Nothing if it is no such function. */
  Optional<Value> lower() {
    String name = site.name();
    if (OUTPUT.contains(name)) {
      return Optional.of(
          invoke(
              new Known(
                  "#include <stdio.h>",
                  Optional.of(Type.INT).filter(result -> !"perror".equals(name)))));
    }
    if (FORMATTING.contains(name)) {
      return Optional.of(invoke(new Known("#include <stdio.h>", Optional.of(Type.INT))));
    }
    if (PLAIN.containsKey(name)) {
      return Optional.of(invoke(PLAIN.get(name)));
    }
    if (FATAL.contains(name)) {
      site.arguments(site.count());
      return Optional.of(
          require(Exprs.FALSE, "stopped by " + name + " in line " + site.span().line()));
    }
    return switch (name) {
      case "__polyad_assert" -> Optional.of(assertion(site.expressions(2)));
      case "__builtin_expect", "__builtin_assume_aligned" ->
          Optional.of(site.arguments(Math.max(1, site.count())).getFirst());
      case "omp_set_num_threads" -> {
        if (site.lowering().facts.constant(site.numbers(1).getFirst()).orElse(1) <= 1) {
          site.lowering().marks.distrust();
        }
        yield Optional.of(Value.NONE);
      }
      case "__builtin_prefetch", "omp_set_dynamic" -> {
        site.arguments(site.count());
        yield Optional.of(Value.NONE);
      }
      case "__polyad_offsetof" ->
          throw Rejection.at(site.span(), "offsetof is not supported", "name the member");
      case String other when other.startsWith("omp_") ->
          throw Rejection.at(
              site.span(),
              name + " makes the result depend on the threads, which Polyad arranges itself",
              "write the loop over all the data, under #pragma omp parallel for");
      default -> Optional.empty();
    };
  }

  private Value assertion(List<IASTExpression> arguments) {
    String quoted = arguments.getLast().toString();
    return require(
        site.lowering().assertions.condition(arguments.getFirst()),
        "assertion failed: "
            + quoted.substring(1, quoted.length() - 1).replaceAll("\\\\(.)", "$1"));
  }

  private Value require(Expr condition, String message) {
    if (site.lowering().facts.constant(condition).orElse(0) == 0) {
      site.lowering().code.add(new Require(condition, message, site.span()));
    }
    return Value.NONE;
  }

  private Value invoke(Known function) {
    Optional<Load> result =
        function
            .result()
            .filter(type -> site.used())
            .map(type -> site.lowering().code.declare(site.name() + "_result", type, site.span()));
    invoke(
        new External(
            site.name(),
            new Home.Quoted(function.declaration()),
            Optional.empty(),
            Optional.empty()),
        site.arguments(site.count()),
        result);
    return result.<Value>map(Numeric::new).orElse(Value.NONE);
  }

  /** A choice between strings becomes a choice between calls. */
  private void invoke(External callee, List<Value> arguments, Optional<Load> result) {
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at) instanceof Pointer pointer
          && pointer.address().base() instanceof Select choice) {
        int position = at;
        Function<Expr, Runnable> with =
            base ->
                () -> {
                  List<Value> chosen = new ArrayList<>(arguments);
                  chosen.set(
                      position, new Pointer(pointer.address().withBase(base), pointer.target()));
                  site.lowering().code.count(true, site::span);
                  invoke(callee, chosen, result);
                };
        site.lowering()
            .code
            .branch(
                choice.condition(),
                with.apply(choice.whenTrue()),
                with.apply(choice.whenFalse()),
                site.span());
        return;
      }
    }
    site.lowering()
        .code
        .add(
            new Invoke(
                callee,
                IntStream.range(0, arguments.size())
                    .mapToObj(
                        at ->
                            argument(
                                arguments.get(at),
                                at == 0 && FORMATTING.contains(site.name())
                                    ? Intent.INOUT
                                    : Intent.IN))
                    .toList(),
                result,
                site.span()));
  }

  private Argument argument(Value value, Intent intent) {
    if (!(value instanceof Pointer pointer)) {
      return new Argument.Value(Operators.number(value, site.span()));
    }
    return site.lowering()
        .externals
        .verbatim(pointer)
        .orElseGet(
            () -> {
              if (!pointer.target().equals(new CType.Scalar(Type.CHAR))) {
                throw Rejection.at(
                    site.span(),
                    site.name() + " can be given only numbers, strings, stdout and stderr here");
              }
              return site.lowering()
                  .externals
                  .address(pointer, Optional.empty(), intent, site.span());
            });
  }
}
