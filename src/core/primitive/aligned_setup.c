/* Makes an axis-aligned setup. */
#include "core/primitive/aligned_setup.h"

/* The longest side in pixels. For a longer one, it pays to spend the fraction bits on only the
 * visible part. */
#define LARGEST_ALIGNED_SIDE 1024.0

static bool fits_aligned_setup(double scale, int32_t texels)
{
    return fabs(scale * texels) <= LARGEST_ALIGNED_SIDE && fabs(scale) * DIP_MAX_SIZE >= 1;
}

static ALWAYS_INLINE AlignedAxis make_aligned_axis(double scale, int32_t texels)
{
    /* The shift leaves room for every value and for one step. */
    double per_pixel = 1 / scale;
    int shift = 30 - highest_bit((uint32_t)((texels + fabs(per_pixel)) * 1.001 + 1));
    uint64_t length = biased_fine(fabs(scale * texels)) - biased_fine(0);

    /* Coordinates round up, as in mapping.c. */
    int64_t extent = (int64_t)texels << shift << 32;
    return (AlignedAxis){.to_first = FINE_PIXEL / 2 - 1 - biased_fine(0) - (scale < 0 ? length : 0),
                         .length = length,
                         .at_edge = (scale < 0 ? extent : 0) + (int64_t)FINE_PIXEL - 1,
                         .step = ceil_int(per_pixel * (1 << shift)),
                         .texels = (uint16_t)texels,
                         .shift = (uint8_t)shift};
}

bool dip_aligned_setup_make(AlignedSetup *setup, dip_point scale, dip_size frame, bool is_nearest)
{
    if (!fits_aligned_setup(scale.x, frame.width) || !fits_aligned_setup(scale.y, frame.height))
        return false;
    AlignedAxis x = make_aligned_axis(scale.x, frame.width);
    setup->x = x;
    if (scale.x == scale.y && frame.width == frame.height)
        setup->y = x;
    else
        setup->y = make_aligned_axis(scale.y, frame.height);
    setup->scale = scale;
    setup->flip = DIP_FLIP_NONE;
    setup->is_unscaled = scale.x == 1 && scale.y == 1;
    setup->is_nearest = is_nearest;
    return true;
}
