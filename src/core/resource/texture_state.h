/* What a frame record and the backends know of a texture: its pixels, and which version they are.
 */
#ifndef DIP_CORE_RESOURCE_TEXTURE_STATE_H
#define DIP_CORE_RESOURCE_TEXTURE_STATE_H

#include "core/base/geometry.h"
#include "core/base/memory.h"
#include "core/resource/pixmap.h"

/* A render target is what a frame draws on: the backbuffer, or a target. A target's number is its
 * texture slot. The backbuffer's is MAIN_TARGET, a slot that no target has. */
enum {
    MAIN_TARGET = 0
};

/* A texture as it stood when the frame was recorded. */
typedef struct TextureState {
    Pixmap *pixmap;
    uint32_t slot; /* Slots are small and dense: the key for a backend's own copy. */
    /* Zero, or it is not the texture in that slot but this page of its mip levels, from one. */
    uint32_t mip_page;
    /* No two contents ever have the same version, even in different textures, and none has zero.
     * This one differs from `base_version`, if that is not zero, only within `changed`. */
    uint64_t version, base_version;
    Rect changed;
    bool opaque, partly_opaque; /* Whether all of the texels are opaque, and whether any is. */
    bool is_surface;            /* It is a target of the library's own, for composing a group. */
    bool keeps_contents;        /* It is a target that a frame does not clear. */
    bool is_ramps; /* It is a page of a frame record's ramps. Those have slots of their own. */
} TextureState;

typedef ARRAY(TextureState) TextureStates;

static inline bool is_target(const TextureState *texture)
{
    return !texture->pixmap->pixels;
}

#endif
