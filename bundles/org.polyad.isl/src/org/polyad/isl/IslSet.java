package org.polyad.isl;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;

/** A set of integer tuples, over named parameters. */
public final class IslSet {
  private final IslContext context;
  private final Pointer pointer;

  IslSet(IslContext context, @Nullable Pointer result) {
    this.context = context;
    this.pointer = context.own(result, Isl::isl_set_free);
  }

  private Pointer keep() {
    context.requireOpen();
    return pointer;
  }

  @Nullable
  Pointer copy() {
    return Isl.isl_set_copy(keep());
  }

  public IslSet intersect(IslSet other) {
    return new IslSet(context, Isl.isl_set_intersect(copy(), other.copy()));
  }

  public IslSet intersectParameters(IslSet other) {
    return new IslSet(context, Isl.isl_set_intersect_params(copy(), other.copy()));
  }

  public IslSet union(IslSet other) {
    return new IslSet(context, Isl.isl_set_coalesce(Isl.isl_set_union(copy(), other.copy())));
  }

  public IslSet subtract(IslSet other) {
    return new IslSet(context, Isl.isl_set_subtract(copy(), other.copy()));
  }

  public IslSet complement() {
    return new IslSet(context, Isl.isl_set_complement(copy()));
  }

  public IslSet coalesce() {
    return new IslSet(context, Isl.isl_set_coalesce(copy()));
  }

  public IslSet apply(IslMap map) {
    return new IslSet(context, Isl.isl_set_apply(copy(), map.copy()));
  }

  /** The values of the parameters for which the set is not empty. */
  public IslSet parameters() {
    return new IslSet(context, Isl.isl_set_params(copy()));
  }

  /** The points that the set has for any value of some of its parameters. */
  public IslSet withoutParameters(Predicate<String> dropped) {
    Pointer rest = copy();
    for (int at = context.count(Isl.isl_set_dim(keep(), Isl.DIM_PARAM)) - 1; at >= 0; at--) {
      if (dropped.test(Objects.toString(Isl.isl_set_get_dim_name(keep(), Isl.DIM_PARAM, at)))) {
        rest = Isl.isl_set_project_out(rest, Isl.DIM_PARAM, at, 1);
      }
    }
    return new IslSet(context, rest);
  }

  /** The smallest value of a coordinate, as a function of the parameters. */
  public IslAff minimum(int dimension) {
    return new IslAff(context, Isl.isl_set_dim_min(copy(), dimension));
  }

  public IslAff maximum(int dimension) {
    return new IslAff(context, Isl.isl_set_dim_max(copy(), dimension));
  }

  /** The smallest value of a coordinate over all parameters, if there is one. */
  public OptionalLong least(int dimension) {
    return context.number(Isl.isl_set_dim_min_val(copy(), dimension));
  }

  public OptionalLong most(int dimension) {
    return context.number(Isl.isl_set_dim_max_val(copy(), dimension));
  }

  /** For each value of the parameters, the lexicographically last point. */
  public IslSet last() {
    return new IslSet(context, Isl.isl_set_lexmax(copy()));
  }

  /** The convex sets of which it is the union. */
  public List<IslSet> pieces() {
    Pointer list =
        context.own(Isl.isl_set_get_basic_set_list(keep()), Isl::isl_basic_set_list_free);
    return IntStream.range(0, context.count(Isl.isl_basic_set_list_size(list)))
        .mapToObj(
            at ->
                new IslSet(
                    context, Isl.isl_set_from_basic_set(Isl.isl_basic_set_list_get_at(list, at))))
        .toList();
  }

  /** A simpler set that agrees with this one for some values of the parameters. */
  public IslSet givenParameters(IslSet known) {
    return new IslSet(context, Isl.isl_set_gist_params(copy(), known.copy()));
  }

  /** Maps each point to the empty tuple. */
  public IslMap withoutImages() {
    return new IslMap(context, Isl.isl_map_from_domain(copy()));
  }

  public int dimensions() {
    return context.count(Isl.isl_set_dim(keep(), Isl.DIM_OUT));
  }

  public boolean isEmpty() {
    return context.truth(Isl.isl_set_is_empty(keep()));
  }

  public boolean isSubsetOf(IslSet other) {
    return context.truth(Isl.isl_set_is_subset(keep(), other.keep()));
  }

  /** The names of the parameters that the set involves. */
  public List<String> parameterNames() {
    Pointer used = context.own(Isl.isl_set_drop_unused_params(copy()), Isl::isl_set_free);
    return IntStream.range(0, context.count(Isl.isl_set_dim(used, Isl.DIM_PARAM)))
        .mapToObj(at -> Objects.toString(Isl.isl_set_get_dim_name(used, Isl.DIM_PARAM, at)))
        .toList();
  }

  /**
   * The same points without parameters: those of {@link #parameterNames} come first in each tuple.
   */
  public IslSet withParametersAsCoordinates() {
    int count = parameterNames().size();
    return new IslSet(
        context,
        Isl.isl_set_move_dims(
            Isl.isl_set_drop_unused_params(copy()), Isl.DIM_OUT, 0, Isl.DIM_PARAM, 0, count));
  }

  /**
   * The lexicographically first point of a set that has no parameters, is bounded below and is not
   * empty.
   */
  public List<Long> firstPoint() {
    Pointer point =
        context.own(Isl.isl_set_sample_point(Isl.isl_set_lexmin(copy())), Isl::isl_point_free);
    return IntStream.range(0, dimensions())
        .mapToObj(
            at -> context.wholeNumber(Isl.isl_point_get_coordinate_val(point, Isl.DIM_OUT, at)))
        .toList();
  }

  @Override
  public String toString() {
    return IslContext.text(Isl.isl_set_to_str(keep()));
  }
}
