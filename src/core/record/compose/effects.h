/* Turns a group's effects into stages of the frame record.
 *
 * A blur halves the picture until its sigma is a few pixels, convolves that, and enlarges it again
 * with an ordinary linear quad. The halving is on a grid that moves with the group, and every step
 * works out only the pixels that the next one reads. So any part of the result can be made by
 * itself, and has the same bytes as in the whole. */
#ifndef DIP_CORE_RECORD_COMPOSE_EFFECTS_H
#define DIP_CORE_RECORD_COMPOSE_EFFECTS_H

#include "core/record/compose/offscreens.h"
#include "core/scene/group_style.h"

/* How a quad of an offscreen is drawn. */
typedef struct OffscreenPaint {
    Pixel tint;
    dip_blend blend;
    const float *matrix;      /* A colour matrix, or NULL. */
    const Material *material; /* NULL for none. Its blend mode does not count. */
    float scale; /* The picture's pixels to a unit of its group, for that material's shader. */
} OffscreenPaint;

/* Adds a quad to the open stage. With no offscreen it reads one white texel. */
void dip_draw_offscreen(Writer *writer, const Offscreen *offscreen, Quad quad,
                        OffscreenPaint paint);

/* Pixels to blur. The pixel (x, y) of the source's target is (x + grid_x, y + grid_y) on the grid.
 */
typedef struct BlurRequest {
    FilterSource source; /* Its `x` and `y` are zero. */
    int32_t grid_x, grid_y;
    PlacedEffect effect;
    int32_t gain;
    Rect needed; /* The part of the result to make, in the source's pixels. */
} BlurRequest;

typedef struct Blurred {
    Offscreen *offscreen; /* NULL after a failure. */
    Quad quad;            /* It enlarges the offscreen over the needed pixels. */
} Blurred;

Blurred dip_blur(Writer *writer, const BlurRequest *request);

/* A group's picture between two effects. Only `valid` need have been drawn. */
typedef struct GroupPicture {
    Offscreen *offscreen; /* NULL after a failure. */
    dip_size size;
    Rect valid;
    int32_t grid_x, grid_y;
} GroupPicture;

/* Returns what the style's effects from `first` on read, to make `needed` of a picture this size.
 */
Rect dip_effects_read(const GroupStyle *style, Matrix matrix, int32_t first, dip_size size,
                      Rect needed);

/* Replaces the picture with what the style's effects make of it, within `needed`. */
void dip_apply_effects(Writer *writer, const GroupStyle *style, Matrix matrix, Rect needed,
                       GroupPicture *picture);

static inline FilterSource offscreen_source(const Offscreen *offscreen, Rect rect)
{
    return (FilterSource){.target = offscreen->texture->state.slot, .rect = rect};
}

/* Returns a quad that copies an offscreen, whose corner is at (x, y), into `bounds`. */
static inline Quad offscreen_copy(Rect bounds, int32_t x, int32_t y)
{
    Quad quad;
    quad_set_copy(&quad, bounds, bounds.left - x, bounds.top - y, PIXEL_WHITE);
    return quad;
}

#endif
