/* The kernel that adds the areas of edges to cells. Each lane walks down one edge, a pixel at a
 * time, so that short edges cost no branches and long ones run side by side.
 *
 * The y at which an edge leaves a column is worked out from the edge's own ends, never from the
 * last step. So a walk may start in any row or column, and still gives each pixel the same area. */
#ifndef DIP_CORE_VECTOR_KERNELS_EDGE_KERNEL_H
#define DIP_CORE_VECTOR_KERNELS_EDGE_KERNEL_H

#include "core/base/lanes.h"
#include "core/vector/rasteriser.h"

enum {
    PARTS_AT_ONCE = 256,
    /* A walk that starts below an edge's top looks for its column this much higher, which is more
     * than floats can be out by. A column that it has in truth left already adds nothing. */
    START_MARGIN = 4
};

/* The parts of edges within single pixels. Each adds to a cell, and to the next. */
typedef struct EdgeParts {
    int32_t cell[PARTS_AT_ONCE + LANE_COUNT];
    int32_t own[PARTS_AT_ONCE + LANE_COUNT], next[PARTS_AT_ONCE + LANE_COUNT];
} EdgeParts;

static void add_parts(uint32_t *restrict cells, uint8_t *restrict marks, const EdgeParts *parts,
                      int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        size_t cell = (size_t)parts->cell[i];
        cells[cell] += (uint32_t)parts->own[i];
        marks[cell / TILE_WIDTH] = 1;
        cells[cell + 1] += (uint32_t)parts->next[i];
        marks[(cell + 1) / TILE_WIDTH] = 1;
    }
}

typedef struct EdgeWalk {
    Ints top_x, top_y, run; /* The run is the edge's width. */
    Ints rises, goes_left;  /* All bits are set where it does. */
    Floats slope, rise;     /* The change in x for each unit of y, and the size of its inverse. */
    Ints y, end_y;
    Ints column;      /* It is -1 anywhere to the left of the block, and the width to its right. */
    Ints last_column; /* That of those two which the edge cannot leave. */
} EdgeWalk;

static ALWAYS_INLINE EdgeWalk start_walk(const EdgeList *edges, int32_t first, int32_t count,
                                         dip_size block)
{
    Ints is_edge = ints_lane_numbers() < count - first;
    Ints from_x = ints_load(edges->from_x + first);
    Ints from_y = ints_load(edges->from_y + first);
    Ints to_x = ints_load(edges->to_x + first);
    Ints to_y = ints_load(edges->to_y + first);
    EdgeWalk walk = {.top_y = ints_min(from_y, to_y), .rises = from_y > to_y};
    walk.top_x = ints_select(walk.rises, to_x, from_x);
    Ints run = ints_select(walk.rises, from_x, to_x) - walk.top_x;
    Floats fall = floats_of(ints_max(ints_abs(to_y - from_y), ints_splat(1)));
    walk.run = ints_abs(run);
    walk.goes_left = run < 0;
    walk.slope = floats_of(run) / fall;
    walk.rise = fall / floats_of(ints_max(walk.run, ints_splat(1)));
    walk.y = ints_select(is_edge, ints_max(walk.top_y, (Ints){0}), walk.top_y);
    walk.end_y = ints_select(
        is_edge, ints_min(ints_max(from_y, to_y), ints_splat(block.height * FIXED_ONE)), walk.y);
    Ints skipped = ints_max(walk.y - walk.top_y - START_MARGIN, (Ints){0});
    Ints x = walk.top_x + ints_of(floats_of(skipped) * walk.slope);
    walk.column = ints_min(ints_max(x >> FIXED_SHIFT, ints_splat(-1)), ints_splat(block.width));
    walk.last_column = walk.goes_left | block.width;
    return walk;
}

/* Takes each edge to the end of its pixel, and writes the parts of the lanes that are `walking`. */
static ALWAYS_INLINE int32_t step_walk(EdgeWalk *walk, Ints walking, int32_t width,
                                       EdgeParts *parts, int32_t count)
{
    Ints y = walk->y;
    Ints column = walk->column;
    Ints left =
        column * FIXED_ONE - walk->top_x; /* The column's left side, from the top of the edge. */
    Ints distance = ints_min(ints_abs(left + (~walk->goes_left & FIXED_ONE)), walk->run);
    Ints stays = (distance == walk->run) | (column == walk->last_column);
    Ints exit_y = ints_select(stays, ints_splat(INT32_MAX),
                              walk->top_y + ints_of(floats_of(distance) * walk->rise + 0.5F));
    walk->y = ints_max(y, ints_min(ints_min((y | (FIXED_ONE - 1)) + 1, walk->end_y), exit_y));
    walk->column += (exit_y <= walk->y) & (walk->goes_left | 1);

    /* The sum of the x of the part's two ends, within the pixel. */
    Ints sides = ints_of(floats_of(y + walk->y - 2 * walk->top_y) * walk->slope) - 2 * left;
    sides = ints_min(ints_max(sides, (Ints){0}), ints_splat(2 * FIXED_ONE)) & ~(column >> 31);
    Ints height = ((walk->y - y) ^ walk->rises) - walk->rises;
    Ints next = height * sides;
    Ints cell = (y >> FIXED_SHIFT) * CELL_STRIDE + column + (column >> 31) + FIRST_CELL;
    LaneSet kept = lanes_where(walking & (column < width));
    ints_store_packed(parts->cell + count, cell, kept);
    ints_store_packed(parts->own + count, height * (2 * FIXED_ONE) - next, kept);
    ints_store_packed(parts->next + count, next, kept);
    return count + lanes_packed_count(kept);
}

static void add_edges(uint32_t *cells, uint8_t *marks, const EdgeList *edges, int32_t edge_count,
                      dip_size block)
{
    EdgeParts parts;
    int32_t count = 0;
    for (int32_t first = 0; first < edge_count; first += LANE_COUNT) {
        EdgeWalk walk = start_walk(edges, first, edge_count, block);
        while (ints_any(walk.y < walk.end_y)) {
            count = step_walk(&walk, walk.y < walk.end_y, block.width, &parts, count);
            if (count >= PARTS_AT_ONCE) {
                add_parts(cells, marks, &parts, count);
                count = 0;
            }
        }
    }
    add_parts(cells, marks, &parts, count);
}

#endif
