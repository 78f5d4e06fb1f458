/* Drafts, copies and places drawables. */
#include "core/record/canvases.h"

void *dip_drawable_draft(dip_renderer *renderer, const DrawableKind *kind, size_t size)
{
    Words *draft = &renderer->canvases->draft;
    draft->count = 0;
    demand_note(&renderer->canvases->draft_demand, size);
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

bool dip_drawable_place(const DrawContext *context, const Drawable *drawable, dip_point origin,
                        SurfaceTransform *surface)
{
    const LayerView *layer_view = context->layer_view;
    const DrawState *state = &context->state;
    surface->clip =
        rect_intersect(rect_intersect(context->clip, context->writer->wanted),
                       layer_view_reach(layer_view, draw_state_bounds(state), ANTIALIASING_MARGIN));
    if (rect_is_empty(surface->clip) || context->writer->failed)
        return false;
    surface->matrix = matrix_multiply(layer_view->matrix, state->matrix);
    surface->position = point_add(draw_context_position(context, drawable->kind->has_hard_edges),
                                  matrix_apply(surface->matrix, origin));
    surface->origin = origin;
    surface->tint = draw_state_tint(state, layer_view);
    return true;
}

typedef struct PlacedDrawable {
    const DrawContext *context;
    const Drawable *drawable;
    SurfaceTransform surface;
} PlacedDrawable;

static void write_part(void *context, Rect pixels)
{
    PlacedDrawable *placed = context;
    placed->surface.clip = pixels;
    if (!rect_is_empty(pixels))
        placed->drawable->kind->write(placed->context, placed->drawable, placed->surface);
}

/* A record that is written to find damage goes by the bounds of its quads, so those follow the ink.
 */
void dip_drawable_write(const DrawContext *context, const Drawable *drawable, dip_point origin)
{
    SurfaceTransform surface;
    if (!dip_drawable_place(context, drawable, origin, &surface))
        return;
    if (writer_finds_damage(context->writer))
        dip_drawable_visit_ink(drawable, &context->state, origin, context->layer_view, surface.clip,
                               write_part, &(PlacedDrawable){context, drawable, surface});
    else
        drawable->kind->write(context, drawable, surface);
}

void dip_drawable_visit_ink(const Drawable *drawable, const DrawState *state, dip_point origin,
                            const LayerView *layer_view, Rect pixels, InkVisitor visit,
                            void *context)
{
    if (drawable->kind->visit_ink && dip_ink_is_worth_finding(pixels, false)) {
        Matrix matrix = matrix_multiply(layer_view->matrix, state->matrix);
        dip_point position = point_add(layer_view_to_surface(layer_view, state->position),
                                       matrix_apply(matrix, origin));
        InkQuery query = {matrix, position, layer_view->slack + ANTIALIASING_MARGIN,
                          pixels, visit,    context};
        if (drawable->kind->visit_ink(drawable, &query))
            return;
    }
    if (!rect_is_empty(pixels))
        visit(context, pixels);
}
