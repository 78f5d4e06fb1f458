/* What a frame record and the backends know of a texture: its pixels, and which version they are.
 */
#ifndef DIP_CORE_RESOURCE_TEXTURE_STATE_H
#define DIP_CORE_RESOURCE_TEXTURE_STATE_H

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "core/resource/pixmap.h"

/* A render target is what a frame draws on: the backbuffer, or the target in a texture slot. It is
 * known by that slot, and no target has this one. */
enum {
    MAIN_TARGET = 0
};

/* A texture as it stood when the frame was recorded. */
typedef struct TextureState {
    Pixmap *pixmap;
    uint32_t slot; /* Small and dense: the key for a backend's own copy. */
    /* Zero, or it is not the texture in that slot but this page of its mip levels, from one. */
    uint32_t mip_page;
    /* No two contents ever have the same version, even in different textures, and none has zero.
     * This one differs from `base_version`, if that is not zero, only within `changed`. */
    uint64_t version, base_version;
    Rect changed;
    bool opaque, partly_opaque; /* All of its texels are, and any is. */
    bool is_raster; /* A page of the rasteriser's. Those have slots of their own, and stay. */
} TextureState;

typedef ARRAY(TextureState) TextureStates;

static inline bool is_target(const TextureState *texture)
{
    return !texture->pixmap->pixels;
}

#endif
