/* Drafts, copies and places drawables. */
#include "core/record/canvases.h"

void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size)
{
    Words *draft = &renderer->canvases->draft;
    draft->count = 0;
    if (!ARRAY_EXTEND(renderer, *draft, (size + sizeof(uint64_t) - 1) / sizeof(uint64_t)))
        return NULL;
    Drawable *drawable = (void *)draft->items;
    drawable->kind = kind;
    drawable->word_count = draft->count;
    return drawable;
}

void dip_drawable_keep(Words *words, const Drawable *drawable)
{
    memcpy(&words->items[words->count], drawable, drawable->word_count * sizeof(uint64_t));
    words->count += drawable->word_count;
    if (drawable->kind->retain)
        drawable->kind->retain(drawable);
}

void dip_drawable_release(dip_renderer *renderer, const Drawable *drawable)
{
    if (drawable->kind->release)
        drawable->kind->release(renderer, drawable);
}

void dip_drawable_write(const DrawContext *context, const Drawable *drawable, dip_point origin)
{
    const LayerView *layer_view = context->layer_view;
    const DrawState *state = &context->state;
    Rect clip =
        rect_intersect(rect_intersect(context->clip, context->writer->wanted),
                       layer_view_reach(layer_view, draw_state_bounds(state), ANTIALIASING_MARGIN));
    if (rect_is_empty(clip) || context->writer->failed)
        return;
    Matrix matrix = matrix_multiply(layer_view->matrix, state->matrix);
    dip_point position = draw_context_position(context, drawable->kind->has_hard_edges);
    dip_point offset = matrix_apply(matrix, origin);
    drawable->kind->write(context, drawable,
                          (SurfaceTransform){matrix,
                                             {position.x + offset.x, position.y + offset.y},
                                             origin,
                                             clip,
                                             draw_state_tint(state, layer_view)});
}
