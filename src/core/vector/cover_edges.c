/* The coverage of an outline, from its edges.
 *
 * Each edge adds, to the cells of the pixels that it crosses, the signed area that lies to its
 * right. A running sum along a row then gives the area of each pixel that is wound round. It is
 * exact unless parts of the outline with different windings share a pixel.
 *
 * Every value comes from the edge's own ends, by integer arithmetic, and never from the last row or
 * cell. So a block may start anywhere, and whatever lies to its left adds only its height. */
#include "core/vector/rasteriser.h"

enum {
    SLOPE_SHIFT = 24,
    TWO_PIXELS = 2 * FIXED_ONE /* A height times this is the area of a whole row of one pixel. */
};

#define SLOPE_HALF (INT64_C(1) << (SLOPE_SHIFT - 1))

typedef struct Accumulator {
    uint32_t (*cells)[CELL_STRIDE];
    uint32_t sums[BLOCK_HEIGHT]; /* The area that each row starts with. */
    uint32_t touched[STRIPS];    /* The tiles that an edge passes through. */
    Rect block;                  /* In the outline's pixels. */
    int32_t width, height;       /* The block's, in fixed point. */
    const MaskData *data;
} Accumulator;

/* Marks the tiles between two x of a row, and that of the cell after the last. */
static ALWAYS_INLINE void touch(Accumulator *sum, int32_t row, int32_t low, int32_t high)
{
    uint32_t first = (uint32_t)low / (TILE_WIDTH * FIXED_ONE);
    uint32_t last = (uint32_t)(high + FIXED_ONE) / (TILE_WIDTH * FIXED_ONE);
    sum->touched[(uint32_t)row / STRIP_HEIGHT] |= (2U << last) - (1U << first);
}

/* Adds a polyline that lies wholly to the left of the block. Only its ends matter. */
static void add_on_left(Accumulator *sum, int32_t from_y, int32_t to_y)
{
    int32_t area = from_y < to_y ? TWO_PIXELS : -TWO_PIXELS;
    int32_t y = max_int(min_int(from_y, to_y), 0);
    int32_t end = min_int(max_int(from_y, to_y), sum->height);
    while (y < end) {
        int32_t next = min_int((y | (FIXED_ONE - 1)) + 1, end);
        sum->sums[y >> FIXED_SHIFT] += (uint32_t)((next - y) * area);
        y = next;
    }
}

/* Adds the part of an edge within one pixel. `sides` is the sum of its ends' x in that pixel. */
static ALWAYS_INLINE void add_part(uint32_t *cell, int32_t height, int32_t sides)
{
    cell[0] += (uint32_t)(height * (TWO_PIXELS - sides));
    cell[1] += (uint32_t)(height * sides);
}

/* The part of an edge within one row. */
typedef struct Crossing {
    int32_t row, low, high; /* The least and the greatest x. */
    int32_t height, sign;
    int64_t rise; /* The edge's height for each unit of x. */
} Crossing;

/* The height that a crossing gains from its left end up to an x within it. */
static ALWAYS_INLINE int32_t height_at(const Crossing *crossing, int32_t x)
{
    int64_t gained = ((x - crossing->low) * crossing->rise + SLOPE_HALF) >> SLOPE_SHIFT;
    return gained < crossing->height ? (int32_t)gained : crossing->height;
}

/* `may_leave` is a constant where it is called: whether the edge reaches past the block's sides. */
static ALWAYS_INLINE void add_crossing(Accumulator *sum, const Crossing *crossing, bool may_leave)
{
    int32_t x = crossing->low;
    int32_t high = crossing->high;
    int32_t done = 0;
    if (may_leave) {
        if (x >= sum->width)
            return;
        if (x < 0) {
            done = high <= 0 ? crossing->height : height_at(crossing, 0);
            sum->sums[crossing->row] += (uint32_t)(done * crossing->sign * TWO_PIXELS);
            if (high <= 0)
                return;
            x = 0;
        }
    }
    touch(sum, crossing->row, x, may_leave ? min_int(high, sum->width - 1) : high);
    uint32_t *cell = &sum->cells[crossing->row][x >> FIXED_SHIFT];
    int32_t fraction = x & (FIXED_ONE - 1);
    for (x += FIXED_ONE - fraction; x < high; x += FIXED_ONE) {
        int32_t gained = height_at(crossing, x);
        add_part(cell++, (gained - done) * crossing->sign, fraction + FIXED_ONE);
        if (may_leave && x >= sum->width)
            return;
        done = gained;
        fraction = 0;
    }
    add_part(cell, (crossing->height - done) * crossing->sign, fraction + high - (x - FIXED_ONE));
}

static ALWAYS_INLINE void add_rows(Accumulator *sum, FixedPoint top, FixedPoint bottom,
                                   int32_t sign, bool may_leave)
{
    int32_t run = bottom.x - top.x;
    int32_t fall = bottom.y - top.y;
    int64_t slope = run * (INT64_C(1) << SLOPE_SHIFT) / fall;
    Crossing crossing = {
        .sign = sign, .rise = fall * (INT64_C(1) << SLOPE_SHIFT) / max_int(max_int(run, -run), 1)};
    int32_t y = max_int(top.y, 0);
    int32_t end = min_int(bottom.y, sum->height);
    int32_t x = top.x + (int32_t)(((y - top.y) * slope + SLOPE_HALF) >> SLOPE_SHIFT);
    for (crossing.row = y >> FIXED_SHIFT; y < end; crossing.row++) {
        int32_t next_y = min_int((crossing.row + 1) << FIXED_SHIFT, bottom.y);
        int32_t next_x = top.x + (int32_t)(((next_y - top.y) * slope + SLOPE_HALF) >> SLOPE_SHIFT);
        crossing.low = min_int(x, next_x);
        crossing.high = max_int(x, next_x);
        crossing.height = next_y - y;
        add_crossing(sum, &crossing, may_leave);
        x = next_x;
        y = next_y;
    }
}

static ALWAYS_INLINE void add_edge(Accumulator *sum, FixedPoint from, FixedPoint to)
{
    int32_t low = min_int(from.x, to.x);
    int32_t high = max_int(from.x, to.x);
    if (max_int(from.y, to.y) <= 0 || min_int(from.y, to.y) >= sum->height || low >= sum->width)
        return;
    if (high <= 0) {
        add_on_left(sum, from.y, to.y);
    } else if (from.y == to.y) {
        /* It adds no area, but the rows above and below it differ, so its tiles are mixed. */
        touch(sum, from.y >> FIXED_SHIFT, max_int(low, 0), min_int(high, sum->width - 1));
    } else {
        bool descends = from.y < to.y;
        FixedPoint top = descends ? from : to;
        FixedPoint bottom = descends ? to : from;
        if (low < 0 || high >= sum->width)
            add_rows(sum, top, bottom, descends ? 1 : -1, true);
        else
            add_rows(sum, top, bottom, descends ? 1 : -1, false);
    }
}

static FixedPoint point_in_block(const Accumulator *sum, uint32_t index)
{
    FixedPoint point = sum->data->points.items[index];
    return (FixedPoint){point.x - sum->block.left * FIXED_ONE,
                        point.y - sum->block.top * FIXED_ONE};
}

static void add_leaf(Accumulator *sum, const EdgeNode *leaf)
{
    FixedPoint from = point_in_block(sum, leaf->first_point);
    for (uint32_t i = leaf->first_point + 1; i <= leaf->last_point; i++) {
        FixedPoint to = point_in_block(sum, i);
        add_edge(sum, from, to);
        from = to;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): each level of the tree has an eighth of the nodes below. */
static void add_nodes(Accumulator *sum, const EdgeNode *node, size_t count)
{
    for (; count > 0; count--, node++) {
        if (node->bounds.bottom <= sum->block.top || node->bounds.top >= sum->block.bottom ||
            node->bounds.left >= sum->block.right)
            continue;
        if (node->bounds.right <= sum->block.left && node->is_connected)
            add_on_left(sum, point_in_block(sum, node->first_point).y,
                        point_in_block(sum, node->last_point).y);
        else if (node->child_count > 0)
            add_nodes(sum, &sum->data->nodes.items[node->first_child], node->child_count);
        else
            add_leaf(sum, node);
    }
}

/* No edge crosses the tiles between two touched ones, so one whole winding holds in all of them. */
static void sweep_strip(const Rasteriser *rasteriser, Accumulator *sum, int32_t strip,
                        bool is_even_odd, Tiles *tiles)
{
    dip_size size = rect_size(sum->block);
    int32_t count = count_of_size(size.width, TILE_WIDTH);
    int32_t top = strip * STRIP_HEIGHT;
    int32_t rows = strip_rows(size, strip);
    uint32_t *sums = &sum->sums[top];
    uint32_t winding_bits = is_even_odd ? FULL_AREA : UINT32_MAX;
    for (int32_t row = top; sum->touched[strip] >> count && row < top + rows; row++)
        sum->cells[row][count * TILE_WIDTH] = 0;

    uint32_t left = tiles->mixed[strip] = sum->touched[strip] & tile_bits(0, count);
    int32_t done = 0;
    while (left) {
        TileRun run = take_tile_run(&left);
        tiles->solid[strip] |= *sums & winding_bits ? tile_bits(done, run.left / TILE_WIDTH) : 0;
        rasteriser->kernels->sweep(&tiles->levels[top][run.left], &sum->cells[top][run.left], sums,
                                   run.right - run.left, rows, is_even_odd);
        done = run.right / TILE_WIDTH;
    }
    tiles->solid[strip] |= *sums & winding_bits ? tile_bits(done, count) : 0;
}

void dip_cover_edges(Rasteriser *rasteriser, const MaskData *data, const Coverage *coverage,
                     Rect block, Tiles *tiles)
{
    dip_size size = rect_size(block);
    Accumulator sum = {.cells = rasteriser->cells,
                       .block = rect_translate(block, -coverage->x, -coverage->y),
                       .width = size.width * FIXED_ONE,
                       .height = size.height * FIXED_ONE,
                       .data = data};
    add_nodes(&sum, &data->nodes.items[coverage->root], 1);
    for (int32_t strip = 0; strip * STRIP_HEIGHT < size.height; strip++)
        sweep_strip(rasteriser, &sum, strip, coverage->is_even_odd, tiles);
}
