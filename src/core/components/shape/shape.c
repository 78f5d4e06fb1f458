/* The public functions of shapes, as nodes and on the canvas. */
#include "core/components/shape/shape.h"

#include "core/components/canvas/canvas.h"
#include "core/components/node/drawable_node.h"

const NodeKind *dip_shape_node_kind(void)
{
    static const NodeKind kind = {.noun = "shape",
                                  .key_name = "set of constants",
                                  .members = MEMBERS_SHAPES,
                                  .content_size = sizeof(Words),
                                  .release = dip_drawable_node_release,
                                  .batch = dip_drawable_node_batch,
                                  .visit_ink = dip_drawable_node_visit_ink};
    return &kind;
}

dip_node dip_shape_create(dip_renderer *renderer, const dip_node_desc *node, const dip_shape *shape)
{
    return node_id(dip_drawable_node_add(renderer, __func__, dip_shape_node_kind(), node,
                                         dip_shape_draft(renderer, __func__, shape, false)));
}

dip_result dip_shape_set(dip_renderer *renderer, dip_node node, const dip_shape *shape)
{
    Node *found = dip_node_edit(renderer, __func__, node, dip_shape_node_kind());
    if (!found)
        return dip_failure(renderer);
    return dip_drawable_node_set(renderer, found,
                                 dip_shape_draft(renderer, __func__, shape, false));
}

dip_result dip_canvas_shape(dip_renderer *renderer, const dip_shape *shape)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    return dip_canvas_add_drawable(renderer, __func__, recorder, (dip_point){0, 0},
                                   dip_shape_draft(renderer, __func__, shape, false));
}

dip_result dip_canvas_clip(dip_renderer *renderer, const dip_shape *shape)
{
    Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    const Drawable *drawable = shape ? dip_shape_draft(renderer, __func__, shape, true) : NULL;
    if (shape && !drawable)
        return dip_canvas_refuse_draft(renderer);
    return dip_canvas_clip_to(renderer, __func__, recorder, drawable);
}
