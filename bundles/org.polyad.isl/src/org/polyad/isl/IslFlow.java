package org.polyad.isl;

import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Last-writer dataflow over accesses that the caller numbers.
 *
 * @param edges every pair of a source and a sink between which a value may flow
 * @param unwritten for each sink, the instances that surely have no source; absent if there is none
 * @param covered whether each element that a sink may read has surely been written before
 */
public record IslFlow(List<Edge> edges, Map<Integer, IslSet> unwritten, boolean covered) {
  private static final String READ = "R";
  private static final String WRITE = "W";

  /**
   * A flow of values.
   *
   * @param instances source instance to sink instance
   * @param certain whether the source surely is the last writer; such edges also appear as
   *     uncertain
   */
  public record Edge(int source, int sink, IslMap instances, boolean certain) {}

  /**
   * One access.
   *
   * @param elements instance to element
   * @param time instance to a tuple of one length for all accesses
   * @param certain for a source, whether it writes exactly these elements
   */
  public record Touch(int number, IslMap elements, IslMap time, boolean certain) {}

  public static IslFlow compute(IslContext context, List<Touch> sources, List<Touch> sinks) {
    Pointer info =
        Isl.isl_union_access_info_from_sink(union(context, READ, sinks.stream(), Touch::elements));
    info =
        Isl.isl_union_access_info_set_must_source(
            info, union(context, WRITE, sources.stream().filter(Touch::certain), Touch::elements));
    info =
        Isl.isl_union_access_info_set_may_source(
            info,
            union(context, WRITE, sources.stream().filter(s -> !s.certain()), Touch::elements));
    info =
        Isl.isl_union_access_info_set_schedule_map(
            info,
            Isl.isl_union_map_union(
                union(context, READ, sinks.stream(), Touch::time),
                union(context, WRITE, sources.stream(), Touch::time)));
    Pointer flow =
        context.own(Isl.isl_union_access_info_compute_flow(info), Isl::isl_union_flow_free);

    List<Edge> edges = new ArrayList<>();
    maps(context, Isl.isl_union_flow_get_must_dependence(flow))
        .forEach(map -> edges.add(edge(context, map, true)));
    maps(context, Isl.isl_union_flow_get_may_dependence(flow))
        .forEach(map -> edges.add(edge(context, map, false)));
    edges.sort(Comparator.comparingInt(Edge::sink).thenComparingInt(Edge::source));
    Map<Integer, IslSet> unwritten = new TreeMap<>();
    for (IslMap map : maps(context, Isl.isl_union_flow_get_must_no_source(flow))) {
      unwritten.put(
          number(map, Isl.DIM_IN),
          new IslMap(context, Isl.isl_map_reset_tuple_id(map.copy(), Isl.DIM_IN)).domain());
    }
    return new IslFlow(
        edges, unwritten, maps(context, Isl.isl_union_flow_get_may_no_source(flow)).isEmpty());
  }

  private static @Nullable Pointer union(
      IslContext context, String prefix, Stream<Touch> touches, Function<Touch, IslMap> part) {
    return IslMap.tagged(context, prefix, touches.collect(Collectors.toMap(Touch::number, part)));
  }

  static List<IslMap> maps(IslContext context, @Nullable Pointer union) {
    Pointer list =
        context.own(
            Isl.isl_union_map_get_map_list(context.own(union, Isl::isl_union_map_free)),
            Isl::isl_map_list_free);
    return IntStream.range(0, context.count(Isl.isl_map_list_size(list)))
        .mapToObj(at -> new IslMap(context, Isl.isl_map_list_get_at(list, at)))
        .filter(map -> !map.isEmpty())
        .toList();
  }

  private static Edge edge(IslContext context, IslMap map, boolean certain) {
    IslMap plain =
        new IslMap(
            context,
            Isl.isl_map_reset_tuple_id(
                Isl.isl_map_reset_tuple_id(map.copy(), Isl.DIM_IN), Isl.DIM_OUT));
    return new Edge(number(map, Isl.DIM_IN), number(map, Isl.DIM_OUT), plain, certain);
  }

  static int number(IslMap map, int side) {
    return Integer.parseInt(
        Objects.toString(Isl.isl_map_get_tuple_name(map.keep(), side)).substring(1));
  }
}
