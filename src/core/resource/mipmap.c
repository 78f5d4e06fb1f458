/* Chooses mip levels, and averages their texels. */
#include "core/resource/mipmap.h"

#include "core/base/compiler.h"

enum {
    /* Axes whose details differ by no more than this are taken to be alike, so that a turned sprite
     * needs two levels and not three. */
    ALIKE_DETAIL = 2,
    EVEN_CHANNELS = 0x00ff00ff,
    RUN_BITS = 8,
    LONGEST_RUN = 1 << RUN_BITS /* The most texels whose sum fits 16 bits a channel. */
};

/* The share grows evenly with the scale, so that a slow zoom does not pop. */
static int32_t choose_detail(double footprint, int32_t side)
{
    int last_level = side > 1 ? highest_bit((uint32_t)side - 1) + 1 : 0;
    if (!(footprint * LEAST_PLAIN_SCALE > 1))
        return 0;
    if (!(footprint < 1 << last_level))
        return last_level * SHARE_ONE;
    int level = highest_bit((uint32_t)footprint);
    double scale = (1 << level) / footprint;
    double share =
        level == 0 ? (LEAST_PLAIN_SCALE - scale) / (LEAST_PLAIN_SCALE - 0.5) : (1 - scale) * 2;
    return level * SHARE_ONE + (int32_t)(share * SHARE_ONE + 0.5);
}

MipDetail dip_mip_detail(MipFootprint footprint, dip_size frame)
{
    int32_t u = choose_detail(footprint.u, frame.width);
    int32_t v = footprint.u == footprint.v && frame.width == frame.height
                    ? u
                    : choose_detail(footprint.v, frame.height);
    if (max_int(u - v, v - u) <= ALIKE_DETAIL)
        u = v = min_int(u, v);
    return (MipDetail){u, v};
}

/* A box grows as the first level comes in, and from there is as wide as the footprint. */
static uint16_t choose_box_side(double footprint, int32_t detail)
{
    if (detail <= SHARE_ONE)
        return (uint16_t)(FINE_ONE + detail * FINE_ONE / SHARE_ONE);
    return (uint16_t)(min_real(footprint, WIDEST_BOX) * FINE_ONE + 0.5);
}

static void choose_levels(MipDetail detail, Minification *minification)
{
    minification->method =
        detail.u % SHARE_ONE >= detail.v % SHARE_ONE ? MINIFY_LEVELS_U : MINIFY_LEVELS_V;
    minification->fine_levels = (uint8_t)(detail.u / SHARE_ONE | detail.v / SHARE_ONE << 4);
    minification_set_shares(minification, detail);
}

/* The window is whole blocks of the next level, with one clear block around what is kept. Levels of
 * a trimmed frame then have the texels that those of the whole picture would have. */
Rect dip_mip_window(dip_size frame, Rect kept, int u_level, int v_level)
{
    int32_t width = 2 << u_level;
    int32_t height = 2 << v_level;
    Rect blocks = {(kept.left - width) & -width, (kept.top - height) & -height,
                   (kept.right + 2 * width - 1) & -width, (kept.bottom + 2 * height - 1) & -height};
    return rect_intersect(blocks, rect_of_size(frame));
}

bool dip_minification_choose(MipFootprint footprint, dip_size frame, Rect kept, bool has_levels,
                             Minification *minification, Rect *window)
{
    MipDetail detail = dip_mip_detail(footprint, frame);
    if (detail.u + detail.v == 0)
        return false;

    *minification = (Minification){0};
    *window = rect_of_size(frame);
    if (has_levels) {
        choose_levels(detail, minification);
        *window = dip_mip_window(frame, kept, detail.u / SHARE_ONE, detail.v / SHARE_ONE);
    } else {
        minification->method = MINIFY_BOX;
        minification->box = (ShortPoint){choose_box_side(footprint.u, detail.u),
                                         choose_box_side(footprint.v, detail.v)};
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
    /* A texel reaches over the rest of its own block, and half of the next. */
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
    for (int i = 0; area > 0 && i < 4; i++)
        mean |= (Pixel)((sums[i] + area / 2) / area) << 8 * i;
    return mean;
}

/* Sums of texels with 16 bits a channel: red and blue in `even`, green and alpha in `odd`. The
 * compiler turns the loops over them into vector code. */
typedef struct TexelSums {
    uint32_t even[LONGEST_RUN], odd[LONGEST_RUN];
} TexelSums;

static void sum_columns(TexelSums *restrict sums, const Pixel *restrict row, ptrdiff_t stride,
                        dip_size size)
{
    for (ptrdiff_t x = 0; x < size.width; x++) {
        sums->even[x] = row[x] & EVEN_CHANNELS;
        sums->odd[x] = row[x] >> 8 & EVEN_CHANNELS;
    }
    for (int32_t y = 1; y < size.height; y++) {
        row += stride;
        for (ptrdiff_t x = 0; x < size.width; x++) {
            sums->even[x] += row[x] & EVEN_CHANNELS;
            sums->odd[x] += row[x] >> 8 & EVEN_CHANNELS;
        }
    }
}

static void sum_pairs(TexelSums *restrict pairs, const TexelSums *restrict sums, int32_t count)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        pairs->even[i] = sums->even[2 * i] + sums->even[2 * i + 1];
        pairs->odd[i] = sums->odd[2 * i] + sums->odd[2 * i + 1];
    }
}

/* The mean of `count` sums, which together have 1 << `shift` texels. */
static Pixel average_sums(const TexelSums *sums, int32_t first, int32_t count, int shift)
{
    uint64_t even = UINT64_C(0x100000001) << (shift - 1);
    uint64_t odd = even;
    for (int32_t i = first; i < first + count; i++) {
        even += (sums->even[i] & 0xffff) | (uint64_t)(sums->even[i] >> 16) << 32;
        odd += (sums->odd[i] & 0xffff) | (uint64_t)(sums->odd[i] >> 16) << 32;
    }
    return (Pixel)(even >> shift & 0xff) | (Pixel)(odd >> shift & 0xff) << 8 |
           (Pixel)(even >> 32 >> shift) << 16 | (Pixel)(odd >> 32 >> shift) << 24;
}

/* The two commonest levels are quicker without the buffers. `level` must be a constant. */
static ALWAYS_INLINE void average_squares(Pixel *restrict out, const Pixel *restrict first,
                                          ptrdiff_t stride, int32_t count, int level)
{
    int shift = 2 * level;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint32_t even = 0x00010001U << (shift - 1);
        uint32_t odd = even;
        for (ptrdiff_t y = 0; y < (ptrdiff_t)1 << level; y++) {
            for (ptrdiff_t x = 0; x < (ptrdiff_t)1 << level; x++) {
                Pixel texel = first[y * stride + (i << level) + x];
                even += texel & EVEN_CHANNELS;
                odd += texel >> 8 & EVEN_CHANNELS;
            }
        }
        out[i] = (even >> shift & EVEN_CHANNELS) | (odd >> shift & EVEN_CHANNELS) << 8;
    }
}

/* Averages whole blocks that lie side by side, and span at most LONGEST_RUN texels each way. */
static void average_whole_blocks(const MipLevel *level, TexelSums buffers[2], const Pixel *first,
                                 int32_t count, Pixel *restrict out)
{
    int32_t width = count << level->u_level;
    int shift = level->u_level + level->v_level;
    sum_columns(buffers, first, level->kept_stride, (dip_size){width, 1 << level->v_level});
    int halvings = min_int(shift, RUN_BITS) - level->v_level;
    for (int i = 0; i < halvings; i++)
        sum_pairs(&buffers[(i + 1) % 2], &buffers[i % 2], width >> (i + 1));

    const TexelSums *sums = &buffers[halvings % 2];
    if (shift > RUN_BITS) {
        for (int32_t i = 0, each = 1 << (shift - RUN_BITS); i < count; i++)
            out[i] = average_sums(sums, i * each, each, shift);
        return;
    }
    uint32_t half = 0x00010001U << (shift - 1);
    for (ptrdiff_t i = 0; i < count; i++)
        out[i] = ((sums->even[i] + half) >> shift & EVEN_CHANNELS) |
                 ((sums->odd[i] + half) >> shift & EVEN_CHANNELS) << 8;
}

static void average_row(const MipLevel *level, TexelSums buffers[2], int32_t y, int32_t left,
                        int32_t right)
{
    int u_level = level->u_level;
    int v_level = level->v_level;
    Rect kept = level->kept_rect;
    /* From `first` up to `end`, the blocks are small and wholly stored. */
    int32_t first = max_int(left, mip_side(kept.left, u_level));
    int32_t end = min_int(right, kept.right >> u_level);
    if (first >= end || max_int(u_level, v_level) > RUN_BITS || y << v_level < kept.top ||
        (y + 1) << v_level > kept.bottom)
        first = end = right;

    Pixel *row = level->texels + y * level->stride;
    for (int32_t x = left; x < first; x++)
        row[x] = average_any_block(level, block_of(level, x, y));
    for (int32_t x = end; x < right; x++)
        row[x] = average_any_block(level, block_of(level, x, y));
    for (int32_t x = first; x < end; x += LONGEST_RUN >> u_level) {
        const Pixel *texels = kept_texel(level, x << u_level, y << v_level);
        int32_t count = min_int(end - x, LONGEST_RUN >> u_level);
        if (u_level == 1 && v_level == 1)
            average_squares(row + x, texels, level->kept_stride, count, 1);
        else if (u_level == 2 && v_level == 2)
            average_squares(row + x, texels, level->kept_stride, count, 2);
        else
            average_whole_blocks(level, buffers, texels, count, row + x);
    }
}

/* A last block that is less than half full has its centre outside the frame, and interpolation
 * would give it more of the picture than its texels have. This returns how much of its own colour
 * it keeps. The rest comes from its neighbour, so that the picture keeps its mean. */
static float last_block_fraction(int32_t side, int level)
{
    int32_t block = 1 << level;
    int32_t rest = side & (block - 1);
    if (side < block || rest == 0 || 2 * rest >= block)
        return 1;
    return (float)(8.0 * rest * block / ((2.0 * rest + block) * (2.0 * rest + block)));
}

Rect dip_mip_level_build(const MipLevel *level, Rect part)
{
    int32_t width = mip_side(level->window.width, level->u_level);
    int32_t height = mip_side(level->window.height, level->v_level);
    float across = last_block_fraction(level->window.width, level->u_level);
    float down = last_block_fraction(level->window.height, level->v_level);
    bool mixes_columns = across < 1 && part.right >= width - 1;
    bool mixes_rows = down < 1 && part.bottom >= height - 1;
    if (mixes_columns)
        part = (Rect){min_int(part.left, width - 2), part.top, width, part.bottom};
    if (mixes_rows)
        part = (Rect){part.left, min_int(part.top, height - 2), part.right, height};

    TexelSums buffers[2] = {0};
    for (int32_t y = part.top; y < part.bottom; y++) {
        average_row(level, buffers, y, part.left, part.right);
        Pixel *last = level->texels + y * level->stride + width - 1;
        if (mixes_columns)
            *last = pixel_between(last[-1], *last, across);
    }
    Pixel *last_row = level->texels + (height - 1) * level->stride;
    for (int32_t x = part.left; mixes_rows && x < part.right; x++)
        last_row[x] = pixel_between(last_row[x - level->stride], last_row[x], down);
    return part;
}
