/* Traces what a transition has uncovered. */
#include "core/record/compose/reveal.h"

#include "core/base/hash.h"
#include "core/record/tracing.h"

static void trace_reveal(const void *source, Tracer *tracer, Coverage coverages[2])
{
    const Reveal *reveal = source;
    dip_point out = point_scale(reveal->normal, reveal->radius);
    dip_outline_begin(tracer);
    if (point_equal(out, (dip_point){0, 0})) {
        dip_outline_add_arc(tracer, reveal->radius, 0, 360, FLATNESS);
    } else {
        const dip_point corners[] = {{out.y, -out.x},
                                     {-out.y, out.x},
                                     {-out.y - out.x, out.x - out.y},
                                     {out.y - out.x, -out.x - out.y}};
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            outline_add(tracer, corners[i]);
    }
    dip_outline_close_contour(tracer);
    coverages[0] = dip_outline_end(tracer, DIP_FILL_NON_ZERO);
}

bool dip_clip_to_reveal(Writer *writer, const LayerView *view, const Reveal *reveal)
{
    bool is_round = point_equal(reveal->normal, (dip_point){0, 0});
    const Reveal scaled = {.normal = reveal->normal,
                           .radius = reveal->radius * view->from_view.scale};
    PathSource path = {.key = hash_bytes(0, &scaled, sizeof scaled),
                       .box = box_grow((Box){0}, scaled.radius * (is_round ? 1 : 1.5)),
                       .matrix = {1, 0, 0, 1},
                       .position = displace_point(view->from_view, reveal->center),
                       .trace = trace_reveal,
                       .source = &scaled};
    Mask mask;
    Rect bounds;
    if (!dip_trace_mask(writer, &path, view->viewport, view->clip, &mask, &bounds))
        return false;
    mask.clip = writer->clip;
    dip_writer_clip(writer, dip_add_operand(writer, &mask));
    return !writer->failed;
}
