/* The writer is how content gets into the frame record. A caller opens a render object with a batch
 * state and adds quads or triangles to it. Content with the same state joins the open object, which
 * is what keeps draw calls few. The same code writes records for picking and for finding damage. */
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
    Constants constants; /* The constants that the content overrides. */
    bool crisp;          /* Sampling takes the nearest texel, whatever the material's sampler. */
    bool smooth;         /* Sampling is linear, whatever the material's sampler. */
    bool is_masked;      /* Its quads have masks of their own. */
} BatchState;

/* What a record is written for. */
typedef enum Purpose {
    PURPOSE_RENDER,
    /* The record serves to find the users of a resource. No mip level is made. A material that has
     * changed counts as linear, which covers any sampler that it had before. */
    PURPOSE_SEARCH,
    /* The record serves to find which pixels something covers. No mip level is made, and every
     * sampler counts as linear. The purposes from here on run no shader, and may sample any
     * target. */
    PURPOSE_MEASURE,
    PURPOSE_PICK,
    PURPOSE_BACKDROPS /* Nothing is written, but the backdrops are listed: see offscreens.h. */
} Purpose;

enum {
    MIP_MEMOS = 4
};

/* The levels that the open object last fetched for an untrimmed frame, which are wholly built. */
typedef struct MipMemo {
    Rect frame;
    Minification minification;
} MipMemo;

/* The stage that a writer is adding objects to. */
typedef struct OpenStage {
    const TextureState *target; /* NULL for the backbuffer. */
    bool is_partial;
    Range dirty;
    size_t first_parked;
    const struct Offscreen *busy; /* The top of the busy offscreens when it opened. */
} OpenStage;

typedef struct Writer {
    dip_renderer *renderer;
    FrameRecord *record;
    Purpose purpose;
    dip_backend backend;
    bool multisampled;
    size_t pass;             /* The index of the pass being recorded. */
    uint32_t render_target;  /* What that pass draws on. */
    dip_size target_size;    /* The size of that. */
    bool needs_script_order; /* A target has been sampled that a later pass draws on. */
    OpenStage stage;
    /* Content outside the rectangle or outside the region may be left out. The region may be
     * NULL. */
    Rect wanted;
    const Region *region;
    bool picks_by_shape; /* Picking takes all of a shape, and the box of text. */
    /* The user value of the last run of text that a pick was on, and the quads of that text. */
    uint64_t picked_run_user;
    size_t picked_first_quad, picked_end_quad;

    uint32_t nesting;    /* As in RenderObject. */
    uint64_t type_bit;   /* The bits of the component type that is writing, and of its groups. */
    size_t object_count; /* How many objects have been written. */

    /* The draw being recorded, a hash of all in it that can change a group, and its overrides. */
    const struct Draw *draw;
    uint64_t draw_hash;
    const Material *material;
    Constants constants;
    /* The operand that clips all that is written, as in Mask. Set it with dip_writer_clip(). */
    uint32_t clip;

    /* Once something has failed, and been reported, nothing more is written. */
    bool failed;
    bool is_fork; /* It runs on a worker, and fails quietly instead of changing what is shared. */
    RenderObject *object; /* The open object, or NULL. */
    BatchState batch_state;
    ConstantList batch_constants;
    AlignedSetup setup;
    uint32_t memo_levels[MIP_MEMOS]; /* Each memo's detail_levels(), or zero. */
    MipMemo memos[MIP_MEMOS];
} Writer;

/* These are the fields of a writer that a group changes for its children, and then restores. No
 * object may be open when they are set. */
typedef struct WriterFocus {
    Rect wanted;
    const Region *region;
    uint32_t clip, nesting;
} WriterFocus;

typedef struct WriterDraw {
    const struct Draw *draw;
    uint64_t hash;
    const Material *material;
    Constants constants;
} WriterDraw;

static inline WriterFocus writer_focus(const Writer *writer)
{
    return (WriterFocus){writer->wanted, writer->region, writer->clip, writer->nesting};
}

static inline void writer_set_focus(Writer *writer, WriterFocus focus)
{
    writer->wanted = focus.wanted;
    writer->region = focus.region;
    writer->clip = focus.clip;
    writer->nesting = focus.nesting;
}

static inline WriterDraw writer_draw(const Writer *writer)
{
    return (WriterDraw){writer->draw, writer->draw_hash, writer->material, writer->constants};
}

static inline void writer_set_draw(Writer *writer, WriterDraw draw)
{
    writer->draw = draw.draw;
    writer->draw_hash = draw.hash;
    writer->material = draw.material;
    writer->constants = draw.constants;
}

/* The backbuffer may be NULL for a pick. */
void dip_writer_start(Writer *writer, dip_renderer *renderer, FrameRecord *record, Purpose purpose,
                      const Backbuffer *backbuffer);

/* Opens an object with room for `stamp_count` stamps, or continues the open one if that has the
 * same batch state. */
bool dip_writer_open(Writer *writer, const BatchState *batch_state, size_t stamp_count);
/* Makes room for more quads in the open object. */
bool dip_writer_reserve(Writer *writer, size_t count);
/* Ends the open object, if there is one. An empty object is dropped. */
void dip_writer_close(Writer *writer);

void dip_writer_clip(Writer *writer, uint32_t clip);
/* Returns a place for the mask of the next quad of a masked object, or NULL after a failure. */
Mask *dip_writer_next_mask(Writer *writer);

/* Writes a plain colour over a rectangle of the render target, with normal or replace blending. */
void dip_writer_fill(Writer *writer, Rect rect, Pixel color, dip_blend blend);

/* Returns the place for the open object's next quad. writer_keep_quad() then adds it. */
static inline Quad *writer_next_quad(const Writer *writer)
{
    return &writer->record->quads.items[writer->record->quads.count];
}

/* Adds `count` quads that were made in place. `common_bits` are the bits set in all their tints. */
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

/* Adds the next quad of a masked object, with a mask and the operand that clips it. */
static inline void writer_keep_masked_quad(Writer *writer, Mask mask, uint32_t clip)
{
    Mask *added = dip_writer_next_mask(writer);
    if (!added)
        return;
    *added = mask;
    added->clip = clip;
    writer_keep_quad(writer);
}

/* Starts a stamp with its matrix and corner. `matrix` takes its texels to the layer, about
 * `position`. */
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
    MipFrame frame;
} ShrunkFrame;

/* Whether the open object may minify what this matrix takes from texels to pixels. */
static inline bool writer_minifies(const Writer *writer, Matrix matrix)
{
    return writer->object->sampler == DIP_SAMPLER_LINEAR && matrix_minifies(matrix);
}

/* Returns whether a frame is minified. If so, it replaces `frame` and `trim` with those to map, and
 * each quad that comes of them must go through dip_writer_minify() before it is kept. Of the
 * levels, that makes only what the quad's own frame reaches. */
bool dip_writer_shrink(const Writer *writer, MipFootprint footprint, Rect *frame, Trim *trim,
                       ShrunkFrame *shrunk);
bool dip_writer_minify(Writer *writer, Quad *quad, const ShrunkFrame *shrunk);
/* Maps and adds a stamp through those two functions. */
void dip_writer_add_shrunk_stamp(Writer *writer, const Mapper *mapper, const Stamp *stamp,
                                 MipFootprint footprint);

/* A mapper for the open object. `clip` must be within the layer view's clip. */
static inline Mapper writer_mapper(Writer *writer, const LayerView *layer_view, Rect clip)
{
    return (Mapper){layer_view->viewport, clip, writer->object->sampler, writer->multisampled,
                    &writer->setup};
}

/* Gives the open object's quads from the record's `first` on the inputs of a stamp, of which only
 * the frame, the trim, the padding and the extras count. A shader takes any other quad's frame to
 * be its whole texture. */
void dip_writer_describe(Writer *writer, size_t first, const Stamp *stamp);
/* Completes the inputs of an object that has just been closed. */
bool dip_writer_finish_inputs(Writer *writer, const RenderObject *object);

/* Tells a shader, if there is one, the frame of the quads from the record's `first` on. */
static inline void writer_note_frame(Writer *writer, size_t first, Rect frame, Trim trim)
{
    if (writer->object->is_shaded)
        dip_writer_describe(writer, first, &(Stamp){.frame = frame, .trim = trim});
}

static inline void writer_note_stamp(Writer *writer, size_t first, const Stamp *stamp)
{
    if (writer->object->is_shaded || stamp->extras)
        dip_writer_describe(writer, first, stamp);
}

/* Returns how much of some content's padding is to be drawn. A draw may have replaced its material.
 */
static inline int32_t writer_padding(const Writer *writer, int32_t padding)
{
    if (padding == 0 || writer->purpose == PURPOSE_SEARCH || writer->purpose == PURPOSE_MEASURE)
        return padding;
    return writer->object->is_shaded ? min_int(padding, writer->batch_state.material->padding) : 0;
}

/* Adds a stamp to the open object. `clip` must be within the layer view's clip. */
static inline void writer_add_stamp(Writer *writer, const LayerView *layer_view, Rect clip,
                                    const Stamp *stamp)
{
    size_t first = writer->record->quads.count;
    Mapper mapper = writer_mapper(writer, layer_view, clip);
    if (writer_minifies(writer, stamp->matrix))
        dip_writer_add_shrunk_stamp(writer, &mapper, stamp, matrix_footprint(stamp->matrix));
    else if (dip_map_stamp(&mapper, stamp, writer_next_quad(writer)))
        writer_keep_quad(writer);
    writer_note_stamp(writer, first, stamp);
}

/* Whether only the bounds and the resources of the record's quads will be looked at. */
static inline bool writer_finds_damage(const Writer *writer)
{
    return writer->purpose == PURPOSE_SEARCH || writer->purpose == PURPOSE_MEASURE;
}

#endif
