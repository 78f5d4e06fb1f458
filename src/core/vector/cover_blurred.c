/* Places a blurred box on the surface, and finds which tiles it covers wholly or in part. The
 * kernel gives their levels. */
#include "core/vector/path.h"
#include "core/vector/rasteriser.h"

/* A pixel averages over its own area, which adds this much to the variance of a blur. */
#define PIXEL_VARIANCE (1.0 / 12)
/* In sigmas: a corner with at least this radius is within 1.5 levels by its distance alone. */
#define SMALLEST_SMOOTH_RADIUS 4
/* In sigmas. It keeps the squares of lengths within the range of a float. */
#define FARTHEST 1e15
/* In sigmas: a tile this far from every edge is empty or solid, however the kernel rounds. */
#define TILE_REACH (BLUR_REACH + 0.125F)
/* The same allowance for rounding, as a fraction of a corner's radius. */
#define RADIUS_ROUNDING 2e-6F

enum {
    ANCHOR_MARGIN = 4096 /* How far outside the viewport the anchor follows the box, in pixels. */
};

/* The ends are those that make the largest error least, after the blur. The last staircase is for a
 * corner that is under SMALLEST_SMOOTH_RADIUS along one axis alone, and holds up to 8 sigmas. */
static const Staircase *choose_stairs(double radius)
{
    static const Staircase staircases[] = {
        {1.5F, 1, {0.4581F}},
        {2.75F, 2, {0.2066F, 0.6127F}},
        {4.25F, 3, {0.1141F, 0.3655F, 0.7128F}},
        {INFINITY, 6, {0.026F, 0.1216F, 0.2548F, 0.42F, 0.6371F, 0.8675F}}};
    const Staircase *stairs = staircases;
    while (radius > stairs->largest_radius)
        stairs++;
    return stairs;
}

static float held_near(double length)
{
    return (float)clamp_real(length, -FARTHEST, FARTHEST);
}

static BlurredCorner blur_corner(double radius, dip_point sigma)
{
    BlurredCorner corner = {{held_near(radius / sigma.x), held_near(radius / sigma.y)}, NULL};
    if (min_real(corner.radii[0], corner.radii[1]) < SMALLEST_SMOOTH_RADIUS)
        corner.stairs = choose_stairs(max_real(corner.radii[0], corner.radii[1]));
    return corner;
}

/* `per_pixel` is how the box's own coordinate grows across and down the surface. */
static double axis_sigma(double sigma, dip_point per_pixel)
{
    return sqrt(sigma * sigma +
                (per_pixel.x * per_pixel.x + per_pixel.y * per_pixel.y) * PIXEL_VARIANCE);
}

static BlurredAxis blur_axis(dip_point per_pixel, double sigma, double low, double high)
{
    return (BlurredAxis){(float)(per_pixel.x / sigma), (float)(per_pixel.y / sigma),
                         held_near(low / sigma), held_near(high / sigma)};
}

bool dip_blur_box(const BlurSource *source, Rect viewport, BlurredBox *blurred, Rect *bounds)
{
    static const int clockwise[] = {0, 1, 3, 2};
    if (!(fabs(matrix_determinant(source->matrix)) > 1e-100))
        return false;
    Matrix inverse = matrix_invert(source->matrix);
    dip_point across = {inverse.xx, inverse.xy};
    dip_point down = {inverse.yx, inverse.yy};
    dip_point sigma = {axis_sigma(source->sigma, across), axis_sigma(source->sigma, down)};
    dip_point position = {round_to_fixed(source->position.x), round_to_fixed(source->position.y)};
    dip_point reach = point_scale(sigma, BLUR_REACH);
    Box box = box_add(source->box, (Box){-reach.x, -reach.y, reach.x, reach.y});
    box = box_translate(matrix_apply_box(source->matrix, box), position.x, position.y);
    if (!boxes_touch(box, box_of_rect(viewport)) || !isfinite(sigma.x + sigma.y))
        return false;
    *bounds = box_pixels(box, viewport);

    /* The anchor moves with the box, so a move by whole pixels changes no level. */
    Box anchor = box_clamp(box_of_point(position), rect_grow(viewport, ANCHOR_MARGIN));
    blurred->x = floor_int(anchor.left);
    blurred->y = floor_int(anchor.top);
    dip_point start = matrix_apply(
        inverse, point_subtract((dip_point){blurred->x + 0.5, blurred->y + 0.5}, position));
    box = box_translate(source->box, -start.x, -start.y);
    blurred->axes[0] = blur_axis(across, sigma.x, box.left, box.right);
    blurred->axes[1] = blur_axis(down, sigma.y, box.top, box.bottom);
    for (int i = 0; i < 4; i++)
        blurred->corners[i] = blur_corner(source->radii[clockwise[i]], sigma);
    return !rect_is_empty(*bounds);
}

typedef enum TileKind {
    TILE_EMPTY,
    TILE_MIXED,
    TILE_SOLID
} TileKind;

/* Where a tile's pixels lie along one axis. */
typedef struct TileSpan {
    float inside[2]; /* From the low side and from the high side, inward to the tile's middle. */
    float half;      /* From its middle to its furthest pixel. */
} TileSpan;

/* The square of the distance from a corner's centre, in radii, of the pixel of a tile that is
 * furthest out (a `side` of 1) or furthest in (-1). */
static float square_from_centre(const BlurredCorner *corner, int index, const TileSpan spans[2],
                                float side)
{
    float square = 0;
    for (int axis = 0; axis < 2; axis++) {
        float inside = spans[axis].inside[index >> axis & 1] - side * spans[axis].half;
        float out = 1 - inside / corner->radii[axis];
        square += out > 0 ? out * out : 0;
    }
    return square;
}

/* Returns TILE_SOLID if the corner takes nothing from the tile. */
static TileKind classify_by_corner(const BlurredCorner *corner, int index, const TileSpan spans[2])
{
    for (int axis = 0; axis < 2; axis++) {
        float nearest = spans[axis].inside[index >> axis & 1] - spans[axis].half;
        if (nearest > corner->radii[axis] * (1 + RADIUS_ROUNDING) + TILE_REACH)
            return TILE_SOLID;
    }
    if (corner->stairs)
        return TILE_MIXED;
    float sigma = 1 / (float)min_real(corner->radii[0], corner->radii[1]);
    float outer = 1 + TILE_REACH * sigma + RADIUS_ROUNDING;
    float inner = 2 - outer;
    if (square_from_centre(corner, index, spans, -1) - sigma * sigma > outer * outer)
        return TILE_EMPTY;
    return square_from_centre(corner, index, spans, 1) + sigma * sigma < inner * inner ? TILE_SOLID
                                                                                       : TILE_MIXED;
}

/* The tile's middle is at (x, y) from the anchor. */
static TileKind classify_tile(const BlurredBox *box, float x, float y, bool has_smooth_corner)
{
    TileSpan spans[2];
    TileKind kind = TILE_SOLID;
    for (int i = 0; i < 2; i++) {
        const BlurredAxis *axis = &box->axes[i];
        float place = x * axis->per_x + y * axis->per_y;
        float low = place - axis->low;
        float high = axis->high - place;
        float half =
            (fabsf(axis->per_x) * (TILE_WIDTH - 1) + fabsf(axis->per_y) * (STRIP_HEIGHT - 1)) / 2;
        float inside = low < high ? low : high;
        if (inside + half < -TILE_REACH)
            return TILE_EMPTY;
        kind = inside - half < TILE_REACH ? TILE_MIXED : kind;
        spans[i] = (TileSpan){{low, high}, half};
    }
    for (int i = 0; i < 4 && kind != TILE_EMPTY && (kind == TILE_SOLID || has_smooth_corner); i++) {
        TileKind by_corner = classify_by_corner(&box->corners[i], i, spans);
        kind = by_corner < kind ? by_corner : kind;
    }
    return kind;
}

void dip_cover_blurred(const Rasteriser *rasteriser, const BlurredBox *box, Rect block,
                       const uint32_t hidden[STRIPS], Tiles *tiles)
{
    dip_size size = rect_size(block);
    uint32_t all = tile_bits(0, count_of_size(size.width, TILE_WIDTH));
    bool has_smooth_corner = false;
    for (int i = 0; i < 4; i++)
        has_smooth_corner |= !box->corners[i].stairs;
    block = rect_translate(block, -box->x, -box->y);
    uint32_t any_mixed = 0;
    for (int32_t strip = 0; strip * STRIP_HEIGHT < size.height; strip++) {
        float y = (float)(block.top + strip * STRIP_HEIGHT) + (STRIP_HEIGHT - 1) / 2.0F;
        for (uint32_t left = all & ~hidden[strip]; left; left &= left - 1) {
            int tile = lowest_bit(left);
            float x = (float)(block.left + tile * TILE_WIDTH) + (TILE_WIDTH - 1) / 2.0F;
            TileKind kind = classify_tile(box, x, y, has_smooth_corner);
            tiles->mixed[strip] |= (uint32_t)(kind == TILE_MIXED) << tile;
            tiles->solid[strip] |= (uint32_t)(kind == TILE_SOLID) << tile;
        }
        any_mixed |= tiles->mixed[strip];
    }
    if (any_mixed)
        rasteriser->kernels->cover_blurred(tiles, box, block.left, block.top);
}
