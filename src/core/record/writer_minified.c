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

bool dip_writer_minify(Writer *writer, Quad *quad, const ShrunkFrame *shrunk)
{
    dip_renderer *renderer = writer->renderer;
    FrameRecord *record = writer->record;
    RenderObject *object = writer->object;
    size_t index =
        object->first_minification + (size_t)(quad - record->quads.items) - object->first_quad;
    writer->failed = writer->failed || (writer->is_fork && !object->is_minified) ||
                     !ARRAY_EXTEND(renderer, record->minifications, index + 1);
    if (writer->failed)
        return false;
    object->is_minified = true;

    Minification *minification = &record->minifications.items[index];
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
        return true;
    Texture *texture = texture_in_slot(renderer->resources, object->texture.slot);
    MipRequest request = {&texture->state, shrunk->frame, sampled, &record->mip_pages,
                          writer->is_fork};
    writer->failed = !dip_mip_cache_fetch(renderer, &texture->mip_cache, &request, minification);
    return !writer->failed;
}

void dip_writer_add_shrunk_stamp(Writer *writer, const Mapper *mapper, Stamp stamp,
                                 MipFootprint footprint)
{
    ShrunkFrame shrunk;
    bool minifies = dip_writer_shrink(writer, footprint, &stamp.frame, &stamp.trim, &shrunk);
    Quad *quad = writer_next_quad(writer);
    if (dip_map_stamp(mapper, &stamp, quad) &&
        (!minifies || dip_writer_minify(writer, quad, &shrunk)))
        writer_keep_quad(writer);
}
