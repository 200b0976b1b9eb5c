package org.polyad.isl;

import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import org.eclipse.jdt.annotation.Nullable;

/**
 * isl's own functions. Most consume their arguments even when they fail, and pass a null on, so a
 * chain of calls needs one check at its end. An isl_bool is an int, as it is -1 on failure.
 */
final class Isl {
  static final int DIM_PARAM = 1;
  static final int DIM_IN = 2;
  static final int DIM_OUT = 3;

  private Isl() {}

  /** The number of objects that refer to a context: the first field of struct isl_ctx. */
  static int references(Pointer context) {
    return context.getInt(0);
  }

  static native @Nullable Pointer isl_ast_build_expr_from_pw_aff(
      @Nullable Pointer build, @Nullable Pointer pa);

  static native @Nullable Pointer isl_ast_build_expr_from_set(
      @Nullable Pointer build, @Nullable Pointer set);

  static native @Nullable Pointer isl_ast_build_free(@Nullable Pointer build);

  static native @Nullable Pointer isl_ast_build_from_context(@Nullable Pointer set);

  static native @Nullable Pointer isl_ast_build_node_from_schedule(
      @Nullable Pointer build, @Nullable Pointer schedule);

  static native @Nullable Pointer isl_ast_expr_free(@Nullable Pointer expr);

  static native @Nullable Pointer isl_ast_expr_get_id(@Nullable Pointer expr);

  static native @Nullable Pointer isl_ast_expr_get_op_arg(@Nullable Pointer expr, int pos);

  static native int isl_ast_expr_get_op_n_arg(@Nullable Pointer expr);

  static native int isl_ast_expr_get_op_type(@Nullable Pointer expr);

  static native int isl_ast_expr_get_type(@Nullable Pointer expr);

  static native @Nullable Pointer isl_ast_expr_get_val(@Nullable Pointer expr);

  static native @Nullable Pointer isl_ast_node_block_get_children(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_for_get_body(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_for_get_cond(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_for_get_inc(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_for_get_init(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_for_get_iterator(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_free(@Nullable Pointer node);

  static native int isl_ast_node_get_type(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_if_get_cond(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_if_get_else(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_if_get_then(@Nullable Pointer node);

  static native int isl_ast_node_if_has_else(@Nullable Pointer node);

  static native @Nullable Pointer isl_ast_node_list_free(@Nullable Pointer list);

  static native @Nullable Pointer isl_ast_node_list_get_at(@Nullable Pointer list, int index);

  static native int isl_ast_node_list_size(@Nullable Pointer list);

  static native @Nullable Pointer isl_ast_node_user_get_expr(@Nullable Pointer node);

  static native @Nullable Pointer isl_basic_set_list_free(@Nullable Pointer list);

  static native @Nullable Pointer isl_basic_set_list_get_at(@Nullable Pointer list, int index);

  static native int isl_basic_set_list_size(@Nullable Pointer list);

  static native @Nullable Pointer isl_ctx_alloc();

  static native void isl_ctx_free(@Nullable Pointer ctx);

  static native int isl_ctx_last_error(@Nullable Pointer ctx);

  static native void isl_ctx_set_max_operations(@Nullable Pointer ctx, NativeLong maxOperations);

  static native @Nullable Pointer isl_id_free(@Nullable Pointer id);

  static native @Nullable String isl_id_get_name(@Nullable Pointer id);

  static native @Nullable Pointer isl_map_apply_range(
      @Nullable Pointer map1, @Nullable Pointer map2);

  static native @Nullable Pointer isl_map_coalesce(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_copy(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_deltas(@Nullable Pointer map);

  static native int isl_map_dim(@Nullable Pointer map, int type);

  static native @Nullable Pointer isl_map_domain(@Nullable Pointer bmap);

  static native @Nullable Pointer isl_map_drop_unused_params(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_flat_range_product(
      @Nullable Pointer map1, @Nullable Pointer map2);

  static native @Nullable Pointer isl_map_free(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_from_domain(@Nullable Pointer set);

  static native @Nullable Pointer isl_map_from_pw_aff(@Nullable Pointer pwaff);

  static native @Nullable Pointer isl_map_from_range(@Nullable Pointer set);

  static native @Nullable String isl_map_get_tuple_name(@Nullable Pointer map, int type);

  static native @Nullable Pointer isl_map_gist_domain(
      @Nullable Pointer map, @Nullable Pointer context);

  static native @Nullable Pointer isl_map_intersect(@Nullable Pointer map1, @Nullable Pointer map2);

  static native @Nullable Pointer isl_map_intersect_domain(
      @Nullable Pointer map, @Nullable Pointer set);

  static native int isl_map_is_empty(@Nullable Pointer map);

  static native int isl_map_is_injective(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_list_free(@Nullable Pointer list);

  static native @Nullable Pointer isl_map_list_get_at(@Nullable Pointer list, int index);

  static native int isl_map_list_size(@Nullable Pointer list);

  static native @Nullable Pointer isl_map_range(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_read_from_str(@Nullable Pointer ctx, String str);

  static native @Nullable Pointer isl_map_reset_tuple_id(@Nullable Pointer map, int type);

  static native @Nullable Pointer isl_map_reverse(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_set_dim_name(
      @Nullable Pointer map, int type, int pos, String s);

  static native @Nullable Pointer isl_map_set_tuple_name(@Nullable Pointer map, int type, String s);

  static native @Nullable Pointer isl_map_to_str(@Nullable Pointer map);

  static native @Nullable Pointer isl_map_union(@Nullable Pointer map1, @Nullable Pointer map2);

  static native @Nullable Pointer isl_map_wrap(@Nullable Pointer map);

  static native @Nullable Pointer isl_multi_union_pw_aff_from_union_map(@Nullable Pointer umap);

  static native int isl_options_set_ast_build_detect_min_max(@Nullable Pointer ctx, int val);

  static native int isl_options_set_on_error(@Nullable Pointer ctx, int val);

  static native int isl_options_set_schedule_algorithm(@Nullable Pointer ctx, int val);

  static native @Nullable Pointer isl_point_free(@Nullable Pointer pnt);

  static native @Nullable Pointer isl_point_get_coordinate_val(
      @Nullable Pointer pnt, int type, int pos);

  static native @Nullable Pointer isl_pw_aff_add(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_copy(@Nullable Pointer pwaff);

  static native @Nullable Pointer isl_pw_aff_div(@Nullable Pointer pa1, @Nullable Pointer pa2);

  static native @Nullable Pointer isl_pw_aff_eq_set(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_floor(@Nullable Pointer pwaff);

  static native @Nullable Pointer isl_pw_aff_free(@Nullable Pointer pwaff);

  static native @Nullable Pointer isl_pw_aff_get_domain_space(@Nullable Pointer pwaff);

  static native @Nullable Pointer isl_pw_aff_intersect_domain(
      @Nullable Pointer pa, @Nullable Pointer set);

  static native @Nullable Pointer isl_pw_aff_le_set(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_lt_set(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_max(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_min(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_mul(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_read_from_str(@Nullable Pointer ctx, String str);

  static native @Nullable Pointer isl_pw_aff_sub(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_pw_aff_subtract_domain(
      @Nullable Pointer pa, @Nullable Pointer set);

  static native @Nullable Pointer isl_pw_aff_tdiv_q(@Nullable Pointer pa1, @Nullable Pointer pa2);

  static native @Nullable Pointer isl_pw_aff_union_add(
      @Nullable Pointer pwaff1, @Nullable Pointer pwaff2);

  static native @Nullable Pointer isl_schedule_constraints_compute_schedule(@Nullable Pointer sc);

  static native @Nullable Pointer isl_schedule_constraints_on_domain(@Nullable Pointer domain);

  static native @Nullable Pointer isl_schedule_constraints_set_coincidence(
      @Nullable Pointer sc, @Nullable Pointer coincidence);

  static native @Nullable Pointer isl_schedule_constraints_set_proximity(
      @Nullable Pointer sc, @Nullable Pointer proximity);

  static native @Nullable Pointer isl_schedule_constraints_set_validity(
      @Nullable Pointer sc, @Nullable Pointer validity);

  static native @Nullable Pointer isl_schedule_free(@Nullable Pointer sched);

  static native @Nullable Pointer isl_schedule_from_domain(@Nullable Pointer domain);

  static native @Nullable Pointer isl_schedule_get_map(@Nullable Pointer sched);

  static native @Nullable Pointer isl_schedule_get_root(@Nullable Pointer schedule);

  static native @Nullable Pointer isl_schedule_insert_partial_schedule(
      @Nullable Pointer schedule, @Nullable Pointer partial);

  static native @Nullable Pointer isl_schedule_node_band_set_ast_build_options(
      @Nullable Pointer node, @Nullable Pointer options);

  static native @Nullable Pointer isl_schedule_node_child(@Nullable Pointer node, int pos);

  static native @Nullable Pointer isl_schedule_node_free(@Nullable Pointer node);

  static native @Nullable Pointer isl_schedule_node_get_schedule(@Nullable Pointer node);

  static native @Nullable Pointer isl_set_affine_hull(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_apply(@Nullable Pointer set, @Nullable Pointer map);

  static native @Nullable Pointer isl_set_coalesce(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_complement(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_copy(@Nullable Pointer set);

  static native int isl_set_dim(@Nullable Pointer set, int type);

  static native @Nullable Pointer isl_set_dim_max(@Nullable Pointer set, int pos);

  static native @Nullable Pointer isl_set_dim_max_val(@Nullable Pointer set, int pos);

  static native @Nullable Pointer isl_set_dim_min(@Nullable Pointer set, int pos);

  static native @Nullable Pointer isl_set_dim_min_val(@Nullable Pointer set, int pos);

  static native @Nullable Pointer isl_set_drop_unused_params(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_flatten(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_free(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_from_basic_set(@Nullable Pointer bset);

  static native @Nullable Pointer isl_set_get_basic_set_list(@Nullable Pointer set);

  static native @Nullable String isl_set_get_dim_name(@Nullable Pointer set, int type, int pos);

  static native @Nullable Pointer isl_set_gist_params(
      @Nullable Pointer set, @Nullable Pointer context);

  static native @Nullable Pointer isl_set_intersect(@Nullable Pointer set1, @Nullable Pointer set2);

  static native @Nullable Pointer isl_set_intersect_params(
      @Nullable Pointer set, @Nullable Pointer params);

  static native int isl_set_is_empty(@Nullable Pointer set);

  static native int isl_set_is_subset(@Nullable Pointer set1, @Nullable Pointer set2);

  static native @Nullable Pointer isl_set_lexmax(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_lexmin(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_move_dims(
      @Nullable Pointer set, int dstType, int dstPos, int srcType, int srcPos, int n);

  static native @Nullable Pointer isl_set_params(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_plain_get_val_if_fixed(
      @Nullable Pointer set, int type, int pos);

  static native @Nullable Pointer isl_set_project_out(
      @Nullable Pointer set, int type, int first, int n);

  static native @Nullable Pointer isl_set_read_from_str(@Nullable Pointer ctx, String str);

  static native @Nullable Pointer isl_set_sample_point(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_set_tuple_name(@Nullable Pointer set, String s);

  static native @Nullable Pointer isl_set_subtract(@Nullable Pointer set1, @Nullable Pointer set2);

  static native @Nullable Pointer isl_set_to_str(@Nullable Pointer set);

  static native @Nullable Pointer isl_set_union(@Nullable Pointer set1, @Nullable Pointer set2);

  static native @Nullable Pointer isl_set_universe(@Nullable Pointer space);

  static native @Nullable Pointer isl_union_access_info_compute_flow(@Nullable Pointer access);

  static native @Nullable Pointer isl_union_access_info_from_sink(@Nullable Pointer sink);

  static native @Nullable Pointer isl_union_access_info_set_may_source(
      @Nullable Pointer access, @Nullable Pointer maySource);

  static native @Nullable Pointer isl_union_access_info_set_must_source(
      @Nullable Pointer access, @Nullable Pointer mustSource);

  static native @Nullable Pointer isl_union_access_info_set_schedule_map(
      @Nullable Pointer access, @Nullable Pointer scheduleMap);

  static native @Nullable Pointer isl_union_flow_free(@Nullable Pointer flow);

  static native @Nullable Pointer isl_union_flow_get_may_dependence(@Nullable Pointer flow);

  static native @Nullable Pointer isl_union_flow_get_must_dependence(@Nullable Pointer flow);

  static native @Nullable Pointer isl_union_flow_get_may_no_source(@Nullable Pointer flow);

  static native @Nullable Pointer isl_union_flow_get_must_no_source(@Nullable Pointer flow);

  static native @Nullable Pointer isl_union_map_add_map(
      @Nullable Pointer umap, @Nullable Pointer map);

  static native @Nullable Pointer isl_union_map_copy(@Nullable Pointer umap);

  static native @Nullable Pointer isl_union_map_domain(@Nullable Pointer umap);

  static native @Nullable Pointer isl_union_map_free(@Nullable Pointer umap);

  static native @Nullable Pointer isl_union_map_get_map_list(@Nullable Pointer umap);

  static native int isl_union_map_is_empty(@Nullable Pointer umap);

  static native @Nullable Pointer isl_union_map_read_from_str(@Nullable Pointer ctx, String str);

  static native @Nullable Pointer isl_union_map_union(
      @Nullable Pointer umap1, @Nullable Pointer umap2);

  static native @Nullable Pointer isl_union_set_add_set(
      @Nullable Pointer uset, @Nullable Pointer set);

  static native @Nullable Pointer isl_union_set_read_from_str(@Nullable Pointer ctx, String str);

  static native @Nullable Pointer isl_val_free(@Nullable Pointer v);

  static native @Nullable Pointer isl_val_to_str(@Nullable Pointer v);
}
