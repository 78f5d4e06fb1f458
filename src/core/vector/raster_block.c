/* Turns the coverage of one block into pieces. Only what lies on an edge takes texels: the rest of
 * a large shape is rectangles of one colour, which cost no memory and are filled at full speed. */
#include "core/vector/raster_block.h"

enum {
    SMALL_AREA = 40 * 40, /* A block of no more than this is cheapest as one piece. */
    SHORTEST_GAP = 4      /* In groups: a shorter one between two edges is not worth its quads. */
};

/* Two channels at a time, each rounded to nearest. The weights sum to at most 255. */
static inline Pixel mix(Pixel a, uint32_t a_weight, Pixel b, uint32_t b_weight)
{
    const uint32_t lanes = 0x00ff00ff;
    uint32_t even = (a & lanes) * a_weight + (b & lanes) * b_weight + 0x00800080;
    uint32_t odd = (a >> 8 & lanes) * a_weight + (b >> 8 & lanes) * b_weight + 0x00800080;
    return ((even + (even >> 8 & lanes)) >> 8 & lanes) | ((odd + (odd >> 8 & lanes)) & ~lanes);
}

static Pixel ramp_color(const RasterBlock *block, int32_t x, int32_t y)
{
    const GradientRamp *ramp = block->paint.ramp;
    dip_point at = matrix_apply(block->to_ramp, (dip_point){x + 0.5, y + 0.5});
    at = (dip_point){at.x + block->ramp_offset.x, at.y + block->ramp_offset.y};
    double along = ramp->radial ? sqrt(at.x * at.x + at.y * at.y) : at.x;
    return ramp->colors[(int32_t)(2 * (RAMP_SIZE - 1) * clamp_real(along, 0, 1) + 1) / 2];
}

/* The colour of a pixel whose running sums are the rows' own. */
static inline Pixel paint_pixel(const RasterBlock *block, int32_t x, int32_t y)
{
    const Paint *paint = &block->paint;
    uint32_t whole = cover_level(block->first->sums[y]);
    uint32_t other = cover_level(block->second->sums[y]);
    uint32_t border = 0;
    if (paint->second == SECOND_IS_FILL)
        border = whole > other ? whole - other : 0;
    else if (paint->second == SECOND_IS_BORDER)
        border = divide_255(whole * other);
    else
        whole += other - divide_255(whole * other);
    if (paint->crisp)
        whole = whole >= 128 ? 255 : 0;
    Pixel fill = paint->ramp && whole > border ? ramp_color(block, x, y) : paint->fill;
    return mix(fill, whole - border, paint->border, border);
}

static void paint_row(const RasterBlock *block, int32_t y, int32_t left, int32_t right,
                      Pixel *texels)
{
    for (int32_t x = left; x < right; x++) {
        block->first->sums[y] += block->first->cells[y][x];
        block->second->sums[y] += block->second->cells[y][x];
        block->first->cells[y][x] = 0;
        block->second->cells[y][x] = 0;
        *texels++ = paint_pixel(block, x, y);
    }
}

/* The same for plain white, which glyphs and most shapes are until they are tinted. */
static void mask_row(Coverage *coverage, int32_t y, int32_t left, int32_t right, Pixel *texels)
{
    uint32_t sum = coverage->sums[y];
    uint32_t *cells = coverage->cells[y];
    for (int32_t x = left; x < right; x++) {
        sum += cells[x];
        cells[x] = 0;
        *texels++ = cover_level(sum) * 0x01010101U;
    }
    coverage->sums[y] = sum;
}

static bool add_texels(const RasterBlock *block, Rect rect)
{
    const Paint *paint = &block->paint;
    bool is_mask = paint->second == SECOND_ABSENT && paint->fill == PIXEL_WHITE && !paint->ramp &&
                   !paint->crisp;
    ptrdiff_t stride = 0;
    Pixel *texels = dip_raster_cache_add_texels(block->renderer, block->cache, rect, &stride);
    for (int32_t y = rect.top; texels && y < rect.bottom; y++) {
        Pixel *row = texels + (y - rect.top) * stride;
        if (is_mask)
            mask_row(block->first, y, rect.left, rect.right, row);
        else
            paint_row(block, y, rect.left, rect.right, row);
    }
    return texels != NULL;
}

/* Between edges, where each row has one coverage. */
static bool add_gap(const RasterBlock *block, Rect rect)
{
    const uint32_t *first = block->first->sums;
    const uint32_t *second = block->second->sums;
    for (int32_t top = rect.top, bottom = top; top < rect.bottom; top = bottom) {
        while (bottom < rect.bottom && first[bottom] == first[top] && second[bottom] == second[top])
            bottom++;
        Rect rows = {rect.left, top, rect.right, bottom};
        if (block->paint.ramp) {
            if (first[top] != 0 && !add_texels(block, rows))
                return false;
            continue;
        }
        Pixel color = paint_pixel(block, rect.left, top);
        if (color != 0 && !dip_raster_cache_add_color(block->renderer, block->cache,
                                                      block->first_piece, rows, color))
            return false;
    }
    return true;
}

static bool add_strip(const RasterBlock *block, int32_t top, uint64_t touched)
{
    Rect rect = {0, top, 0, min_int(top + STRIP_HEIGHT, block->size.height)};
    for (; rect.right < block->size.width; rect.left = rect.right) {
        bool is_gap = touched % 2 == 0;
        uint64_t ahead = is_gap ? 1 : (1 << SHORTEST_GAP) - 1; /* The groups that decide. */
        do {
            touched /= 2;
            rect.right += GROUP_WIDTH;
        } while (rect.right < block->size.width && ((touched & ahead) == 0) == is_gap);
        rect.right = min_int(rect.right, block->size.width);
        if (!(is_gap ? add_gap(block, rect) : add_texels(block, rect)))
            return false;
    }
    return true;
}

bool dip_block_resolve(const RasterBlock *block)
{
    dip_size size = block->size;
    bool is_small = size.width * size.height <= SMALL_AREA && size.height <= TALLEST_PIECE;
    if (is_small && !add_texels(block, rect_of_size(size)))
        return false;
    for (int32_t strip = 0; strip * STRIP_HEIGHT < size.height; strip++) {
        uint64_t touched = block->first->touched[strip] | block->second->touched[strip];
        block->first->touched[strip] = 0;
        block->second->touched[strip] = 0;
        if (!is_small && !add_strip(block, strip * STRIP_HEIGHT, touched))
            return false;
    }
    for (int32_t y = 0; y < size.height; y++) {
        block->first->sums[y] = 0;
        block->second->sums[y] = 0;
    }
    return true;
}
