/* Vector kernels that blend a colour or a block of pixels. Include it after an instruction set's
 * vector operations. */
#ifndef DIP_BITMAP_VECTOR_BLEND_H
#define DIP_BITMAP_VECTOR_BLEND_H

#include "bitmap/kernels.h"

static ALWAYS_INLINE Vector blend_vector(Vector source, Vector target, dip_blend blend)
{
    switch (blend) {
    case DIP_BLEND_NORMAL:
        return pixels_add_saturated(source, pixels_behind(source, target));
    case DIP_BLEND_ADD:
        return pixels_add_saturated(source, target);
    case DIP_BLEND_MULTIPLY:
        return pixels_multiply(target,
                               pixels_add_saturated(source, vector_not(pixels_alpha(source))));
    case DIP_BLEND_SCREEN:
        return pixels_add_saturated(source, pixels_multiply(target, vector_not(source)));
    default:
        return source;
    }
}

/* Where the pixels to blend come from: rows of `pixels`, or if that is NULL the tint alone. */
typedef struct Source {
    const Pixel *pixels;
    ptrdiff_t stride;
    Pixel tint;
} Source;

typedef enum SourceKind {
    SOURCE_COLOR,
    SOURCE_PLAIN,
    SOURCE_TINTED
} SourceKind;

static ALWAYS_INLINE Vector read_source(const Pixel *row, int32_t x, Vector tint, SourceKind kind)
{
    if (kind == SOURCE_COLOR)
        return tint;
    Vector pixels = vector_load(row + x);
    return kind == SOURCE_TINTED ? pixels_multiply(pixels, tint) : pixels;
}

/* There is no test for clear or opaque vectors: on sprites, the branches cost more than they save.
 */
static ALWAYS_INLINE void blend_rows_as(const Patch *patch, Source source, SourceKind kind,
                                        dip_blend blend)
{
    Vector tint = vector_splat((int32_t)source.tint);
    int32_t width = patch->rect.right - patch->rect.left;
    int32_t whole = width & -LANES;
    ptrdiff_t stride = patch->stride;
    Pixel *target = patch->pixels;
    const Pixel *row = source.pixels;
    for (int32_t rows = patch->rect.bottom - patch->rect.top; rows > 0; rows--) {
        for (int32_t x = 0; x < whole; x += LANES)
            vector_store(target + x, blend_vector(read_source(row, x, tint, kind),
                                                  vector_load(target + x), blend));
        if (whole < width) {
            Vector old = vector_load(target + whole);
            Vector blended = blend_vector(read_source(row, whole, tint, kind), old, blend);
            vector_store(target + whole, vector_join(blended, old, width - whole));
        }
        target += stride;
        if (kind != SOURCE_COLOR)
            row += source.stride;
    }
}

static ALWAYS_INLINE void blend_rows_with(const Patch *patch, Source source, dip_blend blend)
{
    if (!source.pixels)
        blend_rows_as(patch, source, SOURCE_COLOR, blend);
    else if (source.tint == PIXEL_WHITE)
        blend_rows_as(patch, source, SOURCE_PLAIN, blend);
    else
        blend_rows_as(patch, source, SOURCE_TINTED, blend);
}

/* Each blend mode and kind of source gets a loop of its own. */
static void blend_rows(const Patch *patch, const Source *source, dip_blend blend)
{
    switch (blend) {
    case DIP_BLEND_NORMAL:
        blend_rows_with(patch, *source, DIP_BLEND_NORMAL);
        break;
    case DIP_BLEND_ADD:
        blend_rows_with(patch, *source, DIP_BLEND_ADD);
        break;
    case DIP_BLEND_MULTIPLY:
        blend_rows_with(patch, *source, DIP_BLEND_MULTIPLY);
        break;
    case DIP_BLEND_SCREEN:
        blend_rows_with(patch, *source, DIP_BLEND_SCREEN);
        break;
    default:
        blend_rows_with(patch, *source, DIP_BLEND_REPLACE);
    }
}

static void fill(const Patch *patch, Pixel color, dip_blend blend)
{
    blend_rows(patch, &(Source){.tint = color}, blend);
}

#endif
