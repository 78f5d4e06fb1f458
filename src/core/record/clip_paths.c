/* The canvas's clips to shapes. A display list keeps each with the one that it narrows, and a frame
 * record gets them as a chain of masks, by which every quad that is drawn within them is
 * multiplied. */
#include "core/base/hash.h"
#include "core/record/display_list.h"
#include "core/record/tracing.h"

bool dip_display_list_add_clip(dip_renderer *renderer, DisplayList *display_list,
                               const DrawState *state, const Drawable *drawable,
                               uint32_t *clip_path)
{
    Words *words = &display_list->drawables;
    ClipPath *added = ARRAY_RESERVE(renderer, *words, words->count + drawable->word_count)
                          ? ARRAY_PUSH(renderer, display_list->clip_paths)
                          : NULL;
    if (!added)
        return false;
    const ClipPath *outer = display_list_clip_path(display_list, *clip_path);
    Box bounds = draw_state_bounds(state);
    *added = (ClipPath){.state = *state,
                        .bounds = bounds,
                        .hash = hash_bytes(hash_join(outer ? outer->hash : 0, drawable->hash),
                                           state, sizeof *state),
                        .drawable = (uint32_t)words->count,
                        .outer = *clip_path,
                        .depth = outer ? outer->depth + 1 : 0};
    dip_drawable_keep(words, drawable);
    *clip_path = (uint32_t)display_list->clip_paths.count;
    return true;
}

/* Takes in all that a clip's mask depends on. An operand lasts only as long as its record. */
static uint64_t memo_key(const Writer *writer, const LayerView *layer_view,
                         const ClipPath *clip_path)
{
    uint64_t key = hash_word(clip_path->hash, writer->renderer->records_reset);
    key = hash_word(key, (uint64_t)writer->pass << 32 | layer_view->flags);
    key = hash_word(key, (uint64_t)writer->nesting << 32 | writer->clip);
    key = hash_bytes(key, &layer_view->matrix, sizeof layer_view->matrix);
    key = hash_bytes(key, &layer_view->origin, sizeof layer_view->origin);
    key = hash_bytes(key, &layer_view->anchor, sizeof layer_view->anchor);
    return hash_bytes(key, &layer_view->clip, sizeof layer_view->clip);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_CLIP_DEPTH. */
uint32_t dip_clip_path_write(Writer *writer, const LayerView *layer_view,
                             const DisplayList *display_list, const ClipPath *clip_path,
                             Rect *bounds)
{
    ClipMemo *memo = &writer->renderer->tracing->clips[clip_path->depth];
    uint64_t key = memo_key(writer, layer_view, clip_path);
    if (memo->key != key) {
        const ClipPath *outer = display_list_clip_path(display_list, clip_path->outer);
        DrawContext context = {.writer = writer,
                               .layer_view = layer_view,
                               .state = clip_path->state,
                               .clip = layer_view->clip};
        uint32_t outer_operand =
            outer ? dip_clip_path_write(writer, layer_view, display_list, outer, &context.clip)
                  : writer->clip;
        const Drawable *drawable = drawable_at(&display_list->drawables, clip_path->drawable);
        SurfaceTransform surface;
        Mask mask;
        Rect covered;
        *memo = (ClipMemo){.key = key};
        if (dip_drawable_place(&context, drawable, (dip_point){0, 0}, &surface) &&
            drawable->kind->cover(&context, drawable, &surface, &mask, &covered)) {
            mask.clip = outer_operand;
            memo->operand = dip_add_operand(writer, &mask);
            memo->bounds = rect_intersect(covered, context.clip);
        }
    }
    *bounds = rect_intersect(*bounds, memo->bounds);
    return memo->operand;
}
