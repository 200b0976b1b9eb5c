package org.polyad.core.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Variable;
import org.polyad.isl.IslAff;
import org.polyad.isl.IslContext;
import org.polyad.isl.IslFlow;
import org.polyad.isl.IslMap;
import org.polyad.isl.IslSet;

/**
 * A block of code as isl relations, made on demand. An instance is the tuple of the counters around
 * a site; a while loop has an unnamed counter from zero up. Whatever the block does not change, the
 * counters outside it included, is a parameter.
 */
final class Region {
  /**
   * Instance to element. An element of a variable that loops of the region declare starts with
   * their counters.
   *
   * @param certain whether the domain holds just the instances that run
   * @param affine whether each instance has just the element that it touches
   */
  record Relation(IslMap elements, boolean certain, boolean affine) {
    boolean exact() {
      return certain && affine;
    }
  }

  private final IslContext isl;
  private final Accesses accesses;
  private final Symbols symbols = new Symbols();
  private final IslSet known;
  private final Map<Access.Footing, Relation> relations = new HashMap<>();
  private final Map<Integer, AffineReader.Cover> frameDomains = new HashMap<>();

  Region(IslContext isl, List<Expr> given, List<Frame> outside, Accesses accesses) {
    this.isl = isl;
    this.accesses = accesses;
    AffineReader reader = new AffineReader(isl, symbols, accesses::leavesAlone, List.of());
    IslSet facts = reader.everything(true).set();
    for (Expr fact : given) {
      facts = facts.intersect(reader.condition(fact, true, facts).set());
    }
    for (Frame frame : outside) {
      if (frame.owner() instanceof For loop) {
        facts = facts.intersect(reader.range(loop, facts).set());
      } else if (frame.owner() instanceof If branch && frame.lasting()) {
        facts = facts.intersect(reader.condition(branch.condition(), frame.taken(), facts).set());
      }
    }
    this.known = facts.parameters();
  }

  IslContext isl() {
    return isl;
  }

  Accesses accesses() {
    return accesses;
  }

  Symbols symbols() {
    return symbols;
  }

  /** What the code around the region says of its parameters. */
  IslSet known() {
    return known;
  }

  AffineReader reader(Site site) {
    return new AffineReader(isl, symbols, accesses::isFixed, site.loops());
  }

  /** The instances of a site. */
  AffineReader.Cover domain(Site site) {
    List<Frame> frames = site.frames();
    if (frames.isEmpty()) {
      return new AffineReader.Cover(isl.set("{ [] }").intersectParameters(known), true);
    }
    Frame last = frames.getLast();
    int key = last.key();
    return Optional.ofNullable(frameDomains.get(key))
        .orElseGet(
            () -> {
              AffineReader.Cover domain =
                  narrow(domain(site.enclosing(frames.size() - 1)), last, site);
              frameDomains.put(key, domain);
              return domain;
            });
  }

  /** Whether a condition surely holds in every instance of a site. */
  boolean holdsAt(Site site, Expr condition) {
    IslSet here = domain(site).set();
    return here.intersect(reader(site).condition(condition, false, here).set()).isEmpty();
  }

  private AffineReader.Cover narrow(AffineReader.Cover outer, Frame frame, Site site) {
    AffineReader reader = reader(site);
    if (frame.owner() instanceof If branch) {
      return outer.and(reader.condition(branch.condition(), frame.taken(), outer.set()));
    }
    int depth = site.loops().size();
    AffineReader.Cover wider =
        new AffineReader.Cover(
            outer.set().apply(prefix(depth, depth - 1).reverse()), outer.exact());
    return wider.and(
        frame.owner() instanceof For loop
            ? reader.range(loop, wider.set())
            : new AffineReader.Cover(
                isl.set("{ " + Symbols.tuple("i", depth) + " : i" + (depth - 1) + " >= 0 }"),
                false));
  }

  /** Maps a tuple to its first coordinates. */
  IslMap prefix(int length, int kept) {
    return isl.map("{ " + Symbols.tuple("i", length) + " -> " + Symbols.tuple("i", kept) + " }");
  }

  Relation relation(Access access) {
    return relations.computeIfAbsent(access.footing(), key -> build(access));
  }

  private Relation build(Access access) {
    AffineReader reader = reader(access.site());
    AffineReader.Cover domain = domain(access.site());
    for (Expr guard : access.guards()) {
      domain = domain.and(reader.condition(guard, true, domain.set()));
    }
    int depth = access.site().loops().size();
    IslMap elements =
        prefix(depth, accesses.privateDepth(access.variable())).intersectDomain(domain.set());
    boolean affine = !access.anywhere();
    for (Expr subscript : access.load().subscripts()) {
      Optional<IslAff> value =
          access.anywhere() ? Optional.empty() : reader.value(subscript, domain.set());
      affine &= value.isPresent();
      elements =
          elements.append(
              value
                  .map(IslAff::toMap)
                  .orElseGet(() -> isl.map("{ " + Symbols.tuple("i", depth) + " -> [any] }")));
    }
    return new Relation(elements, domain.exact(), affine);
  }

  /** Instance of one access to instance of another, where both touch one element. */
  IslMap collisions(Access first, Access second) {
    return relation(first).elements().then(relation(second).elements().reverse());
  }

  /**
   * The collisions in which the first access runs first, within one iteration of the outermost
   * {@code level} loops.
   */
  IslMap dependences(Access first, Access second, int level) {
    List<Frame> loops = first.site().loops();
    List<String> cases = new ArrayList<>();
    StringBuilder equal = new StringBuilder("0 = 0");
    for (int at = 0; at < first.site().sharedLoops(second.site()); at++) {
      if (at >= level) {
        cases.add(
            "(" + equal + " and i" + at + (countsDown(loops.get(at)) ? " > j" : " < j") + at + ")");
      }
      equal.append(" and i").append(at).append(" = j").append(at);
    }
    cases.add(first.precedes(second) ? "(" + equal + ")" : "1 = 0");
    return collisions(first, second).intersect(pairs(first, second, String.join(" or ", cases)));
  }

  /** The pairs of instances, written i0, i1 and j0, j1, that meet a condition. */
  IslMap pairs(Access first, Access second, String condition) {
    return isl.map(
        "{ "
            + Symbols.tuple("i", first.site().loops().size())
            + " -> "
            + Symbols.tuple("j", second.site().loops().size())
            + " : "
            + condition
            + " }");
  }

  static boolean countsDown(Frame frame) {
    return frame.owner() instanceof For loop && loop.step() < 0;
  }

  /**
   * Instance to time: places in source order and counters in turn, padded for sites up to a depth.
   */
  IslMap time(Site site, int depth, boolean writing) {
    List<Frame> loops = site.loops();
    List<String> time = new ArrayList<>();
    for (int at = 0; at < loops.size(); at++) {
      time.add(loops.get(at).order() + (countsDown(loops.get(at)) ? ", -i" : ", i") + at);
    }
    time.add(Integer.toString(site.order()));
    time.addAll(Collections.nCopies(depth - loops.size(), "0, 0"));
    time.add(writing ? "1" : "0");
    return isl.map("{ " + Symbols.tuple("i", loops.size()) + " -> " + time + " }");
  }

  /** Exact last-writer dataflow on one variable. The numbers are places in its list of accesses. */
  IslFlow dataflow(Variable variable) {
    List<Access> all = accesses.to(variable);
    int depth = all.stream().mapToInt(access -> access.site().loops().size()).max().orElse(0);
    List<IslFlow.Touch> sources = new ArrayList<>();
    List<IslFlow.Touch> sinks = new ArrayList<>();
    for (int at = 0; at < all.size(); at++) {
      Access access = all.get(at);
      Relation relation = relation(access);
      if (access.writes()) {
        sources.add(
            new IslFlow.Touch(
                at, relation.elements(), time(access.site(), depth, true), relation.exact()));
      }
      if (access.reads()) {
        sinks.add(
            new IslFlow.Touch(
                at, relation.elements(), time(access.site(), depth, false), relation.exact()));
      }
    }
    return IslFlow.compute(isl, sources, sinks);
  }
}
