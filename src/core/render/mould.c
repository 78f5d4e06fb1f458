/* Making a mould. */
#include "core/render/mould.h"

/* In pixels. Over more, it pays to spend the fraction bits on only the part that can be seen. */
#define LARGEST_MOULD 1024.0

static bool fits_mould(double scale, int32_t texels)
{
    return fabs(scale * texels) <= LARGEST_MOULD && fabs(scale) * DIP_MAX_SIZE >= 1;
}

static ALWAYS_INLINE MouldAxis make_mould_axis(double scale, int32_t texels, bool flipped)
{
    /* Room for every value and for one step. */
    double per_pixel = 1 / scale;
    int shift = 30 - highest_bit((uint32_t)((texels + fabs(per_pixel)) * 1.001 + 1));
    uint64_t length = biased_fine(fabs(scale * texels)) - biased_fine(0);

    /* Coordinates round up, and are then mirrored exactly, as in mapping.c. */
    int32_t step = ceil_int(per_pixel * (1 << shift));
    int64_t extent = (int64_t)texels << shift << 32;
    int64_t at_edge = (scale < 0 ? extent : 0) + (int64_t)FINE_PIXEL - 1;
    return (MouldAxis){.to_first = FINE_PIXEL / 2 - 1 - biased_fine(0) - (scale < 0 ? length : 0),
                       .length = length,
                       .at_edge = flipped ? extent - 1 - at_edge : at_edge,
                       .step = flipped ? -step : step,
                       .texels = (uint16_t)texels,
                       .shift = (uint8_t)shift};
}

bool dip_mould_make(Mould *mould, dip_point scale, dip_size frame, dip_flip flip, bool is_nearest)
{
    if (!fits_mould(scale.x, frame.width) || !fits_mould(scale.y, frame.height))
        return false;
    mould->x = make_mould_axis(scale.x, frame.width, flip & DIP_FLIP_X);
    mould->y = make_mould_axis(scale.y, frame.height, flip & DIP_FLIP_Y);
    mould->scale = scale;
    mould->flip = flip;
    mould->is_unscaled = scale.x == 1 && scale.y == 1;
    mould->is_nearest = is_nearest;
    return true;
}
