/* Sets a tracer up, and traces fills. */
#include "core/vector/tracer.h"

Tracer dip_tracer_start(dip_renderer *renderer, TraceScratch *scratch, MaskData *data,
                        Matrix matrix, dip_point offset, Rect window, bool may_leave_window)
{
    return (Tracer){.renderer = renderer,
                    .scratch = scratch,
                    .data = data,
                    .matrix = matrix_multiply((Matrix){FIXED_ONE, 0, 0, FIXED_ONE}, matrix),
                    .offset = point_scale(offset, FIXED_ONE),
                    .scale = matrix_largest_scale(matrix),
                    .window = window,
                    .may_leave_window = may_leave_window};
}

Box dip_tracer_wanted(const Tracer *tracer, double reach)
{
    if (!tracer->may_leave_window)
        return (Box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    dip_size size = rect_size(tracer->window);
    Box window = box_grow((Box){0, 0, size.width * FIXED_ONE, size.height * FIXED_ONE}, FIXED_ONE);
    window = box_translate(window, -tracer->offset.x, -tracer->offset.y);
    return box_grow(matrix_apply_box(matrix_invert(tracer->matrix), window), reach);
}

static void fill_polyline(void *context, const Polyline *polyline)
{
    Tracer *tracer = context;
    for (size_t i = 0; i < polyline->count; i++)
        outline_add(tracer, polyline->points[i]);
    dip_outline_close_contour(tracer);
}

Coverage dip_trace_box(Tracer *tracer, Box box)
{
    const dip_point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    dip_outline_begin(tracer);
    fill_polyline(tracer, &(Polyline){.points = corners, .count = COUNT_OF(corners)});
    return dip_outline_end(tracer, DIP_FILL_NON_ZERO);
}

Coverage dip_trace_fill(Tracer *tracer, const Path *path, dip_fill_rule rule)
{
    dip_outline_begin(tracer);
    dip_flatten(tracer, path, NULL, dip_tracer_wanted(tracer, 0), fill_polyline, tracer);
    if (tracer->removes_overlaps)
        dip_outline_remove_overlaps(tracer);
    return dip_outline_end(tracer, rule);
}

size_t dip_trace_scratch_bytes(const TraceScratch *scratch)
{
    return ARRAY_BYTES(scratch->flattened.points) + ARRAY_BYTES(scratch->dash.points) +
           ARRAY_BYTES(scratch->spans) + ARRAY_BYTES(scratch->distances) +
           ARRAY_BYTES(scratch->legs) + ARRAY_BYTES(scratch->sorting) +
           ARRAY_BYTES(scratch->path.points) + ARRAY_BYTES(scratch->sides.items);
}

void dip_trace_scratch_free(const dip_renderer *renderer, TraceScratch *scratch)
{
    dip_free(renderer, scratch->flattened.points.items);
    dip_free(renderer, scratch->flattened.is_smooth.items);
    dip_free(renderer, scratch->dash.points.items);
    dip_free(renderer, scratch->dash.is_smooth.items);
    dip_free(renderer, scratch->spans.items);
    dip_free(renderer, scratch->distances.items);
    dip_free(renderer, scratch->legs.items);
    dip_free(renderer, scratch->sorting.items);
    dip_free(renderer, scratch->sides.items.items);
    dip_free(renderer, scratch->sides.numbers.items);
    dip_boundary_free(renderer, &scratch->boundary);
    dip_builder_free(renderer, &scratch->path);
    *scratch = (TraceScratch){0};
}
