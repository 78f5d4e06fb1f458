/* Texels are a pixmap together with the count that tells whether it is opaque. Writing them finds
 * what changed and keeps the count, in the same pass over memory that converts the pixels. */
#ifndef DIP_CORE_RESOURCE_TEXELS_H
#define DIP_CORE_RESOURCE_TEXELS_H

#include "core/base/renderer.h"
#include "core/resource/image_source.h"
#include "core/resource/pixmap.h"
#include "core/resource/texture_copy.h"

typedef struct Texels {
    Pixmap *pixmap; /* NULL after a failure. */
    uint32_t translucent;
} Texels;

/* Pixels to write, and where. */
typedef struct TexelPatch {
    Rect place;
    const ImageSource *image;
    /* Without an image, the patch is stored pixels. They are read in any direction, so a turn is
     * only a choice of steps. */
    const Pixel *first;
    ptrdiff_t column_step, row_step;
    /* If this is set, the pixmap that is written is a new one, and these were its pixels. */
    const Pixmap *replaced;
} TexelPatch;

/* Makes texels from an image, or transparent ones if it has no pixels. */
Texels dip_texels_create(dip_renderer *renderer, const ImageSource *image);
/* Counts the texels of a pixmap, which may be NULL. */
Texels dip_texels_count(dip_simd simd, Pixmap *pixmap);
/* Writes a patch, and returns the bounds of the texels that changed. */
Rect dip_texels_write(dip_simd simd, Texels *texels, const TexelPatch *patch);

/* Returns the patch that brings `part` of a source to a copy of it. */
TexelPatch dip_patch_of_copy(const Pixmap *source, const TextureCopy *copy, Rect part);
/* Writes the texels of a copy, which lies on `page`, back to where they came from. */
void dip_copy_restore(const Pixmap *source, const TextureCopy *copy, const Pixmap *page);

static inline TexelPatch patch_of_image(int32_t x, int32_t y, const ImageSource *image)
{
    return (TexelPatch){.place = rect_translate(rect_of_size(image->size), x, y), .image = image};
}

#endif
