/* A paint that is more than a colour: a gradient or an image. It is plain data, bar its texture.
 *
 * A gradient is drawn from a ramp, a row of texels with its colours, which a quad's warp samples.
 */
#ifndef DIP_CORE_VECTOR_PAINT_H
#define DIP_CORE_VECTOR_PAINT_H

#include "core/primitive/warp.h"
#include "core/resource/resources.h"

enum {
    SHORT_RAMP = 256, /* It is enough for one even blend from end to end. */
    LONG_RAMP = 1024
};

/* It is hashed as it lies, so it has no padding. */
typedef struct Paint {
    Matrix matrix; /* A point p of the shape is at matrix * p + offset in the warp's space. */
    dip_point offset;
    double parameter; /* As for dip_map_warp(). */
    uint64_t key;     /* A hash of the stops, or the texture's serial. */
    union {
        Texture *texture; /* NULL for a gradient. */
        uint64_t texture_word;
    };
    Rect frame;
    uint8_t warp_kind, extend;
    uint8_t least_alpha; /* Of a gradient's stops. */
    bool is_atlas_frame;
    uint32_t stop_count;
    dip_gradient_stop stops[];
} Paint;

int32_t dip_ramp_length(const Paint *paint);
void dip_ramp_fill(const Paint *paint, Pixel *ramp);

#endif
