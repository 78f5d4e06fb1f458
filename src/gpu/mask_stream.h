/* Turns a frame record's masked quads into instances that GL can draw.
 *
 * Core's rasteriser runs on the worker threads, and cuts each masked quad into pieces. A solid
 * piece needs nothing more. Any other gets a byte for each pixel in one texture, so only the pixels
 * near an edge are uploaded, and the shader paints the inside.
 *
 * The stream has a bounded size. A frame that needs more is made and drawn in several parts. */
#ifndef DIP_GPU_MASK_STREAM_H
#define DIP_GPU_MASK_STREAM_H

#include "core/base/workers.h"
#include "core/record/record.h"

#include <stdatomic.h>

enum {
    LEVEL_ROW_SHIFT = 11, /* The levels are one array, which the texture holds in rows of 2,048. */
    LEVEL_ROW = 1 << LEVEL_ROW_SHIFT
};

/* What a masked instance has beside its quad. mask.glsl unpacks it. */
typedef struct MaskPiece {
    ShortRect rect;
    /* The index of the first level, and in the top eight bits the stride less one; or SOLID_PIECE.
     */
    uint32_t levels;
    uint32_t warp; /* The quad's Warp, packed. */
} MaskPiece;

#define SOLID_PIECE UINT32_MAX

/* One band of one masked quad: the least that a part can hold. */
typedef struct MaskUnit {
    uint32_t object, quad;
    int32_t top;
    uint32_t end_piece; /* While it is in the part: the end of its pieces. */
} MaskUnit;

/* A piece as a worker leaves it, in no particular order. */
typedef struct LoosePiece {
    MaskPiece piece;
    uint32_t unit;
} LoosePiece;

/* Zeroed, it is ready for use. */
typedef struct MaskStream {
    const dip_renderer *renderer;
    ARRAY(Rasteriser *) rasterisers;

    const FrameRecord *record;
    ARRAY(MaskUnit) units;
    ARRAY(uint32_t)
    placed;              /* For each baked mask: where the part has its levels, or SOLID_PIECE. */
    Range part;          /* The units of the current part. */
    size_t capacity;     /* In levels. The other arrays are in proportion. */
    size_t frame_demand; /* How much capacity the frame has used, over all of its parts. */
    Demand demand;

    /* The current part. An instance is the items at one index of the last five arrays. */
    ARRAY(uint8_t) levels;
    size_t level_count;
    ARRAY(LoosePiece) loose;
    ARRAY(MaskPiece) pieces;
    ARRAY(Quad) quads;
    ARRAY(Triangle) triangles;
    ARRAY(Minification) minifications;
    ARRAY(QuadInputs) inputs;
    bool has_triangles, has_minifications, has_inputs;
    atomic_size_t claimed_levels, claimed_pieces;
    atomic_size_t first_left_out; /* The first unit that found no room. */
} MaskStream;

/* Lists the record's units, and does all the allocating that its parts need. */
bool dip_mask_stream_start(dip_renderer *renderer, MaskStream *stream, const FrameRecord *record);
/* Makes the next part, which has at least one unit. There must be one left. */
void dip_mask_stream_advance(MaskStream *stream);
void dip_mask_stream_free(const dip_renderer *renderer, MaskStream *stream);

/* Returns the pieces of a run of the current part's units. */
static inline Range unit_pieces(const MaskStream *stream, Range units)
{
    return (Range){units.first > stream->part.first ? stream->units.items[units.first - 1].end_piece
                                                    : 0,
                   stream->units.items[units.end - 1].end_piece};
}

#endif
