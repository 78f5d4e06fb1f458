/* Imports an image and looks at its texels as they are stored, without drawing them. */
#ifndef DIP_TESTS_CORE_ASSETS_IMAGE_TEXELS_H
#define DIP_TESTS_CORE_ASSETS_IMAGE_TEXELS_H

#include "core/assets/images.h"
#include "core/base/memory.h"
#include "core/resource/resources.h"

#define RGBA(r, g, b, a) ((Pixel)(r) | (Pixel)(g) << 8 | (Pixel)(b) << 16 | (Pixel)(a) << 24)

/* The import must succeed. */
static inline const Pixmap *import_texels(dip_renderer *renderer, dip_image_file file)
{
    dip_texture texture = dip_texture_import(renderer, &file);
    ck_assert_msg(texture.id, "%s", dip_last_error(renderer)->message);
    return texture_in_slot(renderer->resources, id_slot(texture.id))->state.pixmap;
}

static inline void assert_size(const Pixmap *texels, int32_t width, int32_t height)
{
    ck_assert_msg(texels->size.width == width && texels->size.height == height,
                  "the size is %dx%d, not %dx%d", texels->size.width, texels->size.height, width,
                  height);
}

static inline void assert_texel(const Pixmap *texels, int32_t x, int32_t y, Pixel expected,
                                int tolerance)
{
    Pixel got = *pixmap_at(texels, x, y);
    for (int i = 0; i < 4; i++) {
        if (abs((int)pixel_channel(got, i) - (int)pixel_channel(expected, i)) > tolerance)
            ck_abort_msg("(%d, %d) is ABGR %08x, not %08x", x, y, got, expected);
    }
}

#endif
