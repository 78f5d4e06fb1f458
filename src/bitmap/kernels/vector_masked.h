/* The vector kernel that blends through a mask. Include it after an instruction set's vector
 * operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_MASKED_H
#define DIP_BITMAP_KERNELS_VECTOR_MASKED_H

#include "bitmap/kernels/vector_blend.h"

static ALWAYS_INLINE Vector blend_masked(Vector source, const uint8_t *levels, Vector target,
                                         dip_blend blend)
{
    Ints level = ints_load_bytes(levels);
    if (blend == DIP_BLEND_KEEP_INSIDE) /* It erases by what the source lacks of being opaque. */
        return pixels_behind(pixels_scale(vector_not(source), (Vector)level), target);
    source = pixels_scale(source, (Vector)level);
    if (blend == DIP_BLEND_REPLACE)
        return pixels_add_saturated(source, pixels_scale(target, (Vector)(255 - level)));
    return blend_vector(source, target, blend);
}

/* `has_source` is a constant where it is called, and so is the commonest blend. */
static ALWAYS_INLINE void blend_masked_rows(const Patch *patch, const MaskedBlit *given,
                                            bool has_source, dip_blend blend)
{
    const MaskedBlit blit = *given;
    const dip_size size = rect_size(patch->rect);
    const ptrdiff_t stride = patch->stride;
    const int32_t whole = (size.width - 1) & -LANES;
    const Vector color = vector_splat((int32_t)blit.color);
    Pixel *target = patch->pixels;
    const Pixel *source = blit.source;
    const uint8_t *levels = blit.levels;
    for (int32_t row = 0; row < size.height; row++, target += stride, levels += blit.level_stride) {
        for (int32_t x = 0; x < whole; x += LANES)
            vector_store(target + x, blend_masked(has_source ? vector_load(source + x) : color,
                                                  levels + x, vector_load(target + x), blend));
        Vector old = vector_load(target + whole);
        vector_store_first(target + whole,
                           blend_masked(has_source ? vector_load(source + whole) : color,
                                        levels + whole, old, blend),
                           old, size.width - whole);
        if (has_source)
            source += blit.source_stride;
    }
}

static void blit_masked(const Patch *patch, const MaskedBlit *blit)
{
    if (blit->blend != DIP_BLEND_NORMAL)
        blend_masked_rows(patch, blit, blit->source != NULL, blit->blend);
    else if (blit->source)
        blend_masked_rows(patch, blit, true, DIP_BLEND_NORMAL);
    else
        blend_masked_rows(patch, blit, false, DIP_BLEND_NORMAL);
}

#endif
