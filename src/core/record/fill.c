/* Writes the quads that paint masks. */
#include "core/record/fill.h"

bool dip_fill_start(Fill *fill, const DrawContext *context, const SurfaceTransform *surface,
                    Pixel color, const Paint *paint)
{
    Writer *writer = context->writer;
    bool is_shaded = context_material(context)->shader != NULL;
    fill->writer = writer;
    fill->surface = surface;
    fill->batch_state = context->batch_state;
    fill->batch_state.is_masked = true;
    fill->batch_state.crisp = !(paint && paint->texture);
    fill->batch_state.texture = paint ? paint->texture : writer->renderer->resources->white;
    fill->frame = paint ? paint->frame : (Rect){0, 0, 1, 1};
    /* A shader is given the colour as its sample. Otherwise it is cheapest as a part of the tint.
     */
    fill->tint = paint || is_shaded             ? surface->tint
                 : surface->tint == PIXEL_WHITE ? color
                                                : tint_pixel(color, surface->tint);
    fill->warp = paint ? (Warp){.kind = paint->warp_kind, .extend = paint->extend}
                       : (Warp){.kind = is_shaded ? WARP_CONSTANT : WARP_NONE};
    fill->paint = paint;

    /* A colour among gradients takes a white texel of their page, and so joins their batch. */
    bool joins_ramps = writer->object && writer->object->texture.is_ramps;
    if (!writer->failed && (paint ? !paint->texture : is_shaded || joins_ramps)) {
        RampRequest request = {paint, is_shaded ? color : PIXEL_WHITE, is_shaded};
        fill->batch_state.texture =
            dip_ramps_add(writer->renderer, &writer->record->ramps, request, &fill->frame);
        writer->failed = !fill->batch_state.texture;
    }
    return !writer->failed;
}

/* Maps a quad that is more than a colour, and returns its warp. */
static Warp map_paint(const Fill *fill, Quad *quad)
{
    static const Paint own_units = {.matrix = {1, 0, 0, 1}};
    const Paint *paint = fill->paint ? fill->paint : &own_units;
    Writer *writer = fill->writer;
    Matrix matrix = matrix_multiply(paint->matrix, matrix_invert(fill->surface->matrix));
    Warp warp = dip_map_warp(quad, fill->warp, paint->parameter, matrix, fill->surface->position,
                             paint->offset);
    writer->object->is_warped = true;
    if (!paint->texture || writer->object->sampler != DIP_SAMPLER_LINEAR)
        return warp;

    Rect frame = fill->frame;
    dip_size size = rect_size(rect_grow(frame, -warp_border(&warp)));
    MipFootprint footprint = {size.width * sqrt(matrix.xx * matrix.xx + matrix.xy * matrix.xy),
                              size.height * sqrt(matrix.yx * matrix.yx + matrix.yy * matrix.yy)};
    ShrunkFrame shrunk;
    if (dip_writer_shrink(writer, footprint, &frame, &(Trim){0}, &shrunk)) {
        quad_set_frame(quad, frame);
        dip_writer_minify(writer, quad, &shrunk);
    }
    return warp;
}

void dip_fill_add(const Fill *fill, const Mask *mask, Rect bounds)
{
    Writer *writer = fill->writer;
    Rect kept = rect_intersect(bounds, fill->surface->clip);
    if (rect_is_empty(kept) || !dip_writer_open(writer, &fill->batch_state, 1))
        return;
    Mask *added = dip_writer_next_mask(writer);
    if (!added)
        return;
    *added = *mask;
    added->clip = writer->clip;
    Quad *quad = writer_next_quad(writer);
    quad_set_solid(quad, fill->warp.kind == WARP_NONE ? kept : bounds, fill->tint);
    quad_set_frame(quad, fill->frame);
    if (fill->warp.kind != WARP_NONE) {
        added->warp = map_paint(fill, quad);
        quad_narrow(quad, kept);
    }
    if (writer->failed)
        return;
    writer_keep_quad(writer);
    writer_note_frame(writer, writer->record->quads.count - 1, fill->frame, (Trim){0});
}
