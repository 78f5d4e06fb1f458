/* The coverage of an upright box with round corners, which takes in rectangles and circles. It has
 * a closed form, so it needs no edges. This file finds which tiles the outline passes through, and
 * the kernel gives their levels. */
#include "core/vector/rasteriser.h"

/* The kernel takes a corner to be straight within each pixel. A pixel that is this far outside or
 * inside the true circle is still sure to come out empty or solid. */
#define OUTER_MARGIN 0.25F
#define INNER_MARGIN 0.1F

enum {
    WIDEST_SIDE = 2 * TILE_WIDTH /* Larger corners have tiles in them that are worth skipping. */
};

/* A side that is far outside the viewport is brought near, with its corners still out of sight. */
Coverage dip_box_coverage(Box box, const double radii[4], Rect viewport)
{
    double largest = max_real(max_real(radii[0], radii[1]), max_real(radii[2], radii[3]));
    box = box_clamp(box, rect_grow(viewport, 2 * ceil_int(largest) + 4));
    Coverage coverage = {.kind = box.left < box.right && box.top < box.bottom ? COVERAGE_BOX
                                                                              : COVERAGE_NONE};
    coverage.box =
        (RoundedBox){(float)box.left,
                     (float)box.top,
                     (float)box.right,
                     (float)box.bottom,
                     {(float)radii[0], (float)radii[1], (float)radii[2], (float)radii[3]}};
    return coverage;
}

/* How far in from the box's side a corner is, `inside` from its top or bottom, if the corner's
 * circle were larger by `margin`. */
static float corner_inset(float radius, float inside, float margin)
{
    float depth = radius - inside;
    if (depth <= 0 || radius == 0)
        return 0;
    float square = (radius + margin) * (radius + margin) - depth * depth;
    return square > 0 ? (float)max_real(radius - sqrtf(square), 0) : radius;
}

typedef struct Insets {
    float outer, inner; /* The least and the most that a side is drawn in, within a strip. */
} Insets;

/* The strip's top and bottom are `top` and `bottom`. */
static Insets side_insets(const RoundedBox *box, float top_radius, float bottom_radius, float top,
                          float bottom)
{
    float outer_above = corner_inset(top_radius, bottom - box->top, OUTER_MARGIN);
    float outer_below = corner_inset(bottom_radius, box->bottom - top, OUTER_MARGIN);
    float inner_above = corner_inset(top_radius, top - box->top, -INNER_MARGIN);
    float inner_below = corner_inset(bottom_radius, box->bottom - bottom, -INNER_MARGIN);
    return (Insets){outer_above + outer_below,
                    inner_above > inner_below ? inner_above : inner_below};
}

/* Returns the place of an x of the surface, in tiles, held near the block. */
static double in_tiles(float x, Rect block)
{
    return clamp_real(((double)x - block.left) / TILE_WIDTH, 0, BLOCK_WIDTH / (double)TILE_WIDTH);
}

static void classify_strip(const RoundedBox *box, Rect block, int32_t strip, Tiles *tiles)
{
    float top = (float)(block.top + strip * STRIP_HEIGHT);
    float bottom = top + (float)strip_rows(rect_size(block), strip);
    if (bottom <= box->top || top >= box->bottom)
        return;
    Insets left = side_insets(box, box->radii[0], box->radii[3], top, bottom);
    Insets right = side_insets(box, box->radii[1], box->radii[2], top, bottom);
    int32_t count = count_of_size(block.right - block.left, TILE_WIDTH);
    uint32_t touched =
        tile_bits((int32_t)in_tiles(box->left + left.outer, block),
                  min_int(ceil_int(in_tiles(box->right - right.outer, block)), count));
    if (top >= box->top && bottom <= box->bottom) {
        float inner_right = box->right - right.inner;
        tiles->solid[strip] = tile_bits(
            ceil_int(in_tiles(box->left + left.inner, block)),
            inner_right >= (float)block.right ? count : (int32_t)in_tiles(inner_right, block));
    }
    tiles->mixed[strip] = touched & ~tiles->solid[strip];
}

void dip_cover_box(const Rasteriser *rasteriser, const RoundedBox *box, Rect block, Tiles *tiles)
{
    dip_size size = rect_size(block);
    int32_t strips = count_of_size(size.height, STRIP_HEIGHT);
    for (int32_t strip = 0; strip < strips; strip++)
        classify_strip(box, block, strip, tiles);
    for (int32_t first = 0, end = 1; first < strips; first = end++) {
        while (end < strips && tiles->mixed[end] == tiles->mixed[first])
            end++;
        int32_t top = first * STRIP_HEIGHT;
        for (uint32_t mixed = tiles->mixed[first]; mixed;) {
            TileRun run = take_tile_run(&mixed);
            rasteriser->kernels->cover_box(&tiles->levels[top][run.left], box,
                                           block.left + run.left, block.top + top,
                                           min_int(run.right, size.width) - run.left,
                                           min_int(end * STRIP_HEIGHT, size.height) - top);
        }
    }
}

static MaskRun *add_levels(Rasteriser *rasteriser, const RoundedBox *box, Rect block, Rect rect,
                           MaskRun *run)
{
    if (rect_is_empty(rect))
        return run;
    uint8_t *levels = &rasteriser->result.levels[rect.top - block.top][rect.left - block.left];
    rasteriser->kernels->cover_box(levels, box, rect.left, rect.top, rect.right - rect.left,
                                   rect.bottom - rect.top);
    *run = (MaskRun){rect, levels, LEVEL_STRIDE};
    return run + 1;
}

bool dip_list_box_runs(Rasteriser *rasteriser, const RoundedBox *box, Rect block, size_t *count)
{
    const float *radii = box->radii;
    Rect outer = {floor_int(box->left), floor_int(box->top), ceil_int(box->right),
                  ceil_int(box->bottom)};
    Rect all = rect_intersect(outer, block);
    Rect inner = {ceil_int(box->left + max_real(radii[0], radii[3])), ceil_int(box->top),
                  floor_int(box->right - max_real(radii[1], radii[2])), floor_int(box->bottom)};
    if (inner.left - outer.left > WIDEST_SIDE || outer.right - inner.right > WIDEST_SIDE)
        return false;
    MaskRun *run = rasteriser->runs;
    inner = rect_intersect(inner, all);
    if (inner.right - inner.left < TILE_WIDTH || inner.top >= inner.bottom) {
        run = add_levels(rasteriser, box, block, all, run);
    } else {
        run = add_levels(rasteriser, box, block, (Rect){all.left, all.top, inner.left, all.bottom},
                         run);
        run = add_levels(rasteriser, box, block,
                         (Rect){inner.left, all.top, inner.right, inner.top}, run);
        *run++ = (MaskRun){inner, NULL, 0};
        run = add_levels(rasteriser, box, block,
                         (Rect){inner.left, inner.bottom, inner.right, all.bottom}, run);
        run = add_levels(rasteriser, box, block,
                         (Rect){inner.right, all.top, all.right, all.bottom}, run);
    }
    *count = (size_t)(run - rasteriser->runs);
    return true;
}
