/* The coverage of an outline, from its edges.
 *
 * Each edge adds, to the cells of the pixels that it crosses, the signed area that lies to its
 * right. A running sum along a row then gives the area of each pixel that is wound round. It is
 * exact unless parts of the outline with different windings share a pixel.
 *
 * This file finds the edges that matter to a block, and the tiles that need the running sum. The
 * kernels do the rest. Whatever lies to the left of the block adds only its height. */
#include "core/vector/rasteriser.h"

#include <string.h>

enum {
    /* The kernel may pass over the last columns of an edge that is flatter than this. */
    FLATTEST_RUN = FIXED_ONE / 2,
    /* Cells and their sums hold windings of under 16,384, and an edge changes a winding by at most
     * one. So after each batch of this many edges, the cells spill into their overflows. */
    EDGES_A_SPILL = 8192,
    OVERFLOW_SHIFT = 30
};

typedef struct Accumulator {
    Rasteriser *rasteriser;
    const MaskData *data;
    Rect block;            /* In the outline's pixels. */
    int32_t width, height; /* The block's, in fixed point. */
    int32_t waiting;       /* How many of the rasteriser's edges have not been added yet. */
    int32_t unspilled;     /* How many edges have been added since the last spill. */
    bool has_edges, has_spilled;
} Accumulator;

static uint32_t *row_cells(const Accumulator *sum, int32_t row)
{
    return &sum->rasteriser->cells[FIRST_CELL + row * CELL_STRIDE];
}

static uint8_t *row_marks(const Accumulator *sum, int32_t row)
{
    return &sum->rasteriser->marks[(FIRST_CELL + row * CELL_STRIDE) / TILE_WIDTH];
}

/* Leaves each cell within half of 1 << OVERFLOW_SHIFT of zero. */
static void spill(Accumulator *sum)
{
    Rasteriser *rasteriser = sum->rasteriser;
    for (size_t i = 0; i < CELL_COUNT; i++) {
        int32_t overflow = (((int32_t)rasteriser->cells[i] >> (OVERFLOW_SHIFT - 1)) + 1) >> 1;
        rasteriser->cells[i] -= (uint32_t)overflow << OVERFLOW_SHIFT;
        rasteriser->overflows[i] = (int16_t)(rasteriser->overflows[i] + overflow);
    }
    sum->unspilled = 0;
    sum->has_spilled = true;
}

static void count_edges(Accumulator *sum, int32_t count)
{
    sum->unspilled += count;
    if (sum->unspilled >= EDGES_A_SPILL)
        spill(sum);
}

/* Takes the overflows back into the cells. Every winding beyond one either way becomes one, which
 * the non-zero rule cannot tell from it. The even-odd rule has no use for overflows. */
static void take_overflows(const Accumulator *sum, bool is_even_odd)
{
    Rasteriser *rasteriser = sum->rasteriser;
    for (int32_t row = 0; row < BLOCK_HEIGHT && !is_even_odd; row++) {
        uint32_t *cells = row_cells(sum, row);
        const int16_t *overflows = &rasteriser->overflows[cells - rasteriser->cells];
        int64_t area = 0;
        int64_t before = 0;
        for (int32_t x = CARRY_CELL; x < BLOCK_WIDTH; x++) {
            area += (int32_t)cells[x] + (int64_t)overflows[x] * (1 << OVERFLOW_SHIFT);
            int64_t held = area < -FULL_AREA ? -FULL_AREA : area > FULL_AREA ? FULL_AREA : area;
            cells[x] = (uint32_t)(held - before);
            before = held;
        }
    }
    memset(rasteriser->overflows, 0, sizeof rasteriser->overflows);
}

static void add_waiting(Accumulator *sum)
{
    Rasteriser *rasteriser = sum->rasteriser;
    rasteriser->kernels->add_edges(rasteriser->cells, rasteriser->marks, &rasteriser->edges,
                                   sum->waiting, rect_size(sum->block));
    sum->has_edges = true;
    count_edges(sum, sum->waiting);
    sum->waiting = 0;
}

/* Adds a polyline that lies wholly to the left of the block. Only its ends matter. */
static void add_on_left(Accumulator *sum, int32_t from_y, int32_t to_y)
{
    int32_t area = (from_y < to_y ? FULL_AREA : -FULL_AREA) / FIXED_ONE;
    int32_t y = max_int(min_int(from_y, to_y), 0);
    int32_t end = min_int(max_int(from_y, to_y), sum->height);
    if (y >= end)
        return;
    sum->has_edges = true;
    count_edges(sum, 1);
    while (y < end) {
        int32_t next = min_int((y | (FIXED_ONE - 1)) + 1, end);
        row_cells(sum, y >> FIXED_SHIFT)[CARRY_CELL] += (uint32_t)((next - y) * area);
        y = next;
    }
}

/* A level edge adds no area, but the rows above and below it differ, so its tiles are mixed. */
static void mark_flat_edge(Accumulator *sum, FixedPoint from, FixedPoint to)
{
    int32_t first = max_int(min_int(from.x, to.x), 0) / (TILE_WIDTH * FIXED_ONE);
    int32_t last = min_int(max_int(from.x, to.x), sum->width - 1);
    int32_t top = max_int(min_int(from.y, to.y), 0) >> FIXED_SHIFT;
    int32_t bottom = min_int(max_int(from.y, to.y), sum->height - 1) >> FIXED_SHIFT;
    for (int32_t row = top; last >= 0 && row <= bottom; row++) {
        for (int32_t tile = first; tile <= last / (TILE_WIDTH * FIXED_ONE); tile++)
            row_marks(sum, row)[tile] = 1;
    }
    sum->has_edges = true;
}

static FixedPoint point_in_block(const Accumulator *sum, uint32_t index)
{
    FixedPoint point = sum->data->points.items[index];
    return (FixedPoint){point.x - sum->block.left * FIXED_ONE,
                        point.y - sum->block.top * FIXED_ONE};
}

/* Whether an edge is in the block cannot be foreseen, so each is written and then kept or not. */
static void add_leaf(Accumulator *sum, const EdgeNode *leaf)
{
    if (sum->waiting + LEAF_EDGES > EDGES_AT_ONCE)
        add_waiting(sum);
    const Accumulator in = *sum;
    const uint32_t last = leaf->last_point;
    EdgeList *edges = &in.rasteriser->edges;
    int32_t count = in.waiting;
    FixedPoint from = point_in_block(&in, leaf->first_point);
    for (uint32_t i = leaf->first_point + 1; i <= last; i++) {
        FixedPoint to = point_in_block(&in, i);
        int32_t top = min_int(from.y, to.y);
        int32_t bottom = max_int(from.y, to.y);
        int32_t left = min_int(from.x, to.x);
        int32_t is_within = (bottom > 0) & (top < in.height) & (left < in.width);
        if (is_within & (max_int(from.x, to.x) - left > (bottom - top) * FLATTEST_RUN))
            mark_flat_edge(sum, from, to);
        edges->from_x[count] = from.x;
        edges->from_y[count] = from.y;
        edges->to_x[count] = to.x;
        edges->to_y[count] = to.y;
        count += is_within & (bottom > top);
        from = to;
    }
    sum->waiting = count;
}

/* Whole contours add nothing from the left, so only the node's first and last contours count. */
static void add_node_on_left(Accumulator *sum, const EdgeNode *node)
{
    int32_t from_y = point_in_block(sum, node->first_point).y;
    if (node->first_contour_y != node->last_contour_y) {
        add_on_left(sum, from_y, node->first_contour_y - sum->block.top * FIXED_ONE);
        from_y = node->last_contour_y - sum->block.top * FIXED_ONE;
    }
    add_on_left(sum, from_y, point_in_block(sum, node->last_point).y);
}

/* NOLINTNEXTLINE(misc-no-recursion): each level of the tree has an eighth of the nodes below. */
static void add_nodes(Accumulator *sum, const EdgeNode *node, size_t count)
{
    for (; count > 0; count--, node++) {
        if (node->bounds.bottom <= sum->block.top || node->bounds.top >= sum->block.bottom ||
            node->bounds.left >= sum->block.right)
            continue;
        if (node->bounds.right <= sum->block.left)
            add_node_on_left(sum, node);
        else if (node->child_count > 0)
            add_nodes(sum, &sum->data->nodes.items[node->first_child], node->child_count);
        else
            add_leaf(sum, node);
    }
}

/* Takes a strip's marks, as a bit for each tile, and what each of its rows starts with. It leaves
 * zero the marks, and the cells on either side of the block. */
static uint32_t take_strip(const Accumulator *sum, int32_t top, int32_t rows, uint32_t *sums)
{
    const uint64_t gather_bytes =
        0x0102040810204080; /* Times it, each byte's low bit goes to the top. */
    uint64_t marks[2] = {0, 0};
    int32_t past_tiles = count_of_size(sum->block.right - sum->block.left, TILE_WIDTH) * TILE_WIDTH;
    for (int32_t row = 0; row < rows; row++) {
        uint64_t found[2];
        memcpy(found, row_marks(sum, top + row), sizeof found);
        memset(row_marks(sum, top + row), 0, sizeof found);
        marks[0] |= found[0];
        marks[1] |= found[1];
        uint32_t *cells = row_cells(sum, top + row);
        sums[row] = cells[CARRY_CELL];
        cells[CARRY_CELL] = cells[past_tiles] = 0;
    }
    return (uint32_t)(marks[0] * gather_bytes >> 56 | marks[1] * gather_bytes >> 56 << 8);
}

/* No edge crosses the tiles between two marked ones, so one whole winding holds in all of them. */
static void sweep_strip(const Accumulator *sum, int32_t strip, bool is_even_odd, Tiles *tiles)
{
    dip_size size = rect_size(sum->block);
    int32_t count = count_of_size(size.width, TILE_WIDTH);
    int32_t top = strip * STRIP_HEIGHT;
    int32_t rows = strip_rows(size, strip);
    uint32_t winding_bits = is_even_odd ? FULL_AREA : UINT32_MAX;
    uint32_t sums[STRIP_HEIGHT] = {0};
    uint32_t left = tiles->mixed[strip] = take_strip(sum, top, rows, sums) & tile_bits(0, count);
    int32_t done = 0;
    while (left) {
        TileRun run = take_tile_run(&left);
        tiles->solid[strip] |= sums[0] & winding_bits ? tile_bits(done, run.left / TILE_WIDTH) : 0;
        sum->rasteriser->kernels->sweep(&tiles->levels[top][run.left],
                                        row_cells(sum, top) + run.left, sums, run.right - run.left,
                                        rows, is_even_odd);
        done = run.right / TILE_WIDTH;
    }
    tiles->solid[strip] |= sums[0] & winding_bits ? tile_bits(done, count) : 0;
}

void dip_cover_edges(Rasteriser *rasteriser, const MaskData *data, const Coverage *coverage,
                     Rect block, Tiles *tiles)
{
    dip_size size = rect_size(block);
    Accumulator sum = {.rasteriser = rasteriser,
                       .data = data,
                       .block = rect_translate(block, -coverage->x, -coverage->y),
                       .width = size.width * FIXED_ONE,
                       .height = size.height * FIXED_ONE};
    add_nodes(&sum, &data->nodes.items[coverage->root], 1);
    if (sum.waiting > 0)
        add_waiting(&sum);
    if (sum.has_spilled)
        take_overflows(&sum, coverage->is_even_odd);
    for (int32_t strip = 0; sum.has_edges && strip * STRIP_HEIGHT < size.height; strip++)
        sweep_strip(&sum, strip, coverage->is_even_odd, tiles);
}
