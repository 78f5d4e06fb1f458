/* Makes the mapping that the tiles of a map share, and each tile's quad from it. */
#include "core/primitive/tile_mapping.h"

#include "core/base/compiler.h"

/* The most units across a viewport. The limit keeps every sum of units within 32 bits. */
#define WIDEST_REACH 268435456.0
/* The mapping's rounding moves an edge by less than this many pixels. */
#define DRIFT 1.0

static TileAxis fix_axis(double start, double per_x, double per_y, int shift)
{
    /* These round up, as a sprite's do, so a centre on an edge takes the texel that begins
     * there. */
    double one = (double)(1 << shift);
    return (TileAxis){(int64_t)ceil(start * one), ceil_int(per_x * one), ceil_int(per_y * one)};
}

static double longer_side(Box box)
{
    return max_real(box.right - box.left, box.bottom - box.top);
}

static QuadKind choose_kind(const TileMapping *mapping, dip_sampler sampler, dip_point start)
{
    if (!matrix_is_upright(mapping->matrix))
        return QUAD_OBLIQUE;
    bool on_centres = start.x - floor(start.x) == 0.5 && start.y - floor(start.y) == 0.5;
    bool copies = matrix_equal(mapping->matrix, (Matrix){1, 0, 0, 1}) &&
                  (sampler == DIP_SAMPLER_NEAREST || on_centres);
    return copies ? QUAD_COPY : QUAD_UPRIGHT;
}

bool dip_tile_mapping_make(const TileView *view, dip_sampler sampler, int32_t longest_side,
                           TileMapping *mapping)
{
    if (matrix_determinant(view->matrix) == 0)
        return false;
    Matrix inverse = matrix_invert(view->matrix);
    Rect viewport = view->viewport;
    dip_point start = matrix_apply(inverse, (dip_point){viewport.left + 0.5 - view->anchor.x,
                                                        viewport.top + 0.5 - view->anchor.y});
    /* Whole units are set aside before anything is added, so a far camera loses nothing. */
    dip_point first = {floor(view->origin.x), floor(view->origin.y)};
    dip_point skipped = {floor(start.x), floor(start.y)};
    start = (dip_point){start.x - skipped.x + (view->origin.x - first.x),
                        start.y - skipped.y + (view->origin.y - first.y)};
    first = (dip_point){first.x + skipped.x, first.y + skipped.y};

    Box seen =
        matrix_apply_box(inverse, box_grow(box_of_rect(rect_of_size(rect_size(viewport))), 1));
    seen = box_grow(box_translate(seen, start.x, start.y), 2);
    /* A coordinate must fit 31 bits over all of a tile's bounds, whose corners it may not cover. */
    double side = min_real(longest_side, longer_side(seen) + 2);
    Box bounds = box_grow(matrix_apply_box(view->matrix, (Box){0, 0, side, side}), DRIFT + 1);
    double largest = side + longer_side(matrix_apply_box(inverse, bounds));
    if (!(longer_side(seen) < WIDEST_REACH && largest < WIDEST_REACH &&
          fabs(first.x) + fabs(first.y) < 1e18))
        return false;

    int shift = 30 - highest_bit((uint32_t)largest + 1);
    dip_point to_corner = matrix_apply(view->matrix, start);
    *mapping = (TileMapping){
        .first_x = (int64_t)first.x,
        .first_y = (int64_t)first.y,
        .reach = {floor_int(seen.left), floor_int(seen.top), ceil_int(seen.right),
                  ceil_int(seen.bottom)},
        .x = fix_axis(start.x, inverse.xx, inverse.xy, shift),
        .y = fix_axis(start.y, inverse.yx, inverse.yy, shift),
        .shift = shift,
        .viewport = viewport,
        .clip = view->clip,
        .matrix = view->matrix,
        .corner = {viewport.left + 0.5 - to_corner.x, viewport.top + 0.5 - to_corner.y},
    };
    mapping->kind = choose_kind(mapping, sampler, start);
    mapping->to_pixel_x = viewport.left - (mapping->x.start >> shift) - mapping->first_x;
    mapping->to_pixel_y = viewport.top - (mapping->y.start >> shift) - mapping->first_y;
    return true;
}

/* Returns the first pixel at which a rising coordinate has reached `edge`, or a falling one has
 * dropped below it. */
static int32_t crossing(int64_t start, int64_t step, int64_t edge)
{
    int64_t way = step > 0 ? edge - start : start - edge + 1;
    step = step > 0 ? step : -step;
    int64_t pixel = way > 0 ? (way + step - 1) / step : 0;
    return pixel < DIP_MAX_SIZE ? (int32_t)pixel : DIP_MAX_SIZE;
}

/* Narrows `pixels`, counted from the viewport's first, to those where an axis-aligned coordinate is
 * from `low` up to `high`. */
static Rect cut_along(Rect pixels, TileAxis axis, int64_t low, int64_t high)
{
    int32_t step = axis.per_x + axis.per_y;
    if (step == 0)
        return axis.start >= low && axis.start < high ? pixels : (Rect){0};
    int32_t first = crossing(axis.start, step, step > 0 ? low : high);
    int32_t end = crossing(axis.start, step, step > 0 ? high : low);
    return axis.per_x ? (Rect){first, pixels.top, end, pixels.bottom}
                      : (Rect){pixels.left, first, pixels.right, end};
}

static Rect find_pixels(const TileMapping *mapping, Rect units)
{
    if (mapping->kind == QUAD_OBLIQUE) {
        Box box = box_translate(matrix_apply_box(mapping->matrix, box_of_rect(units)),
                                mapping->corner.x, mapping->corner.y);
        return box_pixels(box_grow(box, DRIFT), mapping->clip);
    }
    int64_t one = INT64_C(1) << mapping->shift;
    Rect pixels = {0, 0, DIP_MAX_SIZE, DIP_MAX_SIZE};
    pixels = cut_along(pixels, mapping->x, units.left * one, units.right * one);
    if (!rect_is_empty(pixels))
        pixels = cut_along(pixels, mapping->y, units.top * one, units.bottom * one);
    return rect_intersect(rect_translate(pixels, mapping->viewport.left, mapping->viewport.top),
                          mapping->clip);
}

/* Derives one of a quad's two coordinates, for the units from `low` up to `high`. */
static TileAxis take_axis(const TileMapping *mapping, TileAxis axis, Rect pixels, int32_t low,
                          int32_t high, bool flipped)
{
    int64_t one = INT64_C(1) << mapping->shift;
    int64_t start = axis.start + (int64_t)axis.per_x * (pixels.left - mapping->viewport.left) +
                    (int64_t)axis.per_y * (pixels.top - mapping->viewport.top);
    return flipped ? (TileAxis){high * one - 1 - start, -axis.per_x, -axis.per_y}
                   : (TileAxis){start - low * one, axis.per_x, axis.per_y};
}

bool dip_map_any_tile(const TileMapping *mapping, const TileQuad *tile_quad, Quad *quad)
{
    int64_t left = tile_quad->left - mapping->first_x;
    int64_t top = tile_quad->top - mapping->first_y;
    Rect near = rect_grow(mapping->reach, DIP_MAX_SIZE);
    if (left < near.left || left > near.right || top < near.top || top > near.bottom)
        return false;

    dip_size size = rect_size(tile_quad->frame);
    Rect kept = trimmed_rect(size, tile_quad->trim);
    if (tile_quad->transposed) {
        size = (dip_size){size.height, size.width};
        kept = rect_transpose(kept);
    }
    Rect units =
        rect_translate(flip_rect(kept, size, tile_quad->flip), (int32_t)left, (int32_t)top);
    units = rect_intersect(units, mapping->reach);
    Rect pixels = rect_is_empty(units) ? units : find_pixels(mapping, units);
    if (rect_is_empty(pixels))
        return false;

    TileAxis x = take_axis(mapping, mapping->x, pixels, units.left, units.right,
                           tile_quad->flip & DIP_FLIP_X);
    TileAxis y = take_axis(mapping, mapping->y, pixels, units.top, units.bottom,
                           tile_quad->flip & DIP_FLIP_Y);
    TileAxis u = tile_quad->transposed ? y : x;
    TileAxis v = tile_quad->transposed ? x : y;
    Rect texels =
        flip_rect(rect_translate(units, -(int32_t)left, -(int32_t)top), size, tile_quad->flip);
    texels = rect_translate(tile_quad->transposed ? rect_transpose(texels) : texels,
                            tile_quad->frame.left, tile_quad->frame.top);
    *quad = (Quad){
        .tint = tile_quad->tint,
        .kind = mapping->kind == QUAD_OBLIQUE ? QUAD_OBLIQUE : QUAD_UPRIGHT,
        .u_shift = (uint8_t)mapping->shift,
        .v_shift = (uint8_t)mapping->shift,
        .hard_edged = true,
        .u = (int32_t)u.start,
        .v = (int32_t)v.start,
        .du_dx = u.per_x,
        .dv_dx = v.per_x,
        .du_dy = u.per_y,
        .dv_dy = v.per_y,
    };
    quad_set_bounds(quad, pixels);
    quad_set_frame(quad, texels);
    return true;
}
