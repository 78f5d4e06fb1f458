/* A region is the part of a surface that a frame has to draw, as one bit for each square cell. Any
 * number of changes fit, and the rectangles that come out are disjoint, so no pixel is blended
 * twice. */
#ifndef DIP_CORE_BASE_REGION_H
#define DIP_CORE_BASE_REGION_H

#include "core/base/geometry.h"
#include "core/base/renderer.h"

enum {
    CELL_SHIFT = 5,
    CELL_SIZE = 1 << CELL_SHIFT
};

typedef struct Region {
    dip_size size; /* The surface's size in pixels. */
    int32_t columns, rows;
    int32_t row_words;
    uint64_t *bits;     /* Row by row, with the leftmost cell in the lowest bit. */
    int32_t cell_count; /* How many cells are set. */
    Rect bounds;        /* The bounds of the set cells, in pixels. */
} Region;

/* Makes an empty region. */
bool dip_region_init(dip_renderer *renderer, Region *region, dip_size size);
void dip_region_free(const dip_renderer *renderer, Region *region);

void dip_region_clear(Region *region);
/* The rectangle may be empty, or reach past the surface. */
void dip_region_add(Region *region, Rect pixels);
/* Adds `other`, which must be of the same size, to `region`. */
void dip_region_merge(Region *region, const Region *other);
/* Takes `other` out of `region`, whose bounds may then be too large. */
void dip_region_subtract(Region *region, const Region *other);

/* Whether the region holds all of a rectangle, which must not be empty. */
bool dip_region_covers(const Region *region, Rect pixels);

/* Returns the most rectangles that dip_region_rects() can give. */
size_t dip_region_rect_limit(const Region *region);

/* Writes disjoint rectangles that make up the region, and returns how many. */
size_t dip_region_rects(const Region *region, Rect *rects);

/* Gives the four parts of a rectangle that lie around a hole within it. Any may be empty. */
static inline void rect_around(Rect rect, Rect hole, Rect parts[4])
{
    parts[0] = (Rect){rect.left, rect.top, rect.right, hole.top};
    parts[1] = (Rect){rect.left, hole.top, hole.left, hole.bottom};
    parts[2] = (Rect){hole.right, hole.top, rect.right, hole.bottom};
    parts[3] = (Rect){rect.left, hole.bottom, rect.right, rect.bottom};
}

static inline bool region_is_full(const Region *region)
{
    return region->cell_count == region->columns * region->rows;
}

/* Returns the cells that a rectangle touches. It must be within the surface, and not empty. */
static inline Rect region_cells(Rect pixels)
{
    return (Rect){pixels.left >> CELL_SHIFT, pixels.top >> CELL_SHIFT,
                  ((pixels.right - 1) >> CELL_SHIFT) + 1, ((pixels.bottom - 1) >> CELL_SHIFT) + 1};
}

static inline Rect region_cell_pixels(const Region *region, Rect cells)
{
    Rect pixels = {cells.left * CELL_SIZE, cells.top * CELL_SIZE, cells.right * CELL_SIZE,
                   cells.bottom * CELL_SIZE};
    return rect_intersect(pixels, rect_of_size(region->size));
}

/* Returns the bits of a row's word that stand for the columns of `cells`. The word must hold at
 * least one of those columns. */
static inline uint64_t region_word_mask(Rect cells, int32_t word)
{
    int32_t skip_low = max_int(cells.left - word * 64, 0);
    int32_t skip_high = max_int((word + 1) * 64 - cells.right, 0);
    return UINT64_MAX << skip_low & UINT64_MAX >> skip_high;
}

static inline uint64_t *region_row(const Region *region, int32_t row)
{
    return region->bits + (ptrdiff_t)row * region->row_words;
}

static inline bool region_touches(const Region *region, Rect pixels)
{
    pixels = rect_intersect(pixels, region->bounds);
    if (rect_is_empty(pixels))
        return false;
    Rect cells = region_cells(pixels);
    for (int32_t word = cells.left / 64; word * 64 < cells.right; word++) {
        uint64_t mask = region_word_mask(cells, word);
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            if (region_row(region, row)[word] & mask)
                return true;
        }
    }
    return false;
}

/* Finds the first run of set cells in a row that starts at or after `*column`, as pixels within the
 * surface, and moves `*column` past it. */
bool dip_region_next_run(const Region *region, int32_t row, int32_t *column, Rect *run);

#endif
