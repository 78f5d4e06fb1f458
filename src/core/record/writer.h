/* Writes render objects into the frame record. */
#ifndef DIP_CORE_RECORD_WRITER_H
#define DIP_CORE_RECORD_WRITER_H

#include "core/primitive/mapping.h"
#include "core/record/backbuffer.h"
#include "core/resource/mipmap.h"
#include "core/resource/resources.h"
#include "core/scene/snapping.h"

/* All that the content of one render object has in common. */
typedef struct BatchState {
    ObjectKind kind;
    const Texture *texture;
    const Material *material;
    Constants constants; /* The object's overrides. */
    bool crisp;          /* It takes the nearest texel, whatever the material's sampler. */
} BatchState;

/* What a record is written for. */
typedef enum Purpose {
    PURPOSE_RENDER,
    /* To find the users of a resource. No mip level is made. A material that has changed counts as
     * linear, which covers all that its last sampler can have. */
    PURPOSE_SEARCH,
    /* To find which pixels something covers. No mip level is made, and every sampler counts as
     * linear. From here on it runs no shader, and may sample any target. */
    PURPOSE_MEASURE,
    PURPOSE_PICK
} Purpose;

typedef struct Writer {
    dip_renderer *renderer;
    FrameRecord *record;
    Purpose purpose;
    dip_backend backend;
    bool multisampled;
    size_t pass; /* The one being recorded. */
    /* What lies outside either of these may be left out. The region may be NULL. */
    Rect wanted;
    const Region *region;
    bool picks_by_shape; /* For picking: all of a shape, and the box of text. */

    uint64_t type_bit; /* Of the component type that is writing, or zero. */

    /* The overrides of the draw being recorded. */
    const Material *material;
    Constants constants;

    /* Once something has failed, and been reported, nothing more is written. */
    bool failed;
    RenderObject *object; /* The open one, or NULL. */
    BatchState batch_state;
    ConstantList batch_constants;
    AlignedSetup setup;
} Writer;

/* The backbuffer may be NULL for a pick. */
void dip_writer_start(Writer *writer, dip_renderer *renderer, FrameRecord *record, Purpose purpose,
                      const Backbuffer *backbuffer);

/* Opens an object with room for `stamp_count` stamps, or goes on with the open one if that has the
 * same look. */
bool dip_writer_open(Writer *writer, const BatchState *batch_state, size_t stamp_count);
/* Makes room for more quads in the open object. */
bool dip_writer_reserve(Writer *writer, size_t count);
/* Ends the open object, if there is one. One that was left empty is dropped. */
void dip_writer_close(Writer *writer);

/* Writes a plain colour over a rectangle of the render target, with normal or replace blending. */
void dip_writer_fill(Writer *writer, Rect rect, Pixel color, dip_blend blend);

/* For an open object of quads: a place to make one, and then the call that adds it. */
static inline Quad *writer_next_quad(const Writer *writer)
{
    return &writer->record->quads.items[writer->record->quads.count];
}

/* `common_bits` are those that are set in all of their tints. */
static inline void writer_keep_quads(Writer *writer, size_t count, QuadKind most_general,
                                     Pixel common_bits)
{
    writer->object->is_untinted &= common_bits == PIXEL_WHITE;
    writer->record->quads.count += count;
    if (most_general > writer->object->most_general)
        writer->object->most_general = most_general;
}

static inline void writer_keep_quad(Writer *writer)
{
    writer_keep_quads(writer, 1, writer_next_quad(writer)->kind, writer_next_quad(writer)->tint);
}

/* The matrix and corner of a stamp whose texels `matrix` takes to the layer, about `position`. */
static inline Stamp place_stamp(const LayerView *layer_view, Matrix matrix, dip_point position,
                                Box about_pivot, Motion motion)
{
    matrix = matrix_multiply(layer_view->matrix, matrix);
    ImageOffset offset = image_offset(layer_view, matrix, about_pivot);
    return (Stamp){.matrix = matrix, .corner = image_corner(layer_view, &offset, position, motion)};
}

/* A frame that is minified, between dip_writer_shrink() and dip_writer_minify(). */
typedef struct ShrunkFrame {
    Minification minification;
    ShortPoint window_start; /* In the frame. */
    ShortPoint origin;       /* Of the kept texels, in the texture. */
} ShrunkFrame;

/* Whether the open object may minify what this matrix takes from texels to pixels. */
static inline bool writer_minifies(const Writer *writer, Matrix matrix)
{
    return writer->object->sampler == DIP_SAMPLER_LINEAR && matrix_minifies(matrix);
}

/* Returns whether a frame is minified. If so, it replaces `frame` and `trim` with those to map, and
 * each quad that comes of them must go through dip_writer_minify() before it is kept. */
bool dip_writer_shrink(const Writer *writer, MipFootprint footprint, Rect *frame, Trim *trim,
                       ShrunkFrame *shrunk);
bool dip_writer_minify(Writer *writer, Quad *quad, const ShrunkFrame *shrunk);
/* The two in one, for a stamp. */
void dip_writer_add_shrunk_stamp(Writer *writer, const Mapper *mapper, Stamp stamp);

/* `clip` is within the layer view's. */
static inline void writer_add_stamp(Writer *writer, const LayerView *layer_view, Rect clip,
                                    const Stamp *stamp)
{
    Mapper mapper = {layer_view->viewport, clip, writer->object->sampler, writer->multisampled,
                     &writer->setup};
    if (writer_minifies(writer, stamp->matrix))
        dip_writer_add_shrunk_stamp(writer, &mapper, *stamp);
    else if (dip_map_stamp(&mapper, stamp, writer_next_quad(writer)))
        writer_keep_quad(writer);
}

#endif
