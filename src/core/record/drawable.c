/* Drafting, keeping and placing drawables. */
#include "core/frame/pipeline.h"

void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size)
{
    Words *draft = &renderer->pipeline->draft;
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

void dip_drawable_write(Writer *writer, const Drawable *drawable, const Pose *pose)
{
    const LayerView *layer_view = pose->layer_view;
    SurfacePose surface = {matrix_multiply(layer_view->matrix, pose->matrix),
                           layer_view_position(layer_view, pose->position, layer_view->is_whole),
                           layer_view_clip(layer_view, pose->clip)};
    dip_point origin = matrix_apply(surface.matrix, pose->origin);
    surface.position = (dip_point){surface.position.x + origin.x, surface.position.y + origin.y};
    surface.clip = rect_intersect(rect_intersect(surface.clip, writer->wanted),
                                  layer_view_reach(layer_view, pose->bounds, ANTIALIASING_MARGIN));
    if (!rect_is_empty(surface.clip) && !writer->failed)
        drawable->kind->write(writer, drawable, pose, surface);
}
