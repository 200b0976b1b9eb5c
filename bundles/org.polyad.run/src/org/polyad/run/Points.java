package org.polyad.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * Finds arguments for the original. An array of unknown extent starts small, between guard pages,
 * and grows each time that the original runs into one.
 */
final class Points {
  /** A Java array must hold the values and their derivatives. */
  private static final double MOST_ELEMENTS = 5e8;

  /**
   * An array that outgrows both this and its sizes is probably searched for an end that it lacks.
   */
  private static final double RUNAWAY = 1e5;

  /** An output past this has blown up, unless the user chose data on such a scale. */
  private static final double HUGE = 1e30;

  private static final double HUGE_IF_CHOSEN = 1e200;

  /** Up to this length, an array grows by just what was missing. */
  private static final long EXACT_GROWTH = 256;

  /** With state, each step starts the program anew. */
  private static final long EXACT_WITH_STATE = 16;

  private final Routine routine;
  private final Inventory inventory;
  private final boolean isC;
  private final List<Slot> slots;
  private final Map<Variable, Long> givenSizes = new LinkedHashMap<>();
  private final Map<Slot, String> fills = new LinkedHashMap<>();
  private final GivenData data;
  private final IndexUses uses;
  private final Lengths lengths;

  Points(Subject subject, Settings settings) {
    this.routine = subject.routine();
    this.isC = subject.sources().isPresent();
    this.inventory = Provisions.of(subject, settings);
    this.slots = inventory.slots();
    this.uses = new IndexUses(routine.original());
    this.lengths = new Lengths(routine.original());
    settings
        .sizes()
        .forEach(
            (name, value) -> {
              Optional<Variable> length = lengths.named(name, value);
              if (length.isPresent()) {
                givenSizes.put(length.get(), value);
                return;
              }
              Slot slot = Slot.named(slots, name, "--size");
              if (!slot.isSize()) {
                throw new RunFailure(
                    "--size names "
                        + name
                        + ", which is no integer scalar; give it values with --fill");
              }
              if (!Sizes.fits(value, slot.variable())) {
                throw new RunFailure(
                    value + " does not fit the type of " + name + "; choose another --size");
              }
              givenSizes.put(slot.variable(), value);
            });
    settings
        .fills()
        .forEach(
            (name, expr) -> {
              Slot slot = Slot.named(slots, name, "--fill");
              if (slot.isSize()) {
                throw new RunFailure(
                    "--fill names "
                        + name
                        + ", which is an integer scalar; give it a value with --size");
              }
              fills.put(slot, expr);
            });
    this.data = new GivenData(routine, slots, settings.data());
    for (Slot slot : data.slots()) {
      if (fills.containsKey(slot)) {
        throw new RunFailure("both --fill and --data name " + slot.name() + "; leave one out");
      }
    }
    givenSizes.putAll(data.settle(givenSizes, Sizes.all(slots, lengths.read()), lengths));
  }

  void build(Builder toolchain, Subject subject) {
    toolchain.build(subject, inventory, fills);
  }

  Sizes sizes() {
    return new Sizes(routine.original(), slots, lengths.read(), givenSizes, data::suit);
  }

  GivenData data() {
    return data;
  }

  Inventory inventory() {
    return inventory;
  }

  boolean hasState() {
    return inventory.anatomy().isPresent();
  }

  /** The name of the set-up function. */
  Optional<String> setUp() {
    return inventory.setUp().map(one -> one.heading().name());
  }

  /** Whether larger sizes are safe to try, though no survey can tell what they would do. */
  boolean growsByTrial() {
    return setUp().isEmpty()
        && inventory
            .anatomy()
            .map(anatomy -> !anatomy.hasBuffers())
            .orElse(routine.whole().isPresent());
  }

  /**
   * Whether the files and the set-up leave no array or real to make up, so that all recipes are
   * alike.
   */
  boolean isAllGiven() {
    return (!data.slots().isEmpty() || setUp().isPresent())
        && slots.stream()
            .allMatch(
                slot ->
                    slot.isSize()
                        || data.slots().contains(slot)
                        || slot.supply() != Slot.Supply.MADE_UP);
  }

  boolean hasAssertedLoop() {
    return uses.hasAssertedLoop();
  }

  String describe(Survey survey) {
    return Stream.concat(
            slots.stream()
                .filter(Slot::isSize)
                .map(slot -> slot.name() + "=" + survey.sizes().get(slot.variable())),
            lengths.describe(survey.sizes()))
        .collect(Collectors.joining(" "));
  }

  /** Says why no point was found, from the first attempt. */
  RunFailure noneFound(Survey survey, Mishap mishap) {
    String sizes = describe(survey).isEmpty() ? "" : "with " + describe(survey) + " ";
    return new RunFailure(
        "found no arguments that suit "
            + routine.original().name()
            + ": "
            + sizes
            + "it "
            + mishap.getMessage()
            + setUp()
                .map(
                    name ->
                        "; see what "
                            + name
                            + " leaves, or give more with --size, --fill, --data or --extent")
                .orElse(
                    "; give some with --size, --fill, --data or --extent"
                        + (isC ? ", or name a function that does with --setup" : "")),
        mishap);
  }

  Point find(Harness harness, Survey survey, Recipe recipe) throws Mishap {
    return find(harness, survey, recipe, Optional.empty());
  }

  /** Arrays of unknown extent start as long as in a layout for smaller sizes. */
  Point find(Harness harness, Survey survey, Recipe recipe, Optional<Layout> smaller)
      throws Mishap {
    List<Shape> shapes = new ArrayList<>();
    slots.forEach(slot -> shapes.add(firstShape(slot, survey, smaller)));
    double allowed = Math.min(MOST_ELEMENTS, RUNAWAY + 100 * (elements(shapes) + survey.work()));
    while (elements(shapes) <= allowed) {
      Layout layout = new Layout(slots, shapes);
      try {
        return run(harness, layout, survey, recipe);
      } catch (Mishap mishap) {
        Mishap.Stray stray = mishap.stray().orElseThrow(() -> mishap);
        long exact = hasState() || growsByTrial() ? EXACT_WITH_STATE : EXACT_GROWTH;
        shapes.set(
            stray.slot(),
            shapes
                .get(stray.slot())
                .including(stray.level(), stray.index(), exact)
                .orElseThrow(() -> explain(mishap, layout)));
      }
    }
    throw new Mishap("needs more than " + (long) allowed + " elements");
  }

  private Shape firstShape(Slot slot, Survey survey, Optional<Layout> smaller) {
    if (slot.isFound()) {
      return Shape.of(0);
    }
    Optional<Expr> count = Optional.ofNullable(routine.request().extents().get(slot.part().name()));
    Shape guessed = Shape.guess(slot.variable(), count, survey);
    if (data.slots().contains(slot)) {
      return data.shape(slot, guessed, survey);
    }
    return smaller
        .filter(any -> !guessed.isDeclared() && slot.variable().knownExtents().isEmpty())
        .map(layout -> layout.shape(slot))
        .orElse(guessed);
  }

  private Point run(Harness harness, Layout madeUp, Survey survey, Recipe recipe) throws Mishap {
    Layout layout = madeUp;
    double[] inputs = inputs(harness, layout, survey, recipe);
    if (slots.stream().anyMatch(Slot::isFound)) {
      layout =
          Prepared.shape(
              layout,
              harness.arrange(layout.startingFrom(inputs), Harness.Guard.AFTER),
              inventory,
              data);
      inputs = inputs(harness, layout, survey, recipe);
    }
    layout = hasState() ? layout.startingFrom(inputs) : layout;
    double[] prepared = harness.arrange(layout, Harness.Guard.AFTER);
    if (hasState()) {
      inputs = Prepared.inputs(layout, prepared, this::isGiven);
    }
    harness.original(inputs);
    harness.arrange(layout, Harness.Guard.BEFORE);
    return finite(new Point(describe(survey), layout, inputs, harness.original(inputs)));
  }

  private boolean isGiven(Slot slot) {
    return fills.containsKey(slot) || data.slots().contains(slot);
  }

  /** Names the element of an access outside an array. */
  static Mishap explain(Mishap mishap, Layout layout) {
    return mishap
        .stray()
        .map(
            stray -> {
              Slot slot = layout.slots().get(stray.slot());
              long length = layout.shape(slot).levels().get(stray.level()).length();
              return new Mishap(
                  "touches element "
                      + stray.index()
                      + " of "
                      + (stray.level() > 0 ? "a row of " : "")
                      + slot.name()
                      + ", which has "
                      + length);
            })
        .orElse(mishap);
  }

  private Point finite(Point point) throws Mishap {
    double huge =
        setUp().isPresent()
                || Stream.concat(fills.keySet().stream(), data.slots().stream())
                    .anyMatch(Slot::isReal)
            ? HUGE_IF_CHOSEN
            : HUGE;
    double[] outputs = point.outputs();
    for (int place = 0; place < outputs.length; place++) {
      if (!Double.isFinite(outputs[place])
          || Math.abs(outputs[place]) > huge && outputs[place] != point.inputs()[place]) {
        throw new Mishap("leaves " + outputs[place] + " in " + point.layout().name(place));
      }
    }
    return point;
  }

  private double[] inputs(Harness harness, Layout layout, Survey survey, Recipe recipe) {
    double[] inputs = layout.zeros();
    double[] sizes =
        slots.stream()
            .mapToDouble(
                slot ->
                    survey
                        .sizes()
                        .getOrDefault(
                            slot.variable(), layout.shape(slot).levels().getFirst().length()))
            .toArray();
    for (Slot slot : slots) {
      int count = layout.count(slot);
      double[] values;
      if (count == 0 && slot.isFound()) {
        continue;
      }
      if (slot.isSize()) {
        values = new double[] {sizes[slot.index()]};
      } else if (data.slots().contains(slot)) {
        values = data.values(slot);
      } else if (fills.containsKey(slot)) {
        values = userFill(harness, slot, sizes, recipe.randoms(slot, count));
      } else {
        values =
            slot.isReal()
                ? recipe.reals(slot, count)
                : recipe.integers(slot, count, uses, survey.sizes());
      }
      for (int k = 0; k < count; k++) {
        inputs[layout.start(slot) + k] = stored(values[k], slot.variable().type());
      }
    }
    return inputs;
  }

  private static double[] userFill(Harness harness, Slot slot, double[] sizes, double[] randoms) {
    try {
      return harness.fill(slot, sizes, randoms);
    } catch (Mishap mishap) {
      throw new RunFailure(
          "the fill of "
              + slot.name()
              + " "
              + mishap.getMessage()
              + "; change it, or give its sizes with --size",
          mishap);
    }
  }

  private static double stored(double value, Type type) {
    if (type == Type.FLOAT) {
      return (float) value;
    }
    return type.isReal() ? value : Constants.wrap((long) value, type);
  }

  private static double elements(List<Shape> shapes) {
    return shapes.stream().mapToDouble(Shape::count).sum();
  }
}
