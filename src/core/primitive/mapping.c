/* Turns a placed frame of a texture into a quad. */
#include "core/primitive/mapping.h"

#include "core/resource/mipmap.h"

/* A quad whose texel coordinates reach this over its bounds has no room for a fraction bit. It is
 * well under a pixel thick, and is not drawn. */
#define LARGEST_COORDINATE 1073741823.0

/* One texel coordinate as a function of the surface: u or v. */
typedef struct Axis {
    double start; /* The coordinate at the centre of the top left pixel of `outer`. */
    double per_x, per_y;
    double low, high; /* The coordinate's range over all of `outer`. */
    int32_t frame_start, frame_size;
    bool flipped;
} Axis;

typedef struct FixedAxis {
    int32_t start, per_x, per_y;
    uint16_t frame_start, frame_size;
    uint8_t shift;
} FixedAxis;

/* Maps a stamp that shows one texel in each pixel. */
static bool map_copy(const Mapper *mapper, const Stamp *stamp, int32_t left, int32_t top,
                     Quad *quad)
{
    Rect frame = stamp->frame;
    Rect whole = rect_translate(frame, left - frame.left, top - frame.top);
    Rect bounds = rect_intersect(whole, mapper->clip);
    if (rect_is_empty(bounds))
        return false;
    quad_set_copy(quad, bounds, frame.left + bounds.left - left, frame.top + bounds.top - top,
                  stamp->tint);
    return true;
}

static ALWAYS_INLINE bool fix_axis(Axis axis, FixedAxis *fixed)
{
    /* Cutting the frame down to the texels that can be reached leaves more bits for the fraction
     * when a large texture is seen close up. The margin keeps the new edges out of reach. */
    int32_t first = (int32_t)clamp_real(axis.low - 1, 0, axis.frame_size - 1);
    int32_t end = (int32_t)clamp_real(axis.high + 3, first + 1, axis.frame_size);
    int32_t size = end - first;

    /* The shift leaves room for every value, flipped or not, each step, and the rounding below. */
    double largest = max_real(max_real(axis.high - first, end - axis.low),
                              max_real(max_real(fabs(axis.per_x), fabs(axis.per_y)), size));
    largest = largest * 1.001 + 1;
    if (!(largest < LARGEST_COORDINATE))
        return false;
    int shift = 30 - highest_bit((uint32_t)largest);

    /* The start and the steps all round up. No coordinate then falls short of its true value, so a
     * pixel centre that lies exactly on a texel edge always takes the texel that begins there. */
    double one = (double)(1 << shift);
    *fixed = (FixedAxis){
        .start = ceil_int((axis.start - first) * one),
        .per_x = ceil_int(axis.per_x * one),
        .per_y = ceil_int(axis.per_y * one),
        .frame_start = (uint16_t)(axis.frame_start + first),
        .frame_size = (uint16_t)size,
        .shift = (uint8_t)shift,
    };
    /* Mirroring the integers keeps the coverage and exactly mirrors every texel and weight. */
    if (axis.flipped) {
        fixed->start = (size << shift) - 1 - fixed->start;
        fixed->per_x = -fixed->per_x;
        fixed->per_y = -fixed->per_y;
        fixed->frame_start = (uint16_t)(axis.frame_start + axis.frame_size - end);
    }
    return true;
}

/* `outer` takes in every pixel of the viewport that the quad touches; `bounds` lies within it. */
static bool map_axes(const Stamp *stamp, Rect outer, Rect bounds, Quad *quad)
{
    if (matrix_determinant(stamp->matrix) == 0)
        return false;
    Matrix inverse = matrix_invert(stamp->matrix);
    Box relative = box_translate(box_of_rect(outer), -stamp->corner.x, -stamp->corner.y);
    Box range = matrix_apply_box(inverse, relative);
    dip_point start = matrix_apply(inverse, (dip_point){relative.left + 0.5, relative.top + 0.5});

    Rect frame = stamp->frame;
    if (stamp->padding > 0) /* That keeps the frame from being cut down. */
        range = box_union(range, box_of_rect(rect_of_size(rect_size(frame))));
    FixedAxis u;
    FixedAxis v;
    if (!fix_axis((Axis){start.x, inverse.xx, inverse.xy, range.left, range.right, frame.left,
                         frame.right - frame.left, stamp->flip & DIP_FLIP_X},
                  &u) ||
        !fix_axis((Axis){start.y, inverse.yx, inverse.yy, range.top, range.bottom, frame.top,
                         frame.bottom - frame.top, stamp->flip & DIP_FLIP_Y},
                  &v))
        return false;

    int32_t x = bounds.left - outer.left;
    int32_t y = bounds.top - outer.top;
    *quad = (Quad){
        .frame_x = u.frame_start,
        .frame_y = v.frame_start,
        .frame_width = u.frame_size,
        .frame_height = v.frame_size,
        .tint = stamp->tint,
        .u_shift = u.shift,
        .v_shift = v.shift,
        .u = quad_step(u.start, u.per_x, x, u.per_y, y),
        .v = quad_step(v.start, v.per_x, x, v.per_y, y),
        .du_dx = u.per_x,
        .dv_dx = v.per_x,
        .du_dy = u.per_y,
        .dv_dy = v.per_y,
    };
    quad_set_bounds(quad, bounds);
    return true;
}

static bool map_general(const Mapper *mapper, const Stamp *stamp, Quad *quad)
{
    Rect frame = stamp->frame;
    Box box = {0, 0, frame.right - frame.left, frame.bottom - frame.top};
    box = box_translate(matrix_apply_box(stamp->matrix, box), stamp->corner.x, stamp->corner.y);
    box = box_clamp(box, mapper->viewport);
    Rect outer = {floor_int(box.left), floor_int(box.top), ceil_int(box.right),
                  ceil_int(box.bottom)};
    Rect covered = mapper->multisampled ? outer : box_pixels(box, mapper->viewport);
    Rect bounds = rect_intersect(covered, mapper->clip);
    if (rect_is_empty(bounds) || !map_axes(stamp, outer, bounds, quad))
        return false;

    bool has_soft_edges =
        mapper->multisampled && (box.left != outer.left || box.top != outer.top ||
                                 box.right != outer.right || box.bottom != outer.bottom);
    quad->kind = matrix_is_upright(stamp->matrix) && !has_soft_edges ? QUAD_UPRIGHT : QUAD_OBLIQUE;
    return true;
}

static NEVER_INLINE bool map_aligned(const Mapper *mapper, const Stamp *stamp, Quad *quad)
{
    return emit_aligned(mapper->setup, NULL, mapper->clip, stamp->corner, stamp->frame.left,
                        stamp->frame.top, stamp->tint, quad);
}

static ALWAYS_INLINE bool map_whole(const Mapper *mapper, const Stamp *stamp, Quad *quad)
{
    if (!mapper->multisampled &&
        aligned_setup_reuse(mapper->setup, stamp->matrix, rect_size(stamp->frame), stamp->flip,
                            mapper->sampler))
        return map_aligned(mapper, stamp, quad);
    if (!matrix_equal(stamp->matrix, (Matrix){1, 0, 0, 1}) || stamp->flip != DIP_FLIP_NONE)
        return map_general(mapper, stamp, quad);

    dip_point corner = stamp->corner;
    if (fabs(corner.x) > DIP_MAX_SIZE || fabs(corner.y) > DIP_MAX_SIZE)
        return false;
    int32_t left = ceil_int(corner.x - 0.5);
    int32_t top = ceil_int(corner.y - 0.5);
    if ((mapper->sampler == DIP_SAMPLER_NEAREST && !mapper->multisampled) ||
        (left == corner.x && top == corner.y))
        return map_copy(mapper, stamp, left, top, quad);
    return map_general(mapper, stamp, quad);
}

/* Maps the whole frame, and then narrows the quad by whole texels. A trimmed frame therefore has
 * exactly the pixels of the picture that it was cut from. */
static bool map_trimmed(const Mapper *given, const Stamp *stamp, Quad *quad)
{
    dip_size size = rect_size(stamp->frame);
    Rect kept = trimmed_rect(size, stamp->trim);
    Box shown = matrix_apply_box(stamp->matrix, box_of_rect(flip_rect(kept, size, stamp->flip)));
    Mapper mapper = *given;
    mapper.clip = box_pixels(box_grow(box_translate(shown, stamp->corner.x, stamp->corner.y), 1),
                             mapper.clip);
    Stamp whole = *stamp;
    whole.frame = rect_of_size(size);
    if (!map_whole(&mapper, &whole, quad))
        return false;

    Rect mapped = rect_from_public(
        (dip_rect){quad->frame_x, quad->frame_y, quad->frame_width, quad->frame_height});
    kept = rect_intersect(kept, mapped);
    if (rect_is_empty(kept))
        return false;
    if (quad->kind == QUAD_COPY) {
        quad_set_bounds(quad,
                        rect_translate(kept, quad->left - mapped.left, quad->top - mapped.top));
    } else {
        quad->mirrored = false; /* The quad's bounds may now reach past its frame. */
        quad->u = quad_step(quad->u, 1 << quad->u_shift, mapped.left - kept.left, 0, 0);
        quad->v = quad_step(quad->v, 1 << quad->v_shift, mapped.top - kept.top, 0, 0);
    }
    quad_set_frame(quad, rect_translate(kept, stamp->frame.left, stamp->frame.top));
    return true;
}

/* Maps the frame with its padding, and then narrows the quad's frame but not its bounds. */
static NEVER_INLINE bool map_padded(const Mapper *mapper, const Stamp *stamp, Quad *quad)
{
    int32_t padding = stamp->padding;
    dip_size size = rect_size(stamp->frame);
    Rect kept = trimmed_rect(size, stamp->trim);
    dip_point inset = matrix_apply(stamp->matrix, (dip_point){padding, padding});
    Stamp whole = *stamp;
    whole.frame = (Rect){0, 0, size.width + 2 * padding, size.height + 2 * padding};
    whole.corner = (dip_point){stamp->corner.x - inset.x, stamp->corner.y - inset.y};
    if (rect_is_empty(kept) || !map_general(mapper, &whole, quad))
        return false;
    quad->u = quad_step(quad->u, 1 << quad->u_shift, -kept.left - padding, 0, 0);
    quad->v = quad_step(quad->v, 1 << quad->v_shift, -kept.top - padding, 0, 0);
    quad_set_frame(quad, rect_translate(kept, stamp->frame.left, stamp->frame.top));
    return true;
}

bool dip_map_stamp(const Mapper *mapper, const Stamp *stamp, Quad *quad)
{
    if (stamp->padding > 0)
        return map_padded(mapper, stamp, quad);
    return is_trimmed(stamp->trim) ? map_trimmed(mapper, stamp, quad)
                                   : map_whole(mapper, stamp, quad);
}

/* The texels of a minified quad's frame where a sample can depend on a rectangle of the texture. */
static Rect reach_minified(const Quad *quad, const Minification *minification, Rect texels)
{
    MipSource base = base_source(quad, minification);
    texels = rect_intersect(rect_translate(texels, -base.x, -base.y),
                            (Rect){0, 0, base.width, base.height});
    if (rect_is_empty(texels))
        return texels;
    dip_size reach = dip_minification_reach(minification);
    texels = rect_translate(texels, -base.u_offset / FINE_ONE, -base.v_offset / FINE_ONE);
    return (Rect){texels.left - reach.width, texels.top - reach.height, texels.right + reach.width,
                  texels.bottom + reach.height};
}

Rect dip_quad_pixels_reading(const Quad *quad, const Sampler *sampler, Rect texels)
{
    Rect frame = {0, 0, quad->frame_width, quad->frame_height};
    texels = sampler->minification ? reach_minified(quad, sampler->minification, texels)
                                   : rect_translate(texels, -quad->frame_x, -quad->frame_y);
    texels = rect_intersect(texels, frame);
    if (rect_is_empty(texels))
        return (Rect){0};
    double u_one = (double)(1 << quad->u_shift);
    double v_one = (double)(1 << quad->v_shift);
    Matrix steps = {quad->du_dx / u_one, quad->du_dy / u_one, quad->dv_dx / v_one,
                    quad->dv_dy / v_one};
    /* A thin triangle's steps may have wrapped, and a warp may show a texel anywhere. */
    if (quad->kind == QUAD_TRIANGLE || sampler->warp || matrix_determinant(steps) == 0)
        return quad_bounds(quad);

    /* A texel at the frame's edge also stands in for whatever is clamped to it. */
    Box read = box_grow(box_of_rect(texels), sampler->filter == DIP_SAMPLER_LINEAR ? 0.5 : 0);
    read.left -= texels.left == frame.left ? DIP_MAX_SIZE : 0;
    read.top -= texels.top == frame.top ? DIP_MAX_SIZE : 0;
    read.right += texels.right == frame.right ? DIP_MAX_SIZE : 0;
    read.bottom += texels.bottom == frame.bottom ? DIP_MAX_SIZE : 0;

    read = box_translate(read, -quad->u / u_one, -quad->v / v_one);
    Box pixels = matrix_apply_box(matrix_invert(steps), read);
    pixels = box_translate(pixels, quad->left + 0.5, quad->top + 0.5);
    return box_pixels(box_grow(pixels, 0.25), quad_bounds(quad));
}
