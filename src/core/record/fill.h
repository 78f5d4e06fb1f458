/* A fill paints masks: with a colour, a gradient or an image. The paint is a quad, which is
 * sampled, shaded, tinted and blended as a sprite's is, and the mask then says how much of each
 * pixel it covers. So every material works on shapes and outline text. */
#ifndef DIP_CORE_RECORD_FILL_H
#define DIP_CORE_RECORD_FILL_H

#include "core/record/drawable.h"

typedef struct Fill {
    Writer *writer;
    const SurfaceTransform *surface;
    BatchState batch_state;
    Rect frame;
    Pixel tint;
    Warp warp;          /* Only its kind and its extend are set. */
    const Paint *paint; /* NULL for a colour. */
} Fill;

/* `color` is used if `paint` is NULL. The surface must last as long as the fill. Returns false
 * after a failure. */
bool dip_fill_start(Fill *fill, const DrawContext *context, const SurfaceTransform *surface,
                    Pixel color, const Paint *paint);

/* Paints a mask. `bounds` are all of the viewport that it can cover, whatever is being repainted.
 */
void dip_fill_add(const Fill *fill, const Mask *mask, Rect bounds);

#endif
