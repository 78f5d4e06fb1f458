/* A mask says how much of each pixel a quad covers, apart from what it is painted with. Shapes,
 * outline glyphs and clip paths are all masks.
 *
 * A frame record holds masks as geometry, and a backend asks for the coverage of one block of
 * pixels at a time, on any thread. So coverage takes no memory beyond a block, and only what is
 * repainted is worked out. A pixel's value depends on the mask alone: not on the block, the thread,
 * the instruction set or whether the mask was cached. */
#ifndef DIP_CORE_VECTOR_MASK_H
#define DIP_CORE_VECTOR_MASK_H

#include "core/base/memory.h"
#include "core/primitive/warp.h"
#include "core/vector/blurred_box.h"

#include <diptych/config.h>

enum {
    FIXED_SHIFT = 8, /* Geometry is rounded to 1/256 of a pixel. */
    FIXED_ONE = 1 << FIXED_SHIFT,
    LEAF_EDGES = 32, /* The most in one leaf of an outline's tree. */
    BLOCK_WIDTH = 256,
    BLOCK_HEIGHT = 32,
    MASK_SLACK = 16, /* This many bytes may be read past the end of any row of coverage. */
    MOST_BLOCK_RUNS = 96
};

typedef struct FixedPoint {
    int32_t x, y;
} FixedPoint;

/* A half-open rectangle of pixels. */
typedef struct ShortRect {
    int16_t left, top, right, bottom;
} ShortRect;

/* A node of a tree of bounds over an outline's edges. A leaf has the edges between its points. Any
 * node has the end of one contour, then whole contours, then the start of another; or else a part
 * of a single contour. */
typedef struct EdgeNode {
    ShortRect bounds;
    uint32_t first_point, last_point;
    /* The y at which the contour of each of those points starts and ends. */
    int32_t first_contour_y, last_contour_y;
    uint32_t first_child, child_count;
} EdgeNode;

/* An upright box with round corners, on the surface. Its radii go clockwise from the top left. Each
 * is zero, or from SMALLEST_RADIUS to half of the shorter side. */
typedef struct RoundedBox {
    float left, top, right, bottom;
    float radii[4];
} RoundedBox;

#define SMALLEST_RADIUS 2.0
#define LARGEST_RADIUS 2048.0

/* A rectangle of a baked mask. */
typedef struct BakedRun {
    ShortRect rect;
    uint32_t offset; /* Of its rows, which have no gaps, in the mask's bytes; or SOLID_RUN. */
} BakedRun;

#define SOLID_RUN UINT32_MAX

/* A mask that has been turned into coverage for the cache: a byte for each pixel near an edge, and
 * solid rectangles between. Its coverage never changes, so any thread may read it while a record
 * holds it. */
typedef struct BakedMask {
    CacheEntry entry;
    uint32_t held_index; /* Where the record that is being written holds it, if it does. */
    Rect bounds; /* Of a path that was traced whole: from the pixel that its origin is in. */
    const BakedRun *runs;
    const uint8_t *bytes;
    int32_t band_count;     /* Zero for a small mask, which is a single run. */
    uint32_t band_starts[]; /* The first run of each BLOCK_HEIGHT rows, and then their count. */
} BakedMask;

typedef enum CoverageKind {
    COVERAGE_ALL,
    COVERAGE_NONE,
    COVERAGE_BOX,
    COVERAGE_EDGES,
    COVERAGE_BAKED,
    COVERAGE_BLURRED /* Only as the first coverage of a mask that is not a clip. */
} CoverageKind;

typedef struct Coverage {
    uint8_t kind;
    bool is_even_odd;
    int16_t x, y; /* The pixel from which edges and baked runs count. */
    union {
        RoundedBox box;
        uint32_t root;    /* An index among the edge nodes. */
        uint32_t blurred; /* An index among the blurred boxes. */
        struct {
            const BakedMask *baked;
            uint32_t held_index; /* Its place in MaskData.held. */
        };
    };
} Coverage;

/* How two coverages, p and q, make one. */
typedef enum MaskOp {
    MASK_FIRST,
    MASK_INTERSECT, /* p * q */
    MASK_SUBTRACT,  /* p - q, for a q that lies within p. */
    MASK_EXCLUDE,   /* p (1 - q) */
    MASK_UNITE,     /* p + q - p * q */
    /* p (1 - q) / (1 - alpha q). Once q is drawn over that, p has just the share of the pixel that
     * q leaves, so no background shows between the two. */
    MASK_BEHIND
} MaskOp;

typedef enum Beneath {
    BENEATH_NONE,
    BENEATH_FIRST,
    BENEATH_SECOND
} Beneath;

/* Where a fill and a border meet within a pixel, drawing one over the other would let the
 * background through. So a fill that lies *beneath* a border has the coverage
 *
 *     (a - taken b) / (1 - alpha b)
 *
 * for its own area a, which is p or q, and the border's b, which is the result of the op. Once the
 * border is drawn over that, each has exactly its share of the pixel. */
typedef struct MaskFormula {
    uint8_t op, beneath;
    uint8_t alpha; /* How much the border, or the q of MASK_BEHIND, hides what is under it. */
    uint8_t taken; /* How much of the fill is left out where the border is. */
    bool is_crisp; /* A pixel is wholly covered if half of it is, and otherwise not at all. */
} MaskFormula;

/* A zeroed mask covers everything. */
typedef struct Mask {
    Coverage first;
    /* Each is an index among the operands plus one, or zero. Of the second only its `first` counts.
     * The clip, which may have a clip of its own, multiplies the result. */
    uint32_t second, clip;
    MaskFormula formula;
    Warp warp; /* The warp of the quad that the mask belongs to. */
} Mask;

/* What the masks of one frame record refer to. Zeroed, it is empty. */
typedef struct MaskData {
    ARRAY(FixedPoint) points;
    ARRAY(EdgeNode) nodes;
    ARRAY(Mask) operands;
    ARRAY(BlurredBox) blurred;
    ARRAY(BakedMask *) held;
} MaskData;

/* A rectangle of pixels with some coverage. */
typedef struct MaskRun {
    Rect rect;
    const uint8_t *levels; /* NULL if all of it is wholly covered. */
    ptrdiff_t stride;
} MaskRun;

/* The working memory of one thread. */
typedef struct Rasteriser Rasteriser;

/* Returns NULL after reporting a failure. Free it with dip_free(). */
Rasteriser *dip_rasteriser_create(dip_renderer *renderer);
/* Chooses the instruction set. One that the processor lacks gives the scalar kernels. */
void dip_rasteriser_use(Rasteriser *rasteriser, dip_simd simd);

/* Finds all that a mask covers in a block, which is not empty and at most BLOCK_WIDTH by
 * BLOCK_HEIGHT. The runs are disjoint, and last until the rasteriser's next call. */
size_t dip_mask_runs(Rasteriser *rasteriser, const MaskData *data, const Mask *mask, Rect block,
                     const MaskRun **runs);

/* Returns the coverage of a rounded box that touches `viewport`. Its sides may lie anywhere. Only
 * `viewport` is sure to be right. */
Coverage dip_box_coverage(Box box, const double radii[4], Rect viewport);

static inline Rect long_rect(ShortRect rect)
{
    return (Rect){rect.left, rect.top, rect.right, rect.bottom};
}

static inline ShortRect short_rect(Rect rect)
{
    return (ShortRect){(int16_t)rect.left, (int16_t)rect.top, (int16_t)rect.right,
                       (int16_t)rect.bottom};
}

/* Rounds to the grid that geometry lies on. */
static inline double round_to_fixed(double value)
{
    return fabs(value) < 1 << 22 ? floor_int(value * FIXED_ONE + 0.5) / (double)FIXED_ONE
                                 : floor(value * FIXED_ONE + 0.5) / FIXED_ONE;
}

/* Whether the mask is one baked rectangle and nothing more, as a glyph's is. */
static inline bool mask_is_one_run(const Mask *mask)
{
    return mask->first.kind == COVERAGE_BAKED && !mask->clip && !mask->second &&
           mask->first.baked->band_count == 0;
}

/* Returns the part of a baked run that lies in `rect`, which may be empty. */
static inline MaskRun baked_run_part(const Coverage *coverage, const BakedRun *run, Rect rect)
{
    Rect whole = rect_translate(long_rect(run->rect), coverage->x, coverage->y);
    MaskRun part = {rect_intersect(whole, rect), NULL, whole.right - whole.left};
    if (run->offset != SOLID_RUN && !rect_is_empty(part.rect))
        part.levels = coverage->baked->bytes + run->offset +
                      (part.rect.top - whole.top) * part.stride + (part.rect.left - whole.left);
    return part;
}

#endif
