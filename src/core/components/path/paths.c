/* The public functions of paths. */
#include "core/components/path/paths.h"

#include "core/base/check.h"

bool dip_paths_create(dip_renderer *renderer)
{
    renderer->paths = dip_pool_create(renderer, (Pool){.noun = "path",
                                                       .item_size = sizeof(PathBuilder),
                                                       .limit = DIP_MAX_PATHS,
                                                       .page_shift = 4});
    return renderer->paths != NULL;
}

void dip_paths_destroy(dip_renderer *renderer)
{
    Pool *pool = renderer->paths;
    for (uint32_t slot = 0; pool && slot < pool->generations.count; slot++) {
        if (pool_id(pool, slot))
            dip_builder_free(renderer, pool_at(pool, slot));
    }
    dip_pool_destroy(renderer, pool);
}

/* Takes back all that was added since `before` was copied from the builder. */
static dip_result undo(dip_renderer *renderer, PathBuilder *builder, const PathBuilder *before)
{
    builder->points.count = before->points.count;
    builder->verbs.count = before->verbs.count;
    builder->start = before->start;
    builder->current = before->current;
    return dip_failure(renderer);
}

static void remove_path(dip_renderer *renderer, PathBuilder *builder, dip_path path)
{
    dip_builder_free(renderer, builder);
    dip_pool_retire(renderer->paths, id_slot(path.id));
    dip_pool_recycle(renderer->paths, id_slot(path.id));
}

dip_path dip_path_create(dip_renderer *renderer, const char *svg)
{
    dip_path path = {0};
    PathBuilder *builder = renderer ? dip_pool_add(renderer, renderer->paths, &path.id) : NULL;
    if (builder && (!svg || dip_builder_parse_svg(renderer, __func__, builder, svg)))
        return path;
    if (builder)
        remove_path(renderer, builder, path);
    return (dip_path){0};
}

dip_result dip_path_destroy(dip_renderer *renderer, dip_path path)
{
    PathBuilder *builder = find_path(renderer, __func__, path);
    if (!builder)
        return dip_failure(renderer);
    remove_path(renderer, builder, path);
    return DIP_OK;
}

dip_result dip_path_clear(dip_renderer *renderer, dip_path path)
{
    PathBuilder *builder = find_path(renderer, __func__, path);
    if (!builder)
        return dip_failure(renderer);
    dip_builder_clear(builder);
    return DIP_OK;
}

dip_result dip_path_add_svg(dip_renderer *renderer, dip_path path, const char *svg)
{
    PathBuilder *builder = find_path(renderer, __func__, path);
    if (!builder || !dip_check_pointer(renderer, __func__, "svg", svg))
        return dip_failure(renderer);
    const PathBuilder before = *builder;
    return dip_builder_parse_svg(renderer, __func__, builder, svg)
               ? DIP_OK
               : undo(renderer, builder, &before);
}

/* Holds what was added since `before` to the limits. */
static dip_result keep(dip_renderer *renderer, const char *caller, PathBuilder *builder,
                       const PathBuilder *before)
{
    const char *reason = NULL;
    dip_result result = dip_builder_check(builder, before->points.count, &reason);
    if (result == DIP_OK)
        return DIP_OK;
    dip_fail(renderer, result, "%s: %s", caller, reason);
    return undo(renderer, builder, before);
}

/* A quadratic curve is a conic, and its third point is unused. */
static dip_result add_verb(dip_renderer *renderer, const char *caller, dip_path path, Verb verb,
                           const dip_point points[3])
{
    PathBuilder *builder = find_path(renderer, caller, path);
    size_t count = verb_points(verb) - (verb == VERB_CONIC);
    for (size_t i = 0; builder && i < count; i++) {
        if (!dip_check_position(renderer, caller, i + 1 < count ? "a control point" : "to",
                                points[i]))
            return dip_failure(renderer);
    }
    if (!builder || !dip_builder_reserve(renderer, builder))
        return dip_failure(renderer);
    const PathBuilder before = *builder;
    if (verb == VERB_MOVE)
        dip_builder_move(builder, points[0]);
    else if (verb == VERB_LINE)
        dip_builder_line(builder, points[0]);
    else if (verb == VERB_CONIC)
        dip_builder_conic(builder, points[0], points[1], 1);
    else if (verb == VERB_CUBIC)
        dip_builder_cubic(builder, points[0], points[1], points[2]);
    else
        dip_builder_close(builder);
    return keep(renderer, caller, builder, &before);
}

dip_result dip_path_move_to(dip_renderer *renderer, dip_path path, dip_point to)
{
    return add_verb(renderer, __func__, path, VERB_MOVE, (dip_point[3]){to});
}

dip_result dip_path_line_to(dip_renderer *renderer, dip_path path, dip_point to)
{
    return add_verb(renderer, __func__, path, VERB_LINE, (dip_point[3]){to});
}

dip_result dip_path_quad_to(dip_renderer *renderer, dip_path path, dip_point control, dip_point to)
{
    return add_verb(renderer, __func__, path, VERB_CONIC, (dip_point[3]){control, to});
}

dip_result dip_path_cubic_to(dip_renderer *renderer, dip_path path, dip_point first_control,
                             dip_point second_control, dip_point to)
{
    return add_verb(renderer, __func__, path, VERB_CUBIC,
                    (dip_point[3]){first_control, second_control, to});
}

dip_result dip_path_close(dip_renderer *renderer, dip_path path)
{
    return add_verb(renderer, __func__, path, VERB_CLOSE, (dip_point[3]){{0, 0}});
}

dip_result dip_path_arc(dip_renderer *renderer, dip_path path, dip_box box, double start_degrees,
                        double sweep_degrees)
{
    PathBuilder *builder = find_path(renderer, __func__, path);
    if (!builder || !dip_check_box(renderer, __func__, "the box", box) ||
        !dip_check_finite(renderer, __func__, "start_degrees", start_degrees) ||
        !dip_check_finite(renderer, __func__, "sweep_degrees", sweep_degrees) ||
        !dip_builder_reserve(renderer, builder))
        return dip_failure(renderer);
    const PathBuilder before = *builder;
    dip_builder_arc(builder, box_from_public(box), start_degrees, sweep_degrees);
    return keep(renderer, __func__, builder, &before);
}
