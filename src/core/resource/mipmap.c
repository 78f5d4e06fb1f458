/* Choosing mip levels, and averaging their texels. */
#include "core/resource/mipmap.h"

#include "core/base/compiler.h"

enum {
    /* Axes whose details differ by no more than this are taken to be alike, so that a turned sprite
     * needs two levels and not three. */
    ALIKE_DETAIL = 2,
    LONGEST_RUN = 256 /* The most texels whose sum fits the channels of a spread pixel. */
};

/* The level of detail of one axis: its level, with the next level's share as SHARE_BITS fraction
 * bits. The share grows evenly with the scale, so that a slow zoom does not pop. */
static int32_t choose_detail(double footprint, int32_t side)
{
    int last_level = side > 1 ? highest_bit((uint32_t)side - 1) + 1 : 0;
    if (!(footprint * LEAST_PLAIN_SCALE > 1))
        return 0;
    if (!(footprint < 1 << last_level))
        return last_level * SHARE_ONE;
    int level = highest_bit((uint32_t)footprint);
    double scale = (1 << level) / footprint;
    double start = level == 0 ? LEAST_PLAIN_SCALE : 1;
    return level * SHARE_ONE + (int32_t)((start - scale) / (start - 0.5) * SHARE_ONE + 0.5);
}

/* A box grows as the first level comes in, and from there is as wide as the footprint. */
static uint16_t choose_box_side(double footprint, int32_t detail)
{
    if (detail <= SHARE_ONE)
        return (uint16_t)(FINE_ONE + detail * FINE_ONE / SHARE_ONE);
    return (uint16_t)(min_real(footprint, WIDEST_BOX) * FINE_ONE + 0.5);
}

static void choose_levels(int32_t u_detail, int32_t v_detail, Minification *minification)
{
    int32_t u_share = u_detail % SHARE_ONE;
    int32_t v_share = v_detail % SHARE_ONE;
    minification->method = u_share >= v_share ? MINIFY_LEVELS_U : MINIFY_LEVELS_V;
    minification->fine_levels = (uint8_t)(u_detail / SHARE_ONE | v_detail / SHARE_ONE << 4);
    minification->coarse_share = (uint8_t)min_int(u_share, v_share);
    minification->middle_share = (uint8_t)max_int(u_share - v_share, v_share - u_share);
}

/* Whole blocks of the coarse level, with a clear one around what is kept. Levels of a trimmed frame
 * then have the texels that those of the whole picture would have. */
static Rect choose_window(const Minification *minification, dip_size frame, Rect kept)
{
    int32_t width = 1 << mip_u_level(minification, MIP_COARSE);
    int32_t height = 1 << mip_v_level(minification, MIP_COARSE);
    Rect blocks = {(kept.left - width) & -width, (kept.top - height) & -height,
                   (kept.right + 2 * width - 1) & -width, (kept.bottom + 2 * height - 1) & -height};
    return rect_intersect(blocks, rect_of_size(frame));
}

static ShortPoint short_point(int32_t x, int32_t y)
{
    return (ShortPoint){(uint16_t)x, (uint16_t)y};
}

bool dip_minification_choose(MipFootprint footprint, dip_size frame, Rect kept, bool has_levels,
                             Minification *minification, Rect *window)
{
    int32_t u_detail = choose_detail(footprint.u, frame.width);
    int32_t v_detail = choose_detail(footprint.v, frame.height);
    if (max_int(u_detail - v_detail, v_detail - u_detail) <= ALIKE_DETAIL)
        u_detail = v_detail = min_int(u_detail, v_detail);
    if (u_detail + v_detail == 0)
        return false;

    *minification = (Minification){0};
    *window = rect_of_size(frame);
    if (has_levels) {
        choose_levels(u_detail, v_detail, minification);
        *window = choose_window(minification, frame, kept);
    } else {
        minification->method = MINIFY_BOX;
        minification->box = (ShortPoint){choose_box_side(footprint.u, u_detail),
                                         choose_box_side(footprint.v, v_detail)};
    }
    minification->window_size =
        short_point(window->right - window->left, window->bottom - window->top);
    minification->kept_start = short_point(kept.left - window->left, kept.top - window->top);
    minification->kept_size = short_point(kept.right - kept.left, kept.bottom - kept.top);
    return true;
}

dip_size dip_minification_reach(const Minification *minification)
{
    if (minification->method == MINIFY_BOX)
        return (dip_size){box_reach(minification->box.x) + 1, box_reach(minification->box.y) + 1};
    /* The rest of the texel's block, and half of the next. */
    return (dip_size){3 << mip_u_level(minification, MIP_FINE),
                      3 << mip_v_level(minification, MIP_FINE)};
}

static const Pixel *kept_texel(const MipLevel *level, int32_t x, int32_t y)
{
    return level->kept + (y - level->kept_rect.top) * level->kept_stride +
           (x - level->kept_rect.left);
}

/* The block of the window that a texel of the level stands for. */
static Rect block_of(const MipLevel *level, int32_t x, int32_t y)
{
    return rect_intersect((Rect){x << level->u_level, y << level->v_level,
                                 (x + 1) << level->u_level, (y + 1) << level->v_level},
                          rect_of_size(level->window));
}

static Pixel average_any_block(const MipLevel *level, Rect block)
{
    Rect stored = rect_intersect(block, level->kept_rect);
    uint64_t sums[4] = {0};
    for (int32_t y = stored.top; y < stored.bottom; y++) {
        for (int32_t x = stored.left; x < stored.right; x += LONGEST_RUN) {
            const Pixel *texels = kept_texel(level, x, y);
            uint64_t run = 0;
            for (int32_t i = 0, count = min_int(stored.right - x, LONGEST_RUN); i < count; i++)
                run += pixel_spread(texels[i]);
            for (int i = 0; i < 4; i++)
                sums[i] += spread_channel(run, i);
        }
    }
    uint64_t area = rect_area(block);
    Pixel mean = 0;
    for (int i = 0; i < 4; i++)
        mean |= (Pixel)((sums[i] + area / 2) / area) << 8 * i;
    return mean;
}

/* Averages a row of whole blocks of at most LONGEST_RUN texels. With constant levels the compiler
 * turns it into vector code. */
static ALWAYS_INLINE void average_small_blocks(Pixel *restrict out, const Pixel *restrict first,
                                               ptrdiff_t stride, int32_t count, int u_level,
                                               int v_level)
{
    const uint32_t mask = 0x00ff00ff;
    int shift = u_level + v_level;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint32_t even = 0x00010001U << (shift - 1);
        uint32_t odd = even;
        for (ptrdiff_t y = 0; y < (ptrdiff_t)1 << v_level; y++) {
            for (ptrdiff_t x = 0; x < (ptrdiff_t)1 << u_level; x++) {
                Pixel texel = first[y * stride + (i << u_level) + x];
                even += texel & mask;
                odd += texel >> 8 & mask;
            }
        }
        out[i] = (even >> shift & mask) | (odd >> shift & mask) << 8;
    }
}

static void average_row(const MipLevel *level, int32_t y, int32_t left, int32_t right)
{
    int u_level = level->u_level;
    int v_level = level->v_level;
    Rect kept = level->kept_rect;
    /* From `first` up to `end`, the blocks are small and wholly stored. */
    int32_t first = max_int(left, mip_side(kept.left, u_level));
    int32_t end = min_int(right, kept.right >> u_level);
    if (first >= end || 1 << (u_level + v_level) > LONGEST_RUN || y << v_level < kept.top ||
        (y + 1) << v_level > kept.bottom)
        first = end = right;

    Pixel *row = level->texels + y * level->stride;
    for (int32_t x = left; x < first; x++)
        row[x] = average_any_block(level, block_of(level, x, y));
    for (int32_t x = end; x < right; x++)
        row[x] = average_any_block(level, block_of(level, x, y));
    if (first == end)
        return;
    const Pixel *texels = kept_texel(level, first << u_level, y << v_level);
    if (u_level == 1 && v_level == 1)
        average_small_blocks(row + first, texels, level->kept_stride, end - first, 1, 1);
    else if (u_level == 2 && v_level == 2)
        average_small_blocks(row + first, texels, level->kept_stride, end - first, 2, 2);
    else
        average_small_blocks(row + first, texels, level->kept_stride, end - first, u_level,
                             v_level);
}

/* A last block that is less than half full has its centre outside the frame, and interpolation
 * would give it more of the picture than its texels have. This is how much of itself it keeps, the
 * rest coming from its neighbour, so that the picture keeps its mean. */
static float last_block_fraction(int32_t side, int level)
{
    int32_t block = 1 << level;
    int32_t rest = side & (block - 1);
    if (side < block || rest == 0 || 2 * rest >= block)
        return 1;
    return (float)(8.0 * rest * block / ((2.0 * rest + block) * (2.0 * rest + block)));
}

Rect dip_mip_level_build(const MipLevel *level, Rect stale)
{
    int32_t width = mip_side(level->window.width, level->u_level);
    int32_t height = mip_side(level->window.height, level->v_level);
    Rect part = {stale.left >> level->u_level, stale.top >> level->v_level,
                 mip_side(stale.right, level->u_level), mip_side(stale.bottom, level->v_level)};
    float across = last_block_fraction(level->window.width, level->u_level);
    float down = last_block_fraction(level->window.height, level->v_level);
    bool mixes_columns = across < 1 && part.right >= width - 1;
    bool mixes_rows = down < 1 && part.bottom >= height - 1;
    if (mixes_columns)
        part = (Rect){min_int(part.left, width - 2), part.top, width, part.bottom};
    if (mixes_rows)
        part = (Rect){part.left, min_int(part.top, height - 2), part.right, height};

    for (int32_t y = part.top; y < part.bottom; y++) {
        average_row(level, y, part.left, part.right);
        Pixel *last = level->texels + y * level->stride + width - 1;
        if (mixes_columns)
            *last = pixel_between(last[-1], *last, across);
    }
    Pixel *last_row = level->texels + (height - 1) * level->stride;
    for (int32_t x = part.left; mixes_rows && x < part.right; x++)
        last_row[x] = pixel_between(last_row[x - level->stride], last_row[x], down);
    return part;
}
