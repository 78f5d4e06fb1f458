/* Writes the quads that shrink their frames, each with its Minification.
 *
 * A frame is mapped as if it were trimmed to its window, so that the blur around trimmed art is
 * covered too, and is then pointed back at its texels. */
#include "core/record/writer.h"

bool dip_writer_shrink(const Writer *writer, MipFootprint footprint, Rect *frame, Trim *trim,
                       ShrunkFrame *shrunk)
{
    dip_size size = rect_size(*frame);
    Rect kept = trimmed_rect(size, *trim);
    Rect window;
    if (!dip_minification_choose(footprint, size, kept, !is_target(&writer->object->texture),
                                 &shrunk->minification, &window))
        return false;
    shrunk->window_start = short_point(window.left, window.top);
    shrunk->frame = (MipFrame){short_point(frame->left + kept.left, frame->top + kept.top),
                               short_point(size.width, size.height),
                               short_point(kept.left, kept.top), shrunk->minification.kept_size};
    *frame = rect_of_size(size);
    *trim = (Trim){(uint16_t)window.left, (uint16_t)window.top,
                   (uint16_t)(size.width - window.right), (uint16_t)(size.height - window.bottom)};
    return true;
}

/* Returns the place for a quad's minification, or NULL after a failure. */
static ALWAYS_INLINE Minification *add_minification(Writer *writer, const Quad *quad)
{
    FrameRecord *record = writer->record;
    RenderObject *object = writer->object;
    size_t index =
        object->first_minification + (size_t)(quad - record->quads.items) - object->first_quad;
    writer->failed = writer->failed || (writer->is_fork && !object->is_minified) ||
                     (index >= record->minifications.count &&
                      !ARRAY_EXTEND(writer->renderer, record->minifications, index + 1));
    if (writer->failed)
        return NULL;
    object->is_minified = true;
    return &record->minifications.items[index];
}

/* Returns the quad's minification if it serves for any part of the frame, or else NULL. */
static const Minification *minify(Writer *writer, Quad *quad, const ShrunkFrame *shrunk)
{
    dip_renderer *renderer = writer->renderer;
    FrameRecord *record = writer->record;
    RenderObject *object = writer->object;
    Minification *minification = add_minification(writer, quad);
    if (!minification)
        return NULL;
    *minification = shrunk->minification;
    Rect sampled = rect_from_public(
        (dip_rect){quad->frame_x, quad->frame_y, quad->frame_width, quad->frame_height});
    minification->quad_start =
        short_point(sampled.left - shrunk->window_start.x, sampled.top - shrunk->window_start.y);
    quad->frame_x = shrunk->frame.origin.x;
    quad->frame_y = shrunk->frame.origin.y;
    quad->minified = true;
    if (minification->method == MINIFY_BOX || writer->purpose == PURPOSE_SEARCH ||
        writer->purpose == PURPOSE_MEASURE)
        return NULL;
    Texture *texture = texture_in_slot(renderer->resources, object->texture.slot);
    MipRequest request = {&texture->state,    shrunk->frame,   sampled,
                          &record->mip_pages, writer->is_fork, false};
    writer->failed = !dip_mip_cache_fetch(renderer, &texture->mip_cache, &request, minification);
    return writer->failed || request.is_partial ? NULL : minification;
}

bool dip_writer_minify(Writer *writer, Quad *quad, const ShrunkFrame *shrunk)
{
    minify(writer, quad, shrunk);
    return !writer->failed;
}

static NEVER_INLINE void add_from_memo(Writer *writer, const Mapper *mapper, const Stamp *stamp,
                                       const MipMemo *memo, MipDetail detail)
{
    Quad *quad = writer_next_quad(writer);
    Minification *minification =
        dip_map_stamp(mapper, stamp, quad) ? add_minification(writer, quad) : NULL;
    if (!minification)
        return;
    *minification = memo->minification;
    minification_set_shares(minification, detail);
    minification->quad_start =
        short_point(quad->frame_x - memo->frame.left, quad->frame_y - memo->frame.top);
    quad->frame_x = (uint16_t)memo->frame.left;
    quad->frame_y = (uint16_t)memo->frame.top;
    quad->minified = true;
    writer_keep_quad(writer);
}

void dip_writer_add_shrunk_stamp(Writer *writer, const Mapper *mapper, const Stamp *stamp,
                                 MipFootprint footprint)
{
    MipDetail detail = dip_mip_detail(footprint, rect_size(stamp->frame));
    uint32_t levels = is_trimmed(stamp->trim) || stamp->padding > 0 ? 0 : detail_levels(detail);
    uint32_t slot = levels % MIP_MEMOS;
    if (levels && writer->memo_levels[slot] == levels &&
        rect_equal(writer->memos[slot].frame, stamp->frame)) {
        add_from_memo(writer, mapper, stamp, &writer->memos[slot], detail);
        return;
    }
    Stamp drawn = *stamp;
    ShrunkFrame shrunk;
    bool minifies = dip_writer_shrink(writer, footprint, &drawn.frame, &drawn.trim, &shrunk);
    Quad *quad = writer_next_quad(writer);
    if (!dip_map_stamp(mapper, &drawn, quad))
        return;
    const Minification *lasting = minifies ? minify(writer, quad, &shrunk) : NULL;
    if (lasting && levels) {
        writer->memo_levels[slot] = levels;
        writer->memos[slot] = (MipMemo){stamp->frame, *lasting};
    }
    if (!writer->failed)
        writer_keep_quad(writer);
}
