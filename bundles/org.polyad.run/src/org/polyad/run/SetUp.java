package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.FrontEnd.Formal;
import org.polyad.core.FrontEnd.Heading;

/**
 * The user's set-up function, with the meaning of each of its parameters.
 *
 * @param returned the function's parameter that its result is for
 */
record SetUp(Heading heading, List<Link> links, Optional<String> returned) {
  /** What the set-up takes. */
  enum Kind {
    /** The function's argument itself: a number, or memory to fill. */
    SAME,
    /** The address at which it stores the function's argument. */
    ADDRESS,
    /** A number that the function does not take. */
    OWN,
    /** The count of main, which is 1. */
    ARGC,
    /** The words of main. */
    ARGV
  }

  /** One of its parameters, and the name of the function's that it stands for. */
  record Link(Formal formal, Kind kind, String parameter) {}

  /**
   * @throws RunFailure if a parameter is neither a number nor like one of the function's
   */
  static SetUp of(Heading setUp, Heading function) {
    List<Formal> open = new ArrayList<>(function.parameters());
    open.removeIf(
        one -> setUp.parameters().stream().anyMatch(own -> own.name().equals(one.name())));
    List<Link> links = new ArrayList<>();
    for (Formal formal : setUp.parameters()) {
      if ("main".equals(setUp.name())) {
        links.add(new Link(formal, formal.pointers() == 0 ? Kind.ARGC : Kind.ARGV, ""));
        continue;
      }
      Optional<Formal> partner =
          function.parameters().stream()
              .filter(one -> one.name().equals(formal.name()))
              .findFirst()
              .or(() -> takeByType(open, formal));
      if (partner.isEmpty() && (formal.pointers() > 0 || formal.number().isEmpty())) {
        throw new RunFailure(
            "the set-up "
                + setUp.name()
                + " takes "
                + formal.name()
                + ", which is no number and no parameter of "
                + function.name()
                + "; name it as "
                + function.name()
                + " does, or call "
                + setUp.name()
                + " from a set-up that passes it");
      }
      links.add(
          partner
              .map(one -> new Link(formal, kind(formal, one, setUp, function), one.name()))
              .orElse(new Link(formal, Kind.OWN, formal.name())));
    }
    open.removeIf(one -> one.pointers() != setUp.result().pointers());
    return new SetUp(setUp, links, takeByType(open, setUp.result()).map(Formal::name));
  }

  /** A struct needs no name where just one parameter has its type. */
  private static Optional<Formal> takeByType(List<Formal> open, Formal formal) {
    List<Formal> alike =
        open.stream()
            .filter(
                one ->
                    one.number().isEmpty()
                        && one.base().equals(formal.base())
                        && !"void".equals(one.base()))
            .toList();
    return alike.size() == 1 && open.remove(alike.getFirst())
        ? Optional.of(alike.getFirst())
        : Optional.empty();
  }

  private static Kind kind(Formal own, Formal theirs, Heading setUp, Heading function) {
    boolean numbers =
        own.pointers() + theirs.pointers() == 0
            && own.number().isPresent()
            && theirs.number().isPresent();
    boolean alike = own.base().equals(theirs.base());
    if (numbers || alike && own.pointers() == theirs.pointers() && own.pointers() > 0) {
      return Kind.SAME;
    }
    if ((alike || "void".equals(theirs.base())) && own.pointers() == theirs.pointers() + 1) {
      return Kind.ADDRESS;
    }
    throw new RunFailure(
        "the set-up %s takes %s as %s, and %s takes it as %s; declare it as %s, and store the argument there"
            .formatted(
                setUp.name(),
                own.name(),
                spelled(own, 0),
                function.name(),
                spelled(theirs, 0),
                spelled(theirs, 1)));
  }

  private static String spelled(Formal formal, int more) {
    return (formal.base() + " " + "*".repeat(formal.pointers() + more)).strip();
  }

  /** How it takes a parameter of the function. A result counts as stored. */
  Optional<Kind> kindOf(String parameter) {
    return links.stream()
        .filter(link -> link.parameter().equals(parameter))
        .map(Link::kind)
        .findFirst()
        .or(() -> returned.filter(parameter::equals).map(any -> Kind.ADDRESS));
  }
}
