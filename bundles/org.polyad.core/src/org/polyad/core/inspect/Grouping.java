package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Sweep;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.model.Unit;
import org.polyad.core.source.Span;

/** Divides a block into the statements that people see, and names them. */
final class Grouping {
  /** A statement before isl has been asked about it. */
  record Node(Unit unit, Statement.Role role, Optional<Statement> origin, List<Group> groups) {}

  private final Accesses accesses;
  private final String side;
  private final Set<Variable> derivatives;
  private final Map<Span, Statement> origins = new IdentityHashMap<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** For the original, there are no derivatives and no originals. */
  private Grouping(
      Accesses accesses, String side, Set<Variable> derivatives, List<Statement> originals) {
    this.accesses = accesses;
    this.side = side;
    this.derivatives = derivatives;
    originals.forEach(statement -> origins.putIfAbsent(statement.span(), statement));
  }

  static List<Node> of(
      List<Stmt> body,
      Accesses accesses,
      String side,
      Set<Variable> derivatives,
      List<Statement> originals) {
    Grouping grouping = new Grouping(accesses, side, derivatives, originals);
    List<Group> sweep = List.of();
    for (Stmt stmt : body) {
      if (stmt instanceof Note note && note.starts().isPresent()) {
        sweep =
            List.of(
                new Group(
                    side + "g" + accesses.site(stmt).order(),
                    note.text(),
                    Span.NONE,
                    Optional.empty(),
                    note.starts()));
      }
      grouping.visit(stmt, sweep);
    }
    return grouping.nodes;
  }

  private void visit(Stmt stmt, List<Group> groups) {
    boolean isLoop = stmt instanceof For || stmt instanceof While;
    List<Group> inner =
        isLoop
            ? Stream.concat(
                    groups.stream(),
                    Stream.of(
                        new Group(
                            side + "g" + accesses.site(stmt).order(),
                            Wording.of(stmt),
                            stmt.span(),
                            Optional.of(stmt),
                            Optional.empty())))
                .toList()
            : groups;
    if (isShown(stmt)) {
      add(
          accesses.of(stmt).stream()
              .findFirst()
              .map(Access::site)
              .orElseGet(() -> accesses.site(stmt)),
          stmt instanceof While && !accesses.of(stmt).isEmpty() ? inner : groups);
    }
    Stmts.blocks(stmt).forEach(block -> block.forEach(child -> visit(child, inner)));
  }

  /** A loop or a branch is a statement of its own only if it reads something that changes. */
  private boolean isShown(Stmt stmt) {
    return Stmts.blocks(stmt).isEmpty()
        ? !Wording.of(stmt).isEmpty()
        : accesses.of(stmt).stream()
            .anyMatch(
                access ->
                    !accesses.writesTo(access.variable()).isEmpty()
                        || access.variable().type().isReal());
  }

  private void add(Site site, List<Group> groups) {
    Stmt stmt = site.stmt();
    Optional<Statement> origin = Optional.ofNullable(origins.get(stmt.span()));
    Statement.Role role = role(stmt, origin, groups);
    if (!nodes.isEmpty() && continues(nodes.getLast(), site, role, groups)) {
      nodes.getLast().unit().sites().add(site);
    } else {
      nodes.add(
          new Node(
              new Unit(name(stmt, role, origin, groups), new ArrayList<>(List.of(site))),
              role,
              origin,
              groups));
    }
  }

  private boolean continues(Node node, Site site, Statement.Role role, List<Group> groups) {
    Site first = node.unit().site();
    return node.role() == role
        && role != Statement.Role.TEST
        && node.groups().equals(groups)
        && first.stmt().span().isKnown()
        && Origins.same(first.stmt().span(), site.stmt().span())
        && site.frames().size() >= first.frames().size()
        && site.enclosing(first.frames().size()).frames().stream()
            .map(Grouping::key)
            .toList()
            .equals(first.frames().stream().map(Grouping::key).toList());
  }

  private static int key(Frame frame) {
    return frame.taken() ? frame.order() : ~frame.order();
  }

  private Statement.Role role(Stmt stmt, Optional<Statement> origin, List<Group> groups) {
    boolean standsForValue =
        origin.filter(found -> found.role() == Statement.Role.VALUE).isPresent();
    if (!Stmts.blocks(stmt).isEmpty()) {
      return standsForValue && stmt instanceof If && isReverse(groups)
          ? Statement.Role.DERIVATIVE
          : Statement.Role.TEST;
    }
    if (accesses.of(stmt).stream().anyMatch(access -> derivatives.contains(access.variable()))) {
      return Statement.Role.DERIVATIVE;
    }
    List<String> targets =
        Stmts.targets(stmt).stream().map(target -> target.variable().name()).toList();
    if (origins.isEmpty()
        || standsForValue
            && !(stmt instanceof Pop)
            && origin.orElseThrow().touches().stream()
                .anyMatch(
                    touch ->
                        touch.kind() != Access.Kind.READ && targets.contains(touch.variable())
                            || targets.isEmpty())) {
      return Statement.Role.VALUE;
    }
    // A slope that several terms share is part of the derivative.
    return standsForValue
            && isReverse(groups)
            && stmt instanceof Assign assign
            && assign.target().subscripts().isEmpty()
        ? Statement.Role.DERIVATIVE
        : Statement.Role.STORE;
  }

  static boolean isReverse(List<Group> groups) {
    return !groups.isEmpty() && groups.getFirst().sweep().equals(Optional.of(Sweep.REVERSE));
  }

  private String name(
      Stmt stmt, Statement.Role role, Optional<Statement> origin, List<Group> groups) {
    String base =
        origin
            .map(Statement::name)
            .or(() -> Origins.label(stmt.span()).filter(label -> origins.isEmpty()))
            .orElse(origins.isEmpty() ? "S" + (nodes.size() + 1) : "");
    String wish =
        switch (role) {
          case DERIVATIVE -> base.isEmpty() ? "Seed" : base + "b";
          case STORE -> (stmt instanceof Pop ? "Fetch" : "Keep") + base;
          case VALUE, TEST -> (base.isEmpty() ? "Test" : base) + (isReverse(groups) ? "r" : "");
        };
    String name = wish;
    int count = 1;
    while (!names.add(name)) {
      count++;
      name = wish + "_" + count;
    }
    return name;
  }
}
